//! What an entry point takes and gives.

use spirv_ir::spirv::{Decoration, ExecutionModel, StorageClass};
use spirv_ir::{Contains, Id, Module};

use super::constants::{Constants, literal};
use super::error::{Result, unsupported};
use super::{Binding, Entry, Layout, ScalarType, Setup, Slot, StageVariable};

/// The stages that can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A compute shader.
    Compute,
    /// A fragment shader.
    Fragment,
    /// A vertex shader.
    Vertex,
}

/// A constant that has a `SpecId`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its `SpecId`.
    pub spec_id: u32,
    /// Its name, or nothing.
    pub name: String,
    /// Its type.
    pub scalar: ScalarType,
}

/// What an entry point takes and gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// The name of the entry point.
    pub entry_point: String,
    /// Its stage.
    pub stage: Stage,
    /// The size of a workgroup; ones unless it is a compute shader.
    pub local_size: [u32; 3],
    /// The descriptors. Several variables can share one binding.
    pub bindings: Vec<Binding>,
    /// The push constant block.
    pub push_constants: Option<Layout>,
    /// The inputs that are not built in.
    pub inputs: Vec<StageVariable>,
    /// The outputs that are not built in.
    pub outputs: Vec<StageVariable>,
    /// The module's specialization constants.
    pub spec_constants: Vec<SpecConstant>,
    /// What each addressed buffer holds, by its number.
    pub(super) addressed: Vec<Option<Layout>>,
}

impl Interface {
    /// What the entry point of `setup` statically uses, under the specializations of `setup`.
    /// The module must have passed [`Module::verify`].
    pub fn new(module: &Module, setup: &Setup) -> Result<Interface> {
        Interface::reflect(module, setup, false)
    }

    /// Also what the module declares and the entry point leaves unused, outputs aside. A variant
    /// of the shader may come to read those, so a setup provides them.
    pub fn declared(module: &Module, setup: &Setup) -> Result<Interface> {
        Interface::reflect(module, setup, true)
    }

    fn reflect(module: &Module, setup: &Setup, with_unused: bool) -> Result<Interface> {
        let entry = Entry::new(module, setup)?;
        let constants = &entry.constants;
        let mut interface = Interface {
            entry_point: entry.point.name(),
            stage: stage(entry.point.model)?,
            local_size: entry.local_size()?,
            bindings: Vec::new(),
            push_constants: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            spec_constants: spec_constants(module),
            addressed: super::addresses::layouts(constants),
        };
        for &id in &entry.used {
            let name = || module.name(id).filter(|name| !name.is_empty()).unwrap_or(id.to_string());
            let added = interface.add(constants, id, true);
            added.map_err(|error| error.at(format_args!("variable {}", name().escape_debug())))?;
        }
        for &id in entry.unused.iter().filter(|_| with_unused) {
            // What the shader does not use must not stop it from running.
            interface.add(constants, id, false).ok();
        }
        Ok(interface)
    }

    fn add(&mut self, constants: &Constants<'_>, id: Id, used: bool) -> Result<()> {
        let module = constants.module;
        let Some((class, ty)) = module.value_pointer(id) else {
            return unsupported("a variable with an untyped pointer");
        };
        let built_in = module.has_decoration(id, Decoration::BuiltIn)
            || module.type_contains(ty, Contains::BUILT_IN);
        match class {
            StorageClass::Uniform | StorageClass::UniformConstant | StorageClass::StorageBuffer => {
                self.bindings.push(Binding::new(constants, id, class, ty)?);
            }
            StorageClass::PushConstant if self.push_constants.is_none() => {
                self.push_constants = Some(Layout::new(constants, ty)?);
            }
            StorageClass::Input if !built_in => {
                let input = StageVariable::new(constants, id, ty)?;
                if used || !self.inputs.iter().any(|other| other.overlaps(&input)) {
                    self.inputs.push(input);
                }
            }
            StorageClass::Output if !built_in && used => {
                self.outputs.push(StageVariable::new(constants, id, ty)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// The first variable that is bound to a slot.
    pub fn binding(&self, slot: Slot) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.holds(slot))
    }

    /// The layout of the first buffer that is bound to a slot.
    pub fn layout(&self, slot: Slot) -> Option<&Layout> {
        self.layouts(slot).next()
    }

    pub(super) fn layouts(&self, slot: Slot) -> impl Iterator<Item = &Layout> {
        let bound = self.bindings.iter().filter(move |binding| binding.holds(slot));
        let addressed =
            slot.address().and_then(|_| self.addressed.get(slot.binding as usize)?.as_ref());
        bound.filter_map(|binding| binding.resource.layout()).chain(addressed)
    }
}

fn stage(model: ExecutionModel) -> Result<Stage> {
    match model {
        ExecutionModel::GLCompute => Ok(Stage::Compute),
        ExecutionModel::Fragment => Ok(Stage::Fragment),
        ExecutionModel::Vertex => Ok(Stage::Vertex),
        other => unsupported(format!("the {other:?} stage")),
    }
}

pub(super) fn spec_constants(module: &Module) -> Vec<SpecConstant> {
    let constants = module.globals().filter_map(|inst| {
        let id = module.result(inst);
        Some(SpecConstant {
            spec_id: literal(module, id, Decoration::SpecId)?,
            name: module.name(id).unwrap_or_default(),
            scalar: ScalarType::of(module, module.result_type(inst))?,
        })
    });
    constants.collect()
}
