//! Adds a dead block behind a comparison that has one outcome only because of a learned range. No
//! compiler can see that the block is dead.

use spirv_fuzz_facts::Range;
use spirv_fuzz_proto::steps::GuardByRange;
use spirv_ir::BlockPosition;

use crate::prelude::*;

pub(crate) struct Guard {
    at: Inst,
    op: Op,
    ty: Id,
    holds: bool,
}

/// What comparing with `bound` gives for all values of a range, if that is one and the same.
pub fn outcome(op: Op, range: Range, bound: u64) -> Option<bool> {
    use Op::*;
    if range.width <= 1 || bound > range.mask() {
        return None;
    }
    let is_signed = matches!(op, SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual);
    // With the sign bit flipped, signed values are in unsigned order.
    let sign = u64::from(is_signed) << (range.width - 1);
    let compare = |bits: u64| {
        let order = (bits ^ sign).cmp(&(bound ^ sign));
        match op {
            ULessThan | SLessThan => Some(order.is_lt()),
            ULessThanEqual | SLessThanEqual => Some(order.is_le()),
            UGreaterThan | SGreaterThan => Some(order.is_gt()),
            UGreaterThanEqual | SGreaterThanEqual => Some(order.is_ge()),
            _ => None,
        }
    };
    match op {
        IEqual | INotEqual if range.only() == Some(bound) => Some(op == IEqual),
        IEqual | INotEqual => (!range.contains(bound)).then_some(op == INotEqual),
        _ if !range.is_ordered(is_signed) => None,
        _ => {
            let at_low = compare(range.low)?;
            let at_high = compare(range.high)?;
            (at_low == at_high).then_some(at_low)
        }
    }
}

impl Transformation for GuardByRange {
    type Plan = Guard;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Guard, Rejection> {
        let block = state.block(self.block_id)?;
        let value = Id(self.value_id);
        require!(!state.ir.is_loop_header(block), "a loop header cannot be split");
        let at = state.ir.last_insertion_point(block);
        let ty = state.available_value(self.value_id, at)?;
        let guard = || {
            let op = Op::from_u32(self.opcode).filter(|_| state.is_integer(value))?;
            let holds = outcome(op, state.facts.learned_range(value)?, self.bound)?;
            Some(Guard { at, op, ty, holds })
        };
        Ok(guard().ok_or("the outcome of the comparison is not known")?)
    }

    fn apply(&self, Guard { at, op, ty, holds }: Guard, edit: &mut Edit) {
        let block = edit.block_of(at).expect("it is the end of a block");
        let merge = edit.split_before(at);
        edit.remove_terminator(block);
        let mut code = edit.at_end(block);
        let dead = code.add_block(BlockPosition::Before(merge));
        let bound = code.constant(ty, self.bound);
        let condition = code.binary(op, Id(self.value_id), bound);
        let [if_true, if_false] = if holds { [merge, dead] } else { [dead, merge] };
        code.selection_merge(merge, 0);
        code.branch_if(condition, if_true, if_false);
        code.go_to_end(dead).branch(merge);
        edit.mark_dead(dead);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn only_a_comparison_with_one_outcome_guards() {
        let mut case = Case::computing("", "%r = OpNot %int %x").learned();
        let block_id = case.id("entry");
        let value_id = case.id("index");
        let guard = |op: Op, bound| GuardByRange {
            block_id,
            value_id,
            opcode: op as u32,
            bound,
            fresh_ids: IDS,
        };
        for (op, bound) in
            [(Op::ULessThan, 3), (Op::IEqual, 0), (Op::SGreaterThan, 0), (Op::IAdd, 9)]
        {
            case.rejects(guard(op, bound), "the outcome of the comparison is not known");
        }
        for (op, bound) in
            [(Op::INotEqual, 4), (Op::SLessThanEqual, 0xFFFF_FFFF), (Op::ULessThanEqual, 3)]
        {
            case.clone().step(guard(op, bound));
        }
        case.applies("example", guard(Op::UGreaterThan, 3));
    }
}
