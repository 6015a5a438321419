//! Instructions that invocations run together: barriers, derivatives and subgroup operations.

use spirv_ir::NumericKind::{self, Bool, Float, Int};
use spirv_ir::spirv::{GlslStd450Op, GroupOperation, Op, Scope};
use spirv_ir::{Id, Numeric, OpInfo};

use super::arithmetic::{Typed, core_function, glsl_function};
use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::alu::{Algebra, ScalarFn};
use crate::code::{Code, Collective, Span, Subgroup};
use crate::interface::Stage;
use crate::scalar::{float_to_bits, mask};

impl Decoder<'_> {
    /// `None` if the instruction is of another family.
    pub(super) fn collective(&mut self, source: Source<'_>) -> Option<Decoded> {
        use Op::*;
        Some(match source.op {
            ControlBarrier => self.barrier(source),
            DPdx | DPdy | Fwidth => self.derivative_op(source, None),
            DPdxFine | DPdyFine | FwidthFine => self.derivative_op(source, Some(false)),
            DPdxCoarse | DPdyCoarse | FwidthCoarse => self.derivative_op(source, Some(true)),
            op if op.is_within(GroupNonUniformElect, GroupNonUniformQuadSwap) => {
                self.subgroup(source)
            }
            _ => return None,
        })
    }

    fn wait(&mut self, collective: Collective, result: Span) {
        self.emit(Code::Collective(Box::new(collective)), result);
    }

    fn barrier(&mut self, source: Source<'_>) -> Decoded {
        let whole_workgroup = match Scope::from_u32(self.constant(source.operand(0))?) {
            Some(Scope::Workgroup) if self.program.interface.stage == Stage::Compute => true,
            Some(Scope::Subgroup) => false,
            _ => return Err("a barrier with this scope".into()),
        };
        self.program.uses_subgroups |= !whole_workgroup;
        let semantics = self.constant(source.operand(2))?;
        self.wait(Collective::Barrier { whole_workgroup, semantics }, Span::default());
        Ok(())
    }

    /// The derivatives of a value along the given axes, in new registers.
    pub(super) fn derivatives<const N: usize>(
        &mut self,
        (value, width): Typed,
        axes: [usize; N],
        coarse: Option<bool>,
    ) -> Decoded<[Span; N]> {
        let is_fragment = self.program.interface.stage == Stage::Fragment;
        ensure(
            is_fragment || self.program.quads.is_some(),
            "derivatives in a stage that has no quads",
        )?;
        self.program.uses_derivatives = true;
        let mut results = [Span::default(); N];
        for (result, axis) in results.iter_mut().zip(axes) {
            *result = self.allocate(value.len)?;
            self.wait(Collective::Derivative { source: value.start, width, axis, coarse }, *result);
        }
        Ok(results)
    }

    fn derivative_op(&mut self, source: Source<'_>, coarse: Option<bool>) -> Decoded {
        use Op::*;
        let (result, ty) = self.numeric(source.id)?;
        ensure(ty.kind == Float && self.type_of(source.operand(0)) == source.ty, MISTYPED)?;
        let value = self.typed(source.operand(0))?;
        if !matches!(source.op, Fwidth | FwidthFine | FwidthCoarse) {
            let axis = matches!(source.op, DPdy | DPdyFine | DPdyCoarse).into();
            let derivative = self.derivatives(value, [axis], coarse)?;
            return self.gather(derivative.into(), result);
        }
        let both = self.derivatives(value, [0, 1], coarse)?.map(|span| (span, ty.width));
        let add_magnitudes: ScalarFn = |u, [x, y, ..]| {
            let x = u.get(x);
            let y = u.get(y);
            let sum = u.add(x.abs(), y.abs());
            u.put(sum)
        };
        self.map(add_magnitudes, &both, (result, ty.width))
    }

    fn subgroup(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        let scope = self.constant(source.operand(0))?;
        ensure(scope == Scope::Subgroup as u32, "group operations beyond a subgroup")?;
        self.program.uses_subgroups = true;
        self.program.uses_quads |=
            matches!(source.op, GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap);
        let (result, result_type) = self.numeric(source.id)?;
        let is_arithmetic = source.op.is_within(GroupNonUniformIAdd, GroupNonUniformLogicalXor);
        let has_operation = is_arithmetic || source.op == GroupNonUniformBallotBitCount;
        let rest = source.skip(if has_operation { 2 } else { 1 });
        let (value, ty) = match source.op {
            GroupNonUniformElect => (result, result_type),
            _ => self.numeric(rest.operand(0))?,
        };
        ensure(fits_subgroup(source.op, ty, result_type), MISTYPED)?;
        let mut subgroup = Subgroup {
            op: source.op,
            source: value,
            selector: None,
            operation: GroupOperation::Reduce,
            cluster: 0,
            combine: None,
            algebra: match source.op {
                GroupNonUniformFAdd => Some(Algebra::Sum),
                GroupNonUniformFMul => Some(Algebra::Product),
                _ => None,
            },
            width: ty.width,
        };
        if has_operation {
            (subgroup.operation, subgroup.cluster) =
                self.group_operation(source.operand(1), rest)?;
        } else if let Some(selector) = rest.operand(1).non_zero() {
            subgroup.selector = Some(self.scalar(selector, Int)?);
        }
        if is_arithmetic {
            subgroup.combine = Some(combination(source.op, ty.width)?);
        } else if source.op == GroupNonUniformAllEqual {
            let equal = core_function(if ty.kind == Float { FOrdEqual } else { IEqual })?;
            subgroup.combine = Some((equal, 1));
        }
        self.wait(Collective::Subgroup(subgroup), result);
        Ok(())
    }

    fn group_operation(&self, word: Id, rest: Source<'_>) -> Decoded<(GroupOperation, u32)> {
        use GroupOperation::*;
        match GroupOperation::from_u32(word.0) {
            Some(operation @ (Reduce | InclusiveScan | ExclusiveScan)) => Ok((operation, 0)),
            Some(ClusteredReduce) => Ok((Reduce, self.constant(rest.operand(1))?)),
            _ => Err("partitioned subgroup operations".into()),
        }
    }
}

