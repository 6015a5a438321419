//! A set of ids that remembers the order of insertion.

use spirv_ir::Id;

#[derive(Clone, Debug, Default)]
pub(crate) struct IdSet {
    bits: Vec<u64>,
    order: Vec<Id>,
}

impl IdSet {
    /// Inserts the id if `accepted`, and gives that back.
    pub(crate) fn insert_if(&mut self, accepted: bool, id: Id) -> bool {
        if accepted && !self.contains(id) {
            let word = id.0 as usize / 64;
            self.bits.resize(self.bits.len().max(word + 1), 0);
            self.bits[word] |= 1 << (id.0 % 64);
            self.order.push(id);
        }
        accepted
    }

    #[inline]
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.bits.get(id.0 as usize / 64).is_some_and(|word| word >> (id.0 % 64) & 1 == 1)
    }

    pub(crate) fn as_slice(&self) -> &[Id] {
        &self.order
    }
}
