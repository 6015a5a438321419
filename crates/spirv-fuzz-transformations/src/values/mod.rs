//! Live code that rests on knowing a value or its range. A compiler that does not know it must keep the
//! code, and one that works it out must get it right.

mod call_with_known_result;
mod change_and_restore;
mod compute_known_value;
mod formula;
mod guard_by_range;
mod narrow_to_range;

pub use change_and_restore::FORMS as CHANGES;
pub use formula::{Input, number_of, simpler_steps, spell};
pub use guard_by_range::outcome;
pub use narrow_to_range::FORMS as NARROWINGS;
