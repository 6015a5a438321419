//! An entry point of any stage, under the specializations of a setup.

use spirv_ir::spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel};
use spirv_ir::{EntryPoint, Id, Module, OpInfo};

use super::constants::{Constants, literal};
use super::error::{Result, invalid, unknown, unsupported};
use super::{Layout, Setup, SpecConstant, StageVariable};

/// What can be told of an entry point whether or not it can be run.
#[doc(hidden)]
pub struct Entry<'a> {
    /// Its instruction.
    pub point: EntryPoint<'a>,
    /// The global variables that it statically uses.
    pub used: Vec<Id>,
    pub(super) unused: Vec<Id>,
    pub(super) constants: Constants<'a>,
}

impl<'a> Entry<'a> {
    /// Only the entry point and the specializations of the setup are read.
    pub fn new(module: &'a Module, setup: &Setup) -> Result<Entry<'a>> {
        let point = entry_point(module, setup.entry_point.as_deref())?;
        let functions = module.transitive_callees(point.function);
        let is_used = |&id: &Id| {
            let mut users =
                module.plain_uses(id).filter_map(|at| module.enclosing_function(at.user));
            users.any(|function| functions.contains(&function))
        };
        let variables = module.globals().filter(|&inst| module.op(inst).is_variable());
        let (used, unused) = variables.map(|inst| module.result(inst)).partition(is_used);
        Ok(Entry { point, used, unused, constants: Constants::new(module, &setup.specializations) })
    }

    /// Its module.
    pub fn module(&self) -> &'a Module {
        self.constants.module
    }

    /// The module's specialization constants.
    pub fn spec_constants(&self) -> Vec<SpecConstant> {
        super::reflect::spec_constants(self.module())
    }

    /// The bits of a scalar constant, if they are simple to know.
    pub fn value(&self, constant: Id) -> Option<u64> {
        self.constants.value(constant)
    }

    /// The value of a constant that must be positive, such as the length of an array.
    pub fn count(&self, constant: Id) -> Result<u32> {
        self.constants.count(constant)
    }

    /// The operands of one of its execution modes.
    pub fn mode(&self, wanted: ExecutionMode) -> Option<&'a [u32]> {
        let mut modes = self.module().execution_modes(self.point.function);
        modes.find(|(mode, _)| *mode == wanted).map(|(_, operands)| operands)
    }

    /// The type of each descriptor in a variable of a type, and their number.
    pub fn descriptors(&self, ty: Id) -> Result<(Id, u32)> {
        super::resources::elements(&self.constants, ty)
    }

    /// Whether a shader may write the descriptors of a variable, which have the type `element`.
    pub fn is_writable(&self, variable: Id, element: Id) -> bool {
        super::resources::is_writable(self.module(), variable, element)
    }

    /// The layout of a block.
    pub fn layout(&self, ty: Id) -> Result<Layout> {
        Layout::new(&self.constants, ty)
    }

    /// An input or output, with `ty` as what it holds for one vertex.
    pub fn stage_variable(&self, id: Id, ty: Id) -> Result<StageVariable> {
        StageVariable::new(&self.constants, id, ty)
    }

    /// The size of a workgroup; ones in a stage that has none.
    pub fn local_size(&self) -> Result<[u32; 3]> {
        use ExecutionModel::{GLCompute, MeshEXT, TaskEXT};
        let module = self.module();
        if ![GLCompute, TaskEXT, MeshEXT].contains(&self.point.model) {
            return Ok([1; 3]);
        }
        let by_id = |[x, y, z]: [Id; 3]| Ok([self.count(x)?, self.count(y)?, self.count(z)?]);
        // The built-in constant overrides the execution modes.
        let built_in = module.globals().map(|inst| module.result(inst)).find(|&id| {
            literal(module, id, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize as u32)
        });
        if let Some(&[x, y, z]) = built_in.and_then(|id| module.constituents(id)) {
            return by_id([x, y, z]);
        }
        match (self.mode(ExecutionMode::LocalSize), self.mode(ExecutionMode::LocalSizeId)) {
            (Some(&[x, y, z]), _) => Ok([x, y, z]),
            (_, Some(&[x, y, z])) => by_id([x, y, z].map(Id)),
            _ => unsupported("a compute shader without a workgroup size"),
        }
    }
}

pub(crate) fn entry_point<'a>(module: &'a Module, name: Option<&str>) -> Result<EntryPoint<'a>> {
    let found = module.entry_points().find(|entry| name.is_none_or(|name| entry.name() == name));
    match (found, name) {
        (Some(entry), _) => Ok(entry),
        (None, None) => invalid("the module has no entry point"),
        (None, Some(name)) => {
            let names: Vec<String> = module.entry_points().map(|entry| entry.name()).collect();
            unknown("entry point", name, &names.iter().map(String::as_str).collect::<Vec<_>>())
        }
    }
}
