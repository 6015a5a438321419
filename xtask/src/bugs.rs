//! The modules of `fixtures/bugs`, and the tools that they break.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use spirv_fuzz_oracle::{Failure, Shader, judge};
use spirv_fuzz_passes::{Donor, Generator, Options};
use spirv_fuzz_targets::{Executor, Job, Validator};
use spirv_ir::Module;

use crate::{files, tools};

/// Most longer runs of steps hide the failure, so steps are added a few at a time.
const STEPS_AT_A_TIME: usize = 25;
const MOST_TRIES: u32 = 2000;

pub(crate) struct Bug {
    pub name: String,
    pub path: PathBuf,
    /// As `--target` takes it.
    pub target: String,
    pub is_crash: bool,
}

/// All of them. Their tools are those on `PATH`, and the first Vulkan device.
pub(crate) fn all() -> Result<Vec<Bug>> {
    let folder = files::root().join("fixtures/bugs");
    let bug = |row: &str| {
        let [name, tool, flags, symptom, _] = row.split('\t').collect::<Vec<&str>>()[..] else {
            bail!("index.tsv: '{row}' has not five columns")
        };
        let target = match tool {
            "spirv-opt" => format!("spirv-opt {flags} {{}} -o {{out}}"),
            "lavapipe" => "vulkan".to_owned(),
            preset => preset.to_owned(),
        };
        Ok(Bug {
            name: name.to_owned(),
            path: folder.join(format!("{name}.spvasm")),
            target,
            is_crash: symptom == "segfault",
        })
    };
    files::read_text(&folder.join("index.tsv"))?.lines().skip(1).map(bug).collect()
}

impl Bug {
    /// The module after this many transformations, with the same failure.
    pub(crate) fn buried(&self, steps: usize) -> Result<Module> {
        let shader = Shader::load(&self.path, None)?;
        let validator = tools::current_validator()?.strictest_for(shader.module())??;
        let mut executor = Executor::new(None)?;
        let mut failure_of =
            |module: &Module| self.failure(&mut executor, &shader, &validator, module);
        let first = failure_of(shader.module())?
            .with_context(|| format!("{} does not fail here", self.name))?
            .signature;

        let donors = donors()?;
        let mut state = shader.state.clone();
        let mut left = steps;
        for seed in 0..MOST_TRIES {
            let mut options = Options::default();
            options.max_transformations = left.min(STEPS_AT_A_TIME);
            let variant = Generator::new(state.clone(), donors.clone(), options)?.variant(seed);
            if failure_of(variant.state.module())?
                .is_some_and(|failure| failure.signature.matches(first.symptom, &first.text))
            {
                left -= variant.steps.len().min(left);
                state = variant.state;
            }
            if left == 0 {
                return Ok(state.into_module());
            }
        }
        bail!("{}: no transformations keep its failure", self.name)
    }

    fn failure(
        &self,
        executor: &mut Executor,
        shader: &Shader,
        validator: &Validator,
        module: &Module,
    ) -> Result<Option<Box<Failure>>> {
        let target = &spirv_fuzz_targets::parse(&self.target)?[0];
        let job = Job {
            target,
            options: &[],
            module,
            expectation: &shader.expectation,
            validator: Some(validator),
            limit: Duration::from_secs(20),
            depth: spirv_fuzz_vulkan::Depth::Run,
            last_step: None,
        };
        Ok(judge(&shader.expectation, &executor.run(&job)?).failure())
    }
}

fn donors() -> Result<std::sync::Arc<[Donor]>> {
    let paths = spirv_fuzz_io::read_donor_paths(&files::root().join("fixtures/shaders"))?;
    paths.iter().map(|path| Ok(Donor::new(spirv_fuzz_io::read_module(path)?)?)).collect()
}
