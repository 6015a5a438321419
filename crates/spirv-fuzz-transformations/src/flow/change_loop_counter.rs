//! Gives a loop a new counter, with another start, step, direction or width. The old one is worked out
//! from it.
//!
//! The new counter is the old one times an odd factor, plus an offset. An odd factor has an inverse, so
//! nothing is lost if it wraps round. It may be narrower only where the learned range fits.

use spirv_fuzz_proto::steps::ChangeLoopCounter;

use crate::prelude::*;
use crate::rules::operand::{convert, resize};

pub(crate) struct Counter {
    phi: Inst,
    header: Block,
    latch: Block,
    /// What each trip adds.
    step: u64,
}

fn counter(state: &State, id: Id) -> Option<Counter> {
    let ir = &state.ir;
    let phi = ir.def_with(id, Op::Phi).filter(|_| state.is_integer(id) && !ir.is_decorated(id))?;
    let header = ir.block_of(phi).filter(|&block| ir.is_loop_header(block))?;
    let latch = ir.back_edge_block(header)?;
    ir.predecessors(header).iter().all(|&from| ir.is_reachable(from)).then_some(())?;
    let next = through_copies(state, ir.phi_value(phi, latch)?)?;
    let update = ir.def(next)?;
    let amount = ir.operand(update, 1);
    let is_own =
        through_copies(state, ir.operand(update, 0)) == Some(id) && !state.is_irrelevant(amount);
    let amount = ir.int_constant(amount).filter(|_| is_own)?;
    match ir.op(update) {
        Op::IAdd => Some(Counter { phi, header, latch, step: amount }),
        Op::ISub => Some(Counter { phi, header, latch, step: amount.wrapping_neg() }),
        _ => None,
    }
}

/// What a value is a copy of. `None` if any of those is irrelevant or decorated.
fn through_copies(state: &State, mut id: Id) -> Option<Id> {
    const MOST_COPIES: usize = 8;
    for _ in 0..MOST_COPIES {
        (!state.is_irrelevant(id) && !state.ir.is_decorated(id)).then_some(())?;
        let Some(copy) = state.ir.def_with(id, Op::CopyObject) else { return Some(id) };
        id = state.ir.operand(copy, 0);
    }
    None
}

/// Of an odd number, modulo 2 to the 64. Each round of Newton's method doubles the bits that are right.
fn inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(guess))))
}

impl Transformation for ChangeLoopCounter {
    type Plan = Counter;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Counter, Rejection> {
        let id = Id(self.phi_id);
        let counter = counter(state, id).ok_or("the id is no counter of a loop")?;
        let is_wide_enough = state.ir.value_numeric(id).is_some_and(|own| own.width <= self.width);
        let fits = || {
            let range = state.facts.learned_range(id);
            range.is_some_and(|range| range.is_ordered(false) && range.high >> self.width == 0)
        };
        require!(
            self.factor % 2 == 1 && state.allows_width(self.width) && (is_wide_enough || fits()),
            "the new counter would lose values"
        );
        Ok(counter)
    }

    fn apply(&self, Counter { phi, header, latch, step }: Counter, edit: &mut Edit) {
        let id = edit.result(phi);
        let own_type = edit.result_type(phi);
        let entries =
            edit.phi_pairs(phi).filter_map(|(value, from)| Some((value, edit.block(from)?)));
        let entries: Vec<(Id, Block)> = entries.filter(|entry| entry.1 != latch).collect();
        let mut code = edit.code();
        let ty = code.int_type(self.width, false);
        let with = |code: &mut Code, value: Id, op: Op, bits: u64| {
            let is_neutral = bits == u64::from(op == Op::IMul);
            let constant = (!is_neutral).then(|| code.constant(ty, bits));
            constant.map_or(value, |constant| code.binary(op, value, constant))
        };

        let counter = code.go_to_end(header).phi(ty, &[]);
        for (value, from) in entries {
            code.go_before(code.module().last_insertion_point(from));
            let resized = resize(&mut code, value, self.width, Op::UConvert);
            let scaled = with(&mut code, resized, Op::IMul, self.factor);
            let start = with(&mut code, scaled, Op::IAdd, self.offset);
            code.add_to_phi(counter, start, from);
        }
        code.go_before(code.module().last_insertion_point(latch));
        let next = with(&mut code, counter, Op::IAdd, step.wrapping_mul(self.factor));
        code.add_to_phi(counter, next, latch);

        code.go_before(code.module().first_insertion_point(header));
        let scaled = with(&mut code, counter, Op::ISub, self.offset);
        let resized = with(&mut code, scaled, Op::IMul, inverse(self.factor));
        let value = convert(&mut code, resized, own_type);
        let copy = code.unary(Op::CopyObject, value);
        edit.remove(phi);
        let copy = edit.def(copy).expect("it was just added");
        edit.set_result(copy, id);
    }
}
