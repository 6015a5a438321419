//! The `EXPECT` commands of a script.

use std::collections::BTreeMap;

use spirv_interp::interface::{Format, Image, Layout, ScalarKind, Tolerance};

use super::text::{channels, float, words};

const VALUES_PER_LINE: usize = 8;

fn slack(tolerance: Tolerance, value: f32) -> f64 {
    tolerance.absolute + tolerance.relative * f64::from(value.abs())
}

/// Checks the first `count` channels of each texel that is finite.
pub(super) fn image(name: &str, image: &Image, count: usize, tolerance: Tolerance) -> Vec<String> {
    if count == 0 {
        return Vec::new();
    }
    let format = image.format;
    let tolerance = tolerance.for_format(format);
    let mut lines = Vec::new();
    for (index, (_, texel)) in image.texels().enumerate() {
        let Some(values) = channels(format, &texel[..count]) else { continue };
        let offset = index * format.texel_bytes();
        let within = tolerance_clause(format, &texel[..count], tolerance);
        lines.push(format!("EXPECT {name} IDX {offset}{within} EQ {values}"));
    }
    lines
}

/// Empty if the texel must be exact. All its channels get the tolerance of the largest.
fn tolerance_clause(format: Format, texel: &[u32], tolerance: Tolerance) -> String {
    if format.kind() != ScalarKind::Float || tolerance == Tolerance::EXACT {
        return String::new();
    }
    let largest = texel.iter().map(|&bits| f32::from_bits(bits).abs()).fold(0.0, f32::max);
    let scale = format.steps().unwrap_or(1.0);
    format!(" TOLERANCE {:.9}", scale * slack(tolerance, largest))
}

/// The name of the copy of a buffer that is declared as floats.
pub(super) fn as_floats(name: &str) -> String {
    format!("{name}_as_floats")
}

/// What one word is checked against.
#[derive(Clone)]
struct Check {
    /// That of a float.
    tolerance: Option<String>,
    value: String,
}

/// Checks a buffer that is declared as words, since Amber has no structs. Floats are checked in a copy
/// of it, so that -0 and small numbers of either sign pass for 0. Padding, NaNs, and floats of other
/// widths that need not have the same bits go unchecked.
pub(super) fn buffer(
    name: &str,
    layout: &Layout,
    bytes: &[u8],
    tolerance: Tolerance,
) -> Vec<String> {
    let checks = checks(layout, bytes, tolerance);
    let mut lines = Vec::new();
    if checks.values().any(|check| check.tolerance.is_some()) {
        lines.push(format!("COPY {name} TO {}", as_floats(name)));
    }
    let checks: Vec<(usize, Check)> = checks.into_iter().collect();
    let runs = checks.chunk_by(|(word, check), (next_word, next)| {
        word + 1 == *next_word && check.tolerance == next.tolerance
    });
    for row in runs.flat_map(|run| run.chunks(VALUES_PER_LINE)) {
        let (word, first) = &row[0];
        let offset = word * size_of::<u32>();
        let values =
            row.iter().map(|(_, check)| check.value.as_str()).collect::<Vec<&str>>().join(" ");
        lines.push(match &first.tolerance {
            Some(within) => {
                format!("EXPECT {} IDX {offset} TOLERANCE {within} EQ {values}", as_floats(name))
            }
            None => format!("EXPECT {name} IDX {offset} EQ {values}"),
        });
    }
    lines
}

/// By the index of the word.
fn checks(layout: &Layout, bytes: &[u8], tolerance: Tolerance) -> BTreeMap<usize, Check> {
    let words: Vec<u32> = words(bytes).collect();
    let exact = |at: usize| Check { tolerance: None, value: words[at].to_string() };
    let mut checks = BTreeMap::new();
    let mut unchecked = Vec::new();
    for (offset, scalar) in layout.scalars(bytes.len()) {
        // The last byte holds the sign, and a zero may have either.
        let is_zero = bytes[offset..offset + scalar.bytes - 1].iter().all(|&byte| byte == 0);
        let span = offset / 4..(offset + scalar.bytes).div_ceil(4);
        for (at, &word) in span.clone().zip(&words[span]) {
            let value = f32::from_bits(word);
            let check = match (scalar.kind, scalar.bytes, float(value)) {
                (ScalarKind::Float, 4, Some(text)) => Some(Check {
                    tolerance: Some(format!("{:.9}", slack(tolerance, value))),
                    value: text,
                }),
                (ScalarKind::Float, 4, None) => value.is_infinite().then(|| exact(at)),
                (ScalarKind::Float, ..) if tolerance != Tolerance::EXACT || is_zero => None,
                _ => Some(exact(at)),
            };
            match check {
                Some(check) => _ = checks.insert(at, check),
                None => unchecked.push(at),
            }
        }
    }
    // Narrow scalars share a word, which cannot be checked in part.
    for at in unchecked {
        checks.remove(&at);
    }
    checks
}
