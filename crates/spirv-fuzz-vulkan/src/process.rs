//! A worker process, seen from its parent.

use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::WorkerCommand;
use crate::protocol::{self, Reply, Request};

const MAX_LOG: usize = 64 << 10;

/// The end of what a worker has printed.
#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<VecDeque<u8>>>);

impl Log {
    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append(&self, text: &[u8]) {
        let mut bytes = self.bytes();
        bytes.extend(text);
        let excess = bytes.len().saturating_sub(MAX_LOG);
        bytes.drain(..excess);
    }

    pub(crate) fn take(&self) -> String {
        String::from_utf8_lossy(&self.bytes().drain(..).collect::<Vec<u8>>()).into_owned()
    }
}

/// Why no reply came.
pub(crate) enum Silence {
    TimedOut,
    Exited(ExitStatus),
    /// The worker lives, but what it wrote was not a reply.
    Garbled,
}

/// Dropping it kills the worker.
pub(crate) struct Process {
    child: Child,
    /// The worker exits when this closes, as it does however the parent dies.
    requests: ChildStdin,
    replies: Receiver<Reply>,
    pub log: Log,
}

impl Process {
    pub(crate) fn start(worker: &WorkerCommand) -> io::Result<Process> {
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(worker.program()?);
        command
            .args(&worker.arguments)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        // A cached shader would skip the compiler under test, and a fuzzer would fill the disk.
        command.env("MESA_SHADER_CACHE_DISABLE", "true").env("__GL_SHADER_DISK_CACHE", "0");
        command.envs(worker.environment.iter().cloned());
        // Ctrl-C is for the parent. In the worker it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let requests = child.stdin.take().expect("stdin is piped");
        let (sender, replies) = channel();
        let process = Process { child, requests, replies, log: Log::default() };
        let log = process.log.clone();
        std::thread::Builder::new().name("vulkan replies".into()).spawn(move || {
            let mut reader = BufReader::new(reader);
            while let Ok(reply) = protocol::receive(&mut reader, |text| log.append(text))
                && sender.send(reply).is_ok()
            {}
        })?;
        Ok(process)
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub(crate) fn send(&mut self, request: &Request) {
        // If the worker is gone, `receive` says how it went.
        protocol::send(&mut self.requests, request).ok();
    }

    pub(crate) fn receive(&mut self, limit: Duration) -> Result<Reply, Silence> {
        match self.replies.recv_timeout(limit) {
            Ok(reply) => Ok(reply),
            Err(RecvTimeoutError::Timeout) => Err(Silence::TimedOut),
            Err(RecvTimeoutError::Disconnected) => {
                Err(self.exit_status().map_or(Silence::Garbled, Silence::Exited))
            }
        }
    }

    /// A dying process closes its pipe a moment before it can be waited for.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.is_alive() && start.elapsed() < Duration::from_secs(5) {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the worker has already been waited for.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The signal that ended a process.
pub(crate) fn signal_of(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    None
}

/// Whether someone asked the process to stop, as a job scheduler does.
pub(crate) fn was_interrupted(status: ExitStatus) -> bool {
    /// `SIGHUP`, `SIGINT`, `SIGQUIT` and `SIGTERM`, whose numbers POSIX fixes.
    const REQUESTS: [i32; 4] = [1, 2, 3, 15];
    signal_of(status).is_some_and(|signal| REQUESTS.contains(&signal))
}
