//! Declares variables in functions, whose contents are irrelevant.

use spirv_ir::spirv::StorageClass;

use super::variables::{add_variable, variable_types};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_local_variables", run).recommends(&[
    "add_access_chains",
    "add_loads",
    "add_stores",
]);

const EVERY_FUNCTION: Chance = Chance(100, 100);
const ANOTHER: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let class = StorageClass::Function;
    let types = variable_types(fuzzer, class);
    for function in fuzzer.functions(EVERY_FUNCTION) {
        fuzzer.repeat_while(ANOTHER, |fuzzer| {
            let pointee = fuzzer.choose(&types)?;
            add_variable(fuzzer, class, pointee, function)
        });
    }
}
