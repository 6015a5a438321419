//! Gives a function a single return. Its body goes into a loop that runs once, and each return
//! becomes a chain of breaks to the end.

mod exits;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use spirv_fuzz_proto::ReturnMergingInfo;
use spirv_fuzz_proto::steps::MergeFunctionReturns;
use spirv_ir::{BlockPosition, TrialDominance};

use crate::prelude::*;
use crate::rules::Relevance::Relevant;
use crate::rules::lists::IdMap;
pub use exits::Exits;
use exits::way_out;

pub(crate) struct Merging {
    entry: Block,
    exits: Exits,
    /// Innermost first, which is the order in which they draw overflow ids.
    stops: Vec<Stop>,
    /// The constants false and true.
    flags: [Id; 2],
    /// `None` for void.
    return_type: Option<Id>,
    /// What stands in for the returned value on paths that are not returning.
    return_filler: Option<Id>,
}

/// The merge block of a loop that a return breaks out of.
struct Stop {
    block: Block,
    /// Where a return goes from here; `None` is the new end.
    onward: Option<Block>,
    /// The ids of the new phis: whether the function is returning, and what.
    ids: Option<[Id; 2]>,
    /// The existing phis, each with its value on the new edges.
    fillers: Vec<(Inst, Id)>,
}

/// The first value of a type that is available throughout the function, after its first block.
fn default_value(ir: &Module, entry: Block, ty: Id) -> Result<Id, Rejection> {
    let mut values =
        ir.globals().chain(ir.parameters(ir.function_of(entry))).chain(ir.insts(entry));
    let found = values.find(|&inst| ir.result_type(inst) == ty);
    Ok(ir.result(found.ok_or("there is no value to fill a phi with")?))
}

/// The value that the message offers, or the default if that is not defined.
fn filler(state: &State, offered: Id, ty: Id, at: Inst, entry: Block) -> Result<Id, Rejection> {
    let value = if state.ir.is_defined(offered) {
        require!(state.available_value(offered.0, at)? == ty, "a filler has the wrong type");
        offered
    } else {
        default_value(&state.ir, entry, ty)?
    };
    state.require_mentionable(value, entry)?;
    Ok(value)
}

impl Merging {
    fn plan_stop(
        &self,
        state: &State,
        block: Block,
        info: Option<&ReturnMergingInfo>,
        after: &TrialDominance<'_>,
    ) -> Result<Stop, Rejection> {
        let ir = &state.ir;
        require!(ir.is_reachable(block), "a loop is left only by returning");
        require!(
            ir.insts(block).all(|inst| matches!(ir.op(inst), Op::Phi | Op::Branch)),
            "a merge block holds more than phis and a branch"
        );
        if info.is_none() {
            state.require_overflow_ids()?;
        }
        self.exits.check_uses(ir, block, after)?;
        let offered = info.map(|info| IdMap::new(&info.opphi_to_suitable_id)).unwrap_or_default();
        let mut fillers = Vec::new();
        for phi in ir.phis(block) {
            let offered = offered.get(ir.result(phi)).unwrap_or_default();
            let value = filler(state, offered, ir.result_type(phi), phi, self.entry)?;
            state.require_phi_value(phi, block, value)?;
            let is_there = |from: &Block| {
                ir.phi_value(phi, *from).is_some()
                    || ir.defining_block(value).is_none_or(|home| after.dominates(home, *from))
            };
            require!(
                self.exits.feeders(Some(block)).iter().all(is_there),
                "a filler is not available at a break"
            );
            fillers.push((phi, value));
        }
        let ids = info.map(|info| [info.is_returning_id, info.maybe_return_val_id].map(Id));
        Ok(Stop { block, onward: way_out(ir, block), ids, fillers })
    }
}

impl Transformation for MergeFunctionReturns {
    type Plan = Merging;

    fn fresh_ids(&self) -> FreshIds {
        let infos = self.return_merging_info.iter();
        FreshIds::new([self.outer_header_id, self.unreachable_continue_id, self.outer_return_id])
            .and_if_needed([self.return_val_id])
            .and_if_needed(infos.flat_map(|info| [info.is_returning_id, info.maybe_return_val_id]))
    }

    fn check(&self, state: &State) -> Result<Merging, Rejection> {
        let ir = &state.ir;
        let (function, entry) = state.defined_function(self.function_id)?;
        require!(ir.jump_target(entry).is_some(), "the entry does not end in a plain branch");
        let flag = |value| state.bool_constant(value, Relevant).ok_or("true or false is missing");
        let return_type = Some(ir.return_type(function)).filter(|&ty| ir.ty(ty) != Type::Void);
        require!(return_type.is_none_or(|ty| state.is_phi_safe(ty)), "a phi cannot have that type");
        let mut plan = Merging {
            entry,
            exits: Exits::new(ir, function),
            stops: Vec::new(),
            flags: [flag(false)?, flag(true)?],
            return_type,
            return_filler: None,
        };
        let mut merges: Vec<Block> = plan.exits.merges().collect();
        merges.sort_by_cached_key(|&block| {
            let around = std::iter::successors(Some(block), |&b| ir.containing_construct(b));
            (Reverse(around.count()), ir.label(block))
        });
        if !merges.is_empty() {
            let after = plan.exits.new_dominance(ir);
            for block in merges {
                let mut infos = self.return_merging_info.iter();
                let info = infos.find(|info| info.merge_block_id == ir.label(block).0);
                plan.stops.push(plan.plan_stop(state, block, info, &after)?);
            }
            let offered = Id(self.any_returnable_val_id);
            let at = ir.terminator(entry);
            plan.return_filler =
                return_type.map(|ty| filler(state, offered, ty, at, entry)).transpose()?;
        }
        let phis_per_block = 1 + usize::from(return_type.is_some());
        let phis = plan.stops.iter().filter_map(|stop| stop.ids);
        let phis = phis.flat_map(|ids| ids.into_iter().take(phis_per_block)).map(|id| id.0);
        let result = return_type.map(|_| self.return_val_id);
        state.require_fresh(self.fresh_ids().required().chain(result).chain(phis))?;
        Ok(plan)
    }

