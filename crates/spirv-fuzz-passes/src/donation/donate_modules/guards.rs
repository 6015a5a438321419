//! Forces the operands of partial instructions into ranges where they are defined.

use spirv_fuzz_transformations::donation::bounds::{Bound, Bounds, operand_bounds};
use spirv_ir::{Numeric, NumericKind};

use super::body::{Body, Words};
use crate::prelude::*;

impl Body<'_, '_, '_> {
    /// The bounds that an instruction's operands must be given. Dead code needs none.
    pub(super) fn bounds(&self, inst: Inst) -> Option<Bounds> {
        match self.donor.op(inst) {
            _ if !self.donation.is_livesafe => Some(Bounds::new()),
            // This is defined for a zero too. But donated variables start as zero, and drivers may
            // assume that there are no infinities.
            Op::FDiv => Some(Bounds::from_slice(&[(1, Bound::POSITIVE)])),
            _ => operand_bounds(self.donor, inst),
        }
    }

    /// Adds a guard for each bound that the donor's operand does not keep already.
    pub(super) fn guard(&mut self, inst: Inst, bounds: &Bounds, words: &mut Words) -> Option<()> {
        let donor = self.donor;
        for &(index, bound) in bounds {
            let operand = donor.operand(inst, index);
            // A local value may have become zero, whatever it was in the donor.
            if !(donor.is_global(operand) && bound.is_kept_by(donor, operand, &|_| false)) {
                let ty = self.type_of(operand)?;
                words[index] = self.clamp(words[index], ty, bound)?;
            }
        }
        Some(())
    }

    fn clamp(&mut self, value: u32, ty: Id, bound: Bound) -> Option<u32> {
        let fuzzer = &mut *self.donation.fuzzer;
        let shape = fuzzer.ir().numeric(ty)?;
        let mut limit =
            fuzzer.scalar_constant(shape.scalar, bits(shape, bound.limit()), Relevant)?;
        if shape.count > 1 {
            limit = fuzzer.composite_constant(ty, &vec![limit; shape.count as usize], Relevant)?;
        }
        let bool_type = fuzzer.bool_type()?;
        let condition_type = fuzzer.vector_type(bool_type, shape.count)?;
        let within = fuzzer.fresh();
        let guarded = fuzzer.fresh();
        self.push(bound.comparison(shape.kind), condition_type, Id(within), &[value, limit.0])?;
        self.push(Op::Select, ty, Id(guarded), &[within, value, limit.0])?;
        Some(guarded)
    }
}

fn bits(shape: Numeric, number: f64) -> u64 {
    match (shape.kind, shape.width) {
        (NumericKind::Float, 16) => half::f16::from_f64(number).to_bits().into(),
        (NumericKind::Float, 32) => (number as f32).to_bits().into(),
        (NumericKind::Float, _) => number.to_bits(),
        _ => number as u64,
    }
}
