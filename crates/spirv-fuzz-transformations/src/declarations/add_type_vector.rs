//! Declares a vector of booleans, integers or floats.

use spirv_fuzz_proto::steps::AddTypeVector;
use spirv_ir::spirv::Capability;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeVector {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let is_scalar = matches!(
            ir.ty(Id(self.component_type_id)),
            Type::Bool | Type::Int { .. } | Type::Float { .. }
        );
        require!(is_scalar, "the component is not a scalar type");
        let is_long =
            matches!(self.component_count, 8 | 16) && ir.has_capability(Capability::Vector16);
        require!(
            (2..=4).contains(&self.component_count) || is_long,
            "no vector has that many components"
        );
        require_new_type(ir, Op::TypeVector, &[self.component_type_id, self.component_count])
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::TypeVector,
            Id::NONE,
            Id(self.fresh_id),
            &[self.component_type_id, self.component_count],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::kernel;

    fn vector(case: &Case, component: &str, component_count: u32) -> AddTypeVector {
        AddTypeVector { fresh_id: 100, component_type_id: case.id(component), component_count }
    }

    #[test]
    fn has_two_to_four_scalars() {
        let mut case = Case::new("; needs %v2float");
        case.rejects(vector(&case, "float", 2), "the type is already declared");
        case.rejects(vector(&case, "v2float", 2), "the component is not a scalar type");
        case.rejects(vector(&case, "float", 1), "no vector has that many components");
        case.rejects(vector(&case, "float", 8), "no vector has that many components");
        case.applies("example", vector(&case, "float", 3));
    }

    #[test]
    fn kernels_may_have_long_vectors() {
        let mut case = kernel();
        case.step(vector(&case, "float", 16));
    }
}
