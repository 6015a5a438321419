//! Pointers as values. They all point to the invocation's own words of one buffer.

use spirv_ir::Id;
use spirv_ir::spirv::{Capability, Decoration, Op, StorageClass};

use super::buffers::WORDS;
use crate::Features;
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

#[derive(Clone, Copy)]
pub(super) struct Pointers {
    buffer: Id,
    ty: Id,
}

impl Writer<'_> {
    pub(super) fn declare_pointers(&mut self) {
        if !self.swarm.has(Features::VARIABLE_POINTERS) || !self.may_update_buffers() {
            return;
        }
        self.used |= Features::VARIABLE_POINTERS;
        self.require(Capability::VariablePointers);
        let (buffer, _) = self.view_of_words(1, None);
        let word = self.ty(Shape::UINT);
        let ty = self.builder.pointer_type(StorageClass::StorageBuffer, word);
        self.builder.decorate(ty, Decoration::ArrayStride, &[4]);
        self.memory.pointers = Some(Pointers { buffer, ty });
    }

    /// A type for a phi, a parameter or a result: now and then that of a pointer.
    pub(crate) fn some_value_type(&mut self) -> Id {
        let pointer = self.memory.pointers.filter(|_| self.dice.chance(40));
        pointer.map_or_else(|| self.some_type(), |pointers| pointers.ty)
    }

    fn pointer_to_word(&mut self, pointers: Pointers, index: Id) -> Id {
        let operands = [pointers.buffer, self.builder.uint(0), self.body.invocation, index];
        self.builder.apply(Op::AccessChain, pointers.ty, &operands)
    }

    pub(crate) fn pointer_value(&mut self, depth: u32) -> Id {
        let pointers = self.memory.pointers.expect("only then has a value such a type");
        let reused = self.reused(pointers.ty, Bound::TAME);
        let pointer = match (self.dice.below(if depth == 0 { 3 } else { 7 }), reused) {
            (0 | 1, Some(value)) => return value.id,
            (3 | 4, _) => {
                let condition = self.number(Shape::BOOL, depth).id;
                let [first, second] = [(); 2].map(|()| self.pointer_value(depth - 1));
                self.builder.select(condition, first, second)
            }
            (5, _) => self.through_variable(pointers, depth - 1),
            (6, _) => self.stepped_pointer(pointers, depth - 1),
            _ => {
                let index = self.index(WORDS, depth);
                self.note_partial(&[index]);
                self.pointer_to_word(pointers, index)
            }
        };
        self.offer(Value::tame(pointer)).id
    }

    fn through_variable(&mut self, pointers: Pointers, depth: u32) -> Id {
        let variable = self.builder.variable(StorageClass::Function, pointers.ty, None);
        for _ in 0..self.dice.between(1, 2) {
            let pointer = self.pointer_value(depth);
            self.builder.store(variable, pointer);
        }
        self.builder.load(variable)
    }

    fn stepped_pointer(&mut self, pointers: Pointers, depth: u32) -> Id {
        let start = self.dice.below(WORDS);
        let index = self.builder.uint(start);
        let base = self.pointer_to_word(pointers, index);
        let step = self.index(WORDS - start, depth);
        self.note_partial(&[step]);
        self.builder.apply(Op::PtrAccessChain, pointers.ty, &[base, step])
    }

    pub(crate) fn pointer_statement(&mut self) -> Option<()> {
        self.memory.pointers?;
        let pointer = self.pointer_value(2);
        let result = match self.dice.below(5) {
            0 if self.swarm.is_at_least(4) => {
                let other = self.pointer_value(1);
                let (op, shape) = self.dice.pick(&[
                    (Op::PtrEqual, Shape::BOOL),
                    (Op::PtrNotEqual, Shape::BOOL),
                    (Op::PtrDiff, Shape::INT),
                ]);
                self.apply(op, shape, &[pointer, other])
            }
            1 | 2 => self.builder.load(pointer),
            _ => {
                let value = self.tame_number(Shape::UINT, 1);
                self.builder.store(pointer, value);
                return Some(());
            }
        };
        self.offer(Value::tame(result));
        Some(())
    }
}
