//! What a source language cannot say. A module that goes through it may come back computing
//! something else with no bug in either compiler, so its result is not judged.

use std::collections::BTreeSet;

use spirv_interp::interface::{Interface, Setup, StageVariable};
use spirv_ir::spirv::{BuiltIn, Capability, Decoration, Op};
use spirv_ir::{Id, Inst, Module, OpInfo};

/// A language that a step can write and a later one read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// GLSL for Vulkan.
    Glsl,
    /// HLSL, without the attributes for Vulkan.
    Hlsl,
    /// WGSL.
    Wgsl,
}

impl Language {
    /// The language of files with this extension.
    pub fn of_extension(extension: &str) -> Option<Language> {
        match extension {
            "glsl" => Some(Language::Glsl),
            "hlsl" => Some(Language::Hlsl),
            "wgsl" => Some(Language::Wgsl),
            _ => None,
        }
    }

    /// Why the language cannot say what a module does on its inputs, if it cannot.
    pub fn obstacle(self, module: &Module, setup: Option<&Setup>) -> Option<String> {
        let is_specialized = setup.is_some_and(|setup| !setup.specializations.is_empty());
        let what = if module.entry_points().count() != 1 {
            "way to hold several entry points"
        } else if !module.has_capability(Capability::Shader) {
            "kernels"
        } else if module.has_capability(Capability::VariablePointersStorageBuffer) {
            "variable pointers"
        } else if self != Language::Wgsl && passes_shared_memory(module) {
            "parameters that alias other variables"
        } else if self != Language::Glsl && is_specialized {
            "specialization constants"
        } else if self == Language::Hlsl {
            beyond_hlsl(module, setup?)?
        } else {
            return None;
        };
        Some(format!("{} has no {what}", format!("{self:?}").to_uppercase()))
    }
}

/// Whether a callee may reach an argument's memory in two ways. GLSL and HLSL copy arguments in and
/// out, so there it would see two variables.
fn passes_shared_memory(module: &Module) -> bool {
    let mut insts = module.functions().flat_map(|function| module.body(function));
    insts.any(|inst| module.op(inst) == Op::FunctionCall && has_aliased_argument(module, inst))
}

fn has_aliased_argument(module: &Module, call: Inst) -> bool {
    use spirv_ir::spirv::StorageClass::{Function, UniformConstant};
    let mut roots = BTreeSet::new();
    Id::slice(&module.operands(call)[1..]).iter().any(|&argument| {
        match module.value_pointer(argument) {
            None | Some((UniformConstant, _)) => false,
            Some((Function, _)) => !roots.insert(root(module, argument)),
            Some(_) => true,
        }
    })
}

fn root(module: &Module, mut pointer: Id) -> Id {
    let is_derived =
        |&inst: &Inst| module.op(inst).is_access_chain() || module.op(inst) == Op::CopyObject;
    while let Some(inst) = module.def(pointer).filter(is_derived) {
        pointer = module.operand(inst, 0);
    }
    pointer
}

fn beyond_hlsl(module: &Module, setup: &Setup) -> Option<&'static str> {
    use Capability::{
        DemoteToHelperInvocation, Float16, Int8, Int16, StorageBuffer8BitAccess,
        StorageBuffer16BitAccess,
    };
    let interface = Interface::new(module, setup).ok()?;
    let narrow = [Float16, Int8, Int16, StorageBuffer8BitAccess, StorageBuffer16BitAccess];
    if interface.push_constants.is_some() {
        Some("push constants")
    } else if !is_numbered_in_order(&interface.inputs) || !is_numbered_in_order(&interface.outputs)
    {
        Some("explicit locations")
    } else if has_built_in(module, BuiltIn::NumWorkgroups) {
        Some("number of workgroups")
    } else if module.all_insts().any(|inst| module.op(inst) == Op::ArrayLength) {
        // It gives a size in bytes, which glslang takes for one in words.
        Some("length of a runtime array")
    } else if narrow.into_iter().any(|capability| module.has_capability(capability)) {
        Some("types of exactly 8 or 16 bits")
    } else if module.has_capability(DemoteToHelperInvocation) {
        Some("separate words for discard and demote")
    } else {
        None
    }
}

/// Whether a compiler that gives each variable the next location arrives at these.
fn is_numbered_in_order(variables: &[StageVariable]) -> bool {
    let locations = StageVariable::by_location(variables);
    let starts_a_location = |variable: &StageVariable| {
        variable.scalars.first().is_some_and(|first| first.component == 0)
    };
    variables.iter().all(starts_a_location)
        && locations.keys().copied().eq(0..locations.len() as u32)
}

fn has_built_in(module: &Module, built_in: BuiltIn) -> bool {
    let mut ids = module.globals().map(|inst| module.result(inst));
    ids.any(|id| module.decoration(id, Decoration::BuiltIn) == Some(&[built_in as u32]))
}
