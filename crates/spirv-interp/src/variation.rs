//! The choices that Vulkan leaves to a driver, and which of them a run has met.

use std::cell::Cell;

/// Which way inexact results move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drift {
    /// They stay, and the run notes where it [`Met`] a choice.
    Probe,
    Up,
    Down,
    /// Either way, by a hash of this seed, the instruction and the value.
    Mixed(u64),
}

/// The order in which workgroups and invocations run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    #[default]
    Forward,
    Backward,
    /// By this seed. The one in the middle is the same in both of the others.
    Shuffled(u32),
}

/// Which fragments also run as helper invocations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Helpers {
    /// Those that fill a quad at the edge of the target, if the shader has a use for them.
    #[default]
    Few,
    /// All that fill a tile at the edge. Drivers shade whole tiles.
    Tiles,
    /// Those, and every fragment once more. Clipping may cut the triangle in two, through any quad.
    SplitQuads,
}

/// The side of a tile. No driver is known to shade larger ones at once.
pub(crate) const TILE: u32 = 4;

/// The choices about floats that had something to decide in a run. The others need no run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Met {
    pub inexact: Cell<bool>,
    pub denormal: Cell<bool>,
    pub non_finite: Cell<bool>,
    pub zero: Cell<bool>,
}

/// One set of choices.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    pub drift: Option<Drift>,
    pub flush_denormals: bool,
    /// Operations on and to infinities and NaNs give undefined values.
    pub finite_only: bool,
    pub flip_zeros: bool,
    /// What is decorated `RelaxedPrecision` has only 16 bits.
    pub relax: bool,
    /// Plain derivatives are coarse, and coarse ones are fine.
    pub swap_derivatives: bool,
    pub order: Order,
    /// The invocations of a batch all run one atomic instruction before any runs the next.
    pub lockstep: bool,
    pub subgroup_size: u32,
    /// Subgroups are not full, do not follow the invocations' indexes, and leave out helpers.
    pub loose_subgroups: bool,
    pub helpers: Helpers,
    /// What is added to the high word of every buffer's address.
    pub address_shift: u32,
    pub met: Met,
}

impl Variation {
    /// The plain choices, with a note taken of each other choice that the run comes across.
    pub(crate) fn probe() -> Variation {
        Variation { drift: Some(Drift::Probe), ..Variation::default() }
    }
}

impl Default for Variation {
    fn default() -> Variation {
        Variation {
            drift: None,
            flush_denormals: false,
            finite_only: false,
            flip_zeros: false,
            relax: false,
            swap_derivatives: false,
            order: Order::Forward,
            lockstep: false,
            subgroup_size: 8,
            loose_subgroups: false,
            helpers: Helpers::Few,
            address_shift: 0,
            met: Met::default(),
        }
    }
}

impl Order {
    /// Which of `count` things comes at a position.
    pub(crate) fn at(self, position: u32, count: u32) -> u32 {
        match self {
            Order::Forward => position,
            Order::Backward => count - 1 - position,
            Order::Shuffled(seed) => {
                // A step that shares no factor with the count visits everything once.
                const PRIME: u64 = 2_654_435_761;
                let count = u64::from(count);
                let step = (0..=seed).fold(1, |step, _| step * PRIME % count);
                let start = if seed == 0 { count / 2 } else { mix(seed.into()) % count };
                ((u64::from(position) * step + start) % count) as u32
            }
        }
    }
}

/// The constants are those of SplitMix64.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A fair coin for three numbers.
pub(crate) fn coin(seed: u64, site: u32, value: u64) -> bool {
    mix(mix(seed << 32 | u64::from(site)) ^ value) & 1 == 0
}
