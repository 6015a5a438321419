//! `report.md`: a finding as its tool's maintainer wants to read it.

use spirv_fuzz_oracle::{Artifact, Behaviour, Symptom};
use spirv_fuzz_targets::task_of;
use spirv_fuzz_vulkan::Depth;
use spirv_ir::Module;

use super::evidence::Evidence;
use super::markdown::{fenced, inline};
use super::reproduce::{self, Paths};
use crate::case::Case;
use crate::investigate::ReductionOutcome;
use crate::trial::ReadyTarget;
use crate::{Finding, Sighting, Standing};

/// GitHub refuses an issue of more than 65,536 characters. These are the shares of the module, of
/// each of the at most five other long quotes, and of the list of targets.
const MODULE_ROOM: usize = 20_000;
const QUOTE_ROOM: usize = 7_000;
const MOST_TARGETS: usize = 10;

pub(super) struct Report<'a> {
    pub finding: &'a Finding,
    /// The case as it was found and shrunk.
    pub case: &'a Case,
    pub smallest: &'a ReductionOutcome,
    pub target: &'a ReadyTarget,
    pub versions: &'a str,
}

impl Report<'_> {
    pub(super) fn markdown(&self) -> String {
        let sections = [
            Some(self.title()),
            Some(self.claim()),
            Some(self.module()),
            self.inputs(),
            Some(self.commands()),
            Some(self.outcome()),
            self.output(),
            self.other_targets(),
            Some(format!("## Versions\n\n{}", fenced("", self.versions, QUOTE_ROOM / 4))),
            Some(self.origin()),
        ];
        sections.into_iter().flatten().collect::<Vec<String>>().join("\n")
    }

    /// The case that the report shows, and what its files are called.
    fn shown(&self) -> (&Case, Paths<'static>) {
        match self.smallest.reduced() {
            Some(reduced) => (&reduced.case, Paths::REDUCED),
            None => (self.case, Paths::VARIANT),
        }
    }

    fn title(&self) -> String {
        let Finding { tool, symptom, .. } = self.finding;
        let title = self.finding.title();
        let fault = if title.starts_with(&symptom.to_string()) {
            title
        } else {
            format!("{symptom}: {title}")
        };
        let version = self.target.version.split("; ").next().unwrap_or_default();
        format!("# {} {}: {}\n", inline(tool), inline(version), inline(&fault))
    }

    /// What is known of the module, and of which step is at fault.
    fn claim(&self) -> String {
        let (case, _) = self.shown();
        let spec = &self.target.spec;
        let mut sentences = vec![match case.original.validator() {
            Some(validator) => format!(
                "The module below passes {}.",
                inline(format!("spirv-val {}", validator.options().join(" ")).trim_end())
            ),
            None => {
                "No `spirv-val` was at hand, so check that the module below is valid.".to_owned()
            }
        }];
        if case.symptom() == Symptom::WrongResult {
            sentences.push("An interpreter finds no undefined behaviour in it on these inputs, and the values that are wrong depend on no choice that Vulkan leaves to a driver.".to_owned());
        } else if case.depth == Some(Depth::Run) {
            sentences.push(
                "An interpreter finds no undefined behaviour in it on these inputs.".to_owned(),
            );
        }
        sentences.extend(self.undefined_behaviour());
        sentences.extend(case.depth.map(|depth| self.on_driver(case, depth)));
        sentences.extend(
            case.pass
                .as_ref()
                .map(|pass| format!("The first pass that goes wrong is {}.", inline(pass))),
        );
        match &self.finding.step {
            Some(step) => sentences.push(format!("The fault shows at the step {}.", inline(step))),
            None if spec.steps.len() > 1 => sentences.push(
                "The result went through several steps; what the first one wrote is below."
                    .to_owned(),
            ),
            None => {}
        }
        sentences.join(" ") + "\n"
    }

    /// Where nothing runs the module, reducing need not keep it well defined. A maintainer who sees
    /// that must know whether the fault depends on it.
    fn undefined_behaviour(&self) -> Option<String> {
        let reduced = &self.smallest.reduced()?.case.original.shader.expectation;
        let Behaviour::Undefined(reason) = reduced.behaviour() else { return None };
        let found = &self.case.original.shader.expectation;
        let mut text = format!("It is not well defined if it is run: {}.", inline(reason));
        if found.is_defined() && found.check_variant(&self.case.module).is_ok() {
            text += " The larger `variant.spv` is well defined, and fails in the same way.";
        }
        Some(text)
    }

    /// The driver, the stage, and when it fails.
    fn on_driver(&self, case: &Case, depth: Depth) -> String {
        let stage = self.finding.stage.as_deref().unwrap_or_default();
        let when = match depth {
            Depth::Compile => "while compiling: creating the pipeline is enough",
            Depth::Submit => {
                "while compiling, which it does when the pipeline is first used: no invocation needs to run"
            }
            _ => "while running",
        };
        let driver = inline(self.target.version.rsplit("; ").next().unwrap_or_default());
        let mut text =
            format!("It is a {} shader, and the driver {driver} fails {when}.", inline(stage));
        let state = task_of(depth, &case.options).state;
        if !state.is_empty() {
            let names: Vec<String> = state.iter().map(|state| inline(state.name())).collect();
            text += &format!(" That takes the pipeline state {}.", names.join(" and "));
        }
        if stage == "Vertex" && depth > Depth::Compile {
            text += " The driver gets it with an epilogue that stores its outputs in a buffer.";
        }
        text
    }

    fn module(&self) -> String {
        let (case, paths) = self.shown();
        let caveat = match self.smallest {
            ReductionOutcome::Reduced(reduced) if reduced.is_complete => String::new(),
            ReductionOutcome::Reduced(_) => {
                "Reducing it ended early, so it may get smaller.\n\n".to_owned()
            }
            ReductionOutcome::Postponed => {
                "There was no time to reduce it. The next run in this folder does.\n\n".to_owned()
            }
            ReductionOutcome::Impossible(reason) => {
                format!("It is not reduced: {}\n\n", inline(reason))
            }
        };
        format!(
            "## The module, `{}asm`\n\n{caveat}{}",
            paths.module,
            fenced("", &spirv_fuzz_io::listing(&case.module), MODULE_ROOM)
        )
    }

    fn inputs(&self) -> Option<String> {
        let (case, paths) = self.shown();
        reproduce::needs_inputs(case).then_some(())?;
        let inputs = case.original.shader.expectation.inputs_file()?;
        Some(format!(
            "## Its inputs, `{}`\n\n{}",
            paths.inputs,
            fenced("toml", &inputs, QUOTE_ROOM)
        ))
    }

    fn commands(&self) -> String {
        let (case, paths) = self.shown();
        let assemble = format!(
            "spirv-as {0} {1}asm -o {1}\n",
            spirv_fuzz_io::assembler_options(&case.module),
            paths.module
        );
        let paths = if self.smallest.reduced().is_some() {
            paths
        } else {
            Paths { reference: paths.module, ..paths }
        };
        let commands = assemble
            + &reproduce::commands(case, &self.target.spec.without_folders(), &paths, "", "");
        let mut text = format!("## To reproduce\n\n{}", fenced("sh", &commands, QUOTE_ROOM));
        if case.depth.is_some()
            && case.symptom() == Symptom::Crash
            && self.target.spec.launcher.is_empty()
        {
            text += "\nFor a debugger, add `--in-process` to the last command.\n";
        }
        if let Some(Ok(script)) = (Evidence { case, target: self.target }).amber() {
            let script = fenced("", &script, QUOTE_ROOM);
            text += &format!(
                "\n<details><summary>The same as a script for Amber, which needs nothing of spirv-fuzz</summary>\n\n{script}\n</details>\n"
            );
        } else if case.symptom() == Symptom::WrongResult && !self.target.spec.runs_on_driver() {
            text += "\nThe last command only runs both modules and compares their results. The fault can also be read in the output below.\n";
        }
        text
    }

    fn outcome(&self) -> String {
        let log = Evidence { case: self.shown().0, target: self.target }.log();
        format!("## What happens\n\n{}", fenced("", &log, QUOTE_ROOM))
    }

    /// What the tool under test wrote, where that is what is wrong.
    fn output(&self) -> Option<String> {
        let (case, _) = self.shown();
        matches!(case.symptom(), Symptom::WrongResult | Symptom::InvalidOutput).then_some(())?;
        let Artifact { name, bytes } = case.failure.artifacts.first()?;
        let text = match Module::from_bytes(bytes) {
            Ok(module) => module.disassemble_with(&spirv_ir::Names::friendly(&module)),
            Err(_) if name.ends_with(".spv") => return None,
            Err(_) => String::from_utf8_lossy(bytes).into_owned(),
        };
        Some(format!("## The output, {}\n\n{}", inline(name), fenced("", &text, QUOTE_ROOM)))
    }

    fn other_targets(&self) -> Option<String> {
        let line = |target: &Sighting| {
            let standing = match target.standing {
                Standing::Affected => "fails too",
                Standing::Passes | Standing::Fixed => "passes",
                Standing::Unknown => return None,
            };
            Some(format!("- {} ({}) {standing}\n", inline(&target.name), inline(&target.version)))
        };
        let lines: String =
            self.finding.targets.iter().skip(1).filter_map(line).take(MOST_TARGETS).collect();
        (!lines.is_empty())
            .then(|| format!("## Other targets, on the case before it was reduced\n\n{lines}"))
    }

    fn origin(&self) -> String {
        let shader = inline(
            &self.case.original.shader.path.file_name().unwrap_or_default().to_string_lossy(),
        );
        match self.finding.kinds.as_slice() {
            [] => format!("Found by spirv-fuzz in {shader}.\n"),
            kinds => {
                format!("Found by spirv-fuzz in {shader}, after {}.\n", inline(&kinds.join(", ")))
            }
        }
    }
}
