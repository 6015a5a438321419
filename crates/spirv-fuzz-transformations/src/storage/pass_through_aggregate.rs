//! Puts an operand into an unusual aggregate and takes it out again: one of two equal struct types, a
//! struct with empty members, or an array that is null otherwise.

use spirv_fuzz_proto::steps::PassThroughAggregate;
use spirv_ir::Version;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;
use crate::rules::operand::Operand;
use crate::transformation::form;

/// Gives a value of a type back.
type Route = fn(&mut Code, Id, Id) -> Id;

/// The forms by name.
pub const FORMS: &[(&str, Way)] = &[
    ("twin", Way(twin)),
    ("empty", Way(between_empty_members)),
    ("null", Way(in_null_array)),
    ("copied", Way(copied)),
];

/// How a form passes a value on.
#[derive(Clone, Copy)]
pub struct Way(Route);

/// Larger values would make for very large aggregates.
const MOST_SCALARS: u32 = 16;
const MOST_DEPTH: u32 = 2;

fn between_empty_members(code: &mut Code, value: Id, ty: Id) -> Id {
    let empty = code.struct_type(&[]);
    let whole = code.struct_type(&[empty, ty, empty]);
    through_null(code, value, whole, &[1])
}

fn in_null_array(code: &mut Code, value: Id, ty: Id) -> Id {
    let row = code.array_type(ty, 2);
    let whole = code.array_type(row, 2);
    through_null(code, value, whole, &[1, 0])
}

fn through_null(code: &mut Code, value: Id, whole: Id, path: &[u32]) -> Id {
    let null = code.zero(whole);
    let filled = code.insert(value, null, path);
    code.extract(filled, path)
}

fn twin(code: &mut Code, value: Id, ty: Id) -> Id {
    let first = code.struct_type(&[ty]);
    let second = code.declare_anew(Op::TypeStruct, Id::NONE, &[ty.into()]);
    let own = code.apply(Op::CompositeConstruct, first, &[value]);
    let other = if code.module().version() >= Version(1, 4) {
        code.apply(Op::CopyLogical, second, &[own])
    } else {
        let member = code.extract(own, &[0]);
        code.apply(Op::CompositeConstruct, second, &[member])
    };
    code.extract(other, &[0])
}

/// The whole array is stored, and one element is loaded.
fn copied(code: &mut Code, value: Id, ty: Id) -> Id {
    let array = code.array_type(ty, 2);
    let null = code.zero(ty);
    let index = code.uint(1);
    let filled = code.apply(Op::CompositeConstruct, array, &[null, value]);
    let variable = code.variable(StorageClass::Function, array, None);
    code.store(variable, filled);
    let element = code.access_chain(variable, &[index]);
    code.load(element)
}

impl Transformation for PassThroughAggregate {
    type Plan = (Operand, Way);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let operand = Operand::find(state, &self.id_use_descriptor)?;
        let summary = state.ir.summary(operand.ty);
        require!(
            summary.leaves <= MOST_SCALARS
                && summary.depth <= MOST_DEPTH
                && !state.ir.type_contains(operand.ty, spirv_ir::Contains::DECORATION),
            "the value is unfit for a new aggregate"
        );
        Ok((operand, form(FORMS, &self.form)?))
    }

    fn apply(&self, (operand, Way(route)): Self::Plan, edit: &mut Edit) {
        operand.replace(edit, |code| route(code, operand.id, operand.ty));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    fn pass(case: &Case, form: &str) -> PassThroughAggregate {
        PassThroughAggregate {
            id_use_descriptor: case.operand("r", 0),
            form: form.into(),
            fresh_ids: IDS,
        }
    }

    #[test]
    fn every_form_gives_the_value_back() {
        let mut case = Case::computing("", "%r = OpNot %int %x");
        FORMS.iter().for_each(|(form, _)| case.clone().step(pass(&case, form)));
        case.applies("example", pass(&case, "empty"));
        let case =
            Case::computing("%ones = OpConstantNull %row", "%r = OpCompositeExtract %int %ones 1");
        case.rejects(pass(&case, "twin"), "the value is unfit for a new aggregate");
    }
}
