//! Spells out a vector or matrix operation as operations on scalars.
//!
//! The sums are rounded in one fixed order. That is among the orders a device may choose, though
//! perhaps not the one that it chooses for the original.

use spirv_fuzz_proto::steps::ReplaceLinearAlgebraInstruction;
use spirv_ir::spirv::Decoration;

use super::builder::Builder;
use super::expansion::Expansion;
use crate::prelude::*;

impl Transformation for ReplaceLinearAlgebraInstruction {
    type Plan = Expansion;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(self.fresh_ids.iter().copied())
    }

    fn check(&self, state: &State) -> Result<Expansion, Rejection> {
        let (inst, _) = state.resolve(&self.instruction_descriptor)?;
        let expansion = Expansion::of(&state.ir, inst)
            .ok_or("the instruction is not linear algebra on ordinary floats")?;
        require!(self.fresh_ids.len() == expansion.fresh_ids(), "the number of fresh ids is wrong");
        Ok(expansion)
    }

    fn hazards(&self, plan: &Expansion, state: &State, found: &mut Hazards) {
        let (ir, result) = (&state.ir, state.ir.result(plan.inst));
        let is_constrained = [Decoration::NoContraction, Decoration::FPFastMathMode]
            .into_iter()
            .any(|kind| ir.has_decoration(result, kind));
        found.flag(
            is_constrained && ir.op(plan.inst) != Op::Transpose,
            "the new arithmetic would lack a decoration",
        );
    }

    fn apply(&self, plan: Expansion, edit: &mut Edit) {
        let (op, operands) = plan.write(&mut Builder::new(edit, plan.inst, &self.fresh_ids));
        edit.rewrite(plan.inst, op, Id::words(&operands));
    }
}
