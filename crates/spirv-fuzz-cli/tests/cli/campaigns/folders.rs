//! Folders that are shared, stopped, continued, merged and rechecked.

use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::{HAS_COPY, lab};
use crate::folder::{Folder, Ran, fixture_path};

/// A campaign that is stuck in the midst of confirming a crash, until the file `go` exists.
fn stuck_campaign(lab: &Folder) -> Child {
    // The compiler also lets go once the test's folder has gone.
    lab.plant(
        "if [ -e seen ]; then echo $$ > pid; touch stuck; while [ -e stuck ] && [ ! -e go ]; do sleep 0.1; done; fi
         touch seen; kill -SEGV $$",
    );
    let campaign = lab.campaign_command("--timeout 600").stderr(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while !lab.path("stuck").exists() {
        assert!(start.elapsed() < Duration::from_secs(120), "the crash was never tried again");
        std::thread::sleep(Duration::from_millis(20));
    }
    campaign
}

#[test]
fn a_folder_has_one_writer_and_outlives_its_being_killed() {
    let lab = lab();
    let mut first = stuck_campaign(&lab);
    let second = Ran::from(lab.campaign_command("").output().unwrap());
    first.kill().unwrap();
    first.wait().unwrap();
    second.refused("another campaign or merge is writing to it");
    lab.write("go", "");
    assert_eq!(lab.campaign(""), 2);
    lab.only_finding("crash");
}

#[test]
#[cfg(target_os = "linux")]
fn a_target_does_not_outlive_a_campaign_that_is_killed() {
    let lab = lab();
    let mut campaign = stuck_campaign(&lab);
    let status = format!("/proc/{}/status", fs::read_to_string(lab.path("pid")).unwrap().trim());
    let is_alive = || fs::read_to_string(&status).is_ok_and(|text| !text.contains("(zombie)"));
    assert!(is_alive());
    campaign.kill().unwrap();
    campaign.wait().unwrap();
    let start = Instant::now();
    while is_alive() {
        assert!(start.elapsed() < Duration::from_secs(30), "the target is still running");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_failure_that_a_kill_or_an_interrupt_cuts_short_is_taken_up_again() {
    for signal in ["KILL", "INT"] {
        let lab = lab();
        let mut campaign = stuck_campaign(&lab);
        lab.program("sh")
            .args(["-c", "kill -$0 $1", signal, &campaign.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(campaign.wait().unwrap().code(), (signal == "INT").then_some(130));
        assert_eq!(lab.list("run/pending").len(), 1);
        lab.write("go", "");
        // It makes no variant of its own.
        assert_eq!(lab.campaign("--count 0"), 2);
        lab.only_finding("crash");
        assert_eq!(lab.list("run/pending"), [""; 0]);
    }
}

#[test]
fn a_confirmed_failure_is_a_finding_even_if_the_time_ends_before_it_is_shrunk() {
    let lab = lab();
    // It stalls on the first smaller module that it fails on.
    lab.plant(
        "[ -e first ] || cp \"$1\" first
        cmp -s \"$1\" first || [ -e go ] || sleep 600
        echo 'error: no'; exit 1",
    );
    assert_eq!(lab.campaign("--time 15s --timeout 600"), 2);
    assert_eq!(lab.summary("run")["findings"][0]["is_minimal"], false);
    lab.write("go", "");
    assert_eq!(lab.campaign("--count 0"), 0);
    assert_eq!(lab.only_finding("rejection").0["is_minimal"], true);
}

#[test]
fn a_finding_that_a_killed_run_saved_is_new_to_the_next() {
    let lab = lab();
    lab.plant("if [ -n \"$(ls run/findings)\" ] && [ ! -e go ]; then touch go; kill -KILL $PPID; fi\necho 'error: no'; exit 1");
    assert_eq!(lab.campaign_saying("").code, None);
    assert_eq!(lab.campaign(""), 2);
    assert_eq!(lab.campaign(""), 0);
}

#[test]
fn a_broken_summary_is_rebuilt_from_the_findings() {
    let lab = lab();
    lab.plant("echo 'error: no'; exit 1");
    assert_eq!(lab.campaign(""), 2);
    lab.write("run/summary.json", "{\"version\": 2, \"seco");
    lab.campaign_saying("").ok().says("rebuilt from the findings");
    lab.only_finding("rejection");
    assert!(lab.path("run/summary.broken.json").exists());
}

#[test]
fn a_merge_skips_what_is_damaged_and_copies_own_failures() {
    let lab = lab();
    lab.plant("echo 'error: no'; exit 1");
    assert_eq!(lab.campaign("--out good"), 2);
    lab.script("validator", &format!("shift $(($# - 1)); ! {{ {HAS_COPY}; }}"));
    lab.campaign("--out own --spirv-val ./validator");
    lab.write("damaged/summary.json", "\0\0");
    fs::create_dir(lab.path("empty")).unwrap();
    lab.run("merge damaged good empty own --out run")
        .exits(2)
        .says("skipped damaged")
        .says("skipped empty");
    assert!(!lab.list("own/own-failures").is_empty());
    assert_eq!(lab.list("run/own-failures"), lab.list("own/own-failures"));
    lab.run("merge damaged empty --out none").refused("damaged");
}

#[test]
fn too_many_jobs_and_a_pipe_among_the_shaders_are_errors() {
    let lab = lab();
    lab.plant(":");
    lab.campaign_saying("-j 2000").refused("2000 jobs are too many");
    lab.program("mkfifo").arg("my shaders/pipe.spv").status().unwrap();
    lab.campaign_saying("").refused("pipe.spv: it is a pipe");
    lab.run_with("campaign", &["my shaders/pipe.spv", "--target", "true {}"])
        .refused("it is a pipe");
}

#[test]
fn one_slurm_task_can_be_submitted_again_alone() {
    let lab = lab();
    let task = |id: &str, count: &str, max: &str| {
        let mut script = lab.program("sh");
        script
            .arg(fixture_path("../contrib/slurm-campaign.sh"))
            .arg("shards")
            .env("SPIRV_FUZZ", "echo");
        script.envs([
            ("SLURM_ARRAY_TASK_ID", id),
            ("SLURM_ARRAY_TASK_COUNT", count),
            ("SLURM_ARRAY_TASK_MAX", max),
        ]);
        Ran::from(script.output().unwrap())
    };
    task("2", "1", "2").refused("submit the whole array");
    task("1", "4", "3").ok().prints("--shard 1/4");
    task("2", "1", "2").ok().prints("--shard 2/4");
    task("0", "1", "0").ok().prints("--shard 0/4");
}

#[test]
fn recheck_calls_nothing_fixed_that_it_cannot_judge() {
    let lab = lab();
    lab.plant("cp other.spv \"$2\"");
    assert_eq!(lab.campaign(""), 2);
    let (_, folder) = lab.only_finding("wrong-result");
    lab.write("new/compiler.sh", "cp \"$1\" \"$2\"");
    assert!(lab.run("recheck run --program new/compiler.sh").ok().out.starts_with("fixed"));
    lab.run("recheck run --program other.spv").refused("it replaces nothing");
    // With no tolerance, the result is not stable.
    let exact = "version = 1\n[tolerance]\nabsolute = 0\nrelative = 0";
    lab.write(&format!("{folder}/original.toml"), exact);
    let ran = lab.run("recheck run");
    assert!(ran.code == Some(2) && ran.out.contains("no stable result"), "{ran:?}");
}

#[test]
fn shards_take_different_seeds_and_merge_without_duplicates() {
    let lab = lab();
    lab.plant("kill -SEGV $$");
    for shard in [0, 1] {
        assert_eq!(lab.campaign(&format!("--shard {shard}/2 --out shard{shard}")), 2);
        assert_eq!(
            lab.summary(&format!("shard{shard}"))["findings"][0]["seed"].as_u64().unwrap() % 2,
            shard
        );
    }
    assert_eq!(lab.run("merge shard0 shard1 --out run").code, Some(2));
    lab.only_finding("crash");
    assert_eq!(lab.summary("run")["variants"], 20);
    assert_eq!(lab.run("merge shard1 --out run").code, Some(0));
    let dedup = lab.run("dedup shard0 shard1").out;
    assert!(
        dedup.lines().count() == 1 && dedup.ends_with("variant.transformations: add_synonym\n"),
        "{dedup}"
    );
}

#[test]
fn mistakes_are_errors_that_say_what_to_do() {
    let lab = lab();
    lab.write("typo.toml", "target = ['true {}']");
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
        lab.run_with("campaign --count 1", &[&["my shaders"], arguments].concat()).refused(message);
    }
}

#[test]
fn slips_in_a_target_are_explained() {
    let lab = lab();
    lab.write("plain.sh", "");
    let run = |target| lab.run_with("campaign --count 1", &["my shaders", "--target", target]);
    for (target, advice) in [
        ("vulcan:0", "did you mean 'vulkan'?"),
        ("spirv-cros", "did you mean 'spirv-cross'?"),
        ("A=1 true {}", "start with env"),
        ("plain.sh {}", "must be executable"),
        ("sh -c 'echo error: no option 42; exit 3' {}", "\n    error: no option 42\n"),
    ] {
        run(target).refused(advice);
    }
    run("true {} 2>log").ok().says("no shell, so '2>log' is an argument");
    let summary = lab.summary("run");
    assert!(summary["notes"][0].is_null() && summary["targets"][1].is_null(), "{summary:#}");
    run("true {} -o {output}").ok().says("'{output}' is passed as it is");
}

#[test]
fn a_seed_of_a_shard_is_the_first_that_it_tries() {
    let lab = lab();
    for (seed, tried) in [(9, 9), (10, 13), (0, 1)] {
        let line = format!("campaign --count 1 --shard 1/4 --seed {seed} --out {seed}");
        lab.run_with(&line, &["my shaders", "--target", "true {}"]).ok();
        assert_eq!(lab.summary(&seed.to_string())["next_seed"], tried + 1);
    }
}

#[test]
fn a_shader_that_no_target_takes_does_not_use_up_the_count() {
    let lab = lab();
    lab.write("compiler.sh", "! cmp -s \"$1\" tiny.spv");
    for jobs in [1, 3] {
        let line = format!("campaign tiny.spv in.spv --count 4 -j {jobs} --out {jobs}");
        lab.run_with(&line, &["--max-transformations=5", "--target", "sh compiler.sh {}"]).ok();
        let summary = lab.summary(&jobs.to_string());
        assert!(summary["variants"] == 4 && summary["next_seed"] == 8, "{summary:#}");
    }
}
