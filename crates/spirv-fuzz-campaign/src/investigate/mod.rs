//! From one failure to a case that a user can trust: confirmed, shrunk, confirmed again, and reduced.

mod confirm;
mod reduce;
mod shrink;

use std::time::{Duration, Instant};

use crate::case::{Case, Shrinking};
use crate::clock::Halt;
use crate::folder::{Entry, Evidence, OwnFailure};
use crate::retry::Retry;
use crate::trial::{ReadyTarget, Tester, Trial};
use crate::{Finding, Sighting};
pub(crate) use reduce::ReductionOutcome;

/// Reducing leaves at most this much of the time for confirming its result.
const LONGEST_RESERVE: Duration = Duration::from_secs(5);

/// What a failure turns out to be.
pub(crate) enum Conclusion {
    Finding(Box<Entry>),
    /// The finding with this name explains it.
    Duplicate(String),
    Ignored,
    /// It does not repeat, for this reason.
    Flaky(&'static str),
    /// It is a time-out, and ends within the longer limit.
    Slow,
    /// The unmodified shader is rejected too, with the same options.
    Rejected(String),
    /// It proves nothing, for this reason.
    NoVerdict(String),
    /// The module is not known to be valid, or is not equivalent: probably a bug in spirv-fuzz.
    OurFault(OwnFailure),
}

/// Why an investigation ends before it has a finding.
enum Stop {
    Concluded(Conclusion),
    Halted(Halt),
}

impl From<Conclusion> for Stop {
    fn from(conclusion: Conclusion) -> Stop {
        Stop::Concluded(conclusion)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halted(halt)
    }
}

pub(crate) struct Investigation<'a, 'b> {
    pub tester: &'a mut Tester<'b>,
    pub target: &'a ReadyTarget,
    /// All targets of the campaign.
    pub targets: &'a [ReadyTarget],
    /// The bugs that are known to be there, ignored ones included.
    pub known: &'a [Finding],
    pub ignore: &'a [String],
    /// How often the case must fail in a row, before shrinking and after.
    pub rounds: usize,
    /// The time that reducing may take, if that is limited. It is 0 once the share of all is used up.
    pub reduction_time: Option<Duration>,
    /// The version of the validator.
    pub validator: Option<&'a str>,
}

impl Investigation<'_, '_> {
    pub(crate) fn pursue(&mut self, case: Case) -> Result<Conclusion, Halt> {
        match self.make_finding(case) {
            Ok(entry) => Ok(Conclusion::Finding(Box::new(entry))),
            Err(Stop::Concluded(conclusion)) => Ok(conclusion),
            Err(Stop::Halted(halt)) => Err(halt),
        }
    }

    fn make_finding(&mut self, mut case: Case) -> Result<Entry, Stop> {
        let start = Instant::now();
        self.rule_out_by_frames(&case)?;
        self.check_variant_is_sound(&case)?;
        self.repeat(&mut case)?;
        self.tester.locate(&mut case, self.target)?;
        self.rule_out_known(&mut case)?;
        self.shrink_options(&mut case)?;
        self.rule_out_at_sight(&Finding::sketch(&case, self.target))?;
        self.confirm(&mut case)?;
        // From here on it is a bug, and the end of the time must not lose it.
        let (case, others) = match self.shrink_and_reconfirm(case.clone(), start) {
            Ok(shrunk) => shrunk,
            Err(Stop::Halted(Halt::Over)) => (case, Vec::new()),
            // Shrinking has left something that is only slow, or that cannot be judged.
            Err(Stop::Concluded(Conclusion::Slow | Conclusion::NoVerdict(_))) => {
                (Case { shrinking: Shrinking::Stopped, ..case }, Vec::new())
            }
            Err(stop) => return Err(stop),
        };
        let reduced = self.reduce(&case, start.elapsed().min(LONGEST_RESERVE))?;
        Ok(Evidence { case: &case, target: self.target }.finding(&reduced, others, self.validator))
    }

