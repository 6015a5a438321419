//! One thread of a campaign: makes variants, tries them, and follows up failures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use spirv_fuzz_passes::{Generator, Strategy, Variant};
use spirv_interp::interface::Outputs;

use super::ledger::Key;
use super::{Original, Shared};
use crate::clock::Halt;
use crate::folder::{Evidence, OwnFailure};
use crate::investigate::{Case, Dismissal, HANG_FACTOR, Investigation};
use crate::trial::{Bench, Subject, Verdict};
use crate::{Behaviour, Error, Symptom, locked};

/// Variants take turns at these fractions of the longest sequence. Small ones compile and shrink
/// fast, and large ones combine more.
const SIZE_DIVISORS: [usize; 5] = [1, 8, 2, 16, 4];
/// A failure must repeat this often, and more if one like it has failed to.
const ROUNDS: usize = 6;
const ROUNDS_IF_FLAKY: usize = 24;

pub(super) fn work(shared: &Shared<'_>) -> Result<(), Error> {
    let mut worker = Worker { shared, bench: Bench::new(shared.clock)? };
    while let Some((seed, original)) = shared.next() {
        match catch_unwind(AssertUnwindSafe(|| worker.try_seed(seed, original))) {
            Ok(Ok(())) => {}
            Ok(Err(Halt::Over)) => break,
            Ok(Err(Halt::Error(error))) => return Err(error),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                let what = format!("panic: {}", message.unwrap_or_default());
                locked(&shared.ledger).folder.add_own_failure(OwnFailure {
                    shader: &original.shader,
                    seed,
                    what,
                    case: None,
                })?;
            }
        }
    }
    Ok(())
}

struct Worker<'a> {
    shared: &'a Shared<'a>,
    bench: Bench,
}

impl<'a> Worker<'a> {
    fn try_seed(&mut self, seed: u32, original: &'a Original) -> Result<(), Halt> {
        let shared = self.shared;
        shared.clock.go_on()?;
        let mut able = Vec::new();
        for target in 0..shared.settings.targets.len() {
            able.extend(self.baseline(original, target)?.is_ok().then_some(target));
        }
        if able.is_empty() {
            let is_useless = |original: &Original| {
                original.baselines.iter().all(|baseline| baseline.get().is_some_and(Result::is_err))
            };
            let reason = || {
                format!(
                    "no shader passes on any target; {}",
                    locked(&shared.ledger).folder.summary.notes.last().cloned().unwrap_or_default()
                )
            };
            return if shared.originals.iter().all(is_useless) {
                Err(Error::Other(reason()).into())
            } else {
                Ok(())
            };
        }
        let variant = self.generate(seed, original)?;
        // With a fixed number of variants there is no time to share, and runs should repeat.
        let due =
            if shared.settings.count.is_some() { able } else { locked(&shared.ledger).due(&able) };
        due.into_iter().try_for_each(|target| self.try_variant(seed, original, target, &variant))
    }

