//! Operands fit the grammar, ids are defined, and each instruction stands where it may.

use spirv::{Capability, Op, StorageClass};

use super::{Rule, VerifyError, ensure};
use crate::markers::MarkerKind;
use crate::{Block, Function, ID_LIMIT, Id, Inst, Module, OpInfo, Parent, Section, grammar};

impl Module {
    pub(super) fn verify_form(&self, inst: Inst) -> Result<(), VerifyError> {
        let opcode = self.opcode(inst);
        let ty = self.result_type(inst);
        if !self.has_only_ids(inst) {
            self.decode(opcode, ty, self.operands(inst), |_| {})
                .map_err(|error| self.error(inst, error.to_string()))?;
        }
        let mut used = self.id_operands(inst).map(|(_, id)| id).chain(ty.non_zero());
        if let Some(id) = used.find(|&id| self.def(id).is_none()) {
            return Err(self.error(inst, format!("{id} is not defined")));
        }
        if self.result(inst).0 >= ID_LIMIT {
            return Err(
                self.error(inst, format!("the result is not below the id limit of {ID_LIMIT}"))
            );
        }
        self.blame(inst, self.verify_place(inst))
    }

    /// The common case, which needs no decoding.
    fn has_only_ids(&self, inst: Inst) -> bool {
        grammar::by_opcode(self.opcode(inst)).is_some_and(|grammar| {
            let count = self.operands(inst).len();
            count == grammar.leading_ids && count == grammar.operands.len()
        })
    }

    fn verify_place(&self, inst: Inst) -> Rule {
        let op = self.op(inst);
        let ty = self.result_type(inst);
        ensure(self.word_count(inst) <= usize::from(u16::MAX), "the instruction is too long")?;
        ensure(
            grammar::result_shape(op) == (ty != Id::NONE, self.result(inst) != Id::NONE),
            "the result or its type is missing",
        )?;
        ensure(ty == Id::NONE || self.is_type(ty), "the result type is not a type")?;
        ensure(self.allows(op), "the module's version or capabilities do not allow the opcode")?;
        let anywhere = matches!(op, Op::Undef | Op::ExtInst | Op::ExtInstWithForwardRefsKHR)
            || op.is_variable();
        let is_declaration = op.is_type() || op.is_constant();
        let fits = match self.parent(inst) {
            Parent::Section(Section::Globals | Section::DebugInfo) => {
                // Extensions add declarations of their own, so only core opcodes are judged.
                Section::of(op) == Section::Globals
                    && (anywhere || is_declaration || op as u32 > 4096)
            }
            Parent::Section(section) => Section::of(op) == section,
            Parent::After(_) => self.ext_inst(inst).is_some_and(|(set, _)| set.is_non_semantic()),
            Parent::Parameters(_) => op == Op::FunctionParameter,
            Parent::Block(_) => {
                Section::of(op) == Section::Globals
                    && !is_declaration
                    && op != Op::FunctionParameter
            }
            Parent::Function(_) | Parent::Removed => true,
        };
        ensure(fits, "the instruction is out of place")
    }

    pub(super) fn verify_outline(&self) -> Rule {
        let models =
            self.section(Section::MemoryModel).filter(|&inst| self.op(inst) == Op::MemoryModel);
        ensure(models.count() == 1, "there is not exactly one OpMemoryModel")?;
        let has_entry_point = self.section(Section::EntryPoints).next().is_some();
        ensure(
            has_entry_point || self.has_capability(Capability::Linkage),
            "there is no entry point",
        )?;
        let has_body = self.functions().map(|function| self.entry_block(function).is_some());
        ensure(has_body.is_sorted(), "a function declaration follows a definition")?;
        for marker in self.markers.all() {
            let fits = match (marker.op, marker.kind) {
                (Op::Line, _) => {
                    marker.operands.len() == 3
                        && self.op_of(Id(marker.operands[0])) == Some(Op::String)
                }
                (_, MarkerKind::NoLine) => marker.operands.len() <= 2,
                _ => marker.operands.iter().skip(2).all(|&id| self.is_defined(Id(id))),
            };
            ensure(fits, "a line or scope instruction has wrong operands")?;
        }
        Ok(())
    }

    pub(super) fn verify_blocks(&self, function: Function) -> Result<(), VerifyError> {
        for block in self.blocks(function) {
            let last = self.terminator(block);
            self.blame(
                last,
                ensure(self.op(last).is_terminator(), "a block does not end in a terminator"),
            )?;
            let body = self.first_insertion_point(block);
            for inst in self.insts(block) {
                self.blame(inst, self.verify_in_block(inst, block, body))?;
            }
        }
        Ok(())
    }

    fn verify_in_block(&self, inst: Inst, block: Block, body: Inst) -> Rule {
        let op = self.op(inst);
        let next = self.next(inst).map(|next| self.op(next));
        let is_entry = self.previous_block(block).is_none();
        ensure(!op.is_terminator() || next.is_none(), "a terminator is not last in its block")?;
        ensure(
            !op.is_block_prologue() || self.rank(inst) < self.rank(body),
            "a phi or variable is not at the start of its block",
        )?;
        match op {
            Op::Phi => ensure(!is_entry, "a phi is in the first block"),
            Op::SelectionMerge => ensure(
                matches!(next, Some(Op::BranchConditional | Op::Switch)),
                "a selection merge lacks its branch",
            ),
            Op::LoopMerge => ensure(
                matches!(next, Some(Op::Branch | Op::BranchConditional)),
                "a loop merge lacks its branch",
            ),
            _ if op.is_variable() => {
                ensure(is_entry, "a variable is not in the first block")?;
                ensure(
                    self.operand(inst, 0).0 == StorageClass::Function as u32,
                    "a local variable is not of class Function",
                )
            }
            _ => Ok(()),
        }
    }
}
