//! Adds a memory barrier to a compute shader, or a control barrier where control flow is uniform.

use spirv_fuzz_proto::steps::AddBarrier;
use spirv_ir::spirv::Scope;

use super::ALL_MEMORY;
use crate::prelude::*;
use crate::rules::promises::breaks_promise;

impl Transformation for AddBarrier {
    type Plan = (Inst, Block);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        require!(state.is_compute_only(), "the module is not for compute alone");
        state.resolve_insertion(&self.instruction)
    }

    fn hazards(&self, &(_, block): &Self::Plan, state: &State, found: &mut Hazards) {
        let function = state.ir.function_of(block);
        found.flag(
            breaks_promise(&state.ir, function, true),
            "a function is declared Pure or Const",
        );
        found.flag(
            self.waits && !state.is_dead(block) && !state.uniform_blocks(function).contains(&block),
            "control flow may not be uniform there",
        );
    }

    fn apply(&self, (at, _): Self::Plan, edit: &mut Edit) {
        let mut code = edit.before(at);
        let [scope, semantics] =
            [Scope::Workgroup as u32, ALL_MEMORY.bits()].map(|bits| code.uint(bits).into());
        if self.waits {
            code.statement(Op::ControlBarrier, &[scope, scope, semantics]);
        } else {
            code.statement(Op::MemoryBarrier, &[scope, semantics]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running::{IF_ELSE, WHILE};
    use crate::testing::{Case, IDS};

    const PARTED: &str = "control flow may not be uniform there";

    fn barrier(case: &Case, place: &str) -> AddBarrier {
        AddBarrier { instruction: case.at(place), waits: true, fresh_ids: IDS }
    }

    #[test]
    fn invocations_meet_again_at_a_merge_block() {
        let mut case = Case::running("", IF_ELSE);
        case.hazard(barrier(&case, "product"), PARTED);
        case.clone().step(AddBarrier { waits: false, ..barrier(&case, "product") });
        case.applies("example", barrier(&case, "end/Store"));
        let case = Case::running("", WHILE);
        case.hazard(barrier(&case, "goes_on"), PARTED);
        case.clone().step(barrier(&case, "merge/Store"));
    }

    #[test]
    fn they_do_not_once_some_have_returned() {
        let text = IF_ELSE
            .replace("%else = OpLabel\n    OpBranch %merge", "%else = OpLabel\nOpReturn")
            .replace(" %x %else", "");
        let case = Case::running("", &text);
        case.hazard(barrier(&case, "end/Store"), PARTED);
    }

    #[test]
    fn nor_if_they_come_there_on_different_trips() {
        let case = Case::running(
            "",
            "OpBranch %header
             %header = OpLabel
             %i = OpPhi %uint %uint_0 %entry %next %latch
             OpLoopMerge %merge %latch None
             OpBranch %top
             %top = OpLabel
             %is_early = OpULessThan %bool %i %index
             OpSelectionMerge %late None
             OpBranchConditional %is_early %again %late
             %again = OpLabel
             OpBranch %latch
             %late = OpLabel
             OpStore %out %x
             OpBranch %merge
             %latch = OpLabel
             %next = OpIAdd %uint %i %uint_1
             OpBranch %header
             %merge = OpLabel",
        );
        case.hazard(barrier(&case, "late/Store"), PARTED);
    }

    #[test]
    fn a_learned_condition_may_part_those_that_compute_it_on_different_trips() {
        let mut case = Case::running(
            "",
            "OpBranch %header
             %header = OpLabel
             %i = OpPhi %uint %uint_0 %entry %next %header
             %next = OpIAdd %uint %i %uint_1
             %is_less = OpSLessThan %bool %int_0 %seven
             %goes_on = OpULessThan %bool %i %index
             OpLoopMerge %after %header None
             OpBranchConditional %goes_on %header %after
             %after = OpLabel
             OpSelectionMerge %end None
             OpBranchConditional %is_less %then %end
             %then = OpLabel
             OpStore %out %x
             OpBranch %end
             %end = OpLabel",
        );
        case.step(case.assumption(&[("is_less", 1, 1)]));
        case.hazard(barrier(&case, "then/Store"), PARTED);
    }

    #[test]
    fn a_learned_condition_parts_nobody() {
        let mut case = Case::running("", &IF_ELSE.replace("%bool %x %y", "%bool %int_0 %seven"));
        case.step(case.assumption(&[("is_less", 1, 1)]));
        case.step(barrier(&case, "product"));
        let case = Case::fragment("");
        case.rejects(barrier(&case, "main_entry/Return"), "the module is not for compute alone");
    }
}
