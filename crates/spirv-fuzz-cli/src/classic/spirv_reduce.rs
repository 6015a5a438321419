//! Reducing a module with the user's `spirv-reduce`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use spirv_fuzz_io::quoted;
use spirv_fuzz_targets::process;

use crate::console;
use crate::interestingness::Test;

/// The reducer writes its result only at the end, and it does crash. So its test keeps each module
/// that it accepts, and the last of those is the result.
pub(super) fn run(reducer: &Path, test: &Test, module: &[u8], output: &Path) -> Result<()> {
    let folder = test.scratch();
    let name = reducer.display();
    let input = folder.join("shrunk.spv");
    let script = script(test)?;
    spirv_fuzz_io::write_all(&[(&input, module), (&folder.join("test.sh"), script.as_bytes())])?;

    // It hands paths to a shell unquoted, so it works in the scratch folder, with plain names.
    let is_path = reducer.components().count() > 1;
    let mut command =
        Command::new(if is_path { std::path::absolute(reducer)? } else { reducer.into() });
    command.current_dir(folder).args(["shrunk.spv", "-o", "reduced.spv", "--step-limit=1000000"]);
    let outcome = process::run_logged(command.args(["--", "sh", "test.sh"]), None, None);

    let best = std::fs::read(folder.join("best.spv")).ok();
    let succeeded = outcome.as_ref().is_ok_and(|finished| finished.succeeded());
    let best = best.filter(|best| succeeded || best.len() < module.len());
    if let Some(best) = &best {
        spirv_fuzz_io::write_file(output, best)?;
        eprintln!("{}: reduced from {} to {} bytes", output.display(), module.len(), best.len());
    }
    let finished = outcome.with_context(|| format!("cannot run {name}"))?;
    let status = finished.status.map(|status| status.to_string()).unwrap_or_default();
    let last_words = finished.log.trim().lines().next_back().unwrap_or_default();
    ensure!(best.is_some(), "{name} ended with {status} and no result: {last_words}");
    if !succeeded {
        console::warn(format!("{name} ended with {status}, so the result may not be the smallest"));
    }
    Ok(())
}

/// Runs the test where the user started us, and within its time limit: the reducer has none.
fn script(test: &Test) -> Result<String> {
    let home = quoted(std::env::current_dir()?);
    let scratch = quoted(test.scratch());
    let seconds = test.limit().as_secs_f64();
    let command = test.as_command();
    Ok(format!(
        "command -v timeout >/dev/null && limit='timeout -s KILL {seconds}'
        cp \"$1\" tried.spv && mv \"$1\" candidate.spv || exit
        (cd {home} && exec $limit {command} {scratch}/candidate.spv) && mv tried.spv best.spv\n"
    ))
}
