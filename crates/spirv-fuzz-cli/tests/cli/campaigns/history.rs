//! Findings are open, fixed or regressed, across runs, folders and builds.

use super::lab;
use crate::folder::{BINARY, Folder, Ran};

const BUG: &str = "echo 'error: no'; exit 1";

fn state(lab: &Folder, folder: &str) -> String {
    lab.summary(folder)["findings"][0]["state"].as_str().unwrap().to_owned()
}

#[test]
fn a_bug_that_recheck_saw_fixed_is_new_when_it_comes_back() {
    let lab = lab();
    lab.plant(BUG);
    assert_eq!(lab.campaign(""), 2);
    let first = lab.only_finding("rejection").0;
    lab.plant(":");
    lab.run("recheck run").ok();
    assert_eq!(state(&lab, "run"), "fixed");
    lab.plant(BUG);
    lab.campaign_saying("").exits(2).says("back again").prints("regressed");
    let again = lab.only_finding("rejection").0;
    assert!(
        again["first_seen"] == first["first_seen"]
            && again["last_seen"].as_str() > first["last_seen"].as_str()
    );
    assert_eq!(lab.campaign(""), 0);
}

#[test]
fn a_campaign_notices_a_fix_by_itself() {
    let lab = lab();
    for (bug, code, expected) in [(BUG, 2, "open"), (":", 0, "fixed"), (BUG, 2, "regressed")] {
        lab.plant(bug);
        assert_eq!((lab.campaign(""), state(&lab, "run").as_str()), (code, expected));
    }
}

#[test]
fn a_baseline_gives_a_fresh_folder_the_known_bugs() {
    let lab = lab();
    lab.plant(BUG);
    assert_eq!(lab.campaign("--out 1"), 2);
    assert_eq!(lab.campaign("--out 2 --baseline 1"), 0);
    lab.run("merge 2 --out merged").ok();
    lab.plant(":");
    assert_eq!((lab.campaign("--out 3 --baseline 2"), state(&lab, "3").as_str()), (0, "fixed"));
    lab.run("merge 3 --out merged").ok();
    lab.plant(BUG);
    assert_eq!(lab.campaign("--out 4 --baseline 3"), 2);
    lab.run("merge 4 --out merged").exits(2).prints("regressed");
    lab.campaign_saying("--baseline nowhere").refused("nowhere: there is no such folder");
}

/// Builds of one compiler in folders of their own, and a campaign on some of them.
fn campaign_on_builds(lab: &Folder, builds: &[(&str, &str)]) -> Ran {
    let mut command =
        lab.command("campaign --count 4 --max-transformations 60 --passes copy_objects");
    for (folder, bug) in builds {
        lab.plant(bug);
        lab.write(&format!("{folder}/cc.sh"), lab.read("compiler.sh"));
        command.args(["--target", &format!("sh {folder}/cc.sh {{}} {{out}}")]);
    }
    command.arg("my shaders").output().unwrap().into()
}

#[test]
fn a_build_that_gets_the_bug_of_another_has_regressed() {
    let lab = lab();
    campaign_on_builds(&lab, &[("old", BUG), ("new", ":")])
        .exits(2)
        .prints("old/cc.sh {} {out}; passes on sh ");
    campaign_on_builds(&lab, &[("old", BUG), ("new", ":")]).ok();
    campaign_on_builds(&lab, &[("old", BUG), ("new", BUG)]).exits(2).prints("regressed");
    lab.only_finding("rejection");
}

#[test]
fn a_build_may_have_another_path_each_night() {
    let lab = lab();
    for (night, bug, code) in [("1", BUG, 2), ("2", BUG, 0), ("3", ":", 0), ("4", BUG, 2)] {
        campaign_on_builds(&lab, &[(night, bug)]).exits(code);
    }
}

#[test]
fn git_bisect_finds_the_commit_that_brought_a_finding() {
    let lab = lab();
    lab.plant(BUG);
    assert_eq!(lab.campaign(""), 2);
    let finding = lab.path(&lab.only_finding("rejection").1);
    let git = |arguments: &[&str]| {
        let mut git = lab.program("git");
        git.args(["-C", "repo", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
        Ran::from(git.args(arguments).output().unwrap()).ok()
    };
    lab.write("repo/notes", "");
    git(&["init", "--quiet"]);
    // The second commit has a compiler that cannot start.
    for (subject, bug) in
        [("a", ":"), ("b", "exit 127"), ("c", ":"), ("culprit", BUG), ("e", BUG), ("f", BUG)]
    {
        lab.plant(bug);
        lab.write("repo/compiler.sh", lab.read("compiler.sh"));
        git(&["add", "."]);
        git(&["commit", "--quiet", "--allow-empty", "--message", subject]);
    }
    git(&["bisect", "start", "HEAD", "HEAD~5"]);
    let finding = finding.to_str().unwrap();
    git(&[
        "bisect",
        "run",
        BINARY,
        "recheck",
        finding,
        "--bisect",
        "bug",
        "--program",
        "compiler.sh",
    ])
    .prints("culprit");
    assert_eq!(state(&lab, "run"), "open");

    lab.run(&format!("recheck {finding} --bisect fix")).ok();
    lab.run(&format!("recheck {finding} --bisect bug --program other.spv")).exits(128);
    lab.run(&format!("recheck {finding} --bisect bug --program unbuilt/compiler.sh")).exits(125);
    lab.plant("exit 127");
    lab.run(&format!("recheck {finding}")).exits(125);
}

#[test]
fn a_regression_counts_while_another_build_keeps_the_finding_open() {
    let lab = lab();
    campaign_on_builds(&lab, &[("a", BUG), ("b", BUG)]).exits(2);
    campaign_on_builds(&lab, &[("a", ":"), ("b", BUG)]).ok();
    // The stored case passes on it, and others do not.
    let stored = lab.path(&lab.only_finding("rejection").1).join("variant.spv");
    let elsewhere = format!("cmp -s \"$1\" {} || {{ {BUG}; }}", stored.display());
    campaign_on_builds(&lab, &[("a", &elsewhere), ("b", BUG)]).exits(2).prints("regressed");
}

#[test]
fn a_build_that_is_always_killed_does_not_hide_behind_another() {
    let lab = lab();
    lab.script("good", "exit 0");
    lab.write("broken/good", "kill -KILL $$");
    lab.run_with(
        "campaign in.spv --count 2 --max-transformations 5",
        &["--target", "./good {}", "--target", "sh broken/good {}"],
    )
    .exits(1)
    .says("have no verdict: killed");
}

#[test]
fn a_damaged_finding_is_not_rechecked_as_fixed() {
    let lab = lab();
    lab.plant(BUG);
    assert_eq!(lab.campaign(""), 2);
    lab.write(&format!("{}/finding.json", lab.only_finding("rejection").1), "{");
    lab.run("recheck run").refused("not every finding could be tried");
}
