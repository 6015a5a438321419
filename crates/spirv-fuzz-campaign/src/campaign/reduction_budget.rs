//! How much of a campaign's time may go into reducing.

use std::time::Duration;

use crate::Campaign;

/// Reducing takes at most one part in this many of all threads' time.
const REDUCTION_SHARE: u32 = 2;
/// Known bugs are reduced again only while reducing has taken less than one part in this many.
const LESSON_SHARE: u32 = 4;

#[derive(Default)]
pub(super) struct ReductionBudget {
    spent: Duration,
}

impl ReductionBudget {
    pub(super) fn charge(&mut self, time: Duration) {
        self.spent += time;
    }

    /// `None` if the campaign has no limit on its time.
    pub(super) fn left(&self, settings: &Campaign) -> Option<Duration> {
        let share = on_all_threads(settings.time?, settings) / REDUCTION_SHARE;
        Some(share.saturating_sub(self.spent))
    }

    /// Lessons must not use up the share that new findings need.
    pub(super) fn affords_lessons(&self, settings: &Campaign, elapsed: Duration) -> bool {
        settings.time.is_none() || self.spent * LESSON_SHARE <= on_all_threads(elapsed, settings)
    }
}

fn on_all_threads(time: Duration, settings: &Campaign) -> Duration {
    time.saturating_mul(settings.jobs.get() as u32)
}
