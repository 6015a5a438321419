//! Does an operation on vectors for each component alone.

use spirv_fuzz_proto::steps::ScalarizeOperation;
use spirv_ir::Numeric;

use super::identity::{flag_repeated, rewritable};
use crate::prelude::*;

/// Whether an opcode treats each component of its operands alike, whether there is one or several.
pub fn is_component_wise(op: Op) -> bool {
    op.is_within(Op::ConvertFToU, Op::QuantizeToF16)
        || op.is_within(Op::SNegate, Op::FMod)
        || op.is_within(Op::LogicalEqual, Op::FUnordGreaterThanEqual)
        || op.is_within(Op::ShiftRightLogical, Op::Not)
        || matches!(op, Op::BitReverse | Op::BitCount | Op::IsNan | Op::IsInf)
}

/// A rewritable instruction of that sort, whose operands have as many components as its result.
pub(super) fn component_wise(state: &State, id: u32) -> Result<(Inst, Numeric), Rejection> {
    let ir = &state.ir;
    let inst = rewritable(state, id)?;
    let fits = |result: &Numeric| {
        let is_alike = |&operand: &Id| {
            ir.value_numeric(operand)
                .is_some_and(|own| own.count == result.count && state.is_plain(own.scalar))
        };
        is_component_wise(ir.op(inst)) && Id::slice(ir.operands(inst)).iter().all(is_alike)
    };
    Ok((inst, ir.value_numeric(Id(id)).filter(fits).ok_or("the operation is not component-wise")?))
}

/// Each operand gets a use for each component, and those must agree. It need not be defined, as every
/// component of the result still comes from just one of them.
pub(super) fn flag_irrelevant_operands(state: &State, inst: Inst, found: &mut Hazards) {
    for &operand in Id::slice(state.ir.operands(inst)) {
        flag_repeated(state, inst, &[operand], found);
    }
}

impl Transformation for ScalarizeOperation {
    type Plan = (Inst, Numeric);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (inst, shape) = component_wise(state, self.result_id)?;
        require!(shape.count > 1, "the result is no vector");
        Ok((inst, shape))
    }

    fn hazards(&self, &(inst, _): &Self::Plan, state: &State, found: &mut Hazards) {
        flag_irrelevant_operands(state, inst, found);
    }

    fn apply(&self, (inst, shape): Self::Plan, edit: &mut Edit) {
        let op = edit.op(inst);
        let ty = edit.result_type(inst);
        let operands = Id::slice(edit.operands(inst)).to_vec();
        edit.recompute(inst, |code, _| {
            let component = |lane: u32| {
                let parts: Vec<Id> = operands.iter().map(|&id| code.extract(id, &[lane])).collect();
                code.apply(op, shape.scalar, &parts)
            };
            let components: Vec<Id> = (0..shape.count).map(component).collect();
            code.apply(Op::CompositeConstruct, ty, &components)
        });
    }
}
