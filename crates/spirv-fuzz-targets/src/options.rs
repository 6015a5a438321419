//! The options of a target that vary from case to case, such as the passes of an optimizer or the
//! state of a driver's pipeline.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spirv_fuzz_oracle::{Expectation, Symptom, Verdict, judge};
use spirv_fuzz_vulkan::{Depth, PipelineState};
use spirv_interp::interface::Tolerance;
use spirv_ir::Module;

use crate::action::pipeline_state;
use crate::{Executor, Job, TargetError, TargetSpec};

const LONGEST_LIST: u32 = 12;
/// A driver gets at most one state of each group, and each state once in this many cases.
const STATES: [&[PipelineState]; 3] = {
    use PipelineState::*;
    [&[RobustAccess, RobustAccess2], &[SmallSubgroups, LargeSubgroups], &[NoOptimization]]
};
const STATE_ODDS: u32 = 6;
const PATIENCE: Duration = Duration::from_secs(10);

/// Any tool takes this, so one that refuses it refuses its options.
const EMPTY_SHADER: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%entry = OpLabel
OpReturn
OpFunctionEnd"#;

impl TargetSpec {
    fn all_options(&self) -> impl Iterator<Item = &String> {
        self.options.iter().chain(&self.validity_only_options)
    }

    /// Whether a command has a place for options.
    pub fn takes_options(&self) -> bool {
        self.steps
            .iter()
            .any(|step| step.command.words().iter().any(|word| word == crate::action::OPTIONS))
    }

    /// The list for a seed. It is empty if the target has no options and is no driver.
    pub fn draw_options(&self, seed: u32) -> Vec<String> {
        let pool: Vec<&String> = self.all_options().collect();
        let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
        let length = if pool.is_empty() { 0 } else { rng.random_range(1..=LONGEST_LIST) };
        let mut options: Vec<String> = (0..length)
            .map(|_| pool[rng.random_range(0..pool.len() as u32) as usize].clone())
            .collect();
        if self.driver().is_some() {
            let drawn = STATES
                .iter()
                .filter_map(|choices| choices.get(rng.random_range(0..STATE_ODDS) as usize));
            options.extend(drawn.map(PipelineState::to_string));
        }
        options
    }

    /// Those of a list, perhaps from another target, that this one has.
    pub fn known_options(&self, list: &[String]) -> Vec<String> {
        let is_state = |option: &str| self.driver().is_some() && pipeline_state(option).is_some();
        list.iter()
            .filter(|&option| is_state(option) || self.all_options().any(|own| own == option))
            .cloned()
            .collect()
    }
}

impl Executor {
    /// Takes from a target the options that its program does not know, and gives them. Releases
    /// differ, and a program's help may leave some out, so each is tried.
    pub fn drop_unknown_options(
        &mut self,
        target: &mut TargetSpec,
    ) -> Result<Vec<String>, TargetError> {
        let mut unknown = Vec::new();
        if target.all_options().next().is_none() || self.rejects(target, &[])? {
            return Ok(unknown);
        }
        for option in target.all_options() {
            if self.rejects(target, std::slice::from_ref(option))? {
                unknown.push(option.clone());
            }
        }
        target.options.retain(|option| !unknown.contains(option));
        target.validity_only_options.retain(|option| !unknown.contains(option));
        Ok(unknown)
    }

    fn rejects(&mut self, target: &TargetSpec, options: &[String]) -> Result<bool, TargetError> {
        let module = Module::assemble(EMPTY_SHADER).expect("the shader is valid");
        let expectation =
            Expectation::new(module, Err("it is only a probe".to_owned()), Tolerance::default());
        let job = Job {
            target,
            options,
            module: expectation.module(),
            expectation: &expectation,
            validator: None,
            limit: PATIENCE,
            depth: Depth::Compile,
            last_step: None,
        };
        let verdict = judge(&expectation, &self.run(&job)?);
        Ok(
            matches!(verdict, Verdict::Fails(failure) if failure.signature.symptom == Symptom::Rejection),
        )
    }
}
