//! What is settled before a campaign starts, and read by all its threads.

use std::sync::Arc;

use spirv_fuzz_io::FileError;
use spirv_fuzz_passes::{Donor, Generator, Options};
use spirv_fuzz_targets::{Executor, TargetSpec, Validator, program_version};

use super::corpus::{self, Given};
use crate::clock::Clock;
use crate::original::Original;
use crate::trial::ReadyTarget;
use crate::{Campaign, Error, Target};

/// Each thread holds several files open, and most systems allow 1,024 of those.
const MOST_JOBS: usize = 256;

pub(super) struct Context<'a> {
    pub settings: &'a Campaign,
    pub clock: Clock,
    pub targets: Vec<ReadyTarget>,
    pub sources: Vec<Given>,
    /// The files among the shaders that are no valid modules.
    pub unreadable: Vec<FileError>,
    pub donors: Arc<[Donor]>,
    pub validator: Option<Validator>,
    pub validator_version: Option<String>,
    /// What the targets lack.
    pub warnings: Vec<String>,
}

impl Context<'_> {
    /// Settings that cannot work are refused here, before the folder is touched.
    pub(super) fn new(settings: &Campaign) -> Result<Context<'_>, Error> {
        let clock = Clock::start(settings.time);
        check_jobs(settings.jobs.get())?;
        let validator = Validator::require(settings.spirv_val.as_deref())?;
        let mut warnings = Vec::new();
        let targets = ready_targets(settings, &clock, &mut warnings)?;
        let (sources, unreadable) = corpus::load_sources(settings)?;
        let donors = corpus::load_donors(settings, &sources)?;
        check_options(settings, &sources)?;
        Ok(Context {
            validator_version: validator
                .as_ref()
                .map(|validator| program_version(validator.program())),
            validator: validator.map(|validator| validator.until(clock.deadline())),
            settings,
            clock,
            targets,
            sources,
            unreadable,
            donors,
            warnings,
        })
    }

    /// A shader on each of its sets of inputs.
    pub(super) fn originals(&self, source: usize) -> &[Arc<Original>] {
        self.sources[source].originals(self.targets.iter().any(|target| target.spec.has_results()))
    }

    /// Whether variants may ask more of a target than their originals do.
    pub(super) fn may_add_features(&self) -> bool {
        self.settings.options.extended && self.settings.features.intersects(Options::USED_FEATURES)
    }

    pub(super) fn specs(&self) -> Vec<&TargetSpec> {
        self.targets.iter().map(|target| &target.spec).collect()
    }
}

fn check_options(settings: &Campaign, sources: &[Given]) -> Result<(), Error> {
    let in_words = |error: &dyn std::fmt::Display| Error::Other(error.to_string());
    let state = match sources.first() {
        Some(source) => source.files.shaders(0).remove(0).state,
        None => {
            crate::generated::any_shader().map_err(|error| in_words(&error))?.shader.state.clone()
        }
    };
    Generator::new(state, [], settings.options.clone()).map(drop).map_err(|error| in_words(&error))
}

fn check_jobs(jobs: usize) -> Result<(), Error> {
    let most =
        std::thread::available_parallelism().map_or(MOST_JOBS, |cores| MOST_JOBS.max(cores.get()));
    if jobs > most {
        return Err(Error::Other(format!(
            "{jobs} jobs are too many; the most on this machine is {most}"
        )));
    }
    Ok(())
}

fn ready_targets(
    settings: &Campaign,
    clock: &Clock,
    warnings: &mut Vec<String>,
) -> Result<Vec<ReadyTarget>, Error> {
    let mut executor = Executor::new(clock.deadline())?;
    let specs = distinct_specs(&settings.targets)?.into_iter();
    specs.map(|spec| ReadyTarget::new(spec, &mut executor, settings.timeout, warnings)).collect()
}

/// A target that is given twice is tested once.
fn distinct_specs(targets: &[Target]) -> Result<Vec<TargetSpec>, Error> {
    let mut specs: Vec<TargetSpec> = Vec::new();
    for spec in targets.iter().map(Target::spec) {
        let cause = match specs.iter().find(|other| other.name == spec.name) {
            Some(other) if *other == spec => continue,
            Some(_) => "another target has the same name",
            None if spec.steps.is_empty() => "it has no steps",
            None => {
                specs.push(spec);
                continue;
            }
        };
        return Err(Error::Target { name: spec.name, cause: cause.to_owned() });
    }
    if specs.is_empty() {
        let advice = "install spirv-opt, spirv-cross, naga or a Vulkan driver, or name a command";
        return Err(Error::Other(format!("there is no target: {advice}")));
    }
    Ok(specs)
}
