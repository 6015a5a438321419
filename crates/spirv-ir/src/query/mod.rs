//! Look-ups that the editor's indexes answer at once.

mod composites;
mod constants;
mod declarations;
mod decorations;
mod ids;
mod preamble;
mod summary;
mod types;

pub(crate) use declarations::declaration_key;
pub use decorations::{Decorated, MemberLayout};
pub use ids::Use;
pub use preamble::EntryPoint;
pub(crate) use preamble::Preamble;
pub use summary::{Contains, TypeSummary};
pub use types::{Numeric, NumericKind, Type};
