//! The trait that each kind implements.

use smallvec::SmallVec;

use crate::State;
use crate::edit::Edit;
use crate::fresh::FreshIds;

/// Rejects the transformation, for the reason given, unless the condition holds.
macro_rules! require {
    ($condition:expr, $reason:literal $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Rejection::from($reason));
        }
    };
}

/// A precondition and an effect.
///
/// Stored sequences fix what a message means. Where the reference would apply it and give a module
/// that plain `spirv-val` accepts, `check` must accept it and `apply` must give the same words and
/// facts, even if the result could behave differently: that is for `hazards` to say. Where the
/// reference would crash or give an invalid module, do the right thing or reject.
pub(crate) trait Transformation {
    /// What `check` found out, so that `apply` looks nothing up and cannot fail.
    type Plan;

    /// Whether it mostly just paves the way for other kinds.
    const IS_ENABLING: bool = false;

    /// The ids that the message offers for new definitions. The driver checks the required ones.
    fn fresh_ids(&self) -> FreshIds {
        FreshIds::default()
    }

    /// The precondition. A message may hold any numbers at all, and nothing here may panic.
    fn check(&self, state: &State) -> Result<Self::Plan, Rejection>;

    /// The ways in which applying the plan could change behaviour, or break a rule of Vulkan.
    fn hazards(&self, _plan: &Self::Plan, _state: &State, _found: &mut Hazards) {}

    /// The effect on the module and the facts.
    fn apply(&self, plan: Self::Plan, edit: &mut Edit);
}

/// Why a transformation was not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Rejection {
    reason: &'static str,
    is_hazard: bool,
}

impl Rejection {
    pub(crate) fn hazard(reason: &'static str) -> Rejection {
        Rejection { reason, is_hazard: true }
    }

    /// The rule that failed, in words. The wording may change between releases.
    pub fn reason(self) -> &'static str {
        self.reason
    }

    /// Whether the transformation was applicable, and refused only as a hazard.
    pub fn is_hazard(self) -> bool {
        self.is_hazard
    }
}

#[doc(hidden)]
impl From<&'static str> for Rejection {
    fn from(reason: &'static str) -> Rejection {
        Rejection { reason, is_hazard: false }
    }
}

/// The soundness rules that one application breaks, each named by its reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hazards(SmallVec<[&'static str; 1]>);

impl Hazards {
    /// Notes a hazard if the condition holds.
    pub(crate) fn flag(&mut self, condition: bool, reason: &'static str) {
        if condition && !self.0.contains(&reason) {
            self.0.push(reason);
        }
    }

    /// The reasons, in words that may change between releases. A sound application has none.
    pub fn reasons(&self) -> &[&'static str] {
        &self.0
    }

    /// Whether the application is sound.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The entry with a name, in a table of the forms that a kind has.
pub(crate) fn form<T: Copy>(forms: &[(&str, T)], name: &str) -> Result<T, Rejection> {
    let found = forms.iter().find(|(own, _)| *own == name);
    Ok(found.ok_or("the kind has no such form")?.1)
}
