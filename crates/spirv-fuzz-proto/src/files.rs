//! Whole files: sequences in binary and JSON, and facts in JSON.

use std::io;

use prost::Message;
use prost::encoding::{DecodeContext, WireType, decode_key, encode_key, encode_varint, skip_field};
use serde::Serialize;

use crate::json::{self, JsonSequence};
use crate::{Fact, FactSequence, Step, Transformation, TransformationSequence};

/// No sequence may be longer.
pub const MAX_STEPS: usize = 1_000_000;
/// A message of two bytes can take hundreds in memory, so these are checked before decoding.
const MAX_BINARY_MIB: usize = 32;
const MAX_JSON_OBJECTS: usize = 4_000_000;

/// Why bytes are not a sequence or a list of facts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The protobuf encoding is broken.
    #[error("{0}")]
    Binary(String),
    /// The JSON is malformed or does not fit the schema.
    #[error("{0}")]
    Json(String),
    /// The step at this index, from 0, has no field that this version knows.
    #[error("transformation {0} is of no known kind")]
    UnknownKind(usize),
    /// There is too much of something.
    #[error("more than the limit of {limit} {unit}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What it counts, such as `steps`.
        unit: &'static str,
    },
}

fn within(limit: usize, amount: usize, unit: &'static str) -> Result<(), DecodeError> {
    if amount <= limit { Ok(()) } else { Err(DecodeError::TooLarge { limit, unit }) }
}

/// The number of fields in a message, up to the first that is broken or past the limit.
fn count_fields(mut bytes: &[u8]) -> usize {
    let skip_one = || {
        let (tag, wire_type) = decode_key(&mut bytes).ok()?;
        skip_field(wire_type, tag, &mut bytes, DecodeContext::default()).ok()
    };
    std::iter::from_fn(skip_one).take(MAX_STEPS + 1).count()
}

/// Reads a sequence in either form. An empty file is an empty sequence.
///
/// # Errors
/// If the bytes are neither form, a step is of an unknown kind, or the sequence is too large:
/// over [`MAX_STEPS`], 32 MiB in binary or 4,000,000 objects in JSON.
pub fn decode_sequence(bytes: &[u8]) -> Result<Vec<Step>, DecodeError> {
    let binary = || {
        within(MAX_BINARY_MIB, bytes.len().div_ceil(1 << 20), "MiB")?;
        within(MAX_STEPS, count_fields(bytes), "steps")?;
        TransformationSequence::decode(bytes)
            .map_err(|error| DecodeError::Binary(error.to_string()))
    };
    // A binary sequence starts with a line feed, and its next byte may well be a brace.
    let sequence = if bytes.trim_ascii_start().starts_with(b"{") {
        from_json(bytes)
            .or_else(|error| binary().ok().filter(|_| bytes[0] == b'\n').ok_or(error))?
    } else {
        binary()?
    };
    within(MAX_STEPS, sequence.transformation.len(), "steps")?;
    let known = |(index, step): (usize, Transformation)| {
        step.transformation.ok_or(DecodeError::UnknownKind(index))
    };
    sequence.transformation.into_iter().enumerate().map(known).collect()
}

/// The binary form of a sequence.
pub fn encode_sequence(steps: &[Step]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(steps.len() * 24);
    // This is a `TransformationSequence`, written without cloning the steps into one.
    for step in steps {
        encode_key(1, WireType::LengthDelimited, &mut bytes);
        encode_varint(step.encoded_len() as u64, &mut bytes);
        step.encode(&mut bytes);
    }
    bytes
}

/// The JSON form of a sequence. An enum value that the schema does not name is written as a
/// number, which [`decode_sequence`] refuses; no step with such a value applies.
pub fn sequence_to_json(steps: &[Step]) -> Vec<u8> {
    to_json(&JsonSequence(steps))
}

/// Writes what [`sequence_to_json`] gives, without holding all of it in memory.
///
/// # Errors
/// Those of the writer.
pub fn write_sequence_json(steps: &[Step], out: &mut dyn io::Write) -> io::Result<()> {
    json::write(&JsonSequence(steps), out)
}

/// Reads a facts file.
///
/// # Errors
/// If the JSON is malformed, has a key that the schema lacks, or has over 4,000,000 objects.
pub fn decode_facts(json: &[u8]) -> Result<Vec<Fact>, DecodeError> {
    Ok(from_json::<FactSequence>(json)?.fact)
}

/// The contents of a facts file.
pub fn facts_to_json(facts: &[Fact]) -> Vec<u8> {
    to_json(&FactSequence { fact: facts.to_vec() })
}

fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, DecodeError> {
    within(MAX_JSON_OBJECTS, json.iter().filter(|&&byte| byte == b'{').count(), "JSON objects")?;
    serde_json::from_slice(json).map_err(|error| DecodeError::Json(error.to_string()))
}

fn to_json(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    json::write(message, &mut bytes).expect("every field has a JSON form");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::steps::{AddSynonym, AddTypeStruct, MoveBlockDown};

    #[test]
    fn both_forms_round_trip() {
        let steps: Vec<Step> =
            vec![MoveBlockDown { block_id: 7 }.into(), MoveBlockDown::default().into()];
        assert_eq!(encode_sequence(&steps), [0x0a, 4, 0x0a, 2, 8, 7, 0x0a, 2, 0x0a, 0]);
        assert_eq!(decode_sequence(&encode_sequence(&steps)).unwrap(), steps);
        assert_eq!(decode_sequence(&sequence_to_json(&steps)).unwrap(), steps);
        assert_eq!(decode_sequence(b"").unwrap(), []);
    }

    #[test]
    fn a_binary_sequence_may_look_like_json() {
        let steps: Vec<Step> =
            vec![AddTypeStruct { fresh_id: 1, member_type_id: vec![2; 116] }.into()];
        let bytes = encode_sequence(&steps);
        assert_eq!(&bytes[..2], b"\n{");
        assert_eq!(decode_sequence(&bytes).unwrap(), steps);
    }

    #[test]
    fn json_takes_both_spellings_and_quoted_numbers_but_no_unknown_key() {
        let steps =
            decode_sequence(br#"{"transformation": [{"move_block_down": {"blockId": "7"}}]}"#);
        assert_eq!(steps.unwrap(), [MoveBlockDown { block_id: 7 }.into()]);
        assert!(decode_facts(br#"{"fakt": []}"#).unwrap_err().to_string().contains("fakt"));
    }

    #[test]
    fn an_unknown_enum_value_is_written_as_a_number() {
        let json = |synonym_type: i32| {
            let step = AddSynonym { synonym_type, ..AddSynonym::default() };
            String::from_utf8(sequence_to_json(&[step.into()])).unwrap()
        };
        assert!(json(2).contains(r#""synonymType": "MUL_ONE""#));
        assert!(json(99).contains(r#""synonymType": 99"#));
    }

    #[test]
    fn a_step_of_unknown_kind_is_an_error() {
        let error = decode_sequence(&[0x0a, 3, 0xfa, 0x7f, 0]).unwrap_err();
        assert_eq!(error.to_string(), "transformation 0 is of no known kind");
    }
}
