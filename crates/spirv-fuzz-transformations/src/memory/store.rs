//! Stores a value where it cannot matter: in a dead block, or to an irrelevant pointee.

use spirv_fuzz_proto::steps::Store;
use spirv_ir::spirv::{Decoration, ExecutionModel, StorageClass};

use super::access::Access;
use crate::prelude::*;
use crate::rules::buffers::unarrayed_pointee;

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
        let place = Position::Before(access.at);
        let pointer = self.pointer_id;
        let value = self.value_id;
        if self.is_atomic {
            let operands = [pointer, self.memory_scope_id, self.memory_semantics_id, value];
            edit.insert_statement(place, Op::AtomicStore, &operands);
        } else {
            edit.insert_statement(place, Op::Store, &[pointer, value]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn store(case: &Case, pointer: &str, value: &str, before: &str) -> Store {
        let pointer_id = case.id(pointer);
        let value_id = case.id(value);
        Store {
            pointer_id,
            value_id,
            instruction_to_insert_before: case.at(before),
            ..Store::default()
        }
    }

    fn variables() -> Case {
        shader(
            "; needs %int_4 %int_256
             %undefined = OpUndef %int
             %shared = OpVariable %ptr_Workgroup_int Workgroup",
            "%real = OpVariable %ptr_Function_int Function
             %spare = OpVariable %ptr_Function_int Function %int_0",
        )
        .irrelevant_pointee("spare shared")
    }

    #[test]
    fn where_it_cannot_matter() {
        let mut case = variables();
        case.applies("example", store(&case, "real", "int_4", DEAD));
        case.applies("irrelevant_pointee", store(&case, "spare", "int_4", LIVE));
        case.step(store(&case, "shared", "undefined", DEAD));
    }

    #[test]
    fn rejections() {
        let case = variables();
        case.rejects(
            store(&case, "real", "int_4", LIVE),
            "the block is live and the pointee matters",
        );
        case.rejects(store(&case, "real", "true", DEAD), "the value is not of the pointee's type");
        case.rejects(store(&case, "real", "main", DEAD), "the id is not a value");
        let case = shader(OLD_BUFFER, "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0");
        case.rejects(store(&case, "first", "int_0", DEAD), "the pointer is read-only");
    }

    #[test]
    fn hazards() {
        let case = variables();
        case.hazard(
            store(&case, "spare", "undefined", LIVE),
            "an irrelevant pointee may become undefined",
        );
        case.hazard(store(&case, "shared", "int_4", LIVE), "another invocation may use the memory");
        let memory_scope_id = case.id("int_4");
        let memory_semantics_id = case.id("int_256");
        case.hazard(
            Store {
                is_atomic: true,
                memory_scope_id,
                memory_semantics_id,
                ..store(&case, "shared", "int_4", DEAD)
            },
            "Vulkan does not allow that atomic access",
        );
        let case = shader(
            &format!("{BUFFER}\nOpMemberDecorate %block 0 NonWritable"),
            "%first = OpAccessChain %ptr_StorageBuffer_int %buffer %int_0",
        );
        case.hazard(store(&case, "first", "int_0", DEAD), "the memory may not be writable");
        let case = helper("Pure").irrelevant_pointee("global");
        case.hazard(
            store(&case, "global", "int_0", "body/Return"),
            "a function is declared Pure or Const",
        );
    }

    #[test]
    fn images_are_not_stored() {
        let case = shader(
            "%image = OpTypeImage %float 2D 0 0 0 2 R32f
             %bound = OpVariable %ptr_UniformConstant_image UniformConstant",
            "%local = OpVariable %ptr_Function_image Function
             %handle = OpLoad %image %bound",
        );
        case.rejects(store(&case, "bound", "handle", DEAD), "the pointer is read-only");
        case.hazard(
            store(&case, "local", "handle", DEAD),
            "the object cannot be accessed as a whole",
        );
    }

    #[test]
    fn shader_records_and_the_attributes_of_a_hit_are_read_only() {
        for model in ["AnyHitKHR", "ClosestHitKHR"] {
            let case = ray_stage(model);
            for pointer in ["hit", "field"] {
                case.rejects(store(&case, pointer, "int_0", DEAD), "the pointer is read-only");
            }
        }
        let mut case = ray_stage("IntersectionKHR");
        case.step(store(&case, "hit", "int_0", DEAD));
    }

    #[test]
    fn texels_and_device_addresses_take_no_plain_store() {
        let case = texel();
        case.hazard(
            store(&case, "texel", "int_0", DEAD),
            "the object cannot be accessed as a whole",
        );
        let case = device_address("; needs %int_0");
        case.rejects(store(&case, "address", "int_0", DEAD), "the access would need an alignment");
    }
}
