//! Passes an operand that all invocations share through a broadcast, a reduction or a vote, which gives
//! it back.

use spirv_fuzz_facts::width_of;
use spirv_fuzz_proto::steps::PassThroughSubgroup;
use spirv_ir::Word;
use spirv_ir::spirv::{Capability, GroupOperation, Scope};

use crate::prelude::*;
use crate::rules::operand::Operand;
use crate::transformation::form;

/// The forms by name: an opcode, what it needs, and the width that it takes. Other widths than 32 need
/// a feature of the device.
pub const FORMS: &[(&str, (Op, Capability, u32))] = &[
    ("first", (Op::GroupNonUniformBroadcastFirst, Capability::GroupNonUniformBallot, 32)),
    ("and", (Op::GroupNonUniformBitwiseAnd, Capability::GroupNonUniformArithmetic, 32)),
    ("or", (Op::GroupNonUniformBitwiseOr, Capability::GroupNonUniformArithmetic, 32)),
    ("unsigned_min", (Op::GroupNonUniformUMin, Capability::GroupNonUniformArithmetic, 32)),
    ("signed_max", (Op::GroupNonUniformSMax, Capability::GroupNonUniformArithmetic, 32)),
    ("logical_and", (Op::GroupNonUniformLogicalAnd, Capability::GroupNonUniformArithmetic, 1)),
    ("all", (Op::GroupNonUniformAll, Capability::GroupNonUniformVote, 1)),
    ("any", (Op::GroupNonUniformAny, Capability::GroupNonUniformVote, 1)),
];

impl Transformation for PassThroughSubgroup {
    type Plan = (Operand, Op, Capability);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let operand = Operand::find(state, &self.id_use_descriptor)?;
        let (op, capability, width) = form(FORMS, &self.form)?;
        require!(state.is_compute_only(), "the module is not for compute alone");
        let is_signed = ir.numeric(operand.ty).is_some_and(|number| number.signed);
        require!(
            ir.has_capability(capability)
                && width_of(ir, operand.id) == Some(width)
                && !(is_signed && op == Op::GroupNonUniformUMin),
            "the subgroup operation cannot take the value"
        );
        Ok((operand, op, capability))
    }

    /// A constant is the same for whichever invocations are together.
    fn hazards(&self, &(operand, ..): &Self::Plan, state: &State, found: &mut Hazards) {
        let is_constant =
            state.known_bits(operand.id).is_some() && !state.is_irrelevant(operand.id);
        let is_uniform = || {
            let blocks = state.uniform_blocks(operand.function(&state.ir));
            let home = state.ir.defining_block(operand.id);
            blocks.contains(&operand.block) && home.is_some_and(|home| blocks.contains(&home))
        };
        found.flag(
            !(is_constant || (state.facts.is_learned_uniform(operand.id) && is_uniform())),
            "invocations may differ in the value",
        );
    }

    fn apply(&self, (operand, op, capability): Self::Plan, edit: &mut Edit) {
        operand.replace(edit, |code| {
            let mut operands: Vec<Word> =
                vec![code.uint(Scope::Subgroup as u32).into(), operand.id.into()];
            if capability == Capability::GroupNonUniformArithmetic {
                operands.insert(1, Word::Literal(GroupOperation::Reduce as u32));
            }
            code.value(op, operand.ty, &operands)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn every_form_gives_a_shared_value_back() {
        let mut case = Case::computing(
            "OpCapability GroupNonUniformBallot\nOpCapability GroupNonUniformArithmetic\nOpCapability GroupNonUniformVote",
            "%sum = OpIAdd %int %uint_9 %x\n%r = OpSelect %int %true %seven %sum",
        )
        .learned();
        let ids = case.clone();
        let pass = |place, index, form: &str| PassThroughSubgroup {
            id_use_descriptor: ids.operand(place, index),
            form: form.into(),
            fresh_ids: IDS,
        };
        for &(form, (.., width)) in FORMS {
            case.clone().step(pass(if width == 1 { "r" } else { "sum" }, 0, form));
        }
        case.hazard(pass("sum", 1, "or"), "invocations may differ in the value");
        case.rejects(pass("r", 1, "all"), "the subgroup operation cannot take the value");
        case.applies("example", pass("r", 1, "first"));
    }
}
