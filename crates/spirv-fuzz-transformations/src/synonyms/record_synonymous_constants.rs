//! Notes that two constants hold the same bits, such as a signed and an unsigned 1, or a zero and
//! a null. The module is unchanged.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::RecordSynonymousConstants;

use super::exactness::holds_irrelevant;
use crate::prelude::*;

/// Compares known constants whose types are equal up to sign.
fn are_equal(ir: &Module, first: Id, second: Id) -> bool {
    let is_null = |id: Id| ir.op_of(id) == Some(Op::ConstantNull);
    // Constants share their parts, so each pair is compared once.
    let mut met: FxHashSet<(Id, Id)> = FxHashSet::default();
    let mut pending = vec![(first, second)];
    while let Some((a, b)) = pending.pop() {
        let agree = match ir.constituents(a).zip(ir.constituents(b)) {
            Some((left, right)) => {
                // A replicated composite has one constituent for all positions.
                let pairs = left.iter().copied().cycle().zip(right.iter().copied().cycle());
                pending.extend(pairs.take(left.len().max(right.len())).filter(|&p| met.insert(p)));
                true
            }
            None if is_null(a) || is_null(b) => ir.is_zero_constant(a) && ir.is_zero_constant(b),
            None => ir.op_of(a) == ir.op_of(b) && ir.constant_words(a) == ir.constant_words(b),
        };
        if !agree {
            return false;
        }
    }
    true
}

impl Transformation for RecordSynonymousConstants {
    type Plan = [Id; 2];

    const IS_ENABLING: bool = true;

    fn check(&self, state: &State) -> Result<[Id; 2], Rejection> {
        let ir = &state.ir;
        let both @ [first, second] = [self.constant1_id, self.constant2_id].map(Id);
        require!(
            first != second
                && both.iter().all(|&id| ir.is_known_constant(id) && !state.is_irrelevant(id)),
            "the ids are not two relevant constants"
        );
        let types = ir.type_of(first).zip(ir.type_of(second));
        require!(
            types.is_some_and(|(a, b)| ir.equal_up_to_sign(a, b)),
            "the values differ in type"
        );
        require!(are_equal(ir, first, second), "the constants differ");
        Ok(both)
    }

    fn hazards(&self, both: &[Id; 2], state: &State, found: &mut Hazards) {
        found.flag(
            both.iter().any(|&id| holds_irrelevant(state, id)),
            "the outcome would depend on an irrelevant id",
        );
    }

    fn apply(&self, [first, second]: [Id; 2], edit: &mut Edit) {
        edit.add_synonym(first, second);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn record(case: &Case, first: &str, second: &str) -> RecordSynonymousConstants {
        RecordSynonymousConstants { constant1_id: case.id(first), constant2_id: case.id(second) }
    }

    fn constants() -> Case {
        Case::new(
            "OpCapability ReplicatedCompositesEXT
             OpExtension \"SPV_EXT_replicated_composites\"
             ; needs %uint_1
             %special = OpSpecConstant %int 1
             %null = OpConstantNull %v2float
             %minus_zero = OpConstant %float -0.0
             %zeros = OpConstantComposite %v2float %float_0 %float_0
             %signed_zeros = OpConstantComposite %v2float %float_0 %minus_zero
             %replicated = OpConstantCompositeReplicateEXT %v2int %int_1
             %ones = OpConstantComposite %v2int %int_1 %int_1
             %rising = OpConstantComposite %v2int %int_1 %int_2",
        )
    }

    #[test]
    fn equal_bits() {
        let case = constants();
        case.clone().applies("example", record(&case, "int_1", "uint_1"));
        case.clone().applies("null", record(&case, "zeros", "null"));
        case.clone().step(record(&case, "ones", "replicated"));
    }

    #[test]
    fn refusals() {
        let case = constants();
        case.rejects(record(&case, "int_1", "int_1"), "the ids are not two relevant constants");
        case.rejects(record(&case, "int_1", "special"), "the ids are not two relevant constants");
        case.rejects(record(&case, "float_0", "null"), "the values differ in type");
        case.rejects(record(&case, "null", "signed_zeros"), "the constants differ");
        case.rejects(record(&case, "replicated", "rising"), "the constants differ");
        constants()
            .irrelevant("float_0")
            .hazard(record(&case, "zeros", "null"), "the outcome would depend on an irrelevant id");
    }
}
