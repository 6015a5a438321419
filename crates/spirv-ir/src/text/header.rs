//! The header, which assembly carries as comments.

use super::lexer::LINE_ENDS;
use crate::Version;
use crate::module::Header;

/// The common entries of the Khronos registry of generators.
const GENERATORS: [(u32, &str); 11] = [
    (0, "Khronos"),
    (6, "Khronos LLVM/SPIR-V Translator"),
    (7, "Khronos SPIR-V Tools Assembler"),
    (8, "Khronos Glslang Reference Front End"),
    (13, "Google Shaderc over Glslang"),
    (14, "Google spiregg"),
    (15, "Google rspirv"),
    (17, "Khronos SPIR-V Tools Linker"),
    (23, "Google Tint Compiler"),
    (28, "gfx-rs community Naga"),
    (40, "Khronos Slang Compiler"),
];

pub(super) fn write(version: Version, header: Header) -> String {
    let tool = header.generator >> 16;
    let revision = header.generator & 0xFFFF;
    let known = GENERATORS.iter().find(|generator| generator.0 == tool);
    let name = known.map_or_else(|| format!("Unknown({tool})"), |generator| generator.1.to_owned());
    let Header { bound, schema, .. } = header;
    format!(
        "; SPIR-V\n; Version: {version}\n; Generator: {name}; {revision}\n; Bound: {bound}\n; Schema: {schema}\n"
    )
}

/// Reads the comments that open `text`. What they do not give is 0, or `default` for the version.
pub(super) fn read(text: &str, default: Version) -> Header {
    let field = |key: &str| {
        let lines = text
            .trim_start_matches('\u{feff}')
            .split(LINE_ENDS)
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let mut comments = lines.map_while(|line| line.strip_prefix(';'));
        comments.find_map(|comment| Some(comment.trim().strip_prefix(key)?.trim()))
    };
    let number = |key: &str| field(key).and_then(|value| value.parse().ok()).unwrap_or(0);
    Header {
        version: field("Version:").and_then(version).unwrap_or(default).word(),
        generator: field("Generator:").and_then(generator).unwrap_or(0),
        bound: number("Bound:"),
        schema: number("Schema:"),
    }
}

fn version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version(major.parse().ok()?, minor.parse().ok()?))
}

fn generator(text: &str) -> Option<u32> {
    let (name, revision) = text.rsplit_once("; ")?;
    let known =
        GENERATORS.iter().find(|generator| generator.1 == name).map(|generator| generator.0);
    let tool = known.or_else(|| name.strip_prefix("Unknown(")?.strip_suffix(')')?.parse().ok())?;
    Some(tool << 16 | u32::from(revision.parse::<u16>().ok()?))
}
