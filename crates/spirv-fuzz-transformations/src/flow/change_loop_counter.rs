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
    if !ir.predecessors(header).iter().all(|&from| ir.is_reachable(from)) {
        return None;
    }
    let step = step_between(state, id, ir.phi_value(phi, latch)?)?;
    Some(Counter { phi, header, latch, step })
}

/// The constant that is added to `current` to give `next`, if that is how it is computed.
fn step_between(state: &State, current: Id, next: Id) -> Option<u64> {
    let ir = &state.ir;
    let update = ir.def(through_copies(state, next)?)?;
    let base = through_copies(state, ir.operand(update, 0))?;
    let amount = ir.operand(update, 1);
    if base != current || state.is_irrelevant(amount) {
        return None;
    }
    let bits = ir.int_constant(amount)?;
    match ir.op(update) {
        Op::IAdd => Some(bits),
        Op::ISub => Some(bits.wrapping_neg()),
        _ => None,
    }
}

/// What a value is a copy of. `None` if any of those is irrelevant or decorated.
fn through_copies(state: &State, mut id: Id) -> Option<Id> {
    const MOST_COPIES: usize = 8;
    for _ in 0..MOST_COPIES {
        if state.is_irrelevant(id) || state.ir.is_decorated(id) {
            return None;
        }
        let Some(copy) = state.ir.def_with(id, Op::CopyObject) else { return Some(id) };
        id = state.ir.operand(copy, 0);
    }
    None
}

/// Of an odd number, modulo 2 to the 64. Each round of Newton's method doubles the bits that are right.
fn inverse(odd: u64) -> u64 {
    // An odd number is its own inverse in the lowest 3 bits, so these rounds give 96.
    const ROUNDS: usize = 5;
    let improve = |guess: u64| guess.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(guess)));
    (0..ROUNDS).fold(odd, |guess, _| improve(guess))
}

/// A sum, a difference or a product with a constant. One that would change nothing is left out.
fn with_constant(code: &mut Code, ty: Id, value: Id, op: Op, bits: u64) -> Id {
    let neutral = if op == Op::IMul { 1 } else { 0 };
    if bits == neutral {
        return value;
    }
    let constant = code.constant(ty, bits);
    code.binary(op, value, constant)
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
        let entries: Vec<(Id, Block)> = entries.filter(|&(_, from)| from != latch).collect();
        let mut code = edit.code();
        let ty = code.int_type(self.width, false);

        let counter = code.go_to_end(header).phi(ty, &[]);
        for (value, from) in entries {
            code.go_before(code.module().last_insertion_point(from));
            let resized = resize(&mut code, value, self.width, Op::UConvert);
            let scaled = with_constant(&mut code, ty, resized, Op::IMul, self.factor);
            let start = with_constant(&mut code, ty, scaled, Op::IAdd, self.offset);
            code.add_to_phi(counter, start, from);
        }
        code.go_before(code.module().last_insertion_point(latch));
        let next = with_constant(&mut code, ty, counter, Op::IAdd, step.wrapping_mul(self.factor));
        code.add_to_phi(counter, next, latch);

        code.go_before(code.module().first_insertion_point(header));
        let scaled = with_constant(&mut code, ty, counter, Op::ISub, self.offset);
        let resized = with_constant(&mut code, ty, scaled, Op::IMul, inverse(self.factor));
        let value = convert(&mut code, resized, own_type);
        let copy = code.unary(Op::CopyObject, value);
        edit.remove(phi);
        let copy = edit.def(copy).expect("it was just added");
        edit.set_result(copy, id);
    }
}
