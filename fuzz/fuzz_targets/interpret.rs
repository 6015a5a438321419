//! A module that verifies runs on generated inputs, and ends in outputs or in an error.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_interp::interface::Inputs;
use spirv_interp::{Limits, Program};
use spirv_ir::Module;

fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = Module::from_bytes(bytes) else { return };
    if module.verify().is_err() {
        return;
    }
    let Ok(setup) = Inputs::default().resolve(&module) else { return };
    let limits = Limits::default().with_steps(20_000).with_memory(64 << 20);
    let outcome = Program::new(&module, &setup).and_then(|program| program.run(&setup, &limits));
    // Messages are built lazily, from the module.
    let _ = outcome.map_err(|error| error.to_string());
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    spirv_fuzz_libfuzzer::mutate_binary(data, size, max_size, seed)
});
