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

pub fn run(check: bool) -> Result<()> {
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
        files::update(&folder.join(module), &files::read(built.path())?, check)?;
    }
    Ok(())
}
