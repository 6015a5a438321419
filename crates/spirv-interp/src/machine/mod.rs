//! Runs a decoded shader.
//!
//! Invocations come in batches: a workgroup, or a subgroup of fragments or vertices. Each runs
//! alone, as a [`Lane`], until it ends or must wait for others. Then those that wait at the
//! earliest point run that instruction together, and go on.

mod built_ins;
mod execute;
mod images;
mod memory;
mod outputs;
mod pure;
mod races;
mod resources;
mod sampling;
mod schedule;
mod seating;
mod stages;
mod subgroups;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::built_ins::{depends_on_subgroups, is_provided};
pub(crate) use self::pure::compute;
use self::races::Agent;
use self::resources::Resources;
pub(crate) use self::seating::Quads;
use self::seating::Seat;
use crate::code::{Backing, Code};
use crate::error::{Fault, describe};
use crate::interface::{Mask, Outputs, Setup};
use crate::scalar::Origin;
use crate::variation::Variation;
use crate::{
    Error, Invocation, Limits, Observer, Program, Scalar, Undefined, UndefinedKind, Value,
};

/// How to run a shader.
#[derive(Clone, Copy)]
pub(crate) struct Mode<'a> {
    pub variation: &'a Variation,
    /// The run records the paths that its invocations take.
    pub is_recorded: bool,
    /// Undefined behaviour masks the outputs that it affects, where those are known.
    pub is_lenient: bool,
    /// The serial numbers of the invocations whose every effect counts as undefined.
    pub doubtful: &'a BTreeSet<u32>,
}

impl Mode<'_> {
    pub(crate) fn of(variation: &Variation) -> Mode<'_> {
        const NONE: &BTreeSet<u32> = &BTreeSet::new();
        Mode { variation, is_recorded: false, is_lenient: false, doubtful: NONE }
    }

    /// The lenient runs are many, and are only compared with the plain one.
    fn records_writes(self) -> bool {
        self.is_recorded && !self.is_lenient
    }
}

/// What a run gives.
#[derive(Default)]
pub(crate) struct Run {
    pub outputs: Outputs,
    /// The values that are undefined. Unless the run is lenient, they are the unwritten ones.
    pub undefined: Mask,
    pub written: Mask,
    /// A hash of the blocks that each invocation ran, by its serial number.
    pub paths: Vec<u64>,
    pub steps: u64,
}

/// The state of one invocation.
struct Lane {
    invocation: Invocation,
    /// Its place in its batch.
    index: u32,
    registers: Vec<Scalar>,
    pc: u32,
    /// The addresses of the calls that have not returned.
    calls: Vec<u32>,
    /// While it waits, which dynamic instance of an instruction it waits at.
    position: SmallVec<[u64; 8]>,
    /// False if it was a helper from the start.
    is_covered: bool,
    /// It writes nothing: it only completes a quad, or it was demoted or discarded.
    is_helper: bool,
    agent: Agent,
    seat: Seat,
    /// A hash of the blocks that it has run.
    path: u64,
    /// It may take another path on a correct driver.
    is_doubtful: bool,
}

impl Lane {
    /// A value as others get it from this invocation.
    #[inline]
    fn vouch_for(&self, value: Scalar) -> Scalar {
        if self.is_doubtful { value.tainted(Origin::DOUBT) } else { value }
    }
}

/// An observer, and what it watches.
struct Watcher<'o> {
    observer: &'o mut dyn Observer,
    /// By address.
    values: Vec<bool>,
    blocks: Vec<bool>,
}

struct Machine<'a, 'o> {
    program: &'a Program,
    setup: &'a Setup,
    limits: &'a Limits,
    variation: &'a Variation,
    mode: Mode<'a>,
    watcher: Option<Watcher<'o>>,
    globals: Vec<Scalar>,
    resources: Resources<'a>,
    run: Run,
    /// The descriptors of the first access at each dynamic instance of an instruction, by a hash of
    /// its position, in this workgroup or draw.
    descriptors: FxHashMap<u64, u64>,
    /// The registers of invocations that have ended. Only variables need resetting in them.
    spare_registers: Vec<Vec<Scalar>>,
    steps_left: u64,
    budget: Budget,
}

/// The memory that a run may still take.
struct Budget {
    limit: usize,
    used: usize,
}

impl Budget {
    fn claim(&mut self, count: usize, size: usize) -> Result<(), Error> {
        self.used = self.used.saturating_add(count.saturating_mul(size));
        if self.used > self.limit { Err(Error::OutOfMemory(self.limit)) } else { Ok(()) }
    }
}

