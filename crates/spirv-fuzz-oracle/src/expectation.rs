//! What a module must compute on its inputs, as the interpreter tells it.

use std::sync::OnceLock;

use spirv_interp::interface::{Differences, Interface, Outputs, Setup, Tolerance};
use spirv_interp::{Error, Limits, Program};
use spirv_ir::Module;

/// An original may take this many steps by default. Its variants get ten times as many, and what
/// compilers make of them a hundred times.
const STEPS: u64 = 10_000_000;

/// A module with its inputs, and what follows from them. The interpreter runs when first asked.
pub struct Expectation {
    module: Module,
    setup: Result<Setup, String>,
    tolerance: Tolerance,
    steps: u64,
    behaviour: OnceLock<Behaviour>,
}

/// What the interpreter says about a module.
pub enum Behaviour {
    /// It is well defined.
    Defined {
        /// What it computes.
        outputs: Outputs,
        /// The types of that.
        interface: Box<Interface>,
        /// Whether every correct driver computes that, within tolerance.
        is_stable: bool,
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
        Expectation { module, setup, tolerance, steps: STEPS, behaviour: OnceLock::new() }
    }

    /// The same with another limit on the steps of the module.
    pub fn with_steps(self, steps: u64) -> Expectation {
        Expectation { steps, ..self }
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
        let limits = self.limits(1);
        let outputs = program.run(setup, &limits)?;
        let is_stable = program.stability(setup, &limits, self.tolerance)?.is_stable();
        Ok(Behaviour::Defined {
            outputs,
            interface: Box::new(program.interface().clone()),
            is_stable,
        })
    }

    pub(crate) fn limits(&self, factor: u64) -> Limits {
        Limits::default().with_steps(self.steps.saturating_mul(factor))
    }

    /// The result that others are judged by, or why there is none.
    pub fn result(&self) -> Result<&Outputs, &str> {
        match self.behaviour() {
            Behaviour::Defined { outputs, is_stable: true, .. } => Ok(outputs),
            Behaviour::Defined { .. } => Err("its result is not stable"),
            Behaviour::Undefined(reason) | Behaviour::Unknown(reason) => Err(reason),
        }
    }

    /// The inputs, if a driver may be given them. It may do anything with undefined behaviour, even
    /// crash.
    pub fn setup_for_driver(&self) -> Result<&Setup, &str> {
        match self.behaviour() {
            Behaviour::Undefined(reason) => Err(reason),
            _ => self.setup(),
        }
    }

    /// Whether the interpreter has seen it end, with no undefined behaviour.
    pub fn is_defined(&self) -> bool {
        matches!(self.behaviour(), Behaviour::Defined { .. })
    }

    /// Where a result differs from the expected one by more than a correct one can. `None` if it
    /// does not, or if there is no [`Self::result`].
    pub fn difference(&self, actual: &Outputs) -> Option<Differences> {
        let Behaviour::Defined { outputs, interface, is_stable: true } = self.behaviour() else {
            return None;
        };
        // The samples of the stability check may miss the worst case, so this leaves a margin.
        let tolerance =
            Tolerance::new(2.0 * self.tolerance.absolute, 2.0 * self.tolerance.relative);
        let differences = interface.compare(self.setup().ok()?, outputs, actual, tolerance);
        (!differences.is_empty()).then_some(differences)
    }

    /// Checks that a variant is well defined and computes the same, and if its result is to be
    /// judged, that this is stable. Nothing is asked of the variants of a module that is not defined.
    pub fn check_variant(&self, variant: &Module, is_result_judged: bool) -> Result<(), Doubt> {
        let Some(setup) = self.setup().ok().filter(|_| self.is_defined()) else { return Ok(()) };
        let doubt = |error: Error| match error {
            Error::Undefined(_) => Doubt::NotEquivalent(format!("the variant has {error}")),
            _ => Doubt::Undecided("the interpreter cannot run the variant"),
        };
        let limits = self.limits(10);
        let program = Program::new(variant, setup).map_err(doubt)?;
        if let Some(found) = self.difference(&program.run(setup, &limits).map_err(doubt)?) {
            return Err(Doubt::NotEquivalent(format!("the variant is not equivalent:\n{found}")));
        }
        if is_result_judged
            && !program.stability(setup, &limits, self.tolerance).map_err(doubt)?.is_stable()
        {
            return Err(Doubt::Undecided("the variant's result is not stable"));
        }
        Ok(())
    }
}