    fn hazards(&self, plan: &Merging, state: &State, found: &mut Hazards) {
        for stop in &plan.stops {
            let feeders = plan.exits.feeders(Some(stop.block));
            found.flag(
                state.is_dead(stop.block) && !feeders.iter().all(|&from| state.is_dead(from)),
                "a return would pass through a dead block",
            );
            for &(phi, value) in &stop.fillers {
                found.flag(
                    state.facts.is_known_to_synonyms(state.ir.result(phi)),
                    "a phi with synonyms would get other values",
                );
                state.flag_phi_value(phi, value, found);
                state.flag_new_mention(value, plan.entry, found);
            }
        }
        found.flag(
            plan.return_type.is_some_and(|ty| state.holds_logical_pointer(ty)),
            "a phi would take a new pointer",
        );
        if let Some(value) = plan.return_filler {
            state.flag_new_mention(value, plan.entry, found);
        }
    }

    fn apply(&self, plan: Merging, edit: &mut Edit) {
        let end = Id(self.outer_return_id);
        // What each block hands on when it breaks: whether it is returning, and the value.
        let mut carried: FxHashMap<Block, [Id; 2]> = FxHashMap::default();
        for stop in &plan.stops {
            let ids = stop.ids.unwrap_or_else(|| {
                [edit.overflow_id(), plan.return_type.map_or(Id::NONE, |_| edit.overflow_id())]
            });
            carried.insert(stop.block, ids);
        }
        let mut breaks = Vec::new();
        for &block in &plan.exits.returning {
            let terminator = edit.terminator(block);
            carried.insert(block, [plan.flags[1], edit.operand(terminator, 0)]);
            breaks.push((terminator, way_out(edit, block).map_or(end, |to| edit.label(to))));
        }
        plan.stops.iter().for_each(|stop| plan.add_phis(stop, &carried, edit));
        for (terminator, target) in breaks {
            edit.rewrite(terminator, Op::Branch, &[target.0]);
        }
        for stop in &plan.stops {
            let branch = edit.terminator(stop.block);
            let onward = stop.onward.map_or(end, |to| edit.label(to));
            let old = edit.operand(branch, 0);
            if onward != old {
                let operands = [carried[&stop.block][0], onward, old];
                edit.rewrite(branch, Op::BranchConditional, Id::words(&operands));
            }
        }
        let returned = plan.exits.feeders(None).iter();
        let pairs: Vec<Id> =
            returned.flat_map(|from| [carried[from][1], edit.label(*from)]).collect();
        plan.add_outer_loop(self, &pairs, edit);
    }
}

impl Merging {
    /// Gives a merge block its new phis, and its old ones their new parents.
    fn add_phis(&self, stop: &Stop, carried: &FxHashMap<Block, [Id; 2]>, edit: &mut Edit) {
        let feeders = self.exits.feeders(Some(stop.block));
        stop.fillers.iter().for_each(|&(phi, _)| edit.forget(edit.result(phi)));
        let mut others = edit.distinct_predecessors(stop.block);
        for &from in feeders.iter().filter(|from| !others.contains(from)) {
            let parent = edit.label(from);
            for &(phi, value) in &stop.fillers {
                edit.push_operands(phi, &[value.0, parent.0]);
            }
        }
        others.retain(|from| !feeders.contains(from));
        others.sort_by_key(|&from| edit.label(from));
        let first = edit.first_inst(stop.block);
        let defaults = [Some(self.flags[0]), self.return_filler].into_iter().flatten();
        for (which, default) in defaults.enumerate() {
            let breaking = feeders.iter().map(|from| (carried[from][which], *from));
            let all = breaking.chain(others.iter().map(|&from| (default, from)));
            let pairs: Vec<Id> = all.flat_map(|(value, from)| [value, edit.label(from)]).collect();
            let ty = edit.type_of(default).unwrap_or_default();
            let id = carried[&stop.block][which];
            edit.value_before(first, Op::Phi, ty, id.0, Id::words(&pairs));
        }
    }

    /// Adds the loop around the body, whose merge block returns a phi of `pairs`.
    fn add_outer_loop(&self, message: &MergeFunctionReturns, pairs: &[Id], edit: &mut Edit) {
        let function = edit.function_of(self.entry);
        let branch = edit.terminator(self.entry);
        let end = message.outer_return_id;
        let again = message.unreachable_continue_id;
        let header = Id(message.outer_header_id);
        edit.split_block(branch, header);
        // It is the entry block's branch that is redirected, and the header's that is new.
        let redirected = edit.terminator(self.entry);
        edit.copy_location(branch, redirected);
        edit.move_line(branch, redirected);
        edit.clear_scope(branch);
        edit.insert_statement(Position::Before(branch), Op::LoopMerge, &[end, again, 0]);

        let end = Position::End(edit.add_block(BlockPosition::End(function), Id(end)));
        if let Some(ty) = self.return_type {
            edit.insert(end, Op::Phi, ty, Id(message.return_val_id), Id::words(pairs));
            edit.insert_statement(end, Op::ReturnValue, &[message.return_val_id]);
        } else {
            edit.insert_statement(end, Op::Return, &[]);
        }
        let again = edit.add_block(BlockPosition::End(function), Id(again));
        edit.end_with_branch(again, header);
    }
}

#[cfg(test)]
mod tests;
