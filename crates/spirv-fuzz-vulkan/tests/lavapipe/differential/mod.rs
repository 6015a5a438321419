//! The interpreter against lavapipe, one instruction at a time, on edge values.
//!
//! The claim under test is the one that findings rest on: where the interpreter calls a result
//! well defined and stable within a tolerance, a driver gives that result within the tolerance.

mod shader;
mod table;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spirv_interp::interface::{Slot, Tolerance};
use spirv_interp::{Limits, Program};

use self::shader::{Port, shader};
use super::*;

const CASES: usize = 120;
/// Each case is judged at the tightest of these at which it is stable.
const TOLERANCES: [f64; 5] = [0.0, 1e-6, 1e-4, 1e-2, 1e-1];

#[rustfmt::skip]
const FLOAT_EDGES: &[f64] = &[
    0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 0.1, 0.49999997, 0.99999994, 1.0000001, std::f64::consts::PI,
    127.0, 128.0, 255.0, 256.0, 32768.0, 65504.0, 65520.0, 8388607.5, 16777216.0, 2147483648.0,
    4294967040.0, 9223372036854775808.0, 6.2e-5, 6e-8, 1.2e-38, 1e-40, 3.4e38, 5e-324, 1.7e308,
    f64::INFINITY, f64::NAN,
];

fn scalar(port: &Port, tame: bool, rng: &mut ChaCha8Rng) -> u64 {
    let width = 8 * port.scalar_bytes() as u64;
    if port.is_bool {
        return rng.random_range(0..2);
    }
    if !port.stored.starts_with('f') {
        let top = 1 << (width - 1);
        let any = rng.random();
        let edges = [
            0,
            1,
            2,
            7,
            8,
            15,
            16,
            31,
            32,
            63,
            64,
            top - 1,
            top,
            top + 1,
            !0,
            !1,
            !6,
            any,
            any >> 39,
        ];
        return if tame { rng.random_range(0..width.min(20)) } else { *edges.choose(rng).unwrap() };
    }
    let magnitude = if tame {
        f64::from(rng.random_range(1..48)) / 16.0
    } else {
        *FLOAT_EDGES.choose(rng).unwrap()
    };
    let value = if rng.random_ratio(1, 3) { -magnitude } else { magnitude };
    match width {
        16 => half::f16::from_f64(value).to_bits().into(),
        32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// Every third case has tame values, so that instructions with many operands are often defined.
fn case(index: usize, ports: &[Port], results: usize, rng: &mut ChaCha8Rng) -> Setup {
    let mut setup = Setup::default();
    setup.workgroups = [1; 3];
    for (binding, port) in ports.iter().enumerate() {
        let bytes = (0..port.scalars()).flat_map(|_| {
            let bits =
                if binding < results { 0 } else { scalar(port, index.is_multiple_of(3), rng) };
            bits.to_le_bytes().into_iter().take(port.scalar_bytes())
        });
        setup.buffers.insert(Slot { binding: binding as u32, ..Slot::default() }, bytes.collect());
    }
    setup
}

/// One setup that runs all the cases.
fn joined<'a>(cases: impl Iterator<Item = &'a Setup>) -> Setup {
    let mut all = Setup::default();
    all.workgroups = [0, 1, 1];
    for case in cases {
        all.workgroups[0] += 1;
        case.buffers
            .iter()
            .for_each(|(&slot, bytes)| all.buffers.entry(slot).or_default().extend(bytes));
    }
    all
}

#[derive(Default)]
struct Tally {
    judged: usize,
    disagreements: Vec<String>,
}

fn compare(runner: &mut Runner, name: &str, signature: &str) -> Tally {
    let ports: Vec<Port> =
        signature.split(' ').filter(|word| *word != "<-").map(Port::new).collect();
    let results = signature.split(' ').position(|word| word == "<-").unwrap();
    let module = shader(name, &ports[..results], &ports[results..]);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let limits = Limits::default();
    let cases: Vec<Setup> =
        (0..CASES).map(|index| case(index, &ports, results, &mut rng)).collect();
    let program = Program::new(&module, &cases[0]).unwrap();
    let defined = cases.iter().filter_map(|case| match program.run(case, &limits) {
        Err(error) if error.undefined_kind().is_some() => None,
        expected => Some((case, expected.unwrap())),
    });
    let defined: Vec<(&Setup, Outputs)> = defined.collect();
    let all = match run_cleanly(runner, &(module, joined(defined.iter().map(|(case, _)| *case)))) {
        Outcome::Finished(outputs) => outputs,
        other => return Tally { judged: defined.len(), disagreements: vec![other.to_string()] },
    };

    let mut tally = Tally::default();
    for (index, (case, expected)) in defined.iter().enumerate() {
        let mut tolerances = TOLERANCES.into_iter().map(|t| Tolerance::new(t, t));
        let Some(tolerance) =
            tolerances.find(|&t| program.stability(case, &limits, t).unwrap().is_stable())
        else {
            continue;
        };
        let mut actual = expected.clone();
        for (slot, bytes) in &mut actual.buffers {
            *bytes = all.buffers[slot].chunks(bytes.len()).nth(index).unwrap().to_vec();
        }
        tally.judged += 1;
        if !program.interface().compare(case, expected, &actual, tolerance).is_empty() {
            let show = |outputs| {
                let text = program.interface().show(outputs);
                text.lines()
                    .filter_map(|line| Some(line.split_once(" = ")?.1))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let expected = show(expected);
            let actual = show(&actual);
            let within = tolerance.relative;
            tally
                .disagreements
                .push(format!("interpreter {expected}, lavapipe {actual}, within {within}"));
        }
    }
    tally
}

/// Where lavapipe is the one at fault.
fn is_lavapipe_bug(name: &str, ty: &str, tally: &Tally) -> bool {
    const TRANSCENDENTAL: &str =
        "Sin Cos Tan Sinh Cosh Tanh Asinh Acosh Atanh Exp Exp2 Log Log2 Pow";
    tally.disagreements.iter().all(|text| match ty {
        // Mesa 22.3 and 26.2 crash on these valid shaders.
        "f16" => TRANSCENDENTAL.split(' ').any(|known| known == name) && text.contains("crashed"),
        // Mesa 22.3 rounds some halfway doubles to an odd number.
        "f64" => name == "RoundEven" && text.contains(".5, lavapipe"),
        _ => false,
    })
}

#[test]
#[ignore = "needs lavapipe"]
fn the_interpreter_agrees_with_lavapipe() {
    let mut runner = validating_runner();
    let mut problems = Vec::new();
    let mut forms = 0;
    let mut judged = 0;
    for &(names, signature, types) in table::INSTRUCTIONS {
        for (name, ty) in
            names.split(' ').flat_map(|name| types.split(' ').map(move |ty| (name, ty)))
        {
            let signature = signature.replace('T', ty);
            let tally = compare(&mut runner, name, &signature);
            forms += 1;
            judged += tally.judged;
            if tally.judged < 5 {
                problems.push(format!(
                    "{name} {signature}: only {} cases are defined and stable",
                    tally.judged
                ));
            }
            if !tally.disagreements.is_empty() && !is_lavapipe_bug(name, ty, &tally) {
                let count = tally.disagreements.len();
                let first = &tally.disagreements[..tally.disagreements.len().min(2)];
                problems.push(format!(
                    "{name} {signature}: {count} of {}: {}",
                    tally.judged,
                    first.join("; ")
                ));
            }
        }
    }
    println!("{judged} cases of {forms} instruction forms were compared on {}", runner.device());
    assert!(problems.is_empty(), "results, then operands:\n{}", problems.join("\n"));
}
