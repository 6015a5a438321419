//! Tries a known case on a target, to learn whether that has the bug.

use std::time::Duration;

use spirv_fuzz_oracle::{Failure, Symptom, Verdict};

use crate::case::Case;
use crate::clock::Halt;
use crate::trial::{HANG_FACTOR, ReadyTarget, Tester, Trial};
use crate::{Sighting, Standing};

/// An answer that changes what is recorded must come this often in a row.
const ROUNDS: usize = 4;

/// What has become of a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The variant passes.
    Fixed,
    /// It fails as before.
    Remains,
    /// It fails in this other way.
    Changed(String),
    /// It cannot be tried, for this reason.
    Unknown(String),
}

impl Status {
    /// Of several targets, the one that is furthest from fixed speaks for a finding.
    pub(crate) fn severity(&self) -> u8 {
        match self {
            Status::Fixed => 0,
            Status::Changed(_) | Status::Unknown(_) => 1,
            Status::Remains => 2,
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        match self {
            Status::Fixed => Standing::Passes,
            Status::Remains => Standing::Affected,
            Status::Changed(_) | Status::Unknown(_) => Standing::Unknown,
        }
    }
}

/// A case on a target that need not be the one it was found on.
pub(crate) struct Retry<'a> {
    pub case: &'a Case,
    pub target: &'a ReadyTarget,
    /// How the target did last time.
    pub before: Option<Standing>,
    /// The time that a hang must outlast.
    pub hang_limit: Duration,
    /// The target is of the same kind as the one that the case was found on, so that a failure with
    /// no message is probably the same one.
    pub is_related: bool,
}

impl<'a> Retry<'a> {
    pub(crate) fn new(
        case: &'a Case,
        target: &'a ReadyTarget,
        before: Option<Standing>,
        is_related: bool,
    ) -> Retry<'a> {
        Retry { case, target, before, hang_limit: target.limit * HANG_FACTOR, is_related }
    }

    pub(crate) fn sighting(&self, tester: &mut Tester<'_>) -> Result<Sighting, Halt> {
        Ok(Sighting::new(self.target, self.status(tester)?.standing()))
    }

    pub(crate) fn status(&self, tester: &mut Tester<'_>) -> Result<Status, Halt> {
        let first = self.once(tester)?;
        let is_change = match first {
            Status::Fixed => self.before == Some(Standing::Affected),
            Status::Remains => self.before != Some(Standing::Affected) && !self.case.is_hang(),
            _ => false,
        };
        if !is_change {
            return Ok(first);
        }
        for _ in 1..ROUNDS {
            if self.once(tester)? != first {
                return Ok(Status::Unknown("it fails only some of the time".to_owned()));
            }
        }
        Ok(first)
    }

    fn once(&self, tester: &mut Tester<'_>) -> Result<Status, Halt> {
        let options = self.target.spec.known_options(&self.case.options);
        // Without what exposed or judged the failure, anything would pass.
        let has_lost_options = self.target.spec.takes_options() && options != self.case.options;
        if self.before == Some(Standing::Affected) && has_lost_options {
            return Ok(Status::Unknown(
                "the target no longer takes the options that it needs".to_owned(),
            ));
        }
        if self.case.needs_validator && self.case.original.validator().is_none() {
            return Ok(Status::Unknown(
                "there is no spirv-val that accepts the original".to_owned(),
            ));
        }
        let trial = Trial { options: &options, ..Trial::of_case(self.case, self.target) };
        // A known hang need not be proved again.
        let must_prove_hang = self.case.is_hang() && self.before != Some(Standing::Affected);
        let limit = if must_prove_hang { self.hang_limit } else { self.target.limit };
        let (verdict, reached) = tester.run_afresh_to_depth(trial.within(limit))?;
        let stops_short = reached.zip(self.case.depth).is_some_and(|(now, needed)| now < needed);
        Ok(match verdict {
            Verdict::Compiled(reason) if self.case.symptom() == Symptom::WrongResult => {
                Status::Unknown(format!("there is no stable result to judge by: {reason}"))
            }
            Verdict::Compiled(reason) if stops_short => {
                Status::Unknown(format!("the driver stops short of where it fails: {reason}"))
            }
            Verdict::Checked | Verdict::Compiled(_) => Status::Fixed,
            Verdict::Fails(failure) if self.is_same(&failure) => Status::Remains,
            Verdict::Unsupported(reason) | Verdict::Undecided(reason) => Status::Unknown(reason),
            other => Status::Changed(other.problem().unwrap_or_default()),
        })
    }

    fn is_same(&self, failure: &Failure) -> bool {
        let known = &self.case.failure;
        let has_same_values = failure.actual.is_some() && failure.log == known.log;
        self.case.is_like(failure)
            && (self.is_related || !known.signature.is_bare || has_same_values)
    }
}
