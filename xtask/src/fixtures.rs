//! Builds the fixture modules from their sources, by each folder's `build.txt`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::{files, tools};

/// The words of a module depend on the version of its compiler.
struct Toolchain {
    /// Empty for the programs on `PATH`.
    folder: PathBuf,
    /// Programs, with text that their `--version` must print.
    versions: [(&'static str, &'static str); 2],
}

pub(crate) fn run(check: bool) -> Result<()> {
    let debian = Toolchain {
        folder: PathBuf::new(),
        versions: [("glslangValidator", "12.0.0"), ("spirv-opt", "2023.1")],
    };
    let current = Toolchain {
        folder: tools::current_folder(),
        versions: [("glslang", "16.6.0"), ("spirv-opt", "2026.4")],
    };
    build(&files::root().join("fixtures/shaders"), &debian, check)?;
    build(&files::root().join("fixtures/modern"), &current, check)
}

fn build(folder: &Path, toolchain: &Toolchain, check: bool) -> Result<()> {
    for (program, version) in toolchain.versions {
        let found = tools::output(Command::new(toolchain.folder.join(program)).arg("--version"))?;
        ensure!(
            found.contains(version),
            "{} is built with {program} {version}, but this is {found}",
            folder.display()
        );
    }
    let built = tempfile::Builder::new().suffix(".spv").tempfile()?;
    for line in
        files::read_text(&folder.join("build.txt"))?.lines().filter(|line| !line.starts_with('#'))
    {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [module, program, arguments @ ..] = words.as_slice() else {
            bail!("{}: '{line}' has no tool", folder.display())
        };
        tools::output(
            Command::new(toolchain.folder.join(program))
                .current_dir(folder)
                .args(arguments)
                .arg("-o")
                .arg(built.path()),
        )?;
        // Debug information records the working folder and the command, which differ between runs.
        let bytes = replace_in_strings(&files::read(built.path())?, built.path(), module)?;
        let bytes = replace_in_strings(&bytes, &folder.canonicalize()?, ".")?;
        files::update(&folder.join(module), &bytes, check)?;
    }
    Ok(())
}

/// Replaces a path in each `OpString` of a little-endian module, and keeps every other byte.
fn replace_in_strings(module: &[u8], path: &Path, replacement: &str) -> Result<Vec<u8>> {
    const HEADER_BYTES: usize = 20;
    const OP_STRING: [u8; 2] = [7, 0];
    let (header, mut rest) = module.split_at(HEADER_BYTES);
    let mut result = header.to_vec();
    while let [_, _, low, high, ..] = *rest {
        let (instruction, later) = rest.split_at(4 * usize::from(u16::from_le_bytes([low, high])));
        ensure!(!instruction.is_empty(), "the compiler wrote an empty instruction");
        rest = later;
        if instruction[..2] != OP_STRING {
            result.extend(instruction);
            continue;
        }
        let text = std::str::from_utf8(&instruction[8..])?.trim_end_matches('\0');
        let mut text = text.replace(&*path.to_string_lossy(), replacement).into_bytes();
        text.resize((text.len() + 1).next_multiple_of(4), 0);
        result.extend(OP_STRING);
        result.extend(u16::try_from(2 + text.len() / 4)?.to_le_bytes());
        result.extend(&instruction[4..8]);
        result.extend(text);
    }
    Ok(result)
}
