//! Measures whole processes in CPU time, in turn with the reference's binary if one is given.

mod fuzzing;
pub(crate) mod process;
mod reducing;
mod replaying;
mod scaling;
mod shrinking;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::{files, tools};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Replay long sequences
    Replay,
    /// Transformations per second, and their mix
    Fuzz,
    /// Two threads against one; needs an idle machine
    Threads,
    /// The slowest and largest of 10,000 runs
    Tail,
    /// Large modules and long sequences
    Scale,
    /// Shrink real bugs; needs Debian 12's spirv-opt, spirv-cross and lavapipe
    Shrink,
    /// Reduce ten crashes beside spirv-reduce; needs Debian 12's spirv-opt and spirv-cross
    Reduce,
    /// Bury each module of fixtures/bugs under 500 transformations, and reduce it; needs the same,
    /// and lavapipe 26 as the Vulkan driver
    Bury,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The reference's binary
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// The folder with the recorded sequences, in `bench/` and `shrink/`
    #[arg(long, value_name = "FOLDER", default_value = "../shared")]
    data: PathBuf,
    /// Measure this binary, and do not build one
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
}

struct Rig {
    ours: PathBuf,
    peer: Option<PathBuf>,
    data: PathBuf,
    shaders: PathBuf,
    scratch: TempDir,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let rig = Rig {
        ours: args.binary.clone().map_or_else(tools::release_binary, Ok)?,
        peer: args.peer.clone(),
        data: args.data.clone(),
        shaders: files::root().join("fixtures/shaders"),
        scratch: tempfile::tempdir()?,
    };
    fuzzing::write_donor_list(&rig)?;
    let parts = [
        (Part::Replay, replaying::run as fn(&Rig) -> Result<()>),
        (Part::Fuzz, fuzzing::throughput),
        (Part::Threads, fuzzing::threads),
        (Part::Tail, fuzzing::tail),
        (Part::Scale, scaling::run),
        (Part::Shrink, shrinking::run),
        (Part::Reduce, reducing::beside_spirv_reduce),
        (Part::Bury, reducing::buried),
    ];
    parts
        .iter()
        .filter(|(part, _)| args.only.is_empty() || args.only.contains(part))
        .try_for_each(|(_, run)| run(&rig))
}

impl Rig {
    /// `program INPUT -o OUTPUT`, with the output in the scratch folder.
    fn command(&self, program: &Path, input: &Path, output: &str) -> Command {
        let mut command = Command::new(program);
        command.arg(input).arg("-o").arg(self.scratch.path().join(output));
        command
    }

    /// The shader of a sequence named `SHADER.SEED.transformations`.
    fn shader_of(&self, sequence: &Path) -> PathBuf {
        self.shaders
            .join(sequence.with_extension("").with_extension("spv").file_name().unwrap_or_default())
    }

    /// The sequence that was written beside an output.
    fn sequence_of(&self, output: &str) -> Result<Vec<spirv_fuzz_proto::Step>> {
        Ok(spirv_fuzz_io::read_sequence(
            &self.scratch.path().join(output).with_extension("transformations"),
        )?)
    }
}

/// The reference takes values only after `=`.
fn option(name: &str, path: &Path) -> String {
    format!("--{name}={}", path.display())
}
