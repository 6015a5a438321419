//! Reduces the bodies of added functions.

use super::{Shrinker, Stop};

impl<E: Send> Shrinker<'_, E> {
    pub(super) fn reduce_bodies(&mut self) -> Result<bool, Stop<E>> {
        Ok(false)
    }
}
