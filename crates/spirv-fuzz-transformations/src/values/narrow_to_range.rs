//! Passes an operand through an operation that changes no value of its learned range: a clamp, a mask, a
//! remainder, or a narrower type.

use spirv_fuzz_facts::Range;
use spirv_fuzz_proto::steps::NarrowToRange;
use spirv_ir::spirv::GlslStd450Op;

use crate::prelude::*;
use crate::rules::operand::{Operand, cast, resize};
use crate::transformation::form;

/// What is done to the value, with the numbers that it takes.
#[derive(Clone, Copy)]
pub enum Narrowing {
    /// A function of the value and its bounds.
    Clamp(GlslStd450Op, [u64; 2]),
    /// An operation on the value, as an unsigned integer, and a constant.
    With(Op, u64),
    /// It is cut to a width, and extended again in this way.
    Through(u32, Op),
}

/// `None` if a form would change some value of the range.
type Form = fn(Range) -> Option<Narrowing>;

/// The forms by name.
pub const FORMS: &[(&str, Form)] = &[
    ("unsigned_clamp", |range| clamp(range, GlslStd450Op::UClamp)),
    ("signed_clamp", |range| clamp(range, GlslStd450Op::SClamp)),
    ("mask", |range| {
        let mask = u64::MAX.checked_shr(range.high.leading_zeros()).unwrap_or(0);
        range.is_ordered(false).then_some(Narrowing::With(Op::BitwiseAnd, mask))
    }),
    ("remainder", |range| {
        let fits = range.is_ordered(false) && range.high < range.mask();
        fits.then(|| Narrowing::With(Op::UMod, range.high + 1))
    }),
    ("unsigned_8", |range| through(range, 8, Op::UConvert)),
    ("unsigned_16", |range| through(range, 16, Op::UConvert)),
    ("signed_8", |range| through(range, 8, Op::SConvert)),
    ("signed_16", |range| through(range, 16, Op::SConvert)),
];

fn clamp(range: Range, op: GlslStd450Op) -> Option<Narrowing> {
    let is_ordered = range.is_ordered(op == GlslStd450Op::SClamp);
    is_ordered.then_some(Narrowing::Clamp(op, [range.low, range.high]))
}

fn through(range: Range, width: u32, extension: Op) -> Option<Narrowing> {
    // The bias moves the values of a signed type to those of the unsigned one.
    let bias = u64::from(extension == Op::SConvert) << (width - 1);
    let [low, high] = [range.low, range.high].map(|bits| bits.wrapping_add(bias) & range.mask());
    (width < range.width && low <= high && high >> width == 0)
        .then_some(Narrowing::Through(width, extension))
}

impl Transformation for NarrowToRange {
    type Plan = (Operand, Range, Narrowing);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let operand = Operand::find(state, &self.id_use_descriptor)?;
        let narrow = form(FORMS, &self.form)?;
        let is_allowed = |narrowing: &Narrowing| match narrowing {
            Narrowing::Through(width, _) => state.allows_width(*width),
            _ => true,
        };
        let range = state.facts.learned_range(operand.id).filter(|_| state.is_integer(operand.id));
        let narrowing = range.and_then(narrow).filter(is_allowed);
        let (range, narrowing) = range.zip(narrowing).ok_or("the value is not known to fit")?;
        Ok((operand, range, narrowing))
    }

    fn apply(&self, (operand, range, narrowing): Self::Plan, edit: &mut Edit) {
        let Operand { id, ty, .. } = operand;
        operand.replace(edit, |code| {
            let narrowed = match narrowing {
                Narrowing::Clamp(op, bounds) => {
                    let [low, high] = bounds.map(|bits| code.constant(ty, bits));
                    code.glsl(op, ty, &[id, low, high])
                }
                Narrowing::With(op, bits) => {
                    let unsigned = code.int_type(range.width, false);
                    let operands = [cast(code, id, unsigned), code.constant(unsigned, bits)];
                    code.apply(op, unsigned, &operands)
                }
                Narrowing::Through(width, extension) => {
                    let narrow = resize(code, id, width, Op::UConvert);
                    resize(code, narrow, range.width, extension)
                }
            };
            cast(code, narrowed, ty)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    fn narrow(case: &Case, form: &str) -> NarrowToRange {
        NarrowToRange { id_use_descriptor: case.operand("r", 0), form: form.into(), fresh_ids: IDS }
    }

    fn between(low: i32) -> Case {
        let start = format!("int_{low}").replace('-', "n");
        let code = format!("%v = OpIAdd %int %index %{start}\n%r = OpIMul %int %v %x");
        let mut case = Case::computing("OpCapability Int8\nOpCapability Int16", &code);
        case.step(case.assumption(&[("v", (low as u32).into(), ((low + 3) as u32).into())]));
        case
    }

    #[test]
    fn every_form_keeps_a_small_value() {
        let mut case = between(2);
        FORMS.iter().for_each(|(form, _)| case.clone().step(narrow(&case, form)));
        case.applies("example", narrow(&case, "remainder"));
    }

    #[test]
    fn only_signed_forms_keep_a_negative_value() {
        let case = between(-2);
        for (form, _) in FORMS {
            if form.starts_with("signed") {
                case.clone().step(narrow(&case, form));
            } else {
                case.rejects(narrow(&case, form), "the value is not known to fit");
            }
        }
        between(125).rejects(narrow(&between(125), "signed_8"), "the value is not known to fit");
        case.rejects(narrow(&case, "none"), "the kind has no such form");
    }
}
