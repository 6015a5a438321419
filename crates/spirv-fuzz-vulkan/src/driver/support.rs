//! Whether a device can take a plan. A driver may do anything with what it does not support, and
//! that must not pass for a bug.

use ash::vk;
use spirv_ir::Version;
use spirv_ir::spirv::{ExecutionMode, StorageClass};

use super::Adapter;
use super::pipeline::stage_flags;
use crate::features::FLOAT_CONTROLS;
use crate::outcome::{Stop, unsupported};
use crate::plan::{Plan, Stage};

fn lacks<T>(what: impl std::fmt::Display) -> Result<T, Stop> {
    unsupported(format!("the device lacks {what}"))
}

fn at_most(name: &str, limit: u32, needed: u64) -> Result<(), Stop> {
    if needed > limit.into() {
        return unsupported(format!("the device's {name} is {limit}, and the run needs {needed}"));
    }
    Ok(())
}

impl Adapter {
    pub(super) fn check(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        let newest = Version(1, [0, 3, 5, 6][self.minor_version as usize]);
        if plan.module.version() > newest {
            return lacks(format_args!("SPIR-V {}", plan.module.version()));
        }
        if let Some(feature) =
            plan.requirements.features.iter().find(|feature| !self.has_feature(feature))
        {
            return lacks(feature.name());
        }
        if let Some(extension) =
            plan.requirements.extensions.iter().find(|&&extension| !self.has(extension))
        {
            return lacks(extension.name.to_string_lossy());
        }
        self.check_subgroups(plan)?;
        self.check_float_controls(plan)?;
        self.check_descriptors(plan)?;
        match plan.stage {
            Stage::Compute => self.check_compute(plan),
            Stage::Fragment | Stage::Vertex => self.check_graphics(plan),
        }
    }

    fn check_subgroups(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        let needed = plan.requirements.subgroup_operations;
        let has: vk::PhysicalDeviceSubgroupProperties = self.properties();
        let in_stage = has.supported_stages.contains(stage_flags(plan));
        if needed.is_empty() || (in_stage && has.supported_operations.contains(needed)) {
            return Ok(());
        }
        lacks(format_args!("the subgroup operations {needed:?} in this stage"))
    }

    fn check_float_controls(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        if !plan.requirements.extensions.contains(&FLOAT_CONTROLS) {
            return Ok(());
        }
        let has: vk::PhysicalDeviceFloatControlsProperties = self.properties();
        let entries = plan.module.entry_points();
        for (mode, operands) in
            entries.flat_map(|entry| plan.module.execution_modes(entry.function))
        {
            #[rustfmt::skip]
            let by_width = match mode {
                ExecutionMode::DenormPreserve => [has.shader_denorm_preserve_float16, has.shader_denorm_preserve_float32, has.shader_denorm_preserve_float64],
                ExecutionMode::DenormFlushToZero => [has.shader_denorm_flush_to_zero_float16, has.shader_denorm_flush_to_zero_float32, has.shader_denorm_flush_to_zero_float64],
                ExecutionMode::SignedZeroInfNanPreserve => [has.shader_signed_zero_inf_nan_preserve_float16, has.shader_signed_zero_inf_nan_preserve_float32, has.shader_signed_zero_inf_nan_preserve_float64],
                ExecutionMode::RoundingModeRTE => [has.shader_rounding_mode_rte_float16, has.shader_rounding_mode_rte_float32, has.shader_rounding_mode_rte_float64],
                ExecutionMode::RoundingModeRTZ => [has.shader_rounding_mode_rtz_float16, has.shader_rounding_mode_rtz_float32, has.shader_rounding_mode_rtz_float64],
                _ => continue,
            };
            let width = operands.first().copied().unwrap_or(0);
            if by_width.get(width as usize / 32) != Some(&vk::TRUE) {
                return lacks(format_args!("{mode:?} for {width}-bit floats"));
            }
        }
        Ok(())
    }

