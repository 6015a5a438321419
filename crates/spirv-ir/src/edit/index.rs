//! Keeps the indexes in step with the instructions.
//!
//! An edit takes an instruction out of the indexes that its change touches, makes the change,
//! and puts it back. There are two layers: ids (definitions and uses), which depend on the
//! instruction's words, and contents, which depend on its place too.

use spirv::Op;

use crate::handles::NIL;
use crate::query::declaration_key;
use crate::slots::WordKind;
use crate::{Id, Inst, Module, OpInfo, Parent, Section};

impl Module {
    /// Raises the bound so that it covers `id`.
    #[inline]
    pub fn cover(&mut self, id: Id) {
        self.header.bound = self.header.bound.max(id.0.saturating_add(1));
    }

    /// Uses the bound as a new id, and raises it. The id is of use only if it is below
    /// [`ID_LIMIT`](crate::ID_LIMIT).
    pub fn take_id(&mut self) -> Id {
        let id = Id(self.header.bound);
        self.cover(id);
        id
    }

    #[inline]
    pub(super) fn define(&mut self, inst: Inst) {
        let id = self.result(inst);
        if let Some(entry) = self.slots.entry_mut(id) {
            entry.definition = inst.0;
            self.cover(id);
        }
    }

    /// The id may have passed to another instruction already; then it stays defined.
    #[inline]
    pub(super) fn undefine(&mut self, inst: Inst) {
        let entry = self.slots.entry_mut(self.result(inst));
        if let Some(entry) = entry.filter(|entry| entry.definition == inst.0) {
            entry.definition = NIL;
        }
    }

    /// Stores the operands of an instruction whose slots are in no chain.
    pub(super) fn link_operands(&mut self, inst: Inst, words: &[u32], kinds: &[WordKind]) {
        let data = &mut self.insts[inst.index()];
        if data.start == NIL || words.len() > data.capacity as usize {
            // An instruction that grew once, such as a phi or an entry point, tends to again.
            let capacity = if data.start == NIL { words.len() } else { words.len() * 2 };
            data.start = self.slots.allocate(inst, capacity + 1);
            data.capacity = capacity as u32;
        }
        data.length = words.len() as u32;
        self.slots.fill(data.start, data.result_type.0, WordKind::Id);
        for (slot, (&word, &kind)) in (data.start + 1..).zip(words.iter().zip(kinds)) {
            self.slots.fill(slot, word, kind);
        }
        self.size += self.word_count(inst);
    }

    pub(super) fn unlink_operands(&mut self, inst: Inst) {
        let data = &self.insts[inst.index()];
        for slot in data.start..=data.start + data.length {
            self.slots.unlink(slot);
        }
        self.size -= self.word_count(inst);
    }

    pub(crate) fn word_count(&self, inst: Inst) -> usize {
        let data = &self.insts[inst.index()];
        let ids = usize::from(data.result != Id::NONE) + usize::from(data.result_type != Id::NONE);
        1 + ids + data.length as usize
    }

    /// Enters a placed instruction into the indexes of contents.
    #[inline]
    pub(super) fn register(&mut self, inst: Inst) {
        match self.parent(inst) {
            Parent::Section(Section::Globals) => self.register_declaration(inst),
            // A binary decorates types before it declares them, so this costs nothing in reading.
            Parent::Section(Section::Annotations) if self.shapes_summary(inst) => {
                self.resummarize();
            }
            Parent::Section(section) if section <= Section::Imports => self.add_to_preamble(inst),
            _ => self.note_control_flow(inst),
        }
    }

    #[inline]
    pub(super) fn unregister(&mut self, inst: Inst) {
        match self.parent(inst) {
            Parent::Section(Section::Globals) => self.unregister_declaration(inst),
            Parent::Section(section) if section <= Section::Imports => self.rebuild_preamble(inst),
            _ => self.note_control_flow(inst),
        }
    }

    #[inline]
    fn note_control_flow(&mut self, inst: Inst) {
        let op = self.op(inst);
        if let Some(block) = self.block_of(inst).filter(|_| op.is_terminator() || op.is_merge()) {
            self.outdate(block);
        }
    }

    /// Runs `change` on an instruction that keeps its place, with its contents out of the indexes.
    pub(super) fn reindex(&mut self, inst: Inst, change: impl FnOnce(&mut Module)) {
        assert!(self.contains(inst), "the instruction was removed");
        let shaped_summary = self.shapes_summary(inst);
        self.unregister(inst);
        change(self);
        self.register(inst);
        if shaped_summary {
            self.resummarize();
        }
    }

    /// Whether the summary of a type depends on this other instruction: it decorates the type,
    /// perhaps through a group, or it is the length of an array.
    pub(super) fn shapes_summary(&self, inst: Inst) -> bool {
        match self.parent(inst) {
            Parent::Section(Section::Annotations) => self.id_operands(inst).any(|(index, id)| {
                self.word_kind(inst, index) == WordKind::Target
                    && (self.summaries.contains_key(&id)
                        || self.op_of(id) == Some(Op::DecorationGroup))
            }),
            Parent::Section(Section::Globals) => {
                self.op(inst).is_constant() && self.is_used_by_later_type(inst)
            }
            _ => false,
        }
    }

    /// Never true of the last global, so reading a module does not summarize it again and again.
    fn is_used_by_later_type(&self, global: Inst) -> bool {
        self.plain_uses(self.result(global))
            .any(|found| self.op(found.user).is_type() && self.rank(global) < self.rank(found.user))
    }

    fn key_of(&self, inst: Inst) -> u64 {
        declaration_key(self.op(inst), self.result_type(inst), self.operands(inst))
    }

    fn register_declaration(&mut self, inst: Inst) {
        let key = self.key_of(inst);
        let rank = self.rank(inst);
        let order = &self.inst_order;
        let equal = self.declarations.entry(key).or_default();
        equal.insert(equal.partition_point(|other| order.sequence(other.0) < rank), inst);
        let op = self.op(inst);
        let id = self.result(inst);
        if op.is_type() && id != Id::NONE {
            let summary = self.summarize(id);
            let old = self.summaries.insert(id, summary);
            // Editing or replacing a type changes those that contain it.
            if old != Some(summary) && self.is_used_by_later_type(inst) {
                self.resummarize();
            }
        } else if self.shapes_summary(inst) {
            self.resummarize();
        }
    }

    fn unregister_declaration(&mut self, inst: Inst) {
        if let Some(equal) = self.declarations.get_mut(&self.key_of(inst)) {
            equal.retain(|other| *other != inst);
        }
    }
}
