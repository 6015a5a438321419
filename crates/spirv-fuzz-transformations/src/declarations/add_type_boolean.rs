//! Declares the boolean type.

use spirv_fuzz_proto::steps::AddTypeBoolean;

use super::shared::require_new_type;
use crate::prelude::*;

impl Transformation for AddTypeBoolean {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        require_new_type(&state.ir, Op::TypeBool, &[])
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::TypeBool, Id::NONE, Id(self.fresh_id), &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn is_declared_once() {
        let mut case = Case::new("");
        case.applies("example", AddTypeBoolean { fresh_id: 100 });
        case.rejects(AddTypeBoolean { fresh_id: 101 }, "the type is already declared");
    }
}
