//! Ways to write a known scalar as a specialization constant.

use spirv_fuzz_facts::width_of;
use spirv_ir::spirv::Decoration;
use spirv_ir::{Section, Word};

use crate::prelude::*;
use crate::transformation::form;

/// How the constant comes about.
#[derive(Clone, Copy)]
pub enum Form {
    /// It is the default of an `OpSpecConstant`.
    Plain,
    /// An operation on such a constant, which a function of the wanted value and a number gives, and
    /// on that number.
    Binary(Op, fn(u64, u64) -> u64),
    /// The same with no second operand.
    Unary(Op, fn(u64) -> u64),
    /// A boolean one selects it.
    Select,
}

/// The forms by name.
pub const FORMS: &[(&str, Form)] = &[
    ("plain", Form::Plain),
    ("sum", Form::Binary(Op::IAdd, u64::wrapping_sub)),
    ("difference", Form::Binary(Op::ISub, u64::wrapping_add)),
    ("xor", Form::Binary(Op::BitwiseXor, |bits, number| bits ^ number)),
    ("complement", Form::Unary(Op::Not, |bits| !bits)),
    ("negation", Form::Unary(Op::SNegate, u64::wrapping_neg)),
    ("select", Form::Select),
];

/// Programs mostly count their own from 0, and may give values for some that a module does not have.
const FIRST_NUMBER: u32 = 1000;

fn spec_numbers(ir: &Module) -> impl Iterator<Item = u32> + '_ {
    ir.section(Section::Annotations).filter_map(|inst| match (ir.op(inst), ir.operands(inst)) {
        (Op::Decorate, &[_, kind, number]) if kind == Decoration::SpecId as u32 => Some(number),
        _ => None,
    })
}

/// A `SpecId` for a new constant.
pub fn free_spec_number(ir: &Module) -> u32 {
    spec_numbers(ir).map(|number| number.saturating_add(1)).fold(FIRST_NUMBER, u32::max)
}

pub(crate) struct Recipe {
    ty: Id,
    bits: u64,
    form: Form,
    number: u64,
    spec_number: u32,
}

impl Recipe {
    pub(super) fn new(
        state: &State,
        constant: Id,
        name: &str,
        number: u64,
        spec_number: u32,
    ) -> Result<Recipe, Rejection> {
        let ir = &state.ir;
        let form = form(FORMS, name)?;
        require!(
            spec_number >= FIRST_NUMBER && spec_numbers(ir).all(|taken| taken != spec_number),
            "the SpecId may be in use"
        );
        let is_integer = width_of(ir, constant).is_some_and(|width| width > 1);
        let fits = |&(ty, _): &(Id, u64)| {
            state.is_plain(ty) && (is_integer || matches!(form, Form::Plain))
        };
        let known = ir.type_of(constant).zip(state.known_bits(constant)).filter(fits);
        let (ty, bits) = known.ok_or("the value cannot be specialized so")?;
        Ok(Recipe { ty, bits, form, number, spec_number })
    }

    pub(super) fn declare(&self, code: &mut Code) -> Id {
        let (op, operands) = match self.form {
            Form::Plain => return self.specializable(code, self.ty, self.bits),
            Form::Unary(op, undo) => (op, vec![self.specializable(code, self.ty, undo(self.bits))]),
            Form::Binary(op, undo) => {
                let first = self.specializable(code, self.ty, undo(self.bits, self.number));
                (op, vec![first, code.constant(self.ty, self.number)])
            }
            Form::Select => {
                let bool_type = code.bool_type();
                let condition = self.specializable(code, bool_type, 1);
                let [first, second] =
                    [self.bits, self.number].map(|bits| code.constant(self.ty, bits));
                (Op::Select, vec![condition, first, second])
            }
        };
        let words: Vec<Word> = [Word::Literal(op as u32)]
            .into_iter()
            .chain(operands.into_iter().map(Word::Id))
            .collect();
        code.declare_anew(Op::SpecConstantOp, self.ty, &words)
    }

    fn specializable(&self, code: &mut Code, ty: Id, bits: u64) -> Id {
        let (op, literal) = match code.module().ty(ty) {
            Type::Bool if bits == 0 => (Op::SpecConstantFalse, Vec::new()),
            Type::Bool => (Op::SpecConstantTrue, Vec::new()),
            _ => (Op::SpecConstant, code.literal(ty, bits)),
        };
        let id = code.declare_anew(op, ty, &literal);
        code.decorate(id, Decoration::SpecId, &[self.spec_number]);
        id
    }
}
