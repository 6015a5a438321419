//! Forbids fusing an arithmetic instruction with others, which only narrows the results it may have.

use spirv_fuzz_proto::steps::AddNoContractionDecoration;
use spirv_ir::EntryPoint;
use spirv_ir::spirv::{Capability, Decoration, ExecutionMode};

use super::decorations::{is_among, require_decoratable};
use crate::prelude::*;

impl Transformation for AddNoContractionDecoration {
    type Plan = ();

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, id) = (&state.ir, Id(self.result_id));
        let block = require_decoratable(ir, id, Decoration::NoContraction, takes_no_contraction)?;
        let has_default = |entry: &EntryPoint<'_>| {
            ir.execution_modes(entry.function)
                .any(|(mode, _)| mode == ExecutionMode::FPFastMathDefault)
        };
        require!(
            !ir.has_decoration(id, Decoration::FPFastMathMode)
                && !(ir.has_capability(Capability::FloatControls2)
                    && state.any_reaching_entry_point(ir.function_of(block), has_default)),
            "a fast-math mode rules out NoContraction"
        );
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
