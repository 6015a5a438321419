//! The shape that can be flattened, and what goes wrong if its arms always run.

use rustc_hash::FxHashSet;
use spirv_ir::{Contains, Version};

use crate::prelude::*;
use crate::rules::images::is_image_or_sampler;
use crate::rules::speculation::can_speculate;

/// An if/else whose arms are straight chains of blocks.
pub struct Diamond {
    pub(super) header: Block,
    pub(super) condition: Id,
    /// The true arm and the false arm. Either may be empty.
    pub(super) arms: [Vec<Block>; 2],
    /// Where the arms meet: the merge block or one before it.
    pub(super) join: Block,
}

/// The type of an instruction's result, unless it has none or it is void.
pub fn value_type(ir: &Module, inst: Inst) -> Option<Id> {
    ir.result_type(inst).non_zero().filter(|&ty| ir.ty(ty) != Type::Void)
}

/// Whether an instruction of an arm must still run only if that arm is chosen.
pub(super) fn is_guarded(ir: &Module, inst: Inst) -> bool {
    !ir.op(inst).is_side_effect_free() && ir.op(inst) != Op::Branch
}

/// Whether a path from `start` gets to a goal without passing `gate`. Asking this in the place of
/// post-dominance looks at one selection, where each flattening would rebuild a whole tree.
fn gets_past(ir: &Module, start: Block, gate: Block, is_goal: impl Fn(Block) -> bool) -> bool {
    let mut met: FxHashSet<Block> = [start, gate].into_iter().collect();
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        if is_goal(block) {
            return true;
        }
        pending.extend(ir.successors(block).filter(|&next| met.insert(next)));
    }
    false
}

impl Diamond {
    /// The if/else that a block opens, or why it cannot be flattened.
    pub fn new(state: &State, header: Block) -> Result<Diamond, Rejection> {
        let ir = &state.ir;
        let branch = ir.terminator(header);
        let is_if = ir.op(branch) == Op::BranchConditional && !ir.is_loop_header(header);
        let merge = ir.merge_block(header).filter(|_| is_if).ok_or("the block opens no if/else")?;
        let condition = ir.operand(branch, 0);
        require!(!state.is_irrelevant(condition), "the condition is irrelevant");
        require!(ir.dominates(header, merge), "the entry does not dominate the exit");
        require!(
            !gets_past(ir, header, merge, |block| ir.successors(block).next().is_none())
                && ir.reaches_exit(merge),
            "the exit does not post-dominate the entry"
        );
        let mut arms = [Vec::new(), Vec::new()];
        let mut join = merge;
        for (arm, mut block) in arms.iter_mut().zip(ir.successors(header)) {
            loop {
                require!(
                    block == merge || ir.containing_construct(block) == Some(header),
                    "an arm leaves the selection"
                );
                if block == merge || !gets_past(ir, header, block, |other| other == merge) {
                    break;
                }
                require!(state.is_dead(header) || !state.is_dead(block), "an arm is dead");
                arm.push(block);
                let next = ir.jump_target(block).filter(|_| !ir.is_header(block));
                block = next.ok_or("an arm is not a straight chain of blocks")?;
            }
            join = block;
        }
        // Such a branch needs no merge instruction of its own only while this one is there.
        let breaks = |from: Block| {
            from != header
                && ir.containing_construct(from) == Some(header)
                && ir.successors(from).any(|target| target != merge)
        };
        require!(!ir.predecessors(merge).into_iter().any(breaks), "a later block breaks out");
        let diamond = Diamond { header, condition, arms, join };
        diamond.insts(ir).try_for_each(|inst| check_inst(state, inst))?;
        ir.phis(join).try_for_each(|phi| diamond.check_phi(ir, phi))?;
        Ok(diamond)
    }

    pub(super) fn insts<'a>(&'a self, ir: &'a Module) -> impl Iterator<Item = Inst> + 'a {
        self.arms.iter().flatten().flat_map(|&block| ir.insts(block))
    }

    /// The instructions that get a guard each.
    pub fn guarded<'a>(&'a self, ir: &'a Module) -> impl Iterator<Item = Inst> + 'a {
        self.insts(ir).filter(|&inst| is_guarded(ir, inst))
    }

