//! What a running campaign shows: a live status on a terminal, and a heartbeat in a log.

use std::collections::BTreeSet;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use spirv_fuzz_campaign::{Activity, State, Summary};

use crate::console;
use crate::results::{counts, one_line};

pub(crate) struct Progress {
    status: ProgressBar,
    heartbeat: Duration,
    last_beat: Duration,
    announced: BTreeSet<String>,
}

impl Progress {
    pub(crate) fn new(heartbeat: Duration) -> Progress {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let status =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        Progress { status, heartbeat, last_beat: Duration::ZERO, announced: BTreeSet::new() }
    }

    pub(crate) fn show(&mut self, summary: &Summary) {
        for finding in summary.findings.iter().filter(|finding| finding.is_new) {
            if self.announced.insert(finding.name.clone()) {
                let verb = if finding.state == State::Regressed { "back again:" } else { "found" };
                self.status.suspend(|| eprintln!("{verb} {}", one_line(finding)));
            }
        }
        if !self.status.is_hidden() {
            self.status.set_message([headline(summary), details(summary)].concat());
        } else if summary.activity.elapsed.saturating_sub(self.last_beat) >= self.heartbeat {
            self.last_beat = summary.activity.elapsed;
            eprintln!("{}", headline(summary));
        }
    }
}

fn headline(summary: &Summary) -> String {
    let Activity { elapsed, left, variants, since_new, .. } = summary.activity;
    let rate = variants as f64 / elapsed.as_secs_f64().max(0.001);
    let left = left.map(|left| format!(", {} left", whole_seconds(left))).unwrap_or_default();
    let news = since_new.map_or("nothing new yet".to_owned(), |time| {
        format!("last new finding {} ago", whole_seconds(time))
    });
    format!("{}{left}: {}, {rate:.1} a second; {news}", whole_seconds(elapsed), counts(summary))
}

/// A line for each target, and for each failure that is being worked on.
fn details(summary: &Summary) -> String {
    let targets = summary.targets.iter().filter_map(|row| {
        let runs = &row.latest.as_ref()?.variants;
        Some(format!(
            "\n  {}: {} ({runs})",
            row.name,
            console::count(runs.total() as usize, "variant")
        ))
    });
    targets
        .chain(summary.activity.shrinking.iter().map(|title| format!("\n  shrinking {title:.100}")))
        .collect()
}

fn whole_seconds(time: Duration) -> humantime::FormattedDuration {
    humantime::format_duration(Duration::from_secs(time.as_secs()))
}
