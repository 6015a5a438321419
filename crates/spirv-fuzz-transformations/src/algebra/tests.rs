//! Every identity on values from the edges of their range.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_proto::{Kind, Step};

use crate::testing::{Case, IDS};

/// Each computes `%t` of type `%T` from `%a` and `%b`. `%k4` and the like are constants of that type.
const OPERATIONS: &[&str] = &[
    "OpIAdd %T %a %b",
    "OpISub %T %a %b",
    "OpIMul %T %a %b",
    "OpIMul %T %a %k4",
    "OpIMul %T %a %k7",
    "OpSNegate %T %a",
    "OpNot %T %a",
    "OpBitwiseAnd %T %a %k7",
    "OpBitwiseOr %T %a %b",
    "OpBitwiseXor %T %a %b",
    "OpShiftLeftLogical %T %sum %k7",
    "OpShiftRightLogical %T %a %k4",
    "OpShiftRightArithmetic %T %a %k4",
    "OpIMul %T %sum %b",
    "OpIMul %T %difference %b",
    "OpBitwiseAnd %T %or %sum",
    "OpBitwiseAnd %T %xor %sum",
    "OpBitwiseOr %T %and %sum",
    "OpUDiv %T %a %k4",
    "OpUMod %T %a %k4",
    "OpUMod %T %a %b",
    "OpSelect %T %is_less %a %b",
    "OpSelect %T %is_less %b %a",
    "OpExtInst %T %glsl UMin %a %b",
    "OpExtInst %T %glsl UMax %a %b",
    "OpExtInst %T %glsl SMin %a %b",
    "OpExtInst %T %glsl SMax %a %b",
    "OpExtInst %T %glsl SAbs %a",
    "OpExtInst %T %glsl UClamp %a %k4 %k7",
    "OpExtInst %T %glsl SClamp %a %k4 %k7",
];

fn on_integers(width: u32, operation: &str) -> Case {
    let (there, back) =
        if width == 32 { ("OpBitcast", "OpBitcast") } else { ("OpSConvert", "OpSConvert") };
    let globals = format!(
        "OpCapability Int8\nOpCapability Int64\n%T = OpTypeInt {width} 0\n%k4 = OpConstant %T 4\n%k7 = OpConstant %T 7"
    );
    let code = format!(
        "%a = {there} %T %x
         %b = {there} %T %y
         %sum = OpIAdd %T %a %b
         %difference = OpISub %T %a %b
         %and = OpBitwiseAnd %T %a %b
         %or = OpBitwiseOr %T %a %b
         %xor = OpBitwiseXor %T %a %b
         %is_less = OpSLessThan %bool %a %b
         %t = {operation}
         %r = {back} %int %t"
    );
    let own = |text: &str| {
        if width == 32 {
            text.replace("%T = OpTypeInt 32 0", "").replace("%T", "%uint")
        } else {
            text.to_owned()
        }
    };
    Case::computing(&own(&globals), &own(&code))
}

fn identity(kind: Kind, result_id: u32, form: &str, number: u64) -> Step {
    macro_rules! of {
        ($($name:ident)*) => {
            match kind {
                $(Kind::$name => $name { result_id, form: form.into(), number, fresh_ids: IDS }.into(),)*
                _ => unreachable!(),
            }
        };
    }
    of!(RewriteWithNegation ApplyDeMorgan DistributeOperation ExchangeShiftAndProduct UseQuotientAndRemainder
        ExchangeMinMaxAndSelect SplitIntoHalves UseBitFields)
}

#[test]
fn every_form_applies_somewhere_and_keeps_the_result() {
    let cases = |width| OPERATIONS.iter().map(move |operation| on_integers(width, operation));
    let cases = [32, 8, 64].map(|width| cases(width).collect::<Vec<Case>>());
    for &kind in Kind::ALL {
        for form in super::forms(kind) {
            for (cases, number) in
                cases.iter().zip([235, 0xFFFF_FFFF_FFFF_FF83, 0x8000_0000_0000_0000])
            {
                let step = |case: &Case| identity(kind, case.id("t"), form, number);
                let fitting = cases.iter().filter(|case| case.state.check(&step(case)).is_ok());
                let count = fitting.take(2).map(|case| case.clone().step(step(case))).count();
                assert!(
                    count > 0 || (kind == Kind::UseBitFields && number != 235),
                    "{kind} {form}"
                );
            }
        }
    }
}

