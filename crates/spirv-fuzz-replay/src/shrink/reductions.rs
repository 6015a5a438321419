//! Edits that make a function smaller and keep it valid. What it computes may change, as nothing
//! depends on that.

use spirv_ir::spirv::Op;
use spirv_ir::{Block, Contains, Function, Id, Inst, Module, OpInfo, Position};

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    /// Go from a header straight to its merge block.
    Collapse(Block),
    /// Always take this way out of a selection's header.
    Choose(Block, usize),
    /// Remove an instruction. What used its result gets a zero of its type.
    Remove(Inst),
    /// Append a block to the one block that leads to it.
    Merge(Block),
}

/// Lists the reductions of one sort.
pub(super) type List = fn(&Module, Function) -> Vec<Reduction>;

/// The sorts, those that remove the most first.
pub(super) const LISTS: [List; 4] = [
    |ir, function| {
        ir.blocks(function).filter(|&block| ir.is_header(block)).map(Reduction::Collapse).collect()
    },
    |ir, function| {
        let headers =
            ir.blocks(function).filter(|&block| ir.is_header(block) && !ir.is_loop_header(block));
        headers
            .flat_map(|header| {
                (0..ir.successors(header).count()).map(move |way| Reduction::Choose(header, way))
            })
            .collect()
    },
    // Users go before what they use.
    |ir, function| {
        ir.blocks(function)
            .rev()
            .flat_map(|block| ir.insts(block).rev())
            .map(Reduction::Remove)
            .collect()
    },
    |ir, function| ir.blocks(function).map(Reduction::Merge).collect(),
];

impl Reduction {
    /// `None` if it does not apply, as after an earlier reduction. The function must be verified
    /// afterwards.
    pub(super) fn apply(self, ir: &mut Module, function: Function) -> Option<()> {
        match self {
            Reduction::Remove(inst) if ir.contains(inst) => remove(ir, inst),
            Reduction::Collapse(header) if ir.contains_block(header) => {
                jump(ir, function, header, ir.merge_block(header)?)
            }
            Reduction::Choose(header, way) if ir.contains_block(header) && ir.is_header(header) => {
                let target = ir.successors(header).nth(way)?;
                jump(ir, function, header, target)
            }
            Reduction::Merge(block) if ir.contains_block(block) => merge(ir, block),
            _ => None,
        }
    }
}

/// A value that any plain use accepts: zero is in range as an index.
fn zero_like(ir: &Module, ty: Id) -> Option<Id> {
    let is_plain = !ir.type_contains(ty, Contains::POINTER | Contains::OPAQUE);
    let of_type = ir
        .plain_uses(ty)
        .filter(|found| found.operand.is_none())
        .map(|found| ir.result(found.user));
    of_type.filter(|&id| is_plain && ir.is_zero_constant(id)).min()
}

fn remove(ir: &mut Module, inst: Inst) -> Option<()> {
    let op = ir.op(inst);
    let result = ir.result(inst);
    if op.is_terminator() || op.is_merge() {
        return None;
    }
    if ir.uses(result).next().is_some() {
        ir.replace_uses(result, zero_like(ir, ir.result_type(inst))?);
    }
    ir.remove(inst);
    Some(())
}

/// Turns a header into a plain jump, and removes the blocks that nothing leads to any more.
fn jump(ir: &mut Module, function: Function, header: Block, target: Block) -> Option<()> {
    let label = ir.label(header);
    let is_new_edge = !ir.predecessors(target).contains(&header);
    let phis: Vec<Inst> = ir.phis(target).filter(|_| is_new_edge).collect();
    let values =
        phis.iter().map(|&phi| zero_like(ir, ir.result_type(phi))).collect::<Option<Vec<Id>>>()?;
    let merge = ir.merge_inst(header)?;
    for (phi, value) in phis.into_iter().zip(values) {
        ir.push_operands(phi, &[value.0, label.0]);
    }
    for other in ir.successors(header).filter(|&other| other != target).collect::<Vec<Block>>() {
        ir.remove_phi_parent(other, label);
    }
    ir.remove(merge);
    ir.rewrite(ir.terminator(header), Op::Branch, &[ir.label(target).0]);

    let lost: Vec<Block> =
        ir.blocks(function).filter(|&block| !ir.is_structurally_reachable(block)).collect();
    for &block in &lost {
        for successor in ir.successors(block).collect::<Vec<Block>>() {
            ir.remove_phi_parent(successor, ir.label(block));
        }
    }
    let defined: Vec<(Id, Id)> = lost
        .iter()
        .flat_map(|&block| ir.insts(block))
        .map(|inst| (ir.result(inst), ir.result_type(inst)))
        .collect();
    lost.into_iter().for_each(|block| ir.remove_block(block));
    for (id, ty) in defined {
        let zero = ir.uses(id).next().and_then(|_| zero_like(ir, ty));
        if let Some(zero) = zero {
            ir.replace_uses(id, zero);
        }
    }
    Some(())
}

fn merge(ir: &mut Module, block: Block) -> Option<()> {
    let [before] = *ir.predecessors(block) else { return None };
    let is_plain = |block: Block| !ir.is_merge_or_continue(block) && !ir.is_loop_header(block);
    if before == block
        || ir.jump_target(before).is_none()
        || ir.is_header(before)
        || !is_plain(block)
        || ir.phis(block).next().is_some()
    {
        return None;
    }
    ir.rename_parent_in_successors(block, ir.label(block), ir.label(before));
    ir.remove(ir.terminator(before));
    for inst in ir.insts(block).collect::<Vec<Inst>>() {
        ir.move_inst(inst, Position::End(before));
    }
    ir.remove_block(block);
    Some(())
}
