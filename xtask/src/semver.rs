//! Checks that programs written against the last release still build.

use anyhow::{Context, Result};

use crate::tools;

const LAST_RELEASE: &str = "a50c90f";
/// The crates that are API. The others serve these and the binary, and may change.
const API: [&str; 9] = [
    "spirv-ir",
    "spirv-interp",
    "spirv-fuzz-proto",
    "spirv-fuzz-facts",
    "spirv-fuzz-transformations",
    "spirv-fuzz-passes",
    "spirv-fuzz-replay",
    "spirv-fuzz-vulkan",
    "spirv-fuzz-campaign",
];

pub(crate) fn run() -> Result<()> {
    tools::output(tools::cargo().args(["semver-checks", "--version"]))
        .context("install it with `cargo install --locked cargo-semver-checks`")?;
    let mut check = tools::cargo();
    // The version number may be the release's, and nothing may break whatever it is.
    check.args(["semver-checks", "--baseline-rev", LAST_RELEASE, "--release-type", "minor"]);
    tools::run(check.args(API.iter().flat_map(|name| ["--package", name])))
}
