//! Copying code under new ids, and what the copies lose.

use rustc_hash::FxHashMap;
use spirv_ir::BlockPosition;
use spirv_ir::spirv::Decoration;

use crate::prelude::*;
use crate::rules::lists::IdMap;

/// The new ids of copied code. An id that it does not know stays as it is.
#[derive(Default)]
pub(crate) struct Renaming(FxHashMap<Id, Id>);

impl Renaming {
    pub(crate) fn insert(&mut self, old: Id, new: Id) {
        self.0.insert(old, new);
    }

    /// Renames `old` to what a message's map says, or else to the next overflow id.
    pub(crate) fn draw(&mut self, old: Id, map: &IdMap, edit: &mut Edit) {
        self.insert(old, map.get(old).unwrap_or_else(|| edit.overflow_id()));
    }

    pub(crate) fn get(&self, id: Id) -> Id {
        self.0.get(&id).copied().unwrap_or(id)
    }
}

impl State {
    /// The ids that a map gives to `keys`. Overflow ids must make up for any that it lacks.
    pub(crate) fn mapped_ids(
        &self,
        map: &IdMap,
        keys: impl IntoIterator<Item = Id>,
    ) -> Result<Vec<u32>, Rejection> {
        let mut ids = Vec::new();
        for key in keys {
            match map.get(key) {
                Some(id) => ids.push(id.0),
                None => self.require_overflow_ids()?,
            }
        }
        Ok(ids)
    }

    /// For a message that lacks an id which it needs.
    pub(crate) fn require_overflow_ids(&self) -> Result<(), Rejection> {
        require!(self.has_overflow_ids(), "the message lacks a fresh id that it needs");
        Ok(())
    }

    /// Requires that all `offered` ids are fresh and distinct, and that those among them which
    /// are `used` can be defined.
    pub(crate) fn require_offered(
        &self,
        offered: impl IntoIterator<Item = u32>,
        used: impl IntoIterator<Item = u32>,
    ) -> Result<(), Rejection> {
        self.require_fresh_or_unused([], offered)?;
        self.require_fresh(used)
    }

    /// Whether an instruction could compute something else without the decorations of its result.
    /// Those that only allow a compiler to assume more can go.
    pub(crate) fn needs_its_decorations(&self, id: Id) -> bool {
        use Decoration::*;
        self.ir.decorations(id).any(|found| {
            !matches!(found.kind, RelaxedPrecision | NoSignedWrap | NoUnsignedWrap)
                && !matches!(found.kind, Restrict | RestrictPointer | Uniform | UniformId)
        })
    }

    /// Requires that the decorations of a result are valid on a phi or an extraction too.
    pub(crate) fn require_movable_decorations(&self, id: Id) -> Result<(), Rejection> {
        use Decoration::*;
        let is_tied = |kind| matches!(kind, NoSignedWrap | NoUnsignedWrap | FPRoundingMode);
        require!(
            !self.ir.decorations(id).any(|found| is_tied(found.kind)),
            "a decoration would move to an instruction that cannot have it"
        );
        Ok(())
    }

    /// Flags ids that [`Self::needs_its_decorations`], where some version of them will have none.
    pub(crate) fn flag_lost_decorations(
        &self,
        ids: impl IntoIterator<Item = Id>,
        found: &mut Hazards,
    ) {
        let is_dead = |id: Id| self.ir.defining_block(id).is_some_and(|home| self.is_dead(home));
        found.flag(
            ids.into_iter().any(|id| self.needs_its_decorations(id) && !is_dead(id)),
            "an instruction would lose a decoration that matters",
        );
    }
}

impl Edit<'_> {
    /// Adds a copy of a block, with the instructions that `keep` accepts.
    pub(crate) fn copy_block(
        &mut self,
        block: Block,
        at: BlockPosition,
        names: &Renaming,
        keep: impl Fn(Inst) -> bool,
    ) -> Block {
        let label = names.get(self.label(block));
        let copy = self.add_block(at, label);
        self.copy_contents(block, copy, names, keep);
        copy
    }

    /// Gives the copy of a block the line that stands before the original's label.
    pub(crate) fn copy_label_line(&mut self, block: Block, copy: Block) {
        let from = self.label_inst(block);
        let to = self.label_inst(copy);
        self.copy_location(from, to);
    }

    /// Appends to one block copies of the instructions of another that `keep` accepts.
    pub(crate) fn copy_contents(
        &mut self,
        from: Block,
        to: Block,
        names: &Renaming,
        keep: impl Fn(Inst) -> bool,
    ) {
        for inst in self.insts(from).filter(|&inst| keep(inst)).collect::<Vec<Inst>>() {
            self.copy_inst(inst, Position::End(to), |id| names.get(id));
        }
    }

    /// Ends a block with a branch.
    pub(crate) fn end_with_branch(&mut self, block: Block, target: Id) {
        self.insert_statement(Position::End(block), Op::Branch, &[target.0]);
    }

    /// Ends a block with an if/else that has no hints.
    pub(crate) fn end_with_selection(
        &mut self,
        block: Block,
        merge: Id,
        condition: Id,
        arms: [Id; 2],
    ) {
        let operands = [condition.0, arms[0].0, arms[1].0];
        self.insert_statement(Position::End(block), Op::SelectionMerge, &[merge.0, 0]);
        self.insert_statement(Position::End(block), Op::BranchConditional, &operands);
    }

    pub(crate) fn remove_terminator(&mut self, block: Block) {
        let terminator = self.terminator(block);
        self.remove(terminator);
    }
}

/// Requires that no use of `id` would be laid out before a definition that goes in or after
/// `block`. Only phis may look ahead, and only an unreachable block can be in the way.
pub(crate) fn require_no_use_before(
    ir: &Module,
    id: Id,
    block: Block,
    counts: impl Fn(Inst) -> bool,
) -> Result<(), Rejection> {
    let is_early = |user: Inst| {
        ir.op(user) != Op::Phi
            && ir.block_of(user).is_some_and(|home| ir.block_rank(home) < ir.block_rank(block))
    };
    require!(
        !ir.plain_uses(id).any(|found| is_early(found.user) && counts(found.user)),
        "an unreachable block would use a value before its definition"
    );
    Ok(())
}
