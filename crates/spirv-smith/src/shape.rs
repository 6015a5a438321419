//! The types of numbers, and what is known of a float's value.

use spirv_ir::{Id, Module, NumericKind};

use crate::Features;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
}

/// A scalar or vector type, which need not be declared yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub kind: Kind,
    pub width: u32,
    pub lanes: u32,
}

impl Shape {
    pub(crate) const BOOL: Shape = Shape::scalar(Kind::Bool, 1);
    pub(crate) const UINT: Shape = Shape::scalar(Kind::Unsigned, 32);
    pub(crate) const INT: Shape = Shape::scalar(Kind::Signed, 32);
    pub(crate) const FLOAT: Shape = Shape::scalar(Kind::Float, 32);

    pub(crate) const fn scalar(kind: Kind, width: u32) -> Shape {
        Shape { kind, width, lanes: 1 }
    }

    pub(crate) fn of(module: &Module, ty: Id) -> Option<Shape> {
        let numeric = module.numeric(ty)?;
        let kind = match numeric.kind {
            NumericKind::Bool => Kind::Bool,
            NumericKind::Int if numeric.signed => Kind::Signed,
            NumericKind::Int => Kind::Unsigned,
            NumericKind::Float => Kind::Float,
        };
        Some(Shape { kind, width: numeric.width, lanes: numeric.count })
    }

    pub(crate) fn times(self, lanes: u32) -> Shape {
        Shape { lanes, ..self }
    }

    pub(crate) fn lane(self) -> Shape {
        self.times(1)
    }

    pub(crate) fn as_kind(self, kind: Kind) -> Shape {
        Shape { kind, ..self }
    }

    pub(crate) fn bools(self) -> Shape {
        Shape::BOOL.times(self.lanes)
    }

    pub(crate) fn is_int(self) -> bool {
        matches!(self.kind, Kind::Unsigned | Kind::Signed)
    }

    pub(crate) fn is_float(self) -> bool {
        self.kind == Kind::Float
    }

    /// All bits of one lane.
    pub(crate) fn ones(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub(crate) fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }

    pub(crate) fn lane_bytes(self) -> u32 {
        self.width / 8
    }

    /// What it takes to compute with it.
    pub(crate) fn feature(self) -> Features {
        match (self.is_float(), self.width) {
            (false, 8) => Features::INT8,
            (false, 16) => Features::INT16,
            (false, 64) => Features::INT64,
            (true, 16) => Features::FLOAT16,
            (true, 64) => Features::FLOAT64,
            _ => Features::empty(),
        }
    }

    /// What it takes to keep it in a buffer.
    pub(crate) fn storage_feature(self) -> Features {
        match self.width {
            8 => Features::STORAGE8,
            16 => Features::STORAGE16,
            _ => Features::empty(),
        }
    }

    /// The bits of one lane that holds a number.
    pub(crate) fn bits_of(self, value: f64) -> u64 {
        match (self.kind, self.width) {
            (Kind::Float, 16) => half::f16::from_f64(value).to_bits().into(),
            (Kind::Float, 32) => (value as f32).to_bits().into(),
            (Kind::Float, _) => value.to_bits(),
            _ => value as i64 as u64 & self.ones(),
        }
    }

    /// The bytes of some lanes in memory.
    pub(crate) fn bytes(self, lanes: &[u64]) -> Vec<u8> {
        lanes
            .iter()
            .flat_map(|bits| bits.to_le_bytes().into_iter().take(self.lane_bytes() as usize))
            .collect()
    }
}

/// What holds of every float in a value, and of each term that a compiler may regroup it into: it is
/// a multiple of 2 to the `grain`, and no further from 0 than `magnitude`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bound {
    pub magnitude: f64,
    pub grain: i32,
}

impl Bound {
    /// That of all that is kept in memory, in aggregates and in phis. The product of two such floats
    /// is exact even in 16 bits. Values that hold no float have it too.
    pub(crate) const TAME: Bound = Bound::new(8.0, -2);
    /// That of a result which is only right within a tolerance, and so is of no further use.
    pub(crate) const INEXACT: Bound = Bound::new(f64::INFINITY, 0);

    pub(crate) const fn new(magnitude: f64, grain: i32) -> Bound {
        Bound { magnitude, grain }
    }

    pub(crate) fn of(value: f64) -> Bound {
        let grain =
            (-16..16).take_while(|&grain| (value / 2_f64.powi(grain)).fract() == 0.0).last();
        Bound::new(value.abs(), grain.unwrap_or(-64))
    }

    pub(crate) fn plus(self, other: Bound) -> Bound {
        Bound::new(self.magnitude + other.magnitude, self.grain.min(other.grain))
    }

    pub(crate) fn times(self, other: Bound) -> Bound {
        Bound::new(self.magnitude * other.magnitude, self.grain + other.grain)
    }

    /// Of a sum of this many such terms.
    pub(crate) fn summed(self, count: u32) -> Bound {
        Bound::new(self.magnitude * f64::from(count), self.grain)
    }

    pub(crate) fn or(self, other: Bound) -> Bound {
        Bound::new(self.magnitude.max(other.magnitude), self.grain.min(other.grain))
    }

    /// One that holds wherever any of these does.
    pub(crate) fn of_all(bounds: impl Iterator<Item = Bound>) -> Bound {
        bounds.fold(Bound::new(0.0, 0), Bound::or)
    }

    /// After rounding to a whole number.
    pub(crate) fn whole(self) -> Bound {
        Bound::new(self.magnitude.ceil(), 0)
    }

    pub(crate) fn is_within(self, other: Bound) -> bool {
        self.magnitude <= other.magnitude && self.grain >= other.grain
    }

    /// Whether floats of a width hold all such values, far from their least and greatest. The wider
    /// ones keep some digits in hand for the terms that a removed guard no longer hides.
    pub(crate) fn fits(self, width: u32) -> bool {
        let (digits, range) = match width {
            16 => (11, 10),
            32 => (21, 24),
            _ => (36, 40),
        };
        self.grain >= -range && self.magnitude <= 2_f64.powi((self.grain + digits).min(range))
    }
}

/// A value that code may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub id: Id,
    pub bound: Bound,
}

impl Value {
    pub(crate) fn tame(id: Id) -> Value {
        Value { id, bound: Bound::TAME }
    }
}
