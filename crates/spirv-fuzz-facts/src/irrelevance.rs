//! Values and pointees that the results do not depend on.

use spirv_ir::{Id, Module};

use crate::Facts;

impl Facts {
    /// Records that a value does not matter. Refused for a pointer or an id with synonyms.
    pub fn add_irrelevant(&mut self, ir: &Module, id: Id) -> bool {
        let accepted = is_pointer(ir, id) == Some(false) && self.part(id.into()).is_none();
        self.irrelevant_ids.insert_if(accepted, id)
    }

    /// Whether a value does not matter: it was recorded so, or it is now defined in a dead block
    /// and is not a pointer.
    #[inline]
    pub fn is_irrelevant(&self, ir: &Module, id: Id) -> bool {
        self.irrelevant_ids.contains(id)
            || (ir.defining_block(id).is_some_and(|block| self.is_dead(ir, block))
                && is_pointer(ir, id) == Some(false))
    }

    /// The ids recorded as irrelevant, deleted ones included. Those of dead blocks are not listed.
    pub fn irrelevant_ids(&self) -> &[Id] {
        self.irrelevant_ids.as_slice()
    }

    /// Records that a pointee does not matter. Refused unless the id is a pointer without synonyms.
    pub fn add_irrelevant_pointee(&mut self, ir: &Module, pointer: Id) -> bool {
        let accepted = is_pointer(ir, pointer) == Some(true) && self.part(pointer.into()).is_none();
        self.irrelevant_pointees.insert_if(accepted, pointer)
    }

    /// Whether this very pointer was recorded. One derived from it gets nothing by itself.
    #[inline]
    pub fn has_irrelevant_pointee(&self, pointer: Id) -> bool {
        self.irrelevant_pointees.contains(pointer)
    }

    /// The pointers recorded as having an irrelevant pointee, deleted ones included.
    pub fn irrelevant_pointers(&self) -> &[Id] {
        self.irrelevant_pointees.as_slice()
    }
}

/// `None` if the id has no result type.
fn is_pointer(ir: &Module, id: Id) -> Option<bool> {
    Some(ir.is_pointer_type(ir.result_type(ir.def(id)?).non_zero()?))
}
