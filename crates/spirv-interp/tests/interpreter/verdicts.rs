//! Shaders on which correct drivers differ are not called stable, and their near twins are.

use spirv_interp::interface::{Inputs, Setup, Tolerance};
use spirv_interp::{Limits, Program};
use spirv_ir::Module;

use crate::shader::bytes;

fn is_stable(module: &Module, setup: &Setup) -> bool {
    let program = Program::new(module, setup).unwrap();
    program
        .stability(setup, &Limits::default(), Tolerance::default())
        .is_ok_and(|found| found.is_stable())
}

/// A module of `fixtures/faults/verdicts` and its inputs, with `edit` applied to the text of both.
fn load(name: &str, edit: impl Fn(String) -> String) -> (Module, Setup) {
    let path = crate::fixtures::folder().join("../faults/verdicts").join(name);
    let text = Module::from_bytes(&std::fs::read(path.with_extension("spv")).unwrap())
        .unwrap()
        .disassemble();
    let module = Module::assemble(&edit(text)).unwrap();
    module.verify().unwrap();
    let inputs =
        Inputs::parse(&edit(std::fs::read_to_string(path.with_extension("toml")).unwrap()));
    let setup = inputs.unwrap().resolve(&module).unwrap();
    (module, setup)
}

/// Decorates the result of every instruction with one of some opcodes.
fn decorate(text: String, opcodes: &[&str], decoration: &str) -> String {
    let chosen =
        text.lines().filter(|line| line.split_whitespace().any(|word| opcodes.contains(&word)));
    let lines: String = chosen
        .map(|line| {
            format!("OpDecorate {} {decoration}\n", line.split_whitespace().next().unwrap())
        })
        .collect();
    text.replacen("OpDecorate", &(lines + "OpDecorate"), 1)
}

#[test]
fn each_has_a_stable_twin() {
    let twins: [(&str, &dyn Fn(String) -> String); 9] = [
        ("reassociation", &|text| decorate(text, &["OpFAdd", "OpFSub"], "NoContraction")),
        ("reassociation", &|text| text.replace("16777216", "1024")),
        ("nonuniform_index", &|text| decorate(text, &["OpAccessChain", "OpImage"], "NonUniform")),
        ("hyperbolic_overflow", &|text| text.replace("x=100", "x=12")),
        ("cancellation", &|text| text.replace("OpFSub", "OpFAdd")),
        ("subgroup_layout", &|text| text.replace("OpGroupNonUniformIAdd", "OpGroupNonUniformUMax")),
        ("relaxed_operand", &|text| text.replace("1000.25", "3.5").replace("x=1001", "x=5")),
        ("lod_bias", &|text| text.replace("20.5", "1.5")),
        ("linear_integer_image", &|text| text.replace("linear=true", "linear=false")),
    ];
    for (name, edit) in twins {
        let (module, setup) = load(name, |text| text);
        assert!(!is_stable(&module, &setup), "{name}");
        let (module, setup) = load(name, edit);
        assert!(is_stable(&module, &setup), "the twin of {name}");
    }
}

#[test]
fn no_nearby_pair_of_sines_cancels_unnoticed() {
    let (module, mut setup) = load("cancellation", |text| text);
    for pair in 0..1000 {
        let a = 1.2 + 0.0006 * pair as f32;
        let b = a + 0.01 * (1 + pair % 7) as f32;
        *setup.buffers.values_mut().next().unwrap() = bytes([a.to_bits(), b.to_bits(), 0]);
        assert!(!is_stable(&module, &setup), "{a} and {b}");
    }
}
