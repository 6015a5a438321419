//! Instructions as messages hold them.

use spirv_fuzz_proto::{Instruction, InstructionOperand};
use spirv_ir::{Function, OperandKind};

use crate::prelude::*;

/// A function, from `OpFunction` to `OpFunctionEnd`.
pub fn function(ir: &Module, function: Function) -> Option<Vec<Instruction>> {
    let spell = |inst: Inst| {
        let op = ir.op(inst);
        let ty = ir.result_type(inst);
        let input_operand = operands(ir, op, ty, ir.operands(inst))?;
        Some(Instruction {
            opcode: op as u32,
            result_type_id: ty.0,
            result_id: ir.result(inst).0,
            input_operand,
        })
    };
    ir.function_insts(function).map(spell).collect()
}

/// Splits words into operands. `ty` is the result type, or that of a switch's selector.
pub fn operands(ir: &Module, op: Op, ty: Id, words: &[u32]) -> Option<Vec<InstructionOperand>> {
    let decoded = ir.decode_operands(op as u16, ty, words).ok()?;
    let operands = decoded.into_iter().map(|operand| InstructionOperand {
        operand_type: operand_type(operand.kind),
        operand_data: words[operand.words].to_vec(),
    });
    Some(operands.collect())
}

/// The numbers of SPIRV-Tools, which needs them to tell ids from literals.
fn operand_type(kind: OperandKind) -> u32 {
    match kind {
        OperandKind::IdRef => 1,
        OperandKind::IdMemorySemantics => 4,
        OperandKind::IdScope => 5,
        OperandKind::LiteralExtInstInteger => 7,
        OperandKind::LiteralContextDependentNumber => 9,
        OperandKind::StorageClass => 17,
        OperandKind::SelectionControl => 37,
        OperandKind::LoopControl => 38,
        OperandKind::FunctionControl => 39,
        _ => 6,
    }
}
