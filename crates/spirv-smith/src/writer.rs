//! The state of one shader while it is written.

use rustc_hash::FxHashMap;
use spirv_interp::interface::Setup;
use spirv_ir::spirv::{BuiltIn, Capability, Decoration, Op};
use spirv_ir::{Builder, Id, Inst, Module, Position, Section};

use crate::Features;
use crate::control::{Body, Helper};
use crate::dice::Dice;
use crate::guards::Guard;
use crate::images::Picture;
use crate::memory::Memory;
use crate::shape::{Kind, Shape};
use crate::swarm::Swarm;
use crate::tables::Tables;

pub(crate) struct Writer<'a> {
    pub builder: Builder<'a>,
    pub dice: Dice,
    pub swarm: Swarm,
    pub is_unwanted: &'a dyn Fn(&Module, Inst) -> bool,
    pub setup: Setup,
    pub used: Features,
    types: FxHashMap<Shape, Id>,

    /// The function that is being written.
    pub body: Body,
    pub helpers: Vec<Helper>,
    pub tables: Tables,
    pub memory: Memory,
    pub pictures: Vec<Picture>,
    pub built_ins: Vec<(BuiltIn, Id)>,
    /// The structs, arrays and matrices that variables and parameters may have.
    pub aggregates: Vec<Id>,
    /// The least length of each array whose length is specialized.
    pub specialized_lengths: FxHashMap<Id, u32>,
    pub specialization_ids: u32,
    /// The latest constants, to which new ones may be related.
    pub recent: Vec<u64>,

    pub guards: Vec<Guard>,
    pub partial_operations: usize,
    /// Integer results that get a decoration if they and their operands turn out to be small.
    pub decorations_if_small: Vec<(Id, Decoration)>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        module: &'a mut Module,
        dice: Dice,
        swarm: Swarm,
        is_unwanted: &'a dyn Fn(&Module, Inst) -> bool,
    ) -> Writer<'a> {
        Writer {
            builder: Builder::new(module),
            used: Features::of_version(swarm.version),
            dice,
            swarm,
            is_unwanted,
            setup: Setup::default(),
            types: FxHashMap::default(),
            body: Body::default(),
            helpers: Vec::new(),
            tables: Tables::default(),
            memory: Memory::default(),
            pictures: Vec::new(),
            built_ins: Vec::new(),
            aggregates: Vec::new(),
            specialized_lengths: FxHashMap::default(),
            specialization_ids: 0,
            recent: Vec::new(),
            guards: Vec::new(),
            partial_operations: 0,
            decorations_if_small: Vec::new(),
        }
    }

    pub(crate) fn module(&self) -> &Module {
        self.builder.module()
    }

    pub(crate) fn type_of(&self, value: Id) -> Id {
        self.module().type_of(value).expect("it is a value")
    }

    pub(crate) fn shape_of(&self, value: Id) -> Shape {
        Shape::of(self.module(), self.type_of(value)).expect("it is a scalar or a vector")
    }

    pub(crate) fn add_to(&mut self, section: Section, op: Op, operands: &[u32]) {
        self.builder.module_mut().insert_statement(Position::Section(section), op, operands);
    }

    pub(crate) fn require(&mut self, capability: Capability) {
        self.builder.require_capability(capability);
    }

    /// The type of a shape, with the capability that it needs.
    pub(crate) fn ty(&mut self, shape: Shape) -> Id {
        if let Some(&ty) = self.types.get(&shape) {
            return ty;
        }
        self.used |= shape.feature();
        match shape.feature() {
            Features::INT8 => self.require(Capability::Int8),
            Features::INT16 => self.require(Capability::Int16),
            Features::INT64 => self.require(Capability::Int64),
            Features::FLOAT16 => self.require(Capability::Float16),
            Features::FLOAT64 => self.require(Capability::Float64),
            _ => {}
        }
        let scalar = match shape.kind {
            Kind::Bool => self.builder.bool_type(),
            Kind::Float => self.builder.float_type(shape.width),
            kind => self.builder.int_type(shape.width, kind == Kind::Signed),
        };
        let ty = self.builder.vector_type(scalar, shape.lanes);
        self.types.insert(shape, ty);
        ty
    }

    /// An instruction on ids whose result has a shape.
    pub(crate) fn apply(&mut self, op: Op, shape: Shape, operands: &[Id]) -> Id {
        let ty = self.ty(shape);
        self.builder.apply(op, ty, operands)
    }

    /// The constant with the same bits in each lane.
    pub(crate) fn splat(&mut self, shape: Shape, bits: u64) -> Id {
        let ty = self.ty(shape);
        self.builder.constant(ty, bits)
    }

    pub(crate) fn splat_of(&mut self, shape: Shape, value: f64) -> Id {
        self.splat(shape, shape.bits_of(value))
    }

    /// An operation between a value and a constant of its shape.
    pub(crate) fn with_constant(&mut self, op: Op, value: Id, bits: u64) -> Id {
        let constant = self.splat(self.shape_of(value), bits);
        self.builder.binary(op, value, constant)
    }

    /// One of the swarm's scalar types that suits, or else `usual`.
    pub(crate) fn some_scalar(&mut self, suits: impl Fn(Shape) -> bool, usual: Shape) -> Shape {
        self.dice
            .any(self.swarm.scalars.iter().copied().filter(|&shape| suits(shape)))
            .unwrap_or(usual)
    }

    pub(crate) fn some_int(&mut self) -> Shape {
        self.some_scalar(Shape::is_int, Shape::UINT)
    }

    pub(crate) fn some_float(&mut self) -> Shape {
        self.some_scalar(Shape::is_float, Shape::FLOAT)
    }

    pub(crate) fn some_lanes(&mut self) -> u32 {
        self.dice.pick(&self.swarm.lanes)
    }

    /// A scalar or vector of numbers.
    pub(crate) fn some_shape(&mut self) -> Shape {
        self.dice.pick(&self.swarm.scalars).times(self.some_lanes())
    }

    /// Draws whether a variable or member of a type gets `RelaxedPrecision`.
    pub(crate) fn draw_relaxed(&mut self, ty: Id) -> bool {
        let is_float =
            Shape::of(self.module(), ty).is_some_and(|shape| shape.lane() == Shape::FLOAT);
        is_float && self.dice.chance(self.swarm.chances.relaxed)
    }

    /// The same integers, now and then with the other signedness.
    pub(crate) fn either_sign(&mut self, shape: Shape) -> Shape {
        if !self.dice.chance(self.swarm.chances.mixed_signs) {
            return shape;
        }
        self.used |= Features::MIXED_SIGNS;
        shape.as_kind(if shape.kind == Kind::Signed { Kind::Unsigned } else { Kind::Signed })
    }
}
