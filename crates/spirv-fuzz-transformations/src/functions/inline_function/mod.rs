//! Replaces a call by a copy of the body of the function that it calls.

use spirv_fuzz_proto::steps::InlineFunction;
use spirv_ir::spirv::Capability;
use spirv_ir::{BlockPosition, Contains, Function};

use crate::prelude::*;
use crate::rules::cloning::{Renaming, require_no_use_before};
use crate::rules::debug::{is_debug_declare, is_debug_function_definition};
use crate::rules::lists::{IdMap, seconds};
use crate::rules::pointers::is_whole_object;

/// A call whose callee can be inlined, once the call is last in its block.
pub struct Inlining {
    call: Inst,
    block: Block,
    /// The function that is called.
    pub callee: Function,
    entry: Block,
    /// The callee's one block that returns.
    returning: Block,
}

impl Inlining {
    /// The call that an id names, or why its callee cannot be inlined.
    pub fn new(state: &State, id: Id) -> Result<Inlining, Rejection> {
        let ir = &state.ir;
        let found = ir.def(id).and_then(|call| Some((call, ir.block_of(call)?, ir.callee(call)?)));
        let (call, block, callee) = found.ok_or("the id is not a call")?;
        require!(
            ir.value_ty(id) != Type::Void || ir.uses(id).next().is_none(),
            "a void result is used"
        );
        let entry = ir.entry_block(callee).ok_or("the function has no body")?;
        let mut exits = ir.blocks(callee).filter(|&block| !ir.op(ir.terminator(block)).is_branch());
        let returning = exits.next().filter(|&exit| {
            exits.next().is_none()
                && ir.op(ir.terminator(exit)).is_return()
                && ir.post_dominates(exit, entry)
                && ir.containing_construct(exit).is_none()
        });
        let returning = returning.ok_or("the callee does not end in just one return")?;
        require!(callee != ir.function_of(block), "the function calls itself");
        Ok(Inlining { call, block, callee, entry, returning })
    }

    /// The ids that need new ones, in layout order: all of the callee's blocks but the first label.
    pub fn copied_ids<'a>(&self, ir: &'a Module) -> impl Iterator<Item = Id> + use<'a> {
        let with_label = |block: Block| [ir.label_inst(block)].into_iter().chain(ir.insts(block));
        let insts = ir.blocks(self.callee).flat_map(with_label).skip(1);
        insts.filter_map(|inst| ir.result(inst).non_zero())
    }

    /// Each parameter with its argument.
    fn arguments<'a>(&self, ir: &'a Module) -> impl Iterator<Item = (Id, Id)> + use<'a> {
        let parameters = ir.parameters(self.callee).map(|parameter| ir.result(parameter));
        parameters.zip(Id::slice(&ir.operands(self.call)[1..]).iter().copied())
    }

    fn variables<'a>(&self, ir: &'a Module) -> impl Iterator<Item = Inst> + use<'a> {
        ir.insts(self.entry).filter(|&inst| ir.op(inst).is_variable())
    }

    /// What could behave differently once it is inlined.
    pub fn hazards(&self, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let is_opaque =
            |id: Id| ir.type_of(id).is_some_and(|t| ir.type_contains(t, Contains::OPAQUE));
        found.flag(
            ir.next_block(self.entry).is_some() && self.arguments(ir).any(|(_, id)| is_opaque(id)),
            "an image would be parted from its use",
        );
        if state.is_dead(self.block) {
            return;
        }
        let may_repeat = ir.containing_loop(self.block).is_some()
            || ir.is_loop_header(self.block)
            || !ir.has_capability(Capability::Shader);
        let needs_initializer = |variable: Inst| {
            ir.operands(variable).len() > 1
                && !state.facts.has_irrelevant_pointee(ir.result(variable))
        };
        found.flag(
            may_repeat && self.variables(ir).any(needs_initializer),
            "a variable would not be initialized on each call",
        );
        found.flag(
            self.arguments(ir).any(|(parameter, id)| would_come_apart(state, parameter, id)),
            "the uses of an irrelevant argument must agree",
        );
        let parameters = self.arguments(ir).map(|(parameter, _)| parameter);
        let ids = self.copied_ids(ir).chain(parameters).chain([ir.result(self.call)]);
        state.flag_lost_decorations(ids, found);
    }

    /// Debug instructions that would be invalid in the caller, and are left out.
    fn misfits(&self, ir: &Module, names: &Renaming) -> Vec<Inst> {
        let declares_a_value = |inst: Inst| {
            let old = ir.operand(inst, 3);
            is_debug_declare(ir, inst)
                && ir.op_of(old) == Some(Op::FunctionParameter)
                && !is_whole_object(ir, names.get(old))
        };
        ir.body(self.callee)
            .filter(|&inst| is_debug_function_definition(ir, inst) || declares_a_value(inst))
            .collect()
    }
}

