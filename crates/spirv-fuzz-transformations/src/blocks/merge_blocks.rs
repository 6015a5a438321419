//! Appends a block to its only predecessor, which always jumps to it.

use spirv_fuzz_proto::steps::MergeBlocks;

use crate::prelude::*;

pub(crate) struct Pair {
    first: Block,
    second: Block,
}

impl Transformation for MergeBlocks {
    type Plan = Pair;

    fn check(&self, state: &State) -> Result<Pair, Rejection> {
        let ir = &state.ir;
        let second = state.block(self.block_id)?;
        let first = match *ir.predecessors(second) {
            [only] if ir.jump_target(only).is_some() => only,
            _ => return Err("the block is not reached by just one jump".into()),
        };
        if ir.is_loop_header(first) && ir.merge_block(first) != Some(second) {
            let end = ir.op(ir.terminator(second));
            require!(
                !ir.is_header(second) && matches!(end, Op::Branch | Op::BranchConditional),
                "a loop header cannot end as the block does"
            );
            require!(
                ir.continue_target(first) != Some(second)
                    || ir.successors(second).any(|to| to == first),
                "only a loop of one block is its own continue target"
            );
        }
        if ir.is_merge_or_continue(second) {
            require!(
                ir.header_of_merge(first).is_none() && !is_case(ir, first),
                "the roles of the blocks cannot be combined"
            );
            require!(
                ir.header_of_merge(second).is_none()
                    || !ir.has_extension("SPV_KHR_maximal_reconvergence"),
                "maximal reconvergence fixes the merge block"
            );
        }
        require!(ir.is_reachable(first), "the block is unreachable");
        Ok(Pair { first, second })
    }

    fn hazards(&self, &Pair { first, second }: &Pair, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let decorates_value = |phi: Inst| {
            let value = ir.operand(phi, 0);
            ir.decorations(ir.result(phi)).any(|own| ir.decorations(value).all(|has| has != own))
        };
        found.flag(ir.phis(second).any(decorates_value), "a value would get a phi's decoration");
        for phi in ir.phis(second) {
            state.flag_bypassed_phi(phi, first, found);
        }
        // Invocations that jump straight from a loop header have had no chance to part.
        let reconverges = ir.is_merge_or_continue(second) && !ir.is_loop_header(first);
        found.flag(
            reconverges && state.any_convergent(ir.insts(first)),
            "a convergent instruction would move past a reconvergence point",
        );
    }

    fn apply(&self, Pair { first, second }: Pair, edit: &mut Edit) {
        let function = edit.function_of(first);
        edit.merging_blocks(function, |ir| append(ir, first, second));
    }
}

fn append(ir: &mut Module, first: Block, second: Block) {
    let loop_merge = ir.merge_inst(first);
    let ends_loop = ir.merge_block(first) == Some(second);
    let jump = ir.terminator(first);
    ir.remove(jump);
    for inst in ir.insts(second).collect::<Vec<Inst>>() {
        if ir.op(inst) == Op::Phi {
            let result = ir.result(inst);
            let value = ir.operand(inst, 0);
            ir.replace_uses(result, value);
            ir.remove(inst);
        } else {
            ir.move_inst(inst, Position::End(first));
        }
    }
    match loop_merge {
        Some(merge) if ends_loop => ir.remove(merge),
        Some(merge) => move_to_end(ir, merge, first),
        None => {}
    }
    let old = ir.label(second);
    let new = ir.label(first);
    ir.replace_uses(old, new);
    ir.remove_block(second);
}

/// Whether the switch around a block branches to it.
fn is_case(ir: &Module, block: Block) -> bool {
    ir.predecessors(block).iter().any(|&from| ir.op(ir.terminator(from)) == Op::Switch)
        && ir
            .containing_switch(block)
            .is_some_and(|switch| ir.successors(switch).any(|to| to == block))
}

