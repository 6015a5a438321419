//! The operations that a formula can hold.

use spirv_ir::spirv::{GlslStd450Op, Op};

/// An operation on integers or booleans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub(super) code: Code,
    pub(super) signature: Signature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Core(Op),
    Glsl(GlslStd450Op),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signature {
    /// So many integers of one width give another.
    Integers(usize),
    /// The same, but Vulkan has it for 32 bits only.
    Words(usize),
    /// Two integers of one width give a boolean.
    Comparison,
    /// An integer gives one of another width.
    Conversion,
    /// So many booleans give another.
    Booleans(usize),
    /// A boolean picks one of two values.
    Selection,
}

impl Operator {
    pub(super) fn all() -> impl Iterator<Item = Operator> + Clone {
        use GlslStd450Op::*;
        use Op::*;
        use Signature::*;
        const CORE: &[(Signature, &[Op])] = &[
            (Integers(1), &[SNegate, Not]),
            (Integers(2), &[IAdd, ISub, IMul, UDiv, SDiv, UMod, SRem, SMod]),
            (Integers(2), &[BitwiseAnd, BitwiseOr, BitwiseXor]),
            (Integers(2), &[ShiftLeftLogical, ShiftRightLogical, ShiftRightArithmetic]),
            (Words(1), &[BitCount, BitReverse]),
            (Words(3), &[BitFieldSExtract, BitFieldUExtract]),
            (Words(4), &[BitFieldInsert]),
            (Comparison, &[IEqual, INotEqual, ULessThan, ULessThanEqual, UGreaterThan]),
            (Comparison, &[UGreaterThanEqual, SLessThan, SLessThanEqual, SGreaterThan]),
            (Comparison, &[SGreaterThanEqual]),
            (Conversion, &[UConvert, SConvert]),
            (Booleans(1), &[LogicalNot]),
            (Booleans(2), &[LogicalAnd, LogicalOr, LogicalEqual, LogicalNotEqual]),
            (Selection, &[Select]),
        ];
        const GLSL: &[(Signature, &[GlslStd450Op])] = &[
            (Integers(1), &[SAbs, SSign]),
            (Integers(2), &[UMin, UMax, SMin, SMax]),
            (Integers(3), &[UClamp, SClamp]),
            (Words(1), &[FindILsb, FindSMsb, FindUMsb]),
        ];
        let core = CORE.iter().flat_map(|&(signature, ops)| {
            ops.iter().map(move |&op| Operator { code: Code::Core(op), signature })
        });
        let glsl = GLSL.iter().flat_map(|&(signature, ops)| {
            ops.iter().map(move |&op| Operator { code: Code::Glsl(op), signature })
        });
        core.chain(glsl)
    }

    pub(super) fn of(op: Op) -> Operator {
        Operator::all().find(|own| own.code == Code::Core(op)).expect("the table has it")
    }

    /// The name of its opcode without `Op`, or that of its instruction of GLSL.std.450.
    pub fn name(self) -> String {
        match self.code {
            Code::Core(op) => format!("{op:?}"),
            Code::Glsl(op) => format!("{op:?}"),
        }
    }

    /// The one with this [`Operator::name`].
    pub fn named(name: &str) -> Option<Operator> {
        static NAMES: std::sync::LazyLock<Vec<String>> =
            std::sync::LazyLock::new(|| Operator::all().map(Operator::name).collect());
        Operator::all().nth(NAMES.iter().position(|own| own == name)?)
    }

    /// SPIR-V wants unsigned types for these.
    pub(super) fn is_unsigned(self) -> bool {
        matches!(self.code, Code::Core(Op::UDiv | Op::UMod | Op::UConvert))
    }

    /// The widths of the operands that give a result of `width` bits. `other` is that of an operand
    /// which the result does not settle. `None` if it has no such result.
    pub(super) fn operand_widths(self, width: u32, other: u32) -> Option<Vec<u32>> {
        match self.signature {
            Signature::Integers(count) if width > 1 => Some(vec![width; count]),
            Signature::Words(count) if width == 32 => Some(vec![width; count]),
            Signature::Comparison if width == 1 && other > 1 => Some(vec![other; 2]),
            Signature::Conversion if width > 1 && other > 1 && other != width => Some(vec![other]),
            Signature::Booleans(count) if width == 1 => Some(vec![1; count]),
            Signature::Selection => Some(vec![1, width, width]),
            _ => None,
        }
    }

    /// `widths` are that of the first operand and that of the result. `None` if it is undefined.
    pub(super) fn evaluate(self, widths: [u32; 2], operands: &[u64]) -> Option<u64> {
        match self.code {
            Code::Core(Op::Select) => Some(operands[if operands[0] == 1 { 1 } else { 2 }]),
            Code::Core(op) => spirv_interp::evaluate(op, widths, operands),
            Code::Glsl(op) => spirv_interp::evaluate_glsl(op, widths, operands),
        }
    }
}
