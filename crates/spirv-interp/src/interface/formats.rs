//! How each format stores a texel.

use half::f16;
use spirv_ir::spirv::ImageFormat;

use super::{Format, ScalarKind};
use crate::scalar::{mask, sign_extend};

/// What the bits of a channel mean.
#[derive(Clone, Copy, PartialEq)]
enum Number {
    /// One of fewer than 16 bits has the exponent of a 16-bit float, and no sign.
    Float,
    Unorm,
    Snorm,
    Uint,
    Int,
}

/// Each format, with its numbers and the bits of each channel, from the lowest bit on.
macro_rules! formats {
    ($($name:ident: $number:ident $widths:expr,)*) => {
        impl Format {
            /// The format that SPIR-V calls by this name, if there is one.
            pub fn from_spirv(format: ImageFormat) -> Option<Format> {
                match format {
                    $(ImageFormat::$name => Some(Format::$name),)*
                    _ => None,
                }
            }

            fn shape(self) -> (Number, &'static [u32]) {
                match self {
                    $(Format::$name => (Number::$number, &$widths),)*
                }
            }
        }
    };
}

formats! {
    Rgba32f: Float [32; 4], Rg32f: Float [32; 2], R32f: Float [32],
    Rgba16f: Float [16; 4], Rg16f: Float [16; 2], R16f: Float [16],
    R11fG11fB10f: Float [11, 11, 10],
    Rgba16: Unorm [16; 4], Rg16: Unorm [16; 2], R16: Unorm [16],
    Rgba8: Unorm [8; 4], Rg8: Unorm [8; 2], R8: Unorm [8],
    Rgb10A2: Unorm [10, 10, 10, 2],
    Rgba16Snorm: Snorm [16; 4], Rg16Snorm: Snorm [16; 2], R16Snorm: Snorm [16],
    Rgba8Snorm: Snorm [8; 4], Rg8Snorm: Snorm [8; 2], R8Snorm: Snorm [8],
    Rgba32ui: Uint [32; 4], Rg32ui: Uint [32; 2], R32ui: Uint [32],
    Rgba16ui: Uint [16; 4], Rg16ui: Uint [16; 2], R16ui: Uint [16],
    Rgba8ui: Uint [8; 4], Rg8ui: Uint [8; 2], R8ui: Uint [8],
    Rgb10a2ui: Uint [10, 10, 10, 2],
    Rgba32i: Int [32; 4], Rg32i: Int [32; 2], R32i: Int [32],
    Rgba16i: Int [16; 4], Rg16i: Int [16; 2], R16i: Int [16],
    Rgba8i: Int [8; 4], Rg8i: Int [8; 2], R8i: Int [8],
}

/// One channel of a format. Values are the bits of the 32-bit numbers that a shader sees.
#[derive(Clone, Copy)]
pub(crate) struct Channel {
    number: Number,
    width: u32,
}

impl Channel {
    /// How many steps lead from 0 to 1, if it is normalized.
    pub(crate) fn steps(self) -> Option<f64> {
        match self.number {
            Number::Unorm => Some(mask(self.width) as f64),
            Number::Snorm => Some(mask(self.width - 1) as f64),
            _ => None,
        }
    }

    /// The bits of its fraction, if it is a float.
    pub(crate) fn fraction_bits(self) -> Option<u32> {
        let bits = match self.width {
            32 => 23,
            16 => 10,
            unsigned => unsigned - 5,
        };
        (self.number == Number::Float).then_some(bits)
    }

    /// The distance between the two values that it can hold on either side of a float.
    pub(crate) fn spacing(self, value: f64) -> Option<f64> {
        /// That of the least normal float of 16 bits or fewer.
        const LEAST_EXPONENT: f64 = -14.0;
        let exponent = value.abs().log2().floor().max(LEAST_EXPONENT);
        let of_float = self.fraction_bits().map(|bits| (exponent - f64::from(bits)).exp2());
        of_float.or(self.steps().map(f64::recip))
    }

    /// What is left of a value once it is stored.
    pub(crate) fn keep(self, value: u32) -> u32 {
        self.decode(self.encode(value))
    }

    fn decode(self, stored: u32) -> u32 {
        let signed = sign_extend(stored.into(), self.width);
        let steps = self.steps().unwrap_or(1.0) as f32;
        match (self.number, self.width) {
            (Number::Uint, _) | (_, 32) => stored,
            (Number::Int, _) => signed as u32,
            (Number::Unorm, _) => (stored as f32 / steps).to_bits(),
            (Number::Snorm, _) => (signed as f32 / steps).max(-1.0).to_bits(),
            (Number::Float, 16) => f16::from_bits(stored as u16).to_f32().to_bits(),
            (Number::Float, _) => {
                f16::from_bits((stored << (15 - self.width)) as u16).to_f32().to_bits()
            }
        }
    }

