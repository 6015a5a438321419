//! Buffers that are reached by their addresses.

use spirv_interp::UndefinedKind;
use spirv_interp::interface::{Inputs, Slot, Tolerance};
use spirv_ir::Module;

/// It sums a linked list from the push constant `head` into `result`.
fn module() -> Module {
    let path = crate::fixtures::folder().join("../modern/addresses.spv");
    Module::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

const LIST: &str = "version = 2
    workgroups = [1, 1, 1]
    [[addressed]]
    number = 0
    values.values = [1, 2, 3, 4]
    [[addressed]]
    number = 1
    values.values = 10";

#[test]
fn each_pointer_gets_a_buffer_and_a_list_ends() {
    let module = module();
    let setup = Inputs::parse(LIST).unwrap().resolve(&module).unwrap();
    let outputs = spirv_interp::run(&module, &setup).unwrap();
    assert_eq!(outputs.buffers[&Slot::addressed(2)][8..], crate::shader::bytes([11, 12, 13, 14]));
    let saved = setup.to_inputs_file(&module, Tolerance::default()).unwrap();
    assert_eq!(Inputs::parse(&saved).unwrap().resolve(&module).unwrap(), setup);
}

#[test]
fn a_wild_or_misaligned_address_is_undefined() {
    let module = module();
    for (address, kind) in [
        ("0x7f00000100000004", UndefinedKind::Misaligned),
        ("0x7f00000100000100", UndefinedKind::OutOfBounds),
        ("0x7f00000900000000", UndefinedKind::OutOfBounds),
    ] {
        let text = format!("{LIST}\n[push_constants]\nhead = '{address}'");
        let setup = Inputs::parse(&text).unwrap().resolve(&module).unwrap();
        assert_eq!(spirv_interp::run(&module, &setup).unwrap_err().undefined_kind(), Some(kind));
    }
    assert!(Inputs::parse(&LIST.replace("version = 2", "version = 1")).is_err());
}
