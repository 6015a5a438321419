//! Spells random object copies as a trip through a new variable.

use spirv_fuzz_proto::steps::ReplaceCopyObjectWithStoreLoad;

use super::choices::prepare_variable;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_copy_objects_with_stores_loads", run)
    .recommends(&["replace_loads_stores_with_copy_memories"]);

const REPLACE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let copies = fuzzer.insts(REPLACE, |op| op == Op::CopyObject);
    fuzzer.each(copies, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, copy: Inst) -> Option<()> {
    let result = fuzzer.ir().result(copy);
    let ty = fuzzer.ir().result_type(copy);
    let (variable_storage_class, variable_initializer_id) = prepare_variable(fuzzer, ty, copy)?;
    let fresh_variable_id = fuzzer.fresh();
    fuzzer.emit(ReplaceCopyObjectWithStoreLoad {
        copy_object_result_id: result.0,
        fresh_variable_id,
        variable_storage_class,
        variable_initializer_id,
    })
}
