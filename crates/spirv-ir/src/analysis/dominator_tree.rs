//! Dominator trees by the Semi-NCA algorithm (Georgiadis, 2005), with O(1) queries.

use super::graph::Graph;
use crate::handles::{NIL, link};

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The node's subtree has the numbers `start..end`. Unreached nodes have an empty range.
    start: u32,
    end: u32,
}

const UNREACHED: Node = Node { parent: NIL, start: NIL, end: 0 };

#[derive(Clone)]
pub(crate) struct DominatorTree {
    nodes: Vec<Node>,
}

impl DominatorTree {
    pub(crate) fn new(graph: &Graph, root: u32) -> DominatorTree {
        let mut number = vec![NIL; graph.len()];
        let mut by_number = Vec::with_capacity(graph.len());
        let mut parents = Vec::with_capacity(graph.len());
        let enter = |node: u32, from: u32| {
            number[node as usize] = by_number.len() as u32;
            by_number.push(node);
            parents.push(link(from).map_or(0, |from| number[from as usize]));
        };
        graph.search(root, enter, |_| {});
        let reversed = graph.reversed();
        let predecessors = |at: usize| {
            reversed.targets(by_number[at]).iter().filter_map(|&node| link(number[node as usize]))
        };
        let dominators = immediate_dominators(parents, predecessors);
        DominatorTree::numbered(graph.len(), &by_number, &dominators)
    }

    /// A dominator has a lower search number than what it dominates, so two sweeps lay out the
    /// subtrees: sizes from the leaves up, then ranges from the root down.
    fn numbered(count: usize, by_number: &[u32], dominators: &[u32]) -> DominatorTree {
        let mut sizes = vec![1; by_number.len()];
        for at in (1..by_number.len()).rev() {
            sizes[dominators[at] as usize] += sizes[at];
        }
        let mut nodes = vec![UNREACHED; count];
        let mut free = vec![0; by_number.len()];
        for (at, &node) in by_number.iter().enumerate() {
            let dominator = dominators[at] as usize;
            let (parent, start) =
                if at == 0 { (NIL, 0) } else { (by_number[dominator], free[dominator]) };
            nodes[node as usize] = Node { parent, start, end: start + sizes[at] };
            free[dominator] += sizes[at];
            free[at] = start + 1;
        }
        DominatorTree { nodes }
    }

    #[inline]
    pub(crate) fn reaches(&self, node: u32) -> bool {
        self.nodes[node as usize].start != NIL
    }

    /// False if either node is unreached.
    #[inline]
    pub(crate) fn dominates(&self, a: u32, b: u32) -> bool {
        let a = self.nodes[a as usize];
        let b = self.nodes[b as usize];
        a.start <= b.start && b.start < a.end
    }

    #[inline]
    pub(crate) fn parent(&self, node: u32) -> Option<u32> {
        link(self.nodes[node as usize].parent)
    }
}

/// Works on search numbers: `parents` is the search tree, and 0 is the root.
fn immediate_dominators<I: Iterator<Item = u32>>(
    parents: Vec<u32>,
    predecessors: impl Fn(usize) -> I,
) -> Vec<u32> {
    let count = parents.len();
    let mut semi: Vec<u32> = (0..count as u32).collect();
    let mut forest = Forest { ancestors: parents.clone(), lowest: semi.clone(), path: Vec::new() };
    for at in (1..count).rev() {
        let candidates = predecessors(at).map(|from| forest.lowest_above(from, at as u32));
        semi[at] = candidates.min().unwrap_or(0);
        forest.lowest[at] = semi[at];
    }
    let mut dominators = parents;
    for at in 1..count {
        while dominators[at] > semi[at] {
            dominators[at] = dominators[dominators[at] as usize];
        }
    }
    dominators
}

/// The part of the search tree that is already done, with path compression.
struct Forest {
    ancestors: Vec<u32>,
    /// The lowest semidominator from a node up to, but without, its entry in `ancestors`.
    lowest: Vec<u32>,
    path: Vec<u32>,
}

impl Forest {
    /// The lowest semidominator among `node` and its ancestors numbered above `limit`.
    fn lowest_above(&mut self, node: u32, limit: u32) -> u32 {
        if node <= limit {
            return node;
        }
        let mut top = node as usize;
        while self.ancestors[top] > limit {
            self.path.push(top as u32);
            top = self.ancestors[top] as usize;
        }
        while let Some(below) = self.path.pop() {
            let below = below as usize;
            self.lowest[below] = self.lowest[below].min(self.lowest[top]);
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.lowest[node as usize]
    }
}

#[cfg(test)]
mod tests {
    use petgraph::algo::dominators::simple_fast;
    use petgraph::graph::{DiGraph, NodeIndex};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NODES: u32 = 14;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn agrees_with_petgraph(edges in prop::collection::vec((0..NODES, 0..NODES), 0..36)) {
            let graph = Graph::new(NODES as usize, |node, targets| {
                targets.extend(edges.iter().filter(|edge| edge.0 == node).map(|edge| edge.1));
            });
            let tree = DominatorTree::new(&graph, 0);
            let mut oracle = DiGraph::<(), ()>::new();
            (0..NODES).for_each(|_| _ = oracle.add_node(()));
            oracle.extend_with_edges(&edges);
            let oracle = simple_fast(&oracle, NodeIndex::new(0));
            for b in 0..NODES {
                let above: Vec<_> = oracle.dominators(b.into()).into_iter().flatten().collect();
                prop_assert_eq!(tree.parent(b).map(NodeIndex::from), above.get(1).copied());
                for a in 0..NODES {
                    prop_assert_eq!(tree.dominates(a, b), above.contains(&a.into()));
                }
            }
        }
    }
}
