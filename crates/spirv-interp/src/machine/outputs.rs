//! What an invocation leaves in the outputs of its stage.

use spirv_ir::spirv::{BuiltIn, Op};

use super::{Lane, Machine};
use crate::alu::Alu;
use crate::code::Port;
use crate::error::Fault;
use crate::interface::Area;
use crate::scalar::Origin;
use crate::{Error, Invocation, Scalar, UndefinedKind};

/// A fault, with the variable at which it shows.
type Written<T = ()> = Result<T, (Fault, Origin)>;

impl Machine<'_, '_> {
    pub(super) fn write_outputs(&mut self, lane: &Lane) -> Result<(), Error> {
        let written = match lane.invocation {
            Invocation::Compute { .. } => Ok(()),
            _ if !lane.is_covered => Ok(()),
            Invocation::Fragment(x, y) => self.write_fragment(lane, [x, y, 0]),
            Invocation::Vertex(index) => self.write_vertex(lane, index as usize),
        };
        written.map_err(|(fault, variable)| self.report(fault, variable, lane.invocation))
    }

    /// The bits that go to a place of the outputs. What was never written, in the output or in a
    /// variable that was copied there, is masked and counts as 0.
    fn emit(
        &mut self,
        lane: &Lane,
        scalar: Scalar,
        variable: Origin,
        area: Area,
        place: usize,
    ) -> Written<u64> {
        let scalar = lane.vouch_for(scalar);
        if self.mode.records_writes() {
            self.run.written.insert(area, place..place + 1);
        }
        let module = &self.program.module;
        let is_unwritten =
            || scalar.origin.inst(module).is_some_and(|inst| module.op(inst) == Op::Variable);
        if !scalar.is_defined() && (self.mode.is_lenient || is_unwritten()) {
            self.run.undefined.insert(area, place..place + 1);
            return Ok(0);
        }
        scalar.require(UndefinedKind::Output).map_err(|fault| (fault, variable))
    }

    /// What decides whether the fragment is written at all: 1 if it is.
    fn coverage(&self, lane: &Lane) -> Written<Scalar> {
        let mask =
            self.program.outputs.built_ins.iter().find(|port| port.built_in == BuiltIn::SampleMask);
        let Some(port) = mask.filter(|_| !lane.is_helper) else {
            return Ok(Scalar::new((!lane.is_helper).into()));
        };
        let scalar = lane.registers[port.span.start as usize];
        if { scalar.origin } == port.variable {
            return Ok(Scalar::new(1));
        }
        if !self.mode.is_lenient {
            scalar.require(UndefinedKind::Output).map_err(|fault| (fault, port.variable))?;
        }
        Ok(Scalar { bits: scalar.bits & 1, ..scalar })
    }

    fn write_fragment(&mut self, lane: &Lane, at: [u32; 3]) -> Written {
        let coverage = self.coverage(lane)?;
        let first = 4 * (at[1] as usize * self.setup.target_size[0] as usize + at[0] as usize);
        for (&location, &format) in &self.setup.target_formats {
            let is_stored = |port: &&Port| {
                port.place.location == location && port.place.component < format.channels()
            };
            let mut texel = [0; 4];
            for port in self.program.outputs.located.iter().filter(is_stored) {
                // A discarded fragment leaves the zeros that the attachment starts with.
                let value = if coverage.bits == 1 {
                    lane.registers[port.reg as usize]
                } else {
                    Scalar::new(0)
                };
                let place = first + port.place.component;
                let bits = self.emit(
                    lane,
                    value.tainted(coverage.origin),
                    port.variable,
                    Area::Attachment(location),
                    place,
                )?;
                port.write(&mut texel, bits);
            }
            let texel = Alu::new(self.variation, Origin::DEFINED, 32).quantize(format, texel);
            if let Some(image) = self.run.outputs.attachments.get_mut(&location) {
                image.set_texel(0, at, texel);
            }
        }
        Ok(())
    }

    fn write_vertex(&mut self, lane: &Lane, index: usize) -> Written {
        let ports = &self.program.outputs;
        for port in ports.built_ins.iter().filter(|port| port.built_in == BuiltIn::Position) {
            for (component, &scalar) in lane.registers[port.span.range()].iter().enumerate().take(4)
            {
                let bits =
                    self.emit(lane, scalar, port.variable, Area::Position, 4 * index + component)?;
                self.run.outputs.positions[index][component] = bits as u32;
            }
        }
        for port in &ports.located {
            let area = Area::VertexOutput(port.place.location);
            let place = 4 * index + port.place.component;
            let bits =
                self.emit(lane, lane.registers[port.reg as usize], port.variable, area, place)?;
            if let Some(all) = self.run.outputs.vertex_outputs.get_mut(&port.place.location) {
                port.write(&mut all[index], bits);
            }
        }
        Ok(())
    }
}
