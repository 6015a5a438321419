//! Where instructions, blocks and functions stand.

use spirv::Op;

use crate::handles::link;
use crate::order::Ends;
use crate::{Block, Function, Id, Inst, Module, OpInfo};

/// A part of the module before its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Section {
    /// `OpCapability`.
    Capabilities,
    /// `OpExtension`.
    Extensions,
    /// `OpExtInstImport`.
    Imports,
    /// `OpMemoryModel` and `OpSamplerImageAddressingModeNV`.
    MemoryModel,
    /// `OpEntryPoint`.
    EntryPoints,
    /// `OpExecutionMode` and `OpExecutionModeId`.
    ExecutionModes,
    /// `OpString` and the `OpSource` family.
    Sources,
    /// `OpName` and `OpMemberName`.
    Names,
    /// `OpModuleProcessed`.
    Processes,
    /// Decorations.
    Annotations,
    /// Types, constants, global variables and whatever else stands among them.
    Globals,
    /// Module-level debug information, once [`Module::normalize`] has moved it here.
    DebugInfo,
}

impl Section {
    pub(crate) const ALL: [Section; 12] = {
        use Section::*;
        [
            Capabilities,
            Extensions,
            Imports,
            MemoryModel,
            EntryPoints,
            ExecutionModes,
            Sources,
            Names,
            Processes,
            Annotations,
            Globals,
            DebugInfo,
        ]
    };

    /// The section that a module-level instruction belongs in.
    pub(crate) fn of(op: Op) -> Section {
        match op {
            Op::Capability => Section::Capabilities,
            Op::Extension => Section::Extensions,
            Op::ExtInstImport => Section::Imports,
            Op::MemoryModel | Op::SamplerImageAddressingModeNV => Section::MemoryModel,
            Op::EntryPoint => Section::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
            Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
            Op::Name | Op::MemberName => Section::Names,
            Op::ModuleProcessed => Section::Processes,
            _ if op.is_annotation() => Section::Annotations,
            _ => Section::Globals,
        }
    }
}

/// What holds an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parent {
    /// It stands in a section.
    Section(Section),
    /// It is the `OpFunction` or `OpFunctionEnd` of this function.
    Function(Function),
    /// It is a parameter of this function.
    Parameters(Function),
    /// It is the label or an instruction of this block.
    Block(Block),
    /// It stands at module level after this function, and moves with it.
    After(Function),
    /// It has been removed.
    Removed,
}

impl Module {
    /// What holds the instruction.
    #[inline]
    pub fn parent(&self, inst: Inst) -> Parent {
        self.insts[inst.index()].parent
    }

    /// Whether the instruction is still in the module.
    #[inline]
    pub fn contains(&self, inst: Inst) -> bool {
        self.parent(inst) != Parent::Removed
    }

    /// Whether the block is still in the module.
    pub fn contains_block(&self, block: Block) -> bool {
        self.blocks[block.index()].function.is_some()
    }

    /// The block that holds an instruction or label.
    #[inline]
    pub fn block_of(&self, inst: Inst) -> Option<Block> {
        match self.parent(inst) {
            Parent::Block(block) => Some(block),
            _ => None,
        }
    }

    /// The function that holds a parameter, a label or an instruction of a block.
    #[inline]
    pub fn enclosing_function(&self, inst: Inst) -> Option<Function> {
        match self.parent(inst) {
            Parent::Block(block) => Some(self.function_of(block)),
            Parent::Parameters(function) => Some(function),
            _ => None,
        }
    }

    /// The function that holds a block.
    ///
    /// # Panics
    /// If the block was removed.
    #[inline]
    pub fn function_of(&self, block: Block) -> Function {
        self.blocks[block.index()].function.expect("the block was removed")
    }

