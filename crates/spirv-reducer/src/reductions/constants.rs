//! Makes constants plainer.

use half::f16;
use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Inst, Module, Numeric, NumericKind, OpInfo, Use, Word};

use super::{Sites, all_blocks};
use crate::edit::{Edit, View};
use crate::queries::{chain_steps, is_null_scalar, real_uses};

/// The most numbers that [`plainer`] gives.
const MOST_PLAINER: usize = 3;
/// How many parts of a composite are tried in the place of all the others.
const MOST_SPLATS: usize = 4;
/// A loop is first cut to this bound, which still lets it go round.
const SHORT_BOUND: u64 = 2;

/// Whether a use could take any other constant of the type.
fn is_free(module: &Module, found: Use) -> bool {
    let Some(at) = found.operand else { return false };
    let user = module.result(found.user);
    match module.op(found.user) {
        Op::Variable => true,
        op if op.is_constant() => {
            !module.has_decoration(user, Decoration::BuiltIn)
                && real_uses(module, user).all(|found| is_free(module, found))
        }
        _ if module.block_of(found.user).is_none() => false,
        _ => {
            let is_member = |&(whole, index): &(Id, usize)| {
                index == at && module.op_of(whole) == Some(Op::TypeStruct)
            };
            !module.is_fixed_operand(found.user, at)
                && !chain_steps(module, found.user).iter().any(is_member)
        }
    }
}

fn free_uses(module: &Module, id: Id) -> Vec<Use> {
    let mut uses: Vec<Use> =
        real_uses(module, id).filter(|&found| is_free(module, found)).collect();
    uses.sort_unstable();
    uses
}

/// Gives another constant to each use that can take it.
fn exchange(edit: &mut Edit<'_>, old: Id, new: Id) -> Option<()> {
    let uses = free_uses(&edit.module, old);
    (old != new && !uses.is_empty()).then_some(())?;
    for found in uses {
        if edit.module.block_of(found.user).is_none() {
            edit.hoist(new, found.user);
        }
        edit.module.set_operand(found.user, found.operand?, new.0);
    }
    Some(())
}

/// The bits of plainer numbers than this one, the plainest first.
pub(super) fn plainer(kind: NumericKind, width: u32, bits: u64) -> Vec<u64> {
    let mut all = match (kind, width) {
        (NumericKind::Float, 16) => {
            let rounded = f16::from_f32(f16::from_bits(bits as u16).to_f32().round());
            vec![0, f16::ONE.to_bits().into(), rounded.to_bits().into()]
        }
        (NumericKind::Float, 32) => {
            vec![0, 1_f32.to_bits().into(), f32::from_bits(bits as u32).round().to_bits().into()]
        }
        (NumericKind::Float, _) => vec![0, 1_f64.to_bits(), f64::from_bits(bits).round().to_bits()],
        // A large number loses half its digits at a time, and a small one half its size.
        _ if bits > 0xFF => vec![0, 1, bits >> (bits.ilog2() / 2)],
        _ => vec![0, 1, bits / 2],
    };
    all.truncate(all.iter().position(|&plain| plain == bits).unwrap_or(all.len()));
    all
}

pub(super) fn scalars(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let number = |inst: Inst| {
        let id = module.result(inst);
        let Numeric { kind, width, scalar, .. } = module.value_numeric(id)?;
        let plainer = plainer(kind, width, module.constant_bits(id)?);
        (!free_uses(module, id).is_empty()).then_some((id, scalar, plainer))
    };
    let numbers: Vec<(Id, Id, Vec<u64>)> = module.globals().filter_map(number).collect();
    for rank in 0..MOST_PLAINER {
        for (id, ty, plainer) in &numbers {
            let id = *id;
            let ty = *ty;
            let Some(&bits) = plainer.get(rank) else { continue };
            sites.add((id, bits), move |edit| {
                let new = edit.builder().constant(ty, bits);
                exchange(edit, id, new)
            });
        }
    }
}

/// A scalar `OpConstantNull` as the number that it is. One that is left is part of the cause.
pub(super) fn null_scalars(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in module.globals().filter(|&inst| is_null_scalar(module, inst)) {
        let id = module.result(inst);
        let ty = module.result_type(inst);
        sites.add(id, move |edit| {
            let zero = edit.zero(ty)?;
            exchange(edit, id, zero)
        });
    }
}

