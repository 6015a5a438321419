//! What a finished campaign or merge prints, and its exit code.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use spirv_fuzz_campaign::{Extent, Finding, State, Summary, Tallies, TargetSummary};
use spirv_fuzz_io::FileError;

use crate::console;

/// Tells CI that there is something to look at. 1 means that the command itself failed.
pub(crate) const FOUND: u8 = 2;
/// The terminal gets this many reasons or shaders of a list, and says how many more the report has.
const MOST_LISTED: usize = 4;

/// What goes wrong, and in which tool.
pub(crate) fn fault(finding: &Finding) -> String {
    format!("{} in {}: {}", finding.symptom, finding.tool, finding.title())
}

pub(crate) fn one_line(finding: &Finding) -> String {
    let steps = (finding.steps > 0 || finding.cause.is_none())
        .then(|| console::count(finding.steps, "step"));
    let size =
        finding.cause.as_ref().map(|cause| console::count(cause.instructions, "instruction"));
    let place = finding.step.as_ref().map(|step| format!("at the step '{step}'"));
    let details: Vec<String> = [steps, size, place].into_iter().flatten().collect();
    format!("{} ({})", fault(finding), details.join(", "))
}

pub(crate) fn counts(summary: &Summary) -> String {
    let new = summary.findings.iter().filter(|finding| finding.is_new).count();
    let fixed = summary.findings.iter().filter(|finding| finding.state == State::Fixed).count();
    let fixed = if fixed > 0 { format!(", {fixed} fixed") } else { String::new() };
    format!(
        "{}, {} ({new} new{fixed})",
        console::count(summary.variants as usize, "variant"),
        console::count(summary.findings.len(), "finding")
    )
}

/// Lists the findings and what was tested, and gives the exit code.
pub(crate) fn conclude(summary: &Summary, out: &Path, junit: Option<&Path>) -> Result<ExitCode> {
    let told = tell(summary, out, junit);
    if summary.has_news() {
        // The findings are new only once, so no other error may hide them.
        if let Err(error) = told {
            eprintln!("error: {error:#}");
        }
        summary.doubts.iter().for_each(console::warn);
        return Ok(FOUND.into());
    }
    told?;
    for doubt in &summary.doubts {
        eprintln!("error: this is no clean run: {doubt}");
    }
    Ok(if summary.doubts.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn tell(summary: &Summary, out: &Path, junit: Option<&Path>) -> Result<()> {
    for finding in &summary.findings {
        console::print(&describe(finding, out))?;
    }
    for row in &summary.targets {
        if let Some(latest) = &row.latest {
            eprint!("{}", coverage(row, latest));
        }
    }
    summary.warnings.iter().for_each(console::warn);
    if let Some(first) = summary.notes.first() {
        console::warn(format!(
            "{} in the report, such as: {first}",
            console::count(summary.notes.len(), "note")
        ));
    }
    if let Some(path) = junit {
        let written = out.join("junit.xml");
        spirv_fuzz_io::write_file(
            path,
            &std::fs::read(&written).map_err(|error| FileError::new(&written, error))?,
        )?;
    }
    eprintln!("{}; see {}", counts(summary), out.join("report.html").display());
    Ok(())
}

fn describe(finding: &Finding, out: &Path) -> String {
    let state = if finding.is_new && finding.state == State::Open {
        "new".to_owned()
    } else {
        finding.state.to_string()
    };
    let mut text = format!(
        "{}\n    {}\n    {state}",
        out.join("findings").join(&finding.name).display(),
        one_line(finding)
    );
    for (verb, names) in [("affects", finding.affected()), ("passes on", finding.passing())] {
        if !names.is_empty() {
            text += &format!("; {verb} {}", names.join(", "));
        }
    }
    if !finding.other_shaders.is_empty() {
        let shaders: Vec<&str> =
            finding.other_shaders.iter().map(String::as_str).take(MOST_LISTED).collect();
        let more = finding.other_shaders.len() - shaders.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        text += &format!("\n    also on {}{more}", shaders.join(", "));
    }
    text + "\n"
}

fn coverage(row: &TargetSummary, latest: &Tallies) -> String {
    let runs = console::count(latest.variants.total() as usize, "variant");
    let mut text = format!("{} ({})\n  {runs}: {}\n", row.name, row.version, latest.variants);
    for extent in [Extent::Checked, Extent::Compiled, Extent::NeverRan, Extent::Failed] {
        let shaders = row.shader_count(extent);
        if shaders > 0 || (extent == Extent::Checked && !row.shaders.is_empty()) {
            text += &format!("  {} {extent}\n", console::count(shaders, "shader"));
        }
        let groups: Vec<_> = row
            .shaders
            .iter()
            .filter(|group| group.extent == extent && !group.reason.is_empty())
            .collect();
        for group in groups.iter().take(MOST_LISTED) {
            text += &format!("    {:>5}  {}\n", group.shaders.len(), group.reason);
        }
        if groups.len() > MOST_LISTED {
            text += &format!(
                "           and {} in the report\n",
                console::count(groups.len() - MOST_LISTED, "more reason")
            );
        }
    }
    text
}
