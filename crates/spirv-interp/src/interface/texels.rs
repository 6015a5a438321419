//! Reading and writing the texels of images.

use half::f16;
use spirv_ir::spirv::ImageFormat;

use super::{Format, Image, ScalarKind};

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    /// Stored as the shader sees it.
    Word(ScalarKind),
    Half,
    Unorm8,
}

impl Format {
    /// The format that SPIR-V calls by this name, if there is one.
    pub fn from_spirv(format: ImageFormat) -> Option<Format> {
        Some(match format {
            ImageFormat::Rgba32f => Format::Rgba32f,
            ImageFormat::Rgba32i => Format::Rgba32i,
            ImageFormat::Rgba32ui => Format::Rgba32ui,
            ImageFormat::Rgba16f => Format::Rgba16f,
            ImageFormat::Rgba8 => Format::Rgba8,
            ImageFormat::Rg32f => Format::Rg32f,
            ImageFormat::Rg16f => Format::Rg16f,
            ImageFormat::R32f => Format::R32f,
            ImageFormat::R32i => Format::R32i,
            ImageFormat::R32ui => Format::R32ui,
            ImageFormat::R16f => Format::R16f,
            ImageFormat::R8 => Format::R8,
            _ => return None,
        })
    }

    /// The format that holds any four 32-bit values of a kind without loss.
    pub(super) fn widest(kind: ScalarKind) -> Format {
        match kind {
            ScalarKind::Float => Format::Rgba32f,
            ScalarKind::Int => Format::Rgba32i,
            ScalarKind::Uint | ScalarKind::Bool => Format::Rgba32ui,
        }
    }

    fn channel(self) -> Channel {
        use Format::*;
        match self {
            Rgba32f | Rg32f | R32f => Channel::Word(ScalarKind::Float),
            Rgba32i | R32i => Channel::Word(ScalarKind::Int),
            Rgba32ui | R32ui => Channel::Word(ScalarKind::Uint),
            Rgba16f | Rg16f | R16f => Channel::Half,
            Rgba8 | R8 => Channel::Unorm8,
        }
    }

    /// The number of channels that are stored.
    pub fn channels(self) -> usize {
        use Format::*;
        match self {
            Rgba32f | Rgba32i | Rgba32ui | Rgba16f | Rgba8 => 4,
            Rg32f | Rg16f => 2,
            R32f | R32i | R32ui | R16f | R8 => 1,
        }
    }

    /// What a shader reads and writes.
    pub fn kind(self) -> ScalarKind {
        match self.channel() {
            Channel::Word(kind) => kind,
            Channel::Half | Channel::Unorm8 => ScalarKind::Float,
        }
    }

    /// Whether a channel is a fraction from 0 to 1 in fixed steps.
    pub fn is_normalized(self) -> bool {
        self.channel() == Channel::Unorm8
    }

    fn channel_bytes(self) -> usize {
        match self.channel() {
            Channel::Word(_) => 4,
            Channel::Half => 2,
            Channel::Unorm8 => 1,
        }
    }

    /// The size of a texel.
    pub fn texel_bytes(self) -> usize {
        self.channels() * self.channel_bytes()
    }

    /// The texel at the start of `bytes` as a shader sees it: the bits of four 32-bit floats or
    /// integers. Missing channels read as 0, and a missing alpha as 1.
    pub fn decode(self, bytes: &[u8]) -> [u32; 4] {
        let one = if self.kind() == ScalarKind::Float { 1f32.to_bits() } else { 1 };
        let mut texel = [0, 0, 0, one];
        let stored = bytes[..self.texel_bytes()].chunks_exact(self.channel_bytes());
        for (value, b) in texel.iter_mut().zip(stored) {
            *value = match self.channel() {
                Channel::Word(_) => u32::from_le_bytes([b[0], b[1], b[2], b[3]]),
                Channel::Half => f16::from_le_bytes([b[0], b[1]]).to_f32().to_bits(),
                Channel::Unorm8 => (f32::from(b[0]) / 255.0).to_bits(),
            };
        }
        texel
    }

