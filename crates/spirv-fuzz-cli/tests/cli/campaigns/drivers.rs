//! Campaigns on drivers that only compile, or that cannot run a shader.

use super::*;
use crate::folder::{fixture_path, khronos_tool};

fn campaign(lab: &Folder, shaders: &[&str], more: &str) -> Command {
    let mut command = lab.command(&format!(
        "campaign --jobs 1 --max-transformations 20 --timeout 60 --features none {more}"
    ));
    command.args(["--spirv-val", &khronos_tool("spirv-val")]);
    command.args(shaders.iter().map(|name| fixture_path(name)));
    command
}

fn manifest(driver: &str) -> String {
    format!("/usr/share/vulkan/icd.d/{driver}_icd.{}.json", std::env::consts::ARCH)
}

#[test]
#[ignore = "needs RADV, and a current spirv-val"]
fn a_device_that_runs_nothing_gets_variants_of_every_stage() {
    let lab = Folder::new();
    let shaders = ["modern/levels.spv", "modern/shade.spv", "shaders/n_queens.spv"];
    let mut command = campaign(&lab, &shaders, "--target vulkan --count 6");
    command
        .env("VK_ICD_FILENAMES", manifest("radeon"))
        .env("RADV_FORCE_FAMILY", "navi21")
        .env("RADV_PERFTEST", "rt");
    Ran::from(command.output().unwrap()).ok().says("runs nothing, so shaders are only compiled");
    let summary = lab.summary("run");
    assert_eq!(summary["targets"][0]["outcomes"]["variants"]["compiled"], 6, "{summary:#}");
}

#[test]
#[ignore = "needs lavapipe, and a current spirv-val"]
fn what_cannot_run_is_compiled_and_what_is_not_for_vulkan_is_kept_away() {
    let lab = Folder::new();
    let shaders =
        ["modern/fins.spv", "faults/verdicts/linear_integer_image.spv", "modern/kernel.spv"];
    Ran::from(campaign(&lab, &shaders, "--target vulkan:llvmpipe --count 3").output().unwrap())
        .ok();
    let originals = &lab.summary("run")["targets"][0]["outcomes"]["originals"];
    assert!(originals["compiled"] == 2 && originals["rejected"] == 1, "{originals:#}");
}

/// A library that crashes a driver which is asked for robust access.
const CRASHING_LAYER: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
typedef void *(*LookUp)(void *, const char *);
typedef int (*CreateDevice)(void *, const void *, void *, void *);
struct Link { int type; const struct Link *next; int first_flag; };
static LookUp device_look_up;
static CreateDevice create_device;
static int (*create_module)(void *, void *, void *, void *);
static int is_robust;
static void *real(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }
int lower_robust_access(void *a, void *b, void *c, void *d) {
    if (is_robust) *(volatile int *)0 = 0;
    return create_module(a, b, c, d);
}
static int note_features(void *a, const void *info, void *c, void *d) {
    is_robust = 0;
    for (const struct Link *link = info; link; link = link->next)
        if (link->type == 1000059000) is_robust = link->first_flag;
    return create_device(a, info, c, d);
}
static void *look_up_for_device(void *device, const char *name) {
    void *found = device_look_up(device, name);
    if (strcmp(name, "vkCreateShaderModule")) return found;
    create_module = found;
    return lower_robust_access;
}
int vk_icdNegotiateLoaderICDInterfaceVersion(unsigned *version) {
    return ((int (*)(unsigned *))real("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}
void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((LookUp)real("vk_icdGetInstanceProcAddr"))(instance, name);
    if (found && !strcmp(name, "vkGetDeviceProcAddr")) return device_look_up = found, look_up_for_device;
    if (found && !strcmp(name, "vkCreateDevice")) return create_device = found, note_features;
    return found;
}
"#;

#[test]
#[ignore = "needs lavapipe, gcc and a current spirv-val"]
fn a_report_names_the_stage_the_phase_and_the_state_and_has_frames() {
    let lab = Folder::new();
    lab.write("driver.c", CRASHING_LAYER);
    let compiled =
        lab.program("gcc").args(["-shared", "-fPIC", "driver.c", "-o", "driver.so"]).output();
    Ran::from(compiled.unwrap()).ok();
    let driver = r#""ICD": {"api_version": "1.1.0", "library_path": "./driver.so"}"#;
    lab.write("driver.json", format!(r#"{{"file_format_version": "1.0.0", {driver}}}"#));
    lab.write("driver.toml", "version = 2\n[[target]]\nname = 'fragile'\nsteps = ['vulkan-compile']\nlauncher = 'nice'\n");
    let mut command = campaign(&lab, &["modern/fins.spv"], "--config driver.toml --count 8");
    command.env("VK_ICD_FILENAMES", lab.path("driver.json"));
    Ran::from(command.output().unwrap()).exits(2).says("generates most of its code only when");

    let (finding, folder) = lab.only_finding_of("crash", 0);
    assert_eq!(finding["frames"][0], "lower_robust_access");
    assert_eq!(finding["options"].as_array().unwrap().len(), 1);
    let report = lab.text(&format!("{folder}/report.md"));
    for said in [
        "`Geometry` shader",
        "llvmpipe",
        "while compiling",
        "state `robust-access",
        "SHADER geometry",
    ] {
        assert!(report.contains(said), "{said}: {report}");
    }
    // The script must choose the driver that the campaign inherited.
    assert!(lab.reproduces(&folder));
    assert_eq!(finding["depth"], "Compile");
    let mut in_process = lab.command(&format!(
        "run {folder}/reduced.spv --compile-only --in-process --state robust-access"
    ));
    assert_eq!(
        in_process.env("VK_ICD_FILENAMES", lab.path("driver.json")).output().unwrap().status.code(),
        None
    );
}

#[test]
#[ignore = "needs RADV"]
fn a_driver_that_runs_nothing_fixes_no_crash_while_running() {
    let lab = lab();
    lab.plant("kill -SEGV $$");
    assert_eq!(lab.campaign("--count 3"), 2);
    // The record becomes that of a driver's crash.
    let (mut finding, folder) = lab.only_finding("crash");
    finding["depth"] = "Run".into();
    finding["targets"][0]["spec"]["steps"] = serde_json::json!([{"command": "vulkan"}]);
    lab.write(&format!("{folder}/finding.json"), finding.to_string());
    let mut recheck = lab.command(&format!("recheck {folder}"));
    recheck.env("VK_ICD_FILENAMES", manifest("radeon")).env("RADV_FORCE_FAMILY", "navi21");
    Ran::from(recheck.output().unwrap()).prints("stops short of where it fails");
}
