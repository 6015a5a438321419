//! Campaigns that generate their shaders.

use serde_json::Value;

use super::{COMPILER, folder_of, lab};
use crate::folder::{Folder, Ran};

/// Shell text that succeeds if the module `$1` has these words, given in hexadecimal.
fn has(words: &str) -> String {
    format!("od -An -tx4 -v -w1000000 \"$1\" | grep -q '{words}'")
}

/// Its words must not be found in random constants, so there are two.
const INT64: &str = "00020011 0000000b";
const SDIV: &str = "00050087";

impl Folder {
    fn generating(&self, more: &str) -> Ran {
        self.run_with(
            &format!("campaign --jobs 1 --max-transformations 40 {more} --target"),
            &[COMPILER],
        )
    }

    fn outcome(&self, name: &str) -> u64 {
        self.summary("run")["targets"][0]["outcomes"]["variants"][name].as_u64().unwrap_or(0)
    }

    fn texts(&self, list: &str, field: Option<&str>) -> Vec<String> {
        let summary = self.summary("run");
        let text =
            |entry: &Value| field.map_or(entry, |field| &entry[field]).as_str().unwrap().to_owned();
        summary[list].as_array().unwrap().iter().map(text).collect()
    }
}

#[test]
fn a_correct_compiler_passes_with_no_shaders() {
    let lab = Folder::new();
    lab.plant_everywhere("");
    lab.generating("--count 30 --features fragment,int64").ok();
    assert_eq!(lab.outcome("checked"), 30);
}

#[test]
fn given_and_generated_shaders_take_turns() {
    let lab = lab();
    lab.plant_everywhere("wc -c < \"$1\" >> sizes");
    lab.generating("other.spv --generate --features none --count 6").ok();
    let counts = &lab.summary("run")["targets"][0]["outcomes"];
    // The given shader and the probe are the originals.
    assert!(counts["originals"]["checked"] == 2 && counts["variants"]["checked"] == 6, "{counts}");
}

#[test]
fn a_missing_feature_is_one_note() {
    let lab = Folder::new();
    lab.plant_everywhere(&format!("if {}; then echo 'error: bad width'; exit 1; fi", has(INT64)));
    lab.generating("--count 20 --features int64,float64").ok();
    let notes = lab.texts("notes", None);
    assert!(
        matches!(&notes[..], [note] if note.contains("without int64: rejection: ")),
        "{notes:?}"
    );
    assert_eq!(lab.outcome("checked"), 20);
}

#[test]
fn a_compiler_that_takes_nothing_is_an_error() {
    let lab = Folder::new();
    lab.plant_everywhere("echo 'error: no such flag'; exit 1");
    lab.generating("--count 5")
        .exits(1)
        .says("no shader passes on any target")
        .says("no such flag");
}

#[test]
fn an_operation_that_is_said_to_be_unsupported_is_no_finding() {
    let lab = Folder::new();
    lab.plant_everywhere(&format!(
        "if {}; then echo 'error: unsupported opcode'; exit 1; fi",
        has(SDIV)
    ));
    lab.generating("--count 30 --features none").ok();
    assert!(
        lab.outcome("rejected") > 0 && lab.texts("notes", None)[0].contains("unsupported opcode")
    );
}

#[test]
fn a_variant_of_a_generated_shader_may_be_unsupported_too() {
    let lab = Folder::new();
    lab.plant("echo 'error: unsupported opcode'; exit 1");
    lab.generating("--count 60 --features none --passes copy_objects").ok();
    assert!(lab.outcome("rejected") > 0 && lab.outcome("checked") > 0);
}

#[test]
fn a_seed_gives_the_same_shaders_in_any_folder() {
    let [here, there] = [Folder::new(), Folder::new()].map(|lab| {
        lab.plant_everywhere("cksum < \"$1\" >> sums");
        lab.generating("--count 5 --features none").ok();
        lab.text("sums")
    });
    assert_eq!(here, there);
}

#[test]
fn a_frequent_crash_is_steered_round_and_still_looked_for() {
    let lab = Folder::new();
    lab.plant_everywhere(&format!(
        "if {}; then echo 'Assertion `x` failed.'; kill -ABRT $$; fi",
        has(SDIV)
    ));
    lab.generating("--count 60 --features none").exits(2);
    let (finding, folder) = lab.only_finding_of("crash", 0);
    assert!(
        lab.text(&format!("{folder}/reduced.spvasm")).contains("OpSDiv")
            && lab.reproduces(&folder_of(&finding))
    );

    // Unsteered, a quarter of the shaders have one. The folder remembers what to avoid.
    let before = lab.outcome("known");
    lab.generating("--count 200 --features none").ok();
    let hits = lab.outcome("known") - before;
    assert!((1..=16).contains(&hits), "{hits}");
}

#[test]
fn one_miscompilation_does_not_hide_another() {
    let lab = Folder::new();
    // `OpSDiv` becomes `OpIAdd`, and `OpBitwiseXor` becomes `OpBitwiseOr`.
    let swaps = r"s/\x87\x00\x05\x00/\x80\x00\x05\x00/g; s/\xc6\x00\x05\x00/\xc5\x00\x05\x00/g";
    lab.write("compiler.sh", format!("LC_ALL=C sed '{swaps}' \"$1\" > \"$2\""));
    lab.generating("--count 25 --features none").exits(2);
    let titles = lab.texts("findings", Some("title"));
    for title in ["wrong result with OpSDiv", "wrong result with OpBitwiseXor"] {
        assert!(titles.iter().any(|found| found == title), "{titles:?}");
    }
    assert!(lab.outcome("known") > 0 && lab.texts("own_failures", None).is_empty());
}
