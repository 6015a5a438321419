//! Groups of opcodes that have neighbouring numbers.

use spirv_ir::spirv::Op;

/// Whether an opcode lies in one of these inclusive ranges.
pub(crate) fn is_among(op: Op, ranges: &[(Op, Op)]) -> bool {
    ranges.iter().any(|&(first, last)| (first as u32..=last as u32).contains(&(op as u32)))
}