    fn check_descriptors(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        use vk::DescriptorType as Type;
        let limits = &self.limits;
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
            let counts = plan
                .descriptors
                .iter()
                .filter(|d| types.contains(&d.ty))
                .map(|d| u64::from(d.count));
            at_most(&format!("maxPerStageDescriptor{name}"), limit, counts.sum())?;
        }
        for descriptor in &plan.descriptors {
            at_most(
                "maxBoundDescriptorSets",
                limits.max_bound_descriptor_sets,
                u64::from(descriptor.set) + 1,
            )?;
            if let Some(first) = descriptor.input_attachment {
                let needed = u64::from(first) + u64::from(descriptor.count);
                at_most(
                    "maxPerStageDescriptorInputAttachments",
                    limits.max_per_stage_descriptor_input_attachments,
                    needed,
                )?;
            }
            if descriptor.ty == Type::UNIFORM_BUFFER {
                let longest =
                    descriptor.slots().map(|slot| plan.setup.buffers[&slot].len() as u64).max();
                at_most(
                    "maxUniformBufferRange",
                    limits.max_uniform_buffer_range,
                    longest.unwrap_or(0),
                )?;
            }
        }
        at_most(
            "maxPushConstantsSize",
            limits.max_push_constants_size,
            plan.push_constants().len() as u64,
        )
    }

    fn check_compute(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        let (limits, module, size) =
            (&self.limits, plan.module, plan.interface.local_size.map(u64::from));
        for (axis, &extent) in size.iter().enumerate() {
            at_most("maxComputeWorkGroupSize", limits.max_compute_work_group_size[axis], extent)?;
            let count = plan.setup.workgroups[axis].into();
            at_most("maxComputeWorkGroupCount", limits.max_compute_work_group_count[axis], count)?;
        }
        at_most(
            "maxComputeWorkGroupInvocations",
            limits.max_compute_work_group_invocations,
            size.iter().product(),
        )?;
        // An estimate, with a word for each scalar: the exact layout is the driver's own.
        let pointers =
            module.globals().filter_map(|inst| module.value_pointer(module.result(inst)));
        let shared = pointers.filter(|(class, _)| *class == StorageClass::Workgroup);
        let bytes = shared.map(|(_, ty)| 4 * u64::from(module.summary(ty).leaves)).sum();
        at_most("maxComputeSharedMemorySize", limits.max_compute_shared_memory_size, bytes)
    }

    fn check_graphics(&self, plan: &Plan<'_>) -> Result<(), Stop> {
        let limits = &self.limits;
        let [inputs, outputs] =
            [&plan.interface.inputs, &plan.interface.outputs].map(|variables| {
                let scalars = variables.iter().flat_map(|variable| &variable.scalars);
                scalars.map(|scalar| u64::from(scalar.location) + 1).max().unwrap_or(0)
            });
        if plan.stage == Stage::Vertex {
            at_most("maxVertexInputAttributes", limits.max_vertex_input_attributes, inputs)?;
            return at_most(
                "maxVertexOutputComponents",
                limits.max_vertex_output_components,
                4 * outputs,
            );
        }
        // The generated vertex shader has a position besides.
        at_most("maxVertexOutputComponents", limits.max_vertex_output_components, 4 * inputs + 4)?;
        at_most("maxFragmentInputComponents", limits.max_fragment_input_components, 4 * inputs)?;
        let targets =
            plan.targets().map(|(location, _)| u64::from(location) + 1).max().unwrap_or(0);
        at_most("maxColorAttachments", limits.max_color_attachments, outputs.max(targets))
    }

    pub(super) fn check_format(
        &self,
        format: vk::Format,
        needed: vk::FormatFeatureFlags,
        in_buffer: bool,
    ) -> Result<(), Stop> {
        let has =
            unsafe { self.instance.get_physical_device_format_properties(self.physical, format) };
        let has = if in_buffer { has.buffer_features } else { has.optimal_tiling_features };
        if has.contains(needed) {
            Ok(())
        } else {
            lacks(format_args!("{:?} for the format {format:?}", needed & !has))
        }
    }

    pub(super) fn check_image(&self, info: &vk::ImageCreateInfo<'_>) -> Result<(), Stop> {
        let vk::ImageCreateInfo { format, image_type, tiling, usage, flags, extent, .. } = *info;
        let most = unsafe {
            self.instance.get_physical_device_image_format_properties(
                self.physical,
                format,
                image_type,
                tiling,
                usage,
                flags,
            )
        };
        let fits = most.is_ok_and(|most| {
            extent.width <= most.max_extent.width
                && extent.height <= most.max_extent.height
                && extent.depth <= most.max_extent.depth
                && info.array_layers <= most.max_array_layers
                && info.mip_levels <= most.max_mip_levels
        });
        if fits {
            Ok(())
        } else {
            lacks(format_args!("images of the format {format:?} with this shape"))
        }
    }
}
