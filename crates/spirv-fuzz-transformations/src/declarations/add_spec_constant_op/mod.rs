//! Declares a constant that is computed from other constants when the shader is specialized.
//!
//! SPIRV-Tools validates the whole module to decide whether this applies. Here `typing.rs` holds
//! the specification's rules for each operation.

mod typing;

use spirv_fuzz_proto::steps::AddSpecConstantOp;
use spirv_ir::{MAX_OPERANDS, OperandKind};

use crate::prelude::*;
use crate::rules::spec_constants::is_total_operation;

pub(crate) struct Expression {
    op: Op,
    /// The opcode, and then its operands.
    words: Vec<u32>,
}

impl Transformation for AddSpecConstantOp {
    type Plan = Expression;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Expression, Rejection> {
        let ir = &state.ir;
        let ty = Id(self.type_id);
        let op = Op::from_u32(self.opcode)
            .filter(|&op| typing::is_allowed(ir, op))
            .ok_or("a constant cannot be computed by that operation")?;
        let data = self.operand.iter().flat_map(|operand| &operand.operand_data);
        let words: Vec<u32> = [&self.opcode].into_iter().chain(data).copied().collect();
        let operands = ir
            .decode_operands(op as u16, ty, &words[1..])
            .ok()
            .filter(|_| words.len() <= MAX_OPERANDS)
            .ok_or("the operands do not fit the operation")?;
        // In each of these operations the ids come first.
        let id_count =
            operands.iter().take_while(|operand| operand.kind == OperandKind::IdRef).count();
        let (ids, literals) = words[1..].split_at(id_count);
        let ids = Id::slice(ids);
        require!(
            ids.iter()
                .enumerate()
                .all(|(index, &id)| typing::is_constant_operand(ir, op, index, id)),
            "an operand is not a constant"
        );
        require!(
            typing::fits(ir, op, ty, ids, literals).is_some(),
            "the types do not fit the operation"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(Expression { op, words })
    }

    fn hazards(&self, expression: &Expression, state: &State, found: &mut Hazards) {
        // A driver computes it even if nothing uses it.
        found.flag(
            !is_total_operation(&state.ir, expression.op, &expression.words[1..]),
            "the constant may be undefined",
        );
    }

    fn apply(&self, expression: Expression, edit: &mut Edit) {
        edit.append_global(
            Op::SpecConstantOp,
            Id(self.type_id),
            Id(self.fresh_id),
            &expression.words,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::{awkward_types, kernel};
    use spirv_fuzz_proto::InstructionOperand;

    /// `text` is the result type and then the operands.
    fn compute(case: &Case, op: Op, text: &str) -> AddSpecConstantOp {
        let words = case.ids(text);
        let operand = words[1..]
            .iter()
            .map(|&word| InstructionOperand { operand_type: 1, operand_data: vec![word] })
            .collect();
        AddSpecConstantOp { fresh_id: 100, type_id: words[0], opcode: op as u32, operand }
    }

    fn shader() -> Case {
        awkward_types(
            "OpCapability Int64
             %ulong = OpTypeInt 64 0
             %two = OpConstantComposite %v2int %int_1 %int_2
             %global = OpVariable %ptr_Private_int Private
             ; needs %v3int %true %uint_1 %int_0 %int_n1 %int_32 %float_1",
        )
    }

    #[track_caller]
    fn accepts(case: &Case, table: &[(Op, &str)]) {
        for &(op, text) in table {
            case.clone().step(compute(case, op, text));
        }
    }

    #[test]
    fn wraps_an_operation() {
        let mut case = Case::new(
            "%size = OpSpecConstant %int 8
             ; needs %int_2",
        );
        case.applies("example", compute(&case, Op::IMul, "int size int_2"));
    }

    #[test]
    fn operations_of_shaders() {
        accepts(
            &shader(),
            &[
                (Op::IAdd, "uint special uint_1"),
                (Op::SDiv, "int special int_2"),
                (Op::SMod, "int int_2 int_1"),
                (Op::ShiftLeftLogical, "int special uint_1"),
                (Op::SConvert, "ulong special"),
                (Op::QuantizeToF16, "float float_1"),
                (Op::SLessThan, "bool special uint_1"),
                (Op::LogicalNot, "bool true"),
                (Op::Select, "int true special int_1"),
                (Op::VectorShuffle, "v3int two two 3 0 1"),
                (Op::CompositeExtract, "int two 1"),
                (Op::CompositeInsert, "v2int special two 0"),
            ],
        );
    }

    #[test]
    fn operations_of_kernels() {
        accepts(
            &kernel(),
            &[
                (Op::FAdd, "float float_2 float_2"),
                (Op::Bitcast, "uint float_2"),
                (Op::ConvertUToF, "float uint_1"),
                (Op::AccessChain, "ptr_Workgroup_float table uint_1"),
                (Op::PtrAccessChain, "ptr_Workgroup_float table uint_1 uint_1"),
                (Op::ConvertUToPtr, "ptr_Workgroup_uint uint_1"),
            ],
        );
    }

    #[test]
    fn rejections() {
        let case = shader();
        let rejects = |reason: &str, table: &[(Op, &str)]| {
            for &(op, text) in table {
                case.rejects(compute(&case, op, text), reason);
            }
        };
        rejects(
            "a constant cannot be computed by that operation",
            &[
                (Op::FAdd, "float float_1 float_1"),
                (Op::UConvert, "ulong uint_1"),
                (Op::Load, "int global"),
            ],
        );
        rejects(
            "the operands do not fit the operation",
            &[(Op::IAdd, "int int_1"), (Op::Not, "int int_1 int_1"), (Op::Not, "int")],
        );
        rejects(
            "an operand is not a constant",
            &[(Op::Not, "int global"), (Op::Not, "int int"), (Op::Not, "int 100")],
        );
        rejects(
            "the types do not fit the operation",
            &[
                (Op::IAdd, "int int_1 float_1"),
                (Op::IAdd, "ulong int_1 int_1"),
                (Op::IAdd, "v2int two int_1"),
                (Op::IAdd, "0 int_1 int_1"),
                (Op::UDiv, "int int_1 int_1"),
                (Op::IEqual, "int int_1 int_1"),
                (Op::Select, "v2int true two two"),
                (Op::CompositeExtract, "int two 2"),
                (Op::CompositeExtract, "v2int two"),
                (Op::VectorShuffle, "v2int two two 0 4"),
            ],
        );
        rejects("the type is only for storage", &[(Op::SConvert, "short int_1")]);
    }

    #[test]
    fn undefined_results() {
        let case = shader();
        for (op, text) in [
            (Op::SDiv, "int int_1 int_0"),
            (Op::SMod, "int int_1 special"),
            (Op::SMod, "int int_2 int_n1"),
            (Op::SRem, "int special int_2"),
            (Op::SDiv, "int special int_n1"),
            (Op::ShiftLeftLogical, "int int_1 int_32"),
            (Op::VectorShuffle, "v2int two two 0 4294967295"),
        ] {
            case.hazard(compute(&case, op, text), "the constant may be undefined");
        }
    }
}
