//! Adding, moving, splitting and removing blocks and functions.

use smallvec::SmallVec;
use spirv::Op;

use crate::analysis::Analyses;
use crate::handles::NIL;
use crate::module::{BlockData, FunctionData};
use crate::order::Ends;
use crate::slots::WordKind;
use crate::{Block, Function, Id, Inst, Module, Parent, Position, Section};

/// A place for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockPosition {
    /// Directly before a block.
    Before(Block),
    /// Directly after a block.
    After(Block),
    /// At the end of a function.
    End(Function),
}

impl Module {
    /// Adds a function with no parameters or blocks at the end of the module.
    pub fn add_function(
        &mut self,
        return_type: Id,
        id: Id,
        control: u32,
        function_type: Id,
    ) -> Function {
        let function = Function(self.functions.len() as u32);
        let kinds = [WordKind::Literal, WordKind::Id];
        let start =
            self.create(Op::Function as u16, return_type, id, &[control, function_type.0], &kinds);
        let end = self.create(Op::FunctionEnd as u16, Id::NONE, Id::NONE, &[], &[]);
        self.insts[start.index()].parent = Parent::Function(function);
        self.insts[end.index()].parent = Parent::Function(function);
        self.functions.push(FunctionData {
            start,
            end,
            parameters: Ends::default(),
            blocks: Ends::default(),
            trailing: Ends::default(),
            locals: 0,
            analyses: Analyses::default(),
        });
        self.function_order.grow();
        self.function_order.insert(&mut self.function_ends, function.0, NIL);
        function
    }

    /// Removes a function with all that it holds. Their uses, names and decorations stay, and the
    /// module-level instructions after it pass to a neighbour.
    pub fn remove_function(&mut self, function: Function) {
        while let Some(block) = self.entry_block(function) {
            self.remove_block(block);
        }
        while let Some(parameter) = { self.parameters(function).next() } {
            self.remove(parameter);
        }
        let order = &self.function_order;
        let neighbour = order.previous(function.0).or(order.next(function.0)).map(Function);
        let place = neighbour.map_or(Position::Section(Section::Globals), Position::AfterFunction);
        while let Some(inst) = { self.trailing(function).next() } {
            self.move_inst(inst, place);
        }
        let FunctionData { start, end, .. } = self.functions[function.index()];
        self.destroy(start);
        self.destroy(end);
        self.function_order.remove(&mut self.function_ends, function.0);
    }

    /// Exchanges the places of two functions.
    pub fn swap_functions(&mut self, a: Function, b: Function) {
        let order = &mut self.function_order;
        let ends = &mut self.function_ends;
        let (first, second) =
            if order.sequence(a.0) < order.sequence(b.0) { (a.0, b.0) } else { (b.0, a.0) };
        if first != second {
            let after_second = order.next(second).unwrap_or(NIL);
            order.remove(ends, second);
            order.insert(ends, second, first);
            order.remove(ends, first);
            order.insert(ends, first, after_second);
        }
    }

    /// Adds a block that holds only its label.
    pub fn add_block(&mut self, at: BlockPosition, label: Id) -> Block {
        let block = Block(self.blocks.len() as u32);
        let label = self.create(Op::Label as u16, Id::NONE, label, &[], &[]);
        self.insts[label.index()].parent = Parent::Block(block);
        self.blocks.push(BlockData { label, function: None, local: NIL, insts: Ends::default() });
        self.block_order.grow();
        self.place_block(block, at);
        block
    }

    /// Moves a block, also into another function. Before or after itself, it stays.
    pub fn move_block(&mut self, block: Block, to: BlockPosition) {
        if to == BlockPosition::Before(block) || to == BlockPosition::After(block) {
            return;
        }
        let function = self.function_of(block);
        let entry = self.entry_block(function);
        let stays = match to {
            BlockPosition::Before(other) | BlockPosition::After(other) => {
                self.function_of(other) == function
            }
            BlockPosition::End(other) => other == function,
        };
        if !stays {
            self.outdate_with_users(block);
        }
        self.block_order.remove(&mut self.functions[function.index()].blocks, block.0);
        self.place_block(block, to);
        // No analysis depends on the order of blocks, beyond which one is first.
        if stays && self.entry_block(function) != entry {
            self.outdate(block);
        }
    }

