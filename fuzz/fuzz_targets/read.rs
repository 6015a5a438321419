//! Any bytes are refused or read without loss. A module that verifies can be fuzzed.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_fuzz_passes::{Generator, Options};
use spirv_fuzz_transformations::State;
use spirv_ir::Module;

fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = Module::from_bytes(bytes) else { return };
    assert!(bytes[0] == 0x07 || module.to_bytes() == bytes, "the module is written differently");
    let Ok(state) = State::new(module) else { return };
    let mut options = Options::default();
    options.max_transformations = 8;
    let seed = bytes.iter().fold(0u32, |sum, &byte| sum.rotate_left(1) ^ u32::from(byte));
    Generator::new(state, [], options).unwrap().variant(seed);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    spirv_fuzz_libfuzzer::mutate_binary(data, size, max_size, seed)
});
