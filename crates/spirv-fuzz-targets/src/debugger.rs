//! Runs a step under `gdb`, to learn where it crashes.

use std::io;
use std::path::Path;

use spirv_fuzz_oracle::Backtrace;

/// What the step itself prints may look like frames too.
const MARKER: &str = "spirv-fuzz: the frames follow";

/// It follows every child, so that the tool behind a script or a wrapper is caught. The end of a
/// child must not stop the other processes: one that waits in `vfork` cannot be stopped, and `gdb`
/// would wait for it for ever.
const SETTINGS: &str = "\
set pagination off
set confirm off
set width 0
set auto-solib-add off
set detach-on-fork off
set schedule-multiple on
set non-stop on
set print frame-arguments none
handle all nostop noprint pass
handle SIGSEGV SIGABRT SIGBUS SIGFPE SIGILL stop print pass
";

/// The thread that crashed is selected only while the hook runs, and at the end of a child none is.
/// Symbols of libraries are read only for the process that crashed. The loop ends with an error when
/// the first process has ended.
fn script() -> String {
    format!(
        "{SETTINGS}\
define hook-stop
  if $_thread != 0
    sharedlibrary
    echo \\n{MARKER}\\n
    backtrace 32
    quit
  end
end
run
while 1
  inferior 1
  continue -a
end
"
    )
}

pub(crate) fn is_installed() -> bool {
    which::which("gdb").is_ok()
}

/// How much `gdb` reads to name the frames.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// The program and its libraries alone, which is twice as fast or more.
    Symbols,
    /// The system's separate files of debug information too, for lines and inlined functions.
    Full,
}

/// The words that run a command under `gdb`. Its script goes into `scratch`.
pub(crate) fn launcher(scratch: &Path, detail: Detail) -> io::Result<Vec<String>> {
    which::which("gdb").map_err(io::Error::other)?;
    let path = scratch.join("backtrace.gdb");
    std::fs::write(&path, script())?;
    // It must read no user settings, and fetch no symbols from a server. The inner `env` starts a
    // script, which `gdb` cannot do itself.
    let path = path.to_string_lossy();
    let mut words = vec!["env", "-u", "DEBUGINFOD_URLS", "gdb", "-nx", "-batch", "-x", &path];
    if detail == Detail::Symbols {
        // `-readnever` would also skip the unwind tables, and all aborts would have the same frames.
        words.extend(["-iex", "set debug-file-directory"]);
    }
    words.extend(["--args", "env"]);
    Ok(words.into_iter().map(str::to_owned).collect())
}

pub(crate) fn backtrace(log: &str) -> Option<Backtrace> {
    Backtrace::parse(log.rsplit_once(MARKER)?.1)
}
