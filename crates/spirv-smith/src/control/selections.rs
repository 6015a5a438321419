//! Selections, switches, and the jumps that leave constructs.

use spirv_ir::spirv::{Capability, ExecutionModel, Op};
use spirv_ir::{Block, Id, Version};

use super::{Exits, Flow};
use crate::Features;
use crate::shape::{Shape, Value};
use crate::writer::Writer;

/// They are defined for all integers.
const TOTAL_OPERATIONS: [Op; 5] = [Op::IAdd, Op::ISub, Op::IMul, Op::BitwiseXor, Op::BitwiseAnd];

impl Writer<'_> {
    pub(crate) fn selection(&mut self) -> Option<Flow> {
        self.may_nest().then_some(())?;
        let condition = self.condition();
        let merge = self.new_target();
        let first = self.new_target();
        let second = if self.dice.chance(55) { self.new_target() } else { merge };
        let hint = self.hint();
        self.builder.selection_merge(self.body.targets[merge].block, hint);
        let [if_true, if_false] =
            if self.dice.chance(75) { [first, second] } else { [second, first] };
        self.fork(condition, if_true, if_false);

        let exits = Exits { selection_merge: Some(merge), ..self.body.exits };
        for arm in [first, second].into_iter().filter(|&arm| arm != merge) {
            self.enter(arm);
            if self.nested(exits, false) == Flow::GoesOn {
                self.jump(merge);
            }
        }
        Some(self.enter_merge(merge))
    }

    /// Both arms end with the same instructions, which invites a compiler to hoist them. That is wrong if
    /// they load what an arm has changed.
    pub(crate) fn selection_with_like_arms(&mut self) -> Option<Flow> {
        self.may_nest().then_some(())?;
        let shape = self.some_int().times(self.some_lanes());
        let ty = self.ty(shape);
        let [start, operand] = self.pair([shape; 2], 1).map(|value| value.id);
        let access = self.dice.chance(40).then(|| self.access_to(ty, false)).flatten();
        let ops = [(); 2].map(|()| self.dice.pick(&TOTAL_OPERATIONS));
        let condition = self.condition();
        let [first, second, merge] = [(); 3].map(|()| self.new_target());
        let hint = self.hint();
        self.builder.selection_merge(self.body.targets[merge].block, hint);
        self.fork(condition, first, second);

        let mut incoming: Vec<(Id, Block)> = Vec::new();
        for arm in [first, second] {
            self.enter(arm);
            if self.dice.chance(30) && self.nested(Exits::default(), false) == Flow::Left {
                continue;
            }
            let start = access.map_or(start, |access| self.load(access));
            let value =
                ops.iter().fold(start, |value, &op| self.builder.binary(op, value, operand));
            incoming.push((value, self.builder.block()));
            self.jump(merge);
        }
        let flow = self.enter_merge(merge);
        if flow == Flow::GoesOn {
            let phi = self.builder.phi(ty, &incoming);
            self.offer(Value::tame(phi));
        }
        Some(flow)
    }

    pub(crate) fn switch(&mut self) -> Option<Flow> {
        self.may_nest().then_some(())?;
        let (selector, values) = self.selector();
        let merge = self.new_target();
        let arms: Vec<usize> = (0..self.dice.between(1, 4)).map(|_| self.new_target()).collect();
        let default = if self.dice.chance(70) { self.dice.pick(&arms) } else { merge };
        let cases = self.cases(values, &arms, default, merge);
        let hint = self.hint();
        self.builder.selection_merge(self.body.targets[merge].block, hint);
        let default = self.edge_to(default);
        self.builder.switch(selector, default, &cases);

        let exits = Exits { switch_merge: Some(merge), selection_merge: None, ..self.body.exits };
        for (position, &arm) in arms.iter().enumerate() {
            self.enter(arm);
            if self.nested(exits, false) == Flow::GoesOn {
                let next = arms.get(position + 1).filter(|_| self.dice.chance(35));
                self.jump(next.copied().unwrap_or(merge));
            }
        }
        Some(self.enter_merge(merge))
    }

    /// Gives some of the values to each arm but the default, and perhaps to the merge block. They
    /// are in the order of the arms, as a case that falls into another must be listed just before it.
    fn cases(
        &mut self,
        mut values: Vec<u64>,
        arms: &[usize],
        default: usize,
        merge: usize,
    ) -> Vec<(u64, Block)> {
        let mut targets: Vec<usize> = arms.iter().copied().filter(|&arm| arm != default).collect();
        if self.dice.chance(20) {
            targets.push(merge);
        }
        let mut cases: Vec<(u64, Block)> = Vec::new();
        for target in targets {
            let count = if values.len() > arms.len() && self.dice.chance(25) { 2 } else { 1 };
            let block = self.edge_to(target);
            cases.extend(values.drain(..count).map(|value| (value, block)));
            if values.len() < 2 {
                let is_taken = |value: u64| {
                    values.contains(&value) || cases.iter().any(|&(taken, _)| taken == value)
                };
                let spare = (0..).find(|&value| !is_taken(value));
                values.extend(spare);
            }
        }
        cases
    }

    /// A selector, and different values of which it likely has one.
    fn selector(&mut self) -> (Id, Vec<u64>) {
        let shape = self.some_int();
        let mut values: Vec<u64> = (0..6).collect();
        let selector = match self.dice.below(6) {
            0 if self.swarm.has(Features::SPECIALIZATION) => self.spec_expression(shape, 2),
            0 | 1 => {
                values = (0..6).map(|_| self.integer(shape)).chain([2, 3]).collect();
                values.sort_unstable();
                values.dedup();
                let inputs: Vec<Vec<u64>> =
                    (0..self.swarm.invocations).map(|_| vec![self.dice.pick(&values)]).collect();
                self.input(shape, &inputs)
            }
            2 => self.body.counters.last().copied().unwrap_or(self.body.invocation),
            _ => self.below(shape, 4, 1),
        };
        self.dice.shuffle(&mut values);
        (selector, values)
    }

    fn some_exit(&mut self) -> Option<usize> {
        let Exits { loop_merge, continue_target, switch_merge, selection_merge, .. } =
            self.body.exits;
        self.dice
            .any([loop_merge, continue_target, switch_merge, selection_merge].into_iter().flatten())
    }

    /// A break or continue by a branch that has no merge block of its own.
    pub(crate) fn conditional_exit(&mut self) -> Option<Flow> {
        let exit = self.some_exit().filter(|_| !self.body.is_straight)?;
        let condition = self.condition();
        let next = self.new_target();
        let [if_true, if_false] = if self.dice.chance(50) { [exit, next] } else { [next, exit] };
        self.fork(condition, if_true, if_false);
        self.enter(next);
        self.body.is_converged = false;
        self.mark_path();
        Some(Flow::GoesOn)
    }

    /// Ends the block with a jump or a return, where one is allowed.
    pub(super) fn leave(&mut self) -> Flow {
        if let Some(exit) = self.some_exit().filter(|_| self.dice.chance(80)) {
            self.jump(exit);
        } else if !self.body.exits.may_leave_function {
            return Flow::GoesOn;
        } else if self.swarm.stage == ExecutionModel::Fragment && self.dice.chance(40) {
            self.observe_variables();
            let terminates = self.swarm.is_at_least(6) && self.dice.chance(50);
            self.builder
                .statement(if terminates { Op::TerminateInvocation } else { Op::Kill }, &[]);
            self.body.has_lost_invocations = true;
        } else {
            self.return_from_function();
            self.body.has_lost_invocations = true;
        }
        Flow::Left
    }

    /// Only some invocations should become helpers, so this needs a construct around it.
    pub(crate) fn demotion(&mut self) -> Option<()> {
        (self.swarm.stage == ExecutionModel::Fragment && self.body.nesting > 0).then_some(())?;
        self.used |= Features::DEMOTE;
        self.require(Capability::DemoteToHelperInvocation);
        self.builder.require_extension("SPV_EXT_demote_to_helper_invocation", Version(1, 6));
        if self.dice.chance(40) {
            let is_helper = self.apply(Op::IsHelperInvocationEXT, Shape::BOOL, &[]);
            self.offer(Value::tame(is_helper));
        } else {
            self.builder.statement(Op::DemoteToHelperInvocation, &[]);
            self.body.has_lost_invocations = true;
            self.body.is_converged = false;
        }
        Some(())
    }
}
