//! Pieces for the kinds that turn the cases of a switch into comparisons.

use crate::prelude::*;

/// The operand where the cases of an `OpSwitch` start, after the selector and the default.
const FIRST_CASE: usize = 2;

/// The value and the target of each case of an `OpSwitch`.
pub(super) fn cases(ir: &Module, switch: Inst) -> Vec<(u64, Block)> {
    let is_wide = ir.value_numeric(ir.operand(switch, 0)).is_some_and(|number| number.width > 32);
    let literal_words = if is_wide { 2 } else { 1 };
    let case = |words: &[u32]| {
        let (label, literal) = words.split_last()?;
        let bits = spirv_ir::bits_from_words(literal);
        Some((bits, ir.block(Id(*label))?))
    };
    ir.operands(switch)[FIRST_CASE..].chunks(literal_words + 1).filter_map(case).collect()
}

/// Whether a selector has the value of a case.
pub(super) fn is_case(code: &mut Code, selector: Id, bits: u64) -> Id {
    let ty = code.module().type_of(selector).unwrap_or_default();
    let value = code.constant(ty, bits);
    code.binary(Op::IEqual, selector, value)
}

/// The selector comes to be compared with each case, and each use of an irrelevant id may be replaced
/// alone.
pub(super) fn flag_selector(state: &State, switch: Inst, found: &mut Hazards) {
    found.flag(
        state.is_irrelevant(state.ir.operand(switch, 0)) && !state.is_dead_inst(switch),
        "the uses of an operand might not agree",
    );
}
