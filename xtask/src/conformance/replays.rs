//! Sequences recorded from the reference's fuzzer, some with a hash for every step.

use std::path::Path;

use anyhow::{Result, ensure};
use spirv_fuzz_replay::Replay;
use spirv_fuzz_transformations::State;

use super::{expect_module, stem};
use crate::files;

pub(super) fn run(path: &Path, shaders: &Path) -> Result<()> {
    let name = stem(path);
    let shader = name.rsplit_once('.').map_or(name.as_str(), |(shader, _)| shader);
    let (original, _) = spirv_fuzz_io::load_shader(&shaders.join(format!("{shader}.spv")), None)?;
    let steps = spirv_fuzz_proto::decode_sequence(&files::read(path)?)?;
    let hashes = path.with_extension("steps");
    let hashes = if hashes.exists() { files::read_text(&hashes)? } else { String::new() };
    let mut recorded =
        hashes.lines().map(|line| line.split_whitespace().last().unwrap_or_default());
    let replayed =
        Replay::default().run_observed(original, &steps, |position, rejection, state| {
            let Some(expected) = recorded.next() else { return Ok(()) };
            let actual = if rejection.is_some() { "skipped".to_owned() } else { hash(state) };
            let why = rejection.map_or("applied", |rejection| rejection.reason());
            ensure!(
                actual == expected,
                "step {position}, {}: recorded {expected}, ours {actual} ({why})",
                steps[position].kind()
            );
            Ok(())
        })?;
    expect_module(replayed.state.module(), &files::read(&path.with_extension("spv"))?)
}

/// 64-bit FNV-1a of the module after its header.
fn hash(state: &State) -> String {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", state.module().to_bytes()[20..].iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
