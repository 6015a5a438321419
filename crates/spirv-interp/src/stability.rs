//! Whether a result depends on a choice that Vulkan leaves to the driver.

use std::fmt;

use crate::alu::{Drift, Variation};
use crate::code::Code;
use crate::interface::{Setup, Tolerance};
use crate::{Error, Limits, Program, machine};

/// A choice that Vulkan leaves to the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Freedom {
    /// How inexact float operations, interpolation and sampling round.
    Rounding,
    /// Whether denormals are flushed to zero.
    Denormals,
    /// Whether infinities and NaNs follow IEEE 754.
    NonFinite,
    /// Whether a zero keeps its sign.
    SignedZeros,
    /// Whether `RelaxedPrecision` results have only 16 bits.
    RelaxedPrecision,
    /// Whether derivatives are fine or coarse.
    Derivatives,
    /// The order in which invocations run.
    Order,
    /// The size of a subgroup.
    SubgroupSize,
}

impl fmt::Display for Freedom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Freedom::Rounding => "the rounding of inexact operations",
            Freedom::Denormals => "whether denormals are flushed",
            Freedom::NonFinite => "how infinities and NaNs are handled",
            Freedom::SignedZeros => "the sign of a zero",
            Freedom::RelaxedPrecision => "the width of RelaxedPrecision values",
            Freedom::Derivatives => "whether derivatives are fine or coarse",
            Freedom::Order => "the order of invocations",
            Freedom::SubgroupSize => "the size of subgroups",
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
    /// Whether the result stayed within tolerance under every choice that was tried.
    pub fn is_stable(&self) -> bool {
        self.instabilities.is_empty()
    }
}

impl fmt::Display for Stability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_stable() { "stable" } else { "not stable" })?;
        self.instabilities.iter().try_for_each(|Instability { freedom, evidence }| {
            write!(f, "\n  it depends on {freedom}: {evidence}")
        })
    }
}

impl Program {
    /// Runs the shader again under each of the choices that Vulkan leaves open, and compares.
    ///
    /// The limits hold for each of up to 15 runs. An error of the plain run is returned; one that
    /// only another choice leads to makes the result unstable.
    pub fn stability(
        &self,
        setup: &Setup,
        limits: &Limits,
        tolerance: Tolerance,
    ) -> Result<Stability, Error> {
        let plain = self.run(setup, limits)?;
        let mut stability = Stability::default();
        for (freedom, variation) in self.variations() {
            if stability.instabilities.iter().any(|found| found.freedom == freedom) {
                continue;
            }
            let evidence = match machine::run(self, setup, limits, variation, None) {
                Ok(outputs) => {
                    let differences = self.interface.compare(setup, &plain, &outputs, tolerance);
                    differences.to_string().lines().next().map(String::from)
                }
                Err(error) => Some(error.to_string()),
            };
            stability
                .instabilities
                .extend(evidence.map(|evidence| Instability { freedom, evidence }));
        }
        Ok(stability)
    }

    fn variations(&self) -> Vec<(Freedom, Variation)> {
        let plain = Variation::default();
        let drifts = [Drift::Up, Drift::Down, Drift::Mixed(1), Drift::Mixed(2)];
        let mut all: Vec<(Freedom, Variation)> = drifts
            .map(|drift| (Freedom::Rounding, Variation { drift: Some(drift), ..plain }))
            .into();
        all.extend([
            (Freedom::Denormals, Variation { flush_denormals: true, ..plain }),
            (Freedom::NonFinite, Variation { finite_only: true, ..plain }),
            (Freedom::SignedZeros, Variation { flip_zeros: true, ..plain }),
            (Freedom::Order, Variation { reversed: true, ..plain }),
        ]);
        if self.code.iter().any(|instr| matches!(instr.code, Code::Atomic(_))) {
            all.push((Freedom::Order, Variation { lockstep: true, ..plain }));
        }
        if self.uses_relaxed_precision {
            all.push((Freedom::RelaxedPrecision, Variation { relax: true, ..plain }));
        }
        if self.uses_derivatives {
            all.push((Freedom::Derivatives, Variation { swap_derivatives: true, ..plain }));
        }
        if self.uses_subgroups {
            let sizes = [4, 32, 64];
            all.extend(sizes.map(|subgroup_size| {
                (Freedom::SubgroupSize, Variation { subgroup_size, ..plain })
            }));
        }
        all
    }
}
