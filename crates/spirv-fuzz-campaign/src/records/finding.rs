//! The record of one failure.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle::Backtrace;
use spirv_fuzz_vulkan::Depth;

use super::{Sighting, Standing, State, VERSION};
use crate::case::{Case, Shrinking};
use crate::cause::Hazard;
use crate::trial::ReadyTarget;
use crate::{Cause, Symptom, Target, clock, telling_kinds};

/// The most operations in a title.
const MOST_NAMED: usize = 5;

/// One bug, as `findings/NAME/finding.json` records it. Failures that are pending or unconfirmed
/// have the same record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The version of the format.
    pub version: u32,
    /// The name of its folder.
    pub name: String,
    /// The command or driver that fails. [`Self::targets`] has the whole target.
    pub target: Target,
    /// What the target said its version is.
    pub target_version: String,
    /// How it fails.
    pub symptom: Symptom,
    /// Its message, without ids, addresses, line numbers and names.
    pub signature: String,
    /// Whether its signature is too general to tell it from others. Its cause does, or else its kinds.
    pub grouped_by_kinds: bool,
    /// The kinds of transformation that expose it, merely enabling ones left out.
    pub kinds: Vec<String>,
    /// For a bare signal, its innermost addresses if those are known; for a wrong result, the first
    /// values that are wrong. Findings that share it are duplicates, whatever their kinds.
    #[serde(default)]
    pub fingerprint: Option<String>,
    /// The original.
    pub shader: String,
    /// Other shaders that show it unmodified.
    #[serde(default)]
    pub other_shaders: BTreeSet<String>,
    /// The seed of the variant.
    pub seed: u32,
    /// The length of the shrunk sequence. It is 0 if the unmodified shader fails.
    pub steps: usize,
    /// The length before shrinking.
    pub unshrunk_steps: usize,
    /// Whether no single step can be removed.
    pub is_minimal: bool,
    /// When it was found, in seconds of the campaign.
    pub seconds: f64,
    /// How many runs showed it.
    pub hits: u64,
    /// Whether the latest run in this folder found it, or found that it had come back.
    #[serde(default)]
    pub is_new: bool,
    /// Whether it is open, fixed or back again.
    #[serde(default)]
    pub state: State,
    /// When it was first seen, in UTC as RFC 3339 writes it. Version 1 did not record this.
    #[serde(default)]
    pub first_seen: Option<String>,
    /// When it was last seen.
    #[serde(default)]
    pub last_seen: Option<String>,
    /// When it was last seen or looked for.
    #[serde(default)]
    pub last_checked: Option<String>,
    /// The program or driver that is to blame.
    #[serde(default)]
    pub tool: String,
    /// The step at which it shows, if the target has several.
    #[serde(default)]
    pub step: Option<String>,
    /// The stage of the shader, as SPIR-V names it.
    #[serde(default)]
    pub stage: Option<String>,
    /// For a driver, whether it fails before the shader runs.
    #[serde(default)]
    pub fails_while_compiling: Option<bool>,
    /// For a driver, how far it must take the shader to fail.
    #[serde(default)]
    pub(crate) depth: Option<Depth>,
    /// The options of the target that it needs, such as an optimizer's passes.
    #[serde(default)]
    pub options: Vec<String>,
    /// The functions in which it crashes, innermost first, if their symbols are known.
    #[serde(default)]
    pub frames: Vec<String>,
    /// The first pass of `spirv-opt` that goes wrong.
    #[serde(default)]
    pub pass: Option<String>,
    /// It is a later pass that crashes, on what that one has left.
    #[serde(default)]
    pub(crate) is_aftermath: bool,
    /// What is left of the case when it is reduced.
    #[serde(default)]
    pub cause: Option<Cause>,
    /// How each target does on the case. The one that it was found on comes first.
    #[serde(default)]
    pub targets: Vec<Sighting>,
    /// For an unconfirmed failure, why it is no finding.
    #[serde(default)]
    pub doubt: Option<String>,
    #[serde(default)]
    title: Option<String>,
    #[serde(default)]
    former_signature: Option<String>,
    #[serde(default)]
    pub(crate) shader_hash: Option<String>,
    /// Whether a `spirv-val` judged it. Version 1 recorded that only for the whole folder.
    #[serde(default)]
    pub(crate) had_validator: Option<bool>,
    /// It was seen on the unmodified shader, and is counted among the originals.
    #[serde(default)]
    pub(crate) is_original: bool,
    /// It was seen on a generated shader with no steps.
    #[serde(default)]
    pub(crate) is_generated: bool,
    /// It was seen on a variant of a generated shader.
    #[serde(default)]
    pub(crate) is_variant_of_generated: bool,
    /// The known ways to it, which the generator avoids.
    #[serde(default)]
    pub(crate) hazards: Vec<Hazard>,
    /// The time ran out before it was shrunk. The next run goes on with that.
    #[serde(default)]
    pub(crate) is_unfinished: bool,
    /// There was no time to reduce it fully. The next run does.
    #[serde(default)]
    pub(crate) awaits_reduction: bool,
    /// A later run has tried to go on with it, and got nowhere.
    #[serde(default)]
    pub(crate) is_given_up: bool,
    /// No run has yet ended by telling of it, so it is still new to the next.
    #[serde(default)]
    pub(crate) is_unreported: bool,
    /// It came from a baseline, and has not regressed since.
    #[serde(default)]
    pub(crate) is_inherited: bool,
}

