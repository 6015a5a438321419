//! Instructions from registers to registers.

use smallvec::{SmallVec, smallvec};
use spirv_ir::{Numeric, NumericKind};

use crate::alu::{Algebra, Alu, Polynomial, ScalarFn, VectorFn, check_division};
use crate::code::{Instr, Map, Pure, Reg, Span};
use crate::error::Fault;
use crate::scalar::{Origin, float_from_bits, mask, narrow, result_bits, widen};
use crate::variation::{Drift, Variation, coin};
use crate::{Scalar, UndefinedKind};

#[inline(always)]
pub(crate) fn copy(registers: &mut [Scalar], from: Span, to: Reg) {
    if from.len == 1 {
        registers[to as usize] = registers[from.start as usize];
    } else {
        registers.copy_within(from.range(), to as usize);
    }
}

#[inline(always)]
pub(crate) fn compute(
    pure: &Pure,
    instr: &Instr,
    registers: &mut [Scalar],
    variation: &Variation,
) -> Result<(), Fault> {
    let result = instr.value;
    match *pure {
        Pure::Nop => {}
        Pure::Fill(scalar) => registers[result.range()].fill(scalar),
        Pure::Copy(start) => copy(registers, Span { start, ..result }, result.start),
        Pure::Gather(ref pieces) => {
            let mut to = result.start;
            for &piece in pieces {
                copy(registers, piece, to);
                to += piece.len;
            }
        }
        Pure::Select(condition, choices) => {
            for index in 0..result.len {
                let condition =
                    registers[(condition.start + index.min(condition.len - 1)) as usize];
                let chosen =
                    registers[(choices[usize::from(condition.bits == 0)] + index) as usize];
                registers[(result.start + index) as usize] = chosen.tainted(condition.origin);
            }
        }
        Pure::Extract { vector, index } => {
            let index = component(registers[index as usize], vector.len)?;
            copy(registers, vector.part(index, 1), result.start);
        }
        Pure::Insert { vector, component: value, index } => {
            let index = component(registers[index as usize], result.len)?;
            copy(registers, Span { start: vector, ..result }, result.start);
            registers[(result.start + index) as usize] = registers[value as usize];
        }
        Pure::Map(ref operation) => map(operation, instr, registers, variation),
        Pure::CheckDivision { operands: [a, b], width, signed } => {
            for (a, b) in registers[a.range()].iter().zip(&registers[b.range()]) {
                check_division(*a, *b, width, signed)?;
            }
        }
        Pure::CheckWrap(wrapped) => {
            if registers[wrapped.range()].iter().any(|scalar| scalar.bits() == Some(1)) {
                return Err(UndefinedKind::Wrap.into());
            }
        }
        Pure::CheckAlignment(address, alignment) => {
            let address = registers[address as usize].require(UndefinedKind::Address)?;
            if !address.is_multiple_of(alignment.into()) {
                return Err(UndefinedKind::Misaligned.into());
            }
        }
        Pure::Product { operands, rows, inner, width, is_precise } => {
            product(
                alu_for(instr, variation, width),
                operands,
                [rows, inner],
                is_precise,
                result,
                registers,
            );
        }
        Pure::Vector { function, ref operands, width } => {
            vector(alu_for(instr, variation, width), function, operands, result, registers);
        }
        Pure::Repack { source, from, to } => repack(source, from, to, result, registers),
        Pure::Relax(ty) if variation.relax => {
            relax(ty, instr, variation, &mut registers[result.range()])
        }
        Pure::Relax(_) => {}
    }
    Ok(())
}

#[inline(always)]
fn alu_for<'a>(instr: &Instr, variation: &'a Variation, width: u32) -> Alu<'a> {
    let is_relaxed = instr.is_relaxed && variation.relax;
    Alu { is_relaxed, ..Alu::new(variation, instr.site, width) }
}

/// Applies a function to one component of each operand.
#[inline(always)]
pub(super) fn apply(
    alu: &mut Alu<'_>,
    function: ScalarFn,
    algebra: Option<Algebra>,
    operands: [Scalar; 4],
) -> Scalar {
    let [a, b, c, d] = operands;
    let origin = a.origin.or(b.origin).or(c.origin).or(d.origin);
    if let Some(algebra) = algebra.filter(|_| alu.regroups()) {
        return apply_regrouped(alu, function, algebra, [a, b, c], origin);
    }
    let bits = function(alu, [a.bits, b.bits, c.bits, d.bits]) & mask(alu.result_width);
    Scalar::of(bits, alu.take_verdict(origin))
}

