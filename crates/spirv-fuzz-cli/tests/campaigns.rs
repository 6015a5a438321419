//! Campaigns from end to end, on planted bugs and on real tools.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_spirv-fuzz");
/// Shell text that succeeds if the module `$1` has an `OpCopyObject`, which no original has.
const HAS_COPY: &str = "od -An -tx4 -v \"$1\" | grep -q 00040053";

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

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

struct Lab(TempDir);

impl Lab {
    /// A folder with one shader in `my shaders/`, and a module that computes something else.
    fn new() -> Lab {
        let lab = Lab(tempfile::tempdir().unwrap());
        fs::create_dir(lab.path("my shaders")).unwrap();
        for name in ["stencil_cutout.spv", "stencil_cutout.facts"] {
            fs::copy(fixture("shaders").join(name), lab.path("my shaders").join(name)).unwrap();
        }
        fs::copy(fixture("shaders/game_of_life.spv"), lab.path("other.spv")).unwrap();
        lab
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A compiler that copies `$1` to `$2`, unless it meets an `OpCopyObject` and runs `bug`.
    fn plant(&self, bug: &str) {
        fs::write(
            self.path("compiler.sh"),
            format!("cp \"$1\" \"$2\"\nif {HAS_COPY}; then\n{bug}\nfi\n"),
        )
        .unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Output {
        Command::new(BINARY).args(arguments).current_dir(self.0.path()).output().unwrap()
    }

    /// A short campaign on the planted compiler; gives the exit code.
    fn campaign(&self, more: &[&str]) -> i32 {
        let target = [
            "--target",
            "sh compiler.sh {} {out}",
            "--passes",
            "copy_objects,split_blocks",
            "--max-transformations",
            "60",
        ];
        let output = self.run(
            &[&["campaign", "my shaders", "--count", "10", "--jobs", "1"], &target[..], more]
                .concat(),
        );
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.code().unwrap()
    }

    fn summary(&self, folder: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(folder).join("summary.json")).unwrap()).unwrap()
    }

    /// The record and the folder of the only finding, which must be one step.
    fn only_finding(&self, symptom: &str) -> (Value, PathBuf) {
        let summary = self.summary("run");
        let [finding] = summary["findings"].as_array().unwrap().as_slice() else {
            panic!("{summary:#}")
        };
        assert_eq!(
            (finding["symptom"].as_str(), finding["steps"].as_u64()),
            (Some(symptom), Some(1)),
            "{summary:#}"
        );
        assert_eq!(summary["own_failures"], Value::Array(vec![]));
        assert_eq!(fs::read_dir(self.path("run/findings")).unwrap().count(), 1);
        (finding.clone(), self.path("run/findings").join(finding["name"].as_str().unwrap()))
    }

    fn reproduces(&self, finding: &Path) -> bool {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        !Command::new(finding.join("reproduce.sh"))
            .env("PATH", path)
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .status
            .success()
    }
}

#[test]
fn an_assertion_is_reported_once_with_its_evidence_and_rechecked() {
    let lab = Lab::new();
    lab.plant(
        "echo \"cc: /src/fold.c:$$: fold: Assertion \\`id != $$' failed.\" >&2; kill -ABRT $$",
    );
    assert_eq!(lab.campaign(&[]), 2);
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
        assert!(folder.join(name).exists(), "{name}");
    }
    assert!(fs::read_to_string(folder.join("variant.diff")).unwrap().contains("OpCopyObject"));
    let [original, sequence] = ["original.spv", "variant.transformations"]
        .map(|name| folder.join(name).display().to_string());
    assert!(lab.run(&[&original, "-o", "again.spv", "--replay", &sequence]).status.success());
    assert_eq!(
        fs::read(lab.path("again.spv")).unwrap(),
        fs::read(folder.join("variant.spv")).unwrap()
    );

    assert_eq!(
        (lab.campaign(&[]), lab.summary("run")["variants"].as_u64()),
        (0, Some(20)),
        "a second run finds nothing new"
    );
    assert!(lab.run(&["recheck", "run"]).stdout.starts_with(b"remains"));
    lab.plant(":");
    let recheck = lab.run(&["recheck", "run"]);
    assert!(
        recheck.status.success()
            && recheck.stdout.starts_with(b"fixed")
            && !lab.reproduces(&folder)
    );
}

