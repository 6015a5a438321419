//! Real compilers, a real driver and a real browser.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{folder_of, lab};
use crate::folder::{Folder, fixture_path, khronos_tool};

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
fn real_findings(target: &str, shader: &str, passes: &str, count: &str) -> (Folder, Vec<Value>) {
    let lab = lab();
    let options = "--max-transformations 400 --timeout 60 --spirv-val";
    let ran = lab.run_with(
        &format!("campaign --passes {passes} --count {count} {options}"),
        &[&khronos_tool("spirv-val"), "--target", target, fixture_path(shader).to_str().unwrap()],
    );
    assert!(matches!(ran.code, Some(0 | 2)), "{}", ran.err);
    let summary = lab.summary("run");
    assert!(
        summary["own_failures"][0].is_null()
            && summary["targets"][0]["runs"] == count.parse::<u64>().unwrap(),
        "{summary:#}"
    );
    (lab, summary["findings"].as_array().unwrap().clone())
}

#[test]
#[ignore = "needs Debian 12's spirv-cross, and a current spirv-val"]
fn finds_the_bug_of_the_real_spirv_cross() {
    let (lab, findings) =
        real_findings("spirv-cross -V {}", "shaders/color_grade-opt.spv", "add_loads", "16");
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
    let (_, findings) = real_findings(
        "spirv-opt {passes} {} -o {out}",
        "shaders/atomic_histogram.spv",
        "add_no_contraction_decorations",
        "40",
    );
    let words = findings[0]["target"]["command"].as_array().unwrap();
    assert!(words.contains(&"--loop-peeling".into()) && words.len() < 8, "{words:?}");
}

#[test]
#[ignore = "needs lavapipe, and a current spirv-val"]
fn the_real_lavapipe_agrees_on_simple_variants() {
    let (lab, findings) = real_findings(
        "vulkan:llvmpipe",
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
