//! Declares a matrix whose columns are vectors of floats.

use spirv_fuzz_proto::steps::AddTypeMatrix;
use spirv_ir::NumericKind;
use spirv_ir::spirv::Capability;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeMatrix {
    type Plan = ();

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
