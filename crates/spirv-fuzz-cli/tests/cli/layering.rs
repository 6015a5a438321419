//! Which crate may depend on which.

use std::process::Command;

use serde_json::Value;

/// Each may depend only on those after it.
const LAYERS: [&str; 15] = [
    "spirv-fuzz-cli",
    "spirv-fuzz-campaign",
    "spirv-fuzz-targets",
    "spirv-fuzz-oracle",
    "spirv-fuzz-io",
    "spirv-fuzz-vulkan",
    "spirv-fuzz-replay",
    "spirv-fuzz-passes",
    "spirv-fuzz-transformations",
    "spirv-fuzz-facts",
    "spirv-fuzz-proto",
    "spirv-smith",
    "spirv-reducer",
    "spirv-interp",
    "spirv-ir",
];
/// Other projects use these, so they know nothing of fuzzing or protobuf.
const GENERAL: [&str; 4] = ["spirv-ir", "spirv-interp", "spirv-reducer", "spirv-smith"];

#[test]
fn crates_depend_only_on_lower_layers() {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let packages = metadata["packages"].as_array().unwrap();
    assert!(packages.len() >= LAYERS.len());
    for package in packages.iter().filter(|package| package["name"] != "xtask") {
        let name = package["name"].as_str().unwrap();
        let own = layer(name).unwrap_or_else(|| panic!("{name} has no layer"));
        for dependency in package["dependencies"].as_array().unwrap() {
            let used = dependency["name"].as_str().unwrap();
            assert!(layer(used).is_none_or(|other| other > own), "{name} depends on {used}");
            let is_fuzzing = used.starts_with("spirv-fuzz") || ["prost", "pbjson"].contains(&used);
            assert!(!(is_fuzzing && GENERAL.contains(&name)), "{name} depends on {used}");
        }
    }
}
