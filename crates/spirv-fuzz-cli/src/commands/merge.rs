//! `spirv-fuzz merge`: joins campaign folders.

use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(
    after_help = "Exits as campaign does.\n\nExample:\n  spirv-fuzz merge shards/* --out run/"
)]
pub(crate) struct Args {
    /// The folders of campaigns. They are not changed
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The folder to merge into; findings that it has already are not new
    #[arg(long, short, alias = "output", value_name = "FOLDER")]
    out: PathBuf,
    /// Also write the JUnit report here; the folder always has it as junit.xml
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let summary = spirv_fuzz_campaign::merge(&self.folders, &self.out)?;
        crate::results::conclude(&summary, &self.out, self.junit.as_deref())
    }
}
