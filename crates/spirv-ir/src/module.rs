//! The module and its instructions: what is stored, and how to read it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::Op;

use crate::analysis::Analyses;
use crate::arena::Arena;
use crate::handles::{Block, Function, Id, Inst};
use crate::layout::{Parent, Section};
use crate::markers::{Location, Markers};
use crate::order::{Ends, Order};
use crate::query::{Preamble, TypeSummary};
use crate::slots::{Slots, WordKind};

/// A SPIR-V version: major, then minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u8, pub u8);

impl Version {
    pub(crate) fn word(self) -> u32 {
        u32::from(self.0) << 16 | u32::from(self.1) << 8
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub version: u32,
    pub generator: u32,
    pub bound: u32,
    pub schema: u32,
}

#[derive(Clone)]
pub(crate) struct InstData {
    pub op: Op,
    pub opcode: u16,
    /// The number of operand words.
    pub length: u32,
    /// How many operand words fit without moving.
    pub capacity: u32,
    /// The slot of the result type. The operands follow it.
    pub start: u32,
    pub result: Id,
    pub result_type: Id,
    pub parent: Parent,
    pub location: Location,
}

#[derive(Clone)]
pub(crate) struct BlockData {
    pub label: Inst,
    /// `None` once the block is removed.
    pub function: Option<Function>,
    /// The block's index in the analyses of its function.
    pub local: u32,
    pub insts: Ends,
}

#[derive(Clone)]
pub(crate) struct FunctionData {
    pub start: Inst,
    pub end: Inst,
    pub parameters: Ends,
    pub blocks: Ends,
    /// Module-level instructions between this function and the next.
    pub trailing: Ends,
    /// The number of local block indexes given out.
    pub locals: u32,
    pub analyses: Analyses,
}

/// A SPIR-V module.
///
/// Every edit keeps definitions, uses, decorations, the id bound and the declaration index
/// current, and drops the analyses that it outdates. Cloning copies a few flat arrays.
///
/// Queries about types, operands and control flow expect a module that [`Module::verify`]
/// accepts, and may panic on another. Reading, writing, disassembling and verifying never do.
#[derive(Clone)]
pub struct Module {
    pub(crate) header: Header,
    pub(crate) insts: Arena<InstData>,
    pub(crate) inst_order: Order,
    pub(crate) slots: Slots,
    pub(crate) sections: [Ends; Section::ALL.len()],
    pub(crate) blocks: Arena<BlockData>,
    pub(crate) block_order: Order,
    pub(crate) functions: Vec<FunctionData>,
    pub(crate) function_order: Order,
    pub(crate) function_ends: Ends,
    /// The globals section by a hash of each declaration's contents, in layout order.
    pub(crate) declarations: FxHashMap<u64, SmallVec<[Inst; 4]>>,
    pub(crate) summaries: FxHashMap<Id, TypeSummary>,
    pub(crate) preamble: Preamble,
    pub(crate) markers: Arc<Markers>,
    pub(crate) omits_scopes_after_terminators: bool,
    pub(crate) size: usize,
}

impl Module {
    /// An empty module.
    pub fn new(version: Version) -> Module {
        Module {
            header: Header { version: version.word(), generator: 0, bound: 1, schema: 0 },
            insts: Arena::default(),
            inst_order: Order::default(),
            slots: Slots::default(),
            sections: Default::default(),
            blocks: Arena::default(),
            block_order: Order::default(),
            functions: Vec::new(),
            function_order: Order::default(),
            function_ends: Ends::default(),
            declarations: FxHashMap::default(),
            summaries: FxHashMap::default(),
            preamble: Preamble::default(),
            markers: Arc::default(),
            omits_scopes_after_terminators: false,
            size: 0,
        }
    }

    /// The version in the header.
    pub fn version(&self) -> Version {
        Version((self.header.version >> 16) as u8, (self.header.version >> 8) as u8)
    }

    /// The id bound. It never shrinks.
    pub fn bound(&self) -> u32 {
        self.header.bound
    }

