//! Which livesafe functions can be relied on, and how much running time a call adds.
//!
//! A new call may add at most [`MOST_CALL_COST`] executed instructions, counting the loops and
//! calls around it. The total then grows with the number of steps, and not with their product.

use rustc_hash::FxHashMap;
use spirv_ir::Function;

use crate::prelude::*;

/// The most instructions that one new call may add to a run of the shader, by estimate.
pub const MOST_CALL_COST: u64 = 4000;
/// A loop without a limiter is taken to run this often.
const GUESSED_TRIPS: u64 = 8;
/// A longer chain of calls counts as too costly, which also bounds the recursion here.
const MOST_CALL_DEPTH: u32 = 64;

/// What is known about a livesafe fact that a transformation added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// The function was shown to be safe for all defined arguments.
    Proven {
        /// How many back edges one call can take in all, if it had loops.
        loop_limit: Option<u32>,
    },
    /// It may be safe only where it is called now, or not at all.
    Unproven,
}

#[doc(hidden)]
impl State {
    /// Whether a function may be called from live code with any defined arguments: it is livesafe,
    /// and either the user says so or its body was checked.
    pub fn is_safe_to_call(&self, function: Function) -> bool {
        self.facts.is_livesafe(&self.ir, function)
            && self.trust.get(&self.ir.function_id(function)) != Some(&Trust::Unproven)
    }

    /// An estimate of the instructions that one call of a function executes.
    pub fn call_cost(&self, function: Function) -> u64 {
        self.cost_within(function, 0, &mut FxHashMap::default())
    }

    /// An estimate of how often a block runs. A function that nothing calls is taken to run once.
    pub(super) fn frequency(&self, block: Block) -> u64 {
        self.frequency_within(block, 0, &mut FxHashMap::default())
    }

    fn cost_within(&self, function: Function, depth: u32, known: &mut Known) -> u64 {
        let ir = &self.ir;
        remember(function, depth, known, |known| {
            let block_cost = |block: Block| {
                let callees = ir.insts(block).map(|inst| match ir.callee(inst) {
                    Some(callee) => self.cost_within(callee, depth + 1, known),
                    None => 1,
                });
                total(callees).saturating_mul(self.trips(block))
            };
            total(ir.blocks(function).filter(|&block| !self.is_dead(block)).map(block_cost))
        })
    }

    fn frequency_within(&self, block: Block, depth: u32, known: &mut Known) -> u64 {
        let ir = &self.ir;
        let function = self.ir.function_of(block);
        let calls = remember(function, depth, known, |known| {
            let sites = ir.calls_of(function).into_iter().filter_map(|call| ir.block_of(call));
            let live = sites.filter(|&site| !self.is_dead(site));
            total(live.map(|site| self.frequency_within(site, depth + 1, known)))
        });
        calls.max(1).saturating_mul(self.trips(block))
    }

    /// How often a block runs in one call of its function.
    fn trips(&self, block: Block) -> u64 {
        let ir = &self.ir;
        let depth = ir.loop_depth(block) + u32::from(ir.is_loop_header(block));
        match self.trust.get(&ir.function_id(ir.function_of(block))) {
            // All loops share the limiter's counter, so nesting does not multiply.
            Some(&Trust::Proven { loop_limit: Some(limit) }) if depth > 0 => u64::from(limit) + 1,
            _ => GUESSED_TRIPS.saturating_pow(depth),
        }
    }
}

type Known = FxHashMap<Function, u64>;

fn remember(
    function: Function,
    depth: u32,
    known: &mut Known,
    compute: impl FnOnce(&mut Known) -> u64,
) -> u64 {
    if let Some(&value) = known.get(&function) {
        return value;
    }
    // A kernel may be recursive, and then meets this entry.
    known.insert(function, u64::MAX);
    let value = if depth < MOST_CALL_DEPTH { compute(known) } else { u64::MAX };
    known.insert(function, value);
    value
}

fn total(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, u64::saturating_add)
}
