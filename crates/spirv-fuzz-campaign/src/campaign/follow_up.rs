//! The coordinator's part in a failure: from its first sight to its one outcome.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::context::Context;
use super::coordinator::Coordinator;
use super::messages::{Answer, Source, Suspect, Task, Tested};
use super::reduction_budget::ReductionBudget;
use crate::case::Case;
use crate::cause::OperationIndex;
use crate::folder::{Entry, Evidence, Folder, Shelf};
use crate::investigate::Conclusion;
use crate::trial::HANG_FACTOR;
use crate::{Error, Finding, Outcome, State, Symptom};

/// A failure must repeat this often, and more if one like it has failed to.
const ROUNDS: usize = 6;
const ROUNDS_IF_FLAKY: usize = 24;
/// A failure waits while one like it is followed up, as that will probably explain it. Once this many
/// wait, they are followed up all the same, and no new variant adds to them.
const MOST_WAITING: usize = 16;

#[derive(Default)]
pub(super) struct FollowUps {
    waiting: VecDeque<Suspect>,
    /// The records of those that workers have.
    active: Vec<Finding>,
    /// The findings that the user's list turned out to have, and those that are only missing features.
    /// They explain later failures too.
    ignored: Vec<Finding>,
    budget: ReductionBudget,
}

impl FollowUps {
    /// What earlier runs left undone, as far as this run has the targets for it.
    pub(super) fn left_in(folder: &Folder, context: &Context<'_>) -> FollowUps {
        let unfinished = folder.summary.findings.iter().filter(|finding| {
            (finding.is_unfinished || finding.awaits_reduction) && !finding.is_given_up
        });
        let unfinished = unfinished.map(|finding| (Shelf::Findings, finding));
        let pending = folder.summary.pending.iter().map(|record| (Shelf::Pending, record));
        let suspect = |(shelf, record): (Shelf, &Finding)| {
            let mut moved = record.clone();
            moved.follow_moves(&context.specs());
            let name = &moved.targets.first()?.name;
            let target = context.targets.iter().position(|target| target.spec.name == *name)?;
            Some(Suspect {
                folder: folder.path_of(shelf, record),
                record: record.clone(),
                shelf,
                target,
                case: None,
                is_lesson: false,
                source: if record.stems_from_generator() {
                    Source::Generator
                } else {
                    Source::Given
                },
                given_shader: None,
            })
        };
        FollowUps {
            waiting: unfinished.chain(pending).filter_map(suspect).collect(),
            ..FollowUps::default()
        }
    }

    fn take_next(&mut self) -> Option<Suspect> {
        let is_free =
            |suspect: &Suspect| !self.active.iter().any(|active| active.resembles(&suspect.record));
        let position = self
            .waiting
            .iter()
            .position(is_free)
            .or((self.waiting.len() >= MOST_WAITING).then_some(0))?;
        self.waiting.remove(position)
    }

    pub(super) fn unreported(&self) -> &[Finding] {
        &self.ignored
    }

    pub(super) fn titles(&self) -> Vec<String> {
        self.active.iter().map(|record| format!("{} in {}", record.title(), record.tool)).collect()
    }
}

