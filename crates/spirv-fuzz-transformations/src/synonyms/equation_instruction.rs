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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn equation(case: &Case, fresh_id: u32, op: Op, operands: &str) -> EquationInstruction {
        EquationInstruction {
            fresh_id,
            opcode: op as u32,
            in_operand_id: case.ids(operands),
            instruction_to_insert_before: case.at("entry/Return"),
        }
    }

    fn values() -> Case {
        Case::new(
            "OpCapability Int64
             OpDecorate %relaxed RelaxedPrecision
             %long = OpTypeInt 64 1
             ; needs %long_1 %uint_7
             %undef = OpUndef %v2int
             %entry = OpLabel
             %var = OpVariable %ptr_Function_int Function
             %a = OpIMul %int %int_2 %int_3
             %relaxed = OpIMul %int %int_2 %int_3
             %unset = OpLoad %int %var
             %part = OpCompositeExtract %int %undef 0
             %x = OpFMul %float %float_2 %float_3
             %twice = OpCompositeConstruct %v2float %x %x
             OpReturn",
        )
    }

    #[test]
    fn a_subtraction_cancels_an_addition() {
        let mut case = values();
        case.step(equation(&case, 100, Op::IAdd, "a uint_7"));
        case.applies("example", equation(&case, 101, Op::ISub, "100 uint_7"));
    }

    #[test]
    fn a_float_is_read_as_bits_only_once() {
        let mut case = values();
        let reason = "integers would be equated by way of floats";
        let lanes = case.clone().synonym("x", "twice 0").synonym("x", "twice 1");
        lanes.hazard(equation(&case, 100, Op::Bitcast, "twice"), reason);
        case.applies("bitcast", equation(&case, 100, Op::Bitcast, "x"));
        case.hazard(equation(&case, 101, Op::Bitcast, "x"), reason);
        case.step(equation(&case, 101, Op::Bitcast, "a"));
        case.hazard(equation(&case, 102, Op::Bitcast, "101"), reason);
    }

    #[test]
    fn rejections() {
        let case = values();
        for (op, operands) in [
            (Op::IAdd, "a long_1"),
            (Op::IAdd, "a"),
            (Op::IMul, "a a"),
            (Op::SNegate, ""),
            (Op::ConvertSToF, "long_1"),
        ] {
            case.rejects(
                equation(&case, 100, op, operands),
                "the operation does not fit the operands",
            );
        }
        let negate = |operand: &str| equation(&case, 100, Op::SNegate, operand);
        case.rejects(negate("undef"), "an operand is undefined or irrelevant");
        case.rejects(
            EquationInstruction { instruction_to_insert_before: case.at("var"), ..negate("int_2") },
            "nothing can be inserted there",
        );
    }

    #[test]
    fn hazards() {
        let case = values();
        for operands in ["a unset", "part a"] {
            case.hazard(
                equation(&case, 100, Op::IAdd, operands),
                "an undefined operand would not cancel",
            );
        }
        case.hazard(
            equation(&case, 100, Op::SNegate, "relaxed"),
            "an operand should not have synonyms",
        );
        case.clone().step(equation(&case, 100, Op::SNegate, "unset"));
    }

    #[test]
    fn numbers_that_are_only_for_storage_take_no_part() {
        let case = Case::new(
            "OpCapability StorageBuffer16BitAccess
            %short = OpTypeInt 16 1
            %entry = OpLabel
            %narrow = OpSConvert %short %int_1
            OpReturn",
        );
        let negate = |operand: &str| equation(&case, 100, Op::SNegate, operand);
        case.rejects(negate("narrow"), "the operation does not fit the operands");
        case.rejects(negate("main"), "the id is not a value");
    }
}
