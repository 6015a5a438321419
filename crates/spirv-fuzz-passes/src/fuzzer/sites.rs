//! Samples of the places in a module. They come in random order, so that a pass whose share of the
//! budget runs out has still spread its work over the whole module.
//!
//! An earlier step of the same pass can remove a place: ask `contains` or `contains_block` if so.

use crate::prelude::*;

/// A sample has at most this many places for each step that the pass may still take.
const PLACES_PER_STEP: usize = 4;

impl Fuzzer<'_> {
    /// Tries each place until the pass has had its share.
    pub(crate) fn each<T>(
        &mut self,
        places: impl IntoIterator<Item = T>,
        mut attempt: impl FnMut(&mut Self, T) -> Option<()>,
    ) {
        for place in places {
            if self.is_done() {
                return;
            }
            self.spend(4);
            attempt(self, place);
        }
    }

    /// Tries again and again, for as long as a chance comes up and the pass has budget.
    pub(crate) fn repeat_while(
        &mut self,
        chance: Chance,
        mut attempt: impl FnMut(&mut Self) -> Option<()>,
    ) {
        while !self.is_done() && self.roll(chance) {
            attempt(self);
        }
    }

    /// Keeps each candidate with a chance, and shuffles those kept.
    pub(crate) fn sample<T>(&mut self, chance: Chance, mut candidates: Vec<T>) -> Vec<T> {
        let count = self.sample_size(chance, candidates.len());
        for taken in 0..count {
            let chosen = taken + self.index(candidates.len() - taken);
            candidates.swap(taken, chosen);
        }
        candidates.truncate(count);
        candidates
    }

    /// [`Self::sample`] of the candidates that `wanted` accepts. Only those drawn are tested.
    pub(crate) fn sample_where<T: Copy>(
        &mut self,
        chance: Chance,
        mut candidates: Vec<T>,
        wanted: impl Fn(&State, T) -> bool,
    ) -> Vec<T> {
        let mut kept = Vec::new();
        for _ in 0..self.count_by_chance(chance, candidates.len()) {
            if kept.len() == self.most_places() {
                break;
            }
            let drawn = candidates.swap_remove(self.index(candidates.len()));
            if wanted(self.state(), drawn) {
                kept.push(drawn);
            }
        }
        kept
    }

    /// A sample of the numbers below `count`, without those that `place` has nothing for. The cost
    /// is that of the sample, however large `count` is.
    pub(crate) fn sample_numbers<T>(
        &mut self,
        chance: Chance,
        count: usize,
        place: impl Fn(&State, usize) -> Option<T>,
    ) -> Vec<T> {
        let size = self.sample_size(chance, count);
        self.spend(size);
        let mut places = Vec::with_capacity(size);
        // One number from each of `size` equal stretches: no repeats, and no table to rule them out.
        for stretch in 0..size as u64 {
            let [start, end] = [stretch, stretch + 1]
                .map(|stretch| (stretch * count as u64 / size as u64) as usize);
            let number = start + self.index(end - start);
            places.extend(place(self.state(), number));
        }
        self.shuffle(&mut places);
        places
    }

    fn sample_size(&mut self, chance: Chance, count: usize) -> usize {
        self.count_by_chance(chance, count).min(self.most_places())
    }

    fn most_places(&self) -> usize {
        self.steps_left_in_pass().saturating_mul(PLACES_PER_STEP) + 32
    }

    /// For how many of `count` candidates a chance comes up.
    fn count_by_chance(&mut self, chance: Chance, count: usize) -> usize {
        let percent = self.settle(chance);
        // Few candidates get a roll each, so that all or none can be taken. Of many, the expected
        // number is taken, rounded at random.
        if count <= 32 {
            (0..count).filter(|_| self.percent(percent)).count()
        } else {
            (count * percent as usize + self.index(100)) / 100
        }
    }

    /// A sample of the instructions of reachable blocks before which another can be inserted.
    pub(crate) fn sites(&mut self, chance: Chance) -> Vec<Inst> {
        self.sample_numbers(chance, self.ir().inst_count(), |state, number| {
            let ir = state.module();
            ir.inst_at(number).filter(|&inst| {
                ir.block_of(inst)
                    .is_some_and(|block| ir.can_insert_before(inst) && ir.is_reachable(block))
            })
        })
    }

    /// A sample of the instructions of all blocks, reachable or not, with a wanted opcode.
    pub(crate) fn insts(&mut self, chance: Chance, wanted: impl Fn(Op) -> bool) -> Vec<Inst> {
        let ir = self.ir();
        let candidates = ir
            .insts_by_age()
            .filter(|&inst| wanted(ir.op(inst)) && ir.block_of(inst).is_some())
            .collect();
        self.spend(self.ir().inst_count() / 8);
        self.sample(chance, candidates)
    }

    /// A sample of all blocks, reachable or not.
    pub(crate) fn blocks(&mut self, chance: Chance) -> Vec<Block> {
        self.sample_numbers(chance, self.ir().block_count(), |state, number| {
            state.module().block_at(number)
        })
    }

    /// A sample of the blocks known to be dead.
    pub(crate) fn dead_blocks(&mut self, chance: Chance) -> Vec<Block> {
        let count = self.state().facts().dead_labels().len();
        self.sample_numbers(chance, count, |state, number| {
            state.module().block(state.facts().dead_labels()[number])
        })
    }

    /// All instructions of the blocks known to be dead.
    pub(crate) fn dead_insts(&self) -> impl Iterator<Item = Inst> {
        let ir = self.ir();
        let labels = self.state().facts().dead_labels();
        labels.iter().filter_map(|&label| ir.block(label)).flat_map(|block| ir.insts(block))
    }

    /// A sample of the functions that have a body.
    pub(crate) fn functions(&mut self, chance: Chance) -> Vec<Function> {
        let candidates: Vec<Function> = self
            .ir()
            .functions()
            .filter(|&function| self.ir().entry_block(function).is_some())
            .collect();
        self.spend(candidates.len());
        self.sample(chance, candidates)
    }

    /// All ids of the globals section that `wanted` accepts, in layout order.
    pub(crate) fn globals(&mut self, wanted: impl Fn(&State, Id) -> bool) -> Vec<Id> {
        let ids = self.ir().globals().filter_map(|inst| self.ir().result(inst).non_zero());
        let mut seen = 0;
        let found = ids.inspect(|_| seen += 1).filter(|&id| wanted(self.state(), id)).collect();
        self.spend(seen);
        found
    }
}
