//! The inputs file, as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value;

use super::error::{InputsError, Result, closest, invalid};
use super::{Format, Slot, Style, Tolerance};

/// Version 2 adds buffers that are reached by their addresses. Under version 1, a pointer that the
/// file leaves out is a small integer like any other, and must stay one.
pub(super) const VERSION: i64 = 1;
pub(super) const ADDRESS_VERSION: i64 = 2;

/// What the user says about a run. [`Inputs::resolve`] generates the rest.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Inputs {
    version: i64,
    /// The seed of the values that are not given.
    pub seed: u64,
    /// The name of the entry point; the first one if `None`.
    pub entry_point: Option<String>,
    /// How far floats may differ and still be the same result.
    pub tolerance: Tolerance,
    /// The kind of values that are generated. No file sets this.
    #[serde(skip)]
    pub style: Style,
    pub(super) workgroups: Option<[u32; 3]>,
    pub(super) vertices: Option<u32>,
    pub(super) target: Target,
    pub(super) specializations: BTreeMap<String, Value>,
    pub(super) push_constants: Option<Value>,
    pub(super) buffer: Vec<BufferEntry>,
    addressed: Vec<AddressedEntry>,
    pub(super) image: Vec<ImageEntry>,
    pub(super) sampler: Vec<SamplerEntry>,
    pub(super) varyings: BTreeMap<String, Value>,
    pub(super) attributes: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Target {
    pub size: Option<[u32; 2]>,
    pub format: Option<Format>,
    pub formats: BTreeMap<String, Format>,
}

/// An entry that describes a descriptor.
pub(super) trait Entry {
    const TABLE: &'static str;
    fn slot(&self) -> Slot;
}

// Serde cannot both flatten a shared `Slot` into an entry and reject unknown keys.
macro_rules! entry {
    ($name:ident, $table:literal, { $($field:ident: $ty:ty),* $(,)? }) => {
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            #[serde(default)]
            set: u32,
            binding: u32,
            #[serde(default)]
            element: u32,
            $(#[serde(default)] pub $field: $ty,)*
        }

        impl Entry for $name {
            const TABLE: &'static str = $table;
            fn slot(&self) -> Slot {
                Slot { set: self.set, binding: self.binding, element: self.element }
            }
        }
    };
}

entry!(BufferEntry, "buffer", { length: Option<usize>, values: Option<Value> });
entry!(SamplerEntry, "sampler", { linear: bool, clamp: bool });
entry!(ImageEntry, "image", {
    format: Option<Format>,
    size: Option<Vec<u32>>,
    layers: Option<u32>,
    levels: Option<usize>,
    texels: Option<Value>,
});

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct AddressedEntry {
    number: u32,
    length: Option<usize>,
    values: Option<Value>,
}

pub(super) fn find<E: Entry>(entries: &[E], slot: Slot) -> Option<&E> {
    entries.iter().find(|entry| entry.slot() == slot)
}

impl Inputs {
    /// Reads the text of an inputs file.
    pub fn parse(text: &str) -> Result<Inputs> {
        // The version comes first: a newer file should not be blamed for its new keys.
        let table: toml::Table = toml::from_str(text).map_err(syntax_error)?;
        match table.get("version") {
            Some(&Value::Integer(VERSION | ADDRESS_VERSION)) => {}
            Some(other) => {
                return invalid(format!(
                    "version {other} is unknown; this program reads versions {VERSION} and {ADDRESS_VERSION}"
                ));
            }
            None => return invalid(format!("the file must start with `version = {VERSION}`")),
        }
        let mut inputs: Inputs = toml::from_str(text).map_err(syntax_error)?;
        if !(inputs.tolerance.absolute >= 0.0 && inputs.tolerance.relative >= 0.0) {
            return invalid("tolerance: it cannot be negative");
        }
        inputs.take_addressed()?;
        each_once(&inputs.buffer)?;
        each_once(&inputs.image)?;
        each_once(&inputs.sampler)?;
        Ok(inputs)
    }

    /// Without a file, the newest rules hold.
    pub(super) fn has_addresses(&self) -> bool {
        self.version != VERSION
    }

    /// Addressed buffers are resolved as other buffers are, at slots of their own.
    fn take_addressed(&mut self) -> Result<()> {
        for AddressedEntry { number, length, values } in std::mem::take(&mut self.addressed) {
            let slot = Slot::addressed(number);
            if !self.has_addresses() {
                return invalid(format!("[[addressed]] needs `version = {ADDRESS_VERSION}`"));
            } else if slot.address().is_none() {
                return invalid(format!("addressed: the number {number} is too large"));
            }
            self.buffer.push(BufferEntry {
                set: slot.set,
                binding: slot.binding,
                element: 0,
                length,
                values,
            });
        }
        Ok(())
    }
}

fn each_once<E: Entry>(entries: &[E]) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(entry.slot())) {
        Some(entry) => invalid(format!("the {} at {} is given twice", E::TABLE, entry.slot())),
        None => Ok(()),
    }
}

/// Serde quotes the unknown name and then the known ones, which is enough to suggest one.
fn syntax_error(error: toml::de::Error) -> InputsError {
    let mut text = error.to_string().trim_end().to_owned();
    let quoted: Vec<&str> = error.message().split('`').skip(1).step_by(2).collect();
    if error.message().starts_with("unknown")
        && let Some(close) = quoted.split_first().and_then(|(name, known)| closest(name, known))
    {
        text += &format!("; did you mean `{close}`?");
    }
    InputsError::Invalid(text)
}
