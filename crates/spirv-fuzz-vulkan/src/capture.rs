//! Reads back what a vertex shader computes.
//!
//! No device can be relied on to have transform feedback, and the rasterizer would clip most positions
//! away. So the driver gets the shader with an epilogue, which copies its outputs to a storage buffer.
//! That holds a row of 16 bytes for the position and for each location, vertex after vertex.

use spirv_interp::interface::{
    Entry, Interface, Location, Outputs, Setup, Slot, Stage, StageVariable,
};
use spirv_ir::spirv::{BuiltIn, Decoration, Op, StorageClass};
use spirv_ir::{Builder, Function, Id, Inst, Module, Section, Version, Word};

use crate::outcome::Stop;
use crate::pipeline::numbers::{resized, word_type};

const ROW_BYTES: usize = size_of::<Location>();

/// A vertex shader and its setup, as a driver gets them.
pub(crate) struct Capture {
    pub module: Module,
    pub setup: Setup,
    slot: Slot,
    /// Those of the rows after the first.
    locations: Vec<u32>,
}

impl Capture {
    /// `None` for a shader of another stage.
    pub(crate) fn new(module: &Module, setup: &Setup) -> Result<Option<Capture>, Stop> {
        let interface = Interface::new(module, setup)?;
        if interface.stage != Stage::Vertex {
            return Ok(None);
        }
        let mut capture = Capture {
            module: module.clone(),
            setup: setup.clone(),
            slot: free_slot(module, setup),
            locations: StageVariable::by_location(&interface.outputs).into_keys().collect(),
        };
        let bytes = vec![0; capture.stride() * setup.vertices as usize];
        capture.setup.buffers.insert(capture.slot, bytes);
        capture.add_epilogue(&Entry::new(module, setup)?, &interface.outputs);
        Ok(Some(capture))
    }

    fn stride(&self) -> usize {
        ROW_BYTES * (1 + self.locations.len())
    }

    /// The outputs of the shader itself, from those of a run with the epilogue.
    pub(crate) fn decode(&self, mut outputs: Outputs) -> Outputs {
        let bytes = outputs.buffers.remove(&self.slot).unwrap_or_default();
        let words: Vec<u32> =
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let rows: &[Location] = words.as_chunks().0;
        let stride = 1 + self.locations.len();
        let mut columns =
            (0..stride).map(|first| rows.iter().skip(first).step_by(stride).copied().collect());
        outputs.positions = columns.next().unwrap_or_default();
        outputs.vertex_outputs = self.locations.iter().copied().zip(columns).collect();
        outputs
    }

    /// The other way round. Outputs without vertices stay as they are.
    pub(crate) fn encode(&self, outputs: &Outputs) -> Outputs {
        let mut rows: Vec<Location> = Vec::new();
        for (vertex, &position) in outputs.positions.iter().enumerate() {
            rows.push(position);
            for location in &self.locations {
                let row = outputs.vertex_outputs.get(location).and_then(|all| all.get(vertex));
                rows.push(row.copied().unwrap_or_default());
            }
        }
        let mut encoded = outputs.clone();
        if !rows.is_empty() {
            let bytes = rows.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
            encoded.buffers.insert(self.slot, bytes);
        }
        encoded
    }

    fn add_epilogue(&mut self, entry: &Entry<'_>, outputs: &[StageVariable]) {
        let stride = self.stride();
        let main = entry.point.function;
        keep_only_entry_point(&mut self.module, entry.point.inst, main);
        let mut epilogue =
            Epilogue { code: Builder::new(&mut self.module), entry, values: Vec::new() };
        let void = epilogue.code.void_type();
        let (function, _) = epilogue.code.function(void, &[]);
        epilogue.read_position();
        epilogue.read_locations(outputs, &self.locations);
        epilogue.store(self.slot, stride);
        epilogue.set_point_size();
        epilogue.code.statement(Op::Return, &[]);

        let mut code = Builder::new(&mut self.module);
        let function = code.module().function_id(function);
        let returns =
            entry.module().body(main).filter(|&inst| entry.module().op(inst) == Op::Return);
        for inst in returns {
            code.go_before(inst).call(function, &[]);
        }
    }
}

/// A binding of set 0 that neither the module nor the setup has.
fn free_slot(module: &Module, setup: &Setup) -> Slot {
    let declared = module
        .globals()
        .filter_map(|inst| module.decoration(module.result(inst), Decoration::Binding));
    let taken: Vec<u32> =
        declared.flatten().copied().chain(setup.buffers.keys().map(|slot| slot.binding)).collect();
    let binding = (0..).find(|binding| !taken.contains(binding)).unwrap_or_default();
    Slot { set: 0, binding, element: 0 }
}

