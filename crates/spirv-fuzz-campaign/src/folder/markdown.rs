//! Quotes a target's text in Markdown, so that it stays text.

/// The most characters of a quote within a line.
const LONGEST_INLINE: usize = 300;

/// More backticks than the text has in a row, so that it cannot end its own quote.
fn backticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

/// The start of a text, in at most this many characters. A quote of it adds no more than it has.
fn start(text: &str, room: usize) -> &str {
    let end = text.char_indices().nth(room).map_or(text.len(), |(at, _)| at);
    // The quotes grow with the backticks in a row, so very many end the text too.
    &text[..text[..end].find(&"`".repeat(20)).unwrap_or(end)]
}

pub(super) fn inline(text: &str) -> String {
    let text = start(text, LONGEST_INLINE).replace(['\n', '\r'], " ");
    let space = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{0}{space}{text}{space}{0}", backticks(&text, 1))
}

/// A block of about `room` characters at most.
pub(super) fn fenced(language: &str, text: &str, room: usize) -> String {
    let shown = start(text, room);
    let cut =
        if shown.len() < text.len() { "\n... (the rest is in the attached files)" } else { "" };
    format!("{0}{language}\n{1}{cut}\n{0}\n", backticks(shown, 3), shown.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_stays_in_its_room() {
        for text in ["é".repeat(5000), "`".repeat(5000), "a\n".repeat(5000)] {
            assert!(fenced("", &text, 1000).chars().count() < 1100);
            assert!(inline(&text).chars().count() < 350);
        }
    }

    #[test]
    fn text_cannot_end_its_quote() {
        assert_eq!(inline("a `b`\n# c"), "`` a `b` # c ``");
        assert_eq!(fenced("sh", "```\n# c", 100), "````sh\n```\n# c\n````\n");
    }
}
