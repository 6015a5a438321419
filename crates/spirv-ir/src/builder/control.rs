//! Functions, blocks, selections and loops.

use spirv::Op;

use super::{Builder, IdSource, Word, words};
use crate::{Block, BlockPosition, Function, Id, Position};

/// No hints for a function, a selection or a loop.
const NO_CONTROL: u32 = 0;

impl<S: IdSource> Builder<'_, S> {
    /// Adds a function, and gives it with its parameters. The cursor goes to its empty first block.
    pub fn function(&mut self, returns: Id, parameters: &[Id]) -> (Function, Vec<Id>) {
        let signature = self.function_type(returns, parameters);
        let id = self.new_id();
        let function = self.module.add_function(returns, id, NO_CONTROL, signature);
        self.cursor = Position::Parameters(function);
        let parameter = |&ty: &Id| self.value(Op::FunctionParameter, ty, &[]);
        let parameters = parameters.iter().map(parameter).collect();
        let label = self.new_id();
        let entry = self.module.add_block(BlockPosition::End(function), label);
        self.go_to_end(entry);
        (function, parameters)
    }

    /// Adds an empty block. The cursor stays.
    pub fn add_block(&mut self, at: BlockPosition) -> Block {
        let label = self.new_id();
        self.module.add_block(at, label)
    }

    /// `OpBranch`.
    pub fn branch(&mut self, to: Block) {
        self.statement(Op::Branch, &[self.module.label(to).into()]);
    }

    /// `OpBranchConditional`.
    pub fn branch_if(&mut self, condition: Id, if_true: Block, if_false: Block) {
        let labels = [if_true, if_false].map(|block| self.module.label(block));
        self.statement(Op::BranchConditional, &words(&[condition, labels[0], labels[1]], &[]));
    }

    /// `OpSwitch`, with the bits of each case's value.
    pub fn switch(&mut self, selector: Id, default: Block, cases: &[(u64, Block)]) {
        let mut operands: Vec<Word> = vec![selector.into(), self.module.label(default).into()];
        for &(bits, block) in cases {
            operands.extend(self.literal(self.type_of(selector), bits));
            operands.push(self.module.label(block).into());
        }
        self.statement(Op::Switch, &operands);
    }

    /// `OpSelectionMerge`, with a mask of hints.
    pub fn selection_merge(&mut self, merge: Block, control: u32) {
        self.statement(Op::SelectionMerge, &words(&[self.module.label(merge)], &[control]));
    }

    /// `OpLoopMerge`, with a mask of hints that take no parameters.
    pub fn loop_merge(&mut self, merge: Block, continue_target: Block, control: u32) {
        let labels = [merge, continue_target].map(|block| self.module.label(block));
        self.statement(Op::LoopMerge, &words(&labels, &[control]));
    }

    /// `OpPhi`, with a value for each parent. It goes after the phis of the cursor's block.
    pub fn phi(&mut self, ty: Id, incoming: &[(Id, Block)]) -> Id {
        let block = self.block();
        let at = self.module.phis(block).last().map_or(Position::Start(block), Position::After);
        let pair = |&(value, parent): &(Id, Block)| [value.0, self.module.label(parent).0];
        let operands: Vec<u32> = incoming.iter().flat_map(pair).collect();
        let result = self.new_id();
        self.module.insert(at, Op::Phi, ty, result, &operands);
        result
    }

    /// Gives a phi its value for one more parent, such as that of a back edge.
    pub fn add_to_phi(&mut self, phi: Id, value: Id, parent: Block) {
        let inst = self.module.def_with(phi, Op::Phi).expect("the value is no phi");
        self.module.push_operands(inst, &[value.0, self.module.label(parent).0]);
    }

    /// Cuts the block in two at the cursor, and gives the second part. The cursor goes to the end of
    /// the first, which has no terminator. A loop's header stays its header.
    pub fn split(&mut self) -> Block {
        self.leave_loop_header();
        let head = self.block();
        let tail = match self.cursor {
            Position::Before(inst) => {
                let label = self.new_id();
                let tail = self.module.split_block(inst, label);
                self.module.remove(self.module.terminator(head));
                tail
            }
            _ => self.add_block(BlockPosition::After(head)),
        };
        self.go_to_end(head);
        tail
    }

    /// A back edge leads to the start of the header, so its `OpLoopMerge` must stay there. All else
    /// but the phis moves to a block of its own, and the cursor with it.
    fn leave_loop_header(&mut self) {
        let header = self.block();
        let Some(merge) = self.module.merge_inst(header) else { return };
        if self.module.op(merge) != Op::LoopMerge {
            return;
        }
        if self.cursor == Position::Before(merge) {
            self.go_before(self.module.terminator(header));
        }
        let label = self.new_id();
        self.module.split_block(self.module.first_insertion_point(header), label);
        self.module.move_inst(merge, Position::Before(self.module.terminator(header)));
        if self.module.continue_target(header) == Some(header) {
            self.module.set_operand(merge, 1, label.0);
        }
    }

    /// Moves the cursor to the start of the block that [`Self::split`] gave.
    fn resume(&mut self, tail: Block) {
        let first = self.module.insts(tail).next();
        self.cursor = first.map_or(Position::End(tail), Position::Before);
    }

    /// Runs one of two pieces of code, each of which gives values of the same types. The results are
    /// those of the piece that ran, and the cursor ends behind both.
    pub fn choose(
        &mut self,
        condition: Id,
        if_true: impl FnOnce(&mut Self) -> Vec<Id>,
        if_false: impl FnOnce(&mut Self) -> Vec<Id>,
    ) -> Vec<Id> {
        let merge = self.split();
        let arms = [(); 2].map(|()| self.add_block(BlockPosition::Before(merge)));
        self.selection_merge(merge, NO_CONTROL);
        self.branch_if(condition, arms[0], arms[1]);

        let (first_values, first_end) = self.fill(arms[0], merge, if_true);
        let (second_values, second_end) = self.fill(arms[1], merge, if_false);
        self.resume(merge);
        let join = |(first, second): (Id, Id)| {
            self.phi(self.type_of(first), &[(first, first_end), (second, second_end)])
        };
        first_values.into_iter().zip(second_values).map(join).collect()
    }

    /// Writes code from `start` on, and then a branch. Gives its values and its last block.
    fn fill(
        &mut self,
        start: Block,
        next: Block,
        code: impl FnOnce(&mut Self) -> Vec<Id>,
    ) -> (Vec<Id>, Block) {
        let values = code(self.go_to_end(start));
        self.branch(next);
        (values, self.block())
    }

    /// Runs `body` for as long as `condition` holds. Both get the loop's variables, which start as
    /// `initial`, and `body` gives their next values. The results are their last values, and the
    /// cursor ends behind the loop.
    pub fn repeat_while(
        &mut self,
        initial: &[Id],
        condition: impl FnOnce(&mut Self, &[Id]) -> Id,
        body: impl FnOnce(&mut Self, &[Id]) -> Vec<Id>,
    ) -> Vec<Id> {
        let merge = self.split();
        let before = self.block();
        let [header, test, start, latch] =
            [(); 4].map(|()| self.add_block(BlockPosition::Before(merge)));
        self.branch(header);

        self.go_to_end(header);
        let variable = |&value: &Id| self.phi(self.type_of(value), &[(value, before)]);
        let variables: Vec<Id> = initial.iter().map(variable).collect();
        self.loop_merge(merge, latch, NO_CONTROL);
        self.branch(test);

        let goes_on = condition(self.go_to_end(test), &variables);
        self.branch_if(goes_on, start, merge);
        let (next, _) = self.fill(start, latch, |builder| body(builder, &variables));
        self.go_to_end(latch).branch(header);
        for (&variable, value) in variables.iter().zip(next) {
            self.add_to_phi(variable, value, latch);
        }
        self.resume(merge);
        variables
    }
}
