//! Code that is to be copied, or to be parted from the code that uses its values.
//!
//! Where there is a copy, it runs first. So a value of the original is the latest one wherever it is
//! available, and its synonyms and its learned range stay true.

use rustc_hash::FxHashSet;
use spirv_ir::spirv::{Decoration, StorageClass};
use spirv_ir::{BlockPosition, Use};

use crate::prelude::*;
use crate::rules::cloning::Renaming;

/// With more instructions than this, a step could run out of ids.
const MOST_INSTRUCTIONS: usize = 2000;

/// The decorations that a copy gets too. None has a parameter.
const COPIED: [Decoration; 5] = [
    Decoration::RelaxedPrecision,
    Decoration::NoContraction,
    Decoration::NonUniform,
    Decoration::NoSignedWrap,
    Decoration::NoUnsignedWrap,
];

pub(super) struct Body {
    /// In layout order.
    insts: Vec<Inst>,
    members: FxHashSet<Inst>,
}

impl Body {
    pub(super) fn new(insts: impl Iterator<Item = Inst>) -> Body {
        let insts: Vec<Inst> = insts.collect();
        Body { members: insts.iter().copied().collect(), insts }
    }

    pub(super) fn of(ir: &Module, blocks: &[Block]) -> Body {
        Body::new(blocks.iter().flat_map(|&block| ir.insts(block)))
    }

    pub(super) fn insts(&self) -> impl Iterator<Item = Inst> + '_ {
        self.insts.iter().copied()
    }

    fn outer_uses<'a>(&'a self, ir: &'a Module, inst: Inst) -> impl Iterator<Item = Use> + 'a {
        let uses = ir.result(inst).non_zero().into_iter().flat_map(|id| ir.plain_uses(id));
        uses.filter(|found| !self.members.contains(&found.user))
    }

    /// Requires that [`Self::spill`] can be done.
    pub(super) fn require_spillable(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let can_spill = |inst: Inst| {
            let mut uses = self.outer_uses(ir, inst);
            uses.all(|found| state.can_spill(ir.result(inst)) && place_of_load(ir, found).is_some())
        };
        require!(self.insts().all(can_spill), "a value cannot go through a variable");
        Ok(())
    }

    /// Requires that it can be copied, and is small enough for that.
    pub(super) fn require_copyable(&self, ir: &Module) -> Result<(), Rejection> {
        let is_plain =
            |inst: Inst| ir.decorations(ir.result(inst)).all(|own| COPIED.contains(&own.kind));
        let uses: usize = self.insts().map(|inst| self.outer_uses(ir, inst).count()).sum();
        require!(
            self.insts.len() + uses <= MOST_INSTRUCTIONS && self.insts().all(is_plain),
            "the code cannot be copied"
        );
        Ok(())
    }

    /// Which invocations run an instruction together depends on the shape of the code round it.
    pub(super) fn flag_convergent(&self, state: &State, found: &mut Hazards) {
        found.flag(
            state.any_convergent(self.insts()),
            "a convergent instruction would run in divergent control flow",
        );
    }

    /// Stores each value that is used outside, and has those uses load it.
    pub(super) fn spill(&self, edit: &mut Edit) {
        for inst in self.insts() {
            let mut uses: Vec<Use> = self.outer_uses(edit, inst).collect();
            uses.sort_unstable();
            if !uses.is_empty() {
                spill_value(edit, inst, &uses);
            }
        }
    }
}

/// Stores the result of an instruction in a new variable, and has some of its uses load that.
fn spill_value(edit: &mut Edit, inst: Inst, uses: &[Use]) {
    let Some(next) = edit.next(inst) else { return };
    let value = edit.result(inst);
    let ty = edit.result_type(inst);
    // Other phis may follow a phi.
    let after = edit.insts_from(next).find(|&own| edit.can_insert_before(own)).unwrap_or(next);
    let mut code = edit.before(after);
    let variable = code.variable(StorageClass::Function, ty, None);
    code.store(variable, value);
    for &found in uses {
        let (at, index) = place_of_load(edit, found).expect("the check found a place");
        let loaded = edit.before(at).load(variable);
        edit.set_operand(found.user, index, loaded.0);
    }
}

/// The instruction that the load goes before, and the operand that it replaces.
fn place_of_load(ir: &Module, found: Use) -> Option<(Inst, usize)> {
    let index = found.operand?;
    let at = ir.insertion_point_for_use(found.user, index)?;
    Some((at, index))
}

/// The last of some blocks. There must be one.
pub(super) fn last_of(blocks: &[Block]) -> Block {
    *blocks.last().expect("there is a block")
}

/// Moves blocks to follow one that dominates them all, so that new blocks have a clear place.
pub(super) fn gather(edit: &mut Edit, first: Block, blocks: &[Block]) {
    let mut previous = first;
    for &block in blocks {
        edit.move_block(block, BlockPosition::After(previous));
        previous = block;
    }
}

/// Copies blocks to stand before another. Gives the copy of each, in the same order.
pub(super) fn copy(edit: &mut Edit, blocks: &[Block], before: Block) -> Vec<Block> {
    let names = new_names(edit, blocks);
    let mut copies = Vec::new();
    for &block in blocks {
        let copy = edit.copy_block(block, BlockPosition::Before(before), &names, |_| true);
        edit.inherit_deadness(copy, block);
        copy_decorations(edit, block, &names);
        copies.push(copy);
    }
    copies
}

/// A new id for each label, and then for each result.
fn new_names(edit: &mut Edit, blocks: &[Block]) -> Renaming {
    let labels = blocks.iter().map(|&block| edit.label(block));
    let results = blocks.iter().flat_map(|&block| edit.insts(block)).map(|inst| edit.result(inst));
    let old_ids: Vec<Id> = labels.chain(results).filter_map(Id::non_zero).collect();
    let mut names = Renaming::default();
    for old in old_ids {
        let new = edit.code().new_id();
        names.insert(old, new);
    }
    names
}

fn copy_decorations(edit: &mut Edit, block: Block, names: &Renaming) {
    let results: Vec<Id> = edit.insts(block).map(|inst| edit.result(inst)).collect();
    for old in results {
        for kind in COPIED {
            if edit.has_decoration(old, kind) {
                edit.decorate(names.get(old), kind);
            }
        }
    }
}
