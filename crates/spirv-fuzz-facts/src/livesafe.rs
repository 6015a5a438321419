//! Functions that can be called from anywhere: they end soon, stay in bounds, and change nothing
//! that matters.

use spirv_ir::{Function, Id, Module};

use crate::Facts;

impl Facts {
    /// Records that a function is livesafe. Refused for an entry point or any other id.
    pub fn add_livesafe(&mut self, ir: &Module, id: Id) -> bool {
        let accepted = ir.function(id).is_some_and(|function| !ir.is_entry_point(function));
        self.livesafe_functions.insert_if(accepted, id)
    }

    /// Whether a function is known to be livesafe.
    pub fn is_livesafe(&self, ir: &Module, function: Function) -> bool {
        self.livesafe_functions.contains(ir.function_id(function))
    }

    /// The ids recorded as livesafe functions.
    pub fn livesafe_ids(&self) -> &[Id] {
        self.livesafe_functions.as_slice()
    }
}
