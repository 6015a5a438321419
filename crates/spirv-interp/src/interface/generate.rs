//! Values for what an inputs file leaves out.
//!
//! They aim to keep an arbitrary shader well defined. Integers may be counts, divisors or
//! indexes, so they are small and not zero. Floats may go into `pow`, `sqrt` or `acos`, so they
//! lie strictly between 0 and 1. Matrices may be inverted, so they are close to the identity.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Image, Inputs, Interface, Layout, Location, ScalarKind, ScalarType, Slot, StageScalar,
};

/// The kind of values to generate. Stored inputs files depend on what the default gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The numbers in buffers and push constants.
    pub numbers: Numbers,
    /// All texels of an image are the same, so that it does not matter which one a driver takes.
    pub has_flat_images: bool,
    /// There is one workgroup, however small it is, or a target of one quad.
    pub is_small: bool,
    /// Runtime arrays are 16 times as long, and images have a margin.
    pub is_roomy: bool,
}

/// The kind of numbers to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbers {
    /// Small positive integers, and floats between 0 and 1.
    #[default]
    Usual,
    /// The same, but an integer may be 0, which switches many things off.
    Switches,
    /// Integers up to 16, and floats between -4 and 4.
    Wide,
    /// Every other number is one at which arithmetic changes its ways, such as -1 or 2^31.
    Boundary,
}

/// Each input has a stream of its own, so that it does not depend on which others exist.
pub(super) enum Stream {
    Descriptor(Slot),
    PushConstants,
    Location(u32),
}

pub(super) struct Generator {
    rng: ChaCha8Rng,
    largest_integer: u32,
    style: Style,
    /// Whether pointers get addresses.
    has_addresses: bool,
    /// The descriptor or addressed buffer that is being filled.
    slot: Option<Slot>,
}

/// The largest integer that indexes every array of the interface, but at least 1.
pub(super) fn largest_integer(interface: &Interface) -> u32 {
    let buffers = interface.bindings.iter().filter_map(|binding| binding.resource.layout());
    let arrays = buffers.chain(&interface.push_constants).filter_map(|l| l.0.shortest_array());
    let descriptors = interface.bindings.iter().filter(|b| b.is_array).map(|b| b.count);
    let shortest = arrays.map(|length| length as u32).chain(descriptors).min();
    shortest.unwrap_or(u32::MAX).clamp(2, super::Binding::OPEN_LENGTH) - 1
}

impl Generator {
    pub(super) fn new(inputs: &Inputs, stream: Stream, largest_integer: u32) -> Generator {
        let name = match stream {
            Stream::Descriptor(Slot { set, binding, element }) => [0, set, binding, element],
            Stream::PushConstants => [1, 0, 0, 0],
            Stream::Location(location) => [2, location, 0, 0],
        };
        let bytes = inputs
            .seed
            .to_le_bytes()
            .into_iter()
            .chain(name.into_iter().flat_map(u32::to_le_bytes));
        let mut key = [0; 32];
        key.iter_mut().zip(bytes).for_each(|(to, from)| *to = from);
        let slot = if let Stream::Descriptor(slot) = stream { Some(slot) } else { None };
        Generator {
            rng: ChaCha8Rng::from_seed(key),
            largest_integer,
            style: inputs.style,
            has_addresses: inputs.has_addresses(),
            slot,
        }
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

    /// A number of a block, in the style that was asked for.
    fn number(&mut self, scalar: ScalarType) -> u64 {
        let is_float = scalar.kind == ScalarKind::Float;
        match self.style.numbers {
            Numbers::Switches if !is_float => {
                (self.rng.next_u32() % (self.largest_integer + 1)).into()
            }
            Numbers::Wide if is_float => scalar.float_bits(8.0 * self.fraction() - 4.0),
            Numbers::Wide => (self.rng.next_u32() % 17).into(),
            Numbers::Boundary if self.rng.next_u32().is_multiple_of(2) => self.boundary(scalar),
            _ => self.scalar(scalar),
        }
    }

    fn boundary(&mut self, scalar: ScalarType) -> u64 {
        let choice = self.rng.next_u32() as usize % 8;
        if scalar.kind == ScalarKind::Float {
            return scalar.float_bits([0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 255.0, -2048.0][choice]);
        }
        let ones = scalar.mask();
        [
            0,
            1,
            ones,
            ones - 1,
            ones >> 1,
            (ones >> 1) + 1,
            8 * scalar.bytes as u64 - 1,
            ones >> (4 * scalar.bytes),
        ][choice]
    }

    /// A list ends where it would point to itself.
    fn address(&self, number: u32) -> u64 {
        let target = Slot::addressed(number);
        target.address().filter(|_| self.slot != Some(target)).unwrap_or(0)
    }

    pub(super) fn block(&mut self, layout: &Layout, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        layout.0.visit(0, length, &mut |leaf| {
            let bits = match leaf.path {
                _ if self.has_addresses
                    && let Some(number) = leaf.points_to =>
                {
                    self.address(number)
                }
                [.., column, row] if leaf.in_matrix => {
                    leaf.scalar.float_bits(f64::from(column == row) + self.fraction() / 8.0)
                }
                _ => self.number(leaf.scalar),
            };
            leaf.scalar.write(&mut bytes, leaf.offset, bits);
        });
        bytes
    }

    pub(super) fn fill(&mut self, image: &mut Image) {
        let format = image.format;
        let mut colour = None;
        for texel in image.levels.iter_mut().flat_map(|l| l.chunks_exact_mut(format.texel_bytes()))
        {
            colour = colour.filter(|_| self.style.has_flat_images);
            let fresh = || [0; 4].map(|_| self.scalar(ScalarType::word(format.kind())) as u32);
            format.encode(*colour.get_or_insert_with(fresh), texel);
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
