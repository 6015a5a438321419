//! Reachability, dominance and post-dominance.

use std::fmt;

use super::dominator_tree::DominatorTree;
use super::graph::Graph;
use crate::{Block, Function, Inst, Module};

impl Module {
    /// Whether a path of branches leads from the function's first block to this one.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.dominator_tree(self.function_of(block)).reaches(self.local(block))
    }

    /// Whether every path from the entry to `b` passes `a`. A block dominates itself, but an
    /// unreachable block neither dominates nor is dominated.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let function = self.function_of(a);
        function == self.function_of(b)
            && self.dominator_tree(function).dominates(self.local(a), self.local(b))
    }

    /// Whether every path from `b` to an exit passes `a`. A block post-dominates itself, but one
    /// that reaches no exit neither post-dominates nor is post-dominated.
    pub fn post_dominates(&self, a: Block, b: Block) -> bool {
        let function = self.function_of(a);
        function == self.function_of(b)
            && self.post_dominator_tree(function).dominates(self.local(a), self.local(b))
    }

    /// Whether some path from a block leaves the function. It searches, and builds no tree.
    pub fn reaches_exit(&self, block: Block) -> bool {
        let edges = &self.cfg(self.function_of(block)).edges;
        let mut met = vec![false; edges.len()];
        let mut pending = vec![self.local(block)];
        while let Some(node) = pending.pop() {
            if edges.targets(node).is_empty() {
                return true;
            }
            pending.extend(
                edges
                    .targets(node)
                    .iter()
                    .filter(|&&next| !std::mem::replace(&mut met[next as usize], true)),
            );
        }
        false
    }

    /// The nearest other block that dominates a block.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        let function = self.function_of(block);
        let tree = self.dominator_tree(function);
        // The tree outlives only edits that add no block, so there is no need to build a graph.
        let cfg = self.last_cfg(function);
        // A block that was merged into its dominator stays in the tree as a hole.
        let block_at = |node: u32| {
            cfg.block(node).filter(|&block| self.local_in(function, block) == Some(node))
        };
        std::iter::successors(tree.parent(self.local(block)), |&node| tree.parent(node))
            .find_map(block_at)
    }

    /// The nearest other block that post-dominates a block.
    pub fn immediate_post_dominator(&self, block: Block) -> Option<Block> {
        let function = self.function_of(block);
        self.cfg(function).block(self.post_dominator_tree(function).parent(self.local(block))?)
    }

    /// The other blocks that dominate a block, nearest first.
    pub fn strict_dominators(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.immediate_dominator(block), |&block| {
            self.immediate_dominator(block)
        })
    }

    /// The other blocks that post-dominate a block, nearest first.
    pub fn strict_post_dominators(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.immediate_post_dominator(block), |&block| {
            self.immediate_post_dominator(block)
        })
    }

    /// Dominance between instructions of blocks. Within one block, reachable or not, order decides.
    #[inline]
    pub fn inst_dominates(&self, a: Inst, b: Inst) -> bool {
        match self.block_of(a).zip(self.block_of(b)) {
            Some((first, second)) if first == second => self.rank(a) <= self.rank(b),
            Some((first, second)) => self.dominates(first, second),
            None => false,
        }
    }

    /// The blocks that a function's entry reaches, each before those that only it leads to.
    pub fn reverse_post_order(&self, function: Function) -> Vec<Block> {
        let cfg = self.cfg(function);
        cfg.reverse_post_order(&cfg.edges)
    }

    /// Dominance as it would be if some blocks of a function had other successors in it. The
    /// module is not changed; the cost is that of building the tree.
    pub fn dominance_with(
        &self,
        function: Function,
        changes: &[(Block, &[Block])],
    ) -> TrialDominance<'_> {
        let cfg = self.cfg(function);
        let graph = Graph::new(cfg.nodes.len(), |node, targets| {
            match changes.iter().find(|change| self.local(change.0) == node) {
                Some((_, successors)) => {
                    targets.extend(successors.iter().map(|&block| self.local(block)))
                }
                None => targets.extend_from_slice(cfg.edges.targets(node)),
            }
        });
        TrialDominance { module: self, function, tree: DominatorTree::new(&graph, cfg.entry) }
    }
}

/// Dominance in one function under edges that it does not have; see [`Module::dominance_with`].
/// It must be asked only about blocks of that function.
#[derive(Clone)]
pub struct TrialDominance<'a> {
    module: &'a Module,
    function: Function,
    tree: DominatorTree,
}

impl fmt::Debug for TrialDominance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TrialDominance").field("function", &self.function).finish_non_exhaustive()
    }
}

impl TrialDominance<'_> {
    /// As [`Module::is_reachable`].
    pub fn is_reachable(&self, block: Block) -> bool {
        self.tree.reaches(self.module.local(block))
    }

    /// As [`Module::dominates`].
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.tree.dominates(self.module.local(a), self.module.local(b))
    }

    /// As [`Module::immediate_dominator`].
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.module.cfg(self.function).block(self.tree.parent(self.module.local(block))?)
    }
}
