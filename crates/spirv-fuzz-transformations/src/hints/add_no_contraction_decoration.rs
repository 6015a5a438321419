//! Forbids fusing an arithmetic instruction with others, which only narrows the results it may have.

use spirv_fuzz_proto::steps::AddNoContractionDecoration;
use spirv_ir::EntryPoint;
use spirv_ir::spirv::{Capability, Decoration, ExecutionMode};

use super::decorations::require_decoratable;
use crate::prelude::*;
use crate::rules::opcodes::is_among;

impl Transformation for AddNoContractionDecoration {
    type Plan = ();

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let id = Id(self.result_id);
        let block = require_decoratable(ir, id, Decoration::NoContraction, takes_no_contraction)?;
        let has_default = |entry: &EntryPoint<'_>| {
            ir.execution_modes(entry.function)
                .any(|(mode, _)| mode == ExecutionMode::FPFastMathDefault)
        };
        let has_mode = ir.has_decoration(id, Decoration::FPFastMathMode)
            || (ir.has_capability(Capability::FloatControls2)
                && state.any_reaching_entry_point(ir.function_of(block), has_default));
        require!(!has_mode, "a fast-math mode rules out NoContraction");
        Ok(())
    }

    fn hazards(&self, _: &(), state: &State, found: &mut Hazards) {
        // A later step may add a call from that entry point.
        found.flag(
            state.ir.has_execution_mode(ExecutionMode::FPFastMathDefault),
            "another entry point has a fast-math mode",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.decorate(Id(self.result_id), Decoration::NoContraction);
    }
}

/// Whether an opcode can be decorated `NoContraction`.
pub fn takes_no_contraction(op: Op) -> bool {
    is_among(op, &[(Op::SNegate, Op::SMulExtended), (Op::Any, Op::LogicalNot)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn decorate(case: &Case, id: &str) -> AddNoContractionDecoration {
        AddNoContractionDecoration { result_id: case.id(id) }
    }

    const BODY: &str = "%entry = OpLabel
             %product = OpFMul %float %float_2 %float_3
             OpReturn";

    #[test]
    fn arithmetic_is_decorated_once() {
        let mut case = Case::new(BODY);
        case.rejects(decorate(&case, "float_2"), "the instruction cannot have that decoration");
        case.applies("example", decorate(&case, "product"));
        case.rejects(decorate(&case, "product"), "the id already has that decoration");
    }

    #[test]
    fn kernels_lack_it() {
        let case = Case::new(&format!(
            "OpCapability Kernel
             OpMemoryModel Logical OpenCL
             OpEntryPoint Kernel %main \"main\"
             {BODY}"
        ));
        case.rejects(decorate(&case, "product"), "only shaders have that decoration");
    }

    #[test]
    fn fast_math_modes_rule_it_out() {
        let with_mode = |mode: &str| {
            Case::new(&format!(
                "OpCapability FloatControls2
             OpExtension \"SPV_KHR_float_controls2\"
             OpEntryPoint GLCompute %main \"main\"
             OpEntryPoint GLCompute %other \"other\"
             {mode}
             {BODY}
             %other = OpFunction %void None %fn
             %start = OpLabel
             OpReturn
             OpFunctionEnd"
            ))
        };
        for mode in [
            "OpDecorate %product FPFastMathMode NotNaN",
            "OpExecutionModeId %main FPFastMathDefault %float %uint_0",
        ] {
            let case = with_mode(mode);
            case.rejects(decorate(&case, "product"), "a fast-math mode rules out NoContraction");
        }
        let case = with_mode("OpExecutionModeId %other FPFastMathDefault %float %uint_0");
        case.hazard(decorate(&case, "product"), "another entry point has a fast-math mode");
    }
}
