//! Adds a branch that is never taken to the continue target of the innermost loop.

use spirv_fuzz_proto::steps::AddDeadContinue;

use super::dead_edge::DeadEdge;
use crate::prelude::*;

/// The continue target and the header of the loop whose body holds a block, or that it heads.
pub fn continued_loop(ir: &Module, from: Block) -> Option<(Block, Block)> {
    let header = match ir.is_loop_header(from) {
        true => from,
        false => ir.containing_loop(from).filter(|_| !ir.in_continue_part(from))?,
    };
    Some((ir.continue_target(header).filter(|&target| target != header)?, header))
}

impl Transformation for AddDeadContinue {
    type Plan = DeadEdge;

    fn check(&self, state: &State) -> Result<DeadEdge, Rejection> {
        let from = state.block(self.from_block)?;
        let (to, header) = continued_loop(&state.ir, from)
            .filter(|&(to, _)| state.ir.header_of_merge(to).is_none())
            .ok_or("the block has no loop to continue")?;
        DeadEdge::check(state, [from, to, header], self.continue_condition_value, &self.phi_id)
    }

    fn hazards(&self, edge: &DeadEdge, state: &State, found: &mut Hazards) {
        edge.hazards(state, found);
    }

    fn apply(&self, edge: DeadEdge, edit: &mut Edit) {
        edge.add(edit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn add(case: &Case, from: &str, phi_ids: &str) -> AddDeadContinue {
        AddDeadContinue {
            from_block: case.id(from),
            continue_condition_value: false,
            phi_id: case.ids(phi_ids),
        }
    }

    #[test]
    fn from_the_body_or_the_header() {
        let mut case = fill(LOOP, &["continue: %x = OpPhi %int %int_1 %more"]);
        case.applies("example", add(&case, "body", "int_2"));
        case.applies("header", add(&case, "header", "int_2"));
    }

    #[test]
    fn rejections() {
        let case = fill(
            LOOP,
            &["more: %x = OpCopyObject %int %int_1", "latch: %y = OpCopyObject %int %x"],
        );
        for block in ["entry", "continue", "latch"] {
            case.rejects(add(&case, block, ""), "the block has no loop to continue");
        }
        case.rejects(add(&case, "body", ""), "the edge would bypass a definition");
        let case = fill(&broken_loop(), &[]);
        case.rejects(add(&case, "body", ""), "the target is unreachable");
        let text = LOOP.replace("OpBranchConditional %true %merge %continue", "OpBranch %continue");
        let case = fill(&text, &["top: Version: 1.6"]);
        case.rejects(add(&case, "more", ""), "the two labels of a branch must differ");
    }
}