    /// The number of words in all instructions, lines and scopes aside.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The opcode. One that the grammar does not know reads as `Op::Nop`; see [`Self::opcode`].
    #[inline]
    pub fn op(&self, inst: Inst) -> Op {
        self.insts[inst.index()].op
    }

    /// The opcode as a number, known or not.
    #[inline]
    pub fn opcode(&self, inst: Inst) -> u16 {
        self.insts[inst.index()].opcode
    }

    /// The result id, or [`Id::NONE`].
    #[inline]
    pub fn result(&self, inst: Inst) -> Id {
        self.insts[inst.index()].result
    }

    /// The result type, or [`Id::NONE`].
    #[inline]
    pub fn result_type(&self, inst: Inst) -> Id {
        self.insts[inst.index()].result_type
    }

    /// The words after the result type and result id. Operand indexes count these words.
    #[inline]
    pub fn operands(&self, inst: Inst) -> &[u32] {
        let data = &self.insts[inst.index()];
        let first = data.start as usize + 1;
        &self.slots.words[first..first + data.length as usize]
    }

    /// An operand word as an id, or [`Id::NONE`] if the instruction is shorter.
    #[inline]
    pub fn operand(&self, inst: Inst, index: usize) -> Id {
        self.operands(inst).get(index).map_or(Id::NONE, |&word| Id(word))
    }

    /// Whether the instruction has this operand word and it is an id.
    #[inline]
    pub fn is_id_operand(&self, inst: Inst, index: usize) -> bool {
        index < self.operands(inst).len() && self.word_kind(inst, index).is_id()
    }

    /// The operands that are ids, with their indexes. The result type is not among them.
    pub fn id_operands(&self, inst: Inst) -> impl Iterator<Item = (usize, Id)> + Clone + '_ {
        let ids = Id::slice(self.operands(inst)).iter().copied().enumerate();
        ids.filter(move |&(index, _)| self.word_kind(inst, index).is_id())
    }

    /// The index of the first word of logical operand `position`.
    #[doc(hidden)]
    pub fn index_of_logical_operand(&self, inst: Inst, position: usize) -> Option<usize> {
        self.logical_starts(inst).nth(position)
    }

    /// The logical operand that starts at word `index`.
    #[doc(hidden)]
    pub fn logical_operand_at(&self, inst: Inst, index: usize) -> usize {
        self.logical_starts(inst).take_while(|&start| start < index).count()
    }

    fn logical_starts(&self, inst: Inst) -> impl Iterator<Item = usize> + '_ {
        let indexes = 0..self.operands(inst).len();
        indexes.filter(move |&index| self.word_kind(inst, index) != WordKind::Continuation)
    }

    #[inline]
    pub(crate) fn word_kind(&self, inst: Inst, index: usize) -> WordKind {
        self.slots.kind(self.slot(inst, index))
    }

    #[inline]
    pub(crate) fn slot(&self, inst: Inst, index: usize) -> u32 {
        self.insts[inst.index()].start + 1 + index as u32
    }

    /// One more than the highest [`Inst::index`] so far. Removed instructions count.
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// The instruction with this [`Inst::index`], unless it was removed.
    #[inline]
    #[doc(hidden)]
    pub fn inst_at(&self, index: usize) -> Option<Inst> {
        (self.insts.get(index)?.parent != Parent::Removed).then_some(Inst(index as u32))
    }

    /// All instructions in creation order, which is faster than layout order.
    #[doc(hidden)]
    pub fn insts_by_age(&self) -> impl Iterator<Item = Inst> + '_ {
        (0..self.insts.len()).filter_map(|index| self.inst_at(index))
    }

    /// One more than the highest [`Block::index`] so far. Removed blocks count.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The block with this [`Block::index`], unless it was removed.
    #[doc(hidden)]
    pub fn block_at(&self, index: usize) -> Option<Block> {
        self.blocks.get(index)?.function.map(|_| Block(index as u32))
    }
}

impl std::fmt::Debug for Module {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.disassemble())
    }
}
