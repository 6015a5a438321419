use std::fs;

use super::*;

/// A folder as the first release wrote it. Every later one must open it, so never edit these.
const SUMMARY_1: &str = r#"{"version": 1, "seconds": 9.5, "variants": 40, "next_seed": 40,
        "validator": null, "findings": [], "ignored": 0, "own_failures": [], "notes": ["skipped"],
        "targets": [{"name": "cc '{}'", "version": "1.0", "runs": 40, "failures": 2, "timeouts": 0, "flaky": 0}]}"#;
const FINDING_1: &str = r#"{"version": 1, "name": "cc-crash-split_block",
        "target": {"command": ["cc", "{}"]}, "target_version": "1.0", "symptom": "crash",
        "signature": "signal: 11 (SIGSEGV)", "grouped_by_kinds": true,
        "kinds": ["split_block", "add_load"], "fingerprint": null, "shader": "a.spv", "seed": 3, "steps": 2,
        "unshrunk_steps": 80, "is_minimal": true, "seconds": 1.5, "hits": 1, "is_new": true}"#;

fn first_release() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join(SUMMARY), SUMMARY_1).unwrap();
    let on_driver = FINDING_1
        .replace(r#"{"command": ["cc", "{}"]}"#, r#"{"vulkan": null}"#)
        .replace(r#""crash""#, r#""wrong-result""#);
    for (name, record) in [("cc", FINDING_1), ("driver", &on_driver), (".unfinished", "{")] {
        let folder = root.path().join("findings").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(RECORD), record).unwrap();
    }
    root
}

#[test]
fn a_folder_of_the_first_release_opens() {
    let root = first_release();
    let Summary { findings, next_seed, targets, .. } = Folder::open(root.path()).unwrap().summary;
    let tools: Vec<String> = findings.iter().map(|finding| finding.target.tool()).collect();
    assert_eq!((tools.join(" ").as_str(), next_seed, targets[0].runs), ("cc vulkan", 40, 40));
    assert_eq!(findings[0].title(), "signal: 11 (SIGSEGV) after split_block, add_load");
}

#[test]
fn a_folder_of_a_later_release_is_refused_and_left_alone() {
    let root = first_release();
    let later = SUMMARY_1.replacen(": 1,", ": 3,", 1);
    fs::write(root.path().join(SUMMARY), &later).unwrap();
    assert!(Folder::open(root.path()).err().unwrap().cause.contains("needs a newer"));
    assert_eq!(fs::read_to_string(root.path().join(SUMMARY)).unwrap(), later);
}

#[test]
fn findings_that_cannot_be_listed_are_not_taken_for_none() {
    let root = first_release();
    fs::remove_dir_all(root.path().join("findings")).unwrap();
    fs::write(root.path().join("findings"), "").unwrap();
    assert!(Folder::read(root.path()).err().unwrap().cause.contains("cannot list it"));
}

#[test]
fn a_folder_has_one_writer_at_a_time() {
    let root = first_release();
    let writer = Folder::open(root.path()).unwrap();
    assert!(Folder::open(root.path()).err().unwrap().cause.contains("another campaign"));
    assert_eq!(Folder::read(root.path()).unwrap().summary, writer.summary);
}

#[test]
fn a_case_with_fewer_kinds_replaces_an_old_one_and_is_no_news() {
    for is_moved_away in [false, true] {
        let root = first_release();
        let mut folder = Folder::open(root.path()).unwrap();
        let old = folder.summary.findings[0].clone();
        if is_moved_away {
            fs::remove_dir_all(folder.path_of(Shelf::Findings, &old)).unwrap();
        }
        let mut record = old.clone();
        record.kinds = vec!["add_load".to_owned()];
        record.set_new(true);
        assert_eq!(folder.admit(Entry { record, files: Vec::new() }).unwrap(), Outcome::Known);
        let kept = Folder::read(root.path()).unwrap().summary.findings;
        assert_eq!(
            (kept.len(), &kept[0].name, kept[0].kinds.len(), kept[0].hits),
            (2, &old.name, 1, 2)
        );
        assert!(folder.summary.findings.iter().all(|finding| !finding.is_new));
        assert_eq!(root.path().join("duplicates/cc").exists(), !is_moved_away);
    }
}
