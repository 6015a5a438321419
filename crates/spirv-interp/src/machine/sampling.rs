//! Sampling and gathering.

use spirv_ir::spirv::Dim;

use super::images::{Texel, integers, texel_cell};
use crate::Scalar;
use crate::alu::Alu;
use crate::code::{ImageKind, ImageOp, Reg, Span};
use crate::interface::{Image, Sampler};
use crate::scalar::{Origin, float_from_bits};

/// The offsets that every device has.
const SURE_OFFSETS: std::ops::RangeInclusive<i64> = -8..=7;

/// How far a driver's coordinates and levels may be off, before they snap to a grid.
const COORDINATE_ERROR: f64 = 1.0 / 256.0;
/// The fewest steps that Vulkan allows that grid in a texel, and between two levels.
const GRID: f64 = 16.0;
/// The least `maxSamplerLodBias`.
const LEAST_BIAS_LIMIT: f64 = 2.0;

/// For each face of a cube, the axis and sign of its s, t and outward directions.
const FACES: [[(usize, f64); 3]; 6] = [
    [(2, -1.0), (1, -1.0), (0, 1.0)],
    [(2, 1.0), (1, -1.0), (0, -1.0)],
    [(0, 1.0), (2, 1.0), (1, 1.0)],
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, 1.0), (1, -1.0), (2, 1.0)],
    [(0, -1.0), (1, -1.0), (2, -1.0)],
];

/// One sampling instruction in one invocation.
pub(super) struct Sampling<'a> {
    pub image: &'a Image,
    pub cells: &'a [Scalar],
    pub sampler: Sampler,
    pub op: &'a ImageOp,
    pub registers: &'a [Scalar],
    /// Its verdict also collects the origins of the operands that were read.
    pub alu: Alu<'a>,
}

/// Where to sample.
#[derive(Clone, Copy)]
struct Point {
    /// From 0 to 1 across the image or face.
    at: [f64; 3],
    /// For a cube, that of its first face.
    layer: i64,
    face: Option<usize>,
}

/// The channels as numbers, which is exact for 32-bit integers too.
type Colour = [f64; 4];

fn on_face(face: usize, direction: [f64; 3]) -> [f64; 3] {
    FACES[face].map(|(axis, sign)| sign * direction[axis])
}

/// The face that a direction points at, and where on it. Ties go to z, then y.
fn project(direction: [f64; 3]) -> (usize, [f64; 3]) {
    let [x, y, z] = direction.map(f64::abs);
    let axis = if z >= x && z >= y { 2 } else { usize::from(y >= x) };
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [s, t, out] = on_face(face, direction);
    (face, [0.5 * s / out + 0.5, 0.5 * t / out + 0.5, 0.0])
}

fn blend(parts: impl Iterator<Item = (f64, Colour)>) -> Colour {
    let mut sum = [-0.0; 4];
    for (weight, colour) in parts.filter(|part| part.0 != 0.0) {
        sum = std::array::from_fn(|channel| sum[channel] + weight * colour[channel]);
    }
    sum
}

