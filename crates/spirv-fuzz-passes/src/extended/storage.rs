//! Other places for values.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::storage::{AGGREGATES, POINTER_ROUTES, is_packable};
use spirv_ir::spirv::{Capability, StorageClass};

use super::places::{Operand, with_op};
use crate::Features;
use crate::prelude::*;

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("demote_phis", demote).recommends(&["pack_variables"]),
    Pass::extended("promote_variables", promote).recommends(&["change_loop_counters"]),
    Pass::extended("pack_variables", pack).recommends(&["specialize_array_lengths"]),
    Pass::extended("pass_through_aggregates", through_aggregates)
        .recommends(&["specialize_array_lengths"]),
    Pass::extended("pass_through_workgroup", through_workgroup)
        .recommends(&["add_barriers", "add_idle_atomics"]),
    Pass::extended("pass_pointers_through", pointers),
];

const MANY: Chance = Chance(30, 100);
const FEW: Chance = Chance(2, 15);

fn demote(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(Chance(10, 60), with_op(Op::Phi), |fuzzer, phi| {
        let phi_id = fuzzer.ir().result(phi).0;
        fuzzer.emit_with(|fresh_ids| DemotePhi { phi_id, fresh_ids })
    });
}

fn promote(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(MANY, with_op(Op::Variable), |fuzzer, variable| {
        let variable_id = fuzzer.ir().result(variable).0;
        fuzzer.spend(fuzzer.ir().inst_count() / 4);
        fuzzer.emit_with(|fresh_ids| PromoteVariable { variable_id, fresh_ids })
    });
}

fn pack(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(MANY);
    fuzzer.each(functions, pack_some);
}

fn pack_some(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let mut variables = variables_of(fuzzer.ir(), function)?;
    fuzzer.spend(4 * variables.len());
    fuzzer.shuffle(&mut variables);
    variables.retain(|&variable| is_packable(fuzzer.state(), variable));
    let first = *variables.first()?;
    let is_array = fuzzer.percent(65);
    if is_array {
        let ir = fuzzer.ir();
        variables.retain(|&variable| ir.type_of(variable) == ir.type_of(first));
    }
    variables.truncate(fuzzer.between(2..=6) as usize);
    fuzzer.emit_with(|fresh_ids| PackVariables {
        variable_id: Id::words(&variables).to_vec(),
        is_array,
        fresh_ids,
    })?;
    if is_array && fuzzer.coin() {
        for variable in variables {
            index_dynamically(fuzzer, variable);
        }
    }
    Some(())
}

fn variables_of(ir: &Module, function: Function) -> Option<Vec<Id>> {
    let entry = ir.entry_block(function)?;
    let declarations = ir.insts(entry).take_while(|&inst| ir.op(inst) == Op::Variable);
    Some(declarations.map(|inst| ir.result(inst)).collect())
}

/// Has a formula compute the index of the access chain that a packed variable has become.
fn index_dynamically(fuzzer: &mut Fuzzer<'_>, element: Id) -> Option<()> {
    let at = fuzzer.ir().def(element)?;
    let operand = Operand { id: fuzzer.ir().operand(at, 1), at, named: fuzzer.operand(at, 1) };
    super::values::compute(fuzzer, operand)
}

fn is_plain_value(state: &State, id: Id) -> bool {
    state.module().type_of(id).is_some_and(|ty| state.is_plain(ty))
}

fn through_aggregates(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_operand(FEW, is_plain_value, |fuzzer, operand| {
        let form = fuzzer.form(AGGREGATES);
        fuzzer.emit_with(|fresh_ids| PassThroughAggregate {
            id_use_descriptor: operand.named,
            form: form.into(),
            fresh_ids,
        })
    });
}

fn through_workgroup(fuzzer: &mut Fuzzer<'_>) {
    if fuzzer.state().is_compute_only() {
        fuzzer.each_operand(FEW, is_plain_value, |fuzzer, operand| {
            fuzzer.spend(fuzzer.ir().globals().count());
            fuzzer.emit_with(|fresh_ids| PassThroughWorkgroup {
                id_use_descriptor: operand.named,
                fresh_ids,
            })
        });
    }
}

fn pointers(fuzzer: &mut Fuzzer<'_>) {
    let is_shared_access = |state: &State, inst: Inst| {
        let ir = state.module();
        matches!(ir.op(inst), Op::Load | Op::Store)
            && matches!(
                ir.value_pointer(ir.operand(inst, 0)),
                Some((StorageClass::StorageBuffer | StorageClass::Workgroup, _))
            )
    };
    fuzzer.each_live(Chance(10, 60), is_shared_access, |fuzzer, access| {
        fuzzer.capability(Capability::VariablePointers, Features::VARIABLE_POINTERS)?;
        let instruction = fuzzer.at(access);
        let form = fuzzer.form(POINTER_ROUTES);
        fuzzer.emit_with(|fresh_ids| PassPointerThrough {
            instruction,
            form: form.into(),
            fresh_ids,
        })
    });
}