#[test]
fn examples() {
    let examples = [
        (Kind::RewriteWithNegation, "sum", "OpIAdd %int %x %y"),
        (Kind::ApplyDeMorgan, "and", "OpBitwiseAnd %int %x %y"),
        (Kind::DistributeOperation, "split_factor", "OpIMul %int %x %y"),
        (Kind::ExchangeShiftAndProduct, "right_shift", "OpShiftRightLogical %int %x %int_3"),
        (Kind::UseQuotientAndRemainder, "recombine", "OpNot %int %x"),
        (Kind::ExchangeMinMaxAndSelect, "signed_max", "OpExtInst %int %glsl SMax %x %y"),
        (Kind::SplitIntoHalves, "value", "OpNot %int %x"),
        (Kind::UseBitFields, "signed_shift", "OpShiftRightArithmetic %int %x %int_3"),
    ];
    for (kind, form, operation) in examples {
        let mut case = Case::computing("", &format!("%r = {operation}"));
        case.applies("example", identity(kind, case.id("r"), form, 3));
    }
}

#[test]
fn refusals() {
    let product = |case: &Case| identity(Kind::SplitIntoHalves, case.id("r"), "product", 0);
    let case = Case::computing("", "%r = OpIAdd %int %x %y");
    case.rejects(product(&case), "the identity is about another operation");
    let case = Case::computing("OpDecorate %r RelaxedPrecision", "%r = OpIMul %int %x %y");
    case.rejects(product(&case), "the instruction cannot be rewritten");
    let case = Case::computing("", "%r = OpIMul %int %x %y").irrelevant("y");
    case.hazard(product(&case), "the uses of an operand might not agree");
    let case = Case::running("", "%junk = OpUndef %int\n%r = OpIMul %int %junk %int_0");
    case.hazard(product(&case), "the uses of an operand might not agree");
}

#[test]
fn a_long_shift_of_a_wide_value_is_no_bit_field() {
    let case = Case::computing(
        "OpCapability Int64\n%long = OpTypeInt 64 0\n%forty = OpConstant %long 40",
        "%wide = OpSConvert %long %x
         %high = OpShiftRightLogical %long %wide %forty
         %r = OpSConvert %int %high",
    );
    let step = identity(Kind::UseBitFields, case.id("high"), "right_shift", 0);
    case.rejects(step, "the identity is about another operation");
}

#[test]
fn widening() {
    let widen = |case: &Case, name, is_signed| WidenOperation {
        result_id: case.id(name),
        width: 64,
        is_signed,
        fresh_ids: IDS,
    };
    let case = on_integers(8, "OpSelect %T %is_less %sum %b");
    case.clone().step(widen(&case, "is_less", true));
    case.clone().step(widen(&case, "sum", false));
    case.rejects(widen(&case, "is_less", false), "the operation cannot be done in that type");
    let mut case = Case::computing("OpCapability Int64", "%r = OpSDiv %int %x %y");
    case.applies("example", widen(&case, "r", true));
}

#[test]
fn scalars_and_vectors() {
    let mut case = Case::computing(
        "",
        "%v = OpCompositeConstruct %v2int %x %y
         %w = OpIMul %v2int %v %v
         %first = OpCompositeExtract %int %w 1
         %r = OpSDiv %int %first %y",
    );
    let ids = case.clone();
    let scalarize = |name| ScalarizeOperation { result_id: ids.id(name), fresh_ids: IDS };
    let vectorize = |name| VectorizeOperation {
        result_id: ids.id(name),
        component_count: 2,
        component: 1,
        fresh_ids: IDS,
    };
    case.rejects(scalarize("v"), "the operation is not component-wise");
    case.rejects(scalarize("r"), "the result is no vector");
    case.rejects(vectorize("w"), "no such vector can be made");
    case.clone().applies("example", scalarize("w"));
    case.applies("example", vectorize("r"));
}
