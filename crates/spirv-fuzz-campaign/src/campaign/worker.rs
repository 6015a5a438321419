//! One thread of a campaign. It does what it is told, and decides nothing.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use spirv_fuzz_oracle::Verdict;
use spirv_fuzz_oracle::ledger::{self, Part, spend};
use spirv_fuzz_passes::{Generator, Strategy, Variant};

use super::context::Context;
use super::messages::{Aim, Answer, Event, Run, Suspect, Task, Tested};
use super::mixed;
use crate::case::Case;
use crate::clock::Halt;
use crate::folder::OwnFailure;
use crate::investigate::Investigation;
use crate::original::Original;
use crate::retry::Retry;
use crate::trial::{ReadyTarget, Tester, Trial};
use crate::{Error, Features, Finding, locked};

/// Variants take turns at these fractions of the longest sequence. Small ones compile and shrink
/// fast, and large ones combine more.
const SIZE_DIVISORS: [usize; 5] = [1, 8, 2, 16, 4];
const STRATEGIES: [Strategy; 3] = [Strategy::Looped, Strategy::Random, Strategy::Simple];

pub(super) struct Worker<'a> {
    pub context: &'a Context<'a>,
    pub tester: Tester<'a>,
    pub events: Sender<Event>,
}

impl Worker<'_> {
    pub(super) fn serve(mut self, tasks: &Mutex<Receiver<Task>>) {
        let next = || locked(tasks).recv().ok();
        while let Some(task) = next() {
            let part = if task.is_follow_up() { Part::Reducer } else { Part::Other };
            let answer = spend(part, || catch_unwind(AssertUnwindSafe(|| self.perform(&task))));
            let answer = answer
                .unwrap_or_else(|panic| Ok(Answer::Panicked(self.own_failure(&task, &*panic))));
            self.tell(Event::Done { task, answer, spent: ledger::take() });
        }
    }

    pub(super) fn tell(&self, event: Event) {
        // The coordinator stops listening only after an error, which it reports itself.
        let _ = self.events.send(event);
    }

    fn perform(&mut self, task: &Task) -> Result<Answer, Halt> {
        match task {
            Task::Revisit { finding, folder } => self.revisit(finding, folder),
            Task::Examine { original, seed } => self.examine(*original, *seed),
            Task::Try { original, seed, aims, features } => {
                self.try_variant(*original, *seed, aims, *features)
            }
            Task::Probe { target } => self.probe(*target),
            Task::Generate { seed, recipes } => self.try_generated(*seed, recipes),
            Task::Investigate { suspect, known, rounds, reduction_time } => {
                self.investigate(suspect, known, *rounds, *reduction_time)
            }
        }
    }

    fn own_failure(&self, task: &Task, panic: &(dyn Any + Send)) -> OwnFailure {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        let what = format!("panic: {}", message.unwrap_or_default());
        match task {
            Task::Examine { original, seed } | Task::Try { original, seed, .. } => {
                let original = self.context.sources[*original].first();
                OwnFailure::new(what, *seed, original.map(|original| &original.shader), None)
            }
            Task::Investigate { suspect, .. } => {
                let case = suspect.case.as_ref();
                OwnFailure::new(
                    what,
                    suspect.record.seed,
                    case.map(|case| &case.original.shader),
                    case,
                )
            }
            Task::Probe { .. } => OwnFailure::new(what, 0, None, None),
            Task::Generate { seed, .. } => OwnFailure::new(what, *seed, None, None),
            Task::Revisit { finding, .. } => OwnFailure::new(what, finding.seed, None, None),
        }
    }

    fn examine(&mut self, position: usize, seed: u32) -> Result<Answer, Halt> {
        let originals = spend(Part::Interpreter, || self.context.originals(position));
        let fitness = originals[0].validate(self.context.validator.as_ref());
        self.context.clock.go_on()?;
        if let Err(unfit) = fitness {
            return Ok(Answer::Unfit(unfit));
        }
        for (target, ready) in self.context.targets.iter().enumerate() {
            let start = Instant::now();
            let (original, verdict) = self.try_all_inputs(originals, ready)?;
            let case =
                verdict.clone().failure().map(|failure| Case::of_original(original, seed, failure));
            self.tell_run(Run::new(Tested::Original(position), target, verdict, case), start);
        }
        Ok(Answer::Finished)
    }

    /// The first failure of a shader on any of its inputs, or else the verdict on the best of them.
    fn try_all_inputs<'o>(
        &mut self,
        originals: &'o [Arc<Original>],
        target: &ReadyTarget,
    ) -> Result<(&'o Arc<Original>, Verdict), Halt> {
        // To time out here would cost all variants of the shader.
        let mut run = |original: &Original| {
            self.tester.run(Trial::of_original(original, target).within(target.limit * 2))
        };
        let first = run(&originals[0])?;
        if first.passes() && target.spec.has_results() {
            for original in &originals[1..] {
                if let verdict @ Verdict::Fails(_) = run(original)? {
                    return Ok((original, verdict));
                }
            }
        }
        Ok((&originals[0], first))
    }

    fn try_variant(
        &mut self,
        position: usize,
        seed: u32,
        aims: &[Aim],
        features: Features,
    ) -> Result<Answer, Halt> {
        let originals = self.context.originals(position);
        let original = &originals[mixed(seed) / 16 % originals.len()];
        let variant = self.variant(original, seed, features)?;
        for aim in aims {
            let start = Instant::now();
            let run = self.run_variant(Tested::Variant(position), original, &variant, seed, aim)?;
            self.tell_run(run, start);
        }
        Ok(Answer::Finished)
    }

    pub(super) fn run_variant(
        &mut self,
        tested: Tested,
        original: &Arc<Original>,
        variant: &Variant,
        seed: u32,
        aim: &Aim,
    ) -> Result<Run, Halt> {
        let avoided: Vec<&str> = aim.avoided_kinds.iter().map(String::as_str).collect();
        let must_steer = variant.steps.iter().any(|step| avoided.contains(&step.kind().name()));
        let steered = must_steer
            .then(|| spend(Part::Generator, || original.variant_without(&variant.steps, &avoided)));
        let (steps, module) = match &steered {
            Some((steps, module)) => (steps, module),
            None => (&variant.steps, variant.state.module()),
        };
        let ready = &self.context.targets[aim.target];
        let options = ready.spec.draw_options(seed);
        let trial = Trial { module, options: &options, ..Trial::of_original(original, ready) };
        let verdict = self.tester.run(trial)?;
        let case = verdict.clone().failure().map(|failure| Case {
            is_original: false,
            is_variant_of_generated: tested == Tested::VariantOfGenerated,
            steps: steps.clone(),
            unshrunk: steps.len(),
            module: module.clone(),
            options,
            ..Case::of_original(original, seed, failure)
        });
        Ok(Run::new(tested, aim.target, verdict, case))
    }

    pub(super) fn variant(
        &self,
        original: &Original,
        seed: u32,
        features: Features,
    ) -> Result<Variant, Error> {
        let mixed = mixed(seed);
        let mut options = self.context.settings.options.clone();
        options.strategy = STRATEGIES[mixed % STRATEGIES.len()];
        options.max_transformations =
            options.max_transformations.div_ceil(SIZE_DIVISORS[mixed % SIZE_DIVISORS.len()]);
        options.features = features;
        let start = spend(Part::Interpreter, || original.shader.start(options.extended));
        let generator = Generator::new(start, self.context.donors.clone(), options);
        let generator = generator.map_err(|error| Error::Other(error.to_string()))?;
        Ok(spend(Part::Generator, || generator.variant(seed)))
    }

    /// A stored case whose original the validator still accepts. The inner error says why not.
    fn validated(
        &self,
        loaded: Result<Case, spirv_fuzz_io::FileError>,
    ) -> Result<Result<Case, String>, Halt> {
        let validate = |case: Case| {
            case.original
                .validate(self.context.validator.as_ref())
                .map_err(|unfit| unfit.to_string())?;
            Ok(case)
        };
        let case = loaded.map_err(|error| error.to_string()).and_then(validate);
        self.context.clock.go_on().map(|()| case)
    }

    /// Only this campaign's own targets are run, never the commands that the record holds.
    fn revisit(&mut self, finding: &Finding, folder: &Path) -> Result<Answer, Halt> {
        let case = match self.validated(Case::load(folder, finding))? {
            Ok(case) => case,
            Err(reason) => return Ok(Answer::Unusable(reason)),
        };
        let mut sightings = Vec::new();
        let is_worth_trying = |target: &&ReadyTarget| {
            let was_tried = finding.standing_of(&target.spec.name).is_some();
            finding.could_affect(&target.spec)
                && (was_tried || case.says_something_of(&target.spec))
        };
        for target in self.context.targets.iter().filter(is_worth_trying) {
            let retry = Retry::new(&case, target, finding.standing_of(&target.spec.name), true);
            sightings.push(retry.sighting(&mut self.tester)?);
        }
        Ok(Answer::Sightings(sightings))
    }

    fn investigate(
        &mut self,
        suspect: &Suspect,
        known: &[Finding],
        rounds: usize,
        reduction_time: Option<Duration>,
    ) -> Result<Answer, Halt> {
        let context = self.context;
        let target = &context.targets[suspect.target];
        let loaded = suspect
            .case
            .clone()
            .map_or_else(|| Case::load_with_steps(&suspect.folder, &suspect.record), Ok);
        let mut case = match self.validated(loaded)? {
            Ok(case) => case,
            Err(reason) => return Ok(Answer::Unusable(reason)),
        };
        case.options = target.spec.known_options(&case.options);
        let mut investigation = Investigation {
            tester: &mut self.tester,
            target,
            targets: &context.targets,
            known,
            ignore: &context.settings.ignore,
            rounds,
            reduction_time,
            validator: context.validator_version.as_deref(),
        };
        Ok(Answer::Concluded(investigation.pursue(case)?))
    }
}
