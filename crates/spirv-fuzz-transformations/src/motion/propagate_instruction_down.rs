//! Computes an instruction at the start of its block's successors instead, and joins the results
//! with a phi where the paths meet again.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::PropagateInstructionDown;
use spirv_ir::spirv::Decoration::{
    self, FPRoundingMode, NoSignedWrap, NoUnsignedWrap, NonUniform, RelaxedPrecision,
};
use spirv_ir::{Contains, Use};

use super::propagation::*;
use crate::prelude::*;
use crate::rules::lists::{IdMap, seconds};
use crate::rules::phis::block_of_use;
use crate::rules::speculation::can_speculate;

type Blocks = SmallVec<[Block; 4]>;

pub(crate) struct Sink {
    block: Block,
    inst: Inst,
    receivers: Blocks,
    ids: IdMap,
    join: Option<Join>,
}

/// The place of the phi.
struct Join {
    block: Block,
    /// Each predecessor, with the position of the receiver whose copy reaches it.
    parents: SmallVec<[(Block, usize); 4]>,
}

/// The instruction of a block that `propagate_instruction_down` would move, and the successors
/// that would get a copy, last first.
pub fn receivers_of(ir: &Module, block: Block) -> Option<(Inst, SmallVec<[Block; 4]>)> {
    let is_used_here =
        |id: Id| ir.plain_uses(id).any(|found| ir.block_of(found.user) == Some(block));
    let inst = ir
        .insts(block)
        .rfind(|&inst| is_propagatable(ir, inst) && !is_used_here(ir.result(inst)))?;
    let mut receivers = Blocks::new();
    for to in ir.successors(block) {
        let has_operands =
            || ir.id_operands(inst).all(|(_, id)| ir.is_available_before(id, ir.first_inst(to)));
        if !receivers.contains(&to) && has_operands() {
            receivers.push(to);
        }
    }
    receivers.reverse();
    Some((inst, receivers)).filter(|found| !found.1.is_empty())
}

impl Join {
    fn find(state: &State, block: Block, inst: Inst, receivers: &[Block]) -> Option<Join> {
        let ir = &state.ir;
        let join =
            ir.merge_block(block).or_else(|| ir.merge_block(ir.containing_construct(block)?))?;
        // Only a store may use a conversion that has a rounding mode.
        let is_possible = ir.dominates(block, join)
            && !receivers.contains(&join)
            && (ir.pointer(ir.result_type(inst)).is_none() || has_variable_pointers(ir))
            && can_become_phi(state, inst)
            && !ir.has_decoration(ir.result(inst), FPRoundingMode);
        let source = |parent: Block| {
            Some((parent, receivers.iter().position(|&above| ir.dominates(above, parent))?))
        };
        let parents =
            ir.distinct_predecessors(is_possible.then_some(join)?).into_iter().map(source);
        Some(Join { block: join, parents: parents.collect::<Option<_>>()? })
    }
}

impl Transformation for PropagateInstructionDown {
    type Plan = Sink;

    fn fresh_ids(&self) -> FreshIds {
        let ids = seconds(&self.successor_id_to_fresh_id).chain([self.phi_fresh_id]);
        FreshIds::default().and_if_needed(ids)
    }

    fn check(&self, state: &State) -> Result<Sink, Rejection> {
        let ir = &state.ir;
        let block = state.block(self.block_id)?;
        require!(ir.is_reachable(block), "the block is unreachable");
        let (inst, receivers) =
            receivers_of(ir, block).ok_or("the block has nothing to propagate")?;
        let join = Join::find(state, block, inst, &receivers);
        let homes = || receivers.iter().copied().chain(join.as_ref().map(|join| join.block));
        let is_served = |found: Use| {
            let Some(user) = ir.block_of(found.user) else { return true };
            !(ir.op(found.user) == Op::Phi && receivers.contains(&user))
                && block_of_use(ir, found)
                    .is_some_and(|at| homes().any(|home| ir.dominates(home, at)))
        };
        require!(ir.plain_uses(ir.result(inst)).all(is_served), "no copy would reach a use");
        require!(
            ir.id_operands(inst).all(|(_, id)| ir.op_of(id) != Some(Op::SampledImage)),
            "a sampled image would be parted from its use"
        );
        let ids = IdMap::new(&self.successor_id_to_fresh_id);
        require!(
            state.has_overflow_ids() || receivers.iter().all(|&to| ids.get(ir.label(to)).is_some()),
            "a block has no id for its copy"
        );
        require_fresh_copies(state, &ids, &receivers, Some((self.phi_fresh_id, join.is_some())))?;
        Ok(Sink { block, inst, receivers, ids, join })
    }

