//! Gives functions parameters that they do not need.

use spirv_fuzz_proto::UInt32Pair;
use spirv_fuzz_proto::steps::AddParameter;
use spirv_ir::spirv::StorageClass;

use super::changeable_functions;
use crate::prelude::*;

// Front ends pass nearly everything by pointer, so the passes that replace value parameters seldom
// find work unless they follow one that makes some.
pub(super) const PASS: Pass = Pass::repeated("add_parameters", run).recommends(&[
    "add_synonyms",
    "replace_irrelevant_ids",
    "replace_parameter_with_global",
    "replace_params_with_struct",
]);

const EXTEND: Chance = Chance(5, 70);
const MOST_PARAMETERS: usize = 128;
const MOST_NEW_PARAMETERS: usize = 15;
/// How many variables are looked at for one to pass, before a new one is made.
const VARIABLES_TRIED: usize = 64;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = changeable_functions(fuzzer, EXTEND);
    if functions.is_empty() {
        return;
    }
    let types = fuzzer.globals(is_candidate_type);
    fuzzer.each(functions, |fuzzer, function| {
        let room = MOST_PARAMETERS.saturating_sub(fuzzer.ir().parameters(function).count());
        let count = room.min(1 + fuzzer.index(room.min(MOST_NEW_PARAMETERS)));
        fuzzer.each(0..count, |fuzzer, _| {
            let ty = fuzzer.choose(&types)?;
            add(fuzzer, function, ty)
        });
        Some(())
    });
}

fn is_candidate_type(state: &State, ty: Id) -> bool {
    let Some((class, pointee)) = state.module().pointer(ty) else {
        return Fuzzer::is_handy(state, ty);
    };
    let suits_stages = matches!(class, StorageClass::Function | StorageClass::Private)
        || (class == StorageClass::Workgroup && state.all_stages_have_workgroups());
    suits_stages && Fuzzer::is_handy(state, pointee) && state.is_fit_for_variable(pointee, class)
}

fn add(fuzzer: &mut Fuzzer<'_>, function: Function, ty: Id) -> Option<()> {
    let mut call_parameter_ids = Vec::new();
    for call in fuzzer.ir().calls_of(function) {
        let second = argument(fuzzer, ty, call)?.0;
        call_parameter_ids.push(UInt32Pair { first: fuzzer.ir().result(call).0, second });
    }
    let parameter_fresh_id = fuzzer.fresh();
    let function_type_fresh_id = fuzzer.fresh();
    fuzzer.emit(AddParameter {
        function_id: fuzzer.ir().function_id(function).0,
        parameter_fresh_id,
        parameter_type_id: ty.0,
        call_parameter_ids,
        function_type_fresh_id,
    })
}

/// The irrelevant zero, or a variable with an irrelevant pointee.
fn argument(fuzzer: &mut Fuzzer<'_>, ty: Id, call: Inst) -> Option<Id> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let Some((class, _)) = ir.pointer(ty) else { return fuzzer.zero_constant(ty, Irrelevant) };
    let caller = ir.enclosing_function(call)?;
    let fits = |&id: &Id| {
        ir.type_of(id) == Some(ty)
            && ir.op_of(id) == Some(Op::Variable)
            && !ir.operands(call).contains(&id.0)
            && ir.is_available_before(id, call)
            && state.can_mention(id, caller)
            && (class == StorageClass::Workgroup || state.is_pointee_known_defined(id, call))
    };
    let newest = state.facts().irrelevant_pointers().iter().rev().take(VARIABLES_TRIED);
    let found = newest.copied().find(fits);
    found.or_else(|| fuzzer.new_variable(ty, caller, Irrelevant))
}
