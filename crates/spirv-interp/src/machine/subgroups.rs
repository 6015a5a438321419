//! Subgroup operations, on the active invocations of one subgroup.

use spirv_ir::spirv::{GroupOperation, Op};

use super::built_ins::ballot_words;
use super::pure::apply;
use super::{Lane, Machine};
use crate::Scalar;
use crate::alu::Alu;
use crate::code::{Instr, Subgroup};
use crate::scalar::Origin;

/// One invocation's view of an operation.
struct View<'a> {
    /// Those that take part.
    lanes: &'a [&'a Lane],
    lane: &'a Lane,
    op: &'a Subgroup,
    size: u32,
    alu: Alu<'a>,
}

impl Machine<'_, '_> {
    pub(super) fn subgroup(&self, lanes: &mut [Lane], op: &Subgroup, instr: &Instr) {
        let is_quad =
            matches!(op.op, Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap);
        let takes_part =
            |lane: &&Lane| !(lane.is_helper && self.variation.loose_subgroups) || is_quad;
        let active: Vec<&Lane> = lanes.iter().filter(takes_part).collect();
        // An invocation whose path is in doubt might have been here, or not.
        let doubt = if self.mode.doubtful.is_empty() { Origin::DEFINED } else { Origin::DOUBT };
        let mut results = Vec::new();
        for lane in lanes.iter() {
            for component in 0..instr.value.len as usize {
                let alu = Alu::new(self.variation, instr.site, op.width);
                let mut view =
                    View { lanes: &active, lane, op, size: self.variation.subgroup_size, alu };
                let result = takes_part(&lane).then(|| view.result(component)).flatten();
                results.push(result.unwrap_or(Scalar::undefined(instr.site)).tainted(doubt));
            }
        }
        for (lane, result) in lanes.iter_mut().zip(results.chunks(instr.value.len.max(1) as usize))
        {
            lane.registers[instr.value.range()].copy_from_slice(result);
        }
    }
}

/// The low `count` bits of a ballot.
fn low_bits(ballot: u128, count: u32) -> u128 {
    ballot & !u128::MAX.checked_shl(count).unwrap_or(0)
}

