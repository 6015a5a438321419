//! Cases recorded from the reference's unit tests.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use spirv_fuzz_proto::{Fact, Transformation};
use spirv_fuzz_transformations::{Rules, State};
use spirv_ir::Module;

use super::expect_module;
use crate::files;

#[derive(Deserialize)]
pub(super) struct Case {
    pub name: String,
    module: String,
    steps: Vec<Recorded>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Recorded {
    Add { add: Fact, accepted: bool },
    Ask { ask: Fact, holds: bool },
    Check { check: Transformation, applicable: bool, overflow_from: Option<u32> },
    Apply { apply: Transformation, module: String, overflow_from: Option<u32> },
}

pub(super) fn read(path: &Path) -> Result<Vec<Case>> {
    let cases: Result<Vec<Case>, _> =
        files::read_text(path)?.lines().map(serde_json::from_str).collect();
    cases.with_context(|| format!("cannot parse {}", path.display()))
}

impl Case {
    pub(super) fn run(&self) -> Result<()> {
        let mut state = State::new(Module::from_bytes(&BASE64_STANDARD.decode(&self.module)?)?)?;
        for (position, step) in self.steps.iter().enumerate() {
            step.run(&mut state).with_context(|| format!("step {position}"))?;
        }
        Ok(())
    }
}

impl Recorded {
    fn run(&self, state: &mut State) -> Result<()> {
        match self {
            Recorded::Add { add, accepted } => {
                ensure!(
                    state.add_fact(add) == *accepted,
                    "accepted should be {accepted} for {}",
                    json(add)
                );
            }
            Recorded::Ask { ask, holds } => {
                ensure!(
                    state.facts().holds(state.module(), ask) == *holds,
                    "holds should be {holds} for {}",
                    json(ask)
                );
            }
            Recorded::Check { check, applicable, overflow_from } => {
                state.set_overflow(*overflow_from);
                let verdict = state
                    .check(check.transformation.as_ref().context("no kind")?)
                    .map_err(|rejection| rejection.reason());
                ensure!(
                    verdict.is_ok() == *applicable,
                    "applicable should be {applicable}, not {verdict:?}, for {}",
                    json(check)
                );
            }
            Recorded::Apply { apply, module, overflow_from } => {
                state.set_overflow(*overflow_from);
                let step = apply.transformation.as_ref().context("no kind")?;
                state.apply(step, Rules::Reference).with_context(|| json(apply))?;
                expect_module(state.module(), &BASE64_STANDARD.decode(module)?)
                    .with_context(|| json(apply))?;
                state.module().verify_indexes().map_err(anyhow::Error::msg)?;
            }
        }
        Ok(())
    }
}

fn json(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).unwrap_or_default().chars().take(600).collect()
}
