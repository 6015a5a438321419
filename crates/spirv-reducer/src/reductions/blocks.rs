//! Removes the labels, jumps and merge instructions that say nothing.

use spirv_ir::spirv::Op;
use spirv_ir::{Block, Id, Inst, Module, Position};

use super::{Sites, all_blocks};
use crate::edit::{Edit, View};

/// The only block that leads to this one, if it leads nowhere else.
fn sole_parent(module: &Module, block: Block) -> Option<Block> {
    let [parent] = module.predecessors(block)[..] else { return None };
    let is_plain =
        module.header_of_merge(block).is_none() && module.jump_target(parent) == Some(block);
    let has_two_merges = module.is_header(parent) && module.is_header(block);
    (is_plain && !has_two_merges && parent != block).then_some(parent)
}

pub(super) fn merges(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for block in all_blocks(module).filter(|&block| sole_parent(module, block).is_some()) {
        let label = module.label(block);
        sites.add(label, move |edit| merge_into_parent(edit, label));
    }
}

fn merge_into_parent(edit: &mut Edit<'_>, label: Id) -> Option<()> {
    let block = edit.module.block(label)?;
    let parent = sole_parent(&edit.module, block)?;
    for phi in edit.module.phis(block).collect::<Vec<Inst>>() {
        edit.replace(edit.module.result(phi), edit.module.operand(phi, 0))?;
    }
    let module = &mut edit.module;
    let loop_merge = module.merge_inst(parent);
    module.remove(module.terminator(parent));
    for inst in module.insts(block).collect::<Vec<Inst>>() {
        module.move_inst(inst, Position::End(parent));
    }
    if let Some(loop_merge) = loop_merge {
        // Nothing may stand between the two.
        module.keep_markers(module.terminator(parent), |_| false);
        module.move_inst(loop_merge, Position::Before(module.terminator(parent)));
    }
    module.strip_annotations(label);
    module.replace_uses(label, module.label(parent));
    module.remove_block(block);
    Some(())
}

/// Where a block jumps that holds nothing else.
fn bypass_target(module: &Module, block: Block) -> Option<Block> {
    let is_empty = module.first_inst(block) == module.terminator(block);
    let is_plain = !module.is_merge_or_continue(block) && !module.predecessors(block).is_empty();
    module.jump_target(block).filter(|&target| is_empty && is_plain && target != block)
}

pub(super) fn bypasses(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for block in all_blocks(module).filter(|&block| bypass_target(module, block).is_some()) {
        let label = module.label(block);
        sites.add(label, move |edit| bypass(edit, label));
    }
}

fn bypass(edit: &mut Edit<'_>, label: Id) -> Option<()> {
    let module = &mut edit.module;
    let block = module.block(label)?;
    let target = bypass_target(module, block)?;
    for parent in module.distinct_predecessors(block) {
        for phi in module.phis(target).collect::<Vec<Inst>>() {
            // A phi can tell two ways apart only while they come from two blocks.
            module.phi_value(phi, parent).is_none().then_some(())?;
            let value = module.phi_value(phi, block)?;
            module.push_operands(phi, &[value.0, module.label(parent).0]);
        }
    }
    module.remove_phi_parent(target, label);
    module.strip_annotations(label);
    module.replace_uses(label, module.label(target));
    module.remove_block(block);
    Some(())
}

/// A branch that breaks or continues needs no merge block.
pub(super) fn needless_merges(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for block in all_blocks(module) {
        let is_conditional = module.op(module.terminator(block)) == Op::BranchConditional;
        if !is_conditional || !module.is_header(block) || module.is_loop_header(block) {
            continue;
        }
        let label = module.label(block);
        sites.add(label, move |edit| {
            let block = edit.module.block(label)?;
            edit.delete(edit.module.merge_inst(block)?);
            edit.tidy(edit.module.function_of(block))
        });
    }
}
