//! Structured control flow.
//!
//! The rules speak of structural dominance, in which a header also leads to its merge block and
//! continue target. Walking that tree from the top gives each block its innermost construct, and
//! then every edge either stays in its construct or must be one of the allowed exits.

use spirv::{Capability, Op};

use super::cases::FallThroughs;
use super::{MAX_NESTING, Rule, VerifyError, ensure};
use crate::analysis::dominator_tree::DominatorTree;
use crate::{Block, Function, Module};

/// The constructs around a point in a function.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Nest {
    header: Option<Block>,
    nearest_loop: Option<Block>,
    switch: Option<Block>,
    /// Whether this is in the continue construct of the nearest loop.
    in_continue: bool,
    /// Whether the nearest loop is itself in a continue construct, at any depth.
    loop_in_continue: bool,
    depth: u32,
}

struct Structure<'a> {
    module: &'a Module,
    tree: DominatorTree,
    nests: Vec<Nest>,
    /// The case of each block whose innermost construct is a switch.
    cases: Vec<Option<Block>>,
}

impl Module {
    pub(super) fn verify_structure(&self, function: Function) -> Result<(), VerifyError> {
        if !self.has_capability(Capability::Shader) {
            return Ok(());
        }
        let cfg = self.cfg(function);
        let graph = cfg.structural();
        let tree = DominatorTree::new(&graph, cfg.entry);
        let nests = vec![Nest::default(); graph.len()];
        let cases = vec![None; graph.len()];
        let mut structure = Structure { module: self, tree, nests, cases };
        let order = cfg.reverse_post_order(&graph);
        for &block in &order {
            let above = structure.tree.parent(self.local(block)).and_then(|node| cfg.block(node));
            self.blame(self.label_inst(block), structure.place(block, above))?;
        }
        for &block in &order {
            self.blame(self.last_insertion_point(block), structure.verify_header(block))?;
            self.blame(self.terminator(block), structure.verify_exits(block))?;
        }
        structure.verify_cases(&order)
    }
}

