//! Gives functions a single return, which lets them be inlined.

use spirv_fuzz_proto::steps::{
    AddEarlyTerminatorWrapper, MergeFunctionReturns, WrapEarlyTerminatorInFunction,
};
use spirv_fuzz_proto::{ReturnMergingInfo, UInt32Pair};
use spirv_fuzz_transformations::functions::{Exits, find_wrapper, is_early_terminator};

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("merge_function_returns", run).recommends(&["inline_functions"]);

const MERGE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(MERGE);
    fuzzer.each(functions, merge);
}

fn merge(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let ir = fuzzer.ir();
    let entry = ir.entry_block(function)?;
    let ending = |block: Block| ir.op(ir.terminator(block));
    let leaves = |op: Op| op.is_return() || is_early_terminator(op);
    let mut ends: Vec<Block> =
        ir.blocks(function).filter(|&b| leaves(ending(b)) && ir.is_reachable(b)).collect();
    (ends.len() > 1).then_some(())?;
    ends.retain(|&block| is_early_terminator(ending(block)));
    for block in ends {
        wrap_terminator(fuzzer, block);
    }

    let exits = Exits::new(fuzzer.ir(), function);
    let is_fit = exits.returning.len() > 1 && exits.merges().all(|m| fuzzer.ir().is_reachable(m));
    is_fit.then_some(())?;
    fuzzer.bool_constant(true, Relevant)?;
    fuzzer.bool_constant(false, Relevant)?;
    if fuzzer.ir().jump_target(entry).is_none() {
        fuzzer.split_after_prologue(entry)?;
    }
    exits.merges().try_for_each(|block| empty_merge_block(fuzzer, block))?;

    let exits = Exits::new(fuzzer.ir(), function);
    let return_type = value_returned(fuzzer.ir(), function);
    let step = MergeFunctionReturns {
        function_id: fuzzer.ir().function_id(function).0,
        outer_header_id: fuzzer.fresh(),
        unreachable_continue_id: fuzzer.fresh(),
        outer_return_id: fuzzer.fresh(),
        return_val_id: return_type.map_or(0, |_| fuzzer.fresh()),
        any_returnable_val_id: match return_type.filter(|_| exits.merges().next().is_some()) {
            Some(ty) => any_value(fuzzer, entry, ty)?,
            None => 0,
        },
        return_merging_info: exits
            .merges()
            .map(|block| merging_info(fuzzer, entry, block, return_type.is_some()))
            .collect::<Option<_>>()?,
    };
    fuzzer.emit(step)
}

fn value_returned(ir: &Module, function: Function) -> Option<Id> {
    Some(ir.return_type(function)).filter(|&ty| ir.ty(ty) != Type::Void)
}

/// Makes a block end in a return, after a call to a function with its former terminator.
fn wrap_terminator(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let ir = fuzzer.ir();
    let terminator = ir.terminator(block);
    let op = ir.op(terminator);
    let return_type = value_returned(ir, ir.function_of(block));
    if find_wrapper(ir, op).is_none() {
        fuzzer.function_type(fuzzer.ir().void_type()?, &[])?;
        let label_fresh_id = fuzzer.fresh();
        fuzzer.define(|function_fresh_id| AddEarlyTerminatorWrapper {
            function_fresh_id,
            label_fresh_id,
            opcode: op as u32,
        })?;
    }
    let step = WrapEarlyTerminatorInFunction {
        returned_value_id: return_type.map_or(Some(Id::NONE), |ty| fuzzer.filler(ty))?.0,
        early_terminator_instruction: fuzzer.at(terminator),
        fresh_id: fuzzer.fresh(),
    };
    fuzzer.emit(step)
}

/// Leaves only phis and a branch in the merge block of a loop.
fn empty_merge_block(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let ir = fuzzer.ir();
    if ir.is_loop_header(block) {
        fuzzer.add_preheader(block)?;
    } else if ir.op(ir.first_insertion_point(block)) != Op::Branch {
        fuzzer.split_after_prologue(block)?;
    }
    Some(())
}

/// A value that is available everywhere after the function's first block. It is never read.
fn any_value(fuzzer: &mut Fuzzer<'_>, entry: Block, ty: Id) -> Option<u32> {
    let found = fuzzer.pick(fuzzer.ir().terminator(entry), Pool::Type(ty), |_, _| true);
    found.or_else(|| fuzzer.undef(ty)).map(|id| id.0)
}

fn merging_info(
    fuzzer: &mut Fuzzer<'_>,
    entry: Block,
    block: Block,
    returns_value: bool,
) -> Option<ReturnMergingInfo> {
    let ir = fuzzer.ir();
    let phis: Vec<(Id, Id)> =
        ir.phis(block).map(|phi| (ir.result(phi), ir.result_type(phi))).collect();
    Some(ReturnMergingInfo {
        merge_block_id: ir.label(block).0,
        is_returning_id: fuzzer.fresh(),
        maybe_return_val_id: if returns_value { fuzzer.fresh() } else { 0 },
        opphi_to_suitable_id: phis
            .into_iter()
            .map(|(id, ty)| Some(UInt32Pair { first: id.0, second: any_value(fuzzer, entry, ty)? }))
            .collect::<Option<_>>()?,
    })
}
