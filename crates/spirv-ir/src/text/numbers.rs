//! Literals whose form depends on a type.

use spirv::{FPEncoding, Op};

#[derive(Clone, Copy)]
pub(super) enum NumberType {
    Int { width: u32, signed: bool },
    Float(FloatFormat),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct FloatFormat {
    exponent: u32,
    fraction: u32,
}

pub(super) const U32: NumberType = NumberType::Int { width: 32, signed: false };
pub(super) const F32: FloatFormat = FloatFormat { exponent: 8, fraction: 23 };
const F64: FloatFormat = FloatFormat { exponent: 11, fraction: 52 };
const E4M3: FloatFormat = FloatFormat { exponent: 4, fraction: 3 };

impl NumberType {
    pub(super) fn declared_by(op: Op, operands: &[u32]) -> Option<NumberType> {
        let float = |exponent: u32, fraction: u32| {
            Some(NumberType::Float(FloatFormat { exponent, fraction }))
        };
        match (op, operands) {
            (Op::TypeInt, &[width @ 1..=64, signed]) => {
                Some(NumberType::Int { width, signed: signed != 0 })
            }
            (Op::TypeFloat, [16]) => float(5, 10),
            (Op::TypeFloat, [32]) => Some(NumberType::Float(F32)),
            (Op::TypeFloat, [64]) => Some(NumberType::Float(F64)),
            (Op::TypeFloat, &[_, encoding]) => match FPEncoding::from_u32(encoding)? {
                FPEncoding::BFloat16KHR => float(8, 7),
                FPEncoding::Float8E4M3EXT => Some(NumberType::Float(E4M3)),
                FPEncoding::Float8E5M2EXT => float(5, 2),
            },
            _ => None,
        }
    }

    fn width(self) -> u32 {
        match self {
            NumberType::Int { width, .. } => width,
            NumberType::Float(format) => 1 + format.exponent + format.fraction,
        }
    }

    pub(super) fn parse(self, text: &str) -> Option<Vec<u32>> {
        let bits = match self {
            NumberType::Int { width, signed } => parse_int(text, width, signed)?,
            NumberType::Float(format) => format.parse(text)?,
        };
        Some([bits as u32, (bits >> 32) as u32][..self.width().div_ceil(32) as usize].to_vec())
    }

