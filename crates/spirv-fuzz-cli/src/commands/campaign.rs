//! `spirv-fuzz campaign`: from shaders to bug reports.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use spirv_fuzz_campaign::{Campaign, Finding, Shard, Summary, Symptom, Target};
use spirv_fuzz_io::FileError;

use crate::{advice, console};

/// Tells CI that there is something to look at. 1 means that the command itself failed.
pub(crate) const FOUND: u8 = 2;

#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 if nothing new was found, 2 if something was, and 1 on an error.

Examples:
  spirv-fuzz campaign shaders/ --target 'spirv-cross -V {}' --time 10m --out run/
  spirv-fuzz campaign shaders/ --target 'my-optimizer {} -o {out}' --target vulkan")]
pub(crate) struct Args {
    /// Modules, and folders of .spv and .spvasm files
    #[arg(required = true)]
    shaders: Vec<PathBuf>,
    /// What to test: a command with {} for the module and perhaps {out} for a module that it
    /// writes; spirv-opt, spirv-cross or naga for a preset; vulkan or vulkan:DEVICE. Repeat it
    /// for more [default: the presets and the driver on this machine]
    #[arg(long = "target", value_name = "TARGET")]
    targets: Vec<String>,
    /// A TOML file with targets and known signatures
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder of findings; a campaign that is there is continued
    #[arg(long, short, alias = "output", value_name = "FOLDER", default_value = "run")]
    out: PathBuf,
    /// How long this run lasts, such as 90s or 2h [default: 10m, unless --count is given]
    #[arg(long, value_parser = console::duration)]
    time: Option<Duration>,
    /// Stop after this many more variants
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// The first seed [default: 0, or where the campaign in --out left off]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Take share I, from 0, of N disjoint shares of the seeds
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// The number of threads [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The time that a target gets for one module; a hang must outlast ten times this [default: 4s]
    #[arg(long, value_name = "TIME", value_parser = console::duration)]
    timeout: Option<Duration>,
    /// Do not report a failure whose signature contains this text. Repeat it for more
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    ignore: Vec<String>,
    /// The inputs of all shaders [default: NAME.toml or STAGE.toml beside each, or generated]
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// A folder or list of modules to take functions from [default: the shaders]
    #[arg(long, value_name = "PATH")]
    donors: Option<PathBuf>,
    /// The validator of variants and outputs; use a recent one [default: spirv-val on PATH]
    #[arg(long, value_name = "PATH")]
    spirv_val: Option<PathBuf>,
    #[command(flatten)]
    selection: crate::selection::Selection,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    version: Option<u32>,
    targets: Vec<String>,
    ignore: Vec<String>,
    timeout: Option<String>,
}

impl Config {
    fn read(path: &Path) -> Result<Config, FileError> {
        const KEYS: [&str; 4] = ["version", "targets", "ignore", "timeout"];
        let table: toml::Table = spirv_fuzz_io::read_toml_text(path)?
            .parse()
            .map_err(|error| FileError::new(path, error))?;
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(FileError::new(
                path,
                format!("there is no key '{key}'{}", console::suggestion(key, KEYS)),
            ));
        }
        let config: Config = table.try_into().map_err(|error| FileError::new(path, error))?;
        match config.version {
            None | Some(1) => Ok(config),
            Some(version) => Err(FileError::new(
                path,
                format!("format version {version} needs a newer spirv-fuzz"),
            )),
        }
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let campaign = self.campaign()?;
        spirv_fuzz_campaign::handle_interrupts();
        let status = console::status_line();
        let mut announced: Vec<String> = Vec::new();
        let summary = campaign.run(|summary| {
            for finding in summary.findings.iter().filter(|finding| finding.is_new) {
                if !announced.contains(&finding.name) {
                    status.suspend(|| eprintln!("found {}", one_line(finding)));
                    announced.push(finding.name.clone());
                }
            }
            status.set_message(counts(summary));
        });
        drop(status);
        conclude(&summary?, &campaign.out)
    }

    fn campaign(self) -> Result<Campaign> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let named = config.targets.iter().chain(&self.targets).map(|text| Target::parse(text));
        let mut targets = named.collect::<Result<Vec<Vec<Target>>, _>>()?.concat();
        if targets.is_empty() {
            targets = Target::on_this_machine();
        }
        targets.iter().for_each(announce);

        let mut campaign = Campaign::new(self.shaders, targets, self.out);
        campaign.time = self.time.or(campaign.time.filter(|_| self.count.is_none()));
        (campaign.count, campaign.seed, campaign.shard) = (self.count, self.seed, self.shard);
        campaign.jobs = self.jobs.unwrap_or(campaign.jobs);
        let in_file = config.timeout.as_deref().map(console::duration).transpose();
        let in_file = in_file.map_err(|error| {
            FileError::new(&self.config.unwrap_or_default(), format!("timeout: {error}"))
        })?;
        campaign.timeout = self.timeout.or(in_file).unwrap_or(campaign.timeout);
        ensure!(
            !campaign.timeout.is_zero() && campaign.timeout.as_secs() <= 86_400,
            "the timeout must be above 0 and at most a day"
        );
        campaign.ignore = [config.ignore, self.ignore]
            .concat()
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect();
        campaign.donors =
            self.donors.as_deref().map(spirv_fuzz_io::read_donor_paths).transpose()?;
        (campaign.inputs, campaign.spirv_val) = (self.inputs, self.spirv_val);
        campaign.options = self.selection.options()?;
        Ok(campaign)
    }
}

fn announce(target: &Target) {
    eprintln!("target: {target}");
    if let Target::Command(words) = target {
        words.iter().filter_map(|word| advice::on_target_word(word)).for_each(console::warn);
    }
}

fn one_line(finding: &Finding) -> String {
    format!(
        "{} in {}: {} ({})",
        finding.symptom,
        finding.target.tool(),
        finding.title(),
        console::count(finding.steps, "step")
    )
}

fn counts(summary: &Summary) -> String {
    let new = summary.findings.iter().filter(|finding| finding.is_new).count();
    format!(
        "{}, {} ({new} new)",
        console::count(summary.variants as usize, "variant"),
        console::count(summary.findings.len(), "finding")
    )
}

/// Lists the findings of a campaign or a merge, and gives the exit code.
pub(crate) fn conclude(summary: &Summary, out: &Path) -> Result<ExitCode> {
    for finding in &summary.findings {
        console::print(&format!(
            "{}\n    {}\n",
            out.join("findings").join(&finding.name).display(),
            one_line(finding)
        ))?;
    }
    if summary.validator.is_none() {
        console::warn("there was no spirv-val, so only the built-in verifier checked the variants");
    }
    if !summary.own_failures.is_empty() {
        console::warn(format!(
            "spirv-fuzz itself failed {}; the report lists them",
            console::count(summary.own_failures.len(), "time")
        ));
    }
    let timeouts: u64 = summary.targets.iter().map(|target| target.timeouts).sum();
    if timeouts > 0 && !summary.findings.iter().any(|finding| finding.symptom == Symptom::Hang) {
        console::warn(format!(
            "{} and no confirmed hang; confirming one needs a --time well above forty times --timeout",
            console::count(timeouts as usize, "time-out")
        ));
    }
    if let Some(first) = summary.notes.first() {
        console::warn(format!(
            "{} in the report, such as: {first}",
            console::count(summary.notes.len(), "note")
        ));
    }
    eprintln!("{}; see {}", counts(summary), out.join("report.html").display());
    Ok(ExitCode::from(if summary.findings.iter().any(|finding| finding.is_new) {
        FOUND
    } else {
        0
    }))
}
