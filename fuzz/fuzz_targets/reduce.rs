//! A module that verifies is reduced without a panic, and every candidate on the way verifies too.
#![no_main]

use std::convert::Infallible;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_interp::interface::Inputs;
use spirv_ir::Module;
use spirv_reducer::{Case, Reducer, Test};

/// It wants one opcode, so that the search both gains and fails.
struct Keeps(u16);

impl Test for Keeps {
    type Error = Infallible;

    fn is_interesting(&self, case: &Case) -> Result<bool, Infallible> {
        let module = case.module();
        module.verify().unwrap();
        Ok(module.all_insts().any(|inst| module.opcode(inst) == self.0))
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = Module::from_bytes(bytes) else { return };
    if module.verify().is_err() {
        return;
    }
    let Some(middle) = module.all_insts().nth(module.all_insts().count() * 3 / 4) else { return };
    let test = Keeps(module.opcode(middle));
    let setup = Inputs::default().resolve(&module).ok();
    let mut reducer = Reducer::default();
    reducer.test_limit = Some(50);
    _ = reducer.run(Case::new(module, setup), &test, |_| Ok(()));
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    spirv_fuzz_libfuzzer::mutate_binary(data, size, max_size, seed)
});
