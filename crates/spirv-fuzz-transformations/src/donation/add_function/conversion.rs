//! Makes a function livesafe. The plan names everything by id, so that it can be applied first to
//! the draft and then to the real module.

use rustc_hash::FxHashMap;
use spirv_fuzz_proto::steps::AddFunction;
use spirv_fuzz_proto::{LoopLimiterInfo, UInt32Pair};
use spirv_ir::Function;
use spirv_ir::spirv::StorageClass;

use super::draft::Draft;
use crate::prelude::*;
use crate::rules::pointers::plain_pointer_type;

pub(super) struct Conversion {
    pub counter: Option<Counter>,
    pub limiters: Vec<Limiter>,
    clamps: Vec<Clamp>,
    /// What is returned in place of `OpKill` and `OpUnreachable`; none in a void function.
    exit_value: Option<Id>,
}

/// The variable that counts the back edges of all loops, and what the limiters share.
pub(super) struct Counter {
    variable: Id,
    pointer_type: Id,
    uint: Id,
    bool_type: Id,
    zero: Id,
    pub one: Id,
    pub limit: Id,
}

/// The test on one back edge. Blocks are named by their labels.
pub(super) struct Limiter {
    pub back_edge: Id,
    merge: Id,
    ids: LoopLimiterInfo,
}

/// The guard on one index of an access chain.
struct Clamp {
    chain: Id,
    operand: usize,
    bool_type: Id,
    index_type: Id,
    last: Id,
    ids: UInt32Pair,
}

fn is_exit(op: Op) -> bool {
    matches!(op, Op::Kill | Op::Unreachable)
}

/// The first constant with a value, whatever its relevance.
fn constant(real: &Module, ty: Id, value: u32) -> Result<Id, Rejection> {
    let found = real.find_declaration(Op::Constant, ty, &[value]);
    Ok(found.ok_or("a constant for a limiter or clamp is missing")?)
}

fn needed_type(found: Option<Id>) -> Result<Id, Rejection> {
    Ok(found.ok_or("a type for a limiter or clamp is missing")?)
}

impl Conversion {
    pub(super) fn plan(
        message: &AddFunction,
        state: &State,
        draft: &mut Draft,
    ) -> Result<Conversion, Rejection> {
        let real = &state.ir;
        let exit_value = Id(message.kill_unreachable_return_value_id);
        let phi_values = message.loop_limiter_info.iter().flat_map(|info| Id::slice(&info.phi_id));
        phi_values.chain([&exit_value]).for_each(|&id| draft.import(real, id));
        let ir = &draft.ir;
        let function = draft.function;

        let mut plan =
            Conversion { counter: None, limiters: vec![], clamps: vec![], exit_value: None };
        for header in ir.blocks(function).filter(|&block| ir.is_loop_header(block)) {
            if plan.counter.is_none() {
                plan.counter = Some(Counter::plan(message, real)?);
            }
            plan.limiters.extend(Limiter::plan(message, ir, header)?);
        }
        // The first entry for a chain wins.
        let entries = message.access_chain_clamping_info.iter().rev();
        let pairs: FxHashMap<Id, &[UInt32Pair]> =
            entries.map(|info| (Id(info.access_chain_id), &*info.compare_and_select_ids)).collect();
        let returns = ir.return_type(function);
        for inst in ir.body(function) {
            if is_exit(ir.op(inst)) && ir.ty(returns) != Type::Void {
                require!(ir.type_of(exit_value) == Some(returns), "there is no value to return");
                plan.exit_value = Some(exit_value);
            } else if ir.op(inst).is_access_chain() {
                plan.clamp(real, ir, inst, pairs.get(&ir.result(inst)).copied())?;
            } else if let Some(callee) = ir.callee(inst) {
                let callee = real.function(ir.function_id(callee));
                require!(
                    callee.is_some_and(|callee| state.facts.is_livesafe(real, callee)),
                    "the callee is not livesafe"
                );
            }
        }
        state.require_fresh(plan.new_ids(ir))?;
        Ok(plan)
    }

