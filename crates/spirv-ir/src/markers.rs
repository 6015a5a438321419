//! Line and debug scope markers. They are not instructions of the module but attributes of the
//! instruction that follows them, so they move and die with it.
//!
//! As read, an instruction holds exactly the markers that stood before it, and writing repeats
//! them. [`Module::normalize`] gives every instruction the line and scope in force at it, so
//! that it keeps them wherever it goes; writing then works out which markers are needed.

use std::sync::Arc;

use smallvec::SmallVec;
use spirv::Op;

use crate::handles::NIL;
use crate::slots::DEFINED_BY_MARKER;
use crate::{ExtSet, Id, Inst, Module, OpInfo, Parent, Position, Section};

pub(crate) const DEBUG_SCOPE: u32 = 23;
pub(crate) const DEBUG_NO_SCOPE: u32 = 24;
const DEBUG_LINE: u32 = 103;
pub(crate) const DEBUG_NO_LINE: u32 = 104;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkerKind {
    Line,
    NoLine,
    Scope,
}

/// A lexical scope and the place that it was inlined at. Zeros mean none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope(pub Id, pub Id);

#[derive(Clone)]
pub(crate) struct Marker {
    pub kind: MarkerKind,
    pub op: Op,
    pub result_type: Id,
    pub result: Id,
    pub operands: SmallVec<[u32; 8]>,
    /// The scope that was in force at a line marker.
    pub scope: Scope,
}

/// What markers say about one instruction: indexes into [`Markers`], 0 for nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub run: u32,
    pub scope: u32,
    /// The run belongs to another instruction too, so its result ids are given out on writing.
    pub copied: bool,
}

/// The markers of a module. Few edits change them, so clones share them.
#[derive(Clone, Default)]
pub(crate) struct Markers {
    runs: Vec<Vec<Marker>>,
    scopes: Vec<Scope>,
    /// The markers that end the file.
    pub last: Vec<Marker>,
    pub normalized: bool,
}

impl Markers {
    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.scopes.is_empty()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Marker> {
        self.runs.iter().flatten().chain(&self.last)
    }

    pub(crate) fn run(&self, location: Location) -> &[Marker] {
        location.run.checked_sub(1).map_or(&[], |index| &self.runs[index as usize])
    }

    pub(crate) fn scope(&self, location: Location) -> Scope {
        location.scope.checked_sub(1).map_or(Scope::default(), |index| self.scopes[index as usize])
    }

    pub(crate) fn add(&mut self, run: Vec<Marker>, scope: Scope) -> Location {
        let mut location = Location::default();
        if !run.is_empty() {
            self.runs.push(run);
            location.run = self.runs.len() as u32;
        }
        if scope != Scope::default() {
            self.scopes.push(scope);
            location.scope = self.scopes.len() as u32;
        }
        location
    }
}

/// The line and scope in force during [`Module::normalize`].
#[derive(Default)]
struct InForce {
    line: Option<Marker>,
    scope: Scope,
}

