//! What a run of the best case shows. It only suggests edits, so it need not be complete.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv_interp::{Invocation, Limits, Observer, Program, Value};
use spirv_ir::smallvec::SmallVec;
use spirv_ir::{Contains, Id, Module};

use crate::Case;

/// A larger value would take more constants than it can save instructions.
const MOST_SCALARS: u32 = 16;

#[derive(Default)]
pub(crate) struct Trace {
    blocks: FxHashSet<Id>,
    values: FxHashMap<Id, Held>,
}

/// What one id has held.
struct Held {
    first: SmallVec<[u64; 4]>,
    /// A hash of each change, which is 0 for as long as there is none.
    changes: u64,
    latest: u64,
}

struct Recorder<'a> {
    module: &'a Module,
    trace: Trace,
}

impl Trace {
    pub(crate) fn of(case: &Case, limits: &Limits) -> Trace {
        let mut recorder = Recorder { module: &case.module, trace: Trace::default() };
        if let Some(setup) = &case.setup
            && let Ok(program) = Program::new(&case.module, setup)
        {
            // What ran before an error is a guide too.
            let _ = program.run_observed(setup, limits, &mut recorder);
        }
        recorder.trace
    }

    pub(crate) fn has_run(&self, label: Id) -> bool {
        self.blocks.contains(&label)
    }

    /// The first value that an id held, if that was defined.
    pub(crate) fn held(&self, id: Id) -> Option<&[u64]> {
        self.values.get(&id).map(|held| &held.first[..])
    }

    pub(crate) fn is_constant(&self, id: Id) -> bool {
        self.values.get(&id).is_some_and(|held| held.changes == 0)
    }

    /// Equal for two ids that went through the same values.
    pub(crate) fn history(&self, id: Id) -> Option<u64> {
        self.values.get(&id).map(|held| FxBuildHasher.hash_one((&held.first, held.changes)))
    }

    fn record(&mut self, value: &Value<'_>) {
        let bits = value.scalars().iter().map(|scalar| scalar.bits());
        let Some(bits) = bits.collect::<Option<SmallVec<[u64; 4]>>>() else { return };
        let latest = FxBuildHasher.hash_one(&bits);
        let held =
            self.values.entry(value.id()).or_insert(Held { first: bits, changes: 0, latest });
        if held.latest != latest {
            held.changes = FxBuildHasher.hash_one((held.changes, latest)) | 1;
            held.latest = latest;
        }
    }
}

impl Observer for Recorder<'_> {
    fn watches(&self, id: Id) -> bool {
        let Some(ty) = self.module.type_of(id) else { return true };
        let summary = self.module.summary(ty);
        let unspellable =
            Contains::NO_VALUE | Contains::POINTER | Contains::OPAQUE | Contains::UNKNOWN_LENGTH;
        summary.leaves <= MOST_SCALARS && !summary.contains.intersects(unspellable)
    }

    fn constant(&mut self, value: &mut Value<'_>) {
        self.trace.record(value);
    }

    fn block(&mut self, _: Invocation, label: Id) {
        self.trace.blocks.insert(label);
    }

    fn value(&mut self, _: Invocation, value: &mut Value<'_>) {
        self.trace.record(value);
    }
}
