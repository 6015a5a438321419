//! Declares Private or Workgroup variables whose contents are irrelevant.

use spirv_fuzz_transformations::declarations::fits_workgroup_memory;
use spirv_ir::spirv::StorageClass::{Private, Workgroup};

use super::variables::{add_variable, variable_types};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_global_variables", run).recommends(&[
    "add_access_chains",
    "add_loads",
    "add_stores",
]);

const ANOTHER: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let is_shared = fuzzer.state().all_stages_have_workgroups()
        && (fuzzer.coin() || !fuzzer.ir().allows_storage_class(Private));
    let class = if is_shared { Workgroup } else { Private };
    let types = variable_types(fuzzer, class);
    fuzzer.repeat_while(ANOTHER, |fuzzer| {
        let pointee = fuzzer.choose(&types)?;
        (class == Private || fits_workgroup_memory(fuzzer.ir(), pointee)).then_some(())?;
        let any_function = fuzzer.ir().functions().next()?;
        add_variable(fuzzer, class, pointee, any_function)
    });
}
