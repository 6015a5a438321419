//! Adds an addition, subtraction, negation, conversion or bit cast, and remembers its equation.
//! Synonyms follow where equations cancel, as in `(a + b) - b`.

use spirv_fuzz_proto::steps::EquationInstruction;
use spirv_ir::NumericKind;

use super::exactness::links_integers;
use crate::prelude::*;

pub(crate) struct Equation {
    at: Inst,
    op: Op,
    ty: Id,
}

/// `None` if the operands do not fit the opcode, or the module lacks the type.
fn result_type(state: &State, op: Op, operands: &[Id]) -> Option<Id> {
    use NumericKind::{Bool, Float, Int};
    let ir = &state.ir;
    let ty = ir.type_of(*operands.first()?).filter(|&ty| state.is_plain(ty))?;
    let shape = ir.numeric(ty)?;
    let shaped = |scalar: Id| {
        if shape.count == 1 { Some(scalar) } else { ir.vector_type(scalar, shape.count) }
    };
    let result = match (op, shape.kind, operands) {
        (Op::IAdd | Op::ISub, Int, &[_, second]) => {
            ir.equal_up_to_sign(ty, ir.type_of(second)?).then_some(ty)
        }
        (Op::SNegate, Int, [_]) | (Op::LogicalNot, Bool, [_]) => Some(ty),
        (Op::ConvertSToF | Op::ConvertUToF | Op::Bitcast, Int, [_]) => {
            shaped(ir.float_type(shape.width)?)
        }
        (Op::Bitcast, Float, [_]) => {
            [true, false].into_iter().find_map(|signed| shaped(ir.int_type(shape.width, signed)?))
        }
        _ => None,
    };
    result.filter(|&result| state.is_plain(result))
}

impl Transformation for EquationInstruction {
    type Plan = Equation;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Equation, Rejection> {
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let operands = Id::slice(&self.in_operand_id);
        for &operand in operands {
            state.available_value(operand.0, at)?;
            require!(
                state.ir.op_of(operand) != Some(Op::Undef) && !state.is_irrelevant(operand),
                "an operand is undefined or irrelevant"
            );
        }
        let typed = |op: Op| Some(Equation { at, op, ty: result_type(state, op, operands)? });
        let equation = Op::from_u32(self.opcode).and_then(typed);
        Ok(equation.ok_or("the operation does not fit the operands")?)
    }

    fn hazards(&self, &Equation { at, op, .. }: &Equation, state: &State, found: &mut Hazards) {
        if state.is_dead_inst(at) {
            return;
        }
        for &operand in Id::slice(&self.in_operand_id) {
            found.flag(!state.is_synonymable(operand), "an operand should not have synonyms");
            // The other operations only ever equate an undefined value with another.
            found.flag(
                matches!(op, Op::IAdd | Op::ISub) && !state.is_known_defined(operand),
                "an undefined operand would not cancel",
            );
            let is_float = state
                .ir
                .value_numeric(operand)
                .is_some_and(|shape| shape.kind == NumericKind::Float);
            found.flag(
                is_float && links_integers(state, operand),
                "integers would be equated by way of floats",
            );
        }
    }

    fn apply(&self, Equation { at, op, ty }: Equation, edit: &mut Edit) {
        let result = edit.value_before(at, op, ty, self.fresh_id, &self.in_operand_id);
        edit.add_equation(result, op, Id::slice(&self.in_operand_id));
    }
}
