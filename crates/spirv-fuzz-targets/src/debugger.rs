//! Runs a step under `gdb`, to learn where it crashes.

use std::io;
use std::path::Path;

use spirv_fuzz_oracle::Backtrace;

/// What the step itself prints may look like frames too.
const MARKER: &str = "spirv-fuzz: the frames follow";

/// It follows every child, so that the tool behind a script or a wrapper is caught. The end of a
/// child stops `gdb` with no thread selected, and then the rest must be told to go on. Symbols of
/// libraries are read only for the process that crashed.
const COMMANDS: &str = "\
set pagination off
set confirm off
set width 0
set auto-solib-add off
set detach-on-fork off
set schedule-multiple on
set print frame-arguments none
handle all nostop noprint pass
handle SIGSEGV SIGABRT SIGBUS SIGFPE SIGILL stop print pass
run
while $_thread == 0
  inferior 1
  continue
end
sharedlibrary
";

pub(crate) fn is_installed() -> bool {
    which::which("gdb").is_ok()
}

/// How much `gdb` reads to name the frames.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Symbol tables alone, which is several times as fast.
    Symbols,
    /// Debug information too, for lines and inlined functions.
    Full,
}

/// The words that run a command under `gdb`. Its script goes into `scratch`.
pub(crate) fn launcher(scratch: &Path, detail: Detail) -> io::Result<Vec<String>> {
    which::which("gdb").map_err(io::Error::other)?;
    let script = scratch.join("backtrace.gdb");
    std::fs::write(&script, format!("{COMMANDS}echo \\n{MARKER}\\n\nbacktrace 32\n"))?;
    // It must read no user settings, and fetch no symbols from a server. The inner `env` starts a
    // script, which `gdb` cannot do itself.
    let script = script.to_string_lossy();
    let mut words = vec!["env", "-u", "DEBUGINFOD_URLS", "gdb", "-nx", "-batch", "-x", &script];
    words.extend((detail == Detail::Symbols).then_some("-readnever"));
    words.extend(["--args", "env"]);
    Ok(words.into_iter().map(str::to_owned).collect())
}

pub(crate) fn backtrace(log: &str) -> Option<Backtrace> {
    Backtrace::parse(log.rsplit_once(MARKER)?.1)
}