    /// The phis that become selects. There are none if both targets are the same.
    pub(super) fn selected<'a>(&'a self, ir: &'a Module) -> impl Iterator<Item = Inst> + 'a {
        ir.phis(self.join).filter(|_| self.arms.iter().any(|arm| !arm.is_empty()))
    }

    /// Whether a phi where the arms meet is a vector of this size.
    pub fn joins_vector(&self, ir: &Module, size: u32) -> bool {
        ir.phis(self.join).any(|phi| vector_size(ir, phi) == Some(size))
    }

    fn check_phi(&self, ir: &Module, phi: Inst) -> Result<(), Rejection> {
        let ty = ir.result_type(phi);
        let is_selectable = match ir.ty(ty) {
            Type::Bool | Type::Int { .. } | Type::Float { .. } | Type::Pointer(..) => true,
            Type::Vector(_, 2..=4) => true,
            _ => ir.version() >= Version(1, 4) && !ir.type_contains(ty, Contains::OPAQUE),
        };
        require!(is_selectable, "a select cannot have the type of a phi");
        let is_computed = |value: Id| {
            ir.defining_block(value).is_none_or(|home| {
                ir.dominates(home, self.header) || self.arms.iter().any(|arm| arm.contains(&home))
            })
        };
        require!(
            self.selected(ir).next().is_none()
                || ir.phi_pairs(phi).take(2).all(|(value, _)| is_computed(value)),
            "a phi takes a value from beyond the arms"
        );
        Ok(())
    }

    /// The values of a phi for a true and for a false condition.
    pub(super) fn choices(&self, ir: &Module, phi: Inst) -> [Id; 2] {
        let [first, parent, second] = [0, 1, 2].map(|index| ir.operand(phi, index));
        let from_header = parent == ir.label(self.header);
        let is_true_first = match self.arms.each_ref().map(|arm| arm.first()) {
            [None, _] => from_header,
            [_, None] => !from_header,
            [Some(&start), _] => ir.block(parent).is_some_and(|from| ir.dominates(start, from)),
        };
        if is_true_first { [first, second] } else { [second, first] }
    }

    /// What could behave differently once it is flattened.
    pub fn hazards(&self, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let is_opaque = |inst: Inst| ir.type_contains(ir.result_type(inst), Contains::OPAQUE);
        found.flag(self.insts(ir).any(is_opaque), "an arm computes an opaque value");
        if state.is_dead(self.header) {
            return;
        }
        found.flag(
            self.insts(ir).any(|inst| !is_guarded(ir, inst) && !can_speculate(state, inst)),
            "a partial instruction would run when its arm is not chosen",
        );
        found.flag(
            self.selected(ir).any(|phi| ir.phi_pairs(phi).len() != 2),
            "a phi would lose the values of its other parents",
        );
        let values = self.guarded(ir).filter(|&inst| value_type(ir, inst).is_some());
        state.flag_lost_decorations(values.map(|inst| ir.result(inst)), found);
    }
}

pub(super) fn vector_size(ir: &Module, inst: Inst) -> Option<u32> {
    ir.numeric(ir.result_type(inst)).map(|shape| shape.count).filter(|&count| count > 1)
}

fn check_inst(state: &State, inst: Inst) -> Result<(), Rejection> {
    use Op::*;
    let ir = &state.ir;
    let id = state.ir.result(inst);
    require!(!state.facts.is_known_to_synonyms(id), "a value of an arm has synonyms");
    require!(
        !matches!(ir.op(inst), ControlBarrier | MemoryBarrier)
            && !matches!(ir.op(inst), NamedBarrierInitialize | MemoryNamedBarrier),
        "an arm holds a barrier"
    );
    if !is_guarded(ir, inst) || id == Id::NONE {
        return Ok(());
    }
    let Some(ty) = value_type(ir, inst) else {
        require!(ir.uses(id).next().is_none(), "a void result is used");
        return Ok(());
    };
    // The validator lets the other opaque types pass, so they are a hazard.
    let is_tolerated = ir.type_contains(ty, Contains::OPAQUE) && !is_image_or_sampler(ir, ty);
    require!(state.is_phi_safe(ty) || is_tolerated, "a phi cannot have that type");
    state.require_movable_decorations(id)
}