pub(crate) fn run(
    program: &Program,
    setup: &Setup,
    limits: &Limits,
    mode: Mode<'_>,
    observer: Option<&mut dyn Observer>,
) -> Result<Run, Error> {
    let names_entry = setup.entry_point == program.entry_point
        || setup.entry_point.as_ref() == Some(&program.interface.entry_point);
    if !names_entry || setup.specializations != program.specializations {
        let reason = "the shader was decoded for another entry point or other specializations";
        return Err(Error::Setup(reason.into()));
    }
    let mut budget = Budget { limit: limits.memory, used: 0 };
    let mut machine = Machine {
        program,
        setup,
        limits,
        variation: mode.variation,
        mode,
        watcher: observer.map(|observer| Watcher::new(program, observer)),
        globals: program.globals.clone(),
        resources: Resources::new(program, setup, mode.variation.address_shift, &mut budget)?,
        run: Run::default(),
        descriptors: FxHashMap::default(),
        spare_registers: Vec::new(),
        steps_left: limits.steps,
        budget,
    };
    machine.show_constants()?;
    machine.run_stage()?;
    if let Some((origin, site, serial)) =
        machine.resources.first_undefined().filter(|_| !mode.is_lenient)
    {
        let fault = Fault::Undefined(UndefinedKind::Output, origin);
        return Err(machine.report(fault, site, machine.invocation(serial)));
    }
    machine.resources.save(&mut machine.run.outputs);
    if mode.is_recorded || mode.is_lenient {
        machine.resources.mark_undefined(&mut machine.run.undefined);
    }
    if mode.records_writes() {
        machine.resources.mark_written(&mut machine.run.written);
    }
    Ok(Run { steps: limits.steps - machine.steps_left, ..machine.run })
}

impl<'o> Watcher<'o> {
    fn new(program: &Program, observer: &'o mut dyn Observer) -> Watcher<'o> {
        let watches = |id: spirv_ir::Id| id.non_zero().is_some_and(|id| observer.watches(id));
        let values = program.code.iter().map(|instr| watches(instr.result)).collect();
        let blocks = program.blocks.iter().map(|block| watches(block.label)).collect();
        Watcher { observer, values, blocks }
    }
}

impl Machine<'_, '_> {
    /// Computes the globals again, so that what the observer changes carries over.
    fn show_constants(&mut self) -> Result<(), Error> {
        let program = self.program;
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        for instr in &program.prologue {
            if let Code::Pure(pure) = &instr.code
                && let Err(fault) = compute(pure, instr, &mut self.globals, self.variation)
            {
                return Err(self.report(fault, instr.site, self.invocation(0)));
            }
            if let Some(id) = instr.result.non_zero().filter(|&id| watcher.observer.watches(id)) {
                watcher.observer.constant(&mut Value { program, registers: &mut self.globals, id });
            }
        }
        Ok(())
    }

    #[cold]
    fn report(&self, fault: Fault, site: Origin, invocation: Invocation) -> Error {
        let module = &self.program.module;
        let instruction = describe(module, site);
        let (kind, origin, other) = match fault {
            Fault::Undefined(kind, origin) => (origin.kind().unwrap_or(kind), origin, None),
            // Which accesses such code orders depends on the schedule, and only one is run.
            Fault::Race(_) if self.resources.may_synchronize() => {
                return Error::unsupported("synchronization through atomics", module, site);
            }
            Fault::Race(serial) => {
                (UndefinedKind::DataRace, Origin::DEFINED, Some(self.invocation(serial)))
            }
            Fault::Unsupported(feature) => return Error::unsupported(feature, module, site),
            Fault::OutOfSteps => {
                return Error::OutOfSteps { steps: self.limits.steps, instruction, invocation };
            }
            Fault::Missing(object) => {
                return Error::Setup(format!("{} is missing", self.name(object)));
            }
            Fault::Mismatch(object) => {
                return Error::Setup(format!("{} does not suit {instruction}", self.name(object)));
            }
        };
        let origin = (!origin.is_defined()).then(|| describe(module, origin));
        Error::Undefined(Box::new(Undefined { kind, instruction, invocation, origin, other }))
    }

    fn name(&self, object: u32) -> String {
        match self.program.objects.get(object as usize).map(|object| object.backing) {
            Some(Backing::Buffer(slot)) => format!("the buffer at {slot}"),
            Some(Backing::Image(slot)) => format!("the image at {slot}"),
            Some(Backing::Sampler(slot)) => format!("the sampler at {slot}"),
            _ => "a resource".into(),
        }
    }
}