    #[inline]
    fn list(&self, ends: Ends) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.inst_order.iter(ends).map(Inst)
    }

    /// The instructions of a section.
    pub fn section(&self, section: Section) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.list(self.sections[section as usize])
    }

    /// The types, constants and global variables.
    pub fn globals(&self) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.section(Section::Globals)
    }

    /// The functions.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = Function> + Clone + '_ {
        self.function_order.iter(self.function_ends).map(Function)
    }

    /// A function's `OpFunction`.
    pub fn function_inst(&self, function: Function) -> Inst {
        self.functions[function.index()].start
    }

    /// A function's result id.
    pub fn function_id(&self, function: Function) -> Id {
        self.result(self.function_inst(function))
    }

    /// A function's return type.
    pub fn return_type(&self, function: Function) -> Id {
        self.result_type(self.function_inst(function))
    }

    /// The id of a function's `OpTypeFunction`.
    pub fn function_type(&self, function: Function) -> Id {
        self.operand(self.function_inst(function), 1)
    }

    /// A function's `OpFunctionParameter`s.
    pub fn parameters(
        &self,
        function: Function,
    ) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.list(self.functions[function.index()].parameters)
    }

    /// The module-level instructions between a function and the next.
    pub fn trailing(
        &self,
        function: Function,
    ) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.list(self.functions[function.index()].trailing)
    }

    /// A function's blocks.
    pub fn blocks(
        &self,
        function: Function,
    ) -> impl DoubleEndedIterator<Item = Block> + Clone + '_ {
        self.block_order.iter(self.functions[function.index()].blocks).map(Block)
    }

    /// A function's first block; `None` if it is only declared.
    #[inline]
    pub fn entry_block(&self, function: Function) -> Option<Block> {
        link(self.functions[function.index()].blocks.first).map(Block)
    }

    /// The instructions of all of a function's blocks, without the labels.
    pub fn body(&self, function: Function) -> impl Iterator<Item = Inst> + Clone + '_ {
        self.blocks(function).flat_map(|block| self.insts(block))
    }

    /// A block's `OpLabel`.
    #[inline]
    pub fn label_inst(&self, block: Block) -> Inst {
        self.blocks[block.index()].label
    }

    /// The id of a block's label.
    #[inline]
    pub fn label(&self, block: Block) -> Id {
        self.result(self.label_inst(block))
    }

    /// A block's instructions after the label. Lines and scopes are not instructions.
    #[inline]
    pub fn insts(&self, block: Block) -> impl DoubleEndedIterator<Item = Inst> + Clone + '_ {
        self.list(self.blocks[block.index()].insts)
    }

    /// The phis at the start of a block.
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + Clone + '_ {
        self.insts(block).take_while(|&inst| self.op(inst) == Op::Phi)
    }

    /// A block's first instruction after the label (the label, while the block is empty).
    #[inline]
    pub fn first_inst(&self, block: Block) -> Inst {
        link(self.blocks[block.index()].insts.first).map_or(self.label_inst(block), Inst)
    }

    /// A block's last instruction (the label, while the block is empty).
    #[inline]
    pub fn terminator(&self, block: Block) -> Inst {
        link(self.blocks[block.index()].insts.last).map_or(self.label_inst(block), Inst)
    }

    /// A block's `OpSelectionMerge` or `OpLoopMerge`.
    #[inline]
    pub fn merge_inst(&self, block: Block) -> Option<Inst> {
        self.previous(self.terminator(block)).filter(|&inst| self.op(inst).is_merge())
    }

    /// The merge instruction, or else the terminator: new code can always go before it.
    pub fn last_insertion_point(&self, block: Block) -> Inst {
        self.merge_inst(block).unwrap_or_else(|| self.terminator(block))
    }

    /// The first instruction after the last of a block's phis and variables.
    pub fn first_insertion_point(&self, block: Block) -> Inst {
        let mut first = self.first_inst(block);
        for inst in self.insts(block) {
            if self.op(inst).is_block_prologue() {
                first = self.next(inst).unwrap_or(inst);
            } else if !self.is_debug_info(inst) {
                break;
            }
        }
        first
    }

    /// The next instruction of the same block, section or parameter list. A label has none.
    #[inline]
    pub fn next(&self, inst: Inst) -> Option<Inst> {
        self.inst_order.next(inst.0).map(Inst)
    }

    /// The previous instruction of the same block, section or parameter list; never a label.
    #[inline]
    pub fn previous(&self, inst: Inst) -> Option<Inst> {
        self.inst_order.previous(inst.0).map(Inst)
    }

    /// An instruction and those after it in its block, section or parameter list.
    pub fn insts_from(&self, inst: Inst) -> impl Iterator<Item = Inst> + Clone + '_ {
        std::iter::successors(Some(inst), |&inst| self.next(inst))
    }

    /// The next block of the function.
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.block_order.next(block.0).map(Block)
    }

    /// The previous block of the function.
    pub fn previous_block(&self, block: Block) -> Option<Block> {
        self.block_order.previous(block.0).map(Block)
    }

    /// A sort key for the instructions of one block (label first), section or parameter list.
    /// It holds until the next edit.
    #[inline]
    pub fn rank(&self, inst: Inst) -> u64 {
        self.inst_order.sequence(inst.0)
    }

    /// A sort key for the blocks of one function. It holds until the next edit.
    #[inline]
    pub fn block_rank(&self, block: Block) -> u64 {
        self.block_order.sequence(block.0)
    }

    /// A function's instructions from `OpFunction` to `OpFunctionEnd`, labels included.
    pub fn function_insts(&self, function: Function) -> impl Iterator<Item = Inst> + '_ {
        let data = &self.functions[function.index()];
        let block = |block: Block| std::iter::once(self.label_inst(block)).chain(self.insts(block));
        std::iter::once(data.start)
            .chain(self.parameters(function))
            .chain(self.blocks(function).flat_map(block))
            .chain([data.end])
    }

    /// All instructions in layout order.
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> + '_ {
        let sections = Section::ALL.into_iter().flat_map(|section| self.section(section));
        let function =
            |function: Function| self.function_insts(function).chain(self.trailing(function));
        sections.chain(self.functions().flat_map(function))
    }
}
