//! Control flow and calls.
//!
//! Edges are read straight from terminators and def-use chains. What needs a whole function is
//! built when first asked for and kept until the editor changes that function's control flow.

mod availability;
mod calls;
mod cfg;
mod constructs;
mod dominance;
pub(crate) mod dominator_tree;
mod edges;
mod graph;

use std::sync::{Arc, OnceLock};

pub use calls::CallGraph;
use cfg::Cfg;
use constructs::Constructs;
pub use dominance::TrialDominance;
use dominator_tree::DominatorTree;

use crate::{Block, Function, Module, OpInfo};

/// Blocks, each with the local index that it had when it changed.
type Changed = Vec<(u32, Block)>;

/// The cached analyses of one function. Clones of a module share them.
#[derive(Clone, Default)]
pub(crate) struct Analyses {
    cfg: OnceLock<Arc<Cfg>>,
    dominators: OnceLock<Arc<DominatorTree>>,
    post_dominators: OnceLock<Arc<DominatorTree>>,
    constructs: OnceLock<Arc<Constructs>>,
    /// The last graph that was built, and the blocks that have changed since.
    outdated: Option<(Arc<Cfg>, Changed)>,
}

impl Module {
    #[inline]
    fn analyses(&self, function: Function) -> &Analyses {
        &self.functions[function.index()].analyses
    }

    /// Drops the analyses of a block's function, because the block or its edges are changing.
    #[inline]
    pub(crate) fn outdate(&mut self, block: Block) {
        let function = self.function_of(block);
        let local = self.local(block);
        let data = &mut self.functions[function.index()];
        if data.analyses.cfg.get().is_none() && data.analyses.outdated.is_none() {
            return;
        }
        let Analyses { cfg, outdated, .. } = std::mem::take(&mut data.analyses);
        let mut outdated = cfg.into_inner().map(|cfg| (cfg, Vec::new())).or(outdated);
        outdated.iter_mut().for_each(|(_, changed)| changed.push((local, block)));
        // Once as many changes are listed as there are blocks, reading them all is cheaper.
        data.analyses.outdated =
            outdated.filter(|(_, changed)| changed.len() <= data.locals as usize);
    }

    /// [`Self::outdate`] for a block that comes, goes or is renamed, which changes the edges of
    /// those that name it too.
    pub(crate) fn outdate_with_users(&mut self, block: Block) {
        self.outdate(block);
        if self.analyses(self.function_of(block)).outdated.is_some() {
            let users = self.plain_uses(self.label(block)).map(|found| found.user);
            let edges = users.filter(|&user| self.op(user).is_branch() || self.op(user).is_merge());
            for other in edges.filter_map(|user| self.block_of(user)).collect::<Vec<Block>>() {
                self.outdate(other);
            }
        }
    }

    /// Runs `edit`, which must do no more to the control flow than give the jump at the end of
    /// `from` a second way, to `to`. Most such edges change neither dominance nor any construct,
    /// and then those analyses are kept.
    pub(crate) fn adding_edge(&mut self, from: Block, to: Block, edit: impl FnOnce(&mut Module)) {
        let function = self.function_of(from);
        let Analyses { dominators, constructs, .. } = self.analyses(function);
        let source = self.local(from);
        let target = self.local(to);
        let keeps_dominance = |tree: &DominatorTree| {
            !tree.reaches(source)
                || tree.parent(target).is_some_and(|above| tree.dominates(above, source))
        };
        // The structured order reaches a declared block from its header first, whatever else
        // leads to it.
        let declares = |header: Block| {
            self.merge_block(header) == Some(to) || self.continue_target(header) == Some(to)
        };
        let around = || {
            [Some(from), self.containing_construct(from), self.containing_loop(from)]
                .into_iter()
                .flatten()
        };
        let dominators = dominators.get().filter(|tree| keeps_dominance(tree)).cloned();
        let constructs = constructs.get().filter(|_| around().any(declares)).cloned();
        edit(self);
        let analyses = &mut self.functions[function.index()].analyses;
        if analyses.outdated.is_some() {
            analyses.dominators = dominators.map(OnceLock::from).unwrap_or_default();
            analyses.constructs = constructs.map(OnceLock::from).unwrap_or_default();
        }
    }

    /// Runs `edit`, which must do no more to the control flow than merge blocks of the function
    /// into the only blocks that jump to them. Dominance among the others is then as it was, and
    /// is kept.
    #[doc(hidden)]
    pub fn merging_blocks(&mut self, function: Function, edit: impl FnOnce(&mut Module)) {
        let dominators = self.analyses(function).dominators.clone();
        edit(self);
        let analyses = &mut self.functions[function.index()].analyses;
        if analyses.outdated.is_some() {
            analyses.dominators = dominators;
        }
    }

    #[inline]
    pub(crate) fn cfg(&self, function: Function) -> &Cfg {
        let analyses = self.analyses(function);
        let earlier = analyses.outdated.as_ref().map(|(cfg, changed)| (&**cfg, changed.as_slice()));
        analyses.cfg.get_or_init(|| Arc::new(Cfg::new(self, function, earlier)))
    }

    /// The graph that was built last, which may be out of date.
    fn last_cfg(&self, function: Function) -> &Cfg {
        let analyses = self.analyses(function);
        match &analyses.outdated {
            Some((cfg, _)) if analyses.cfg.get().is_none() => cfg,
            _ => self.cfg(function),
        }
    }

    #[inline]
    fn dominator_tree(&self, function: Function) -> &DominatorTree {
        self.analyses(function).dominators.get_or_init(|| {
            let cfg = self.cfg(function);
            Arc::new(DominatorTree::new(&cfg.edges, cfg.entry))
        })
    }

    fn post_dominator_tree(&self, function: Function) -> &DominatorTree {
        self.analyses(function).post_dominators.get_or_init(|| {
            let cfg = self.cfg(function);
            Arc::new(DominatorTree::new(&cfg.reversed_from_exits(), cfg.nodes.len() as u32))
        })
    }

    #[inline]
    fn constructs(&self, function: Function) -> &Constructs {
        self.analyses(function).constructs.get_or_init(|| Arc::new(Constructs::new(self, function)))
    }
}
