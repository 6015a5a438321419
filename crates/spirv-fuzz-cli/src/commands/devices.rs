//! Lists the Vulkan devices.

use std::process::ExitCode;

use crate::console;

pub(crate) fn run() -> anyhow::Result<ExitCode> {
    let devices = spirv_fuzz_vulkan::devices(&Default::default())?;
    console::print(&devices.iter().map(|device| format!("{device}\n")).collect::<String>())?;
    Ok(ExitCode::SUCCESS)
}
