//! Replaces an operand whose value is known, such as the selector of a switch, by a specialization
//! constant or an operation on one.

use spirv_fuzz_proto::steps::SpecializeConstant;

use super::recipe::Recipe;
use crate::prelude::*;
use crate::rules::operand::Operand;

impl Transformation for SpecializeConstant {
    type Plan = (Operand, Recipe);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let operand = Operand::find(state, &self.id_use_descriptor)?;
        Ok((operand, Recipe::new(state, operand.id, &self.form, self.number, self.spec_number)?))
    }

    fn apply(&self, (operand, recipe): Self::Plan, edit: &mut Edit) {
        operand.replace(edit, |code| recipe.declare(code));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::specialization::FORMS;
    use crate::testing::{Case, IDS};

    #[test]
    fn every_form_has_the_value_as_its_default() {
        let mut case = Case::computing("", "%r = OpSelect %int %false %x %int_n3");
        let ids = case.clone();
        let specialize = |index, form: &str| SpecializeConstant {
            id_use_descriptor: ids.operand("r", index),
            form: form.into(),
            number: 40,
            spec_number: 1000,
            fresh_ids: IDS,
        };
        FORMS.iter().for_each(|(form, _)| case.clone().step(specialize(2, form)));
        case.clone().step(specialize(0, "plain"));
        case.rejects(specialize(0, "sum"), "the value cannot be specialized so");
        case.applies("example", specialize(2, "sum"));
        case.rejects(specialize(0, "plain"), "the SpecId may be in use");
    }
}
