//! Operand words, and the def-use chains that run through them.

use crate::arena::Arena;
use crate::handles::{ID_LIMIT, Id, Inst, NIL, link};

/// What one operand word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Id,
    /// An id that a name or decoration describes. These have a chain of their own, so that
    /// finding the decorations of a constant does not walk its many other uses.
    Target,
    Literal,
    /// A later word of a string or a wide number.
    Continuation,
}

impl WordKind {
    #[inline]
    pub(crate) fn is_id(self) -> bool {
        matches!(self, WordKind::Id | WordKind::Target)
    }
}

#[derive(Clone, Copy)]
struct Slot {
    owner: Inst,
    previous: u32,
    next: u32,
    kind: WordKind,
}

#[derive(Clone, Copy)]
pub(crate) struct IdEntry {
    /// An `Inst`, `NIL` or `DEFINED_BY_MARKER`.
    pub definition: u32,
    pub first_use: u32,
    pub first_annotation: u32,
}

/// The id belongs to a line or scope marker, which has no handle.
pub(crate) const DEFINED_BY_MARKER: u32 = NIL - 1;
const UNUSED: IdEntry = IdEntry { definition: NIL, first_use: NIL, first_annotation: NIL };

/// One pool for the words of all instructions. An instruction that outgrows its run of slots
/// gets a new run at the end.
#[derive(Clone, Default)]
pub(crate) struct Slots {
    pub words: Arena<u32>,
    slots: Arena<Slot>,
    ids: Arena<IdEntry>,
}

impl Slots {
    pub(crate) fn reserve(&mut self, words: usize) {
        self.words.reserve(words);
        self.slots.reserve(words);
    }

    /// Adds `count` unlinked slots and returns the first.
    pub(crate) fn allocate(&mut self, owner: Inst, count: usize) -> u32 {
        let start = self.words.len();
        self.words.resize(start + count, 0);
        let empty = Slot { owner, previous: NIL, next: NIL, kind: WordKind::Literal };
        self.slots.resize(start + count, empty);
        start as u32
    }

    #[inline]
    pub(crate) fn kind(&self, slot: u32) -> WordKind {
        self.slots[slot as usize].kind
    }

    #[inline]
    pub(crate) fn owner(&self, slot: u32) -> Inst {
        self.slots[slot as usize].owner
    }

    #[inline]
    pub(crate) fn entry(&self, id: Id) -> IdEntry {
        self.ids.get(id.0 as usize).copied().unwrap_or(UNUSED)
    }

    /// `None` for numbers that cannot be ids, so that a wild operand costs no memory.
    #[inline]
    pub(crate) fn entry_mut(&mut self, id: Id) -> Option<&mut IdEntry> {
        let index = id.0 as usize;
        if index >= self.ids.len() && id.0 < ID_LIMIT {
            self.ids.resize((index + 64).min(ID_LIMIT as usize), UNUSED);
        }
        self.ids.get_mut(index).filter(|_| id != Id::NONE)
    }

    /// Fills a slot that is in no chain.
    #[inline]
    pub(crate) fn fill(&mut self, slot: u32, word: u32, kind: WordKind) {
        self.words[slot as usize] = word;
        let next = self.head(word, kind).map_or(NIL, |head| std::mem::replace(head, slot));
        let filled = &mut self.slots[slot as usize];
        filled.kind = kind;
        filled.previous = NIL;
        filled.next = next;
        if next != NIL {
            self.slots[next as usize].previous = slot;
        }
    }

    /// Takes a slot out of its chain. Its word and kind stay readable.
    #[inline]
    pub(crate) fn unlink(&mut self, slot: u32) {
        let Slot { previous, next, kind, .. } = self.slots[slot as usize];
        if next != NIL {
            self.slots[next as usize].previous = previous;
        }
        if previous != NIL {
            self.slots[previous as usize].next = next;
        } else if let Some(head) = self.head(self.words[slot as usize], kind) {
            *head = next;
        }
    }

    #[inline]
    pub(crate) fn chain(&self, first: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        std::iter::successors(link(first), |&slot| link(self.slots[slot as usize].next))
    }

    pub(crate) fn id_capacity(&self) -> u32 {
        self.ids.len() as u32
    }

    #[inline]
    fn head(&mut self, word: u32, kind: WordKind) -> Option<&mut u32> {
        match kind {
            WordKind::Id => Some(&mut self.entry_mut(Id(word))?.first_use),
            WordKind::Target => Some(&mut self.entry_mut(Id(word))?.first_annotation),
            WordKind::Literal | WordKind::Continuation => None,
        }
    }
}
