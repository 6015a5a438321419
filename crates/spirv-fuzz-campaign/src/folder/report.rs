//! `report.html`: one static page with no script. The template escapes every value.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, Value, context};
use serde::Serialize;

use super::{Folder, Shelf};
use crate::{Finding, State, TargetSummary};

pub(super) const FILE: &str = "report.html";
/// The most lines of a log or diff on the page.
const LONGEST_TEXT: usize = 400;
/// The size of the chart's plot, in the units of its SVG.
const PLOT: (f64, f64) = (600.0, 120.0);

#[derive(Serialize)]
struct Entry<'a> {
    finding: &'a Finding,
    title: String,
    target: String,
    affected: Vec<&'a str>,
    passing: Vec<&'a str>,
    symptom: String,
    found: String,
    /// `new`, or else its state.
    state: String,
    /// The positions of the targets that it concerns, among the rows.
    rows: Vec<usize>,
    log: String,
    reduced: String,
    inputs: String,
    steps: Vec<String>,
    diff: Vec<String>,
    /// Captions and PNG data.
    pictures: Vec<(&'static str, String)>,
}

pub(super) fn render(folder: &Folder) -> String {
    let summary = &folder.summary;
    let mut findings: Vec<&Finding> = summary.findings.iter().collect();
    findings.sort_by_key(|finding| (!finding.is_new, finding.state == State::Fixed));
    let entry =
        |finding| entry(finding, &folder.path_of(Shelf::Findings, finding), &summary.targets);
    let entries: Vec<Entry<'_>> = findings.into_iter().map(entry).collect();
    let rows: Vec<Value> = summary.targets.iter().map(row).collect();
    let doubtful: Vec<Value> = summary
        .unconfirmed
        .iter()
        .map(|record| context! { record, title => record.title() })
        .collect();
    let mut environment = Environment::new();
    environment.add_template(FILE, include_str!("report.html")).expect("the template is valid");
    let page = context! { summary, entries, rows, doubtful, duration => clock_time(summary.seconds), chart => chart(&summary.findings, summary.seconds) };
    environment
        .get_template(FILE)
        .and_then(|template| template.render(page))
        .expect("the template fits its values")
}

fn row(target: &TargetSummary) -> Value {
    let groups: Vec<Value> = target
        .shaders
        .iter()
        .map(|group| context! { group, extent => group.extent.to_string() })
        .collect();
    context! { target, groups, variants => target.outcomes.variants.to_string(), originals => target.outcomes.originals.to_string() }
}

/// A file that the user has removed is left out.
fn entry<'a>(finding: &'a Finding, folder: &Path, targets: &[TargetSummary]) -> Entry<'a> {
    let lines = |name: &str| -> Vec<String> {
        let text = spirv_fuzz_io::read_text(&folder.join(name)).unwrap_or_default();
        let cut = (text.lines().count() > LONGEST_TEXT).then(|| format!("... see {name}"));
        text.lines().take(LONGEST_TEXT).map(str::to_owned).chain(cut).collect()
    };
    let picture = |name: &'static str| {
        Some((
            name,
            BASE64_STANDARD.encode(std::fs::read(folder.join(format!("{name}.png"))).ok()?),
        ))
    };
    let steps =
        spirv_fuzz_io::read_sequence(&folder.join("variant.transformations")).unwrap_or_default();
    let is_concerned = |row: &TargetSummary| {
        finding.targets.iter().any(|seen| seen.name == row.name && seen.is_concerned())
    };
    Entry {
        finding,
        title: finding.title(),
        target: finding.target.to_string(),
        affected: finding.affected(),
        passing: finding.passing(),
        symptom: finding.symptom.to_string(),
        found: clock_time(finding.seconds),
        state: if finding.is_new && finding.state == State::Open {
            "new".to_owned()
        } else {
            format!("{:?}", finding.state).to_lowercase()
        },
        rows: (0..targets.len()).filter(|&row| is_concerned(&targets[row])).collect(),
        log: lines(if folder.join("reduced.txt").exists() { "reduced.txt" } else { "log.txt" })
            .join("\n"),
        reduced: lines("reduced.spvasm").join("\n"),
        inputs: lines("reduced.toml").join("\n"),
        steps: steps.iter().take(LONGEST_TEXT).map(spirv_fuzz_replay::describe).collect(),
        diff: lines("variant.diff"),
        pictures: ["expected", "actual", "difference"].into_iter().filter_map(picture).collect(),
    }
}

/// The points of a line that steps up at each finding.
fn chart(findings: &[Finding], seconds: f64) -> String {
    let point = |time: f64, count: usize| {
        format!(
            "{:.1},{:.1} ",
            PLOT.0 * time / seconds.max(time).max(0.001),
            PLOT.1 * (1.0 - count as f64 / findings.len().max(1) as f64)
        )
    };
    let steps = findings.iter().enumerate().map(|(before, finding)| {
        point(finding.seconds, before) + &point(finding.seconds, before + 1)
    });
    point(0.0, 0) + &steps.collect::<String>() + &point(seconds, findings.len())
}

fn clock_time(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
