use std::path::Path;

use spirv_fuzz_proto::{Kind, Step};
use spirv_ir::Version;

use super::{PASS, donate};
use crate::prelude::*;
use crate::{Donor, Generator, Options, Variant};

fn fixtures(folder: &str) -> Vec<Module> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(folder);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "spv"));
    paths.sort();
    paths.iter().map(|path| Module::from_bytes(&std::fs::read(path).unwrap()).unwrap()).collect()
}

/// A compute shader with these declarations, and this before its `OpReturn`.
fn shader(version: Version, globals: &str, body: &str) -> Module {
    let text = format!(
        "OpCapability Shader
         %glsl = OpExtInstImport \"GLSL.std.450\"
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\"
         OpExecutionMode %main LocalSize 1 1 1
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         {globals}
         %main = OpFunction %void None %signature
         %entry = OpLabel
         {body}
         OpReturn
         OpFunctionEnd"
    );
    Module::assemble_with(&text, version).unwrap().0
}

fn donated(donor: Module, version: Version, is_livesafe: bool) -> Variant {
    donated_to(shader(version, "", ""), donor, is_livesafe)
}

fn donated_to(recipient: Module, donor: Module, is_livesafe: bool) -> Variant {
    let recipient = State::new(recipient).unwrap();
    let donor = Donor::new(donor).unwrap();
    let options = Options { max_transformations: 20_000, ..Options::default() };
    let mut fuzzer = Fuzzer::new(recipient, &[], &options, 0);
    fuzzer.run(&Pass::repeated("start", |_| {}));
    donate(&mut fuzzer, &donor, is_livesafe);
    let variant = fuzzer.finish();
    variant.state.module().verify().unwrap();
    variant
}

/// Whether each added function is livesafe.
fn functions(variant: &Variant) -> Vec<bool> {
    let added = variant.steps.iter().filter_map(|step| match step {
        Step::AddFunction(message) => Some(message.is_livesafe),
        _ => None,
    });
    added.collect()
}

fn count(variant: &Variant, op: Op) -> usize {
    let ir = variant.state.module();
    ir.all_insts().filter(|&inst| ir.op(inst) == op).count()
}

#[test]
fn every_function_of_the_shaders_can_be_livesafe() {
    for donor in fixtures("shaders") {
        let expected = vec![true; donor.functions().count()];
        assert_eq!(functions(&donated(donor, Version(1, 0), true)), expected);
    }
}

#[test]
fn modern_shaders_donate_to_the_oldest_and_newest_versions() {
    for donor in fixtures("modern") {
        let offers = !Donor::new(donor.clone()).unwrap().offers.is_empty();
        for (version, is_livesafe) in [(0, false), (0, true), (6, false), (6, true)] {
            let variant = donated(donor.clone(), Version(1, version), is_livesafe);
            assert_eq!(!functions(&variant).is_empty(), offers, "{donor:?}");
        }
    }
}

const NUMBERS: &str = "%bool = OpTypeBool
                       %true = OpConstantTrue %bool
                       %uint = OpTypeInt 32 0
                       %seven = OpConstant %uint 7";

#[test]
fn operands_are_guarded_only_in_livesafe_code() {
    let body = "%sum = OpIAdd %uint %seven %seven
                %by_constant = OpUDiv %uint %sum %seven
                %by_value = OpUDiv %uint %seven %sum";
    for is_livesafe in [false, true] {
        let variant = donated(shader(Version(1, 0), NUMBERS, body), Version(1, 0), is_livesafe);
        assert_eq!(
            (count(&variant, Op::UDiv), count(&variant, Op::Select)),
            (2, is_livesafe.into())
        );
    }
}

#[test]
fn only_what_is_used_is_declared() {
    let variant = donated(shader(Version(1, 0), NUMBERS, ""), Version(1, 0), false);
    assert_eq!(variant.steps.iter().map(Step::kind).collect::<Vec<_>>(), [Kind::AddFunction]);
}

#[test]
fn large_shared_arrays_become_small_private_ones() {
    let globals = format!(
        "{NUMBERS}
         %length = OpConstant %uint 70000
         %index = OpConstant %uint 60000
         %array = OpTypeArray %uint %length
         %pointer = OpTypePointer Workgroup %array
         %element = OpTypePointer Workgroup %uint
         %shared = OpVariable %pointer Workgroup"
    );
    let body = "%whole = OpLoad %array %shared
                %part = OpCompositeExtract %uint %whole 60000
                %place = OpAccessChain %element %shared %index
                OpStore %place %part";
    let variant = donated(shader(Version(1, 0), &globals, body), Version(1, 0), true);
    let text = variant.state.module().disassemble();
    assert_eq!((functions(&variant), count(&variant, Op::Store)), (vec![true], 1));
    assert!(!text.contains("Workgroup") && !text.contains("0000"), "{text}");
}

