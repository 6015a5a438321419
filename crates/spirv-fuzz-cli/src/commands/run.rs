//! Runs one shader and prints its outputs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use spirv_fuzz_io::{FileError, is_same_file, is_same_place};
use spirv_fuzz_oracle::Behaviour;
use spirv_fuzz_vulkan::Depth;
use spirv_interp::interface::{Interface, Outputs};

use crate::backend::{BackendArgs, InputsArgs, Shader};
use crate::console;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 3 on undefined behaviour or a failure of the driver, and with 4 if \
    something is unsupported."
)]
pub(crate) struct Args {
    /// The module: a binary, assembly or hexadecimal text; - for standard input
    shader: PathBuf,
    /// Write the bytes of the writable buffers in binding order, then of the colour attachments
    #[arg(long, value_name = "FILE")]
    raw: Option<PathBuf>,
    /// Write the first colour attachment, or else the first storage image, as a picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write all inputs, generated or not, as an inputs file
    #[arg(long, value_name = "FILE")]
    write_inputs: Option<PathBuf>,
    /// Do not have the interpreter check whether the result is stable, which takes dozens of runs
    #[arg(long)]
    skip_stability: bool,
    /// Only have a driver create the pipeline. The module may be of any stage
    #[arg(long, conflicts_with_all = ["raw", "png", "write_inputs"])]
    compile_only: bool,
    /// Have a driver bind the inputs and do work that starts no invocation, which is when a software
    /// driver generates its code
    #[arg(long, conflicts_with_all = ["raw", "png", "compile_only"])]
    no_invocations: bool,
    #[command(flatten)]
    inputs: InputsArgs,
    #[command(flatten)]
    backend: BackendArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        self.check_files()?;
        let shader = Shader::load(&self.shader)?;
        if self.compile_only {
            let setup = self.inputs.for_compiling(&shader)?;
            let result = self.backend.start(Depth::Compile)?.run(&shader, &setup)?;
            return Ok(result
                .map_or_else(|no_result| no_result.report(shader.path), |_| compiled(&shader)));
        }
        let expectation = match self.inputs.resolve(&shader, self.backend.max_steps)? {
            Ok(expectation) => expectation,
            Err(no_result) => return Ok(no_result.report(shader.path)),
        };
        let setup = expectation.setup().map_err(|reason| FileError::new(shader.path, reason))?;
        // It comes first because inputs that make the run fail are the ones to edit.
        if let Some(path) = &self.write_inputs {
            spirv_fuzz_io::write_file(
                path,
                setup.to_inputs_file(&shader.module, expectation.tolerance())?.as_bytes(),
            )?;
        }
        let mut backend =
            self.backend.start(if self.no_invocations { Depth::Submit } else { Depth::Run })?;
        let outputs = match backend.run(&shader, setup)? {
            Ok(Some(outputs)) => outputs,
            Ok(None) => return Ok(compiled(&shader)),
            Err(no_result) => return Ok(no_result.report(shader.path)),
        };
        self.write(&outputs)?;
        if !self.written().any(|path| path == Path::new("-")) {
            console::print(&Interface::new(&shader.module, setup)?.show(&outputs))?;
        }
        if !backend.is_driver()
            && !self.skip_stability
            && let Behaviour::Defined { assessment, .. } = expectation.behaviour()
        {
            eprintln!("{}: well defined, {assessment}", shader.path.display());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn written(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.raw, &self.png, &self.write_inputs].into_iter().flatten()
    }

    fn check_files(&self) -> Result<()> {
        for (index, path) in self.written().enumerate() {
            if self
                .inputs
                .inputs
                .iter()
                .chain([&self.shader])
                .any(|input| is_same_file(input, path))
            {
                bail!(FileError::new(path, "this is an input, and would be overwritten"));
            }
            let is_taken = self.written().take(index).any(|other| is_same_place(other, path));
            ensure!(!is_taken, FileError::new(path, "two outputs would go to this file"));
        }
        Ok(())
    }

    fn write(&self, outputs: &Outputs) -> Result<()> {
        let mut files = Vec::new();
        files.extend(self.raw.as_deref().map(|path| (path, outputs.to_raw())));
        if let Some(path) = &self.png {
            let Some(image) = outputs.attachments.values().chain(outputs.images.values()).next()
            else {
                bail!(FileError::new(
                    &self.shader,
                    "--png needs an image, and the shader writes none"
                ));
            };
            files.push((path, spirv_fuzz_io::encode_png(image)));
        }
        let files: Vec<(&Path, &[u8])> =
            files.iter().map(|(path, bytes)| (*path, &bytes[..])).collect();
        Ok(spirv_fuzz_io::write_all(&files)?)
    }
}

fn compiled(shader: &Shader<'_>) -> ExitCode {
    eprintln!("{}: compiled", shader.path.display());
    ExitCode::SUCCESS
}
