//! Declares a float type of a width that the module's capabilities allow.

use spirv_fuzz_proto::steps::AddTypeFloat;
use spirv_ir::spirv::Capability;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeFloat {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let is_allowed = match self.width {
            16 => state.ir.has_capability(Capability::Float16),
            64 => state.ir.has_capability(Capability::Float64),
            width => width == 32,
        };
        require!(is_allowed, "the module does not allow that width");
        require_new_type(&state.ir, Op::TypeFloat, &[self.width])
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::TypeFloat, Id::NONE, Id(self.fresh_id), &[self.width]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn float(width: u32) -> AddTypeFloat {
        AddTypeFloat { fresh_id: 100, width }
    }

    #[test]
    fn needs_a_capability_and_no_twin() {
        let mut case = Case::new(
            "OpCapability Float16
             ; needs %float",
        );
        case.rejects(float(32), "the type is already declared");
        case.rejects(float(64), "the module does not allow that width");
        case.rejects(float(8), "the module does not allow that width");
        case.applies("example", float(16));
    }
}
