//! Makes structs and arrays smaller.

use rustc_hash::FxHashSet;
use spirv_ir::spirv::{Op, StorageClass};
use spirv_ir::{Contains, Id, Inst, Module, OpInfo, Type};

use super::Sites;
use super::declarations::merge_declarations;
use crate::edit::{Edit, View};
use crate::queries::chain_steps;

/// An operand that selects a part of a composite.
struct Selector {
    inst: Inst,
    at: usize,
    whole: Id,
    member: u32,
}

fn selectors(module: &Module) -> Vec<Selector> {
    let mut found = Vec::new();
    for inst in module.all_insts() {
        for (whole, at) in chain_steps(module, inst).into_iter().chain(literal_steps(module, inst))
        {
            let word = module.operand(inst, at);
            let member = if module.is_id_operand(inst, at) {
                module.int_constant(word).unwrap_or(0) as u32
            } else {
                word.0
            };
            found.push(Selector { inst, at, whole, member });
        }
    }
    found
}

/// As [`chain_steps`], for the instructions whose indexes are literals.
fn literal_steps(module: &Module, inst: Inst) -> Vec<(Id, usize)> {
    // `OpSpecConstantOp` has an opcode before the operands of that.
    let (op, first) = match module.op(inst) {
        Op::SpecConstantOp => (Op::from_u32(module.operand(inst, 0).0), 1),
        op => (Some(op), 0),
    };
    // An insert has its new part before the composite.
    let at: usize = if op == Some(Op::CompositeInsert) { first + 1 } else { first };
    let composite = module.operand(inst, at);
    let whole = match op {
        Some(Op::CompositeExtract | Op::CompositeInsert) => module.type_of(composite),
        Some(Op::ArrayLength) => module.value_pointer(composite).map(|(_, pointee)| pointee),
        _ => None,
    };
    let Some(mut ty) = whole else { return Vec::new() };
    let step = |at: usize| {
        let whole = ty;
        ty = module.indexed_type(whole, module.operand(inst, at).0)?;
        Some((whole, at))
    };
    (at + 1..module.operands(inst).len()).map_while(step).collect()
}

/// The aggregates whose shape is not the module's to choose: those of a stage's inputs and outputs,
/// which take locations, and those that an instruction prescribes.
fn fixed_types(module: &Module) -> FxHashSet<Id> {
    let mut pending: Vec<Id> = Vec::new();
    for inst in module.all_insts() {
        let op = module.op(inst);
        match module.pointer(module.result(inst)) {
            Some((StorageClass::Input | StorageClass::Output, pointee)) => pending.push(pointee),
            _ if !takes_any_type(op) => pending.push(module.result_type(inst)),
            _ => {}
        }
        if op.is_within(Op::ImageSampleImplicitLod, Op::ImageDrefGather) {
            pending.extend(module.id_operands(inst).filter_map(|(_, id)| module.type_of(id)));
        }
    }
    let mut fixed = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        if !module.is_composite_type(ty) || fixed.contains(&ty) {
            continue;
        }
        fixed.insert(ty);
        if let Some(declaration) = module.def(ty) {
            pending.extend(module.id_operands(declaration).map(|(_, id)| id));
        }
    }
    fixed
}

fn takes_any_type(op: Op) -> bool {
    use Op::*;
    op.is_constant()
        || matches!(
            op,
            Load | Phi
                | Select
                | Undef
                | CopyObject
                | CopyLogical
                | Function
                | FunctionParameter
                | FunctionCall
        )
        || matches!(op, CompositeConstruct | CompositeExtract | CompositeInsert)
}

/// The instructions that list all parts of a value of one type.
fn constructions(module: &Module, ty: Id) -> Vec<Inst> {
    let users =
        module.plain_uses(ty).filter(|found| found.operand.is_none()).map(|found| found.user);
    let lists_parts = |&inst: &Inst| {
        matches!(
            module.op(inst),
            Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite
        )
    };
    users.filter(lists_parts).collect()
}

/// The members that nothing selects. Later ones come first, so that a batch moves no index that it
/// has yet to use.
pub(super) fn members(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let fixed = fixed_types(module);
    let selected: FxHashSet<(Id, u32)> =
        selectors(module).iter().map(|found| (found.whole, found.member)).collect();
    for ty in module.globals().map(|inst| module.result(inst)) {
        let Type::Struct(members) = module.ty(ty) else { continue };
        let is_grouped =
            module.annotations(ty).any(|inst| module.op(inst) == Op::GroupMemberDecorate);
        if is_grouped || (fixed.contains(&ty) && !module.is_built_in_struct(ty)) {
            continue;
        }
        for member in
            (0..members.len() as u32).rev().filter(|&member| !selected.contains(&(ty, member)))
        {
            sites.add((ty, member, members.len()), move |edit| drop_member(edit, ty, member));
        }
    }
}

