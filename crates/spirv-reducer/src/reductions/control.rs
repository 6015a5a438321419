//! Takes away branches, cases, loops and whole constructs.

use std::ops::Range;

use spirv_ir::spirv::Op;
use spirv_ir::{Block, Id, Inst, Module, OperandKind};

use super::{Sites, all_blocks};
use crate::edit::{Edit, View};

/// The different labels that a block can go on to.
fn ways(module: &Module, block: Block) -> Vec<Id> {
    let mut labels: Vec<Id> = module.successors(block).map(|next| module.label(next)).collect();
    labels.sort_unstable();
    labels.dedup();
    labels
}

fn forks(module: &Module) -> impl Iterator<Item = Block> + '_ {
    all_blocks(module).filter(|&block| {
        matches!(module.op(module.terminator(block)), Op::BranchConditional | Op::Switch)
    })
}

/// Makes a block go to one place. It stays the header of a loop, but not of a selection.
fn go_only_to(edit: &mut Edit<'_>, from: Id, to: Id) -> Option<()> {
    let block = edit.module.block(from)?;
    edit.module.successors(block).find(|&next| edit.module.label(next) == to)?;
    if edit.module.is_header(block) && !edit.module.is_loop_header(block) {
        return dissolve(edit, block, to);
    }
    edit.module.rewrite(edit.module.terminator(block), Op::Branch, &[to.0]);
    edit.tidy(edit.module.function_of(block))
}

/// Makes a header a plain block that goes to `to`.
fn dissolve(edit: &mut Edit<'_>, header: Block, to: Id) -> Option<()> {
    let merge = edit.module.merge_block(header)?;
    edit.delete(edit.module.merge_inst(header)?);
    edit.module.rewrite(edit.module.terminator(header), Op::Branch, &[to.0]);
    edit.restructure(header, merge)
}

/// The ways into blocks that never ran.
pub(super) fn never_taken(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for block in forks(module).filter(|&block| view.trace.has_run(module.label(block))) {
        let label = module.label(block);
        let (taken, untaken): (Vec<Id>, Vec<Id>) =
            ways(module, block).into_iter().partition(|&way| view.trace.has_run(way));
        match taken[..] {
            _ if untaken.is_empty() => {}
            [only] => sites.add((label, only), move |edit| go_only_to(edit, label, only)),
            _ => sites.add((label, untaken.clone()), move |edit| drop_cases(edit, label, &untaken)),
        }
    }
}

pub(super) fn constructs(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for header in all_blocks(module).filter(|&block| module.is_header(block)) {
        let label = module.label(header);
        sites.add(label, move |edit| skip_construct(edit, label));
    }
}

fn skip_construct(edit: &mut Edit<'_>, label: Id) -> Option<()> {
    let header = edit.module.block(label)?;
    let merge = edit.module.merge_block(header)?;
    if edit.module.is_reachable(merge) {
        return dissolve(edit, header, edit.module.label(merge));
    }
    // Code that could not be reached is not what the construct leads to.
    leave_function(edit, header)?;
    edit.tidy(edit.module.function_of(header))
}

/// Ends a header with a return.
fn leave_function(edit: &mut Edit<'_>, header: Block) -> Option<()> {
    let returns = edit.module.return_type(edit.module.function_of(header));
    edit.delete(edit.module.merge_inst(header)?);
    let terminator = edit.module.terminator(header);
    if edit.module.op_of(returns) == Some(Op::TypeVoid) {
        edit.module.rewrite(terminator, Op::Return, &[]);
    } else {
        let value = edit.zero(returns)?;
        edit.module.rewrite(terminator, Op::ReturnValue, &[value.0]);
    }
    Some(())
}

/// Each way of each fork as the only one. The first ways of all forks come first, as a batch can
/// take only one of each.
pub(super) fn branches(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let mut choices: Vec<(usize, Id, Id)> = Vec::new();
    for block in forks(module) {
        let mut ways = ways(module, block);
        // To go straight to the merge block is to skip the construct.
        ways.retain(|&way| module.block(way) != module.merge_block(block));
        choices.extend(
            ways.into_iter().enumerate().map(|(rank, way)| (rank, module.label(block), way)),
        );
    }
    choices.sort_by_key(|&(rank, ..)| rank);
    for (_, from, to) in choices {
        sites.add((from, to), move |edit| go_only_to(edit, from, to));
    }
}

/// The operand of `OpSwitch` that has the default. The selector comes before it, and the cases after.
const DEFAULT: usize = 1;

/// The words of each case of a switch. The last is its label.
fn case_words(module: &Module, switch: Inst) -> Vec<Range<usize>> {
    let operands = module.logical_operands(switch).unwrap_or_default();
    let values =
        operands.into_iter().skip(DEFAULT + 1).filter(|operand| operand.kind != OperandKind::IdRef);
    values.map(|value| value.words.start..value.words.end + 1).collect()
}