    /// Shrinks a confirmed case, confirms it again, and tries it on the other targets.
    fn shrink_and_reconfirm(
        &mut self,
        mut case: Case,
        start: Instant,
    ) -> Result<(Case, Vec<Sighting>), Stop> {
        // What follows shrinking takes about as long as what came before it.
        let reserve = start.elapsed() * 2;
        if case.steps.is_empty() {
            case.shrinking = Shrinking::Minimal;
        } else {
            self.shrink(&mut case, reserve)?;
            self.shrink_options(&mut case)?;
            self.repeat(&mut case)?;
            self.check_variant_is_sound(&case)?;
            self.confirm(&mut case)?;
        }
        let others = self.try_other_targets(&case)?;
        Ok((case, others))
    }

    /// A known crash comes up again and again, so this goes before all else that a new one needs.
    fn rule_out_by_frames(&mut self, case: &Case) -> Result<(), Stop> {
        let mut sketch = Finding::sketch(case, self.target);
        let has_frames = |known: &&Finding| {
            known.resembles(&sketch) && !known.frames.is_empty() && !known.is_aftermath
        };
        let candidates: Vec<&Finding> = self.known.iter().filter(has_frames).collect();
        if candidates.is_empty() {
            return Ok(());
        }
        let found = self.tester.backtrace(Trial::of_case(case, self.target), case.failure.step)?;
        sketch.frames = found.map(|found| found.functions()).unwrap_or_default();
        match candidates.iter().find(|known| known.is_same_at_sight(&sketch) == Some(true)) {
            Some(same) => Err(Conclusion::Duplicate(same.name.clone()).into()),
            None => Ok(()),
        }
    }

    fn rule_out_at_sight(&self, sketch: &Finding) -> Result<(), Stop> {
        if sketch.is_ignored(self.ignore) {
            return Err(Conclusion::Ignored.into());
        }
        if let Some(same) =
            self.known.iter().find(|known| known.is_same_at_sight(sketch) == Some(true))
        {
            return Err(Conclusion::Duplicate(same.name.clone()).into());
        }
        Ok(())
    }

    /// Ends the investigation if a known bug explains the failure. Where that takes a cause, the
    /// case loses the kinds of those bugs if it can. If it cannot, only reducing it can tell, and
    /// with no time for that it is taken for the likeliest of them.
    fn rule_out_known(&mut self, case: &mut Case) -> Result<(), Stop> {
        let sketch = Finding::sketch(case, self.target);
        self.rule_out_at_sight(&sketch)?;
        let has_kind = |kind: &&String| case.steps.iter().any(|step| step.kind().name() == *kind);
        let kinds_present =
            |known: &&Finding| known.telling_kinds().iter().filter(has_kind).count();
        let suspects = self.known.iter().filter(|known| known.is_same_at_sight(&sketch).is_none());
        let suspects: Vec<&Finding> = suspects.filter(|known| kinds_present(known) > 0).collect();
        let Some(likeliest) = suspects.iter().copied().max_by_key(kinds_present) else {
            return Ok(());
        };
        let kinds: Vec<&str> =
            suspects.iter().flat_map(|known| known.telling_kinds()).map(String::as_str).collect();
        let has_lost_kinds = self.drop_kinds(case, &kinds)?;
        if !has_lost_kinds {
            let can_tell =
                likeliest.telling_cause().is_some() && self.reduction_time != Some(Duration::ZERO);
            return if can_tell {
                Ok(())
            } else {
                Err(Conclusion::Duplicate(likeliest.name.clone()).into())
            };
        }
        // It is another module now.
        self.repeat(case)?;
        self.check_variant_is_sound(case)?;
        Ok(self.tester.locate(case, self.target)?)
    }

    fn try_other_targets(&mut self, case: &Case) -> Result<Vec<Sighting>, Halt> {
        let own = &self.target.spec;
        let mut sightings = Vec::new();
        let others = self.targets.iter().filter(|other| other.spec.name != own.name);
        for other in others.filter(|other| case.says_something_of(&other.spec)) {
            match Retry::new(case, other, None, other.spec.is_related_to(own)).sighting(self.tester)
            {
                Ok(sighting) => sightings.push(sighting),
                // The next run tries the rest.
                Err(Halt::Over) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(sightings)
    }
}
