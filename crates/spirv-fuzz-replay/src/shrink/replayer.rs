//! Replays lists that mostly share a prefix, resuming from checkpoints.

use std::sync::Arc;

use spirv_fuzz_proto::Step;
use spirv_fuzz_transformations::{Hazards, Rules, State};
use spirv_ir::Module;
use xxhash_rust::xxh3::Xxh3;

use crate::replay::overflow_start;

/// A replay leaves at most this many checkpoints, and none closer than `LEAST_INTERVAL` steps:
/// below that, replaying is cheaper than cloning.
const CHECKPOINTS: usize = 8;
const LEAST_INTERVAL: usize = 128;
/// A large module takes long to clone, and eight copies of it may not fit in memory.
const WORDS_PER_STEP: usize = 256;

/// A step of the input.
pub(super) struct Item {
    /// Where it stood. Lists are always in this order.
    pub position: usize,
    pub step: Step,
    pub tolerated: Hazards,
}

/// A list whose steps all apply, with its module.
#[derive(Clone)]
pub(super) struct Candidate {
    pub items: Vec<Arc<Item>>,
    pub module: Module,
    /// A hash of the module.
    pub key: u128,
}

impl Candidate {
    pub(super) fn steps(&self) -> Vec<Step> {
        self.items.iter().map(|item| item.step.clone()).collect()
    }
}

struct Checkpoint {
    /// How many steps of the list were tried.
    tried: usize,
    applied: Vec<Arc<Item>>,
    state: State,
    /// Where overflow ids started, if any was drawn: the checkpoint holds for no other start.
    overflow_start: Option<u32>,
}

pub(super) struct Replayer<'a> {
    pub original: &'a State,
    /// The list that the checkpoints belong to.
    list: Vec<Arc<Item>>,
    checkpoints: Vec<Checkpoint>,
    /// Lists with the same module count as different.
    tells_lists_apart: bool,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(original: &'a State, tells_lists_apart: bool) -> Self {
        Replayer { original, list: Vec::new(), checkpoints: Vec::new(), tells_lists_apart }
    }

    /// The steps of a list that apply, and what replaying exactly those gives.
    pub(super) fn candidate(&mut self, mut list: Vec<Arc<Item>>) -> Candidate {
        loop {
            let start = self.start_of(&list);
            let (items, state) = self.replay(list);
            // Skipped steps can have raised the overflow ids.
            if state.overflow() == Some(start) || self.start_of(&items) == start {
                let module = state.into_module();
                let key = key_of(&module, if self.tells_lists_apart { &items } else { &[] });
                return Candidate { items, key, module };
            }
            list = items;
        }
    }

    /// The steps of a list that apply, and the state after them.
    pub(super) fn replay(&mut self, list: Vec<Arc<Item>>) -> (Vec<Arc<Item>>, State) {
        let start = self.start_of(&list);
        let shared =
            self.list.iter().zip(&list).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
        self.checkpoints.retain(|saved| {
            saved.tried <= shared && saved.overflow_start.is_none_or(|old| old == start)
        });
        let resumed = self.checkpoints.last();
        let mut state = resumed.map_or(self.original, |saved| &saved.state).clone();
        let (first, mut applied) =
            resumed.map(|saved| (saved.tried, saved.applied.clone())).unwrap_or_default();
        if resumed.is_none_or(|saved| saved.overflow_start.is_none()) {
            state.set_overflow(Some(start));
        }
        let least = LEAST_INTERVAL.max(self.original.module().size() / WORDS_PER_STEP);
        let interval = (list.len() / CHECKPOINTS).max(least);
        for (tried, item) in list.iter().enumerate().skip(first) {
            if tried > first && (tried - first) % interval == 0 {
                let overflow_start = (state.overflow() != Some(start)).then_some(start);
                self.checkpoints.push(Checkpoint {
                    tried,
                    applied: applied.clone(),
                    state: state.clone(),
                    overflow_start,
                });
            }
            if state.apply(&item.step, Rules::Tolerating(&item.tolerated)).is_ok() {
                applied.push(item.clone());
            }
        }
        self.list = list;
        (applied, state)
    }

    fn start_of(&self, list: &[Arc<Item>]) -> u32 {
        overflow_start(self.original.module().bound(), list.iter().map(|item| &item.step))
    }
}

/// The bound is part of it, since a test sees the header too.
fn key_of(module: &Module, items: &[Arc<Item>]) -> u128 {
    let mut hasher = Xxh3::new();
    hasher.update(&module.to_bytes());
    items.iter().for_each(|item| hasher.update(&item.position.to_le_bytes()));
    hasher.digest128()
}
