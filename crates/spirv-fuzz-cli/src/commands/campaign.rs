//! `spirv-fuzz campaign`: from shaders to bug reports.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use spirv_fuzz_campaign::{Campaign, Shard, Target};
use spirv_fuzz_targets::Config;

use crate::progress::Progress;
use crate::{advice, console, results};

#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 if nothing new was found, and 2 if something was or a fixed bug is back. It exits \
with 1 on an error, and if nothing was found but most runs of a target had no verdict.

Examples:
  spirv-fuzz campaign --target spirv-opt --time 10m --out run/
  spirv-fuzz campaign shaders/ --target 'spirv-cross -V {}' --time 10m --out run/
  spirv-fuzz campaign shaders/ --target 'my-optimizer {} -o {out}' --target vulkan")]
pub(crate) struct Args {
    /// Modules, GLSL or HLSL sources for glslang, and folders of them [default: generate shaders]
    shaders: Vec<PathBuf>,
    /// Generate shaders as well as transforming the given ones
    #[arg(long)]
    generate: bool,
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help = super::generate::FEATURES_HELP)]
    features: Option<spirv_smith::Features>,
    /// Transform only by the kinds that SPIRV-Tools has, and learn no facts
    #[arg(long)]
    no_extended: bool,
    /// What to test: a command with {} for the module and perhaps {out} for a module that it
    /// writes; spirv-opt, spirv-cross or naga for a preset; vulkan or vulkan-compile, either with an
    /// optional :DEVICE. Repeat it for more [default: the presets and the driver on this machine]
    #[arg(long = "target", value_name = "TARGET")]
    targets: Vec<String>,
    /// A TOML file with targets and known signatures
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder of findings; a campaign that is there is continued
    #[arg(long, short, alias = "output", value_name = "FOLDER", default_value = "run")]
    out: PathBuf,
    /// The folder of an earlier campaign, whose findings are not new. Repeat it for more
    #[arg(long = "baseline", value_name = "FOLDER")]
    baselines: Vec<PathBuf>,
    /// Also write the JUnit report here; the folder always has it as junit.xml
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How often to print a line of progress when there is no terminal
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = console::duration)]
    heartbeat: Duration,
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
    /// The time that each step of a target gets for one module; a hang must outlast ten times this [default: 4s]
    #[arg(long, value_name = "TIME", value_parser = console::duration)]
    timeout: Option<Duration>,
    /// Do not report a failure whose signature, title, name or frames contain this text. Repeat it for more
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

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let summary = self.run_campaign();
        // The report of an earlier run must not stand for this one.
        if let (Err(error), Some(path)) = (&summary, &self.junit) {
            let error = spirv_fuzz_campaign::Error::Other(format!("{error:#}"));
            spirv_fuzz_io::write_file(
                path,
                spirv_fuzz_campaign::junit_of_error(&error).as_bytes(),
            )?;
        }
        results::conclude(&summary?, &self.out, self.junit.as_deref())
    }

    fn run_campaign(&self) -> Result<spirv_fuzz_campaign::Summary> {
        let campaign = self.campaign()?;
        spirv_fuzz_campaign::handle_interrupts();
        let mut progress = Progress::new(self.heartbeat);
        Ok(campaign.run(|summary| progress.show(summary))?)
    }

    fn campaign(&self) -> Result<Campaign> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let named = named_targets(&config, &self.targets)?;
        let targets = if named.is_empty() { Target::on_this_machine() } else { named };
        targets.iter().for_each(announce);

        let mut campaign = Campaign::new(self.shaders.clone(), targets, self.out.clone());
        campaign.time = self.time.or(campaign.time.filter(|_| self.count.is_none()));
        campaign.count = self.count;
        campaign.generates = self.generate || self.shaders.is_empty();
        campaign.features = self.features.unwrap_or(campaign.features);
        campaign.seed = self.seed;
        campaign.shard = self.shard;
        campaign.jobs = self.jobs.unwrap_or(campaign.jobs);
        campaign.timeout =
            console::usable_timeout(self.timeout.or(config.timeout).unwrap_or(campaign.timeout))?;
        campaign.ignore = [&config.ignore[..], &self.ignore].concat();
        campaign.ignore.retain(|text| !text.is_empty());
        campaign.baselines.clone_from(&self.baselines);
        campaign.donors =
            self.donors.as_deref().map(spirv_fuzz_io::read_donor_paths).transpose()?;
        campaign.inputs.clone_from(&self.inputs);
        campaign.spirv_val.clone_from(&self.spirv_val);
        campaign.options = self.selection.options(!self.no_extended)?;
        Ok(campaign)
    }
}

/// The targets of a configuration, and then those of the command line.
pub(super) fn named_targets(config: &Config, texts: &[String]) -> Result<Vec<Target>> {
    let mut targets: Vec<Target> = config.targets()?.into_iter().map(Target::from).collect();
    for text in texts {
        targets.extend(Target::parse(text)?);
    }
    Ok(targets)
}

fn announce(target: &Target) {
    eprintln!("target: {target}");
    for step in target.spec().steps {
        step.command
            .words()
            .iter()
            .filter_map(|word| advice::on_target_word(word))
            .for_each(console::warn);
    }
}
