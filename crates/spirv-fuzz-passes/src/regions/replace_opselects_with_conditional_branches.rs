//! Turns selects into branches and phis.

use spirv_fuzz_proto::steps::ReplaceOpselectWithConditionalBranch;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_opselects_with_conditional_branches", run);

const REPLACE: Chance = Chance(20, 90);
const BOTH_ARMS: Chance = Chance(40, 60);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let selects = fuzzer.insts(REPLACE, |op| op == Op::Select);
    fuzzer.each(selects, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, select: Inst) -> Option<()> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let block = ir.block_of(select)?;
    let condition = ir.operand(select, 0);
    let is_safe = || state.is_dead(block) || state.is_known_defined(condition);
    (ir.value_ty(condition) == Type::Bool && is_safe()).then_some(())?;
    let follows_plain_branch = matches!(
        *ir.predecessors(block),
        [from] if !ir.is_header(from) && ir.jump_target(from).is_some()
    );
    if ir.first_inst(block) != select || ir.is_merge_or_continue(block) || !follows_plain_branch {
        fuzzer.split_before(select)?;
    }
    let mut arms = [fuzzer.fresh(), fuzzer.fresh()];
    if !fuzzer.roll(BOTH_ARMS) {
        arms[fuzzer.index(2)] = 0;
    }
    fuzzer.emit(ReplaceOpselectWithConditionalBranch {
        select_id: fuzzer.ir().result(select).0,
        true_block_id: arms[0],
        false_block_id: arms[1],
    })
}
