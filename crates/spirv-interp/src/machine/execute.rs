//! Runs one invocation until it ends or must wait.

use super::pure::{compute, copy};
use super::{Lane, Machine};
use crate::code::{Code, Edge, Instr, Span};
use crate::error::Fault;
use crate::interface::Stage;
use crate::scalar::Origin;
use crate::{Error, Scalar, UndefinedKind, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Ended,
    /// The lane's address is that of the instruction that it waits at.
    Waiting,
}

impl Machine<'_, '_> {
    pub(super) fn resume(&mut self, lane: &mut Lane) -> Result<Stop, Error> {
        loop {
            match self.execute(lane) {
                Err(Fault::Undefined(_, Origin::DOUBT)) => {
                    self.doubt(lane).map_err(|fault| self.blame(fault, lane))?
                }
                Err(Fault::Undefined(..)) if self.can_lose(lane) => {
                    lane.is_doubtful = true;
                    return Ok(Stop::Ended);
                }
                outcome => return outcome.map_err(|fault| self.blame(fault, lane)),
            }
        }
    }

    /// A value in doubt decides where an invocation goes, so all that it does from here is in doubt.
    /// It goes on with the bits of this run.
    fn doubt(&mut self, lane: &mut Lane) -> Result<(), Fault> {
        lane.is_doubtful = true;
        for register in
            lane.registers.iter_mut().filter(|register| { register.origin } == Origin::DOUBT)
        {
            register.origin = Origin::DEFINED;
        }
        self.spend(1 + lane.registers.len() as u64 / 16)
    }

    /// Whether an invocation that goes astray can spoil only its own outputs. Those in its quad miss
    /// it, and get undefined derivatives. A helper has no outputs, so nothing would show that it may
    /// crash a driver.
    fn can_lose(&self, lane: &Lane) -> bool {
        let program = self.program;
        self.mode.is_lenient
            && lane.is_covered
            && program.interface.stage != Stage::Compute
            && !program.uses_subgroups
            && !self.resources.has_writable()
    }

    /// Reports a fault at the instruction that a lane has reached.
    pub(super) fn blame(&self, fault: Fault, lane: &Lane) -> Error {
        let instr = &self.program.code[lane.pc as usize];
        match (&instr.code, fault) {
            (Code::Unsupported(feature), Fault::Unsupported(_)) => {
                Error::unsupported(&**feature, &self.program.module, instr.site)
            }
            _ => self.report(fault, instr.site, lane.invocation),
        }
    }

    fn execute(&mut self, lane: &mut Lane) -> Result<Stop, Fault> {
        let program = self.program;
        loop {
            let instr = &program.code[lane.pc as usize];
            let registers = &mut lane.registers[..];
            let value = instr.value;
            match &instr.code {
                Code::Pure(pure) => compute(pure, instr, registers, self.variation)?,
                Code::Chain(chain) => {
                    registers[value.start as usize] = self.chain(chain, registers)?
                }
                &Code::LoadLocal(pointer) => {
                    copy(registers, local(registers, pointer, value.len)?, value.start);
                }
                &Code::StoreLocal(pointer) => {
                    copy(registers, value, local(registers, pointer, value.len)?.start);
                }
                Code::LoadShared(pointer, leaves) => self.load(lane, *pointer, leaves, value)?,
                Code::StoreShared(pointer, leaves) => self.store(lane, *pointer, leaves, instr)?,
                &Code::ArrayLength { pointer, offset, stride } => {
                    let length = self.array_length(registers[pointer as usize], offset, stride)?;
                    registers[value.start as usize] = length;
                }
                &Code::CheckUniform { resource, is_pointer } => {
                    self.check_uniform(lane, resource, is_pointer)?
                }
                Code::Atomic(_) if self.variation.lockstep => return Ok(Stop::Waiting),
                Code::Atomic(atomic) => self.atomic(lane, atomic, instr)?,
                &Code::Fence(semantics) => self.resources.fence(&mut lane.agent, semantics),
                Code::Image(op) => self.image(lane, op, instr)?,
                Code::Demote => lane.is_helper = true,
                Code::IsHelper => {
                    registers[value.start as usize] = Scalar::new(lane.is_helper.into())
                }
                Code::Jump(edge) => {
                    self.follow(lane, edge)?;
                    continue;
                }
                Code::Branch(condition, edges) => {
                    let condition =
                        registers[*condition as usize].require(UndefinedKind::Branch)?;
                    self.follow(lane, &edges[usize::from(condition != 0)])?;
                    continue;
                }
                Code::Switch(switch) => {
                    let selector =
                        registers[switch.selector as usize].require(UndefinedKind::Branch)?;
                    let found = switch.cases.binary_search_by_key(&selector, |case| case.0);
                    self.follow(
                        lane,
                        found.map_or(&switch.default, |index| &switch.cases[index].1),
                    )?;
                    continue;
                }
                Code::Call(function, edge) => {
                    lane.calls.push(lane.pc);
                    if let Some(watcher) = &mut self.watcher {
                        watcher.observer.enter_function(lane.invocation, *function);
                    }
                    self.follow(lane, edge)?;
                    continue;
                }
                Code::Return(function) => {
                    if let Some(watcher) = &mut self.watcher {
                        watcher.observer.leave_function(lane.invocation, *function);
                    }
                    let Some(call) = lane.calls.pop() else { return Ok(Stop::Ended) };
                    copy(registers, value, program.code[call as usize].value.start);
                    lane.pc = call + 1;
                    continue;
                }
                Code::Kill => {
                    lane.is_helper = true;
                    return Ok(Stop::Ended);
                }
                Code::Collective(_) => return Ok(Stop::Waiting),
                Code::Unreachable => return Err(UndefinedKind::Unreachable.into()),
                Code::Unsupported(_) => return Err(Fault::Unsupported("this instruction")),
            }
            self.show(lane, instr);
            lane.pc += 1;
        }
    }

    #[inline(always)]
    fn show(&mut self, lane: &mut Lane, instr: &Instr) {
        if let Some(watcher) = &mut self.watcher
            && watcher.values[lane.pc as usize]
        {
            let program = self.program;
            let registers = &mut lane.registers[..];
            watcher
                .observer
                .value(lane.invocation, &mut Value { program, registers, id: instr.result });
        }
    }

    #[inline(always)]
    fn follow(&mut self, lane: &mut Lane, edge: &Edge) -> Result<(), Fault> {
        for &(from, to) in &edge.moves {
            copy(&mut lane.registers, from, to);
        }
        self.enter(lane, edge.block)
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, lane: &mut Lane, index: u32) -> Result<(), Fault> {
        let block = &self.program.blocks[index as usize];
        self.spend(block.cost)?;
        if let Some(counter) = block.counter {
            let counter = &mut lane.registers[counter as usize];
            *counter = Scalar::new(if block.pc <= lane.pc { counter.bits + 1 } else { 0 });
        }
        lane.pc = block.pc;
        lane.path =
            (lane.path.rotate_left(23) ^ u64::from(index)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if let Some(watcher) = &mut self.watcher
            && watcher.blocks[index as usize]
        {
            watcher.observer.block(lane.invocation, block.label);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Fault::OutOfSteps)?;
        Ok(())
    }
}

/// The registers that a pointer to a local variable points to.
#[inline(always)]
fn local(registers: &[Scalar], pointer: u32, len: u32) -> Result<Span, Fault> {
    let pointer = registers[pointer as usize].pointer()?;
    let span = Span { start: pointer.offset, len };
    if span.range().end > registers.len() {
        return Err(UndefinedKind::OutOfBounds.into());
    }
    Ok(span)
}
