use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirv_ir::{Module, ReadError, rspirv};

use crate::{fixtures, shader};

#[test]
fn fixtures_verify_and_round_trip_in_either_byte_order() {
    for (path, bytes) in fixtures() {
        let module = Module::from_bytes(&bytes).unwrap();
        assert_eq!(module.verify(), Ok(()), "{path:?}");
        assert_eq!(module.to_bytes(), bytes, "{path:?}");
        let swapped: Vec<u8> =
            bytes.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
        assert_eq!(Module::from_bytes(&swapped).unwrap().to_bytes(), bytes, "{path:?}");
    }
}

#[test]
fn an_unknown_opcode_round_trips_and_the_verifier_names_it() {
    let (module, _) = shader("OpUnknown(60001, 3) 7 8", "OpUnknown(60002, 1)\nOpReturn");
    let words = module.to_words();
    assert_eq!(Module::from_words(&words).unwrap().to_words(), words);
    assert_eq!(Module::assemble(&module.disassemble()).unwrap().to_words(), words);
    assert!(module.verify().unwrap_err().to_string().starts_with("opcode 60001 is not supported"));
}

#[test]
fn misplaced_and_trailing_instructions_stay_where_they_were() {
    let text = "%1 = OpTypeVoid\nOpCapability Shader\n%2 = OpTypeFunction %1\n%3 = OpFunction %1 None %2\nOpFunctionEnd\n\
                OpName %3 \"late\"\n%4 = OpFunction %1 None %2\nOpFunctionEnd\nOpNoLine";
    let listing = Module::assemble(text).unwrap().disassemble_with(&Default::default());
    assert!(listing.lines().map(str::trim).eq(text.lines()));
}

#[test]
fn broken_outlines_are_errors() {
    let words = shader("", "OpReturn").0.to_words();
    let with = |index: usize, word: u32| {
        Module::from_words(&[&words[..index], &[word], &words[index + 1..]].concat()).unwrap_err()
    };
    assert_eq!(with(0, 1), ReadError::NotSpirv);
    assert_eq!(with(1, 0x0001_0700), ReadError::Version(0x0001_0700));
    assert_eq!(with(3, 4_000_000_000), ReadError::Bound(4_000_000_000));
    assert!(with(3, 3).to_string().contains("not below the id bound"));
    assert!(with(5, 17).to_string().contains("word count of 0"));
    assert!(with(5, 0xFFFF_0011).to_string().contains("ends inside an instruction"));
    assert!(
        Module::from_words(&words[..words.len() - 1])
            .unwrap_err()
            .to_string()
            .contains("no OpFunctionEnd")
    );
    assert_eq!(Module::from_bytes(&[3, 2, 35]).unwrap_err(), ReadError::PartialWord(3));
}

#[test]
fn converts_to_and_from_rspirv() {
    for (path, bytes) in
        fixtures().into_iter().filter(|(path, _)| path.parent().unwrap().ends_with("shaders"))
    {
        let theirs = rspirv::dr::Module::try_from(&Module::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(Module::try_from(&theirs).unwrap().to_bytes(), bytes, "{path:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn damaged_modules_are_refused_or_round_trip(which: prop::sample::Index, damage in prop::collection::vec((any::<prop::sample::Index>(), 0..70u8), 1..4)) {
        static FIXTURES: std::sync::LazyLock<Vec<(std::path::PathBuf, Vec<u8>)>> = std::sync::LazyLock::new(fixtures);
        let mut bytes = which.get(&FIXTURES).1.clone();
        for (word, value) in damage {
            let at = word.index(bytes.len() / 4) * 4;
            bytes[at] = value;
        }
        if let Ok(module) = Module::from_bytes(&bytes) {
            let _ = module.verify();
            prop_assert_eq!(module.to_bytes(), bytes);
            prop_assert!(module.disassemble().contains("OpFunctionEnd"));
        }
    }
}
