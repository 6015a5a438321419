//! `run`, `compare`, `devices`, and `--inputs` for the other modes.

use crate::folder::{Folder, Ran, fixture, fixture_path};

/// Stores 6 divided by a uniform.
pub(crate) const DIVIDE: &str = r#"; Version: 1.3
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpMemberName %Block 0 "value"
    OpDecorate %Block Block
    OpMemberDecorate %Block 0 Offset 0
    OpDecorate %in DescriptorSet 0
    OpDecorate %in Binding 0
    OpDecorate %out DescriptorSet 0
    OpDecorate %out Binding 1
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %int = OpTypeInt 32 1
    %six = OpConstant %int 6
    %Block = OpTypeStruct %int
    %uniform = OpTypePointer Uniform %Block
    %storage = OpTypePointer StorageBuffer %Block
    %in = OpVariable %uniform Uniform
    %out = OpVariable %storage StorageBuffer
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %block = OpLoad %Block %in
    %divisor = OpCompositeExtract %int %block 0
    %quotient = OpSDiv %int %six %divisor
    %result = OpCompositeConstruct %Block %quotient
    OpStore %out %result
    OpReturn
    OpFunctionEnd"#;

/// A folder with two modules, and inputs files that give their uniform 0, 1 or 2.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("divide.spvasm", DIVIDE);
    folder.write("multiply.spvasm", DIVIDE.replace("OpSDiv", "OpIMul"));
    for value in [0, 1, 2] {
        let text = "version = 1\nworkgroups = [1, 1, 1]\n[[buffer]]\nbinding = 0\nvalues.value = ";
        folder.write(&format!("{value}.toml"), format!("{text}{value}"));
    }
    folder
}

impl Folder {
    /// Runs a command that must end with this code and say this. `@` stands for the fixtures.
    #[track_caller]
    fn expect(&self, line: &str, code: i32, text: &str) -> Ran {
        let words =
            line.split(' ').map(|word| word.strip_prefix('@').map_or(word.into(), fixture_path));
        let ran = Ran::from(self.command("").args(words).output().unwrap());
        let said = format!("{}{}", ran.out, ran.err);
        assert!(ran.code == Some(code) && said.contains(text), "{line}\n{:?}:\n{said}", ran.code);
        ran
    }
}

fn check_hashes(back_end: &str) {
    let folder = folder();
    let expected = String::from_utf8(fixture("shaders/expected.txt")).unwrap();
    assert_eq!(expected.lines().count(), 32);
    for (name, hash) in expected.lines().map(|line| line.split_once(' ').unwrap()) {
        let is_compute =
            fixture_path("shaders").join(name.replace("-opt", "")).with_extension("comp").exists();
        let inputs = if is_compute { "compute" } else { "fragment" };
        folder.expect(
            &format!("run @shaders/{name} --inputs @shaders/{inputs}.toml --raw raw {back_end}"),
            0,
            "",
        );
        let raw = folder.read("raw");
        // The hashes of images are over positive zeros.
        let bytes = raw
            .chunks(4)
            .flat_map(|word| if !is_compute && word == [0, 0, 0, 0x80] { &[0; 4] } else { word });
        let found = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        assert_eq!(format!("{found:016x}"), hash, "{name}");
    }
}

#[test]
fn the_interpreter_reproduces_the_recorded_hashes() {
    check_hashes("--skip-stability");
}

#[test]
#[ignore = "needs lavapipe"]
fn lavapipe_reproduces_the_recorded_hashes() {
    check_hashes("--on vulkan --device lavapipe");
}

#[test]
fn outputs_are_typed_and_undefined_behaviour_is_named() {
    let folder = folder();
    let ran = folder.expect("run divide.spvasm --inputs 2.toml", 0, "well defined, stable");
    assert_eq!(ran.out, "buffer at set 0 binding 1:\n  value = 3\n");
    assert_eq!(folder.run("run divide.spvasm --inputs 2.toml --raw -").out, "\x03\0\0\0");
    folder.expect("run divide.spvasm --inputs 0.toml", 3, "division by zero");
    folder.expect("run divide.spvasm --inputs 2.toml --max-steps 1", 3, "still running");
    folder.write("mesh.spvasm", DIVIDE.replace("GLCompute", "Geometry"));
    folder.expect("run mesh.spvasm", 4, "unsupported: the Geometry stage");
}

