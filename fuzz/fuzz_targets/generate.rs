//! Any seed, features and size give a shader that verifies, is stable, and uses no other feature.
#![no_main]

use libfuzzer_sys::fuzz_target;
use spirv_smith::{Features, Smith};

fuzz_target!(|settings: (u64, u64, u8)| {
    let (seed, features, size) = settings;
    let mut smith = Smith::default();
    smith.features = Features::from_bits_truncate(features);
    smith.size = size.into();
    let shader = smith.generate(seed).unwrap();
    shader.module.verify().unwrap();
    assert!(shader.assessment.stability.is_stable());
    assert!(smith.features.contains(shader.features));
});
