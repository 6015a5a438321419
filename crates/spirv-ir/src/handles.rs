//! The four ways to name a part of a module.

use std::fmt;

/// Every id is below this. It is the limit that the SPIR-V specification guarantees.
pub const ID_LIMIT: u32 = 0x3F_FFFF;

/// A SPIR-V `<id>`: the number that the binary holds.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Id(pub u32);

impl Id {
    /// Stands for an absent result or result type.
    pub const NONE: Id = Id(0);

    /// Views operand words as ids.
    #[inline]
    pub fn slice(words: &[u32]) -> &[Id] {
        bytemuck::cast_slice(words)
    }

    /// Views ids as operand words.
    #[inline]
    pub fn words(ids: &[Id]) -> &[u32] {
        bytemuck::cast_slice(ids)
    }

    /// `None` for [`Id::NONE`].
    #[inline]
    pub fn non_zero(self) -> Option<Id> {
        (self != Id::NONE).then_some(self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Handles compare in creation order and are never reused. One belongs to the module
        /// that gave it out, and to clones made after that.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// A small number that is unique in the module, for indexing side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

handle! {
    /// An instruction.
    Inst
}
handle! {
    /// A basic block.
    Block
}
handle! {
    /// A function.
    Function
}

/// The empty value in flat `u32` links.
pub(crate) const NIL: u32 = u32::MAX;

#[inline]
pub(crate) fn link(raw: u32) -> Option<u32> {
    (raw != NIL).then_some(raw)
}
