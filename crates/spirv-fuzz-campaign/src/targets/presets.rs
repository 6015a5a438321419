//! The commands that well-known tools are tested with.

use std::process::Command;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spirv_fuzz_io::process;

use super::{PASSES, Target, file_name};

pub(super) const PROGRAMS: [&str; 3] = ["spirv-opt", "spirv-cross", "naga"];

pub(super) fn commands(program: &str) -> Option<Vec<Vec<String>>> {
    let arguments: &[&str] = match file_name(program).trim_end_matches(".exe") {
        "spirv-opt" => &["-O {} -o {out}", "-Os {} -o {out}", "{passes} {} -o {out}"],
        "spirv-cross" => &["-V {}", "--msl --msl-version 20300 {}", "--hlsl --shader-model 60 {}"],
        // Without the flag, naga flips the y axis of a vertex shader.
        "naga" => &["--keep-coordinate-space {} {out}"],
        _ => return None,
    };
    Some(
        arguments
            .iter()
            .map(|line| [program].into_iter().chain(line.split(' ')).map(str::to_owned).collect())
            .collect(),
    )
}

/// Passes of `spirv-opt` that keep behaviour and the interface. One that needs another to run
/// first is listed together with it.
const OPTIMIZATIONS: [&str; 35] = [
    "--ccp",
    "--cfg-cleanup",
    "--code-sink",
    "--combine-access-chains",
    "--convert-local-access-chains",
    "--copy-propagate-arrays",
    "--eliminate-dead-branches",
    "--eliminate-dead-branches --merge-return",
    "--eliminate-dead-code-aggressive",
    "--eliminate-dead-const",
    "--eliminate-dead-functions",
    "--eliminate-dead-inserts",
    "--eliminate-dead-variables",
    "--eliminate-local-multi-store",
    "--eliminate-local-single-block",
    "--eliminate-local-single-store",
    "--if-conversion",
    "--inline-entry-points-exhaustive",
    "--local-redundancy-elimination",
    "--loop-invariant-code-motion",
    "--loop-peeling",
    "--loop-unroll",
    "--loop-unswitch",
    "--merge-blocks",
    "--private-to-local",
    "--reduce-load-size",
    "--redundancy-elimination",
    "--remove-duplicates",
    "--scalar-replacement",
    "--simplify-instructions",
    "--ssa-rewrite",
    "--strength-reduction",
    "--unify-const",
    "--vector-dce",
    "--wrap-opkill",
];
const LONGEST_LIST: usize = 12;

/// The passes that one target's `{passes}` is drawn from.
#[derive(Default)]
pub(crate) struct PassPool(Vec<&'static str>);

impl PassPool {
    /// Those that the program's help mentions, since releases differ.
    pub(crate) fn of(target: &Target) -> PassPool {
        let (Target::Command(words), true) = (target, target.mentions(PASSES)) else {
            return PassPool::default();
        };
        let help = process::run_logged(
            Command::new(&words[0]).arg("--help"),
            Some(Duration::from_secs(10)),
            None,
        );
        let help = help.map(|finished| finished.log).unwrap_or_default();
        let known: Vec<&str> = OPTIMIZATIONS
            .into_iter()
            .filter(|passes| passes.split(' ').all(|pass| help.contains(pass)))
            .collect();
        PassPool(if known.is_empty() { OPTIMIZATIONS.to_vec() } else { known })
    }

    pub(crate) fn draw(&self, seed: u32) -> Vec<&'static str> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
        let length = if self.0.is_empty() { 0 } else { rng.random_range(1..=LONGEST_LIST as u32) };
        (0..length).map(|_| self.0[rng.random_range(0..self.0.len() as u32) as usize]).collect()
    }
}
