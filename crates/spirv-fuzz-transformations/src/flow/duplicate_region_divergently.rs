//! Makes a copy of a region, and lets one bit of an integer choose which of the two runs. The fuzzer
//! takes an integer that differs between invocations.

use spirv_fuzz_proto::steps::DuplicateRegionDivergently;

use super::body::{Body, copy};
use super::span::{OpenSpan, Span};
use crate::prelude::*;
use crate::rules::debug::first_movable;

impl Transformation for DuplicateRegionDivergently {
    type Plan = Span;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Span, Rejection> {
        let ir = &state.ir;
        let value = Id(self.value_id);
        let span = Span::new(state, self.entry_block_id, self.exit_block_id)?;
        state.available_value(self.value_id, first_movable(ir, span.region.entry))?;
        require!(
            state.is_integer(value)
                && ir
                    .value_numeric(value)
                    .is_some_and(|own| own.count == 1 && self.bit < own.width),
            "the value has no such bit"
        );
        span.body.require_copyable(ir)?;
        span.body.require_spillable(state)?;
        Ok(span)
    }

    fn hazards(&self, span: &Span, state: &State, found: &mut Hazards) {
        if !state.is_dead(span.region.entry) {
            span.body.flag_convergent(state, found);
            state.flag_divergence(Id(self.value_id), span.region.exit, found);
        }
    }

    fn apply(&self, span: Span, edit: &mut Edit) {
        let OpenSpan { before, blocks, after, .. } = span.open(edit);
        Body::of(edit, &blocks).spill(edit);
        let copies = copy(edit, &blocks, blocks[0]);
        let value = Id(self.value_id);
        let ty = edit.type_of(value).unwrap_or_default();
        let mut code = edit.at_end(before);
        let mask = code.constant(ty, 1 << self.bit);
        let bit = code.binary(Op::BitwiseAnd, value, mask);
        let is_set = code.binary(Op::IEqual, bit, mask);
        code.selection_merge(after, 0);
        code.branch_if(is_set, copies[0], blocks[0]);
    }
}
