//! Generates random SPIR-V shaders for testing compilers.
//!
//! For a seed, a [`Smith`] gives a valid Vulkan module with its inputs. The interpreter has found it
//! well defined and wholly stable, so a compiler that computes anything else has a bug.
//!
//! ```
//! use spirv_smith::{Features, Smith};
//!
//! let mut smith = Smith::default();
//! smith.features = Features::all() - Features::FLOAT16;
//! let shader = smith.generate(7)?;
//! assert!(shader.assessment.stability.is_stable());
//! assert_eq!(shader.module.to_bytes(), smith.generate(7)?.module.to_bytes());
//! # Ok::<(), spirv_smith::Error>(())
//! ```
//!
//! # How it works
//!
//! A seed first picks a *swarm*: a few operations, types and kinds of statement, with weights of its
//! own. Code is then written top down. Each value that nothing uses goes to a slot of its own in an
//! output buffer.
//!
//! An operand that could make its instruction undefined gets a guard, such as a mask on a shift
//! amount. One run of the interpreter shows which guards ever changed their operand, and the others
//! are removed. Floats are kept to short binary fractions, whose sums and products are exact in any
//! grouping. An inexact result goes straight to its slot.

mod aggregates;
mod constants;
mod control;
mod debug;
mod dice;
mod features;
pub mod formula;
mod guards;
mod images;
mod memory;
mod operands;
mod operations;
mod shape;
mod stage;
mod statements;
mod swarm;
mod tables;
#[cfg(test)]
mod tests;
mod together;
mod writer;

use spirv_interp::interface::{Setup, Tolerance};
use spirv_interp::{Assessment, Limits, Program};
use spirv_ir::{Inst, Module};

use dice::Dice;
pub use features::{Features, UnknownFeature};
use swarm::Swarm;
use writer::Writer;

/// Nearly every first attempt succeeds.
const ATTEMPTS: u32 = 32;
const MOST_STEPS: u64 = 2_000_000;

/// What to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Smith {
    /// What a shader may use. Each seed picks some of these.
    pub features: Features,
    /// What each shader is likely to use, if `features` has it.
    pub favoured: Features,
    /// About how many instructions the functions of a shader have, on average.
    pub size: usize,
}

impl Default for Smith {
    fn default() -> Smith {
        Smith { features: Features::all(), favoured: Features::empty(), size: 600 }
    }
}

/// A shader with its inputs, and what it must compute.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// It is valid under the oldest Vulkan that takes its version.
    pub module: Module,
    /// Its inputs.
    pub setup: Setup,
    /// Its result, which is wholly stable at the default [`Tolerance`].
    pub assessment: Assessment,
    /// What it uses.
    pub features: Features,
    /// The number of its instructions that are undefined for some operands.
    pub partial_operations: usize,
    /// How many of those have a guard.
    pub guarded_operations: usize,
    /// Why each earlier attempt for the seed was thrown away.
    pub discarded: Vec<String>,
}

/// No attempt for a seed was well defined and stable, which is a bug in this crate.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no shader could be generated for the seed {seed}: {reason}")]
#[non_exhaustive]
pub struct Error {
    /// The seed.
    pub seed: u64,
    /// What was wrong with the last attempt.
    pub reason: String,
}

impl Smith {
    /// The shader of a seed. It is the same on every platform; another release may give another.
    ///
    /// # Errors
    /// See [`Error`].
    pub fn generate(&self, seed: u64) -> Result<Generated, Error> {
        self.generate_avoiding(seed, &|_, _| false)
    }

    /// The same, but an operation is taken back if `is_unwanted` says so as soon as it is written.
    /// That steers round a known bug. The module that it is shown is not yet whole.
    ///
    /// # Errors
    /// See [`Error`].
    pub fn generate_avoiding(
        &self,
        seed: u64,
        is_unwanted: &dyn Fn(&Module, Inst) -> bool,
    ) -> Result<Generated, Error> {
        let mut discarded = Vec::new();
        for attempt in 0..ATTEMPTS {
            match self.attempt(Dice::new(seed, attempt), is_unwanted) {
                Ok(generated) => return Ok(Generated { discarded, ..generated }),
                Err(reason) => discarded.push(reason),
            }
        }
        Err(Error { seed, reason: discarded.pop().unwrap_or_default() })
    }

    fn attempt(
        &self,
        mut dice: Dice,
        is_unwanted: &dyn Fn(&Module, Inst) -> bool,
    ) -> Result<Generated, String> {
        let swarm = Swarm::new(self, &mut dice);
        let mut module = Module::new(swarm.version);
        let mut writer = Writer::new(&mut module, dice, swarm, is_unwanted);
        writer.shader()?;

        let limits = Limits::default().with_steps(MOST_STEPS);
        let guarded_operations = writer.drop_idle_guards(&limits)?;
        writer.add_debug_information();
        let Writer { setup, used, partial_operations, .. } = writer;

        let module = Module::from_words(&module.to_words()).map_err(|error| error.to_string())?;
        module.verify().map_err(|error| error.to_string())?;
        let assessment = Program::new(&module, &setup)
            .and_then(|program| program.assess(&setup, &limits, Tolerance::default()));
        let assessment = assessment.map_err(|error| error.to_string())?;
        if !assessment.stability.is_stable() {
            return Err(assessment.to_string());
        }
        Ok(Generated {
            module,
            setup,
            assessment,
            features: used,
            partial_operations,
            guarded_operations,
            discarded: Vec::new(),
        })
    }
}
