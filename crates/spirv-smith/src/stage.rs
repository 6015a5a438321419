//! The whole shader, and what its stage takes and gives.

use spirv_interp::interface::{Format, Location};
use spirv_ir::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel,
    Op, StorageClass,
};
use spirv_ir::{Function, Id, Section, string_words};

use crate::Features;
use crate::memory::{Place, Root};
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

/// Every device has this many.
const MOST_LOCATIONS: u32 = 8;
const TARGET_HEIGHT: u32 = 2;

impl Writer<'_> {
    pub(crate) fn shader(&mut self) -> Result<(), String> {
        self.require(Capability::Shader);
        self.declare_aggregates();
        self.declare_memory();
        self.declare_workgroup_place();
        let helpers = self.dice.pick(&[0, 0, 0, 1, 1, 2, 3]);
        let share = self.swarm.size / (2 * helpers + 3);
        (0..helpers).for_each(|_| self.write_helper(share));
        let main = self.write_main(self.swarm.size - helpers * share);

        self.declare_tables();
        self.declare_memory_model();
        self.declare_entry_point(main);
        self.declare_execution(main);
        self.fill_buffers()?;
        self.setup = std::mem::take(&mut self.setup)
            .fitted_to(self.module())
            .map_err(|error| error.to_string())?;
        Ok(())
    }

    fn declare_memory_model(&mut self) {
        let has_addresses = self.used.contains(Features::ADDRESSES);
        let addressing = if has_addresses {
            AddressingModel::PhysicalStorageBuffer64
        } else {
            AddressingModel::Logical
        };
        self.add_to(
            Section::MemoryModel,
            Op::MemoryModel,
            &[addressing as u32, MemoryModel::GLSL450 as u32],
        );
    }

    fn declare_entry_point(&mut self, main: Function) {
        let module = self.module();
        let id = module.function_id(main).0;
        let is_listed = |&variable: &Id| {
            self.swarm.is_at_least(4)
                || matches!(
                    module.value_pointer(variable),
                    Some((StorageClass::Input | StorageClass::Output, _))
                )
        };
        let variables = module
            .globals()
            .filter(|&inst| module.op(inst) == Op::Variable)
            .map(|inst| module.result(inst));
        let mut operands = [&[self.swarm.stage as u32, id], &string_words("main")[..]].concat();
        operands.extend(variables.filter(is_listed).map(|variable| variable.0));
        self.add_to(Section::EntryPoints, Op::EntryPoint, &operands);
    }

    /// Says how the stage runs, in its execution modes and in the inputs.
    fn declare_execution(&mut self, main: Function) {
        let id = self.module().function_id(main).0;
        match self.swarm.stage {
            ExecutionModel::Fragment => {
                self.used |= Features::FRAGMENT;
                self.setup.target_size = [self.swarm.invocations / TARGET_HEIGHT, TARGET_HEIGHT];
                self.add_to(
                    Section::ExecutionModes,
                    Op::ExecutionMode,
                    &[id, ExecutionMode::OriginUpperLeft as u32],
                );
            }
            ExecutionModel::Vertex => {
                self.used |= Features::VERTEX;
                self.setup.vertices = self.swarm.invocations;
            }
            _ => {
                self.setup.workgroups = [self.swarm.workgroups, 1, 1];
                self.add_to(
                    Section::ExecutionModes,
                    Op::ExecutionMode,
                    &[id, ExecutionMode::LocalSize as u32, self.local_size(), 1, 1],
                );
            }
        }
    }

    pub(crate) fn local_size(&self) -> u32 {
        self.swarm.invocations / self.swarm.workgroups
    }

    pub(crate) fn built_in(&mut self, built_in: BuiltIn, shape: Shape) -> Id {
        let known = self
            .built_ins
            .iter()
            .find(|(other, _)| *other == built_in)
            .map(|(_, variable)| *variable);
        let variable = known.unwrap_or_else(|| {
            let ty = self.ty(shape);
            let variable = self.builder.variable(StorageClass::Input, ty, None);
            self.builder.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
            self.built_ins.push((built_in, variable));
            variable
        });
        self.builder.load(variable)
    }

    /// From 0 to one below the number of invocations.
    pub(crate) fn invocation_number(&mut self) -> Id {
        match self.swarm.stage {
            ExecutionModel::Fragment => {
                let position = self.built_in(BuiltIn::FragCoord, Shape::FLOAT.times(4));
                let [column, row] = [0, 1].map(|axis| {
                    let coordinate = self.builder.extract(position, &[axis]);
                    self.apply(Op::ConvertFToU, Shape::UINT, &[coordinate])
                });
                let start = self.with_constant(Op::IMul, column, TARGET_HEIGHT.into());
                let number = self.builder.binary(Op::IAdd, start, row);
                // Helper invocations run outside the target too, and must stay inside the buffers.
                self.with_constant(Op::UMod, number, self.swarm.invocations.into())
            }
            ExecutionModel::Vertex => self.built_in(BuiltIn::VertexIndex, Shape::UINT),
            _ if self.swarm.workgroups == 1 => {
                self.built_in(BuiltIn::LocalInvocationIndex, Shape::UINT)
            }
            _ => {
                let position = self.built_in(BuiltIn::GlobalInvocationId, Shape::UINT.times(3));
                self.builder.extract(position, &[0])
            }
        }
    }

    pub(crate) fn local_index(&mut self) -> Id {
        if self.swarm.workgroups == 1 {
            self.body.invocation
        } else {
            self.built_in(BuiltIn::LocalInvocationIndex, Shape::UINT)
        }
    }

    /// Writes what must hold a value however the invocation ends.
    pub(crate) fn start_stage(&mut self) {
        if self.swarm.stage == ExecutionModel::GLCompute {
            return self.initialize_workgroup_place();
        }
        let shape = Shape::FLOAT.times(4);
        let ty = self.ty(shape);
        let output = self.builder.variable(StorageClass::Output, ty, None);
        if self.swarm.stage == ExecutionModel::Vertex {
            self.builder.decorate(output, Decoration::BuiltIn, &[BuiltIn::Position as u32]);
        } else {
            self.builder.decorate(output, Decoration::Location, &[0]);
            self.setup.target_formats.insert(0, Format::Rgba32f);
        }
        let value = self.tame_number(shape, 1);
        self.builder.store(output, value);
        self.body.places.push(Place { root: Root::Whole(output), ty, is_writable: true });
    }

    /// A built-in, an attribute or a flat varying.
    pub(crate) fn stage_input(&mut self, shape: Shape) -> Option<Id> {
        if self.swarm.stage != ExecutionModel::GLCompute {
            return self.located_input(shape);
        }
        shape.is_int().then_some(())?;
        let which = self.dice.pick(&[
            BuiltIn::GlobalInvocationId,
            BuiltIn::LocalInvocationId,
            BuiltIn::WorkgroupId,
            BuiltIn::NumWorkgroups,
        ]);
        let length =
            (shape.lanes == 1 && self.dice.chance(30)).then(|| self.array_length()).flatten();
        let value = length.unwrap_or_else(|| {
            let vector = self.built_in(which, Shape::UINT.times(3));
            let lanes: Vec<u32> = (0..shape.lanes).map(|_| self.dice.pick(&[0, 0, 1, 2])).collect();
            if shape.lanes == 1 {
                self.builder.extract(vector, &lanes)
            } else {
                self.builder.shuffle(vector, vector, &lanes)
            }
        });
        Some(self.converted(value, shape))
    }

    fn located_input(&mut self, shape: Shape) -> Option<Id> {
        let location = (self.setup.varyings.len() + self.setup.attributes.len()) as u32;
        (shape.width == 32 && location < MOST_LOCATIONS).then_some(())?;
        let ty = self.ty(shape);
        let variable = self.builder.variable(StorageClass::Input, ty, None);
        self.builder.decorate(variable, Decoration::Location, &[location]);
        let count = self.swarm.invocations;
        let mut value = || -> Location {
            let lanes = self.lanes(shape);
            std::array::from_fn(|lane| lanes.get(lane).map_or(0, |&bits| bits as u32))
        };
        let vertices: Vec<Location> = (0..count).map(|_| value()).collect();
        if self.swarm.stage == ExecutionModel::Vertex {
            self.setup.attributes.insert(location, vertices);
        } else {
            self.builder.decorate(variable, Decoration::Flat, &[]);
            self.setup.varyings.insert(location, [vertices[0], vertices[1], vertices[2]]);
        }
        Some(self.builder.load(variable))
    }

    /// Only a fine derivative is the same on every driver, unless the operand is linear.
    pub(crate) fn derivative(&mut self) -> Option<()> {
        use Op::{
            DPdx, DPdxCoarse, DPdxFine, DPdy, DPdyCoarse, DPdyFine, FMul, Fwidth, FwidthCoarse,
            FwidthFine,
        };
        (self.swarm.stage == ExecutionModel::Fragment && self.body.is_converged).then_some(())?;
        let op = self.dice.pick(&[
            DPdx,
            DPdy,
            Fwidth,
            DPdxFine,
            DPdyFine,
            FwidthFine,
            DPdxCoarse,
            DPdyCoarse,
            FwidthCoarse,
        ]);
        if !matches!(op, DPdx | DPdy | Fwidth) {
            self.require(Capability::DerivativeControl);
        }
        let operand = if matches!(op, DPdxFine | DPdyFine | FwidthFine) {
            let shape = Shape::FLOAT.times(self.some_lanes());
            self.tame_number(shape, 1)
        } else {
            let position = self.built_in(BuiltIn::FragCoord, Shape::FLOAT.times(4));
            let place = self.builder.shuffle(position, position, &[0, 1]);
            let slope = f64::from(self.dice.between(1, 2));
            self.with_constant(FMul, place, Shape::FLOAT.bits_of(slope))
        };
        let id = self.builder.unary(op, operand);
        self.offer(Value { id, bound: Bound::TAME.summed(4) });
        Some(())
    }
}
