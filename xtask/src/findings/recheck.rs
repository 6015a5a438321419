//! Tries each listed bug again, and has a driver confirm each wrong result.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use spirv_fuzz_oracle::{Shader, Symptom, Verdict, judge};
use spirv_fuzz_targets::{Config, Executor, Job, PRESETS, TargetSpec, Validator};
use spirv_fuzz_vulkan::Depth;

use super::Listed;
use crate::tools;

const LIMIT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(after_help = "\
The current Khronos tools come first on PATH, and the other compilers are those on it. It fails if a \
bug that could be tried no longer shows, or if no driver confirms a wrong result.")]
pub(crate) struct Args {
    /// A campaign's configuration with the drivers, each named as its modules name it. Repeat it for
    /// more
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Only the modules whose path has this in it
    filter: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    StillFails,
    NotTried,
    Changed,
    Unconfirmed,
}

struct Rechecker {
    targets: Vec<TargetSpec>,
    executor: Executor,
    validator: Validator,
}

/// A listed module, ready to run.
struct Loaded {
    shader: Shader,
    validator: Validator,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if !tools::is_current_first() {
        return tools::run_again_with_current_first();
    }
    let mut rechecker = Rechecker {
        targets: targets(args)?,
        executor: Executor::new(None)?,
        validator: tools::current_validator()?,
    };
    let mut counts: BTreeMap<Standing, usize> = BTreeMap::new();
    for bug in super::all()? {
        let name = format!("{}/{}", bug.tool(), bug.name());
        if args.filter.as_ref().is_some_and(|filter| !name.contains(filter)) {
            continue;
        }
        let (standing, detail) = rechecker.recheck(&bug).with_context(|| name.clone())?;
        println!("{standing:?}: {name}: {detail}");
        *counts.entry(standing).or_default() += 1;
    }
    println!("{counts:?}");
    let is_outdated = counts.keys().any(|&standing| standing > Standing::NotTried);
    ensure!(!is_outdated, "some bugs do not show as they are listed");
    ensure!(counts.contains_key(&Standing::StillFails), "no bug could be tried");
    Ok(())
}

/// Those of the configurations, and the presets whose programs are installed.
fn targets(args: &Args) -> Result<Vec<TargetSpec>> {
    let mut targets = Vec::new();
    for path in &args.config {
        targets.extend(Config::read(path)?.targets()?);
    }
    for preset in PRESETS.into_iter().filter(|preset| which::which(preset).is_ok()) {
        targets.extend(spirv_fuzz_targets::parse(preset)?);
    }
    Ok(targets)
}

impl Rechecker {
    fn recheck(&mut self, bug: &Listed) -> Result<(Standing, String)> {
        let Some(target) = self.targets.iter().find(|known| known.name == bug.target).cloned()
        else {
            return Ok((Standing::NotTried, format!("there is no target '{}'", bug.target)));
        };
        let shader = Shader::load(&bug.path, None)?;
        let validator = self.validator.strictest_for(shader.module())??;
        let loaded = Loaded { shader, validator };
        let verdict = self.verdict(&loaded, &target, &bug.options)?;
        let problem = verdict.problem().unwrap_or("it passes".to_owned());
        let symptom = verdict.failure().map(|failure| failure.signature.symptom.to_string());
        if symptom.as_ref() != Some(&bug.symptom) {
            return Ok((Standing::Changed, problem));
        }
        if !bug.is_wrong_result() {
            return Ok((Standing::StillFails, problem));
        }
        self.confirm(&loaded, &target, &bug.options)
    }

    /// Looks for another driver that computes what the interpreter does. Where the target is a
    /// compiler, that driver must also compute something else from its output, unless the output has
    /// undefined behaviour and so is never run.
    fn confirm(
        &mut self,
        loaded: &Loaded,
        target: &TargetSpec,
        options: &[String],
    ) -> Result<(Standing, String)> {
        let is_other_driver =
            |other: &&TargetSpec| other.runs_on_driver() && other.name != target.name;
        let drivers: Vec<TargetSpec> =
            self.targets.iter().filter(is_other_driver).cloned().collect();
        for driver in &drivers {
            if !matches!(self.verdict(loaded, driver, &[])?, Verdict::Checked) {
                continue;
            }
            let confirmed =
                |how: &str| Ok((Standing::StillFails, format!("{} {how}", driver.name)));
            if target.runs_on_driver() {
                return confirmed("gives the interpreter's result");
            }
            let steps = [&target.steps[..], &driver.steps].concat();
            let both = TargetSpec { steps, ..driver.clone() };
            match self.verdict(loaded, &both, options)?.failure() {
                Some(failure) if failure.signature.symptom != Symptom::WrongResult => {}
                Some(failure) if failure.depth.is_some() => {
                    return confirmed("gives the interpreter's result, and another for the output");
                }
                Some(_) => {
                    return confirmed("gives the interpreter's result; the output is undefined");
                }
                None => {}
            }
        }
        Ok((Standing::Unconfirmed, format!("none of {} other drivers confirms it", drivers.len())))
    }

    fn verdict(
        &mut self,
        loaded: &Loaded,
        target: &TargetSpec,
        options: &[String],
    ) -> Result<Verdict> {
        let expectation = &loaded.shader.expectation;
        let job = Job {
            target,
            options,
            module: expectation.module(),
            expectation,
            validator: Some(&loaded.validator),
            limit: LIMIT,
            depth: Depth::Run,
            last_step: None,
        };
        Ok(judge(expectation, &self.executor.run(&job)?))
    }
}
