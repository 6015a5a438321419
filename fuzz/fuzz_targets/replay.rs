//! Any sequence replays, with any facts. Without facts, a strict replay gives a valid module.
//!
//! Random steps almost never apply, so the mutator lets the generator write some and bends those.
#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use prost::Message;
use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use serde_json::{Value, json};
use spirv_fuzz_libfuzzer::{Dice, dice, offer, other_word};
use spirv_fuzz_passes::{Donor, Generator, Options};
use spirv_fuzz_proto::{Fact, Step, Transformation};
use spirv_fuzz_replay::Replay;
use spirv_fuzz_transformations::State;
use spirv_ir::Module;

const FIXTURES: [&[u8]; 6] = [
    include_bytes!("../../fixtures/modern/everything.spv"),
    include_bytes!("../../fixtures/modern/everything-opt.spv"),
    include_bytes!("../../fixtures/modern/skinning.spv"),
    include_bytes!("../../fixtures/modern/variable_pointers.spv"),
    include_bytes!("../../fixtures/modern/widths.spv"),
    include_bytes!("../../fixtures/shaders/stencil_cutout-opt.spv"),
];
static ORIGINALS: LazyLock<[State; 6]> =
    LazyLock::new(|| FIXTURES.map(|bytes| State::new(Module::from_bytes(bytes).unwrap()).unwrap()));
static DONORS: LazyLock<Arc<[Donor]>> =
    LazyLock::new(|| Arc::new([Donor::new(ORIGINALS[0].module().clone()).unwrap()]));

#[derive(Message)]
struct Case {
    #[prost(message, repeated, tag = 1)]
    steps: Vec<Transformation>,
    #[prost(message, repeated, tag = 2)]
    facts: Vec<Fact>,
    #[prost(uint32, tag = 3)]
    fixture: u32,
}

impl Case {
    fn replay(&self, replay: Replay) -> State {
        let mut state = ORIGINALS[self.fixture as usize % FIXTURES.len()].clone();
        self.facts.iter().for_each(|fact| _ = state.add_fact(fact));
        let steps: Vec<Step> =
            self.steps.iter().filter_map(|step| step.transformation.clone()).collect();
        replay.run(state, &steps).state
    }

    fn extend(&mut self, dice: &mut Dice) {
        let mut options = Options::default();
        options.max_transformations = dice.random_range(4..80);
        let generator = Generator::new(self.replay(Replay::strict()), DONORS.clone(), options);
        let steps = generator.unwrap().variant(dice.random()).steps;
        self.steps
            .extend(steps.into_iter().map(|step| Transformation { transformation: Some(step) }));
    }

    /// Changes one field of a step, in its JSON form.
    fn bend(&mut self, at: usize, dice: &mut Dice) -> Option<()> {
        let mut others: Vec<u32> = (0..4).map(|_| dice.random_range(1..200)).collect();
        collect_numbers(&serde_json::to_value(self.steps.choose(dice)?).ok()?, &mut others);
        let mut step = serde_json::to_value(&self.steps[at]).ok()?;
        bend_value(&mut step, &others, dice);
        self.steps[at] = serde_json::from_value(step).ok()?;
        Some(())
    }
}

fn collect_numbers(value: &Value, numbers: &mut Vec<u32>) {
    match value {
        Value::Object(fields) => fields.values().for_each(|field| collect_numbers(field, numbers)),
        Value::Array(items) => items.iter().for_each(|item| collect_numbers(item, numbers)),
        _ => numbers.extend(value.as_u64().map(|number| number as u32)),
    }
}

fn bend_value(value: &mut Value, others: &[u32], dice: &mut Dice) -> Option<()> {
    match value {
        Value::Object(fields) => {
            let at = dice.random_range(0..fields.len().max(1));
            bend_value(fields.values_mut().nth(at)?, others, dice)?
        }
        Value::Array(items) => match dice.random_range(0..8) {
            0 => _ = items.pop(),
            1 => items.push(items.choose(dice)?.clone()),
            2 => items.reverse(),
            _ => bend_value(items.choose_mut(dice)?, others, dice)?,
        },
        Value::Bool(flag) => *flag = !*flag,
        _ => *value = other_word(value.as_u64()? as u32, others, dice).into(),
    }
    Some(())
}

fn random_fact(dice: &mut Dice) -> Fact {
    let [a, b, c] = [(); 3].map(|()| dice.random_range(0..200u32));
    let index: Vec<u32> = (0..dice.random_range(0..3)).map(|_| dice.random_range(0..4)).collect();
    let facts = [
        json!({"blockIsDeadFact": {"blockId": a}}),
        json!({"functionIsLivesafeFact": {"functionId": a}}),
        json!({"pointeeValueIsIrrelevantFact": {"pointerId": a}}),
        json!({"idIsIrrelevant": {"resultId": a}}),
        json!({"dataSynonymFact": {"data1": {"object": a, "index": index}, "data2": {"object": b}}}),
        json!({"idEquationFact": {"lhsId": a, "opcode": 110 + c % 24, "rhsId": [b, c]}}),
        json!({"idEquationFact": {"lhsId": a, "opcode": 110 + c % 60, "rhsId": [b]}}),
        json!({"constantUniformFact": {
            "uniformBufferElementDescriptor": {"binding": a % 2, "index": index},
            "constantWord": [b],
        }}),
    ];
    serde_json::from_value(facts.choose(dice).unwrap().clone()).unwrap()
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(case) = Case::decode(bytes) else { return };
    let strict = case.replay(Replay::strict());
    if case.facts.is_empty() {
        strict.module().verify().unwrap();
    }
    case.replay(Replay::default()).module().to_bytes();
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let dice = &mut dice(seed);
    let mut case = Case::decode(&data[..size]).unwrap_or_default();
    if case.steps.is_empty() || dice.random_ratio(1, 200) {
        case = Case { fixture: dice.random_range(0..FIXTURES.len() as u32), ..Case::default() };
        case.extend(dice);
        return offer(&case.encode_to_vec(), data, size, max_size);
    }
    let [at, other] = [(); 2].map(|()| dice.random_range(0..case.steps.len()));
    match dice.random_range(0..32) {
        0..3 => return fuzzer_mutate(data, size, max_size),
        // False facts and hazards may give a broken module, which the generator need not take.
        3..6 if case.facts.is_empty() && case.steps.len() < 300 => case.extend(dice),
        6 => case.facts.extend([(); 8].map(|()| random_fact(dice))),
        7 | 8 => case.facts.clear(),
        9 | 10 => _ = case.steps.remove(at),
        11 | 12 => case.steps.swap(at, other),
        13 => case.steps.insert(at, case.steps[other].clone()),
        _ => _ = [at, other].map(|at| case.bend(at, dice)),
    }
    offer(&case.encode_to_vec(), data, size, max_size)
});
