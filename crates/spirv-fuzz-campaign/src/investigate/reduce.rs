//! Gives a confirmed case its reduced form, as far as the time allows.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Investigation, Stop};
use crate::case::{Case, Shrinking};
use crate::clock::Halt;
use crate::reduction::{Reduced, Reduction, Unreduced};

/// No one case holds up a thread for more than one part in this many of a run, within these bounds.
const SHARE_OF_ONE: u32 = 12;
const LONGEST_REDUCTION: RangeInclusive<Duration> =
    Duration::from_secs(45)..=Duration::from_secs(600);

/// What has come of reducing a case.
pub(crate) enum ReductionOutcome {
    Reduced(Box<Reduced>),
    /// There was no time for it.
    Postponed,
    /// It cannot be reduced, for this reason.
    Impossible(String),
}

impl ReductionOutcome {
    pub(crate) fn reduced(&self) -> Option<&Reduced> {
        match self {
            ReductionOutcome::Reduced(reduced) => Some(reduced),
            _ => None,
        }
    }
}

impl Investigation<'_, '_> {
    /// Reduces a case until only `reserve` is left of the campaign's time. Nothing that goes wrong
    /// here loses the finding.
    pub(super) fn reduce(
        &mut self,
        case: &Case,
        reserve: Duration,
    ) -> Result<ReductionOutcome, Halt> {
        let left = self.tester.clock.left().saturating_sub(reserve);
        let whole = left.saturating_add(self.tester.clock.elapsed());
        let longest =
            (whole / SHARE_OF_ONE).clamp(*LONGEST_REDUCTION.start(), *LONGEST_REDUCTION.end());
        // With no steps and no message, nothing but its cause can tell it from others.
        let needs_cause =
            case.steps.is_empty() && case.failure.signature.is_bare && case.frames().is_empty();
        let time = match self.reduction_time {
            Some(Duration::ZERO) if needs_cause => left,
            allowed => allowed.unwrap_or(Duration::MAX).min(left),
        };
        if time.is_zero() || case.shrinking == Shrinking::Unfinished {
            return Ok(ReductionOutcome::Postponed);
        }
        let reduction =
            Reduction::new(case, self.target, vec![self.tester], Some(time.min(longest)));
        let outcome =
            reduction.run(&mut |_| Ok(())).and_then(|reduced| self.confirm_reduced(reduced));
        match outcome {
            Ok(reduced) => Ok(ReductionOutcome::Reduced(Box::new(reduced))),
            Err(Unreduced::Impossible(reason)) => Ok(ReductionOutcome::Impossible(reason)),
            Err(Unreduced::Halted(Halt::Over)) => Ok(ReductionOutcome::Postponed),
            Err(Unreduced::Halted(error)) => Err(error),
        }
    }

    fn confirm_reduced(&mut self, mut reduced: Reduced) -> Result<Reduced, Unreduced> {
        match self.repeat(&mut reduced.case).and_then(|()| self.confirm(&mut reduced.case)) {
            Ok(()) => Ok(reduced),
            Err(Stop::Halted(halt)) => Err(halt.into()),
            Err(Stop::Concluded(_)) => {
                Err(Unreduced::Impossible("the reduced module does not fail every time".to_owned()))
            }
        }
    }
}
