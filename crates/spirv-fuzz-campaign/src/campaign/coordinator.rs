//! The one owner of a campaign's folder and counts, and of the choice of what comes next.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use spirv_fuzz_oracle::{Symptom, Verdict};
use spirv_fuzz_targets::age_warning;

use super::context::Context;
use super::counts::Counts;
use super::follow_up::FollowUps;
use super::messages::{Answer, Event, Run, Task, Tested};
use super::schedule::{Schedule, Turn};
use super::steering::Steering;
use crate::clock::{self, Halt};
use crate::folder::{Folder, Shelf};
use crate::original::Unfit;
use crate::records::short_reason;
use crate::{Activity, Error, Extent, Finding, Outcome, Sighting, Summary};

const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(5);

pub(super) struct Coordinator<'a> {
    pub context: &'a Context<'a>,
    pub folder: Folder,
    pub counts: Counts,
    pub schedule: Schedule,
    pub follow_ups: FollowUps,
    pub steering: Steering,
    pub last_news: Option<Instant>,
    /// The stored findings that are still to be tried on today's targets.
    revisits: VecDeque<Finding>,
    /// Those and the ones that are being tried.
    unfinished_revisits: usize,
    /// The seconds of earlier runs in the same folder.
    earlier: f64,
    saved: Instant,
    /// Why the first shader that could not be used was not, in full.
    first_refusal: Option<String>,
    invalid_shaders: usize,
}

