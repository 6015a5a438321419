//! Where a kernel's memory may be less aligned than an access without memory operands assumes.

use spirv_ir::spirv::{Capability, Decoration, MemoryAccess};

use crate::prelude::*;

/// No type of OpenCL needs more: it is the size of the largest vector.
const MOST_ALIGNMENT: u32 = 128;

/// Whether a load, store or copy may state a smaller alignment than its type has by default.
pub(super) fn is_under_aligned(ir: &Module, access: Inst) -> bool {
    if !ir.has_capability(Capability::Addresses) {
        return false;
    }
    let pointee = ir.value_pointer(ir.operand(access, 0)).map_or(Id::NONE, |pointer| pointer.1);
    let natural = match ir.numeric(pointee) {
        Some(shape) => shape.width / 8 * shape.count.next_power_of_two(),
        None if ir.is_pointer_type(pointee) => 8,
        None => MOST_ALIGNMENT,
    };
    memory_operands(ir, access).any(|(_, alignment)| alignment.is_some_and(|bytes| bytes < natural))
}

/// The masks of a load, store or copy, each with its alignment. It ends at a mask that has
/// other operands.
pub(super) fn memory_operands(
    ir: &Module,
    access: Inst,
) -> impl Iterator<Item = (MemoryAccess, Option<u32>)> {
    let first = if ir.op(access) == Op::Load { 1 } else { 2 };
    let mut words = ir.operands(access)[first..].iter().copied();
    let mut is_last = false;
    std::iter::from_fn(move || {
        let mask = MemoryAccess::from_bits_retain(words.next().filter(|_| !is_last)?);
        let simple = MemoryAccess::VOLATILE | MemoryAccess::NONTEMPORAL | MemoryAccess::ALIGNED;
        is_last = !simple.contains(mask);
        Some((mask, mask.contains(MemoryAccess::ALIGNED).then(|| words.next()).flatten()))
    })
}

/// Whether an access chain selects a member of a struct that has no padding.
pub(super) fn enters_packed_struct(state: &State, chain: Inst) -> bool {
    let ir = &state.ir;
    ir.has_capability(Capability::Kernel)
        && (1..ir.operands(chain).len())
            .filter_map(|index| state.type_indexed_by(chain, index))
            .any(|ty| ir.has_decoration(ty, Decoration::CPacked))
}
