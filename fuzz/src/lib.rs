//! What the targets share.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The random numbers of one mutation.
pub type Dice = ChaCha8Rng;

/// The dice for the seed that libFuzzer gives a mutator.
pub fn dice(seed: u32) -> Dice {
    Dice::seed_from_u64(seed.into())
}

/// Hands a mutant to libFuzzer and gives its size, or leaves the input if the mutant is too long.
pub fn offer(mutant: &[u8], data: &mut [u8], size: usize, max_size: usize) -> usize {
    if mutant.len() > max_size {
        return size.min(max_size);
    }
    data[..mutant.len()].copy_from_slice(mutant);
    mutant.len()
}

/// Another value for a word that is probably an id: a neighbour, one of `others`, or an extreme.
pub fn other_word(word: u32, others: &[u32], dice: &mut Dice) -> u32 {
    const EXTREMES: [u32; 7] =
        [255, 65_535, 0x3f_fffe, 1_000_000_000, 1 << 31, 4_000_000_000, u32::MAX];
    match dice.random_range(0..10) {
        0..3 => word.wrapping_add_signed(dice.random_range(-3..=3)),
        3..8 => others.choose(dice).copied().unwrap_or_default(),
        8 => dice.random_range(0..5),
        _ => *EXTREMES.choose(dice).unwrap(),
    }
}

/// Mutates a binary by whole instructions and operands, so that most mutants reach the verifier.
pub fn mutate_binary(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let dice = &mut dice(seed);
    let words: Vec<u32> =
        data[..size].as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    let Some(mut instructions) = split(&words).filter(|_| dice.random_ratio(7, 8)) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    let at = dice.random_range(0..instructions.len());
    let other = dice.random_range(0..instructions.len());
    let donor = instructions[other].clone();
    let operand = dice.random_range(0..instructions[at].len());
    match dice.random_range(0..12) {
        0 => _ = instructions.remove(at),
        1 => instructions.insert(at, donor),
        2 => instructions.swap(at, other),
        3 => instructions[at][0] = dice.random_range(0..400),
        4 => instructions[at].push(other_word(0, &donor, dice)),
        5 => instructions[at].truncate(operand + 1),
        _ => instructions[at][operand] = other_word(instructions[at][operand], &donor[1..], dice),
    }
    for instruction in &mut instructions {
        instruction[0] = (instruction.len() as u32) << 16 | instruction[0] & 0xffff;
    }
    let mutant = words[..5].iter().chain(instructions.iter().flatten());
    offer(&mutant.flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>(), data, size, max_size)
}

fn split(words: &[u32]) -> Option<Vec<Vec<u32>>> {
    let mut rest = words.get(5..)?;
    let mut instructions = Vec::new();
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at_checked((first >> 16).max(1) as usize)?;
        instructions.push(instruction.to_vec());
        rest = after;
    }
    (!instructions.is_empty()).then_some(instructions)
}
