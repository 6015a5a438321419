//! Switches random access chains between their two opcodes.

use spirv_fuzz_proto::steps::ToggleAccessChainInstruction;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("toggle_access_chain_instruction", 130, run);

const TOGGLE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let chains = fuzzer.insts(TOGGLE, Op::is_access_chain);
    fuzzer.each(chains, |fuzzer, chain| {
        fuzzer.emit(ToggleAccessChainInstruction { instruction_descriptor: fuzzer.at(chain) })
    });
}
