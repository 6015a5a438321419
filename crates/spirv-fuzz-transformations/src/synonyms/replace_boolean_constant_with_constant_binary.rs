//! Replaces one use of `true` or `false` by a comparison of two constants that has that outcome.

use std::cmp::Ordering;

use spirv_fuzz_proto::steps::ReplaceBooleanConstantWithConstantBinary;

use super::operands::{flag_equal_value, place_for_new_value};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;

/// The comparisons for a scalar type, in fours: less, at most, greater, at least.
pub fn comparisons(ty: Type<'_>) -> &'static [Op] {
    use Op::*;
    match ty {
        Type::Int { width: 32 | 64, signed: true } => {
            &[SLessThan, SLessThanEqual, SGreaterThan, SGreaterThanEqual]
        }
        Type::Int { width: 32 | 64, signed: false } => {
            &[ULessThan, ULessThanEqual, UGreaterThan, UGreaterThanEqual]
        }
        Type::Float { width: 32 | 64, .. } => &[
            FOrdLessThan,
            FOrdLessThanEqual,
            FOrdGreaterThan,
            FOrdGreaterThanEqual,
            FUnordLessThan,
            FUnordLessThanEqual,
            FUnordGreaterThan,
            FUnordGreaterThanEqual,
        ],
        _ => &[],
    }
}

fn order(ir: &Module, left: Id, right: Id) -> Option<Ordering> {
    if let Type::Int { width, signed } = ir.value_ty(left) {
        // Flipping the sign bit orders signed numbers as unsigned ones.
        let key = |id: Id| Some(ir.int_constant(id)? ^ (u64::from(signed) << (width - 1)));
        return Some(key(left)?.cmp(&key(right)?));
    }
    let finite = |id: Id| ir.float_constant(id).filter(|value| value.is_finite());
    finite(left)?.partial_cmp(&finite(right)?)
}

/// The outcome of one of the [`comparisons`] on two finite constants of one type.
pub fn comparison_holds(ir: &Module, op: Op, left: Id, right: Id) -> Option<bool> {
    let ty = ir.type_of(left).filter(|&ty| ir.type_of(right) == Some(ty))?;
    let position = comparisons(ir.ty(ty)).iter().position(|&known| known == op)?;
    let tests = [Ordering::is_lt, Ordering::is_le, Ordering::is_gt, Ordering::is_ge];
    order(ir, left, right).map(tests[position % tests.len()])
}

fn is_denormal(ir: &Module, constant: Id) -> bool {
    ir.float_constant(constant).is_some_and(|value| match ir.value_ty(constant) {
        Type::Float { width: 32, .. } => (value as f32).is_subnormal(),
        _ => value.is_subnormal(),
    })
}

pub(crate) struct Comparison {
    site: UseSite,
    at: Inst,
    op: Op,
    ty: Id,
}

impl Transformation for ReplaceBooleanConstantWithConstantBinary {
    type Plan = Comparison;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id_for_binary_operation].into()
    }

    fn check(&self, state: &State) -> Result<Comparison, Rejection> {
        let ir = &state.ir;
        let site = state.resolve_use(&self.id_use_descriptor)?;
        let constant = ir.bool_constant(site.id).zip(ir.type_of(site.id));
        let (wanted, ty) = constant.ok_or("the operand is not true or false")?;
        let has_outcome =
            |&op: &Op| comparison_holds(ir, op, Id(self.lhs_id), Id(self.rhs_id)) == Some(wanted);
        let op = Op::from_u32(self.opcode).filter(has_outcome);
        let op = op.ok_or("the comparison does not have that outcome")?;
        Ok(Comparison { site, at: place_for_new_value(state, site)?, op, ty })
    }

    fn hazards(&self, plan: &Comparison, state: &State, found: &mut Hazards) {
        flag_equal_value(state, plan.site, None, found);
        for side in [self.lhs_id, self.rhs_id].map(Id) {
            found.flag(state.is_irrelevant(side), "the outcome would depend on an irrelevant id");
            found.flag(is_denormal(&state.ir, side), "a denormal may be flushed to zero");
        }
    }

    fn apply(&self, Comparison { site, at, op, ty }: Comparison, edit: &mut Edit) {
        let result = self.fresh_id_for_binary_operation;
        edit.value_before(at, op, ty, result, &[self.lhs_id, self.rhs_id]);
        edit.set_operand(site.user, site.index, result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn compare(
        case: &Case,
        place: &str,
        op: Op,
        sides: &str,
    ) -> ReplaceBooleanConstantWithConstantBinary {
        let sides = case.ids(sides);
        ReplaceBooleanConstantWithConstantBinary {
            id_use_descriptor: case.operand(place, 0),
            lhs_id: sides[0],
            rhs_id: sides[1],
            opcode: op as u32,
            fresh_id_for_binary_operation: 100,
        }
    }

    const BRANCH: &str = "entry/BranchConditional";

    fn uses() -> Case {
        Case::new(
            "; needs %int_n1 %int_2 %float_0
             %tiny = OpConstant %float 0x1p-140
             %infinite = OpConstant %float 0x1p+128
             %entry = OpLabel
             %copy = OpCopyObject %int %int_2
             OpSelectionMerge %merge None
             OpBranchConditional %true %then %merge
             %then = OpLabel
             OpBranch %merge
             %merge = OpLabel
             %phi = OpPhi %bool %false %then %true %entry
             OpReturn",
        )
    }

    #[test]
    fn the_comparison_goes_where_the_operand_is_needed() {
        let case = uses();
        case.clone().applies("example", compare(&case, BRANCH, Op::SLessThan, "int_n1 int_2"));
        case.clone()
            .applies("phi", compare(&case, "phi", Op::FUnordGreaterThan, "float_0 float_0"));
    }

    #[test]
    fn refusals() {
        let case = uses();
        case.rejects(
            compare(&case, "copy", Op::SLessThan, "int_n1 int_2"),
            "the operand is not true or false",
        );
        for (op, sides) in [
            (Op::SLessThan, "int_2 int_n1"),
            (Op::ULessThan, "int_2 int_n1"),
            (Op::FOrdLessThan, "float_0 infinite"),
        ] {
            case.rejects(
                compare(&case, BRANCH, op, sides),
                "the comparison does not have that outcome",
            );
        }
        case.hazard(
            compare(&case, BRANCH, Op::FOrdLessThan, "float_0 tiny"),
            "a denormal may be flushed to zero",
        );
        uses().irrelevant("int_2").hazard(
            compare(&case, BRANCH, Op::SLessThan, "int_n1 int_2"),
            "the outcome would depend on an irrelevant id",
        );
    }
}
