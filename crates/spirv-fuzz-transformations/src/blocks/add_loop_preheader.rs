//! Routes every entry into a loop through one new block.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AddLoopPreheader;
use spirv_ir::spirv::ExecutionMode;
use spirv_ir::{BlockPosition, Use};

use crate::prelude::*;

pub(crate) struct Preheader {
    header: Block,
    back_edge: Block,
    /// The branches and merge instructions outside the loop that name the header.
    entries: SmallVec<[Use; 4]>,
    /// Whether several blocks enter the loop, so that the preheader needs phis.
    joins: bool,
}

impl Transformation for AddLoopPreheader {
    type Plan = Preheader;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new([self.fresh_id]).and_if_needed(self.phi_id.iter().copied())
    }

    fn check(&self, state: &State) -> Result<Preheader, Rejection> {
        let ir = &state.ir;
        let header = state.block(self.loop_header_block)?;
        require!(ir.is_loop_header(header), "the block is not a loop header");
        let predecessors = ir.distinct_predecessors(header);
        let back_edge = back_edge_block(ir, header, &predecessors)
            .filter(|_| predecessors.len() > 1)
            .ok_or("the loop lacks an entry or a single back edge")?;
        let joins = predecessors.len() > 2;
        if ir.predecessors(header).len() > 2 {
            let ids = self.phi_id.get(..ir.phis(header).count()).ok_or("a phi has no fresh id")?;
            let (used, unused) = ids.split_at(if joins { ids.len() } else { 0 });
            let used = used.iter().copied().chain([self.fresh_id]);
            state.require_fresh_or_unused(used, unused.iter().copied())?;
        }
        let is_entry = |found: &Use| {
            let op = ir.op(found.user);
            (op.is_branch() || op.is_merge())
                && ir.block_of(found.user).is_some_and(|from| {
                    from != header && from != back_edge && !ir.dominates(header, from)
                })
        };
        let entries: SmallVec<[Use; 4]> =
            ir.plain_uses(ir.label(header)).filter(is_entry).collect();
        let may_join =
            |found: &Use| ir.op(found.user).is_merge() || ir.op(found.user) == Op::Switch;
        require!(
            !joins
                || entries.iter().any(may_join)
                || !ir.has_execution_mode(ExecutionMode::MaximallyReconvergesKHR),
            "maximal reconvergence forbids joining there"
        );
        Ok(Preheader { header, back_edge, entries, joins })
    }

    fn apply(&self, Preheader { header, back_edge, entries, joins }: Preheader, edit: &mut Edit) {
        for Use { user, operand, .. } in entries {
            edit.set_operand(user, operand.unwrap_or_default(), self.fresh_id);
        }
        let preheader = edit.add_block(BlockPosition::Before(header), Id(self.fresh_id));
        let header_label = edit.label(header);
        let inside = edit.label(back_edge);
        for (position, phi) in edit.phis(header).collect::<Vec<Inst>>().into_iter().enumerate() {
            if !joins {
                let outer_parent = if edit.operand(phi, 1) == inside { 3 } else { 1 };
                edit.set_operand(phi, outer_parent, self.fresh_id);
                continue;
            }
            let outer_pairs = edit.phi_pairs(phi).filter(|pair| pair.1 != inside);
            let operands: Vec<u32> = outer_pairs.flat_map(|pair| [pair.0.0, pair.1.0]).collect();
            let ty = edit.result_type(phi);
            let joined = self.phi_id[position];
            edit.insert(Position::End(preheader), Op::Phi, ty, Id(joined), &operands);
            let looped = edit.phi_value(phi, back_edge).unwrap_or_default();
            edit.set_operands(phi, &[joined, self.fresh_id, looped.0, inside.0]);
        }
        edit.insert_statement(Position::End(preheader), Op::Branch, &[header_label.0]);
    }
}

/// Dominance finds it in kernels too, which have no constructs. Constructs find an unreachable one.
fn back_edge_block(ir: &Module, header: Block, predecessors: &[Block]) -> Option<Block> {
    let mut inside =
        predecessors.iter().filter(|&&from| from == header || ir.dominates(header, from));
    match (inside.next(), inside.next()) {
        (None, _) => ir.back_edge_block(header),
        (Some(&only), None) => Some(only),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const PHI: &str = "header: %i = OpPhi %int %i %latch %int_1 %entry";

    /// The loop is entered from two blocks, and is the merge block of their selection.
    const JOINED: &str = "
    %entry = OpLabel; OpSelectionMerge %header None; OpBranchConditional %true %then %header
    %then = OpLabel; OpBranch %header
    %header = OpLabel; %i = OpPhi %int %int_1 %entry %i %header %int_2 %then
    OpLoopMerge %merge %header None; OpBranchConditional %true %merge %header
    %merge = OpLabel; OpReturn";

    fn add(case: &Case, header: &str, phi_ids: &str) -> AddLoopPreheader {
        AddLoopPreheader {
            loop_header_block: case.id(header),
            fresh_id: 100,
            phi_id: case.ids(phi_ids),
        }
    }

    #[test]
    fn a_name_stays_on_the_header() {
        let mut case = fill(LOOP, &[PHI, "top: OpName %header \"loop\""]);
        case.applies("example", add(&case, "header", ""));
    }

    #[test]
    fn several_entries_are_joined() {
        let mut case = fill(JOINED, &[MAXIMAL_RECONVERGENCE]);
        case.rejects(add(&case, "header", ""), "a phi has no fresh id");
        case.rejects(add(&case, "header", "100"), "the fresh ids are not distinct");
        case.applies("joined", add(&case, "header", "101 0"));
    }

    #[test]
    fn an_unreachable_back_edge_stays() {
        let mut case = fill(&broken_loop(), &[PHI]);
        case.applies("unreachable_back_edge", add(&case, "header", ""));
    }

    #[test]
    fn rejections() {
        let case = fill(&LOOP.replacen("OpBranch %header", "OpReturn", 1), &[]);
        case.rejects(add(&case, "body", ""), "the block is not a loop header");
        case.rejects(add(&case, "header", ""), "the loop lacks an entry or a single back edge");
        let text = JOINED.replace("OpSelectionMerge %header", "OpSelectionMerge %end");
        let text = text.replace("OpReturn", "OpBranch %end; %end = OpLabel; OpReturn");
        let case = fill(&text, &[MAXIMAL_RECONVERGENCE]);
        case.rejects(add(&case, "header", "101"), "maximal reconvergence forbids joining there");
    }
}
