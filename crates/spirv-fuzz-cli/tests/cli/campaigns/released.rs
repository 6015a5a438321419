//! The folder and the configuration that the first release wrote still work, with nothing lost.

use serde_json::Value;

use crate::folder::{Folder, fixture_path};

const RESUME: &str = "campaign shaders --config campaign.toml --count 6 -j 1 --max-transformations 60 \
    --passes copy_objects,split_blocks --out run";

fn released() -> (Folder, Value) {
    let lab = Folder::new();
    let copied =
        lab.program("cp").arg("-R").arg(fixture_path("released/version-1/.")).arg(".").status();
    assert!(copied.unwrap().success());
    let summary = serde_json::from_slice(&lab.read("run/summary.json")).unwrap();
    (lab, summary)
}

/// Every finding of the release is in `folder`, with all its fields and files.
fn assert_nothing_lost(lab: &Folder, old: &Value, folder: &str) {
    let new = lab.summary(folder);
    assert_eq!(lab.list(&format!("{folder}/findings")).len(), 3, "{new:#}");
    for finding in old["findings"].as_array().unwrap() {
        let name = finding["name"].as_str().unwrap();
        let kept =
            new["findings"].as_array().unwrap().iter().find(|kept| kept["name"] == name).unwrap();
        for (key, value) in finding.as_object().unwrap() {
            match key.as_str() {
                "version" | "is_new" => {}
                "hits" => assert!(kept[key].as_u64() >= value.as_u64()),
                _ => assert_eq!(&kept[key], value, "{key}"),
            }
        }
        for file in
            fixture_path("released/version-1/run/findings").join(name).read_dir().unwrap().flatten()
        {
            let now = lab.read(&format!("{folder}/findings/{name}/{}", file.file_name().display()));
            assert!(
                file.file_name() == "finding.json" || now == std::fs::read(file.path()).unwrap()
            );
        }
    }
}

#[test]
fn it_resumes_and_knows_its_findings_and_its_list() {
    let (lab, old) = released();
    lab.run(RESUME).ok();
    assert_nothing_lost(&lab, &old, "run");
    let new = lab.summary("run");
    assert!(
        new["variants"] == 12
            && new["next_seed"] == 12
            && new["ignored"].as_u64() > old["ignored"].as_u64()
    );
    assert!(new["findings"][0]["hits"].as_u64() > old["findings"][0]["hits"].as_u64());
    let runs = new["targets"].as_array().unwrap().iter().map(|row| row["runs"].as_u64().unwrap());
    assert_eq!(runs.sum::<u64>(), 4 * 12);
}

#[test]
fn it_merges() {
    let (lab, old) = released();
    lab.run("merge run --out merged").exits(2);
    assert_nothing_lost(&lab, &old, "merged");
    assert_eq!(lab.summary("merged")["variants"], old["variants"]);
}

#[test]
fn it_is_rechecked_and_its_findings_can_regress() {
    let (lab, old) = released();
    assert_eq!(lab.run("recheck run").exits(2).out.matches("remains").count(), 3);
    lab.write("fixed", "");
    lab.run("recheck run").ok().says("3 of 3 findings fixed");
    assert_nothing_lost(&lab, &old, "run");
    std::fs::remove_file(lab.path("fixed")).unwrap();
    assert_eq!(lab.run(RESUME).exits(2).out.matches("regressed").count(), 3);
}

#[test]
fn a_preset_takes_over_the_findings_of_its_old_commands() {
    let (lab, _) = released();
    let record = "run/findings/compiler-sh-crash-add_synonym/finding.json";
    let mut finding: Value = serde_json::from_slice(&lab.read(record)).unwrap();
    finding["target"]["command"] = serde_json::json!(["spirv-opt", "--ccp", "{}", "-o", "{out}"]);
    lab.write(record, finding.to_string());
    lab.script("spirv-opt", "[ $# -gt 2 ] && shift $(($# - 3)) && cp \"$1\" \"$3\"");
    lab.run("campaign shaders --target ./spirv-opt --count 0").ok().prints("fixed; passes on");
}
