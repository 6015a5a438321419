//! Shortens the way of a value through memory.

use spirv_interp::interface::{Setup, Slot};
use spirv_ir::spirv::{Decoration, Op, StorageClass};
use spirv_ir::{Contains, Id, Inst, Module, Numeric, NumericKind, OpInfo, Word};

use super::values::{add_replacement, can_replace, used_values};
use super::{Sites, code_backwards};
use crate::edit::{Edit, View};
use crate::queries::{has_constants, real_uses};

/// A multiple of the alignment of every scalar and vector, and room for the largest.
pub(super) const MEMBER_BYTES: usize = 32;

/// The variable or parameter that a pointer is derived from.
fn root(module: &Module, mut pointer: Id) -> Id {
    while let Some(inst) = module
        .def(pointer)
        .filter(|&inst| module.op(inst).is_access_chain() || module.op(inst) == Op::CopyObject)
    {
        pointer = module.operand(inst, 0);
    }
    pointer
}

/// A load by a value that was stored before: one that held the same, or else the latest.
pub(super) fn forwarded(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let stores = code_backwards(module).filter(|&inst| module.op(inst) == Op::Store);
    let mut stored: Vec<(Id, Id)> = stores
        .map(|inst| (root(module, module.operand(inst, 0)), module.operand(inst, 1)))
        .collect();
    let variables = module.all_insts().filter(|&inst| module.op(inst) == Op::Variable);
    stored.extend(variables.map(|inst| (module.result(inst), module.operand(inst, 1))));

    for load in code_backwards(module).filter(|&inst| module.op(inst) == Op::Load) {
        let id = module.result(load);
        let variable = root(module, module.operand(load, 0));
        let values = || {
            let values =
                stored.iter().filter(|&&(target, _)| target == variable).map(|&(_, value)| value);
            values.filter(|&value| can_replace(module, id, value))
        };
        let equal = values().find(|&value| view.trace.history(value) == view.trace.history(id));
        if let Some(value) = equal.or_else(|| values().next()) {
            add_replacement(id, value, sites);
        }
    }
}

/// An access chain into the result of another, as one.
pub(super) fn chains(view: &View<'_>, sites: &mut Sites) {
    let inner = |module: &Module, outer: Inst| {
        let inner = module.def(module.operand(outer, 0))?;
        [outer, inner].iter().all(|&inst| module.op(inst).is_access_chain()).then_some(inner)
    };
    let module = view.module;
    for outer in code_backwards(module).filter(|&inst| inner(module, inst).is_some()) {
        sites.add(module.result(outer), move |edit| {
            let start = edit.module.operands(inner(&edit.module, edit.find(outer)?)?).to_vec();
            edit.module.edit_operands(outer, |operands| _ = operands.splice(..1, start));
            Some(())
        });
    }
}

/// A part of a local aggregate by a variable of its own.
pub(super) fn plain_variables(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for chain in code_backwards(module).filter(|&inst| module.op(inst).is_access_chain()) {
        let id = module.result(chain);
        let Some((StorageClass::Function, pointee)) = module.value_pointer(id) else { continue };
        sites.add(id, move |edit| replace_chain(edit, chain, pointee));
    }
}

fn replace_chain(edit: &mut Edit<'_>, chain: Inst, pointee: Id) -> Option<()> {
    let variable = edit.builder().go_before(chain).variable(StorageClass::Function, pointee, None);
    let module = &edit.module;
    if !can_replace(module, module.result(chain), variable) {
        return None;
    }
    // Equal chains lead to the same place.
    let is_twin = |&inst: &Inst| {
        module.op(inst).is_access_chain() && module.operands(inst) == module.operands(chain)
    };
    let function = module.enclosing_function(chain)?;
    let twins: Vec<Id> =
        module.body(function).filter(is_twin).map(|inst| module.result(inst)).collect();
    twins.into_iter().try_for_each(|twin| edit.replace(twin, variable))
}

/// A value by a load of what it held. Unlike a constant, a compiler cannot fold that.
pub(super) fn from_buffer(view: &View<'_>, sites: &mut Sites) {
    if !view.must_be_defined {
        return;
    }
    let module = view.module;
    for (id, ty) in used_values(module) {
        let Some((shape, held)) = module.numeric(ty).zip(view.trace.held(id)) else { continue };
        if shape.count <= 4 && has_constants(module, ty) {
            let held = held.to_vec();
            sites.add(id, move |edit| load_held(edit, id, shape, &held));
        }
    }
}

