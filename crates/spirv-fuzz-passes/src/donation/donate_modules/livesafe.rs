//! What `add_function` needs in order to make a donated function livesafe.

use spirv_fuzz_proto::steps::AddFunction;
use spirv_fuzz_proto::{AccessChainClampingInfo, LoopLimiterInfo, UInt32Pair};
use spirv_fuzz_transformations::donation::MOST_CALL_COST;
use spirv_ir::spirv::StorageClass;

use super::body::Body;
use crate::prelude::*;

const LARGEST_LOOP_LIMIT: u64 = 19;
/// A donated function aims to execute no more instructions than this, which leaves room for what
/// later steps add to it.
const AIMED_COST: u64 = MOST_CALL_COST / 2;

/// What is noted about a function while it is rewritten.
#[derive(Default)]
pub(super) struct Needs {
    /// Each access chain, with its number of indexes.
    pub chains: Vec<(Id, usize)>,
    pub has_exit: bool,
    /// The instructions outside and inside loops, with those of callees.
    straight_cost: u64,
    looped_cost: u64,
}

impl Needs {
    pub(super) fn can_afford(&self, cost: u64) -> bool {
        cost <= AIMED_COST.saturating_sub(self.straight_cost + self.looped_cost)
    }

    pub(super) fn add_cost(&mut self, donor: &Module, block: Block, cost: u64) {
        match donor.is_loop_header(block) || donor.loop_depth(block) > 0 {
            true => self.looped_cost += cost,
            false => self.straight_cost += cost,
        }
    }

    fn largest_loop_limit(&self) -> u32 {
        let trips = AIMED_COST.saturating_sub(self.straight_cost) / self.looped_cost.max(1);
        trips.saturating_sub(1).clamp(1, LARGEST_LOOP_LIMIT) as u32
    }
}

impl Body<'_, '_, '_> {
    /// All fields of the message but the instructions.
    pub(super) fn livesafe_fields(&mut self) -> Option<AddFunction> {
        let donor = self.donor;
        let mut fields = AddFunction { is_livesafe: true, ..AddFunction::default() };
        self.donation.fuzzer.bool_type()?;
        for header in donor.blocks(self.function).filter(|&block| donor.is_loop_header(block)) {
            fields.loop_limiter_info.push(self.limiter(header)?);
        }
        if !fields.loop_limiter_info.is_empty() {
            fields.loop_limit_constant_id = self.loop_limit()?.0;
            fields.loop_limiter_variable_id = self.donation.fuzzer.fresh();
        }
        let returns = self.donation.data_type(donor.return_type(self.function));
        if let Some(ty) = returns.filter(|_| self.needs.has_exit) {
            fields.kill_unreachable_return_value_id = self.donation.zero(ty)?.0;
        }
        let fuzzer = &mut *self.donation.fuzzer;
        for &(chain, indexes) in &self.needs.chains {
            let pairs =
                (0..indexes).map(|_| UInt32Pair { first: fuzzer.fresh(), second: fuzzer.fresh() });
            fields.access_chain_clamping_info.push(AccessChainClampingInfo {
                access_chain_id: chain.0,
                compare_and_select_ids: pairs.collect(),
            });
        }
        Some(fields)
    }

    /// Declares what the counter needs, and gives its limit.
    fn loop_limit(&mut self) -> Option<Id> {
        let uint = self.donation.fuzzer.int_type(32, false)?;
        self.donation.pointer_type(StorageClass::Function, uint)?;
        let fuzzer = &mut *self.donation.fuzzer;
        fuzzer.int32_constant(0, false)?;
        fuzzer.int32_constant(1, false)?;
        let limit = fuzzer.between(0..=self.needs.largest_loop_limit());
        fuzzer.int32_constant(limit, false)
    }

    fn limiter(&mut self, header: Block) -> Option<LoopLimiterInfo> {
        let donor = self.donor;
        let merge = self.donor.merge_block(header)?;
        let back_edge = donor.back_edge_block(header).filter(|&from| donor.is_reachable(from));
        let mut phi_id = Vec::new();
        if let Some(from) = back_edge.filter(|&from| donor.successors(from).all(|to| to == header))
        {
            for phi in donor.phis(merge) {
                let Some(ty) = self.donation.data_type(donor.result_type(phi)) else { continue };
                let mut values = donor.phi_pairs(phi).map(|(value, _)| value);
                let value = match values
                    .find(|&id| donor.is_available_before(id, donor.terminator(from)))
                {
                    Some(value) => self.value(value),
                    None => self.donation.filler(ty),
                };
                phi_id.push(value?.0);
            }
        }
        let loop_header_id = self.local(donor.label(header)).0;
        let [load_id, increment_id, compare_id, logical_op_id] =
            [(); 4].map(|()| self.donation.fuzzer.fresh());
        Some(LoopLimiterInfo {
            loop_header_id,
            load_id,
            increment_id,
            compare_id,
            logical_op_id,
            phi_id,
        })
    }
}
