//! Makes loads, stores and copies volatile, and flips their `Nontemporal` hint.

use spirv_fuzz_proto::steps::SetMemoryOperandsMask;
use spirv_fuzz_transformations::hints::{memory_mask_count, memory_masks};
use spirv_ir::spirv::MemoryAccess as Access;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("adjust_memory_operands_masks", 40, run);

const ADJUST: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(ADJUST, |op| {
        matches!(op, Op::Load | Op::Store | Op::CopyMemory | Op::CopyMemorySized)
    });
    fuzzer.each(places, adjust);
}

fn adjust(fuzzer: &mut Fuzzer<'_>, access: Inst) -> Option<()> {
    let count = memory_mask_count(fuzzer.ir(), access);
    let first = fuzzer.index(count);
    adjust_mask(fuzzer, access, first)?;
    if count == 2 && fuzzer.roll(ADJUST) {
        adjust_mask(fuzzer, access, 1 - first)?;
    }
    Some(())
}

fn adjust_mask(fuzzer: &mut Fuzzer<'_>, access: Inst, index: usize) -> Option<()> {
    let masks = memory_masks(fuzzer.ir(), access).map(|found| found.map(|(_, mask)| mask));
    // A new second mask takes over from the first for the source, which must stay volatile.
    let mut mask =
        masks[index].or(masks[0].map(|first| first & Access::VOLATILE)).unwrap_or(Access::NONE);
    let adds_volatile = !mask.contains(Access::VOLATILE) && fuzzer.coin();
    if adds_volatile {
        mask |= Access::VOLATILE;
    }
    if !adds_volatile || fuzzer.coin() {
        mask ^= Access::NONTEMPORAL;
    }
    fuzzer.emit(SetMemoryOperandsMask {
        memory_access_instruction: fuzzer.at(access),
        memory_operands_mask: mask.bits(),
        memory_operands_mask_index: index as u32,
    })
}
