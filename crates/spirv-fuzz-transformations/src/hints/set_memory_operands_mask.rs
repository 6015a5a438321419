//! Makes a load, store or copy volatile, or changes its hint that the memory will not be used again soon.

use spirv_fuzz_proto::steps::SetMemoryOperandsMask;
use spirv_ir::spirv::{Capability, MemoryAccess as Access, StorageClass};
use spirv_ir::{OperandKind, Version};

use crate::prelude::*;

const FREE_BITS: Access = Access::VOLATILE.union(Access::NONTEMPORAL);

pub(crate) struct Mask {
    access: Inst,
    /// Where the mask is, unless it is to be appended.
    position: Option<usize>,
    /// A second mask is to be appended, and there is no first.
    lacks_first: bool,
    /// A second mask is to be appended, and until now this one has governed the source too.
    shared: Access,
}

impl Transformation for SetMemoryOperandsMask {
    type Plan = Mask;

    fn check(&self, state: &State) -> Result<Mask, Rejection> {
        let ir = &state.ir;
        let (access, _) = state.resolve(&self.memory_access_instruction)?;
        let index = self.memory_operands_mask_index as usize;
        require!(index < memory_mask_count(ir, access), "the instruction cannot have that mask");
        let masks = memory_masks(ir, access);
        let (position, old) = masks[index].unzip();
        let (old, new) =
            (old.unwrap_or(Access::NONE), Access::from_bits_retain(self.memory_operands_mask));
        require!(FREE_BITS.contains(old ^ new), "only Volatile and Nontemporal can change");
        require!(!(old - new).contains(Access::VOLATILE), "Volatile cannot be cleared");
        let parted = (index == 1 && position.is_none()).then(|| masks[0].map(|(_, mask)| mask));
        if let Some(Some(shared)) = parted {
            let is_address = |operand: usize| {
                matches!(
                    ir.value_pointer(ir.operand(access, operand)),
                    Some((StorageClass::PhysicalStorageBuffer, _))
                )
            };
            require!(
                !shared.contains(Access::MAKE_POINTER_VISIBLE) && !is_address(0) && !is_address(1),
                "the source cannot do without the first mask"
            );
        }
        Ok(Mask {
            access,
            position,
            lacks_first: parted == Some(None),
            shared: parted.flatten().unwrap_or(Access::NONE),
        })
    }

    fn hazards(&self, mask: &Mask, state: &State, found: &mut Hazards) {
        let mut lost =
            mask.shared - Access::from_bits_retain(self.memory_operands_mask) - Access::NONTEMPORAL;
        // Alignment means nothing for a logical pointer.
        if !state.ir.has_capability(Capability::Addresses) {
            lost -= Access::ALIGNED;
        }
        found.flag(!lost.is_empty(), "the source would lose what the first mask says");
    }

    fn apply(&self, mask: Mask, edit: &mut Edit) {
        match mask.position {
            Some(position) => edit.set_operand(mask.access, position, self.memory_operands_mask),
            None if mask.lacks_first => {
                edit.push_operands(mask.access, &[0, self.memory_operands_mask])
            }
            None => edit.push_operands(mask.access, &[self.memory_operands_mask]),
        }
    }
}

/// How many memory operand masks an instruction can have. From SPIR-V 1.4 on, a copy can have one
/// for its target and one for its source.
pub fn memory_mask_count(ir: &Module, inst: Inst) -> usize {
    match ir.op(inst) {
        Op::CopyMemory | Op::CopyMemorySized if ir.version() >= Version(1, 4) => 2,
        Op::Load | Op::Store | Op::CopyMemory | Op::CopyMemorySized => 1,
        _ => 0,
    }
}

/// The memory operand masks that an instruction has, each with its operand index.
pub fn memory_masks(ir: &Module, inst: Inst) -> [Option<(usize, Access)>; 2] {
    if ir.id_operands(inst).count() == ir.operands(inst).len() {
        return [None; 2];
    }
    let operands = ir.logical_operands(inst).unwrap_or_default();
    let positions = operands
        .iter()
        .filter(|operand| operand.kind == OperandKind::MemoryAccess)
        .map(|operand| operand.words.start);
    let mut masks = positions.map(|at| (at, Access::from_bits_retain(ir.operands(inst)[at])));
    [masks.next(), masks.next()]
}
