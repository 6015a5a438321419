//! Each planted bug is reported once, and nothing else is.

use std::fs;

use super::{COMPILER, HAS_COPY, lab};
use crate::folder::{Ran, assembled};

/// Reads a variable before anything is stored in it, and writes that to a buffer.
const UNDEFINED: &str = r#"OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %block = OpTypeStruct %uint
    %p_block = OpTypePointer StorageBuffer %block
    %p_word = OpTypePointer StorageBuffer %uint
    %p_local = OpTypePointer Function %uint
    %data = OpVariable %p_block StorageBuffer
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %local = OpVariable %p_local Function
    %value = OpLoad %uint %local
    %word = OpAccessChain %p_word %data %zero
    OpStore %word %value
    OpReturn
    OpFunctionEnd"#;

#[test]
fn an_assertion_is_reported_once_with_its_evidence_and_rechecked() {
    let lab = lab();
    lab.plant(
        "echo \"cc: /src/fold.c:$$: fold: Assertion \\`id != $$' failed.\" >&2; kill -ABRT $$",
    );
    assert_eq!(lab.campaign(""), 2);
    let (finding, folder) = lab.only_finding("crash");
    assert_eq!(finding["signature"], "fold.c: fold: Assertion `id != N' failed");
    assert!(finding["hits"].as_u64() > Some(1) && lab.reproduces(&folder));
    for name in [
        "original.facts",
        "original.toml",
        "variant.transformations_json",
        "log.txt",
        "versions.txt",
        "report.md",
    ] {
        assert!(lab.path(&folder).join(name).exists(), "{name}");
    }
    assert!(lab.text(&format!("{folder}/variant.diff")).contains("OpCopyObject"));
    lab.run(&format!(
        "{folder}/original.spv -o again.spv --replay {folder}/variant.transformations"
    ))
    .ok();
    assert_eq!(lab.read("again.spv"), lab.read(&format!("{folder}/variant.spv")));

    assert_eq!(
        (lab.campaign(""), lab.summary("run")["variants"].as_u64()),
        (0, Some(20)),
        "a second run finds nothing new"
    );
    assert!(lab.run("recheck run").out.starts_with("remains"));
    lab.plant(":");
    assert!(lab.run("recheck run").ok().out.starts_with("fixed") && !lab.reproduces(&folder));
}

#[test]
fn a_bare_signal_is_told_by_its_kinds() {
    let lab = lab();
    lab.plant("kill -SEGV $$");
    assert_eq!(lab.campaign(""), 2);
    let (finding, _) = lab.only_finding("crash");
    assert_eq!(
        (&finding["kinds"][0], &finding["grouped_by_kinds"]),
        (&"add_synonym".into(), &true.into())
    );
}

#[test]
fn a_rejection_is_reported_unless_it_is_known() {
    let lab = lab();
    lab.plant("echo \"error: cannot handle %$$\" >&2; exit 1");
    lab.write("known.toml", "\u{feff}version = 1\r\nignore = ['cannot handle']\r\n");
    assert_eq!(lab.campaign("--config known.toml --out quiet"), 0);
    assert!(lab.summary("quiet")["ignored"].as_u64() > Some(0));
    assert_eq!(lab.campaign(""), 2);
    assert_eq!(lab.only_finding("rejection").0["signature"], "error: cannot handle ID");
}

#[test]
fn invalid_output_is_reported() {
    let lab = lab();
    lab.plant("head -c 28 \"$1\" > \"$2\"");
    assert_eq!(lab.campaign(""), 2);
    assert!(lab.path(&lab.only_finding("invalid-output").1).join("output.spv").exists());
}

#[test]
fn a_wrong_result_is_reported_with_pictures() {
    let lab = lab();
    lab.plant("cp other.spv \"$2\"");
    assert_eq!(lab.campaign(""), 2);
    let (_, folder) = lab.only_finding("wrong-result");
    assert!(
        ["expected.png", "actual.png", "difference.png"]
            .iter()
            .all(|name| lab.path(&folder).join(name).exists())
    );
    assert!(lab.reproduces(&folder));
    lab.plant(":");
    assert!(!lab.reproduces(&folder));
}

