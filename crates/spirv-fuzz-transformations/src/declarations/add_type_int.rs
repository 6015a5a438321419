//! Declares an integer type of a width that the module's capabilities allow.

use spirv_fuzz_proto::steps::AddTypeInt;
use spirv_ir::spirv::Capability;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeInt {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let has = |capability: Capability| state.ir.has_capability(capability);
        let is_allowed = match self.width {
            8 => has(Capability::Int8),
            16 => has(Capability::Int16),
            64 => has(Capability::Int64),
            width => width == 32,
        };
        require!(is_allowed, "the module does not allow that width");
        require!(!(self.is_signed && has(Capability::Kernel)), "a kernel has no signed types");
        require_new_type(&state.ir, Op::TypeInt, &[self.width, self.is_signed.into()])
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::TypeInt,
            Id::NONE,
            Id(self.fresh_id),
            &[self.width, self.is_signed.into()],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::kernel;

    fn int(width: u32, is_signed: bool) -> AddTypeInt {
        AddTypeInt { fresh_id: 100, width, is_signed }
    }

    #[test]
    fn needs_a_capability_and_no_twin() {
        let mut case = Case::new(
            "OpCapability Int64
             ; needs %int",
        );
        case.rejects(int(32, true), "the type is already declared");
        case.rejects(int(8, true), "the module does not allow that width");
        case.rejects(int(16, true), "the module does not allow that width");
        case.rejects(int(24, true), "the module does not allow that width");
        case.applies("example", int(64, true));
    }

    #[test]
    fn kernels_have_no_signs() {
        kernel().rejects(int(32, true), "a kernel has no signed types");
    }
}
