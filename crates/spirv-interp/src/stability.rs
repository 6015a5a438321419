//! Which values of a result depend on a choice that Vulkan leaves to the driver.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use spirv_ir::OpInfo;
use spirv_ir::spirv::{Op, StorageClass};

use crate::code::Code;
use crate::interface::{Mask, Outputs, Setup, Stage, Tolerance};
use crate::machine::{self, Mode, Run};
use crate::variation::{Drift, Helpers, Met, Order, TILE, Variation};
use crate::{Error, Limits, Observer, Program};

/// The runs in which each inexact result goes its own way. Two errors that cancel when they go the
/// same way do so in all of these once in 2^24 times.
const MIXED_RUNS: u64 = 24;
const MIXED_RELAXED_RUNS: u64 = 16;
/// Which invocation comes first or last may decide a single bit, so a few orders often agree.
const SHUFFLED_RUNS: u32 = 24;
/// Besides the plain run's size, with whether the subgroups are loose.
const SUBGROUPS: [(u32, bool); 10] = [
    (1, false),
    (2, false),
    (4, false),
    (16, false),
    (32, false),
    (64, false),
    (128, false),
    (4, true),
    (16, true),
    (32, true),
];

/// A choice that Vulkan leaves to the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Freedom {
    /// How inexact float operations, interpolation and sampling round, and how sums and products
    /// are grouped.
    Rounding,
    /// Whether denormals are flushed to zero.
    Denormals,
    /// Whether infinities and NaNs follow IEEE 754.
    NonFinite,
    /// Whether a zero keeps its sign.
    SignedZeros,
    /// Whether `RelaxedPrecision` operands and results have only 16 bits.
    RelaxedPrecision,
    /// Whether derivatives are fine or coarse.
    Derivatives,
    /// The order in which invocations run.
    Order,
    /// The size of a subgroup, and which invocations it has.
    SubgroupSize,
    /// What an output holds that the shader never writes.
    Unwritten,
    /// Where buffers lie in the device's memory.
    Addresses,
    /// Which fragments also run as helper invocations, whose stores have no effect.
    Helpers,
}

impl Freedom {
    /// Whether it decides the value of floats. A few samples cannot follow every path that those
    /// lead to, whereas shaders are written to give one result along the paths of the others.
    fn moves_floats(self) -> bool {
        !matches!(
            self,
            Freedom::Order | Freedom::SubgroupSize | Freedom::Addresses | Freedom::Helpers
        )
    }
}

impl fmt::Display for Freedom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Freedom::Rounding => "the rounding and grouping of inexact operations",
            Freedom::Denormals => "whether denormals are flushed",
            Freedom::NonFinite => "how infinities and NaNs are handled",
            Freedom::SignedZeros => "the sign of a zero",
            Freedom::RelaxedPrecision => "the width of RelaxedPrecision values",
            Freedom::Derivatives => "whether derivatives are fine or coarse",
            Freedom::Order => "the order of invocations",
            Freedom::SubgroupSize => "the size and layout of subgroups",
            Freedom::Unwritten => "what an output holds that is never written",
            Freedom::Addresses => "the addresses of buffers",
            Freedom::Helpers => "which helper invocations run",
        })
    }
}

/// One way in which correct drivers can disagree about a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instability {
    /// The choice that the result depends on.
    pub freedom: Freedom,
    /// The first output that changed, or the error that the run then ended in.
    pub evidence: String,
}

/// The verdict of [`Program::stability`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stability {
    /// At most one for each [`Freedom`].
    pub instabilities: Vec<Instability>,
}

impl Stability {
    /// Whether the whole result stayed within tolerance under every choice that was tried.
    pub fn is_stable(&self) -> bool {
        self.instabilities.is_empty()
    }

    fn write_reasons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instabilities.iter().try_for_each(|Instability { freedom, evidence }| {
            write!(f, "\n  it depends on {freedom}: {evidence}")
        })
    }
}

impl fmt::Display for Stability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_stable() { "stable" } else { "not stable" })?;
        self.write_reasons(f)
    }
}

