//! Ends a dead block with a return, `OpKill` or `OpUnreachable` in place of its jump.

use spirv_fuzz_proto::steps::ReplaceBranchFromDeadBlockWithExit;
use spirv_ir::spirv::ExecutionModel;

use super::dominance::survives_lost_edge;
use crate::prelude::*;

pub(crate) struct Exit {
    block: Block,
    successor: Block,
    op: Op,
    value: Option<Id>,
}

/// Whether the structure of a function allows a block's jump to be taken away.
pub fn can_leave_early(ir: &Module, block: Block) -> bool {
    ir.jump_target(block).is_some_and(|successor| ir.predecessors(successor).len() > 1)
        && !ir.is_header(block)
        && !ir.under_continue_construct(block)
}

impl Transformation for ReplaceBranchFromDeadBlockWithExit {
    type Plan = Exit;

    fn check(&self, state: &State) -> Result<Exit, Rejection> {
        let ir = &state.ir;
        let block = ir.defining_block(Id(self.block_id)).ok_or("the id is not a block")?;
        require!(state.is_dead(block), "the block is not dead");
        let successor = ir
            .jump_target(block)
            .filter(|_| can_leave_early(ir, block))
            .ok_or("the block has no jump that can go")?;
        let op = Op::from_u32(self.opcode)
            .filter(|&op| can_exit_with(ir, op, block))
            .ok_or("the function cannot end that way")?;
        let value = (op == Op::ReturnValue).then_some(Id(self.return_value_id));
        if let Some(value) = value {
            let ty = state.available_value(value.0, ir.terminator(block))?;
            require!(
                ty == ir.return_type(ir.function_of(block))
                    && ir.op_of(value) != Some(Op::SampledImage)
                    && !state.points_into_matrix(value),
                "the function cannot return that value"
            );
            state.require_mentionable(value, block)?;
        }
        require!(survives_lost_edge(ir, block, successor), "dominance depends on the edge");
        Ok(Exit { block, successor, op, value })
    }

    fn hazards(&self, exit: &Exit, state: &State, found: &mut Hazards) {
        let ty = exit.value.and_then(|value| state.ir.type_of(value));
        found.flag(
            ty.is_some_and(|ty| state.holds_logical_pointer(ty)),
            "the function would return a new pointer",
        );
    }

    fn apply(&self, Exit { block, successor, op, value }: Exit, edit: &mut Edit) {
        let label = edit.label(block);
        let jump = edit.terminator(block);
        edit.remove_phi_parent(successor, label);
        edit.rewrite(jump, op, Id::words(value.as_slice()));
    }
}

/// Whether the function and the stages that may run it allow a block to end in this opcode.
pub fn can_exit_with(ir: &Module, exit: Op, block: Block) -> bool {
    let is_void = ir.ty(ir.return_type(ir.function_of(block))) == Type::Void;
    match exit {
        Op::Unreachable => true,
        Op::Kill => {
            ir.allows(Op::Kill)
                && ir.entry_points().all(|entry| entry.model == ExecutionModel::Fragment)
        }
        Op::Return => is_void,
        Op::ReturnValue => !is_void,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn exit(case: &Case, block: &str, op: Op, value: &str) -> ReplaceBranchFromDeadBlockWithExit {
        ReplaceBranchFromDeadBlockWithExit {
            block_id: case.id(block),
            opcode: op as u32,
            return_value_id: case.id(value),
        }
    }

    /// The diamond as a function of its own.
    fn returning(ty: &str, value: &str, parts: &[&str]) -> Case {
        let body = DIAMOND.replace("OpReturn", &format!("OpReturnValue {value}"));
        let text = format!(
            "%type = OpTypeFunction {ty}; %f = OpFunction {ty} None %type; {body}; OpFunctionEnd"
        );
        fill(&text, parts).dead("else")
    }

    #[test]
    fn phis_lose_the_pair() {
        let mut case =
            fill(DIAMOND, &["merge: %x = OpPhi %int %int_1 %then %int_2 %else"]).dead("else");
        case.rejects(exit(&case, "then", Op::Kill, "0"), "the block is not dead");
        for op in [Op::ReturnValue, Op::Branch] {
            case.rejects(exit(&case, "else", op, "int_1"), "the function cannot end that way");
        }
        case.applies("example", exit(&case, "else", Op::Kill, "0"));
    }

    #[test]
    fn only_fragments_are_killed() {
        let case = Case::new(&DIAMOND.replace(';', "\n")).dead("else");
        case.rejects(exit(&case, "else", Op::Kill, "0"), "the function cannot end that way");
    }

    #[test]
    fn return_values() {
        let mut case = returning("%int", "%int_1", &[]);
        case.rejects(exit(&case, "else", Op::Return, "0"), "the function cannot end that way");
        case.rejects(exit(&case, "else", Op::ReturnValue, "f"), "the id is not a value");
        case.rejects(
            exit(&case, "else", Op::ReturnValue, "true"),
            "the function cannot return that value",
        );
        case.applies("value", exit(&case, "else", Op::ReturnValue, "int_2"));
        let case =
            returning("%cell", "%p", &[BUFFERS, "entry: %p = OpAccessChain %cell %a %int_0"]);
        case.hazard(
            exit(&case, "else", Op::ReturnValue, "p"),
            "the function would return a new pointer",
        );
    }

    #[test]
    fn loops_keep_their_shape() {
        let text = LOOP.replace("OpBranch %body", "OpBranch %merge");
        let case = fill(&text, &[]).dead("header body latch");
        for block in ["header", "body", "latch"] {
            case.rejects(exit(&case, block, Op::Return, "0"), "the block has no jump that can go");
        }
    }

    #[test]
    fn a_new_dominator_must_come_first() {
        let text =
            "%entry = OpLabel; OpSelectionMerge %merge None; OpBranchConditional %true %then %else
        %else = OpLabel; OpBranch %merge
        %merge = OpLabel; OpReturn
        %then = OpLabel; OpSelectionMerge %inner None; OpSwitch %int_1 %inner 1 %left
        %left = OpLabel; OpBranch %inner
        %inner = OpLabel; OpBranchConditional %true %merge %last
        %last = OpLabel; OpBranch %merge";
        let case = fill(text, &[]).dead("else");
        case.rejects(exit(&case, "else", Op::Unreachable, "0"), "dominance depends on the edge");
    }
}
