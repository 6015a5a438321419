//! Mends a function after its branches have changed.

use rustc_hash::FxHashMap;
use spirv_ir::spirv::Op;
use spirv_ir::{Block, BlockPosition, Function, Id, Inst, Module, Position};

use crate::edit::Edit;

impl Edit<'_> {
    /// Removes the blocks that nothing reaches, and gives each phi and operand a value again.
    pub(crate) fn tidy(&mut self, function: Function) -> Option<()> {
        let lost = self.clear_unreachable(function);
        for block in self.module.blocks(function).collect::<Vec<Block>>() {
            self.match_phis_to_parents(block)?;
        }
        for (id, ty) in lost {
            self.module.strip_annotations(id);
            self.detach(id, ty)?;
        }
        self.replace_unavailable(function)?;
        self.order_blocks(function);
        Some(())
    }

    /// A merge block or continue target stays for as long as its header does, but holds no code.
    /// Gives the ids that are gone, with their types.
    fn clear_unreachable(&mut self, function: Function) -> Vec<(Id, Id)> {
        let module = &mut self.module;
        let (reached, unreached): (Vec<Block>, Vec<Block>) =
            module.blocks(function).partition(|&block| module.is_reachable(block));
        let mut endings: FxHashMap<Block, (Op, Vec<u32>)> = FxHashMap::default();
        for header in reached {
            if let Some(merge) = module.merge_block(header) {
                endings.insert(merge, (Op::Unreachable, Vec::new()));
            }
            if let Some(target) = module.continue_target(header) {
                endings.insert(target, (Op::Branch, vec![module.label(header).0]));
            }
        }
        let mut lost = Vec::new();
        for block in unreached {
            let insts: Vec<Inst> = module.insts(block).collect();
            lost.extend(insts.iter().map(|&inst| (module.result(inst), module.result_type(inst))));
            if let Some((op, operands)) = endings.get(&block) {
                insts.into_iter().for_each(|inst| module.remove(inst));
                module.insert_statement(Position::End(block), *op, operands);
            } else {
                module.strip_annotations(module.label(block));
                module.remove_block(block);
            }
        }
        lost
    }

    fn match_phis_to_parents(&mut self, block: Block) -> Option<()> {
        let parents = self.module.distinct_predecessors(block);
        for phi in self.module.phis(block).collect::<Vec<Inst>>() {
            let has_parents =
                parents.iter().all(|&parent| self.module.phi_value(phi, parent).is_some());
            if has_parents && self.module.phi_pairs(phi).len() == parents.len() {
                continue;
            }
            let mut operands = Vec::new();
            for &parent in &parents {
                let value = self.module.phi_value(phi, parent);
                let value = value.or_else(|| {
                    self.stand_in(self.module.result(phi), self.module.result_type(phi))
                })?;
                operands.extend([value.0, self.module.label(parent).0]);
            }
            self.module.set_operands(phi, &operands);
        }
        Some(())
    }

    /// A new edge may lead round a definition.
    fn replace_unavailable(&mut self, function: Function) -> Option<()> {
        let module = &self.module;
        let uses = module
            .body(function)
            .flat_map(|inst| module.id_operands(inst).map(move |(at, id)| (inst, at, id)));
        let stranded: Vec<_> =
            uses.filter(|&(inst, at, id)| is_stranded(module, inst, at, id)).collect();
        for (inst, at, id) in stranded {
            let stand_in = self.stand_in(id, self.module.type_of(id)?)?;
            self.module.set_operand(inst, at, stand_in.0);
        }
        Some(())
    }

    /// A block must come after those that dominate it, and fewer edges give it more of those.
    fn order_blocks(&mut self, function: Function) {
        let module = &mut self.module;
        let is_early = |block: Block| {
            module
                .immediate_dominator(block)
                .is_some_and(|above| module.block_rank(above) > module.block_rank(block))
        };
        if module.blocks(function).any(is_early) {
            for pair in module.structured_order(function).windows(2) {
                module.move_block(pair[1], BlockPosition::After(pair[0]));
            }
        }
    }

    /// Tidies a function in which `start` has ceased to be the header of `merge`. Branches that left
    /// that construct early need another one, so the cheapest that will do is declared.
    pub(crate) fn restructure(&mut self, start: Block, merge: Block) -> Option<()> {
        let function = self.module.function_of(start);
        self.tidy(function)?;
        if self.module.verify_function(function).is_ok() {
            return Some(());
        }
        (self.module.contains_block(merge) && self.module.contains_block(start)).then_some(())?;
        if let Some(fork) = first_bare_fork(&self.module, start, merge) {
            let terminator = self.module.terminator(fork);
            self.builder().go_before(terminator).selection_merge(merge, 0);
            if self.module.verify_function(function).is_ok() {
                return Some(());
            }
            self.module.remove(self.module.merge_inst(fork)?);
        }
        self.wrap_in_switch(start, merge)
    }

    /// A switch with no cases can be left from any depth of selections.
    fn wrap_in_switch(&mut self, start: Block, merge: Block) -> Option<()> {
        let body = self.module.jump_target(start)?;
        self.module.remove(self.module.terminator(start));
        let mut builder = self.builder();
        let selector = builder.uint(0);
        builder.go_to_end(start).selection_merge(merge, 0);
        builder.switch(selector, body, &[]);
        Some(())
    }
}

fn is_stranded(module: &Module, user: Inst, at: usize, id: Id) -> bool {
    let is_local_value = module.defining_block(id).is_some() && module.type_of(id).is_some();
    if !is_local_value || id == module.result(user) {
        return false;
    }
    let place = match module.op(user) {
        Op::Phi => module.block(module.operand(user, at + 1)),
        _ => module.block_of(user),
    };
    place.is_some_and(|block| module.is_reachable(block))
        && !module.is_available_at_use(id, user, at)
}

/// The first block on the way from `start` to `end` that has two ways on and declares no merge.
fn first_bare_fork(module: &Module, start: Block, end: Block) -> Option<Block> {
    let next = |&block: &Block| module.merge_block(block).or_else(|| module.jump_target(block));
    let way = std::iter::successors(Some(start), next).take(module.block_count());
    way.take_while(|&block| block != end).find(|&block| {
        !module.is_header(block) && module.op(module.terminator(block)) == Op::BranchConditional
    })
}
