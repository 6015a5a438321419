//! Exchanges the places of random functions.

use spirv_fuzz_proto::steps::SwapTwoFunctions;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("swap_functions", 120, run);

const SWAP: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let all: Vec<Function> = fuzzer.ir().functions().collect();
    let chosen = fuzzer.functions(SWAP);
    fuzzer.each(chosen, |fuzzer, function| {
        let other = fuzzer.choose(&all).filter(|&other| other != function)?;
        fuzzer.emit(SwapTwoFunctions {
            function_id1: fuzzer.ir().function_id(function).0,
            function_id2: fuzzer.ir().function_id(other).0,
        })
    });
}