impl<'a> Coordinator<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Result<Coordinator<'a>, Error> {
        let mut folder = open_folder(context)?;
        let summary = &mut folder.summary;
        let counts = Counts::new(context, summary);
        let is_relevant = |finding: &&Finding| {
            context.targets.iter().any(|target| finding.could_affect(&target.spec))
        };
        let revisits: VecDeque<Finding> =
            summary.findings.iter().filter(is_relevant).cloned().collect();
        Ok(Coordinator {
            schedule: Schedule::new(context, context.settings.seed.unwrap_or(summary.next_seed)),
            earlier: summary.seconds,
            follow_ups: FollowUps::left_in(&folder, context),
            unfinished_revisits: revisits.len(),
            steering: Steering::new(if context.settings.generates || context.may_add_features() {
                context.targets.len()
            } else {
                0
            }),
            last_news: None,
            saved: Instant::now(),
            first_refusal: None,
            invalid_shaders: 0,
            context,
            folder,
            counts,
            revisits,
        })
    }

    /// Old findings come first, as all else depends on which of them are still there. Then failures
    /// go before new variants.
    pub(super) fn next_task(&mut self) -> Result<Option<Task>, Error> {
        if self.context.clock.go_on().is_err() {
            return Ok(None);
        }
        if self.unfinished_revisits > 0 {
            let task = |finding: Finding| Task::Revisit {
                folder: self.folder.path_of(Shelf::Findings, &finding),
                finding: Box::new(finding),
            };
            return Ok(self.revisits.pop_front().map(task));
        }
        if let Some(task) = self.next_follow_up()? {
            return Ok(Some(task));
        }
        if self.steering.is_probing() {
            return Ok(self.steering.next_probe());
        }
        let task = self.schedule.next().map(|turn| match turn {
            Turn::Task(task) => task,
            Turn::Transform { original, seed, targets } => {
                let aims = targets.into_iter().map(|target| self.aim(target, seed)).collect();
                Task::Try { original, seed, aims, features: self.steering.shared_features() }
            }
            Turn::Generate { seed, targets } => {
                let recipes = targets.into_iter().map(|target| self.recipe(target, seed));
                Task::Generate { seed, recipes: recipes.collect() }
            }
        });
        if let Some(Task::Try { seed, .. } | Task::Generate { seed, .. }) = task {
            let summary = &mut self.folder.summary;
            summary.variants += 1;
            summary.activity.variants += 1;
            summary.next_seed = summary.next_seed.max(seed.saturating_add(1));
        }
        Ok(task)
    }

    pub(super) fn handle(&mut self, event: Event) -> Result<(), Error> {
        let (task, answer, spent) = match event {
            Event::Ran(run) => return self.count_run(*run),
            Event::Done { task, answer, spent } => (task, answer, spent),
        };
        self.folder.summary.spend(&spent, task.is_follow_up());
        match answer {
            Ok(answer) => self.take_answer(task, answer, spent.values().sum()),
            Err(Halt::Over) => Ok(()),
            Err(Halt::Error(error)) => Err(error),
        }
    }

    fn take_answer(&mut self, task: Task, answer: Answer, time: Duration) -> Result<(), Error> {
        if let Answer::Panicked(failure) = &answer {
            self.folder.add_own_failure(failure)?;
        }
        match task {
            Task::Investigate { suspect, .. } => return self.conclude(&suspect, answer, time),
            Task::Revisit { finding, .. } => {
                self.unfinished_revisits -= 1;
                match answer {
                    Answer::Sightings(sightings) => self.observe(&finding.name, &sightings),
                    Answer::Unusable(reason) => self.warn(format!(
                        "findings/{} could not be tried again: {reason}",
                        finding.name
                    )),
                    _ => {}
                }
            }
            Task::Examine { original, seed } => {
                match &answer {
                    Answer::Unfit(unfit) => self.skip_original(original, unfit),
                    Answer::Panicked(_) => self.count_on_all_targets(Outcome::OwnFailure),
                    _ => {}
                }
                self.schedule.release(original, seed);
            }
            Task::Probe { target } => match answer {
                Answer::Probed(probed) => self.take_probes(target, Some(*probed)),
                _ => self.take_probes(target, None),
            },
            Task::Try { aims, .. } => {
                self.count_own_failures(&answer, aims.iter().map(|aim| aim.target));
            }
            Task::Generate { recipes, .. } => {
                self.count_own_failures(&answer, recipes.iter().map(|recipe| recipe.target));
            }
        }
        Ok(())
    }

    fn count_own_failures(&mut self, answer: &Answer, targets: impl IntoIterator<Item = usize>) {
        for target in targets.into_iter().filter(|_| matches!(answer, Answer::Panicked(_))) {
            self.counts.add(&mut self.folder.summary, target, false, Outcome::OwnFailure);
        }
    }

    fn observe(&mut self, name: &str, sightings: &[Sighting]) {
        let Some(finding) = self.folder.finding_mut(name) else { return };
        if finding.observe(sightings, Some(clock::now())) {
            self.last_news = Some(Instant::now());
        }
        if finding.is_ignored(&self.context.settings.ignore) {
            finding.set_new(false);
        }
    }

    fn count_run(&mut self, mut run: Run) -> Result<(), Error> {
        self.schedule.shares.charge(run.target, run.tested.source(), run.time);
        let has_failed = run.tested == Tested::Generated && run.case.is_some();
        if let Some(makeup) = run.makeup.take() {
            self.steering.count(run.target, makeup, has_failed);
        }
        if let Tested::Original(original) = run.tested {
            self.record_original(original, &run);
        }
        let is_refused = self.is_refusal(&run);
        let outcome = match (&run.verdict, run.case) {
            _ if is_refused => Outcome::Rejected,
            (_, Some(case)) => {
                return self.follow_up(run.target, run.tested, case, run.explanation);
            }
            (Verdict::Checked, None) => Outcome::Checked,
            (Verdict::Unsupported(reason) | Verdict::Undecided(reason), None) => {
                self.counts.explain(&mut self.folder.summary, run.target, reason);
                Outcome::NoVerdict
            }
            (_, None) => Outcome::Compiled,
        };
        match (run.tested, &run.verdict) {
            (Tested::Generated, verdict) if is_refused => {
                self.note_generated(run.target, "refuses", &verdict.problem().unwrap_or_default());
            }
            (Tested::Generated, Verdict::Compiled(reason))
                if self.context.targets[run.target].spec.has_results() =>
            {
                self.note_generated(run.target, "only compiles", reason);
            }
            _ => {}
        }
        let is_original = matches!(run.tested, Tested::Original(_));
        self.counts.add(&mut self.folder.summary, run.target, is_original, outcome);
        Ok(())
    }

    /// Whether a target has turned a shader down, as it may. An option may refuse a whole class of them.
    fn is_refusal(&self, run: &Run) -> bool {
        let rejected = run.case.as_ref().filter(|case| case.symptom() == Symptom::Rejection);
        match (run.tested, rejected) {
            (Tested::Variant(_) | Tested::VariantOfGenerated, _) => false,
            (Tested::Original(original), Some(_)) => !self.has_passed(original, run.target),
            (Tested::Generated, Some(case)) => {
                case.may_refuse_options(&self.context.targets[run.target].spec)
            }
            (_, None) => matches!(run.verdict, Verdict::Unsupported(_)),
        }
    }

    pub(super) fn note_generated(&mut self, target: usize, verb: &str, reason: &str) {
        let name = &self.context.targets[target].spec.name;
        self.note(&format!("'{name}' {verb} some generated shaders: {}", short_reason(reason)));
    }

    fn has_passed(&self, original: usize, target: usize) -> bool {
        self.folder
            .passed
            .contains(&self.context.targets[target].spec, &self.context.originals(original)[0].hash)
    }

    fn record_original(&mut self, position: usize, run: &Run) {
        let original = &self.context.originals(position)[0];
        let spec = &self.context.targets[run.target].spec;
        let path = original.shader.path.display().to_string();
        self.counts.cover_by_verdict(run.target, &path, &run.verdict);
        if run.verdict.passes() {
            self.folder.passed.insert(spec, &original.hash);
            self.schedule.enable(position, run.target);
        }
        if let Verdict::Compiled(reason) = &run.verdict
            && short_reason(reason) != *reason
        {
            self.note(&format!("the results of {path} are not checked: {reason}"));
        }
        self.refuse(&path, run.target, &run.verdict);
    }

    /// Notes that a target has no use for a shader, unless the verdict is a pass.
    pub(super) fn refuse(&mut self, shader: &str, target: usize, verdict: &Verdict) {
        let Some(problem) = verdict.problem() else { return };
        let name = &self.context.targets[target].spec.name;
        let note =
            format!("skipped {shader} on '{name}', as the original does not pass: {problem}");
        self.first_refusal.get_or_insert_with(|| note.clone() + &first_lines(verdict));
        self.note(&note);
    }

    fn skip_original(&mut self, original: usize, unfit: &Unfit) {
        let path = self.context.sources[original].files.path.display().to_string();
        for target in 0..self.context.targets.len() {
            self.counts.cover(target, &path, Extent::NeverRan, &unfit.to_string());
        }
        match unfit {
            Unfit::Invalid(_) => self.invalid_shaders += 1,
            Unfit::NoVerdict(_) => self.count_on_all_targets(Outcome::NoVerdict),
        }
        let note = format!("skipped {path}: {unfit}");
        self.note(&note);
        self.first_refusal.get_or_insert(note);
    }

    /// For an original that has come to none of them.
    fn count_on_all_targets(&mut self, outcome: Outcome) {
        for target in 0..self.context.targets.len() {
            self.counts.add(&mut self.folder.summary, target, true, outcome);
        }
    }

    pub(super) fn note(&mut self, note: &str) {
        tracing::info!("{note}");
        self.folder.summary.note(note);
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.folder.summary.warnings.push(warning);
    }

    /// The seconds of this run and of those before it.
    pub(super) fn seconds(&self) -> f64 {
        self.earlier + self.context.clock.elapsed().as_secs_f64()
    }

    /// Brings the summary up to date, and saves it now and then.
    pub(super) fn tick(&mut self) -> &Summary {
        let clock = &self.context.clock;
        self.folder.summary.seconds = self.seconds();
        self.folder.summary.activity = Activity {
            elapsed: clock.elapsed(),
            left: clock.deadline().map(|_| clock.left()),
            variants: self.folder.summary.activity.variants,
            since_new: self.last_news.map(|time| time.elapsed()),
            shrinking: self.follow_ups.titles(),
        };
        if self.saved.elapsed() >= TIME_BETWEEN_SAVES {
            self.counts.write_coverage(&mut self.folder.summary);
            // A lasting failure shows in the last save.
            let _ = self.folder.save_summary();
            self.saved = Instant::now();
        }
        &self.folder.summary
    }

    pub(super) fn finish(mut self, outcome: Result<(), Error>) -> Result<Summary, Error> {
        let outcome = outcome.and_then(|()| self.check_that_some_shader_ran());
        self.tick();
        self.counts.write_coverage(&mut self.folder.summary);
        self.sum_up(&outcome);
        self.folder.save()?;
        outcome?;
        self.folder.mark_reported()?;
        Ok(self.folder.summary)
    }

    fn sum_up(&mut self, outcome: &Result<(), Error>) {
        if let Some(warning) = self.validator_warning() {
            self.warn(warning);
        }
        if self.unfinished_revisits > 0 {
            self.warn(format!(
                "the run ended before it had tried {} of the known findings again",
                self.unfinished_revisits
            ));
        }
        let summary = &mut self.folder.summary;
        let mut latest = summary.targets.iter().filter_map(|row| row.latest.as_ref());
        let has_tested = latest.any(|runs| runs.variants.total() > 0)
            || self.schedule.has_no_use_for_any_original();
        if let Err(error) = outcome {
            summary.doubts.push(error.to_string());
        } else if !has_tested && self.context.settings.count != Some(0) {
            summary.doubts.push("the time ended before any variant was tried".to_owned());
        }
        summary.conclude();
    }

    fn validator_warning(&self) -> Option<String> {
        let age = age_warning(self.context.validator_version.as_deref()?)?;
        (self.invalid_shaders > 0)
            .then(|| format!("spirv-val rejects {} of the shaders; {age}", self.invalid_shaders))
    }

    /// If no shader could be used and none showed a failure, the command is probably mistyped.
    fn check_that_some_shader_ran(&self) -> Result<(), Error> {
        let rows = self.folder.summary.targets.iter().filter_map(|row| row.latest.as_ref());
        let has_verdicts = |tally: &crate::Tally| {
            tally.total() > tally.of(Outcome::Rejected) + tally.of(Outcome::NoVerdict)
        };
        let has_verdict = rows.into_iter().any(|latest| has_verdicts(&latest.originals));
        if !self.schedule.has_no_use_for_any_original()
            || has_verdict
            || self.folder.summary.has_news()
        {
            return Ok(());
        }
        let mut message = format!(
            "no shader passes on any target; {}",
            self.first_refusal.as_deref().unwrap_or_default()
        );
        message.extend(self.validator_warning().map(|warning| format!("\n  tip: {warning}")));
        Err(Error::Other(message))
    }
}

