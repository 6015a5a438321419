//! Which pass of `spirv-opt` is the first to go wrong, also inside a list such as `-O`.

use std::collections::HashSet;
use std::io::Read;

use spirv_fuzz_oracle::ledger::{Part, spend};
use spirv_fuzz_oracle::{Artifact, Failure, Symptom, Verdict, judge_module};
use spirv_ir::Module;

use super::{Executor, Job};
use crate::{invalidity, process};

/// `--print-all` writes this and a name before the assembly that each pass is given.
const HEADING: &str = "; IR ";
const LONGEST_TRACE: u64 = 64 << 20;

/// These fold constants with the same code, so one bug shows in whichever comes first.
const FOLDING_PASSES: [&str; 2] = ["ccp", "simplify-instructions"];

/// The pass that a failure stems from.
#[derive(Clone, Debug)]
pub struct BadPass {
    /// As `--print-all` names it.
    pub name: String,
    /// It leaves a broken module, and a later pass crashes on that.
    pub is_before_crash: bool,
}

/// Whether one bug can show in both passes.
pub fn share_code(a: &str, b: &str) -> bool {
    a == b || (FOLDING_PASSES.contains(&a) && FOLDING_PASSES.contains(&b))
}

impl Executor {
    /// The pass that a failure of the target's first step stems from, if that is `spirv-opt`.
    pub fn first_bad_pass(&mut self, job: &Job<'_>, failure: &Failure) -> Option<BadPass> {
        let symptom = failure.signature.symptom;
        if job.target.tool() != "spirv-opt" || (failure.step > 0 && symptom != Symptom::WrongResult)
        {
            return None;
        }
        let trace = spend(Part::Target, || self.trace(job))?;
        let stages: Vec<(&str, &str)> =
            trace.split(HEADING).skip(1).filter_map(|stage| stage.split_once('\n')).collect();
        let first_to_give = |is_bad: &dyn Fn(&str) -> bool| {
            let is_culprit = |pair: &&[(&str, &str)]| pair[0].1 != pair[1].1 && is_bad(pair[1].1);
            stages.windows(2).find(is_culprit)?.first()
        };
        let last = stages.last()?;
        let is_before_crash =
            symptom == Symptom::Crash && is_broken(last.1) && !is_broken(stages[0].1);
        let culprit = match symptom {
            Symptom::WrongResult | Symptom::InvalidOutput => {
                first_to_give(&|assembly| shows(job, symptom, assembly))?
            }
            _ if is_before_crash => first_to_give(&is_broken)?,
            _ => last,
        };
        let name = culprit.0.strip_prefix("before pass ")?.to_owned();
        Some(BadPass { name, is_before_crash })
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
    matches!(judge_module(job.expectation, Some(job.module), &module), Verdict::Fails(failure) if failure.signature.symptom == symptom)
}

/// Whether a module uses an id that it does not define. Any pass may then crash.
fn is_broken(assembly: &str) -> bool {
    let lines = || assembly.lines().map(str::split_whitespace);
    let defined: HashSet<&str> = lines().filter_map(|mut words| words.next()).collect();
    // What the tool prints as it crashes may follow the last module.
    let code = lines().filter(|words| words.clone().take(3).any(|word| word.starts_with("Op")));
    let operands = code.flat_map(|words| words.take_while(|word| !word.starts_with('"')));
    operands.filter(|word| word.starts_with('%')).any(|id| !defined.contains(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_id_with_no_definition_breaks_a_module() {
        assert!(!is_broken("OpName %1 \"100 %5\"\n%1 = OpTypeBool\n%2 = OpUndef %1\nno %3 here"));
        assert!(is_broken("%1 = OpTypeBool\n%2 = OpLogicalNot %1 %3"));
    }
}
