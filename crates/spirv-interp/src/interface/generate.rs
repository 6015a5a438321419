//! Values for what an inputs file leaves out.
//!
//! They aim to keep an arbitrary shader well defined. Integers may be counts, divisors or
//! indexes, so they are small and not zero. Floats may go into `pow`, `sqrt` or `acos`, so they
//! lie strictly between 0 and 1. Matrices may be inverted, so they are close to the identity.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::resources::OPEN_ARRAY_LENGTH;
use super::{Image, Interface, Layout, Location, ScalarKind, ScalarType, Slot, StageScalar};

/// Each input has a stream of its own, so that it does not depend on which others exist.
pub(super) enum Stream {
    Descriptor(Slot),
    PushConstants,
    Location(u32),
}

pub(super) struct Generator {
    rng: ChaCha8Rng,
    largest_integer: u32,
}

/// The largest integer that indexes every array of the interface, but at least 1.
pub(super) fn largest_integer(interface: &Interface) -> u32 {
    let buffers = interface.bindings.iter().filter_map(|binding| binding.resource.layout());
    let arrays = buffers.chain(&interface.push_constants).filter_map(|l| l.0.shortest_array());
    let descriptors = interface.bindings.iter().filter(|b| b.is_array).map(|b| b.count);
    let shortest = arrays.map(|length| length as u32).chain(descriptors).min();
    shortest.unwrap_or(u32::MAX).clamp(2, OPEN_ARRAY_LENGTH) - 1
}

impl Generator {
    pub(super) fn new(seed: u64, stream: Stream, largest_integer: u32) -> Generator {
        let name = match stream {
            Stream::Descriptor(Slot { set, binding, element }) => [0, set, binding, element],
            Stream::PushConstants => [1, 0, 0, 0],
            Stream::Location(location) => [2, location, 0, 0],
        };
        let bytes =
            seed.to_le_bytes().into_iter().chain(name.into_iter().flat_map(u32::to_le_bytes));
        let mut key = [0; 32];
        key.iter_mut().zip(bytes).for_each(|(to, from)| *to = from);
        Generator { rng: ChaCha8Rng::from_seed(key), largest_integer }
    }

    /// An odd multiple of 1/256: exact in every float type, and never on a texel's edge.
    fn fraction(&mut self) -> f64 {
        f64::from(25 + 2 * (self.rng.next_u32() % 104)) / 256.0
    }

    fn scalar(&mut self, scalar: ScalarType) -> u64 {
        match scalar.kind {
            ScalarKind::Float => scalar.float_bits(self.fraction()),
            _ => (1 + self.rng.next_u32() % self.largest_integer).into(),
        }
    }

    pub(super) fn block(&mut self, layout: &Layout, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        layout.0.visit(0, length, &mut |leaf| {
            let bits = match leaf.path {
                [.., column, row] if leaf.in_matrix => {
                    leaf.scalar.float_bits(f64::from(column == row) + self.fraction() / 8.0)
                }
                _ => self.scalar(leaf.scalar),
            };
            leaf.scalar.write(&mut bytes, leaf.offset, bits);
        });
        bytes
    }

    pub(super) fn fill(&mut self, image: &mut Image) {
        let format = image.format;
        for texel in image.levels.iter_mut().flat_map(|l| l.chunks_exact_mut(format.texel_bytes()))
        {
            format
                .encode([0; 4].map(|_| self.scalar(ScalarType::word(format.kind())) as u32), texel);
        }
    }

    pub(super) fn location(&mut self, scalars: &[&StageScalar]) -> Location {
        let mut location = [0; 4];
        for scalar in scalars {
            scalar.write(&mut location, self.scalar(scalar.stored()));
        }
        location
    }
}
