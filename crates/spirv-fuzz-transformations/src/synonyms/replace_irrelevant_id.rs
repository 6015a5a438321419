//! Replaces one use of an id whose value does not matter by any other value of its type.

use std::iter::successors;

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::ReplaceIrrelevantId;
use spirv_ir::Effects;

use super::operands::{flag_fixed, require_accepts};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;
use crate::rules::images::{flag_opaque, require_no_stray_sampled_image};

fn is_dead_use(state: &State, UseSite { user, index, .. }: UseSite) -> bool {
    let ir = &state.ir;
    let parent = ir.block(ir.operand(user, index + 1)).filter(|_| ir.op(user) == Op::Phi);
    state.is_dead_inst(user) || parent.is_some_and(|parent| state.is_dead(parent))
}

/// Whether some values of an operand give undefined behaviour.
fn is_restricted(ir: &Module, UseSite { user, index, .. }: UseSite) -> bool {
    match ir.op(user) {
        Op::VectorExtractDynamic => index == 1,
        Op::VectorInsertDynamic => index == 2,
        Op::Store | Op::FunctionCall => false,
        op if op.is_atomic() => false,
        _ => ir.effects(user).contains(Effects::PARTIAL),
    }
}

/// The blocks of a selection after its header, unless control can leave it other than by its merge
/// block.
fn closed_selection(state: &State, header: Block) -> Option<Vec<Block>> {
    let ir = &state.ir;
    let merge = ir.merge_block(header).filter(|_| !ir.is_loop_header(header))?;
    let mut met = FxHashSet::from_iter([merge]);
    let mut blocks: Vec<Block> = ir.successors(header).filter(|&next| met.insert(next)).collect();
    let mut done = 0;
    while let Some(&block) = blocks.get(done) {
        let outer = |&inner: &Block| ir.containing_construct(inner);
        let is_inside = successors(outer(&block), outer).any(|around| around == header);
        let exits = ir.successors(block).next().is_none() && !state.is_dead(block);
        if !is_inside || exits {
            return None;
        }
        blocks.extend(ir.successors(block).filter(|&next| met.insert(next)));
        done += 1;
    }
    Some(blocks)
}

/// Whether invocations that part at the end of `block` could meet an instruction that needs them
/// together.
fn must_not_diverge(state: &State, block: Block) -> bool {
    let ir = &state.ir;
    match closed_selection(state, block) {
        Some(blocks) => state.any_convergent(blocks.into_iter().flat_map(|block| ir.insts(block))),
        None => state.any_convergent(ir.body(ir.function_of(block))),
    }
}

impl Transformation for ReplaceIrrelevantId {
    type Plan = UseSite;

    fn check(&self, state: &State) -> Result<UseSite, Rejection> {
        let ir = &state.ir;
        let new = Id(self.replacement_id);
        let site @ UseSite { user, index, id } = state.resolve_use(&self.id_use_descriptor)?;
        require!(state.is_irrelevant(id), "the id is not irrelevant");
        require!(state.is_replaceable_use(user, index), "the operand cannot be replaced");
        let ty = ir.type_of(new).ok_or("the id is not a value")?;
        require!(
            ir.type_of(id) == Some(ty) && !ir.is_pointer_type(ty),
            "the values differ in type"
        );
        require!(ir.is_available_at_use(new, user, index), "the value is not available there");
        require_no_stray_sampled_image(ir, new, user)?;
        require_accepts(state, site, Some(new))?;
        Ok(site)
    }

    fn hazards(&self, &site: &UseSite, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let new = Id(self.replacement_id);
        let op = state.ir.op(site.user);
        flag_fixed(op != Op::Variable && ir.is_fixed_operand(site.user, site.index), found);
        flag_opaque(state, ir.type_of(new).unwrap_or_default(), found);
        if is_dead_use(state, site) {
            return;
        }
        found.flag(!state.is_known_defined(new), "the replacement may be undefined");
        found.flag(is_restricted(ir, site), "not every value is safe for the operand");
        let branching = ir.block_of(site.user).filter(|_| op.is_branch() && !ir.is_constant(new));
        found.flag(
            branching.is_some_and(|block| must_not_diverge(state, block)),
            "invocations could part where they must stay together",
        );
    }

