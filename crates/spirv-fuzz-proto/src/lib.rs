//! The messages of sequence and fact files, compatible with spirv-fuzz from SPIRV-Tools.
//!
//! The messages are generated from `proto/spirv_fuzz.proto`. A sequence is handled as a list of
//! [`Step`]s; [`decode_sequence`] and [`encode_sequence`] turn one into a file and back.
//!
//! ```
//! use spirv_fuzz_proto::{Kind, Step, decode_sequence, encode_sequence, steps};
//!
//! let sequence: Vec<Step> = vec![steps::MoveBlockDown { block_id: 7 }.into()];
//! let read = decode_sequence(&encode_sequence(&sequence))?;
//! assert_eq!(read[0].kind(), Kind::MoveBlockDown);
//! match &read[0] {
//!     Step::MoveBlockDown(step) => assert_eq!(step.block_id, 7),
//!     other => panic!("{} was not written", other.kind()),
//! }
//! # Ok::<(), spirv_fuzz_proto::DecodeError>(())
//! ```
//!
//! # Stability
//!
//! - **Enums grow.** Any release may add kinds to [`Step`], [`Kind`] and [`KnownFact`], and values
//!   to the enums of the schema, so a `match` on one needs a `_` arm.
//! - **Messages do not.** A released message never gains, loses or renames a field, so it can be
//!   built and taken apart with all its fields spelt out. An older reader would skip a new field
//!   and replay something else, whereas it refuses a new kind; so what needs more is a new kind.
//! - Which version of `prost` the messages implement is not promised. Read and write files through
//!   the functions of this crate.

#[macro_use]
#[allow(missing_docs, clippy::all, reason = "generated")]
mod generated {
    include!("generated/messages.rs");
    include!("generated/json.rs");
    include!("generated/kinds.rs");
    include!("generated/ids.rs");
}
mod files;
mod ids;
mod json;
mod kind;

pub use files::{
    DecodeError, MAX_STEPS, decode_facts, decode_sequence, encode_sequence, facts_to_json,
    sequence_to_json, write_sequence_json,
};
pub use generated::*;
pub use kind::{Kind, steps};

/// One transformation, of a known kind. Each message of [`steps`] converts into it.
pub type Step = generated::transformation::Transformation;

/// A fact of a known kind.
pub type KnownFact = generated::fact::Fact;
