//! Structured control flow, in SSA form from the start.
//!
//! A function has a few *variables*, each of which is just the id of its latest value. Every branch
//! takes those along, and a block gets a phi for each one on which its parents differ. It also keeps
//! the values that all its parents have, which are those whose definitions dominate it.

mod functions;
mod loops;
mod selections;

use spirv_ir::spirv::Op;
use spirv_ir::{Block, BlockPosition, Id};

use crate::memory::Place;
use crate::shape::{Shape, Value};
use crate::writer::Writer;
pub(crate) use functions::Helper;

/// The variable that records the path of an invocation.
const PATH: usize = 0;

/// The state of the function that is being written.
#[derive(Default)]
pub(crate) struct Body {
    /// The values that may be used here.
    pub pool: Vec<Value>,
    pub variables: Vec<Id>,
    pub places: Vec<Place>,
    /// The number of this invocation.
    pub invocation: Id,
    /// Those of the loops around this point.
    pub counters: Vec<Id>,
    pub nesting: u32,
    /// All invocations run this point together.
    pub is_converged: bool,
    /// No new block may start here.
    pub is_straight: bool,
    /// How often this point may run in one call, and how often any point does.
    trips: u32,
    most_trips: u32,
    /// Where the values of the innermost list of statements start in the pool.
    scope_start: usize,
    /// The index of the instruction at which the function should end.
    limit: usize,
    returns: Option<Id>,
    /// Some invocations may have ended, or become helpers.
    has_lost_invocations: bool,
    exits: Exits,
    targets: Vec<Target>,
}

/// Where a statement may jump to, by positions among the targets.
#[derive(Clone, Copy, Default)]
struct Exits {
    loop_merge: Option<usize>,
    continue_target: Option<usize>,
    switch_merge: Option<usize>,
    selection_merge: Option<usize>,
    may_leave_function: bool,
}

/// A block that is yet to be written, and the branches to it.
struct Target {
    block: Block,
    edges: Vec<Edge>,
}

#[derive(Clone)]
struct Edge {
    from: Block,
    pool: Vec<Value>,
    variables: Vec<Id>,
}

/// The values with which the pools of all the edges start. There is at least one edge.
fn shared_values(edges: &[Edge]) -> Vec<Value> {
    let mut shared = edges[0].pool.clone();
    for edge in &edges[1..] {
        let pairs = shared.iter().zip(&edge.pool);
        let length = pairs.take_while(|(ours, theirs)| ours.id == theirs.id).count();
        shared.truncate(length);
    }
    shared
}

/// Whether control goes on after a statement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    GoesOn,
    /// The block has its terminator.
    Left,
}

