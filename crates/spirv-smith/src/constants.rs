//! Numbers at which compilers go wrong, and the constants that hold them.

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Word};

use crate::Features;
use crate::shape::{Bound, Kind, Shape, Value};
use crate::writer::Writer;

const RECENT: usize = 4;

impl Writer<'_> {
    /// The bits of one integer.
    pub(crate) fn integer(&mut self, shape: Shape) -> u64 {
        let dice = &mut self.dice;
        let power = 1_u64 << dice.below(shape.width);
        let bits = match dice.below(12) {
            _ if dice.chance(self.swarm.chances.identity) => dice.pick(&[0, 1, u64::MAX]),
            0 | 1 => dice.below(10).into(),
            2 => u64::from(dice.below(10)).wrapping_neg(),
            3 | 4 => shape.sign_bit().wrapping_add(dice.pick(&[0, 0, 0, 1, u64::MAX, u64::MAX])),
            5 => power,
            6 => dice.pick(&[power - 1, power + 1, power.wrapping_neg(), !power]),
            // The ends of the narrower types.
            7 => {
                (1_u64 << dice.pick(&[7, 8, 15, 16, 24, 31, 32])).wrapping_sub(dice.below(2).into())
            }
            8 => dice.bits() & dice.bits() >> dice.below(64),
            9 if !self.recent.is_empty() => {
                let other = dice.pick(&self.recent);
                dice.pick(&[
                    other,
                    other,
                    !other,
                    other.wrapping_neg(),
                    other.wrapping_add(1),
                    other.wrapping_sub(1),
                ])
            }
            10 => 0xFF << (8 * dice.below(shape.width / 8)),
            _ => dice.bits(),
        };
        self.recent.insert(0, bits);
        self.recent.truncate(RECENT);
        bits & shape.ones()
    }

    /// A float within [`Bound::TAME`].
    pub(crate) fn tame_float(&mut self) -> f64 {
        let magnitude = match self.dice.below(4) {
            _ if self.dice.chance(self.swarm.chances.identity) => self.dice.pick(&[0.0, 1.0]),
            0 => self.dice.pick(&[0.25, 0.5, 1.0, 2.0, 4.0, 8.0]),
            1 => f64::from(self.dice.below(9)),
            _ => f64::from(self.dice.below(33)) / 4.0,
        };
        if self.dice.chance(35) { -magnitude } else { magnitude }
    }

    /// The lanes of any value of a shape. Floats are tame.
    pub(crate) fn lanes(&mut self, shape: Shape) -> Vec<u64> {
        self.lanes_by(shape, &|writer| match shape.kind {
            Kind::Bool => writer.dice.below(2).into(),
            Kind::Float => shape.bits_of(writer.tame_float()),
            _ => writer.integer(shape),
        })
    }

    /// Lanes are often all the same, as many rewrites of vectors need.
    pub(crate) fn lanes_by(&mut self, shape: Shape, lane: &dyn Fn(&mut Self) -> u64) -> Vec<u64> {
        if self.dice.chance(40) {
            return vec![lane(self); shape.lanes as usize];
        }
        (0..shape.lanes).map(|_| lane(self)).collect()
    }

    /// The constant with these lanes. Zeros are spelled as null now and then.
    pub(crate) fn constant_with(&mut self, shape: Shape, lanes: &[u64]) -> Id {
        let ty = self.ty(shape);
        if lanes.iter().all(|&bits| bits == 0) && self.dice.chance(25) {
            return self.builder.declare(Op::ConstantNull, ty, &[]);
        }
        if let &[bits] = lanes {
            return self.builder.constant(ty, bits);
        }
        let parts: Vec<Id> =
            lanes.iter().map(|&bits| self.constant_with(shape.lane(), &[bits])).collect();
        self.builder.composite_constant(ty, &parts)
    }

    pub(crate) fn constant(&mut self, shape: Shape) -> Value {
        if !shape.is_float() {
            let lanes = self.lanes(shape);
            return Value::tame(self.constant_with(shape, &lanes));
        }
        let wide = [0.125, -0.0625, 10.0, 16.0, -32.0, 100.0, 255.0, 256.0, -1024.0];
        let first = if self.dice.chance(10) { self.dice.pick(&wide) } else { self.tame_float() };
        let is_splat = self.dice.chance(40) || !Bound::of(first).or(Bound::TAME).fits(shape.width);
        let values: Vec<f64> = (0..shape.lanes)
            .map(|lane| if lane == 0 || is_splat { first } else { self.tame_float() })
            .collect();
        let lanes: Vec<u64> = values.iter().map(|&value| shape.bits_of(value)).collect();
        let bound = Bound::of_all(values.iter().map(|&value| Bound::of(value)));
        Value { id: self.constant_with(shape, &lanes), bound }
    }

    /// A specialization constant with these lanes: its default, or else what the inputs give it.
    pub(crate) fn specialized(&mut self, shape: Shape, lanes: &[u64]) -> Id {
        self.used |= Features::SPECIALIZATION;
        let ty = self.ty(shape);
        let &[bits] = lanes else {
            let part = |&bits: &u64| {
                let lane = if self.dice.chance(60) {
                    self.specialized(shape.lane(), &[bits])
                } else {
                    self.splat(shape.lane(), bits)
                };
                Word::Id(lane)
            };
            let parts: Vec<Word> = lanes.iter().map(part).collect();
            return self.builder.declare_anew(Op::SpecConstantComposite, ty, &parts);
        };
        let is_overridden = self.dice.chance(25);
        let default = if is_overridden { self.lanes(shape)[0] } else { bits };
        self.spec_constant(shape, default, is_overridden.then_some(bits))
    }

    pub(crate) fn spec_constant(&mut self, shape: Shape, default: u64, given: Option<u64>) -> Id {
        let ty = self.ty(shape);
        let id = match (shape.kind, default) {
            (Kind::Bool, 0) => self.builder.declare_anew(Op::SpecConstantFalse, ty, &[]),
            (Kind::Bool, _) => self.builder.declare_anew(Op::SpecConstantTrue, ty, &[]),
            _ => {
                self.builder.declare_anew(Op::SpecConstant, ty, &self.builder.literal(ty, default))
            }
        };
        self.builder.decorate(id, Decoration::SpecId, &[self.specialization_ids]);
        self.setup.specializations.extend(given.map(|bits| (self.specialization_ids, bits)));
        self.specialization_ids += 1;
        id
    }

    /// A tame constant that is made by specialization, or of plain ones as if it were.
    pub(crate) fn spec_expression(&mut self, shape: Shape, depth: u32) -> Id {
        if depth > 0 && self.swarm.has(Features::SPEC_OPERATIONS) && self.dice.chance(70) {
            self.used |= Features::SPEC_OPERATIONS;
            let (op, operands) = self.spec_operation(shape, depth - 1);
            let ty = self.ty(shape);
            return self.builder.declare_anew(
                Op::SpecConstantOp,
                ty,
                &[&[Word::Literal(op as u32)], &operands[..]].concat(),
            );
        }
        let lanes = self.lanes(shape);
        if depth > 0 || self.dice.chance(50) {
            self.specialized(shape, &lanes)
        } else {
            self.constant_with(shape, &lanes)
        }
    }

    fn spec_operation(&mut self, shape: Shape, depth: u32) -> (Op, Vec<Word>) {
        let (op, shapes, literals) = match (self.dice.below(10), shape.kind) {
            (0, _) => (Op::Select, vec![shape.bools(), shape, shape], vec![]),
            (1, _) if shape.lanes == 1 => {
                (Op::CompositeExtract, vec![shape.times(3)], vec![self.dice.below(3)])
            }
            (1, _) => {
                (Op::CompositeInsert, vec![shape.lane(), shape], vec![self.dice.below(shape.lanes)])
            }
            (2, _) if shape.lanes > 1 => (
                Op::VectorShuffle,
                vec![shape, shape.times(2)],
                (0..shape.lanes).map(|_| self.dice.below(shape.lanes + 2)).collect(),
            ),
            (3..=5, Kind::Signed | Kind::Unsigned) => {
                return self.partial_spec_operation(shape, depth);
            }
            _ => {
                let (op, shapes) = self.total_spec_operation(shape);
                (op, shapes, vec![])
            }
        };
        let operands: Vec<Word> =
            shapes.into_iter().map(|shape| self.spec_expression(shape, depth).into()).collect();
        (op, operands.into_iter().chain(literals.into_iter().map(Word::Literal)).collect())
    }

    /// An operation that any operands suit, and their shapes.
    fn total_spec_operation(&mut self, shape: Shape) -> (Op, Vec<Shape>) {
        use Op::*;
        let is_other_width =
            |other: Shape| other.width != shape.width && other.is_float() == shape.is_float();
        let other = self.some_scalar(is_other_width, shape.lane()).times(shape.lanes);
        match shape.kind {
            Kind::Bool if self.dice.chance(60) => {
                let ints = self.some_int().times(shape.lanes);
                let signed = [SLessThan, SGreaterThan, SLessThanEqual, SGreaterThanEqual, IEqual];
                let unsigned =
                    [ULessThan, UGreaterThan, ULessThanEqual, UGreaterThanEqual, INotEqual];
                (self.dice.pick(&[signed, unsigned].concat()), vec![ints, self.either_sign(ints)])
            }
            Kind::Bool if self.dice.chance(25) => (LogicalNot, vec![shape]),
            Kind::Bool => (
                self.dice.pick(&[LogicalOr, LogicalAnd, LogicalEqual, LogicalNotEqual]),
                vec![shape; 2],
            ),
            Kind::Float if other != shape && self.dice.chance(50) => (FConvert, vec![other]),
            Kind::Float if shape.width == 32 => (QuantizeToF16, vec![shape]),
            Kind::Float => (Select, vec![shape.bools(), shape, shape]),
            Kind::Unsigned
                if other != shape && self.swarm.is_at_least(4) && self.dice.chance(20) =>
            {
                (UConvert, vec![other])
            }
            _ if other != shape && self.dice.chance(20) => (SConvert, vec![other]),
            _ if self.dice.chance(20) => {
                (self.dice.pick(&[SNegate, Not]), vec![self.either_sign(shape)])
            }
            _ => (
                self.dice.pick(&[IAdd, ISub, IMul, BitwiseOr, BitwiseXor, BitwiseAnd]),
                vec![shape, self.either_sign(shape)],
            ),
        }
    }

    /// No guard can be taken from a constant that a type may use, so the second operand is plain.
    fn partial_spec_operation(&mut self, shape: Shape, depth: u32) -> (Op, Vec<Word>) {
        use Op::*;
        let divisions =
            if shape.kind == Kind::Unsigned { [UDiv, UMod, UDiv] } else { [SDiv, SRem, SMod] };
        let op = self.dice.pick(
            &[divisions, [ShiftLeftLogical, ShiftRightLogical, ShiftRightArithmetic]].concat(),
        );
        let first = match op {
            SRem | SMod => {
                let lanes =
                    self.lanes_by(shape, &|writer| writer.integer(shape) & !shape.sign_bit());
                self.constant_with(shape, &lanes)
            }
            _ => self.spec_expression(shape, depth),
        };
        let second = self.lanes_by(shape, &|writer| writer.dice.between(1, shape.width - 1).into());
        (op, vec![first.into(), self.constant_with(shape, &second).into()])
    }
}
