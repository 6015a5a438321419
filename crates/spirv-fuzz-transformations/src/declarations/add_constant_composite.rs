//! Declares a constant vector, matrix, array or struct, and may note that its value is irrelevant.

use spirv_fuzz_proto::steps::AddConstantComposite;
use spirv_ir::MAX_OPERANDS;

use crate::prelude::*;

impl Transformation for AddConstantComposite {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, ty) = (&state.ir, Id(self.type_id));
        require!(
            ir.is_composite_type(ty) && !ir.is_block_struct(ty),
            "the type is a block or no composite"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        let count = match ir.ty(ty) {
            Type::Array(_, length) => ir.int_constant(length),
            _ => Some(ir.component_count(ty).into()),
        };
        let given = self.constituent_id.len();
        require!(
            count == Some(given as u64) && given <= MAX_OPERANDS,
            "the number of constituents is wrong"
        );
        for (&part, index) in Id::slice(&self.constituent_id).iter().zip(0..) {
            require!(
                ir.type_of(part) == ir.indexed_type(ty, index),
                "a constituent has the wrong type"
            );
            let is_fixed = |op: Op| op == Op::Undef || (op.is_constant() && !op.is_spec_constant());
            require!(
                ir.is_global(part) && ir.op_of(part).is_some_and(is_fixed),
                "a constituent is not a fixed constant"
            );
        }
        require!(!state.holds_logical_pointer(ty), "a composite cannot hold a logical pointer");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::ConstantComposite,
            Id(self.type_id),
            Id(self.fresh_id),
            &self.constituent_id,
        );
        if self.is_irrelevant {
            edit.mark_irrelevant(Id(self.fresh_id));
        }
    }
}
