//! Declares an undefined value outside all functions.

use spirv_fuzz_proto::steps::AddGlobalUndef;

use super::shared::is_data_type;
use crate::prelude::*;

impl Transformation for AddGlobalUndef {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, ty) = (&state.ir, Id(self.type_id));
        require!(
            is_data_type(ir, ty) && !ir.is_pointer_type(ty),
            "the type has no undefined value"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::Undef, Id(self.type_id), Id(self.fresh_id), &[]);
    }
}
