//! Drops entry points, debug information, capabilities, extensions and execution modes.

use spirv_ir::spirv::{Capability, Decoration, Op, StorageClass};
use spirv_ir::{Contains, Id, Inst, Module, OpInfo, Section, Type, string_from_words};

use super::declarations::{decoration_of, is_optional_decoration};
use super::{Sites, identity};
use crate::edit::{Edit, View};

pub(super) fn entry_points(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let name = view.setup.and_then(|setup| setup.entry_point.as_deref());
    let running = module.entry_points().find(|entry| name.is_none_or(|name| entry.name() == name));
    for entry in module.entry_points() {
        let inst = entry.inst;
        let is_running = running.is_some_and(|running| running.inst == inst);
        if is_running && view.must_be_defined {
            continue;
        }
        sites.add(identity(module, inst), move |edit| {
            // A module needs one.
            if edit.module.entry_points().count() < 2 {
                return None;
            }
            if is_running {
                edit.setup = None;
            }
            drop_entry_point(edit, inst)
        });
    }
}

fn drop_entry_point(edit: &mut Edit<'_>, inst: Inst) -> Option<()> {
    let module = &mut edit.module;
    let id = module.operand(inst, 1);
    module.remove(inst);
    if !module.is_entry_point(module.function(id)?) {
        let modes: Vec<Inst> = module
            .section(Section::ExecutionModes)
            .filter(|&mode| module.operand(mode, 0) == id)
            .collect();
        modes.into_iter().for_each(|mode| module.remove(mode));
    }
    Some(())
}

/// Names, sources, lines and scopes. The instructions that lines and scopes refer to go with them,
/// and the others of their set are unused code.
pub(super) fn debug_information(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let notes = [Section::Names, Section::Processes]
        .into_iter()
        .flat_map(|section| module.section(section));
    notes.for_each(|inst| sites.add_deletion(module, inst));
    for inst in module
        .section(Section::Sources)
        .filter(|&inst| matches!(module.op(inst), Op::Source | Op::SourceExtension))
    {
        sites.add((module.opcode(inst), module.operand(inst, 0)), move |edit| {
            drop_source(&mut edit.module, inst);
            Some(())
        });
    }
    for inst in module.all_insts() {
        // The last first, so that a batch moves no position that it has yet to use.
        let count = module.marker_count(inst);
        for position in (0..count).rev() {
            sites.add((identity(module, inst), position, count), move |edit| {
                edit.module.keep_markers(inst, |other| other != position);
                Some(())
            });
        }
    }
}

/// Removes a source with the instructions that continue its text.
fn drop_source(module: &mut Module, source: Inst) {
    let following = module.insts_from(source).skip(1);
    let rest: Vec<Inst> =
        following.take_while(|&next| module.op(next) == Op::SourceContinued).collect();
    for inst in rest {
        module.remove(inst);
    }
    module.remove(source);
}

fn has_type(module: &Module, is_wanted: impl Fn(Type<'_>) -> bool) -> bool {
    module.globals().any(|inst| is_wanted(module.ty(module.result(inst))))
}

fn has_number(module: &Module, bits: u32) -> bool {
    has_type(
        module,
        |ty| matches!(ty, Type::Int { width, .. } | Type::Float { width, .. } if width == bits),
    )
}

/// False for a capability that this crate does not know to be unneeded.
fn is_unneeded(module: &Module, capability: Capability) -> bool {
    use Capability::*;
    let has_int =
        |bits: u32| has_type(module, |ty| matches!(ty, Type::Int { width, .. } if width == bits));
    let has_float =
        |bits: u32| has_type(module, |ty| matches!(ty, Type::Float { width, .. } if width == bits));
    let has_op =
        |first: Op, last: Op| module.all_insts().any(|inst| module.op(inst).is_within(first, last));
    match capability {
        Int8 => !has_int(8),
        Int16 => !has_int(16),
        Int64 | Int64Atomics => !has_int(64),
        Float16 => !has_float(16),
        Float64 => !has_float(64),
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            !has_number(module, 8)
        }
        StorageBuffer16BitAccess | UniformAndStorageBuffer16BitAccess => !has_number(module, 16),
        StoragePushConstant16 | StorageInputOutput16 => !has_number(module, 16),
        ImageQuery => !has_op(Op::ImageQueryFormat, Op::ImageQuerySamples),
        DerivativeControl => !has_op(Op::DPdxFine, Op::FwidthCoarse),
        _ => false,
    }
}

