//! Samples of live code. What never runs cannot give a wrong result.

use spirv_fuzz_proto::IdUseDescriptor;
use spirv_fuzz_transformations::rules::operand::place_for_equal_value;

use crate::prelude::*;

/// An operand that can take any equal value.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub id: Id,
    /// Where the code for that would go.
    pub at: Inst,
    pub named: Option<IdUseDescriptor>,
}

pub(super) fn is_live(state: &State, block: Block) -> bool {
    state.module().contains_block(block)
        && state.module().is_reachable(block)
        && !state.is_dead(block)
}

impl Fuzzer<'_> {
    /// Tries a sample of the instructions of live blocks that `wanted` accepts.
    pub(super) fn each_live(
        &mut self,
        chance: Chance,
        wanted: impl Fn(&State, Inst) -> bool,
        mut attempt: impl FnMut(&mut Self, Inst) -> Option<()>,
    ) {
        let is_candidate = |state: &State, inst: Inst| {
            let ir = state.module();
            ir.contains(inst)
                && ir.op(inst) != Op::Label
                && wanted(state, inst)
                && ir.block_of(inst).is_some_and(|block| is_live(state, block))
        };
        let all =
            self.ir().insts_by_age().filter(|&inst| self.ir().block_of(inst).is_some()).collect();
        self.spend(self.ir().inst_count() / 4);
        let insts = self.sample_where(chance, all, is_candidate);
        self.each(insts, |fuzzer, inst| {
            is_candidate(fuzzer.state(), inst).then(|| attempt(fuzzer, inst))?
        });
    }

    /// Tries a sample of the operands in live blocks that `wanted` accepts.
    pub(super) fn each_operand(
        &mut self,
        chance: Chance,
        wanted: impl Fn(&State, Id) -> bool,
        mut attempt: impl FnMut(&mut Self, Operand) -> Option<()>,
    ) {
        let has_one = |state: &State, inst: Inst| {
            state.module().id_operands(inst).any(|(_, id)| wanted(state, id))
        };
        self.each_live(chance, has_one, |fuzzer, user| {
            let state = fuzzer.state();
            let operands = state.module().id_operands(user).filter(|&(_, id)| wanted(state, id));
            let placed =
                |(index, id)| Some((index, id, place_for_equal_value(state, user, index)?));
            let operands: Vec<(usize, Id, Inst)> = operands.filter_map(placed).collect();
            let (index, id, at) = fuzzer.choose(&operands)?;
            let named = fuzzer.operand(user, index);
            attempt(fuzzer, Operand { id, at, named })
        });
    }

    /// Tries a sample of the live blocks that `wanted` accepts.
    pub(super) fn each_block(
        &mut self,
        chance: Chance,
        wanted: impl Fn(&Module, Block) -> bool,
        mut attempt: impl FnMut(&mut Self, Block) -> Option<()>,
    ) {
        let is_candidate = |state: &State, block: Block| {
            state.module().contains_block(block)
                && wanted(state.module(), block)
                && is_live(state, block)
        };
        let all =
            (0..self.ir().block_count()).filter_map(|number| self.ir().block_at(number)).collect();
        self.spend(self.ir().block_count());
        let blocks = self.sample_where(chance, all, is_candidate);
        self.each(blocks, |fuzzer, block| {
            is_candidate(fuzzer.state(), block).then(|| attempt(fuzzer, block))?
        });
    }
}

/// Accepts the instructions with an opcode.
pub(super) fn with_op(op: Op) -> impl Fn(&State, Inst) -> bool {
    move |state, inst| state.module().op(inst) == op
}
