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
        let old = old.unwrap_or(Access::NONE);
        let new = Access::from_bits_retain(self.memory_operands_mask);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn set(case: &Case, at: &str, index: u32, mask: Access) -> SetMemoryOperandsMask {
        SetMemoryOperandsMask {
            memory_access_instruction: case.at(at),
            memory_operands_mask: mask.bits(),
            memory_operands_mask_index: index,
        }
    }

    /// A copy in SPIR-V 1.5 between pointers of a class.
    fn copying(class: &str, masks: &str) -> Case {
        let (listed, declared, made) = match class {
            "Workgroup" => ("%p", "%p = OpVariable %pointer Workgroup", ""),
            _ => ("", "", "%p = OpConvertUToPtr %pointer %ulong_64"),
        };
        Case::new(&format!(
            "; Version: 1.5
             OpCapability Shader
             OpCapability Int64
             OpCapability VulkanMemoryModel
             OpCapability PhysicalStorageBufferAddresses
             OpMemoryModel PhysicalStorageBuffer64 Vulkan
             OpEntryPoint GLCompute %main \"main\" {listed}
             %ulong = OpTypeInt 64 0
             %pointer = OpTypePointer {class} %int
             {declared}
             %entry = OpLabel
             {made}
             OpCopyMemory %p %p {masks}
             OpReturn"
        ))
    }

    const COPY: &str = "entry/CopyMemory";

    #[test]
    fn only_two_bits_can_change() {
        let mut case = Case::new(
            "%entry = OpLabel
             %var = OpVariable %ptr_Function_int Function
             OpStore %var %int_1 Volatile|Aligned 4
             %value = OpLoad %int %var
             OpCopyMemory %var %var
             OpReturn",
        );
        case.rejects(set(&case, "var", 0, Access::NONE), "the instruction cannot have that mask");
        case.rejects(set(&case, COPY, 1, Access::NONE), "the instruction cannot have that mask");
        case.rejects(
            set(&case, "var/Store", 0, Access::VOLATILE),
            "only Volatile and Nontemporal can change",
        );
        case.rejects(set(&case, "var/Store", 0, Access::ALIGNED), "Volatile cannot be cleared");
        case.applies("example", set(&case, "value", 0, Access::VOLATILE));
        case.applies("replaced", set(&case, "var/Store", 0, FREE_BITS | Access::ALIGNED));
    }

    #[test]
    fn a_second_mask_brings_a_first() {
        let mut case = copying("Workgroup", "");
        case.applies("second", set(&case, COPY, 1, Access::VOLATILE));
    }

    #[test]
    fn the_second_mask_is_found_after_a_scope() {
        let mut case =
            copying("Workgroup", "MakePointerAvailable|NonPrivatePointer %uint_2 Volatile");
        case.applies("after_scope", set(&case, COPY, 1, FREE_BITS));
    }

    #[test]
    fn the_source_keeps_what_a_lone_mask_says() {
        for case in [
            copying("PhysicalStorageBuffer", "Aligned 4"),
            copying("Workgroup", "MakePointerVisible|NonPrivatePointer %uint_2"),
        ] {
            case.rejects(
                set(&case, COPY, 1, Access::NONE),
                "the source cannot do without the first mask",
            );
        }
        for case in [copying("Workgroup", "Volatile"), copying("Workgroup", "NonPrivatePointer")] {
            case.hazard(
                set(&case, COPY, 1, Access::NONE),
                "the source would lose what the first mask says",
            );
        }
        let mut case = copying("Workgroup", "Volatile|Aligned 4");
        case.step(set(&case, COPY, 1, Access::VOLATILE));
    }
}
