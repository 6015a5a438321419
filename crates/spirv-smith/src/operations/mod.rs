//! The table of operations, and the choice of one for a type.

mod composites;
mod conversions;
mod floats;
mod integers;
mod matrices;
mod table;

use spirv_ir::spirv::{Decoration, GlslStd450Op, Op};
use spirv_ir::{Id, OpInfo};

use crate::Features;
use crate::shape::{Bound, Kind, Shape, Value};
use crate::writer::Writer;
pub(crate) use table::{FAMILIES, GLUE};

/// An inexact 16-bit result is scaled by this, which brings its error within the tolerance.
const HALF_SCALE: f64 = 1.0 / 128.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Code {
    Core(Op),
    Glsl(GlslStd450Op),
}

/// What to write: an operation with a result of some shape, on operands of some depth.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub code: Code,
    pub shape: Shape,
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Operation {
    code: Code,
    /// Whether its result can have a shape.
    gives: fn(Shape) -> bool,
    /// `None` if the swarm has no types for its operands, or the result would not be exact.
    write: fn(&mut Writer<'_>, Request) -> Option<Value>,
    is_exact: bool,
}

/// Operations that compilers rewrite into each other.
pub(crate) struct Family {
    pub weight: u32,
    pub needs: Features,
    pub operations: &'static [Operation],
}

impl Writer<'_> {
    /// The result of one of the swarm's operations, if any gives this shape.
    pub(crate) fn computed(&mut self, shape: Shape, depth: u32) -> Option<Value> {
        let fit = self
            .swarm
            .operations
            .iter()
            .copied()
            .filter(|(operation, _)| operation.is_exact && (operation.gives)(shape));
        let operation = self.dice.weighted(fit)?;
        self.operate(operation, shape, depth)
    }

    /// An expression that starts from an operation, and takes a type that suits it.
    pub(crate) fn expression(&mut self) -> Option<()> {
        let operation = self.dice.weighted(self.swarm.operations.iter().copied())?;
        let shape = self.shape_for(operation)?;
        let depth =
            self.dice.below(self.swarm.depth + 1).max(self.dice.below(self.swarm.depth + 1));
        match self.operate(operation, shape, depth) {
            Some(value) if !operation.is_exact => self.observe_inexact(value.id, shape),
            // The others wait for a use, and are observed if they get none.
            Some(value) if self.dice.chance(60) => self.observe(value.id),
            _ => {}
        }
        Some(())
    }

    fn shape_for(&mut self, operation: Operation) -> Option<Shape> {
        let lanes = self.some_lanes();
        let own: Vec<Shape> = self.swarm.scalars.iter().chain([&Shape::BOOL]).copied().collect();
        let others = own
            .iter()
            .filter(|shape| shape.is_int())
            .flat_map(|shape| [shape.as_kind(Kind::Unsigned), shape.as_kind(Kind::Signed)]);
        let others: Vec<Shape> =
            others.chain([Shape::UINT, Shape::INT, Shape::FLOAT, Shape::BOOL]).collect();
        // The swarm's own types go before others, and its own number of lanes before any.
        for scalars in [own, others] {
            for counts in [lanes..=lanes, 1..=4] {
                let shapes = scalars
                    .iter()
                    .flat_map(|scalar| counts.clone().map(move |count| scalar.times(count)));
                let chosen = self.dice.any(shapes.filter(|&shape| (operation.gives)(shape)));
                if chosen.is_some() {
                    return chosen;
                }
            }
        }
        None
    }

    fn operate(&mut self, operation: Operation, shape: Shape, depth: u32) -> Option<Value> {
        let first_new = self.module().inst_count();
        let value = (operation.write)(self, Request { code: operation.code, shape, depth })?;
        let inst = self.module().def(value.id)?;
        if inst.index() >= first_new && (self.is_unwanted)(self.module(), inst) {
            self.builder.module_mut().delete(inst);
            return None;
        }
        Some(if operation.is_exact { self.offer(value) } else { value })
    }

    fn observe_inexact(&mut self, mut value: Id, shape: Shape) {
        if shape.width == 16 {
            let wide = Shape::FLOAT.times(shape.lanes);
            value = self.converted(value, wide);
            value = self.with_constant(Op::FMul, value, wide.bits_of(HALF_SCALE));
        }
        self.observe(value);
    }

    fn emit_as(&mut self, code: Code, ty: Id, operands: &[Id]) -> Id {
        match code {
            Code::Core(op) => self.builder.apply(op, ty, operands),
            Code::Glsl(op) => self.builder.glsl(op, ty, operands),
        }
    }

    /// The requested instruction, for a result that holds no float.
    fn emit(&mut self, request: Request, operands: &[Id]) -> Option<Value> {
        let ty = self.ty(request.shape);
        Some(Value::tame(self.emit_as(request.code, ty, operands)))
    }

    /// The same for one that is undefined for some operands.
    fn emit_partial(&mut self, request: Request, operands: &[Id]) -> Option<Value> {
        self.note_partial(operands);
        self.emit(request, operands)
    }

    /// The requested instruction on floats, if `rule` says that its result is exact. Operands are
    /// tamed where that helps.
    fn emit_exact<const N: usize>(
        &mut self,
        request: Request,
        mut operands: [Value; N],
        rule: impl Fn([Bound; N]) -> Bound,
    ) -> Option<Value> {
        let width = request.shape.width;
        let bound_of = |operands: &[Value; N]| rule(operands.map(|operand| operand.bound));
        for position in 0..N {
            if !bound_of(&operands).fits(width)
                && self.module().value_numeric(operands[position].id).is_some()
            {
                operands[position] = self.tamed(operands[position]);
            }
        }
        let bound = Some(bound_of(&operands)).filter(|bound| bound.fits(width))?;
        let id = self.emit(request, &operands.map(|operand| operand.id))?.id;
        self.decorate_float(
            request,
            id,
            operands.iter().fold(bound, |all, operand| all.or(operand.bound)),
        );
        Some(Value { id, bound })
    }

    /// `bound` holds for the result and all operands.
    fn decorate_float(&mut self, request: Request, id: Id, bound: Bound) {
        let is_arithmetic = match request.code {
            Code::Core(op) => op == Op::FNegate || op.is_within(Op::FAdd, Op::Dot),
            Code::Glsl(_) => false,
        };
        if is_arithmetic && self.dice.chance(self.swarm.chances.precise) {
            self.builder.decorate(id, Decoration::NoContraction, &[]);
        }
        if request.shape.width == 32
            && bound.summed(4).fits(16)
            && self.dice.chance(self.swarm.chances.relaxed)
        {
            self.builder.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
    }
}
