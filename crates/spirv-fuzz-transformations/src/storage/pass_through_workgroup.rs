//! Stores an operand in the invocation's own element of a new Workgroup array, and loads it again.

use spirv_fuzz_proto::steps::PassThroughWorkgroup;
use spirv_ir::EntryPoint;
use spirv_ir::spirv::{BuiltIn, Capability, Decoration, ExecutionMode, StorageClass};

use crate::declarations::fits_as_array;
use crate::prelude::*;
use crate::rules::operand::Operand;
use crate::rules::promises::breaks_promise;

pub(crate) struct Passage {
    operand: Operand,
    invocations: u32,
    /// The variable for `LocalInvocationIndex`, if the module has one.
    index: Option<Id>,
}

fn built_in(ir: &Module, wanted: BuiltIn) -> Option<Id> {
    let mut ids = ir.globals().map(|inst| ir.result(inst));
    ids.find(|&id| ir.decoration(id, Decoration::BuiltIn) == Some(&[wanted as u32]))
}

/// The values of some integers, if each is an `OpConstant`.
fn literals(ir: &Module, ids: &[Id]) -> Option<Vec<u32>> {
    ids.iter().map(|&id| ir.int_constant(id).map(|bits| bits as u32)).collect()
}

/// The number of invocations in a workgroup. `None` if specialization can change it.
fn workgroup_size(ir: &Module, entry: &EntryPoint<'_>) -> Option<u32> {
    let extents: Vec<u32> = match built_in(ir, BuiltIn::WorkgroupSize) {
        Some(size) => literals(ir, ir.constituents(size).filter(|parts| parts.len() == 3)?)?,
        None => ir.execution_modes(entry.function).find_map(|(mode, operands)| match mode {
            ExecutionMode::LocalSize => Some(operands.to_vec()),
            ExecutionMode::LocalSizeId => literals(ir, Id::slice(operands)),
            _ => None,
        })?,
    };
    extents.into_iter().try_fold(1, u32::checked_mul).filter(|&count| count > 0)
}

fn passage(state: &State, operand: Operand) -> Option<Passage> {
    let ir = &state.ir;
    let [entry] = &ir.entry_points().collect::<Vec<EntryPoint<'_>>>()[..] else { return None };
    let invocations = workgroup_size(ir, entry)?;
    let index = built_in(ir, BuiltIn::LocalInvocationIndex);
    let is_usable = |id: Id| entry.interface.contains(&id) && ir.decorations(id).count() == 1;
    let is_fit = state.is_compute_only()
        && index.is_none_or(is_usable)
        && entry.interface.len() < spirv_ir::MAX_OPERANDS / 2
        && ir.numeric(operand.ty).is_some()
        && !ir.has_capability(Capability::WorkgroupMemoryExplicitLayoutKHR)
        && fits_as_array(ir, operand.ty, invocations.into());
    is_fit.then_some(Passage { operand, invocations, index })
}

fn declare_invocation_index(code: &mut Code) -> Id {
    let ty = code.int_type(32, false);
    let variable = code.variable(StorageClass::Input, ty, None);
    code.decorate(variable, Decoration::BuiltIn, &[BuiltIn::LocalInvocationIndex as u32]);
    variable
}

impl Transformation for PassThroughWorkgroup {
    type Plan = Passage;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Passage, Rejection> {
        let operand = Operand::find(state, &self.id_use_descriptor)?;
        Ok(passage(state, operand).ok_or("the workgroup has no slot for the value")?)
    }

    fn hazards(&self, plan: &Passage, state: &State, found: &mut Hazards) {
        found.flag(
            breaks_promise(&state.ir, plan.operand.function(&state.ir), true),
            "a function is declared Pure or Const",
        );
    }

    fn apply(&self, Passage { operand, invocations, index }: Passage, edit: &mut Edit) {
        operand.replace(edit, |code| {
            let array = code.array_type(operand.ty, invocations);
            let slots = code.variable(StorageClass::Workgroup, array, None);
            let index = index.unwrap_or_else(|| declare_invocation_index(code));
            let own = code.load(index);
            let slot = code.access_chain(slots, &[own]);
            code.store(slot, operand.id);
            code.load(slot)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    fn pass(case: &Case) -> PassThroughWorkgroup {
        PassThroughWorkgroup { id_use_descriptor: case.operand("r", 0), fresh_ids: IDS }
    }

    #[test]
    fn each_invocation_has_its_slot() {
        let mut case = Case::computing("", "%r = OpNot %int %x");
        case.applies("example", pass(&case));
    }

    #[test]
    fn only_a_compute_shader_has_a_workgroup() {
        let code = "%entry = OpLabel\n%r = OpNot %int %int_1\nOpReturn";
        Case::new(code).step(pass(&Case::new(code)));
        Case::fragment(code)
            .rejects(pass(&Case::fragment(code)), "the workgroup has no slot for the value");
    }
}
