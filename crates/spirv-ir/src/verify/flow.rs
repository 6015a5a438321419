//! Branch targets, loop hints, block order, dominance and phis.

use smallvec::SmallVec;
use spirv::{LoopControl, Op};

use super::{Rule, VerifyError, ensure};
use crate::{Block, Function, Id, Inst, Module, OpInfo, Parent};

impl Module {
    pub(super) fn verify_flow(&self, function: Function) -> Result<(), VerifyError> {
        let exits = self
            .blocks(function)
            .flat_map(|block| self.merge_inst(block).into_iter().chain([self.terminator(block)]));
        self.check_each(exits, Module::verify_targets)?;
        let merges = self.blocks(function).filter_map(|block| self.merge_inst(block));
        self.check_each(merges, Module::verify_loop_hints)?;
        for block in self.blocks(function) {
            let follows = self
                .immediate_dominator(block)
                .is_none_or(|above| self.block_rank(above) < self.block_rank(block));
            self.blame(self.label_inst(block), ensure(follows, "a block precedes its dominator"))?;
            for inst in self.insts(block) {
                let rule = if self.op(inst) == Op::Phi {
                    self.verify_phi(inst, block)
                } else {
                    self.verify_uses(inst, block)
                };
                self.blame(inst, rule)?;
            }
        }
        Ok(())
    }

    fn verify_targets(&self, inst: Inst) -> Rule {
        let op = self.op(inst);
        let values = usize::from(matches!(op, Op::BranchConditional | Op::Switch));
        for (_, id) in
            self.id_operands(inst).skip(values).filter(|_| op.is_branch() || op.is_merge())
        {
            let target = self
                .block(id)
                .filter(|&target| Some(self.function_of(target)) == self.enclosing_function(inst));
            let target = target.ok_or("a target is not a block of the function")?;
            ensure(
                self.previous_block(target).is_some(),
                "a target is the function's first block",
            )?;
        }
        Ok(())
    }

    /// Glslang emits contradictory hints if the source asks for them, and donation copies hints.
    fn verify_loop_hints(&self, merge: Inst) -> Rule {
        if self.op(merge) != Op::LoopMerge {
            return Ok(());
        }
        let hints = LoopControl::from_bits_retain(self.operands(merge)[2]);
        let unrolling = LoopControl::UNROLL | LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT;
        ensure(
            !hints.contains(LoopControl::DONT_UNROLL) || !hints.intersects(unrolling),
            "a loop's hints contradict each other",
        )
    }

    fn verify_uses(&self, inst: Inst, block: Block) -> Rule {
        for def in self.id_operands(inst).filter_map(|(_, id)| self.def(id)) {
            self.verify_same_function(def, block)?;
            let Some(home) = self.block_of(def).filter(|_| self.op(def) != Op::Label) else {
                continue;
            };
            let is_earlier =
                (self.block_rank(home), self.rank(def)) < (self.block_rank(block), self.rank(inst));
            ensure(is_earlier, "an operand is defined later")?;
            ensure(
                home == block || !self.is_reachable(block) || self.dominates(home, block),
                "an operand's definition does not dominate its use",
            )?;
            ensure(
                home == block || self.op(def) != Op::SampledImage || self.ext_inst(inst).is_some(),
                "a sampled image is used outside its block",
            )?;
        }
        Ok(())
    }

    fn verify_phi(&self, phi: Inst, block: Block) -> Rule {
        let mut parents: SmallVec<[Id; 8]> = self.phi_pairs(phi).map(|pair| pair.1).collect();
        let mut wanted: SmallVec<[Id; 8]> =
            self.distinct_predecessors(block).iter().map(|&from| self.label(from)).collect();
        parents.sort_unstable();
        wanted.sort_unstable();
        ensure(parents == wanted, "a phi's parents are not its block's predecessors")?;
        for (def, parent) in self
            .phi_pairs(phi)
            .filter_map(|(value, parent)| self.def(value).zip(self.block(parent)))
        {
            self.verify_same_function(def, block)?;
            let dominates = self.block_of(def).is_none_or(|home| self.dominates(home, parent));
            ensure(
                dominates || !self.is_reachable(parent) || !self.is_reachable(block),
                "a phi's value does not dominate its parent",
            )?;
        }
        Ok(())
    }

    fn verify_same_function(&self, def: Inst, block: Block) -> Rule {
        let is_local = matches!(self.parent(def), Parent::Block(_) | Parent::Parameters(_));
        ensure(
            !is_local || self.enclosing_function(def) == Some(self.function_of(block)),
            "an operand belongs to another function",
        )
    }
}
