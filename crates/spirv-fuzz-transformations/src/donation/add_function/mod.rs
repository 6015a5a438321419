//! Adds a function that nothing calls yet, usually one from a donor. It is either dead code, or is
//! made livesafe: its loops are limited, its indexes are clamped, and it always returns.
//!
//! The function is first built in a small module of its own, where the verifier and the analyses
//! can look at it without a copy of the real one.

mod conversion;
mod draft;
mod safety;
#[cfg(test)]
mod tests;

use spirv_fuzz_proto::steps::AddFunction;
use spirv_ir::spirv::StorageClass;

use super::Trust;
use crate::prelude::*;
use conversion::Conversion;
use draft::Draft;

pub(crate) struct Addition {
    /// The function as it will be added, converted if it is livesafe.
    draft: Draft,
    conversion: Option<Conversion>,
    /// Why it is not really livesafe. The effect depends on this, so it is part of the plan.
    dangers: Hazards,
}

fn results(message: &AddFunction) -> impl Iterator<Item = u32> {
    message.instruction.iter().map(|instruction| instruction.result_id).filter(|&id| id != 0)
}

/// The ids offered for limiters and clamps, needed or not.
fn conversion_ids(message: &AddFunction) -> impl Iterator<Item = u32> {
    let limiters = message
        .loop_limiter_info
        .iter()
        .flat_map(|info| [info.load_id, info.increment_id, info.compare_id, info.logical_op_id]);
    let clamps = message
        .access_chain_clamping_info
        .iter()
        .flat_map(|info| &info.compare_and_select_ids)
        .flat_map(|pair| [pair.first, pair.second]);
    let all = [message.loop_limiter_variable_id].into_iter().chain(limiters).chain(clamps);
    all.filter(|_| message.is_livesafe)
}

fn is_negative(ir: &Module, constant: Id) -> bool {
    let shape = ir.value_numeric(constant).filter(|shape| shape.signed);
    shape
        .zip(ir.constant_bits(constant))
        .is_some_and(|(shape, bits)| bits >> (shape.width - 1) & 1 == 1)
}

impl Transformation for AddFunction {
    type Plan = Addition;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(results(self)).and_if_needed(conversion_ids(self))
    }

    fn check(&self, state: &State) -> Result<Addition, Rejection> {
        let mut draft = Draft::new(&state.ir, &self.instruction)?;
        let mut dangers = Hazards::default();
        if !self.is_livesafe {
            return Ok(Addition { draft, conversion: None, dangers });
        }
        state.require_fresh_or_unused(results(self), conversion_ids(self))?;
        let conversion = Conversion::plan(self, state, &mut draft)?;
        conversion.apply(&mut draft.ir, draft.function);
        draft.import_operands(&state.ir)?;
        require!(
            draft.ir.verify_function(draft.function).is_ok(),
            "the function is not valid once it is made livesafe"
        );
        safety::judge(state, &draft, &conversion, &mut dangers);
        Ok(Addition { draft, conversion: Some(conversion), dangers })
    }

    fn hazards(&self, addition: &Addition, state: &State, found: &mut Hazards) {
        let Draft { ir, function } = &addition.draft;
        addition.dangers.reasons().iter().for_each(|reason| found.flag(true, reason));
        for variable in ir.body(*function).filter(|&inst| ir.op(inst) == Op::Variable) {
            if let Some((_, pointee)) = ir.pointer(ir.result_type(variable)) {
                state.flag_unfit_variable(pointee, StorageClass::Function, found);
            }
        }
        // In a subsequence, the id of an index may belong to another constant.
        let chains = ir.body(*function).filter(|&inst| ir.op(inst).is_access_chain());
        let mut indexes = chains.flat_map(|chain| ir.id_operands(chain).skip(1));
        found
            .flag(indexes.any(|(_, index)| is_negative(ir, index)), "a constant index is negative");
    }

    fn apply(&self, addition: Addition, edit: &mut Edit) {
        let function = draft::append(edit, &self.instruction, |_, _| {});
        let pointers = edit.function_insts(function).filter(|&inst| {
            matches!(edit.op(inst), Op::Variable | Op::FunctionParameter)
                && edit.pointer(edit.result_type(inst)).is_some()
        });
        for pointer in pointers.map(|inst| edit.result(inst)).collect::<Vec<Id>>() {
            edit.mark_irrelevant_pointee(pointer);
        }
        let Some(conversion) = addition.conversion else {
            let blocks: Vec<Block> = edit.blocks(function).collect();
            return blocks.into_iter().for_each(|block| edit.mark_dead(block));
        };
        conversion.apply(edit, function);
        let trust = if addition.dangers.is_empty() {
            Trust::Proven { loop_limit: conversion.loop_limit(edit) }
        } else {
            Trust::Unproven
        };
        edit.mark_livesafe_with(edit.function_id(function), trust);
    }
}
