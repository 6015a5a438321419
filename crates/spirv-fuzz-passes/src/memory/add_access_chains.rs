//! Computes pointers into random parts of objects.

use spirv_fuzz_proto::UInt32Pair;
use spirv_fuzz_proto::steps::AccessChain;
use spirv_fuzz_transformations::memory::can_extend;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_access_chains", run).recommends(&[
    "add_loads",
    "add_stores",
    "add_access_chains",
]);

const ADD: Chance = Chance(5, 50);
const GO_DEEPER: Chance = Chance(50, 95);
/// The clamp of a constant index is folded at once. That of a computed one is not.
const COMPUTED_INDEX: Chance = Chance(10, 40);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(ADD);
    fuzzer.each(sites, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let pointer = fuzzer.pick(at, Pool::Pointers, |state, id| can_extend(state, id, at))?;
    let (class, mut ty) = fuzzer.ir().value_pointer(pointer)?;
    let mut index_id = Vec::new();
    let mut clamps = 0;
    while fuzzer.ir().component_count(ty) > 0 && fuzzer.roll(GO_DEEPER) {
        let last = fuzzer.ir().component_count(ty) - 1;
        let value = fuzzer.between(0..=last);
        let is_signed = fuzzer.coin();
        let is_signed = is_signed && !fuzzer.ir().has_capability(Capability::Kernel);
        let mut computed = None;
        if !matches!(fuzzer.ir().ty(ty), Type::Struct(_)) {
            let index_type = prepare_clamp(fuzzer, last, is_signed)?;
            clamps += 1;
            if class != StorageClass::PushConstant && fuzzer.roll(COMPUTED_INDEX) {
                computed = fuzzer.pick(at, Pool::Type(index_type), |state, id| {
                    !state.is_irrelevant(id) && state.is_known_defined(id)
                });
            }
        }
        index_id.push(computed.or_else(|| fuzzer.int32_constant(value, is_signed))?.0);
        ty = fuzzer.ir().component_type(ty, value)?;
    }
    fuzzer.pointer_type(class, ty)?;
    let pair = |_| UInt32Pair { first: fuzzer.fresh(), second: fuzzer.fresh() };
    let fresh_ids_for_clamping = (0..clamps).map(pair).collect();
    let fresh_id = fuzzer.fresh();
    let instruction_to_insert_before = fuzzer.at(at);
    fuzzer.emit(AccessChain {
        fresh_id,
        pointer_id: pointer.0,
        index_id,
        instruction_to_insert_before,
        fresh_ids_for_clamping,
    })
}

/// Declares what a clamp to `last` needs, and gives the type of the index.
fn prepare_clamp(fuzzer: &mut Fuzzer<'_>, last: u32, is_signed: bool) -> Option<Id> {
    let ty = fuzzer.int_type(32, is_signed)?;
    // The transformation takes the first constant with this value, even an irrelevant one.
    let first = fuzzer.ir().find_declaration(Op::Constant, ty, &[last]);
    first.is_none_or(|limit| !fuzzer.state().is_irrelevant(limit)).then_some(())?;
    fuzzer.bool_type()?;
    fuzzer.scalar_constant(ty, last.into(), Relevant).map(|_| ty)
}
