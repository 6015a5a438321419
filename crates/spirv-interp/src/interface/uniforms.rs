//! The values that a setup gives to uniform buffers, from which a fuzzer derives facts.

use spirv_ir::Module;

use super::error::Result;
use super::{Interface, Resource, Setup, Slot};

/// One scalar of a uniform buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UniformScalar {
    /// The descriptor set.
    pub set: u32,
    /// The binding in the set.
    pub binding: u32,
    /// The indexes that lead to it from the block.
    pub index: Vec<u32>,
    /// Its bits, low word first.
    pub words: Vec<u32>,
    offset: usize,
}

impl UniformScalar {
    /// Gives this scalar another value in the setup that it came from. Words of another number
    /// than its own change nothing.
    pub fn write(&self, setup: &mut Setup, words: &[u32]) {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let buffer =
            setup.buffers.get_mut(&Slot { set: self.set, binding: self.binding, element: 0 });
        let place =
            buffer.and_then(|buffer| buffer.get_mut(self.offset..self.offset + bytes.len()));
        if let Some(place) = place.filter(|_| words.len() == self.words.len()) {
            place.copy_from_slice(&bytes);
        }
    }
}

/// Every 32-bit and 64-bit scalar of the module's uniform buffers. Storage buffers can change, so
/// they are left out. So are descriptor arrays and bindings that several variables share, where
/// a set and a binding do not name one block.
pub fn uniform_scalars(module: &Module, setup: &Setup) -> Result<Vec<UniformScalar>> {
    let interface = Interface::declared(module, setup)?;
    let mut scalars = Vec::new();
    for (&slot, bytes) in &setup.buffers {
        let bound: Vec<_> =
            interface.bindings.iter().filter(|binding| binding.holds(slot)).collect();
        if let [binding] = bound[..]
            && let Resource::UniformBuffer(layout) = &binding.resource
            && !binding.is_array
        {
            layout.0.visit(0, bytes.len(), &mut |leaf| {
                let bits = leaf.scalar.read(bytes, leaf.offset);
                let words = [bits as u32, (bits >> 32) as u32][..leaf.scalar.bytes / 4].to_vec();
                if !words.is_empty() {
                    let index = leaf.path.to_vec();
                    scalars.push(UniformScalar {
                        set: slot.set,
                        binding: slot.binding,
                        index,
                        words,
                        offset: leaf.offset,
                    });
                }
            });
        }
    }
    Ok(scalars)
}
