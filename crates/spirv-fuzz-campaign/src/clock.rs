//! The time that a campaign has.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use spirv_fuzz_targets::process;

use crate::Error;

/// Why work ends without a verdict.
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

pub(crate) struct Clock {
    start: Instant,
    deadline: Option<Instant>,
    is_stopped: AtomicBool,
}

impl Clock {
    pub(crate) fn start(budget: Option<Duration>) -> Clock {
        let start = Instant::now();
        let deadline = budget.and_then(|budget| start.checked_add(budget));
        Clock { start, deadline, is_stopped: AtomicBool::new(false) }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(crate) fn left(&self) -> Duration {
        if process::is_interrupted() || self.is_stopped.load(Ordering::SeqCst) {
            return Duration::ZERO;
        }
        process::within(Duration::MAX, self.deadline)
    }

    /// Ends the time early, so that no thread runs on for hours after an error.
    pub(crate) fn stop(&self) {
        self.is_stopped.store(true, Ordering::SeqCst);
    }

    pub(crate) fn go_on(&self) -> Result<(), Halt> {
        if self.left().is_zero() { Err(Halt::Over) } else { Ok(()) }
    }
}

/// The date and time in UTC. Such texts sort as their times do.
pub(crate) fn now() -> String {
    humantime::format_rfc3339_millis(SystemTime::now()).to_string()
}