    fn generate(&self, seed: u32, original: &Original) -> Result<Variant, Error> {
        // The seed also picks the shader, so it is mixed before it picks anything else.
        let mixed = (u64::from(seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        let mut options = self.shared.settings.options.clone();
        options.strategy = [Strategy::Looped, Strategy::Random, Strategy::Simple][mixed % 3];
        options.max_transformations =
            options.max_transformations.div_ceil(SIZE_DIVISORS[mixed % SIZE_DIVISORS.len()]);
        let generator =
            Generator::new(original.shader.state.clone(), self.shared.donors.clone(), options);
        let variant = generator.map_err(|error| Error::Other(error.to_string()))?.variant(seed);
        let summary = &mut locked(&self.shared.ledger).folder.summary;
        summary.variants += 1;
        summary.next_seed = summary.next_seed.max(seed.saturating_add(1));
        Ok(variant)
    }

    fn subject(&self, original: &'a Original, target: usize) -> Subject<'a> {
        Subject {
            shader: &original.shader,
            target: &self.shared.settings.targets[target],
            validator: original
                .validator
                .get()
                .and_then(|validator| validator.as_ref().ok()?.as_ref()),
            on_driver: original.baselines[target]
                .get()
                .and_then(|baseline| baseline.as_ref().ok()?.as_ref()),
        }
    }

    /// Whether the original is valid and passes on a target. It is found out once, and noted if not.
    fn baseline(
        &mut self,
        original: &'a Original,
        target: usize,
    ) -> Result<&'a Result<Option<Outputs>, String>, Halt> {
        if let Some(known) = original.baselines[target].get() {
            return Ok(known);
        }
        let path = original.shader.path.display();
        let outcome = match original.validator.get_or_init(|| self.examine(original)) {
            Err(problem) => Err(format!("skipped {path}: {problem}")),
            Ok(_) => {
                let plain = self.shared.settings.targets[target].with_passes(&[]);
                let subject = Subject { target: &plain, ..self.subject(original, target) };
                match self.bench.run(
                    subject,
                    original.shader.module(),
                    self.shared.settings.timeout * 2,
                )? {
                    Verdict::Passes(outputs) => {
                        Ok(outputs.filter(|_| matches!(plain, crate::Target::Vulkan(_))))
                    }
                    other => Err(format!(
                        "skipped {path} on '{plain}', as the original does not pass: {}",
                        other.problem().unwrap_or_default()
                    )),
                }
            }
        };
        self.shared.clock.go_on()?;
        if let Err(note) = &outcome {
            locked(&self.shared.ledger).note(note.clone());
        }
        Ok(original.baselines[target].get_or_init(|| outcome))
    }

    fn examine(&self, original: &Original) -> Result<Option<spirv_fuzz_io::Validator>, String> {
        let shader = &original.shader;
        let checks_results = |target: &crate::Target| {
            matches!(target, crate::Target::Vulkan(_)) || target.mentions(crate::targets::OUTPUT)
        };
        let limit = self.shared.settings.targets.iter().any(checks_results).then(|| {
            match shader.behaviour() {
                Behaviour::Defined { is_stable, .. } => {
                    (!is_stable).then_some("its result is not stable")
                }
                Behaviour::Undefined(reason) | Behaviour::Unknown(reason) => Some(reason.as_str()),
            }
        });
        if let Some(reason) = limit.flatten() {
            locked(&self.shared.ledger).note(format!(
                "the results of {} are not checked: {reason}",
                shader.path.display()
            ));
        }
        let strictest = self
            .shared
            .validator
            .as_ref()
            .map(|validator| validator.strictest_for(shader.module()));
        strictest
            .map(|found| {
                found
                    .map_err(|error| error.to_string())?
                    .map_err(|invalid| format!("it is invalid: {invalid}"))
            })
            .transpose()
    }

    fn try_variant(
        &mut self,
        seed: u32,
        original: &'a Original,
        target: usize,
        variant: &Variant,
    ) -> Result<(), Halt> {
        let shared = self.shared;
        let (subject, passes) = (self.subject(original, target), shared.pools[target].draw(seed));
        let is_affordable = locked(&shared.ledger).affords_timeouts(target);
        let limit =
            if is_affordable { shared.settings.timeout } else { shared.settings.timeout / 4 };
        let start = Instant::now();
        let verdict = self.bench.run(
            Subject { target: &subject.target.with_passes(&passes), ..subject },
            variant.state.module(),
            limit,
        )?;
        locked(&shared.ledger).row(target).runs += 1;
        let mut is_timeout = false;
        if let Verdict::Fails(failure) = verdict {
            is_timeout = failure.signature.symptom == Symptom::Hang;
            // Confirming a hang takes two long limits, and shrinking it more.
            let has_time =
                is_affordable && shared.clock.left() > shared.settings.timeout * HANG_FACTOR * 4;
            locked(&shared.ledger).row(target).timeouts += u64::from(is_timeout);
            if !is_timeout || has_time {
                let case = Case {
                    steps: variant.steps.clone(),
                    module: variant.state.module().clone(),
                    passes,
                    failure,
                    is_minimal: false,
                };
                self.follow_up(seed, subject, target, case)?;
            }
        }
        locked(&shared.ledger).charge(target, start.elapsed(), is_timeout);
        Ok(())
    }

    /// Only one thread at a time works on one way of failing.
    fn follow_up(
        &mut self,
        seed: u32,
        subject: Subject<'a>,
        target: usize,
        case: Case,
    ) -> Result<(), Halt> {
        let key: Key = (subject.target.tool(), case.failure.signature.clone());
        let mut ledger = locked(&self.shared.ledger);
        ledger.row(target).failures += 1;
        if self.shared.settings.ignore.iter().any(|known| key.1.text.contains(known)) {
            ledger.folder.summary.ignored += 1;
            return Ok(());
        }
        if (!key.1.is_bare && ledger.folder.count_again(&key.0, &key.1, |_| true))
            || !ledger.in_progress.insert(key.clone())
        {
            return Ok(());
        }
        drop(ledger);
        let outcome =
            catch_unwind(AssertUnwindSafe(|| self.investigate(seed, subject, target, &key, case)));
        locked(&self.shared.ledger).in_progress.remove(&key);
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn investigate(
        &mut self,
        seed: u32,
        subject: Subject<'a>,
        target: usize,
        key: &Key,
        mut case: Case,
    ) -> Result<(), Halt> {
        let (shared, unshrunk) = (self.shared, case.steps.len());
        let rounds =
            if locked(&shared.ledger).flaky.contains(key) { ROUNDS_IF_FLAKY } else { ROUNDS };
        let mut investigation = Investigation {
            bench: &mut self.bench,
            subject,
            limit: shared.settings.timeout,
            rounds,
        };
        let known = locked(&shared.ledger).known_kinds(key);
        if !known.is_empty() {
            // If it fails without the kinds of all findings so far, it is a new one.
            let Some(fresh) =
                investigation.without(&case, |step| known.contains(step.kind().name()))?
            else {
                let has_kind =
                    |kind: &str| case.steps.iter().any(|step| step.kind().name() == kind);
                locked(&shared.ledger).folder.count_again(&key.0, &key.1, |finding| {
                    finding.kinds.iter().all(|kind| has_kind(kind))
                });
                return Ok(());
            };
            case = fresh;
        }
        let outcome = investigation.pursue(case);
        let backtrace = outcome
            .as_ref()
            .ok()
            .filter(|_| key.1.is_bare && key.1.symptom == Symptom::Crash)
            .and_then(|case| {
                self.bench.backtrace(
                    &subject.target.with_passes(&case.passes),
                    &case.module,
                    shared.settings.timeout * HANG_FACTOR,
                )
            });
        let mut ledger = locked(&shared.ledger);
        match outcome {
            Ok(case) => {
                ledger.rule_out(key, &case.steps);
                let (version, seconds) = (
                    ledger.row(target).version.clone(),
                    ledger.summary_at(shared.clock.elapsed()).seconds,
                );
                ledger.folder.add(
                    &Evidence { subject, case: &case, seed, unshrunk, seconds, version, backtrace },
                    &shared.settings.ignore,
                )?;
            }
            Err(Dismissal::Flaky) => {
                ledger.row(target).flaky += 1;
                ledger.flaky.insert(key.clone());
            }
            Err(Dismissal::NoEvidence(reason)) => {
                tracing::info!("seed {seed} on '{}', {}: {reason}", subject.target, key.1.text)
            }
            Err(Dismissal::OurFault(what, case)) => ledger.folder.add_own_failure(OwnFailure {
                shader: subject.shader,
                seed,
                what,
                case: Some(&case),
            })?,
            Err(Dismissal::Halt(halt)) => return Err(halt),
        }
        Ok(())
    }
}
