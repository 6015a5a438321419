//! Replaces one use of an id by another id that is known to hold the same value.

use spirv_fuzz_proto::steps::ReplaceIdWithSynonym;
use spirv_ir::spirv::Decoration;

use super::operands::{are_compatible, flag_equal_value, require_accepts};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;
use crate::rules::images::flag_opaque;

impl Transformation for ReplaceIdWithSynonym {
    type Plan = UseSite;

    const IS_ENABLING: bool = true;

    fn check(&self, state: &State) -> Result<UseSite, Rejection> {
        let ir = &state.ir;
        let new = Id(self.synonymous_id);
        let site @ UseSite { user, index, id } = state.resolve_use(&self.id_use_descriptor)?;
        require!(state.facts.are_synonyms(id.into(), new.into()), "the ids are not synonyms");
        require!(state.is_replaceable_use(user, index), "the operand cannot be replaced");
        let (old_type, new_type) =
            ir.type_of(id).zip(ir.type_of(new)).ok_or("the id is not a value")?;
        require!(are_compatible(ir, user, index, old_type, new_type), "the values differ in type");
        require!(ir.is_available_at_use(new, user, index), "the value is not available there");
        require_accepts(state, site, Some(new))?;
        if let Some(block) = ir.block_of(user) {
            state.require_mentionable(new, block)?;
        }
        Ok(site)
    }

    fn hazards(&self, &site: &UseSite, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let new = Id(self.synonymous_id);
        flag_equal_value(state, site, Some(new), found);
        flag_opaque(state, ir.type_of(new).unwrap_or_default(), found);
        if let Some(block) = ir.block_of(site.user) {
            state.flag_new_mention(new, block, found);
        }
        let only = |has: Id, lacks: Id, kind: Decoration| {
            ir.has_decoration(has, kind) && !ir.has_decoration(lacks, kind)
        };
        found.flag(only(site.id, new, Decoration::NonUniform), "the synonym is not NonUniform");
        found.flag(
            only(new, site.id, Decoration::RelaxedPrecision) && !state.is_dead_inst(site.user),
            "precision may be lost",
        );
    }

