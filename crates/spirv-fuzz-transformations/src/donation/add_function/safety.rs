//! Whether a converted function is really safe, for all defined arguments and all defined contents
//! of its variables.
//!
//! The argument is by induction over a run. Every value that enters is defined: arguments,
//! constants and initializers. Every instruction gives a defined result from defined operands,
//! because it is total or its operands keep their bounds. Every pointer is an in-bounds part of
//! memory that does not matter and that no other invocation sees. Every cycle passes a limiter.
//! None of this rests on the value of an irrelevant constant, which a later step may replace.

use rustc_hash::FxHashMap;
use spirv_ir::spirv::{LoopControl, StorageClass};
use spirv_ir::{Contains, Effects};

use super::conversion::Conversion;
use super::draft::Draft;
use crate::donation::bounds::{Bound, is_total_spec_op, operand_bounds};
use crate::donation::function_call::{flag_aliases, flag_unproven};
use crate::hints::FUNCTION_PROMISES;
use crate::prelude::*;

/// How many `OpSpecConstantOp`s are followed to show that a constant is defined.
const SPEC_OP_EFFORT: u32 = 64;

pub(super) fn judge(state: &State, draft: &Draft, conversion: &Conversion, found: &mut Hazards) {
    let mut judge = Judge { state, ir: &draft.ir, found };
    judge.loops(draft, conversion);
    for inst in draft.ir.function_insts(draft.function) {
        judge.operands(inst);
        judge.result(inst);
        judge.effect(inst);
    }
}

struct Judge<'a> {
    state: &'a State,
    /// The draft.
    ir: &'a Module,
    found: &'a mut Hazards,
}

impl Judge<'_> {
    fn loops(&mut self, draft: &Draft, conversion: &Conversion) {
        let ir = self.ir;
        // The counter's first value does no harm: wherever it starts, it soon passes the limit.
        let is_loose = conversion.counter.as_ref().is_some_and(|counter| {
            self.state.is_irrelevant(counter.one) || self.state.is_irrelevant(counter.limit)
        });
        self.found.flag(is_loose, "a loop limiter rests on an irrelevant constant");
        let order = ir.reverse_post_order(draft.function);
        let position: FxHashMap<Block, usize> = order.iter().copied().zip(0..).collect();
        for &from in &order {
            for to in ir.successors(from).filter(|to| position[to] <= position[&from]) {
                let limiters = &conversion.limiters;
                let is_limited = limiters.iter().any(|limiter| limiter.back_edge == ir.label(from))
                    && ir.successors(from).any(|exit| ir.merge_block(to) == Some(exit));
                self.found.flag(!is_limited, "a cycle has no limiter");
            }
        }
    }

    /// What comes in from module scope.
    fn operands(&mut self, inst: Inst) {
        let real = &self.state.ir;
        for (_, id) in self.ir.id_operands(inst).filter(|&(_, id)| real.type_of(id).is_some()) {
            let value = match real.value_pointer(id) {
                None => id,
                Some((class, _)) => {
                    self.flag_memory(
                        class != StorageClass::Private
                            || !self.state.facts.has_irrelevant_pointee(id),
                    );
                    real.def_with(id, Op::Variable).map_or(id, |def| real.operand(def, 1))
                }
            };
            self.flag_undefined(!is_defined_constant(real, value, &mut { SPEC_OP_EFFORT }));
        }
    }

    /// Pointers come only from variables and parameters, so all memory is accounted for.
    fn result(&mut self, inst: Inst) {
        let ir = self.ir;
        let op = self.ir.op(inst);
        let ty = self.ir.result_type(inst);
        let is_traced = op.is_access_chain()
            || matches!(op, Op::Variable | Op::FunctionParameter | Op::CopyObject);
        self.flag_memory(match ir.pointer(ty) {
            Some((StorageClass::Function | StorageClass::Private, _)) => !is_traced,
            _ => ir.type_contains(ty, Contains::POINTER | Contains::OPAQUE),
        });
    }

    fn effect(&mut self, inst: Inst) {
        let ir = self.ir;
        let real = &self.state.ir;
        match ir.op(inst) {
            Op::FunctionParameter | Op::FunctionEnd | Op::Load | Op::Store | Op::CopyMemory => {}
            Op::Undef => self.flag_undefined(true),
            Op::Variable => self.flag_undefined(ir.operand(inst, 1) == Id::NONE),
            Op::Function => {
                self.flag_promise(ir.operands(inst)[0] & FUNCTION_PROMISES.bits() != 0);
            }
            Op::LoopMerge => {
                let hints = LoopControl::UNROLL
                    | LoopControl::DONT_UNROLL
                    | LoopControl::PEEL_COUNT
                    | LoopControl::PARTIAL_COUNT;
                self.flag_promise(ir.operands(inst)[2] & !hints.bits() != 0);
            }
            Op::AccessChain | Op::InBoundsAccessChain => self.indexes(inst),
            Op::FunctionCall => {
                let Some(callee) = real.function(ir.operand(inst, 0)) else { return };
                flag_unproven(self.state, callee, self.found);
                let arguments = ir.id_operands(inst).map(|(_, id)| id);
                let pointers = arguments.filter(|&id| ir.value_pointer(id).is_some());
                flag_aliases(real, callee, pointers, self.found);
            }
            _ => self.computation(inst),
        }
    }

    fn computation(&mut self, inst: Inst) {
        let ir = self.ir;
        let Some(bounds) = operand_bounds(ir, inst) else {
            let is_seen = ir.effects(inst).intersects(Effects::OBSERVABLE | Effects::CONVERGENT);
            self.found
                .flag(is_seen, "an instruction can be observed, or involves other invocations");
            return self.flag_undefined(!is_seen);
        };
        for (operand, bound) in bounds {
            self.require_bound(ir.operand(inst, operand), bound);
        }
    }

    fn indexes(&mut self, chain: Inst) {
        let ir = self.ir;
        let mut ty = ir.value_pointer(ir.operand(chain, 0)).map_or(Id::NONE, |pointer| pointer.1);
        for (_, index) in ir.id_operands(chain).skip(1) {
            self.require_bound(index, Bound::AtMost(f64::from(ir.component_count(ty)) - 1.0));
            ty = ir.chain_step(ty, index).unwrap_or_default();
        }
    }

    fn require_bound(&mut self, value: Id, bound: Bound) {
        let is_kept = bound.is_kept_by(self.ir, value, &|id| self.state.is_irrelevant(id));
        self.found.flag(!is_kept, "an operand or index is not kept in range");
    }

    fn flag_memory(&mut self, condition: bool) {
        self.found.flag(condition, "the function reaches memory that matters or is shared");
    }

    fn flag_undefined(&mut self, condition: bool) {
        self.found.flag(condition, "the function may compute with an undefined value");
    }

    fn flag_promise(&mut self, condition: bool) {
        self.found.flag(condition, "a control mask promises what may no longer hold");
    }
}

fn is_defined_constant(real: &Module, id: Id, effort: &mut u32) -> bool {
    real.all_constant_leaves(id, |leaf| {
        let Some(def) = real.def_with(leaf, Op::SpecConstantOp) else {
            return real.is_constant(leaf);
        };
        *effort = effort.saturating_sub(1);
        *effort > 0
            && is_total_spec_op(real, def)
            && real.id_operands(def).all(|(_, id)| is_defined_constant(real, id, effort))
    })
}
