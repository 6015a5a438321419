//! Calls between functions.

use std::collections::VecDeque;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::Op;

use crate::{Function, Inst, Module};

impl Module {
    /// The function that an `OpFunctionCall` calls.
    #[inline]
    pub fn callee(&self, inst: Inst) -> Option<Function> {
        (self.op(inst) == Op::FunctionCall).then(|| self.function(self.operand(inst, 0)))?
    }

    /// The `OpFunctionCall`s that call a function, in creation order.
    pub fn calls_of(&self, function: Function) -> Vec<Inst> {
        let mut calls: Vec<Inst> = self.unordered_calls_of(function).collect();
        calls.sort_unstable();
        calls
    }

    fn unordered_calls_of(&self, function: Function) -> impl Iterator<Item = Inst> + '_ {
        let uses = self.plain_uses(self.function_id(function));
        uses.filter(|found| self.op(found.user) == Op::FunctionCall && found.operand == Some(0))
            .map(|found| found.user)
    }

    /// A function and all that call it, directly or not. Unreachable blocks count.
    pub fn transitive_callers(&self, function: Function) -> SmallVec<[Function; 8]> {
        closure(function, |function| {
            self.unordered_calls_of(function).filter_map(|call| self.enclosing_function(call))
        })
    }

    /// A function and all that it calls, directly or not. Unreachable blocks count.
    pub fn transitive_callees(&self, function: Function) -> SmallVec<[Function; 8]> {
        closure(function, |function| self.body(function).filter_map(|inst| self.callee(inst)))
    }
}

fn closure<I: Iterator<Item = Function>>(
    start: Function,
    neighbours: impl Fn(Function) -> I,
) -> SmallVec<[Function; 8]> {
    let mut found: SmallVec<[Function; 8]> = SmallVec::from_slice(&[start]);
    let mut met: FxHashSet<Function> = FxHashSet::default();
    let mut done = 0;
    while let Some(&function) = found.get(done) {
        found.extend(neighbours(function).filter(|&next| next != start && met.insert(next)));
        done += 1;
    }
    found
}

/// The calls of a whole module at one moment, with one edge per caller and callee.
#[derive(Clone, Debug)]
pub struct CallGraph {
    /// Node n is the function with index n. Its weight is the function's id.
    graph: DiGraph<u32, ()>,
    /// The functions that are still in the module.
    present: FxHashSet<Function>,
}

impl CallGraph {
    /// Collects the calls in all blocks, reachable or not.
    pub fn new(module: &Module) -> CallGraph {
        let mut graph = DiGraph::new();
        let functions = (0..module.functions.len() as u32).map(Function);
        functions.clone().for_each(|function| _ = graph.add_node(module.function_id(function).0));
        for callee in functions {
            let calls = module.unordered_calls_of(callee);
            let mut callers: Vec<Function> =
                calls.filter_map(|call| module.enclosing_function(call)).collect();
            callers.sort_unstable();
            callers.dedup();
            graph.extend_with_edges(callers.into_iter().map(|caller| (caller.0, callee.0)));
        }
        CallGraph { graph, present: module.functions().collect() }
    }

    /// The functions that a function calls directly, by ascending id.
    pub fn callees(&self, function: Function) -> Vec<Function> {
        self.by_id(self.graph.neighbors(function.0.into()))
    }

    /// Whether some function calls itself, directly or not.
    pub fn has_recursion(&self) -> bool {
        self.callers_first().len() < self.present.len()
    }

    /// Each function after all that call it, breadth first and by ascending id. Recursive
    /// functions, and what they call, are left out.
    pub fn callers_first(&self) -> Vec<Function> {
        let incoming =
            |node: NodeIndex| self.graph.neighbors_directed(node, Direction::Incoming).count();
        let mut waiting: Vec<usize> = self.graph.node_indices().map(incoming).collect();
        let mut queue: VecDeque<Function> =
            self.by_id(self.graph.externals(Direction::Incoming)).into();
        let mut order = Vec::new();
        while let Some(function) = queue.pop_front() {
            order.push(function);
            for callee in self.callees(function) {
                waiting[callee.index()] -= 1;
                if waiting[callee.index()] == 0 {
                    queue.push_back(callee);
                }
            }
        }
        order.retain(|function| self.present.contains(function));
        order
    }

    fn by_id(&self, nodes: impl Iterator<Item = NodeIndex>) -> Vec<Function> {
        let mut nodes: Vec<NodeIndex> = nodes.collect();
        nodes.sort_unstable_by_key(|&node| self.graph[node]);
        nodes.into_iter().map(|node| Function(node.index() as u32)).collect()
    }
}
