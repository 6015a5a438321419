//! Quotes a target's text in Markdown, so that it stays text.

/// Bug trackers refuse very long texts.
const LONGEST_QUOTE: usize = 150;

/// More backticks than the text has in a row, so that it cannot end its own quote.
fn backticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

pub(super) fn inline(text: &str) -> String {
    format!("{0} {1} {0}", backticks(text, 1), text.replace(['\n', '\r'], " "))
}

pub(super) fn fenced(language: &str, text: &str) -> String {
    let cut =
        (text.lines().count() > LONGEST_QUOTE).then_some("... (the rest is in the attached files)");
    let lines: String =
        text.lines().take(LONGEST_QUOTE).chain(cut).map(|line| format!("{line}\n")).collect();
    format!("{0}{language}\n{lines}{0}\n", backticks(text, 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_quote() {
        assert_eq!(inline("a `b`\n# c"), "`` a `b` # c ``");
        assert_eq!(fenced("sh", "```\n# c"), "````sh\n```\n# c\n````\n");
    }
}
