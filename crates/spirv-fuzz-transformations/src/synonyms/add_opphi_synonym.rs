//! Adds a phi that takes an equal value from every predecessor, and so is a synonym of them all.

use spirv_fuzz_proto::steps::AddOpphiSynonym;
use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;
use crate::rules::lists::IdMap;
use crate::rules::pointers::root_pointer;

pub(crate) struct NewPhi {
    block: Block,
    ty: Id,
    first: Id,
}

fn values(message: &AddOpphiSynonym) -> impl Iterator<Item = Id> + '_ {
    message.pred_to_id.iter().map(|pair| Id(pair.second))
}

fn is_allowed(state: &State, ty: Id) -> bool {
    let is_listed = match state.ir.pointer(ty) {
        Some((StorageClass::Workgroup | StorageClass::StorageBuffer, _)) => {
            state.ir.has_capability(Capability::VariablePointers)
        }
        Some(_) => false,
        None => true,
    };
    is_listed && state.is_phi_safe(ty)
}

/// Whether a pointer may lead into a matrix or to a runtime array, or choose among descriptors.
/// A variable pointer may not do the first, and restricts what can be done with the others.
fn is_delicate_pointer(state: &State, value: Id) -> bool {
    let ir = &state.ir;
    let Some((_, part)) = ir.value_pointer(value) else { return false };
    let variable = root_pointer(ir, value).filter(|&root| ir.op_of(root) == Some(Op::Variable));
    variable.and_then(|variable| ir.value_pointer(variable)).is_none_or(|(_, whole)| {
        ir.type_contains(whole, Contains::MATRIX)
            || ir.type_contains(part, Contains::RUNTIME_ARRAY)
            || (ir.type_contains(whole, Contains::BLOCK) && !ir.is_block_struct(whole))
    })
}

impl Transformation for AddOpphiSynonym {
    type Plan = NewPhi;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<NewPhi, Rejection> {
        let ir = &state.ir;
        let block = state.block(self.block_id)?;
        require!(!state.is_dead(block), "a dead block has no synonyms");
        let parents = ir.distinct_predecessors(block);
        require!(
            !parents.is_empty() && parents.len() == self.pred_to_id.len(),
            "the phi needs one value for each predecessor"
        );
        let first = Id(self.pred_to_id[0].second);
        let ty = ir.type_of(first).ok_or("the id is not a value")?;
        let given = IdMap::new(&self.pred_to_id);
        for parent in parents {
            let value = given.get(ir.label(parent));
            let value = value.ok_or("the phi needs one value for each predecessor")?;
            require!(
                state.available_value(value.0, ir.terminator(parent))? == ty,
                "the values differ in type"
            );
            require!(
                value == first || state.facts.are_synonyms(value.into(), first.into()),
                "the ids are not synonyms"
            );
            state.require_mentionable(value, block)?;
        }
        require!(is_allowed(state, ty), "no phi of synonyms can have that type");
        Ok(NewPhi { block, ty, first })
    }

    fn hazards(&self, phi: &NewPhi, state: &State, found: &mut Hazards) {
        for value in values(self) {
            found.flag(!state.is_synonymable(value), "an operand should not have synonyms");
            found.flag(is_delicate_pointer(state, value), "the pointer should not be variable");
            state.flag_new_mention(value, phi.block, found);
        }
    }

    fn apply(&self, NewPhi { block, ty, first }: NewPhi, edit: &mut Edit) {
        let operands: Vec<u32> =
            self.pred_to_id.iter().flat_map(|pair| [pair.second, pair.first]).collect();
        edit.insert(Position::Start(block), Op::Phi, ty, Id(self.fresh_id), &operands);
        edit.add_synonym(Id(self.fresh_id), first);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn phi(case: &Case, block: &str, pairs: &str) -> AddOpphiSynonym {
        AddOpphiSynonym { block_id: case.id(block), pred_to_id: case.pairs(pairs), fresh_id: 100 }
    }

    fn diamond() -> Case {
        Case::new(
            "OpCapability VariablePointers
             OpDecorate %relaxed RelaxedPrecision
             ; needs %uint_1
             %row = OpTypeArray %int %int_2
             %shared = OpVariable %ptr_Workgroup_row Workgroup
             %entry = OpLabel
             %var = OpVariable %ptr_Function_int Function
             %sum = OpIAdd %int %int_1 %int_2
             %relaxed = OpIAdd %int %int_1 %int_2
             %element = OpAccessChain %ptr_Workgroup_int %shared %int_1
             %chosen = OpSelect %ptr_Workgroup_int %true %element %element
             OpSelectionMerge %merge None
             OpBranchConditional %true %then %merge
             %then = OpLabel
             %copy = OpCopyObject %int %sum
             OpBranch %merge
             %merge = OpLabel
             OpReturn",
        )
        .synonym("sum", "copy")
    }

    #[test]
    fn joins_equal_values() {
        let case = diamond();
        case.clone().applies("example", phi(&case, "merge", "then:copy entry:sum"));
        case.clone().applies("pointer", phi(&case, "then", "entry:element"));
    }

    #[test]
    fn rejections() {
        let case = diamond();
        for pairs in ["entry:sum", "entry:sum entry:sum", "entry:sum then:sum merge:sum"] {
            case.rejects(
                phi(&case, "merge", pairs),
                "the phi needs one value for each predecessor",
            );
        }
        case.rejects(
            phi(&case, "merge", "entry:copy then:copy"),
            "the value is not available there",
        );
        case.rejects(phi(&case, "merge", "entry:int_1 then:uint_1"), "the values differ in type");
        case.rejects(phi(&case, "merge", "entry:int_1 then:int_2"), "the ids are not synonyms");
        case.rejects(phi(&case, "then", "entry:var"), "no phi of synonyms can have that type");
        case.rejects(phi(&case, "then", "entry:main"), "the id is not a value");
    }

    #[test]
    fn hazards() {
        let case = diamond();
        case.hazard(phi(&case, "then", "entry:relaxed"), "an operand should not have synonyms");
        case.hazard(phi(&case, "then", "entry:chosen"), "the pointer should not be variable");
    }

    #[test]
    fn a_phi_of_pointers_needs_variable_pointers() {
        use crate::testing::shapes::{LINE, fill};
        let shared = "top: %shared = OpVariable %ptr_Workgroup_int Workgroup";
        let case = fill(LINE, &[shared]);
        case.rejects(phi(&case, "next", "entry:shared"), "no phi of synonyms can have that type");
    }

    #[test]
    fn a_pointer_into_a_matrix_stays_fixed() {
        use crate::testing::shapes::{BUFFERS, LINE, fill};
        let element = "entry: %p = OpAccessChain %cell %a %int_1 %int_0 %int_0";
        let case = fill(LINE, &[BUFFERS, "top: OpCapability VariablePointers", element]);
        let hazards = case.state.check(&phi(&case, "next", "entry:p").into()).unwrap();
        assert_eq!(hazards.reasons(), ["the pointer should not be variable"]);
    }
}
