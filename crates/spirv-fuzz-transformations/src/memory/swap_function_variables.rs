//! Exchanges the declarations of two local variables.

use spirv_fuzz_proto::steps::SwapFunctionVariables;

use crate::prelude::*;

impl Transformation for SwapFunctionVariables {
    /// The earlier variable and the later one.
    type Plan = [Inst; 2];

    fn check(&self, state: &State) -> Result<[Inst; 2], Rejection> {
        let ir = &state.ir;
        let local = |id: u32| {
            let variable = ir.def_with(Id(id), Op::Variable)?;
            Some((variable, ir.block_of(variable)?))
        };
        let ((first, block), (second, _)) = local(self.result_id1)
            .zip(local(self.result_id2))
            .filter(|(first, second)| first.0 != second.0 && first.1 == second.1)
            .ok_or("the ids are not two variables of one function")?;
        let mut pair = [first, second];
        pair.sort_by_key(|&variable| ir.rank(variable));
        // OpenCL debug information may stand among the variables.
        let is_passed =
            |user: Inst| ir.block_of(user) == Some(block) && ir.rank(user) <= ir.rank(pair[1]);
        require!(
            !ir.plain_uses(ir.result(pair[0])).any(|found| is_passed(found.user)),
            "a variable would follow its use"
        );
        Ok(pair)
    }

    fn apply(&self, [earlier, later]: [Inst; 2], edit: &mut Edit) {
        let end = edit.next(later).expect("a block ends in a terminator");
        edit.move_inst(later, Position::Before(earlier));
        edit.move_inst(earlier, Position::Before(end));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn swap(case: &Case, first: &str, second: &str) -> SwapFunctionVariables {
        SwapFunctionVariables { result_id1: case.id(first), result_id2: case.id(second) }
    }

    #[test]
    fn the_others_stay() {
        let mut case = shader(
            TABLE,
            "%a = OpVariable %ptr_Function_int Function
             %b = OpVariable %ptr_Function_int Function
             %c = OpVariable %ptr_Function_float Function",
        );
        case.applies("example", swap(&case, "c", "a"));
        case.applies("neighbours", swap(&case, "c", "b"));
        for other in ["a", "table", "any"] {
            case.rejects(swap(&case, "a", other), "the ids are not two variables of one function");
        }
    }

    #[test]
    fn a_variable_stays_before_its_debug_declaration() {
        let case = shader(
            DEBUG_INFO,
            "%a = OpVariable %ptr_Function_int Function
             %declare = OpExtInst %void %debug DebugDeclare %described %a %expression
             %b = OpVariable %ptr_Function_int Function",
        );
        case.rejects(swap(&case, "a", "b"), "a variable would follow its use");
    }
}
