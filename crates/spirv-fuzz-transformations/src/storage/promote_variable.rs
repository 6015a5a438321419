//! Turns a variable that is only loaded and stored whole into values and phis.

use spirv_fuzz_proto::steps::PromoteVariable;
use spirv_ir::Function;

use crate::prelude::*;

/// Each block may need an id for a phi, and each store one for a copy.
const MOST_PLACES: usize = 8000;

pub(crate) struct Promotion {
    declaration: Inst,
    function: Function,
    ty: Id,
    stores: Vec<Inst>,
}

fn promotion(state: &State, variable: Id) -> Option<Promotion> {
    let ir = &state.ir;
    let declaration = ir.def_with(variable, Op::Variable)?;
    let function = ir.enclosing_function(declaration)?;
    let (_, ty) = ir.value_pointer(variable).filter(|&(_, ty)| state.is_plain(ty))?;
    let mut accesses =
        ir.plain_uses(variable).map(|found| (ir.op(found.user), ir.operands(found.user).len()));
    let is_plain = accesses.all(|access| matches!(access, (Op::Load, 1) | (Op::Store, 2)));
    let users = ir.plain_uses(variable).map(|found| found.user);
    let mut stores: Vec<Inst> = users.filter(|&user| ir.op(user) == Op::Store).collect();
    stores.sort_unstable();
    let is_small = stores.len() + ir.blocks(function).count() <= MOST_PLACES;
    (is_plain && is_small && !state.needs_its_decorations(variable)).then_some(Promotion {
        declaration,
        function,
        ty,
        stores,
    })
}

impl Transformation for PromoteVariable {
    type Plan = Promotion;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Promotion, Rejection> {
        Ok(promotion(state, Id(self.variable_id))
            .ok_or("the id is no variable of loads and stores")?)
    }

    fn apply(&self, Promotion { declaration, function, ty, stores }: Promotion, edit: &mut Edit) {
        // The loads must agree, but each use of an irrelevant id may be replaced alone.
        let single = |edit: &mut Edit, value: Id, at: Inst| {
            let is_irrelevant = edit.state().is_irrelevant(value);
            if is_irrelevant { edit.before(at).unary(Op::CopyObject, value) } else { value }
        };
        for &store in &stores {
            let value = single(edit, edit.operand(store, 1), store);
            edit.set_operand(store, 1, value.0);
        }
        let start =
            edit.first_insertion_point(edit.entry_block(function).expect("it has a variable"));
        let initial =
            edit.operand(declaration, 1).non_zero().unwrap_or_else(|| edit.code().zero(ty));
        let initial = single(edit, initial, start);
        edit.code().forward_stores(function, Id(self.variable_id), initial);
        stores.into_iter().for_each(|store| edit.remove(store));
        edit.delete(declaration);
    }
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::steps::DemotePhi;

    use super::*;
    use crate::testing::running::{IF_ELSE, WHILE};
    use crate::testing::{Case, IDS};

    #[test]
    fn stores_in_two_arms_become_a_phi() {
        let text = IF_ELSE
            .replace(
                "OpBranch %top",
                "%v = OpVariable %ptr_Function_int Function %int_3\nOpBranch %top",
            )
            .replace("%int %x %y", "%int %x %y\nOpStore %v %product")
            .replace("OpPhi %int %product %then %x %else", "OpLoad %int %v");
        let mut case = Case::running("", &text);
        let step = PromoteVariable { variable_id: case.id("v"), fresh_ids: IDS };
        case.clone().irrelevant("int_3").step(step);
        case.rejects(
            PromoteVariable { variable_id: case.id("data"), ..step },
            "the id is no variable of loads and stores",
        );
        case.applies("example", step);
    }

    #[test]
    fn it_undoes_the_demotion_of_a_counter() {
        let mut case = Case::running("", WHILE);
        case.step(DemotePhi { phi_id: case.id("i"), fresh_ids: IDS });
        case.step(PromoteVariable { variable_id: 100, fresh_ids: IDS });
        assert_eq!(case.state.ir.disassemble().matches("OpPhi").count(), 2);
    }
}
