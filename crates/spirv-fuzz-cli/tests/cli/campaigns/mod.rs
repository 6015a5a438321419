//! Campaigns from end to end. These are the helpers that plant a bug in a stand-in compiler.

mod causes;
mod drivers;
mod folders;
mod generated;
mod history;
mod originals;
mod outcomes;
mod planted;
mod real_tools;
mod released;
mod remote;
mod signatures;
mod targets;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::folder::{BINARY, Folder, Ran, fixture};

/// Shell text that succeeds if the module `$1` has an `OpCopyObject`, which no original has.
const HAS_COPY: &str = "od -An -tx4 -v \"$1\" | grep -q 00040053";
const COMPILER: &str = "sh compiler.sh {} {out}";

/// A folder with one shader in `my shaders/`, and a module that computes something else.
fn lab() -> Folder {
    let lab = Folder::new();
    for name in ["stencil_cutout.spv", "stencil_cutout.facts"] {
        lab.write(&format!("my shaders/{name}"), fixture(&format!("shaders/{name}")));
    }
    lab.write("other.spv", fixture("shaders/game_of_life.spv"));
    lab
}

impl Folder {
    /// A compiler that copies `$1` to `$2`, unless it meets an `OpCopyObject` and runs `bug`.
    fn plant(&self, bug: &str) {
        self.write("compiler.sh", format!("cp \"$1\" \"$2\"\nif {HAS_COPY}; then\n{bug}\nfi\n"));
    }

    /// A short campaign on the planted compiler.
    fn campaign_command(&self, more: &str) -> Command {
        let mut command = self.command("campaign --count 10 --jobs 1 --max-transformations 60");
        command.args(["my shaders", "--target", COMPILER, "--passes", "copy_objects,split_blocks"]);
        // The generated shaders that probe for features may meet the planted bug too.
        command.args(["--features", "none"]);
        command.args(more.split_whitespace());
        command
    }

    /// Runs that campaign, and gives the exit code.
    fn campaign(&self, more: &str) -> i32 {
        let ran = Ran::from(self.campaign_command(more).output().unwrap());
        eprint!("{}", ran.err);
        ran.code.unwrap()
    }

    /// A compiler that copies `$1` to `$2` and then runs `bug`, whatever the module.
    fn plant_everywhere(&self, bug: &str) {
        self.write("compiler.sh", format!("cp \"$1\" \"$2\" || exit 0\n{bug}\n"));
    }

    /// Runs that campaign, and gives all that it said.
    fn campaign_saying(&self, more: &str) -> Ran {
        self.campaign_command(more).output().unwrap().into()
    }

    /// Whatever a test is about, the outcomes in a summary must add up.
    fn summary(&self, folder: &str) -> Value {
        let summary: Value =
            serde_json::from_slice(&self.read(&format!("{folder}/summary.json"))).unwrap();
        for row in summary["targets"].as_array().unwrap() {
            let counts = row["outcomes"]["variants"].as_object().unwrap().values();
            assert_eq!(
                row["runs"],
                counts.map(|count| count.as_u64().unwrap()).sum::<u64>(),
                "{row:#}"
            );
        }
        summary
    }

    /// The record and the folder of the only finding, which must be one step.
    fn only_finding(&self, symptom: &str) -> (Value, String) {
        self.only_finding_of(symptom, 1)
    }

    fn only_finding_of(&self, symptom: &str, steps: u64) -> (Value, String) {
        let summary = self.summary("run");
        let [finding] = summary["findings"].as_array().unwrap().as_slice() else {
            panic!("{summary:#}")
        };
        assert!(finding["symptom"] == symptom && finding["steps"] == steps, "{summary:#}");
        assert_eq!(summary["own_failures"], Value::Array(vec![]));
        assert_eq!(self.list("run/findings"), [finding["name"].as_str().unwrap()]);
        (finding.clone(), folder_of(finding))
    }

    fn reproduces(&self, finding: &str) -> bool {
        let ours = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{ours}:{}", std::env::var("PATH").unwrap());
        let script = self.path(finding).join("reproduce.sh");
        !self.program(script.to_str().unwrap()).env("PATH", path).output().unwrap().status.success()
    }
}

fn folder_of(finding: &Value) -> String {
    format!("run/findings/{}", finding["name"].as_str().unwrap())
}
