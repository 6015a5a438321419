//! Packs some parameters of a function into one struct, which each call builds and the function
//! takes apart.

use spirv_fuzz_proto::steps::ReplaceParamsWithStruct;
use spirv_ir::spirv::Decoration;

use super::signature::{Demoted, Signature};
use crate::prelude::*;
use crate::rules::lists::{IdMap, seconds};

pub(crate) struct Packing {
    members: Vec<Demoted>,
    signature: Signature,
    struct_type: Id,
    /// The id of the struct for each call.
    values: Vec<Id>,
}

impl Transformation for ReplaceParamsWithStruct {
    type Plan = Packing;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new([self.fresh_function_type_id, self.fresh_parameter_id])
            .and_if_needed(seconds(&self.caller_id_to_fresh_composite_id))
    }

    fn check(&self, state: &State) -> Result<Packing, Rejection> {
        let ir = &state.ir;
        let mut members: Vec<Demoted> = Vec::new();
        for &id in &self.parameter_id {
            let member = Demoted::new(state, Id(id))?;
            require!(
                members
                    .iter()
                    .all(|seen| seen.function == member.function && seen.inst != member.inst),
                "the ids are not distinct parameters of one function"
            );
            members.push(member);
        }
        let function = members.first().ok_or("no parameter is listed")?.function;
        let signature = Signature::of(state, function)?;
        let types: Vec<Id> = members.iter().map(|member| member.ty).collect();
        let struct_type = ir.struct_type(&types).ok_or("the struct type is missing")?;

        let given = IdMap::new(&self.caller_id_to_fresh_composite_id);
        let values: Option<Vec<Id>> =
            signature.calls.iter().map(|&call| given.get(ir.result(call))).collect();
        let values = values.ok_or("a call has no id for its struct")?;
        let is_call = |id: Id| ir.def(id).and_then(|def| ir.callee(def)) == Some(function);
        let unused = given.entries().iter().filter(|entry| !is_call(entry.0));
        let own = [self.fresh_function_type_id, self.fresh_parameter_id];
        state.require_fresh_or_unused(
            values.iter().map(|id| id.0).chain(own),
            unused.map(|entry| entry.1.0),
        )?;
        Ok(Packing { members, signature, struct_type, values })
    }

    fn hazards(&self, plan: &Packing, state: &State, found: &mut Hazards) {
        use Decoration::{ColMajor, MatrixStride, Offset, RowMajor};
        plan.signature.flag(state, found);
        // A layout says nothing about a value that is not in memory.
        let mut decorations = state.ir.decorations(plan.struct_type);
        found.flag(
            decorations
                .any(|found| !matches!(found.kind, Offset | MatrixStride | RowMajor | ColMajor)),
            "the struct type is decorated",
        );
    }

    fn apply(&self, Packing { members, signature, struct_type, values }: Packing, edit: &mut Edit) {
        let packed = self.fresh_parameter_id;
        let place = Position::Parameters(signature.function);
        edit.insert(place, Op::FunctionParameter, struct_type, Id(packed), &[]);
        for (&call, value) in signature.calls.iter().zip(values) {
            let old = edit.operands(call);
            let parts: Vec<u32> = members.iter().map(|member| old[member.operand]).collect();
            let stays = |index: &usize| members.iter().all(|member| member.operand != *index);
            let operands: Vec<u32> =
                (0..old.len()).filter(stays).map(|index| old[index]).chain([value.0]).collect();
            edit.value_before(call, Op::CompositeConstruct, struct_type, value.0, &parts);
            edit.set_operands(call, &operands);
        }
        // Each goes before the one made last, so the extracts end up in descending order.
        let mut at = members[0].body_start;
        for (index, (member, &id)) in (0..).zip(members.iter().zip(&self.parameter_id)) {
            edit.remove(member.inst);
            let place = Position::Before(at);
            at = edit.insert(place, Op::CompositeExtract, member.ty, Id(id), &[packed, index]);
        }
        signature.retype(self.fresh_function_type_id, edit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parameters::tests::*;
    use crate::testing::Case;

    const PAIR: &str = "%pair = OpTypeStruct %float %int";

    fn pack(case: &Case, parameters: &str, values: &str) -> ReplaceParamsWithStruct {
        ReplaceParamsWithStruct {
            parameter_id: case.ids(parameters),
            fresh_function_type_id: 100,
            fresh_parameter_id: 101,
            caller_id_to_fresh_composite_id: case.pairs(values),
        }
    }

    #[test]
    fn members_follow_the_list() {
        let mut case = call(PAIR);
        case.applies("example", pack(&case, "b a", "call:102"));
        let mut case = call("%lone = OpTypeStruct %int");
        case.applies("some", pack(&case, "a", "call:102 entry:0"));
    }

    #[test]
    fn rejections() {
        let case = call(PAIR);
        case.rejects(pack(&case, "", "call:102"), "no parameter is listed");
        case.rejects(
            pack(&case, "a a", "call:102"),
            "the ids are not distinct parameters of one function",
        );
        case.rejects(pack(&case, "a b", "call:102"), "the struct type is missing");
        case.rejects(pack(&case, "b a", ""), "a call has no id for its struct");
        case.rejects(pack(&case, "b a", "call:102 entry:101"), "the fresh ids are not distinct");
    }

    #[test]
    fn precision_must_not_drop() {
        let case = call(&format!("{PAIR}\nOpMemberDecorate %pair 0 RelaxedPrecision"));
        case.hazard(pack(&case, "b a", "call:102"), "the struct type is decorated");
    }
}