/// Another stage could not list the variables of the epilogue.
fn keep_only_entry_point(module: &mut Module, entry: Inst, function: Function) {
    let function = module.function_id(function);
    let entries = module.section(Section::EntryPoints).filter(|&other| other != entry);
    let modes =
        module.section(Section::ExecutionModes).filter(|&mode| module.operand(mode, 0) != function);
    for inst in entries.chain(modes).collect::<Vec<Inst>>() {
        module.remove(inst);
    }
}

struct Epilogue<'a> {
    code: Builder<'a>,
    entry: &'a Entry<'a>,
    /// What is to be stored, each with its offset in the rows of a vertex.
    values: Vec<(usize, Id)>,
}

impl Epilogue<'_> {
    /// A pointer to a built-in that the entry point lists, be it a variable or a member.
    fn find_built_in(&mut self, built_in: BuiltIn) -> Option<Id> {
        let module = self.entry.module();
        self.entry.point.interface.iter().find_map(|&variable| {
            let (_, ty) = module.value_pointer(variable)?;
            let mut all = module.decorations(variable).chain(module.decorations(ty));
            let found = all.find(|found| {
                found.kind == Decoration::BuiltIn && found.operands == [built_in as u32]
            })?;
            Some(self.part(variable, found.member.as_slice()))
        })
    }

    fn built_in(&mut self, class: StorageClass, built_in: BuiltIn, ty: Id) -> Id {
        self.find_built_in(built_in).unwrap_or_else(|| {
            let variable = self.code.variable(class, ty, None);
            self.code.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
            variable
        })
    }

    fn part(&mut self, variable: Id, path: &[u32]) -> Id {
        let path: Vec<Id> = path.iter().map(|&index| self.code.uint(index)).collect();
        if path.is_empty() { variable } else { self.code.access_chain(variable, &path) }
    }

    fn read_position(&mut self) {
        let float = self.code.float_type(32);
        let ty = self.code.vector_type(float, 4);
        let position = match self.find_built_in(BuiltIn::Position) {
            Some(pointer) => self.code.load(pointer),
            None => self.code.zero(ty),
        };
        self.values.push((0, position));
    }

    fn read_locations(&mut self, outputs: &[StageVariable], locations: &[u32]) {
        for output in outputs {
            for scalar in &output.scalars {
                let pointer = self.part(output.id, &scalar.path);
                let mut value = self.code.load(pointer);
                if scalar.scalar.bytes < 4 {
                    let narrow = self.code.module().type_of(value).expect("it was loaded");
                    let wide = word_type(&mut self.code, narrow);
                    value = resized(&mut self.code, value, wide);
                }
                let row = 1 + locations.partition_point(|&location| location < scalar.location);
                self.values.push((ROW_BYTES * row + 4 * scalar.component, value));
            }
        }
        self.values.sort_unstable();
    }

    /// A buffer with a struct of the values for each vertex.
    fn declare_buffer(&mut self, slot: Slot, stride: usize) -> Id {
        let code = &mut self.code;
        let types = self.values.iter().filter_map(|&(_, value)| code.module().type_of(value));
        let types: Vec<Word> = types.map(Word::Id).collect();
        let vertex = code.declare_anew(Op::TypeStruct, Id::NONE, &types);
        for (member, &(offset, _)) in (0..).zip(&self.values) {
            code.decorate_member(vertex, member, Decoration::Offset, &[offset as u32]);
        }
        let array = code.declare_anew(Op::TypeRuntimeArray, Id::NONE, &[vertex.into()]);
        code.decorate(array, Decoration::ArrayStride, &[stride as u32]);
        let block = code.declare_anew(Op::TypeStruct, Id::NONE, &[array.into()]);
        code.decorate_member(block, 0, Decoration::Offset, &[0]);
        let (class, kind) = if code.module().version() < Version(1, 3) {
            (StorageClass::Uniform, Decoration::BufferBlock)
        } else {
            (StorageClass::StorageBuffer, Decoration::Block)
        };
        code.decorate(block, kind, &[]);
        let buffer = code.variable(class, block, None);
        code.decorate(buffer, Decoration::DescriptorSet, &[slot.set]);
        code.decorate(buffer, Decoration::Binding, &[slot.binding]);
        buffer
    }

    fn store(&mut self, slot: Slot, stride: usize) {
        let buffer = self.declare_buffer(slot, stride);
        let uint = self.code.int_type(32, false);
        let index = self.built_in(StorageClass::Input, BuiltIn::VertexIndex, uint);
        let index = self.code.load(index);
        for (member, &(_, value)) in (0..).zip(&self.values) {
            let path = [self.code.uint(0), index, self.code.uint(member)];
            let place = self.code.access_chain(buffer, &path);
            self.code.store(place, value);
        }
    }

    /// The vertices are drawn as points, as any number of those is whole. A point needs a size.
    fn set_point_size(&mut self) {
        let float = self.code.float_type(32);
        let size = self.built_in(StorageClass::Output, BuiltIn::PointSize, float);
        let one = self.code.constant(float, 1_f32.to_bits().into());
        self.code.store(size, one);
    }
}