    fn apply(&self, site: UseSite, edit: &mut Edit) {
        edit.set_operand(site.user, site.index, self.replacement_id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn replace(case: &Case, place: &str, index: usize, new: &str) -> ReplaceIrrelevantId {
        ReplaceIrrelevantId {
            id_use_descriptor: case.operand(place, index),
            replacement_id: case.id(new),
        }
    }

    fn values() -> Case {
        Case::new(
            "%undef = OpUndef %int
             %entry = OpLabel
             %var = OpVariable %ptr_Function_int Function %int_7
             %sum = OpIAdd %int %int_1 %int_2
             %pair = OpCompositeConstruct %v2int %int_1 %int_7
             %quotient = OpSDiv %int %int_1 %int_7
             OpReturn",
        )
        .irrelevant("int_7")
    }

    #[test]
    fn replaces_one_use() {
        let case = values();
        case.clone().applies("example", replace(&case, "pair", 1, "sum"));
        case.clone().applies("initializer", replace(&case, "var", 1, "int_2"));
    }

    #[test]
    fn refusals() {
        let case = values();
        case.rejects(replace(&case, "pair", 0, "sum"), "the id is not irrelevant");
        case.rejects(replace(&case, "pair", 1, "var"), "the values differ in type");
        case.rejects(replace(&case, "pair", 1, "quotient"), "the value is not available there");
        case.rejects(
            replace(&case, "var", 1, "undef"),
            "the operand must be a constant or a declaration",
        );
        case.hazard(replace(&case, "pair", 1, "undef"), "the replacement may be undefined");
        case.hazard(
            replace(&case, "quotient", 1, "sum"),
            "not every value is safe for the operand",
        );
        values().dead("entry").step(replace(&case, "quotient", 1, "undef"));
    }

    fn branch(inside: &str, exit: &str) -> (Case, ReplaceIrrelevantId) {
        let case = Case::new(&format!(
            "%entry = OpLabel
             %less = OpSLessThan %bool %int_1 %int_2
             OpBranch %header
             %header = OpLabel
             OpLoopMerge %done %latch None
             OpBranch %body
             %body = OpLabel
             OpSelectionMerge %merge None
             OpBranchConditional %true %then %merge
             %then = OpLabel
             %inner = OpLogicalNot %bool %less
             {inside}
             OpBranch %{exit}
             %merge = OpLabel
             OpControlBarrier %uint_2 %uint_2 %uint_0
             OpBranch %latch
             %latch = OpLabel
             OpBranchConditional %false %header %done
             %done = OpLabel
             OpReturn"
        ))
        .irrelevant("true");
        let step = replace(&case, "body/BranchConditional", 0, "less");
        (case, step)
    }

    #[test]
    fn a_condition_may_vary_only_around_independent_code() {
        let (mut case, step) = branch("", "merge");
        case.step(step);
        let barrier = "OpControlBarrier %uint_2 %uint_2 %uint_0";
        for (case, step) in [branch(barrier, "merge"), branch("", "latch"), branch("", "done")] {
            case.hazard(step, "invocations could part where they must stay together");
            case.clone().step(ReplaceIrrelevantId { replacement_id: case.id("false"), ..step });
        }
    }

    #[test]
    fn a_sampled_image_stays_in_its_block() {
        let case = Case::fragment(
            "%origin = OpConstantNull %v2float
             %image = OpTypeImage %float 2D 0 0 0 1 Unknown
             %sampler = OpTypeSampler
             %pair = OpTypeSampledImage %image
             %image_var = OpVariable %ptr_UniformConstant_image UniformConstant
             %sampler_var = OpVariable %ptr_UniformConstant_sampler UniformConstant
             %entry = OpLabel
             %i = OpLoad %image %image_var
             %s = OpLoad %sampler %sampler_var
             %early = OpSampledImage %pair %i %s
             OpBranch %next
             %next = OpLabel
             %late = OpSampledImage %pair %i %s
             %texel = OpImageSampleImplicitLod %v4float %late %origin
             OpReturn",
        )
        .dead("next");
        case.rejects(
            replace(&case, "texel", 0, "early"),
            "a sampled image would be parted from its use",
        );
    }

    #[test]
    fn a_computed_constant_may_be_undefined() {
        let with = |operation: &str| {
            let case = Case::new(&format!(
                "%any = OpSpecConstant %int 40
                %computed = OpSpecConstantOp %int {operation}
                %entry = OpLabel
                %copy = OpCopyObject %int %int_7
                OpReturn"
            ));
            (replace(&case, "copy", 0, "computed"), case.irrelevant("int_7"))
        };
        for operation in ["ShiftLeftLogical %int_1 %any", "SMod %any %int_2"] {
            let (step, case) = with(operation);
            case.hazard(step, "the replacement may be undefined");
        }
        let (step, mut case) = with("SDiv %any %int_2");
        case.step(step);
    }
}
