//! The messages between a runner and its worker.
//!
//! The worker's replies share one pipe with whatever the driver prints, so that a log is complete
//! when the reply after it arrives. A marker sets each message off from that text. After it come the
//! length of the message in eight bytes, lowest first, and the message in the format of `postcard`.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spirv_interp::interface::Setup;

use crate::outcome::Phase;
use crate::{Device, Error, Outcome, Task};

/// It changes with the encoding of any message, and so with any type inside one.
const VERSION: u32 = 2;
/// This, the version and the end of a line come before each message.
const MARKER: &str = "\0spirv-fuzz-vulkan ";
const LONGEST_MARKER: usize = 32;
const MAX_MESSAGE: u64 = 1 << 30;
const MAX_LINE: usize = 1 << 16;

/// Variables to set before the driver is loaded. Those of the parent do not reach another machine.
pub(crate) type Environment = Vec<(String, String)>;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    List {
        environment: Environment,
    },
    Open {
        environment: Environment,
        device: Option<String>,
        memory_limit: Option<u64>,
    },
    Perform {
        words: Vec<u32>,
        setup: Box<Setup>,
        task: Task,
    },
    /// It is answered at once, even while the driver hangs.
    Ping,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Devices(Vec<Device>),
    Opened(Device),
    /// More replies follow.
    Entered(Phase),
    Ended(Outcome),
    Failed(Error),
    Alive,
    /// The worker has got this signal. A launcher may not pass on how it ends.
    Dying(i32),
    /// Where that happened.
    Frames(String),
}

/// Why there is no message.
#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    /// The stream has ended, or holds something else.
    Nothing,
    /// The other side speaks this version.
    Version(u32),
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Unreadable::Nothing => f.write_str("its answer could not be read"),
            Unreadable::Version(other) => write!(
                f,
                "it speaks version {other} of the protocol and not {VERSION}; use the same release on both sides"
            ),
        }
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    let body = postcard::to_stdvec(message).expect("every message has an encoding");
    [format!("{MARKER}{VERSION}\n").as_bytes(), &(body.len() as u64).to_le_bytes(), &body].concat()
}

pub(crate) fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(&encode(message))?;
    to.flush()
}

/// The next message. The text before it goes to `log`.
pub(crate) fn receive<T: DeserializeOwned>(
    from: &mut impl BufRead,
    log: impl FnMut(&[u8]),
) -> Result<T, Unreadable> {
    match skip_to_message(from, log).ok_or(Unreadable::Nothing)? {
        VERSION => read_body(from).ok_or(Unreadable::Nothing),
        other => Err(Unreadable::Version(other)),
    }
}

/// Gives the version of the next marker.
fn skip_to_message(from: &mut impl BufRead, mut log: impl FnMut(&[u8])) -> Option<u32> {
    let mut line = Vec::new();
    loop {
        if let Some((start, version)) = marker_at_end(&line) {
            log(&line[..start]);
            return Some(version);
        }
        // The end of an unfinished line may be the start of a marker.
        let kept = if line.ends_with(b"\n") { 0 } else { line.len().min(LONGEST_MARKER) };
        log(line.drain(..line.len() - kept).as_slice());
        if from.take(MAX_LINE as u64).read_until(b'\n', &mut line).unwrap_or(0) == 0 {
            log(&line);
            return None;
        }
    }
}

/// Where it starts, and its version.
fn marker_at_end(line: &[u8]) -> Option<(usize, u32)> {
    let start = line.iter().rposition(|&byte| byte == 0)?;
    let version = str::from_utf8(&line[start..]).ok()?.strip_prefix(MARKER)?.strip_suffix('\n')?;
    Some((start, version.parse().ok()?))
}

fn read_body<T: DeserializeOwned>(from: &mut impl Read) -> Option<T> {
    let mut length = [0; 8];
    from.read_exact(&mut length).ok()?;
    let mut body = Vec::new();
    from.take(u64::from_le_bytes(length).min(MAX_MESSAGE)).read_to_end(&mut body).ok()?;
    postcard::from_bytes(&body).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_found_among_any_text() {
        for length in [0, 5, MAX_LINE - 3, MAX_LINE, 2 * MAX_LINE + 1] {
            let text = [b"first\n".to_vec(), vec![b'x'; length]].concat();
            let mut pipe = text.clone();
            let lookalike = encode(&0);
            send(&mut pipe, &lookalike).unwrap();
            pipe.extend(b"last words");
            let mut pipe = &pipe[..];
            let mut log = Vec::new();
            let message: Vec<u8> = receive(&mut pipe, |text| log.extend_from_slice(text)).unwrap();
            assert_eq!((message, &log), (lookalike, &text));
            assert!(receive::<u8>(&mut pipe, |text| log.extend_from_slice(text)).is_err());
            assert_eq!(&log[text.len()..], b"last words");
        }
    }

    #[test]
    fn another_version_is_named() {
        let received = receive::<u8>(&mut &b"\0spirv-fuzz-vulkan 1\n"[..], |_| {});
        assert_eq!(received, Err(Unreadable::Version(1)));
    }

    /// A new field in a setup or in the outputs changes these.
    #[test]
    fn the_version_goes_with_the_encoding() {
        let request =
            Request::Perform { words: vec![7], setup: Box::default(), task: Task::default() };
        let reply = Reply::Ended(Outcome::Finished(Default::default()));
        assert_eq!((VERSION, encode(&request).len(), encode(&reply).len()), (2, 49, 36));
    }
}
