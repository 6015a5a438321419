//! Turns a variable into values and phis.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::{Builder, IdSource};
use crate::{Block, Function, Id, Inst, Module};

impl<S: IdSource> Builder<'_, S> {
    /// Makes each load of a variable in a function an `OpCopyObject` of what the variable holds
    /// there, and gives those instructions. The function must do nothing with the variable but load
    /// and store it whole. The stores are left for the caller to remove.
    pub fn forward_stores(&mut self, function: Function, variable: Id, initial: Id) -> Vec<Inst> {
        let ty = self.type_of(initial);
        let mut blocks = self.module.reverse_post_order(function);
        blocks.extend(self.module.blocks(function).filter(|&own| !self.module.is_reachable(own)));

        // Every block with several parents gets a phi, and those that join nothing go again.
        let mut at_end: FxHashMap<Block, Id> = FxHashMap::default();
        let mut phis: Vec<(Id, Block)> = Vec::new();
        let mut copies = Vec::new();
        for block in blocks {
            let at_start = match self.module.distinct_predecessors(block)[..] {
                _ if !self.module.is_reachable(block) => initial,
                [] => initial,
                [parent] => at_end[&parent],
                _ => {
                    let phi = self.go_to_end(block).phi(ty, &[]);
                    phis.push((phi, block));
                    phi
                }
            };
            at_end.insert(block, forward_in(self.module, block, variable, at_start, &mut copies));
        }
        for &(phi, block) in &phis {
            for parent in self.module.distinct_predecessors(block) {
                let is_reachable = self.module.is_reachable(parent);
                self.add_to_phi(phi, if is_reachable { at_end[&parent] } else { initial }, parent);
            }
        }
        let mut phis: Vec<Id> = phis.into_iter().map(|(phi, _)| phi).collect();
        while remove_needless(self.module, &mut phis) {}
        copies
    }
}

/// Gives what the variable holds at the end of the block.
fn forward_in(
    module: &mut Module,
    block: Block,
    variable: Id,
    mut value: Id,
    copies: &mut Vec<Inst>,
) -> Id {
    let is_access = |&inst: &Inst| {
        matches!(module.op(inst), Op::Load | Op::Store) && module.operand(inst, 0) == variable
    };
    for access in module.insts(block).filter(is_access).collect::<Vec<Inst>>() {
        if module.op(access) == Op::Load {
            module.rewrite(access, Op::CopyObject, &[value.0]);
            copies.push(access);
        } else {
            value = module.operand(access, 1);
        }
    }
    value
}

/// Removes the phis that nothing uses, or that have one value besides their own. True if any went.
fn remove_needless(module: &mut Module, phis: &mut Vec<Id>) -> bool {
    let count = phis.len();
    phis.retain(|&phi| {
        let Some(inst) = module.def(phi) else { return false };
        if let Some(value) = only_value(module, inst) {
            module.replace_uses(phi, value);
        }
        let is_used = module.uses(phi).any(|found| found.user != inst);
        if !is_used {
            module.remove(inst);
        }
        is_used
    });
    phis.len() < count
}

fn only_value(module: &Module, phi: Inst) -> Option<Id> {
    let values = module.phi_pairs(phi).map(|(value, _)| value);
    let mut others = values.filter(|&value| value != module.result(phi));
    let first = others.next()?;
    others.all(|value| value == first).then_some(first)
}
