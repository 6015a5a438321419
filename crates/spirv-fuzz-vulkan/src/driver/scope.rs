//! The objects of one run, and the submission of commands.

use std::time::Duration;

use ash::vk;

use super::adapter::Adapter;
use super::logical::Logical;
use crate::outcome::Stop;

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

/// Owns the objects of one run, and destroys them in reverse order.
pub(crate) struct Scope<'a> {
    pub adapter: &'a Adapter,
    pub device: &'a ash::Device,
    family: u32,
    cleanup: Vec<Box<dyn FnOnce() + 'a>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(adapter: &'a Adapter, logical: &'a Logical) -> Scope<'a> {
        Scope { adapter, device: &logical.device, family: logical.family, cleanup: Vec::new() }
    }

    pub(crate) fn own<T: Copy + 'a>(&mut self, handle: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        self.cleanup.push(Box::new(move || unsafe { destroy(device, handle, None) }));
        handle
    }

    /// Records commands, runs them and waits.
    pub(crate) fn submit(&mut self, record: impl FnOnce(vk::CommandBuffer)) -> Result<(), Stop> {
        let fence = self.start(record)?;
        self.finish(fence)
    }

    /// Waits without a limit: the parent process keeps the time.
    pub(crate) fn finish(&self, fence: vk::Fence) -> Result<(), Stop> {
        while !self.wait(fence, Duration::from_secs(1))? {}
        Ok(())
    }

    /// Whether the commands ended within the limit.
    pub(crate) fn wait(&self, fence: vk::Fence, limit: Duration) -> Result<bool, Stop> {
        match unsafe { self.device.wait_for_fences(&[fence], true, limit.as_nanos() as u64) } {
            Err(vk::Result::TIMEOUT) => Ok(false),
            ended => Ok(ended.map(|()| true)?),
        }
    }

    /// Records commands and starts them. Once they end, their writes are visible to the host and
    /// to later commands.
    pub(crate) fn start(
        &mut self,
        record: impl FnOnce(vk::CommandBuffer),
    ) -> Result<vk::Fence, Stop> {
        let device = self.device;
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
        let pool = self.own(
            unsafe { device.create_command_pool(&info, None) }?,
            ash::Device::destroy_command_pool,
        );
        let info =
            vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let commands = unsafe { device.allocate_command_buffers(&info) }?;
        unsafe { device.begin_command_buffer(commands[0], &Default::default()) }?;
        record(commands[0]);
        barrier(device, commands[0], &[]);
        let fence = self.own(
            unsafe { device.create_fence(&Default::default(), None) }?,
            ash::Device::destroy_fence,
        );
        unsafe {
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                fence,
            )?;
        }
        Ok(fence)
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        self.cleanup.drain(..).rev().for_each(|destroy| destroy());
    }
}

/// Orders all that came before with all that follows.
pub(crate) fn barrier(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    images: &[vk::ImageMemoryBarrier<'_>],
) {
    use vk::{AccessFlags as Access, PipelineStageFlags as Stages};
    let memory = vk::MemoryBarrier::default()
        .src_access_mask(Access::MEMORY_WRITE)
        .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ);
    let before = Stages::ALL_COMMANDS;
    let after = Stages::ALL_COMMANDS | Stages::HOST;
    unsafe {
        device.cmd_pipeline_barrier(
            commands,
            before,
            after,
            Default::default(),
            &[memory],
            &[],
            images,
        )
    };
}