    fn clamp(
        &mut self,
        real: &Module,
        ir: &Module,
        chain: Inst,
        pairs: Option<&[UInt32Pair]>,
    ) -> Result<(), Rejection> {
        let pairs = pairs.filter(|pairs| pairs.len() + 1 == ir.operands(chain).len());
        let pairs = pairs.ok_or("an access chain lacks a pair of ids for each index")?;
        let mut ty = ir.value_pointer(ir.operand(chain, 0)).map_or(Id::NONE, |pointer| pointer.1);
        for (operand, &ids) in (1..).zip(pairs) {
            let index = ir.operand(chain, operand);
            let count = ir.component_count(ty);
            require!(count > 0, "an index has no known bound");
            let shape = ir.value_numeric(index).filter(|shape| shape.width == 32);
            let index_type = shape.ok_or("an index is not 32 bits wide")?.scalar;
            if ir.int_constant(index).is_none_or(|value| value >= count.into()) {
                let bool_type = needed_type(real.bool_type())?;
                let chain = ir.result(chain);
                let last = constant(real, index_type, count - 1)?;
                self.clamps.push(Clamp { chain, operand, bool_type, index_type, last, ids });
            }
            ty = ir.chain_step(ty, index).unwrap_or_default();
        }
        Ok(())
    }

    /// The ids that get defined, or that the bound is raised for.
    fn new_ids(&self, ir: &Module) -> impl Iterator<Item = u32> {
        let limiters = self.limiters.iter().flat_map(|Limiter { ids, back_edge, .. }| {
            let is_jump = ir.block(*back_edge).and_then(|block| ir.jump_target(block)).is_some();
            let logical = Some(ids.logical_op_id).filter(|&id| id != 0 || !is_jump);
            [ids.load_id, ids.increment_id, ids.compare_id].into_iter().chain(logical)
        });
        let clamps = self.clamps.iter().flat_map(|clamp| [clamp.ids.first, clamp.ids.second]);
        self.counter.iter().map(|counter| counter.variable.0).chain(limiters).chain(clamps)
    }

    /// How many back edges one call can take, if there are loops.
    pub(super) fn loop_limit(&self, real: &Module) -> Option<u32> {
        real.int_constant(self.counter.as_ref()?.limit).map(|limit| limit as u32)
    }

    pub(super) fn apply(&self, ir: &mut Module, function: Function) {
        if let Some((counter, entry)) = self.counter.as_ref().zip(ir.entry_block(function)) {
            let operands = [StorageClass::Function as u32, counter.zero.0];
            let at = Position::Start(entry);
            ir.insert(at, Op::Variable, counter.pointer_type, counter.variable, &operands);
            self.limiters.iter().for_each(|limiter| limiter.apply(ir, counter));
        }
        let ends = ir.blocks(function).map(|block| ir.terminator(block));
        for exit in ends.filter(|&inst| is_exit(ir.op(inst))).collect::<Vec<Inst>>() {
            match self.exit_value {
                Some(value) => ir.rewrite(exit, Op::ReturnValue, &[value.0]),
                None => ir.rewrite(exit, Op::Return, &[]),
            }
        }
        self.clamps.iter().for_each(|clamp| clamp.apply(ir));
    }
}

impl Counter {
    fn plan(message: &AddFunction, real: &Module) -> Result<Counter, Rejection> {
        let limit = Id(message.loop_limit_constant_id);
        require!(
            real.int_constant(limit).is_some()
                && matches!(real.value_ty(limit), Type::Int { width: 32, .. }),
            "the loop limit is not a 32-bit integer constant"
        );
        let uint = needed_type(real.int_type(32, false))?;
        Ok(Counter {
            variable: Id(message.loop_limiter_variable_id),
            pointer_type: needed_type(plain_pointer_type(real, StorageClass::Function, uint))?,
            uint,
            bool_type: needed_type(real.bool_type())?,
            zero: constant(real, uint, 0)?,
            one: constant(real, uint, 1)?,
            limit,
        })
    }
}

