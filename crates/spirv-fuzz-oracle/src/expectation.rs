//! What a module must compute on its inputs, as the interpreter tells it.

use std::sync::OnceLock;

use spirv_interp::interface::{Differences, Interface, Mask, Outputs, Setup, Stage, Tolerance};
use spirv_interp::{Assessment, Error, Limits, Program};
use spirv_ir::Module;

/// An original may take this many steps by default. Its variants get ten times as many, and what
/// compilers make of them at most about a hundred times.
pub(crate) const STEPS: u64 = 10_000_000;
/// What even the shortest shader may take.
const FEWEST_STEPS: u64 = 30_000;

/// A module with its inputs, and what follows from them. The interpreter runs when first asked.
pub struct Expectation {
    module: Module,
    setup: Result<Setup, String>,
    tolerance: Tolerance,
    steps: u64,
    behaviour: OnceLock<Behaviour>,
    may_repeat: OnceLock<bool>,
}

/// What the interpreter says about a module.
pub enum Behaviour {
    /// It is well defined.
    Defined {
        /// What it computes, and how much of that every correct driver computes too.
        assessment: Box<Assessment>,
        /// The types of that.
        interface: Box<Interface>,
    },
    /// It has undefined behaviour, or does not end.
    Undefined(String),
    /// The interpreter cannot run it.
    Unknown(String),
}

/// Why a variant cannot stand in for its original.
#[derive(Debug)]
pub enum Doubt {
    /// It has undefined behaviour or another result, so the transformations are at fault.
    NotEquivalent(String),
    /// It may be equivalent, but its result proves nothing.
    Undecided(&'static str),
}

impl Expectation {
    /// The module must have passed [`Module::verify`]. `setup` may be the reason why it has none.
    pub fn new(module: Module, setup: Result<Setup, String>, tolerance: Tolerance) -> Expectation {
        Expectation {
            module,
            setup,
            tolerance,
            steps: STEPS,
            behaviour: OnceLock::new(),
            may_repeat: OnceLock::new(),
        }
    }

    /// The same with another limit on the steps of the module.
    pub fn with_steps(self, steps: u64) -> Expectation {
        // Running out of the old limit says nothing of the new one.
        let is_settled =
            matches!(self.behaviour.get(), Some(Behaviour::Defined { .. })) && steps >= self.steps;
        Expectation {
            steps,
            behaviour: if is_settled { self.behaviour } else { OnceLock::new() },
            ..self
        }
    }

    /// The same, where the interpreter has already given its word on this module and setup. The
    /// limit follows the steps that it took, so that an output which never ends is soon known.
    pub fn with_assessment(mut self, assessment: Assessment) -> Expectation {
        self.steps = self.steps.min(assessment.steps.saturating_add(FEWEST_STEPS));
        if let Some(interface) =
            self.setup().ok().and_then(|setup| Interface::new(&self.module, setup).ok())
        {
            self.behaviour.get_or_init(|| Behaviour::Defined {
                assessment: Box::new(assessment),
                interface: Box::new(interface),
            });
        }
        self
    }

    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// What it runs on, or why it cannot run.
    pub fn setup(&self) -> Result<&Setup, &str> {
        self.setup.as_ref().map_err(String::as_str)
    }

    /// How far its floats may move.
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// The inputs as a file, if there are any.
    pub fn inputs_file(&self) -> Option<String> {
        self.setup().ok()?.to_inputs_file(&self.module, self.tolerance).ok()
    }

    /// What the interpreter says.
    pub fn behaviour(&self) -> &Behaviour {
        self.behaviour.get_or_init(|| match self.setup().map(|setup| self.interpret(setup)) {
            Ok(Ok(behaviour)) => behaviour,
            Ok(Err(error @ (Error::Undefined(_) | Error::OutOfSteps { .. }))) => {
                Behaviour::Undefined(error.to_string())
            }
            Ok(Err(error)) => Behaviour::Unknown(error.to_string()),
            Err(reason) => Behaviour::Unknown(reason.to_owned()),
        })
    }

    fn interpret(&self, setup: &Setup) -> Result<Behaviour, Error> {
        let program = Program::new(&self.module, setup)?;
        let assessment = Box::new(program.assess(setup, &self.limits(1), self.tolerance)?);
        Ok(Behaviour::Defined { assessment, interface: Box::new(program.interface().clone()) })
    }

    /// What a run of a variant may take.
    pub fn variant_limits(&self) -> Limits {
        self.limits(10)
    }

    pub(crate) fn limits(&self, factor: u64) -> Limits {
        Limits::default().with_steps(self.steps.saturating_mul(factor))
    }

