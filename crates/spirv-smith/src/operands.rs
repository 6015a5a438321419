//! Where values come from, and where they end.

use spirv_ir::spirv::{GlslStd450Op, Op};
use spirv_ir::{Id, Type};

use crate::Features;
use crate::shape::{Bound, Kind, Shape, Value};
use crate::tables::Table;
use crate::writer::Writer;

/// The most parts of one aggregate that go to slots.
const OBSERVED_PARTS: u32 = 4;

/// A way to a value that computes nothing new.
pub(crate) type Source = fn(&mut Writer<'_>, Shape) -> Option<Value>;

/// With their usual weights.
pub(crate) const SOURCES: [(Source, u32); 8] = [
    (|writer, shape| Some(writer.constant(shape)), 1),
    (|writer, shape| writer.reused_number(shape), 8),
    (|writer, shape| Some(Value::tame(writer.uniform_input(shape))), 3),
    (|writer, shape| Some(Value::tame(writer.varying_input(shape))), 3),
    (
        |writer, shape| {
            writer
                .swarm
                .has(Features::SPECIALIZATION)
                .then(|| Value::tame(writer.spec_expression(shape, 2)))
        },
        4,
    ),
    (|writer, shape| writer.loaded_number(shape), 5),
    (|writer, shape| writer.stage_input(shape).map(Value::tame), 1),
    (|writer, shape| writer.ranged(shape).map(Value::tame), 2),
];

impl Writer<'_> {
    /// A scalar or vector, computed by at most `depth` levels of operations.
    pub(crate) fn number(&mut self, shape: Shape, depth: u32) -> Value {
        let is_nested =
            depth > 0 && (shape.kind == Kind::Bool || self.dice.chance(self.swarm.chances.nesting));
        let computed = if is_nested { self.computed(shape, depth - 1) } else { None };
        computed.unwrap_or_else(|| self.leaf(shape))
    }

    pub(crate) fn leaf(&mut self, shape: Shape) -> Value {
        for _ in 0..2 {
            let source = self.dice.weighted(self.swarm.sources.iter().copied());
            if let Some(value) = source.and_then(|source| source(self, shape)) {
                return value;
            }
        }
        let reused = self.dice.chance(60).then(|| self.reused_number(shape)).flatten();
        reused.unwrap_or_else(|| Value::tame(self.varying_input(shape)))
    }

    /// A constant with a chance in percent, and else any number.
    pub(crate) fn constant_or_number(&mut self, shape: Shape, depth: u32, chance: u32) -> Value {
        if self.dice.chance(chance) { self.constant(shape) } else { self.number(shape, depth) }
    }

    /// These lanes as a constant with a chance in percent, and else as an input.
    pub(crate) fn constant_or_input(&mut self, shape: Shape, lanes: Vec<u64>, chance: u32) -> Id {
        if self.dice.chance(chance) {
            self.constant_with(shape, &lanes)
        } else {
            self.input(shape, &[lanes])
        }
    }

    /// The operands of an operation on two. Most rewrites need a constant, or one value twice.
    pub(crate) fn pair(&mut self, shapes: [Shape; 2], depth: u32) -> [Value; 2] {
        if self.dice.chance(self.swarm.chances.constant) {
            let is_first = self.dice.chance(35);
            let [constant_shape, other_shape] =
                if is_first { shapes } else { [shapes[1], shapes[0]] };
            let other = self.constant_or_number(other_shape, depth, 8);
            let constant = self.constant(constant_shape);
            return if is_first { [constant, other] } else { [other, constant] };
        }
        let first = self.number(shapes[0], depth);
        let repeats = shapes[0] == shapes[1] && self.dice.chance(self.swarm.chances.repeat);
        [first, if repeats { first } else { self.number(shapes[1], depth) }]
    }

    /// A value of any type that may be stored or passed on.
    pub(crate) fn tame(&mut self, ty: Id, depth: u32) -> Id {
        match Shape::of(self.module(), ty) {
            Some(shape) => self.tame_number(shape, depth),
            None if self.module().is_pointer_type(ty) => self.pointer_value(depth),
            None => self.aggregate(ty, depth),
        }
    }

    pub(crate) fn tame_number(&mut self, shape: Shape, depth: u32) -> Id {
        let value = self.number(shape, depth);
        self.tamed(value).id
    }

    /// A float, rounded and clamped as far as it takes.
    pub(crate) fn tamed(&mut self, mut value: Value) -> Value {
        use GlslStd450Op::{Ceil, Floor, RoundEven, Trunc};
        if value.bound.grain < Bound::TAME.grain {
            let rounding = self.dice.pick(&[Floor, Ceil, Trunc, RoundEven]);
            value = Value {
                id: self.builder.glsl(rounding, self.type_of(value.id), &[value.id]),
                bound: value.bound.whole(),
            };
        }
        if value.bound.magnitude > Bound::TAME.magnitude {
            value = self.clamped(value, -Bound::TAME.magnitude, Bound::TAME.magnitude);
        }
        value
    }

    /// Makes a value one that later code may use.
    pub(crate) fn offer(&mut self, value: Value) -> Value {
        self.body.pool.push(value);
        value
    }

    /// An earlier value of a type. The latest are the likeliest.
    pub(crate) fn reused(&mut self, ty: Id, most: Bound) -> Option<Value> {
        let module = self.builder.module();
        let fits =
            |value: &&Value| module.type_of(value.id) == Some(ty) && value.bound.is_within(most);
        let reach = self.dice.pick(&[2, 6, 30]);
        self.dice.any(self.body.pool.iter().rev().filter(fits).take(reach).copied())
    }

    fn reused_number(&mut self, shape: Shape) -> Option<Value> {
        let ty = self.ty(shape);
        self.reused(ty, Bound::new(f64::MAX, i32::MIN))
    }

    fn uniform_input(&mut self, shape: Shape) -> Id {
        let lanes = self.lanes(shape);
        let input = self.input(shape, &[lanes]);
        self.offer(Value::tame(input)).id
    }

    fn varying_input(&mut self, shape: Shape) -> Id {
        let values: Vec<Vec<u64>> =
            (0..self.swarm.invocations).map(|_| self.lanes(shape)).collect();
        let input = self.input(shape, &values);
        self.offer(Value::tame(input)).id
    }

    /// A value that we know and a compiler does not: one for all invocations, or one for each.
    pub(crate) fn input(&mut self, shape: Shape, values: &[Vec<u64>]) -> Id {
        if !self.is_storable(shape) {
            return self.narrowed_input(shape, values);
        }
        let table =
            self.dice.pick(&[Table::Storage, Table::Uniform, Table::Uniform, Table::PushConstants]);
        let is_fit =
            self.has_room(table, shape) && (table != Table::PushConstants || values.len() == 1);
        let member = self.add_member(if is_fit { table } else { Table::Storage }, shape, values);
        let pointer = self.point_at(member);
        self.builder.load(pointer)
    }

    /// What no buffer can hold comes from 32 bits.
    fn narrowed_input(&mut self, shape: Shape, values: &[Vec<u64>]) -> Id {
        let kind = if shape.kind == Kind::Bool { Kind::Unsigned } else { shape.kind };
        let wide = Shape::scalar(kind, 32).times(shape.lanes);
        let widen = |&bits: &u64| {
            if shape.is_float() {
                wide.bits_of(half::f16::from_bits(bits as u16).to_f64())
            } else {
                bits
            }
        };
        let values: Vec<Vec<u64>> =
            values.iter().map(|lanes| lanes.iter().map(widen).collect()).collect();
        let input = self.input(wide, &values);
        self.converted(input, shape)
    }

    /// A value as another width, or between booleans and integers.
    pub(crate) fn converted(&mut self, value: Id, to: Shape) -> Id {
        let from = self.shape_of(value);
        match (from.kind, to.kind) {
            _ if from == to => value,
            (Kind::Bool, _) => {
                let [one, zero] = [1.0, 0.0].map(|number| self.splat_of(to, number));
                self.builder.select(value, one, zero)
            }
            (_, Kind::Bool) => self.with_constant(Op::INotEqual, value, 0),
            (_, Kind::Float) => self.apply(Op::FConvert, to, &[value]),
            _ if from.width == to.width => self.apply(Op::Bitcast, to, &[value]),
            (_, Kind::Unsigned) => self.apply(Op::UConvert, to, &[value]),
            _ => self.apply(Op::SConvert, to, &[value]),
        }
    }

    /// An integer whose range or bits a compiler can infer.
    fn ranged(&mut self, shape: Shape) -> Option<Id> {
        shape.is_int().then_some(())?;
        let value = self.varying_input(shape);
        let low_bits = u64::from(self.dice.between(1, shape.width - 1));
        let ranged = match self.dice.below(6) {
            0 | 1 => self.with_constant(Op::BitwiseAnd, value, (1 << low_bits) - 1),
            2 => self.with_constant(Op::ShiftRightLogical, value, low_bits),
            3 => self.with_constant(Op::ShiftLeftLogical, value, low_bits),
            4 => self.with_constant(Op::BitwiseOr, value, 1 << low_bits),
            _ => {
                let is_set = self.converted(value, shape.bools());
                self.converted(is_set, shape)
            }
        };
        Some(self.offer(Value::tame(ranged)).id)
    }

    /// Sends a value to a slot of its own.
    pub(crate) fn observe(&mut self, value: Id) {
        let ty = self.type_of(value);
        match Shape::of(self.module(), ty) {
            Some(shape) => {
                let wide = if shape.kind == Kind::Bool {
                    Shape::UINT.times(shape.lanes)
                } else {
                    Shape { width: 32, ..shape }
                };
                let stored = if self.is_storable(shape) { shape } else { wide };
                let converted = self.converted(value, stored);
                let slot = self.new_slot(stored);
                self.builder.store(slot, converted);
            }
            None if matches!(self.module().ty(ty), Type::Pointer(..)) => {
                let pointee = self.builder.load(value);
                self.observe(pointee);
            }
            None => self.observe_parts(value, ty),
        }
    }

    fn observe_parts(&mut self, aggregate: Id, ty: Id) {
        let mut seen: Vec<Vec<u32>> = Vec::new();
        for _ in 0..self.dice.between(1, OBSERVED_PARTS) {
            let Some(path) = self.path_to_number(ty).filter(|path| !seen.contains(path)) else {
                continue;
            };
            let part = self.builder.extract(aggregate, &path);
            self.observe(part);
            seen.push(path);
        }
    }

    /// Observes the values from `start` on in the pool that nothing uses.
    pub(crate) fn observe_unused(&mut self, start: usize) {
        for position in (start..self.body.pool.len()).rev() {
            let id = self.body.pool[position].id;
            if self.module().plain_uses(id).next().is_none() && !self.body.variables.contains(&id) {
                self.observe(id);
            }
        }
    }
}
