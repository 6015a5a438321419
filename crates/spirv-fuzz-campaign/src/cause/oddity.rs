//! Unusual ways to write a module, which a compiler can get wrong for many operations at once.
//!
//! The reducer tries to do without each of them, so one that a reduced module has is needed.

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle::Symptom;
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Inst, Module, NumericKind, OpInfo};

use super::operations;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Oddity {
    /// A constant vector has `OpConstantNull` for a component. Constants are read before any
    /// operation is looked at.
    NullComponent,
    /// An operand and its result differ in signedness, and the output is ill typed. That has nothing
    /// to do with what the operation computes, whereas a wrong value has.
    MixedSigns,
    /// A struct has no members, and the module is refused for that wherever it is used.
    EmptyStruct,
    /// An operation of this family has only constant operands, and another gives a wrong result with
    /// it. Its value would not do in its place, so it is the folding of the first that goes wrong.
    Folded(String),
    /// A wrong result needs this function of GLSL.std.450. A compiler that has a wrong idea of what it
    /// gives goes wrong with many of its users.
    Function(String),
    /// A crash needs a load through a computed index, from this class of memory. The code that a driver
    /// has made then reads a wild address, however the index comes about.
    IndexedLoad(String),
    /// A module is refused for a use of this operation's result, and taken with a constant in its place.
    /// The tool has a wrong idea of its type, and each user gives another message.
    Mistyped(String),
}

impl Oddity {
    pub(super) fn of(module: &Module, symptom: Symptom) -> Option<Oddity> {
        let is_empty =
            |inst: Inst| module.op(inst) == Op::TypeStruct && module.operands(inst).is_empty();
        if symptom == Symptom::Rejection && module.globals().any(is_empty) {
            return Some(Oddity::EmptyStruct);
        }
        if module.globals().any(|inst| has_null_component(module, inst)) {
            return Some(Oddity::NullComponent);
        }
        if symptom == Symptom::WrongResult {
            let folded = module.all_insts().find(|&inst| is_folded_operand(module, inst));
            let family = |inst| operations::family(&operations::name(module, inst)).to_owned();
            let function = || module.all_insts().find_map(|inst| uncommon_function(module, inst));
            return folded.map(family).map(Oddity::Folded).or_else(function);
        }
        if symptom == Symptom::Crash {
            return module.all_insts().find_map(|inst| indexed_load(module, inst));
        }
        if symptom == Symptom::Rejection {
            let source = module.all_insts().find(|&inst| is_used_source(module, inst));
            return source.map(|inst| Oddity::Mistyped(operations::name(module, inst)));
        }
        let has_mixed_signs = |inst: Inst| {
            operations::is_told(module, inst)
                && module.id_operands(inst).any(|(_, id)| has_other_sign(module, inst, id))
        };
        let is_ill_typed = symptom == Symptom::InvalidOutput;
        (is_ill_typed && module.all_insts().any(has_mixed_signs)).then_some(Oddity::MixedSigns)
    }

    /// Whether it is one of values, which says little where there is more than arithmetic.
    pub(super) fn needs_an_expression(&self) -> bool {
        matches!(
            self,
            Oddity::NullComponent | Oddity::MixedSigns | Oddity::Folded(_) | Oddity::Mistyped(_)
        )
    }
}

/// Minimums, maximums and clamps only bound a value, which many bugs need.
fn uncommon_function(module: &Module, inst: Inst) -> Option<Oddity> {
    let name = format!("{:?}", module.glsl_op(inst)?);
    let is_bound = ["Min", "Max", "Clamp"].iter().any(|end| name.ends_with(end));
    (!is_bound).then_some(Oddity::Function(name))
}

fn indexed_load(module: &Module, inst: Inst) -> Option<Oddity> {
    let pointer = (module.op(inst) == Op::Load).then(|| module.operand(inst, 0))?;
    let chain = module.def(pointer).filter(|&chain| module.op(chain).is_access_chain())?;
    let is_computed =
        module.id_operands(chain).skip(1).any(|(_, index)| !module.is_constant(index));
    let (class, _) = module.value_pointer(pointer)?;
    is_computed.then(|| Oddity::IndexedLoad(format!("{class:?}")))
}

fn has_null_component(module: &Module, inst: Inst) -> bool {
    let is_null = |&part: &Id| module.op_of(part) == Some(Op::ConstantNull);
    module.op_of(module.result_type(inst)) == Some(Op::TypeVector)
        && module.constituents(module.result(inst)).is_some_and(|parts| parts.iter().any(is_null))
}

