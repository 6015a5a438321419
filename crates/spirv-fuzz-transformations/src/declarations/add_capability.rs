//! Declares a capability that other extended kinds can use. Unlike every other kind it asks more of a
//! device, so the fuzzer emits it only for the features that it is allowed.

use spirv_fuzz_proto::steps::AddCapability;
use spirv_ir::Version;
use spirv_ir::spirv::Capability;

use crate::prelude::*;

impl Transformation for AddCapability {
    type Plan = Capability;

    const IS_ENABLING: bool = true;

    fn check(&self, state: &State) -> Result<Capability, Rejection> {
        use Capability::*;
        let is_modern = state.ir.version() >= Version(1, 3);
        let is_offered = |capability: &Capability| match capability {
            Int16 | Int64 => true,
            Int8 | VariablePointers => is_modern,
            GroupNonUniformVote | GroupNonUniformBallot | GroupNonUniformArithmetic => is_modern,
            _ => false,
        };
        let is_new = |&capability: &Capability| {
            state.ir.has_capability(Shader) && !state.ir.has_capability(capability)
        };
        let capability = Capability::from_u32(self.capability).filter(is_offered).filter(is_new);
        Ok(capability.ok_or("the capability cannot be added")?)
    }

    fn apply(&self, capability: Capability, edit: &mut Edit) {
        edit.code().require_capability(capability);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn only_some_can_be_added_and_once() {
        let add = |capability: Capability| AddCapability { capability: capability as u32 };
        let mut case = Case::running("", "");
        case.applies("example", add(Capability::Int64));
        case.rejects(add(Capability::Int64), "the capability cannot be added");
        case.rejects(add(Capability::Kernel), "the capability cannot be added");
    }
}
