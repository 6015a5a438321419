//! `spirv-fuzz recheck`: which findings are fixed.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use spirv_fuzz_campaign::{Recheck, Status};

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
        let mut recheck = Recheck::new(self.folder);
        for program in &self.programs {
            ensure!(program.is_file(), "{}: there is no such program", program.display());
            recheck.programs.push(std::path::absolute(program)?);
        }
        (recheck.spirv_val, recheck.timeout) = (self.spirv_val, self.timeout);
        spirv_fuzz_campaign::handle_interrupts();
        let (mut tools, mut fixed, mut printed) = (Vec::new(), 0, Ok(()));
        recheck.run(|finding, status| {
            tools.push(finding.target.tool());
            fixed += usize::from(status == Status::Fixed);
            let (word, detail) = match status {
                Status::Fixed => ("fixed", String::new()),
                Status::Changed(how) => ("changed", format!(": {how}")),
                Status::Unknown(why) => ("unknown", format!(": {why}")),
                _ => ("remains", String::new()),
            };
            if printed.is_ok() {
                printed = console::print(&format!("{word:<8} {}{detail}\n", finding.name));
            }
        })?;
        printed?;
        for program in &self.programs {
            if !tools.iter().any(|tool| program.file_name() == Some(tool.as_ref())) {
                let name = program.display();
                console::warn(format!("{name} was not run: no finding has a tool of that name"));
            }
        }
        let total = tools.len();
        eprintln!("{fixed} of {} fixed", console::count(total, "finding"));
        Ok(ExitCode::from(if fixed == total { 0 } else { super::campaign::FOUND }))
    }
}
