//! Follows a write to shared memory by an atomic update of the same place that changes nothing. Whatever
//! would race with that races with the write already.

use spirv_fuzz_proto::steps::AddIdleAtomic;
use spirv_ir::spirv::{Decoration, StorageClass};

use super::widest_scope;
use crate::prelude::*;
use crate::rules::buffers::is_marked;
use crate::rules::pointers::root_pointer;
use crate::transformation::form;

/// The forms by name: an opcode, and the operand for which it does nothing.
pub const FORMS: &[(&str, (Op, u64))] = &[
    ("add", (Op::AtomicIAdd, 0)),
    ("subtract", (Op::AtomicISub, 0)),
    ("or", (Op::AtomicOr, 0)),
    ("xor", (Op::AtomicXor, 0)),
    ("and", (Op::AtomicAnd, 0xFFFF_FFFF)),
    ("unsigned_max", (Op::AtomicUMax, 0)),
    ("unsigned_min", (Op::AtomicUMin, 0xFFFF_FFFF)),
    ("signed_max", (Op::AtomicSMax, 0x8000_0000)),
    ("signed_min", (Op::AtomicSMin, 0x7FFF_FFFF)),
    ("exchange", (Op::AtomicCompareExchange, 1)),
];

pub(crate) struct Update {
    write: Inst,
    class: StorageClass,
    ty: Id,
}

fn update(state: &State, write: Inst) -> Option<Update> {
    use StorageClass::{StorageBuffer, Uniform, Workgroup};
    let ir = &state.ir;
    let op = state.ir.op(write);
    let (class, ty) = ir.value_pointer(ir.operand(write, 0))?;
    let is_write = op == Op::Store || op.is_within(Op::AtomicIIncrement, Op::AtomicXor);
    let is_readable = root_pointer(ir, ir.operand(write, 0)).is_some_and(|root| {
        let unfit = [Decoration::NonReadable, Decoration::RelaxedPrecision];
        ir.op_of(root) == Some(Op::Variable)
            && !unfit.into_iter().any(|kind| is_marked(ir, root, kind))
    });
    let is_word = matches!(ir.ty(ty), Type::Int { width: 32, .. });
    (is_write && is_word && is_readable && matches!(class, StorageBuffer | Uniform | Workgroup))
        .then_some(Update { write, class, ty })
}

impl Transformation for AddIdleAtomic {
    type Plan = (Update, (Op, u64));

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (write, _) = state.resolve(&self.instruction)?;
        let update = update(state, write).ok_or("the instruction writes no shared integer")?;
        Ok((update, form(FORMS, &self.form)?))
    }

    fn apply(&self, (Update { write, class, ty }, (op, bits)): Self::Plan, edit: &mut Edit) {
        let pointer = edit.operand(write, 0);
        let scope = widest_scope(edit, class);
        let mut code = edit.before(edit.next(write).expect("a terminator follows"));
        let [scope, relaxed] = [scope as u32, 0].map(|bits| code.uint(bits));
        let value = code.constant(ty, bits);
        match op {
            Op::AtomicCompareExchange => {
                code.apply(op, ty, &[pointer, scope, relaxed, relaxed, value, value])
            }
            _ => code.apply(op, ty, &[pointer, scope, relaxed, value]),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn no_form_changes_the_value() {
        let mut case = Case::computing("", "%r = OpCopyObject %int %x");
        let add = |case: &Case, place: &str, form: &str| AddIdleAtomic {
            instruction: case.at(place),
            form: form.into(),
            fresh_ids: IDS,
        };
        FORMS.iter().for_each(|(form, _)| case.clone().step(add(&case, "r/Store", form)));
        case.rejects(add(&case, "x", "add"), "the instruction writes no shared integer");
        case.applies("example", add(&case, "r/Store", "signed_max"));
    }
}
