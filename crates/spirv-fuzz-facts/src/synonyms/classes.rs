//! Parts of values, and their partition into classes.
//!
//! Parts form a trie: `x[1, 2]` is child 2 of `x[1]`. A part is *registered* once a fact mentions
//! it, and only then has a class; its ancestors may exist just to lead to it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_ir::{Id, Module};

use super::Data;

/// A value, or a component of one at any depth, that the synonym facts know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Part(pub(super) u32);

const NO_PARENT: Part = Part(u32::MAX);

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub object: Id,
    parent: Part,
    index: u32,
    pub registered: bool,
    pub registered_children: u32,
    /// The union-find link. The three fields after it count only where it points to itself.
    leader: Part,
    pub size: u32,
    /// Equations are read only through this member; see `equations.rs`.
    pub representative: Part,
    /// Whether the class has an entry among the equations or conversions.
    pub has_equations: bool,
    /// The members of a class form a ring.
    next: Part,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Classes {
    nodes: Vec<Node>,
    /// By parent and index; a whole value by `NO_PARENT` and its id.
    children: FxHashMap<(Part, u32), Part>,
    /// The parts that have registered children.
    pub parents: Vec<Part>,
}

impl Classes {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn node(&self, part: Part) -> &Node {
        &self.nodes[part.0 as usize]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, part: Part) -> &mut Node {
        &mut self.nodes[part.0 as usize]
    }

    #[inline]
    pub(super) fn child(&self, parent: Part, index: u32) -> Option<Part> {
        self.children.get(&(parent, index)).copied()
    }

    /// The node for `data`, registered or not.
    #[inline]
    pub(super) fn find(&self, data: Data<'_>) -> Option<Part> {
        let whole = self.child(NO_PARENT, data.object.0)?;
        data.path.iter().try_fold(whole, |part, &index| self.child(part, index))
    }

    pub(super) fn register(&mut self, data: Data<'_>) -> Part {
        let whole = self.intern(data.object, NO_PARENT, data.object.0);
        let part =
            data.path.iter().fold(whole, |part, &index| self.intern(data.object, part, index));
        self.mark_registered(part)
    }

    pub(super) fn register_child(&mut self, parent: Part, index: u32) -> Part {
        let part = self.intern(self.node(parent).object, parent, index);
        self.mark_registered(part)
    }

    pub(super) fn mark_registered(&mut self, part: Part) -> Part {
        let parent = self.node(part).parent;
        if !std::mem::replace(&mut self.node_mut(part).registered, true) && parent != NO_PARENT {
            self.node_mut(parent).registered_children += 1;
            if self.node(parent).registered_children == 1 {
                self.parents.push(parent);
            }
        }
        part
    }

    fn intern(&mut self, object: Id, parent: Part, index: u32) -> Part {
        *self.children.entry((parent, index)).or_insert_with(|| {
            let part = Part(self.nodes.len() as u32);
            self.nodes.push(Node {
                object,
                parent,
                index,
                registered: false,
                registered_children: 0,
                leader: part,
                size: 1,
                representative: part,
                has_equations: false,
                next: part,
            });
            part
        })
    }

    /// Union by size keeps this logarithmic without path compression, so queries can share.
    #[inline]
    pub(super) fn leader(&self, mut part: Part) -> Part {
        while self.node(part).leader != part {
            part = self.node(part).leader;
        }
        part
    }

    pub(super) fn same_class(&self, a: Part, b: Part) -> bool {
        self.leader(a) == self.leader(b)
    }

    pub(super) fn representative(&self, part: Part) -> Part {
        self.node(self.leader(part)).representative
    }

    /// Unites two classes under the representative of `second`. Gives the leader that stays and
    /// the one that goes, unless they were one class already.
    pub(super) fn unite(&mut self, first: Part, second: Part) -> Option<(Part, Part)> {
        let a = self.leader(first);
        let b = self.leader(second);
        if a == b {
            return None;
        }
        let representative = self.node(b).representative;
        let (stays, goes) = if self.node(a).size < self.node(b).size { (b, a) } else { (a, b) };
        let gone = *self.node(goes);
        let after_stays = self.node(stays).next;
        let leader = self.node_mut(stays);
        leader.size += gone.size;
        leader.has_equations |= gone.has_equations;
        leader.representative = representative;
        leader.next = gone.next;
        let follower = self.node_mut(goes);
        follower.leader = stays;
        follower.next = after_stays;
        Some((stays, goes))
    }

    /// The members of a class, starting with `part`.
    pub(super) fn members(&self, part: Part) -> impl Iterator<Item = Part> + '_ {
        std::iter::successors(Some(part), move |&member| {
            Some(self.node(member).next).filter(|&next| next != part)
        })
    }

    pub(super) fn is_whole(&self, part: Part) -> bool {
        self.node(part).parent == NO_PARENT
    }

    pub(super) fn path(&self, mut part: Part) -> SmallVec<[u32; 4]> {
        let mut path = SmallVec::new();
        while !self.is_whole(part) {
            path.push(self.node(part).index);
            part = self.node(part).parent;
        }
        path.reverse();
        path
    }

    /// `None` once the object is deleted.
    pub(super) fn ty(&self, ir: &Module, part: Part) -> Option<Id> {
        Data::new(self.node(part).object, &self.path(part)).ty(ir)
    }
}
