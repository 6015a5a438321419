//! Synonyms, irrelevant ids and obfuscated constants.

pub(crate) const PASSES: &[crate::Pass] = &[];
