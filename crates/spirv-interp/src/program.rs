//! A shader that is ready to run.

use std::collections::BTreeMap;
use std::ops::Range;

use spirv_ir::{Id, Module};

use crate::code::{BlockCode, Instr, Object, Ports, Span};
use crate::decode::{self, Sizes};
use crate::interface::{Interface, Mask, Outputs, Setup};
use crate::machine::{Mode, Quads};
use crate::variation::Variation;
use crate::{Error, Observer, Scalar, machine};

/// How much one run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The number of steps of all invocations together. An instruction takes one step, and one
    /// more for every 16 scalars that it moves. The default is 500 million.
    pub steps: u64,
    /// The bytes of registers, buffers, images and outputs. The default is 1 GiB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { steps: 500_000_000, memory: 1 << 30 }
    }
}

impl Limits {
    /// These limits with another number of steps.
    pub fn with_steps(self, steps: u64) -> Limits {
        Limits { steps, ..self }
    }

    /// These limits with another number of bytes.
    pub fn with_memory(self, memory: usize) -> Limits {
        Limits { memory, ..self }
    }
}

/// One entry point of a module, specialized and decoded.
pub struct Program {
    pub(crate) module: Module,
    pub(crate) entry_point: Option<String>,
    pub(crate) specializations: BTreeMap<u32, u64>,
    pub(crate) interface: Interface,
    pub(crate) main: Id,
    pub(crate) first_block: u32,
    pub(crate) sizes: Sizes,
    /// The registers of each value, by the index of its instruction.
    pub(crate) spans: Vec<Option<Span>>,
    /// Computes `globals`.
    pub(crate) prologue: Vec<Instr>,
    pub(crate) code: Vec<Instr>,
    /// By block index.
    pub(crate) blocks: Vec<BlockCode>,
    /// The first registers: constants, then global variables as an invocation finds them.
    pub(crate) globals: Vec<Scalar>,
    /// The part of `globals` that invocations change.
    pub(crate) variables: Span,
    pub(crate) register_count: u32,
    pub(crate) objects: Vec<Object>,
    /// The bytes in a cell of a buffer: those of the smallest scalar that any buffer holds.
    pub(crate) cell_size: u32,
    pub(crate) inputs: Ports,
    pub(crate) outputs: Ports,
    pub(crate) uses_subgroups: bool,
    pub(crate) uses_derivatives: bool,
    pub(crate) uses_relaxed_precision: bool,
    pub(crate) uses_quads: bool,
    pub(crate) uses_addresses: bool,
    pub(crate) quads: Option<Quads>,
}

impl Program {
    /// Decodes the entry point that `setup` names, with its specialization constants.
    ///
    /// The module must pass [`Module::verify`]. An instruction that is not supported is no error
    /// until it runs.
    pub fn new(module: &Module, setup: &Setup) -> Result<Program, Error> {
        decode::decode(module, setup)
    }

    /// Runs the shader. The setup may differ from the one given to [`Program::new`], but not in
    /// its entry point or its specializations.
    pub fn run(&self, setup: &Setup, limits: &Limits) -> Result<Outputs, Error> {
        Ok(machine::run(self, setup, limits, Mode::of(&Variation::default()), None)?.outputs)
    }

    /// [`Program::run`], but an undefined value in the outputs is no error, and the mask says where
    /// there is one. Nor is other undefined behaviour, if it can affect only the outputs of its own
    /// fragment or vertex.
    pub fn run_leniently(&self, setup: &Setup, limits: &Limits) -> Result<(Outputs, Mask), Error> {
        let plain = Variation::default();
        let run =
            machine::run(self, setup, limits, Mode { is_lenient: true, ..Mode::of(&plain) }, None)?;
        Ok((run.outputs, run.undefined))
    }

    /// [`Program::run`] under the eyes of an observer.
    pub fn run_observed(
        &self,
        setup: &Setup,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Outputs, Error> {
        Ok(machine::run(self, setup, limits, Mode::of(&Variation::default()), Some(observer))?
            .outputs)
    }

    /// Where the part that literal indexes select lies among the flattened scalars of a value of
    /// type `ty`. With no indexes it is the whole value.
    ///
    /// `None` if an index is out of range, or if the interpreter has no values of the type.
    pub fn scalar_range(&self, ty: Id, indexes: &[u32]) -> Option<Range<usize>> {
        self.sizes.part(&self.module, ty, indexes).map(Span::range)
    }

    /// What the shader takes and gives, which also prints and compares its outputs.
    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    pub(crate) fn span(&self, id: Id) -> Option<Span> {
        self.spans[self.module.def(id)?.index()]
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program")
            .field("stage", &self.interface.stage)
            .field("instructions", &self.code.len())
            .field("registers", &self.register_count)
            .finish_non_exhaustive()
    }
}

/// Decodes and runs a shader once, within the default [`Limits`].
pub fn run(module: &Module, setup: &Setup) -> Result<Outputs, Error> {
    Program::new(module, setup)?.run(setup, &Limits::default())
}
