//! Declares the constant true or false, and may note that its value is irrelevant.

use spirv_fuzz_proto::steps::AddConstantBoolean;

use crate::prelude::*;

impl Transformation for AddConstantBoolean {
    type Plan = Id;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Id, Rejection> {
        Ok(state.ir.bool_type().ok_or("there is no boolean type")?)
    }

    fn apply(&self, bool_type: Id, edit: &mut Edit) {
        let op = if self.is_true { Op::ConstantTrue } else { Op::ConstantFalse };
        edit.append_global(op, bool_type, Id(self.fresh_id), &[]);
        if self.is_irrelevant {
            edit.mark_irrelevant(Id(self.fresh_id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn needs_the_type() {
        let step = AddConstantBoolean { fresh_id: 100, is_true: true, is_irrelevant: false };
        Case::new("").rejects(step, "there is no boolean type");
        let mut case = Case::new("; needs %bool");
        case.applies("example", step);
        case.applies(
            "irrelevant",
            AddConstantBoolean { fresh_id: 101, is_true: false, is_irrelevant: true },
        );
    }
}
