//! The files of one failure: all that someone without spirv-fuzz needs to see it.

use spirv_fuzz_oracle::{Backtrace, Shader};
use spirv_fuzz_targets::task_of;
use spirv_fuzz_vulkan::Depth;

use super::bug_report::Report;
use super::shelf::{Entry, Files};
use super::{pictures, reproduce};
use crate::case::Case;
use crate::cause::Hazard;
use crate::investigate::ReductionOutcome;
use crate::trial::ReadyTarget;
use crate::{Cause, Finding, Sighting};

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
    pub(crate) fn finding(
        &self,
        smallest: &ReductionOutcome,
        others: Vec<Sighting>,
        validator: Option<&str>,
    ) -> Entry {
        let reduced = smallest.reduced();
        // A message may hold ids, which must be those of the module that the report shows.
        let mut titled = self.case.clone();
        if let Some(reduced) = reduced {
            titled.failure.signature.title.clone_from(&reduced.case.failure.signature.title);
            titled.depth = reduced.case.depth;
            titled.pass = reduced.case.pass.clone().or(titled.pass);
        }
        let mut record = Finding::of(&titled, self.target, reduced.map(Cause::of));
        record.awaits_reduction = matches!(smallest, ReductionOutcome::Postponed)
            || reduced.is_some_and(|reduced| !reduced.is_complete && !self.case.is_hang());
        record.targets.extend(others);
        if let Some((reduced, cause)) = reduced.zip(record.telling_cause()) {
            record.hazards =
                Vec::from_iter(Hazard::learn(&reduced.case.module, cause, &self.case.module));
        }
        let versions = format!(
            "{}: {}\nspirv-val: {}\nspirv-fuzz: {}\n",
            self.target.spec.tool(),
            self.target.version,
            validator
                .unwrap_or("none was found; only the verifier of spirv-fuzz checked the module"),
            env!("CARGO_PKG_VERSION")
        );
        let report = Report {
            finding: &record,
            case: self.case,
            smallest,
            target: self.target,
            versions: &versions,
        };

        let mut files = self.essentials();
        files.push(file("report.md", report.markdown()));
        files.push(file("versions.txt", versions));
        files.extend(self.variant_details());
        if let Some(reduced) = reduced {
            files.extend(Evidence { case: &reduced.case, target: self.target }.reduced_files());
        }
        Entry { record, files }
    }

    fn variant_details(&self) -> Files {
        let case = self.case;
        let mut files = vec![
            file("variant.spvasm", spirv_fuzz_io::listing(&case.module)),
            file("variant.transformations_json", spirv_fuzz_proto::sequence_to_json(&case.steps)),
            file(
                "variant.diff",
                spirv_fuzz_io::assembly_diff(case.original.shader.state.module(), &case.module),
            ),
        ];
        files.extend(
            self.amber().map(|script| file("variant.amber", script.unwrap_or_else(no_script))),
        );
        files.extend(self.pictures().unwrap_or_default());
        files.extend(
            case.failure
                .artifacts
                .iter()
                .map(|artifact| file(&artifact.name, artifact.bytes.clone())),
        );
        files
    }

    fn reduced_files(&self) -> Files {
        let case = self.case;
        let mut files = vec![
            file("reduced.spv", case.module.to_bytes()),
            file("reduced.spvasm", spirv_fuzz_io::listing(&case.module)),
            file("reduced.txt", self.log()),
        ];
        files.extend(
            case.original.shader.expectation.inputs_file().map(|text| file("reduced.toml", text)),
        );
        files.extend(
            self.amber().map(|script| file("reduced.amber", script.unwrap_or_else(no_script))),
        );
        files
    }

    pub(super) fn log(&self) -> String {
        self.case.failure.log.clone()
            + &self.case.backtrace.as_ref().map(Backtrace::text).unwrap_or_default()
    }

    /// For a driver alone: a script for Amber, or why there is none.
    pub(super) fn amber(&self) -> Option<Result<String, String>> {
        let expectation = &self.case.original.shader.expectation;
        let depth = self.case.depth.filter(|_| self.target.spec.steps.len() == 1)?;
        let setup = expectation.setup().cloned().unwrap_or_default();
        // Amber would compare the unstable values too.
        let result = (depth == Depth::Run).then(|| expectation.result().ok()).flatten();
        let whole = result.filter(|result| result.stability.is_stable());
        let expected = whole.map(|result| result.outputs.clone()).unwrap_or_default();
        let script = spirv_fuzz_vulkan::amber_script_for(
            &task_of(depth, &self.case.options),
            &self.case.module,
            &setup,
            &expected,
            expectation.tolerance(),
        );
        Some(script.map_err(|error| error.to_string()))
    }

    fn pictures(&self) -> Option<Files> {
        let actual = self.case.failure.actual.as_ref()?;
        pictures::files(&self.case.original.shader.expectation.result().ok()?.outputs, actual)
    }
}

fn no_script(reason: String) -> String {
    format!("#!amber\n# There is no script: {}\n", reason.replace('\n', " "))
}
