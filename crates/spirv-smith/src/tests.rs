use std::collections::BTreeSet;

use spirv_ir::spirv::{Capability, ExecutionModel, Op};
use spirv_ir::{Inst, Module, Section, Version};

use crate::{Features, Generated, Smith};

fn shaders(smith: &Smith, count: u64) -> Vec<Generated> {
    (0..count).map(|seed| smith.generate(seed).unwrap()).collect()
}

fn has(module: &Module, op: Op) -> bool {
    module.all_insts().any(|inst| module.op(inst) == op)
}

#[test]
fn default_shaders_are_varied_and_have_few_guards() {
    let shaders = shaders(&Smith::default(), 200);
    let operations = |module: &Module| -> Vec<(u32, Option<u32>)> {
        let operation = |inst| (module.op(inst) as u32, module.glsl_op(inst).map(|op| op as u32));
        module.all_insts().map(operation).collect()
    };
    let distinct: BTreeSet<_> =
        shaders.iter().flat_map(|shader| operations(&shader.module)).collect();
    assert!(distinct.len() >= 230, "{}", distinct.len());

    let total = |count: fn(&Generated) -> usize| shaders.iter().map(count).sum::<usize>();
    assert!(
        2 * total(|shader| shader.guarded_operations) <= total(|shader| shader.partial_operations)
    );
    assert!(total(|shader| shader.discarded.len()) <= 4);
    assert!(
        shaders.iter().all(|shader| shader.assessment.stable_values == shader.assessment.values)
    );
}

#[test]
fn a_seed_gives_the_same_shader_and_inputs_each_time() {
    let [first, second] = [(); 2].map(|()| shaders(&Smith::default(), 20));
    for (first, second) in first.iter().zip(&second) {
        assert!(first.module.to_bytes() == second.module.to_bytes() && first.setup == second.setup);
    }
    let different: BTreeSet<Vec<u8>> =
        first.iter().map(|shader| shader.module.to_bytes()).collect();
    assert_eq!(different.len(), first.len());
}

#[test]
fn with_no_features_a_shader_needs_only_the_first_vulkan() {
    for shader in shaders(&Smith { features: Features::empty(), ..Smith::default() }, 40) {
        let module = &shader.module;
        assert_eq!((module.version(), shader.features), (Version(1, 0), Features::empty()));
        assert!(
            module.section(Section::Capabilities).count() == 1
                && module.has_capability(Capability::Shader)
        );
        assert!(module.entry_points().all(|entry| entry.model == ExecutionModel::GLCompute));
    }
}

#[test]
fn each_feature_can_be_had_alone_and_can_be_left_out() {
    for feature in Features::all().iter() {
        let features = feature | feature.prerequisites();
        let alone = shaders(&Smith { features, favoured: feature, size: 60 }, 30);
        assert!(alone.iter().any(|shader| shader.features.contains(feature)), "{feature}");
        assert!(alone.iter().all(|shader| features.contains(shader.features)), "{feature}");

        let without =
            Smith { features: Features::all() - feature, favoured: Features::all(), size: 60 };
        assert!(
            shaders(&without, 10).iter().all(|shader| !shader.features.contains(feature)),
            "{feature}"
        );
    }
}

#[test]
fn an_unwanted_operation_is_not_written() {
    let smith = Smith::default();
    let is_unwanted = |module: &Module, inst: Inst| module.op(inst) == Op::SDiv;
    let seeds: Vec<u64> =
        (0..40).filter(|&seed| has(&smith.generate(seed).unwrap().module, Op::SDiv)).collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        assert!(!has(&smith.generate_avoiding(seed, &is_unwanted).unwrap().module, Op::SDiv));
    }
}

#[test]
fn features_are_read_as_they_are_written() {
    let read = |text: &str| text.parse::<Features>();
    assert_eq!(read("spirv-1.3, Int64"), Ok(Features::SPIRV_1_3 | Features::INT64));
    assert_eq!(read("-images"), Ok(Features::all() - Features::IMAGES));
    assert_eq!(read("all,-images"), read("-images"));
    for features in [Features::empty(), Features::all()] {
        assert_eq!(read(&features.to_string()), Ok(features));
    }
    assert!(read("int128").unwrap_err().to_string().contains("'int128' is no feature"));
}
