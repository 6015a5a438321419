//! Computes a value again with an operation that changes nothing, such as `x + 0`, `x && true` or
//! a copy. The result is a synonym of the value.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AddSynonym;
use spirv_fuzz_proto::transformation_add_synonym::SynonymType;
use spirv_ir::NumericKind;

use super::exactness::survives_identity;
use crate::prelude::*;
use crate::rules::Relevance::Relevant;
use crate::rules::images::flag_opaque;

/// The second operand of an [`Identity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neutral {
    /// A copy has none.
    None,
    /// Zero or false.
    Zero,
    /// One or true: the bits of each component.
    One(u64),
}

/// An operation that gives back its first operand.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    op: Op,
    /// The constant that it needs.
    pub neutral: Neutral,
}

impl Identity {
    /// The operation of a kind for values of a type, if there is one.
    pub fn new(state: &State, kind: SynonymType, ty: Id) -> Option<Identity> {
        use NumericKind::{Bool, Float, Int};
        if kind == SynonymType::CopyObject {
            return Some(Identity { op: Op::CopyObject, neutral: Neutral::None });
        }
        let shape = state.ir.numeric(ty).filter(|_| state.is_plain(ty))?;
        // Stored sequences know the number one only as a single word, and as a 32-bit float.
        let (op, neutral) = match (kind, shape.kind, shape.width) {
            (SynonymType::AddZero, Int, _) => (Op::IAdd, Neutral::Zero),
            (SynonymType::AddZero, Float, _) => (Op::FAdd, Neutral::Zero),
            (SynonymType::SubZero, Int, _) => (Op::ISub, Neutral::Zero),
            (SynonymType::SubZero, Float, _) => (Op::FSub, Neutral::Zero),
            (SynonymType::MulOne, Int, ..=32) => (Op::IMul, Neutral::One(1)),
            (SynonymType::MulOne, Float, 32) => (Op::FMul, Neutral::One(1f32.to_bits().into())),
            (SynonymType::LogicalOr, Bool, _) => (Op::LogicalOr, Neutral::Zero),
            (SynonymType::LogicalAnd, Bool, _) => (Op::LogicalAnd, Neutral::One(1)),
            (SynonymType::BitwiseOr, Int, _) => (Op::BitwiseOr, Neutral::Zero),
            (SynonymType::BitwiseXor, Int, _) => (Op::BitwiseXor, Neutral::Zero),
            _ => return None,
        };
        Some(Identity { op, neutral })
    }

    /// Whether the result is sure to have the very bits of `value`.
    pub fn is_exact(self, state: &State, value: Id) -> bool {
        !matches!(self.op, Op::FAdd | Op::FSub | Op::FMul)
            || survives_identity(state, value, self.op)
    }
}

fn splat(state: &State, ty: Id, bits: u64) -> Option<Id> {
    let Type::Vector(scalar, count) = state.ir.ty(ty) else {
        return state.scalar_constant(ty, bits, Relevant);
    };
    let lane = state.scalar_constant(scalar, bits, Relevant)?;
    state.composite_constant(ty, &SmallVec::<[Id; 4]>::from_elem(lane, count as usize), Relevant)
}

pub(crate) struct Recomputation {
    at: Inst,
    block: Block,
    ty: Id,
    identity: Identity,
    operands: SmallVec<[u32; 2]>,
}

impl Transformation for AddSynonym {
    type Plan = Recomputation;

