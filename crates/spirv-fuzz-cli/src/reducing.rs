//! What the ways to reduce a module share: a user's script as the test, and the saving of results.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use spirv_fuzz_io::{FileError, is_stream};
use spirv_fuzz_targets::{Validator, invalidity, process};
use spirv_interp::interface::Tolerance;
use spirv_ir::Module;
use spirv_reducer::{Case, Error, Reducer, Size};

use crate::console;
use crate::interestingness::Test;

/// Shows how far a reduction is, and writes each new best case at once.
pub(crate) struct Saver<'a> {
    module: &'a Path,
    inputs: Option<PathBuf>,
    status: ProgressBar,
    first: Option<Size>,
    best: Option<Case>,
    tests: usize,
}

impl<'a> Saver<'a> {
    pub(crate) fn new(module: &'a Path, inputs: Option<PathBuf>) -> Saver<'a> {
        Saver { module, inputs, status: console::status_line(), first: None, best: None, tests: 0 }
    }

    pub(crate) fn say(&self, line: &str) {
        self.status.suspend(|| eprintln!("{line}"));
    }

    /// `better` is the new best case, if there is one.
    pub(crate) fn update(
        &mut self,
        better: Option<&Case>,
        tolerance: Tolerance,
        tests: usize,
    ) -> Result<(), FileError> {
        self.tests = tests;
        if let Some(case) = better {
            self.first.get_or_insert(Size::of(case.module()));
            self.best = Some(case.clone());
            // A stream can take only the final module.
            if !is_stream(self.module) {
                self.write(case, tolerance)?;
            }
        }
        self.status.set_message(self.summary());
        Ok(())
    }

    fn write(&self, case: &Case, tolerance: Tolerance) -> Result<(), FileError> {
        let is_text = self.module.extension().is_some_and(|extension| extension == "spvasm");
        let module = if is_text {
            spirv_fuzz_io::listing(case.module()).into_bytes()
        } else {
            case.module().to_bytes()
        };
        let text = inputs_file(case, tolerance);
        let inputs = self.inputs.as_deref().zip(text.as_ref().map(String::as_bytes));
        let files: Vec<(&Path, &[u8])> =
            [(self.module, &module[..])].into_iter().chain(inputs).collect();
        spirv_fuzz_io::write_all(&files)
    }

    fn summary(&self) -> String {
        let Some((first, best)) = self.first.zip(self.best.as_ref()) else { return String::new() };
        format!(
            "reduced from {} to {}, in {}",
            first.instructions,
            Size::of(best.module()),
            console::count(self.tests, "test")
        )
    }

    /// Says what has been saved. That is also worth knowing after an interrupt.
    pub(crate) fn finish(&mut self, has_ended: bool) -> Result<(), FileError> {
        self.status.finish_and_clear();
        let Some(best) = &self.best else { return Ok(()) };
        if has_ended && is_stream(self.module) {
            spirv_fuzz_io::write_file(self.module, &best.module().to_bytes())?;
        }
        if has_ended {
            eprintln!("{}: {}", self.module.display(), self.summary());
        } else if process::is_interrupted() {
            eprintln!("interrupted; the best result so far is in {}", self.module.display());
        }
        Ok(())
    }
}

fn inputs_file(case: &Case, tolerance: Tolerance) -> Option<String> {
    case.setup()?.to_inputs_file(case.module(), tolerance).ok()
}

/// A user's script as the reducer's test.
pub(crate) struct ScriptTest<'a> {
    test: &'a Test,
    reducer: &'a Reducer,
    /// The strictest rules that the first module passes.
    validator: Option<Validator>,
}

impl<'a> ScriptTest<'a> {
    /// A validator that rejects the first module, as an old one may, is of no use.
    pub(crate) fn new(
        test: &'a Test,
        reducer: &'a Reducer,
        validator: Option<Validator>,
        first: &Module,
    ) -> Result<ScriptTest<'a>> {
        let rules = validator.map(|validator| validator.strictest_for(first)).transpose()?;
        if let Some(Err(invalid)) = &rules {
            console::warn(format!(
                "spirv-val rejects the module, so only the built-in verifier checks the candidates: {invalid}"
            ));
        }
        Ok(ScriptTest { test, reducer, validator: rules.and_then(Result::ok) })
    }

    pub(crate) fn reduce(&self, case: Case, saver: &mut Saver<'_>) -> Result<()> {
        let tolerance = self.reducer.tolerance;
        let mut first = Some(case.clone());
        // Nothing is written before the test has accepted the first case.
        let mut save = |better: Option<&Case>, tests: usize| {
            first.take().map(|first| saver.update(Some(&first), tolerance, tests)).transpose()?;
            Ok(saver.update(better, tolerance, tests)?)
        };
        let outcome = self.reducer.run(case, self, |progress| {
            save(progress.is_better.then_some(progress.best), progress.tests)
        });
        let outcome = outcome
            .map_err(|error| self.explain(error))
            .and_then(|reduced| save(None, reduced.tests));
        saver.finish(outcome.is_ok())?;
        outcome
    }

    fn explain(&self, error: Error<anyhow::Error>) -> anyhow::Error {
        match error {
            Error::Stopped(cause) => cause,
            Error::NotInteresting => {
                let ending =
                    self.test.last_ending().unwrap_or_else(|| "it ran out of time".to_owned());
                anyhow!(
                    "it does not fail, so there is nothing to reduce: the test must exit with 0 on it, and {ending}"
                )
            }
            other => anyhow!("{other}"),
        }
    }
}

impl spirv_reducer::Test for ScriptTest<'_> {
    type Error = anyhow::Error;

    fn is_interesting(&self, case: &Case) -> Result<bool> {
        let inputs = self
            .reducer
            .must_be_defined
            .then(|| inputs_file(case, self.reducer.tolerance))
            .flatten();
        self.test.is_interesting(&case.module().to_bytes(), inputs.as_deref())
    }

    fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    fn is_valid(&self, module: &Module) -> Result<bool> {
        Ok(matches!(invalidity(self.validator.as_ref(), &module.to_bytes()), Ok(None)))
    }
}
