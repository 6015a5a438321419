//! The `EXPECT` commands of a script.

use spirv_interp::interface::{Image, Layout, ScalarKind, Tolerance};

use super::{channels, words};

fn slack(tolerance: Tolerance, value: f32) -> f64 {
    tolerance.absolute + tolerance.relative * f64::from(value.abs())
}

/// Checks the first `count` channels of each texel that is finite.
pub(super) fn image(name: &str, image: &Image, count: usize, tolerance: Tolerance) -> Vec<String> {
    let (format, tolerance) = (image.format, tolerance.for_format(image.format));
    let checks =
        image.texels().enumerate().filter(|_| count > 0).filter_map(|(index, (_, texel))| {
            let values = channels(format, &texel[..count])?;
            let mut within = String::new();
            if format.kind() == ScalarKind::Float && tolerance != Tolerance::EXACT {
                let largest = texel[..count]
                    .iter()
                    .map(|&bits| f32::from_bits(bits).abs())
                    .fold(0.0, f32::max);
                let scale = if format.is_normalized() { 255.0 } else { 1.0 };
                within = format!(" TOLERANCE {:.9}", scale * slack(tolerance, largest));
            }
            Some(format!("EXPECT {name} IDX {}{within} EQ {values}", index * format.texel_bytes()))
        });
    checks.collect()
}

/// Checks a buffer that is declared as words, since Amber has no structs. Floats of one sign are
/// ordered as their bits are, so a 32-bit float is checked by a range of words. Padding, NaNs and
/// inexact floats of other widths go unchecked.
pub(super) fn buffer(
    name: &str,
    layout: &Layout,
    bytes: &[u8],
    tolerance: Tolerance,
) -> Vec<String> {
    let words: Vec<u32> = words(bytes).collect();
    let mut ranges: Vec<Option<[u32; 2]>> = vec![None; words.len()];
    let mut unchecked = Vec::new();
    for (offset, scalar) in layout.scalars(bytes.len()) {
        for at in offset / 4..(offset + scalar.bytes).div_ceil(4) {
            match (scalar.kind, scalar.bytes) {
                (ScalarKind::Float, 4) => {
                    ranges[at] = float_range(f32::from_bits(words[at]), tolerance)
                }
                (ScalarKind::Float, _) if tolerance != Tolerance::EXACT => unchecked.push(at),
                _ => ranges[at] = Some([words[at]; 2]),
            }
        }
    }
    unchecked.into_iter().for_each(|at| ranges[at] = None);

    let checked: Vec<(usize, [u32; 2])> =
        ranges.into_iter().enumerate().filter_map(|(at, range)| Some((at, range?))).collect();
    let mut checks = Vec::new();
    for row in checked.chunk_by(|a, b| a.0 + 1 == b.0).flat_map(|run| run.chunks(8)) {
        let [low, high] = [0, 1].map(|end| {
            row.iter().map(|(_, range)| range[end].to_string()).collect::<Vec<_>>().join(" ")
        });
        let start = format!("EXPECT {name} IDX {}", 4 * row[0].0);
        if low == high {
            checks.push(format!("{start} EQ {low}"));
        } else {
            checks.extend([format!("{start} GE {low}"), format!("{start} LE {high}")]);
        }
    }
    checks
}

/// The bits of the floats that have the sign of `value` and are within tolerance of it.
fn float_range(value: f32, tolerance: Tolerance) -> Option<[u32; 2]> {
    let slack = if value.is_finite() { slack(tolerance, value) as f32 } else { 0.0 };
    let ends = [(value.abs() - slack).max(0.0), value.abs() + slack];
    (!value.is_nan()).then(|| ends.map(|end| end.copysign(value).to_bits()))
}
