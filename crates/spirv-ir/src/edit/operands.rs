//! Changing instructions in place. They keep their handle, line and scope.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::Op;

use crate::{Id, Inst, Module, OpInfo, Parent, Use, grammar};

impl Module {
    /// Replaces the opcode and all operands.
    pub fn rewrite(&mut self, inst: Inst, op: Op, operands: &[u32]) {
        self.rewrite_raw(inst, op as u16, operands);
    }

    /// Replaces all operands.
    pub fn set_operands(&mut self, inst: Inst, operands: &[u32]) {
        self.rewrite_raw(inst, self.opcode(inst), operands);
    }

    fn rewrite_raw(&mut self, inst: Inst, opcode: u16, operands: &[u32]) {
        let kinds = self.classify(opcode, self.result_type(inst), operands);
        self.reindex(inst, |module| {
            module.unlink_operands(inst);
            let data = &mut module.insts[inst.index()];
            data.op = grammar::op_or_nop(opcode);
            data.opcode = opcode;
            module.link_operands(inst, operands, &kinds);
        });
    }

    /// Changes the operands through a closure, which may add and remove some.
    pub fn edit_operands(&mut self, inst: Inst, change: impl FnOnce(&mut Vec<u32>)) {
        let mut operands = self.operands(inst).to_vec();
        change(&mut operands);
        self.set_operands(inst, &operands);
    }

    /// Appends operand words.
    pub fn push_operands(&mut self, inst: Inst, words: &[u32]) {
        self.edit_operands(inst, |operands| operands.extend_from_slice(words));
    }

    /// Replaces one operand word.
    ///
    /// # Panics
    /// If the instruction has no such word.
    pub fn set_operand(&mut self, inst: Inst, index: usize, word: u32) {
        if !self.is_id_operand(inst, index) {
            // A literal can decide what the words after it are.
            return self.edit_operands(inst, |operands| operands[index] = word);
        }
        let slot = self.slot(inst, index);
        let is_condition =
            index == 0 && matches!(self.op(inst), Op::BranchConditional | Op::Switch);
        let is_edge = (self.op(inst).is_branch() || self.op(inst).is_merge()) && !is_condition;
        if is_edge || !matches!(self.parent(inst), Parent::Block(_)) {
            self.reindex(inst, |module| module.refill(slot, word));
        } else {
            self.refill(slot, word);
        }
    }

    /// Gives an instruction, label or function another result id. Uses are left alone.
    pub fn set_result(&mut self, inst: Inst, result: Id) {
        let labelled = self.block_of(inst).filter(|_| self.op(inst) == Op::Label);
        labelled.into_iter().for_each(|block| self.outdate_with_users(block));
        self.reindex(inst, |module| {
            module.undefine(inst);
            module.summaries.remove(&module.result(inst));
            module.size -= module.word_count(inst);
            module.insts[inst.index()].result = result;
            module.size += module.word_count(inst);
            module.define(inst);
        });
        labelled.into_iter().for_each(|block| self.outdate_with_users(block));
    }

    /// Gives an instruction another result type.
    pub fn set_result_type(&mut self, inst: Inst, result_type: Id) {
        self.reindex(inst, |module| {
            module.size -= module.word_count(inst);
            module.insts[inst.index()].result_type = result_type;
            module.size += module.word_count(inst);
            module.refill(module.insts[inst.index()].start, result_type.0);
        });
    }

    /// Passes each id operand through `rename`. The result and its type are left alone.
    pub fn rename_operands(&mut self, inst: Inst, mut rename: impl FnMut(Id) -> Id) {
        for index in 0..self.operands(inst).len() {
            if self.is_id_operand(inst, index) {
                let old = self.operand(inst, index);
                let new = rename(old);
                if new != old {
                    self.set_operand(inst, index, new.0);
                }
            }
        }
    }

    /// Rewrites every use of `old`, result types, names, decorations and interfaces included.
    /// A decoration group that was applied to both ids is then applied to `new` once.
    pub fn replace_uses(&mut self, old: Id, new: Id) {
        self.replace_uses_where(old, new, |_, _| true);
    }

    /// Rewrites the uses of `old` that `wanted` accepts. All are judged before any changes.
    pub fn replace_uses_where(
        &mut self,
        old: Id,
        new: Id,
        mut wanted: impl FnMut(&Module, Use) -> bool,
    ) {
        let uses: SmallVec<[Use; 8]> =
            self.uses(old).filter(|&found| wanted(self, found)).collect();
        for found in &uses {
            match found.operand {
                Some(index) => self.set_operand(found.user, index, new.0),
                None => self.set_result_type(found.user, new),
            }
        }
        // Dropping an entry moves the operands after it, so this comes last.
        for found in uses {
            match self.op(found.user) {
                Op::GroupDecorate => self.drop_repeated_target(found.user, new, 1),
                Op::GroupMemberDecorate => self.drop_repeated_target(found.user, new, 2),
                _ => {}
            }
        }
    }

    /// Keeps the first of equal entries for `target`, as the validator refuses a repeat.
    fn drop_repeated_target(&mut self, application: Inst, target: Id, entry_words: usize) {
        let Some((&group, entries)) = self.operands(application).split_first() else { return };
        let mut met = FxHashSet::default();
        let kept =
            entries.chunks(entry_words).filter(|&entry| entry[0] != target.0 || met.insert(entry));
        let words: Vec<u32> = std::iter::once(group).chain(kept.flatten().copied()).collect();
        if words.len() < self.operands(application).len() {
            self.set_operands(application, &words);
        }
    }

    fn refill(&mut self, slot: u32, word: u32) {
        let kind = self.slots.kind(slot);
        self.slots.unlink(slot);
        self.slots.fill(slot, word, kind);
    }
}
