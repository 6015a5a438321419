//! Lists the Vulkan devices.

use std::process::ExitCode;

use crate::console;
use crate::launching::LauncherArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    launcher: LauncherArgs,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let devices = spirv_fuzz_vulkan::devices(&self.launcher.command())?;
        console::print(&devices.iter().map(|device| format!("{device}\n")).collect::<String>())?;
        Ok(ExitCode::SUCCESS)
    }
}