fn is_folded_operand(module: &Module, inst: Inst) -> bool {
    let computes = |inst: Inst| {
        module.block_of(inst).is_some()
            && operations::is_told(module, inst)
            && operations::rank(&operations::name(module, inst)) == 0
    };
    computes(inst)
        && has_only_constants(module, inst)
        && module.plain_uses(module.result(inst)).any(|found| computes(found.user))
}

/// Whether it is arithmetic on constants, and something needs its result.
fn is_used_source(module: &Module, inst: Inst) -> bool {
    module.block_of(inst).is_some()
        && operations::is_told(module, inst)
        && operations::is_arithmetic(&operations::name(module, inst))
        && has_only_constants(module, inst)
        && module.plain_uses(module.result(inst)).next().is_some()
}

fn has_only_constants(module: &Module, inst: Inst) -> bool {
    let is_constant = |id: Id| module.type_of(id).is_none() || module.is_known_constant(id);
    module.id_operands(inst).all(|(_, id)| is_constant(id))
}

/// Whether an operand and the result of its user are integers, and only one of them is signed.
pub(super) fn has_other_sign(module: &Module, user: Inst, operand: Id) -> bool {
    let both = module.value_numeric(operand).zip(module.numeric(module.result_type(user)));
    both.is_some_and(|(a, b)| {
        a.kind == NumericKind::Int && a.kind == b.kind && a.signed != b.signed
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn oddity(operation: &str, symptom: Symptom) -> Option<Oddity> {
        let text = format!(
            "OpCapability Shader
             %glsl = OpExtInstImport \"GLSL.std.450\"
             OpMemoryModel Logical GLSL450
             %void = OpTypeVoid
             %signature = OpTypeFunction %void
             %uint = OpTypeInt 32 0
             %int = OpTypeInt 32 1
             %pair = OpTypeVector %uint 2
             %null = OpConstantNull %uint
             %to_pair = OpTypePointer Private %pair
             %to_uint = OpTypePointer Private %uint
             %variable = OpVariable %to_pair Private
             {}
             %main = OpFunction %void None %signature
             %entry = OpLabel
             {operation}
             OpReturn
             OpFunctionEnd",
            if operation.contains("%nulls") {
                "%nulls = OpConstantComposite %pair %null %null"
            } else {
                ""
            }
        );
        Oddity::of(&Module::assemble(&text).unwrap(), symptom)
    }

    #[test]
    fn a_null_counts_only_inside_a_vector() {
        let wrong = Symptom::WrongResult;
        assert_eq!(oddity("%a = OpNot %pair %nulls", wrong), Some(Oddity::NullComponent));
        assert_eq!(oddity("%a = OpNot %uint %null", wrong), None);
    }

    #[test]
    fn a_folded_operation_counts_only_if_another_uses_it() {
        let chain = "%a = OpISub %uint %null %null \n %b = OpNot %uint %a";
        assert_eq!(oddity(chain, Symptom::WrongResult), Some(Oddity::Folded("OpIAdd".into())));
    }

    #[test]
    fn the_source_of_a_refused_value_counts_whatever_uses_it() {
        let refused = |text: &str| oddity(text, Symptom::Rejection);
        let cast = "%a = OpBitcast %int %null";
        for user in ["OpNot %int %a", "OpCopyObject %int %a"] {
            let source = Some(Oddity::Mistyped("OpBitcast".into()));
            assert_eq!(refused(&format!("{cast} \n %b = {user}")), source);
        }
        assert_eq!(refused(cast), None);
    }

    #[test]
    fn a_function_counts_unless_it_is_a_bound() {
        let wrong = Symptom::WrongResult;
        let function = Some(Oddity::Function("FindUMsb".into()));
        assert_eq!(oddity("%a = OpExtInst %uint %glsl FindUMsb %null", wrong), function);
        assert_eq!(oddity("%a = OpExtInst %uint %glsl UMin %null %null", wrong), None);
    }

    #[test]
    fn a_load_counts_for_a_crash_if_its_index_is_computed() {
        let load = |index: &str| {
            let chain = format!("%b = OpAccessChain %to_uint %variable {index}");
            oddity(
                &format!("%a = OpNot %uint %null\n{chain}\n%c = OpLoad %uint %b"),
                Symptom::Crash,
            )
        };
        assert_eq!(load("%a"), Some(Oddity::IndexedLoad("Private".into())));
        assert_eq!(load("%null"), None);
    }

    #[test]
    fn mixed_signs_count_only_for_an_invalid_output() {
        let mixed = "%a = OpNot %int %null";
        assert_eq!(oddity(mixed, Symptom::InvalidOutput), Some(Oddity::MixedSigns));
        assert_eq!(oddity(mixed, Symptom::WrongResult), None);
    }
}
