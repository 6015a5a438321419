//! Takes parameters and results from functions, and inlines them.

use spirv_ir::spirv::Op;
use spirv_ir::{Block, BlockPosition, Function, Id, Inst, Module, OpInfo, Position};

use super::Sites;
use crate::edit::{Edit, View};

/// Functions that have a body and are not entry points.
fn helpers(module: &Module) -> impl Iterator<Item = Function> + '_ {
    module.functions().filter(|&function| {
        module.entry_block(function).is_some() && !module.is_entry_point(function)
    })
}

fn returns(module: &Module, function: Function) -> Vec<Inst> {
    let terminators = module.blocks(function).map(|block| module.terminator(block));
    terminators.filter(|&inst| module.op(inst).is_return()).collect()
}

/// Gives a function the type that its parameters and result now call for.
fn retype(edit: &mut Edit<'_>, function: Function) {
    let module = &edit.module;
    let parameters: Vec<Id> =
        module.parameters(function).map(|inst| module.result_type(inst)).collect();
    let result = module.return_type(function);
    let signature = edit.builder().function_type(result, &parameters);
    edit.module.set_operand(edit.module.function_inst(function), 1, signature.0);
}

pub(super) fn parameters(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for parameter in helpers(module).flat_map(|function| module.parameters(function)) {
        sites.add(module.result(parameter), move |edit| {
            let function = edit.module.enclosing_function(parameter)?;
            let position = edit.module.parameters(function).position(|other| other == parameter)?;
            for call in edit.module.calls_of(function) {
                edit.module.edit_operands(call, |operands| _ = operands.remove(1 + position));
            }
            edit.eliminate(parameter)?;
            retype(edit, function);
            Some(())
        });
    }
}

pub(super) fn results(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for function in helpers(module)
        .filter(|&function| module.op_of(module.return_type(function)) != Some(Op::TypeVoid))
    {
        sites.add(module.function_id(function), move |edit| drop_result(edit, function));
    }
}

fn drop_result(edit: &mut Edit<'_>, function: Function) -> Option<()> {
    let old = edit.module.return_type(function);
    let void = edit.builder().void_type();
    for call in edit.module.calls_of(function) {
        let Some(id) = edit.find(call).map(|call| edit.module.result(call)) else { continue };
        edit.module.strip_annotations(id);
        edit.module.set_result_type(call, void);
        edit.detach(id, old)?;
    }
    for inst in returns(&edit.module, function) {
        edit.module.rewrite(inst, Op::Return, &[]);
    }
    edit.module.set_result_type(edit.module.function_inst(function), void);
    retype(edit, function);
    Some(())
}

/// A function with more calls than one would be copied, and that seldom makes a module smaller.
pub(super) fn single_calls(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for function in helpers(module).filter(|&function| module.calls_of(function).len() == 1) {
        sites.add(module.function_id(function), move |edit| inline(edit, function));
    }
}

fn inline(edit: &mut Edit<'_>, callee: Function) -> Option<()> {
    let [call] = edit.module.calls_of(callee)[..] else { return None };
    let caller = edit.module.enclosing_function(call)?;
    let entry = edit.module.entry_block(callee)?;
    pass_arguments(edit, call, callee)?;
    move_variables(&mut edit.module, entry, caller)?;

    let mut builder = edit.builder();
    let tail = builder.go_before(call).split();
    let head = builder.block();
    builder.branch(entry);
    let exits = returns(&edit.module, callee);
    for block in edit.module.blocks(callee).collect::<Vec<Block>>() {
        edit.module.move_block(block, BlockPosition::Before(tail));
    }
    join_exits(edit, call, &exits)?;

    let id = edit.module.function_id(callee);
    edit.module.strip_annotations(id);
    edit.module.remove_function(callee);
    edit.detach(id, Id::NONE)?;
    edit.restructure(head, tail)
}

fn pass_arguments(edit: &mut Edit<'_>, call: Inst, callee: Function) -> Option<()> {
    let arguments = Id::slice(&edit.module.operands(call)[1..]).to_vec();
    let parameters: Vec<Id> =
        edit.module.parameters(callee).map(|inst| edit.module.result(inst)).collect();
    parameters
        .into_iter()
        .zip(arguments)
        .try_for_each(|(parameter, argument)| edit.replace(parameter, argument))
}

fn move_variables(module: &mut Module, from: Block, to: Function) -> Option<()> {
    let start = Position::Start(module.entry_block(to)?);
    for variable in
        module.insts(from).filter(|&inst| module.op(inst).is_variable()).collect::<Vec<Inst>>()
    {
        module.move_inst(variable, start);
    }
    Some(())
}

/// Turns each return into a branch to the block of the call, and the call into its result.
fn join_exits(edit: &mut Edit<'_>, call: Inst, exits: &[Inst]) -> Option<()> {
    let tail = edit.module.label(edit.module.block_of(call)?);
    let mut incoming: Vec<(Id, Block)> = Vec::new();
    for &exit in exits {
        incoming.extend(edit.module.operand(exit, 0).non_zero().zip(edit.module.block_of(exit)));
        edit.module.rewrite(exit, Op::Branch, &[tail.0]);
    }
    let ty = edit.module.result_type(call);
    let result = match incoming[..] {
        [] => return edit.eliminate(call),
        [(only, _)] => only,
        _ => edit.builder().go_before(call).phi(ty, &incoming),
    };
    edit.replace(edit.module.result(call), result)
}