fn fits_subgroup(op: Op, value: Numeric, result: Numeric) -> bool {
    use Op::*;
    let is = |ty: Numeric, kind: NumericKind| ty.kind == kind && ty.count == 1;
    let is_ballot = |ty: Numeric| (ty.kind, ty.width, ty.count) == (Int, 32, 4);
    match op {
        GroupNonUniformElect | GroupNonUniformAllEqual => is(result, Bool),
        GroupNonUniformAll | GroupNonUniformAny => is(value, Bool) && is(result, Bool),
        GroupNonUniformBallot => is(value, Bool) && is_ballot(result),
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => {
            is_ballot(value) && is(result, Bool)
        }
        GroupNonUniformBallotBitCount
        | GroupNonUniformBallotFindLSB
        | GroupNonUniformBallotFindMSB => is_ballot(value) && is(result, Int),
        _ => value == result,
    }
}

/// The function of an arithmetic subgroup operation, and its identity.
fn combination(op: Op, width: u32) -> Decoded<(ScalarFn, u64)> {
    use Op::*;
    let ones = mask(width);
    let float = |value: f64| float_to_bits(value, width);
    Ok(match op {
        GroupNonUniformIAdd => (core_function(IAdd)?, 0),
        GroupNonUniformFAdd => (core_function(FAdd)?, 0),
        GroupNonUniformIMul => (core_function(IMul)?, 1),
        GroupNonUniformFMul => (core_function(FMul)?, float(1.0)),
        GroupNonUniformSMin => (glsl_function(GlslStd450Op::SMin)?, ones >> 1),
        GroupNonUniformUMin => (glsl_function(GlslStd450Op::UMin)?, ones),
        GroupNonUniformFMin => (glsl_function(GlslStd450Op::NMin)?, float(f64::INFINITY)),
        GroupNonUniformSMax => (glsl_function(GlslStd450Op::SMax)?, ones ^ ones >> 1),
        GroupNonUniformUMax => (glsl_function(GlslStd450Op::UMax)?, 0),
        GroupNonUniformFMax => (glsl_function(GlslStd450Op::NMax)?, float(f64::NEG_INFINITY)),
        GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => (core_function(BitwiseAnd)?, ones),
        GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => (core_function(BitwiseOr)?, 0),
        _ => (core_function(BitwiseXor)?, 0),
    })
}
