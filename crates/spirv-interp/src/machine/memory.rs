//! Pointers, and loads, stores and atomics on shared memory.

use std::hash::BuildHasher;
use std::ops::Range;

use super::pure::apply;
use super::races::{Access, Agent};
use super::{Lane, Machine};
use crate::alu::Alu;
use crate::code::{Atomic, Bound, Chain, Instr, Leaf, Pointer, Reg, Span};
use crate::error::Fault;
use crate::scalar::{mask, sign_extend};
use crate::{Scalar, UndefinedKind};

impl Scalar {
    /// The pointer in a register, which must be fit to be accessed.
    #[inline(always)]
    pub(super) fn pointer(self) -> Result<Pointer, Fault> {
        let pointer = Pointer::from_bits(self.require(UndefinedKind::Address)?);
        if pointer.object == 0 || pointer.offset == Pointer::OUTSIDE {
            return Err(UndefinedKind::OutOfBounds.into());
        }
        Ok(pointer)
    }
}

impl Lane {
    /// A helper's accesses change nothing, so they race with nothing.
    pub(super) fn accessor(&self) -> Option<&Agent> {
        (!self.is_helper).then_some(&self.agent)
    }
}

fn cells(pointer: Pointer, leaf: Leaf) -> Range<usize> {
    let start = pointer.offset as usize + leaf.offset as usize;
    start..start + leaf.cells as usize
}

impl Machine<'_, '_> {
    /// A pointer that leaves its array is no error until it is accessed.
    #[inline]
    pub(super) fn chain(&self, chain: &Chain, registers: &[Scalar]) -> Result<Scalar, Fault> {
        let base = registers[chain.base as usize];
        let mut pointer = Pointer::from_bits(base.bits);
        let mut origin = base.origin;
        let mut is_inside = pointer.object != 0 && pointer.offset != Pointer::OUTSIDE;
        let mut offset = i64::from(pointer.offset) + i64::from(chain.offset);
        let mut is_open_ended = false;
        for step in &chain.steps {
            let index = registers[step.index as usize];
            origin = origin.or(index.origin);
            let index = sign_extend(index.bits, step.width);
            is_open_ended |= matches!(step.bound, Bound::Runtime | Bound::Relative);
            is_inside &= match step.bound {
                Bound::Elements(count) | Bound::Objects(count) => {
                    (0..count.into()).contains(&index)
                }
                Bound::Runtime => index >= 0,
                Bound::Relative => true,
            };
            match step.bound {
                Bound::Objects(_) if is_inside => {
                    pointer.object = pointer.object.saturating_add(index as u32)
                }
                _ => offset = offset.saturating_add(index.saturating_mul(step.stride.into())),
            }
        }
        pointer.offset =
            u32::try_from(offset).ok().filter(|_| is_inside).unwrap_or(Pointer::OUTSIDE);
        let result = Scalar::of(pointer.bits(), origin);
        if chain.in_bounds {
            result.pointer()?;
            if is_open_ended
                && pointer.offset as usize >= self.resources.memory(pointer.object)?.cells.len()
            {
                return Err(UndefinedKind::OutOfBounds.into());
            }
        }
        Ok(result)
    }

    /// Without `NonUniform`, all invocations of a workgroup or draw that run one dynamic instance of
    /// an access must name the same descriptor. Vulkan makes no exception for helpers.
    pub(super) fn check_uniform(
        &mut self,
        lane: &mut Lane,
        resource: Reg,
        is_pointer: bool,
    ) -> Result<(), Fault> {
        let bits = lane.registers[resource as usize].require(UndefinedKind::Address)?;
        let objects = if is_pointer { bits >> 32 } else { bits };
        let is_element = |object: u64| {
            self.program.objects.get(object as u32 as usize).is_some_and(|object| object.is_element)
        };
        if !(is_element(objects) || is_element(objects >> 32)) {
            return Ok(());
        }
        self.locate(lane);
        let instance = rustc_hash::FxBuildHasher.hash_one(&lane.position);
        if *self.descriptors.entry(instance).or_insert(objects) == objects {
            Ok(())
        } else {
            Err(UndefinedKind::NonUniform.into())
        }
    }