    fn hazards(&self, sink: &Sink, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let inst = sink.inst;
        let result = ir.result(inst);
        // On the way to a block that the old one dominates, it has run with the same operands.
        let has_new_paths = |&to: &Block| !state.is_dead(to) && !ir.dominates(sink.block, to);
        found.flag(
            sink.receivers.iter().any(has_new_paths) && !can_speculate(state, inst),
            "a partial instruction would leave its guard",
        );
        found.flag(
            ir.type_contains(ir.result_type(inst), Contains::OPAQUE),
            "an image would be parted from its use",
        );
        // The copies are recorded as synonyms, but each could get its own replacement.
        found.flag(
            sink.receivers.len() > 1
                && !state.is_irrelevant(result)
                && ir.id_operands(inst).any(|(_, id)| state.is_irrelevant(id)),
            "copies with an irrelevant operand would be synonyms",
        );
        if sink.join.is_some() {
            let is_fine =
                |kind| matches!(kind, RelaxedPrecision | NonUniform) || forbids_wrap(kind);
            found.flag(
                !ir.decorations(result).all(|it| is_fine(it.kind)),
                "a phi would get a decoration for arithmetic",
            );
            flag_phi(state, inst, found);
        }
    }

    fn apply(&self, Sink { inst, receivers, ids, join, .. }: Sink, edit: &mut Edit) {
        let ty = edit.result_type(inst);
        let old = edit.result(inst);
        let mut new_ids: SmallVec<[Id; 4]> = SmallVec::new();
        for to in receivers {
            let new = ids.get(edit.label(to)).unwrap_or_else(|| edit.overflow_id());
            let at = Position::Before(edit.first_insertion_point(to));
            edit.copy_inst(inst, at, |id| if id == old { new } else { id });
            new_ids.push(new);
        }
        if let Some(Join { block, parents }) = join {
            let pair = |&(parent, copy): &(Block, usize)| [new_ids[copy].0, edit.label(parent).0];
            let pairs: SmallVec<[u32; 8]> = parents.iter().flat_map(pair).collect();
            edit.insert(Position::Start(block), Op::Phi, ty, Id(self.phi_fresh_id), &pairs);
            new_ids.push(Id(self.phi_fresh_id));
        }
        copy_decorations(edit, old, &new_ids);
        for Use { user, operand, .. } in edit.plain_uses(old).collect::<Vec<Use>>() {
            let index = operand.unwrap_or_default();
            if let Some(new) =
                new_ids.iter().find(|&&new| edit.is_available_at_use(new, user, index))
            {
                edit.set_operand(user, index, new.0);
            }
        }
        pass_on_facts(edit, old, &new_ids);
        edit.delete(inst);
    }
}

fn forbids_wrap(kind: Decoration) -> bool {
    matches!(kind, NoSignedWrap | NoUnsignedWrap)
}

/// A phi does not get those that the validator refuses on one.
fn copy_decorations(edit: &mut Edit, old: Id, new_ids: &[Id]) {
    let mut annotations: Vec<Inst> =
        edit.annotations(old).filter(|&inst| edit.op(inst) != Op::Name).collect();
    annotations.sort_unstable_by_key(|&inst| edit.rank(inst));
    annotations.dedup();
    for &new in new_ids {
        let is_phi = edit.op_of(new) == Some(Op::Phi);
        for &annotation in &annotations {
            if edit.op(annotation) == Op::GroupDecorate {
                let group = edit.operand(annotation, 0);
                if !(is_phi && edit.decorations(group).any(|it| forbids_wrap(it.kind))) {
                    edit.push_operands(annotation, &[new.0]);
                }
            } else if !(is_phi
                && Decoration::from_u32(edit.operand(annotation, 1).0).is_some_and(forbids_wrap))
            {
                let at = Position::Section(spirv_ir::Section::Annotations);
                edit.copy_inst(annotation, at, |id| if id == old { new } else { id });
            }
        }
    }
}

