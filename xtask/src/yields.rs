//! What each way of making shaders finds in the same time, and where that time goes.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use spirv_fuzz_campaign::{Campaign, Finding, Outcome, Summary, Symptom, Target};

use crate::{files, tools};

/// The seeds of two campaigns lie this far apart.
const SEED_SPACING: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Way {
    /// The fixtures, with the 88 kinds of the reference
    Classic,
    /// The fixtures, with all kinds
    Extended,
    /// Generated shaders
    Generated,
    /// Both of those
    All,
}

#[derive(clap::Args)]
#[command(after_help = "\
Each campaign has one thread, so on an idle machine its time is CPU time. The current Khronos tools \
come first on PATH.")]
pub(crate) struct Args {
    /// The ways to compare
    #[arg(long, value_delimiter = ',', default_value = "classic,extended,generated,all")]
    ways: Vec<Way>,
    /// As a campaign takes it. Repeat it for more
    #[arg(long = "target", default_values = ["spirv-opt", "spirv-cross"])]
    targets: Vec<String>,
    /// The time of one campaign
    #[arg(long, default_value = "10m", value_parser = spirv_fuzz_targets::duration)]
    time: Duration,
    /// A campaign is run for each of these
    #[arg(long, value_delimiter = ',', default_value = "0,1,2")]
    seeds: Vec<u32>,
    /// Where the campaigns' folders go. It must not have them yet
    #[arg(long, default_value = "target/yield")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if !tools::is_current_first() {
        return tools::run_again_with_current_first();
    }
    for &way in &args.ways {
        let mut folders = Vec::new();
        for &seed in &args.seeds {
            let campaign = campaign(args, way, seed)?;
            ensure!(!campaign.out.exists(), "{} is there already", campaign.out.display());
            print_findings(&format!("{way:?}, seed {seed}"), &campaign.run(|_| {})?);
            folders.push(campaign.out);
        }
        let merged = spirv_fuzz_campaign::merge(
            &folders,
            &args.out.join(format!("{way:?}").to_lowercase()),
        )?;
        print_findings(&format!("{way:?}, all seeds"), &merged);
        print_time("searching", &merged.seconds_searching);
        print_time("following up", &merged.seconds_following_up);
    }
    Ok(())
}

fn campaign(args: &Args, way: Way, seed: u32) -> Result<Campaign> {
    let targets = args.targets.iter().map(|text| Target::parse(text));
    let targets = targets.collect::<Result<Vec<Vec<Target>>, _>>()?.concat();
    let shaders = (way != Way::Generated).then(|| files::root().join("fixtures/shaders"));
    let out = args.out.join(format!("{way:?}-{seed}").to_lowercase());
    let mut campaign = Campaign::new(Vec::from_iter(shaders), targets, out);
    campaign.time = Some(args.time);
    campaign.jobs = NonZeroUsize::MIN;
    campaign.seed = Some(seed.saturating_mul(SEED_SPACING));
    campaign.generates = [Way::Generated, Way::All].contains(&way);
    campaign.options.extended = way != Way::Classic;
    Ok(campaign)
}

fn print_findings(name: &str, summary: &Summary) {
    let is_wrong = |finding: &&Finding| finding.symptom == Symptom::WrongResult;
    let wrong = summary.findings.iter().filter(is_wrong).count();
    let known: u64 =
        summary.targets.iter().map(|row| row.outcomes.variants.of(Outcome::Known)).sum();
    let runs: u64 = summary.targets.iter().map(|row| row.runs).sum();
    println!(
        "{name}: {} findings, {wrong} wrong results; {known} of {runs} runs showed a known one",
        summary.findings.len()
    );
}

fn print_time(activity: &str, seconds: &BTreeMap<String, f64>) {
    let parts: Vec<String> =
        seconds.iter().map(|(part, seconds)| format!("{part} {seconds:.0}")).collect();
    println!("  {:.0} s {activity}: {}", seconds.values().sum::<f64>(), parts.join(", "));
}
