//! Adding, moving, copying and removing instructions.

use smallvec::SmallVec;
use spirv::Op;

use crate::decode::WordKinds;
use crate::handles::NIL;
use crate::markers::Location;
use crate::module::InstData;
use crate::order::{Ends, Order};
use crate::slots::WordKind;
use crate::{Block, Function, Id, Inst, Module, Parent, Section, grammar};

/// A place for an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// Directly before an instruction that is not a label.
    Before(Inst),
    /// Directly after an instruction or label.
    After(Inst),
    /// Directly after a block's label.
    Start(Block),
    /// At the very end of a block.
    End(Block),
    /// At the end of a section.
    Section(Section),
    /// After a function's last parameter.
    Parameters(Function),
    /// At module level, at the end of what follows a function.
    AfterFunction(Function),
}

impl Module {
    /// Adds an instruction. Give [`Id::NONE`] for a result type or result that it lacks.
    /// Functions and labels have [`Self::add_function`] and [`Self::add_block`].
    ///
    /// # Panics
    /// If `at` is before a label, or beside an `OpFunction`, an `OpFunctionEnd` or a removed
    /// instruction. So does every other edit that takes a [`Position`].
    pub fn insert(
        &mut self,
        at: Position,
        op: Op,
        result_type: Id,
        result: Id,
        operands: &[u32],
    ) -> Inst {
        self.insert_raw(at, op as u16, result_type, result, operands)
    }

    /// Adds an instruction that has no result.
    pub fn insert_statement(&mut self, at: Position, op: Op, operands: &[u32]) -> Inst {
        self.insert(at, op, Id::NONE, Id::NONE, operands)
    }

    /// Adds a type, constant or variable at the end of the globals section.
    pub fn append_global(&mut self, op: Op, result_type: Id, result: Id, operands: &[u32]) -> Inst {
        self.insert(Position::Section(Section::Globals), op, result_type, result, operands)
    }

    pub(crate) fn insert_raw(
        &mut self,
        at: Position,
        opcode: u16,
        ty: Id,
        result: Id,
        words: &[u32],
    ) -> Inst {
        let kinds = self.classify(opcode, ty, words);
        let inst = self.create(opcode, ty, result, words, &kinds);
        self.place(inst, at);
        inst
    }

    /// Adds a copy of an instruction, with its line and scope but no names or decorations.
    /// `rename` is applied to its result and to each id operand, though not to its type.
    pub fn copy_inst(
        &mut self,
        inst: Inst,
        at: Position,
        mut rename: impl FnMut(Id) -> Id,
    ) -> Inst {
        let mut words: SmallVec<[u32; 16]> = self.operands(inst).into();
        let kinds: WordKinds = (0..words.len()).map(|index| self.word_kind(inst, index)).collect();
        for (word, _) in words.iter_mut().zip(&kinds).filter(|(_, kind)| kind.is_id()) {
            *word = rename(Id(*word)).0;
        }
        let result = self.result(inst).non_zero().map_or(Id::NONE, rename);
        let copy = self.create(self.opcode(inst), self.result_type(inst), result, &words, &kinds);
        self.copy_location(inst, copy);
        self.place(copy, at);
        copy
    }

    /// Gives one instruction the line and scope of another.
    pub fn copy_location(&mut self, from: Inst, to: Inst) {
        self.insts[to.index()].location =
            Location { copied: true, ..self.insts[from.index()].location };
    }

    /// Moves an instruction, with its line and scope. Before or after itself, it stays.
    ///
    /// # Panics
    /// As [`Self::remove`].
    pub fn move_inst(&mut self, inst: Inst, to: Position) {
        if to == Position::Before(inst) || to == Position::After(inst) {
            return;
        }
        self.unplace(inst);
        self.place(inst, to);
    }

    /// Removes an instruction. Its uses, names and decorations stay, for a new definition of
    /// its id to take over. Its opcode and operands can still be read.
    ///
    /// # Panics
    /// If it is a label, an `OpFunction` or an `OpFunctionEnd`, or was removed before.
    pub fn remove(&mut self, inst: Inst) {
        let shaped_summary = self.shapes_summary(inst);
        self.unplace(inst);
        self.destroy(inst);
        if shaped_summary {
            self.resummarize();
        }
    }

