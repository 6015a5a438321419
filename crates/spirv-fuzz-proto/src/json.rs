//! Writes JSON in the layout of the protobuf library, which indents by one space.
//!
//! Writing its JSON form is much of the cost of a variant, and `serde_json`'s own pretty printer
//! writes each space on its own.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::ser::Formatter;

use crate::{Step, Transformation};

const BUFFER_BYTES: usize = 64 << 10;
/// What goes between two items, with the indentation of most depths.
const SEPARATOR: &[u8] = b",\n                                ";

pub(crate) fn write(message: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, out);
    message
        .serialize(&mut serde_json::Serializer::with_formatter(&mut buffered, Layout::default()))?;
    buffered.write_all(b"\n")?;
    buffered.flush()
}

/// A `TransformationSequence` that does not own its steps.
pub(crate) struct JsonSequence<'a>(pub &'a [Step]);

impl Serialize for JsonSequence<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        // Protobuf leaves an empty list out.
        if !self.0.is_empty() {
            map.serialize_entry("transformation", &JsonSteps(self.0))?;
        }
        map.end()
    }
}

struct JsonSteps<'a>(&'a [Step]);

impl Serialize for JsonSteps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wrapped = |step: &Step| Transformation { transformation: Some(step.clone()) };
        serializer.collect_seq(self.0.iter().map(wrapped))
    }
}

#[derive(Default)]
struct Layout {
    depth: usize,
    /// The innermost open list or object has an item.
    has_item: bool,
}

impl Layout {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.has_item = false;
        out.write_all(bracket)
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if self.has_item {
            self.new_line(out, false)?;
        }
        // What ends here is an item of the next one out.
        self.has_item = true;
        out.write_all(bracket)
    }

    fn start_item(&mut self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.has_item = true;
        self.new_line(out, !is_first)
    }

    fn new_line(&self, out: &mut (impl Write + ?Sized), has_comma: bool) -> io::Result<()> {
        let start = if has_comma { 0 } else { 1 };
        let end = b",\n".len() + self.depth;
        out.write_all(&SEPARATOR[start..end.min(SEPARATOR.len())])?;
        (SEPARATOR.len()..end).try_for_each(|_| out.write_all(b" "))
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.start_item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.start_item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::ser::PrettyFormatter;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_layout_is_that_of_the_pretty_printer_at_any_depth() {
        let deep = (0..40).fold(json!(1), |inner, _| json!([inner, {}]));
        let value: Value = json!({"a": [], "b": {"c": [1, [], 2], "d": "e"}, "f": deep});
        let mut expected = Vec::new();
        let formatter = PrettyFormatter::with_indent(b" ");
        value
            .serialize(&mut serde_json::Serializer::with_formatter(&mut expected, formatter))
            .unwrap();
        expected.push(b'\n');
        let mut written = Vec::new();
        write(&value, &mut written).unwrap();
        assert_eq!(String::from_utf8(written), String::from_utf8(expected));
    }
}
