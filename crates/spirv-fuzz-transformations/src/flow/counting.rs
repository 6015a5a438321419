//! Pieces of the loops that kinds add.

use crate::prelude::*;

pub(super) fn constant_bool(code: &mut Code, value: bool) -> Id {
    let ty = code.bool_type();
    code.constant(ty, value.into())
}

/// Counts the trips of a loop, and gives whether there have been fewer than `trips`. The code goes at
/// the end of the latch, which has no terminator.
pub(super) fn count_to(code: &mut Code, trips: u32, [before, header, latch]: [Block; 3]) -> Id {
    let [zero, one, limit] = [0, 1, trips].map(|number| code.uint(number));
    let ty = code.int_type(32, false);
    let count = code.go_to_end(header).phi(ty, &[(zero, before)]);
    let next = code.go_to_end(latch).binary(Op::IAdd, count, one);
    code.add_to_phi(count, next, latch);
    code.binary(Op::ULessThan, next, limit)
}
