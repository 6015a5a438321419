//! Whether a pipeline stays within the numeric limits of a device.

use ash::vk::{self, DescriptorType as Type};
use spirv_ir::spirv::{ExecutionMode, ImageOperands, Op, StorageClass};
use spirv_ir::{Id, Inst, OpInfo};

use super::adapter::Adapter;
use crate::outcome::{Stop, unsupported};
use crate::pipeline::{Graphics, Pipeline};
use crate::plan::Plan;
use crate::requirements::shared_bytes;
use crate::shader::{Port, Shader, Stage, location_count, scalars};

/// The components that built-ins take beside the locations: a position and a point size, rounded up.
const BUILT_IN_COMPONENTS: u64 = 8;

fn at_most(name: &str, limit: u32, needed: impl Into<u64>) -> Result<(), Stop> {
    let needed = needed.into();
    if needed > limit.into() {
        return unsupported(format!(
            "the device's {name} is {limit}, and the shader needs {needed}"
        ));
    }
    Ok(())
}

pub(super) fn check(adapter: &Adapter, pipeline: &Pipeline<'_>) -> Result<(), Stop> {
    let check = Check { adapter, limits: &adapter.limits, shader: &pipeline.shader };
    check.descriptors()?;
    pipeline.shader.module.all_insts().try_for_each(|inst| check.image_offsets(inst))?;
    match pipeline.shader.stage {
        Stage::GLCompute => check.compute()?,
        Stage::TaskEXT | Stage::MeshEXT => check.mesh()?,
        _ => {}
    }
    pipeline.graphics.as_ref().map_or(Ok(()), |graphics| check.graphics(graphics))
}

/// What only a run can exceed.
pub(super) fn check_run(adapter: &Adapter, plan: &Plan<'_>) -> Result<(), Stop> {
    let limits = &adapter.limits;
    for (&limit, count) in limits.max_compute_work_group_count.iter().zip(plan.setup.workgroups) {
        at_most("maxComputeWorkGroupCount", limit, count)?;
    }
    for descriptor in &plan.shader().descriptors {
        let (name, limit) = match descriptor.kind {
            Type::UNIFORM_BUFFER => ("maxUniformBufferRange", limits.max_uniform_buffer_range),
            Type::STORAGE_BUFFER => ("maxStorageBufferRange", limits.max_storage_buffer_range),
            _ => continue,
        };
        for slot in descriptor.slots() {
            at_most(name, limit, plan.setup.buffers[&slot].len() as u64)?;
        }
    }
    if plan.shader().stage == Stage::Fragment {
        let [width, height] = plan.setup.target_size;
        at_most("maxFramebufferWidth", limits.max_framebuffer_width, width)?;
        at_most("maxFramebufferHeight", limits.max_framebuffer_height, height)?;
    }
    Ok(())
}

struct Check<'a> {
    adapter: &'a Adapter,
    limits: &'a vk::PhysicalDeviceLimits,
    shader: &'a Shader<'a>,
}

