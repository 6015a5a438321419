//! The fixture shaders give the results that were recorded on a real driver.

use std::path::{Path, PathBuf};

use spirv_interp::interface::{Inputs, Outputs, Setup, Tolerance};
use spirv_interp::{Limits, Program};
use spirv_ir::Module;

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/shaders")
}

/// Each module's name and hash, decoded, with its setup.
fn fixtures() -> Vec<(String, String, Program, Setup)> {
    let folder = folder();
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let load = |line: &str| {
        let (name, hash) = line.split_once(' ').unwrap();
        let module = Module::from_bytes(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        module.verify().unwrap();
        let is_compute = folder.join(name.replace("-opt", "")).with_extension("comp").exists();
        let inputs =
            Inputs::parse(&read(if is_compute { "compute.toml" } else { "fragment.toml" }));
        let setup = inputs.unwrap().resolve(&module).unwrap();
        (name.into(), hash.into(), Program::new(&module, &setup).unwrap(), setup)
    };
    let all: Vec<_> = read("expected.txt").lines().map(load).collect();
    assert_eq!(all.len(), 32);
    all
}

/// FNV-1a, with the zeros of an image made positive.
fn hash(outputs: &Outputs) -> String {
    let mut bytes = outputs.to_raw();
    if !outputs.attachments.is_empty() {
        bytes
            .chunks_exact_mut(4)
            .filter(|word| *word == [0, 0, 0, 0x80])
            .for_each(|word| word.fill(0));
    }
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

#[test]
fn hashes_are_those_of_lavapipe() {
    let wrong = fixtures().into_iter().filter_map(|(name, expected, program, setup)| {
        let found = program.run(&setup, &Limits::default()).map(|outputs| hash(&outputs));
        (found != Ok(expected)).then(|| format!("{name}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn all_are_stable_without_tolerance() {
    let unstable = fixtures().into_iter().filter_map(|(name, _, program, setup)| {
        let stability = program.stability(&setup, &Limits::default(), Tolerance::EXACT);
        (stability != Ok(Default::default())).then(|| format!("{name}: {stability:?}"))
    });
    assert_eq!(unstable.collect::<Vec<_>>(), [""; 0]);
}