    /// It rounds to the nearest value. The cast to an integer turns NaN into 0.
    fn encode(self, value: u32) -> u32 {
        let float = f32::from_bits(value);
        let steps = self.steps().unwrap_or(1.0) as f32;
        let in_steps = |least: f32| (float.clamp(least, 1.0) * steps).round_ties_even() as i32;
        let stored = match (self.number, self.width) {
            (Number::Uint | Number::Int, _) | (_, 32) => value,
            (Number::Unorm, _) => in_steps(0.0) as u32,
            (Number::Snorm, _) => in_steps(-1.0) as u32,
            (Number::Float, 16) => f16::from_f32(float).to_bits().into(),
            (Number::Float, _) => self.encode_unsigned_float(float.into()),
        };
        stored & mask(self.width) as u32
    }

    /// A negative number becomes 0, and one that is too large the largest that is finite.
    fn encode_unsigned_float(self, value: f64) -> u32 {
        let cut = |value: f64| u32::from(f16::from_f64(value.abs()).to_bits() >> (15 - self.width));
        if value <= 0.0 {
            return 0;
        }
        if !value.is_finite() {
            return cut(value);
        }
        let spacing = self.spacing(value).unwrap_or(1.0);
        cut((value / spacing).round_ties_even() * spacing).min(cut(f64::INFINITY) - 1)
    }
}

impl Format {
    /// The format that holds any four 32-bit values of a kind without loss.
    pub fn widest(kind: ScalarKind) -> Format {
        match kind {
            ScalarKind::Float => Format::Rgba32f,
            ScalarKind::Int => Format::Rgba32i,
            ScalarKind::Uint | ScalarKind::Bool => Format::Rgba32ui,
        }
    }

    pub(crate) fn channel(self, index: usize) -> Channel {
        let (number, widths) = self.shape();
        Channel { number, width: widths[index] }
    }

    /// The number of channels that are stored.
    pub fn channels(self) -> usize {
        self.shape().1.len()
    }

    /// What a shader reads and writes.
    pub fn kind(self) -> ScalarKind {
        match self.shape().0 {
            Number::Float | Number::Unorm | Number::Snorm => ScalarKind::Float,
            Number::Uint => ScalarKind::Uint,
            Number::Int => ScalarKind::Int,
        }
    }

    /// Whether a channel is a fraction from 0 or -1 to 1 in fixed steps.
    pub fn is_normalized(self) -> bool {
        self.steps().is_some()
    }

    /// How many of those steps lead from 0 to 1 in the first channel.
    pub fn steps(self) -> Option<f64> {
        self.channel(0).steps()
    }

    /// Whether its channels share bytes.
    pub fn is_packed(self) -> bool {
        !self.channel(0).width.is_multiple_of(8)
    }

    /// The size of a texel.
    pub fn texel_bytes(self) -> usize {
        self.shape().1.iter().sum::<u32>() as usize / 8
    }

    /// The texel at the start of `bytes` as a shader sees it: the bits of four 32-bit floats or
    /// integers. Missing channels read as 0, and a missing alpha as 1.
    pub fn decode(self, bytes: &[u8]) -> [u32; 4] {
        let one = if self.kind() == ScalarKind::Float { 1f32.to_bits() } else { 1 };
        let mut texel = [0, 0, 0, one];
        let mut padded = [0; 16];
        padded[..self.texel_bytes()].copy_from_slice(&bytes[..self.texel_bytes()]);
        let mut stored = u128::from_le_bytes(padded);
        for (index, value) in texel.iter_mut().enumerate().take(self.channels()) {
            let channel = self.channel(index);
            *value = channel.decode(stored as u32 & mask(channel.width) as u32);
            stored >>= channel.width;
        }
        texel
    }

    /// Stores a texel at the start of `bytes`, rounding to the nearest value.
    pub fn encode(self, texel: [u32; 4], bytes: &mut [u8]) {
        let mut stored = 0_u128;
        for index in (0..self.channels()).rev() {
            let channel = self.channel(index);
            stored = stored << channel.width | u128::from(channel.encode(texel[index]));
        }
        bytes[..self.texel_bytes()].copy_from_slice(&stored.to_le_bytes()[..self.texel_bytes()]);
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
