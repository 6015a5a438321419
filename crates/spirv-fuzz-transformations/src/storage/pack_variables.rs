//! Makes some variables of a function the elements of one array, or the members of one struct. Each
//! becomes an access chain, whose index other kinds can then make dynamic.

use spirv_fuzz_proto::steps::PackVariables;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;

const MOST_VARIABLES: usize = 16;
/// Packs go into packs, and sizes would multiply.
const MOST_DEPTH: u32 = 4;

/// Whether an id is a Function variable whose users could all take an access chain.
pub fn is_packable(state: &State, variable: Id) -> bool {
    let ir = &state.ir;
    let takes_chain =
        |op: Op| matches!(op, Op::Load | Op::Store | Op::CopyMemory) || op.is_access_chain();
    let is_fit = |(class, ty): (StorageClass, Id)| {
        class == StorageClass::Function
            && state.is_fit_for_variable(ty, class)
            && ir.summary(ty).depth < MOST_DEPTH
    };
    ir.op_of(variable) == Some(Op::Variable)
        && ir.value_pointer(variable).is_some_and(is_fit)
        && !ir.is_decorated(variable)
        && !state.facts.is_known_to_synonyms(variable)
        && ir.plain_uses(variable).all(|found| takes_chain(ir.op(found.user)))
}

impl Transformation for PackVariables {
    /// Each declaration with its pointee.
    type Plan = Vec<(Inst, Id)>;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let ids = Id::slice(&self.variable_id);
        let fits = |(position, &id): (usize, &Id)| {
            is_packable(state, id)
                && !ids[..position].contains(&id)
                && ir.defining_block(id) == ir.defining_block(ids[0])
                && (!self.is_array || ir.type_of(id) == ir.type_of(ids[0]))
        };
        require!(
            (1..=MOST_VARIABLES).contains(&ids.len()) && ids.iter().enumerate().all(fits),
            "the variables cannot be packed"
        );
        Ok(ids.iter().filter_map(|&id| Some((ir.def(id)?, ir.value_pointer(id)?.1))).collect())
    }

    fn apply(&self, variables: Self::Plan, edit: &mut Edit) {
        let entry = edit.block_of(variables[0].0).expect("it is in a function");
        let start = edit.first_insertion_point(entry);
        let types: Vec<Id> = variables.iter().map(|variable| variable.1).collect();
        let mut code = edit.before(start);
        let ty = if self.is_array {
            code.array_type(types[0], types.len() as u32)
        } else {
            code.struct_type(&types)
        };
        let pack = code.variable(StorageClass::Function, ty, None);
        for (position, (declaration, _)) in (0..).zip(variables) {
            let index = code.uint(position);
            let ir = code.module_mut();
            let pointer = ir.result(declaration);
            let initializer = ir.operand(declaration, 1);
            ir.move_inst(declaration, Position::Before(start));
            ir.rewrite(declaration, Op::AccessChain, &[pack.0, index.0]);
            if initializer != Id::NONE {
                code.store(pointer, initializer);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn variables_become_parts_of_one() {
        let mut case = Case::computing(
            "",
            "%a = OpVariable %ptr_Function_int Function %int_3
             %b = OpVariable %ptr_Function_int Function
             %c = OpVariable %ptr_Function_uint Function
             OpStore %b %x
             %first = OpLoad %int %a
             %second = OpLoad %int %b
             %r = OpISub %int %first %second",
        );
        let ids = case.clone();
        let pack = |names, is_array| PackVariables {
            variable_id: ids.ids(names),
            is_array,
            fresh_ids: IDS,
        };
        case.rejects(pack("a c", true), "the variables cannot be packed");
        case.rejects(pack("a a", false), "the variables cannot be packed");
        case.clone().step(pack("c b a", false));
        case.applies("example", pack("a b", true));
    }
}
