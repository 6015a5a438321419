//! The process that holds the driver.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use spirv_interp::interface::Setup;
use spirv_ir::Module;

use crate::driver::{Adapter, Loader};
use crate::outcome::{Stop, misfit};
use crate::plan::Plan;
use crate::protocol::{self, Reply, Request};
use crate::{Error, Outcome};

/// The first argument that makes a program a worker.
pub const WORKER_ARGUMENT: &str = "--serve-vulkan";

/// If this process was started as a worker, serves its parent and never returns. Call it first
/// in `main`.
pub fn serve_if_worker() {
    if is_worker() {
        serve();
    }
}

pub(crate) fn is_worker() -> bool {
    std::env::args_os().nth(1).is_some_and(|argument| argument == WORKER_ARGUMENT)
}

fn serve() -> ! {
    let (sender, requests) = channel();
    // A thread of its own notices that the parent is gone even while the driver hangs.
    std::thread::spawn(move || {
        while let Ok(request) = protocol::receive::<Request>(&mut io::stdin().lock(), |_| {})
            && sender.send(request).is_ok()
        {}
        exit();
    });
    let mut adapter = None;
    for request in requests {
        // A bug of ours must not pass for a crash of the driver.
        let answered = catch_unwind(AssertUnwindSafe(|| answer(request, &mut adapter)));
        let answered = answered.unwrap_or_else(|_| Err(Error::Worker("it panicked".into())));
        reply(&answered.unwrap_or_else(Reply::Failed));
    }
    exit()
}

fn answer(request: Request, adapter: &mut Option<Adapter>) -> Result<Reply, Error> {
    match request {
        Request::List => Ok(Reply::Devices(Loader::new()?.devices())),
        Request::Open { device, memory_limit } => {
            limit_resources(memory_limit)
                .map_err(|error| Error::Worker(format!("setting limits: {error}")))?;
            let opened = adapter.insert(Loader::new()?.open(device.as_deref())?);
            Ok(Reply::Opened(opened.description.clone()))
        }
        Request::Run { words, setup } => {
            let adapter = adapter.as_mut().ok_or(Error::Worker("no device is open".into()))?;
            match run(adapter, &words, &setup) {
                Ok(outcome) | Err(Stop::Outcome(outcome)) => Ok(Reply::Ended(outcome)),
                Err(Stop::Error(error)) => Err(error),
            }
        }
    }
}

fn run(adapter: &mut Adapter, words: &[u32], setup: &Setup) -> Result<Outcome, Stop> {
    let module = Module::from_words(words).or_else(|error| misfit(error.to_string()))?;
    adapter.run(&Plan::new(&module, setup)?, &|phase| reply(&Reply::Entered(phase)))
}

fn reply(reply: &Reply) {
    if protocol::send(&mut io::stdout().lock(), reply).is_err() {
        exit();
    }
}

/// Exits without running the driver's exit handlers, which could wait for a hung thread.
fn exit() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(0) }
}

#[cfg(unix)]
fn limit_resources(memory: Option<u64>) -> io::Result<()> {
    // Crashes are expected, and core files would fill the disk.
    for (resource, most) in [(libc::RLIMIT_CORE, Some(0)), (libc::RLIMIT_DATA, memory)] {
        let Some(most) = most else { continue };
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls get a pointer to a live `rlimit`.
        let failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                limit.rlim_cur = limit.rlim_cur.min(most as libc::rlim_t);
                libc::setrlimit(resource, &limit) != 0
            }
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn limit_resources(_: Option<u64>) -> io::Result<()> {
    Ok(())
}
