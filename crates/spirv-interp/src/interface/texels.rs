//! Reading and writing the texels of images.

use super::{Format, Image, ScalarKind};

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