#[test]
fn the_same_wrong_values_are_one_bug_whatever_the_kinds() {
    let lab = lab();
    let any_change =
        "cp \"$1\" \"$2\"; cmp -s \"$1\" 'my shaders/stencil_cutout.spv' || cp other.spv \"$2\"";
    lab.write("compiler.sh", any_change);
    lab.write("my shaders/stencil_cutout.toml", crate::folder::fixture("shaders/fragment.toml"));
    for pass in ["permute_blocks", "invert_comparison_operators"] {
        let options = format!("campaign --count 2 --max-transformations 20 --passes {pass}");
        lab.run_with(&options, &["my shaders", "--target", COMPILER]);
    }
    let (finding, _) = lab.only_finding("wrong-result");
    assert_eq!(lab.summary("run")["targets"][0]["failures"], 4, "{finding}");
}

#[test]
fn a_hang_is_reported() {
    let lab = lab();
    lab.plant("sleep 600");
    assert_eq!(lab.campaign("--timeout 0.8"), 2);
    lab.only_finding("hang");
}

#[test]
fn a_slow_compile_is_no_hang() {
    let lab = lab();
    lab.plant("sleep 1.2");
    assert_eq!(lab.campaign("--timeout 0.8 --count 1 --seed 0"), 0);
    assert_eq!(lab.summary("run")["targets"][0]["outcomes"]["variants"]["slow"], 1);
    assert!(lab.summary("run")["targets"][0]["timeouts"].as_u64() > Some(0));
}

#[test]
fn a_shader_with_undefined_behaviour_gives_no_wrong_result() {
    let lab = lab();
    fs::remove_file(lab.path("my shaders/stencil_cutout.spv")).unwrap();
    lab.write("my shaders/undefined.spvasm", UNDEFINED);
    lab.write("my shaders/broken.spv", "not a module");
    lab.write("other.spv", assembled(&UNDEFINED.replace("%word %value", "%word %zero")));
    lab.plant("touch reached; cp other.spv \"$2\"");
    assert_eq!(lab.campaign(""), 0);
    let notes = lab.summary("run")["notes"].to_string();
    assert!(
        lab.path("reached").exists()
            && notes.contains("undefined behaviour")
            && notes.contains("broken.spv"),
        "{notes}"
    );
}

#[test]
fn a_compiler_that_writes_without_end_is_stopped_and_gives_no_finding() {
    let lab = lab();
    // A file with a hole takes no room.
    lab.plant("touch reached; truncate -s 1G \"$2\"; sleep 20; touch survived");
    lab.campaign_saying("--timeout 600").exits(1).says("killed, or out of memory or space");
    assert!(lab.path("reached").exists() && !lab.path("survived").exists());
}

#[test]
fn a_validator_that_crashes_on_a_variant_does_not_end_the_campaign() {
    let lab = lab();
    lab.plant("kill -SEGV $$");
    lab.script("validator", &format!("shift $(($# - 1)); if {HAS_COPY}; then kill -SEGV $$; fi"));
    lab.campaign_saying("--spirv-val ./validator").exits(1).says("spirv-fuzz itself failed");
    let summary = lab.summary("run");
    assert_eq!(summary["variants"], 10);
    assert!(summary["own_failures"].to_string().contains("could not be validated"), "{summary:#}");
}

#[test]
fn the_evidence_is_the_original_that_was_fuzzed_even_if_its_file_changes() {
    let lab = lab();
    let original = lab.read("my shaders/stencil_cutout.spv");
    lab.plant("cp other.spv 'my shaders/stencil_cutout.spv'; echo 'error: <b>no</b>'; exit 1");
    assert_eq!(lab.campaign(""), 2);
    assert!(lab.read(&format!("{}/original.spv", lab.only_finding("rejection").1)) == original);
    assert!(!lab.text("run/report.html").contains("<b>"), "a target's text stays text");
}

#[test]
fn a_frequent_bug_is_steered_round_unless_the_variants_are_counted() {
    let lab = lab();
    lab.plant("echo 'error: no copies'; exit 1");
    let mut command = lab.command("campaign --time 1h --jobs 1 --max-transformations 60");
    command.args(["my shaders", "--target", COMPILER, "--passes", "copy_objects,split_blocks"]);
    // The seeds end, as the time must not decide a test.
    command.args(["--seed", &(u32::MAX - 59).to_string()]);
    Ran::from(command.output().unwrap()).exits(2);
    let hits = |folder: &str| lab.summary(folder)["findings"][0]["hits"].as_u64().unwrap();
    assert!((3..15).contains(&hits("run")), "{}", hits("run"));
    assert_eq!(lab.campaign("--count 30 --out counted"), 2);
    assert!(hits("counted") >= 15, "{}", hits("counted"));
}
