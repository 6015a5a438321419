//! Simplifies the formulas that steps spell out.

use std::sync::Arc;

use spirv_fuzz_transformations::values::simpler_steps;

use super::replayer::Item;
use super::{Shrinker, Stop};

impl<E: Send> Shrinker<'_, E> {
    /// Says whether any formula changed.
    pub(super) fn simplify_formulas(&mut self) -> Result<bool, Stop<E>> {
        let mut changed = false;
        for index in (0..self.best.items.len()).rev() {
            while self.simplify_formula(index)? {
                changed = true;
            }
        }
        Ok(changed)
    }

    /// A candidate is tested only if every step of the list still applies.
    fn simplify_formula(&mut self, index: usize) -> Result<bool, Stop<E>> {
        let old = self.best.items[index].clone();
        for step in simpler_steps(&old.step) {
            let mut items = self.best.items.clone();
            items[index] =
                Arc::new(Item { position: old.position, step, tolerated: old.tolerated.clone() });
            let candidate = self.replayer.candidate(items);
            if candidate.items.len() == self.best.items.len() && self.attempt(candidate)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