impl Finding {
    /// The record of a failure as it was first seen. The kinds of a long sequence say nothing.
    pub(crate) fn sketch(case: &Case, target: &ReadyTarget) -> Finding {
        let failure = &case.failure;
        let signature = &failure.signature;
        let steps = &target.spec.steps;
        let is_on_one_step = signature.symptom != spirv_fuzz_oracle::Symptom::WrongResult;
        let shown = &steps[if is_on_one_step { failure.step } else { 0 }];
        let frames = case.frames();
        let title = match frames.first().filter(|_| signature.is_bare) {
            Some(function) => format!("{} in {}", signature.title, Backtrace::short_name(function)),
            None => signature.title.clone(),
        };
        let about = if signature.is_bare { &title } else { &signature.text };
        let wrong_values = failure.actual.as_ref().map(|_| failure.log.clone());
        let now = Some(clock::now());
        Finding {
            version: VERSION,
            name: folder_name(&failure.tool, signature.symptom, about),
            target: Target::of_action(shown.command.with_options(&case.options)),
            target_version: target.version.clone(),
            symptom: Symptom::of(signature.symptom),
            signature: signature.text.clone(),
            grouped_by_kinds: signature.is_bare && frames.is_empty(),
            kinds: Vec::new(),
            fingerprint: wrong_values.or_else(|| case.backtrace.as_ref()?.addresses()),
            shader: case.original.shader.path.display().to_string(),
            other_shaders: BTreeSet::new(),
            seed: case.seed,
            steps: case.steps.len(),
            unshrunk_steps: case.unshrunk,
            is_minimal: case.shrinking == Shrinking::Minimal,
            seconds: 0.0,
            hits: 1,
            is_new: true,
            state: State::Open,
            first_seen: now.clone(),
            last_seen: now.clone(),
            last_checked: now,
            tool: failure.tool.clone(),
            step: (steps.len() > 1 && is_on_one_step).then(|| shown.name()),
            stage: case.module.entry_points().next().map(|entry| format!("{:?}", entry.model)),
            fails_while_compiling: case.depth.map(|depth| depth < Depth::Run),
            depth: case.depth,
            options: case.options.clone(),
            frames,
            pass: case.pass.clone(),
            is_aftermath: case.is_aftermath,
            cause: None,
            targets: vec![Sighting::new(target, Standing::Affected)],
            doubt: None,
            title: Some(title),
            former_signature: Some(signature.former.clone()),
            shader_hash: Some(case.original.hash.clone()),
            had_validator: Some(case.original.validator().is_some()),
            is_original: case.is_original,
            is_generated: case.is_generated,
            is_variant_of_generated: case.is_variant_of_generated,
            hazards: Vec::new(),
            is_unfinished: case.shrinking == Shrinking::Unfinished,
            awaits_reduction: false,
            is_given_up: false,
            is_unreported: true,
            is_inherited: false,
        }
    }

