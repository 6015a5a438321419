//! The process that holds the driver.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use spirv_ir::Module;

use crate::Error;
use crate::driver::{Loader, Session};
use crate::protocol::{self, Environment, Reply, Request, Unreadable};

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

/// Answers a [`crate::Runner`] on the standard streams, and exits when the standard input ends. It
/// changes the environment, so the process must have no other thread.
pub fn serve() -> ! {
    #[cfg(unix)]
    prepare_streams_and_signals();
    let (sender, requests) = channel();
    // A thread of its own answers, and notices that the parent is gone, even while the driver hangs.
    std::thread::spawn(move || {
        loop {
            match protocol::receive(&mut io::stdin().lock(), |_| {}) {
                Ok(Request::Ping) => reply(&Reply::Alive),
                Ok(request) => _ = sender.send(request),
                // Any reply tells the parent of our version.
                Err(Unreadable::Version(_)) => break reply(&Reply::Alive),
                Err(Unreadable::Nothing) => break,
            }
        }
        exit();
    });
    let mut session = None;
    for request in requests {
        // A bug of ours must not pass for a crash of the driver.
        let answered = catch_unwind(AssertUnwindSafe(|| answer(request, &mut session)));
        let answered = answered.unwrap_or_else(|_| Err(Error::Worker("it panicked".into())));
        reply(&answered.unwrap_or_else(Reply::Failed));
    }
    exit()
}

/// `ssh` carries the two output streams apart, and could put text in the midst of a reply.
#[cfg(unix)]
fn prepare_streams_and_signals() {
    // SAFETY: both descriptors stay open.
    unsafe { libc::dup2(libc::STDOUT_FILENO, libc::STDERR_FILENO) };
    crate::fault::install();
}

fn answer(request: Request, session: &mut Option<Session>) -> Result<Reply, Error> {
    match request {
        Request::Ping => Ok(Reply::Alive),
        Request::List { environment } => {
            set_variables(environment);
            Ok(Reply::Devices(Loader::new()?.devices()))
        }
        Request::Open { environment, device, memory_limit } => {
            set_variables(environment);
            limit_resources(memory_limit)
                .map_err(|error| Error::Worker(format!("setting limits: {error}")))?;
            let opened = session.insert(Session::open(device.as_deref())?);
            Ok(Reply::Opened(opened.device().clone()))
        }
        Request::Perform { words, setup, task } => {
            let session = session.as_mut().ok_or(Error::Worker("no device is open".into()))?;
            let module =
                Module::from_words(&words).map_err(|error| Error::Setup(error.to_string()))?;
            session
                .perform(&module, &setup, &task, &|phase| reply(&Reply::Entered(phase)))
                .map(Reply::Ended)
        }
    }
}

fn set_variables(environment: Environment) {
    for (name, value) in environment {
        // SAFETY: no driver is loaded yet, and the only other thread reads no variable.
        unsafe { std::env::set_var(name, value) };
    }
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
    use rustix::process::{Resource, getrlimit, setrlimit};
    // Crashes are expected, and core files would fill the disk.
    for (resource, most) in [(Resource::Core, Some(0)), (Resource::Data, memory)] {
        let mut limit = getrlimit(resource);
        limit.current = limit.current.into_iter().chain(most).min();
        setrlimit(resource, limit)?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn limit_resources(_: Option<u64>) -> io::Result<()> {
    Ok(())
}