#[test]
fn generated_inputs_can_be_saved_and_used_again() {
    let folder = folder();
    let first = folder.expect(
        "run @shaders/texture_filter.spv --seed 3 --write-inputs saved.toml --png a.png",
        0,
        "8x8 rgba32f",
    );
    assert_eq!(
        folder.expect("run @shaders/texture_filter.spv --inputs saved.toml", 0, "").out,
        first.out
    );
    assert_ne!(folder.expect("run @shaders/texture_filter.spv --seed 4", 0, "").out, first.out);
    assert!(folder.read("a.png").starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x08\0\0\0\x08"));
}

#[test]
fn mistakes_name_their_file_and_lose_nothing() {
    let folder = folder();
    folder.write("typo.toml", "version = 1\n[[buffer]]\nbinding = 0\nvalues.valeu = 1");
    folder.expect(
        "run divide.spvasm --inputs typo.toml",
        1,
        "typo.toml: set 0 binding 0: unknown member `valeu`; did you mean `value`?",
    );
    folder.expect("run divide.spvasm --inputs none.toml", 1, "none.toml: cannot read it");
    folder.expect("run divide.spvasm --inputs 2.toml --png a.png", 1, "the shader writes none");
    folder.expect("run divide.spvasm --raw ./divide.spvasm", 1, "would be overwritten");
    folder.expect("run divide.spvasm --on interpreter --device 0", 1, "--device");
    folder.expect("compare divide.spvasm @shaders/sdf_march.spv", 1, "cannot be compared");
    assert_eq!(folder.read("divide.spvasm"), DIVIDE.as_bytes());
    folder.write("extra.toml", "version = 1\nworkgroups = [1, 1, 1]\n[[buffer]]\nbinding = 5");
    folder.expect(
        "run divide.spvasm --inputs extra.toml",
        0,
        "no use for the buffer at set 0 binding 5",
    );
}

#[test]
fn compare_shows_where_results_differ() {
    let folder = folder();
    folder.expect("compare divide.spvasm multiply.spvasm --inputs 1.toml", 0, "the results agree");
    let ran = folder.expect("compare divide.spvasm multiply.spvasm --inputs 2.toml", 2, "");
    assert_eq!(
        ran.out,
        "the results differ in 1 value\nbuffer at set 0 binding 1: value: 3 against 12\n"
    );
    folder.expect(
        "compare multiply.spvasm divide.spvasm --inputs 0.toml",
        3,
        "divide.spvasm: undefined behaviour",
    );
}

#[test]
fn results_that_can_both_be_within_tolerance_agree_as_in_a_campaign() {
    let folder = folder();
    // Each stores a constant, and they are 1.5 tolerances apart.
    for (name, value) in [("low", "1.0"), ("high", "1.003")] {
        let text = DIVIDE
            .replace("OpTypeInt 32 1", "OpTypeFloat 32")
            .replace("%int 6", &format!("%int {value}"))
            .replace("OpSDiv %int %six %divisor", "OpCopyObject %int %six");
        folder.write(&format!("{name}.spvasm"), text);
    }
    folder.expect("compare low.spvasm high.spvasm --inputs 1.toml", 0, "the results agree");
}

#[test]
fn fuzzing_with_inputs_derives_and_saves_the_facts() {
    let folder = folder();
    folder.write("bare.spv", fixture("shaders/merge_sort.spv"));
    let inputs = "--inputs @shaders/compute.toml";
    folder.expect(
        &format!("bare.spv -o variant.spv --seed 1 --max-transformations 300 {inputs}"),
        0,
        "",
    );
    let facts = |bytes: Vec<u8>| spirv_fuzz_proto::decode_facts(&bytes).unwrap();
    assert_eq!(facts(folder.read("variant.facts")), facts(fixture("shaders/merge_sort.facts")));
    for knowledge in [inputs, "--facts variant.facts"] {
        folder.expect(
            &format!("bare.spv -o again.spv --replay variant.transformations {knowledge}"),
            0,
            "",
        );
        assert_eq!(folder.read("again.spv"), folder.read("variant.spv"));
    }
    folder.expect(&format!("compare bare.spv variant.spv {inputs}"), 0, "the results agree");

    folder.write("bare.facts", "{}");
    folder.expect(
        &format!("bare.spv -o bare.out --seed 1 --max-transformations 1 {inputs}"),
        1,
        "would overwrite",
    );
    assert_eq!(folder.read("bare.facts"), b"{}");
}

#[test]
#[ignore = "needs lavapipe"]
fn a_driver_is_not_blamed_for_a_real_difference() {
    let folder = folder();
    folder.expect("devices", 0, "llvmpipe");
    folder.expect(
        "compare divide.spvasm multiply.spvasm --inputs 2.toml --device lavapipe",
        2,
        "differ in the interpreter too",
    );
    folder.expect(
        "run divide.spvasm --device lavapipe --compile-timeout 0",
        3,
        "out of time compiling",
    );
    folder.expect("run divide.spvasm --device abacus", 1, "no Vulkan device matches");
}

const MISCOMPILED: &str = "compare @shaders/run_length_rows-opt.spv @miscompiled/run_length_rows.spv --inputs @shaders/fragment.toml";

#[test]
fn the_variant_that_lavapipe_miscompiles_is_equivalent() {
    folder().expect(MISCOMPILED, 0, "the results agree");
}

#[test]
#[ignore = "needs lavapipe 22.3"]
fn compare_shows_a_real_miscompilation() {
    folder().expect(&format!("{MISCOMPILED} --device 22.3"), 2, "points to the driver");
}

#[test]
fn with_no_inputs_file_a_search_finds_inputs_that_fit() {
    let folder = folder();
    folder.expect(
        "run @faults/one_invocation.spv --write-inputs found.toml",
        0,
        "well defined, stable",
    );
    assert!(folder.text("found.toml").contains("workgroups = [1, 1, 1]"));
    // What a file leaves out is generated as it always was.
    folder.write("empty.toml", "version = 1");
    folder.expect("run @faults/one_invocation.spv --inputs empty.toml", 3, "a data race");
}

#[test]
fn a_version_1_file_gives_the_values_that_the_first_release_gave() {
    let folder = folder();
    folder.write("seed.toml", "version = 1\nseed = 5");
    for name in ["addresses", "everything", "skinning", "widths"] {
        folder.run_with(
            "run --inputs seed.toml --write-inputs now.toml",
            &[fixture_path(&format!("modern/{name}.spv")).to_str().unwrap()],
        );
        assert!(
            folder.read("now.toml") == fixture(&format!("released/version-1/inputs/{name}.toml")),
            "{name}"
        );
    }
}

#[test]
fn unstable_values_are_masked_and_the_rest_is_compared() {
    let folder = folder();
    folder.expect("run @modern/everything.spv", 0, "192 of 256 values are stable");
    folder.expect(
        "compare @modern/everything.spv @modern/everything-opt.spv",
        0,
        "agree in the 192 of 256 values that are stable",
    );
}

#[test]
#[ignore = "needs Debian 12's spirv-opt"]
fn compare_and_a_campaign_agree_on_a_legal_fold_and_on_an_ill_typed_output() {
    let folder = folder();
    for (module, pass, [by_campaign, by_compare], words) in [
        ("faults/verdicts/reassociation.spv", "-O", [0, 4], "no value of its result is stable"),
        ("bugs/spec_array_insert.spvasm", "--simplify-instructions", [2, 3], "invalid output"),
    ] {
        let path = fixture_path(module);
        let inputs = format!("--inputs {}", path.with_extension("toml").display());
        folder.write("in.spv", spirv_fuzz_io::read_module(&path).unwrap().to_bytes());
        assert!(
            folder
                .program("spirv-opt")
                .args([pass, "in.spv", "-o", "out.spv"])
                .status()
                .unwrap()
                .success()
        );
        let target = format!("spirv-opt {pass} {{}} -o {{out}}");
        let line = format!(
            "campaign {} --count 1 --max-transformations 0 --out {by_campaign}",
            path.display()
        );
        folder.run_with(&line, &["--target", &target]).exits(by_campaign).says(words);
        folder.run(&format!("compare in.spv out.spv {inputs}")).exits(by_compare).says(words);
    }
}

#[test]
#[ignore = "needs lavapipe"]
fn compare_holds_a_driver_against_the_interpreter() {
    let folder = folder();
    folder.expect(
        "compare divide.spvasm --inputs 2.toml --device lavapipe",
        0,
        "the results agree",
    );
    folder.expect("compare divide.spvasm --inputs 2.toml", 1, "name a second module");
}
