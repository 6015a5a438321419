//! Writes a shader that stands beside the tested one.

use std::collections::BTreeMap;

use spirv_interp::interface::StageScalar;
use spirv_ir::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, MemoryModel, Op, StorageClass,
};
use spirv_ir::{Builder, Id, Module, Position, Section, Type, Version, Word, string_words};

use super::numbers::{from_integer, to_float};
use crate::outcome::Stop;
use crate::shader::{Port, Shader, Stage, is_ray_tracing};

/// Those that the types of an interface can need.
const SHARED_CAPABILITIES: [Capability; 6] = {
    use Capability::*;
    [Int8, Int16, Int64, Float16, Float64, StorageInputOutput16]
};
/// Those that must match between two stages.
const SHARED_DECORATIONS: [Decoration; 6] = {
    use Decoration::*;
    [Location, Component, Block, Patch, PerPrimitiveEXT, RelaxedPrecision]
};

/// Where a stage that sees several vertices reads or writes.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub count: u32,
    pub index: Id,
}

pub(super) struct Writer<'a> {
    pub code: Builder<'a>,
    pub tested: &'a Shader<'a>,
    stage: Stage,
    function: Id,
    /// The copy of each type of the tested module.
    copies: BTreeMap<Id, Id>,
}

/// A module whose entry point `main` has the code that `body` writes.
pub(super) fn write(
    tested: &Shader<'_>,
    stage: Stage,
    body: impl FnOnce(&mut Writer<'_>) -> Result<(), Stop>,
) -> Result<Module, Stop> {
    let is_modern =
        is_ray_tracing(stage) || tested.module.has_capability(Capability::MeshShadingEXT);
    let mut module = Module::new(Version(1, if is_modern { 4 } else { 3 }));
    let model = [AddressingModel::Logical as u32, MemoryModel::GLSL450 as u32];
    module.insert_statement(Position::Section(Section::MemoryModel), Op::MemoryModel, &model);
    let mut code = Builder::new(&mut module);
    let void = code.void_type();
    let (function, _) = code.function(void, &[]);
    let function = code.module().function_id(function);
    let entry = [&[stage as u32, function.0], &string_words("main")[..]].concat();
    code.module_mut().insert_statement(
        Position::Section(Section::EntryPoints),
        Op::EntryPoint,
        &entry,
    );

    let mut writer = Writer { code, tested, stage, function, copies: BTreeMap::new() };
    writer.declare_capabilities();
    body(&mut writer)?;
    // A task shader ends by starting the mesh shaders.
    if stage != Stage::TaskEXT {
        writer.code.statement(Op::Return, &[]);
    }
    Ok(module)
}

impl Writer<'_> {
    fn declare_capabilities(&mut self) {
        const NEVER: Version = Version(u8::MAX, 0);
        let tested = self.tested.module;
        self.code.require_capability(Capability::Shader);
        for capability in
            SHARED_CAPABILITIES.into_iter().filter(|&shared| tested.has_capability(shared))
        {
            self.code.require_capability(capability);
        }
        if [Stage::TessellationControl, Stage::TessellationEvaluation].contains(&self.stage) {
            self.code.require_capability(Capability::Tessellation);
        } else if is_ray_tracing(self.stage) {
            self.code.require_capability(Capability::RayTracingKHR);
            self.code.require_extension("SPV_KHR_ray_tracing", NEVER);
        } else if tested.has_capability(Capability::MeshShadingEXT) {
            self.code.require_capability(Capability::MeshShadingEXT);
            self.code.require_extension("SPV_EXT_mesh_shader", NEVER);
        }
    }

    pub(super) fn mode(&mut self, mode: ExecutionMode, operands: &[u32]) {
        let operands = [&[self.function.0, mode as u32], operands].concat();
        let at = Position::Section(Section::ExecutionModes);
        self.code.module_mut().insert_statement(at, Op::ExecutionMode, &operands);
    }

    pub(super) fn built_in(&mut self, class: StorageClass, built_in: BuiltIn, ty: Id) -> Id {
        let variable = self.code.variable(class, ty, None);
        self.code.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
        variable
    }

    /// The value of a built-in input of unsigned integers.
    pub(super) fn load_built_in(&mut self, built_in: BuiltIn, count: u32) -> Id {
        let uint = self.code.int_type(32, false);
        let ty = self.code.vector_type(uint, count);
        let variable = self.built_in(StorageClass::Input, built_in, ty);
        self.code.load(variable)
    }

    /// A vector of floats that are all `float`.
    pub(super) fn splat(&mut self, float: Id, count: u32) -> Id {
        let scalar = self.code.float_type(32);
        let ty = self.code.vector_type(scalar, count);
        self.code.apply(Op::CompositeConstruct, ty, &vec![float; count as usize])
    }

    /// A pointer to the position.
    pub(super) fn position(&mut self, class: StorageClass, vertex: Option<Vertex>) -> Id {
        let float = self.code.float_type(32);
        let ty = self.code.vector_type(float, 4);
        let Some(vertex) = vertex else { return self.built_in(class, BuiltIn::Position, ty) };
        let array = self.code.array_type(ty, vertex.count);
        let variable = self.built_in(class, BuiltIn::Position, array);
        self.code.access_chain(variable, &[vertex.index])
    }

    /// The same type as one of the tested module. A pointer becomes two words.
    pub(super) fn copy_type(&mut self, ty: Id) -> Result<Id, Stop> {
        if let Some(&copy) = self.copies.get(&ty) {
            return Ok(copy);
        }
        let copy = match self.tested.module.ty(ty) {
            Type::Bool => self.code.bool_type(),
            Type::Int { width, signed } => self.code.int_type(width, signed),
            Type::Float { width, .. } => self.code.float_type(width),
            Type::Vector(scalar, count) => {
                let scalar = self.copy_type(scalar)?;
                self.code.vector_type(scalar, count)
            }
            Type::Matrix(column, count) => {
                let column = self.copy_type(column)?;
                self.code.matrix_type(column, count)
            }
            Type::Array(element, length) => {
                let element = self.copy_type(element)?;
                self.code.array_type(element, self.tested.entry.count(length)?)
            }
            Type::Struct(members) => self.copy_struct(ty, members)?,
            _ => {
                let uint = self.code.int_type(32, false);
                self.code.vector_type(uint, 2)
            }
        };
        self.copies.insert(ty, copy);
        Ok(copy)
    }

    fn copy_struct(&mut self, ty: Id, members: &[Id]) -> Result<Id, Stop> {
        let members = members.iter().map(|&member| self.copy_type(member).map(Word::Id));
        let members = members.collect::<Result<Vec<Word>, Stop>>()?;
        let copy = self.code.declare_anew(Op::TypeStruct, Id::NONE, &members);
        self.copy_decorations(ty, copy);
        Ok(copy)
    }

    fn copy_decorations(&mut self, from: Id, to: Id) {
        let mut found: Vec<_> = self.tested.module.decorations(from).collect();
        found.retain(|found| SHARED_DECORATIONS.contains(&found.kind));
        found.sort_unstable();
        for found in found {
            match found.member {
                Some(member) => self.code.decorate_member(to, member, found.kind, found.operands),
                None => self.code.decorate(to, found.kind, found.operands),
            }
        }
    }

    /// Declares the other end of a port, and gives a pointer to each of its scalars.
    fn connect(
        &mut self,
        port: &Port,
        class: StorageClass,
        vertex: Option<Vertex>,
    ) -> Result<Vec<Id>, Stop> {
        let vertex = vertex.filter(|_| !port.is_per_patch);
        let ty = self.copy_type(port.ty)?;
        let whole = vertex.map_or(ty, |vertex| self.code.array_type(ty, vertex.count));
        let variable = self.code.variable(class, whole, None);
        self.copy_decorations(port.variable.id, variable);
        if self.stage == Stage::Fragment {
            // Integers and doubles cannot be interpolated.
            self.code.decorate(variable, Decoration::Flat, &[]);
        }
        let pointers = port.variable.scalars.iter().map(|scalar| {
            let mut path = Vec::from_iter(vertex.map(|vertex| vertex.index));
            path.extend(scalar.path.iter().map(|&index| self.code.uint(index)));
            if path.is_empty() { variable } else { self.code.access_chain(variable, &path) }
        });
        Ok(pointers.collect())
    }

    /// Feeds inputs of the tested shader. `value` gives each scalar, of the type that it is told.
    pub(super) fn feed_with(
        &mut self,
        ports: &[Port],
        vertex: Option<Vertex>,
        mut value: impl FnMut(&mut Builder<'_>, &StageScalar, Id) -> Id,
    ) -> Result<(), Stop> {
        for port in ports {
            let pointers = self.connect(port, StorageClass::Output, vertex)?;
            for (scalar, pointer) in port.variable.scalars.iter().zip(pointers) {
                let (_, ty) = self.code.module().value_pointer(pointer).expect("it is a pointer");
                let value = value(&mut self.code, scalar, ty);
                self.code.store(pointer, value);
            }
        }
        Ok(())
    }

    /// Feeds them and the position with values that follow from an integer. They all differ and
    /// none is constant, or a driver would fold them into the tested shader as it links the stages.
    pub(super) fn feed(
        &mut self,
        ports: &[Port],
        vertex: Option<Vertex>,
        seed: Id,
    ) -> Result<(), Stop> {
        let float = to_float(&mut self.code, seed);
        self.write_position(float, vertex);
        let mut next = seed;
        self.feed_with(ports, vertex, |code, _, ty| {
            next = code.binary(Op::IAdd, next, seed);
            from_integer(code, next, ty)
        })
    }

    pub(super) fn write_position(&mut self, float: Id, vertex: Option<Vertex>) {
        let value = self.splat(float, 4);
        let position = self.position(StorageClass::Output, vertex);
        self.code.store(position, value);
    }

    /// Adds all outputs of the tested shader to a float, so that a driver cannot drop their code.
    pub(super) fn consume(
        &mut self,
        ports: &[Port],
        vertex: Option<Vertex>,
        mut sum: Id,
    ) -> Result<Id, Stop> {
        for port in ports {
            for pointer in self.connect(port, StorageClass::Input, vertex)? {
                let value = self.code.load(pointer);
                let value = to_float(&mut self.code, value);
                sum = self.code.binary(Op::FAdd, sum, value);
            }
        }
        Ok(sum)
    }
}
