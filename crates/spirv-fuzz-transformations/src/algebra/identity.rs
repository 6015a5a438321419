//! What the kinds that are tables of identities share.

use spirv_ir::spirv::GlslStd450Op;

use super::term::Term;
use crate::prelude::*;

/// What computes the same as an instruction, or `None` if the identity is about another.
pub(super) type Identity = fn(&Operation<'_>) -> Option<Term>;

/// An instruction with an integer result, as an identity sees it.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    ir: &'a Module,
    inst: Inst,
    pub width: u32,
    /// Any number, for an identity that holds for many.
    pub number: u64,
}

/// An instruction in a reachable block, whose result has no decoration.
pub(super) fn rewritable(state: &State, id: u32) -> Result<Inst, Rejection> {
    let ir = &state.ir;
    let is_fit = |&inst: &Inst| {
        ir.block_of(inst).is_some_and(|block| ir.is_reachable(block))
            && ir.can_insert_before(inst)
            && !ir.is_decorated(Id(id))
            && ir.type_of(Id(id)).is_some_and(|ty| state.is_plain(ty))
    };
    Ok(ir.def(Id(id)).filter(is_fit).ok_or("the instruction cannot be rewritten")?)
}

/// Each use of an irrelevant id may be replaced alone, and each use of an undefined value may differ.
pub(super) fn flag_repeated(state: &State, inst: Inst, values: &[Id], found: &mut Hazards) {
    let is_repeated = |id: Id| values.iter().filter(|&&other| other == id).count() > 1;
    let may_come_apart = |&id: &Id| {
        (state.is_irrelevant(id) && id != state.ir.result(inst))
            || (is_repeated(id) && !state.is_shown_defined(id))
    };
    found.flag(
        !state.is_dead_inst(inst) && values.iter().any(may_come_apart),
        "the uses of an operand might not agree",
    );
}

impl Operation<'_> {
    /// The operands from word `first` on, if they have the shape of the result.
    fn operands<const N: usize>(&self, first: usize) -> Option<[Id; N]> {
        let ids: [Id; N] = Id::slice(self.ir.operands(self.inst).get(first..)?).try_into().ok()?;
        let ty = self.ir.result_type(self.inst);
        let fits =
            |&id: &Id| self.ir.type_of(id).is_some_and(|own| self.ir.equal_up_to_sign(own, ty));
        ids.iter().all(fits).then_some(ids)
    }

    /// The operands, if it has this opcode.
    pub(super) fn is<const N: usize>(&self, op: Op) -> Option<[Term; N]> {
        if self.ir.op(self.inst) != op {
            return None;
        }
        Some(self.operands(0)?.map(Term::Value))
    }

    /// The same for an instruction of GLSL.std.450.
    pub(super) fn is_glsl<const N: usize>(&self, op: GlslStd450Op) -> Option<[Term; N]> {
        // The set and the number of the instruction come first.
        const FIRST_ARGUMENT: usize = 2;
        if self.ir.glsl_op(self.inst) != Some(op) {
            return None;
        }
        Some(self.operands(FIRST_ARGUMENT)?.map(Term::Value))
    }

    /// The operation that computes an operand.
    pub(super) fn source(&self, operand: &Term) -> Option<Operation<'_>> {
        let Term::Value(id) = *operand else { return None };
        let inst = self.ir.def(id).filter(|_| !self.ir.is_decorated(id))?;
        Some(Operation { inst, ..*self })
    }

    /// The bits of an operand that is a constant with equal components.
    pub(super) fn constant(&self, operand: &Term) -> Option<u64> {
        let Term::Value(id) = *operand else { return None };
        let first = self.ir.constituents(id).and_then(|parts| parts.first().copied()).unwrap_or(id);
        let bits = self.ir.int_constant(first)?;
        self.ir
            .all_constant_leaves(id, |leaf| self.ir.int_constant(leaf) == Some(bits))
            .then_some(bits)
    }

    /// The other operand and the bits, if it has this opcode and a constant for its second operand.
    pub(super) fn is_with_constant(&self, op: Op) -> Option<(Term, u64)> {
        let [a, b] = self.is(op)?;
        Some((a, self.constant(&b)?))
    }

    /// The same for a shift whose result is defined.
    pub(super) fn is_shift(&self, op: Op) -> Option<(Term, u32)> {
        let (a, amount) = self.is_with_constant(op)?;
        (amount < self.width.into()).then_some((a, amount as u32))
    }

    /// If it selects the lesser or the greater of two values: the comparison, its operands, and whether
    /// it gives the first of them when that holds.
    pub(super) fn is_choice(&self) -> Option<(Op, [Term; 2], bool)> {
        let ir = self.ir;
        let [first, second] = self.operands(1).filter(|_| ir.op(self.inst) == Op::Select)?;
        let condition = ir.operand(self.inst, 0);
        let test = ir.def(condition).filter(|_| !ir.is_decorated(condition))?;
        let compared: [Id; 2] = Id::slice(ir.operands(test)).try_into().ok()?;
        let is_straight = compared == [first, second];
        (is_straight || compared == [second, first])
            .then(|| (ir.op(test), compared.map(Term::Value), is_straight))
    }
}

pub(crate) struct Rewrite {
    inst: Inst,
    term: Term,
}

impl Rewrite {
    pub(super) fn new(
        state: &State,
        id: u32,
        identity: Identity,
        number: u64,
    ) -> Result<Rewrite, Rejection> {
        let inst = rewritable(state, id)?;
        let shape = state.ir.value_numeric(Id(id)).filter(|_| state.is_integer(Id(id)));
        let operation =
            shape.map(|shape| Operation { ir: &state.ir, inst, width: shape.width, number });
        let term = operation.and_then(|operation| identity(&operation));
        Ok(Rewrite { inst, term: term.ok_or("the identity is about another operation")? })
    }

    pub(super) fn hazards(&self, state: &State, found: &mut Hazards) {
        flag_repeated(state, self.inst, &self.term.values(state.ir.result(self.inst)), found);
    }

    pub(super) fn apply(&self, edit: &mut Edit) {
        let ty = edit.result_type(self.inst);
        edit.recompute(self.inst, |code, own| self.term.emit(code, ty, own));
    }
}

/// Makes a message the transformation that applies one of the `FORMS` of its file.
macro_rules! identities {
    ($message:ident) => {
        impl Transformation for spirv_fuzz_proto::steps::$message {
            type Plan = super::identity::Rewrite;

            fn fresh_ids(&self) -> FreshIds {
                self.fresh_ids.into()
            }

            fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
                let identity = $crate::transformation::form(FORMS, &self.form)?;
                Self::Plan::new(state, self.result_id, identity, self.number)
            }

            fn hazards(&self, plan: &Self::Plan, state: &State, found: &mut Hazards) {
                plan.hazards(state, found);
            }

            fn apply(&self, plan: Self::Plan, edit: &mut Edit) {
                plan.apply(edit);
            }
        }
    };
}
