//! A function's blocks and edges, by local index. Reading them from the instructions costs far
//! more than any analysis of them, so a new graph takes what has not changed from the last one.

use spirv::Op;

use super::graph::Graph;
use crate::handles::NIL;
use crate::{Block, Function, Module};

/// A block and what its merge instruction declares.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Blocks that left the function leave holes.
    pub block: Option<Block>,
    /// `NIL` unless it is a header.
    pub merge: u32,
    /// `NIL` unless it is a loop header.
    pub continue_target: u32,
    pub is_switch: bool,
}

const HOLE: Node = Node { block: None, merge: NIL, continue_target: NIL, is_switch: false };

/// The control flow graph of one function.
pub(crate) struct Cfg {
    pub nodes: Vec<Node>,
    pub edges: Graph,
    pub entry: u32,
}

impl Cfg {
    /// `earlier` is a graph of the same function, with the local indexes and the blocks whose
    /// edges may have changed since. Blocks that came or went are among those.
    pub(crate) fn new(
        module: &Module,
        function: Function,
        earlier: Option<(&Cfg, &[(u32, Block)])>,
    ) -> Cfg {
        let count = module.functions[function.index()].locals as usize;
        let mut nodes = earlier.map(|(cfg, _)| cfg.nodes.clone()).unwrap_or_default();
        nodes.resize(count, HOLE);
        let mut is_changed = vec![earlier.is_none(); count];
        let mut read = |local: u32, block: Block| {
            let is_there = module.local_in(function, block) == Some(local);
            nodes[local as usize] = if is_there { module.node(function, block) } else { HOLE };
            is_changed[local as usize] = true;
        };
        match earlier {
            Some((_, changed)) => changed.iter().for_each(|&(local, block)| read(local, block)),
            None => module.blocks(function).for_each(|block| read(module.local(block), block)),
        }
        let edges =
            Graph::new(count, |local, targets| match (earlier, nodes[local as usize].block) {
                (_, None) => {}
                (Some((cfg, _)), _) if !is_changed[local as usize] => {
                    cfg.edges.copy_targets(local, targets)
                }
                (_, Some(block)) => targets.extend(
                    module.successors(block).filter_map(|target| module.local_in(function, target)),
                ),
            });
        let entry = module.entry_block(function).map_or(NIL, |entry| module.local(entry));
        Cfg { nodes, edges, entry }
    }

    #[inline]
    pub(crate) fn block(&self, node: u32) -> Option<Block> {
        self.nodes.get(node as usize)?.block
    }

    /// The blocks that the entry reaches in `graph`, which has the nodes of this one.
    pub(crate) fn reverse_post_order(&self, graph: &Graph) -> Vec<Block> {
        let order = graph.reverse_post_order(self.entry);
        order.into_iter().filter_map(|node| self.block(node)).collect()
    }

    /// The reversed graph, with one more node that leads to every exit.
    pub(crate) fn reversed_from_exits(&self) -> Graph {
        let exit = self.nodes.len() as u32;
        let to_exit = Graph::new(self.nodes.len() + 1, |node, targets| match self.block(node) {
            Some(_) if self.edges.targets(node).is_empty() => targets.push(exit),
            Some(_) => self.edges.copy_targets(node, targets),
            None => {}
        });
        to_exit.reversed()
    }

    /// The graph in which a header leads first to its merge block and its continue target.
    pub(crate) fn structural(&self) -> Graph {
        Graph::new(self.nodes.len(), |node, targets| {
            let Node { merge, continue_target, .. } = self.nodes[node as usize];
            for declared in [merge, continue_target] {
                if declared != NIL {
                    targets.push(declared);
                }
            }
            self.edges.copy_targets(node, targets);
        })
    }
}

impl Module {
    #[inline]
    pub(crate) fn local(&self, block: Block) -> u32 {
        self.blocks[block.index()].local
    }

    /// Between edits, and in an invalid module, a branch can lead out of its function.
    #[inline]
    pub(super) fn local_in(&self, function: Function, block: Block) -> Option<u32> {
        let data = &self.blocks[block.index()];
        (data.function == Some(function)).then_some(data.local)
    }

    fn node(&self, function: Function, block: Block) -> Node {
        let local = |target: Option<Block>| {
            target.and_then(|target| self.local_in(function, target)).unwrap_or(NIL)
        };
        Node {
            block: Some(block),
            merge: local(self.merge_block(block)),
            continue_target: local(self.continue_target(block)),
            is_switch: self.op(self.terminator(block)) == Op::Switch,
        }
    }
}
