//! How much of real and generated shaders a driver takes, and what its validation layer says.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use spirv_fuzz_oracle::{Expectation, ShaderFiles, Verdict, judge};
use spirv_fuzz_targets::{Executor, Job, TargetSpec, Validator};
use spirv_fuzz_vulkan::Depth;
use spirv_interp::interface::Tolerance;
use spirv_ir::spirv::ExecutionModel;
use spirv_smith::Smith;

use crate::tools;

const LIMIT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(after_help = "\
The variables of this process choose the driver and its layers, such as VK_ICD_FILENAMES and \
VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation. It fails if the layer objects to anything.")]
pub(crate) struct Args {
    /// Folders of modules. Those that are not valid for Vulkan are left out
    #[arg(required_unless_present = "generated")]
    folders: Vec<PathBuf>,
    /// Also try this many generated shaders
    #[arg(long, default_value_t = 0)]
    generated: u64,
    /// vulkan, or vulkan-compile
    #[arg(long, default_value = "vulkan")]
    target: String,
    /// Only shaders of this stage, as SPIR-V names it
    #[arg(long)]
    stage: Option<String>,
}

struct Survey<'a> {
    args: &'a Args,
    target: TargetSpec,
    executor: Executor,
    /// By stage, and then by outcome.
    counts: BTreeMap<String, BTreeMap<&'static str, usize>>,
    tried: u32,
    objections: usize,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let validator = tools::current_validator()?;
    let mut survey = Survey {
        args,
        target: spirv_fuzz_targets::parse(&args.target)?.pop().context("there is no target")?,
        executor: Executor::new(None)?,
        counts: BTreeMap::new(),
        tried: 0,
        objections: 0,
    };
    println!("{}", survey.executor.version(&survey.target)?);
    for folder in &args.folders {
        for path in spirv_fuzz_io::files_in(folder, &["spv"])? {
            survey.try_file(&path, &validator)?;
        }
    }
    let mut smith = Smith::default();
    // As in a campaign on a driver.
    smith.size /= 3;
    for seed in 0..args.generated {
        let shader = smith.generate(seed)?;
        let expectation = Expectation::new(shader.module, Ok(shader.setup), Tolerance::default());
        survey.try_shader(
            &format!("generated {seed}"),
            &expectation.with_assessment(shader.assessment),
        )?;
    }
    survey.report()
}

impl Survey<'_> {
    fn wants(&self, stage: Option<ExecutionModel>) -> Option<String> {
        let stage = format!("{:?}", stage?);
        self.args.stage.as_ref().is_none_or(|wanted| *wanted == stage).then_some(stage)
    }

    fn try_file(&mut self, path: &Path, validator: &Validator) -> Result<()> {
        let bytes = std::fs::read(path)?;
        let files = ShaderFiles::read(path, None);
        let stage = files.as_ref().ok().and_then(|files| files.module.entry_points().next());
        if stage.is_some_and(|entry| self.wants(Some(entry.model)).is_none()) {
            return Ok(());
        }
        if validator
            .with(["--target-env", "vulkan1.3", "--scalar-block-layout"])
            .validate(&bytes)?
            .is_err()
        {
            return Ok(());
        }
        match files {
            Ok(files) => {
                let shader = files.shaders(self.target.has_results().into()).remove(0);
                self.try_shader(&path.display().to_string(), &shader.expectation)?;
            }
            Err(error) => self.count("any".to_owned(), "unreadable", &error.to_string()),
        }
        Ok(())
    }

    fn try_shader(&mut self, name: &str, expectation: &Expectation) -> Result<()> {
        let module = expectation.module();
        let Some(stage) = self.wants(module.entry_points().next().map(|entry| entry.model)) else {
            return Ok(());
        };
        let options = &self.target.draw_options(self.tried);
        let job = Job {
            target: &self.target,
            options,
            module,
            expectation,
            validator: None,
            limit: LIMIT,
            depth: Depth::Run,
            last_step: None,
        };
        let seen = self.executor.run(&job)?;
        let log = seen.steps.iter().flat_map(|step| step.log.lines());
        for line in log.filter(|line| line.contains("Validation Error")) {
            println!("{name}: {line}");
            self.objections += 1;
        }
        let verdict = judge(expectation, &seen);
        let (outcome, detail) = match &verdict {
            Verdict::Checked => ("checked", None),
            Verdict::Compiled(reason) => {
                ("compiled", self.target.runs_on_driver().then(|| reason.clone()))
            }
            Verdict::Fails(_) => ("failed", verdict.problem()),
            Verdict::Unsupported(_) => ("unsupported", verdict.problem()),
            Verdict::Undecided(_) => ("no verdict", verdict.problem()),
        };
        let line =
            detail.map(|detail| format!("{name} {options:?}: {}", detail.replace('\n', ";")));
        self.count(stage, outcome, &line.unwrap_or_default());
        Ok(())
    }

    fn count(&mut self, stage: String, outcome: &'static str, detail: &str) {
        if !detail.is_empty() {
            println!("{outcome}: {detail}");
        }
        self.tried += 1;
        for row in [stage, "all".to_owned()] {
            *self.counts.entry(row).or_default().entry(outcome).or_default() += 1;
        }
    }

    fn report(&self) -> Result<()> {
        for (stage, outcomes) in &self.counts {
            let parts: Vec<String> =
                outcomes.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
            println!("{stage:>24} {:>5}: {}", outcomes.values().sum::<usize>(), parts.join(", "));
        }
        ensure!(self.objections == 0, "the validation layer objected {} times", self.objections);
        Ok(())
    }
}
