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
        |access| access.require_loadable(state),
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
            access.require_loadable(state)?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn load(case: &Case, pointer: &str, before: &str) -> Load {
        let pointer_id = case.id(pointer);
        let instruction_to_insert_before = case.at(before);
        Load { fresh_id: 100, pointer_id, instruction_to_insert_before, ..Load::default() }
    }

    fn atomic(case: &Case, pointer: &str, scope: &str, semantics: &str) -> Load {
        let memory_scope_id = case.id(scope);
        let memory_semantics_id = case.id(semantics);
        Load { is_atomic: true, memory_scope_id, memory_semantics_id, ..load(case, pointer, DEAD) }
    }

    #[test]
    fn plain_and_atomic() {
        let mut case = helper("None");
        case.applies("example", load(&case, "local", "body/Return"));
        let mut case = shader(
            OLD_BUFFER,
            "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0\n; needs %int_4",
        );
        case.applies("atomic", atomic(&case, "first", "int_4", "int_0"));
    }

    #[test]
    fn rejections() {
        let case = shader(
            BUFFER,
            "%nowhere = OpUndef %ptr_StorageBuffer_int\n%first = OpAccessChain %ptr_StorageBuffer_int %buffer %int_0",
        );
        case.rejects(load(&case, "main", LIVE), "the id is not a pointer");
        case.rejects(load(&case, "nowhere", LIVE), "the pointer is null or undefined");
        case.rejects(load(&case, "first", "first"), "the value is not available there");
        case.rejects(load(&case, "first", "first/Load"), "the instruction is not there");
        case.rejects(load(&case, "buffer", DEAD), "the pointee has no fixed size");
        let case = shader(SHORT_BUFFER, "");
        case.rejects(load(&case, "buffer", DEAD), "the type is only for storage");
        let case = device_address("");
        case.rejects(load(&case, "address", DEAD), "the access would need an alignment");
    }

    #[test]
    fn a_global_must_be_within_reach() {
        let case = shader("%input = OpVariable %ptr_Input_int Input", "");
        case.rejects(load(&case, "input", DEAD), "an entry point cannot use the variable");
        let case = shader(OLD_BUFFER, "");
        case.hazard(load(&case, "buffer", DEAD), "an entry point did not use the variable before");
    }

    #[test]
    fn atomics_are_limited() {
        let case = shader(
            &format!(
                "{OLD_BUFFER}\n; needs %int_0 %int_4 %int_256\n%shared = OpVariable %ptr_Workgroup_int Workgroup"
            ),
            "%local = OpVariable %ptr_Function_int Function",
        );
        case.rejects(atomic(&case, "shared", "int_0", "int_256"), "the scope is not Invocation");
        case.rejects(
            atomic(&case, "shared", "int_4", "int_0"),
            "the semantics are not those of the storage class",
        );
        for pointer in ["local", "buffer"] {
            case.rejects(
                atomic(&case, pointer, "int_4", "int_0"),
                "the pointee cannot be accessed atomically",
            );
        }
        case.hazard(
            atomic(&case, "shared", "int_4", "int_256"),
            "Vulkan does not allow that atomic access",
        );
    }

    #[test]
    fn shared_memory_is_read_only_if_nothing_writes_it() {
        let start = "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0";
        let mut case = shader(OLD_BUFFER, start);
        case.hazard(load(&case, "first", LIVE), "another invocation may use the memory");
        case.step(load(&case, "first", DEAD));
        for constant in [
            OLD_BUFFER.replace("BufferBlock", "Block"),
            format!("{OLD_BUFFER}\nOpMemberDecorate %block 0 NonWritable"),
        ] {
            let mut case = shader(&constant, start);
            case.step(load(&case, "first", LIVE));
        }
    }

    #[test]
    fn an_unknown_index_needs_an_earlier_access() {
        let mut case = shader(
            TABLE,
            "%item = OpAccessChain %ptr_Private_int %table %any\n%early = OpUndef %int\n%value = OpLoad %int %item",
        );
        case.hazard(load(&case, "item", "early"), "the pointer may be null or out of bounds");
        case.step(load(&case, "item", LIVE));
    }

    #[test]
    fn a_parameter_is_as_good_as_its_live_arguments() {
        let case = |index: &str| {
            Case::new(&format!(
                "OpCapability VariablePointersStorageBuffer
                 {BUFFER}
                 OpDecorate %buffer NonWritable
                 %takes = OpTypeFunction %void %ptr_StorageBuffer_int
                 %entry = OpLabel
                 %argument = OpAccessChain %ptr_StorageBuffer_int %buffer {index}
                 %call = OpFunctionCall %void %helper %argument
                 OpReturn
                 %helper = OpFunction %void None %takes
                 %parameter = OpFunctionParameter %ptr_StorageBuffer_int
                 %body = OpLabel
                 OpReturn
                 OpFunctionEnd"
            ))
        };
        let unbounded = case("%int_1 %int_9");
        let step = load(&unbounded, "parameter", "body/Return");
        unbounded.hazard(step, "the pointer may be null or out of bounds");
        unbounded.dead("entry").step(step);
        let mut bounded = case("%int_0");
        bounded.step(load(&bounded, "parameter", "body/Return"));
    }

    #[test]
    fn volatile_memory_and_promises() {
        let case = shader(&format!("{TABLE}\nOpDecorate %table Volatile"), "");
        case.hazard(load(&case, "table", LIVE), "the memory may be volatile");
        let mut case = helper("Const");
        case.hazard(load(&case, "global", "body/Return"), "a function is declared Pure or Const");
        case.step(load(&case, "local", "body/Return"));
        let mut case = helper("Pure");
        case.step(load(&case, "global", "body/Return"));
    }

    #[test]
    fn an_array_of_descriptors_is_not_a_value() {
        let case = shader(
            "%sampler = OpTypeSampler
             %two = OpTypeArray %sampler %int_2
             %samplers = OpVariable %ptr_UniformConstant_two UniformConstant",
            "",
        );
        case.hazard(load(&case, "samplers", DEAD), "the object cannot be accessed as a whole");
    }

    #[test]
    fn mesh_outputs_are_not_read() {
        let case = shader(
            "; Version: 1.4
             OpCapability MeshShadingEXT
             OpExtension \"SPV_EXT_mesh_shader\"
             OpEntryPoint MeshEXT %main \"main\" %out
             OpExecutionMode %main OutputPoints
             OpExecutionMode %main OutputVertices 1
             OpExecutionMode %main OutputPrimitivesEXT 1
             %one = OpTypeArray %float %int_1
             %out = OpVariable %ptr_Output_one Output",
            "",
        );
        case.rejects(load(&case, "out", DEAD), "a mesh shader may not read its outputs");
    }

    #[test]
    fn a_patch_may_be_short_and_its_outputs_are_shared() {
        let mut vertex = arrayed_interface("Vertex");
        for model in ["TessellationControl", "TessellationEvaluation"] {
            let case = arrayed_interface(model);
            for pointer in ["in", "read"] {
                case.hazard(load(&case, pointer, LIVE), "the pointer may be null or out of bounds");
            }
        }
        vertex.clone().step(load(&vertex, "read", LIVE));
        let case = arrayed_interface("TessellationControl");
        case.hazard(load(&case, "written", LIVE), "another invocation may use the memory");
        vertex.step(load(&vertex, "written", LIVE));
    }

    #[test]
    fn vulkan_allows_no_new_access_to_a_texel() {
        let case = texel();
        case.hazard(load(&case, "texel", DEAD), "the object cannot be accessed as a whole");
        case.hazard(
            atomic(&case, "texel", "int_4", "int_2048"),
            "Vulkan does not allow that atomic access",
        );
    }

    #[test]
    fn memory_of_kernels() {
        let case = shader(
            "OpCapability Kernel
             OpCapability Addresses
             OpMemoryModel Physical32 OpenCL
             OpEntryPoint Kernel %main \"main\"
             ; needs %uint_0 %uint_4 %uint_512
             %global = OpVariable %ptr_CrossWorkgroup_uint CrossWorkgroup
             %fixed = OpVariable %ptr_UniformConstant_uint UniformConstant %uint_4",
            "%local = OpVariable %ptr_Function_uint Function
             %first = OpLoad %uint %global
             %second = OpLoad %uint %fixed
             %beyond = OpPtrAccessChain %ptr_Function_uint %local %first",
        );
        case.hazard(load(&case, "global", LIVE), "another invocation may use the memory");
        case.hazard(load(&case, "beyond", LIVE), "the pointer may be null or out of bounds");
        case.clone().step(load(&case, "fixed", LIVE));
        // A shader would be allowed neither of these.
        case.clone().step(atomic(&case, "local", "uint_4", "uint_0"));
        case.clone().step(atomic(&case, "global", "uint_4", "uint_512"));
    }

    #[test]
    fn a_long_chain_of_copies_is_not_followed_to_its_end() {
        let copies: String = (0..200)
            .map(|from| format!("%copy{} = OpCopyObject %ptr_Function_int %copy{from}\n", from + 1))
            .collect();
        let mut case =
            shader("", &format!("%copy0 = OpVariable %ptr_Function_int Function\n{copies}"));
        let far = |before| Load { fresh_id: 500, ..load(&case, "copy200", before) };
        let live = far(LIVE);
        let dead = far(DEAD);
        case.hazard(live, "the memory may be volatile");
        case.step(dead);
    }

    #[test]
    fn a_read_only_buffer_may_be_written_under_another_name() {
        let case = |decorations: &str| {
            let buffers = format!(
                "{OLD_BUFFER}
                 %twin = OpVariable %ptr_Uniform_block Uniform
                 OpDecorate %buffer NonWritable
                 OpDecorate %buffer DescriptorSet 0
                 OpDecorate %buffer Binding 0
                 OpDecorate %twin DescriptorSet 0
                 OpDecorate %twin {decorations}"
            );
            shader(&buffers, "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0")
        };
        for shared in
            ["Binding 0", "Binding 1\nOpDecorate %twin Aliased\nOpDecorate %buffer Aliased"]
        {
            let writable = case(shared);
            writable
                .hazard(load(&writable, "first", LIVE), "another invocation may use the memory");
            let mut constant = case(&format!("{shared}\nOpDecorate %twin NonWritable"));
            constant.step(load(&constant, "first", LIVE));
        }
        let mut apart = case("Binding 1");
        apart.step(load(&apart, "first", LIVE));
    }

    #[test]
    fn some_memory_is_promised_not_to_be_read() {
        let sealed = "OpDecorate %buffer NonWritable\nOpDecorate %buffer NonReadable";
        let case = shader(
            &format!("{OLD_BUFFER}\n{sealed}"),
            "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0",
        );
        case.hazard(load(&case, "first", LIVE), "the memory may not be readable");
        let case = kernel("OpDecorate %parameter FuncParamAttr NoReadWrite", "");
        case.hazard(load(&case, "parameter", "body/Return"), "the memory may not be readable");
    }

    #[test]
    fn a_member_of_a_packed_struct_is_not_aligned() {
        let case = kernel(
            "",
            "%member = OpAccessChain %ptr_Function_uint %packed %uint_1
             %value = OpLoad %uint %member Aligned 1",
        );
        case.hazard(
            load(&case, "member", "value/Return"),
            "the pointer may be null or out of bounds",
        );
    }

    #[test]
    fn the_vulkan_memory_model_marks_each_load_of_a_changing_built_in() {
        let case = |model: &str| {
            let declarations = format!(
                "; Version: 1.5
                 OpCapability RayTracingKHR
                 OpCapability VulkanMemoryModel
                 OpExtension \"SPV_KHR_ray_tracing\"
                 OpMemoryModel Logical Vulkan
                 OpEntryPoint {model} %main \"main\" %far
                 OpDecorate %far BuiltIn RayTmaxKHR
                 %far = OpVariable %ptr_Input_float Input"
            );
            shader(&declarations, "%old = OpLoad %float %far Volatile")
        };
        let changing = case("IntersectionKHR");
        changing.hazard(load(&changing, "far", DEAD), "the memory may be volatile");
        let mut fixed = case("MissKHR");
        fixed.step(load(&fixed, "far", LIVE));
    }
}
