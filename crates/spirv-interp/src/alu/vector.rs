//! Operations whose result depends on all components of their operands.

use smallvec::SmallVec;
use spirv_ir::spirv::GlslStd450Op;

use super::float::{round_either_way, to_half};
use super::{Alu, VectorFn};
use crate::scalar::{float_from_bits, mask, result_bits, sign_extend};

type Floats = SmallVec<[f64; 16]>;

pub(crate) const ANY: VectorFn = |_, x, out| out[0] = x.contains(&1).into();
pub(crate) const ALL: VectorFn = |_, x, out| out[0] = (!x.contains(&0)).into();

/// A GLSL.std.450 function and its signature: a letter for each operand, `>`, and one for the
/// result. `v` is the type of the first operand, a float or a vector of floats, `s` its component
/// type, and `c` the same with three components. `m` is one square matrix type. `2` and `4` are
/// vectors of 32-bit floats, and `w` is a 32-bit integer.
pub(crate) fn vector_function(op: GlslStd450Op) -> Option<(&'static str, VectorFn)> {
    use GlslStd450Op::*;
    Some(match op {
        Length => ("v>s", |u, x, out| real(u, x, out, |u, x| [length(u, x)].into_iter().collect())),
        Distance => ("vv>s", |u, x, out| real(u, x, out, distance)),
        Cross => ("cc>c", |u, x, out| real(u, x, out, cross)),
        Normalize => ("v>v", |u, x, out| real(u, x, out, normalize)),
        FaceForward => ("vvv>v", |u, x, out| real(u, x, out, face_forward)),
        Reflect => ("vv>v", |u, x, out| real(u, x, out, reflect)),
        Refract => ("vvs>v", |u, x, out| real(u, x, out, refract)),
        Determinant => {
            ("m>s", |u, x, out| real(u, x, out, |u, x| [determinant(u, x)].into_iter().collect()))
        }
        MatrixInverse => ("m>m", |u, x, out| real(u, x, out, inverse)),
        PackSnorm4x8 => ("4>w", |u, x, out| out[0] = pack(u, x, true)),
        PackUnorm4x8 => ("4>w", |u, x, out| out[0] = pack(u, x, false)),
        PackSnorm2x16 => ("2>w", |u, x, out| out[0] = pack(u, x, true)),
        PackUnorm2x16 => ("2>w", |u, x, out| out[0] = pack(u, x, false)),
        UnpackSnorm4x8 => ("w>4", |u, x, out| unpack(u, x[0], out, true)),
        UnpackUnorm4x8 => ("w>4", |u, x, out| unpack(u, x[0], out, false)),
        UnpackSnorm2x16 => ("w>2", |u, x, out| unpack(u, x[0], out, true)),
        UnpackUnorm2x16 => ("w>2", |u, x, out| unpack(u, x[0], out, false)),
        PackHalf2x16 => ("2>w", |u, x, out| {
            let [low, high] = [x[0], x[1]].map(|bits| {
                let value = u.get(bits);
                result_bits(to_half(u, value), 16)
            });
            out[0] = high << 16 | low;
        }),
        UnpackHalf2x16 => ("w>2", |u, x, out| {
            for (out, half) in out.iter_mut().zip([x[0] & 0xFFFF, x[0] >> 16]) {
                let value = u.screen(float_from_bits(half, 16), 16);
                *out = u.put(value);
            }
        }),
        _ => return None,
    })
}

fn real(u: &mut Alu<'_>, x: &[u64], out: &mut [u64], f: fn(&mut Alu<'_>, &[f64]) -> Floats) {
    let operands: Floats = x.iter().map(|&bits| u.get(bits)).collect();
    for (out, value) in out.iter_mut().zip(f(u, &operands)) {
        *out = u.put(value);
    }
}

fn length(u: &mut Alu<'_>, x: &[f64]) -> f64 {
    let square = u.dot(x, x);
    u.sqrt(square)
}

fn distance(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let (a, b) = x.split_at(x.len() / 2);
    let difference: Floats = a.iter().zip(b).map(|(&a, &b)| u.add(a, -b)).collect();
    Floats::from_slice(&[length(u, &difference)])
}

