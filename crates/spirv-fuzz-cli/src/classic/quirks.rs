//! The ways in which SPIRV-Tools reads arguments and `clap` does not.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::console;

/// These match with any suffix, as in `--replay-validation=true`.
const PREFIX_FLAGS: [&str; 4] = [
    "--enable-all-passes",
    "--force-render-red",
    "--fuzzer-pass-validation",
    "--replay-validation",
];
/// An empty value takes these back.
const FILE_OPTIONS: [&str; 3] = ["--donors=", "--replay=", "--shrink="];

/// Rewrites a command line so that `clap` reads it as SPIRV-Tools would.
pub(crate) fn normalize_arguments(
    mut arguments: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>> {
    let mut normal: Vec<OsString> = Vec::new();
    for argument in arguments.by_ref() {
        let text = argument.to_string_lossy().into_owned();
        ensure!(text != "-o" || !normal.contains(&argument), "-o is given twice");
        if FILE_OPTIONS.contains(&text.as_str()) {
            normal.retain(|earlier| !earlier.to_string_lossy().starts_with(&text));
        } else {
            normal.push(
                PREFIX_FLAGS
                    .iter()
                    .find(|flag| text.starts_with(**flag))
                    .map_or(argument, OsString::from),
            );
        }
        if text == "--" {
            break;
        }
    }
    normal.extend(arguments);
    Ok(normal)
}

/// A decimal number with an optional sign, cut to 32 bits. Text after the digits is ignored.
/// Either loss gets a warning.
pub(crate) fn number(text: &str) -> Result<u32, &'static str> {
    let unsigned = text.trim_start().trim_start_matches(['+', '-']);
    let mut digits = unsigned.chars().map_while(|c| c.to_digit(10)).peekable();
    digits.peek().ok_or("it is not a number")?;
    let value = digits.fold(0u32, |value, digit| value.wrapping_mul(10).wrapping_add(digit));
    let value = if text.trim_start().starts_with('-') { value.wrapping_neg() } else { value };
    if text.trim().parse::<u32>().is_err() && text.trim().parse::<i32>().is_err() {
        console::warn(format!("'{text}' is read as {value}: numbers are decimal, and of 32 bits"));
    }
    Ok(value)
}
