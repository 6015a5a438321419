//! Adds arithmetic whose equations may cancel, and so give synonyms.

use spirv_fuzz_proto::steps::EquationInstruction;
use spirv_ir::NumericKind::{Bool, Float, Int};
use spirv_ir::spirv::Capability;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_equation_instructions", run)
    .recommends(&["apply_id_synonyms", "add_equation_instructions"]);

const ADD: Chance = Chance(5, 90);
/// Equations picked at random seldom cancel, so some are followed at once by their inverse.
const UNDO: Chance = Chance(20, 60);

const OPS: [Op; 7] = [
    Op::IAdd,
    Op::ISub,
    Op::SNegate,
    Op::LogicalNot,
    Op::ConvertSToF,
    Op::ConvertUToF,
    Op::Bitcast,
];

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(ADD);
    fuzzer.each(sites, |fuzzer, at| {
        let mut ops = OPS;
        fuzzer.shuffle(&mut ops);
        ops.into_iter().find_map(|op| add_equation(fuzzer, at, op))
    });
}

/// Whether the module can compute with both integers and floats of a width.
fn has_both_kinds(ir: &Module, width: u32) -> bool {
    match width {
        16 => ir.has_capability(Capability::Int16) && ir.has_capability(Capability::Float16),
        64 => ir.has_capability(Capability::Int64) && ir.has_capability(Capability::Float64),
        _ => width == 32,
    }
}

fn suits(state: &State, op: Op, id: Id) -> bool {
    let ir = state.module();
    let Some(shape) = ir.value_numeric(id) else { return false };
    let fits = match (op, shape.kind) {
        (Op::IAdd | Op::ISub | Op::SNegate, Int) | (Op::LogicalNot, Bool) => true,
        (Op::ConvertSToF | Op::ConvertUToF | Op::Bitcast, Int) | (Op::Bitcast, Float) => {
            has_both_kinds(ir, shape.width)
        }
        _ => false,
    };
    fits && state.is_synonymable(id)
        && state.is_plain(shape.scalar)
        && ir.op_of(id) != Some(Op::Undef)
        && (!matches!(op, Op::IAdd | Op::ISub) || state.is_known_defined(id))
}

/// Declares the type that a conversion or bit cast of `operand` gives.
fn declare_other_kind(fuzzer: &mut Fuzzer<'_>, operand: Id) -> Option<Id> {
    let shape = fuzzer.ir().value_numeric(operand)?;
    let signed = fuzzer.ir().has_capability(Capability::Shader) && fuzzer.coin();
    let scalar = match shape.kind {
        Float => fuzzer.int_type(shape.width, signed)?,
        _ => fuzzer.float_type(shape.width)?,
    };
    fuzzer.vector_type(scalar, shape.count)
}

fn emit(fuzzer: &mut Fuzzer<'_>, at: Inst, op: Op, operands: &[Id]) -> Option<Id> {
    let instruction_to_insert_before = fuzzer.at(at);
    let in_operand_id = Id::words(operands).to_vec();
    fuzzer.define(|fresh_id| EquationInstruction {
        fresh_id,
        opcode: op as u32,
        in_operand_id,
        instruction_to_insert_before,
    })
}

fn add_equation(fuzzer: &mut Fuzzer<'_>, at: Inst, op: Op) -> Option<()> {
    let mut operands = vec![fuzzer.pick(at, Pool::Data, |state, id| suits(state, op, id))?];
    let first = operands[0];
    let ty = fuzzer.ir().type_of(operands[0])?;
    let inverse = match op {
        Op::IAdd | Op::ISub => {
            let second = fuzzer.pick(at, Pool::Data, |state, id| {
                let ir = state.module();
                ir.type_of(id).is_some_and(|own| ir.equal_up_to_sign(own, ty))
                    && suits(state, op, id)
            });
            operands.push(second.unwrap_or(first));
            Some(if op == Op::IAdd { Op::ISub } else { Op::IAdd })
        }
        Op::SNegate | Op::LogicalNot => Some(op),
        _ => declare_other_kind(fuzzer, first).map(|_| None)?,
    };
    operands[0] = emit(fuzzer, at, op, &operands)?;
    if let Some(inverse) = inverse.filter(|_| !fuzzer.state().is_dead_inst(at) && fuzzer.roll(UNDO))
    {
        emit(fuzzer, at, inverse, &operands);
    }
    Some(())
}
