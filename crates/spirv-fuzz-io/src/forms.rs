//! The forms that a module file can have: binary, hexadecimal text and assembly.

use std::path::Path;

use spirv_ir::spirv::MAGIC_NUMBER;
use spirv_ir::{Module, ReadError};

use crate::quoted;
use crate::read::decode_text;

/// As a binary. A module takes up to 20 times its size in memory, and a run holds several.
const LARGEST_MODULE: usize = 16 << 20;

pub(crate) fn parse_module(bytes: &[u8], path: &Path) -> Result<Module, String> {
    let module = parse_any_form(bytes, path)?;
    check_size(module.size() * 4)?;
    Ok(module)
}

pub(crate) fn is_binary_module(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > LARGEST_MODULE {
        return Err(format!("the module is larger than the limit of {} MiB", LARGEST_MODULE >> 20));
    }
    Ok(())
}

fn from_binary(bytes: &[u8]) -> Result<Module, String> {
    check_size(bytes.len())?;
    Module::from_bytes(bytes).map_err(|error| match error {
        ReadError::Version(word) if is_version(word) => format!("not supported: {error}"),
        _ => format!("not a SPIR-V module: {error}"),
    })
}

/// Whether a word has the form of a version, which may be one that is still to come.
fn is_version(word: u32) -> bool {
    matches!(word.to_be_bytes(), [0, 1..=u8::MAX, _, 0])
}

fn parse_any_form(bytes: &[u8], path: &Path) -> Result<Module, String> {
    if is_binary_module(bytes) {
        return from_binary(bytes);
    }
    let text = decode_text(bytes)
        .map_err(|cause| format!("not a SPIR-V module: it has no SPIR-V header, and is {cause}"))?;
    if text.starts_with("\x1b[") || text.contains("\n\x1b[") {
        Err("the text holds a terminal's colour codes; disassemble with --no-color".to_owned())
    } else if text.trim_start_matches(is_separator).starts_with(['0', 'x', 'X']) {
        from_binary(&hex_bytes(&text)?)
    } else if text.lines().any(is_assembly) {
        Module::assemble(&text).map_err(|error| error.to_string())
    } else if let Some(advice) = compile_advice(&text, path) {
        Err(advice)
    } else if bytes.is_empty() {
        Err("the file is empty".to_owned())
    } else {
        Err("not a SPIR-V module: it is neither a binary, hexadecimal text nor assembly".to_owned())
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\0'
}

fn is_assembly(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|word| matches!(word, "OpCapability" | "OpMemoryModel"))
}

/// The spelling of the magic number tells whether prefixed items are words or bytes.
fn hex_bytes(text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut are_words = None;
    for item in text.split(is_separator).filter(|item| !item.is_empty()) {
        let wrong = || {
            format!(
                "'{}' is not valid in hexadecimal text",
                item.chars().take(20).collect::<String>()
            )
        };
        match ["0x", "0X", "x", "X"].iter().find_map(|prefix| item.strip_prefix(prefix)) {
            Some(digits) if *are_words.get_or_insert(digits.len() > 2) => {
                bytes.extend(u32::from_str_radix(digits, 16).map_err(|_| wrong())?.to_le_bytes());
            }
            Some(digits) => bytes.push(u8::from_str_radix(digits, 16).map_err(|_| wrong())?),
            None => {
                for start in (0..item.len()).step_by(2) {
                    let pair = item
                        .get(start..start + 2)
                        .and_then(|pair| u8::from_str_radix(pair, 16).ok());
                    bytes.push(pair.ok_or_else(wrong)?);
                }
            }
        }
    }
    Ok(bytes)
}

/// If the text looks like shader source, a message with the command that compiles it.
fn compile_advice(text: &str, path: &Path) -> Option<String> {
    const GLSL: [&str; 15] = [
        "glsl", "comp", "frag", "vert", "geom", "tesc", "tese", "mesh", "task", "rgen", "rchit",
        "rahit", "rmiss", "rint", "rcall",
    ];
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    // No compiler takes `-` for standard input.
    let path = if path == Path::new("-") { Path::new("FILE") } else { path };
    let source = quoted(path);
    let module = quoted(path.with_extension("spv"));
    let (language, command) = if extension == "wgsl" || has(&["@compute", "@fragment", "@vertex"]) {
        ("WGSL", format!("naga {source} {module}"))
    } else if extension == "hlsl" || has(&["SV_", "[numthreads"]) {
        let stage = if has(&["[numthreads"]) {
            "cs"
        } else if has(&["SV_Target", "SV_TARGET"]) {
            "ps"
        } else {
            "vs"
        };
        ("HLSL", format!("dxc -spirv -T {stage}_6_0 -E main {source} -Fo {module}"))
    } else if GLSL.contains(&extension) || has(&["#version"]) {
        let guess = if has(&["local_size_"]) {
            "-S comp "
        } else if has(&["gl_Position"]) {
            "-S vert "
        } else {
            "-S frag "
        };
        let stage = if GLSL[1..].contains(&extension) { "" } else { guess };
        ("GLSL", format!("glslangValidator -V {stage}{source} -o {module}"))
    } else {
        return None;
    };
    Some(format!("this is {language} source, not SPIR-V. Compile it first:\n    {command}"))
}
