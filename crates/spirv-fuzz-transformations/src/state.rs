//! A module together with all that transformations know about it.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use spirv_fuzz_facts::Facts;
use spirv_fuzz_proto::{Fact, FactLearned, KnownFact};
use spirv_ir::{ID_LIMIT, Id, Module, VerifyError};

use crate::donation::Trust;
use crate::learning::module_hash;
use crate::rules::reach::OriginalUses;

/// Why a module cannot be transformed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidModule {
    /// The verifier rejects it.
    #[error(transparent)]
    Invalid(#[from] VerifyError),
}

/// A valid module and its facts. Cloning it is a cheap checkpoint.
#[derive(Clone)]
pub struct State {
    pub(crate) ir: Module,
    pub(crate) facts: Facts,
    pub(crate) original_uses: Arc<OriginalUses>,
    /// How far the livesafe facts that transformations added can be relied on.
    pub(crate) trust: FxHashMap<Id, Trust>,
    /// The next overflow id, if there are any.
    pub(crate) overflow: Option<u32>,
    /// What was learned of the original. It counts only once a step has assumed it.
    learned: Option<Arc<FactLearned>>,
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("module", &self.ir).finish_non_exhaustive()
    }
}

impl State {
    /// Verifies and normalizes a module. Nothing is known about it yet.
    ///
    /// # Errors
    ///
    /// If [`Module::verify`] rejects the module.
    pub fn new(mut module: Module) -> Result<State, InvalidModule> {
        module.verify()?;
        module.normalize();
        let original_uses = Arc::new(OriginalUses::new(&module));
        Ok(State {
            ir: module,
            facts: Facts::default(),
            original_uses,
            trust: FxHashMap::default(),
            overflow: None,
            learned: None,
        })
    }

    /// Adds a fact that the user vouches for, and says whether it fits the module. One that does
    /// not fit is dropped. One that fits but is false lets steps change what the module computes.
    pub fn add_fact(&mut self, fact: &Fact) -> bool {
        let Some(KnownFact::LearnedFact(learned)) = &fact.fact else {
            return self.facts.add(&self.ir, fact);
        };
        let fits = learned.module_hash == module_hash(&self.ir);
        if fits {
            self.learned = Some(Arc::new(learned.clone()));
        }
        fits
    }

    /// The learned facts among those that were added. The fuzzer assumes them in a first step, so
    /// that the sequence holds them.
    #[doc(hidden)]
    pub fn learned(&self) -> Option<&FactLearned> {
        self.learned.as_deref()
    }

    /// The module.
    #[inline]
    pub fn module(&self) -> &Module {
        &self.ir
    }

    /// The facts.
    #[doc(hidden)]
    #[inline]
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// Gives up the facts and keeps the module.
    pub fn into_module(self) -> Module {
        self.ir
    }

    /// Sets where overflow ids start, or withdraws them. A step draws one where its message lacks
    /// an id that it needs, as it may once shrinking has changed the module under it. They must
    /// lie above the bound and above every id that later steps declare.
    #[doc(hidden)]
    pub fn set_overflow(&mut self, next: Option<u32>) {
        self.overflow = next;
    }

    /// The overflow id that would be drawn next.
    #[doc(hidden)]
    pub fn overflow(&self) -> Option<u32> {
        self.overflow
    }

    /// Whether a step may draw overflow ids. No step needs more than three for each word.
    pub(crate) fn has_overflow_ids(&self) -> bool {
        self.overflow.is_some_and(|next| next as usize + 3 * self.ir.size() < ID_LIMIT as usize)
    }
}
