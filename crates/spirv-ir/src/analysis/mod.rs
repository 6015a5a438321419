//! Control flow and calls.
//!
//! Edges are read straight from terminators and def-use chains. What needs a whole function is
//! built when first asked for and kept until the editor changes that function's control flow.

mod availability;
mod calls;
mod constructs;
mod dominance;
pub(crate) mod dominator_tree;
mod edges;
pub(crate) mod graph;

use std::sync::{Arc, OnceLock};

pub use calls::CallGraph;
use constructs::Constructs;
pub use dominance::TrialDominance;
use dominator_tree::DominatorTree;
use graph::Cfg;

use crate::{Function, Module};

/// The cached analyses of one function. Clones of a module share them.
#[derive(Clone, Default)]
pub(crate) struct Analyses {
    cfg: OnceLock<Arc<Cfg>>,
    dominators: OnceLock<Arc<DominatorTree>>,
    post_dominators: OnceLock<Arc<DominatorTree>>,
    constructs: OnceLock<Arc<Constructs>>,
}

impl Module {
    #[inline]
    fn analyses(&self, function: Function) -> &Analyses {
        &self.functions[function.index()].analyses
    }

    #[inline]
    pub(crate) fn drop_analyses(&mut self, function: Function) {
        // Every other analysis is built from the graph.
        if self.analyses(function).cfg.get().is_some() {
            self.functions[function.index()].analyses = Analyses::default();
        }
    }

    pub(crate) fn cfg(&self, function: Function) -> &Cfg {
        self.analyses(function).cfg.get_or_init(|| Arc::new(Cfg::new(self, function)))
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
            Arc::new(DominatorTree::new(&cfg.reversed_from_exits(), cfg.blocks.len() as u32))
        })
    }

    #[inline]
    fn constructs(&self, function: Function) -> &Constructs {
        self.analyses(function).constructs.get_or_init(|| Arc::new(Constructs::new(self, function)))
    }
}