fn pass_on_facts(edit: &mut Edit, old: Id, new_ids: &[Id]) {
    if edit.state().is_irrelevant(old) {
        return new_ids.iter().for_each(|&new| edit.mark_irrelevant(new));
    }
    let relevant: SmallVec<[Id; 4]> =
        new_ids.iter().copied().filter(|&new| !edit.state().is_irrelevant(new)).collect();
    // A pointer that has synonyms can no longer be marked.
    relevant.iter().for_each(|&new| edit.inherit_irrelevant_pointee(new, old));
    relevant.iter().for_each(|&new| edit.add_synonym(new, relevant[0]));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const SUM: &str = "entry: %x = OpIAdd %int %int_1 %int_2";
    const USE: &str = "merge: %y = OpSNegate %int %x";
    const ARMS: &str = "then:101 else:102";

    fn sink(case: &Case, block: &str, ids: &str) -> PropagateInstructionDown {
        PropagateInstructionDown {
            block_id: case.id(block),
            phi_fresh_id: 100,
            successor_id_to_fresh_id: case.pairs(ids),
        }
    }

    #[test]
    fn copies_meet_in_a_phi() {
        let mut case = fill(DIAMOND, &[SUM, USE]);
        let step = sink(&case, "entry", ARMS);
        case.clone().irrelevant("x").applies("irrelevant", step.clone());
        case.clone().with_overflow_ids().dead("else").applies("overflow", sink(&case, "entry", ""));
        case.clone()
            .irrelevant("int_1")
            .hazard(step.clone(), "copies with an irrelevant operand would be synonyms");
        case.applies("example", step);
    }

    #[test]
    fn decorations_follow_and_the_name_goes() {
        let decorations = "top: Version: 1.4; OpName %x \"x\"; OpDecorate %x NoSignedWrap; OpDecorate %x RelaxedPrecision";
        let mut case = fill(DIAMOND, &[SUM, USE, decorations]);
        case.applies("decorated", sink(&case, "entry", ARMS));
        let case = fill(DIAMOND, &[SUM, USE, "top: OpDecorate %x NoContraction"]);
        case.hazard(sink(&case, "entry", ARMS), "a phi would get a decoration for arithmetic");
    }

    #[test]
    fn rejections() {
        let case = fill(
            DIAMOND,
            &[
                SUM,
                "then: %z = OpCopyObject %int %int_1",
                "merge: %y = OpPhi %int %z %then %x %else",
            ],
        );
        case.rejects(sink(&case, "else", "merge:101"), "the block has nothing to propagate");
        case.rejects(sink(&case, "then", "merge:101"), "no copy would reach a use");
        case.rejects(sink(&case, "entry", "then:101"), "a block has no id for its copy");
        case.rejects(sink(&case, "entry", "then:101 else:100"), "the fresh ids are not distinct");
        let case = fill(&broken_loop(), &[]);
        case.rejects(sink(&case, "continue", "latch:101"), "the block is unreachable");
    }

    #[test]
    fn partial_instructions_stay_guarded() {
        let code = ["then: %x = OpSDiv %int %int_1 %int_0"];
        let case = fill(DIAMOND, &code);
        case.hazard(
            sink(&case, "then", "merge:101"),
            "a partial instruction would leave its guard",
        );
        let mut case = fill(TRIANGLE, &code);
        case.step(sink(&case, "then", "more:101"));
    }

    #[test]
    fn images_stay_in_their_block() {
        let types = "top: %image = OpTypeImage %float 2D 0 0 0 1 Unknown; %sampler = OpTypeSampler;
        %pair = OpTypeSampledImage %image;
        %image_var = OpVariable %ptr_UniformConstant_image UniformConstant;
        %sampler_var = OpVariable %ptr_UniformConstant_sampler UniformConstant";
        let loads = "entry: %i = OpLoad %image %image_var; %s = OpLoad %sampler %sampler_var";
        let case = fill(DIAMOND, &[types, &format!("{loads}; %x = OpCopyObject %image %i")]);
        case.hazard(sink(&case, "entry", ARMS), "an image would be parted from its use");
        let copy =
            format!("{loads}; %both = OpSampledImage %pair %i %s; %x = OpCopyObject %pair %both");
        let case = fill(DIAMOND, &[types, &copy]);
        case.rejects(sink(&case, "entry", ARMS), "a sampled image would be parted from its use");
    }

    #[test]
    fn no_phi_is_made_for_a_value_that_it_cannot_have() {
        let sampler = "%sampler = OpTypeSampler; %none = OpUndef %sampler";
        let half = "OpCapability StorageInputOutput16; %half = OpTypeFloat 16";
        let rounded =
            "OpCapability Float16; %half = OpTypeFloat 16; OpDecorate %x FPRoundingMode RTZ";
        let shared = "%shared = OpVariable %ptr_Workgroup_int Workgroup";
        for (globals, code) in [
            (sampler, "OpCopyObject %sampler %none"),
            (half, "OpFConvert %half %float_1"),
            (rounded, "OpFConvert %half %float_1"),
            (shared, "OpCopyObject %ptr_Workgroup_int %shared"),
        ] {
            let mut case =
                fill(DIAMOND, &[&format!("top: {globals}"), &format!("entry: %x = {code}")]);
            case.step_despite_hazards(sink(&case, "entry", ARMS));
            let defined = [100, 101, 102].map(|id| case.state.ir.def(Id(id)).is_some());
            assert_eq!(defined, [false, true, true], "{globals}");
        }
    }
}