/// What a shader computes, and how much of that every correct driver must compute too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// The result of the plain run.
    pub outputs: Outputs,
    /// Why some of it is not stable.
    pub stability: Stability,
    /// The values that are not.
    pub unstable: Mask,
    /// The number of scalars that some run writes. Those that all leave alone do not count.
    pub values: usize,
    /// How many of those are stable.
    pub stable_values: usize,
    /// The steps that the plain run took, as [`Limits`] counts them.
    pub steps: u64,
}

/// `stable`, or how many values are and why not all.
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.stability.is_stable() {
            return f.write_str("stable");
        }
        write!(f, "{} of {} values are stable", self.stable_values, self.values)?;
        self.stability.write_reasons(f)
    }
}

impl Program {
    /// The stability of [`Program::assess`].
    pub fn stability(
        &self,
        setup: &Setup,
        limits: &Limits,
        tolerance: Tolerance,
    ) -> Result<Stability, Error> {
        Ok(self.assess(setup, limits, tolerance)?.stability)
    }

    /// Runs the shader, and then again under each choice that Vulkan leaves open and that it met.
    ///
    /// The limits hold for each run. An error of the plain run is returned; one that only another
    /// choice leads to makes the values that it could affect unstable.
    pub fn assess(
        &self,
        setup: &Setup,
        limits: &Limits,
        tolerance: Tolerance,
    ) -> Result<Assessment, Error> {
        let probe = Variation::probe();
        let plain = machine::run(
            self,
            setup,
            limits,
            Mode { is_recorded: true, ..Mode::of(&probe) },
            None,
        )?;
        let mut assessor = Assessor {
            program: self,
            setup,
            limits,
            tolerance,
            plain: &plain,
            stability: Stability::default(),
            unstable: Mask::default(),
            strayed: BTreeSet::new(),
        };
        let unwritten = plain.undefined.first_outside(&Mask::default());
        assessor.note(Freedom::Unwritten, &plain.undefined, unwritten);
        for (freedom, variation) in self.variations(setup, &probe.met) {
            assessor.vary(freedom, &variation);
        }
        let Assessor { stability, unstable, .. } = assessor;
        let mut all = plain.written;
        all.extend(&unstable);
        let values = self.interface.count_values(&plain.outputs, &all);
        let unstable_values = if unstable.is_everything() {
            values
        } else {
            self.interface.count_values(&plain.outputs, &unstable)
        };
        let stable_values = values - unstable_values;
        Ok(Assessment {
            outputs: plain.outputs,
            stability,
            unstable,
            values,
            stable_values,
            steps: plain.steps,
        })
    }

    /// Shows an observer the runs of [`Program::assess`], the plain one first. What it sees in them
    /// all holds on every correct driver, as far as the assessment can tell.
    ///
    /// # Errors
    /// The first of any run.
    pub fn observe_every_way(
        &self,
        setup: &Setup,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let mut observe = |variation: &Variation| {
            self.run_varied(setup, limits, Mode::of(variation), Some(&mut *observer))?;
            observer.end_run();
            Ok(())
        };
        let probe = Variation::probe();
        observe(&probe)?;
        self.variations(setup, &probe.met).iter().try_for_each(|(_, variation)| observe(variation))
    }

    /// Runs with the inputs and limits that the mode's variation calls for.
    fn run_varied(
        &self,
        setup: &Setup,
        limits: &Limits,
        mode: Mode<'_>,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, Error> {
        let setup = self.setup_under(setup, mode.variation);
        let limits = limits_under(limits, &setup, mode.variation);
        machine::run(self, &setup, &limits, mode, observer)
    }

