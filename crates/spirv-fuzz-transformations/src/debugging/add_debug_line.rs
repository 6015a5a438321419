//! Gives an instruction a `DebugLine`.

use spirv_fuzz_proto::steps::AddDebugLine;

use super::Described;
use crate::prelude::*;

/// The operand of a `DebugSource` that holds its text, if it has that many.
const SOURCE_TEXT: usize = 3;

impl Transformation for AddDebugLine {
    type Plan = (Inst, Described);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let (inst, block) = state.resolve_insertion(&self.instruction)?;
        let described = Described::new(ir, ir.function_of(block))?;
        // A validator holds lines against the text of the source, if the module has that.
        let has_text = ir
            .def(described.unit.source)
            .is_some_and(|source| ir.operands(source).len() > SOURCE_TEXT);
        require!(self.line > 0 && !has_text, "the source may have no such line");
        Ok((inst, described))
    }

    fn apply(&self, (inst, Described { unit, .. }): Self::Plan, edit: &mut Edit) {
        let mut code = edit.code();
        let void = code.void_type();
        let result = code.new_id();
        let [line, column] = [self.line, 0].map(|number| code.uint(number));
        edit.set_debug_line(
            inst,
            void,
            result,
            [unit.set, unit.source, line, line, column, column],
        );
    }
}