    /// Removes a block with its label and instructions. Their uses, names and decorations stay.
    pub fn remove_block(&mut self, block: Block) {
        while let Some(inst) = { self.insts(block).next() } {
            self.remove(inst);
        }
        let function = self.function_of(block);
        self.outdate_with_users(block);
        self.destroy(self.label_inst(block));
        self.block_order.remove(&mut self.functions[function.index()].blocks, block.0);
        self.blocks[block.index()].function = None;
    }

    /// Splits a block before `at`, and returns the new block, which follows the old one and
    /// holds `at` and all after it. The old block ends in a branch to it, and phis in its
    /// successors name it as their parent. Merge and continue operands stay.
    ///
    /// # Panics
    /// If `at` is a label, or is not in a block.
    pub fn split_block(&mut self, at: Inst, label: Id) -> Block {
        let head = self.block_of(at).expect("only a block can be split");
        assert_ne!(self.op(at), Op::Label, "a block cannot be split before its label");
        let tail = self.add_block(BlockPosition::After(head), label);
        let moved = self.inst_order.split_off(&mut self.blocks[head.index()].insts, at.0);
        self.blocks[tail.index()].insts = moved;
        for inst in self.inst_order.iter(moved) {
            self.insts[inst as usize].parent = Parent::Block(tail);
        }
        self.rename_parent_in_successors(tail, self.label(head), label);
        self.insert_statement(Position::End(head), Op::Branch, &[label.0]);
        tail
    }

    /// Replaces the `OpBranch` that ends `from` by a new `OpBranchConditional`, which goes to `to`
    /// when `condition` is `taken_if`, and otherwise as before. Phis are left to the caller.
    ///
    /// # Panics
    /// If the block ends in anything else, or `to` is in another function.
    #[doc(hidden)]
    pub fn fork_jump(&mut self, from: Block, condition: Id, taken_if: bool, to: Block) {
        let onwards = self.jump_target(from).expect("the block ends in OpBranch");
        assert_eq!(self.function_of(from), self.function_of(to));
        let [first, second] =
            if taken_if { [to, onwards] } else { [onwards, to] }.map(|block| self.label(block).0);
        self.adding_edge(from, to, |module| {
            module.remove(module.terminator(from));
            module.insert_statement(
                Position::End(from),
                Op::BranchConditional,
                &[condition.0, first, second],
            );
        });
    }

    /// Makes the phis of `block` name `new` as a parent wherever they name `old`.
    pub fn rename_phi_parent(&mut self, block: Block, old: Id, new: Id) {
        for phi in self.phis(block).collect::<SmallVec<[Inst; 8]>>() {
            self.rename_operands(phi, |id| if id == old { new } else { id });
        }
    }

    /// Applies [`Self::rename_phi_parent`] to each successor of `block`.
    pub fn rename_parent_in_successors(&mut self, block: Block, old: Id, new: Id) {
        for successor in self.successors(block).collect::<SmallVec<[Block; 4]>>() {
            self.rename_phi_parent(successor, old, new);
        }
    }

    /// Takes the pairs of one parent out of the phis of `block`.
    pub fn remove_phi_parent(&mut self, block: Block, parent: Id) {
        for phi in self.phis(block).collect::<SmallVec<[Inst; 8]>>() {
            let kept = self.phi_pairs(phi).filter(|pair| pair.1 != parent);
            let operands: Vec<u32> = kept.flat_map(|(value, parent)| [value.0, parent.0]).collect();
            self.set_operands(phi, &operands);
        }
    }

    fn place_block(&mut self, block: Block, at: BlockPosition) {
        let (function, next) = match at {
            BlockPosition::Before(other) => (self.function_of(other), other.0),
            BlockPosition::After(other) => {
                (self.function_of(other), self.next_block(other).map_or(NIL, |next| next.0))
            }
            BlockPosition::End(function) => (function, NIL),
        };
        let owner = &mut self.functions[function.index()];
        self.block_order.insert(&mut owner.blocks, block.0, next);
        let data = &mut self.blocks[block.index()];
        if data.function != Some(function) {
            data.function = Some(function);
            data.local = owner.locals;
            owner.locals += 1;
            self.outdate_with_users(block);
        }
    }
}
