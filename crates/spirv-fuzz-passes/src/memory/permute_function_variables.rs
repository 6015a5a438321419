//! Shuffles the declarations of local variables.

use spirv_fuzz_proto::steps::SwapFunctionVariables;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("permute_function_variables", 90, run);

const PERMUTE: Chance = Chance(30, 90);
const SWAP_AGAIN: Chance = Chance(30, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(PERMUTE);
    fuzzer.each(functions, permute);
}

fn permute(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let ir = fuzzer.ir();
    let insts = ir.insts(ir.entry_block(function)?);
    let variables: Vec<Id> =
        insts.filter(|&inst| ir.op(inst) == Op::Variable).map(|inst| ir.result(inst)).collect();
    let others = variables.len().checked_sub(1).filter(|&others| others > 0)?;
    let swap = |fuzzer: &mut Fuzzer<'_>| {
        let first = fuzzer.index(variables.len());
        let second = (first + 1 + fuzzer.index(others)) % variables.len();
        let [result_id1, result_id2] = [first, second].map(|index| variables[index].0);
        fuzzer.emit(SwapFunctionVariables { result_id1, result_id2 })
    };
    let swapped = swap(fuzzer);
    if others > 1 {
        fuzzer.repeat_while(SWAP_AGAIN, swap);
    }
    swapped
}
