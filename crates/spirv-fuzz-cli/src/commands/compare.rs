//! Holds a shader against another, or a driver against the interpreter, as a campaign does.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use spirv_fuzz_oracle::{Behaviour, Doubt, Expectation};
use spirv_interp::interface::{Differences, Interface, Outputs, Setup};

use crate::backend::{Backend, BackendArgs, DIFFERENT, InputsArgs, NoResult, Shader};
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
        let (setup, tolerance) = match self.inputs.resolve(&first)? {
            Ok(resolved) => resolved,
            Err(no_result) => return Ok(no_result.report(&self.first)),
        };
        let interface = Interface::declared(&first.module, &setup)?;
        let mut backend = self.backend.start()?;
        let is_on_driver = matches!(backend, Backend::Vulkan(_));
        ensure!(
            second.is_some() || is_on_driver,
            "name a second module, or a driver with --on vulkan"
        );

        let mut runs = vec![(&first, setup.clone())];
        if let Some(second) = &second {
            runs.push((second, setup_for(second, &setup, &interface)?));
        }
        let mut results = Vec::new();
        for (shader, setup) in runs {
            match backend.run(shader, &setup)? {
                Ok(Some(outputs)) => results.push((shader, outputs)),
                Ok(None) => {
                    let why = "it compiled, but only the interpreter can compare vertex shaders";
                    return Ok(NoResult::unsupported(why).report(shader.path));
                }
                Err(no_result) => return Ok(no_result.report(shader.path)),
            }
        }
        let expectation = Expectation::new(first.module.clone(), Ok(setup.clone()), tolerance);
        let expectation = expectation.with_steps(self.backend.max_steps);
        Comparison { expectation, interface, setup, results, is_on_driver }.report()
    }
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
        let wrong = self
            .results
            .iter()
            .find_map(|(shader, actual)| Some((shader, self.expectation.difference(actual)?)));
        let Some((shader, differences)) = wrong else {
            console::print("equivalent: the results agree\n")?;
            return Ok(ExitCode::SUCCESS);
        };
        show(&differences)?;
        if self.is_on_driver {
            console::print(&self.blame(shader))?;
        }
        Ok(DIFFERENT.into())
    }

    fn blame(&self, shader: &Shader<'_>) -> String {
        let path = shader.path.display();
        match self.expectation.check_variant(&shader.module, true) {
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
            console::print("equivalent: the results agree\n")?;
            return Ok(ExitCode::SUCCESS);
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
