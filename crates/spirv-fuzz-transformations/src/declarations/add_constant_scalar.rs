//! Declares an integer or float constant, and may note that its value is irrelevant.

use spirv_fuzz_proto::steps::AddConstantScalar;

use crate::prelude::*;

impl Transformation for AddConstantScalar {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ty = Id(self.type_id);
        let bits = self.word.iter().rev().fold(0, |high: u64, &low| high << 32 | u64::from(low));
        let literal = state.literal(ty, bits).ok_or("the type is not a number")?;
        require!(literal[..] == self.word[..], "the words are not a literal of that type");
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::Constant, Id(self.type_id), Id(self.fresh_id), &self.word);
        if self.is_irrelevant {
            edit.mark_irrelevant(Id(self.fresh_id));
        }
    }
}
