//! Checks and applies a step of any kind.

use spirv_fuzz_proto::{Kind, Step, for_each_kind, steps};
use spirv_ir::Id;

use crate::edit::Edit;
use crate::fresh::FreshIds;
use crate::transformation::Transformation;
use crate::{Hazards, Rejection, State};

/// What to do with a step that is applicable but has hazards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rules<'a> {
    /// Apply it, as SPIRV-Tools does.
    Reference,
    /// Refuse it. Whatever applies under these rules keeps the module valid and equivalent.
    Strict,
    /// Refuse it if it has any hazard but these.
    Tolerating(&'a Hazards),
}

impl Rules<'_> {
    fn judge(self, found: &Hazards) -> Result<(), Rejection> {
        let refused = found.reasons().iter().find(|reason| match self {
            Rules::Reference => false,
            Rules::Strict => true,
            Rules::Tolerating(tolerated) => !tolerated.reasons().contains(reason),
        });
        refused.map_or(Ok(()), |reason| Err(Rejection::hazard(reason)))
    }
}

fn plan<T: Transformation>(
    step: &Step,
    message: &T,
    fresh: &FreshIds,
    state: &State,
) -> Result<(T::Plan, Hazards), Rejection> {
    state.require_fresh(fresh.required())?;
    fresh.range().map(|range| state.require_range(range)).transpose()?;
    let plan = message.check(state)?;
    let mut hazards = Hazards::default();
    message.hazards(&plan, state, &mut hazards);
    state.flag_stage_bound_constants(step, &mut hazards);
    Ok((plan, hazards))
}

fn run<T: Transformation>(
    step: &Step,
    message: &T,
    state: &mut State,
    rules: Rules<'_>,
) -> Result<Hazards, Rejection> {
    let fresh = message.fresh_ids();
    let (plan, hazards) = plan(step, message, &fresh, state)?;
    rules.judge(&hazards)?;
    message.apply(plan, &mut Edit::new(state, fresh.range()));
    Ok(hazards)
}

macro_rules! dispatch {
    ($(($variant:ident, $message:ident, $name:literal, $number:literal))*) => {
        impl State {
            /// The hazards that a step would have, without applying it.
            ///
            /// # Errors
            ///
            /// If the step is not applicable under any rules.
            pub fn check(&self, step: &Step) -> Result<Hazards, Rejection> {
                match step {
                    $(Step::$variant(message) => plan(step, message, &message.fresh_ids(), self).map(|(_, hazards)| hazards),)*
                    _ => unreachable!(), // The list has every kind.
                }
            }

            /// Applies a step, and gives the hazards that the rules let through. A step may hold
            /// any numbers at all: none makes this panic.
            ///
            /// # Errors
            ///
            /// If the step is not applicable, or the rules refuse one of its hazards. The state
            /// is then as it was.
            pub fn apply(&mut self, step: &Step, rules: Rules<'_>) -> Result<Hazards, Rejection> {
                match step {
                    $(Step::$variant(message) => run(step, message, self, rules),)*
                    _ => unreachable!(), // The list has every kind.
                }
            }
        }

        /// Whether a kind mostly just paves the way for others.
        #[doc(hidden)]
        pub fn is_enabling(kind: Kind) -> bool {
            match kind {
                $(Kind::$variant => <steps::$variant>::IS_ENABLING,)*
                _ => unreachable!(), // The list has every kind.
            }
        }

        /// The ids that a step offers for new definitions, whether or not it will use them.
        #[doc(hidden)]
        pub fn declared_ids(step: &Step) -> impl Iterator<Item = Id> + use<> {
            match step {
                $(Step::$variant(message) => message.fresh_ids().into_all(),)*
                _ => unreachable!(), // The list has every kind.
            }
        }
    };
}

for_each_kind!(dispatch);
