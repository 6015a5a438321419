//! Descriptors: how a message names an instruction that may have no id, and one of its operands.

use spirv_fuzz_proto::{IdUseDescriptor, InstructionDescriptor};
use spirv_ir::Function;

use crate::prelude::*;

/// An id operand of an instruction in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UseSite {
    /// The instruction.
    pub user: Inst,
    /// The index of the operand word.
    pub index: usize,
    /// The id that stands there.
    pub id: Id,
}

/// The descriptor of an instruction of a block, as a field of a message.
pub fn describe(ir: &Module, inst: Inst) -> Option<InstructionDescriptor> {
    let mut base = inst;
    let mut skipped = 0;
    while ir.result(base) == Id::NONE {
        base = ir.previous(base).or_else(|| Some(ir.label_inst(ir.block_of(inst)?)))?;
        skipped += u32::from(ir.op(base) == ir.op(inst));
    }
    Some(InstructionDescriptor {
        base_instruction_result_id: ir.result(base).0,
        target_instruction_opcode: ir.op(inst) as u32,
        num_opcodes_to_ignore: skipped,
    })
}

/// The descriptor of operand word `index` of an instruction of a block, as a field of a message.
pub fn describe_use(ir: &Module, user: Inst, index: usize) -> Option<IdUseDescriptor> {
    Some(IdUseDescriptor {
        id_of_interest: ir.operand(user, index).0,
        enclosing_instruction: describe(ir, user),
        in_operand_index: ir.logical_operand_at(user, index) as u32,
    })
}

impl State {
    /// The instruction that a descriptor names, and its block.
    pub(crate) fn resolve(
        &self,
        descriptor: &Option<InstructionDescriptor>,
    ) -> Result<(Inst, Block), Rejection> {
        let ir = &self.ir;
        let found = descriptor.and_then(|descriptor| {
            let base = ir.def(Id(descriptor.base_instruction_result_id))?;
            let block = ir.block_of(base)?;
            let start = if ir.op(base) == Op::Label { ir.first_inst(block) } else { base };
            let mut matching = ir
                .insts_from(start)
                .filter(|&inst| ir.op(inst) as u32 == descriptor.target_instruction_opcode);
            Some((matching.nth(descriptor.num_opcodes_to_ignore as usize)?, block))
        });
        Ok(found.ok_or("the instruction is not there")?)
    }

    /// As [`Self::resolve`], for a place where an ordinary instruction is to be inserted.
    pub(crate) fn resolve_insertion(
        &self,
        descriptor: &Option<InstructionDescriptor>,
    ) -> Result<(Inst, Block), Rejection> {
        let (at, block) = self.resolve(descriptor)?;
        require!(self.ir.can_insert_before(at), "nothing can be inserted there");
        Ok((at, block))
    }

    /// The id operand that a descriptor names.
    pub(crate) fn resolve_use(
        &self,
        descriptor: &Option<IdUseDescriptor>,
    ) -> Result<UseSite, Rejection> {
        let descriptor = descriptor.unwrap_or_default();
        let (user, _) = self.resolve(&descriptor.enclosing_instruction)?;
        let id = Id(descriptor.id_of_interest);
        let index = self.ir.index_of_logical_operand(user, descriptor.in_operand_index as usize);
        let index = index.filter(|&index| {
            self.ir.is_id_operand(user, index) && self.ir.operand(user, index) == id
        });
        Ok(UseSite { user, index: index.ok_or("the operand is not that id")?, id })
    }

    /// The block with this label.
    pub(crate) fn block(&self, label: u32) -> Result<Block, Rejection> {
        Ok(self.ir.block(Id(label)).ok_or("the id is not a block")?)
    }

    /// The function with this id.
    pub(crate) fn function(&self, id: u32) -> Result<Function, Rejection> {
        Ok(self.ir.function(Id(id)).ok_or("the id is not a function")?)
    }

    /// The function with this id, and its first block.
    pub(crate) fn defined_function(&self, id: u32) -> Result<(Function, Block), Rejection> {
        let function = self.function(id)?;
        Ok((function, self.ir.entry_block(function).ok_or("the function has no body")?))
    }
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::IdUseDescriptor;

    use crate::testing::Case;

    #[test]
    fn a_literal_is_not_taken_for_an_id_of_the_same_number() {
        let case = Case::new(
            "%pair = OpConstantNull %v2int
             %entry = OpLabel
             %part = OpCompositeExtract %int %pair 1
             OpReturn",
        );
        let other =
            case.operand("part", 0).map(|found| IdUseDescriptor { id_of_interest: 1, ..found });
        for descriptor in [case.operand("part", 1), other] {
            assert_eq!(
                case.state.resolve_use(&descriptor),
                Err("the operand is not that id".into())
            );
        }
    }
}
