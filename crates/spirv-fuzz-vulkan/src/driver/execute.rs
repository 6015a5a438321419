//! One run, from uploading the inputs to reading the outputs.

use std::collections::BTreeMap;
use std::time::Duration;

use ash::vk;
use spirv_interp::interface::{Format, Image, Outputs};

use super::compile::Frame;
use super::graphics::area;
use super::memory::Texture;
use super::resources::Resources;
use super::scope::{Scope, barrier};
use crate::outcome::Stop;
use crate::pipeline::{FIRST_EMPTY_VERTEX, Graphics, vulkan_format};
use crate::plan::{Plan, input_attachments};
use crate::shader::{Stage, stage_flags};

const POLL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
enum Work {
    /// It starts no invocation of the tested shader.
    Empty,
    Real,
}

/// Everything of a run but the pipeline.
pub(super) struct Job<'a> {
    plan: &'a Plan<'a>,
    layout: vk::PipelineLayout,
    resources: Resources,
    targets: BTreeMap<u32, Texture>,
    attributes: Vec<vk::Buffer>,
    /// How to begin the render pass of a draw.
    pass: Option<vk::RenderPassBeginInfo<'static>>,
}

fn blank_target(plan: &Plan<'_>, format: Format) -> Image {
    let [width, height] = plan.setup.target_size;
    Image::new(format, [width, height, 1], 1, 1)
}

impl<'a> Job<'a> {
    pub(super) fn prepare(
        scope: &mut Scope<'_>,
        plan: &'a Plan<'a>,
        frame: &Frame,
    ) -> Result<Job<'a>, Stop> {
        let mut job = Job {
            plan,
            layout: frame.layout.handle,
            resources: Resources::new(scope, plan, &frame.layout)?,
            targets: BTreeMap::new(),
            attributes: Vec::new(),
            pass: None,
        };
        if let Some((graphics, pass)) = plan.pipeline.graphics.as_ref().zip(frame.pass) {
            job.prepare_draw(scope, graphics, pass)?;
        }
        let device = scope.device;
        let textures = job.resources.textures.values().chain(job.targets.values());
        scope.submit(|commands| textures.for_each(|texture| texture.upload(device, commands)))?;
        Ok(job)
    }

    fn prepare_draw(
        &mut self,
        scope: &mut Scope<'_>,
        graphics: &Graphics,
        pass: vk::RenderPass,
    ) -> Result<(), Stop> {
        let plan = self.plan;
        for (location, format) in plan.targets() {
            let image = blank_target(plan, format);
            let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT;
            let texture =
                scope.texture(&image, vulkan_format(format), vk::ImageViewType::TYPE_2D, usage)?;
            self.targets.insert(location, texture);
        }
        for &location in graphics.attributes.keys() {
            let buffer =
                scope.buffer(&plan.attribute(location), vk::BufferUsageFlags::VERTEX_BUFFER)?;
            self.attributes.push(buffer.handle);
        }
        let inputs: BTreeMap<u32, &Texture> = input_attachments(plan.shader())
            .map(|(index, slot)| (index, &self.resources.textures[&slot]))
            .collect();
        let views: Vec<_> =
            self.targets.values().chain(inputs.into_values()).map(|texture| texture.view).collect();
        let [width, height] = graphics.size;
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(pass)
            .attachments(&views)
            .width(width)
            .height(height)
            .layers(1);
        let framebuffer = unsafe { scope.device.create_framebuffer(&info, None) }?;
        let framebuffer = scope.own(framebuffer, ash::Device::destroy_framebuffer);
        self.pass = Some(
            vk::RenderPassBeginInfo::default()
                .render_pass(pass)
                .framebuffer(framebuffer)
                .render_area(area(graphics)),
        );
        Ok(())
    }

    /// Submits only the work of [`Self::launch`] that starts no invocation.
    pub(super) fn rehearse(
        &self,
        scope: &mut Scope<'_>,
        pipeline: vk::Pipeline,
    ) -> Result<(), Stop> {
        let device = scope.device;
        scope.submit(|commands| {
            self.bind(device, commands, pipeline);
            self.dispatch_or_draw(device, commands, Work::Empty);
        })
    }

    /// Some drivers generate code only when a pipeline is first used. Work that starts no
    /// invocation makes them do that first, and an event says when it is over, so that a slow
    /// compile is not taken for a hang. It is all one submission because lavapipe 22 compiles a
    /// fragment shader anew for each.
    pub(super) fn launch(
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
            self.dispatch_or_draw(device, commands, Work::Empty);
            barrier(device, commands, &[]);
            // No draw that is empty makes a driver generate the code of a vertex shader.
            if self.plan.shader().stage != Stage::Vertex {
                unsafe {
                    device.cmd_set_event(commands, event, vk::PipelineStageFlags::ALL_COMMANDS)
                };
            }
            self.dispatch_or_draw(device, commands, Work::Real);
        })?;
        wait_for_either(scope, fence, event)?;
        compiled();
        scope.finish(fence)
    }

    fn bind(&self, device: &ash::Device, commands: vk::CommandBuffer, pipeline: vk::Pipeline) {
        let sets = &self.resources.sets;
        let push_constants = &self.resources.push_constants;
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
                    stage_flags(self.plan.shader().stage),
                    0,
                    push_constants,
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

    fn dispatch_or_draw(&self, device: &ash::Device, commands: vk::CommandBuffer, work: Work) {
        let Some(pass) = &self.pass else {
            let [x, y, z] = match work {
                Work::Empty => [0, 1, 1],
                Work::Real => self.plan.setup.workgroups,
            };
            return unsafe { device.cmd_dispatch(commands, x, y, z) };
        };
        let (count, first) = match (work, self.plan.shader().stage) {
            (Work::Real, _) => (self.plan.vertices(), 0),
            (Work::Empty, Stage::Vertex) => (0, 0),
            (Work::Empty, _) => (self.plan.vertices(), FIRST_EMPTY_VERTEX),
        };
        unsafe {
            device.cmd_begin_render_pass(commands, pass, vk::SubpassContents::INLINE);
            device.cmd_draw(commands, count, 1, first, 0);
            device.cmd_end_render_pass(commands);
        }
    }

    pub(super) fn read(&self, scope: &mut Scope<'_>) -> Result<Outputs, Stop> {
        let device = scope.device;
        let plan = self.plan;
        let Resources { buffers, textures, .. } = &self.resources;
        let writable = || plan.shader().descriptors.iter().filter(|descriptor| descriptor.writable);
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
        outputs.buffers.extend(plan.addressed().map(|slot| (slot, buffers[&slot].read(scope))));
        self.resources.restore_addresses(plan, &mut outputs);
        for (location, format) in plan.targets() {
            let bytes = self.targets[&location].staging.read(scope);
            outputs.attachments.insert(location, refilled(blank_target(plan, format), bytes));
        }
        Ok(outputs)
    }
}

/// Until the event is set or the commands end. The host cannot wait for an event, so it polls.
fn wait_for_either(scope: &Scope<'_>, fence: vk::Fence, event: vk::Event) -> Result<(), Stop> {
    loop {
        let has_ended = scope.wait(fence, POLL)?;
        if has_ended || unsafe { scope.device.get_event_status(event) }? {
            return Ok(());
        }
    }
}

fn refilled(mut image: Image, bytes: Vec<u8>) -> Image {
    image.levels.iter_mut().flatten().zip(bytes).for_each(|(to, from)| *to = from);
    image
}
