//! Runs that give no finding are counted, and do not pass for clean ones.

use std::time::{Duration, Instant};

use super::{HAS_COPY, lab};
use crate::folder::{BINARY, Ran};

#[test]
fn a_crash_that_repeats_half_the_time_is_kept_with_its_seed() {
    let lab = lab();
    lab.plant("echo >> count; [ $(($(wc -l < count) % 2)) = 0 ] || kill -SEGV $$");
    lab.campaign_saying("").says("warning: unconfirmed/").says("it does not fail every time");
    let summary = lab.summary("run");
    assert!(summary["findings"][0].is_null() && summary["targets"][0]["flaky"].as_u64() > Some(0));
    let kept = &summary["unconfirmed"][0];
    let folder = format!("run/unconfirmed/{}", kept["name"].as_str().unwrap());
    assert!(folder.ends_with(&format!("seed-{}", kept["seed"])));
    lab.plant("kill -SEGV $$");
    assert!(lab.reproduces(&folder));
    lab.run(&format!("recheck {folder}")).exits(2).prints("remains");
}

#[test]
fn a_time_out_that_cannot_be_followed_up_is_kept_too() {
    let lab = lab();
    lab.plant("sleep 600");
    lab.campaign_saying("--timeout 3s --time 30s --count 1")
        .exits(1)
        .says("too little time was left to confirm a hang");
    assert_eq!(lab.list("run/unconfirmed").len(), 1);
}

#[test]
fn a_target_that_is_mostly_killed_gives_no_clean_run() {
    let lab = lab();
    lab.plant("exit 137");
    lab.campaign_saying("")
        .exits(1)
        .says("have no verdict: killed")
        .says("error: this is no clean run");
    assert!(lab.text("run/junit.xml").contains("<error"));
    lab.run("merge run --out merged").exits(1);

    lab.plant("[ -e once ] || { touch once; exit 137; }");
    lab.campaign_saying("").ok().says("warning: 1 of 11 runs");
}

#[test]
fn a_tool_that_takes_no_shader_gives_no_clean_run() {
    let lab = lab();
    lab.plant(":");
    let ran = Ran::from(lab.campaign_command("--target").arg("false {}").output().unwrap());
    ran.exits(1).says("no shader got a verdict from false");
}

#[test]
fn the_time_bounds_the_validator() {
    let lab = lab();
    lab.plant(":");
    for stall in ["sleep 600".to_owned(), format!("if {HAS_COPY}; then sleep 600; fi")] {
        lab.script("validator", &format!("shift $(($# - 1)); [ -f \"$1\" ] || exit 0; {stall}"));
        let start = Instant::now();
        lab.campaign_saying("--time 3s --spirv-val ./validator").exits(1);
        assert!(start.elapsed() < Duration::from_secs(60));
    }
}

#[test]
fn a_log_gets_a_heartbeat_and_ci_gets_junit() {
    let lab = lab();
    lab.plant("printf 'error: <no> & \\001 more\\n'; exit 1");
    lab.campaign_saying("--heartbeat 0 --time 1h --junit tests.xml")
        .exits(2)
        .says("left: ")
        .says(" a second; last new finding");
    let xml = lab.text("tests.xml");
    assert!(
        xml.contains("<failure") && xml.contains("&lt;no&gt; &amp;") && !xml.contains('\x01'),
        "{xml}"
    );
    assert_eq!(lab.campaign(""), 0);
    assert!(
        lab.text("run/junit.xml").contains("<skipped")
            && !lab.text("run/junit.xml").contains("<failure")
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs util-linux's script"]
fn a_terminal_shows_each_target_and_what_is_being_shrunk() {
    let lab = lab();
    lab.plant("sleep 0.1; echo 'error: no'; exit 1");
    let line = format!(
        "stty cols 200 rows 50; \"$BINARY\" campaign 'my shaders' --target '{}' --passes copy_objects --max-transformations 20 --count 2 --time 1h",
        super::COMPILER
    );
    let mut script = lab.program("script");
    script
        .args(["--quiet", "--command", &line, "/dev/null"])
        .env("BINARY", BINARY)
        .env("TERM", "xterm");
    let ran = Ran::from(script.output().unwrap());
    ran.prints(" left: ")
        .prints("a second")
        .prints("shrinking error: no in compiler.sh")
        .prints(" pending)")
        .prints("last new finding");
}

#[test]
fn junit_tells_of_a_start_that_fails_and_cannot_hide_a_finding() {
    let lab = lab();
    lab.plant("echo 'error: no copies'; exit 1");
    lab.write("junit.xml", "yesterday");
    lab.campaign_saying("--junit junit.xml --config absent.toml").exits(1);
    assert!(lab.text("junit.xml").contains("absent.toml"));
    lab.campaign_saying("--junit absent/junit.xml").exits(2).says("cannot write it");
}

#[test]
fn a_merge_of_campaigns_that_tried_nothing_is_no_clean_run() {
    let lab = lab();
    lab.plant(":");
    lab.campaign_saying("--count 0").ok();
    lab.run("merge run --out merged").exits(1).says("none of the campaigns has tried any shader");
}

#[test]
fn a_script_round_a_validator_that_crashes_blames_no_target() {
    let lab = lab();
    lab.plant(":");
    lab.script("validator", &format!("shift $(($# - 1)); if {HAS_COPY}; then exit 139; fi"));
    lab.campaign_saying("--spirv-val ./validator --count 3").exits(1).says("crashed");
    assert_eq!(lab.summary("run")["findings"], serde_json::json!([]));
}
