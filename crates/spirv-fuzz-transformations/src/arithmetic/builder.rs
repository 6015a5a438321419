//! Writes a run of instructions whose ids a message lists in order.

use crate::prelude::*;

pub(super) struct Builder<'a> {
    ir: &'a mut Module,
    before: Inst,
    fresh_ids: std::slice::Iter<'a, u32>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(ir: &'a mut Module, before: Inst, fresh_ids: &'a [u32]) -> Self {
        Builder { ir, before, fresh_ids: fresh_ids.iter() }
    }

    pub(super) fn value(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        self.push(op, ty, Id::words(operands))
    }

    /// A component of a vector, or a column of a matrix.
    pub(super) fn extract(&mut self, composite: Id, index: u32) -> Id {
        let ty = self.ir.type_of(composite).and_then(|ty| self.ir.component_type(ty, index));
        self.push(Op::CompositeExtract, ty.expect("the check saw the shape"), &[composite.0, index])
    }

    fn push(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = Id(*self.fresh_ids.next().expect("the check counted the ids"));
        self.ir.insert(Position::Before(self.before), op, ty, id, operands);
        id
    }
}
