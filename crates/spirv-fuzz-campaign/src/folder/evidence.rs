//! The files of one failure: all that someone without spirv-fuzz needs to see it.

use spirv_fuzz_oracle::{Backtrace, Shader, Symptom};

use super::markdown::{fenced, inline};
use super::shelf::{Entry, Files};
use super::{pictures, reproduce};
use crate::case::Case;
use crate::trial::ReadyTarget;
use crate::{Finding, Sighting};

/// A bug in spirv-fuzz.
pub(crate) struct OwnFailure {
    pub name: String,
    pub what: String,
    pub files: Files,
}

impl OwnFailure {
    pub(crate) fn new(
        what: String,
        seed: u32,
        shader: Option<&Shader>,
        case: Option<&Case>,
    ) -> OwnFailure {
        let mut files: Files = shader.map(original_files).unwrap_or_default();
        files.extend(case.map(variant_files).unwrap_or_default());
        let path = shader.map(|shader| shader.path.display().to_string()).unwrap_or_default();
        files.push(file("log.txt", format!("{path}, seed {seed}\n{what}\n")));
        OwnFailure { name: format!("seed-{seed}"), what, files }
    }
}

fn file(name: &str, contents: impl Into<Vec<u8>>) -> (String, Vec<u8>) {
    (name.to_owned(), contents.into())
}

fn original_files(shader: &Shader) -> Files {
    let mut files = vec![
        file("original.spv", shader.module().to_bytes()),
        file("original.facts", spirv_fuzz_proto::facts_to_json(&shader.facts)),
    ];
    files.extend(shader.expectation.inputs_file().map(|text| file("original.toml", text)));
    files
}

fn variant_files(case: &Case) -> Files {
    vec![
        file("variant.spv", case.module.to_bytes()),
        file("variant.transformations", spirv_fuzz_proto::encode_sequence(&case.steps)),
    ]
}

/// A case on the target that fails on it.
pub(crate) struct Evidence<'a> {
    pub case: &'a Case,
    pub target: &'a ReadyTarget,
}

impl Evidence<'_> {
    /// What it takes to see the failure again, or to take it up in a later run.
    pub(crate) fn sketch(&self) -> Entry {
        Entry { record: Finding::sketch(self.case, self.target), files: self.essentials() }
    }

    fn essentials(&self) -> Files {
        let mut files = original_files(&self.case.original.shader);
        files.extend(variant_files(self.case));
        files.push(file("log.txt", self.log()));
        files.push(file("reproduce.sh", reproduce::script(self.case, &self.target.spec)));
        files
    }

    /// A whole finding. `others` says how the other targets do, and `validator` is its version.
    pub(crate) fn finding(&self, others: Vec<Sighting>, validator: Option<&str>) -> Entry {
        let mut record = Finding::of(self.case, self.target);
        record.targets.extend(others);
        let diff = spirv_fuzz_io::assembly_diff(
            self.case.original.shader.state.module(),
            &self.case.module,
        );
        let versions = format!(
            "{}: {}\nspirv-val: {}\nspirv-fuzz: {}\n",
            self.target.spec.tool(),
            self.target.version,
            validator
                .unwrap_or("none was found; only the verifier of spirv-fuzz checked the variant"),
            env!("CARGO_PKG_VERSION")
        );
        let mut files = self.essentials();
        files.push(file("report.md", self.markdown(&record, &diff, &versions)));
        files.push(file(
            "variant.transformations_json",
            spirv_fuzz_proto::sequence_to_json(&self.case.steps),
        ));
        files.push(file("variant.diff", diff));
        files.push(file("versions.txt", versions));
        files.extend(self.amber().map(|script| file("variant.amber", script)));
        files.extend(self.pictures().unwrap_or_default());
        files.extend(
            self.case
                .failure
                .artifacts
                .iter()
                .map(|artifact| file(&artifact.name, artifact.bytes.clone())),
        );
        Entry { record, files }
    }

    fn log(&self) -> String {
        self.case.failure.log.clone()
            + &self.case.backtrace.as_ref().map(Backtrace::text).unwrap_or_default()
    }

    fn markdown(&self, finding: &Finding, diff: &str, versions: &str) -> String {
        let mut parts = vec![
            format!(
                "# {} in {}\n",
                capitalized(&finding.symptom.to_string()),
                inline(&finding.tool)
            ),
            format!("{}\n", inline(&finding.title())),
            self.claim(finding),
            format!(
                "## To reproduce\n\n{}",
                fenced("sh", &reproduce::commands(self.case, &self.target.spec, "", ""))
            ),
            format!("## What happens\n\n{}", fenced("", &self.log())),
            format!("## Versions\n\n{}", fenced("", versions)),
        ];
        if finding.targets.len() > 1 {
            let line = |target: &Sighting| {
                format!(
                    "- {} ({}): {:?}\n",
                    inline(&target.name),
                    inline(&target.version),
                    target.standing
                )
            };
            parts.push(format!(
                "## Targets\n\n{}",
                finding.targets.iter().map(line).collect::<String>()
            ));
        }
        if !self.case.steps.is_empty() {
            let steps: String = self
                .case
                .steps
                .iter()
                .map(|step| spirv_fuzz_replay::describe(step) + "\n")
                .collect();
            parts.push(format!("## The transformations\n\n{}", fenced("", &steps)));
            parts.push(format!("## From the original to the variant\n\n{}", fenced("diff", diff)));
        }
        parts.join("\n")
    }

    /// What is known of the module, and of which step is at fault.
    fn claim(&self, finding: &Finding) -> String {
        let spec = &self.target.spec;
        let origin = if self.case.steps.is_empty() {
            "`variant.spv` is an unmodified shader."
        } else {
            "`original.spv` passes. `variant.spv` differs from it by transformations that keep its meaning, and fails."
        };
        let assurance = if self.case.symptom() == Symptom::WrongResult {
            "In an interpreter it is free of undefined behaviour on the inputs in `original.toml`, and the values that are wrong depend on no choice that Vulkan leaves to a driver."
        } else if spec.runs_on_driver() && !self.case.original.shader.expectation.is_defined() {
            "It is valid. The interpreter cannot run it, so undefined behaviour is not ruled out."
        } else {
            "It is valid."
        };
        let step = match &finding.step {
            Some(step) => format!(" It shows at the step {}.", inline(step)),
            None if spec.steps.len() > 1 => " The result went through several steps, and the files between them show which is at fault.".to_owned(),
            None => String::new(),
        };
        format!("{origin} {assurance}{step}\n")
    }

    fn amber(&self) -> Option<String> {
        let expectation = &self.case.original.shader.expectation;
        let is_driver_alone =
            self.target.spec.runs_on_driver() && self.target.spec.steps.len() == 1;
        let setup = expectation.setup().ok().filter(|_| is_driver_alone)?;
        // Amber would compare the unstable values too.
        let whole = expectation.result().ok().filter(|result| result.stability.is_stable());
        let expected = whole.map(|result| result.outputs.clone()).unwrap_or_default();
        let script = spirv_fuzz_vulkan::amber_script(
            &self.case.module,
            setup,
            &expected,
            expectation.tolerance(),
        );
        Some(script.unwrap_or_else(|error| {
            format!("#!amber\n# There is no script: {}\n", error.to_string().replace('\n', " "))
        }))
    }

    fn pictures(&self) -> Option<Files> {
        let actual = self.case.failure.actual.as_ref()?;
        pictures::files(&self.case.original.shader.expectation.result().ok()?.outputs, actual)
    }
}

fn capitalized(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
