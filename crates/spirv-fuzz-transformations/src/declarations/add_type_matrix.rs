//! Declares a matrix whose columns are vectors of floats.

use spirv_fuzz_proto::steps::AddTypeMatrix;
use spirv_ir::NumericKind;
use spirv_ir::spirv::Capability;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeMatrix {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let column = ir.numeric(Id(self.column_type_id));
        require!(
            column.is_some_and(|column| column.kind == NumericKind::Float && column.count > 1),
            "the column is not a vector of floats"
        );
        require!((2..=4).contains(&self.column_count), "no matrix has that many columns");
        require!(ir.has_capability(Capability::Matrix), "the module does not allow matrices");
        require_new_type(ir, Op::TypeMatrix, &[self.column_type_id, self.column_count])
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::TypeMatrix,
            Id::NONE,
            Id(self.fresh_id),
            &[self.column_type_id, self.column_count],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::kernel;

    fn matrix(case: &Case, column: &str, column_count: u32) -> AddTypeMatrix {
        AddTypeMatrix { fresh_id: 100, column_type_id: case.id(column), column_count }
    }

    #[test]
    fn has_two_to_four_columns_of_floats() {
        let mut case = Case::new(
            "%m = OpTypeMatrix %v2float 2
             ; needs %v2int",
        );
        case.rejects(matrix(&case, "v2float", 2), "the type is already declared");
        case.rejects(matrix(&case, "v2int", 2), "the column is not a vector of floats");
        case.rejects(matrix(&case, "float", 2), "the column is not a vector of floats");
        case.rejects(matrix(&case, "v2float", 5), "no matrix has that many columns");
        case.applies("example", matrix(&case, "v2float", 3));
    }

    #[test]
    fn kernels_have_none() {
        let case = kernel();
        case.rejects(matrix(&case, "v2float", 2), "the module does not allow matrices");
    }
}
