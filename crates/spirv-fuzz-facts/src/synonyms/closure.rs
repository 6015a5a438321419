//! Infers that composites are synonyms because all their components are.
//!
//! Two parts of one type qualify exactly when their components lie in the same classes, so they
//! are found by hashing that list, with no comparison of pairs.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_ir::{Id, Module};

use super::{Part, Synonyms};
use crate::Facts;

type Signature = (Id, SmallVec<[Part; 4]>);

impl Facts {
    /// Whether [`Self::close_synonyms`] could find anything.
    #[doc(hidden)]
    pub fn is_closure_pending(&self) -> bool {
        self.synonyms.closure_pending && !self.synonyms.classes.parents.is_empty()
    }

    /// Merges composites whose components are all synonyms, until no more are found. Classes of
    /// more than `class_limit` members are no evidence. It does nothing unless classes were
    /// united since the last call.
    pub fn close_synonyms(&mut self, ir: &Module, class_limit: u32) {
        let synonyms = &mut self.synonyms;
        while std::mem::take(&mut synonyms.closure_pending) {
            synonyms.sweep(ir, class_limit);
        }
    }
}

impl Synonyms {
    fn sweep(&mut self, ir: &Module, class_limit: u32) {
        let mut first_with: FxHashMap<Signature, Part> = FxHashMap::default();
        for position in (0..self.classes.parents.len()).rev() {
            let part = self.classes.parents[position];
            match self.signature(ir, part, class_limit).map(|signature| first_with.entry(signature))
            {
                Some(Entry::Occupied(equal)) => {
                    let first = self.classes.mark_registered(part);
                    let second = self.classes.mark_registered(*equal.get());
                    self.merge(first, second);
                }
                Some(Entry::Vacant(entry)) => _ = entry.insert(part),
                None => {}
            }
        }
    }

    fn signature(&self, ir: &Module, part: Part, class_limit: u32) -> Option<Signature> {
        let classes = &self.classes;
        let count = classes.node(part).registered_children;
        let ty = classes.ty(ir, part).filter(|&ty| ir.component_count(ty) == count)?;
        let class_of = |index: u32| {
            let child =
                classes.child(part, index).filter(|&child| classes.node(child).registered)?;
            Some(classes.leader(child))
                .filter(|&leader| (2..=class_limit).contains(&classes.node(leader).size))
        };
        Some((ty, (0..count).map(class_of).collect::<Option<_>>()?))
    }
}
