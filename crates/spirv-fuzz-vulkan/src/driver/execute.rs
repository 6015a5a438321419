//! One run, from uploading the inputs to reading the outputs.

use std::collections::BTreeMap;
use std::time::Duration;

use ash::vk;
use spirv_interp::interface::{Format, Image, Outputs};

use super::adapter::{Adapter, Logical};
use super::descriptors::Resources;
use super::memory::Texture;
use super::pipeline::{Pass, create_layout, create_pipeline, stage_flags};
use super::scope::{Scope, barrier};
use crate::outcome::{Outcome, Phase, Stop};
use crate::plan::{Plan, Stage, vulkan_format};
use crate::vertex::FIRST_EMPTY_VERTEX;

const POLL: Duration = Duration::from_millis(5);

pub(crate) fn execute(
    adapter: &Adapter,
    logical: &Logical,
    plan: &Plan<'_>,
    enter: &dyn Fn(Phase),
) -> Result<Outcome, Stop> {
    let scope = &mut Scope::new(adapter, logical);
    let job = Job::prepare(scope, plan)?;

    enter(Phase::Compile);
    let pipeline = create_pipeline(scope, plan, job.layout, job.pass)?;
    if plan.stage == Stage::Vertex {
        // It is drawn only to make sure that it is compiled.
        job.launch(scope, pipeline, &|| {})?;
        return Ok(Outcome::Compiled);
    }
    job.launch(scope, pipeline, &|| enter(Phase::Run))?;
    job.read(scope).map(Outcome::Finished)
}

/// Everything but the pipeline.
struct Job<'a> {
    plan: &'a Plan<'a>,
    resources: Resources,
    targets: BTreeMap<u32, Texture>,
    attributes: Vec<vk::Buffer>,
    layout: vk::PipelineLayout,
    pass: Option<Pass>,
}

fn blank_target(plan: &Plan<'_>, format: Format) -> Image {
    let [width, height] = plan.setup.target_size;
    Image::new(format, [width, height, 1], 1, 1)
}

impl<'a> Job<'a> {
    fn prepare(scope: &mut Scope<'_>, plan: &'a Plan<'a>) -> Result<Job<'a>, Stop> {
        let resources = Resources::new(scope, plan)?;
        let mut targets = BTreeMap::new();
        for (location, format) in plan.targets() {
            let (shape, usage) =
                (vk::ImageViewType::TYPE_2D, vk::ImageUsageFlags::COLOR_ATTACHMENT);
            targets.insert(
                location,
                scope.texture(&blank_target(plan, format), vulkan_format(format), shape, usage)?,
            );
        }
        let mut attributes = Vec::new();
        for (_, _, bytes) in plan.attributes() {
            attributes.push(scope.buffer(&bytes, vk::BufferUsageFlags::VERTEX_BUFFER)?.handle);
        }
        let size = match plan.stage {
            Stage::Compute => None,
            Stage::Fragment => Some(plan.setup.target_size),
            Stage::Vertex => Some([1, 1]),
        };
        let pass = size
            .map(|size| Pass::new(scope, size, &targets, &resources.input_attachments))
            .transpose()?;
        let layout = create_layout(scope, plan, &resources.layouts)?;
        let (device, textures) =
            (scope.device, resources.textures.values().chain(targets.values()));
        scope.submit(|commands| textures.for_each(|texture| texture.upload(device, commands)))?;
        Ok(Job { plan, resources, targets, attributes, layout, pass })
    }

    /// Some drivers generate code only when a pipeline is first used. Work that starts no
    /// invocation makes them do that first, and an event says when it is over, so that a slow
    /// compile is not taken for a hang. It is all one submission because lavapipe 22 compiles a
    /// fragment shader anew for each.
    fn launch(
        &self,
        scope: &mut Scope<'_>,
        pipeline: vk::Pipeline,
        compiled: &dyn Fn(),
    ) -> Result<(), Stop> {
        let device = scope.device;
        let event = scope.own(
            unsafe { device.create_event(&Default::default(), None) }?,
            ash::Device::destroy_event,
        );
        let fence = scope.start(|commands| {
            self.bind(device, commands, pipeline);
            if self.plan.stage != Stage::Vertex {
                self.work(device, commands, [0, 1, 1], FIRST_EMPTY_VERTEX);
                barrier(device, commands, &[]);
            }
            unsafe { device.cmd_set_event(commands, event, vk::PipelineStageFlags::ALL_COMMANDS) };
            self.work(device, commands, self.plan.setup.workgroups, 0);
        })?;
        while !scope.wait(fence, POLL)? && !unsafe { device.get_event_status(event) }? {}
        compiled();
        scope.finish(fence)
    }

    fn bind(&self, device: &ash::Device, commands: vk::CommandBuffer, pipeline: vk::Pipeline) {
        let (sets, push_constants) = (&self.resources.sets, self.plan.push_constants());
        let point = if self.pass.is_some() {
            vk::PipelineBindPoint::GRAPHICS
        } else {
            vk::PipelineBindPoint::COMPUTE
        };
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            if !sets.is_empty() {
                device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, sets, &[]);
            }
            if !push_constants.is_empty() {
                device.cmd_push_constants(
                    commands,
                    self.layout,
                    stage_flags(self.plan),
                    0,
                    &push_constants,
                );
            }
            if !self.attributes.is_empty() {
                device.cmd_bind_vertex_buffers(
                    commands,
                    0,
                    &self.attributes,
                    &vec![0; self.attributes.len()],
                );
            }
        }
    }

    /// Dispatches the workgroups, or draws from the vertex.
    fn work(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        [x, y, z]: [u32; 3],
        first_vertex: u32,
    ) {
        let Some(pass) = self.pass else {
            return unsafe { device.cmd_dispatch(commands, x, y, z) };
        };
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(pass.handle)
            .framebuffer(pass.framebuffer);
        unsafe {
            device.cmd_begin_render_pass(
                commands,
                &begin.render_area(pass.area),
                vk::SubpassContents::INLINE,
            );
            device.cmd_draw(commands, self.plan.vertices(), 1, first_vertex, 0);
            device.cmd_end_render_pass(commands);
        }
    }

    fn read(&self, scope: &mut Scope<'_>) -> Result<Outputs, Stop> {
        let (device, plan, Resources { buffers, textures, .. }) =
            (scope.device, self.plan, &self.resources);
        let writable = || plan.descriptors.iter().filter(|descriptor| descriptor.writable);
        let written = writable()
            .flat_map(|descriptor| descriptor.slots())
            .filter_map(|slot| textures.get(&slot));
        let written = written.chain(self.targets.values());
        scope.submit(|commands| written.for_each(|texture| texture.download(device, commands)))?;

        let mut outputs = Outputs::default();
        for descriptor in writable() {
            for slot in descriptor.slots() {
                let bytes =
                    buffers.get(&slot).unwrap_or_else(|| &textures[&slot].staging).read(scope);
                if descriptor.is_buffer() {
                    outputs.buffers.insert(slot, bytes);
                } else {
                    outputs.images.insert(slot, refilled(plan.setup.images[&slot].clone(), bytes));
                }
            }
        }
        for (location, format) in plan.targets() {
            let bytes = self.targets[&location].staging.read(scope);
            outputs.attachments.insert(location, refilled(blank_target(plan, format), bytes));
        }
        Ok(outputs)
    }
}

fn refilled(mut image: Image, bytes: Vec<u8>) -> Image {
    image.levels.iter_mut().flatten().zip(bytes).for_each(|(to, from)| *to = from);
    image
}