#[test]
fn a_bare_signal_is_told_by_its_kinds() {
    let lab = Lab::new();
    lab.plant("kill -SEGV $$");
    assert_eq!(lab.campaign(&[]), 2);
    let (finding, _) = lab.only_finding("crash");
    assert_eq!(
        (&finding["kinds"][0], &finding["grouped_by_kinds"]),
        (&"add_synonym".into(), &true.into())
    );
}

#[test]
fn a_rejection_is_reported_unless_it_is_known() {
    let lab = Lab::new();
    lab.plant("echo \"error: cannot handle %$$\" >&2; exit 1");
    fs::write(lab.path("known.toml"), "\u{feff}version = 1\r\nignore = ['cannot handle']\r\n")
        .unwrap();
    assert_eq!(lab.campaign(&["--config", "known.toml", "--out", "quiet"]), 0);
    assert!(lab.summary("quiet")["ignored"].as_u64() > Some(0));
    assert_eq!(lab.campaign(&[]), 2);
    assert_eq!(lab.only_finding("rejection").0["signature"], "error: cannot handle ID");
}

#[test]
fn invalid_output_is_reported() {
    let lab = Lab::new();
    lab.plant("head -c 28 \"$1\" > \"$2\"");
    assert_eq!(lab.campaign(&[]), 2);
    assert!(lab.only_finding("invalid-output").1.join("output.spv").exists());
}

#[test]
fn a_wrong_result_is_reported_with_pictures() {
    let lab = Lab::new();
    lab.plant("cp other.spv \"$2\"");
    assert_eq!(lab.campaign(&[]), 2);
    let (_, folder) = lab.only_finding("wrong-result");
    assert!(
        ["expected.png", "actual.png", "difference.png"]
            .iter()
            .all(|name| folder.join(name).exists())
    );
    assert!(lab.reproduces(&folder));
    lab.plant(":");
    assert!(!lab.reproduces(&folder));
}

#[test]
fn the_same_wrong_values_are_one_bug_whatever_the_kinds() {
    let lab = Lab::new();
    let any_change =
        "cp \"$1\" \"$2\"; cmp -s \"$1\" 'my shaders/stencil_cutout.spv' || cp other.spv \"$2\"";
    fs::write(lab.path("compiler.sh"), any_change).unwrap();
    for pass in ["permute_blocks", "invert_comparison_operators"] {
        let target = ["--target", "sh compiler.sh {} {out}", "--max-transformations", "20"];
        lab.run(
            &[&["campaign", "my shaders", "--count", "2", "--passes", pass], &target[..]].concat(),
        );
    }
    let (finding, _) = lab.only_finding("wrong-result");
    assert_eq!(lab.summary("run")["targets"][0]["failures"], 4, "{finding}");
}

#[test]
fn a_hang_is_reported() {
    let lab = Lab::new();
    lab.plant("sleep 600");
    assert_eq!(lab.campaign(&["--timeout", "0.8"]), 2);
    lab.only_finding("hang");
}

#[test]
fn a_slow_compile_is_no_hang() {
    let lab = Lab::new();
    lab.plant("sleep 1.2");
    assert_eq!(lab.campaign(&["--timeout", "0.8"]), 0);
    assert!(lab.summary("run")["targets"][0]["timeouts"].as_u64() > Some(0));
}

#[test]
fn a_flaky_target_gives_no_finding() {
    let lab = Lab::new();
    lab.plant("echo >> count; [ $(($(wc -l < count) % 4)) = 0 ] || kill -SEGV $$");
    assert_eq!(lab.campaign(&[]), 0);
    assert!(lab.summary("run")["targets"][0]["flaky"].as_u64() > Some(0));
}

