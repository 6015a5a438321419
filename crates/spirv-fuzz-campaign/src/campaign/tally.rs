//! How often some shaders have failed on a target.

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub runs: u64,
    pub failures: u64,
}

impl Tally {
    pub(super) fn count(&mut self, has_failed: bool) {
        self.runs += 1;
        self.failures += u64::from(has_failed);
    }
}
