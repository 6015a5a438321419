//! One thread of a campaign: makes variants, tries them, and follows up failures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::time::Instant;

use spirv_fuzz_io::Validator;
use spirv_fuzz_passes::{Generator, Strategy, Variant};

use super::Shared;
use super::corpus::{Baseline, Original};
use crate::clock::Halt;
use crate::folder::{Evidence, OwnFailure};
use crate::investigate::{Case, Dismissal, HANG_FACTOR, Investigation};
use crate::signature::Key;
use crate::trial::{Bench, Subject, Verdict};
use crate::{Behaviour, Error, Shader, Symptom, Target, locked};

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

/// The first lines of a failure's log, indented. When an original fails, that is mostly a slip in
/// the command, which the target's own words explain better than a signature does.
fn short_log(verdict: &Verdict) -> Option<String> {
    let Verdict::Fails(failure) = verdict else { return None };
    let lines = failure.log.lines().filter(|line| !line.trim().is_empty()).take(5);
    Some(lines.map(|line| format!("\n    {line:.200}")).collect())
}

/// Where a failure comes from.
#[derive(Clone, Copy)]
struct Lead<'a> {
    seed: u32,
    subject: Subject<'a>,
    /// The position of the subject's target in the settings.
    target: usize,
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
            if !shared.originals.iter().all(Original::is_useless) {
                shared.passed_over.fetch_add(1, Ordering::SeqCst);
                return Ok(());
            }
            let reason = self.baseline(original, 0)?.as_ref().err().map_or("", String::as_str);
            let mut message = format!("no shader passes on any target; {reason}");
            if reason.contains(&Symptom::InvalidOutput.to_string()) {
                message +=
                    "\n  tip: {out} is only for a SPIR-V module; send other output to /dev/null";
            }
            return Err(Error::Other(message).into());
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
    fn baseline(&mut self, original: &'a Original, target: usize) -> Result<&'a Baseline, Halt> {
        if let Some(known) = original.baselines[target].get() {
            return Ok(known);
        }
        let path = original.shader.path.display();
        let mut last_words = None;
        let outcome = match original.validator.get_or_init(|| self.examine(&original.shader)) {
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
                        Ok(outputs.filter(|_| matches!(plain, Target::Vulkan(_))))
                    }
                    other => {
                        last_words = short_log(&other);
                        Err(format!(
                            "skipped {path} on '{plain}', as the original does not pass: {}",
                            other.problem().unwrap_or_default()
                        ))
                    }
                }
            }
        };
        self.shared.clock.go_on()?;
        if let Err(note) = &outcome {
            locked(&self.shared.ledger).note(note);
        }
        // A log names temporary files, so it stays out of the notes, which are kept once each.
        let outcome = outcome.map_err(|note| note + &last_words.unwrap_or_default());
        Ok(original.baselines[target].get_or_init(|| outcome))
    }

    /// The rules that an original passes. If its results cannot be checked, that is noted.
    fn examine(&self, shader: &Shader) -> Result<Option<Validator>, String> {
        if self.shared.settings.targets.iter().any(Target::has_results) {
            let obstacle = match shader.behaviour() {
                Behaviour::Defined { is_stable: true, .. } => None,
                Behaviour::Defined { .. } => Some("its result is not stable"),
                Behaviour::Undefined(reason) | Behaviour::Unknown(reason) => Some(reason.as_str()),
            };
            if let Some(reason) = obstacle {
                let note =
                    format!("the results of {} are not checked: {reason}", shader.path.display());
                locked(&self.shared.ledger).note(&note);
            }
        }
        let Some(validator) = &self.shared.validator else { return Ok(None) };
        let rules = validator.strictest_for(shader.module()).map_err(|error| error.to_string())?;
        rules.map(Some).map_err(|invalid| format!("it is invalid: {invalid}"))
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
        match verdict {
            Verdict::Passes(_) => {}
            Verdict::Untestable(reason) => {
                tracing::info!("seed {seed} on '{}' has no verdict: {reason}", subject.target)
            }
            Verdict::Fails(failure) => {
                let (steps, module) = (variant.steps.clone(), variant.state.module().clone());
                let case = Case { steps, module, passes, failure, is_minimal: false };
                is_timeout = case.is_hang();
                locked(&shared.ledger).row(target).timeouts += u64::from(is_timeout);
                // Confirming a hang takes two long limits, and shrinking it more.
                let has_time = shared.clock.left() > shared.settings.timeout * HANG_FACTOR * 4;
                if !is_timeout || (is_affordable && has_time) {
                    self.follow_up(Lead { seed, subject, target }, case)?;
                }
            }
        }
        locked(&shared.ledger).charge(target, start.elapsed(), is_timeout);
        Ok(())
    }

    /// Only one thread at a time works on one way of failing.
    fn follow_up(&mut self, lead: Lead<'a>, case: Case) -> Result<(), Halt> {
        let signature = case.failure.signature.clone();
        let key = signature.key(lead.subject.target);
        let mut ledger = locked(&self.shared.ledger);
        ledger.row(lead.target).failures += 1;
        if self.shared.settings.ignore.iter().any(|known| signature.text.contains(known)) {
            ledger.folder.summary.ignored += 1;
            return Ok(());
        }
        if (!signature.is_bare && ledger.folder.count_again(&key, |_| true))
            || !ledger.in_progress.insert(key.clone())
        {
            return Ok(());
        }
        drop(ledger);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.investigate(lead, &key, case)));
        let mut ledger = locked(&self.shared.ledger);
        ledger.in_progress.remove(&key);
        // A continued campaign goes past this seed. If it did not, a case that takes longer to shrink
        // than one run lasts would hold up every run.
        if let Ok(Err(Halt::Over)) = outcome {
            ledger.folder.summary.note_first(format!(
                "the campaign ended before it could confirm and shrink a possible {} in {} ({}); \
                 the same command with --seed {} --count 1 and enough --time tries it again",
                signature.symptom,
                lead.subject.target.tool(),
                signature.text,
                lead.seed,
            ));
        }
        drop(ledger);
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn investigate(&mut self, lead: Lead<'a>, key: &Key, mut case: Case) -> Result<(), Halt> {
        let (shared, Lead { seed, subject, target }) = (self.shared, lead);
        let (unshrunk, signature) = (case.steps.len(), case.failure.signature.clone());
        let rounds =
            if locked(&shared.ledger).flaky.contains(key) { ROUNDS_IF_FLAKY } else { ROUNDS };
        let limit = shared.settings.timeout;
        let mut investigation = Investigation { bench: &mut self.bench, subject, limit, rounds };
        let known = locked(&shared.ledger).known_kinds(key, &signature);
        if !known.is_empty() {
            // If it fails without the kinds of all findings so far, it is a new one.
            let Some(fresh) =
                investigation.without(&case, |step| known.contains(step.kind().name()))?
            else {
                let has_kind =
                    |kind: &String| case.steps.iter().any(|step| step.kind().name() == kind);
                let folder = &mut locked(&shared.ledger).folder;
                folder.count_again(key, |finding| finding.kinds.iter().all(has_kind));
                return Ok(());
            };
            case = fresh;
        }
        match investigation.pursue(case) {
            Ok(case) => self.report(lead, key, &case, unshrunk)?,
            Err(Dismissal::Flaky) => {
                let mut ledger = locked(&shared.ledger);
                ledger.row(target).flaky += 1;
                ledger.flaky.insert(key.clone());
            }
            Err(Dismissal::NoEvidence(reason)) => {
                tracing::info!("seed {seed} on '{}', {}: {reason}", subject.target, signature.text)
            }
            Err(Dismissal::OurFault(what, case)) => {
                let failure = OwnFailure { shader: subject.shader, seed, what, case: Some(&case) };
                locked(&shared.ledger).folder.add_own_failure(failure)?
            }
            Err(Dismissal::Halt(halt)) => return Err(halt),
        }
        Ok(())
    }

    fn report(&self, lead: Lead<'a>, key: &Key, case: &Case, unshrunk: usize) -> Result<(), Error> {
        let (shared, Lead { seed, subject, target }) = (self.shared, lead);
        let signature = &case.failure.signature;
        let backtrace = if signature.is_bare && signature.symptom == Symptom::Crash {
            let limit = shared.settings.timeout * HANG_FACTOR;
            self.bench.backtrace(&subject.target.with_passes(&case.passes), &case.module, limit)
        } else {
            None
        };
        let mut ledger = locked(&shared.ledger);
        ledger.rule_out(key, &case.steps);
        let version = ledger.row(target).version.clone();
        let seconds = ledger.summary_at(shared.clock.elapsed()).seconds;
        let evidence = Evidence { subject, case, seed, unshrunk, seconds, version, backtrace };
        Ok(ledger.folder.add(&evidence, &shared.settings.ignore)?)
    }
}