fn apply_regrouped(
    alu: &mut Alu<'_>,
    function: ScalarFn,
    algebra: Algebra,
    operands: [Scalar; 3],
    origin: Origin,
) -> Scalar {
    let polynomial = alu.combine(algebra, operands);
    let width = alu.width;
    let regroup = |alu: &mut Alu<'_>, bits: u64| {
        let value = float_from_bits(bits, width);
        let moved = alu.regroup(value, polynomial);
        if moved == value || value.is_nan() { bits } else { result_bits(moved, width) }
    };
    let [a, b, c] = operands.map(|operand| operand.bits);
    if algebra == Algebra::Comparison {
        let a = regroup(alu, a);
        return Scalar::of(function(alu, [a, b, 0, 0]), alu.take_verdict(origin));
    }
    let mut bits = function(alu, [a, b, c, 0]);
    // Taking the fraction rounds nothing, but later sums may be regrouped with it.
    if algebra != Algebra::Fraction {
        bits = regroup(alu, bits);
    }
    Scalar { bits, origin: alu.take_verdict(origin), terms: alu.terms(polynomial) }
}

fn component(index: Scalar, count: u32) -> Result<u32, Fault> {
    let index = index.require(UndefinedKind::Address)?;
    if index < count.into() { Ok(index as u32) } else { Err(UndefinedKind::OutOfBounds.into()) }
}

#[inline(always)]
fn map(map: &Map, instr: &Instr, registers: &mut [Scalar], variation: &Variation) {
    let [width, last_width, result_width] = map.widths.map(u32::from);
    let mut alu = Alu { last_width, result_width, ..alu_for(instr, variation, width) };
    for index in 0..instr.value.len {
        let read =
            |at: usize| registers[(map.operands[at] + index * u32::from(map.strides[at])) as usize];
        let operands = [read(0), read(1), read(2), read(3)];
        registers[(instr.value.start + index) as usize] =
            apply(&mut alu, map.function, map.algebra, operands);
    }
}

fn product(
    mut alu: Alu<'_>,
    [a, b]: [Reg; 2],
    [rows, inner]: [u32; 2],
    is_precise: bool,
    result: Span,
    registers: &mut [Scalar],
) {
    for index in 0..result.len {
        let row = index % rows;
        let column = index / rows;
        let mut sum = -0.0;
        let mut origin = Origin::DEFINED;
        let mut polynomial: Option<Polynomial> = None;
        for step in 0..inner {
            let k = if alu.adds_backwards() { inner - 1 - step } else { step };
            let x = registers[(a + k * rows + row) as usize];
            let y = registers[(b + column * inner + k) as usize];
            origin = origin.or(x.origin).or(y.origin);
            if alu.regroups() {
                let factor = |scalar: Scalar| {
                    alu.polynomial(if is_precise { Scalar::new(scalar.bits) } else { scalar })
                };
                let term = factor(x).times(factor(y));
                polynomial = Some(polynomial.map_or(term, |sum| sum.plus(term)));
            }
            let x = alu.get(x.bits);
            let y = alu.get(y.bits);
            let term = alu.mul(x, y);
            sum = alu.add(sum, term);
        }
        let sum = polynomial.map_or(sum, |polynomial| alu.regroup(sum, polynomial));
        let terms = polynomial
            .filter(|_| !is_precise)
            .map(|polynomial| alu.terms(polynomial))
            .unwrap_or_default();
        let bits = alu.put(sum);
        registers[(result.start + index) as usize] =
            Scalar { bits, origin: alu.take_verdict(origin), terms };
    }
}

fn vector(
    mut alu: Alu<'_>,
    function: VectorFn,
    operands: &[Span],
    result: Span,
    registers: &mut [Scalar],
) {
    let mut inputs = SmallVec::<[u64; 16]>::new();
    let mut origin = Origin::DEFINED;
    for scalar in operands.iter().flat_map(|span| &registers[span.range()]) {
        inputs.push(scalar.bits);
        origin = origin.or(scalar.origin);
    }
    let mut outputs: SmallVec<[u64; 16]> = smallvec![0; result.len as usize];
    function(&mut alu, &inputs, &mut outputs);
    let origin = alu.take_verdict(origin);
    for (register, bits) in registers[result.range()].iter_mut().zip(outputs) {
        *register = Scalar::of(bits, origin);
    }
}

fn repack(source: Reg, from: u32, to: u32, result: Span, registers: &mut [Scalar]) {
    for index in 0..result.len {
        let first = index * to;
        let pieces = Span { start: source + first / from, len: to.div_ceil(from) };
        let joined = Scalar::join(&registers[pieces.range()], from);
        let bits = joined.bits >> (first % from) & mask(to);
        registers[(result.start + index) as usize] = Scalar::of(bits, joined.origin);
    }
}

fn relax(ty: Numeric, instr: &Instr, variation: &Variation, scalars: &mut [Scalar]) {
    // A driver may narrow some values and not others.
    if let Some(Drift::Mixed(seed)) = variation.drift
        && coin(seed, instr.site.0, instr.value.start.into())
    {
        return;
    }
    let mut alu = Alu::new(variation, instr.site, 32);
    let mut short = ty;
    short.width = 16;
    for scalar in scalars {
        scalar.bits = match ty.kind {
            NumericKind::Float => result_bits(alu.relax(float_from_bits(scalar.bits, 32)), 32),
            _ => widen(narrow(scalar.bits as u32, short), short).into(),
        };
    }
}
