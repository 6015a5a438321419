//! Adds a function that consists of one `OpKill`, `OpUnreachable` or `OpTerminateInvocation`.

use spirv_fuzz_proto::steps::AddEarlyTerminatorWrapper;
use spirv_ir::BlockPosition;

use crate::prelude::*;

pub(crate) struct Wrapper {
    op: Op,
    void: Id,
    signature: Id,
}

/// Whether an opcode ends a function without returning, and can be put in a wrapper.
pub fn is_early_terminator(op: Op) -> bool {
    matches!(op, Op::Kill | Op::Unreachable | Op::TerminateInvocation)
}

impl Transformation for AddEarlyTerminatorWrapper {
    type Plan = Wrapper;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.function_fresh_id, self.label_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Wrapper, Rejection> {
        let ir = &state.ir;
        let op = Op::from_u32(self.opcode).filter(|&op| is_early_terminator(op));
        let op = op.ok_or("the opcode is not an early terminator")?;
        require!(ir.allows(op), "the module does not allow the terminator");
        let types = ir.void_type().and_then(|void| Some((void, ir.signature_type(void, &[])?)));
        let (void, signature) = types.ok_or("the wrapper's type is missing")?;
        Ok(Wrapper { op, void, signature })
    }

    fn apply(&self, Wrapper { op, void, signature }: Wrapper, edit: &mut Edit) {
        let function = edit.add_function(void, Id(self.function_fresh_id), 0, signature);
        let block = edit.add_block(BlockPosition::End(function), Id(self.label_fresh_id));
        edit.insert_statement(Position::End(block), op, &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn add(op: Op) -> AddEarlyTerminatorWrapper {
        AddEarlyTerminatorWrapper { function_fresh_id: 100, label_fresh_id: 101, opcode: op as u32 }
    }

    #[test]
    fn only_allowed_terminators_are_wrapped() {
        let mut case = Case::fragment("");
        case.rejects(add(Op::Return), "the opcode is not an early terminator");
        case.rejects(add(Op::TerminateInvocation), "the module does not allow the terminator");
        case.applies("example", add(Op::Kill));
        Case::fragment("; Version: 1.6").step(add(Op::TerminateInvocation));
    }

    #[test]
    fn a_library_may_lack_the_type() {
        let case =
            Case::whole("OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450");
        case.rejects(add(Op::Kill), "the wrapper's type is missing");
    }
}
