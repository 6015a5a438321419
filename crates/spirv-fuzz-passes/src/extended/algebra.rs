//! Identities on integers, and operations on other numbers of components.

use spirv_fuzz_proto::Kind;
use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::algebra::{forms, is_component_wise};

use crate::prelude::*;

/// The pass of a kind that is a table of identities.
macro_rules! identities {
    ($name:literal, $kind:ident) => {
        Pass::extended($name, |fuzzer| {
            rewrite(fuzzer, Kind::$kind, &|fuzzer, result_id, form, number| {
                fuzzer.emit_with(|fresh_ids| $kind {
                    result_id,
                    form: form.into(),
                    number,
                    fresh_ids,
                })
            })
        })
    };
}

pub(super) const PASSES: &[Pass] = &[
    identities!("rewrite_with_negations", RewriteWithNegation),
    identities!("apply_de_morgan", ApplyDeMorgan),
    identities!("distribute_operations", DistributeOperation),
    identities!("exchange_shifts_and_products", ExchangeShiftAndProduct),
    identities!("use_quotients_and_remainders", UseQuotientAndRemainder),
    identities!("exchange_min_max_and_selects", ExchangeMinMaxAndSelect),
    identities!("split_into_halves", SplitIntoHalves),
    identities!("use_bit_fields", UseBitFields),
    Pass::extended("widen_operations", widen),
    Pass::extended("scalarize_operations", scalarize),
    Pass::extended("vectorize_operations", vectorize).recommends(&["scalarize_operations"]),
];

const REWRITE: Chance = Chance(10, 50);

type Emit<'a> = &'a dyn Fn(&mut Fuzzer<'_>, u32, &str, u64) -> Option<()>;

fn rewrite(fuzzer: &mut Fuzzer<'_>, kind: Kind, emit: Emit<'_>) {
    let mut forms = forms(kind);
    // Some identities hold for any value, and would mostly meet loads.
    let takes_any = fuzzer.percent(30);
    let is_integer = |state: &State, inst: Inst| {
        let ir = state.module();
        state.is_integer(ir.result(inst))
            && (takes_any || is_component_wise(ir.op(inst)) || ir.op(inst) == Op::ExtInst)
    };
    fuzzer.each_live(REWRITE, is_integer, |fuzzer, inst| {
        let id = fuzzer.ir().result(inst).0;
        let number = fuzzer.number();
        fuzzer.shuffle(&mut forms);
        forms.iter().find_map(|form| emit(fuzzer, id, form, number))
    });
}

/// Accepts the component-wise instructions whose result is a vector, or those whose result is not.
fn component_wise(is_vector: bool) -> impl Fn(&State, Inst) -> bool {
    move |state, inst| {
        let ir = state.module();
        is_component_wise(ir.op(inst))
            && (ir.op_of(ir.result_type(inst)) == Some(Op::TypeVector)) == is_vector
    }
}

fn widen(fuzzer: &mut Fuzzer<'_>) {
    let is_on_integers = |state: &State, inst: Inst| {
        is_component_wise(state.module().op(inst))
            && state.is_integer(state.module().operand(inst, 0))
    };
    fuzzer.each_live(REWRITE, is_on_integers, |fuzzer, inst| {
        let own = fuzzer.ir().value_numeric(fuzzer.ir().operand(inst, 0))?.width;
        let width = fuzzer.width(if own < 32 { 32 } else { 64 })?;
        let result_id = fuzzer.ir().result(inst).0;
        let is_signed = fuzzer.coin();
        fuzzer.emit_with(|fresh_ids| WidenOperation { result_id, width, is_signed, fresh_ids })
    });
}

fn scalarize(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(REWRITE, component_wise(true), |fuzzer, inst| {
        let result_id = fuzzer.ir().result(inst).0;
        fuzzer.emit_with(|fresh_ids| ScalarizeOperation { result_id, fresh_ids })
    });
}

fn vectorize(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(REWRITE, component_wise(false), |fuzzer, inst| {
        let result_id = fuzzer.ir().result(inst).0;
        let component_count = fuzzer.between(2..=4);
        let component = fuzzer.between(0..=component_count - 1);
        fuzzer.emit_with(|fresh_ids| VectorizeOperation {
            result_id,
            component_count,
            component,
            fresh_ids,
        })
    });
}