#[test]
fn a_shader_with_undefined_behaviour_gives_no_wrong_result() {
    let lab = Lab::new();
    fs::remove_file(lab.path("my shaders/stencil_cutout.spv")).unwrap();
    fs::write(lab.path("my shaders/undefined.spvasm"), UNDEFINED).unwrap();
    fs::write(lab.path("my shaders/broken.spv"), "not a module").unwrap();
    let other =
        spirv_ir::Module::assemble(&UNDEFINED.replace("%word %value", "%word %zero")).unwrap();
    fs::write(lab.path("other.spv"), other.to_bytes()).unwrap();
    lab.plant("touch reached; cp other.spv \"$2\"");
    assert_eq!(lab.campaign(&[]), 0);
    let notes = lab.summary("run")["notes"].to_string();
    assert!(
        lab.path("reached").exists()
            && notes.contains("undefined behaviour")
            && notes.contains("broken.spv"),
        "{notes}"
    );
}

#[test]
fn shards_take_different_seeds_and_merge_without_duplicates() {
    let lab = Lab::new();
    lab.plant("kill -SEGV $$");
    for shard in [0, 1] {
        assert_eq!(
            lab.campaign(&["--shard", &format!("{shard}/2"), "--out", &format!("shard{shard}")]),
            2
        );
        assert_eq!(
            lab.summary(&format!("shard{shard}"))["findings"][0]["seed"].as_u64().unwrap() % 2,
            shard
        );
    }
    assert_eq!(lab.run(&["merge", "shard0", "shard1", "--out", "run"]).status.code(), Some(2));
    lab.only_finding("crash");
    assert_eq!(lab.summary("run")["variants"], 20);
    assert_eq!(lab.run(&["merge", "shard1", "--out", "run"]).status.code(), Some(0));
    let dedup = String::from_utf8(lab.run(&["dedup", "shard0", "shard1"]).stdout).unwrap();
    assert!(
        dedup.lines().count() == 1 && dedup.ends_with("variant.transformations: add_synonym\n"),
        "{dedup}"
    );
}

#[test]
fn mistakes_are_errors_that_say_what_to_do() {
    let lab = Lab::new();
    fs::write(lab.path("typo.toml"), "target = ['true {}']").unwrap();
    fs::create_dir_all(lab.path("mine/findings")).unwrap();
    let cases: [(&[&str], &str); 6] = [
        (&["--target", "no-such-compiler {}"], "there is no program"),
        (&["--target", "true -V"], "needs {}"),
        (&["--target", "false {}"], "no shader passes on any target"),
        (&["--config", "typo.toml"], "did you mean 'targets'"),
        (&["--target", "true {}", "--out", "mine"], "not part of a campaign"),
        (&["--target", "true {}", "--shard", "2/2"], "from 0 to N - 1"),
    ];
    for (arguments, message) in cases {
        let output = lab.run(&[&["campaign", "my shaders", "--count", "1"], arguments].concat());
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains(message), "{stderr}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_report_shows_a_targets_text_as_text() {
    let lab = Lab::new();
    lab.plant("cp other.spv \"$2\"");
    lab.campaign(&[]);
    lab.plant("echo 'error: <img src=x id=injected> ``` <script>' >&2; exit 1");
    lab.campaign(&[]);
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
fn real_findings(target: &str, shader: &str, passes: &str, count: &str) -> (Lab, Vec<Value>) {
    let lab = Lab::new();
    let validator = Path::new(&std::env::var_os("SPIRV_TOOLS_BIN").unwrap_or_default())
        .join("spirv-val")
        .display()
        .to_string();
    let shader = fixture(shader).display().to_string();
    let options = [
        "--passes",
        passes,
        "--count",
        count,
        "--max-transformations",
        "400",
        "--timeout",
        "60",
        "--spirv-val",
        &validator,
    ];
    let output = lab.run(&[&["campaign", &shader, "--target", target], &options[..]].concat());
    assert!(
        matches!(output.status.code(), Some(0 | 2)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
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
    assert!(lab.reproduces(&lab.path("run/findings").join(finding["name"].as_str().unwrap())));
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
