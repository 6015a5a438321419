//! Buffers that a shader reaches by their addresses.
//!
//! Each member of a struct that holds such pointers gets a buffer of its own, numbered in the order
//! of declaration. An address has the buffer in its high word and the byte in its low one.

use std::collections::BTreeMap;

use spirv_ir::spirv::StorageClass;
use spirv_ir::{Id, Module, Type};

use super::constants::Constants;
use super::{Interface, Layout, Setup, Slot};

/// No descriptor set has this number.
const SET: u32 = u32::MAX;
/// The high word of the address of buffer 0.
const FIRST_ADDRESS: u32 = 0x7F00_0000;
pub(super) const MOST_ADDRESSED: u32 = 256;

impl Slot {
    /// Where a setup and the outputs keep the buffer with this number, which has an address and no
    /// descriptor.
    pub const fn addressed(number: u32) -> Slot {
        Slot { set: SET, binding: number, element: 0 }
    }

    /// The address of the buffer, if the slot is one of [`Slot::addressed`].
    pub fn address(self) -> Option<u64> {
        (self.set == SET && self.binding < MOST_ADDRESSED)
            .then(|| u64::from(FIRST_ADDRESS + self.binding) << 32)
    }
}

/// Each member that is a pointer or an array of them: its struct, its index and the pointer's type.
pub(super) fn pointer_members(module: &Module) -> Vec<(Id, u32, Id)> {
    let mut found = Vec::new();
    for ty in module.globals().map(|inst| module.result(inst)) {
        let Type::Struct(members) = module.ty(ty) else { continue };
        for (index, &member) in (0..).zip(members) {
            let element = module.innermost_element(member);
            if matches!(module.ty(element), Type::Pointer(StorageClass::PhysicalStorageBuffer, _)) {
                found.push((ty, index, element));
            }
        }
    }
    found.truncate(MOST_ADDRESSED as usize);
    found
}

/// What each addressed buffer holds, where that has a layout.
pub(super) fn layouts(constants: &Constants<'_>) -> Vec<Option<Layout>> {
    let layout = |(_, _, pointer): (Id, u32, Id)| Layout::behind(constants, pointer).ok();
    pointer_members(constants.module).into_iter().map(layout).collect()
}

impl Interface {
    /// The same setup with every pointer in it, other than a null one, passed through `relocate`.
    #[doc(hidden)]
    pub fn relocated(&self, setup: &Setup, relocate: impl Fn(u64) -> u64) -> Setup {
        let mut setup = setup.clone();
        self.relocate_buffers(&mut setup.buffers, &relocate);
        if let Some(layout) = &self.push_constants {
            relocate_block(layout, &mut setup.push_constants, &relocate);
        }
        setup
    }

    /// The same for the buffers of a setup or of the outputs.
    #[doc(hidden)]
    pub fn relocate_buffers(
        &self,
        buffers: &mut BTreeMap<Slot, Vec<u8>>,
        relocate: &dyn Fn(u64) -> u64,
    ) {
        for (&slot, bytes) in buffers {
            if let Some(layout) = self.layout(slot) {
                relocate_block(layout, bytes, relocate);
            }
        }
    }
}

fn relocate_block(layout: &Layout, bytes: &mut [u8], relocate: &dyn Fn(u64) -> u64) {
    layout.0.visit(0, bytes.len(), &mut |leaf| {
        let address = leaf.scalar.read(bytes, leaf.offset);
        if leaf.points_to.is_some() && address != 0 {
            leaf.scalar.write(bytes, leaf.offset, relocate(address));
        }
    });
}
