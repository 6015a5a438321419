//! The invocations of each stage, and what goes into and comes out of them.
//!
//! Invocations have serial numbers: workgroup by workgroup, quad by quad, or vertex by vertex.

use super::built_ins::Surroundings;
use super::{Lane, Machine};
use crate::alu::Alu;
use crate::code::Port;
use crate::interface::{Image, Location, Stage};
use crate::scalar::{narrow, widen};
use crate::variation::{Helpers, Order, TILE};
use crate::{Error, Invocation, Scalar};

fn coordinates(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    let width = width.max(1);
    let height = height.max(1);
    [index % width, index / width % height, index / width / height]
}

impl Port {
    fn read(&self, location: &Location) -> u64 {
        let bits = self.place.read(location);
        if self.ty.width == 64 { bits } else { narrow(bits as u32, self.ty) }
    }

    pub(super) fn write(&self, location: &mut Location, bits: u64) {
        self.place
            .write(location, if self.ty.width == 64 { bits } else { widen(bits, self.ty).into() });
    }
}

impl Machine<'_, '_> {
    fn workgroup_size(&self) -> u32 {
        self.program.interface.local_size.iter().product()
    }

    fn quads_along(&self, side: u32) -> u32 {
        match self.variation.helpers {
            Helpers::Few => side.div_ceil(2),
            _ => side.div_ceil(TILE) * (TILE / 2),
        }
    }

    pub(super) fn run_stage(&mut self) -> Result<(), Error> {
        let setup = self.setup;
        let subgroup = self.subgroup_fill();
        let (factors, batch) = match self.program.interface.stage {
            Stage::Compute => {
                let [x, y, z] = setup.workgroups;
                ([x, y, z, self.workgroup_size()], self.workgroup_size())
            }
            Stage::Fragment => {
                let [x, y] = setup.target_size.map(|side| self.quads_along(side));
                ([x, y, 4, 1], subgroup.max(4))
            }
            Stage::Vertex => ([setup.vertices, 1, 1, 1], subgroup),
        };
        let count =
            factors.into_iter().try_fold(1, u32::checked_mul).filter(|&count| count < 1 << 31);
        let count = count.ok_or_else(|| Error::Setup("there are too many invocations".into()))?;
        self.prepare_outputs()?;
        if self.mode.is_recorded {
            self.budget.claim(count as usize, size_of::<u64>())?;
            self.run.paths = vec![0; count as usize];
        }
        for first in self.in_order(count.div_ceil(batch)).map(|index| index * batch) {
            let reset = self.resources.start_workgroup();
            self.steps_left = self.steps_left.saturating_sub(reset as u64 / 4);
            if self.program.interface.stage == Stage::Compute {
                self.descriptors.clear();
            }
            let serials = first..count.min(first + batch);
            if self.variation.helpers == Helpers::SplitQuads {
                let first_half = u32::from(self.variation.order == Order::Backward);
                self.run_batch(serials.clone(), Some(first_half))?;
                self.run_batch(serials, Some(1 - first_half))?;
            } else {
                self.run_batch(serials, None)?;
            }
        }
        Ok(())
    }

    fn prepare_outputs(&mut self) -> Result<(), Error> {
        let setup = self.setup;
        let ports = &self.program.outputs;
        let [width, height] = setup.target_size;
        let vertices = setup.vertices as usize;
        match self.program.interface.stage {
            Stage::Compute => {}
            Stage::Fragment => {
                for (&location, &format) in &setup.target_formats {
                    self.budget.claim(
                        width.max(1) as usize * height.max(1) as usize,
                        format.texel_bytes(),
                    )?;
                    self.run
                        .outputs
                        .attachments
                        .insert(location, Image::new(format, [width, height, 1], 1, 1));
                }
            }
            Stage::Vertex => {
                self.budget.claim(vertices, size_of::<Location>() * (1 + ports.located.len()))?;
                self.run.outputs.positions = vec![[0; 4]; vertices];
                for port in &ports.located {
                    self.run
                        .outputs
                        .vertex_outputs
                        .insert(port.place.location, vec![[0; 4]; vertices]);
                }
            }
        }
        Ok(())
    }

    pub(super) fn invocation(&self, serial: u32) -> Invocation {
        match self.program.interface.stage {
            Stage::Compute => Invocation::Compute {
                workgroup: coordinates(serial / self.workgroup_size(), self.setup.workgroups),
                local: coordinates(
                    self.local_index(serial % self.workgroup_size(), self.workgroup_size()),
                    self.program.interface.local_size,
                ),
            },
            Stage::Fragment => {
                let quad = serial / 4;
                let across = self.quads_along(self.setup.target_size[0]).max(1);
                Invocation::Fragment(
                    quad % across * 2 + serial % 2,
                    quad / across * 2 + serial / 2 % 2,
                )
            }
            Stage::Vertex => Invocation::Vertex(serial),
        }
    }

    /// `half` is the colour of a chessboard that is covered, so that each neighbour is a helper.
    pub(super) fn is_covered(&self, invocation: Invocation, half: Option<u32>) -> bool {
        let [width, height] = self.setup.target_size;
        let Invocation::Fragment(x, y) = invocation else { return true };
        x < width && y < height && half.is_none_or(|half| (x + y) % 2 == half)
    }

    pub(super) fn read_inputs(&self, lane: &mut Lane) -> Result<(), Error> {
        let surroundings = Surroundings {
            invocation: lane.invocation,
            seat: lane.seat,
            subgroup_fill: self.subgroup_fill(),
            is_helper: lane.is_helper,
            local_size: self.program.interface.local_size,
            workgroups: self.setup.workgroups,
            subgroup_size: self.variation.subgroup_size,
        };
        for port in &self.program.inputs.built_ins {
            let words = surroundings.value(port.built_in).unwrap_or_default();
            for (register, word) in lane.registers[port.span.range()].iter_mut().zip(words) {
                *register = Scalar::new(word.into());
            }
        }
        for port in &self.program.inputs.located {
            let location = port.place.location;
            let bits = match lane.invocation {
                Invocation::Fragment(x, y) => self
                    .setup
                    .varyings
                    .get(&location)
                    .map(|corners| self.interpolate(port, corners, [x, y])),
                Invocation::Vertex(index) => {
                    let given = self.setup.attributes.get(&location);
                    given.and_then(|all| all.get(index as usize)).map(|at| port.read(at))
                }
                Invocation::Compute { .. } => None,
            };
            let missing =
                || Error::Setup(format!("{} has no input at location {location}", lane.invocation));
            lane.registers[port.reg as usize] = Scalar::new(bits.ok_or_else(missing)?);
        }
        Ok(())
    }

    fn interpolate(&self, port: &Port, corners: &[Location; 3], pixel: [u32; 2]) -> u64 {
        let corners = corners.each_ref().map(|corner| port.read(corner));
        if port.flat {
            return corners[0];
        }
        let mut alu = Alu::new(self.variation, port.variable, port.ty.width);
        let [first, across, down] = corners.map(|bits| alu.get(bits));
        // The other two corners lie at twice the width and twice the height of the target.
        let [u, v] = [0, 1].map(|axis| {
            (f64::from(pixel[axis]) + 0.5) / (2.0 * f64::from(self.setup.target_size[axis]))
        });
        let error = 4.0 * alu.epsilon() * first.abs().max(across.abs()).max(down.abs());
        let value = alu.approximate(first + u * (across - first) + v * (down - first), 0.0, error);
        alu.put(value)
    }
}