impl Limiter {
    /// A loop whose back edge is unreachable needs none.
    fn plan(
        message: &AddFunction,
        ir: &Module,
        header: Block,
    ) -> Result<Option<Limiter>, Rejection> {
        let from = ir.predecessors(header).into_iter().find(|&from| ir.dominates(header, from));
        let Some(from) = from else { return Ok(None) };
        let merge = ir.merge_block(header).filter(|&merge| ir.dominates(header, merge));
        let merge = merge.ok_or("a loop's merge block is unreachable")?;
        let mut entries = message.loop_limiter_info.iter();
        let ids = entries.find(|info| info.loop_header_id == ir.label(header).0);
        let ids = ids.ok_or("a loop has no ids for its limiter")?.clone();
        require!(ir.op(ir.terminator(from)) != Op::Switch, "a back edge comes from a switch");
        if ir.jump_target(from).is_some() {
            let mut values = ids.phi_id.iter().map(|&value| ir.type_of(Id(value)));
            require!(
                ir.phis(merge).all(|phi| values.next() == Some(Some(ir.result_type(phi)))),
                "a phi after a loop has no value for the limiter's exit"
            );
        }
        Ok(Some(Limiter { back_edge: ir.label(from), merge: ir.label(merge), ids }))
    }

    fn apply(&self, ir: &mut Module, counter: &Counter) {
        let Some((from, merge)) = ir.block(self.back_edge).zip(ir.block(self.merge)) else {
            return;
        };
        let ids = &self.ids;
        let branch = ir.terminator(from);
        let at = Position::Before(ir.last_insertion_point(from));
        let is_jump = ir.op(branch) == Op::Branch;
        let (compare, combine) = if is_jump || ir.operand(branch, 1) == self.merge {
            (Op::UGreaterThanEqual, Op::LogicalOr)
        } else {
            (Op::ULessThan, Op::LogicalAnd)
        };
        let Counter { variable, uint, bool_type, one, limit, .. } = *counter;
        ir.insert(at, Op::Load, uint, Id(ids.load_id), &[variable.0]);
        ir.insert(at, Op::IAdd, uint, Id(ids.increment_id), &[ids.load_id, one.0]);
        ir.insert_statement(at, Op::Store, &[variable.0, ids.increment_id]);
        ir.insert(at, compare, bool_type, Id(ids.compare_id), &[ids.load_id, limit.0]);
        ir.cover(Id(ids.logical_op_id));
        // The header for a jump, and otherwise the condition.
        let first = ir.operand(branch, 0).0;
        if is_jump {
            ir.rewrite(branch, Op::BranchConditional, &[ids.compare_id, self.merge.0, first]);
            for (phi, &value) in ir.phis(merge).zip(&ids.phi_id).collect::<Vec<_>>() {
                ir.push_operands(phi, &[value, self.back_edge.0]);
            }
        } else {
            ir.insert(at, combine, bool_type, Id(ids.logical_op_id), &[first, ids.compare_id]);
            ir.set_operand(branch, 0, ids.logical_op_id);
        }
    }
}

impl Clamp {
    fn apply(&self, ir: &mut Module) {
        let Some(chain) = ir.def(self.chain) else { return };
        let at = Position::Before(chain);
        let index = ir.operand(chain, self.operand).0;
        let compare = self.ids.first;
        let select = self.ids.second;
        let last = self.last.0;
        ir.insert(at, Op::ULessThanEqual, self.bool_type, Id(compare), &[index, last]);
        ir.insert(at, Op::Select, self.index_type, Id(select), &[compare, index, last]);
        ir.set_operand(chain, self.operand, select);
    }
}