impl Structure<'_> {
    fn nest(&self, block: Block) -> Nest {
        self.nests[self.module.local(block) as usize]
    }

    fn case(&self, block: Block) -> Option<Block> {
        self.cases[self.module.local(block) as usize]
    }

    fn dominates(&self, a: Block, b: Block) -> bool {
        self.tree.dominates(self.module.local(a), self.module.local(b))
    }

    /// The constructs around a block's terminator: its own too, if it is a header.
    fn nest_at_end(&self, block: Block) -> Nest {
        let module = self.module;
        let outer = self.nest(block);
        let inner = Nest { header: Some(block), depth: outer.depth + 1, ..outer };
        match module.continue_target(block) {
            Some(target) => Nest {
                nearest_loop: Some(block),
                switch: None,
                in_continue: target == block,
                loop_in_continue: outer.in_continue || outer.loop_in_continue,
                ..inner
            },
            None if !module.is_header(block) => outer,
            None if module.op(module.terminator(block)) == Op::Switch => {
                Nest { switch: Some(block), ..inner }
            }
            None => inner,
        }
    }

    fn place(&mut self, block: Block, above: Option<Block>) -> Rule {
        let module = self.module;
        let Some(above) = above else { return Ok(()) };
        let closes = module.merge_block(above) == Some(block);
        let mut nest = if closes { self.nest(above) } else { self.nest_at_end(above) };
        nest.in_continue |= module.continue_target(above) == Some(block);
        self.nests[module.local(block) as usize] = nest;
        let opens_case = !closes && module.op(module.terminator(above)) == Op::Switch;
        self.cases[module.local(block) as usize] = match nest.switch {
            _ if opens_case => Some(block),
            Some(_) if closes || !module.is_header(above) => self.case(above),
            _ => None,
        };
        ensure(nest.depth <= MAX_NESTING, "control flow nests more than 1023 deep")
    }

    fn verify_header(&self, header: Block) -> Rule {
        let module = self.module;
        let Some(merge) = module.merge_block(header) else { return Ok(()) };
        let is_child =
            |block: Block| self.tree.parent(module.local(block)) == Some(module.local(header));
        ensure(module.header_of_merge(merge) == Some(header), "two headers share a merge block")?;
        ensure(is_child(merge), "a header does not dominate its merge block")?;
        if module.op(module.terminator(header)) == Op::Switch {
            ensure(module.successors(header).all(is_child), "a case is outside its switch")?;
        }
        let Some(target) = module.continue_target(header) else { return Ok(()) };
        ensure(
            target != merge && (target == header || is_child(target)),
            "the continue target is not inside its loop",
        )?;
        let back_edges = module
            .distinct_predecessors(header)
            .into_iter()
            .filter(|&from| self.dominates(header, from));
        ensure(back_edges.count() == 1, "a loop does not have exactly one back edge")?;
        ensure(
            target != header || module.successors(header).any(|to| to == header),
            "a loop of several blocks is its own continue target",
        )
    }

    fn verify_exits(&self, block: Block) -> Rule {
        let module = self.module;
        let nest = self.nest_at_end(block);
        let terminator = module.op(module.terminator(block));
        let is_selection = module.is_header(block) && !module.is_loop_header(block);
        ensure(terminator != Op::Switch || is_selection, "a switch has no merge instruction")?;
        let is_back_edge =
            nest.nearest_loop.is_some_and(|header| module.successors(block).any(|to| to == header));
        ensure(
            !(nest.in_continue || nest.loop_in_continue)
                || module.successors(block).next().is_some(),
            "a continue construct does not reach its back edge",
        )?;
        let mut inside = None;
        for target in module.successors(block) {
            if self.is_exit(nest, target) {
                let breaks =
                    nest.nearest_loop.and_then(|header| module.merge_block(header)) == Some(target);
                ensure(
                    !nest.in_continue || !breaks || is_back_edge,
                    "only the back-edge block may leave a continue construct",
                )?;
                continue;
            }
            ensure(
                !self.dominates(target, block),
                "a back edge does not lead from a continue construct to its loop header",
            )?;
            ensure(
                self.nest(target) == nest,
                "a branch leaves or enters a construct in an unstructured way",
            )?;
            let falls_through = self.case(target) == Some(target);
            let is_choice =
                !falls_through && inside.replace(target).is_some_and(|other| other != target);
            // A loop's merge instruction does not serve for a choice between two blocks of its body.
            ensure(!is_choice || is_selection, "a selection has no merge instruction")?;
        }
        Ok(())
    }

    fn verify_cases(&self, order: &[Block]) -> Result<(), VerifyError> {
        let module = self.module;
        let mut fall_throughs = FallThroughs::default();
        for &block in order {
            let Some(case) = self.case(block) else { continue };
            let is_other_case = |&to: &Block| {
                to != case && self.case(to) == Some(to) && self.nest(to) == self.nest(block)
            };
            for target in module.successors(block).filter(is_other_case) {
                module.blame(module.terminator(block), fall_throughs.add(case, target))?;
            }
        }
        let is_switch = |block: &&Block| module.op(module.terminator(**block)) == Op::Switch;
        order.iter().filter(is_switch).try_for_each(|&header| {
            module.blame(module.terminator(header), fall_throughs.verify_order(module, header))
        })
    }

    fn is_exit(&self, nest: Nest, target: Block) -> bool {
        let module = self.module;
        let merges = |header: Option<Block>| {
            header.and_then(|header| module.merge_block(header)) == Some(target)
        };
        let onwards = |header: Block| {
            if nest.in_continue { Some(header) } else { module.continue_target(header) }
        };
        merges(nest.header)
            || merges(nest.switch)
            || merges(nest.nearest_loop)
            || nest.nearest_loop.and_then(onwards) == Some(target)
    }
}
