//! Other places to keep the same values: variables, aggregates, workgroup memory, and pointers that are
//! values themselves.

mod demote_phi;
mod pack_variables;
mod pass_pointer_through;
mod pass_through_aggregate;
mod pass_through_workgroup;
mod promote_variable;

pub(crate) use demote_phi::{demote_phis, require_demotable};
pub use pack_variables::is_packable;
pub use pass_pointer_through::FORMS as POINTER_ROUTES;
pub use pass_through_aggregate::FORMS as AGGREGATES;
