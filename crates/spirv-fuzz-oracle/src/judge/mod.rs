//! Whether an observation shows a bug.

mod exit;
mod patience;
#[cfg(test)]
mod tests;

use spirv_fuzz_vulkan::Depth;
use spirv_interp::interface::{Outputs, Setup};
use spirv_interp::{Error, Program, UndefinedKind};
use spirv_ir::Module;

use crate::{
    Artifact, Expectation, Observation, Product, Signature, StepRun, Symptom, generalized,
    plain_text,
};
use exit::Ending;

const ILL_TYPED: &str = "error: a composite does not have as many constituents as its type";

/// What one run says about a target.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Its result is the expected one.
    Checked,
    /// It took the module without fault. The result was not checked, for this reason.
    Compiled(String),
    /// It failed.
    Fails(Box<Failure>),
    /// The module is beyond the target, for this reason.
    Unsupported(String),
    /// The run says nothing, for this reason.
    Undecided(String),
}

/// How a target failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What tells it from other failures.
    pub signature: Signature,
    /// The position of the step at which it showed. A wrong result shows after the last.
    pub step: usize,
    /// The program or driver that is to blame, as far as a run can tell.
    pub tool: String,
    /// If that step is a driver, how far it must take the module to fail, at most.
    pub depth: Option<Depth>,
    /// What the step printed, or which values are wrong.
    pub log: String,
    /// For a wrong result.
    pub actual: Option<Outputs>,
    /// The files that the steps wrote.
    pub artifacts: Vec<Artifact>,
}

impl Failure {
    /// Whether it is an invalid output that `spirv-val` accepts.
    pub fn is_ill_typed(&self) -> bool {
        self.log.starts_with(ILL_TYPED)
    }
}

impl Verdict {
    /// Whether the target did all that could be checked.
    pub fn passes(&self) -> bool {
        matches!(self, Verdict::Checked | Verdict::Compiled(_))
    }

    /// The failure, if there is one.
    pub fn failure(self) -> Option<Box<Failure>> {
        match self {
            Verdict::Fails(failure) => Some(failure),
            _ => None,
        }
    }

    /// Why it does not pass, on one line.
    pub fn problem(&self) -> Option<String> {
        match self {
            Verdict::Checked | Verdict::Compiled(_) => None,
            Verdict::Fails(failure) => {
                let Signature { symptom, title, .. } = &failure.signature;
                Some(if *symptom == Symptom::WrongResult {
                    title.clone()
                } else {
                    format!("{symptom}: {title}")
                })
            }
            Verdict::Unsupported(reason) | Verdict::Undecided(reason) => Some(reason.clone()),
        }
    }
}

/// Judges a run of the expectation's module, or of a variant of it.
pub fn judge(expected: &Expectation, seen: &Observation) -> Verdict {
    let judge = Judge { expected, seen };
    let failed_step = (0..seen.steps.len()).find_map(|position| judge.step(position));
    failed_step.unwrap_or_else(|| judge.product())
}

/// Judges a module that is said to compute what the expectation's does, as [`judge`] does the output
/// of a target. `input` is the variant that it was made from, if that is known.
pub fn judge_module(expected: &Expectation, input: Option<&Module>, module: &Module) -> Verdict {
    let bytes = module.to_bytes();
    // A compiler may have renamed the only entry point.
    let product = if module.entry_points().count() == 1 {
        Product::Recompiled(bytes)
    } else {
        Product::Module(bytes)
    };
    let input = input.map(Module::to_bytes);
    judge(expected, &Observation { input, steps: Vec::new(), artifacts: Vec::new(), product })
}

struct Judge<'a> {
    expected: &'a Expectation,
    seen: &'a Observation,
}