fn drop_member(edit: &mut Edit<'_>, ty: Id, member: u32) -> Option<()> {
    // A block, and any struct in one, needs a member.
    (edit.module.component_count(ty) > 1 || !edit.module.is_decorated(ty)).then_some(())?;
    for later in
        selectors(&edit.module).iter().filter(|found| found.whole == ty && found.member > member)
    {
        let mut word = later.member - 1;
        if edit.module.is_id_operand(later.inst, later.at) {
            let index_type = edit.module.type_of(edit.module.operand(later.inst, later.at))?;
            word = edit.builder().constant(index_type, word.into()).0;
        }
        edit.module.set_operand(later.inst, later.at, word);
    }
    let module = &mut edit.module;
    for inst in constructions(module, ty).into_iter().chain(module.def(ty)) {
        module.edit_operands(inst, |parts| _ = parts.remove(member as usize));
    }
    let of_member = |&inst: &Inst| {
        matches!(module.op(inst), Op::MemberName | Op::MemberDecorate | Op::MemberDecorateString)
    };
    for inst in module.annotations(ty).filter(of_member).collect::<Vec<Inst>>() {
        match module.operand(inst, 1).0 {
            index if index == member => module.remove(inst),
            index if index > member => module.set_operand(inst, 1, index - 1),
            _ => {}
        }
    }
    Some(())
}

/// A struct or array of one part, by that part.
pub(super) fn wrappers(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let fixed = fixed_types(module);
    let is_wrapper = |&ty: &Id| {
        module.component_count(ty) == 1 && !module.is_decorated(ty) && !fixed.contains(&ty)
    };
    for ty in module.globals().map(|inst| module.result(inst)).filter(is_wrapper) {
        // One of descriptors has no decoration that says what it is.
        if !module.type_contains(ty, Contains::BLOCK | Contains::OPAQUE) {
            sites.add(ty, move |edit| unwrap(edit, ty));
        }
    }
}

fn unwrap(edit: &mut Edit<'_>, ty: Id) -> Option<()> {
    let part = edit.module.component_type(ty, 0)?;
    // A type does not hold itself, so no instruction selects from it twice.
    for Selector { inst, at, .. } in
        selectors(&edit.module).into_iter().filter(|found| found.whole == ty)
    {
        edit.module.edit_operands(inst, |operands| _ = operands.remove(at));
    }
    let module = &edit.module;
    let has_no_index = |&inst: &Inst| match module.op(inst) {
        Op::CompositeExtract | Op::AccessChain | Op::InBoundsAccessChain => {
            module.operands(inst).len() == 1
        }
        op => op == Op::CompositeInsert && module.operands(inst).len() == 2,
    };
    let mut copies: Vec<Inst> = module.all_insts().filter(has_no_index).collect();
    copies.extend(constructions(module, ty));
    for inst in copies {
        edit.replace(edit.module.result(inst), edit.module.operand(inst, 0))?;
    }
    merge_declarations(edit, ty, part)
}

pub(super) fn arrays(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let fixed = fixed_types(module);
    let arrays = module
        .globals()
        .filter(|&inst| module.op(inst) == Op::TypeArray)
        .map(|inst| module.result(inst));
    let arrays: Vec<(Id, u32)> = arrays
        .filter(|ty| !fixed.contains(ty))
        .map(|ty| (ty, module.component_count(ty)))
        .collect();
    for shorter in [|_| 1, |length: u32| length / 2] {
        for &(ty, length) in arrays.iter().filter(|&&(_, length)| length > 1) {
            sites.add((ty, shorter(length)), move |edit| shorten(edit, ty, shorter(length)));
        }
    }
}

fn shorten(edit: &mut Edit<'_>, ty: Id, length: u32) -> Option<()> {
    let declaration = edit.module.def(ty).filter(|_| edit.module.component_count(ty) > length)?;
    let length_type = edit.module.type_of(edit.module.operand(declaration, 1))?;
    let constant = edit.builder().constant(length_type, length.into());
    edit.hoist(constant, declaration);
    edit.module.set_operand(declaration, 1, constant.0);
    for inst in constructions(&edit.module, ty) {
        edit.module.edit_operands(inst, |parts| parts.truncate(length as usize));
    }
    Some(())
}
