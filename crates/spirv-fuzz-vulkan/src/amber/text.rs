//! How a script writes shaders and values.

use spirv_interp::interface::{Format, Sampler, ScalarKind, Slot};
use spirv_ir::Module;

use crate::Error;

pub(super) fn cannot<T>(what: &str) -> Result<T, Error> {
    Err(Error::Amber(what.into()))
}

pub(super) fn name(what: &str, slot: Slot) -> String {
    format!("{what}_{}_{}_{}", slot.set, slot.binding, slot.element)
}

pub(super) fn shader(stage: &str, name: &str, module: &Module) -> String {
    let text = module.disassemble();
    // Amber ends a shader at these letters even inside a string, and would obey what follows.
    if !text.contains("END") {
        return format!(
            "SHADER {stage} {name} SPIRV-ASM TARGET_ENV spv{}\n{text}END\n",
            module.version()
        );
    }
    let bytes: Vec<String> = module.to_bytes().iter().map(|byte| format!("{byte:#04x}")).collect();
    // Amber loops for ever on white space after the last byte.
    let bytes = rows(&bytes, 16);
    format!(
        "SHADER {stage} {name} SPIRV-HEX TARGET_ENV spv{}\n{}END\n",
        module.version(),
        bytes.trim_end()
    )
}

pub(super) fn sampler(name: &str, sampler: Sampler) -> String {
    let filter = if sampler.linear { "linear" } else { "nearest" };
    let edge = if sampler.clamp { "clamp_to_edge" } else { "repeat" };
    format!(
        "SAMPLER {name} MAG_FILTER {filter} MIN_FILTER {filter} ADDRESS_MODE_U {edge} ADDRESS_MODE_V {edge} ADDRESS_MODE_W {edge}\n"
    )
}

pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.chunks(4).map(|word| word.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)))
}

pub(super) fn word_buffer(name: &str, ty: &str, bytes: &[u8]) -> String {
    let words: Vec<String> = words(bytes).map(|word| word.to_string()).collect();
    format!("BUFFER {name} DATA_TYPE {ty} DATA\n{}END\n", rows(&words, 8))
}

fn rows(values: &[String], width: usize) -> String {
    values.chunks(width).map(|row| format!("  {}\n", row.join(" "))).collect()
}

/// A float needs its point, and no exponent. `None` if it is not finite, which Amber cannot read.
pub(super) fn float(value: f32) -> Option<String> {
    let text = if value.fract() == 0.0 { format!("{value:.1}") } else { value.to_string() };
    value.is_finite().then_some(text)
}

/// Channels as Amber reads them. Those of a normalized format are counted in steps.
pub(super) fn channels(format: Format, texel: &[u32]) -> Option<String> {
    let channels = texel.iter().map(|&bits| match (format.kind(), format.steps()) {
        (_, Some(steps)) => {
            Some(((f64::from(f32::from_bits(bits)) * steps).round() as i32).to_string())
        }
        (ScalarKind::Float, _) => float(f32::from_bits(bits)),
        (ScalarKind::Int, _) => Some((bits as i32).to_string()),
        _ => Some(bits.to_string()),
    });
    Some(channels.collect::<Option<Vec<String>>>()?.join(" "))
}
