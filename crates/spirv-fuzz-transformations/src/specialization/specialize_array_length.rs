//! Gives an array variable a type whose length is specialized. It must only ever be indexed.

use spirv_fuzz_proto::steps::SpecializeArrayLength;
use spirv_ir::Section;
use spirv_ir::spirv::StorageClass;

use super::recipe::Recipe;
use crate::prelude::*;

pub(crate) struct Array {
    declaration: Inst,
    class: StorageClass,
    element: Id,
    length: Id,
}

fn array(state: &State, variable: Id) -> Option<Array> {
    use StorageClass::{Function, Private, Workgroup};
    let ir = &state.ir;
    let declaration =
        ir.def_with(variable, Op::Variable).filter(|&own| ir.operands(own).len() == 1)?;
    let (class, ty) = ir.value_pointer(variable)?;
    let Type::Array(element, _) = ir.ty(ty) else { return None };
    let is_indexing = |user: Inst| ir.op(user).is_access_chain() && ir.operands(user).len() > 1;
    let is_fit = matches!(class, Function | Private | Workgroup)
        && !ir.type_contains(ty, spirv_ir::Contains::DECORATION)
        && !state.facts.is_known_to_synonyms(variable)
        && ir
            .plain_uses(variable)
            .all(|found| is_indexing(found.user) || ir.op(found.user) == Op::EntryPoint);
    is_fit.then_some(Array { declaration, class, element, length: ir.operand(ir.def(ty)?, 1) })
}

impl Transformation for SpecializeArrayLength {
    type Plan = (Array, Recipe);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let array =
            array(state, Id(self.variable_id)).ok_or("the id is no array that is only indexed")?;
        let recipe = Recipe::new(state, array.length, &self.form, self.number, self.spec_number)?;
        Ok((array, recipe))
    }

    fn apply(&self, (array, recipe): Self::Plan, edit: &mut Edit) {
        let mut code = edit.code();
        let length = recipe.declare(&mut code);
        let ty = code.declare_anew(Op::TypeArray, Id::NONE, &[array.element.into(), length.into()]);
        let pointer = code.pointer_type(array.class, ty);
        if array.class != StorageClass::Function {
            edit.move_inst(array.declaration, Position::Section(Section::Globals));
        }
        edit.set_result_type(array.declaration, pointer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn the_array_keeps_its_length() {
        let mut case = Case::computing(
            "%four = OpTypeArray %int %uint_4\n%v = OpVariable %ptr_Private_four Private",
            "%own = OpAccessChain %ptr_Private_int %v %index\nOpStore %own %x\n%r = OpLoad %int %own",
        );
        let step = SpecializeArrayLength {
            variable_id: case.id("v"),
            form: "difference".into(),
            number: 3,
            spec_number: 1000,
            fresh_ids: IDS,
        };
        case.rejects(
            SpecializeArrayLength { variable_id: case.id("data"), ..step.clone() },
            "the id is no array that is only indexed",
        );
        case.applies("example", step);
    }
}