#[test]
fn specialization_constants_keep_their_operations() {
    let globals = format!(
        "{NUMBERS}
         %size = OpSpecConstant %uint 3
         %sum = OpSpecConstantOp %uint IAdd %size %seven
         %pair = OpTypeVector %uint 2
         %both = OpSpecConstantComposite %pair %sum %size
         %array = OpTypeArray %uint %sum
         %pointer = OpTypePointer Function %array"
    );
    let body = "%variable = OpVariable %pointer Function
                %a = OpCopyObject %uint %sum
                %b = OpCopyObject %pair %both";
    let variant = donated(shader(Version(1, 0), &globals, body), Version(1, 0), true);
    assert_eq!((functions(&variant), count(&variant, Op::SpecConstantOp)), (vec![true], 1));
}

#[test]
fn equal_branch_targets_do_not_reach_the_newest_version() {
    let body = "OpSelectionMerge %next None
                OpBranchConditional %true %next %next
                %next = OpLabel
                OpBranchConditional %true %last %last
                %last = OpLabel";
    let variant = donated(shader(Version(1, 0), NUMBERS, body), Version(1, 6), false);
    assert_eq!((functions(&variant), count(&variant, Op::BranchConditional)), (vec![false], 0));
}

#[test]
fn an_endless_loop_is_donated_as_dead_code() {
    let body = "OpBranch %header
                %header = OpLabel
                OpLoopMerge %merge %header None
                OpBranch %header
                %merge = OpLabel";
    assert_eq!(functions(&donated(shader(Version(1, 0), "", body), Version(1, 0), true)), [false]);
}

/// The module with one more capability.
fn with_capability(module: &Module, capability: &str) -> Module {
    let text = format!("OpCapability {capability}\n{}", module.disassemble());
    Module::assemble_with(&text, module.version()).unwrap().0
}

#[test]
fn a_wide_constant_keeps_both_words() {
    let globals = "%long = OpTypeInt 64 0\n%wide = OpConstant %long 4294967298";
    let [recipient, donor] = [("", ""), (globals, "%sum = OpIAdd %long %wide %wide")]
        .map(|(globals, body)| with_capability(&shader(Version(1, 0), globals, body), "Int64"));
    let text = donated_to(recipient, donor, false).state.module().disassemble();
    assert!(text.contains(" 4294967298"), "{text}");
}

#[test]
fn a_phi_of_a_value_that_cannot_be_donated_gets_a_stand_in() {
    let globals = format!(
        "{NUMBERS}
         %image = OpTypeImage %uint 2D 0 0 0 1 Unknown
         %pointer = OpTypePointer UniformConstant %image
         %bound = OpVariable %pointer UniformConstant"
    );
    let body = "OpBranch %header
                %header = OpLabel
                %carried = OpPhi %uint %seven %entry %levels %header
                %handle = OpLoad %image %bound
                %levels = OpImageQueryLevels %uint %handle
                OpLoopMerge %merge %header None
                OpBranchConditional %true %merge %header
                %merge = OpLabel";
    let donor = shader(Version(1, 0), &globals, body);
    let variant = donated(with_capability(&donor, "ImageQuery"), Version(1, 0), true);
    assert_eq!(functions(&variant), [true]);
    assert_eq!((count(&variant, Op::Phi), count(&variant, Op::ImageQueryLevels)), (1, 0));
}

#[test]
fn instructions_of_a_newer_version_do_not_reach_an_older_one() {
    let globals = format!(
        "{NUMBERS}
         %first = OpTypeStruct %uint
         %second = OpTypeStruct %uint
         %value = OpConstantComposite %first %seven"
    );
    let body = "%copy = OpCopyLogical %second %value
                %chosen = OpSelect %first %true %value %value";
    for (minor, kept) in [(3, 0), (4, 1)] {
        let variant = donated(shader(Version(1, 4), &globals, body), Version(1, minor), false);
        assert_eq!((functions(&variant), count(&variant, Op::Select)), (vec![false], kept));
        assert!(count(&variant, Op::CopyLogical) <= kept);
    }
}

fn fuzzed(max_transformations: usize) -> Variant {
    let donors: Vec<Donor> =
        fixtures("shaders").into_iter().map(|donor| Donor::new(donor).unwrap()).collect();
    let passes = [PASS.name(), "add_function_calls"].map(String::from).to_vec();
    let options =
        Options { passes, max_transformations, use_whole_budget: true, ..Options::default() };
    let recipient = State::new(fixtures("shaders").swap_remove(0)).unwrap();
    Generator::new(recipient, donors, options).unwrap().variant(1)
}

#[test]
fn donated_functions_get_called() {
    let variant = fuzzed(1000);
    let ir = variant.state.module();
    ir.verify().unwrap();
    let reached = ir.transitive_callees(ir.entry_points().next().unwrap().function);
    assert!(reached.iter().any(|&function| variant.state.is_safe_to_call(function)));
}

#[test]
fn nothing_starts_on_a_budget_that_is_too_small() {
    assert_eq!(fuzzed(7).steps, []);
}
