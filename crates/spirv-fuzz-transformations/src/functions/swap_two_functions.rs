//! Exchanges the places of two functions in the module.

use spirv_fuzz_proto::steps::SwapTwoFunctions;
use spirv_ir::{Function, Parent};

use crate::prelude::*;

impl Transformation for SwapTwoFunctions {
    type Plan = (Function, Function);

    fn check(&self, state: &State) -> Result<(Function, Function), Rejection> {
        let ir = &state.ir;
        let a = state.function(self.function_id1)?;
        let b = state.function(self.function_id2)?;
        require!(
            ir.entry_block(a).is_some() == ir.entry_block(b).is_some(),
            "a declaration would follow a definition"
        );
        require!(keeps_trailing_order(ir, a, b), "an id would be used before its definition");
        Ok((a, b))
    }

    fn apply(&self, (a, b): (Function, Function), edit: &mut Edit) {
        edit.swap_functions(a, b);
    }
}

/// Non-semantic instructions between functions move with the function before them. They can use
/// ids of earlier functions, and later functions can use theirs.
fn keeps_trailing_order(ir: &Module, a: Function, b: Function) -> bool {
    let new_place = |inst: Inst| {
        let owner = match ir.parent(inst) {
            Parent::After(function) | Parent::Function(function) => function,
            _ => ir.enclosing_function(inst)?,
        };
        let replaced = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == owner);
        ir.functions().position(|function| function == replaced.map_or(owner, |pair| pair.1))
    };
    ir.functions().flat_map(|function| ir.trailing(function)).all(|inst| {
        let place = new_place(inst);
        let mut defs = ir.id_operands(inst).filter_map(|(_, id)| ir.def(id));
        defs.all(|def| new_place(def) <= place)
            && ir.plain_uses(ir.result(inst)).all(|found| new_place(found.user) >= place)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn swap(case: &Case, a: &str, b: &str) -> SwapTwoFunctions {
        SwapTwoFunctions { function_id1: case.id(a), function_id2: case.id(b) }
    }

    const OTHER: &str = "%f = OpFunction %void None %fn\n%start = OpLabel\nOpReturn\nOpFunctionEnd";

    #[test]
    fn functions_trade_places() {
        let mut case = Case::new(OTHER);
        case.rejects(swap(&case, "main", "start"), "the id is not a function");
        case.step(swap(&case, "f", "f"));
        case.applies("example", swap(&case, "main", "f"));
    }

    #[test]
    fn declarations_stay_first() {
        let case = Case::new(
            "OpCapability Linkage
             OpDecorate %f LinkageAttributes \"f\" Import
             %f = OpFunction %void None %fn
             OpFunctionEnd
             %main = OpFunction %void None %fn
             %entry = OpLabel
             OpReturn
             OpFunctionEnd",
        );
        case.rejects(swap(&case, "main", "f"), "a declaration would follow a definition");
    }

    #[test]
    fn a_trailing_instruction_stays_after_what_it_uses() {
        let noting = |function: &str| {
            Case::new(&format!(
                "OpExtension \"SPV_KHR_non_semantic_info\"
                 %set = OpExtInstImport \"NonSemantic.Note\"
                 {OTHER}
                 %note = OpExtInst %void %set 1 %{function}"
            ))
        };
        let case = noting("main");
        case.rejects(swap(&case, "main", "f"), "an id would be used before its definition");
        let mut case = noting("f");
        case.step(swap(&case, "main", "f"));
    }
}