fn open_folder(context: &Context<'_>) -> Result<Folder, Error> {
    let baselines = context.settings.baselines.iter().map(|path| Folder::read(path));
    let baselines = baselines.collect::<Result<Vec<Folder>, _>>()?;
    let mut folder = Folder::open(&context.settings.out)?;
    baselines.iter().try_for_each(|baseline| folder.add_baseline(baseline))?;
    folder.passed.follow_moves(&context.specs());

    let summary = &mut folder.summary;
    // A start that failed, as with a mistyped target, is nothing to continue.
    if summary.variants == 0 && summary.findings.is_empty() && summary.pending.is_empty() {
        summary.targets.clear();
        summary.notes.clear();
    }
    summary.findings.iter_mut().for_each(|finding| finding.follow_moves(&context.specs()));
    summary.validator.clone_from(&context.validator_version);
    summary.warnings.extend(context.warnings.iter().cloned());
    context.unreadable.iter().for_each(|error| summary.note(&format!("skipped {error}")));
    Ok(folder)
}

/// The first lines of a failure's log, indented. When every original is rejected, that is mostly a
/// slip in the command, which the target's own words explain better than a signature does.
fn first_lines(verdict: &Verdict) -> String {
    let Verdict::Fails(failure) = verdict else { return String::new() };
    let lines = failure.log.lines().filter(|line| !line.trim().is_empty()).take(5);
    lines.map(|line| format!("\n    {line:.200}")).collect()
}
