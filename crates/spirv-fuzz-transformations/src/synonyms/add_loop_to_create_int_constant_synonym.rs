//! Adds a short loop that arrives at an integer constant by repeated subtraction. Its result is a
//! synonym of the constant.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AddLoopToCreateIntConstantSynonym;
use spirv_ir::{BlockPosition, NumericKind};

use super::exactness::holds_irrelevant;
use crate::prelude::*;
use crate::rules::Relevance::Relevant;

const MOST_ITERATIONS: u64 = 32;

/// The components of a known integer constant, scalar or vector, each cut to its width.
pub fn integer_lanes(ir: &Module, constant: Id) -> Option<SmallVec<[u64; 4]>> {
    let shape = ir.value_numeric(constant).filter(|shape| shape.kind == NumericKind::Int)?;
    let lane = |id: Id| ir.int_constant(id).or(ir.def_with(id, Op::ConstantNull).map(|_| 0));
    // A replicated or null vector has one id for all its lanes.
    let ids = ir.constituents(constant).unwrap_or(std::slice::from_ref(&constant));
    ids.iter().cycle().take(shape.count as usize).map(|&id| lane(id)).collect()
}

pub(crate) struct NewLoop {
    before: Block,
    after: Block,
    ty: Id,
    int: Id,
    boolean: Id,
    zero: Id,
    one: Id,
}

/// Requires that the loop arrives at the constant, and gives the type that it computes in.
fn check_arithmetic(
    message: &AddLoopToCreateIntConstantSynonym,
    state: &State,
) -> Result<Id, Rejection> {
    let ir = &state.ir;
    let read = |id: u32| {
        let lanes = integer_lanes(ir, Id(id)).filter(|_| !state.is_irrelevant(Id(id)));
        lanes.zip(ir.type_of(Id(id))).ok_or("the id is not a relevant integer constant")
    };
    let (goals, goal_type) = read(message.constant_id)?;
    let (starts, ty) = read(message.initial_val_id)?;
    let (steps, step_type) = read(message.step_val_id)?;
    let (counts, count_type) = read(message.num_iterations_id)?;
    let goal = Id(message.constant_id);
    require!(ir.op_of(goal) != Some(Op::ConstantNull), "the id is not a relevant integer constant");
    require!(
        ir.equal_up_to_sign(goal_type, ty) && ir.equal_up_to_sign(goal_type, step_type),
        "the values differ in type"
    );
    require!(
        matches!(ir.ty(count_type), Type::Int { width: 32, .. })
            && (1..=MOST_ITERATIONS).contains(&counts[0]),
        "the loop must run 1 to 32 times"
    );
    let width = ir.numeric(ty).map_or(64, |shape| shape.width.clamp(1, 64));
    let mask = u64::MAX >> (64 - width);
    let arrives = |lane: usize| {
        starts[lane].wrapping_sub(steps[lane].wrapping_mul(counts[0])) & mask == goals[lane]
    };
    // Stored sequences compare with the whole word, so a narrow negative constant never matches.
    let is_unpadded =
        |leaf: Id| ir.constant_words(leaf).is_none_or(|words| u64::from(words[0]) <= mask);
    require!(
        (0..goals.len()).all(arrives) && ir.all_constant_leaves(goal, is_unpadded),
        "the loop does not arrive at the constant"
    );
    Ok(ty)
}

impl Transformation for AddLoopToCreateIntConstantSynonym {
    type Plan = NewLoop;

    fn fresh_ids(&self) -> FreshIds {
        let always = [
            self.syn_id,
            self.loop_id,
            self.ctr_id,
            self.temp_id,
            self.eventual_syn_id,
            self.incremented_ctr_id,
            self.cond_id,
        ];
        FreshIds::new(
            always.into_iter().chain(Some(self.additional_block_id).filter(|&id| id != 0)),
        )
    }

    fn check(&self, state: &State) -> Result<NewLoop, Rejection> {
        let ir = &state.ir;
        let ty = check_arithmetic(self, state)?;
        let needed = || {
            let [zero, one] = [0, 1].map(|value| state.int32_constant(value, true, Relevant));
            Some((ir.int_type(32, true)?, ir.bool_type()?, zero?, one?))
        };
        let (int, boolean, zero, one) = needed().ok_or("the counter lacks a type or constant")?;
        let after = state.block(self.block_after_loop_id)?;
        require!(!state.is_dead(after), "a dead block has no synonyms");
        let [before] = *ir.predecessors(after) else {
            return Err("the block must have one incoming edge".into());
        };
        require!(
            !ir.is_merge_or_continue(after) && !ir.is_loop_header(after),
            "the block cannot be the merge block of a new loop"
        );
        Ok(NewLoop { before, after, ty, int, boolean, zero, one })
    }

