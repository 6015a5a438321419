//! Groups of opcodes that have neighbouring numbers.

use spirv_ir::OpInfo;
use spirv_ir::spirv::Op;

/// Whether an opcode lies in one of these inclusive ranges.
pub(crate) fn is_among(op: Op, ranges: &[(Op, Op)]) -> bool {
    ranges.iter().any(|&(first, last)| op.is_within(first, last))
}
