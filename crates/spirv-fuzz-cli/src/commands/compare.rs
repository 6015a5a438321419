//! Runs two shaders on the same inputs and shows where they differ.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use spirv_interp::interface::{Interface, Outputs, Setup, Tolerance};

use crate::backend::{Backend, BackendArgs, DIFFERENT, InputsArgs, Interpreter, NoResult, Shader};
use crate::console;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if the results agree and with 2 if they differ; with 3 on undefined \
    behaviour or a failure of the driver, and with 4 if something is unsupported."
)]
pub(crate) struct Args {
    /// The original. Its interface decides the inputs of both
    first: PathBuf,
    /// The module to hold against it
    second: PathBuf,
    #[command(flatten)]
    inputs: InputsArgs,
    #[command(flatten)]
    backend: BackendArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let shaders = [Shader::load(&self.first)?, Shader::load(&self.second)?];
        let (setup, tolerance) = match self.inputs.resolve(&shaders[0])? {
            Ok(resolved) => resolved,
            Err(no_result) => return Ok(no_result.report(&self.first)),
        };
        let interface = Interface::declared(&shaders[0].module, &setup)?;
        if let Ok(Interface { stage, .. }) = Interface::new(&shaders[1].module, &setup) {
            ensure!(
                stage == interface.stage,
                "a {:?} shader cannot be compared with a {stage:?} shader",
                interface.stage
            );
        }
        let (mut backend, mut results) = (self.backend.start()?, Vec::new());
        for shader in &shaders {
            match backend.run(shader, &setup)? {
                Ok(outputs) => results.push(outputs),
                Err(no_result) => return Ok(no_result.report(shader.path)),
            }
        }
        let [Some(first), Some(second)] = &results[..] else {
            let why = "both compiled, but only the interpreter can compare vertex shaders";
            return Ok(NoResult::unsupported(why).report(&self.first));
        };
        let differences = interface.compare(&setup, first, second, tolerance);
        if differences.is_empty() {
            console::print("equivalent: the results agree\n")?;
            return Ok(ExitCode::SUCCESS);
        }
        console::print(&format!(
            "the results differ in {}\n{differences}",
            console::count(differences.count, "value")
        ))?;
        let case = Case { shaders: &shaders, interface: &interface, setup: &setup, tolerance };
        let doubt = case.doubt(&self.backend.interpreter(), &backend);
        match (doubt.or_else(|| case.nearness(first, second)), &backend) {
            (Some(doubt), _) => console::print(&format!("this may be no bug: {doubt}\n"))?,
            (None, Backend::Vulkan(_)) => console::print(
                "the interpreter finds both modules well defined, stable and equivalent, which points to the driver\n",
            )?,
            (None, Backend::Interpreter(_)) => {}
        }
        Ok(DIFFERENT.into())
    }
}

struct Case<'a> {
    shaders: &'a [Shader<'a>; 2],
    interface: &'a Interface,
    setup: &'a Setup,
    tolerance: Tolerance,
}

impl Case<'_> {
    /// Two correct results may each be off by the tolerance, in opposite directions.
    fn nearness(&self, first: &Outputs, second: &Outputs) -> Option<String> {
        let mut twice = self.tolerance;
        twice.absolute *= 2.0;
        twice.relative *= 2.0;
        let is_near = self.interface.compare(self.setup, first, second, twice).is_empty();
        is_near.then(|| "the results agree within twice the tolerance".into())
    }

    /// A reason why a correct implementation could give two different results.
    fn doubt(&self, interpreter: &Interpreter, backend: &Backend) -> Option<String> {
        for shader in self.shaders {
            match interpreter.stability(shader, self.setup, self.tolerance) {
                Ok(stability) if stability.is_stable() => {}
                Ok(stability) => return Some(format!("{} is {stability}", shader.path.display())),
                Err(error) => return Some(format!("{}: {error}", shader.path.display())),
            }
        }
        let Backend::Vulkan(_) = backend else { return None };
        let [first, second] =
            self.shaders.each_ref().map(|shader| interpreter.run(shader, self.setup).ok());
        let agree = first.zip(second).is_some_and(|(a, b)| {
            self.interface.compare(self.setup, &a, &b, self.tolerance).is_empty()
        });
        (!agree).then(|| "the modules differ in the interpreter too".into())
    }
}
