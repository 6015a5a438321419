//! Which pass of `spirv-opt` is the first to go wrong, also inside a list such as `-O`.

use std::io::Read;

use spirv_fuzz_oracle::{Artifact, Failure, Symptom, Verdict, judge_module};
use spirv_ir::Module;

use super::{Executor, Job};
use crate::{invalidity, process};

/// `--print-all` writes this and a name before the assembly that each pass is given.
const HEADING: &str = "; IR ";
const LONGEST_TRACE: u64 = 64 << 20;

impl Executor {
    /// The pass that a failure of the target's first step stems from, if that is `spirv-opt`.
    pub fn first_bad_pass(&mut self, job: &Job<'_>, failure: &Failure) -> Option<String> {
        let symptom = failure.signature.symptom;
        if job.target.tool() != "spirv-opt" || (failure.step > 0 && symptom != Symptom::WrongResult)
        {
            return None;
        }
        let trace = self.trace(job)?;
        let stages: Vec<(&str, &str)> =
            trace.split(HEADING).skip(1).filter_map(|stage| stage.split_once('\n')).collect();
        let culprit = match symptom {
            Symptom::WrongResult | Symptom::InvalidOutput => {
                let is_culprit = |pair: &&[(&str, &str)]| {
                    pair[0].1 != pair[1].1 && shows(job, symptom, pair[1].1)
                };
                stages.windows(2).find(is_culprit)?.first()
            }
            _ => stages.last(),
        };
        culprit?.0.strip_prefix("before pass ").map(str::to_owned)
    }

    /// The log of a step is cut to its end, so this goes to a file.
    fn trace(&self, job: &Job<'_>) -> Option<String> {
        let path = self.path("passes.txt");
        let shell =
            ["sh", "-c", "exec \"$@\" --print-all 2>\"$0\"", path.to_str()?].map(str::to_owned);
        let launcher = [&shell[..], &job.target.launcher].concat();
        let input = Artifact { name: "variant.spv".to_owned(), bytes: job.module.to_bytes() };
        let job = Job { limit: process::within(job.limit, self.deadline), ..*job };
        self.run_command(&job, 0, &launcher, &input).ok()?;

        let mut bytes = Vec::new();
        let length =
            std::fs::File::open(path).ok()?.take(LONGEST_TRACE).read_to_end(&mut bytes).ok()?;
        ((length as u64) < LONGEST_TRACE).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Whether the module between two passes has the symptom already.
fn shows(job: &Job<'_>, symptom: Symptom, assembly: &str) -> bool {
    let is_about_validity = symptom == Symptom::InvalidOutput;
    let Ok((module, _)) = Module::assemble_with(assembly, job.module.version()) else {
        return is_about_validity;
    };
    if is_about_validity && matches!(invalidity(job.validator, &module.to_bytes()), Ok(Some(_))) {
        return true;
    }
    matches!(judge_module(job.expectation, &module), Verdict::Fails(failure) if failure.signature.symptom == symptom)
}
