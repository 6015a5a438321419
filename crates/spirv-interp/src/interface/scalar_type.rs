//! Numbers as they lie in memory and as they are written in text.

use std::fmt;

use spirv_ir::{Id, Module, Type};
use toml::Value;

use super::error::{Result, invalid};
use crate::scalar::{float_from_bits, float_to_bits, mask, sign_extend};

/// How the bits of a scalar are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScalarKind {
    /// Zero is false. Only specialization constants are booleans.
    Bool,
    /// A signed integer.
    Int,
    /// An unsigned integer.
    Uint,
    /// An IEEE 754 float.
    Float,
}

/// The type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScalarType {
    /// How the bits are read.
    pub kind: ScalarKind,
    /// The size: 1, 2, 4 or 8.
    pub bytes: usize,
}

impl ScalarType {
    pub(super) const fn word(kind: ScalarKind) -> ScalarType {
        ScalarType { kind, bytes: 4 }
    }

    pub(super) fn of(module: &Module, ty: Id) -> Option<ScalarType> {
        let (kind, width) = match module.ty(ty) {
            Type::Bool => (ScalarKind::Bool, 32),
            Type::Int { width: width @ (8 | 16 | 32 | 64), signed } => {
                (if signed { ScalarKind::Int } else { ScalarKind::Uint }, width)
            }
            Type::Float { width: width @ (16 | 32 | 64), encoded: false } => {
                (ScalarKind::Float, width)
            }
            _ => return None,
        };
        Some(ScalarType { kind, bytes: width as usize / 8 })
    }

    fn width(self) -> u32 {
        8 * self.bytes as u32
    }

    pub(super) fn mask(self) -> u64 {
        mask(self.width())
    }

    pub(super) fn read(self, memory: &[u8], offset: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..self.bytes].copy_from_slice(&memory[offset..offset + self.bytes]);
        u64::from_le_bytes(bytes)
    }

    pub(super) fn write(self, memory: &mut [u8], offset: usize, bits: u64) {
        memory[offset..offset + self.bytes].copy_from_slice(&bits.to_le_bytes()[..self.bytes]);
    }

    pub(super) fn float(self, bits: u64) -> f64 {
        float_from_bits(bits, self.width())
    }

    pub(super) fn float_bits(self, value: f64) -> u64 {
        float_to_bits(value, self.width())
    }

    fn signed(self, bits: u64) -> i64 {
        sign_extend(bits, self.width())
    }

    /// The value, in the fewest digits that identify it.
    pub(super) fn show(self, bits: u64) -> String {
        match self.kind {
            ScalarKind::Bool => (bits != 0).to_string(),
            ScalarKind::Int => self.signed(bits).to_string(),
            ScalarKind::Uint => bits.to_string(),
            ScalarKind::Float if self.float(bits).is_nan() => "nan".into(),
            ScalarKind::Float if self.bytes == 8 => format!("{:?}", self.float(bits)),
            ScalarKind::Float => format!("{:?}", self.float(bits) as f32),
        }
    }

    /// TOML that [`Self::parse`] turns back into exactly these bits.
    pub(super) fn literal(self, bits: u64) -> String {
        let text = self.show(bits);
        let is_exact = match self.kind {
            ScalarKind::Float => text
                .parse()
                .is_ok_and(|value: f64| !value.is_nan() && self.float_bits(value) == bits),
            ScalarKind::Uint => i64::try_from(bits).is_ok(),
            ScalarKind::Int | ScalarKind::Bool => true,
        };
        if is_exact { text } else { format!("\"{bits:#x}\"") }
    }

    /// The bits of a number, or of a string that gives them in hexadecimal.
    pub(super) fn parse(self, value: &Value) -> Result<u64> {
        let bits = match (self.kind, value) {
            (ScalarKind::Bool, &Value::Boolean(value)) => Some(value.into()),
            (ScalarKind::Bool, _) => None,
            (ScalarKind::Float, &Value::Integer(value)) => self.finite(value as f64),
            (ScalarKind::Float, &Value::Float(value)) => self.finite(value),
            (ScalarKind::Uint, &Value::Integer(value)) => u64::try_from(value).ok(),
            (ScalarKind::Int, &Value::Integer(value)) => {
                Some(value as u64 & self.mask()).filter(|&bits| self.signed(bits) == value)
            }
            (_, Value::String(text)) => {
                text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok())
            }
            _ => None,
        };
        match bits.filter(|&bits| bits <= self.mask()) {
            Some(bits) => Ok(bits),
            None if value.is_array() || value.is_table() => {
                invalid(format!("expected one {self}, found a whole {}", value.type_str()))
            }
            None => invalid(format!("{value} is not a value of type {self}")),
        }
    }

    /// `None` if a finite value is too large for the type.
    fn finite(self, value: f64) -> Option<u64> {
        Some(self.float_bits(value))
            .filter(|&bits| self.float(bits).is_finite() == value.is_finite())
    }
}

impl fmt::Display for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.kind {
            ScalarKind::Bool => return f.write_str("bool"),
            ScalarKind::Int => "int",
            ScalarKind::Uint => "uint",
            ScalarKind::Float => "float",
        };
        write!(f, "{name}{}", self.width())
    }
}