    fn hazards(&self, _: &NewLoop, state: &State, found: &mut Hazards) {
        let constants = [self.constant_id, self.initial_val_id, self.step_val_id];
        found.flag(
            constants.iter().any(|&id| holds_irrelevant(state, Id(id))),
            "the outcome would depend on an irrelevant id",
        );
    }

    fn apply(&self, plan: NewLoop, edit: &mut Edit) {
        let NewLoop { before, after, ty, int, boolean, zero, one } = plan;
        let entry = edit.label(before).0;
        let exit = self.block_after_loop_id;
        let counter = self.ctr_id;
        let next = self.incremented_ctr_id;
        let value = self.temp_id;
        let result = self.eventual_syn_id;
        let is_split = self.additional_block_id != 0;
        let last = if is_split { self.additional_block_id } else { self.loop_id };
        let merge = [exit, last, 0];

        let mut end = Position::End(edit.add_block(BlockPosition::Before(after), Id(self.loop_id)));
        edit.insert(end, Op::Phi, int, Id(counter), &[zero.0, entry, next, last]);
        edit.insert(end, Op::Phi, ty, Id(value), &[self.initial_val_id, entry, result, last]);
        if is_split {
            edit.insert_statement(end, Op::LoopMerge, &merge);
            edit.insert_statement(end, Op::Branch, &[last]);
            end = Position::End(edit.add_block(BlockPosition::Before(after), Id(last)));
        }
        edit.insert(end, Op::ISub, ty, Id(result), &[value, self.step_val_id]);
        edit.insert(end, Op::IAdd, int, Id(next), &[counter, one.0]);
        edit.insert(end, Op::SLessThan, boolean, Id(self.cond_id), &[next, self.num_iterations_id]);
        if !is_split {
            edit.insert_statement(end, Op::LoopMerge, &merge);
        }
        edit.insert_statement(end, Op::BranchConditional, &[self.cond_id, self.loop_id, exit]);

        let branch = edit.terminator(before);
        edit.rename_operands(branch, |id| if id.0 == exit { Id(self.loop_id) } else { id });
        edit.rename_phi_parent(after, Id(entry), Id(last));
        edit.insert(Position::Start(after), Op::Phi, ty, Id(self.syn_id), &[result, last]);
        edit.add_synonym(Id(self.syn_id), Id(self.constant_id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    /// `constants` names the goal, the start, the step and the number of iterations.
    fn add(case: &Case, constants: &str, block: &str) -> AddLoopToCreateIntConstantSynonym {
        let ids = case.ids(constants);
        AddLoopToCreateIntConstantSynonym {
            constant_id: ids[0],
            initial_val_id: ids[1],
            step_val_id: ids[2],
            num_iterations_id: ids[3],
            block_after_loop_id: case.id(block),
            syn_id: 100,
            loop_id: 101,
            ctr_id: 102,
            temp_id: 103,
            eventual_syn_id: 104,
            incremented_ctr_id: 105,
            cond_id: 106,
            additional_block_id: 0,
        }
    }

    const FIVE: &str = "int_5 int_11 int_2 int_3";

    fn blocks() -> Case {
        Case::new(
            "; needs %int_0 %int_1 %int_3 %int_11 %int_33 %float_1
             %null = OpConstantNull %int
             %still = OpConstantNull %v2int
             %pair = OpConstantComposite %v2int %int_5 %null
             %entry = OpLabel
             OpSelectionMerge %merge None
             OpBranchConditional %true %then %else
             %then = OpLabel
             %phi = OpPhi %int %int_2 %entry
             OpBranch %merge
             %else = OpLabel
             OpReturn
             %merge = OpLabel
             OpReturn",
        )
    }

    #[test]
    fn one_block() {
        let mut case = blocks();
        case.applies("example", add(&case, FIVE, "then"));
    }

    #[test]
    fn two_blocks_and_null_as_zero() {
        let mut case = blocks();
        let step = add(&case, "pair pair still int_3", "else");
        case.applies(
            "two_blocks",
            AddLoopToCreateIntConstantSynonym { additional_block_id: 107, ..step },
        );
    }

    #[test]
    fn refusals() {
        let case = blocks();
        let rejects = |constants, block, reason| case.rejects(add(&case, constants, block), reason);
        rejects("float_1 int_11 int_2 int_3", "then", "the id is not a relevant integer constant");
        rejects("pair int_11 int_2 int_3", "then", "the values differ in type");
        rejects("int_5 int_5 int_0 int_33", "then", "the loop must run 1 to 32 times");
        rejects("int_5 int_11 int_2 int_2", "then", "the loop does not arrive at the constant");
        rejects(FIVE, "entry", "the block must have one incoming edge");
        rejects(FIVE, "merge", "the block cannot be the merge block of a new loop");
        blocks()
            .irrelevant("int_1")
            .rejects(add(&case, FIVE, "then"), "the counter lacks a type or constant");
        blocks().irrelevant("int_5").hazard(
            add(&case, "pair pair still int_3", "then"),
            "the outcome would depend on an irrelevant id",
        );
    }
}
