//! Inserts a call whose result is not used: to a livesafe function from anywhere, or to any
//! function from a dead block.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv_fuzz_proto::steps::FunctionCall;
use spirv_ir::spirv::{Capability, StorageClass};
use spirv_ir::{EntryPoint, Function};

use super::{MOST_CALL_COST, stages};
use crate::prelude::*;
use crate::rules::pointers::{is_in_local_variable, is_whole_object};
use crate::rules::promises::breaks_promise;

pub(crate) struct Call {
    at: Inst,
    block: Block,
    callee: Function,
    reach: Reach,
}

/// What entry points come to reach through a new call.
#[derive(Default)]
struct Reach {
    variables: Vec<Id>,
    may_not_suit_stage: bool,
}

impl Transformation for FunctionCall {
    type Plan = Call;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Call, Rejection> {
        let ir = &state.ir;
        let callee = state.function(self.callee_id)?;
        let (at, block) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        require!(
            self.argument_id.len() == ir.parameters(callee).count(),
            "the number of arguments is wrong"
        );
        for (&argument, parameter) in self.argument_id.iter().zip(ir.parameters(callee)) {
            let ty = state.available_value(argument, at)?;
            require!(ty == ir.result_type(parameter), "an argument has the wrong type");
            check_argument(state, Id(argument), callee, block)?;
        }
        Ok(Call { at, block, callee, reach: check_callee(state, callee, block)? })
    }

    fn hazards(&self, call: &Call, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let arguments = Id::slice(&self.argument_id);
        flag_callee(state, call.callee, call.block, &call.reach, found);
        for &argument in arguments {
            state.flag_new_mention(argument, call.block, found);
        }
        if !state.is_dead(call.block) {
            let is_defined = |&argument: &Id| match ir.value_pointer(argument) {
                Some(_) => state.is_pointee_known_defined(argument, call.at),
                None => state.is_known_defined(argument),
            };
            found.flag(!arguments.iter().all(is_defined), "an argument may be undefined");
            let pointers = arguments.iter().filter(|&&id| ir.value_pointer(id).is_some());
            flag_aliases(ir, call.callee, pointers.clone().copied(), found);
            let passes_outer_memory = pointers.copied().any(|id| !is_in_local_variable(ir, id));
            found.flag(
                passes_outer_memory && breaks_promise(ir, ir.function_of(call.block), true),
                "a function is declared Pure or Const",
            );
        }
    }

    fn apply(&self, call: Call, edit: &mut Edit) {
        let operands: SmallVec<[u32; 8]> =
            std::iter::once(self.callee_id).chain(self.argument_id.iter().copied()).collect();
        let returns = edit.return_type(call.callee);
        edit.value_before(call.at, Op::FunctionCall, returns, self.fresh_id, &operands);
    }
}

#[doc(hidden)]
impl State {
    /// Whether the strict rules allow a call from a block, given suitable arguments.
    pub fn can_call(&self, callee: Function, block: Block) -> bool {
        check_callee(self, callee, block).is_ok_and(|reach| {
            let mut found = Hazards::default();
            flag_callee(self, callee, block, &reach, &mut found);
            found.is_empty()
        })
    }
}

fn check_argument(
    state: &State,
    argument: Id,
    callee: Function,
    block: Block,
) -> Result<(), Rejection> {
    use StorageClass::*;
    let ir = &state.ir;
    let Some((class, _)) = ir.value_pointer(argument) else {
        let is_restricted = ir.op_of(argument) == Some(Op::SampledImage)
            || ir.type_of(argument).is_some_and(|ty| state.is_storage_only(ty));
        require!(!is_restricted, "the value cannot be passed to a function");
        return Ok(());
    };
    require!(is_whole_object(ir, argument), "a pointer argument is not a variable or parameter");
    require!(
        state.is_dead(block) || state.facts.has_irrelevant_pointee(argument),
        "a live call is given a pointee that matters"
    );
    // A call that is there already shows that the validator's rules are relaxed.
    let can_be_passed =
        matches!(class, Function | Private | Workgroup | UniformConstant | AtomicCounter)
            || class == PhysicalStorageBuffer
            || (class == StorageBuffer
                && ir.has_capability(Capability::VariablePointersStorageBuffer))
            || ir.has_capability(Capability::Addresses)
            || !ir.calls_of(callee).is_empty();
    require!(can_be_passed, "a pointer of that class cannot be passed");
    state.require_mentionable(argument, block)
}

