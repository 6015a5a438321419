//! A worker process, seen from its parent.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeReader, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::WorkerCommand;
use crate::protocol::{self, Reply, Request, Unreadable};

const MAX_LOG: usize = 64 << 10;
/// A compiler may say what is wrong first, and then print the whole shader.
const LOG_HEAD: usize = 8 << 10;
/// A dying process closes its pipe a moment before it can be waited for. This limits that moment.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

/// The start and the end of what a worker has printed.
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
        if excess > 0 {
            bytes.drain(LOG_HEAD..LOG_HEAD + excess);
        }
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
    Garbled(Unreadable),
}

/// Dropping it kills the worker.
pub(crate) struct Process {
    child: Child,
    /// The worker exits when this closes, as it does however the parent dies.
    requests: Sender<Vec<u8>>,
    replies: Receiver<Result<Reply, Unreadable>>,
    pub log: Log,
}

impl Process {
    pub(crate) fn start(worker: &WorkerCommand) -> io::Result<Process> {
        let (reader, writer) = io::pipe()?;
        let mut command = worker.command()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        // Ctrl-C is for the parent. In the worker it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().expect("stdin is piped");
        let (requests, unsent) = channel::<Vec<u8>>();
        let (received, replies) = channel();
        let process = Process { child, requests, replies, log: Log::default() };
        // A write to a connection that has stalled would block past every time limit.
        let send_all = move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes));
        std::thread::Builder::new().name("vulkan requests".into()).spawn(send_all)?;
        let log = process.log.clone();
        let receive_all = move || forward_replies(reader, &log, &received);
        std::thread::Builder::new().name("vulkan replies".into()).spawn(receive_all)?;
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
        self.requests.send(protocol::encode(request)).ok();
    }

    pub(crate) fn receive(&mut self, limit: Duration) -> Result<Reply, Silence> {
        match self.replies.recv_timeout(limit) {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(other @ Unreadable::Version(_))) => Err(Silence::Garbled(other)),
            Err(RecvTimeoutError::Timeout) => Err(Silence::TimedOut),
            _ => Err(self
                .exit_status()
                .map_or(Silence::Garbled(Unreadable::Nothing), Silence::Exited)),
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.is_alive() && start.elapsed() < EXIT_TIMEOUT {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A launcher's children are in its group. The id is ours only until it has been waited for.
        #[cfg(unix)]
        if self.is_alive() {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        // Both fail only if the worker has already been waited for.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Parts what a worker writes into replies and its log, until either side is gone.
fn forward_replies(pipe: PipeReader, log: &Log, replies: &Sender<Result<Reply, Unreadable>>) {
    let mut reader = BufReader::new(pipe);
    loop {
        let reply = protocol::receive(&mut reader, |text| log.append(text));
        let is_last = reply.is_err();
        let sent = replies.send(reply);
        if is_last || sent.is_err() {
            return;
        }
    }
}

/// The signal that ended a process.
pub(crate) fn signal_of(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    None
}

/// How a process ends that gets a signal.
#[cfg(unix)]
pub(crate) fn ended_by(signal: i32) -> ExitStatus {
    std::os::unix::process::ExitStatusExt::from_raw(signal)
}

#[cfg(not(unix))]
pub(crate) fn ended_by(_: i32) -> ExitStatus {
    ExitStatus::default()
}

/// Whether someone asked the process to stop, as a job scheduler does.
pub(crate) fn was_interrupted(status: ExitStatus) -> bool {
    /// `SIGHUP`, `SIGINT`, `SIGQUIT` and `SIGTERM`, whose numbers POSIX fixes.
    const REQUESTS: [i32; 4] = [1, 2, 3, 15];
    signal_of(status).is_some_and(|signal| REQUESTS.contains(&signal))
}