fn cross(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let (a, b) = x.split_at(3);
    [(1, 2), (2, 0), (0, 1)].iter().map(|&(i, j)| u.dot(&[a[i], -b[i]], &[b[j], a[j]])).collect()
}

fn normalize(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let length = length(u, x);
    // Drivers multiply by an inverse square root, which is undefined at zero.
    u.undefined_if(length == 0.0);
    x.iter().map(|&component| u.div(component, length)).collect()
}

fn face_forward(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let (normal, rest) = x.split_at(x.len() / 3);
    let (incident, reference) = rest.split_at(normal.len());
    let keeps = u.dot(reference, incident) < 0.0;
    normal.iter().map(|&component| if keeps { component } else { -component }).collect()
}

fn reflect(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let (incident, normal) = x.split_at(x.len() / 2);
    let along = 2.0 * u.dot(normal, incident);
    incident.iter().zip(normal).map(|(&i, &n)| u.dot(&[i, -along], &[1.0, n])).collect()
}

fn refract(u: &mut Alu<'_>, x: &[f64]) -> Floats {
    let (incident, rest) = x.split_at(x.len() / 2);
    let normal = &rest[..incident.len()];
    let ratio = rest[incident.len()];
    let cosine = u.dot(normal, incident);
    let sine_squared = u.dot(&[1.0, -cosine], &[1.0, cosine]);
    let ratio_squared = u.mul(ratio, ratio);
    let k = u.dot(&[1.0, -ratio_squared], &[1.0, sine_squared]);
    if k < 0.0 {
        return incident.iter().map(|_| 0.0).collect();
    }
    let root = u.sqrt(k);
    let along = u.dot(&[ratio, root], &[cosine, 1.0]);
    incident.iter().zip(normal).map(|(&i, &n)| u.dot(&[ratio, -along], &[i, n])).collect()
}

fn cofactor(u: &mut Alu<'_>, matrix: &[f64], column: usize, row: usize) -> f64 {
    let size = matrix.len().isqrt();
    let kept = (0..matrix.len()).filter(|index| index / size != column && index % size != row);
    let minor = determinant(u, &kept.map(|index| matrix[index]).collect::<Floats>());
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

fn determinant(u: &mut Alu<'_>, matrix: &[f64]) -> f64 {
    if let [only] = matrix {
        return *only;
    }
    let size = matrix.len().isqrt();
    let cofactors: Floats = (0..size).map(|row| cofactor(u, matrix, 0, row)).collect();
    u.dot(&matrix[..size], &cofactors)
}

fn inverse(u: &mut Alu<'_>, matrix: &[f64]) -> Floats {
    let size = matrix.len().isqrt();
    let determinant = determinant(u, matrix);
    u.undefined_if(determinant == 0.0);
    let element = |index: usize| {
        let cofactor = cofactor(u, matrix, index % size, index / size);
        u.div(cofactor, determinant)
    };
    (0..matrix.len()).map(element).collect()
}

/// The width of each of `count` fields in a word, and the field that stands for 1.
fn normalized_field(count: usize, signed: bool) -> (u32, f64) {
    let width = 32 / count as u32;
    (width, mask(width - u32::from(signed)) as f64)
}

fn pack(u: &mut Alu<'_>, x: &[u64], signed: bool) -> u64 {
    let (width, one) = normalized_field(x.len(), signed);
    x.iter().rev().fold(0, |word, &bits| {
        let value = u.get(bits);
        u.undefined_if(value.is_nan());
        let scaled = u.mul(value.clamp(if signed { -1.0 } else { 0.0 }, 1.0), one);
        word << width | round_either_way(u, scaled) as i64 as u64 & mask(width)
    })
}

fn unpack(u: &mut Alu<'_>, word: u64, out: &mut [u64], signed: bool) {
    let (width, one) = normalized_field(out.len(), signed);
    for (out, index) in out.iter_mut().zip(0..) {
        let field = word >> (index * width) & mask(width);
        let field = if signed { sign_extend(field, width) as f64 } else { field as f64 };
        let value = u.div(field, one).clamp(-1.0, 1.0);
        *out = u.put(value);
    }
}