impl Writer<'_> {
    fn new_target(&mut self) -> usize {
        let block = self
            .builder
            .add_block(BlockPosition::End(self.module().function_of(self.builder.block())));
        self.body.targets.push(Target { block, edges: Vec::new() });
        self.body.targets.len() - 1
    }

    /// Notes that the current block is about to branch to a target, and gives that block.
    fn edge_to(&mut self, target: usize) -> Block {
        let from = self.builder.block();
        let Body { targets, pool, variables, .. } = &mut self.body;
        let target = &mut targets[target];
        if target.edges.iter().all(|edge| edge.from != from) {
            target.edges.push(Edge { from, pool: pool.clone(), variables: variables.clone() });
        }
        target.block
    }

    fn jump(&mut self, target: usize) {
        let block = self.edge_to(target);
        self.builder.branch(block);
    }

    fn fork(&mut self, condition: Id, if_true: usize, if_false: usize) {
        let [if_true, if_false] = [if_true, if_false].map(|target| self.edge_to(target));
        self.builder.branch_if(condition, if_true, if_false);
        if self.dice.chance(self.swarm.chances.hint / 4) {
            let branch = self.module().terminator(self.builder.block());
            let weights = [self.dice.below(100), self.dice.between(1, 100)];
            self.builder.module_mut().push_operands(branch, &weights);
        }
    }

    /// Starts to write a target's block. False if no branch leads there.
    fn enter(&mut self, target: usize) -> bool {
        let block = self.body.targets[target].block;
        let edges = std::mem::take(&mut self.body.targets[target].edges);
        let end = BlockPosition::End(self.module().function_of(block));
        self.builder.module_mut().move_block(block, end);
        self.builder.go_to_end(block);
        let Some(first) = edges.first() else { return false };

        self.body.pool = shared_values(&edges);
        self.body.variables =
            (0..first.variables.len()).map(|variable| self.joined(&edges, variable)).collect();
        true
    }

    fn joined(&mut self, edges: &[Edge], variable: usize) -> Id {
        let incoming: Vec<(Id, Block)> =
            edges.iter().map(|edge| (edge.variables[variable], edge.from)).collect();
        let first = incoming[0].0;
        if incoming.iter().all(|&(value, _)| value == first) && !self.dice.chance(4) {
            return first;
        }
        let phi = self.builder.phi(self.type_of(first), &incoming);
        self.offer(Value::tame(phi)).id
    }

    /// Goes on behind a construct.
    fn enter_merge(&mut self, merge: usize) -> Flow {
        if self.enter(merge) {
            return Flow::GoesOn;
        }
        self.builder.statement(Op::Unreachable, &[]);
        Flow::Left
    }

    /// Up to `count` statements. Each value that they leave unused is observed.
    fn statements(&mut self, count: u32) -> Flow {
        let outer = std::mem::replace(&mut self.body.scope_start, self.body.pool.len());
        let mut flow = Flow::GoesOn;
        for _ in 0..count {
            if flow == Flow::Left || self.is_full() {
                break;
            }
            flow = self.statement();
        }
        if flow == Flow::GoesOn {
            self.observe_unused(self.body.scope_start);
        }
        self.body.scope_start = outer;
        flow
    }

    /// The statements of a construct. They may end with a jump out of it.
    fn nested(&mut self, exits: Exits, is_converged: bool) -> Flow {
        let outer_exits = std::mem::replace(&mut self.body.exits, exits);
        let was_converged = std::mem::replace(&mut self.body.is_converged, is_converged);
        self.body.nesting += 1;
        self.mark_path();
        let count = self.dice.pick(&[0, 1, 1, 2, 2, 3, 5]);
        let mut flow = self.statements(count);
        if flow == Flow::GoesOn && self.dice.chance(15) {
            flow = self.leave();
        }
        self.body.nesting -= 1;
        self.body.exits = outer_exits;
        self.body.is_converged = was_converged && !self.body.has_lost_invocations;
        flow
    }

    fn is_full(&self) -> bool {
        self.module().inst_count() >= self.body.limit
    }

    pub(crate) fn may_nest(&self) -> bool {
        const DEEPEST: u32 = 7;
        !self.body.is_straight && self.body.nesting < DEEPEST
    }

    /// Leaves a trace of this point in the path. Some blocks stay empty.
    fn mark_path(&mut self) {
        let mark = u64::from(self.dice.below(64)) * 2 + 3;
        let path = self.body.variables[PATH];
        self.body.variables[PATH] = match self.dice.below(4) {
            0 => return,
            1 => self.with_constant(Op::IMul, path, mark),
            2 => self.with_constant(Op::BitwiseXor, path, mark << 8),
            _ => self.with_constant(Op::IAdd, path, mark),
        };
    }

    /// A condition that often differs between invocations and between trips.
    fn condition(&mut self) -> Id {
        let counter = self.dice.any(self.body.counters.iter().copied());
        match (self.dice.below(10), counter) {
            (0, _) => self.constant(Shape::BOOL).id,
            (1 | 2, Some(counter)) => {
                let bit = self.with_constant(Op::BitwiseAnd, counter, 1);
                self.converted(bit, Shape::BOOL)
            }
            (5 | 6, Some(counter)) => self.counter_test(counter),
            (1..=4, _) => {
                let op =
                    self.dice.pick(&[Op::IEqual, Op::INotEqual, Op::ULessThan, Op::UGreaterThan]);
                let number = self.dice.below(self.swarm.invocations);
                self.with_constant(op, self.body.invocation, number.into())
            }
            _ => self.number(Shape::BOOL, self.swarm.depth.min(2)).id,
        }
    }

    fn hint(&mut self) -> u32 {
        // For a function, a selection and a loop alike, 1 asks for a transformation and 2 forbids it.
        if self.dice.chance(self.swarm.chances.hint) { self.dice.pick(&[1, 1, 2]) } else { 0 }
    }

    /// Gives a variable a new value, which likely comes from the old one.
    pub(crate) fn assignment(&mut self) -> Option<()> {
        let variable = self.dice.any(PATH + 1..self.body.variables.len())?;
        let old = self.body.variables[variable];
        let ty = self.type_of(old);
        let twin = self.dice.any((PATH + 1..self.body.variables.len()).filter(|&other| {
            other != variable
                && self.builder.module().type_of(self.body.variables[other]) == Some(ty)
        }));
        match twin {
            Some(twin) if self.dice.chance(35) => self.body.variables.swap(variable, twin),
            _ if self.part_count(ty) > 0 && self.dice.chance(40) => {
                let new = self.changed(old, 1);
                self.body.variables[variable] = self.offer(Value::tame(new)).id;
            }
            _ => {
                self.offer(Value::tame(old));
                self.body.variables[variable] = self.tame(ty, self.swarm.depth.min(2));
            }
        }
        Some(())
    }
}