impl Check<'_> {
    /// The first operand of an execution mode; 0 if the shader lacks it.
    fn mode(&self, mode: ExecutionMode) -> u32 {
        self.shader.entry.mode(mode).and_then(<[u32]>::first).map_or(0, |&number| number)
    }

    fn descriptor_count(&self, kinds: &[Type]) -> u64 {
        let wanted =
            self.shader.descriptors.iter().filter(|descriptor| kinds.contains(&descriptor.kind));
        wanted.map(|descriptor| u64::from(descriptor.count)).sum()
    }

    fn descriptors(&self) -> Result<(), Stop> {
        let limits = self.limits;
        #[rustfmt::skip]
        let kinds: [(&str, u32, &[Type]); 6] = [
            ("Samplers", limits.max_per_stage_descriptor_samplers, &[Type::SAMPLER, Type::COMBINED_IMAGE_SAMPLER]),
            ("UniformBuffers", limits.max_per_stage_descriptor_uniform_buffers, &[Type::UNIFORM_BUFFER]),
            ("StorageBuffers", limits.max_per_stage_descriptor_storage_buffers, &[Type::STORAGE_BUFFER]),
            ("SampledImages", limits.max_per_stage_descriptor_sampled_images, &[Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER, Type::UNIFORM_TEXEL_BUFFER]),
            ("StorageImages", limits.max_per_stage_descriptor_storage_images, &[Type::STORAGE_IMAGE, Type::STORAGE_TEXEL_BUFFER]),
            ("InputAttachments", limits.max_per_stage_descriptor_input_attachments, &[Type::INPUT_ATTACHMENT]),
        ];
        for (name, limit, types) in kinds {
            at_most(&format!("maxPerStageDescriptor{name}"), limit, self.descriptor_count(types))?;
        }
        let structures = self.descriptor_count(&[Type::ACCELERATION_STRUCTURE_KHR]);
        let all: u64 = self.shader.descriptors.iter().map(|one| u64::from(one.count)).sum();
        let resources = all - structures - self.descriptor_count(&[Type::SAMPLER]);
        at_most("maxPerStageResources", limits.max_per_stage_resources, resources)?;
        if structures > 0 {
            let has: vk::PhysicalDeviceAccelerationStructurePropertiesKHR =
                self.adapter.properties();
            at_most(
                "maxPerStageDescriptorAccelerationStructures",
                has.max_per_stage_descriptor_acceleration_structures,
                structures,
            )?;
        }
        let sets = self.shader.descriptors.last().map_or(0, |last| u64::from(last.set) + 1);
        at_most("maxBoundDescriptorSets", limits.max_bound_descriptor_sets, sets)?;
        at_most(
            "maxPushConstantsSize",
            limits.max_push_constants_size,
            self.shader.push_constant_size as u64,
        )
    }

    /// An offset that is not constant is the interpreter's to judge.
    fn image_offsets(&self, inst: Inst) -> Result<(), Stop> {
        use Op::*;
        let limits = self.limits;
        let op = self.shader.module.op(inst);
        let (name, least, most) = match op {
            ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather => (
                "TexelGatherOffset",
                limits.min_texel_gather_offset,
                limits.max_texel_gather_offset,
            ),
            _ if op.is_within(ImageSampleImplicitLod, ImageFetch)
                || op.is_within(ImageSparseSampleImplicitLod, ImageSparseFetch) =>
            {
                ("TexelOffset", limits.min_texel_offset, limits.max_texel_offset)
            }
            _ => return Ok(()),
        };
        let Some(operand) = self.offset_operand(inst) else { return Ok(()) };
        let allowed = least..=most as i32;
        match self.integers(operand).into_iter().find(|offset| !allowed.contains(offset)) {
            Some(offset) => unsupported(format!(
                "the device's min{name} and max{name} are {least} and {most}, and the shader has {offset}"
            )),
            None => Ok(()),
        }
    }

    fn offset_operand(&self, inst: Inst) -> Option<Id> {
        use ImageOperands as Mask;
        let module = self.shader.module;
        let operands = module.operands(inst);
        let mask_at = (0..operands.len()).find(|&at| !module.is_id_operand(inst, at))?;
        let mask = Mask::from_bits_retain(operands[mask_at]);
        let offsets = Mask::CONST_OFFSET | Mask::OFFSET | Mask::CONST_OFFSETS | Mask::OFFSETS;
        if !mask.intersects(offsets) {
            return None;
        }
        // Operands follow the mask in the order of their bits, and a gradient has two.
        let count = |bits: Mask| (mask & bits).bits().count_ones() as usize;
        let earlier = count(Mask::BIAS | Mask::LOD) + 2 * count(Mask::GRAD);
        operands.get(mask_at + 1 + earlier).copied().map(Id)
    }

    /// The scalars of a constant.
    fn integers(&self, constant: Id) -> Vec<i32> {
        match self.shader.module.constituents(constant) {
            Some(parts) => parts.iter().flat_map(|&part| self.integers(part)).collect(),
            None => Vec::from_iter(self.shader.entry.value(constant).map(|bits| bits as i32)),
        }
    }

    fn bytes_in(&self, class: StorageClass) -> Result<u64, Stop> {
        let types: Vec<Id> = self.shader.variables_in(class).map(|(_, ty)| ty).collect();
        shared_bytes(&self.shader.entry, &types)
    }

    fn workgroup(
        &self,
        stage: &str,
        size: [u32; 3],
        invocations: u32,
        shared: u32,
    ) -> Result<(), Stop> {
        for (limit, extent) in size.into_iter().zip(self.shader.local_size) {
            at_most(&format!("max{stage}WorkGroupSize"), limit, extent)?;
        }
        at_most(
            &format!("max{stage}WorkGroupInvocations"),
            invocations,
            self.shader.invocations(),
        )?;
        at_most(
            &format!("max{stage}SharedMemorySize"),
            shared,
            self.bytes_in(StorageClass::Workgroup)?,
        )
    }

    fn compute(&self) -> Result<(), Stop> {
        let has = self.limits;
        self.workgroup(
            "Compute",
            has.max_compute_work_group_size,
            has.max_compute_work_group_invocations,
            has.max_compute_shared_memory_size,
        )
    }

    fn mesh(&self) -> Result<(), Stop> {
        let has: vk::PhysicalDeviceMeshShaderPropertiesEXT = self.adapter.properties();
        let payload = self.bytes_in(StorageClass::TaskPayloadWorkgroupEXT)?;
        let both = payload + self.bytes_in(StorageClass::Workgroup)?;
        at_most("maxTaskPayloadSize", has.max_task_payload_size, payload)?;
        if self.shader.stage == Stage::TaskEXT {
            at_most(
                "maxTaskPayloadAndSharedMemorySize",
                has.max_task_payload_and_shared_memory_size,
                both,
            )?;
            return self.workgroup(
                "Task",
                has.max_task_work_group_size,
                has.max_task_work_group_invocations,
                has.max_task_shared_memory_size,
            );
        }
        let vertices = self.mode(ExecutionMode::OutputVertices);
        let primitives = self.mode(ExecutionMode::OutputPrimitivesEXT);
        let components = components(&self.shader.outputs);
        at_most(
            "maxMeshPayloadAndSharedMemorySize",
            has.max_mesh_payload_and_shared_memory_size,
            both,
        )?;
        at_most("maxMeshOutputVertices", has.max_mesh_output_vertices, vertices)?;
        at_most("maxMeshOutputPrimitives", has.max_mesh_output_primitives, primitives)?;
        at_most("maxMeshOutputComponents", has.max_mesh_output_components, components)?;
        // No output takes more than if it were one of the more numerous kind.
        at_most(
            "maxMeshOutputMemorySize",
            has.max_mesh_output_memory_size,
            4 * components * u64::from(vertices.max(primitives)),
        )?;
        self.workgroup(
            "Mesh",
            has.max_mesh_work_group_size,
            has.max_mesh_work_group_invocations,
            has.max_mesh_shared_memory_size,
        )
    }

    fn graphics(&self, graphics: &Graphics) -> Result<(), Stop> {
        self.attributes_and_attachments(graphics)?;
        if self.shader.stage == Stage::Fragment {
            let written = [Type::STORAGE_BUFFER, Type::STORAGE_IMAGE];
            at_most(
                "maxFragmentCombinedOutputResources",
                self.limits.max_fragment_combined_output_resources,
                self.descriptor_count(&written) + graphics.colours.len() as u64,
            )?;
        }
        match self.shader.stage {
            Stage::TessellationControl | Stage::TessellationEvaluation => {
                self.tessellation(graphics)?
            }
            Stage::Geometry => self.geometry()?,
            _ => {}
        }
        self.between_stages()
    }

    fn attributes_and_attachments(&self, graphics: &Graphics) -> Result<(), Stop> {
        let has = self.limits;
        let count = |last: Option<&u32>| last.map_or(0, |&last| u64::from(last) + 1);
        at_most(
            "maxVertexInputAttributes",
            has.max_vertex_input_attributes,
            count(graphics.attributes.keys().last()),
        )?;
        at_most(
            "maxVertexInputBindings",
            has.max_vertex_input_bindings,
            graphics.attributes.len() as u64,
        )?;
        at_most(
            "maxColorAttachments",
            has.max_color_attachments,
            count(graphics.colours.keys().last()),
        )?;
        at_most(
            "maxPerStageDescriptorInputAttachments",
            has.max_per_stage_descriptor_input_attachments,
            count(graphics.input_attachments.keys().last()),
        )
    }

    /// What passes between two stages must fit both ends, and a partner is a vertex or fragment shader.
    fn between_stages(&self) -> Result<(), Stop> {
        let has = self.limits;
        let shader = self.shader;
        let inputs = if shader.stage == Stage::Vertex { 0 } else { components(&shader.inputs) };
        let outputs = if shader.stage == Stage::Fragment { 0 } else { components(&shader.outputs) };
        let most = inputs.max(outputs);
        at_most("maxVertexOutputComponents", has.max_vertex_output_components, most)?;
        at_most("maxFragmentInputComponents", has.max_fragment_input_components, most)
    }

    fn tessellation(&self, graphics: &Graphics) -> Result<(), Stop> {
        let has = self.limits;
        let vertices = self.mode(ExecutionMode::OutputVertices).max(graphics.patch_size);
        let most = components(&self.shader.inputs).max(components(&self.shader.outputs));
        let limit = [
            has.max_tessellation_control_per_vertex_input_components,
            has.max_tessellation_control_per_vertex_output_components,
            has.max_tessellation_control_per_patch_output_components,
            has.max_tessellation_evaluation_input_components,
            has.max_tessellation_evaluation_output_components,
        ];
        at_most("maxTessellationPatchSize", has.max_tessellation_patch_size, vertices)?;
        at_most(
            "least limit on the components of tessellation",
            limit.into_iter().min().unwrap_or(0),
            most,
        )?;
        at_most(
            "maxTessellationControlTotalOutputComponents",
            has.max_tessellation_control_total_output_components,
            most * u64::from(vertices),
        )
    }

    fn geometry(&self) -> Result<(), Stop> {
        let has = self.limits;
        let vertices = self.mode(ExecutionMode::OutputVertices);
        // This limit counts the components that are there, and a position.
        let words = scalars(&self.shader.outputs).map(|scalar| scalar.stored().bytes as u64 / 4);
        let written = 4 + words.sum::<u64>();
        at_most(
            "maxGeometryShaderInvocations",
            has.max_geometry_shader_invocations,
            self.mode(ExecutionMode::Invocations),
        )?;
        at_most("maxGeometryOutputVertices", has.max_geometry_output_vertices, vertices)?;
        at_most(
            "maxGeometryInputComponents",
            has.max_geometry_input_components,
            components(&self.shader.inputs),
        )?;
        at_most(
            "maxGeometryOutputComponents",
            has.max_geometry_output_components,
            components(&self.shader.outputs),
        )?;
        at_most(
            "maxGeometryTotalOutputComponents",
            has.max_geometry_total_output_components,
            written * u64::from(vertices),
        )
    }
}

fn components(ports: &[Port]) -> u64 {
    4 * location_count(ports) + BUILT_IN_COMPONENTS
}
