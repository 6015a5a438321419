//! Takes a batch of invocations through the instructions that they run together.
//!
//! Invocations run an instruction together if they reach it through the same calls and in the
//! same iteration of every loop around it. They reconverge as early as the structure allows.

use std::ops::Range;

use super::execute::Stop;
use super::races::{Agent, Scope};
use super::{Lane, Machine};
use crate::alu::Alu;
use crate::code::{Code, Collective, Instr, Span};
use crate::error::Fault;
use crate::interface::Stage;
use crate::scalar::{Cause, Origin};
use crate::variation::{Helpers, Order};
use crate::{Error, Scalar, UndefinedKind};

impl Machine<'_, '_> {
    /// Runs the invocations with these serial numbers to their end. `half` is as in [`Self::is_covered`].
    pub(super) fn run_batch(
        &mut self,
        serials: Range<u32>,
        half: Option<u32>,
    ) -> Result<(), Error> {
        let mut waiting = Vec::new();
        for index in self.in_order(serials.len() as u32) {
            if let Some(lane) = self.start(&serials, index, half)? {
                self.advance(lane, &mut waiting)?;
            }
        }
        while let Some(earliest) = waiting.iter().map(|lane| &lane.position).min().cloned() {
            let mut together: Vec<Lane> =
                waiting.extract_if(.., |lane| lane.position == earliest).collect();
            together.sort_unstable_by_key(|lane| lane.index);
            // Looking for the earliest takes time too, so it counts.
            let outcome = self
                .spend(waiting.len() as u64)
                .and(self.run_together(&mut together, serials.len()));
            outcome.map_err(|fault| self.blame(fault, &together[0]))?;
            if self.variation.order != Order::Forward {
                together.reverse();
            }
            for mut lane in together {
                lane.pc += 1;
                self.advance(lane, &mut waiting)?;
            }
        }
        Ok(())
    }

    pub(super) fn in_order(&self, count: u32) -> impl Iterator<Item = u32> + use<> {
        let order = self.variation.order;
        (0..count).map(move |position| order.at(position, count))
    }

    /// `None` if the invocation need not run.
    fn start(
        &mut self,
        serials: &Range<u32>,
        index: u32,
        half: Option<u32>,
    ) -> Result<Option<Lane>, Error> {
        let program = self.program;
        let serial = serials.start + index;
        let invocation = self.invocation(serial);
        let is_helper = !self.is_covered(invocation, half);
        let has_neighbours = program.uses_derivatives || program.uses_subgroups;
        if is_helper && !has_neighbours && self.variation.helpers == Helpers::Few {
            return Ok(None);
        }
        let size = self.subgroup_fill();
        let first = serials.start + index / size * size;
        let is_compute = program.interface.stage == Stage::Compute;
        let agent = Agent {
            serial,
            workgroup: if is_compute { Scope::new(serials.clone()) } else { Scope::default() },
            subgroup: Scope::new(first..first.saturating_add(size).min(serials.end)),
            fenced: 0,
        };
        let registers = self.fresh_registers()?;
        let pc = program.blocks[program.first_block as usize].pc;
        let mut lane = Lane {
            invocation,
            index,
            registers,
            pc,
            is_covered: !is_helper,
            is_helper,
            agent,
            calls: Vec::new(),
            position: Default::default(),
            seat: self.seat(index),
            path: 0,
            is_doubtful: self.mode.doubtful.contains(&serial),
        };
        self.read_inputs(&mut lane)?;
        if let Some(watcher) = &mut self.watcher {
            watcher.observer.enter_function(invocation, program.main);
        }
        let entered = self
            .spend(u64::from(program.variables.len / 16))
            .and(self.enter(&mut lane, program.first_block));
        entered.map_err(|fault| self.blame(fault, &lane))?;
        Ok(Some(lane))
    }

    fn fresh_registers(&mut self) -> Result<Vec<Scalar>, Error> {
        if let Some(mut registers) = self.spare_registers.pop() {
            let variables = self.program.variables.range();
            registers[variables.clone()].copy_from_slice(&self.globals[variables]);
            return Ok(registers);
        }
        let count = self.program.register_count as usize;
        self.budget.claim(count, size_of::<Scalar>())?;
        let mut registers = Vec::with_capacity(count);
        registers.extend_from_slice(&self.globals);
        registers.resize(count, Scalar::default());
        Ok(registers)
    }

