//! Holds a shader against another, or a driver against the interpreter, as a campaign does.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use spirv_fuzz_oracle::{Behaviour, Doubt, Expectation, Verdict, judge_module};
use spirv_fuzz_vulkan::Depth;
use spirv_interp::interface::{Differences, Interface, Outputs, Setup};

use crate::backend::{BackendArgs, DIFFERENT, InputsArgs, NoResult, Shader};
use crate::console;

#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 if the results agree and with 2 if they differ; with 3 on undefined behaviour or a \
failure of the driver, and with 4 if something is unsupported or nothing can be judged.

Examples:
  spirv-fuzz compare shader.spv optimized.spv
  spirv-fuzz compare shader.spv --on vulkan")]
pub(crate) struct Args {
    /// The original. Its interface decides the inputs, and the interpreter what it must compute
    first: PathBuf,
    /// The module to hold against it. Without one, a driver is held against the interpreter
    second: Option<PathBuf>,
    #[command(flatten)]
    inputs: InputsArgs,
    #[command(flatten)]
    backend: BackendArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let first = Shader::load(&self.first)?;
        let second = self.second.as_deref().map(Shader::load).transpose()?;
        let expectation = match self.inputs.resolve(&first, self.backend.max_steps)? {
            Ok(expectation) => expectation,
            Err(no_result) => return Ok(no_result.report(&self.first)),
        };
        let setup = expectation.setup().map_err(|reason| anyhow!("{reason}"))?.clone();
        let interface = Interface::declared(&first.module, &setup)?;
        let mut backend = self.backend.start(Depth::Run)?;
        let is_on_driver = backend.is_driver();
        ensure!(
            second.is_some() || is_on_driver,
            "name a second module, or a driver with --on vulkan"
        );

        let mut runs = vec![(&first, setup.clone())];
        if let Some(second) = &second {
            runs.push((second, setup_for(second, &setup, &interface)?));
        }
        if let Some(second) = second.as_ref().filter(|_| !is_on_driver)
            && let Some(code) = report_verdict(&expectation, second)?
        {
            return Ok(code);
        }
        let mut results = Vec::new();
        for (shader, setup) in runs {
            match backend.run(shader, &setup)? {
                Ok(outputs) => results.extend(outputs.map(|outputs| (shader, outputs))),
                Err(no_result) => return Ok(no_result.report(shader.path)),
            }
        }
        Comparison { expectation, interface, setup, results, is_on_driver }.report()
    }
}

/// What a campaign says of a target that makes the second module from the first. `None` if it has no
/// verdict, so that running the two must tell why.
fn report_verdict(expectation: &Expectation, second: &Shader<'_>) -> Result<Option<ExitCode>> {
    let failure = match judge_module(expectation, None, &second.module) {
        Verdict::Checked => return agree(expectation).map(Some),
        Verdict::Fails(failure) => failure,
        _ => return Ok(None),
    };
    if let Some(differences) =
        failure.actual.as_ref().and_then(|actual| expectation.difference(actual))
    {
        return show(&differences).map(|()| Some(DIFFERENT.into()));
    }
    let why = format!("{}. {}", failure.signature.symptom, failure.log.trim_end());
    Ok(Some(NoResult::failed(why).report(second.path)))
}

fn agree(expectation: &Expectation) -> Result<ExitCode> {
    let part = expectation.result().ok().filter(|result| !result.stability.is_stable());
    let extent = part.map(|result| {
        format!(" in the {} of {} values that are stable", result.stable_values, result.values)
    });
    console::print(&format!("equivalent: the results agree{}\n", extent.unwrap_or_default()))?;
    Ok(ExitCode::SUCCESS)
}

/// A compiler may have renamed the only entry point.
fn setup_for(shader: &Shader<'_>, setup: &Setup, first: &Interface) -> Result<Setup> {
    let mut setup = setup.clone();
    if shader.module.entry_points().count() == 1 {
        setup.entry_point = None;
    }
    if let Ok(Interface { stage, .. }) = Interface::new(&shader.module, &setup) {
        ensure!(
            stage == first.stage,
            "a {:?} shader cannot be compared with a {stage:?} shader",
            first.stage
        );
    }
    Ok(setup)
}

struct Comparison<'a> {
    expectation: Expectation,
    interface: Interface,
    setup: Setup,
    /// What the back end gave for each module.
    results: Vec<(&'a Shader<'a>, Outputs)>,
    is_on_driver: bool,
}

impl Comparison<'_> {
    fn report(&self) -> Result<ExitCode> {
        if let Err(reason) = self.expectation.result() {
            return self.report_unjudged(reason);
        }
        if let Some(obstacle) = self.expectation.obstacle_to_running().filter(|_| self.is_on_driver)
        {
            return Ok(NoResult::unsupported(format!("no verdict: {obstacle}"))
                .report(self.results[0].0.path));
        }
        let wrong = self.results.iter().find_map(|(shader, actual)| {
            Some((shader, actual, self.expectation.difference(actual)?))
        });
        let Some((shader, actual, differences)) = wrong else { return agree(&self.expectation) };
        show(&differences)?;
        if self.is_on_driver {
            console::print(&self.blame(shader, actual))?;
        }
        Ok(DIFFERENT.into())
    }

    fn blame(&self, shader: &Shader<'_>, actual: &Outputs) -> String {
        let path = shader.path.display();
        let stability = || self.expectation.check_stability(&shader.module, Some(actual));
        match self.expectation.check_variant(&shader.module).and_then(|()| stability()) {
            Ok(()) => format!(
                "that is the interpreter against the driver on {path}, which is well defined and stable; this points to the driver\n"
            ),
            Err(Doubt::NotEquivalent(_)) => {
                "this may be no bug: the modules differ in the interpreter too\n".to_owned()
            }
            Err(Doubt::Undecided(reason)) => format!("this may be no bug: {reason}\n"),
        }
    }

    /// The interpreter cannot say what is right, but two results can still be set side by side.
    fn report_unjudged(&self, reason: &str) -> Result<ExitCode> {
        let path = self.results[0].0.path;
        let [(_, first), (_, second)] = &self.results[..] else {
            return Ok(match self.expectation.behaviour() {
                Behaviour::Undefined(_) => NoResult::failed(reason).report(path),
                _ => NoResult::unsupported(reason).report(path),
            });
        };
        let differences =
            self.interface.compare(&self.setup, first, second, self.expectation.tolerance());
        if differences.is_empty() {
            return agree(&self.expectation);
        }
        show(&differences)?;
        if self.expectation.is_defined() {
            return Ok(NoResult::unsupported(format!(
                "no verdict, as correct compilers may differ: {reason}"
            ))
            .report(path));
        }
        console::print(&format!("this may be no bug: {}: {reason}\n", path.display()))?;
        Ok(DIFFERENT.into())
    }
}

fn show(differences: &Differences) -> Result<()> {
    console::print(&format!(
        "the results differ in {}\n{differences}",
        console::count(differences.count, "value")
    ))
}