impl View<'_> {
    fn id(&self, lane: &Lane) -> u32 {
        lane.seat.id
    }

    fn operand(&self, lane: &Lane, component: usize) -> Scalar {
        lane.registers[self.op.source.start as usize + component]
    }

    /// `None` if it is undefined.
    fn result(&mut self, component: usize) -> Option<Scalar> {
        use Op::*;
        let lanes = self.lanes;
        let id = self.id(self.lane);
        let selector =
            self.op.selector.map_or(Scalar::new(0), |reg| self.lane.registers[reg as usize]);
        let own = u64::from(id);
        let chosen = selector.bits;
        let is_uniform = || {
            let of = |lane: &Lane| self.op.selector.map(|reg| lane.registers[reg as usize]);
            lanes.iter().all(|lane| of(lane) == of(self.lane))
        };
        let from = match self.op.op {
            GroupNonUniformElect => return Some(Scalar::new((id == self.id(lanes[0])).into())),
            GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformBallot => {
                return Some(self.vote(component));
            }
            GroupNonUniformAllEqual => return self.all_equal(),
            GroupNonUniformInverseBallot
            | GroupNonUniformBallotBitExtract
            | GroupNonUniformBallotBitCount
            | GroupNonUniformBallotFindLSB
            | GroupNonUniformBallotFindMSB => {
                return Some(self.read_ballot(chosen)?.tainted(selector.origin));
            }
            GroupNonUniformBroadcastFirst => self.id(lanes[0]).into(),
            GroupNonUniformBroadcast => is_uniform().then_some(chosen)?,
            GroupNonUniformShuffle => chosen,
            GroupNonUniformShuffleXor => own ^ chosen,
            GroupNonUniformShuffleUp => own.checked_sub(chosen)?,
            GroupNonUniformShuffleDown => own.checked_add(chosen)?,
            GroupNonUniformQuadBroadcast => (chosen < 4).then_some(own & !3 | chosen)?,
            GroupNonUniformQuadSwap => (chosen < 3).then(|| own ^ (chosen + 1))?,
            _ => return self.combine(component),
        };
        let source = lanes.iter().find(|lane| u64::from(self.id(lane)) == from)?;
        Some(self.operand(source, component).tainted(selector.origin))
    }

    fn vote(&self, component: usize) -> Scalar {
        let mut ayes = 0_u128;
        let mut origin = Origin::DEFINED;
        for lane in self.lanes {
            let vote = self.operand(lane, 0);
            ayes |= u128::from(vote.bits & 1) << self.id(lane);
            origin = origin.or(vote.origin);
        }
        let bits = match self.op.op {
            Op::GroupNonUniformAll => (ayes.count_ones() as usize == self.lanes.len()).into(),
            Op::GroupNonUniformAny => (ayes != 0).into(),
            _ => ballot_words(ayes)[component].into(),
        };
        Scalar::of(bits, origin)
    }

    fn all_equal(&mut self) -> Option<Scalar> {
        let (equal, _) = self.op.combine?;
        let mut all = Scalar::new(1);
        for component in 0..self.op.source.len as usize {
            for lane in self.lanes {
                let pair = [self.lanes[0], lane].map(|lane| self.operand(lane, component));
                all.bits &= equal(&mut self.alu, [pair[0].bits, pair[1].bits, 0, 0]);
                all = all.tainted(self.alu.take_verdict(Origin::of_all(&pair)));
            }
        }
        Some(all)
    }

    fn read_ballot(&self, index: u64) -> Option<Scalar> {
        let words = &self.lane.registers[self.op.source.part(0, self.size.div_ceil(32)).range()];
        let ballot = words.iter().rev().fold(0, |high, word| high << 32 | u128::from(word.bits));
        let ballot = low_bits(ballot, self.size);
        let id = self.id(self.lane);
        let result = match (self.op.op, self.op.operation) {
            (Op::GroupNonUniformInverseBallot, _) => (ballot >> id & 1) as u32,
            (Op::GroupNonUniformBallotBitExtract, _) => {
                (index < self.size.into()).then(|| ballot >> index & 1)? as u32
            }
            (Op::GroupNonUniformBallotFindLSB, _) => {
                (ballot != 0).then_some(ballot.trailing_zeros())?
            }
            (Op::GroupNonUniformBallotFindMSB, _) => ballot.checked_ilog2()?,
            (_, GroupOperation::InclusiveScan) => low_bits(ballot, id + 1).count_ones(),
            (_, GroupOperation::ExclusiveScan) => low_bits(ballot, id).count_ones(),
            _ => ballot.count_ones(),
        };
        Some(Scalar::of(result.into(), Origin::of_all(words)))
    }

    fn combine(&mut self, component: usize) -> Option<Scalar> {
        let (function, identity) = self.op.combine?;
        let id = self.id(self.lane);
        let cluster = if self.op.cluster == 0 { self.size } else { self.op.cluster };
        if cluster > self.size || !cluster.is_power_of_two() {
            return None;
        }
        let ids = match self.op.operation {
            GroupOperation::InclusiveScan => 0..id + 1,
            GroupOperation::ExclusiveScan => 0..id,
            _ => id / cluster * cluster..(id / cluster + 1) * cluster,
        };
        let mut total = Scalar::new(identity);
        for index in 0..self.lanes.len() {
            // The order of a float reduction is the driver's choice.
            let order = self.alu.variation.order;
            let lane = self.lanes[order.at(index as u32, self.lanes.len() as u32) as usize];
            if !ids.contains(&self.id(lane)) {
                continue;
            }
            let next = self.operand(lane, component);
            if total == Scalar::new(identity) {
                // An infinity that is only the identity is no operand of the shader's.
                total = next;
                continue;
            }
            total = apply(&mut self.alu, function, self.op.algebra, [total, next, total, total]);
        }
        Some(total)
    }
}
