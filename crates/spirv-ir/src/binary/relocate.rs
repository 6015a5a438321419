//! Writes the markers of a normalized module: just those that change the line or scope in force.

use spirv::Op;

use super::write::Output;
use crate::markers::{DEBUG_NO_LINE, DEBUG_NO_SCOPE, DEBUG_SCOPE, Marker, MarkerKind, Scope};
use crate::{ExtSet, Id, Inst, Module, OpInfo, Section};

pub(super) struct Relocator<'a> {
    module: &'a Module,
    /// The result type and set of generated scope markers.
    scope_set: Option<(Id, Id)>,
    /// The result type and set of a generated `DebugNoLine`.
    no_line_set: Option<(Id, Id)>,
    /// OpenCL.DebugInfo.100 may stand among phis and variables; non-semantic sets may not.
    scopes_in_prologue: bool,
    line: Option<&'a Marker>,
    scope: Scope,
    after_merge: bool,
    after_terminator: bool,
    /// Only phis, variables and `OpLine`s have come since the last label.
    in_prologue: bool,
}

impl<'a> Relocator<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let import = |set: ExtSet| module.preamble.imports.iter().find(|import| import.set == set);
        let first = module.section(Section::DebugInfo).next();
        let void = module.find_declaration(Op::TypeVoid, Id::NONE, &[]);
        Relocator {
            module,
            scope_set: first.map(|inst| (module.result_type(inst), module.operand(inst, 0))),
            no_line_set: void.zip(import(ExtSet::ShaderDebugInfo).map(|import| import.id)),
            scopes_in_prologue: import(ExtSet::OpenClDebugInfo).is_some(),
            line: None,
            scope: Scope::default(),
            after_merge: false,
            after_terminator: false,
            in_prologue: false,
        }
    }

    /// Writes what must stand before `inst`.
    pub(super) fn write_markers(&mut self, inst: Inst, out: &mut Output) {
        let module = self.module;
        let op = module.op(inst);
        let location = module.insts[inst.index()].location;
        if !self.after_merge {
            let scope = module.markers.scope(location);
            let run = module.markers.run(location);
            // Only here may a non-semantic line marker stand.
            let in_body =
                module.block_of(inst).is_some() && op != Op::Label && !op.is_block_prologue();
            for marker in run.iter().filter(|marker| in_body || marker.op != Op::ExtInst) {
                self.write_line(marker, scope, location.copied, out);
            }
            if run.is_empty() && self.line.take().is_some() {
                match self.no_line_set.filter(|_| in_body) {
                    Some((void, set)) => extended(out, void, &[set.0, DEBUG_NO_LINE]),
                    None => out.inst(Op::NoLine as u16, Id::NONE, Id::NONE, &[]),
                }
            }
            self.in_prologue = op == Op::Label || (self.in_prologue && op.is_block_prologue());
            self.enter(scope, out);
        }
        self.after_merge = op.is_merge();
        self.after_terminator = op.is_terminator();
        if op.is_merge() || op.is_terminator() {
            self.line = None;
        }
    }

    fn write_line(&mut self, marker: &'a Marker, scope: Scope, copied: bool, out: &mut Output) {
        if self.line.is_some_and(|line| line.op == marker.op && line.operands == marker.operands) {
            return;
        }
        self.in_prologue &= marker.op != Op::ExtInst;
        self.enter(if scope == Scope::default() { marker.scope } else { scope }, out);
        out.marker(marker, copied);
        self.line = (marker.kind == MarkerKind::Line).then_some(marker);
    }

    fn enter(&mut self, scope: Scope, out: &mut Output) {
        if std::mem::replace(&mut self.scope, scope) == scope {
            return;
        }
        if self.after_terminator && self.module.omits_scopes_after_terminators {
            return;
        }
        let Some((ty, set)) =
            self.scope_set.filter(|_| self.scopes_in_prologue || !self.in_prologue)
        else {
            return;
        };
        match scope {
            Scope(Id::NONE, _) => extended(out, ty, &[set.0, DEBUG_NO_SCOPE]),
            Scope(lexical, Id::NONE) => extended(out, ty, &[set.0, DEBUG_SCOPE, lexical.0]),
            Scope(lexical, inlined) => {
                extended(out, ty, &[set.0, DEBUG_SCOPE, lexical.0, inlined.0])
            }
        }
    }
}

fn extended(out: &mut Output, result_type: Id, operands: &[u32]) {
    let result = out.take_id();
    out.inst(Op::ExtInst as u16, result_type, result, operands);
}
