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
            (Op::Constant | Op::SpecConstant, &[low, ..]) => Some(low.into()),
            (Op::SpecConstantOp, [op, operands @ ..]) => {
                self.operation(Op::from_u32(*op)?, operands)
            }
            _ => None,
        }
    }

    fn operation(&self, op: Op, operands: &[u32]) -> Option<u64> {
        let value = |index: usize| self.values.get(&Id(*operands.get(index)?)).copied();
        if let (Op::CompositeExtract, &[composite, index]) = (op, operands) {
            let part = self.module.constituents(Id(composite))?.get(index as usize)?;
            return self.values.get(part).copied();
        }
        let a = value(0)?;
        let b = value(1)?;
        // Below this, signed and unsigned 32-bit operations agree.
        let small = a.max(b) < 1 << 31;
        match op {
            Op::IAdd => Some(a.wrapping_add(b)),
            Op::ISub => Some(a.wrapping_sub(b)),
            Op::IMul => Some(a.wrapping_mul(b)),
            Op::UDiv | Op::SDiv if small => a.checked_div(b),
            Op::UMod | Op::SMod | Op::SRem if small => a.checked_rem(b),
            Op::ShiftLeftLogical if small => a.checked_shl(b as u32),
            Op::ShiftRightLogical | Op::ShiftRightArithmetic if small => a.checked_shr(b as u32),
            Op::ULessThan | Op::SLessThan if small => Some((a < b).into()),
            Op::UGreaterThan | Op::SGreaterThan if small => Some((a > b).into()),
            Op::IEqual => Some((a == b).into()),
            Op::INotEqual => Some((a != b).into()),
            Op::Select if a != 0 => Some(b),
            Op::Select => value(2),
            _ => None,
        }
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