    pub(super) fn array_length(
        &self,
        pointer: Scalar,
        offset: u32,
        stride: u32,
    ) -> Result<Scalar, Fault> {
        let cells = self.resources.memory(pointer.pointer()?.object)?.cells.len() as u64;
        Ok(Scalar::new((cells.saturating_sub(offset.into()) / u64::from(stride)) & mask(32)))
    }

    fn read(
        &mut self,
        lane: &Lane,
        pointer: Pointer,
        leaf: Leaf,
        access: Access,
    ) -> Result<Scalar, Fault> {
        let cells = cells(pointer, leaf);
        let memory = self.resources.open(pointer.object, cells.clone(), access, lane.accessor())?;
        Ok(Scalar::join(&memory.cells[cells], 8 * self.program.cell_size))
    }

    fn write(
        &mut self,
        lane: &Lane,
        (pointer, leaf): (Pointer, Leaf),
        access: Access,
        value: Scalar,
        instr: &Instr,
    ) -> Result<(), Fault> {
        let Some(agent) = lane.accessor() else { return Ok(()) };
        let cells = cells(pointer, leaf);
        let memory = self.resources.open(pointer.object, cells.clone(), access, Some(agent))?;
        let width = if leaf.cells == 1 { 64 } else { 8 * self.program.cell_size };
        for (cell, index) in cells.zip(0..) {
            let bits = value.bits >> (index * width) & mask(width);
            memory.write(cell, lane.vouch_for(Scalar { bits, ..value }), instr, agent);
        }
        Ok(())
    }

    pub(super) fn load(
        &mut self,
        lane: &mut Lane,
        pointer: Reg,
        leaves: &[Leaf],
        result: Span,
    ) -> Result<(), Fault> {
        let pointer = lane.registers[pointer as usize].pointer()?;
        for (&leaf, register) in leaves.iter().zip(result.range()) {
            lane.registers[register] = self.read(lane, pointer, leaf, Access::Read)?;
        }
        Ok(())
    }

    pub(super) fn store(
        &mut self,
        lane: &Lane,
        pointer: Reg,
        leaves: &[Leaf],
        instr: &Instr,
    ) -> Result<(), Fault> {
        let pointer = lane.registers[pointer as usize].pointer()?;
        for (&leaf, &value) in leaves.iter().zip(&lane.registers[instr.value.range()]) {
            self.write(lane, (pointer, leaf), Access::Write, value, instr)?;
        }
        Ok(())
    }

    pub(super) fn atomic(
        &mut self,
        lane: &mut Lane,
        atomic: &Atomic,
        instr: &Instr,
    ) -> Result<(), Fault> {
        if lane.is_helper {
            lane.registers[instr.value.range()].fill(Scalar::undefined(instr.site));
            return Ok(());
        }
        self.resources.has_used_atomics = true;
        self.resources.has_fenced |= atomic.orders;
        let pointer = lane.registers[atomic.pointer as usize].pointer()?;
        let leaf = Leaf { offset: 0, cells: atomic.cells };
        let old = self.read(lane, pointer, leaf, Access::AtomicRead)?;
        if let Some(update) = atomic.update {
            let [a, b] = atomic
                .operands
                .map(|reg| reg.map_or(Scalar::new(0), |reg| lane.registers[reg as usize]));
            let mut alu = Alu::new(self.variation, instr.site, atomic.width);
            let kept = if atomic.overwrites { Scalar::new(0) } else { old };
            let new = apply(&mut alu, update, atomic.algebra, [kept, a, b, a]);
            self.write(lane, (pointer, leaf), Access::AtomicWrite, new, instr)?;
        }
        lane.registers[instr.value.range()].fill(old);
        Ok(())
    }
}
