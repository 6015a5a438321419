//! The messages between a runner and its worker.
//!
//! The worker's replies share one pipe with whatever the driver prints, so that a log is complete
//! when the reply after it arrives. A marker sets each message off from that text.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spirv_interp::interface::Setup;

use crate::outcome::Phase;
use crate::{Device, Error, Outcome};

/// It ends a line, and holds the version of the protocol.
const MARKER: &[u8] = b"\0spirv-fuzz-vulkan 1\n";
const MAX_MESSAGE: u64 = 1 << 30;
const MAX_LINE: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    List,
    Open { device: Option<String>, memory_limit: Option<u64> },
    Run { words: Vec<u32>, setup: Box<Setup> },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Devices(Vec<Device>),
    Opened(Device),
    /// More replies follow.
    Entered(Phase),
    Ended(Outcome),
    Failed(Error),
}

pub(crate) fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    to.write_all(&[MARKER, &(body.len() as u64).to_le_bytes(), &body].concat())?;
    to.flush()
}

/// The next message. The text before it goes to `log`.
pub(crate) fn receive<T: DeserializeOwned>(
    from: &mut impl BufRead,
    mut log: impl FnMut(&[u8]),
) -> io::Result<T> {
    let mut line = Vec::new();
    while !line.ends_with(MARKER) {
        // The end of an unfinished line may be the start of a marker.
        let kept = if line.ends_with(b"\n") { 0 } else { line.len().min(MARKER.len()) };
        log(line.drain(..line.len() - kept).as_slice());
        if from.take(MAX_LINE as u64).read_until(b'\n', &mut line)? == 0 {
            log(&line);
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    log(&line[..line.len() - MARKER.len()]);
    let (mut length, mut body) = ([0; 8], Vec::new());
    from.read_exact(&mut length)?;
    from.take(u64::from_le_bytes(length).min(MAX_MESSAGE)).read_to_end(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_found_among_any_text() {
        for length in [0, 5, MAX_LINE - 3, MAX_LINE, 2 * MAX_LINE + 1] {
            let text = [b"first\n".to_vec(), vec![b'x'; length]].concat();
            let mut pipe = text.clone();
            send(&mut pipe, &MARKER).unwrap();
            pipe.extend(b"last words");
            let (mut pipe, mut log) = (&pipe[..], Vec::new());
            let message: Vec<u8> = receive(&mut pipe, |text| log.extend_from_slice(text)).unwrap();
            assert_eq!((&message[..], &log), (MARKER, &text));
            assert!(receive::<u8>(&mut pipe, |text| log.extend_from_slice(text)).is_err());
            assert_eq!(&log[text.len()..], b"last words");
        }
    }
}