    fn advance(&mut self, mut lane: Lane, waiting: &mut Vec<Lane>) -> Result<(), Error> {
        if self.resume(&mut lane)? == Stop::Waiting {
            self.locate(&mut lane);
            waiting.push(lane);
            return Ok(());
        }
        self.write_outputs(&lane)?;
        if let Some(path) = self.run.paths.get_mut(lane.agent.serial as usize) {
            *path = lane.path;
        }
        self.spare_registers.push(lane.registers);
        Ok(())
    }

    /// Lists, from the outside in, the address and iteration of each loop and the address of each
    /// call. The code of a loop is contiguous, so such lists compare in the order of execution.
    pub(super) fn locate(&self, lane: &mut Lane) {
        let program = self.program;
        let module = &self.program.module;
        lane.position.clear();
        for &pc in std::iter::once(&lane.pc).chain(lane.calls.iter().rev()) {
            lane.position.push(pc.into());
            let inst = program.code[pc as usize].site.inst(module);
            let block = inst.and_then(|inst| module.block_of(inst));
            for header in std::iter::successors(block, |&block| module.containing_loop(block)) {
                let header = &program.blocks[header.index()];
                if let Some(counter) = header.counter {
                    lane.position.extend([lane.registers[counter as usize].bits, header.pc.into()]);
                }
            }
        }
        lane.position.reverse();
    }

    /// The lanes are sorted by index.
    fn run_together(&mut self, lanes: &mut [Lane], batch_size: usize) -> Result<(), Fault> {
        let instr = &self.program.code[lanes[0].pc as usize];
        let collective = match &instr.code {
            Code::Collective(collective) => collective,
            Code::Atomic(atomic) => {
                return lanes.iter_mut().try_for_each(|lane| self.atomic(lane, atomic, instr));
            }
            _ => return Ok(()),
        };
        let same_subgroup = |a: &Lane, b: &Lane| a.seat.subgroup == b.seat.subgroup;
        match **collective {
            Collective::Barrier { whole_workgroup: true, semantics } => {
                if lanes.len() != batch_size {
                    return Err(UndefinedKind::DivergentBarrier.into());
                }
                self.barrier(lanes, semantics, |agent| &mut agent.workgroup);
                lanes.iter_mut().for_each(|lane| lane.agent.fenced = 0);
            }
            Collective::Barrier { semantics, .. } => {
                for subgroup in lanes.chunk_by_mut(same_subgroup) {
                    self.barrier(subgroup, semantics, |agent| &mut agent.subgroup);
                }
            }
            Collective::Derivative { source, width, axis, coarse } => {
                let coarse =
                    coarse != Some(false) && coarse.is_some() != self.variation.swap_derivatives;
                for quad in lanes.chunk_by_mut(|a, b| a.index / 4 == b.index / 4) {
                    self.differentiate(
                        quad,
                        instr,
                        (Span { start: source, ..instr.value }, width),
                        axis,
                        coarse,
                    );
                }
            }
            Collective::Subgroup(ref op) => {
                for subgroup in lanes.chunk_by_mut(same_subgroup) {
                    self.subgroup(subgroup, op, instr);
                }
            }
        }
        Ok(())
    }

    fn barrier(&mut self, lanes: &mut [Lane], semantics: u32, scope: fn(&mut Agent) -> &mut Scope) {
        self.resources.time = self.resources.time.saturating_add(1);
        let semantics = lanes.iter().fold(semantics, |all, lane| all | lane.agent.fenced);
        for lane in lanes {
            scope(&mut lane.agent).pass_barrier(self.resources.time, semantics);
        }
    }

    fn differentiate(
        &self,
        quad: &mut [Lane],
        instr: &Instr,
        (source, width): (Span, u32),
        axis: usize,
        coarse: bool,
    ) {
        if quad.len() < 4 {
            let undefined = Scalar::undefined(instr.site.because(Cause::Derivative));
            return quad
                .iter_mut()
                .for_each(|lane| lane.registers[instr.value.range()].fill(undefined));
        }
        let mut alu = Alu::new(self.variation, instr.site, width);
        let doubt =
            if quad.iter().any(|lane| lane.is_doubtful) { Origin::DOUBT } else { Origin::DEFINED };
        for (from, to) in source.range().zip(instr.value.range()) {
            for index in 0..4 {
                let first = if coarse { 0 } else { index & !(1 << axis) };
                let ends = [first, first | 1 << axis].map(|index| quad[index].registers[from]);
                let [low, high] = ends.map(|end| alu.get(end.bits));
                let difference = alu.add(high, -low);
                let bits = alu.put(difference);
                quad[index].registers[to] =
                    Scalar::of(bits, alu.take_verdict(Origin::of_all(&ends)).or(doubt));
            }
        }
    }
}