    fn setup_under<'a>(&self, setup: &'a Setup, variation: &Variation) -> Cow<'a, Setup> {
        match u64::from(variation.address_shift) << 32 {
            0 => Cow::Borrowed(setup),
            shift => {
                Cow::Owned(self.interface.relocated(setup, |address| address.wrapping_add(shift)))
            }
        }
    }

    /// Whether an atomic access overwrites what another wrote, or tells what it found.
    fn shows_order_of_atomics(&self) -> bool {
        let module = &self.module;
        module.all_insts().filter(|&inst| module.op(inst).is_atomic()).any(|inst| {
            matches!(
                module.op(inst),
                Op::AtomicStore | Op::AtomicExchange | Op::AtomicCompareExchange
            ) || module.plain_uses(module.result(inst)).next().is_some()
        })
    }

    /// The most helper invocations that could make a difference. One that lies in the target computes
    /// what its fragment does, unless the shader stores.
    fn most_helpers(&self, setup: &Setup) -> Helpers {
        use StorageClass::{PhysicalStorageBuffer, StorageBuffer, Uniform};
        let module = &self.module;
        let stores = |inst| match module.op(inst) {
            Op::Store | Op::CopyMemory => matches!(
                module.value_pointer(module.operand(inst, 0)),
                Some((StorageBuffer | Uniform | PhysicalStorageBuffer, _))
            ),
            op => op == Op::ImageWrite || op.is_atomic(),
        };
        if self.interface.stage != Stage::Fragment {
            Helpers::Few
        } else if module.all_insts().any(stores) {
            Helpers::SplitQuads
        } else if setup.target_size.iter().all(|side| side.is_multiple_of(TILE)) {
            Helpers::Few
        } else {
            Helpers::Tiles
        }
    }

    fn variations(&self, setup: &Setup, met: &Met) -> Vec<(Freedom, Variation)> {
        let plain = Variation::default;
        let drifts = |mixed: u64| {
            [Drift::Up, Drift::Down].into_iter().chain((1..=mixed).map(Drift::Mixed)).map(Some)
        };
        let uses_atomics = self.code.iter().any(|instr| matches!(instr.code, Code::Atomic(_)));
        let mut all = Vec::new();
        let mut add = |applies: bool, freedom: Freedom, variation: Variation| {
            all.extend(applies.then_some((freedom, variation)))
        };

        for drift in drifts(MIXED_RUNS) {
            add(met.inexact.get(), Freedom::Rounding, Variation { drift, ..plain() });
        }
        // Other roundings may lead to values that the plain run did not meet.
        let may_meet = |seen: bool| seen || met.inexact.get();
        add(
            may_meet(met.denormal.get()),
            Freedom::Denormals,
            Variation { flush_denormals: true, ..plain() },
        );
        add(
            may_meet(met.non_finite.get()),
            Freedom::NonFinite,
            Variation { finite_only: true, ..plain() },
        );
        add(met.zero.get(), Freedom::SignedZeros, Variation { flip_zeros: true, ..plain() });
        for drift in [None].into_iter().chain(drifts(MIXED_RELAXED_RUNS)) {
            add(
                self.uses_relaxed_precision,
                Freedom::RelaxedPrecision,
                Variation { relax: true, drift, ..plain() },
            );
        }
        add(
            self.uses_derivatives,
            Freedom::Derivatives,
            Variation { swap_derivatives: true, ..plain() },
        );
        // Without these, invocations that affect each other have a race, which any order shows.
        let shuffles = if self.shows_order_of_atomics() { SHUFFLED_RUNS } else { 1 };
        for order in [Order::Backward].into_iter().chain((0..shuffles).map(Order::Shuffled)) {
            add(
                uses_atomics || self.uses_subgroups,
                Freedom::Order,
                Variation { order, ..plain() },
            );
        }
        add(uses_atomics, Freedom::Order, Variation { lockstep: true, ..plain() });
        for (subgroup_size, loose_subgroups) in SUBGROUPS {
            // A device that has quad operations has subgroups that hold a quad.
            let is_possible = subgroup_size >= 4 || !self.uses_quads;
            add(
                self.uses_subgroups && is_possible,
                Freedom::SubgroupSize,
                Variation { subgroup_size, loose_subgroups, ..plain() },
            );
        }
        add(
            self.uses_addresses,
            Freedom::Addresses,
            Variation { address_shift: 0x5A5A00, ..plain() },
        );
        let helpers = self.most_helpers(setup);
        add(helpers != Helpers::Few, Freedom::Helpers, Variation { helpers, ..plain() });
        // A helper may load before or after the fragment at its place has stored.
        add(
            helpers == Helpers::SplitQuads,
            Freedom::Helpers,
            Variation { helpers, order: Order::Backward, ..plain() },
        );
        all
    }
}

