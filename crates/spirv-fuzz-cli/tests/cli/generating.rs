//! `spirv-fuzz generate`.

use spirv_fuzz_targets::Validator;

use crate::folder::{Folder, khronos_tool};

#[test]
fn shaders_come_with_the_inputs_on_which_they_are_stable() {
    let folder = Folder::new();
    folder.run("generate -o made --count 12 --seed 5").ok();
    assert_eq!(folder.list("made").len(), 24);
    for seed in 5..17 {
        let run = format!("run made/seed_{seed}.spv --inputs made/seed_{seed}.toml");
        let ran = folder.run(&run).ok();
        assert!(format!("{}{}", ran.out, ran.err).contains("well defined, stable"), "{ran:?}");
    }
    folder.run("generate -o again --seed 9").ok();
    assert_eq!(folder.read("again/seed_9.spv"), folder.read("made/seed_9.spv"));
}

#[test]
fn slips_are_refused() {
    let folder = Folder::new();
    folder.run("generate -o made --features int128").refused("there are all, none, spirv-1.3");
    folder.run("generate -o in.spv").refused("in.spv");
    folder.run("generate -o made --seed 18446744073709551615 --count 2").refused("too large");
}

#[test]
#[ignore = "needs the current spirv-val"]
fn shaders_are_valid_under_vulkan() {
    let validator = Validator::find(Some(khronos_tool("spirv-val").as_ref())).unwrap();
    for seed in 0..150 {
        let shader = spirv_smith::Smith::default().generate(seed).unwrap();
        let is_scalar = shader.features.contains(spirv_smith::Features::SCALAR_LAYOUT);
        let rules = validator.for_vulkan(shader.module.version(), is_scalar);
        rules
            .validate(&shader.module.to_bytes())
            .unwrap()
            .unwrap_or_else(|invalid| panic!("{seed}: {invalid}"));
    }
}
