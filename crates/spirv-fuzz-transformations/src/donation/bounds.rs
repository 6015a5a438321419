//! Bounds on operands under which a partial instruction is defined, and how to tell that a value
//! keeps one. Donation writes its guards from this table, and `add_function` checks them by it.
//!
//! A guard has the form of the clamp on an access chain:
//!
//! ```text
//! %within  = <comparison> %bool %value %limit
//! %guarded = OpSelect %type %within %value %limit
//! ```

use smallvec::{SmallVec, smallvec};
use spirv_ir::spirv::GlslStd450Op;
use spirv_ir::{Numeric, NumericKind};

use crate::prelude::*;
pub use crate::rules::spec_constants::is_total_spec_op;

/// A small number that floats of every width hold, and can square.
const TINY: f64 = 1.0 / 128.0;
/// A large number that floats of every width hold, and can add to itself.
const LARGE: f64 = 16384.0;
/// No more guards than this stand on one operand.
const GUARD_DEPTH: u32 = 3;

/// A limit on every component of a number. Integers are read as unsigned, and NaN keeps no bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// No component is smaller.
    AtLeast(f64),
    /// No component is larger.
    AtMost(f64),
}

/// Any bound rules out NaN.
const NOT_NAN: Bound = Bound::AtMost(LARGE);

/// Operand words, each with a bound that it must keep.
pub type Bounds = SmallVec<[(usize, Bound); 3]>;

impl Bound {
    /// Keeps a float above zero.
    pub const POSITIVE: Bound = Bound::AtLeast(TINY);

    /// The number itself, which the operand's type holds exactly.
    pub fn limit(self) -> f64 {
        let (Bound::AtLeast(limit) | Bound::AtMost(limit)) = self;
        limit
    }

    /// The opcode that is true of a value and the limit when the value keeps the bound.
    pub fn comparison(self, kind: NumericKind) -> Op {
        match (self, kind) {
            (Bound::AtLeast(_), NumericKind::Float) => Op::FOrdGreaterThanEqual,
            (Bound::AtMost(_), NumericKind::Float) => Op::FOrdLessThanEqual,
            (Bound::AtLeast(_), _) => Op::UGreaterThanEqual,
            (Bound::AtMost(_), _) => Op::ULessThanEqual,
        }
    }

    /// Whether a value always keeps the bound. Constants that `may_change` prove nothing.
    pub fn is_kept_by(self, ir: &Module, value: Id, may_change: &dyn Fn(Id) -> bool) -> bool {
        self.is_kept_within(ir, value, may_change, GUARD_DEPTH)
    }

    fn is_kept_within(
        self,
        ir: &Module,
        value: Id,
        may_change: &dyn Fn(Id) -> bool,
        depth: u32,
    ) -> bool {
        if let Some((least, most)) = range(ir, value, may_change) {
            return match self {
                Bound::AtLeast(limit) => least >= limit,
                Bound::AtMost(limit) => most <= limit,
            };
        }
        let select = ir.def_with(value, Op::Select).filter(|_| depth > 0);
        let Some((select, shape)) = select.zip(ir.value_numeric(value)) else { return false };
        let keeps = |value: Id| self.is_kept_within(ir, value, may_change, depth - 1);
        let [condition, chosen, other] = [0, 1, 2].map(|index| ir.operand(select, index));
        let is_tested = ir.def_with(condition, self.comparison(shape.kind)).is_some_and(|test| {
            // Each use of an irrelevant id can be given a value of its own.
            ir.operand(test, 0) == chosen && !may_change(chosen) && keeps(ir.operand(test, 1))
        });
        keeps(other) && (is_tested || keeps(chosen))
    }
}

/// The least and greatest component of a constant, if all are finite.
fn range(ir: &Module, value: Id, may_change: &dyn Fn(Id) -> bool) -> Option<(f64, f64)> {
    let mut least = f64::INFINITY;
    let mut most = f64::NEG_INFINITY;
    let is_known = !may_change(value)
        && ir.all_constant_leaves(value, |leaf| {
            let null = (ir.op_of(leaf) == Some(Op::ConstantNull)).then_some(0.0);
            let number = ir.int_constant(leaf).map(|bits| bits as f64).or(ir.float_constant(leaf));
            let number = number.or(null).filter(|number| number.is_finite() && !may_change(leaf));
            number
                .inspect(|&number| (least, most) = (least.min(number), most.max(number)))
                .is_some()
        });
    is_known.then_some((least, most))
}