impl Module {
    pub(crate) fn marker_kind(&self, op: Op, operands: &[u32]) -> Option<MarkerKind> {
        match (op, operands) {
            (Op::Line, _) => Some(MarkerKind::Line),
            (Op::NoLine, _) => Some(MarkerKind::NoLine),
            (Op::ExtInst, &[set, number, ..]) => match (self.import(Id(set))?.set, number) {
                (ExtSet::ShaderDebugInfo, DEBUG_LINE) => Some(MarkerKind::Line),
                (ExtSet::ShaderDebugInfo, DEBUG_NO_LINE) => Some(MarkerKind::NoLine),
                (set, DEBUG_SCOPE | DEBUG_NO_SCOPE) if set.is_debug_info() => {
                    Some(MarkerKind::Scope)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Prepares a module for heavy editing, the way that SPIRV-Tools loads one.
    ///
    /// Every instruction gets the line and debug scope in force at it. Module-level debug
    /// information moves after the globals, so that it can stay there as globals are appended.
    /// From here on, writing drops repeated decorations and lines, and numbers scope markers
    /// anew. A module with none of these is written unchanged. A second call does nothing.
    pub fn normalize(&mut self) {
        if self.markers.normalized {
            return;
        }
        let as_read = std::mem::take(&mut self.markers);
        let mut markers =
            Markers { normalized: true, last: as_read.last.clone(), ..Markers::default() };
        if !as_read.is_empty() {
            let mut in_force = InForce::default();
            for inst in self.all_insts().collect::<Vec<Inst>>() {
                let run = as_read.run(self.insts[inst.index()].location);
                let (lines, scope) = self.locate(inst, run, &mut in_force);
                self.insts[inst.index()].location = markers.add(lines, scope);
            }
        }
        self.markers = Arc::new(markers);
        if self.preamble.imports.iter().any(|import| import.set.is_debug_info()) {
            let after_functions = self.functions().flat_map(|function| self.trailing(function));
            let module_level = self.globals().chain(after_functions);
            for inst in module_level.filter(|&inst| self.is_debug_info(inst)).collect::<Vec<Inst>>()
            {
                self.move_inst(inst, Position::Section(Section::DebugInfo));
            }
        }
    }

    fn locate(
        &mut self,
        inst: Inst,
        run: &[Marker],
        in_force: &mut InForce,
    ) -> (Vec<Marker>, Scope) {
        let mut lines: Vec<Marker> = Vec::new();
        for marker in run {
            if marker.kind == MarkerKind::Scope {
                let operand = |index: usize| Id(marker.operands.get(index).copied().unwrap_or(0));
                in_force.scope = Scope(operand(2), operand(3));
                self.set_marker_definition(marker.result, NIL);
            } else {
                lines.push(Marker { scope: in_force.scope, ..marker.clone() });
            }
        }
        if let Some(line) = in_force.line.take().filter(|_| lines.is_empty()) {
            self.set_marker_definition(line.result, DEFINED_BY_MARKER);
            lines.push(Marker { scope: in_force.scope, ..line });
        }
        if let Some(line) = lines.last().filter(|line| line.kind == MarkerKind::Line) {
            // The id for the next instruction's copy is taken whether or not one follows.
            let result = if line.op == Op::ExtInst { self.take_id() } else { Id::NONE };
            in_force.line = Some(Marker { result, ..line.clone() });
        }
        let op = self.op(inst);
        if op.is_merge() {
            in_force.scope = Scope::default();
        }
        let is_scoped = op != Op::Label
            && matches!(self.parent(inst), Parent::Block(_) | Parent::Parameters(_));
        let scope = if is_scoped { in_force.scope } else { Scope::default() };
        if op.is_terminator() {
            *in_force = InForce::default();
        }
        (lines, scope)
    }

    pub(crate) fn set_marker_definition(&mut self, id: Id, definition: u32) {
        if let Some(entry) = self.slots.entry_mut(id) {
            entry.definition = definition;
        }
    }

    /// The number of lines and scopes that stand before an instruction, in a module that is not
    /// [normalized](Self::normalize).
    pub fn marker_count(&self, inst: Inst) -> usize {
        self.markers.run(self.insts[inst.index()].location).len()
    }

    /// The ids that those refer to. [`Self::uses`] does not list them.
    pub fn marker_operands(&self, inst: Inst) -> impl Iterator<Item = Id> + '_ {
        self.markers.run(self.insts[inst.index()].location).iter().flat_map(|marker| {
            // `OpLine` has a file and two numbers. The others have a set, a number, and then ids.
            let rest = if marker.op == Op::ExtInst { marker.operands.get(2..) } else { None };
            let ids = marker.operands.first().into_iter().chain(rest.unwrap_or_default());
            ids.map(|&word| Id(word)).chain(marker.result_type.non_zero())
        })
    }

    /// Keeps just those of them whose positions `is_kept` accepts.
    pub fn keep_markers(&mut self, inst: Inst, is_kept: impl Fn(usize) -> bool) {
        let location = self.insts[inst.index()].location;
        let run = self.markers.run(location).iter().enumerate();
        let kept: Vec<Marker> = run
            .filter(|&(position, _)| is_kept(position))
            .map(|(_, marker)| marker.clone())
            .collect();
        self.insts[inst.index()].location.run = if kept.is_empty() {
            0
        } else {
            Arc::make_mut(&mut self.markers).add(kept, Scope::default()).run
        };
    }

    /// Whether an instruction has line markers.
    #[doc(hidden)]
    pub fn has_line(&self, inst: Inst) -> bool {
        self.insts[inst.index()].location.run != 0
    }

    /// Moves the line markers of one instruction to another, replacing those that it had.
    #[doc(hidden)]
    pub fn move_line(&mut self, from: Inst, to: Inst) {
        let source = self.insts[from.index()].location;
        self.insts[from.index()].location.run = 0;
        let target = &mut self.insts[to.index()].location;
        target.run = source.run;
        target.copied = source.copied;
    }

    /// Puts an instruction of a normalized module, and its lines, into a lexical scope.
    pub fn set_scope(&mut self, inst: Inst, scope: Id) {
        let added = Arc::make_mut(&mut self.markers).add(Vec::new(), Scope(scope, Id::NONE));
        self.insts[inst.index()].location.scope = added.scope;
    }

    /// Gives an instruction of a normalized module a `DebugLine` in the place of its lines. `operands`
    /// are the set, the source, and the constants for two lines and two columns.
    pub fn set_debug_line(&mut self, inst: Inst, void: Id, result: Id, operands: [Id; 6]) {
        let mut words: SmallVec<[u32; 8]> = Id::words(&operands).into();
        words.insert(1, DEBUG_LINE);
        let location = self.insts[inst.index()].location;
        let marker = Marker {
            kind: MarkerKind::Line,
            op: Op::ExtInst,
            result_type: void,
            result,
            operands: words,
            scope: self.markers.scope(location),
        };
        self.cover(result);
        self.set_marker_definition(result, DEFINED_BY_MARKER);
        let run = Arc::make_mut(&mut self.markers).add(vec![marker], Scope::default()).run;
        self.insts[inst.index()].location = Location { run, copied: false, ..location };
    }

    /// Takes an instruction out of its debug scope.
    #[doc(hidden)]
    pub fn clear_scope(&mut self, inst: Inst) {
        self.insts[inst.index()].location.scope = 0;
    }

    /// The `OpString` of the file and the line number that an `OpLine` gives an instruction.
    pub fn source_line(&self, inst: Inst) -> Option<(Id, u32)> {
        let reach = if self.markers.normalized { 1 } else { usize::MAX };
        let earlier = std::iter::successors(Some(inst), |&inst| self.previous(inst)).take(reach);
        let marker = earlier
            .flat_map(|inst| self.markers.run(self.insts[inst.index()].location).iter().rev())
            .find(|marker| marker.op != Op::ExtInst)?;
        Some((Id(*marker.operands.first()?), *marker.operands.get(1)?))
    }
}
