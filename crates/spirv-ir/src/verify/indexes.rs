//! Compares what the editor maintains with what a fresh reading gives.

use crate::{Block, Id, Inst, Module, Parent};

/// What the indexes say about one id, in terms that do not depend on handles.
#[derive(Debug, PartialEq)]
struct IdView {
    definition: Option<usize>,
    uses: Vec<(usize, Option<usize>)>,
    equals: Vec<Id>,
    summary: crate::TypeSummary,
    block: Option<BlockView>,
}

#[derive(Debug, PartialEq)]
struct BlockView {
    predecessors: Vec<Id>,
    /// The dominator, post-dominator, construct, loop and switch.
    relatives: [Option<Id>; 5],
    /// Reachable, in a continue construct, dominates the next block, post-dominates it.
    flags: [bool; 4],
    loop_depth: u32,
}

impl Module {
    /// Checks every maintained index and cached analysis against one rebuilt from scratch.
    /// It is for tests of code that edits modules, and costs far more than an edit.
    #[doc(hidden)]
    pub fn verify_indexes(&self) -> Result<(), String> {
        let mut bare = self.clone();
        bare.markers = Default::default();
        let rebuilt = Module::from_words(&bare.to_words()).map_err(|error| error.to_string())?;
        let ours = self.positions();
        let theirs = rebuilt.positions();
        for id in (1..self.slots.id_capacity().max(rebuilt.slots.id_capacity())).map(Id) {
            if [self, &rebuilt]
                .iter()
                .any(|module| module.def(id).is_some() || module.uses(id).next().is_some())
            {
                let kept = self.view(id, &ours);
                let fresh = rebuilt.view(id, &theirs);
                if kept != fresh {
                    return Err(format!("{id} is indexed as {kept:?} but is {fresh:?}"));
                }
            }
        }
        let ascends =
            |inst: Inst| self.next(inst).is_none_or(|next| self.rank(inst) < self.rank(next));
        let agrees = self.size == rebuilt.size && self.capabilities() == rebuilt.capabilities();
        (agrees && self.all_insts().all(ascends))
            .then_some(())
            .ok_or("the size, capabilities or order are stale".into())
    }

    /// Each instruction's place in layout order.
    fn positions(&self) -> Vec<usize> {
        let mut positions = vec![usize::MAX; self.insts.len()];
        self.all_insts()
            .enumerate()
            .for_each(|(position, inst)| positions[inst.index()] = position);
        positions
    }

    fn view(&self, id: Id, positions: &[usize]) -> IdView {
        let mut uses: Vec<_> =
            self.uses(id).map(|found| (positions[found.user.index()], found.operand)).collect();
        uses.sort_unstable();
        // Normalizing takes debug information out of the globals, and reading does not.
        let global = self
            .def(id)
            .filter(|&def| !self.is_debug_info(def))
            .filter(|&def| self.parent(def) == Parent::Section(crate::Section::Globals));
        let equals = |def: Inst| {
            self.find_declarations(self.op(def), self.result_type(def), self.operands(def))
                .collect()
        };
        IdView {
            definition: self.def(id).map(|def| positions[def.index()]),
            uses,
            equals: global.map(equals).unwrap_or_default(),
            summary: self.summary(id),
            block: self.block(id).map(|block| self.block_view(block)),
        }
    }

    fn block_view(&self, block: Block) -> BlockView {
        let next = self.next_block(block).unwrap_or(block);
        let relatives = [
            self.immediate_dominator(block),
            self.immediate_post_dominator(block),
            self.containing_construct(block),
            self.containing_loop(block),
            self.containing_switch(block),
        ];
        BlockView {
            predecessors: self.predecessors(block).iter().map(|&from| self.label(from)).collect(),
            relatives: relatives.map(|relative| relative.map(|relative| self.label(relative))),
            flags: [
                self.is_reachable(block),
                self.in_continue_part(block),
                self.dominates(block, next),
                self.post_dominates(block, next),
            ],
            loop_depth: self.loop_depth(block),
        }
    }
}