/// The bounds under which an instruction that computes on values gives a defined result and does
/// nothing else. `None` if there are none that are known to suffice.
pub fn operand_bounds(ir: &Module, inst: Inst) -> Option<Bounds> {
    use Bound::*;
    use Op::*;
    let result = ir.numeric(ir.result_type(inst));
    let last_lane = || {
        let lanes = ir.value_numeric(ir.operand(inst, 0))?.count;
        Some(AtMost(f64::from(lanes - 1)))
    };
    Some(match ir.op(inst) {
        ExtInst => return glsl_bounds(ir, inst),
        UDiv | UMod => smallvec![(1, AtLeast(1.0))],
        SDiv => smallvec![(1, AtLeast(1.0)), (1, non_negative(result?))],
        // Vulkan leaves these undefined for a negative operand.
        SRem | SMod => {
            smallvec![(0, non_negative(result?)), (1, AtLeast(1.0)), (1, non_negative(result?))]
        }
        FRem | FMod => smallvec![(1, Bound::POSITIVE)],
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => {
            smallvec![(1, AtMost(f64::from(result?.width - 1)))]
        }
        BitFieldInsert => bit_field_bounds(ir, inst, 2, result?.width),
        BitFieldSExtract | BitFieldUExtract => bit_field_bounds(ir, inst, 1, result?.width),
        VectorExtractDynamic => smallvec![(1, last_lane()?)],
        VectorInsertDynamic => smallvec![(2, last_lane()?)],
        op @ (ConvertFToU | ConvertFToS) => {
            let is_half = ir.value_numeric(ir.operand(inst, 0))?.width <= 16;
            let most = f64::from(1u32 << (result?.width - 2).min(if is_half { 14 } else { 30 }));
            let least = if op == ConvertFToU { 0.0 } else { -most };
            smallvec![(0, AtLeast(least)), (0, AtMost(most))]
        }
        VectorShuffle if ir.operands(inst)[2..].contains(&u32::MAX) => return None,
        _ => return ir.effects(inst).is_empty().then(Bounds::new),
    })
}

fn glsl_bounds(ir: &Module, inst: Inst) -> Option<Bounds> {
    use Bound::*;
    use GlslStd450Op::*;
    let result = ir.numeric(ir.result_type(inst));
    Some(match ir.glsl_op(inst)? {
        Sqrt => smallvec![(2, AtLeast(0.0))],
        InverseSqrt | Log | Log2 | Pow => smallvec![(2, Bound::POSITIVE)],
        Atan2 => smallvec![(3, Bound::POSITIVE)],
        Asin | Acos => smallvec![(2, AtLeast(-1.0)), (2, AtMost(1.0))],
        Acosh => smallvec![(2, AtLeast(1.0))],
        Atanh => smallvec![(2, AtLeast(TINY - 1.0)), (2, AtMost(1.0 - TINY))],
        Normalize => smallvec![(2, Bound::POSITIVE)],
        FSign | PackSnorm4x8 | PackUnorm4x8 | PackSnorm2x16 | PackUnorm2x16 => {
            smallvec![(2, NOT_NAN)]
        }
        FMin | FMax => smallvec![(2, NOT_NAN), (3, NOT_NAN)],
        FClamp => ordered(ir, inst, 3, false, LARGE).chain([(2, NOT_NAN)]).collect(),
        NClamp | UClamp => ordered(ir, inst, 3, false, LARGE).collect(),
        SClamp => {
            let positive = non_negative(result?);
            ordered(ir, inst, 3, false, positive.limit()).chain([(4, positive)]).collect()
        }
        SmoothStep => {
            let finite = [(2, AtLeast(-LARGE)), (3, AtMost(LARGE)), (4, NOT_NAN)];
            ordered(ir, inst, 2, true, LARGE).chain(finite).collect()
        }
        _ => return ir.effects(inst).is_empty().then(Bounds::new),
    })
}

/// A bound under which an integer is the same whether it is read as signed or not.
fn non_negative(shape: Numeric) -> Bound {
    Bound::AtMost(f64::from(i32::MAX >> 32u32.saturating_sub(shape.width)))
}

/// The offset and the count after it share the width.
fn bit_field_bounds(ir: &Module, inst: Inst, offset: usize, width: u32) -> Bounds {
    let known = ir.int_constant(ir.operand(inst, offset)).filter(|&bits| bits <= width.into());
    let split = known.map_or(width / 2, |bits| bits as u32);
    smallvec![
        (offset, Bound::AtMost(split.into())),
        (offset + 1, Bound::AtMost((width - split).into()))
    ]
}

/// Keeps operand `low` from exceeding the next one, at a point that spares constants a guard.
fn ordered(
    ir: &Module,
    inst: Inst,
    low: usize,
    is_strict: bool,
    largest: f64,
) -> impl Iterator<Item = (usize, Bound)> {
    let known = |index: usize| {
        range(ir, ir.operand(inst, index), &|_| false)
            .filter(|range| -largest <= range.0 && range.1 <= largest)
    };
    let (below, above) = match (known(low), known(low + 1)) {
        (Some((_, below)), Some((above, _))) if below < above => (below, above),
        (Some((_, point)), _) | (_, Some((point, _))) if !is_strict => (point, point),
        _ => (0.0, 1.0),
    };
    [(low, Bound::AtMost(below)), (low + 1, Bound::AtLeast(above))].into_iter()
}
