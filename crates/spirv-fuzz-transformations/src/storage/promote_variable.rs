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
    let users = ir.plain_uses(variable).map(|found| found.user);
    let is_plain = users.clone().all(|user| is_plain_access(ir, user));
    let mut stores: Vec<Inst> = users.filter(|&user| ir.op(user) == Op::Store).collect();
    stores.sort_unstable();
    let is_small = stores.len() + ir.blocks(function).count() <= MOST_PLACES;
    let is_fit = is_plain && is_small && !state.needs_its_decorations(variable);
    is_fit.then_some(Promotion { declaration, function, ty, stores })
}

/// Whether an instruction is a load or a store with no memory operands.
fn is_plain_access(ir: &Module, inst: Inst) -> bool {
    matches!((ir.op(inst), ir.operands(inst).len()), (Op::Load, 1) | (Op::Store, 2))
}

/// The value, or a copy of it before `at` if it is irrelevant. All loads of it must agree, but each
/// use of an irrelevant id may be replaced alone.
fn pinned(edit: &mut Edit, value: Id, at: Inst) -> Id {
    let is_irrelevant = edit.state().is_irrelevant(value);
    if is_irrelevant { edit.before(at).unary(Op::CopyObject, value) } else { value }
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
        for &store in &stores {
            let stored = edit.operand(store, 1);
            let value = pinned(edit, stored, store);
            edit.set_operand(store, 1, value.0);
        }
        let entry = edit.entry_block(function).expect("it has a variable");
        let start = edit.first_insertion_point(entry);
        let initializer = edit.operand(declaration, 1).non_zero();
        let initial = initializer.unwrap_or_else(|| edit.code().zero(ty));
        let initial = pinned(edit, initial, start);
        edit.code().forward_stores(function, Id(self.variable_id), initial);
        for store in stores {
            edit.remove(store);
        }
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
