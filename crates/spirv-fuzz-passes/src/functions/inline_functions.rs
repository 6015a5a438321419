//! Inlines random calls.

use spirv_fuzz_proto::steps::InlineFunction;
use spirv_fuzz_transformations::Hazards;
use spirv_fuzz_transformations::functions::Inlining;

use crate::fuzzer::words_in;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("inline_functions", run).recommends(&["outline_functions"]);

const INLINE: Chance = Chance(10, 90);
/// A copy may take at most this fraction of the room that is left. Calls multiply when their
/// callers are inlined, and would leave no room for any other pass.
const SHARE_OF_ROOM: usize = 4;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let calls = fuzzer.insts(INLINE, |op| op == Op::FunctionCall);
    fuzzer.each(calls, inline);
}

fn inline(fuzzer: &mut Fuzzer<'_>, call: Inst) -> Option<()> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let id = ir.result(call);
    let next = ir.next(call)?;
    let inlining = Inlining::new(state, id).ok()?;
    let words = words_in(ir, ir.body(inlining.callee));
    let mut hazards = Hazards::default();
    inlining.hazards(state, &mut hazards);
    let ids: Vec<Id> = inlining.copied_ids(ir).collect();
    fuzzer.spend(words / 4);
    (hazards.is_empty() && fuzzer.can_grow(words * SHARE_OF_ROOM)).then_some(())?;
    if fuzzer.ir().op(next) != Op::Branch {
        fuzzer.split_before(next)?;
    }
    let result_id_map = fuzzer.fresh_map(&ids);
    fuzzer.emit(InlineFunction { function_call_id: id.0, result_id_map })
}
