//! Learns facts by watching a shader run, under every choice that Vulkan leaves to a driver.
//!
//! A block is dead only if all invocations take the same paths in every run. A value has a range only
//! if it is defined, and is the very same at each point of those paths in every run. Ranges that merely
//! cover a few samples would not hold on a driver that goes a little further.

mod watcher;

use spirv_fuzz_proto::{Fact, FactLearned, KnownFact};
use spirv_fuzz_transformations::State;
use spirv_fuzz_transformations::learning::module_hash;
use spirv_interp::Program;
use spirv_interp::interface::{Setup, Slot};
use xxhash_rust::xxh3::Xxh3;

use crate::Expectation;
use watcher::Watcher;

/// What holds of a shader on its inputs, or why nothing can be learned. `state` must be the module of
/// the expectation, with no step applied.
pub fn learn(state: &State, expectation: &Expectation) -> Result<Fact, String> {
    expectation.result()?;
    let module = state.module();
    let setup = expectation.setup()?;
    if module.entry_points().count() > 1 {
        return Err("it has several entry points, and a run shows only one".to_owned());
    }
    let mut watcher = Watcher::new(module);
    Program::new(module, setup)
        .and_then(|program| {
            program.observe_every_way(setup, &expectation.variant_limits(), &mut watcher)
        })
        .map_err(|error| format!("under some choice that a driver may make, it has {error}"))?;
    let learned = watcher.finish().ok_or("its paths depend on a choice that a driver may make")?;
    let learned = FactLearned {
        module_hash: module_hash(module),
        inputs_hash: inputs_hash(setup),
        ..learned
    };
    Ok(Fact { fact: Some(KnownFact::LearnedFact(learned)) })
}

/// Of the values that a shader runs on. Stored facts hold it, so it must not change between releases.
pub fn inputs_hash(setup: &Setup) -> u64 {
    let mut hasher = Xxh3::new();
    let mut add = |part: &str, numbers: &[u32], bytes: &[u8]| {
        hasher.update(part.as_bytes());
        numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        hasher.update(bytes);
    };
    let place = |slot: &Slot| [slot.set, slot.binding, slot.element];
    add("size", &[&setup.workgroups[..], &setup.target_size, &[setup.vertices]].concat(), &[]);
    add("push", &[], &setup.push_constants);
    for (slot, bytes) in &setup.buffers {
        add("buffer", &place(slot), bytes);
    }
    for (slot, image) in &setup.images {
        let format = format!("{:?}", image.format);
        add(
            &format,
            &[&place(slot)[..], &image.size, &[image.layers]].concat(),
            &image.levels.concat(),
        );
    }
    for (slot, sampler) in &setup.samplers {
        add("sampler", &place(slot), &[sampler.linear.into(), sampler.clamp.into()]);
    }
    for (&number, bits) in &setup.specializations {
        add("specialization", &[number], &bits.to_le_bytes());
    }
    for (&location, corners) in &setup.varyings {
        add("varying", &[&[location], corners.as_flattened()].concat(), &[]);
    }
    for (&location, vertices) in &setup.attributes {
        add("attribute", &[&[location], vertices.as_flattened()].concat(), &[]);
    }
    hasher.digest()
}

#[cfg(test)]
mod tests {
    use spirv_interp::interface::{Inputs, Tolerance};
    use spirv_ir::{Module, Version};

    use super::*;

    /// What is learned of `%v`, and whether `%then` is dead. `code` computes `%v`, and `%c` to branch on.
    fn learned(code: &str) -> Result<(Option<[u64; 2]>, bool, bool), String> {
        let text = format!(
            "OpCapability Shader
             OpCapability GroupNonUniform
             OpMemoryModel Logical GLSL450
             OpEntryPoint GLCompute %main \"main\" %at_index %at_size
             OpExecutionMode %main LocalSize 4 1 1
             OpDecorate %at_index BuiltIn LocalInvocationIndex
             OpDecorate %at_size BuiltIn SubgroupSize
             %void = OpTypeVoid
             %signature = OpTypeFunction %void
             %bool = OpTypeBool
             %uint = OpTypeInt 32 0
             %two = OpConstant %uint 2
             %large = OpConstant %uint 200
             %junk = OpUndef %uint
             %input = OpTypePointer Input %uint
             %at_index = OpVariable %input Input
             %at_size = OpVariable %input Input
             %main = OpFunction %void None %signature
             %entry = OpLabel
             %index = OpLoad %uint %at_index
             %size = OpLoad %uint %at_size
             {code}
             OpSelectionMerge %merge None
             OpBranchConditional %c %then %merge
             %then = OpLabel
             OpBranch %merge
             %merge = OpLabel
             OpReturn
             OpFunctionEnd"
        );
        let (module, names) = Module::assemble_with(&text, Version(1, 3)).unwrap();
        let setup =
            Inputs::parse("version = 1\nworkgroups = [1, 1, 1]").unwrap().resolve(&module).unwrap();
        let state = State::new(module.clone()).unwrap();
        let fact = learn(&state, &Expectation::new(module, Ok(setup), Tolerance::default()))?;
        let Some(KnownFact::LearnedFact(facts)) = fact.fact else { unreachable!() };
        let [value, then] = ["v", "then"].map(|name| names.id(name).unwrap().0);
        let range = facts
            .range
            .iter()
            .find(|range| range.value_id == value)
            .map(|range| [range.low, range.high]);
        Ok((range, facts.uniform_id.contains(&value), facts.dead_block_id == [then]))
    }

    #[test]
    fn ranges_uniform_values_and_dead_blocks() {
        let around_zero = "%v = OpISub %uint %index %two\n%c = OpUGreaterThan %bool %index %large";
        assert_eq!(learned(around_zero), Ok((Some([0xFFFF_FFFE, 1]), false, true)));
        let constant = "%v = OpUDiv %uint %index %large\n%c = OpUGreaterThan %bool %index %two";
        assert_eq!(learned(constant), Ok((Some([0, 0]), true, false)));
    }

    #[test]
    fn nothing_is_learned_of_what_a_driver_may_choose() {
        for operand in ["%size", "%junk"] {
            let code =
                format!("%v = OpIAdd %uint {operand} %two\n%c = OpUGreaterThan %bool %size %large");
            assert_eq!(learned(&code), Ok((None, false, true)));
        }
        assert!(
            learned("%v = OpNot %uint %two\n%c = OpULessThan %bool %size %two")
                .unwrap_err()
                .contains("paths")
        );
    }

    #[test]
    fn the_hash_of_inputs_is_that_of_earlier_releases() {
        let mut setup = Setup::default();
        setup.push_constants = vec![1, 2];
        assert_eq!(inputs_hash(&setup), 13_316_464_684_291_601_980);
    }
}