fn check_callee(state: &State, callee: Function, block: Block) -> Result<Reach, Rejection> {
    let ir = &state.ir;
    require!(!ir.is_entry_point(callee), "an entry point cannot be called");
    require!(
        state.is_dead(block) || state.facts.is_livesafe(ir, callee),
        "the callee is not livesafe"
    );
    let callers = ir.transitive_callers(ir.function_of(block));
    require!(!callers.contains(&callee), "the call would be recursive");
    let mut reach = Reach::default();
    let mut callees = None;
    for entry in ir.entry_points().filter(|entry| callers.contains(&entry.function)) {
        for &function in callees.get_or_insert_with(|| ir.transitive_callees(callee)).iter() {
            reach.extend(ir, &entry, function)?;
        }
    }
    reach.variables.sort_unstable();
    reach.variables.dedup();
    reach.variables.iter().try_for_each(|&id| state.require_mentionable(id, block))?;
    Ok(reach)
}

impl Reach {
    fn extend(
        &mut self,
        ir: &Module,
        entry: &EntryPoint<'_>,
        function: Function,
    ) -> Result<(), Rejection> {
        let callers = ir.transitive_callers(function);
        if callers.contains(&entry.function) {
            return Ok(());
        }
        require!(
            stages::keeps_modes(ir, function, entry),
            "the callee breaks a rule of an execution mode"
        );
        let is_used_in_stage = ir
            .entry_points()
            .any(|other| other.model == entry.model && callers.contains(&other.function));
        for inst in ir.body(function) {
            require!(
                stages::is_valid_in(ir, inst, entry),
                "the callee does something that the stage cannot"
            );
            self.may_not_suit_stage |= !is_used_in_stage && !stages::suits(ir, inst, entry.model);
            self.may_not_suit_stage |= stages::goes_the_wrong_way(ir, inst, entry.model);
            let ids = ir.id_operands(inst).map(|(_, id)| id);
            // The workgroup size, and what is computed from it, is bound to stages too.
            let may_be_bound =
                |op: Op| op.is_variable() || op.is_spec_constant() || op == Op::ConstantComposite;
            self.variables.extend(
                ids.filter(|&id| ir.op_of(id).is_some_and(may_be_bound) && ir.is_global(id)),
            );
        }
        Ok(())
    }
}

fn flag_callee(state: &State, callee: Function, block: Block, reach: &Reach, found: &mut Hazards) {
    found.flag(reach.may_not_suit_stage, "Vulkan may not allow the callee in the stage");
    for &variable in &reach.variables {
        state.flag_new_mention(variable, block, found);
    }
    if !state.is_dead(block) {
        flag_unproven(state, callee, found);
        let cost = state.call_cost(callee).saturating_mul(state.frequency(block));
        found.flag(cost > MOST_CALL_COST, "the call would add too much running time");
        let ir = &state.ir;
        found.flag(
            breaks_promise(ir, ir.function_of(block), true) && mentions_global_variable(ir, callee),
            "a function is declared Pure or Const",
        );
    }
}

fn mentions_global_variable(ir: &Module, callee: Function) -> bool {
    let insts = ir.transitive_callees(callee).into_iter().flat_map(|function| ir.body(function));
    let mut ids = insts.flat_map(|inst| ir.id_operands(inst));
    ids.any(|(_, id)| ir.op_of(id).is_some_and(Op::is_variable) && ir.is_global(id))
}

pub(super) fn flag_unproven(state: &State, callee: Function, found: &mut Hazards) {
    found.flag(!state.is_safe_to_call(callee), "the callee is not known to be safe to call");
}

/// A function may assume that its pointer parameters and its globals are all distinct memory.
pub(super) fn flag_aliases(
    ir: &Module,
    callee: Function,
    mut pointers: impl Iterator<Item = Id>,
    found: &mut Hazards,
) {
    let is_used_by_callee = |global: Id| {
        let callees = ir.transitive_callees(callee);
        let mut users = ir.plain_uses(global).filter_map(|used| ir.enclosing_function(used.user));
        users.any(|function| callees.contains(&function))
    };
    let mut met = FxHashSet::default();
    found.flag(
        pointers.any(|id| !met.insert(id) || (ir.is_global(id) && is_used_by_callee(id))),
        "the callee would reach one variable by two names",
    );
}