/// Takes the ways to some blocks from a switch. Its default then leads to the merge block.
fn drop_cases(edit: &mut Edit<'_>, header: Id, targets: &[Id]) -> Option<()> {
    let module = &mut edit.module;
    let block = module.block(header)?;
    let switch = Some(module.terminator(block)).filter(|&inst| module.op(inst) == Op::Switch)?;
    let mut operands = module.operands(switch).to_vec();
    for words in case_words(module, switch).into_iter().rev() {
        if targets.contains(&Id(operands[words.end - 1])) {
            operands.drain(words);
        }
    }
    if targets.contains(&Id(operands[DEFAULT])) {
        operands[DEFAULT] = module.label(module.merge_block(block)?).0;
    }
    module.set_operands(switch, &operands);
    edit.tidy(edit.module.function_of(block))
}

pub(super) fn cases(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for block in forks(module).filter(|&block| module.op(module.terminator(block)) == Op::Switch) {
        let label = module.label(block);
        for way in ways(module, block) {
            sites.add((label, way), move |edit| drop_cases(edit, label, &[way]));
        }
    }
}

/// The blocks that shape a loop.
struct Loop {
    header: Block,
    merge: Block,
    continue_target: Block,
    latch: Block,
}

impl Loop {
    fn at(module: &Module, label: Id) -> Option<Loop> {
        let header = module.block(label)?;
        Some(Loop {
            header,
            merge: module.merge_block(header)?,
            continue_target: module.continue_target(header)?,
            latch: module.back_edge_block(header)?,
        })
    }

    /// Sends the back edge to the merge block, and takes the loop's declaration away.
    fn open(&self, edit: &mut Edit<'_>) -> Option<()> {
        edit.delete(edit.module.merge_inst(self.header)?);
        let merge = edit.module.label(self.merge);
        edit.module.rewrite(edit.module.terminator(self.latch), Op::Branch, &[merge.0]);
        edit.restructure(self.header, self.merge)
    }
}

fn loop_labels(module: &Module) -> impl Iterator<Item = Id> + '_ {
    all_blocks(module)
        .filter(|&block| module.is_loop_header(block))
        .map(|block| module.label(block))
}

/// The body as straight code: no test leaves it early, and what follows sees its results.
pub(super) fn loops_once(view: &View<'_>, sites: &mut Sites) {
    for label in loop_labels(view.module) {
        sites.add(label, move |edit| {
            let shape = Loop::at(&edit.module, label)?;
            drop_exit_tests(&mut edit.module, &shape);
            use_next_values(&mut edit.module, &shape);
            shape.open(edit)
        });
    }
}

fn drop_exit_tests(module: &mut Module, shape: &Loop) {
    let merge = module.label(shape.merge);
    for block in module.distinct_predecessors(shape.merge) {
        let stays = ways(module, block).into_iter().find(|&way| way != merge);
        let is_test = block != shape.latch && (block == shape.header || !module.is_header(block));
        if let Some(stays) = stays.filter(|_| is_test) {
            if !module.predecessors(shape.merge).contains(&shape.latch) {
                module.rename_phi_parent(
                    shape.merge,
                    module.label(block),
                    module.label(shape.latch),
                );
            }
            module.rewrite(module.terminator(block), Op::Branch, &[stays.0]);
        }
    }
}

/// Behind the loop, each of its phis gives way to the value that the back edge brought.
fn use_next_values(module: &mut Module, shape: &Loop) {
    let is_inside = |module: &Module, block: Block| {
        let mut loops = std::iter::successors(Some(block), |&block| module.containing_loop(block));
        loops.any(|header| header == shape.header)
    };
    for phi in module.phis(shape.header).collect::<Vec<Inst>>() {
        let Some(next) = module.phi_value(phi, shape.latch) else { continue };
        module.replace_uses_where(module.result(phi), next, |module, found| {
            module.block_of(found.user).is_some_and(|block| !is_inside(module, block))
        });
    }
}

/// The body at most once: its tests stay, and to continue is to leave.
pub(super) fn loops_to_selections(view: &View<'_>, sites: &mut Sites) {
    for label in loop_labels(view.module) {
        sites.add((label, "with the continue part"), move |edit| {
            Loop::at(&edit.module, label)?.open(edit)
        });
    }
    for label in loop_labels(view.module) {
        sites.add(label, move |edit| open_without_continue_part(edit, label));
    }
}

fn open_without_continue_part(edit: &mut Edit<'_>, header: Id) -> Option<()> {
    let shape = Loop::at(&edit.module, header)?;
    if shape.continue_target == shape.header {
        return None;
    }
    let target = edit.module.label(shape.continue_target);
    let merge = edit.module.label(shape.merge);
    for block in edit.module.distinct_predecessors(shape.continue_target) {
        let branch = edit.module.terminator(block);
        edit.module.rename_operands(branch, |id| if id == target { merge } else { id });
    }
    shape.open(edit)
}
