//! Which invocations share a subgroup or a quad.
//!
//! The invocations of a batch are numbered so that those of a subgroup, and of a quad, follow each
//! other. Where Vulkan leaves the layout open, it is the invocation behind a number that changes.

use spirv_ir::Version;

use super::Machine;
use crate::interface::Stage;
use crate::variation::Order;

/// How a compute shader's invocations form quads, if it takes derivatives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quads {
    Linear,
    Square,
}

/// An invocation's subgroup in its batch, and its id there.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub subgroup: u32,
    pub id: u32,
}

impl Machine<'_, '_> {
    /// The number of invocations in a subgroup.
    pub(super) fn subgroup_fill(&self) -> u32 {
        let program = self.program;
        let size = self.variation.subgroup_size;
        let stage = program.interface.stage;
        let must_be_full = stage == Stage::Compute
            && program.module.version() >= Version(1, 6)
            && program.interface.local_size[0].is_multiple_of(size);
        if !self.variation.loose_subgroups || must_be_full {
            return size;
        }
        let unit = if stage == Stage::Fragment || program.quads.is_some() { 4 } else { 1 };
        (size * 3 / 4).next_multiple_of(unit)
    }

    /// The seats that stay empty are the first, as shaders like to assume an invocation 0.
    pub(super) fn seat(&self, index: u32) -> Seat {
        let fill = self.subgroup_fill();
        Seat { subgroup: index / fill, id: index % fill + self.variation.subgroup_size - fill }
    }

    /// The `LocalInvocationIndex` behind a number in a workgroup of `count`.
    pub(super) fn local_index(&self, index: u32, count: u32) -> u32 {
        match self.program.quads {
            Some(Quads::Square) => {
                let width = self.program.interface.local_size[0];
                let quad = index / 4;
                let across = width / 2;
                (quad / across * 2 + index / 2 % 2) * width + quad % across * 2 + index % 2
            }
            None if self.variation.loose_subgroups => Order::Shuffled(0).at(index, count),
            _ => index,
        }
    }
}
