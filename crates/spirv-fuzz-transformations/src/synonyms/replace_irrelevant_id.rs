//! Replaces one use of an id whose value does not matter by any other value of its type.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::ReplaceIrrelevantId;
use spirv_ir::Effects;

use super::operands::{flag_fixed, require_accepts};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;

fn is_dead_use(state: &State, UseSite { user, index, .. }: UseSite) -> bool {
    let ir = &state.ir;
    let parent = ir.block(ir.operand(user, index + 1)).filter(|_| ir.op(user) == Op::Phi);
    state.is_dead_inst(user) || parent.is_some_and(|parent| state.is_dead(parent))
}

/// Whether some values of an operand give undefined behaviour.
fn is_restricted(ir: &Module, UseSite { user, index, .. }: UseSite) -> bool {
    match ir.op(user) {
        Op::VectorExtractDynamic => index == 1,
        Op::VectorInsertDynamic => index == 2,
        Op::Store | Op::FunctionCall => false,
        op if op.is_atomic() => false,
        _ => ir.effects(user).contains(Effects::PARTIAL),
    }
}

/// The blocks of a selection after its header, unless control can leave it for another block
/// than its merge block.
fn closed_selection(ir: &Module, header: Block) -> Option<Vec<Block>> {
    let merge = ir.merge_block(header).filter(|_| !ir.is_loop_header(header))?;
    let mut met = FxHashSet::from_iter([merge]);
    let mut blocks: Vec<Block> = ir.successors(header).filter(|&next| met.insert(next)).collect();
    let mut done = 0;
    while let Some(&block) = blocks.get(done) {
        let leaves = block == header
            || !ir.dominates(header, block)
            || ir.containing_construct(block) == ir.containing_construct(header);
        if leaves {
            return None;
        }
        blocks.extend(ir.successors(block).filter(|&next| met.insert(next)));
        done += 1;
    }
    Some(blocks)
}

/// Whether invocations that part at the end of `block` could meet an instruction that needs them
/// together.
fn must_not_diverge(state: &State, block: Block) -> bool {
    let ir = &state.ir;
    match closed_selection(ir, block) {
        Some(blocks) => state.any_convergent(blocks.into_iter().flat_map(|block| ir.insts(block))),
        None => state.any_convergent(ir.body(ir.function_of(block))),
    }
}

impl Transformation for ReplaceIrrelevantId {
    type Plan = UseSite;

    fn check(&self, state: &State) -> Result<UseSite, Rejection> {
        let (ir, new) = (&state.ir, Id(self.replacement_id));
        let site @ UseSite { user, index, id } = state.resolve_use(&self.id_use_descriptor)?;
        require!(state.is_irrelevant(id), "the id is not irrelevant");
        require!(state.is_replaceable_use(user, index), "the operand cannot be replaced");
        let ty = ir.type_of(new).ok_or("the id is not a value")?;
        require!(
            ir.type_of(id) == Some(ty) && !ir.is_pointer_type(ty),
            "the values differ in type"
        );
        require!(ir.is_available_at_use(new, user, index), "the value is not available there");
        crate::composites::require_no_stray_sampled_image(ir, new, user)?;
        require_accepts(state, site, Some(new))?;
        Ok(site)
    }

    fn hazards(&self, &site: &UseSite, state: &State, found: &mut Hazards) {
        let (ir, new, op) = (&state.ir, Id(self.replacement_id), state.ir.op(site.user));
        flag_fixed(op != Op::Variable && ir.is_fixed_operand(site.user, site.index), found);
        crate::composites::flag_opaque(state, ir.type_of(new).unwrap_or_default(), found);
        if is_dead_use(state, site) {
            return;
        }
        found.flag(!state.is_known_defined(new), "the replacement may be undefined");
        found.flag(is_restricted(ir, site), "not every value is safe for the operand");
        let branching = ir.block_of(site.user).filter(|_| op.is_branch() && !ir.is_constant(new));
        found.flag(
            branching.is_some_and(|block| must_not_diverge(state, block)),
            "invocations could part where they must stay together",
        );
    }

    fn apply(&self, site: UseSite, edit: &mut Edit) {
        edit.set_operand(site.user, site.index, self.replacement_id);
    }
}
