//! The files of one finding: all that someone without spirv-fuzz needs to see the bug.

use spirv_fuzz_io::process::quoted;
use spirv_interp::interface::Outputs;

use super::markdown::{fenced, inline};
use super::{Files, Finding, pictures, records};
use crate::investigate::Case;
use crate::targets::{INPUT, OUTPUT};
use crate::trial::{Backtrace, Subject};
use crate::{Behaviour, Shader, Symptom, Target, telling_kinds};

/// A confirmed, shrunk case.
pub(crate) struct Evidence<'a> {
    pub subject: Subject<'a>,
    pub case: &'a Case,
    pub seed: u32,
    pub unshrunk: usize,
    pub seconds: f64,
    pub version: String,
    pub backtrace: Option<Backtrace>,
}

pub(super) fn original_files(shader: &Shader) -> Files {
    let mut files: Files = vec![
        ("original.spv", shader.as_read.clone()),
        ("original.facts", spirv_fuzz_proto::facts_to_json(&shader.facts)),
    ];
    let inputs = shader
        .setup
        .as_ref()
        .ok()
        .and_then(|setup| setup.to_inputs_file(shader.module(), shader.tolerance).ok());
    files.extend(inputs.map(|text| ("original.toml", text.into_bytes())));
    files
}

pub(super) fn variant_files(case: &Case) -> Files {
    vec![
        ("variant.spv", case.module.to_bytes()),
        ("variant.transformations", spirv_fuzz_proto::encode_sequence(&case.steps)),
        ("variant.transformations_json", spirv_fuzz_proto::sequence_to_json(&case.steps)),
    ]
}

