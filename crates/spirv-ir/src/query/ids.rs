//! Definitions and uses.

use spirv::Op;

use crate::handles::NIL;
use crate::slots::DEFINED_BY_MARKER;
use crate::{Block, Function, Id, Inst, Module, Parent, Section};

/// One occurrence of an id in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Use {
    /// The instruction.
    pub user: Inst,
    /// The index of the operand word; `None` for the result type.
    pub operand: Option<usize>,
}

impl Module {
    /// The instruction that defines an id.
    #[inline]
    pub fn def(&self, id: Id) -> Option<Inst> {
        let definition = self.slots.entry(id).definition;
        (definition < DEFINED_BY_MARKER).then_some(Inst(definition))
    }

    /// Whether an instruction or a line marker defines the id.
    #[inline]
    pub fn is_defined(&self, id: Id) -> bool {
        self.slots.entry(id).definition != NIL
    }

    /// The opcode that defines an id.
    #[inline]
    pub fn op_of(&self, id: Id) -> Option<Op> {
        self.def(id).map(|inst| self.op(inst))
    }

    /// The instruction that defines an id, if it has this opcode.
    #[inline]
    pub fn def_with(&self, id: Id, op: Op) -> Option<Inst> {
        self.def(id).filter(|&inst| self.op(inst) == op)
    }

    /// The type of a value. A function is not a value, although it has a result type.
    #[inline]
    pub fn type_of(&self, id: Id) -> Option<Id> {
        let inst = self.def(id)?;
        self.result_type(inst).non_zero().filter(|_| self.op(inst) != Op::Function)
    }

    /// The block whose label is `id`.
    #[inline]
    pub fn block(&self, id: Id) -> Option<Block> {
        self.block_of(self.def_with(id, Op::Label)?)
    }

    /// The block that holds the definition of `id`, or whose label it is.
    #[inline]
    pub fn defining_block(&self, id: Id) -> Option<Block> {
        self.block_of(self.def(id)?)
    }

    /// The function whose result id is `id`.
    pub fn function(&self, id: Id) -> Option<Function> {
        match self.parent(self.def(id)?) {
            Parent::Function(function) => Some(function),
            _ => None,
        }
    }

    /// Whether `id` is defined in the globals section.
    #[inline]
    pub fn is_global(&self, id: Id) -> bool {
        self.def(id).is_some_and(|inst| self.parent(inst) == Parent::Section(Section::Globals))
    }

    /// Every use of an id, names and decorations included. The order depends on the history of
    /// edits; sorting gives creation order.
    pub fn uses(&self, id: Id) -> impl Iterator<Item = Use> + Clone + '_ {
        self.plain_uses(id).chain(self.annotation_uses(id))
    }

    #[inline]
    pub(super) fn annotation_uses(&self, id: Id) -> impl Iterator<Item = Use> + Clone + '_ {
        self.slots.chain(self.slots.entry(id).first_annotation).map(|slot| self.use_at(slot))
    }

    /// The uses of an id, other than as the target of a name or decoration.
    #[inline]
    pub fn plain_uses(&self, id: Id) -> impl Iterator<Item = Use> + Clone + '_ {
        self.slots.chain(self.slots.entry(id).first_use).map(|slot| self.use_at(slot))
    }

    /// The names, decorations and group applications that target an id, in no set order.
    #[inline]
    pub fn annotations(&self, id: Id) -> impl Iterator<Item = Inst> + Clone + '_ {
        self.slots.chain(self.slots.entry(id).first_annotation).map(|slot| self.slots.owner(slot))
    }

    #[inline]
    fn use_at(&self, slot: u32) -> Use {
        let user = self.slots.owner(slot);
        Use { user, operand: ((slot - self.insts[user.index()].start) as usize).checked_sub(1) }
    }

    /// The (value, parent label) pairs of a phi.
    pub fn phi_pairs(&self, phi: Inst) -> impl ExactSizeIterator<Item = (Id, Id)> + Clone + '_ {
        self.operands(phi).chunks_exact(2).map(|pair| (Id(pair[0]), Id(pair[1])))
    }

    /// The value that a phi takes when control comes from `parent`.
    pub fn phi_value(&self, phi: Inst, parent: Block) -> Option<Id> {
        let label = self.label(parent);
        self.phi_pairs(phi).find(|pair| pair.1 == label).map(|pair| pair.0)
    }
}