fn is_unneeded_extension(module: &Module, name: &str) -> bool {
    let has_capability = |part: &str| {
        module.capabilities().iter().any(|capability| format!("{capability:?}").contains(part))
    };
    match name {
        "SPV_KHR_non_semantic_info" => {
            let mut imports = module.section(Section::Imports);
            !imports
                .any(|inst| string_from_words(module.operands(inst)).starts_with("NonSemantic."))
        }
        "SPV_KHR_8bit_storage" => !has_capability("8"),
        "SPV_KHR_16bit_storage" => !has_capability("16"),
        "SPV_KHR_storage_buffer_storage_class" => {
            !has_type(module, |ty| matches!(ty, Type::Pointer(StorageClass::StorageBuffer, _)))
        }
        _ => false,
    }
}

fn capability_of(module: &Module, inst: Inst) -> Option<Capability> {
    Capability::from_u32(module.operand(inst, 0).0)
}

pub(super) fn unneeded_features(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in module.section(Section::Capabilities) {
        if capability_of(module, inst).is_some_and(|capability| is_unneeded(module, capability)) {
            sites.add_deletion(module, inst);
        }
    }
    for inst in module.section(Section::Extensions) {
        if is_unneeded_extension(module, &string_from_words(module.operands(inst))) {
            sites.add_deletion(module, inst);
        }
    }
}

/// Whether a capability may be needed for a reason that `spirv-val` does not check.
fn may_be_needed_unseen(module: &Module, capability: Capability) -> bool {
    let name = format!("{capability:?}");
    let is_for_descriptors = ["Image", "Sampled", "Indexing", "NonUniform", "Descriptor"]
        .iter()
        .any(|part| name.contains(part));
    let has_special_descriptor = || {
        has_type(module, |ty| match ty {
            Type::Array(element, _) | Type::RuntimeArray(element) => {
                module.is_block_struct(element)
            }
            Type::Other(op) => op == Op::TypeImage,
            _ => false,
        })
    };
    let moves_pointers = || {
        module.all_insts().any(|inst| {
            let op = module.op(inst);
            let is_plain = op.is_variable() || op.is_access_chain() || op == Op::CopyObject;
            !is_plain && module.type_contains(module.result_type(inst), Contains::POINTER)
        })
    };
    (is_for_descriptors && !name.starts_with("Group") && has_special_descriptor())
        || (name.starts_with("VariablePointers") && moves_pointers())
}

/// Any capability, extension, execution mode or decoration. Only a validator knows which can go.
pub(super) fn with_validator(view: &View<'_>, sites: &mut Sites) {
    if !view.has_validator {
        return;
    }
    let module = view.module;
    let is_free = |capability: Capability| {
        capability != Capability::Shader && !may_be_needed_unseen(module, capability)
    };
    let capabilities = module
        .section(Section::Capabilities)
        .filter(|&inst| capability_of(module, inst).is_some_and(is_free));
    let others = [Section::ExecutionModes, Section::Extensions]
        .into_iter()
        .flat_map(|section| module.section(section));
    capabilities.chain(others).for_each(|inst| sites.add_deletion(module, inst));

    for inst in module.section(Section::Annotations) {
        let is_tried = |kind: Decoration| match kind {
            Decoration::Restrict | Decoration::SpecId | Decoration::Flat => true,
            Decoration::Aliased | Decoration::AliasedPointer => false,
            _ => !is_optional_decoration(kind) && !is_in_interface(module, module.operand(inst, 0)),
        };
        if decoration_of(module, inst).is_some_and(is_tried) {
            sites.add_deletion(module, inst);
        }
    }
}

/// Whether an id is, or is a type that lies in, a variable that the pipeline provides. Its
/// decorations say where things are, also those that a lenient validator does not ask for.
fn is_in_interface(module: &Module, id: Id) -> bool {
    use StorageClass::{Function, Private};
    let mut pending = vec![id];
    let mut met = rustc_hash::FxHashSet::default();
    while let Some(id) = pending.pop() {
        let pointer = module.value_pointer(id).or(module.pointer(id));
        if pointer.is_some_and(|(class, _)| !matches!(class, Function | Private)) {
            return true;
        }
        for found in module.plain_uses(id).filter(|found| module.op(found.user).is_type()) {
            let ty = module.result(found.user);
            let is_new = met.insert(ty);
            if is_new {
                pending.push(ty);
            }
        }
    }
    module.is_constant(id)
}