    fn apply(&self, site: UseSite, edit: &mut Edit) {
        edit.set_operand(site.user, site.index, self.synonymous_id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::{DEBUG_INFO, RAY_CALLS, ray_call, shader};
    use crate::testing::Case;

    const FIXED: &str = "the operand must be a constant or a declaration";

    fn replace(case: &Case, place: &str, index: usize, new: &str) -> ReplaceIdWithSynonym {
        ReplaceIdWithSynonym {
            id_use_descriptor: case.operand(place, index),
            synonymous_id: case.id(new),
        }
    }

    fn values() -> Case {
        Case::new(
            "OpCapability ShaderNonUniform
             OpExtension \"SPV_EXT_descriptor_indexing\"
             OpDecorate %varying NonUniform
             OpDecorate %relaxed RelaxedPrecision
             %struct = OpTypeStruct %int %int
             %sampler = OpTypeSampler
             %samplers = OpTypeArray %sampler %uint_2
             %table = OpVariable %ptr_UniformConstant_samplers UniformConstant
             %entry = OpLabel
             %var = OpVariable %ptr_Function_struct Function
             %set = OpVariable %ptr_Function_int Function %int_1
             %one = OpCopyObject %int %int_1
             %two = OpCopyObject %uint %uint_2
             %varying = OpCopyObject %int %int_1
             %relaxed = OpCopyObject %int %int_1
             %sum = OpIAdd %int %int_1 %varying
             %member = OpAccessChain %ptr_Function_int %var %int_1
             %descriptor = OpAccessChain %ptr_UniformConstant_sampler %table %int_1
             OpControlBarrier %uint_2 %uint_2 %uint_0
             ; needs %uint_1
             OpReturn",
        )
        .synonym("int_1", "one")
        .synonym("one", "uint_1")
        .synonym("one", "varying")
        .synonym("one", "relaxed")
        .synonym("uint_2", "two")
    }

    #[test]
    fn replaces_one_use() {
        let case = values();
        case.clone().applies("example", replace(&case, "sum", 0, "one"));
        case.clone().applies("other_sign", replace(&case, "descriptor", 1, "uint_1"));
    }

    #[test]
    fn rejections() {
        let case = values();
        case.rejects(replace(&case, "sum", 0, "two"), "the ids are not synonyms");
        case.rejects(replace(&case, "member", 1, "one"), "the operand cannot be replaced");
        case.rejects(replace(&case, "one", 0, "uint_1"), "the values differ in type");
        case.rejects(replace(&case, "one", 0, "relaxed"), "the value is not available there");
        case.rejects(replace(&case, "sum/ControlBarrier", 0, "two"), FIXED);
    }

    #[test]
    fn a_deleted_synonym_is_of_no_use() {
        let mut case = values();
        let one = case.state.ir.def(Id(case.id("one"))).unwrap();
        case.state.ir.delete(one);
        case.rejects(replace(&case, "sum", 0, "one"), "the id is not a value");
    }

    #[test]
    fn hazards() {
        let case = values();
        case.hazard(
            replace(&case, "descriptor", 1, "one"),
            "a descriptor index would no longer be constant",
        );
        case.hazard(replace(&case, "sum", 1, "one"), "the synonym is not NonUniform");
        case.hazard(replace(&case, "sum", 0, "relaxed"), "precision may be lost");
    }

    #[test]
    fn image_operands_that_must_be_constant() {
        let case = Case::fragment(
            "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
             %pair = OpTypeSampledImage %image
             %var = OpVariable %ptr_UniformConstant_pair UniformConstant
             %origin = OpConstantNull %v2float
             %offset = OpConstantComposite %v2int %int_1 %int_1
             %entry = OpLabel
             %one = OpCopyObject %int %int_1
             %moved = OpCopyObject %v2int %offset
             %texture = OpLoad %pair %var
             %texels = OpImageGather %v4float %texture %origin %int_1 ConstOffset %offset
             OpReturn",
        )
        .synonym("offset", "moved")
        .synonym("int_1", "one");
        case.hazard(replace(&case, "texels", 2, "one"), "the operand may have to stay as it is");
        case.rejects(replace(&case, "texels", 4, "moved"), FIXED);
    }

    #[test]
    fn a_subpass_input_is_read_at_a_constant() {
        let case = Case::fragment(
            "OpCapability InputAttachment
             %image = OpTypeImage %float SubpassData 0 0 0 2 Unknown
             %var = OpVariable %ptr_UniformConstant_image UniformConstant
             %origin = OpConstantNull %v2int
             %entry = OpLabel
             %copy = OpCopyObject %v2int %origin
             %input = OpLoad %image %var
             %texel = OpImageRead %v4float %input %origin
             OpReturn",
        )
        .synonym("origin", "copy");
        case.rejects(replace(&case, "texel", 1, "copy"), FIXED);
    }

    #[test]
    fn a_ray_payload_is_named_directly() {
        let places = [("copy/ExecuteCallableKHR", 1), ("copy/TraceRayKHR", 10)];
        for ((class, call), (place, index)) in RAY_CALLS.into_iter().zip(places) {
            let code = format!("%copy = OpCopyObject %ptr_{class}_int %data\n{call}");
            let case = ray_call(class, &code).synonym("data", "copy");
            case.rejects(replace(&case, place, index, "copy"), FIXED);
        }
    }

    #[test]
    fn a_task_payload_is_named_directly() {
        let case = Case::new(
            "; Version: 1.4
             OpCapability MeshShadingEXT
             OpExtension \"SPV_EXT_mesh_shader\"
             OpEntryPoint TaskEXT %main \"main\" %data
             OpExecutionMode %main LocalSize 1 1 1
             %data = OpVariable %ptr_TaskPayloadWorkgroupEXT_int TaskPayloadWorkgroupEXT
             %entry = OpLabel
             %copy = OpCopyObject %ptr_TaskPayloadWorkgroupEXT_int %data
             OpEmitMeshTasksEXT %uint_1 %uint_1 %uint_1 %data",
        )
        .synonym("data", "copy");
        case.rejects(replace(&case, "copy/EmitMeshTasksEXT", 3, "copy"), FIXED);
    }

    #[test]
    fn a_geometry_stream_is_a_constant() {
        let case = shader(
            "OpCapability GeometryStreams
             OpEntryPoint Geometry %main \"main\"
             OpExecutionMode %main InputPoints
             OpExecutionMode %main OutputPoints",
            "%one = OpCopyObject %int %int_1
             OpEmitStreamVertex %int_1
             OpEndStreamPrimitive %int_1",
        )
        .synonym("int_1", "one");
        for place in ["one/EmitStreamVertex", "one/EndStreamPrimitive"] {
            case.rejects(replace(&case, place, 0, "one"), FIXED);
        }
    }

    #[test]
    fn a_literal_is_not_taken_for_the_id_of_that_number() {
        let case = Case::new(
            "%list = OpTypeArray %int %int_99
             %zeros = OpConstantNull %list
             %entry = OpLabel
             %copy = OpCopyObject %int %int_99
             %item = OpCompositeExtract %int %zeros 0
             OpReturn",
        );
        let mut case = case.synonym("int_99", "copy");
        let item = case.state.ir.def(Id(case.id("item"))).unwrap();
        let number = case.id("int_99");
        case.state.ir.set_operand(item, 1, number);
        let id_use_descriptor = Some(spirv_fuzz_proto::IdUseDescriptor {
            id_of_interest: number,
            enclosing_instruction: case.at("item"),
            in_operand_index: 1,
        });
        let step = ReplaceIdWithSynonym { id_use_descriptor, synonymous_id: case.id("copy") };
        case.rejects(step, "the operand is not that id");
    }

    #[test]
    fn other_operands_that_must_be_constant() {
        for (statement, place, index) in [
            ("%r = OpGroupNonUniformBroadcast %uint %uint_3 %uint_7 %uint_1", "r", 2),
            ("%r = OpGroupNonUniformQuadSwap %uint %uint_3 %uint_7 %uint_1", "r", 2),
            ("%r = OpGroupNonUniformIAdd %uint %uint_3 ClusteredReduce %uint_7 %uint_1", "r", 3),
            ("%r = OpRayQueryGetIntersectionTKHR %float %query %uint_1", "r", 1),
            ("OpMemoryBarrier %uint_1 %uint_72", "one/MemoryBarrier", 0),
        ] {
            let case = Case::new(&format!(
                "OpCapability GroupNonUniformBallot
                OpCapability GroupNonUniformQuad
                OpCapability GroupNonUniformClustered
                OpCapability RayQueryKHR
                OpExtension \"SPV_KHR_ray_query\"
                %ray = OpTypeRayQueryKHR
                %entry = OpLabel
                %query = OpVariable %ptr_Function_ray Function
                %one = OpCopyObject %uint %uint_1
                {statement}
                OpReturn"
            ))
            .synonym("uint_1", "one");
            case.rejects(replace(&case, place, index, "one"), FIXED);
        }
    }

    #[test]
    fn a_debug_declaration_names_its_variable_directly() {
        let case = shader(
            DEBUG_INFO,
            "%var = OpVariable %ptr_Function_int Function
            %copy = OpCopyObject %ptr_Function_int %var
            %declare = OpExtInst %void %debug DebugDeclare %described %var %expression",
        )
        .synonym("var", "copy");
        case.rejects(replace(&case, "declare", 3, "copy"), FIXED);
    }
}
