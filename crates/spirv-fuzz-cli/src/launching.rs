//! The options that say where a driver's worker runs.

use std::path::PathBuf;

use spirv_fuzz_vulkan::WorkerCommand;

#[derive(clap::Args)]
pub(crate) struct LauncherArgs {
    /// A command that starts the driver's worker, such as 'ssh board' or valgrind
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    launcher: Option<Words>,
    /// The path of spirv-fuzz where the launcher leads [default: that of this program]
    #[arg(long, value_name = "PATH", requires = "launcher")]
    worker: Option<PathBuf>,
    /// A variable for the driver. Repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    env: Vec<(String, String)>,
}

/// `clap` would take a bare vector for an option that repeats.
#[derive(Clone)]
struct Words(Vec<String>);

fn words(text: &str) -> Result<Words, shell_words::ParseError> {
    shell_words::split(text).map(Words)
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
    parts.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

impl LauncherArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.launcher.is_some() || !self.env.is_empty()
    }

    pub(crate) fn command(&self) -> WorkerCommand {
        let launcher = self.launcher.as_ref().map_or(&[][..], |words| &words.0);
        spirv_fuzz_targets::worker_command(launcher, self.worker.as_deref(), self.env.clone())
    }
}
