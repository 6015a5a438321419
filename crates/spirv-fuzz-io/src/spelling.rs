//! Suggestions for misspelt words.

/// A hint that names the candidate nearest to a misspelt word, or nothing if none is near.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::normalized_damerau_levenshtein(word, candidate), candidate));
    let nearest = scored.filter(|(score, _)| *score > 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, candidate)| format!("; did you mean '{candidate}'?")).unwrap_or_default()
}

/// What the JSON reader says of a fraction or a null in place of a number.
const NOT_A_NUMBER: &str = "data did not match any variant of untagged enum Content";

/// A JSON error for users. Serde lists all known names after an unknown one: keep the nearest.
pub(crate) fn in_plain_words(error: impl ToString) -> String {
    let message = error.to_string().replace(NOT_A_NUMBER, "expected a whole number");
    let shortened = || {
        let (unknown, rest) = message.split_once(", expected ")?;
        let word = unknown.strip_prefix("unknown ")?.split('`').nth(1)?;
        let (names, place) = rest.rsplit_once('`')?;
        let hint = suggestion(word, names.split('`').skip(1).step_by(2));
        (!hint.is_empty()).then(|| format!("{unknown}{place}{hint}"))
    };
    shortened().unwrap_or(message)
}
