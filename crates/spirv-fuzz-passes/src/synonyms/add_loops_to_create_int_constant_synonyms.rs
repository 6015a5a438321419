//! Adds loops that compute integer constants.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use spirv_fuzz_proto::steps::AddLoopToCreateIntConstantSynonym;
use spirv_fuzz_transformations::synonyms::integer_lanes;

use super::uses::{is_open, uses_of};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_loops_to_create_int_constant_synonyms", run)
    .recommends(&["apply_id_synonyms"]);

const ADD: Chance = Chance(5, 10);
const TWO_BLOCKS: Chance = Chance(50, 80);
/// A new loop runs at most `2^(DEEPEST - depth)` times, so that nested loops stay quick.
const DEEPEST: u32 = 4;
/// How many uses of a constant, and how many dominators of one, are considered for the place.
const NEARBY: usize = 16;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let constants = fuzzer.globals(|state, id| {
        let ir = state.module();
        ir.op_of(id).is_some_and(|op| op.is_constant() && op != Op::ConstantNull)
            && state.is_synonymable(id)
            && integer_lanes(ir, id).is_some()
    });
    let constants = fuzzer.sample(ADD, constants);
    let mut depths = CallDepths::default();
    fuzzer.each(constants, |fuzzer, constant| add_loop(fuzzer, constant, &mut depths));
}

/// The most loops around any chain of calls to each function.
#[derive(Default)]
struct CallDepths(FxHashMap<Function, u32>);

impl CallDepths {
    /// The loops around a block, in its function and its callers, up to [`DEEPEST`].
    fn around(&mut self, ir: &Module, block: Block) -> u32 {
        // Callers are settled first, with a stack of our own: chains of calls can be very long.
        let mut pending = vec![(ir.function_of(block), false)];
        while let Some((function, is_ready)) = pending.pop() {
            let sites = ir.calls_of(function).into_iter().filter_map(|call| ir.block_of(call));
            if is_ready {
                let deepest = sites.map(|site| self.settled(ir, site)).max();
                self.0.insert(function, deepest.unwrap_or(0));
            } else if let Entry::Vacant(unsettled) = self.0.entry(function) {
                unsettled.insert(DEEPEST);
                pending.push((function, true));
                let callers = sites.map(|site| ir.function_of(site));
                pending.extend(callers.map(|caller| (caller, false)));
            }
        }
        self.settled(ir, block)
    }

    fn settled(&self, ir: &Module, block: Block) -> u32 {
        let outside = self.0.get(&ir.function_of(block)).copied().unwrap_or(DEEPEST);
        (outside + ir.loop_depth(block) + u32::from(ir.is_loop_header(block))).min(DEEPEST)
    }
}

/// A live block, if possible one that dominates a use of the constant: the result is of use there.
fn pick_block(fuzzer: &mut Fuzzer<'_>, constant: Id) -> Option<Block> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let open = uses_of(ir, constant).take(NEARBY).filter(|&site| is_open(state, site));
    let users: Vec<Block> = open.filter_map(|site| ir.block_of(site.user)).collect();
    let block = match fuzzer.choose(&users) {
        Some(user) => {
            let dominators = fuzzer.ir().strict_dominators(user).take(NEARBY);
            fuzzer.choose(&dominators.chain([user]).collect::<Vec<Block>>())?
        }
        None => {
            let number = fuzzer.index(fuzzer.ir().block_count());
            fuzzer.ir().block_at(number)?
        }
    };
    (fuzzer.ir().is_reachable(block) && !fuzzer.state().is_dead(block)).then_some(block)
}

/// Reshapes a block so that a loop can go before it, or before its part after the phis.
fn make_room(fuzzer: &mut Fuzzer<'_>, mut block: Block) -> Option<Block> {
    if fuzzer.ir().is_loop_header(block) {
        block = fuzzer.simple_preheader(block)?;
    }
    let is_fit =
        !fuzzer.ir().is_merge_or_continue(block) && fuzzer.ir().predecessors(block).len() == 1;
    if is_fit { Some(block) } else { fuzzer.split_after_prologue(block) }
}

fn add_loop(fuzzer: &mut Fuzzer<'_>, constant: Id, depths: &mut CallDepths) -> Option<()> {
    let ty = fuzzer.ir().type_of(constant)?;
    let goals = integer_lanes(fuzzer.ir(), constant)?;
    let shape = fuzzer.ir().numeric(ty)?;
    let is_narrow_negative =
        |&goal: &u64| shape.signed && shape.width < 32 && goal >> (shape.width - 1) != 0;
    (!goals.iter().any(is_narrow_negative)).then_some(())?;
    let block = pick_block(fuzzer, constant)?;
    let block = make_room(fuzzer, block)?;
    let depth = depths.around(fuzzer.ir(), block);
    let iterations = fuzzer.between(1..=1 << (DEEPEST - depth));

    let steps: Vec<u64> = goals.iter().map(|_| fuzzer.bits()).collect();
    let start =
        |(goal, step): (&u64, &u64)| goal.wrapping_add(step.wrapping_mul(iterations.into()));
    let starts: Vec<u64> = goals.iter().zip(&steps).map(start).collect();
    fuzzer.bool_type()?;
    fuzzer.int32_constant(0, true)?;
    fuzzer.int32_constant(1, true)?;
    let step = AddLoopToCreateIntConstantSynonym {
        constant_id: constant.0,
        initial_val_id: fuzzer.numeric_constant(ty, &starts)?.0,
        step_val_id: fuzzer.numeric_constant(ty, &steps)?.0,
        num_iterations_id: fuzzer.int32_constant(iterations, true)?.0,
        block_after_loop_id: fuzzer.ir().label(block).0,
        syn_id: fuzzer.fresh(),
        loop_id: fuzzer.fresh(),
        ctr_id: fuzzer.fresh(),
        temp_id: fuzzer.fresh(),
        eventual_syn_id: fuzzer.fresh(),
        incremented_ctr_id: fuzzer.fresh(),
        cond_id: fuzzer.fresh(),
        additional_block_id: if fuzzer.roll(TWO_BLOCKS) { fuzzer.fresh() } else { 0 },
    };
    fuzzer.emit(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deepest_call_counts_even_if_it_comes_later() {
        let text = "OpCapability Shader
            OpMemoryModel Logical GLSL450
            %void = OpTypeVoid
            %fn = OpTypeFunction %void
            %main = OpFunction %void None %fn
            %entry = OpLabel
            %shallow = OpFunctionCall %void %helper
            OpBranch %header
            %header = OpLabel
            OpLoopMerge %merge %body None
            OpBranch %body
            %body = OpLabel
            %deep = OpFunctionCall %void %helper
            OpBranch %header
            %merge = OpLabel
            OpReturn
            OpFunctionEnd
            %helper = OpFunction %void None %fn
            %inside = OpLabel
            OpReturn
            OpFunctionEnd";
        let (ir, names) = Module::assemble_with(text, spirv_ir::Version(1, 3)).unwrap();
        let inside = ir.block(names.id("inside").unwrap()).unwrap();
        assert_eq!(CallDepths::default().around(&ir, inside), 1);
    }
}
