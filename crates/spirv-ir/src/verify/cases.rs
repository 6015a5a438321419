//! How the cases of a switch may fall through to each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rule, ensure};
use crate::{Block, Module};

/// The fall-throughs of one function. A case is named by its first block.
#[derive(Default)]
pub(super) struct FallThroughs {
    next: FxHashMap<Block, Block>,
    entered: FxHashSet<Block>,
}

impl FallThroughs {
    pub(super) fn add(&mut self, from: Block, to: Block) -> Rule {
        match self.next.insert(from, to) {
            Some(earlier) => ensure(earlier == to, "a case falls through to two others"),
            None => ensure(self.entered.insert(to), "two cases fall through to the same block"),
        }
    }

    /// A case must be listed just before the one that it falls through to. The default has no
    /// place in the list unless a literal shares its block, so cases fall right through it.
    pub(super) fn verify_order(&self, module: &Module, header: Block) -> Rule {
        let mut targets = module.successors(header);
        let default = targets.next();
        let mut listed: Vec<Block> = targets.collect();
        listed.dedup();
        let unlisted = default.filter(|default| !listed.contains(default));
        let is_in_order = listed.iter().enumerate().all(|(position, case)| {
            let next = match self.next.get(case) {
                Some(next) if Some(*next) == unlisted => self.next.get(next),
                next => next,
            };
            next.is_none() || next == listed.get(position + 1)
        });
        ensure(is_in_order, "a case falls through to one that is not listed next")
    }
}
