//! Every kind has an example, and every reason for a rejection or a hazard has a test.

use std::fs;
use std::path::{Path, PathBuf};

use spirv_fuzz_proto::Kind;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn every_reason_is_tested() {
    let mut reasons = Vec::new();
    let mut tests = String::new();
    for path in
        sources(Path::new("src")).into_iter().filter(|path| !path.starts_with("src/testing"))
    {
        let text = fs::read_to_string(&path).unwrap().replace("pub(super) mod tests", "mod tests");
        let is_test_file = path.iter().any(|part| part == "tests" || part == "tests.rs");
        let (code, test) = if is_test_file {
            ("", text.as_str())
        } else {
            text.split_once("#[cfg(test)]\nmod tests").unwrap_or((&text, ""))
        };
        tests += test;
        let lines = code
            .lines()
            .filter(|line| !["//", "expect(", "#["].iter().any(|skip| line.contains(skip)));
        let literals = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
        reasons.extend(
            literals.filter(|text| text.contains(' ')).map(|text| (path.clone(), text.to_owned())),
        );
    }
    assert!(!reasons.is_empty());
    reasons.retain(|(_, reason)| !tests.contains(&format!("\"{reason}\"")));
    let missing: Vec<String> =
        reasons.iter().map(|(path, reason)| format!("{}: {reason}", path.display())).collect();
    assert!(missing.is_empty(), "no test expects:\n{}", missing.join("\n"));
}

#[test]
fn every_kind_has_an_example() {
    let lacks = |kind: &&Kind| !Path::new(&format!("snapshots/{kind}.example.snap")).exists();
    assert_eq!(Kind::ALL.iter().filter(lacks).collect::<Vec<_>>(), [] as [&Kind; 0]);
}
