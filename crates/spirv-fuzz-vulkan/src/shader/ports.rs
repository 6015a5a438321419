//! The inputs and outputs of a stage that have locations.

use spirv_interp::interface::{Entry, StageScalar, StageVariable};
use spirv_ir::spirv::{Decoration, ExecutionModel as Stage, StorageClass};
use spirv_ir::{Contains, Id, Module, Type};

use crate::outcome::Stop;

/// An input or output variable that is not built in.
pub(crate) struct Port {
    pub variable: StageVariable,
    /// What it holds for one vertex, primitive or patch.
    pub ty: Id,
    /// The length of the array around that, in a stage that sees several vertices.
    pub vertices: Option<u32>,
    pub is_per_patch: bool,
    pub is_per_primitive: bool,
    /// It is the second colour of dual-source blending.
    pub is_second_source: bool,
}

pub(super) fn inputs(entry: &Entry<'_>) -> Result<Vec<Port>, Stop> {
    let mut ports = Vec::new();
    for &id in entry.point.interface {
        match port(entry, id, StorageClass::Input) {
            Ok(port) => ports.extend(port),
            Err(stop) if entry.used.contains(&id) => return Err(stop),
            // What the shader does not use must not stop it.
            Err(_) => {}
        }
    }
    // Before SPIR-V 1.4, an entry point may list a variable twice.
    ports.sort_by_key(|port| port.variable.id);
    ports.dedup_by_key(|port| port.variable.id);
    Ok(ports)
}

pub(super) fn outputs(entry: &Entry<'_>) -> Result<Vec<Port>, Stop> {
    entry.used.iter().filter_map(|&id| port(entry, id, StorageClass::Output).transpose()).collect()
}

/// `None` if the variable is built in, or of another class.
fn port(entry: &Entry<'_>, id: Id, class: StorageClass) -> Result<Option<Port>, Stop> {
    let module = entry.module();
    let Some((_, whole)) = module.value_pointer(id).filter(|(own, _)| *own == class) else {
        return Ok(None);
    };
    if module.has_decoration(id, Decoration::BuiltIn)
        || module.type_contains(whole, Contains::BUILT_IN)
    {
        return Ok(None);
    }
    let is_per_patch = is_decorated(module, id, whole, Decoration::Patch);
    let is_arrayed = match (entry.point.model, class) {
        (Stage::TessellationControl, _) | (Stage::TessellationEvaluation, StorageClass::Input) => {
            !is_per_patch
        }
        (Stage::Geometry, StorageClass::Input) | (Stage::MeshEXT, StorageClass::Output) => true,
        _ => module.has_decoration(id, Decoration::PerVertexKHR),
    };
    let (ty, vertices) = match module.ty(whole) {
        Type::Array(element, length) if is_arrayed => (element, Some(entry.count(length)?)),
        _ => (whole, None),
    };
    Ok(Some(Port {
        variable: entry.stage_variable(id, ty)?,
        ty,
        vertices,
        is_per_patch,
        is_per_primitive: is_decorated(module, id, whole, Decoration::PerPrimitiveEXT),
        is_second_source: module.decoration(id, Decoration::Index) == Some(&[1]),
    }))
}

/// Whether a variable has a decoration, or the members of its block do.
fn is_decorated(module: &Module, variable: Id, ty: Id, kind: Decoration) -> bool {
    let block = module.innermost_element(ty);
    module.decorations(variable).chain(module.decorations(block)).any(|found| found.kind == kind)
}

/// The scalars of all the ports.
pub(crate) fn scalars(ports: &[Port]) -> impl Iterator<Item = &StageScalar> {
    ports.iter().flat_map(|port| &port.variable.scalars)
}

/// One more than the highest location that some ports take.
pub(crate) fn location_count(ports: &[Port]) -> u64 {
    scalars(ports).map(|scalar| u64::from(scalar.location) + 1).max().unwrap_or(0)
}
