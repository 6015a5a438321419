//! Flattens if/else selections, inner ones first, since that can make the outer ones straight.

use std::cmp::Reverse;

use spirv_fuzz_proto::SideEffectWrapperInfo;
use spirv_fuzz_proto::steps::FlattenConditionalBranch;
use spirv_fuzz_transformations::Hazards;
use spirv_fuzz_transformations::regions::{Diamond, value_type};
use spirv_ir::Version;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("flatten_conditional_branches", run).recommends(&[
    "obfuscate_constants",
    "outline_functions",
    "replace_irrelevant_ids",
]);

const FLATTEN: Chance = Chance(45, 95);
/// The size of a guard with a placeholder.
const WORDS_PER_GUARD: usize = 28;
/// Each flattening has the dominators of its whole function found again. One run of the pass pays for
/// this many blocks in all, which only a function of some hundred blocks comes to.
const MOST_BLOCKS_ANALYSED: usize = 40_000;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let merges = fuzzer.insts(FLATTEN, |op| op == Op::SelectionMerge);
    let ir = fuzzer.ir();
    let mut headers: Vec<Block> =
        merges.into_iter().filter_map(|merge| ir.block_of(merge)).collect();
    headers.sort_by_cached_key(|&header| {
        Reverse(std::iter::successors(Some(header), |&b| ir.containing_construct(b)).count())
    });
    let mut analysed = 0;
    fuzzer.each(headers, |fuzzer, header| {
        (analysed < MOST_BLOCKS_ANALYSED).then_some(())?;
        flatten(fuzzer, header)?;
        analysed += fuzzer.ir().blocks(fuzzer.ir().function_of(header)).count();
        Some(())
    });
}

fn flatten(fuzzer: &mut Fuzzer<'_>, header: Block) -> Option<()> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let diamond = Diamond::new(state, header).ok()?;
    let mut hazards = Hazards::default();
    diamond.hazards(state, &mut hazards);
    let guarded: Vec<Inst> = diamond.guarded(ir).collect();
    let mut types = guarded.iter().filter_map(|&inst| value_type(ir, inst));
    let is_fit = hazards.is_empty() && types.all(|ty| !ir.is_pointer_type(ty));
    (is_fit && fuzzer.can_grow(guarded.len() * WORDS_PER_GUARD)).then_some(())?;
    fuzzer.spend(guarded.len() * WORDS_PER_GUARD);
    let step = FlattenConditionalBranch {
        header_block_id: fuzzer.ir().label(header).0,
        true_branch_first: fuzzer.coin(),
        fresh_id_for_bvec2_selector: selector(fuzzer, &diamond, 2)?,
        fresh_id_for_bvec3_selector: selector(fuzzer, &diamond, 3)?,
        fresh_id_for_bvec4_selector: selector(fuzzer, &diamond, 4)?,
        side_effect_wrapper_info: guarded
            .into_iter()
            .map(|inst| guard(fuzzer, inst))
            .collect::<Option<_>>()?,
    };
    fuzzer.emit(step)
}

/// The id for the condition as a vector, or 0. From SPIR-V 1.4 on, a scalar can select vectors.
fn selector(fuzzer: &mut Fuzzer<'_>, diamond: &Diamond, size: u32) -> Option<u32> {
    let is_optional = fuzzer.ir().version() >= Version(1, 4);
    if !diamond.joins_vector(fuzzer.ir(), size) || (is_optional && fuzzer.coin()) {
        return Some(0);
    }
    let bool = fuzzer.bool_type()?;
    fuzzer.vector_type(bool, size)?;
    Some(fuzzer.fresh())
}

fn guard(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<SideEffectWrapperInfo> {
    let mut info = SideEffectWrapperInfo {
        instruction: fuzzer.at(inst),
        merge_block_id: fuzzer.fresh(),
        execute_block_id: fuzzer.fresh(),
        ..Default::default()
    };
    if let Some(ty) = value_type(fuzzer.ir(), inst) {
        info.value_to_copy_id = fuzzer.filler(ty)?.0;
        info.actual_result_id = fuzzer.fresh();
        info.alternative_block_id = fuzzer.fresh();
        info.placeholder_result_id = fuzzer.fresh();
    }
    Some(info)
}
