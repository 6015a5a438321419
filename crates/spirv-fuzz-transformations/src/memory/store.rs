//! Stores a value where it cannot matter: in a dead block, or to an irrelevant pointee.

use spirv_fuzz_proto::steps::Store;
use spirv_ir::spirv::{Decoration, ExecutionModel, StorageClass};

use super::access::Access;
use super::pointers::unarrayed_pointee;
use crate::prelude::*;

/// Whether a plain store of a defined value through a pointer before `at` is sound.
pub fn can_store(state: &State, pointer: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        pointer,
        at,
        |access| require_target(state, access).and_then(|()| access.require_plain(state)),
        |access, found| access.flag_write(state, found),
    )
}

fn require_target(state: &State, access: &Access) -> Result<(), Rejection> {
    require!(
        state.is_dead(access.block) || state.facts.has_irrelevant_pointee(access.pointer),
        "the block is live and the pointee matters"
    );
    require!(!is_read_only(state, access), "the pointer is read-only");
    Ok(())
}

/// Stored sequences take a pointer into a `BufferBlock` to be read-only, unless it is to all of it.
fn is_read_only(state: &State, access: &Access) -> bool {
    use ExecutionModel::{AnyHitKHR, ClosestHitKHR};
    let ir = &state.ir;
    let is_class_read_only = match access.class {
        StorageClass::Input | StorageClass::PushConstant => true,
        StorageClass::UniformConstant | StorageClass::ShaderRecordBufferKHR => true,
        StorageClass::Uniform => {
            !ir.has_decoration(unarrayed_pointee(ir, access.pointer), Decoration::BufferBlock)
        }
        StorageClass::HitAttributeKHR => {
            access.runs_in(state, |model| matches!(model, AnyHitKHR | ClosestHitKHR))
        }
        _ => false,
    };
    is_class_read_only || ir.has_decoration(access.pointer, Decoration::NonWritable)
}

impl Transformation for Store {
    type Plan = Access;

    fn check(&self, state: &State) -> Result<Access, Rejection> {
        let (at, block) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let access = Access::new(state, Id(self.pointer_id), at)?;
        require_target(state, &access)?;
        require!(
            state.available_value(self.value_id, at)? == access.pointee,
            "the value is not of the pointee's type"
        );
        state.require_mentionable(Id(self.value_id), block)?;
        let sampled_image = state.ir.def_with(Id(self.value_id), Op::SampledImage);
        require!(
            sampled_image.is_none_or(|def| state.ir.block_of(def) == Some(block)),
            "a sampled image would be parted from its use"
        );
        if self.is_atomic {
            access.require_atomic(state, self.memory_scope_id, self.memory_semantics_id)?;
        } else {
            access.require_plain(state)?;
        }
        Ok(access)
    }

    fn hazards(&self, access: &Access, state: &State, found: &mut Hazards) {
        access.flag_write(state, found);
        state.flag_new_mention(Id(self.value_id), access.block, found);
        found.flag(
            !state.is_dead(access.block) && !state.is_known_defined(Id(self.value_id)),
            "an irrelevant pointee may become undefined",
        );
        if self.is_atomic {
            access.flag_atomic(state, found);
        }
    }

    fn apply(&self, access: Access, edit: &mut Edit) {
        let (place, pointer, value) = (Position::Before(access.at), self.pointer_id, self.value_id);
        if self.is_atomic {
            let operands = [pointer, self.memory_scope_id, self.memory_semantics_id, value];
            edit.insert_statement(place, Op::AtomicStore, &operands);
        } else {
            edit.insert_statement(place, Op::Store, &[pointer, value]);
        }
    }
}
