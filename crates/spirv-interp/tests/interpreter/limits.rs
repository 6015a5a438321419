//! Runs that end in neither a result nor undefined behaviour.

use spirv_interp::interface::{Inputs, Slot};
use spirv_interp::{Error, Limits, Program};
use spirv_ir::Module;

use crate::shader::{below, compute, repeat};

#[test]
fn an_endless_loop_runs_out_of_steps() {
    let run = |limit| compute(&repeat(limit, "", "")).run();
    assert!(matches!(run("%u_4000000000"), Err(Error::OutOfSteps { steps: 100_000, .. })));
    assert!(run("%u_40").is_ok());
}

#[test]
fn memory_is_bounded() {
    let shader = compute("OpStore %out %id");
    let run = |bytes| shader.program().run(&shader.setup, &Limits::default().with_memory(bytes));
    assert_eq!(run(1000), Err(Error::OutOfMemory(1000)));
    assert!(run(100_000).is_ok());
}

#[test]
fn what_is_unsupported_is_an_error_only_if_it_runs() {
    let huge = "%huge = OpTypeArray %uint %u_4000000000 \n %nothing = OpConstantNull %huge \n---\n";
    for (code, name) in [
        ("%clock = OpReadClockKHR %uint %u_3", "OpReadClockKHR"),
        ("%copy = OpCopyObject %huge %nothing", "scalars"),
        ("%wrong = OpExtInst %vec3 %glsl Cross %f_1 %f_1", "these types"),
        ("%short = OpExtInst %float %glsl FMix %f_1 %f_1 %id", "these types"),
    ] {
        let run = |limit| compute(&(huge.to_owned() + &below(limit, code))).run();
        let Err(Error::Unsupported { feature, .. }) = run("%u_1") else { panic!("{code} runs") };
        assert!(feature.contains(name), "{feature}");
        assert!(run("%u_0").is_ok());
    }
}

#[test]
fn a_race_that_atomics_may_have_ordered_is_not_judged() {
    let text = "%lock = OpAccessChain %buffer_uint %data %u_0 %u_8
        %guarded = OpAccessChain %buffer_uint %data %u_0 %u_9
        %ticket = OpAtomicIIncrement %uint %lock %u_1 %u_72
        OpStore %guarded %id";
    assert!(matches!(compute(text).run(), Err(Error::Unsupported { .. })));
}

#[test]
fn a_setup_that_does_not_fit_is_refused() {
    let shader = compute("OpStore %out %id");
    let mut other = shader.setup.clone();
    other.specializations.insert(0, 1);
    assert!(matches!(shader.program().run(&other, &Limits::default()), Err(Error::Setup(_))));
    other.entry_point = Some("absent".into());
    assert!(matches!(Program::new(&shader.module, &other), Err(Error::Setup(_))));
    let bare = shader.with(|setup| _ = setup.buffers.remove(&Slot::default()));
    assert!(bare.run().unwrap_err().to_string().contains("set 0 binding 0 is missing"));
}

/// Whatever the verifier lets through must end in a result or an error.
#[test]
fn damaged_modules_cause_no_panic() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut ran = 0;
    let mut refused = 0;
    for name in ["texture_filter", "atomic_histogram", "matrix_skinning-opt", "color_grade-opt"] {
        let bytes =
            std::fs::read(crate::fixtures::folder().join(name).with_extension("spv")).unwrap();
        let original = Module::from_bytes(&bytes).unwrap();
        let words = original.to_words();
        let setup = Inputs::default().resolve(&original).unwrap();
        for _ in 0..600 {
            let mut words = words.clone();
            let at = rng.random_range(5..words.len());
            words[at] = match words[at] >> 16 {
                0 => rng.random_range(0..original.bound()),
                length => length << 16 | rng.random_range(0..370),
            };
            let Some(module) =
                Module::from_words(&words).ok().filter(|module| module.verify().is_ok())
            else {
                continue;
            };
            let limits = Limits::default().with_steps(5000);
            match Program::new(&module, &setup).and_then(|program| program.run(&setup, &limits)) {
                Ok(_) | Err(Error::OutOfSteps { .. }) => ran += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(ran > 50 && refused > 10, "{ran} ran and {refused} were refused");
}