    /// Stores a texel at the start of `bytes`, rounding to the nearest value.
    pub fn encode(self, texel: [u32; 4], bytes: &mut [u8]) {
        let stored = bytes[..self.texel_bytes()].chunks_exact_mut(self.channel_bytes());
        for (value, b) in texel.into_iter().zip(stored) {
            match self.channel() {
                Channel::Word(_) => b.copy_from_slice(&value.to_le_bytes()),
                Channel::Half => {
                    b.copy_from_slice(&f16::from_f32(f32::from_bits(value)).to_le_bytes())
                }
                Channel::Unorm8 => b[0] = unorm8(value),
            }
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The cast saturates, and turns NaN into 0.
fn unorm8(float_bits: u32) -> u8 {
    (f32::from_bits(float_bits) * 255.0).round_ties_even() as u8
}

impl Image {
    /// An image of zeros.
    pub fn new(format: Format, size: [u32; 3], layers: u32, levels: usize) -> Image {
        let mut image = Image { format, size, layers, levels: Vec::new() };
        image.levels = (0..levels).map(|level| vec![0; image.level_bytes(level)]).collect();
        image
    }

    /// The width, height and depth of a mip level.
    pub fn level_size(&self, level: usize) -> [u32; 3] {
        self.size.map(|extent| (extent >> level.min(31)).max(1))
    }

    /// The number of bytes that a mip level should have.
    pub fn level_bytes(&self, level: usize) -> usize {
        let extents = self.level_size(level).into_iter().chain([self.layers]);
        extents
            .fold(self.format.texel_bytes(), |bytes, extent| bytes.saturating_mul(extent as usize))
    }

    /// Where a texel starts in its level. The third coordinate is the depth or the layer.
    /// `None` if it lies outside the image.
    pub fn offset(&self, level: usize, [x, y, z]: [u32; 3]) -> Option<usize> {
        let [width, height, depth] = self.level_size(level).map(|extent| extent as usize);
        let [x, y, z] = [x, y, z].map(|coordinate| coordinate as usize);
        let inside = x < width && y < height && z < depth * self.layers as usize;
        let bytes = self.format.texel_bytes();
        let offset = inside.then(|| ((z * height + y) * width + x) * bytes)?;
        (offset + bytes <= self.levels.get(level)?.len()).then_some(offset)
    }

    /// A texel, as [`Format::decode`] gives it.
    pub fn texel(&self, level: usize, at: [u32; 3]) -> Option<[u32; 4]> {
        let offset = self.offset(level, at)?;
        Some(self.format.decode(&self.levels[level][offset..]))
    }

    /// Stores a texel, and says whether it lies inside the image.
    pub fn set_texel(&mut self, level: usize, at: [u32; 3], texel: [u32; 4]) -> bool {
        let Some(offset) = self.offset(level, at) else { return false };
        self.format.encode(texel, &mut self.levels[level][offset..]);
        true
    }

    /// The texels of the first level in memory order, each with its coordinates.
    pub fn texels(&self) -> impl Iterator<Item = ([u32; 3], [u32; 4])> + '_ {
        let [width, height, _] = self.level_size(0);
        let level = self.levels.first().map_or(&[][..], Vec::as_slice);
        (0..).zip(level.chunks_exact(self.format.texel_bytes())).map(move |(index, bytes)| {
            (
                [index % width, index / width % height, index / width / height],
                self.format.decode(bytes),
            )
        })
    }

    /// The first level as 8-bit RGBA, with its width and height. Layers and slices lie below one
    /// another. Floats are clamped to 0..1, and integers show their low byte.
    pub fn to_rgba8(&self) -> ([u32; 2], Vec<u8>) {
        let is_float = self.format.kind() == ScalarKind::Float;
        let pixels = self.texels().flat_map(|(_, texel)| {
            let mut pixel = texel.map(|value| if is_float { unorm8(value) } else { value as u8 });
            if self.format.channels() < 4 {
                pixel[3] = u8::MAX;
            }
            pixel
        });
        ([self.size[0], self.size[1] * self.size[2] * self.layers], pixels.collect())
    }
}
