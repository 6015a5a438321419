//! Splits assembly into words and strings.

use std::borrow::Cow;

use super::AssembleError;

/// Either ends a line, and CRLF ends just one.
pub(super) const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub(super) struct Token<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
    pub line: usize,
}

impl Token<'_> {
    /// The text, unless it was in quotes.
    pub(super) fn word(&self) -> Option<&str> {
        (!self.quoted).then_some(&self.text)
    }

    pub(super) fn error(&self, reason: impl Into<String>) -> AssembleError {
        AssembleError { line: self.line, reason: reason.into() }
    }
}

pub(super) fn tokenize(mut rest: &str) -> Result<Vec<Token<'_>>, AssembleError> {
    let mut tokens = Vec::new();
    let mut line = 1;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            ';' => rest.find(LINE_ENDS).unwrap_or(rest.len()),
            '"' => {
                let unclosed = || AssembleError { line, reason: "a string is not closed".into() };
                let (text, length) = string(rest).ok_or_else(unclosed)?;
                tokens.push(Token { text: text.into(), quoted: true, line });
                length
            }
            '\r' if rest.starts_with("\r\n") => 2,
            _ if is_separator(first) => first.len_utf8(),
            _ => {
                let length = rest.find(|c: char| is_separator(c) || c == ';').unwrap_or(rest.len());
                tokens.push(Token { text: rest[..length].into(), quoted: false, line });
                length
            }
        };
        line += count_line_ends(&rest[..length]);
        rest = &rest[length..];
    }
    Ok(tokens)
}

fn count_line_ends(text: &str) -> usize {
    let is_end = |&(at, _): &(usize, &str)| !text[at..].starts_with("\r\n");
    text.match_indices(LINE_ENDS).filter(is_end).count()
}

/// Brackets and commas occur only in `OpUnknown(opcode, word count)`.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '(' | ')' | ',' | '\u{feff}')
}

/// The contents of the string that `text` starts with, and its length with the quotes.
fn string(text: &str) -> Option<(String, usize)> {
    let mut contents = String::new();
    let mut chars = text.char_indices().skip(1);
    loop {
        match chars.next()? {
            (at, '"') => return Some((contents, at + 1)),
            (_, '\\') => contents.push(chars.next()?.1),
            (_, other) => contents.push(other),
        }
    }
}
