//! An open device, which is given one task after another.

use spirv_interp::interface::Setup;
use spirv_ir::Module;

use super::adapter::Adapter;
use super::compile::{Frame, compile};
use super::execute::Job;
use super::loader::Loader;
use super::logical::Logical;
use super::scope::Scope;
use super::state::Granted;
use super::{limits, support};
use crate::capture::Capture;
use crate::outcome::{Phase, Stop};
use crate::pipeline::Pipeline;
use crate::plan::Plan;
use crate::shader::Shader;
use crate::{Depth, Device, Error, Outcome, Task};

/// It is told when a phase begins.
type Enter<'a> = &'a dyn Fn(Phase);

pub(crate) struct Session {
    adapter: Adapter,
    /// It is kept while shaders have the same requirements.
    logical: Option<Logical>,
}

impl Session {
    pub(crate) fn open(device: Option<&str>) -> Result<Session, Error> {
        Ok(Session { adapter: Loader::new()?.open(device)?, logical: None })
    }

    pub(crate) fn device(&self) -> &Device {
        &self.adapter.description
    }

    pub(crate) fn perform(
        &mut self,
        module: &Module,
        setup: &Setup,
        task: &Task,
        enter: Enter<'_>,
    ) -> Result<Outcome, Error> {
        let result = match task.depth {
            Depth::Compile => self.compile(module, setup, task, enter),
            _ => self.run_any_stage(module, setup, task, enter),
        };
        match result {
            Ok(outcome) | Err(Stop::Outcome(outcome)) => Ok(outcome),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// A scope on a device that can take the pipeline.
    fn admit(
        &mut self,
        pipeline: &Pipeline<'_>,
        task: &Task,
    ) -> Result<(Scope<'_>, Granted), Stop> {
        support::check(&self.adapter, pipeline)?;
        let state = Granted::new(&self.adapter, &pipeline.shader, &task.state);
        let mut requirements = pipeline.requirements.clone();
        state.features.iter().for_each(|&feature| requirements.require(feature));
        let logical = match self.logical.take().filter(|kept| kept.requirements == requirements) {
            Some(kept) => kept,
            None => Logical::new(&self.adapter, requirements)?,
        };
        Ok((Scope::new(&self.adapter, self.logical.insert(logical)), state))
    }

    fn compile(
        &mut self,
        module: &Module,
        setup: &Setup,
        task: &Task,
        enter: Enter<'_>,
    ) -> Result<Outcome, Stop> {
        let pipeline = Pipeline::new(Shader::new(module, setup)?)?;
        let (mut scope, state) = self.admit(&pipeline, task)?;
        let frame = Frame::new(&mut scope, &pipeline)?;
        enter(Phase::Compile);
        compile(&mut scope, &pipeline, &frame, &state)?;
        Ok(Outcome::Compiled)
    }

    fn run_any_stage(
        &mut self,
        module: &Module,
        setup: &Setup,
        task: &Task,
        enter: Enter<'_>,
    ) -> Result<Outcome, Stop> {
        let Some(capture) = Capture::new(module, setup)? else {
            return self.run(&Plan::new(module, setup)?, task, enter);
        };
        Ok(match self.run(&Plan::new(&capture.module, &capture.setup)?, task, enter)? {
            Outcome::Finished(outputs) => Outcome::Finished(capture.decode(outputs)),
            other => other,
        })
    }

    fn run(&mut self, plan: &Plan<'_>, task: &Task, enter: Enter<'_>) -> Result<Outcome, Stop> {
        limits::check_run(&self.adapter, plan)?;
        let (mut scope, state) = self.admit(&plan.pipeline, task)?;
        let scope = &mut scope;
        let frame = Frame::new(scope, &plan.pipeline)?;
        let job = Job::prepare(scope, plan, &frame)?;
        enter(Phase::Compile);
        let pipeline = compile(scope, &plan.pipeline, &frame, &state)?;
        if task.depth == Depth::Submit {
            return job.rehearse(scope, pipeline).map(|()| Outcome::Compiled);
        }
        job.launch(scope, pipeline, &|| enter(Phase::Run))?;
        job.read(scope).map(Outcome::Finished)
    }
}
