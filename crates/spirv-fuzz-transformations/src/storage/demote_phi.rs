//! Turns a phi into a variable that each parent stores to, and a load of that.

use spirv_fuzz_proto::steps::DemotePhi;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;

/// A step has ids for no more than about so many phis.
const MOST_PHIS: usize = 1000;

/// Requires that [`demote_phis`] can be done.
pub(crate) fn require_demotable(state: &State, blocks: &[Block]) -> Result<(), Rejection> {
    let phis = || blocks.iter().flat_map(|&block| state.ir.phis(block));
    require!(
        phis().count() <= MOST_PHIS && phis().all(|phi| state.can_spill(state.ir.result(phi))),
        "a value cannot go through a variable"
    );
    Ok(())
}

/// Unreachable parents store nothing, so this must come before control flow is taken apart.
pub(crate) fn demote_phis(edit: &mut Edit, blocks: &[Block]) {
    let phis: Vec<Inst> = blocks.iter().flat_map(|&block| edit.phis(block)).collect();
    phis.into_iter().rev().for_each(|phi| demote(edit, phi));
}

/// A parent may store and then go elsewhere. That is harmless, as only the start of the block loads.
fn demote(edit: &mut Edit, phi: Inst) {
    let block = edit.block_of(phi).expect("a phi is in a block");
    let ty = edit.result_type(phi);
    let pairs = edit.phi_pairs(phi).filter_map(|(value, from)| Some((value, edit.block(from)?)));
    let pairs: Vec<(Id, Block)> = pairs.filter(|pair| edit.is_reachable(pair.1)).collect();
    let mut code = edit.before(phi);
    let variable = code.variable(StorageClass::Function, ty, None);
    for (value, from) in pairs {
        code.go_before(code.module().last_insertion_point(from)).store(variable, value);
    }
    let start = edit.first_insertion_point(block);
    edit.move_inst(phi, Position::Before(start));
    edit.rewrite(phi, Op::Load, &[variable.0]);
}

impl Transformation for DemotePhi {
    type Plan = Inst;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let phi = state.ir.def_with(Id(self.phi_id), Op::Phi);
        Ok(phi
            .filter(|_| state.can_spill(Id(self.phi_id)))
            .ok_or("a value cannot go through a variable")?)
    }

    fn apply(&self, phi: Inst, edit: &mut Edit) {
        demote(edit, phi);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::running::{DO_WHILE, IF_ELSE};
    use crate::testing::{Case, IDS};

    #[test]
    fn a_phi_becomes_a_load() {
        let demote = |case: &Case, name: &str| DemotePhi { phi_id: case.id(name), fresh_ids: IDS };
        let mut case = Case::running("", IF_ELSE);
        case.rejects(demote(&case, "x"), "a value cannot go through a variable");
        case.applies("example", demote(&case, "joined"));
        let mut case = Case::running("", DO_WHILE);
        case.step(demote(&case, "i"));
        case.step(demote(&case, "sum"));
    }
}
