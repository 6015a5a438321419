//! Changes a function's inlining hint, and may withdraw its promise to be pure or constant.

use spirv_fuzz_proto::steps::SetFunctionControl;
use spirv_ir::spirv::FunctionControl as Control;

use crate::prelude::*;

/// The bits that state something about a function. They can be cleared and never set.
pub const FUNCTION_PROMISES: Control = Control::PURE.union(Control::CONST);

impl Transformation for SetFunctionControl {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let inst = state.ir.function_inst(state.function(self.function_id)?);
        let [old, new] =
            [state.ir.operand(inst, 0).0, self.function_control].map(Control::from_bits_retain);
        let hints = Control::INLINE | Control::DONT_INLINE;
        require!(!new.contains(hints), "the hints contradict each other");
        require!(
            (hints | (old & FUNCTION_PROMISES)).contains(new),
            "the mask has a bit that cannot be added"
        );
        Ok(inst)
    }

    fn apply(&self, inst: Inst, edit: &mut Edit) {
        edit.set_operand(inst, 0, self.function_control);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn set(case: &Case, function: &str, control: Control) -> SetFunctionControl {
        SetFunctionControl { function_id: case.id(function), function_control: control.bits() }
    }

    #[test]
    fn hints_change_and_promises_only_go() {
        let mut case = Case::new(
            "%helper = OpFunction %void Inline|Pure %fn
             %start = OpLabel
             OpReturn
             OpFunctionEnd",
        );
        case.rejects(set(&case, "start", Control::NONE), "the id is not a function");
        case.rejects(
            set(&case, "helper", Control::CONST),
            "the mask has a bit that cannot be added",
        );
        case.rejects(set(&case, "main", Control::PURE), "the mask has a bit that cannot be added");
        case.rejects(
            set(&case, "main", Control::INLINE | Control::DONT_INLINE),
            "the hints contradict each other",
        );
        case.step(set(&case, "helper", Control::INLINE | Control::PURE));
        case.applies("example", set(&case, "helper", Control::DONT_INLINE));
    }
}
