//! The time that a campaign has.

use std::time::{Duration, Instant};

use spirv_fuzz_io::process;

use crate::Error;

/// Why work on a variant ends without a verdict.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The time is up, or the user interrupted.
    Over,
    /// The campaign cannot go on.
    Error(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Halt {
        // An interrupt makes whatever was running fail.
        if process::is_interrupted() { Halt::Over } else { Halt::Error(error.into()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    start: Instant,
    budget: Duration,
}

impl Clock {
    pub(crate) fn start(budget: Option<Duration>) -> Clock {
        Clock { start: Instant::now(), budget: budget.unwrap_or(Duration::MAX) }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub(crate) fn left(&self) -> Duration {
        if process::is_interrupted() {
            Duration::ZERO
        } else {
            self.budget.saturating_sub(self.elapsed())
        }
    }

    /// A time limit that does not outlast the campaign. Ask [`Self::go_on`] before taking a
    /// time-out under it for the target's fault.
    pub(crate) fn limit(&self, wanted: Duration) -> Result<Duration, Halt> {
        self.go_on().map(|()| wanted.min(self.left()))
    }

    pub(crate) fn go_on(&self) -> Result<(), Halt> {
        if self.left().is_zero() { Err(Halt::Over) } else { Ok(()) }
    }
}
