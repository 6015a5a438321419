//! Any text is refused or assembled. A module that verifies comes back from its own disassembly.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use spirv_ir::Module;

fuzz_target!(|bytes: &[u8]| {
    // Binaries are let in as seeds, and to test the disassembler.
    let text = match Module::from_bytes(bytes) {
        Ok(module) => module.disassemble(),
        Err(_) => String::from_utf8_lossy(bytes).into_owned(),
    };
    let Ok(module) = Module::assemble(&text) else { return };
    let text = module.disassemble();
    if module.verify().is_ok() {
        let again = Module::assemble(&text).unwrap();
        assert!(again.to_words()[5..] == module.to_words()[5..], "the text means another module");
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match Module::from_bytes(&data[..size]) {
        Ok(module) if seed.is_multiple_of(2) => {
            spirv_fuzz_libfuzzer::offer(module.disassemble().as_bytes(), data, size, max_size)
        }
        _ => fuzzer_mutate(data, size, max_size),
    }
});