/// The callee is safe for any one value of an irrelevant argument. Once inlined, each use can be
/// replaced on its own: an index could be compared as one value and then used as another.
fn would_come_apart(state: &State, parameter: Id, argument: Id) -> bool {
    let is_free = |id: Id| state.is_irrelevant(id) || state.facts.has_irrelevant_pointee(id);
    let mut uses = state
        .ir
        .plain_uses(parameter)
        .filter(|found| !state.is_dead_inst(found.user) && !state.ir.is_debug_info(found.user));
    is_free(argument) && !is_free(parameter) && uses.nth(1).is_some()
}

pub(crate) struct Plan {
    inlining: Inlining,
    successor: Block,
    ids: IdMap,
}

impl Transformation for InlineFunction {
    type Plan = Plan;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::default().and_if_needed(seconds(&self.result_id_map))
    }

    fn check(&self, state: &State) -> Result<Plan, Rejection> {
        let ir = &state.ir;
        let id = Id(self.function_call_id);
        let inlining = Inlining::new(state, id)?;
        let is_last = ir.next(inlining.call) == Some(ir.terminator(inlining.block));
        let successor = ir.jump_target(inlining.block).filter(|_| is_last);
        let successor = successor.ok_or("the call is not followed by a plain branch")?;
        let ids = IdMap::new(&self.result_id_map);
        require!(
            inlining.arguments(ir).all(|(parameter, _)| ids.get(parameter).is_none()),
            "a parameter has a new id"
        );
        state.require_offered(ids.values(), state.mapped_ids(&ids, inlining.copied_ids(ir))?)?;
        if inlining.returning != inlining.entry {
            require_no_use_before(ir, id, successor, |_| true)?;
        }
        Ok(Plan { inlining, successor, ids })
    }

    fn hazards(&self, plan: &Plan, state: &State, found: &mut Hazards) {
        plan.inlining.hazards(state, found);
    }

    fn apply(&self, Plan { inlining, successor, ids }: Plan, edit: &mut Edit) {
        let Inlining { call, block, callee, entry, returning } = inlining;
        let mut names = Renaming::default();
        names.insert(edit.label(entry), edit.label(block));
        inlining.arguments(edit).for_each(|(parameter, id)| names.insert(parameter, id));
        for id in inlining.copied_ids(edit).collect::<Vec<Id>>() {
            names.draw(id, &ids, edit);
        }
        let caller_label = edit.label(block);
        let return_label = names.get(edit.label(returning));
        edit.rename_phi_parent(successor, caller_label, return_label);

        let mut left_out = inlining.misfits(edit, &names);
        let first_block = edit.entry_block(edit.function_of(block)).unwrap_or(block);
        for variable in inlining.variables(edit).collect::<Vec<Inst>>() {
            edit.copy_inst(variable, Position::Start(first_block), |id| names.get(id));
            left_out.push(variable);
        }
        left_out.sort_unstable();
        let keep = |inst: Inst| left_out.binary_search(&inst).is_err();

        let result = edit.result(call);
        let ty = edit.result_type(call);
        edit.remove_terminator(block);
        edit.delete(call);
        edit.copy_contents(entry, block, &names, keep);
        // The copies go before the successor, unless they would then precede their dominator.
        let is_backward = edit.block_rank(successor) <= edit.block_rank(block);
        let mut at = if is_backward {
            BlockPosition::After(block)
        } else {
            BlockPosition::Before(successor)
        };
        let mut last = block;
        for original in edit.blocks(callee).skip(1).collect::<Vec<Block>>() {
            let copy = edit.copy_block(original, at, &names, keep);
            edit.copy_label_line(original, copy);
            at = BlockPosition::After(copy);
            if original == returning {
                last = copy;
            }
        }

        let exit = edit.terminator(last);
        let target = edit.label(successor);
        if let Some(value) = edit.operand(exit, 0).non_zero() {
            edit.value_before(exit, Op::CopyObject, ty, result.0, &[value.0]);
        }
        edit.rewrite(exit, Op::Branch, &[target.0]);
    }
}

#[cfg(test)]
mod tests;
