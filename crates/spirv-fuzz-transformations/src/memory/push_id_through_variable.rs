//! Stores a value in a new variable and loads it back, which gives a synonym.

use spirv_fuzz_proto::steps::PushIdThroughVariable;

use super::variables::{NewVariable, flag_undefined_synonym};
use crate::prelude::*;

impl Transformation for PushIdThroughVariable {
    type Plan = (Inst, NewVariable);

    fn fresh_ids(&self) -> FreshIds {
        [self.value_synonym_id, self.variable_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (at, block) = state.resolve_insertion(&self.instruction_descriptor)?;
        require!(state.ir.is_reachable(block), "the block is unreachable");
        let ty = state.available_value(self.value_id, at)?;
        state.require_mentionable(Id(self.value_id), block)?;
        let class = self.variable_storage_class;
        Ok((at, NewVariable::new(state, block, class, ty, self.initializer_id)?))
    }

    fn hazards(&self, (at, variable): &Self::Plan, state: &State, found: &mut Hazards) {
        variable.flag_relay(state, found);
        if !state.is_dead_inst(*at) && state.is_synonymable(Id(self.value_id)) {
            flag_undefined_synonym(state, Id(self.value_id), found);
        }
    }

    fn apply(&self, (at, variable): Self::Plan, edit: &mut Edit) {
        let value = Id(self.value_id);
        let synonym = Id(self.value_synonym_id);
        variable.relay(self.variable_id, value, synonym, at, edit);
        if edit.state().is_synonymable(value) {
            edit.add_synonym(synonym, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;
    use spirv_ir::spirv::StorageClass::{self, Function, Private};

    fn push(case: &Case, value: &str, class: StorageClass, before: &str) -> PushIdThroughVariable {
        PushIdThroughVariable {
            value_id: case.id(value),
            value_synonym_id: 100,
            variable_id: 101,
            initializer_id: case.id("int_0"),
            variable_storage_class: class as u32,
            instruction_descriptor: case.at(before),
        }
    }

    fn values() -> Case {
        Case::new(
            "; Version: 1.4
             ; needs %ptr_Function_int %ptr_Private_int %int_0
             %undefined = OpUndef %int
             %entry = OpLabel
             %sum = OpIAdd %int %int_1 %int_2
             OpReturn
             %orphan = OpLabel
             OpReturn",
        )
    }

    #[test]
    fn the_load_is_a_synonym() {
        let mut case = values();
        case.applies("example", push(&case, "sum", Function, "sum/Return"));
        let mut case = values().irrelevant("sum");
        case.applies("listed_global", push(&case, "sum", Private, "sum/Return"));
    }

    #[test]
    fn rejections() {
        let case = values();
        case.rejects(push(&case, "int_1", Function, "orphan/Return"), "the block is unreachable");
        let step =
            PushIdThroughVariable { variable_id: 100, ..push(&case, "int_1", Function, "sum") };
        case.rejects(step, "the fresh ids are not distinct");
    }

    #[test]
    fn hazards() {
        let case = values();
        case.hazard(
            push(&case, "undefined", Function, "sum"),
            "an undefined value would get a synonym",
        );
        for (mut case, reason) in [
            (helper("Pure"), "a function is declared Pure or Const"),
            (helper("None").livesafe("helper"), "a new call could overwrite the variable"),
        ] {
            case.hazard(push(&case, "int_0", Private, "body/Return"), reason);
            case.step(push(&case, "int_0", Function, "body/Return"));
        }
    }

    #[test]
    fn a_full_interface_takes_no_private_variable() {
        let case = values().with_full_interface();
        case.rejects(
            push(&case, "int_1", Private, "sum"),
            "an entry point cannot list more variables",
        );
    }

    #[test]
    fn a_value_with_a_layout_gets_no_variable() {
        let case = shader(
            "; Version: 1.5
            OpDecorate %two ArrayStride 4
            %two = OpTypeArray %int %int_2
            %zero = OpConstantNull %two
            ; needs %ptr_Function_two %int_0",
            "",
        );
        let step = push(&case, "zero", Function, LIVE);
        let step = PushIdThroughVariable { initializer_id: case.id("zero"), ..step };
        case.hazard(step, "Vulkan does not allow a variable of that type");
    }
}