fn load_held(edit: &mut Edit<'_>, id: Id, shape: Numeric, held: &[u64]) -> Option<()> {
    let ty = edit.module.type_of(id)?;
    let def = edit.module.def(id)?;
    let at = if edit.module.op(def) == Op::Phi {
        edit.module.first_insertion_point(edit.module.block_of(def)?)
    } else {
        def
    };

    // Buffers hold booleans not at all, and narrow numbers only with more capabilities.
    let is_carried = shape.width < 32;
    let mut builder = edit.builder();
    let carrier = match shape.kind {
        _ if !is_carried => shape.scalar,
        NumericKind::Float => builder.float_type(32),
        _ => builder.int_type(32, false),
    };
    let stored = builder.vector_type(carrier, shape.count);
    let bytes = held.iter().flat_map(|&bits| carried_bytes(shape, bits)).collect();
    let (variable, member) = add_member(edit, stored, bytes)?;

    let mut builder = edit.builder();
    let index = builder.uint(member);
    let pointer = builder.go_before(at).access_chain(variable, &[index]);
    let loaded = builder.load(pointer);
    let value = match shape.kind {
        _ if !is_carried => loaded,
        NumericKind::Float => builder.apply(Op::FConvert, ty, &[loaded]),
        NumericKind::Int => builder.apply(Op::SConvert, ty, &[loaded]),
        NumericKind::Bool => {
            let zero = builder.zero(stored);
            builder.binary(Op::INotEqual, loaded, zero)
        }
    };
    edit.replace(id, value)
}

fn carried_bytes(shape: Numeric, bits: u64) -> Vec<u8> {
    let bits = match (shape.kind, shape.width) {
        (NumericKind::Float, 16) => half::f16::from_bits(bits as u16).to_f32().to_bits().into(),
        _ => bits,
    };
    bits.to_le_bytes()[..shape.width.max(32) as usize / 8].to_vec()
}

/// Appends a member with these bytes to a buffer, and gives the variable and the member's index.
fn add_member(edit: &mut Edit<'_>, ty: Id, mut bytes: Vec<u8>) -> Option<(Id, u32)> {
    let host =
        edit.module.globals().find_map(|inst| extendable(&edit.module, edit.setup.as_ref()?, inst));
    let (variable, slot) =
        host.or_else(|| add_buffer(edit, StorageClass::Uniform, Decoration::Block, &[]))?;
    let (_, block) = edit.module.value_pointer(variable)?;
    let member = edit.module.component_count(block);

    let buffer = edit.setup.as_mut()?.buffers.entry(slot).or_default();
    let offset = buffer.len().next_multiple_of(MEMBER_BYTES);
    buffer.resize(offset, 0);
    buffer.append(&mut bytes);

    let declaration = edit.module.def(block)?;
    edit.hoist(ty, declaration);
    edit.module.push_operands(declaration, &[ty.0]);
    edit.builder().decorate_member(block, member, Decoration::Offset, &[offset as u32]);
    Some((variable, member))
}

/// A buffer that ends in no runtime array, and that is never loaded or stored whole.
fn extendable(module: &Module, setup: &Setup, inst: Inst) -> Option<(Id, Slot)> {
    let variable = module.result(inst);
    let (_, block) = module.value_pointer(variable)?;
    let number = |kind: Decoration| module.decoration(variable, kind)?.first().copied();
    let slot = Slot {
        set: number(Decoration::DescriptorSet)?,
        binding: number(Decoration::Binding)?,
        element: 0,
    };
    let has_one_use = |id: Id| real_uses(module, id).count() == 1;
    let is_fit = module.is_block_struct(block)
        && !module.type_contains(block, Contains::RUNTIME_ARRAY)
        && has_one_use(block)
        && has_one_use(module.result_type(inst))
        && real_uses(module, variable).all(|found| module.op(found.user).is_access_chain())
        && setup.buffers.contains_key(&slot);
    is_fit.then_some((variable, slot))
}

/// A buffer with one member or none, at a binding that is free.
pub(super) fn add_buffer(
    edit: &mut Edit<'_>,
    class: StorageClass,
    decoration: Decoration,
    members: &[Id],
) -> Option<(Id, Slot)> {
    let module = &edit.module;
    let bindings = module
        .globals()
        .filter_map(|inst| module.decoration(module.result(inst), Decoration::Binding)?.first());
    let slot = Slot {
        set: 0,
        binding: bindings.max().map_or(Some(0), |last| last.checked_add(1))?,
        element: 0,
    };
    let mut builder = edit.builder();
    let words: Vec<Word> = members.iter().copied().map(Word::Id).collect();
    let block = builder.declare_anew(Op::TypeStruct, Id::NONE, &words);
    builder.decorate(block, decoration, &[]);
    if !members.is_empty() {
        builder.decorate_member(block, 0, Decoration::Offset, &[0]);
    }
    let variable = builder.variable(class, block, None);
    builder.decorate(variable, Decoration::DescriptorSet, &[slot.set]);
    builder.decorate(variable, Decoration::Binding, &[slot.binding]);
    Some((variable, slot))
}