impl Judge<'_> {
    /// `None` if the step went well.
    fn step(&self, position: usize) -> Option<Verdict> {
        let step = &self.seen.steps[position];
        let log = || format!("{}{}\n", with_line_end(plain_text(&step.log)), step.exit);
        Some(match exit::ending(&step.exit, &step.log, || self.expected.is_defined()) {
            Ending::Fine => return None,
            Ending::Unsupported(reason) => Verdict::Unsupported(reason),
            Ending::Unknown(reason) => Verdict::Undecided(reason),
            Ending::Fails(signature) if signature.symptom != Symptom::Rejection => {
                self.fails(signature, position, position, log())
            }
            Ending::Fails(signature) if is_limit(step, &step.log) => {
                self.beyond(position, &signature)
            }
            Ending::Fails(signature) if step.reads_source => {
                let signature = Signature { symptom: Symptom::InvalidOutput, ..signature };
                self.fails(signature, position, position.saturating_sub(1), log())
            }
            Ending::Fails(signature) => self.fails(signature, position, position, log()),
        })
    }

    /// A step has met one of its stated limits. The steps before it have done their work.
    fn beyond(&self, position: usize, signature: &Signature) -> Verdict {
        let reason =
            format!("it is beyond the step {}: {}", self.seen.steps[position].name, signature.text);
        if position == 0 { Verdict::Unsupported(reason) } else { Verdict::Compiled(reason) }
    }

    fn fails(&self, signature: Signature, step: usize, blamed: usize, log: String) -> Verdict {
        Verdict::Fails(Box::new(self.failure(signature, step, blamed, log)))
    }

    fn failure(&self, signature: Signature, step: usize, blamed: usize, log: String) -> Failure {
        let tool = self.seen.steps.get(blamed).map(|step| step.tool.clone()).unwrap_or_default();
        let depth = self.seen.steps.get(step).and_then(|step| step.depth);
        Failure {
            signature,
            step,
            tool,
            depth,
            log,
            actual: None,
            artifacts: self.seen.artifacts.clone(),
        }
    }

    fn last_step(&self) -> usize {
        self.seen.steps.len().saturating_sub(1)
    }

    fn product(&self) -> Verdict {
        match &self.seen.product {
            Product::Nothing(reason) => Verdict::Compiled(reason.clone()),
            Product::Invalid(message) => self.invalid_output(message),
            // Whatever crashes the validator is no verdict on the target.
            Product::Unvalidated(reason) => Verdict::Undecided(reason.clone()),
            Product::Module(bytes) => self.module(bytes, false),
            Product::Recompiled(bytes) => self.module(bytes, true),
            Product::Outputs(actual) => self.result(actual),
        }
    }

    fn invalid_output(&self, message: &str) -> Verdict {
        // `spirv-val` has this rule for constants alone, so a correct fold in dead code can break it.
        if message.contains("may not have a negative value") {
            return Verdict::Undecided(
                "the output has a negative constant for an index".to_owned(),
            );
        }
        let signature = Signature::of_error(Symptom::InvalidOutput, message)
            .unwrap_or(Signature::bare(Symptom::InvalidOutput, "invalid"));
        let last = self.last_step();
        if self.seen.steps.last().is_some_and(|step| step.reads_source && is_limit(step, message)) {
            return self.beyond(last, &signature);
        }
        self.fails(signature, last, last, plain_text(message))
    }

    fn module(&self, bytes: &[u8], is_recompiled: bool) -> Verdict {
        let module = match read_verified(bytes) {
            Ok(module) => module,
            Err(error) => {
                return Verdict::Compiled(format!(
                    "the output cannot be read: {}",
                    generalized(&error)
                ));
            }
        };
        if let Some(message) = ill_typed(&module, self.expected.setup().ok()) {
            return self.invalid_output(&message);
        }
        let (Ok(expected), Ok(setup)) = (self.expected.result(), self.expected.setup()) else {
            return Verdict::Compiled(self.expected.result().err().unwrap_or_default().to_owned());
        };
        let setup = if is_recompiled { &with_renamed_entry_point(setup) } else { setup };
        let program = match Program::new(&module, setup) {
            Ok(program) => program,
            Err(error) => return Verdict::Compiled(format!("the output cannot be run: {error}")),
        };
        let in_output = |what: &dyn std::fmt::Display| {
            self.wrong_result(
                format!("The input is well defined, but in the output: {what}\n"),
                None,
            )
        };
        let mut limits = patience::for_output_of(expected.steps);
        let mut run = program.run_leniently(setup, &limits);
        if matches!(run, Err(Error::OutOfSteps { .. })) {
            let longer = patience::for_output(self.expected, self.seen.input.as_deref());
            if longer.steps > limits.steps {
                limits = longer;
                run = program.run_leniently(setup, &limits);
            }
        }
        match run {
            Ok((actual, undefined)) => match undefined.first_outside(&expected.unstable) {
                None => self.result(&actual),
                // The strict run knows why.
                Some(place) => match program.run(setup, &limits) {
                    Ok(_) => in_output(&format!("{place} is never written")),
                    Err(error) if is_miscompiled(&error) => in_output(&error),
                    Err(error) => Verdict::Undecided(format!("the output has {error}")),
                },
            },
            // What is unstable may have led there.
            Err(error) if is_miscompiled(&error) && expected.stability.is_stable() => {
                in_output(&error)
            }
            Err(error @ (Error::Undefined(_) | Error::OutOfSteps { .. })) => {
                Verdict::Undecided(format!("the output has {error}"))
            }
            Err(error) => Verdict::Compiled(format!("the output cannot be run: {error}")),
        }
    }

    fn result(&self, actual: &Outputs) -> Verdict {
        if let Err(reason) = self.expected.result() {
            return Verdict::Compiled(reason.to_owned());
        }
        match self.expected.difference(actual) {
            Some(found) => self
                .wrong_result(format!("Expected against actual:\n{found}"), Some(actual.clone())),
            None => Verdict::Checked,
        }
    }

    /// No run can tell which step went wrong, so the first, which is the one under test, is named.
    fn wrong_result(&self, log: String, actual: Option<Outputs>) -> Verdict {
        let signature = Signature::bare(Symptom::WrongResult, "wrong result");
        Verdict::Fails(Box::new(Failure {
            actual,
            ..self.failure(signature, self.last_step(), 0, log)
        }))
    }
}