/// A composite by a null one, or else by one whose parts of a type are all the same.
pub(super) fn composites(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let all = || module.globals().filter(|&inst| module.op(inst) == Op::ConstantComposite);
    for inst in all() {
        let id = module.result(inst);
        let ty = module.result_type(inst);
        sites.add(id, move |edit| {
            let null = edit.zero(ty)?;
            exchange(edit, id, null)
        });
    }
    for inst in all().filter(|&inst| module.op_of(module.result_type(inst)) != Some(Op::TypeStruct))
    {
        let id = module.result(inst);
        let ty = module.result_type(inst);
        let parts = Id::slice(module.operands(inst));
        if parts.iter().all(|&part| part == parts[0]) {
            continue;
        }
        let count = parts.len();
        for &part in parts.iter().take(MOST_SPLATS) {
            sites.add((id, part), move |edit| {
                let splat = edit.builder().composite_constant(ty, &vec![part; count]);
                exchange(edit, id, splat)
            });
        }
    }
}

/// The comparisons of integers on which loops are left.
fn exit_tests(module: &Module) -> Vec<Inst> {
    let mut tests = Vec::new();
    for header in all_blocks(module).filter(|&block| module.is_loop_header(block)) {
        let Some(merge) = module.merge_block(header) else { continue };
        for block in module.distinct_predecessors(merge) {
            let condition = module.operand(module.terminator(block), 0);
            tests.extend(module.def(condition));
        }
    }
    tests.retain(|&test| module.op(test).is_within(Op::IEqual, Op::SLessThanEqual));
    tests
}

/// A constant that a loop's test compares with, by a smaller one. Every later run is then quicker.
pub(super) fn loop_bounds(view: &View<'_>, sites: &mut Sites) {
    if !view.must_be_defined {
        return;
    }
    let module = view.module;
    let tests = exit_tests(module);
    for shorter in [|_| SHORT_BOUND, |bound: u64| bound / 2] {
        for (_, constant) in tests.iter().flat_map(|&test| module.id_operands(test)) {
            let bound = module.int_constant(constant).filter(|&bound| bound > SHORT_BOUND);
            let Some((bound, ty)) = bound.zip(module.type_of(constant)) else { continue };
            sites.add((constant, shorter(bound)), move |edit| {
                let new = edit.builder().constant(ty, shorter(bound));
                exchange(edit, constant, new)
            });
        }
    }
}

/// A specialization constant may serve only as a value that a compiler does not know.
pub(super) fn unknown(view: &View<'_>, sites: &mut Sites) {
    if view.must_be_defined {
        return;
    }
    let module = view.module;
    for inst in module.globals().filter(|&inst| module.op(inst).is_spec_constant()) {
        let id = module.result(inst);
        let ty = module.result_type(inst);
        sites.add(id, move |edit| {
            let undefined = edit.builder().declare(Op::Undef, ty, &[]);
            exchange(edit, id, undefined)
        });
    }
}

/// A specialization constant as a plain one with the value that it had.
pub(super) fn specialized(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in module.globals().filter(|&inst| module.op(inst).is_spec_constant()) {
        sites.add(module.result(inst), move |edit| freeze(edit, inst));
    }
}

fn freeze(edit: &mut Edit<'_>, inst: Inst) -> Option<()> {
    let module = &edit.module;
    let id = module.result(inst);
    let ty = module.result_type(inst);
    let held = edit.before.trace.held(id).and_then(|held| held.first().copied());
    let (op, operands) = match (module.op(inst), module.numeric(ty), held) {
        (Op::SpecConstantComposite, ..) => {
            if !module.constituents(id)?.iter().all(|&part| module.is_known_constant(part)) {
                return None;
            }
            (Op::ConstantComposite, module.operands(inst).to_vec())
        }
        (Op::SpecConstant, _, None) => (Op::Constant, module.operands(inst).to_vec()),
        (_, Some(Numeric { kind: NumericKind::Bool, count: 1, .. }), Some(0)) => {
            (Op::ConstantFalse, Vec::new())
        }
        (_, Some(Numeric { kind: NumericKind::Bool, count: 1, .. }), _) => {
            (Op::ConstantTrue, Vec::new())
        }
        (_, Some(Numeric { count: 1, .. }), _) => {
            let literal = edit.builder().literal(ty, held.unwrap_or(1));
            (Op::Constant, literal.into_iter().map(Word::raw).collect())
        }
        _ => {
            let constant = edit.stand_in(id, ty)?;
            return exchange(edit, id, constant);
        }
    };
    let module = &mut edit.module;
    module.rewrite(inst, op, &operands);
    let is_spec_id = |&inst: &Inst| {
        module.op(inst) == Op::Decorate && module.operand(inst, 1).0 == Decoration::SpecId as u32
    };
    for decoration in module.annotations(id).filter(is_spec_id).collect::<Vec<Inst>>() {
        module.remove(decoration);
    }
    Some(())
}
