//! The messages of sequence and fact files, compatible with spirv-fuzz from SPIRV-Tools.
//!
//! The messages are generated from `proto/spirv_fuzz.proto`. A sequence is handled as a list of
//! [`Step`]s; [`decode_sequence`] and [`encode_sequence`] turn one into a file and back.

#[macro_use]
#[allow(missing_docs, clippy::all, reason = "generated")]
mod generated {
    include!("generated/messages.rs");
    include!("generated/json.rs");
    include!("generated/kinds.rs");
}
mod files;
mod kind;

pub use files::{
    DecodeError, MAX_STEPS, decode_facts, decode_sequence, encode_sequence, facts_to_json,
    sequence_to_json,
};
pub use generated::*;
pub use kind::{Kind, steps};

/// One transformation, of a known kind. Each message of [`steps`] converts into it.
pub type Step = generated::transformation::Transformation;

/// A fact of a known kind.
pub type KnownFact = generated::fact::Fact;
