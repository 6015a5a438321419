//! An example: spirv-fuzz as a custom mutator, which gives libFuzzer only valid modules.
//!
//! Put the compiler under test in `fuzz_target!`, and start from a corpus of valid modules.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_fuzz_passes::{Generator, Options};
use spirv_fuzz_transformations::State;
use spirv_ir::Module;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(module) = Module::from_bytes(bytes) {
        module.disassemble();
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mutant = mutate(&data[..size], seed).filter(|mutant| mutant.len() <= max_size);
    let Some(mutant) = mutant else { return size.min(max_size) };
    data[..mutant.len()].copy_from_slice(&mutant);
    mutant.len()
});

fn mutate(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let state = State::new(Module::from_bytes(bytes).ok()?).ok()?;
    let mut options = Options::default();
    options.max_transformations = 8;
    Some(Generator::new(state, [], options).ok()?.variant(seed).state.module().to_bytes())
}
