//! Drops decorations, hints and repeated declarations.

use spirv_ir::spirv::{Capability, Decoration, Op, StorageClass};
use spirv_ir::{Id, Inst, Module, Section};

use super::{Sites, identity};
use crate::edit::{Edit, View};
use crate::queries::hint_operand;

pub(super) fn decoration_of(module: &Module, inst: Inst) -> Option<Decoration> {
    match module.op(inst) {
        Op::Decorate | Op::DecorateId | Op::DecorateString => {
            Decoration::from_u32(module.operand(inst, 1).0)
        }
        Op::MemberDecorate | Op::MemberDecorateString => {
            Decoration::from_u32(module.operand(inst, 2).0)
        }
        _ => None,
    }
}

/// Whether a module is valid without a decoration, and has no more undefined behaviour than the
/// interpreter can see.
pub(super) fn is_optional_decoration(kind: Decoration) -> bool {
    use Decoration::*;
    matches!(
        kind,
        RelaxedPrecision | NoContraction | NoSignedWrap | NoUnsignedWrap | FPFastMathMode
    ) || matches!(kind, NonWritable | NonReadable | Invariant | Centroid | Sample | NoPerspective)
        || matches!(
            kind,
            Uniform | UniformId | NonUniform | UserSemantic | UserTypeGOOGLE | CounterBuffer
        )
}

pub(super) fn decorations(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    // To read or write one with no format takes a capability that these decorations may spare.
    let guards_image = |inst: Inst, kind: Decoration| {
        let class = module.value_pointer(module.operand(inst, 0)).map(|(class, _)| class);
        matches!(kind, Decoration::NonWritable | Decoration::NonReadable)
            && class == Some(StorageClass::UniformConstant)
    };
    for inst in module.section(Section::Annotations) {
        if decoration_of(module, inst)
            .is_some_and(|kind| is_optional_decoration(kind) && !guards_image(inst, kind))
        {
            sites.add_deletion(module, inst);
        }
    }
}

/// The operands of an instruction without its hints, weights, memory operands or initializer.
fn plain_operands(module: &Module, inst: Inst) -> Vec<u32> {
    let op = module.op(inst);
    let needs_memory_operands =
        [Capability::PhysicalStorageBufferAddresses, Capability::VulkanMemoryModel]
            .into_iter()
            .any(|capability| module.has_capability(capability));
    let mut operands = module.operands(inst).to_vec();
    if let Some(at) = hint_operand(op) {
        operands[at] = 0;
    }
    operands.truncate(match op {
        Op::LoopMerge | Op::BranchConditional => 3,
        Op::Variable => 1,
        Op::Load if !needs_memory_operands => 1,
        Op::Store | Op::CopyMemory if !needs_memory_operands => 2,
        _ => usize::MAX,
    });
    operands
}

pub(super) fn hints(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in
        module.all_insts().filter(|&inst| plain_operands(module, inst) != module.operands(inst))
    {
        sites.add(identity(module, inst), move |edit| {
            let operands = plain_operands(&edit.module, inst);
            edit.module.set_operands(inst, &operands);
            Some(())
        });
    }
}

/// The first declaration that is the same as this one, if that is another.
fn first_twin(module: &Module, inst: Inst) -> Option<Id> {
    let op = module.op(inst);
    let id = module.result(inst);
    let is_alike = |&other: &Id| match op {
        _ if op.is_type() => module.structurally_equal(id, other),
        _ => {
            (op.is_constant() || op == Op::Undef)
                && !module.is_decorated(id)
                && !module.is_decorated(other)
        }
    };
    let mut equal = module.find_declarations(op, module.result_type(inst), module.operands(inst));
    equal.find(is_alike).filter(|&other| other != id)
}

pub(super) fn twins(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in module.globals().filter(|&inst| first_twin(module, inst).is_some()) {
        sites.add(module.result(inst), move |edit| {
            let twin = first_twin(&edit.module, edit.find(inst)?)?;
            merge_declarations(edit, edit.module.result(inst), twin)
        });
    }
}

/// Replaces one declaration by another. Those that are made from the two may become twins in their
/// turn, which some types must not be, so they are merged too.
pub(super) fn merge_declarations(edit: &mut Edit<'_>, old: Id, new: Id) -> Option<()> {
    let declaration = edit.module.def(old)?;
    edit.hoist(new, declaration);
    edit.replace(old, new)?;
    let module = &edit.module;
    let users = module.plain_uses(new).map(|found| found.user);
    let mut users: Vec<Inst> =
        users.filter(|&user| module.is_global(module.result(user))).collect();
    users.sort_unstable();
    for user in users {
        if let Some(twin) = edit.find(user).and_then(|user| first_twin(&edit.module, user)) {
            merge_declarations(edit, edit.module.result(user), twin)?;
        }
    }
    Some(())
}

/// A signed type by the unsigned one. Opcodes say how they read their operands, so little changes.
pub(super) fn signed_types(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    // The format of an image or a location must have the signedness of its type.
    let has_format = module.globals().map(|inst| module.result(inst)).any(|id| {
        let is_located = |(class, _)| {
            matches!(class, StorageClass::Input | StorageClass::Output)
                && !module.has_decoration(id, Decoration::BuiltIn)
        };
        module.op_of(id) == Some(Op::TypeImage) || module.value_pointer(id).is_some_and(is_located)
    });
    if has_format {
        return;
    }
    for width in [32, 64] {
        let Some(signed) = module.int_type(width, true) else { continue };
        let Some(unsigned) = module.int_type(width, false) else { continue };
        sites.add(signed, move |edit| {
            merge_declarations(edit, signed, unsigned)?;
            drop_idle_casts(edit)
        });
    }
}

/// Removes each `OpBitcast` whose operand has its type already.
fn drop_idle_casts(edit: &mut Edit<'_>) -> Option<()> {
    let module = &edit.module;
    let is_idle = |&inst: &Inst| {
        module.op(inst) == Op::Bitcast
            && module.type_of(module.operand(inst, 0)) == Some(module.result_type(inst))
    };
    for cast in module.all_insts().filter(is_idle).collect::<Vec<Inst>>() {
        edit.replace(edit.module.result(cast), edit.module.operand(cast, 0))?;
    }
    Some(())
}