impl Coordinator<'_> {
    /// Counts a failure that is known at sight, and puts any other on disk.
    pub(super) fn follow_up(
        &mut self,
        target: usize,
        tested: Tested,
        case: Case,
        explanation: Option<String>,
    ) -> Result<(), Error> {
        let ready = &self.context.targets[target];
        if !case.is_original {
            let row = self.counts.row(&mut self.folder.summary, target);
            row.failures += 1;
            row.timeouts += u64::from(case.is_hang());
        }
        let sketch = Finding::sketch(&case, ready);
        let is_lesson = self.claim_lesson(&sketch, &case);
        let known = match explanation {
            Some(name) => Some(self.count_hit(&name, &sketch)),
            None if is_lesson => None,
            None => self.recognize(&sketch),
        };
        if let Some(outcome) = known {
            self.counts.add(&mut self.folder.summary, target, case.is_original, outcome);
            return Ok(());
        }
        let mut entry = Evidence { case: &case, target: ready }.sketch();
        entry.record.seconds = self.seconds();
        let record = self.folder.add_pending(entry)?;
        self.counts.add(&mut self.folder.summary, target, case.is_original, Outcome::Pending);
        let folder = self.folder.path_of(Shelf::Pending, &record);
        self.follow_ups.waiting.push_back(Suspect {
            record,
            shelf: Shelf::Pending,
            folder,
            target,
            case: Some(case),
            is_lesson,
            source: tested.source(),
            given_shader: tested.given_shader(),
        });
        Ok(())
    }

    /// The bugs that are known to be there, on the build that a failure was seen on.
    fn known<'a>(&'a self, failure: &'a Finding) -> impl Iterator<Item = &'a Finding> {
        let open =
            self.folder.summary.findings.iter().filter(|finding| !finding.is_fixed_for(failure));
        // What a tool lacks excuses what the generator has made, and not a variant of a user's shader.
        let applies =
            |known: &&Finding| failure.stems_from_generator() || !known.is_missing_feature();
        open.chain(self.follow_ups.ignored.iter().filter(applies))
    }

    /// Whether a failure looks like a known bug, and is to be reduced for its hazard all the same. A
    /// wrong result is reduced in any case, unless a hazard explains it.
    fn claim_lesson(&mut self, sketch: &Finding, case: &Case) -> bool {
        if !case.is_generated || sketch.symptom == Symptom::WrongResult || !self.affords_lessons() {
            return false;
        }
        let like: Vec<&Finding> =
            self.known(sketch).filter(|known| known.resembles(sketch)).collect();
        let Some(name) = like.first().map(|first| first.name.clone()) else { return false };
        let named = OperationIndex::new(&case.module);
        let is_foretold =
            like.iter().flat_map(|known| &known.hazards).any(|hazard| hazard.is_in(&named));
        !is_foretold && self.steering.takes_lesson(name)
    }

    fn affords_lessons(&self) -> bool {
        self.follow_ups.budget.affords_lessons(self.context.settings, self.context.clock.elapsed())
    }

    fn recognize(&mut self, record: &Finding) -> Option<Outcome> {
        if record.is_ignored(&self.context.settings.ignore) {
            return Some(Outcome::Ignored);
        }
        let name = self
            .known(record)
            .find(|known| known.is_same_at_sight(record) == Some(true))?
            .name
            .clone();
        Some(self.count_hit(&name, record))
    }

    fn count_hit(&mut self, name: &str, hit: &Finding) -> Outcome {
        match self.folder.finding_mut(name).filter(|finding| finding.state != State::Fixed) {
            Some(finding) => {
                finding.count_hit(hit);
                Outcome::Known
            }
            None if hit.is_missing_feature() => Outcome::Rejected,
            None => Outcome::Ignored,
        }
    }

    /// The next failure that needs a worker. Those that turn out not to are settled on the way.
    pub(super) fn next_follow_up(&mut self) -> Result<Option<Task>, Error> {
        while let Some(suspect) = self.follow_ups.take_next() {
            let only_awaits_reduction =
                suspect.shelf == Shelf::Findings && !suspect.record.is_unfinished;
            if only_awaits_reduction && self.reduction_time() == Some(Duration::ZERO) {
                continue;
            }
            if suspect.shelf == Shelf::Findings || suspect.is_lesson {
                // It must not be taken for a duplicate of itself.
                return Ok(Some(self.assign(suspect, Vec::new())));
            }
            if let Some(outcome) = self.recognize(&suspect.record) {
                self.settle(&suspect, outcome)?;
            } else if let Some(obstacle) = self.obstacle_to_confirming(&suspect) {
                self.folder.keep_unconfirmed(&suspect.record, obstacle)?;
                self.settle(&suspect, Outcome::Unconfirmed)?;
            } else {
                let known = self.known(&suspect.record).cloned().collect();
                return Ok(Some(self.assign(suspect, known)));
            }
        }
        Ok(None)
    }

    fn obstacle_to_confirming(&self, suspect: &Suspect) -> Option<&'static str> {
        let needed = self.context.targets[suspect.target].limit * (HANG_FACTOR + 2);
        if suspect.record.symptom != Symptom::Hang {
            None
        } else if self.context.clock.left() < needed {
            Some(
                "a time-out, and too little time was left to confirm a hang, which takes ten times the time-out",
            )
        } else if !suspect.record.is_original
            && !self.schedule.shares.affords_timeouts(suspect.target)
        {
            Some(
                "a time-out that was not followed up, as others had taken a third of the target's time",
            )
        } else {
            None
        }
    }

    fn assign(&mut self, suspect: Suspect, known: Vec<Finding>) -> Task {
        let was_flaky =
            self.folder.summary.unconfirmed.iter().any(|old| old.resembles(&suspect.record));
        self.follow_ups.active.push(suspect.record.clone());
        Task::Investigate {
            suspect: Box::new(suspect),
            known,
            rounds: if was_flaky { ROUNDS_IF_FLAKY } else { ROUNDS },
            reduction_time: self.reduction_time(),
        }
    }

    fn reduction_time(&self) -> Option<Duration> {
        self.follow_ups.budget.left(self.context.settings)
    }

    pub(super) fn conclude(
        &mut self,
        suspect: &Suspect,
        answer: Answer,
        time: Duration,
    ) -> Result<(), Error> {
        self.follow_ups.active.retain(|record| *record != suspect.record);
        if suspect.record.symptom == Symptom::Hang {
            self.schedule.shares.charge_timeout(suspect.target, suspect.source, time);
        } else {
            self.schedule.shares.charge_follow_up(suspect.target, suspect.source, time);
        }
        if let Answer::Concluded(Conclusion::Finding(entry)) = &answer {
            let seconds = entry.record.cause.as_ref().map_or(0.0, |cause| cause.seconds);
            self.follow_ups.budget.charge(Duration::from_secs_f64(seconds));
        }
        if suspect.shelf == Shelf::Findings {
            return self.finish_finding(&suspect.record, answer);
        }
        let outcome = match answer {
            Answer::Concluded(conclusion) => self.outcome_of(suspect, conclusion)?,
            Answer::Unusable(reason) => {
                self.folder.keep_unconfirmed(&suspect.record, &reason)?;
                Outcome::Unconfirmed
            }
            _ => {
                self.folder.keep_unconfirmed(
                    &suspect.record,
                    "spirv-fuzz failed while it followed this up",
                )?;
                Outcome::OwnFailure
            }
        };
        if outcome == Outcome::Found {
            self.schedule.shares.reward(suspect.target, suspect.source);
        } else if let Some(original) = suspect.given_shader {
            self.schedule.shares.count_waste(original, time);
        }
        self.settle(suspect, outcome)
    }

    fn outcome_of(&mut self, suspect: &Suspect, conclusion: Conclusion) -> Result<Outcome, Error> {
        let record = &suspect.record;
        Ok(match conclusion {
            Conclusion::Finding(entry) if entry.record.is_missing_feature() => {
                self.note_generated(suspect.target, "refuses", &entry.record.signature);
                self.follow_ups.ignored.push(entry.record);
                Outcome::Rejected
            }
            Conclusion::Finding(entry) => self.admit(*entry)?,
            Conclusion::Duplicate(name) => self.count_hit(&name, record),
            Conclusion::Ignored => Outcome::Ignored,
            Conclusion::Flaky(doubt) => {
                self.counts.row(&mut self.folder.summary, suspect.target).flaky += 1;
                self.folder.keep_unconfirmed(record, doubt)?;
                Outcome::Unconfirmed
            }
            Conclusion::Slow => {
                self.folder
                    .keep_unconfirmed(record, "a time-out, but it ends within ten times that")?;
                Outcome::Slow
            }
            Conclusion::Rejected(how) => {
                self.note(&format!("{} rejects {} {how}", record.tool, record.shader));
                Outcome::Rejected
            }
            Conclusion::NoVerdict(reason) => {
                self.counts.explain(&mut self.folder.summary, suspect.target, &reason);
                Outcome::NoVerdict
            }
            Conclusion::OurFault(failure) => {
                self.folder.add_own_failure(&failure)?;
                Outcome::OwnFailure
            }
        })
    }

    fn admit(&mut self, mut entry: Entry) -> Result<Outcome, Error> {
        if entry.record.is_ignored(&self.context.settings.ignore) {
            self.follow_ups.ignored.push(entry.record);
            return Ok(Outcome::Ignored);
        }
        entry.record.seconds = self.seconds();
        let outcome = self.folder.admit(entry)?;
        if outcome == Outcome::Found {
            self.last_news = Some(Instant::now());
            self.folder.save()?;
        }
        Ok(outcome)
    }

    /// A finding that a run cannot shrink or reduce any further is left as it is, or it would hold up every run.
    fn finish_finding(&mut self, old: &Finding, answer: Answer) -> Result<(), Error> {
        match answer {
            Answer::Concluded(Conclusion::Finding(entry))
                if entry.record.has_come_further_than(old) =>
            {
                self.folder.finish(&old.name, *entry)?;
            }
            // Its turn comes in a later run.
            _ if self.context.clock.go_on().is_err() => {}
            Answer::Concluded(Conclusion::Finding(entry))
                if entry.record.cause.is_none() && !entry.record.is_unfinished => {}
            _ => {
                if let Some(finding) = self.folder.finding_mut(&old.name) {
                    finding.is_given_up = true;
                }
            }
        }
        Ok(())
    }

    fn settle(&mut self, suspect: &Suspect, outcome: Outcome) -> Result<(), Error> {
        self.counts.settle(&mut self.folder.summary, suspect, outcome);
        Ok(self.folder.remove_pending(&suspect.record.name)?)
    }
}