    /// The result that others are judged by, or why there is none.
    pub fn result(&self) -> Result<&Assessment, &str> {
        match self.behaviour() {
            Behaviour::Defined { assessment, .. }
                if assessment.stable_values > 0 || assessment.stability.is_stable() =>
            {
                Ok(assessment)
            }
            Behaviour::Defined { .. } => Err("no value of its result is stable"),
            Behaviour::Undefined(reason) | Behaviour::Unknown(reason) => Err(reason),
        }
    }

    /// Why a driver must not run it, if so. With undefined behaviour it may do anything, even crash.
    pub fn obstacle_to_running(&self) -> Option<&str> {
        match self.behaviour() {
            Behaviour::Undefined(reason) | Behaviour::Unknown(reason) => Some(reason),
            Behaviour::Defined { .. } if *self.may_repeat.get_or_init(|| self.may_run_twice()) => {
                None
            }
            Behaviour::Defined { .. } => {
                Some("a driver may run a vertex twice, which would change the result")
            }
        }
    }

    /// Whether a vertex shader gives the same when it runs again on what it has written.
    fn may_run_twice(&self) -> bool {
        let (Behaviour::Defined { assessment, interface }, Ok(setup)) =
            (self.behaviour(), self.setup())
        else {
            return false;
        };
        let first = &assessment.outputs;
        if interface.stage != Stage::Vertex || (first.buffers.is_empty() && first.images.is_empty())
        {
            return true;
        }
        let mut written = setup.clone();
        written.buffers.extend(first.buffers.clone());
        written.images.extend(first.images.clone());
        let second = Program::new(&self.module, &written)
            .and_then(|program| program.run(&written, &self.limits(1)));
        second.is_ok_and(|second| self.difference_outside(&second, &assessment.unstable).is_none())
    }

    /// Whether the interpreter has seen it end, with no undefined behaviour.
    pub fn is_defined(&self) -> bool {
        matches!(self.behaviour(), Behaviour::Defined { .. })
    }

    /// Where the stable values of a result differ from the expected ones by more than correct ones
    /// can. `None` if they do not, or if there is no [`Self::result`].
    pub fn difference(&self, actual: &Outputs) -> Option<Differences> {
        self.difference_outside(actual, &self.result().ok()?.unstable)
    }

    fn difference_outside(&self, actual: &Outputs, mask: &Mask) -> Option<Differences> {
        let Behaviour::Defined { assessment, interface } = self.behaviour() else { return None };
        // The samples of the stability check may miss the worst case, so this leaves a margin.
        let tolerance =
            Tolerance::new(2.0 * self.tolerance.absolute, 2.0 * self.tolerance.relative);
        let differences = interface.compare_unmasked(
            self.setup().ok()?,
            &assessment.outputs,
            actual,
            tolerance,
            mask,
        );
        (!differences.is_empty()).then_some(differences)
    }

    /// Checks that a variant is well defined and computes the same. Nothing is asked of the variants
    /// of a module that is not defined.
    pub fn check_variant(&self, variant: &Module) -> Result<(), Doubt> {
        let Some(setup) = self.setup().ok().filter(|_| self.is_defined()) else { return Ok(()) };
        let outputs = Program::new(variant, setup)?.run(setup, &self.variant_limits())?;
        match self.difference(&outputs) {
            Some(found) => {
                Err(Doubt::NotEquivalent(format!("the variant is not equivalent:\n{found}")))
            }
            None => Ok(()),
        }
    }

    /// Checks that a variant is stable where a result for it is wrong. With no such result, it must
    /// be stable wherever the original is.
    pub fn check_stability(&self, variant: &Module, wrong: Option<&Outputs>) -> Result<(), Doubt> {
        let (Ok(setup), Ok(original)) = (self.setup(), self.result()) else { return Ok(()) };
        let mut unstable = Program::new(variant, setup)?
            .assess(setup, &self.variant_limits(), self.tolerance)?
            .unstable;
        unstable.extend(&original.unstable);
        let is_proof = match wrong {
            Some(actual) => self.difference_outside(actual, &unstable).is_some(),
            None => unstable.first_outside(&original.unstable).is_none(),
        };
        if is_proof { Ok(()) } else { Err(Doubt::Undecided("the variant's result is not stable")) }
    }
}

impl From<Error> for Doubt {
    fn from(error: Error) -> Doubt {
        match error {
            Error::Undefined(_) => Doubt::NotEquivalent(format!("the variant has {error}")),
            _ => Doubt::Undecided("the interpreter cannot run the variant"),
        }
    }
}