    /// Removes an instruction together with the names and decorations of its result.
    ///
    /// # Panics
    /// As [`Self::remove`].
    pub fn delete(&mut self, inst: Inst) {
        self.strip_annotations(self.result(inst));
        self.remove(inst);
    }

    /// Removes the names and decorations of an id, and takes it out of decoration groups.
    pub fn strip_annotations(&mut self, id: Id) {
        while let Some(annotation) = { self.annotations(id).next() } {
            match self.op(annotation) {
                Op::GroupDecorate => self.leave_group(annotation, id, 1),
                Op::GroupMemberDecorate => self.leave_group(annotation, id, 2),
                _ => self.remove(annotation),
            }
        }
    }

    /// The last entry takes the place of the one that leaves, as in SPIRV-Tools.
    fn leave_group(&mut self, application: Inst, id: Id, entry_words: usize) {
        let mut words = self.operands(application).to_vec();
        let last = words.len().saturating_sub(entry_words).max(1);
        if let Some(entry) = (1..words.len()).step_by(entry_words).find(|&at| words[at] == id.0) {
            words.copy_within(last.., entry.min(last));
        }
        match last {
            1 => self.remove(application),
            _ => self.set_operands(application, &words[..last]),
        }
    }

    /// Makes an instruction that stands nowhere yet.
    pub(super) fn create(
        &mut self,
        opcode: u16,
        ty: Id,
        result: Id,
        words: &[u32],
        kinds: &[WordKind],
    ) -> Inst {
        let inst = Inst(self.insts.len() as u32);
        self.insts.push(InstData {
            op: grammar::op_or_nop(opcode),
            opcode,
            length: 0,
            capacity: 0,
            start: NIL,
            result,
            result_type: ty,
            parent: Parent::Removed,
            location: Location::default(),
        });
        self.inst_order.grow();
        self.link_operands(inst, words, kinds);
        self.define(inst);
        inst
    }

    pub(super) fn destroy(&mut self, inst: Inst) {
        if self.op(inst).is_type() && self.def(self.result(inst)) == Some(inst) {
            self.summaries.remove(&self.result(inst));
        }
        self.undefine(inst);
        self.unlink_operands(inst);
        self.insts[inst.index()].parent = Parent::Removed;
    }

    fn place(&mut self, inst: Inst, at: Position) {
        let (parent, next) = match at {
            Position::Before(other) => {
                assert_ne!(self.op(other), Op::Label, "nothing can go before a label");
                (self.parent(other), other.0)
            }
            Position::After(other) => {
                // A label is not in the list of its block.
                let next = match self.block_of(other).filter(|_| self.op(other) == Op::Label) {
                    Some(block) => self.insts(block).next(),
                    None => self.next(other),
                };
                (self.parent(other), next.map_or(NIL, |next| next.0))
            }
            Position::Start(block) => {
                (Parent::Block(block), self.blocks[block.index()].insts.first)
            }
            Position::End(block) => (Parent::Block(block), NIL),
            Position::Section(section) => (Parent::Section(section), NIL),
            Position::Parameters(function) => (Parent::Parameters(function), NIL),
            Position::AfterFunction(function) => (Parent::After(function), NIL),
        };
        let (order, ends) = self.list_mut(parent);
        order.insert(ends, inst.0, next);
        self.insts[inst.index()].parent = parent;
        self.register(inst);
    }

    fn unplace(&mut self, inst: Inst) {
        assert_ne!(self.op(inst), Op::Label, "a label moves and dies only with its block");
        self.unregister(inst);
        let (order, ends) = self.list_mut(self.parent(inst));
        order.remove(ends, inst.0);
    }

    fn list_mut(&mut self, parent: Parent) -> (&mut Order, &mut Ends) {
        let ends = match parent {
            Parent::Section(section) => &mut self.sections[section as usize],
            Parent::Block(block) => &mut self.blocks[block.index()].insts,
            Parent::Parameters(function) => &mut self.functions[function.index()].parameters,
            Parent::After(function) => &mut self.functions[function.index()].trailing,
            Parent::Function(_) => panic!("a function's first and last instructions are fixed"),
            Parent::Removed => panic!("the instruction was removed"),
        };
        (&mut self.inst_order, ends)
    }
}