    /// The record of a confirmed case. What tells it from others becomes part of its title and name.
    pub(crate) fn of(case: &Case, target: &ReadyTarget, cause: Option<Cause>) -> Finding {
        let mut finding = Finding { cause, ..Finding::sketch(case, target) };
        finding.kinds =
            telling_kinds(&case.steps).iter().map(|kind| kind.name().to_owned()).collect();
        let mut title = finding.title();
        if finding.grouped_by_kinds {
            let (link, about) = finding.trigger(case);
            title += &format!(" {link} {about}");
            finding.name = folder_name(&finding.tool, case.symptom(), &about);
        }
        // The options name the pass already, unless they stand for a list.
        let options = case.options.join(" ");
        let pass = case
            .pass
            .iter()
            .filter(|pass| !options.contains(*pass))
            .map(|pass| format!("pass {pass}"));
        let places: Vec<String> =
            [options.clone()].into_iter().chain(pass).filter(|text| !text.is_empty()).collect();
        if !places.is_empty() {
            title += &format!(" ({})", places.join(", "));
        }
        finding.title = Some(title);
        finding
    }

    /// The most telling thing that is known to bring it about, after a word that leads to it.
    fn trigger(&self, case: &Case) -> (&'static str, String) {
        let core = self.telling_cause().map(Cause::core).unwrap_or_default();
        if !core.is_empty() {
            let more = if core.len() > MOST_NAMED { " and more" } else { "" };
            ("with", core[..core.len().min(MOST_NAMED)].join(", ") + more)
        } else if !self.telling_kinds().is_empty() {
            ("after", self.kinds.join(", "))
        } else {
            (
                "on",
                case.original
                    .shader
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned(),
            )
        }
    }

    /// Fills in what version 1 did not record.
    pub(crate) fn migrate(&mut self) {
        self.version = VERSION;
        if self.targets.is_empty() {
            let spec = self.target.spec();
            self.tool = spec.tool();
            // It did not tell compiling from running, but it never only compiled.
            self.depth = spec.runs_on_driver().then_some(Depth::Submit);
            self.targets.push(Sighting::of_spec(spec, &self.target_version, Standing::Affected));
        }
    }

    /// What goes wrong, on one line: the message, or the signal and the function, or else what
    /// exposes it. A list of known bugs is matched against it.
    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.former_title())
    }

    /// The signature and the title as version 1 had them.
    pub(crate) fn former_signature(&self) -> &str {
        self.former_signature.as_deref().unwrap_or(&self.signature)
    }

    pub(super) fn former_title(&self) -> String {
        if self.is_bare() && !self.kinds.is_empty() {
            format!("{} after {}", self.former_signature(), self.kinds.join(", "))
        } else {
            self.former_signature().to_owned()
        }
    }

    /// No shader of the user's is behind it.
    pub(crate) fn stems_from_generator(&self) -> bool {
        self.is_generated || self.is_variant_of_generated
    }

    /// A generated shader or its variant is rejected, with words which say that the tool never meant to
    /// take it.
    pub(crate) fn is_missing_feature(&self) -> bool {
        const WORDS: [&str; 6] = [
            "unsupported",
            "not supported",
            "n't support",
            "not support",
            "unimplemented",
            "not implemented",
        ];
        let message = self.signature.to_lowercase();
        self.stems_from_generator()
            && self.symptom == Symptom::Rejection
            && WORDS.iter().any(|words| message.contains(words))
    }

    /// Its signature alone does not tell it from others.
    pub(crate) fn is_bare(&self) -> bool {
        self.grouped_by_kinds || self.signature.starts_with("signal: ")
    }
}

fn folder_name(tool: &str, symptom: spirv_fuzz_oracle::Symptom, about: &str) -> String {
    let description = format!("{tool} {symptom} {about}");
    let words = description
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !matches!(*word, "" | "N" | "ID" | "NAME" | "RANDOM"));
    let name: String =
        words.collect::<Vec<&str>>().join("-").to_lowercase().chars().take(72).collect();
    name.trim_end_matches('-').to_owned()
}
