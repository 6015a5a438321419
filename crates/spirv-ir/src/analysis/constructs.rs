//! Which selection, switch and loop each block lies in.
//!
//! A header and its merge block both belong to the construct around theirs. The walk follows
//! merge and continue declarations as well as branches, so it covers blocks that only these reach.

use spirv::Capability;

use super::cfg::Node;
use crate::handles::NIL;
use crate::{Block, Function, Module};

#[derive(Clone, Copy, Default)]
struct Place {
    in_structured_order: bool,
    construct: Option<Block>,
    nearest_loop: Option<Block>,
    /// The innermost switch inside `nearest_loop`.
    switch: Option<Block>,
    /// In the continue construct of `nearest_loop`.
    in_continue: bool,
    loop_depth: u32,
}

#[derive(Clone)]
pub(crate) struct Constructs {
    places: Vec<Place>,
}

/// A construct that the walk is inside. Blocks are local indexes.
#[derive(Clone, Copy)]
struct Open {
    inside: Place,
    merge: u32,
    continue_target: u32,
}

impl Constructs {
    pub(super) fn new(module: &Module, function: Function) -> Constructs {
        let cfg = module.cfg(function);
        let mut places = vec![Place::default(); cfg.nodes.len()];
        if !module.has_capability(Capability::Shader) {
            return Constructs { places };
        }
        let inside = Place { in_structured_order: true, ..Place::default() };
        let mut top = Open { inside, merge: NIL, continue_target: NIL };
        let mut outer: Vec<Open> = Vec::new();
        for local in cfg.structural().reverse_post_order(cfg.entry) {
            if top.merge == local {
                top = outer.pop().unwrap_or(top);
            }
            top.inside.in_continue |= top.continue_target == local;
            let place = &mut places[local as usize];
            let node = cfg.nodes[local as usize];
            *place = top.inside;
            if node.merge != NIL {
                outer.push(top);
                top = top.enter(node, local);
                place.in_continue |= top.continue_target == local;
            }
        }
        Constructs { places }
    }
}

impl Open {
    fn enter(mut self, header: Node, local: u32) -> Open {
        self.inside.construct = header.block;
        self.merge = header.merge;
        if header.continue_target != NIL {
            self.continue_target = header.continue_target;
            self.inside.nearest_loop = header.block;
            self.inside.switch = None;
            self.inside.in_continue = header.continue_target == local;
            self.inside.loop_depth += 1;
        } else if header.is_switch {
            self.inside.switch = header.block;
        }
        self
    }
}

impl Module {
    /// Reverse post-order in which each construct is whole before its merge block, and a loop's
    /// body comes before its continue construct.
    pub fn structured_order(&self, function: Function) -> Vec<Block> {
        let cfg = self.cfg(function);
        cfg.reverse_post_order(&cfg.structural())
    }

    #[inline]
    fn place_of(&self, block: Block) -> Place {
        self.constructs(self.function_of(block)).places[self.local(block) as usize]
    }

    /// Whether branches and merge or continue declarations lead from the entry to a block.
    pub fn is_structurally_reachable(&self, block: Block) -> bool {
        self.place_of(block).in_structured_order
    }

    /// The header of the innermost construct around a block.
    pub fn containing_construct(&self, block: Block) -> Option<Block> {
        self.place_of(block).construct
    }

    /// The header of the innermost loop around a block.
    pub fn containing_loop(&self, block: Block) -> Option<Block> {
        self.place_of(block).nearest_loop
    }

    /// The header of the innermost switch around a block, unless a loop lies between them.
    pub fn containing_switch(&self, block: Block) -> Option<Block> {
        self.place_of(block).switch
    }

    /// The number of loops around a block. A header does not count its own.
    pub fn loop_depth(&self, block: Block) -> u32 {
        self.place_of(block).loop_depth
    }

    /// Whether a block is in the continue construct of its containing loop, or is a loop
    /// header that is its own continue target.
    pub fn in_continue_part(&self, block: Block) -> bool {
        self.place_of(block).in_continue
    }

    /// Whether a block is in the continue construct of any loop around it.
    pub fn under_continue_construct(&self, block: Block) -> bool {
        std::iter::successors(Some(block), |&block| self.containing_loop(block))
            .any(|block| self.in_continue_part(block))
    }

    /// The block with the back edge of a loop, reachable or not.
    pub fn back_edge_block(&self, header: Block) -> Option<Block> {
        // It is the header, or in the loop, or in a loop that is in the continue construct.
        let inside = |block: Block| {
            std::iter::successors(Some(block), |&block| self.containing_loop(block))
                .take(3)
                .any(|block| block == header)
        };
        self.predecessors(header)
            .into_iter()
            .find(|&block| inside(block))
            .filter(|_| self.is_loop_header(header))
    }
}