fn is_limit(step: &StepRun, message: &str) -> bool {
    let message = plain_text(message).to_lowercase();
    step.limits.iter().any(|limit| message.contains(&limit.to_lowercase()))
}

/// Whether an error of the output proves that it does not do what its input does. The other kinds
/// of undefined behaviour can stem from an operation that was hoisted and whose result is not used.
fn is_miscompiled(error: &Error) -> bool {
    use UndefinedKind::{Address, Branch, NonUniform, Output, Unreachable};
    matches!(error.undefined_kind(), Some(Address | Branch | NonUniform | Output | Unreachable))
        || matches!(error, Error::OutOfSteps { .. })
}

/// What `spirv-val` lets through because the length of an array is a specialization constant.
fn ill_typed(module: &Module, setup: Option<&Setup>) -> Option<String> {
    let specializations = setup.map(|setup| setup.specializations.clone()).unwrap_or_default();
    let lengths = spirv_interp::interface::constant_values(module, &specializations);
    let inst = module.misfit_composite(lengths)?;
    Some(format!("{ILL_TYPED}\n  {}", module.disassemble_inst(inst)))
}

fn read_verified(bytes: &[u8]) -> Result<Module, String> {
    let module = Module::from_bytes(bytes).map_err(|error| error.to_string())?;
    module.verify().map_err(|error| error.to_string())?;
    Ok(module)
}

/// Source languages have their own rules for the name of the entry point.
fn with_renamed_entry_point(setup: &Setup) -> Setup {
    let mut setup = setup.clone();
    setup.entry_point = None;
    setup
}

fn with_line_end(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
