//! The integer constants that shape an interface: array lengths and the workgroup size.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Inst, Module};

use super::ScalarType;
use super::error::{Result, unsupported};

/// The specialized values of a module's scalar constants, as far as they are simple to know.
pub(super) struct Constants<'a> {
    pub module: &'a Module,
    values: FxHashMap<Id, u64>,
}

impl<'a> Constants<'a> {
    pub(super) fn new(module: &'a Module, specializations: &BTreeMap<u32, u64>) -> Self {
        let mut constants = Constants { module, values: FxHashMap::default() };
        for inst in module.globals().filter(|&inst| module.op(inst).is_constant()) {
            let id = module.result(inst);
            let Some(scalar) = ScalarType::of(module, module.result_type(inst)) else { continue };
            let given =
                literal(module, id, Decoration::SpecId).and_then(|id| specializations.get(&id));
            if let Some(bits) = given.copied().or_else(|| constants.evaluate(inst)) {
                constants.values.insert(id, bits & scalar.mask());
            }
        }
        constants
    }

    fn evaluate(&self, inst: Inst) -> Option<u64> {
        match (self.module.op(inst), self.module.operands(inst)) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => Some(1),
            (Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull, _) => Some(0),
            (Op::Constant | Op::SpecConstant, &[word]) => Some(word.into()),
            (Op::Constant | Op::SpecConstant, &[low, high]) => {
                Some(u64::from(high) << 32 | u64::from(low))
            }
            (Op::SpecConstantOp, [op, operands @ ..]) => {
                self.operation(Op::from_u32(*op)?, self.module.result_type(inst), operands)
            }
            _ => None,
        }
    }

    fn operation(&self, op: Op, result_type: Id, operands: &[u32]) -> Option<u64> {
        let value = |index: usize| self.values.get(&Id(*operands.get(index)?)).copied();
        if let (Op::CompositeExtract, &[composite, index]) = (op, operands) {
            let part = self.module.constituents(Id(composite))?.get(index as usize)?;
            return self.values.get(part).copied();
        }
        if op == Op::Select {
            return if value(0)? != 0 { value(1) } else { value(2) };
        }
        let width = |ty: Id| self.module.numeric(ty).map(|number| number.width.max(1));
        let operand_type = self.module.type_of(Id(*operands.first()?))?;
        let values: Vec<u64> = (0..operands.len()).map(value).collect::<Option<_>>()?;
        crate::evaluate(op, [width(operand_type)?, width(result_type)?], &values)
    }

    pub(super) fn value(&self, id: Id) -> Option<u64> {
        self.values.get(&id).copied()
    }

    /// The value of a constant that must be positive.
    pub(super) fn count(&self, id: Id) -> Result<u32> {
        match self.values.get(&id).and_then(|&bits| u32::try_from(bits).ok()) {
            Some(count) if count > 0 => Ok(count),
            _ => unsupported(format!("the size {id}, which is not a plain positive constant")),
        }
    }
}

/// The first parameter of a decoration.
pub(super) fn literal(module: &Module, id: Id, kind: Decoration) -> Option<u32> {
    module.decoration(id, kind)?.first().copied()
}

/// The first parameter of a member's decoration.
pub(super) fn member_literal(
    module: &Module,
    id: Id,
    member: u32,
    kind: Decoration,
) -> Option<u32> {
    module.member_decoration(id, member, kind)?.first().copied()
}

/// Gives the value of an integer constant, such as the length of an array, under some
/// specializations.
#[doc(hidden)]
pub fn constant_values<'a>(
    module: &'a Module,
    specializations: &BTreeMap<u32, u64>,
) -> impl Fn(Id) -> Option<u64> + use<'a> {
    let constants = Constants::new(module, specializations);
    move |id| constants.count(id).ok().map(u64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_may_be_any_operation_on_integers() {
        let (module, names) = Module::assemble_with(
            "OpCapability Shader
             OpCapability Linkage
             OpMemoryModel Logical GLSL450
             %bool = OpTypeBool
             %int = OpTypeInt 32 1
             %three = OpConstant %int 3
             %given = OpSpecConstant %int -7
             %six = OpSpecConstantOp %int Not %given
             %five = OpSpecConstantOp %int BitwiseXor %six %three
             %is_less = OpSpecConstantOp %bool SLessThan %given %three
             %length = OpSpecConstantOp %int Select %is_less %five %three",
            spirv_ir::Version(1, 3),
        )
        .unwrap();
        let value = constant_values(&module, &BTreeMap::new());
        assert_eq!(value(names.id("length").unwrap()), Some(5));
    }
}
