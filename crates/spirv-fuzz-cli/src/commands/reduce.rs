//! `spirv-fuzz reduce`: from a module that shows a bug to the few lines that do.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use spirv_fuzz_campaign::Reduce;
use spirv_fuzz_io::{FileError, is_same_place, is_stream};
use spirv_fuzz_oracle::ShaderFiles;
use spirv_fuzz_targets::{Config, Validator, process};
use spirv_reducer::{Case, Reducer};

use crate::console;
use crate::interestingness::Test;
use crate::reducing::{Saver, ScriptTest};

/// Each job holds several files open.
const MOST_JOBS: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "\
The best result so far is always in the output files. Exits with 1 if the module does not fail.

Examples:
  spirv-fuzz reduce shader.spv --inputs shader.toml --target 'spirv-opt -O {} -o {out}' -o small.spv
  spirv-fuzz reduce shader.spv -o small.spv -- ./test.sh")]
#[command(group(clap::ArgGroup::new("judge").required(true).multiple(true).args(["targets", "config", "test"])))]
pub(crate) struct Args {
    /// The module that shows the bug
    shader: PathBuf,
    /// Where the reduced module goes. Its inputs go beside it, as .toml
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// What fails on it, as for a campaign. Of several, the first that fails is taken
    #[arg(long = "target", value_name = "TARGET")]
    targets: Vec<String>,
    /// A TOML file with targets
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Its inputs [default: NAME.toml or STAGE.toml beside it, or generated]
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Give the test only modules that are well defined and stable, each with its inputs beside it
    /// as .toml. --inputs implies this
    #[arg(long, conflicts_with_all = ["targets", "config"])]
    well_defined: bool,
    /// The validator of candidates and outputs; use a recent one [default: spirv-val on PATH]
    #[arg(long, value_name = "PATH")]
    spirv_val: Option<PathBuf>,
    /// How many tests run at once; the result does not depend on it [default: all cores for a
    /// target, and 1 for a test]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The time for one module [default: 10s for a target, and 10m for a test]
    #[arg(long, value_name = "TIME", value_parser = console::duration)]
    timeout: Option<Duration>,
    /// In the place of a target, a command that exits with 0 on the bug. It gets the module as its
    /// last argument
    #[arg(last = true, conflicts_with_all = ["targets", "config"])]
    test: Vec<OsString>,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        ensure!(
            self.jobs.is_none_or(|jobs| jobs.get() <= MOST_JOBS),
            "the most jobs are {MOST_JOBS}"
        );
        self.timeout.map(console::usable_timeout).transpose()?;
        let files = ShaderFiles::read(&self.shader, self.inputs.as_deref())?;
        let inputs_path = (!is_stream(&self.output)).then(|| self.output.with_extension("toml"));
        self.require_clear_way(&files, inputs_path.as_deref())?;

        process::handle_interrupts();
        let mut saver = Saver::new(&self.output, inputs_path);
        if self.test.is_empty() {
            self.with_targets(&files, &mut saver)?;
        } else {
            self.with_script(&files, &mut saver)
                .with_context(|| self.shader.display().to_string())?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// No output may take the place of a file that is read.
    fn require_clear_way(&self, files: &ShaderFiles, inputs_path: Option<&Path>) -> Result<()> {
        let script = self.test.first().map(Path::new);
        let read =
            [Some(&*self.shader), files.inputs_path.as_deref(), self.config.as_deref(), script];
        for output in
            [Some(&*self.output), inputs_path].into_iter().flatten().filter(|path| !is_stream(path))
        {
            let is_read = read.iter().flatten().any(|input| is_same_place(input, output));
            ensure!(
                !is_read,
                FileError::new(output, "the result would overwrite this input; choose another -o")
            );
        }
        ensure!(
            inputs_path != Some(&self.output),
            FileError::new(&self.output, "two outputs would go to this file")
        );
        Ok(())
    }

    fn with_targets(&self, files: &ShaderFiles, saver: &mut Saver<'_>) -> Result<()> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let targets = super::campaign::named_targets(&config, &self.targets)?;
        ensure!(
            !targets.is_empty(),
            "there is no target: name one with --target, or a test after --"
        );
        let mut reduce = Reduce::new(self.shader.clone(), targets);
        let scratch = tempfile::tempdir()?;
        // A pipe cannot be read a second time.
        if is_stream(&self.shader) {
            reduce.shader = scratch.path().join("input.spv");
            spirv_fuzz_io::write_file(&reduce.shader, &files.module.to_bytes())?;
        }
        reduce.inputs.clone_from(&self.inputs);
        reduce.spirv_val.clone_from(&self.spirv_val);
        reduce.timeout =
            console::usable_timeout(self.timeout.or(config.timeout).unwrap_or(reduce.timeout))?;
        reduce.jobs =
            self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(reduce.jobs);

        let mut is_announced = false;
        let outcome = reduce.run(|progress| {
            if !std::mem::replace(&mut is_announced, true) {
                saver.say(&format!("reducing {}", crate::results::fault(progress.failure)));
            }
            Ok(saver.update(
                progress.is_better.then_some(progress.best),
                progress.tolerance,
                progress.tests,
            )?)
        });
        saver.finish(outcome.is_ok())?;
        eprintln!("{}", crate::results::fault(&outcome?));
        Ok(())
    }

    fn with_script(&self, files: &ShaderFiles, saver: &mut Saver<'_>) -> Result<()> {
        let test = Test::new(&self.test, self.timeout.unwrap_or(Duration::from_secs(600)), None)?;
        let mut reducer = Reducer::default();
        reducer.jobs = self.jobs.map_or(1, NonZeroUsize::get);
        reducer.must_be_defined = self.well_defined || self.inputs.is_some();
        let expectation = files.shaders(reducer.must_be_defined.into()).remove(0).expectation;
        reducer.tolerance = expectation.tolerance();
        reducer.limits = expectation.variant_limits();

        let validator = Validator::require(self.spirv_val.as_deref())?;
        let case = Case::new(files.module.clone(), expectation.setup().ok().cloned());
        let outcome =
            ScriptTest::new(&test, &reducer, validator, &files.module)?.reduce(case, saver);
        test.warn_of_time_outs("--timeout");
        outcome
    }
}