/// No line or scope may stand between a merge instruction and the terminator.
fn move_to_end(ir: &mut Module, merge: Inst, block: Block) {
    let end = ir.terminator(block);
    if ir.has_line(end) {
        ir.move_line(end, merge);
    }
    ir.clear_scope(end);
    ir.move_inst(merge, Position::Before(end));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const PHI: &str = "next: %x = OpPhi %int %int_1 %entry; %y = OpIAdd %int %x %x";

    fn merge(case: &Case, block: &str) -> MergeBlocks {
        MergeBlocks { block_id: case.id(block) }
    }

    #[test]
    fn a_phi_gives_way_to_its_value() {
        let mut case = fill(LINE, &[PHI]);
        case.applies("example", merge(&case, "next"));
        let case = fill(LINE, &[PHI]).irrelevant("int_1");
        case.hazard(merge(&case, "next"), "an irrelevant value would replace a relevant phi");
        let case = fill(LINE, &[PHI, "top: OpDecorate %x RelaxedPrecision"]);
        case.hazard(merge(&case, "next"), "a value would get a phi's decoration");
    }

    #[test]
    fn no_group_gets_a_target_twice() {
        let phis = "next: %x = OpPhi %int %int_1 %entry; %y = OpPhi %int %int_1 %entry";
        for targets in ["%int_1 %x", "%x %y", "%entry %next"] {
            let group =
                format!("top: %group = OpDecorationGroup; OpGroupDecorate %group {targets}");
            let mut case = fill(LINE, &[phis, &group]);
            case.step(merge(&case, "next"));
            let ir = &case.state.ir;
            let application = ir.all_insts().find(|&inst| ir.op(inst) == Op::GroupDecorate);
            assert_eq!(ir.operands(application.unwrap()).len(), 2, "{targets}");
        }
    }

    #[test]
    fn a_loop_merge_moves_to_the_end_and_takes_the_line() {
        let mut case =
            fill(LOOP, &["top: %file = OpString \"a\"", "body: OpNop; OpLine %file 7 0"]);
        case.applies("loop_header", merge(&case, "body"));
    }

    #[test]
    fn a_loop_that_only_breaks_dissolves() {
        let text = "%entry = OpLabel; OpBranch %header
        %header = OpLabel; OpLoopMerge %merge %continue None; OpBranch %merge
        %continue = OpLabel; OpBranch %header
        %merge = OpLabel; OpReturn";
        let mut case = fill(text, &[]);
        case.applies("dissolved_loop", merge(&case, "merge"));
    }

    #[test]
    fn reconvergence_is_kept() {
        let case = fill(&broken_loop(), &["more: %x = OpDPdx %float %float_1"]);
        case.hazard(
            merge(&case, "merge"),
            "a convergent instruction would move past a reconvergence point",
        );
        let case = fill(&broken_loop(), &[MAXIMAL_RECONVERGENCE]);
        case.rejects(merge(&case, "merge"), "maximal reconvergence fixes the merge block");
    }

    #[test]
    fn rejections() {
        let case = fill(&broken_loop(), &[]);
        case.rejects(merge(&case, "header"), "the block is not reached by just one jump");
        case.rejects(merge(&case, "latch"), "the block is unreachable");
        let case = fill(&broken_loop().replace("OpBranch %more", "OpReturn"), &[]);
        case.rejects(merge(&case, "body"), "a loop header cannot end as the block does");
        let text = "%entry = OpLabel; OpBranch %header
            %header = OpLabel; OpLoopMerge %merge %continue None; OpBranch %continue
            %continue = OpLabel; OpBranch %latch
            %latch = OpLabel; OpBranchConditional %true %merge %header
            %merge = OpLabel; OpReturn";
        let mut case = fill(text, &[]);
        case.rejects(
            merge(&case, "continue"),
            "only a loop of one block is its own continue target",
        );
        case.step(merge(&case, "latch"));
        case.step(merge(&case, "continue"));
        let text = "%entry = OpLabel; OpSelectionMerge %merge None; OpSwitch %int_1 %case
        %case = OpLabel; OpBranch %merge
        %merge = OpLabel; OpReturn";
        let case = fill(text, &[]);
        case.rejects(merge(&case, "merge"), "the roles of the blocks cannot be combined");
    }
}
