//! `spirv-fuzz recheck`: which findings are fixed.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use spirv_fuzz_campaign::Status;

use crate::console;

#[derive(clap::Args)]
#[command(after_help = "\
It runs the commands that the folder records, so use it only on a folder that you trust.
Exits with 0 if all findings are fixed, 2 if not, and 1 on an error.

Example:
  spirv-fuzz recheck run/ --program build/tools/spirv-opt")]
pub(crate) struct Args {
    /// The folder of a campaign
    folder: PathBuf,
    /// Use this build in the place of the recorded program with the same file name. Repeat it for more
    #[arg(long = "program", value_name = "PATH")]
    programs: Vec<PathBuf>,
    /// The time that a target gets for one module
    #[arg(long, value_name = "TIME", default_value = "40s", value_parser = console::duration)]
    timeout: Duration,
    /// The validator of outputs [default: spirv-val on PATH]
    #[arg(long, value_name = "PATH")]
    spirv_val: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        for program in self.programs.iter().chain(&self.spirv_val) {
            ensure!(program.is_file(), "{}: there is no such program", program.display());
        }
        let programs =
            self.programs.iter().map(std::path::absolute).collect::<Result<Vec<PathBuf>, _>>()?;
        spirv_fuzz_io::process::handle_interrupts();
        let (mut total, mut fixed, mut printed) = (0, 0, Ok(()));
        spirv_fuzz_campaign::recheck(
            &self.folder,
            &programs,
            self.spirv_val.as_deref(),
            self.timeout,
            |finding, status| {
                (total, fixed) = (total + 1, fixed + usize::from(status == Status::Fixed));
                let (word, detail) = match status {
                    Status::Fixed => ("fixed", String::new()),
                    Status::Changed(how) => ("changed", format!(": {how}")),
                    Status::Unknown(why) => ("unknown", format!(": {why}")),
                    _ => ("remains", String::new()),
                };
                if printed.is_ok() {
                    printed = console::print(&format!("{word:<8} {}{detail}\n", finding.name));
                }
            },
        )?;
        printed?;
        eprintln!("{fixed} of {} fixed", console::count(total, "finding"));
        Ok(ExitCode::from(if fixed == total { 0 } else { super::campaign::FOUND }))
    }
}
