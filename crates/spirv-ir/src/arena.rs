//! The arrays that hold a module's contents.

use std::ops::{Deref, DerefMut};

/// A clone has room for as many items again, up to this many, so that copies of a huge module
/// stay within a cap on address space.
const MOST_ROOM: usize = 1 << 16;

/// A `Vec` whose clones have room to grow.
///
/// A module is cloned in order to be edited. A plain clone is exactly full, so the first new
/// instruction would copy the whole module a second time.
pub(crate) struct Arena<T>(Vec<T>);

impl<T: Clone> Clone for Arena<T> {
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.len() + self.len().min(MOST_ROOM));
        items.extend_from_slice(self);
        Arena(items)
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T> Deref for Arena<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Arena<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_grows_without_moving() {
        let mut clone = Arena(vec![7; 100]).clone();
        assert_eq!(*clone, [7; 100]);
        let capacity = clone.capacity();
        clone.extend([8; 100]);
        assert_eq!(clone.capacity(), capacity);
    }

    #[test]
    fn a_huge_clone_is_not_doubled() {
        let clone = Arena(vec![0_u8; 10 * MOST_ROOM]).clone();
        assert!(clone.capacity() < 12 * MOST_ROOM);
    }
}
