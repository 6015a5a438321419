//! Dense graphs over the local indexes of a function's blocks.

use crate::handles::NIL;
use crate::{Block, Function, Module};

/// Adjacency lists in one array.
pub(crate) struct Graph {
    /// Node n's targets are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    /// `add_targets` appends the targets of one node.
    pub fn new(nodes: usize, mut add_targets: impl FnMut(u32, &mut Vec<u32>)) -> Graph {
        let mut starts = Vec::with_capacity(nodes + 1);
        let mut targets = Vec::with_capacity(nodes * 2);
        starts.push(0);
        for node in 0..nodes as u32 {
            add_targets(node, &mut targets);
            starts.push(targets.len() as u32);
        }
        Graph { starts, targets }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn targets(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn reversed(&self) -> Graph {
        let mut starts = vec![0; self.starts.len()];
        for &target in &self.targets {
            starts[target as usize] += 1;
        }
        // Each entry becomes the end of its node's list, and filling moves it to the start.
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut targets = vec![0; self.targets.len()];
        for source in (0..self.len() as u32).rev() {
            for &target in self.targets(source) {
                starts[target as usize] -= 1;
                targets[starts[target as usize] as usize] = source;
            }
        }
        Graph { starts, targets }
    }

    /// Searches depth first from `root`, without recursion: a function may be one long chain.
    /// `enter` gets each node with the one that it was reached from.
    pub fn search(&self, root: u32, mut enter: impl FnMut(u32, u32), mut leave: impl FnMut(u32)) {
        if root as usize >= self.len() {
            return;
        }
        let mut met = vec![false; self.len()];
        let mut stack = vec![(root, self.starts[root as usize])];
        met[root as usize] = true;
        enter(root, NIL);
        while let Some((node, edge)) = stack.last_mut() {
            if *edge == self.starts[*node as usize + 1] {
                leave(*node);
                stack.pop();
                continue;
            }
            let target = self.targets[*edge as usize];
            *edge += 1;
            if !std::mem::replace(&mut met[target as usize], true) {
                enter(target, *node);
                stack.push((target, self.starts[target as usize]));
            }
        }
    }

    pub fn reverse_post_order(&self, root: u32) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.len());
        self.search(root, |_, _| {}, |node| order.push(node));
        order.reverse();
        order
    }
}

/// The control flow graph of one function.
pub(crate) struct Cfg {
    /// By local index. Blocks that left the function leave holes.
    pub blocks: Vec<Option<Block>>,
    pub edges: Graph,
    pub entry: u32,
}

impl Cfg {
    pub fn new(module: &Module, function: Function) -> Cfg {
        let mut blocks = vec![None; module.functions[function.index()].locals as usize];
        for block in module.blocks(function) {
            blocks[module.local(block) as usize] = Some(block);
        }
        let edges = Graph::new(blocks.len(), |node, targets| {
            if let Some(block) = blocks[node as usize] {
                targets.extend(
                    module.successors(block).filter_map(|target| module.local_in(function, target)),
                );
            }
        });
        let entry = module.entry_block(function).map_or(NIL, |entry| module.local(entry));
        Cfg { blocks, edges, entry }
    }

    pub fn block(&self, node: u32) -> Option<Block> {
        *self.blocks.get(node as usize)?
    }

    /// The reversed graph, with one more node that leads to every exit.
    pub fn reversed_from_exits(&self) -> Graph {
        let exit = self.blocks.len() as u32;
        let to_exit = Graph::new(self.blocks.len() + 1, |node, targets| match self.block(node) {
            Some(_) if self.edges.targets(node).is_empty() => targets.push(exit),
            Some(_) => targets.extend_from_slice(self.edges.targets(node)),
            None => {}
        });
        to_exit.reversed()
    }

    /// The graph in which a header leads first to its merge block and its continue target.
    pub fn structural(&self, module: &Module, function: Function) -> Graph {
        Graph::new(self.blocks.len(), |node, targets| {
            if let Some(block) = self.block(node) {
                let declared = [module.merge_block(block), module.continue_target(block)];
                targets.extend(
                    declared.into_iter().filter_map(|target| module.local_in(function, target?)),
                );
                targets.extend_from_slice(self.edges.targets(node));
            }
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
    fn local_in(&self, function: Function, block: Block) -> Option<u32> {
        let data = &self.blocks[block.index()];
        (data.function == Some(function)).then_some(data.local)
    }
}
