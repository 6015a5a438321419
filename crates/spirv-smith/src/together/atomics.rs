//! Atomic accesses: to a total that all invocations change in one commutative way, or to a word that
//! one has to itself.

use spirv_ir::Id;
use spirv_ir::spirv::{Op, Scope};

use crate::Features;
use crate::shape::{Shape, Value};
use crate::tables::Table;
use crate::writer::Writer;

const COMMUTATIVE: [Op; 11] = {
    use Op::*;
    [
        AtomicIAdd,
        AtomicISub,
        AtomicIIncrement,
        AtomicIDecrement,
        AtomicSMin,
        AtomicUMin,
        AtomicSMax,
        AtomicUMax,
        AtomicAnd,
        AtomicOr,
        AtomicXor,
    ]
};
const ORDERED: [Op; 4] =
    [Op::AtomicLoad, Op::AtomicStore, Op::AtomicExchange, Op::AtomicCompareExchange];

impl Writer<'_> {
    pub(crate) fn atomic(&mut self) -> Option<()> {
        self.may_update_buffers().then_some(())?;
        self.used |= Features::ATOMICS;
        let shape = self.dice.pick(&[Shape::UINT, Shape::INT]);
        // What an atomic gives a helper invocation is undefined.
        if self.is_compute() && self.dice.chance(30) {
            let slot = self.new_slot(shape);
            for _ in 0..self.dice.between(1, 3) {
                let op = if self.dice.chance(50) {
                    self.dice.pick(&ORDERED)
                } else {
                    self.dice.pick(&COMMUTATIVE)
                };
                if let Some(old) = self.atomic_access(op, slot) {
                    self.offer(Value::tame(old));
                }
            }
        } else {
            let total = self.new_total(shape);
            self.commutative_access(total);
        }
        Some(())
    }

    pub(super) fn new_total(&mut self, shape: Shape) -> Id {
        let start = self.lanes(shape);
        let member = self.add_member(Table::Totals, shape, &[start]);
        self.point_at(member)
    }

    pub(crate) fn commutative_access(&mut self, pointer: Id) {
        let op = self.dice.pick(&COMMUTATIVE);
        self.atomic_access(op, pointer);
    }

    /// The operands that every atomic access starts with. It orders nothing else.
    pub(super) fn atomic_operands(&mut self, pointer: Id) -> Vec<Id> {
        vec![pointer, self.builder.uint(Scope::Device as u32), self.builder.uint(0)]
    }

    /// Gives the old value, unless it is a store.
    fn atomic_access(&mut self, op: Op, pointer: Id) -> Option<Id> {
        let ty = self.pointee(pointer);
        let mut operands = self.atomic_operands(pointer);
        match op {
            Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => {}
            Op::AtomicCompareExchange => {
                let comparator = if self.dice.chance(50) {
                    self.builder.apply(Op::AtomicLoad, ty, &operands)
                } else {
                    self.tame(ty, 0)
                };
                operands.extend([operands[2], self.tame(ty, 1), comparator]);
            }
            _ => operands.push(self.tame(ty, 1)),
        }
        if op == Op::AtomicStore {
            self.builder.statement(op, &operands.into_iter().map(Into::into).collect::<Vec<_>>());
            return None;
        }
        Some(self.builder.apply(op, ty, &operands))
    }
}