    fn fresh_ids(&self) -> FreshIds {
        [self.synonym_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Recomputation, Rejection> {
        let value = Id(self.result_id);
        let (at, block) = state.resolve_insertion(&self.insert_before)?;
        require!(!state.is_dead(block), "a dead block has no synonyms");
        let ty = state.available_value(value.0, at)?;
        let is_blank = matches!(state.ir.op_of(value), Some(Op::Undef | Op::ConstantNull));
        require!(state.is_synonymable(value) && !is_blank, "the value cannot have synonyms");
        state.require_mentionable(value, block)?;
        let kind = SynonymType::try_from(self.synonym_type).ok();
        let identity = kind.and_then(|kind| Identity::new(state, kind, ty));
        let identity = identity.ok_or("the operation does not fit the operands")?;
        let bits = match identity.neutral {
            Neutral::None => None,
            Neutral::Zero => Some(0),
            Neutral::One(bits) => Some(bits),
        };
        let mut operands = SmallVec::from_slice(&[value.0]);
        if let Some(bits) = bits {
            operands.push(splat(state, ty, bits).ok_or("the neutral constant is missing")?.0);
        }
        Ok(Recomputation { at, block, ty, identity, operands })
    }

    fn hazards(&self, plan: &Recomputation, state: &State, found: &mut Hazards) {
        let value = Id(self.result_id);
        found.flag(!plan.identity.is_exact(state, value), "float arithmetic may change the bits");
        flag_opaque(state, plan.ty, found);
        state.flag_new_mention(value, plan.block, found);
    }

    fn apply(&self, plan: Recomputation, edit: &mut Edit) {
        let op = plan.identity.op;
        let value = Id(self.result_id);
        let copy = edit.value_before(plan.at, op, plan.ty, self.synonym_fresh_id, &plan.operands);
        // This fact is refused once the copy has a synonym.
        edit.inherit_irrelevant_pointee(copy, value);
        edit.add_synonym(value, copy);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn add(case: &Case, value: &str, kind: SynonymType) -> AddSynonym {
        AddSynonym {
            result_id: case.id(value),
            synonym_type: kind.into(),
            synonym_fresh_id: 100,
            insert_before: case.at("entry/Return"),
        }
    }

    fn values() -> Case {
        Case::new(
            "; needs %int_0 %float_0 %float_1 %true
             %ones = OpConstantComposite %v2int %int_1 %int_1
             %tiny = OpConstant %float 0x1p-140
             %undef = OpUndef %int
             %entry = OpLabel
             %var = OpVariable %ptr_Function_float Function
             %sum = OpIAdd %int %int_1 %int_2
             %less = OpSLessThan %bool %sum %int_2
             %both = OpCompositeConstruct %v2int %sum %sum
             %loaded = OpLoad %float %var
             %product = OpFMul %float %loaded %float_2
             %whole = OpConvertSToF %float %sum
             OpReturn",
        )
    }

    #[test]
    fn identities() {
        let case = values().irrelevant_pointee("var");
        case.clone().applies("example", add(&case, "sum", SynonymType::AddZero));
        case.clone().applies("vector", add(&case, "both", SynonymType::MulOne));
        case.clone().applies("boolean", add(&case, "less", SynonymType::LogicalAnd));
        case.clone().applies("pointer", add(&case, "var", SynonymType::CopyObject));
    }

    #[test]
    fn float_identities_must_keep_every_bit() {
        let case = values();
        let reason = "float arithmetic may change the bits";
        case.clone().step(add(&case, "float_2", SynonymType::AddZero));
        case.clone().step(add(&case, "whole", SynonymType::AddZero));
        case.clone().step(add(&case, "product", SynonymType::MulOne));
        case.hazard(add(&case, "product", SynonymType::AddZero), reason);
        case.hazard(add(&case, "loaded", SynonymType::MulOne), reason);
        case.hazard(add(&case, "tiny", SynonymType::SubZero), reason);
    }

    #[test]
    fn rejections() {
        let case = values();
        let copy = |value: &str| add(&case, value, SynonymType::CopyObject);
        case.clone().dead("entry").rejects(copy("int_1"), "a dead block has no synonyms");
        case.rejects(copy("undef"), "the value cannot have synonyms");
        case.rejects(copy("main"), "the id is not a value");
        case.rejects(add(&case, "less", SynonymType::LogicalOr), "the neutral constant is missing");
        let unfit = "the operation does not fit the operands";
        case.rejects(add(&case, "less", SynonymType::AddZero), unfit);
        case.rejects(AddSynonym { synonym_type: 8, ..copy("sum") }, unfit);
    }

    #[test]
    fn a_half_is_not_multiplied_by_the_low_bits_of_one() {
        let case = Case::new(
            "OpCapability Float16
             %half = OpTypeFloat 16
             ; needs %half_0 %half_1 %half_2
             %entry = OpLabel
             OpReturn",
        );
        case.rejects(
            add(&case, "half_2", SynonymType::MulOne),
            "the operation does not fit the operands",
        );
    }

    #[test]
    fn globals_and_images() {
        let case = Case::new(
            "%input = OpVariable %ptr_Input_int Input
             %sampler = OpTypeSampler
             %used = OpVariable %ptr_UniformConstant_sampler UniformConstant
             %unused = OpVariable %ptr_UniformConstant_sampler UniformConstant
             %entry = OpLabel
             %loaded = OpLoad %sampler %used
             OpReturn",
        );
        let copy = |value: &str| add(&case, value, SynonymType::CopyObject);
        case.rejects(copy("input"), "an entry point cannot use the variable");
        case.hazard(copy("unused"), "an entry point did not use the variable before");
        case.hazard(copy("loaded"), "an opaque value would be passed on");
    }
}
