//! Computes bitwise operations again, one bit at a time.

use spirv_fuzz_proto::steps::AddBitInstructionSynonym;
use spirv_fuzz_transformations::arithmetic::BitwiseShape;
use spirv_ir::spirv::Capability;

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_bit_instruction_synonyms", run).recommends(&["apply_id_synonyms"]);

/// No new instruction is longer.
const WORDS_PER_ID: usize = 7;
const RECOMPUTE: Chance = Chance(5, 20);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(RECOMPUTE, BitwiseShape::suits);
    fuzzer.each(places, recompute);
}

fn recompute(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let shape = BitwiseShape::of(ir, inst)?;
    let result = ir.result(inst);
    // The step would be refused, and leave 32 constants behind.
    let is_worthwhile = (shape.width == 32 || !ir.has_capability(Capability::Shader))
        && ir.allows(Op::BitFieldInsert)
        && !ir.is_decorated(result)
        && !is_one_bit(ir, inst)
        && (state.is_irrelevant(result) || state.is_known_defined(result));
    (is_worthwhile && fuzzer.can_grow(shape.fresh_ids * WORDS_PER_ID)).then_some(())?;
    for offset in 0..shape.width {
        fuzzer.int32_constant(offset, false)?;
    }
    let fresh_ids = fuzzer.fresh_ids(shape.fresh_ids);
    fuzzer.emit(AddBitInstructionSynonym { instruction_result_id: result.0, fresh_ids })
}

/// Whether an operation looks like the work of this pass. Each step makes 32 of those, which would
/// soon crowd out the shader's own.
fn is_one_bit(ir: &Module, inst: Inst) -> bool {
    ir.id_operands(inst).all(|(_, operand)| {
        ir.def_with(operand, Op::BitFieldUExtract)
            .is_some_and(|field| ir.int_constant(ir.operand(field, 2)) == Some(1))
    })
}
