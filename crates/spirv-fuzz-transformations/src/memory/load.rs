//! Loads a value that nothing uses, plainly or atomically.

use spirv_fuzz_proto::steps::Load;

use super::access::Access;
use crate::prelude::*;

/// Whether a plain load from a pointer before `at` is sound.
pub fn can_load(state: &State, pointer: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        pointer,
        at,
        |access| access.require_plain(state),
        |access, found| access.flag_read(state, found),
    )
}

impl Transformation for Load {
    type Plan = Access;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Access, Rejection> {
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let access = Access::new(state, Id(self.pointer_id), at)?;
        if self.is_atomic {
            access.require_atomic(state, self.memory_scope_id, self.memory_semantics_id)?;
        } else {
            access.require_plain(state)?;
        }
        Ok(access)
    }

    fn hazards(&self, access: &Access, state: &State, found: &mut Hazards) {
        access.flag_read(state, found);
        if self.is_atomic {
            access.flag_atomic(state, found);
        }
    }

    fn apply(&self, access: Access, edit: &mut Edit) {
        let operands = [self.pointer_id, self.memory_scope_id, self.memory_semantics_id];
        let (op, count) = if self.is_atomic { (Op::AtomicLoad, 3) } else { (Op::Load, 1) };
        edit.value_before(access.at, op, access.pointee, self.fresh_id, &operands[..count]);
    }
}