impl Evidence<'_> {
    pub(super) fn finding(&self) -> Finding {
        let (signature, target) =
            (&self.case.failure.signature, self.subject.target.with_passes(&self.case.passes));
        let kinds: Vec<String> =
            telling_kinds(&self.case.steps).iter().map(|kind| kind.name().to_owned()).collect();
        let about = if signature.is_bare { kinds.join(" ") } else { signature.text.clone() };
        Finding {
            version: records::VERSION,
            name: folder_name(&format!("{} {} {about}", target.tool(), signature.symptom)),
            target,
            target_version: self.version.clone(),
            symptom: signature.symptom,
            signature: signature.text.clone(),
            grouped_by_kinds: signature.is_bare,
            kinds,
            fingerprint: self.fingerprint(),
            shader: self.subject.shader.path.display().to_string(),
            seed: self.seed,
            steps: self.case.steps.len(),
            unshrunk_steps: self.unshrunk,
            is_minimal: self.case.is_minimal,
            seconds: self.seconds,
            hits: 1,
            is_new: true,
        }
    }

    pub(super) fn files(&self, finding: &Finding, validator: Option<&str>) -> Files {
        let (shader, failure) = (self.subject.shader, &self.case.failure);
        let diff = spirv_fuzz_io::assembly_diff(shader.module(), &self.case.module);
        let validator = validator
            .unwrap_or("none was found; only the verifier of spirv-fuzz checked the variant");
        let versions = format!(
            "{}: {}\nspirv-val: {validator}\nspirv-fuzz: {}\n",
            finding.target.tool(),
            self.version,
            env!("CARGO_PKG_VERSION")
        );
        let script = format!(
            "#!/bin/sh\n# Fails, or does not end, for as long as the bug is there.\nset -e\nhere=$(dirname \"$0\")\n\
             out=$(mktemp -d)\ntrap 'rm -rf \"$out\"' EXIT\n{}",
            self.commands(finding, "\"$here\"/", "\"$out\"/")
        );
        let mut files =
            [original_files(shader), variant_files(self.case), self.pictures()].concat();
        let report = self.markdown(finding, &diff, &versions);
        let texts = [
            ("variant.diff", diff),
            ("log.txt", self.log()),
            ("versions.txt", versions),
            ("reproduce.sh", script),
            ("report.md", report),
        ];
        files.extend(
            texts.into_iter().chain(self.amber()).map(|(name, text)| (name, text.into_bytes())),
        );
        files.extend(failure.output.clone().map(|module| ("output.spv", module)));
        files
    }

    fn fingerprint(&self) -> Option<String> {
        let failure = &self.case.failure;
        let wrong_values = failure.actual.as_ref().map(|_| failure.log.clone());
        wrong_values.or_else(|| self.backtrace.as_ref()?.place())
    }

    fn log(&self) -> String {
        self.case.failure.log.clone()
            + &self.backtrace.as_ref().map(Backtrace::text).unwrap_or_default()
    }

    /// The shell commands that show the bug. `here` and `out` are shell text that leads to the
    /// finding's folder and to one for output.
    fn commands(&self, finding: &Finding, here: &str, out: &str) -> String {
        let (variant, output) = (format!("{here}variant.spv"), format!("{out}output.spv"));
        let compare = format!("spirv-fuzz compare --inputs {here}original.toml {here}original.spv");
        let words = match &finding.target {
            Target::Vulkan(device) => {
                let choice = device
                    .as_ref()
                    .map(|device| format!(" --device {}", quoted(device)))
                    .unwrap_or_default();
                return format!("{compare} {variant} --on vulkan{choice}\n");
            }
            Target::Command(words) => words,
        };
        let piece = |text: &str| if text.is_empty() { String::new() } else { quoted(text) };
        let around_input =
            |text: &str| text.split(INPUT).map(piece).collect::<Vec<String>>().join(&variant);
        let word = |word: &String| {
            if word.is_empty() {
                quoted("")
            } else {
                word.split(OUTPUT).map(around_input).collect::<Vec<String>>().join(&output)
            }
        };
        let command = words.iter().map(word).collect::<Vec<String>>().join(" ");
        match (finding.symptom, self.subject.validator) {
            (Symptom::InvalidOutput, Some(validator)) => format!(
                "{command}\n{} {} {output}\n",
                quoted(validator.program()),
                validator.options().join(" ")
            ),
            (Symptom::InvalidOutput, None) => format!("{command}\nspirv-val {output}\n"),
            (Symptom::WrongResult, _) => format!("{command}\n{compare} {output}\n"),
            _ => format!("{command}\n"),
        }
    }

    fn markdown(&self, finding: &Finding, diff: &str, versions: &str) -> String {
        let steps: String =
            self.case.steps.iter().map(|step| spirv_fuzz_replay::describe(step) + "\n").collect();
        let is_on_driver = matches!(finding.target, Target::Vulkan(_));
        let assurance = match finding.symptom {
            Symptom::WrongResult => {
                "In an interpreter, both are free of undefined behaviour and give the same result on the inputs in `original.toml`."
            }
            _ if is_on_driver
                && matches!(self.subject.shader.behaviour(), Behaviour::Unknown(_)) =>
            {
                "Both are valid. The interpreter cannot run them, so undefined behaviour is not ruled out."
            }
            _ => "Both are valid.",
        };
        [
            format!("# {} in {}\n", capitalized(&finding.symptom.to_string()), inline(&finding.target.tool())),
            format!("{}\n", inline(&finding.title())),
            format!("`original.spv` passes. `variant.spv` differs from it by transformations that keep its meaning, and fails. {assurance}\n"),
            format!("## To reproduce\n\n{}", fenced("sh", &self.commands(finding, "", ""))),
            format!("## What happens\n\n{}", fenced("", &self.log())),
            format!("## Versions\n\n{}", fenced("", versions)),
            format!("## The transformations\n\n{}", fenced("", &steps)),
            format!("## From the original to the variant\n\n{}", fenced("diff", diff)),
        ]
        .join("\n")
    }

    fn expected(&self) -> Option<&Outputs> {
        self.subject.on_driver.or_else(|| Some(self.subject.shader.expected()?.1))
    }

    fn amber(&self) -> Option<(&'static str, String)> {
        let shader = self.subject.shader;
        let setup = shader
            .setup
            .as_ref()
            .ok()
            .filter(|_| matches!(self.subject.target, Target::Vulkan(_)))?;
        let expected =
            self.expected().filter(|_| shader.expected().is_some()).cloned().unwrap_or_default();
        let script =
            spirv_fuzz_vulkan::amber_script(&self.case.module, setup, &expected, shader.tolerance);
        Some((
            "variant.amber",
            script.unwrap_or_else(|error| {
                format!("#!amber\n# There is no script: {}\n", error.to_string().replace('\n', " "))
            }),
        ))
    }

    fn pictures(&self) -> Files {
        let results = self.expected().zip(self.case.failure.actual.as_ref());
        results.and_then(|(expected, actual)| pictures::files(expected, actual)).unwrap_or_default()
    }
}

fn folder_name(description: &str) -> String {
    let words = description
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !matches!(*word, "" | "N" | "ID"));
    let name: String =
        words.collect::<Vec<&str>>().join("-").to_lowercase().chars().take(72).collect();
    name.trim_end_matches('-').to_owned()
}

fn capitalized(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
