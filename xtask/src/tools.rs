//! The outside programs that tests and commands use, and how to install them.
//!
//! There are two sets. Debian 12's are old, and rich in bugs to find. The current ones, from
//! conda-forge, judge validity: Debian's validator misses rules and rejects new modules.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use spirv_fuzz_targets::Validator;

use crate::files;

/// The versions that `fixtures/modern` is built with.
const CONDA_PACKAGES: [&str; 2] = ["spirv-tools=2026.4", "glslang=16.6.0"];
const CURRENT_PROGRAMS: [&str; 7] =
    ["spirv-val", "spirv-as", "spirv-dis", "spirv-opt", "spirv-link", "spirv-reduce", "glslang"];

/// Each Debian package, with a program or a file that it installs.
const DEBIAN_PACKAGES: [(&str, &str); 10] = [
    ("gdb", "gdb"),
    ("gcc", "gcc"),
    ("spirv-tools", "spirv-opt"),
    ("glslang-tools", "glslangValidator"),
    ("spirv-cross", "spirv-cross"),
    ("mesa-vulkan-drivers", "/usr/share/doc/mesa-vulkan-drivers"),
    (
        "vulkan-validationlayers",
        "/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json",
    ),
    ("chromium", "chromium"),
    ("openssh-client", "ssh"),
    ("openssh-server", "/usr/sbin/sshd"),
];

/// The folder of the current Khronos programs: `SPIRV_TOOLS_BIN`, or else where `install` puts them.
pub(crate) fn current_folder() -> PathBuf {
    std::env::var_os("SPIRV_TOOLS_BIN")
        .map_or_else(|| files::root().join(".tools/bin"), PathBuf::from)
}

pub(crate) fn current_validator() -> Result<Validator> {
    let path = current_folder().join("spirv-val");
    Validator::find(Some(&path)).with_context(|| {
        format!(
            "{} is missing; run `cargo xtask test --install`, or set SPIRV_TOOLS_BIN",
            path.display()
        )
    })
}

fn search_path() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
}

/// Whether `PATH` starts with the current tools.
pub(crate) fn is_current_first() -> bool {
    search_path().first() == Some(&current_folder())
}

/// Runs this very command with a `PATH` that does.
pub(crate) fn run_again_with_current_first() -> Result<()> {
    current_validator()?;
    let path = std::env::join_paths([vec![current_folder()], search_path()].concat())?;
    run(Command::new(std::env::current_exe()?).args(std::env::args_os().skip(1)).env("PATH", path))
}

fn missing_debian() -> Vec<&'static str> {
    let exists = |what: &str| {
        if what.starts_with('/') { Path::new(what).exists() } else { which::which(what).is_ok() }
    };
    DEBIAN_PACKAGES.iter().filter(|(_, what)| !exists(what)).map(|(package, _)| *package).collect()
}

fn missing_current() -> Vec<PathBuf> {
    CURRENT_PROGRAMS
        .iter()
        .map(|name| current_folder().join(name))
        .filter(|path| !path.exists())
        .collect()
}

pub(crate) fn require_all() -> Result<()> {
    let packages =
        missing_debian().into_iter().map(|package| format!("the Debian package {package}"));
    let missing: Vec<String> =
        packages.chain(missing_current().iter().map(|path| path.display().to_string())).collect();
    ensure!(
        missing.is_empty(),
        "these are missing, and `cargo xtask test --install` installs them:\n  {}",
        missing.join("\n  ")
    );
    Ok(())
}

pub(crate) fn install() -> Result<()> {
    let packages = missing_debian();
    if !packages.is_empty() {
        let is_root = Command::new("id")
            .arg("-u")
            .output()
            .is_ok_and(|output| output.stdout.trim_ascii() == b"0");
        let apt = || {
            let mut command = Command::new(if is_root { "env" } else { "sudo" });
            command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
            command
        };
        run(apt().arg("update"))?;
        run(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages))?;
    }
    if !missing_current().is_empty() {
        let conda =
            ["micromamba", "mamba", "conda"].into_iter().find_map(|name| which::which(name).ok());
        let conda = conda.context("the current Khronos tools come from conda-forge: install micromamba, or set SPIRV_TOOLS_BIN to a folder that has them")?;
        let options = [
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ];
        run(Command::new(conda)
            .args(options)
            .arg(files::root().join(".tools"))
            .args(CONDA_PACKAGES))?;
    }
    Ok(())
}

/// Runs a command on the terminal.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// Runs a command, and gives what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command:?} failed: {text}");
    Ok(text)
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(files::root());
    command
}

/// Builds `spirv-fuzz` as users do, and gives its path.
pub(crate) fn release_binary() -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--package", "spirv-fuzz-cli"]))?;
    let target = std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| files::root().join("target"), PathBuf::from);
    Ok(target.join("release/spirv-fuzz"))
}
