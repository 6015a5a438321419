//! What a phi may take as a value.

use spirv_ir::Use;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;
use crate::rules::pointers::ancestry;

/// The block in which a used value must be available: for a phi, the paired parent.
pub(crate) fn block_of_use(ir: &Module, found: Use) -> Option<Block> {
    match (ir.op(found.user), found.operand) {
        (Op::Phi, Some(index)) => ir.block(ir.operand(found.user, index + 1)),
        _ => ir.block_of(found.user),
    }
}

impl State {
    /// Requires that a phi of `block` may take `value`, which must be available, on some edge.
    pub(crate) fn require_phi_value(
        &self,
        phi: Inst,
        block: Block,
        value: Id,
    ) -> Result<(), Rejection> {
        let ir = &self.ir;
        require!(ir.type_of(value) == Some(ir.result_type(phi)), "the value does not fit the phi");
        if !ir.is_pointer_type(ir.result_type(phi)) {
            return Ok(());
        }
        let variable_of = |pointer: Id| ir.def_with(ancestry(ir, pointer).last()?, Op::Variable);
        let is_tied_to_buffer = !ir.has_capability(Capability::VariablePointers)
            && matches!(ir.value_pointer(value), Some((StorageClass::StorageBuffer, _)));
        let changes_buffer = variable_of(value).is_some_and(|new| {
            ir.phi_pairs(phi).filter_map(|pair| variable_of(pair.0)).any(|old| old != new)
        });
        require!(
            !((is_tied_to_buffer && changes_buffer) || self.points_into_matrix(value)),
            "the phi cannot take that pointer"
        );
        self.require_mentionable(value, block)
    }

    /// The hazards of [`Self::require_phi_value`]. Where a logical pointer comes from cannot always
    /// be traced, so only one that the phi already takes is known to be allowed.
    pub(crate) fn flag_phi_value(&self, phi: Inst, value: Id, found: &mut Hazards) {
        found.flag(
            self.holds_logical_pointer(self.ir.result_type(phi))
                && self.ir.phi_pairs(phi).all(|pair| pair.0 != value),
            "a phi would take a new pointer",
        );
    }

    /// The hazard of using the value that a phi takes from `parent` in place of the phi. Synonyms
    /// count on all uses of the phi agreeing, but each use of an irrelevant id may change alone.
    pub(crate) fn flag_bypassed_phi(&self, phi: Inst, parent: Block, found: &mut Hazards) {
        found.flag(
            self.ir.phi_value(phi, parent).is_some_and(|value| self.is_irrelevant(value))
                && !self.is_irrelevant(self.ir.result(phi))
                && !self.is_dead(parent),
            "an irrelevant value would replace a relevant phi",
        );
    }
}
