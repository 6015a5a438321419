//! Saves what a pointer points to, overwrites it with an irrelevant value, and restores it.

use spirv_fuzz_proto::steps::MutatePointer;
use spirv_ir::spirv::StorageClass;

use super::access::Access;
use crate::prelude::*;
use crate::rules::Relevance;
use crate::rules::pointers::root_pointer;

/// Whether a pointee can soundly be mutated before `at`, once its irrelevant zero exists.
pub fn can_mutate(state: &State, pointer: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        pointer,
        at,
        |access| require_mutable(state, access),
        |access, found| flag_mutation(state, access, found),
    )
}

fn require_mutable(state: &State, access: &Access) -> Result<(), Rejection> {
    use StorageClass::{Function, Private, Workgroup};
    require!(
        matches!(access.class, Function | Private | Workgroup),
        "memory of that class is not mutated"
    );
    require!(state.is_constructible(access.pointee), "the type has no constants");
    access.require_plain(state)
}

fn flag_mutation(state: &State, access: &Access, found: &mut Hazards) {
    access.flag_write(state, found);
    found.flag(
        !state.is_dead(access.block) && may_have_second_name(state, access),
        "the memory may be both a global and a parameter",
    );
}

/// A compiler may assume that a parameter and a global do not alias, and move a write to one
/// between the saving and the restoring of the other.
fn may_have_second_name(state: &State, access: &Access) -> bool {
    let ir = &state.ir;
    let is_pointer_to_global = |parameter: Inst| {
        matches!(ir.pointer(ir.result_type(parameter)), Some((StorageClass::Private, _)))
            && !state.facts.has_irrelevant_pointee(ir.result(parameter))
    };
    access.class == StorageClass::Private
        && root_pointer(ir, access.pointer)
            .is_none_or(|root| !state.facts.has_irrelevant_pointee(root))
        && ir
            .transitive_callers(ir.function_of(access.block))
            .into_iter()
            .any(|function| ir.parameters(function).any(is_pointer_to_global))
}

impl Transformation for MutatePointer {
    /// With the irrelevant zero.
    type Plan = (Access, Id);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (at, _) = state.resolve_insertion(&self.insert_before)?;
        let access = Access::new(state, Id(self.pointer_id), at)?;
        require_mutable(state, &access)?;
        let zero = state.zero_constant(access.pointee, Relevance::Irrelevant);
        Ok((access, zero.ok_or("the irrelevant zero is missing")?))
    }

    fn hazards(&self, (access, _): &Self::Plan, state: &State, found: &mut Hazards) {
        flag_mutation(state, access, found);
    }

    fn apply(&self, (Access { at, pointee, .. }, zero): Self::Plan, edit: &mut Edit) {
        let saved = edit.value_before(at, Op::Load, pointee, self.fresh_id, &[self.pointer_id]);
        for value in [zero, saved] {
            edit.insert_statement(Position::Before(at), Op::Store, &[self.pointer_id, value.0]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn mutate(case: &Case, pointer: &str, before: &str) -> MutatePointer {
        MutatePointer {
            pointer_id: case.id(pointer),
            fresh_id: 100,
            insert_before: case.at(before),
        }
    }

    #[test]
    fn the_value_is_restored() {
        let mut case = helper("None").irrelevant("int_0");
        case.applies("example", mutate(&case, "global", "body/Return"));
    }

    #[test]
    fn rejections() {
        let case = shader(
            &format!(
                "{OLD_BUFFER}\n{TABLE}\n%sampler = OpTypeSampler\n%sized = OpTypeArray %int %any\n; needs %int_0"
            ),
            "%handle = OpVariable %ptr_Function_sampler Function
             %specialized = OpVariable %ptr_Function_sized Function",
        );
        case.rejects(mutate(&case, "buffer", DEAD), "memory of that class is not mutated");
        case.rejects(mutate(&case, "handle", DEAD), "the type has no constants");
        case.rejects(mutate(&case, "specialized", DEAD), "the irrelevant zero is missing");
    }

    #[test]
    fn hazards() {
        let mut case = shader(
            &format!("{TABLE}\n%shared = OpVariable %ptr_Workgroup_int Workgroup\n; needs %int_0"),
            "%item = OpAccessChain %ptr_Private_int %table %int_4",
        )
        .irrelevant("int_0");
        case.hazard(mutate(&case, "shared", LIVE), "another invocation may use the memory");
        case.hazard(mutate(&case, "item", LIVE), "the pointer may be null or out of bounds");
        case.step(mutate(&case, "shared", DEAD));
        let case = shader(
            "; Version: 1.4\nOpDecorate %fixed NonWritable\n; needs %int_0",
            "%fixed = OpVariable %ptr_Function_int Function %int_1",
        )
        .irrelevant("int_0");
        case.hazard(mutate(&case, "fixed", LIVE), "the memory may not be writable");
    }

    #[test]
    fn a_global_may_also_be_a_parameter() {
        let case = Case::new(
            "%global = OpVariable %ptr_Private_int Private
             %takes = OpTypeFunction %void %ptr_Private_int
             ; needs %int_0
             %entry = OpLabel
             %call = OpFunctionCall %void %helper %global
             OpReturn
             %helper = OpFunction %void None %takes
             %parameter = OpFunctionParameter %ptr_Private_int
             %body = OpLabel
             OpStore %parameter %int_1
             OpReturn
             OpFunctionEnd",
        )
        .irrelevant("int_0");
        case.hazard(
            mutate(&case, "global", "body/Return"),
            "the memory may be both a global and a parameter",
        );
    }

    #[test]
    fn the_promises_of_a_kernel_are_kept() {
        let mut case = kernel("", "").irrelevant("uint_0");
        case.step(mutate(&case, "parameter", "body/Return"));
        let case = kernel("OpDecorate %parameter FuncParamAttr NoWrite", "").irrelevant("uint_0");
        case.hazard(mutate(&case, "parameter", "body/Return"), "the memory may not be writable");
        let case = kernel("", "OpLifetimeStop %local 0").irrelevant("uint_0");
        let step = mutate(&case, "local", "call/Return");
        case.hazard(step, "the variable may be outside its lifetime");
    }
}