    /// `None` if no text would give these words back, as when unused bits are set.
    pub(super) fn format(self, words: &[u32]) -> Option<String> {
        let bits = crate::bits_from_words(words);
        let text = match self {
            NumberType::Int { signed: false, .. } => bits.to_string(),
            NumberType::Int { width, signed: true } => sign_extend(bits, width).to_string(),
            NumberType::Float(format) => format.format(bits),
        };
        (self.parse(&text)? == words).then_some(text)
    }
}

fn sign_extend(bits: u64, width: u32) -> i64 {
    ((bits << (64 - width)) as i64) >> (64 - width)
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn hex_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// Hexadecimal gives a bit pattern, so it may set the sign bit of a signed type.
fn parse_int(text: &str, width: u32, signed: bool) -> Option<u64> {
    let (negative, digits) = split_sign(text);
    let hex = hex_digits(digits);
    let magnitude =
        hex.map_or_else(|| digits.parse::<u64>(), |hex| u64::from_str_radix(hex, 16)).ok()?;
    let fits = match (signed, negative) {
        (false, true) => magnitude == 0,
        (true, true) => magnitude <= 1 << (width - 1),
        (true, false) if hex.is_none() => magnitude < 1 << (width - 1),
        (_, false) => magnitude <= u64::MAX >> (64 - width),
    };
    let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
    fits.then_some(if signed { sign_extend(bits, width) as u64 } else { bits })
}

impl FloatFormat {
    fn bias(self) -> i64 {
        (1 << (self.exponent - 1)) - 1
    }

    /// E4M3 has no infinity, and gives up only its last magnitude for a NaN.
    fn is_finite(self, magnitude: u64) -> bool {
        if self == E4M3 { magnitude != 0x7F } else { self.fields(magnitude).1 <= 2 * self.bias() }
    }

    /// The sign, the biased exponent and the fraction.
    fn fields(self, bits: u64) -> (bool, i64, u64) {
        let exponent = (bits >> self.fraction) & ((1 << self.exponent) - 1);
        (
            bits >> (self.exponent + self.fraction) & 1 == 1,
            exponent as i64,
            bits & ((1 << self.fraction) - 1),
        )
    }

    fn parse(self, text: &str) -> Option<u64> {
        let (negative, digits) = split_sign(text);
        if digits.starts_with(['+', '-']) {
            return None;
        }
        let magnitude = if let Some(hex) = hex_digits(digits) {
            self.parse_hex(hex)?
        } else if self == F64 {
            digits.parse::<f64>().ok().filter(|value| value.is_finite())?.to_bits()
        } else {
            let value = digits.parse::<f32>().ok().filter(|value| value.is_finite())?;
            let (_, exponent, fraction) = F64.fields(f64::from(value).to_bits());
            let significand = if value == 0.0 { 0 } else { fraction | 1 << 52 };
            let bits = self.encode(significand, exponent - F64.bias() - 52);
            bits.filter(|&bits| self.is_finite(bits))?
        };
        Some(magnitude | u64::from(negative) << (self.exponent + self.fraction))
    }

    /// Infinities and NaNs are written with the exponent one past the largest finite one.
    fn parse_hex(self, text: &str) -> Option<u64> {
        let (digits, power) = text.split_once(['p', 'P'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let significand = u64::from_str_radix(&format!("0{whole}{fraction}"), 16).ok()?;
        self.encode(significand, i64::from(power.parse::<i32>().ok()?) - 4 * fraction.len() as i64)
    }

    /// Encodes `significand * 2^power`, rounding towards zero.
    fn encode(self, significand: u64, power: i64) -> Option<u64> {
        let Some(top) = significand.checked_ilog2() else { return Some(0) };
        let exponent = (power + i64::from(top) + self.bias()).max(1);
        let shift = power - (exponent - self.bias() - i64::from(self.fraction));
        let aligned = if shift >= 0 {
            significand << shift
        } else {
            significand.checked_shr(shift.unsigned_abs().min(64) as u32).unwrap_or(0)
        };
        // The leading bit of a normal number carries into the exponent.
        (exponent < 1 << self.exponent).then(|| ((exponent as u64 - 1) << self.fraction) + aligned)
    }

    fn format(self, bits: u64) -> String {
        let (negative, exponent, mut fraction) = self.fields(bits);
        let is_zero = exponent == 0 && fraction == 0;
        let is_plain = is_zero || (1..=2 * self.bias()).contains(&exponent);
        let decimal = match self {
            F32 if is_plain => Some(format!("{:?}", f32::from_bits(bits as u32))),
            F64 if is_plain => Some(format!("{:?}", f64::from_bits(bits))),
            _ => None,
        };
        if let Some(decimal) = decimal {
            return decimal.strip_suffix(".0").unwrap_or(&decimal).to_owned();
        }
        let sign = if negative { "-" } else { "" };
        if is_zero {
            return format!("{sign}0x0p+0");
        }
        let mut power = exponent - self.bias();
        if exponent == 0 {
            let shift = self.fraction - fraction.ilog2();
            fraction = (fraction << shift) & ((1 << self.fraction) - 1);
            power += 1 - i64::from(shift);
        }
        let digits = self.fraction.div_ceil(4) as usize;
        let number = format!("1.{:0digits$x}", fraction << (digits as u32 * 4 - self.fraction));
        format!("{sign}0x{}p{power:+}", number.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_float_has_a_text() {
        let half = NumberType::declared_by(Op::TypeFloat, &[16]).unwrap();
        assert!((0..=0xFFFF).all(|bits| half.format(&[bits]).is_some()));
        assert_eq!(half.parse("1.5"), Some(vec![0x3E00]));
    }

    #[test]
    fn special_floats_are_hexadecimal() {
        let texts = [f32::INFINITY, f32::NAN, f32::from_bits(1), -0.0, 0.1]
            .map(|value| NumberType::Float(F32).format(&[value.to_bits()]).unwrap());
        assert_eq!(texts, ["0x1p+128", "0x1.8p+128", "0x1p-149", "-0", "0.1"]);
    }

    #[test]
    fn decimal_floats_must_fit() {
        let half = NumberType::declared_by(Op::TypeFloat, &[16]).unwrap();
        assert_eq!(half.parse("65504"), Some(vec![0x7BFF]));
        assert_eq!([half.parse("70000"), half.parse("--1")], [None, None]);
        let byte = NumberType::Float(E4M3);
        assert_eq!([byte.parse("448"), byte.parse("480")], [Some(vec![0x7E]), None]);
    }

    #[test]
    fn integers_must_fit() {
        let short = NumberType::Int { width: 16, signed: true };
        assert_eq!(short.parse("0xFFFF"), Some(vec![u32::MAX]));
        assert_eq!(short.parse("-32768"), Some(vec![0xFFFF_8000]));
        assert_eq!(short.parse("32768"), None);
        assert_eq!(U32.parse("-1"), None);
    }
}
