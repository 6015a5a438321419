//! `spirv-fuzz recheck`: which findings are fixed.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use spirv_fuzz_campaign::{Finding, Recheck, State, Status};

use crate::console;
use crate::results::FOUND;

/// `git bisect run` passes over a commit on the first, and gives up on the second.
const SKIP: u8 = 125;
const ABORT: u8 = 128;

#[derive(clap::Args)]
#[command(after_help = "\
It runs the commands that the folder records, so use it only on a folder that you trust.
Exits with 0 if all findings are fixed, 2 if not, and 1 on an error. For the folder of one finding \
it exits with 125 if it cannot tell.

Examples:
  spirv-fuzz recheck run/ --program build/tools/spirv-opt
  git bisect run sh -c 'make; spirv-fuzz recheck run/findings/NAME --bisect bug --program build/cc'")]
pub(crate) struct Args {
    /// The folder of a campaign, or of one finding
    folder: PathBuf,
    /// Use this build in the place of the recorded program with the same file name. Repeat it for more
    #[arg(long = "program", value_name = "PATH")]
    programs: Vec<PathBuf>,
    /// The time that each step of a target gets for one module
    #[arg(long, value_name = "TIME", default_value = "40s", value_parser = console::duration)]
    timeout: Duration,
    /// The validator of outputs [default: spirv-val on PATH]
    #[arg(long, value_name = "PATH")]
    spirv_val: Option<PathBuf>,
    /// Record nothing, and exit as `git bisect run` needs to find the commit that brought this
    #[arg(long, value_name = "WHAT")]
    bisect: Option<Sought>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Sought {
    Bug,
    Fix,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let missing = self.programs.iter().find(|program| !program.is_file());
        if let Some(program) = missing {
            eprintln!("error: {}: there is no such program", program.display());
            // The commit probably does not build.
            return Ok(if self.bisect.is_some() { SKIP.into() } else { ExitCode::FAILURE });
        }
        match self.recheck() {
            Err(error) if self.bisect.is_some() => {
                eprintln!("error: {error:#}");
                Ok(ABORT.into())
            }
            outcome => outcome.map(ExitCode::from),
        }
    }

    fn recheck(&self) -> Result<u8> {
        let mut recheck = Recheck::new(self.folder.clone());
        recheck.programs =
            self.programs.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        recheck.spirv_val.clone_from(&self.spirv_val);
        recheck.timeout = console::usable_timeout(self.timeout)?;
        spirv_fuzz_campaign::handle_interrupts();

        let mut statuses = Vec::new();
        let mut printed = Ok(());
        let report = |finding: &Finding, status: Status| {
            if printed.is_ok() {
                printed = console::print(&line(finding, &status));
            }
            statuses.push(status);
        };
        if self.bisect.is_some() {
            recheck.run(report)?;
        } else {
            recheck.run_and_record(report)?.warnings.iter().for_each(console::warn);
        }
        printed?;
        ensure!(self.bisect.is_none() || !statuses.is_empty(), "there is no finding to bisect");
        let fixed = statuses.iter().filter(|&status| *status == Status::Fixed).count();
        eprintln!("{fixed} of {} fixed", console::count(statuses.len(), "finding"));

        let is_fixed = fixed == statuses.len();
        let cannot_tell = !is_fixed && !statuses.contains(&Status::Remains);
        if cannot_tell && (recheck.is_of_one_finding() || self.bisect.is_some()) {
            return Ok(SKIP);
        }
        // To `git bisect`, 0 is the state of the older commits.
        let is_old_state = if self.bisect == Some(Sought::Fix) { !is_fixed } else { is_fixed };
        Ok(if is_old_state { 0 } else { FOUND })
    }
}

fn line(finding: &Finding, status: &Status) -> String {
    let (word, detail) = match status {
        Status::Fixed => ("fixed", String::new()),
        Status::Changed(how) => ("changed", format!(": {how}")),
        Status::Unknown(why) => ("unknown", format!(": {why}")),
        _ if finding.state == State::Fixed => ("regressed", String::new()),
        _ => ("remains", String::new()),
    };
    format!("{word:<8} {}{detail}\n", finding.name)
}
