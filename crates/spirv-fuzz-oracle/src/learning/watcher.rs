//! Gathers what the runs of a shader have in common.

use rustc_hash::FxHashMap;
use spirv_fuzz_facts::width_of;
use spirv_fuzz_proto::{FactLearned, ValueRange};
use spirv_interp::{Invocation, Observer, Value};
use spirv_ir::{Id, Module};

/// With more invocations times values than this, none is learned to be uniform.
const MOST_TRACES: usize = 1 << 22;

/// What is known of one integer or boolean.
#[derive(Clone)]
struct Candidate {
    id: Id,
    sign: u64,
    /// The least and the greatest, as they are and with the sign bit flipped.
    extremes: [[u64; 2]; 2],
    /// A sum of hashes of each value with the invocation and its path so far. No order changes it.
    digest: u64,
    first_digest: u64,
    is_lost: bool,
}

struct Lane {
    /// A hash of the invocation and the blocks that it has run.
    path: u64,
    /// For each candidate, a hash of its values in turn. Only the first run has these.
    traces: Vec<u64>,
}

pub(super) struct Watcher<'a> {
    module: &'a Module,
    candidates: Vec<Candidate>,
    /// By id.
    positions: Vec<Option<u32>>,
    has_run: Vec<bool>,
    lanes: Vec<Lane>,
    lane_of: FxHashMap<Invocation, usize>,
    /// An invocation runs for long at a time.
    latest: Option<(Invocation, usize)>,
    /// The sum of all paths of the first run, and the candidates that were uniform in it.
    first: Option<(u64, Vec<bool>)>,
    has_other_paths: bool,
}

fn mix(hash: u64, bits: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ bits).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 29
}

impl<'a> Watcher<'a> {
    pub(super) fn new(module: &'a Module) -> Watcher<'a> {
        let mut positions = vec![None; module.bound() as usize];
        let mut candidates = Vec::new();
        for id in module
            .functions()
            .flat_map(|function| module.function_insts(function))
            .map(|inst| module.result(inst))
        {
            let Some(width) = width_of(module, id) else { continue };
            positions[id.0 as usize] = Some(candidates.len() as u32);
            let extremes = [[u64::MAX, 0]; 2];
            candidates.push(Candidate {
                id,
                sign: 1 << (width - 1),
                extremes,
                digest: 0,
                first_digest: 0,
                is_lost: false,
            });
        }
        Watcher {
            module,
            candidates,
            has_run: vec![false; positions.len()],
            positions,
            lanes: Vec::new(),
            lane_of: FxHashMap::default(),
            latest: None,
            first: None,
            has_other_paths: false,
        }
    }

    fn lane(&mut self, invocation: Invocation) -> usize {
        if let Some((_, lane)) = self.latest.filter(|latest| latest.0 == invocation) {
            return lane;
        }
        let lane = *self.lane_of.entry(invocation).or_insert(self.lanes.len());
        if lane == self.lanes.len() {
            let is_traced = self.first.is_none() && lane * self.candidates.len() < MOST_TRACES;
            let traces = vec![0; if is_traced { self.candidates.len() } else { 0 }];
            let path = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, invocation);
            self.lanes.push(Lane { path, traces });
        }
        self.latest = Some((invocation, lane));
        lane
    }

    /// `None` if the runs took different paths.
    pub(super) fn finish(self) -> Option<FactLearned> {
        let (_, is_uniform) = self.first.filter(|_| !self.has_other_paths)?;
        let module = self.module;
        let labels = module
            .functions()
            .flat_map(|function| module.blocks(function))
            .map(|block| module.label(block).0);
        let known = || {
            self.candidates
                .iter()
                .zip(&is_uniform)
                .filter(|(own, _)| !own.is_lost && own.was_seen())
        };
        Some(FactLearned {
            dead_block_id: labels.filter(|&label| !self.has_run[label as usize]).collect(),
            range: known().map(|(own, _)| own.range()).collect(),
            uniform_id: known()
                .filter(|(_, is_uniform)| **is_uniform)
                .map(|(own, _)| own.id.0)
                .collect(),
            ..FactLearned::default()
        })
    }
}

impl Candidate {
    fn was_seen(&self) -> bool {
        self.extremes[0][0] <= self.extremes[0][1]
    }

    /// The narrower of the unsigned and the signed one.
    fn range(&self) -> ValueRange {
        let [unsigned, signed] = self.extremes;
        let is_signed = signed[1] - signed[0] < unsigned[1] - unsigned[0];
        let [low, high] = if is_signed { signed.map(|bits| bits ^ self.sign) } else { unsigned };
        ValueRange { value_id: self.id.0, low, high }
    }
}

impl Observer for Watcher<'_> {
    fn watches(&self, id: Id) -> bool {
        match self.positions.get(id.0 as usize).copied().flatten() {
            Some(position) => !self.candidates[position as usize].is_lost,
            None => self.module.block(id).is_some(),
        }
    }

    fn block(&mut self, invocation: Invocation, label: Id) {
        let lane = self.lane(invocation);
        self.lanes[lane].path = mix(self.lanes[lane].path, label.0.into());
        self.has_run[label.0 as usize] = true;
    }

    fn value(&mut self, invocation: Invocation, value: &mut Value<'_>) {
        let Some(position) = self.positions[value.id().0 as usize] else { return };
        let lane = self.lane(invocation);
        let lane = &mut self.lanes[lane];
        let candidate = &mut self.candidates[position as usize];
        let Some(bits) = value.scalars().first().and_then(|scalar| scalar.bits()) else {
            candidate.is_lost = true;
            return;
        };
        candidate.digest = candidate.digest.wrapping_add(mix(lane.path, bits));
        for ([least, greatest], own) in
            candidate.extremes.iter_mut().zip([bits, bits ^ candidate.sign])
        {
            *least = own.min(*least);
            *greatest = own.max(*greatest);
        }
        if let Some(trace) = lane.traces.get_mut(position as usize) {
            *trace = mix(*trace, bits);
        }
    }

    fn end_run(&mut self) {
        let paths = self.lanes.iter().fold(0, |sum: u64, lane| sum.wrapping_add(lane.path));
        let is_first = self.first.is_none();
        for candidate in &mut self.candidates {
            let digest = std::mem::take(&mut candidate.digest);
            if is_first {
                candidate.first_digest = digest;
            }
            candidate.is_lost |= digest != candidate.first_digest;
        }
        let is_uniform = |position: usize| {
            let mut traces = self.lanes.iter().map(|lane| lane.traces.get(position));
            let first = traces.next().flatten();
            first.is_some() && traces.all(|trace| trace == first)
        };
        let (first_paths, _) = self
            .first
            .get_or_insert_with(|| (paths, (0..self.candidates.len()).map(is_uniform).collect()));
        self.has_other_paths |= paths != *first_paths;
        self.lanes.clear();
        self.lane_of.clear();
        self.latest = None;
    }
}
