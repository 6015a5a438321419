//! Modules whose code can be donated.

use spirv_ir::{Module, VerifyError};

/// A module that functions are copied from. It is parsed and verified once.
#[derive(Clone, Debug)]
pub struct Donor {
    pub(crate) module: Module,
}

impl Donor {
    /// Verifies a module for use as a donor.
    pub fn new(module: Module) -> Result<Donor, VerifyError> {
        module.verify()?;
        Ok(Donor { module })
    }
}