impl Sampling<'_> {
    pub(super) fn run(mut self) -> Texel {
        let point = self.point();
        let reference = self.op.reference.map(|reg| self.float(reg));
        let colour = match self.op.kind {
            ImageKind::Gather(channel) => self.gather(point, channel as usize, reference),
            ImageKind::Lod => {
                let lod = self.lod(point);
                let level = self.clamp_level(lod);
                [if self.sampler.linear { level } else { nearest_level(level) }, lod, 0.0, 0.0]
            }
            _ => self.sample(point, reference),
        };
        let is_float = self.op.is_float || self.op.kind == ImageKind::Lod;
        let bits = colour.map(|value| if is_float { self.alu.put(value) } else { value as u64 });
        bits.map(|bits| Scalar::of(bits, self.alu.verdict))
    }

    fn float(&mut self, reg: Reg) -> f64 {
        let scalar = self.registers[reg as usize];
        let value = self.alu.get(scalar.bits);
        self.alu.undefined_if(!value.is_finite());
        self.alu.verdict = self.alu.verdict.or(scalar.origin);
        value
    }

    fn vector(&mut self, span: Span) -> [f64; 3] {
        let count = self.op.directions() as u32;
        [0, 1, 2].map(|axis| if axis < count { self.float(span.start + axis) } else { 0.0 })
    }

    fn offset(&mut self, span: Span) -> [i64; 3] {
        let scalars = &self.registers[span.range()];
        self.alu.verdict = self.alu.verdict.or(Origin::of_all(scalars));
        let offset = integers(scalars);
        // A constant is checked against the limits of the device, which may be wider.
        if self.op.is_offset_variable && !offset.iter().all(|axis| SURE_OFFSETS.contains(axis)) {
            self.alu.verdict = self.alu.verdict.or(self.alu.site);
        }
        offset
    }

    fn point(&mut self) -> Point {
        let op = self.op;
        let is_cube = self.op.dim == Dim::DimCube;
        let faces = if is_cube { 6 } else { 1 };
        let mut layer = 0;
        if op.coordinate.len as usize > op.directions() {
            let wanted = self.float(op.coordinate.start + op.directions() as u32);
            // Vulkan clamps any layer, but drivers first convert it to a 32-bit integer.
            self.alu.undefined_if(wanted.abs() >= f64::from(i32::MAX));
            let wanted = wanted + self.alu.direction(wanted) * COORDINATE_ERROR;
            layer = (wanted.round_ties_even() as i64)
                .clamp(0, i64::from(self.image.layers) / faces - 1);
        }
        let direction = self.vector(op.coordinate);
        if !is_cube {
            return Point { at: direction, layer, face: None };
        }
        self.alu.undefined_if(direction == [0.0; 3]);
        // Which face wins a tie is the driver's choice.
        let (face, at) = project(direction.map(|side| self.alu.approximate(side, 1.0, 0.0)));
        Point { at, layer: layer * faces, face: Some(face) }
    }

    /// A coordinate or level as a driver with few bits for its fraction may have it.
    fn snapped(&self, exact: f64) -> f64 {
        let direction = self.alu.direction(exact);
        let moved = exact + direction * COORDINATE_ERROR;
        if direction > 0.0 {
            moved.max((exact * GRID).ceil() / GRID)
        } else if direction < 0.0 {
            moved.min((exact * GRID).floor() / GRID)
        } else {
            exact
        }
    }

    fn lod(&mut self, point: Point) -> f64 {
        let mut lod = self.op.lod.map_or(0.0, |reg| self.float(reg));
        if let Some(gradients) = self.op.gradients {
            let direction = self.alu.direction(point.at[0]);
            let [across, down] =
                gradients.map(|gradient| self.footprint(point, gradient, direction));
            // Far below any level, yet finite.
            lod = across.max(down).log2().max(-128.0);
        }
        let mut bias = self.op.bias.map_or(0.0, |reg| self.float(reg));
        if bias.abs() > LEAST_BIAS_LIMIT && self.alu.direction(bias) < 0.0 {
            bias = LEAST_BIAS_LIMIT.copysign(bias);
        }
        let is_exact = self.op.gradients.is_none() && (lod + bias).fract() == 0.0;
        if is_exact { lod + bias } else { self.snapped(lod + bias) }
    }

    /// How many texels a step of one pixel crosses. Vulkan allows anything from the longest side to
    /// the square root of 2 times their sum, and `direction` picks one of these ends.
    fn footprint(&mut self, point: Point, gradient: Span, direction: f64) -> f64 {
        let mut step = self.vector(gradient);
        if let Some(face) = point.face {
            let [s, t, out] = on_face(face, self.vector(self.op.coordinate));
            let [ds, dt, dout] = on_face(face, step);
            step = [ds * out - s * dout, dt * out - t * dout, 0.0].map(|d| 0.5 * d / (out * out));
        }
        let texels = step.iter().zip(self.image.size).map(|(step, size)| step * f64::from(size));
        if direction > 0.0 {
            std::f64::consts::SQRT_2 * texels.map(f64::abs).sum::<f64>()
        } else if direction < 0.0 {
            texels.map(f64::abs).fold(0.0, f64::max)
        } else {
            texels.map(|side| side * side).sum::<f64>().sqrt()
        }
    }

    fn clamp_level(&mut self, lod: f64) -> f64 {
        let least = self.op.min_lod.map_or(0.0, |reg| self.float(reg));
        lod.max(least).max(0.0).min(self.image.levels.len() as f64 - 1.0)
    }

    fn sample(&mut self, point: Point, reference: Option<f64>) -> Colour {
        let offset = self.offset(self.op.offset.unwrap_or_default());
        // With one level, and one filter for both directions, no derivative can matter.
        let lod = if self.image.levels.len() == 1 { 0.0 } else { self.lod(point) };
        let level = self.clamp_level(lod);
        if !self.sampler.linear {
            let level = nearest_level(level) as usize;
            let (at, _) = self.locate(point, level, offset, 0.0);
            return self.texel(point, level, at, reference);
        }
        let levels = [(1.0 - level.fract(), level as usize), (level.fract(), level as usize + 1)];
        let levels = levels.into_iter().filter(|level| level.0 != 0.0);
        let colour = blend(
            levels.map(|(weight, level)| (weight, self.filter(point, level, offset, reference))),
        );
        // How comparisons that disagree are weighted is the driver's choice.
        if reference.is_some() && colour[0].fract() != 0.0 && self.alu.drifts() {
            return [self.alu.direction(colour[0]).max(0.0); 4];
        }
        // Filtering runs at the precision of the format.
        let format = self.image.format;
        let error = format.steps().map_or(0.0, |steps| steps.min(255.0).recip());
        // A 16-bit fraction may be filtered as a 16-bit float.
        let is_short = format.texel_bytes() == 2 * format.channels();
        let fraction = format.channel(0).fraction_bits().unwrap_or(if is_short { 10 } else { 23 });
        let ulps = f64::from(1 << (23 - fraction)).max(2.0);
        colour.map(|value| self.alu.approximate(value, ulps, error))
    }

    /// The texel at a point that is first moved back by `shift` texels, and how far into it.
    fn locate(
        &self,
        point: Point,
        level: usize,
        offset: [i64; 3],
        shift: f64,
    ) -> ([i64; 3], [f64; 3]) {
        let size = self.image.level_size(level);
        let mut at = [0; 3];
        let mut fraction = [0.0; 3];
        for axis in 0..self.op.axes() {
            let exact = point.at[axis] * f64::from(size[axis]) - shift;
            let texels = self.snapped(exact);
            at[axis] = i64::from(texels.floor() as i32) + offset[axis];
            fraction[axis] = texels - texels.floor();
        }
        (at, fraction)
    }

    fn filter(
        &mut self,
        point: Point,
        level: usize,
        offset: [i64; 3],
        reference: Option<f64>,
    ) -> Colour {
        let (first, fraction) = self.locate(point, level, offset, 0.5);
        blend((0..1 << self.op.axes()).map(|corner: usize| {
            let is_far = |axis: usize| corner >> axis & 1 == 1;
            let weight =
                |axis: usize| if is_far(axis) { fraction[axis] } else { 1.0 - fraction[axis] };
            let at = [0, 1, 2].map(|axis| first[axis] + i64::from(is_far(axis)));
            ((0..3).map(weight).product(), self.filtered_texel(point, level, at, reference))
        }))
    }

    fn gather(&mut self, point: Point, channel: usize, reference: Option<f64>) -> Colour {
        let offsets = self.op.offset.unwrap_or_default();
        let corners = [(0, [0, 1]), (1, [1, 1]), (2, [1, 0]), (3, [0, 0])];
        corners.map(|(index, corner)| {
            let is_own = offsets.len == 8;
            let offset = self.offset(if is_own { offsets.part(2 * index, 2) } else { offsets });
            let ([x, y, _], _) = self.locate(point, 0, offset, 0.5);
            let [across, down] = if is_own { [0, 0] } else { corner };
            self.filtered_texel(point, 0, [x + across, y + down, 0], reference)[channel]
        })
    }

    /// Like [`Self::texel`], but beyond the edge of a cube's face lies the next face.
    fn filtered_texel(
        &mut self,
        point: Point,
        level: usize,
        at: [i64; 3],
        reference: Option<f64>,
    ) -> Colour {
        let side = i64::from(self.image.level_size(level)[0]);
        let [x, y, _] = at;
        let [near_x, near_y] = [x, y].map(|coordinate| coordinate.clamp(0, side - 1));
        let Some(face) = point.face.filter(|_| (x, y) != (near_x, near_y)) else {
            return self.texel(point, level, at, reference);
        };
        if x != near_x && y != near_y {
            let around = [[near_x, near_y, 0], [x, near_y, 0], [near_x, y, 0]];
            // A driver may mix the three in any way.
            let direction = self.alu.direction(point.at[0]);
            if direction != 0.0 {
                return self.filtered_texel(
                    point,
                    level,
                    around[if direction > 0.0 { 1 } else { 2 }],
                    reference,
                );
            }
            return blend(
                around
                    .into_iter()
                    .map(|at| (1.0 / 3.0, self.filtered_texel(point, level, at, reference))),
            );
        }
        let mut direction = [0.0; 3];
        let centre = |index: i64| (2 * index + 1 - side) as f64 / side as f64;
        for ((axis, sign), along) in FACES[face].into_iter().zip([centre(x), centre(y), 1.0]) {
            direction[axis] = sign * along;
        }
        let (face, there) = project(direction);
        let at = there.map(|along| (along * side as f64).floor() as i64);
        self.texel(Point { face: Some(face), ..point }, level, at, reference)
    }

    /// A texel, wrapped into the image, and compared if there is a reference.
    fn texel(
        &mut self,
        point: Point,
        level: usize,
        at: [i64; 3],
        reference: Option<f64>,
    ) -> Colour {
        let size = self.image.level_size(level).map(i64::from);
        let clamps = self.sampler.clamp || point.face.is_some();
        let mut at = [0, 1, 2].map(|axis| match clamps {
            true => at[axis].clamp(0, size[axis] - 1),
            false => at[axis].rem_euclid(size[axis]),
        });
        at[2] += point.layer + point.face.unwrap_or(0) as i64;
        let cell = texel_cell(self.image, level, at);
        self.alu.undefined_if(cell.is_none());
        let cells = &self.cells[cell.unwrap_or(0)..][..4];
        self.alu.verdict = self.alu.verdict.or(Origin::of_all(cells));
        let colour: Colour = std::array::from_fn(|channel| match self.op.is_float {
            true => float_from_bits(cells[channel].bits, 32),
            false => cells[channel].bits as f64,
        });
        let Some(reference) = reference else { return colour };
        let is_normalized = self.image.format.is_normalized();
        let reference = if is_normalized { reference.clamp(0.0, 1.0) } else { reference };
        [f64::from(u8::from(reference <= colour[0])); 4]
    }
}

/// A half goes down.
fn nearest_level(level: f64) -> f64 {
    (level + 0.5).ceil() - 1.0
}
