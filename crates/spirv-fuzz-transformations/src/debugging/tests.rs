//! All five kinds, in turn, on one shader.

use spirv_fuzz_proto::IdRange;
use spirv_fuzz_proto::steps::*;

use crate::testing::running::IF_ELSE;
use crate::testing::{Case, IDS};

fn shader() -> Case {
    Case::running("", &format!("%v = OpVariable %ptr_Function_int Function\n{IF_ELSE}"))
}

#[test]
fn a_module_gains_debug_information() {
    let mut case = shader();
    case.applies("example", AddDebugFunction { function_id: case.id("main"), fresh_ids: IDS });
    let fresh_ids = Some(IdRange { first: 200, count: 20 });
    case.clone()
        .applies("example", AddDebugScope { block_id: case.id("top"), is_nested: true, fresh_ids });
    case.clone()
        .applies("example", AddDebugLine { instruction: case.at("product"), line: 4, fresh_ids });
    case.clone().applies("example", AddDebugDeclare { variable_id: case.id("v"), fresh_ids });
    case.applies("example", AddDebugValue { value_id: case.id("joined"), fresh_ids });
}

#[test]
fn rejections() {
    let mut case = shader();
    let line = AddDebugLine { instruction: case.at("product"), line: 0, fresh_ids: IDS };
    case.rejects(line, "the function has no debug information");
    let function = AddDebugFunction { function_id: case.id("main"), fresh_ids: IDS };
    case.step(function);
    case.rejects(function, "there is debug information already");
    case.rejects(line, "the source may have no such line");
    case.rejects(
        AddDebugDeclare { variable_id: case.id("data"), fresh_ids: IDS },
        "the id is no variable of a function",
    );
    case.rejects(
        AddDebugValue { value_id: case.id("out"), fresh_ids: IDS },
        "the id is no plain value of a block",
    );
}
