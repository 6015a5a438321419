//! Real compilers, a real driver and a real browser.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{folder_of, lab};
use crate::folder::{Folder, Ran, fixture_path, khronos_tool};

#[test]
#[ignore = "needs Chromium"]
fn the_report_shows_a_targets_text_as_text() {
    let lab = lab();
    lab.plant("cp other.spv \"$2\"");
    lab.campaign("");
    lab.plant("echo 'error: <img src=x id=injected> ``` <script>' >&2; exit 1");
    lab.campaign("");
    let is_root = std::os::unix::fs::MetadataExt::uid(&fs::metadata(lab.path("run")).unwrap()) == 0;
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let mut chromium = Command::new("chromium");
    chromium
        .args(quiet.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", lab.path("profile").display()));
    let page = chromium
        .arg("--dump-dom")
        .arg(format!("file://{}", lab.path("run/report.html").display()))
        .output()
        .unwrap();
    let page = String::from_utf8(page.stdout).unwrap();
    assert_eq!(
        [
            page.matches("<article").count(),
            page.matches("<img alt=").count(),
            page.matches("<polyline").count()
        ],
        [2, 3, 1],
        "{page}"
    );
    assert!(
        page.contains("&lt;img src=x id=injected&gt;")
            && !page.contains("<script")
            && page.contains("<ins>+")
    );
}

/// The findings of a campaign of fixed length on a real tool. None may be our fault.
fn real_findings(
    lab: &Folder,
    target: &str,
    shader: &str,
    passes: &str,
    count: &str,
) -> Vec<Value> {
    let options = "--max-transformations 400 --timeout 60 --spirv-val";
    let ran = lab.run_with(
        &format!("campaign --passes {passes} --count {count} {options}"),
        &[&khronos_tool("spirv-val"), target, fixture_path(shader).to_str().unwrap()],
    );
    assert!(matches!(ran.code, Some(0 | 2)), "{}", ran.err);
    let summary = lab.summary("run");
    assert!(
        summary["own_failures"][0].is_null()
            && summary["targets"][0]["runs"] == count.parse::<u64>().unwrap(),
        "{summary:#}"
    );
    summary["findings"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs Debian 12's spirv-cross, and a current spirv-val"]
fn finds_the_bug_of_the_real_spirv_cross() {
    let lab = lab();
    let findings = real_findings(
        &lab,
        "--target=spirv-cross -V {}",
        "shaders/color_grade-opt.spv",
        "add_loads",
        "16",
    );
    let finding = findings.iter().find(|finding| finding["symptom"] == "crash").unwrap();
    assert!(
        finding["signature"].as_str().unwrap().contains("analyze_variable_scope")
            && finding["steps"].as_u64() < Some(6)
    );
    assert!(lab.reproduces(&folder_of(finding)));
}

#[test]
#[ignore = "needs Debian 12's spirv-opt, and a current spirv-val"]
fn shrinks_the_passes_of_the_real_spirv_opt() {
    let passes = "'--loop-peeling', '--ssa-rewrite', '--merge-blocks', '--strip-debug'";
    let lab = lab();
    let target = "[[target]]\nname = 'opt'\nsteps = ['spirv-opt {options} {} -o {out}']";
    lab.write("opt.toml", format!("version = 2\n{target}\noptions = [{passes}]"));
    let findings = real_findings(
        &lab,
        "--config=opt.toml",
        "shaders/atomic_histogram.spv",
        "add_no_contraction_decorations",
        "12",
    );
    let peeling = findings
        .iter()
        .find(|finding| finding["options"].to_string().contains("--loop-peeling"))
        .unwrap();
    let words = peeling["target"]["command"].as_array().unwrap();
    assert!(words.contains(&"--loop-peeling".into()) && words.len() < 8, "{words:?}");
}

#[test]
#[ignore = "needs Debian 12's spirv-opt, and a current glslang and spirv-val"]
fn an_old_spirv_opt_takes_variants_with_debug_information() {
    let lab = lab();
    let mut compile = lab.program(&khronos_tool("glslangValidator"));
    compile.args(["-V", "-gV", "-o", "debug.spv"]).arg(fixture_path("faults/debug_scope.comp"));
    Ran::from(compile.output().unwrap()).ok();
    let campaign = "campaign debug.spv --count 8 --max-transformations 40 --timeout 60";
    let passes = "--passes copy_objects,split_blocks";
    let tools = ["--spirv-val", &khronos_tool("spirv-val"), "--target", "spirv-opt -O {} -o {out}"];
    lab.run_with(&format!("{campaign} {passes}"), &tools).ok();
    let summary = lab.summary("run");
    assert_eq!(summary["targets"][0]["outcomes"]["variants"]["checked"], 8, "{summary:#}");
}

#[test]
#[ignore = "needs lavapipe, and a current spirv-val"]
fn the_real_lavapipe_agrees_on_simple_variants() {
    let lab = lab();
    let findings = real_findings(
        &lab,
        "--target=vulkan:llvmpipe",
        "shaders/crc_checksums.spv",
        "split_blocks,add_dead_blocks,obfuscate_constants",
        "4",
    );
    assert!(
        findings.is_empty() && lab.summary("run")["notes"][0].is_null(),
        "{:#}",
        lab.summary("run")
    );
}

/// A campaign on unmodified shaders and a few small variants, with the current validator.
fn short_campaign(lab: &Folder, shader: &str, more: &[&str]) -> Ran {
    let validator = khronos_tool("spirv-val");
    let shader = fixture_path(shader);
    let arguments = [&["--spirv-val", &validator, shader.to_str().unwrap()], more].concat();
    lab.run_with("campaign --count 2 --max-transformations 20 --timeout 60", &arguments)
}

#[test]
#[ignore = "needs Debian 12's SwiftShader and lavapipe, and a current spirv-val"]
fn a_wrong_result_of_one_driver_says_that_the_other_passes() {
    let lab = lab();
    let driver = |name: &str, icd: &str| {
        format!("[[target]]\nname = '{name}'\nsteps = ['vulkan']\nicd = '{icd}'\n")
    };
    let lavapipe = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    let drivers = driver("SwiftShader", "/usr/lib/chromium/vk_swiftshader_icd.json")
        + &driver("lavapipe", &lavapipe);
    lab.write("drivers.toml", format!("version = 2\n{drivers}"));
    short_campaign(&lab, "shaders/binary_search_tree.spv", &["--config", "drivers.toml"])
        .exits(2)
        .prints("affects SwiftShader; passes on lavapipe");
    let (_, folder) = lab.only_finding_of("wrong-result", 0);
    assert!(lab.reproduces(&folder));
    lab.run("recheck run").exits(2).prints("remains");
}

#[test]
#[ignore = "needs Debian 12's spirv-cross and glslang, and a current spirv-val"]
fn the_source_of_spirv_cross_is_compiled_back_and_run() {
    let lab = lab();
    short_campaign(&lab, "bugs/insert_in_loop.spvasm", &["--target", "spirv-cross"]).exits(2);
    let (finding, folder) = lab.only_finding_of("wrong-result", 0);
    assert_eq!(finding["tool"], "spirv-cross");
    assert!(
        lab.text(&format!("{folder}/step1.glsl")).starts_with("#version")
            && lab.reproduces(&folder)
    );

    // The modules that come back are of a newer SPIR-V than the one that went in.
    short_campaign(
        &lab,
        "shaders/crc_checksums.spv",
        &["--target", "spirv-cross", "--out", "good"],
    )
    .ok();
    for row in &lab.summary("good")["targets"].as_array().unwrap()[..2] {
        assert_eq!(row["outcomes"]["originals"]["checked"], 1, "{row:#}");
    }
    short_campaign(&lab, "modern/three_stages.spv", &["--target", "spirv-cross", "--out", "none"])
        .says("GLSL has no way to hold several entry points");
}

#[test]
#[ignore = "needs Debian 12's spirv-opt, and a current spirv-val"]
fn passes_that_the_help_omits_are_tried_on_unmodified_shaders() {
    let lab = lab();
    let preset = lab.run("preset spirv-opt").ok().out;
    for pass in [
        "--code-sink",
        "--fold-spec-const-op-composite",
        "--strip-debug",
        "--strip-nonsemantic",
        "--convert-relaxed-to-half",
    ] {
        assert!(preset.contains(pass), "{pass}");
    }
    let options = "options = ['--code-sink', '--fold-spec-const-op-composite', '--no-such-pass']";
    lab.write("opt.toml", format!("version = 2\n[[target]]\nname = 'opt'\nsteps = ['spirv-opt {{options}} {{}} -o {{out}}']\n{options}"));
    short_campaign(&lab, "bugs/spec_op_quantize.spvasm", &["--config", "opt.toml"])
        .exits(2)
        .says("so they are not tried: --no-such-pass\n")
        .prints("(--fold-spec-const-op-composite)");
    lab.only_finding_of("crash", 0);
}

#[test]
#[ignore = "needs Debian 12's spirv-val"]
fn an_old_validator_is_named_as_the_likely_reason() {
    let shader = fixture_path("modern/slang_style.spv");
    let arguments =
        ["--target", "true {}", "--spirv-val", "/usr/bin/spirv-val", shader.to_str().unwrap()];
    lab()
        .run_with("campaign --count 1", &arguments)
        .refused("this spirv-val is old (SPIRV-Tools v2023.1");
}

#[test]
#[ignore = "needs glslang"]
fn a_folder_may_hold_glsl_and_hlsl() {
    let lab = Folder::new();
    lab.write(
        "src/-sum.comp",
        "#version 450\nlayout(binding = 0) buffer B { int x; };\nvoid main() { x += 1; }",
    );
    lab.write("src/-sum.toml", "version = 1\nworkgroups = [1, 1, 1]");
    lab.write("src/red.frag.hlsl", "float4 main() : SV_Target { return float4(1, 0, 0, 1); }");
    lab.write("src/common.glsl", "only for including");
    lab.write("src/broken.vert", "#version 450\nvoid main() { oops }");
    lab.run_with("campaign src --count 2 --no-extended", &["--target", "cp {} {out}"]).ok();
    let summary = lab.summary("run");
    assert_eq!(summary["targets"][0]["outcomes"]["originals"]["checked"], 2, "{summary:#}");
    assert!(
        summary["notes"][0].as_str().unwrap().contains("broken.vert: glslang does not compile it")
    );
}
