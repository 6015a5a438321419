//! Dense graphs over the local indexes of a function's blocks.

use crate::handles::NIL;

/// Adjacency lists in one array.
pub(crate) struct Graph {
    /// Node n's targets are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    /// `add_targets` appends the targets of one node.
    pub(crate) fn new(nodes: usize, mut add_targets: impl FnMut(u32, &mut Vec<u32>)) -> Graph {
        let mut starts = Vec::with_capacity(nodes + 1);
        let mut targets = Vec::with_capacity(nodes * 2);
        starts.push(0);
        for node in 0..nodes as u32 {
            add_targets(node, &mut targets);
            starts.push(targets.len() as u32);
        }
        Graph { starts, targets }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn targets(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Lists are so short that a loop beats a call of `memcpy`.
    #[inline]
    pub(crate) fn copy_targets(&self, node: u32, to: &mut Vec<u32>) {
        self.targets(node).iter().for_each(|&target| to.push(target));
    }

    pub(crate) fn reversed(&self) -> Graph {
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
    pub(crate) fn search(
        &self,
        root: u32,
        mut enter: impl FnMut(u32, u32),
        mut leave: impl FnMut(u32),
    ) {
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

    pub(crate) fn reverse_post_order(&self, root: u32) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.len());
        self.search(root, |_, _| {}, |node| order.push(node));
        order.reverse();
        order
    }
}