/// A run with more helper invocations may take as many steps for each invocation.
fn limits_under(limits: &Limits, setup: &Setup, variation: &Variation) -> Limits {
    let growth = |side: u32| u64::from(TILE.div_ceil(side.max(1)).max(2));
    let tiled: u64 = setup.target_size.into_iter().map(growth).product();
    let factor = match variation.helpers {
        Helpers::Few => 1,
        Helpers::Tiles => tiled,
        Helpers::SplitQuads => 2 * tiled,
    };
    limits.with_steps(limits.steps.saturating_mul(factor))
}

struct Assessor<'a> {
    program: &'a Program,
    setup: &'a Setup,
    limits: &'a Limits,
    tolerance: Tolerance,
    plain: &'a Run,
    stability: Stability,
    unstable: Mask,
    /// The invocations that have taken another path in some run.
    strayed: BTreeSet<u32>,
}

impl Assessor<'_> {
    fn note(&mut self, freedom: Freedom, values: &Mask, evidence: Option<String>) {
        self.unstable.extend(values);
        let is_first = self.stability.instabilities.iter().all(|found| found.freedom != freedom);
        self.stability.instabilities.extend(
            evidence.filter(|_| is_first).map(|evidence| Instability { freedom, evidence }),
        );
    }

    /// A run that fails says nothing of any value.
    fn run(
        &mut self,
        freedom: Freedom,
        variation: &Variation,
        doubtful: &BTreeSet<u32>,
    ) -> Option<Run> {
        let mode = Mode { variation, is_recorded: true, is_lenient: true, doubtful };
        let run = self.program.run_varied(self.setup, self.limits, mode, None);
        run.map_err(|error| self.note(freedom, &Mask::everything(), Some(error.to_string()))).ok()
    }

    fn vary(&mut self, freedom: Freedom, variation: &Variation) {
        if self.unstable.is_everything() {
            return;
        }
        let Some(run) = self.run(freedom, variation, &BTreeSet::new()) else { return };
        let interface = &self.program.interface;
        let ignored = &self.plain.undefined;
        let (differences, differing) = interface.compare_places(
            self.setup,
            &self.plain.outputs,
            &run.outputs,
            self.tolerance,
            ignored,
        );
        // Where invocations race for the places of a list, a few orders leave some as they were.
        let differing = if freedom == Freedom::Order {
            interface.whole_members(&self.plain.outputs, &differing)
        } else {
            differing
        };
        self.note(freedom, &differing, differences.to_string().lines().next().map(String::from));
        let undefined =
            run.undefined.first_outside(ignored).map(|place| format!("{place} becomes undefined"));
        self.note(freedom, &run.undefined, undefined);

        let paths = self.plain.paths.iter().zip(&run.paths);
        let strayed: BTreeSet<u32> =
            (0..).zip(paths).filter(|(_, (a, b))| a != b).map(|(serial, _)| serial).collect();
        if freedom.moves_floats() && !strayed.is_subset(&self.strayed) {
            self.strayed.extend(&strayed);
            // What they affect may be different on either path.
            self.mask_effects(freedom, &Variation::default(), &strayed);
            self.mask_effects(freedom, variation, &strayed);
        }
        // With nothing left to judge, more runs would only cost time.
        if !self.unstable.is_empty() && self.plain.written.first_outside(&self.unstable).is_none() {
            self.unstable.extend(&Mask::everything());
        }
    }

    /// Masks all that some invocations write, and all that others make of that.
    fn mask_effects(
        &mut self,
        freedom: Freedom,
        variation: &Variation,
        invocations: &BTreeSet<u32>,
    ) {
        let Some(run) = self.run(freedom, variation, invocations) else { return };
        let place = run.undefined.first_outside(&self.plain.undefined);
        self.note(
            freedom,
            &run.undefined,
            place.map(|place| format!("{place} comes from an invocation that takes another path")),
        );
    }
}
