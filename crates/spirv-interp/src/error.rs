//! Why a run gives no result.

use std::fmt;

use spirv_ir::Module;

use crate::scalar::{Origin, Scalar};

/// Why a shader could not be run to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shader needs something that the interpreter lacks.
    #[error("the interpreter does not support {feature}: {instruction}")]
    #[non_exhaustive]
    Unsupported {
        /// What is missing.
        feature: String,
        /// The instruction that needs it, as assembly.
        instruction: String,
    },
    /// The shader has undefined behaviour on these inputs.
    #[error(transparent)]
    Undefined(Box<Undefined>),
    /// The run took more than [`Limits::steps`](crate::Limits::steps).
    #[error("{invocation} was still running after {steps} steps: {instruction}")]
    #[non_exhaustive]
    OutOfSteps {
        /// The limit.
        steps: u64,
        /// The instruction that was reached, as assembly.
        instruction: String,
        /// The invocation that was running.
        invocation: Invocation,
    },
    /// The run needs more than [`Limits::memory`](crate::Limits::memory).
    #[error("the run needs more than {0} bytes of memory")]
    OutOfMemory(usize),
    /// The setup does not fit the shader.
    #[error("the inputs do not fit the shader: {0}")]
    Setup(String),
}

impl Error {
    /// The kind of undefined behaviour, if that is what this is.
    pub fn undefined_kind(&self) -> Option<UndefinedKind> {
        match self {
            Error::Undefined(undefined) => Some(undefined.kind),
            _ => None,
        }
    }

    pub(crate) fn unsupported(feature: impl Into<String>, module: &Module, site: Origin) -> Error {
        Error::Unsupported { feature: feature.into(), instruction: describe(module, site) }
    }
}

/// A case of undefined behaviour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "undefined behaviour in {invocation}: {kind}: {instruction}{}{}",
    origin.as_ref().map(|text| format!("; the value comes from: {text}")).unwrap_or_default(),
    other.map(|other| format!("; the other access is by {other}")).unwrap_or_default()
)]
#[non_exhaustive]
pub struct Undefined {
    /// What went wrong.
    pub kind: UndefinedKind,
    /// The instruction at which it did, as assembly. For a stage's output, its variable.
    pub instruction: String,
    /// The invocation in which it did.
    pub invocation: Invocation,
    /// If an undefined value is at fault, the instruction that made it, as assembly.
    pub origin: Option<String>,
    /// For a data race, the invocation that made the earlier access.
    pub other: Option<Invocation>,
}

/// The kinds of undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum UndefinedKind {
    /// An undefined value is left in a buffer, an image or an output of the stage.
    #[error("an undefined value reaches an output")]
    Output,
    /// An undefined value decides a branch.
    #[error("an undefined value decides a branch")]
    Branch,
    /// An undefined value decides which memory, component or descriptor is accessed.
    #[error("an undefined value decides an address")]
    Address,
    /// An access outside its array, vector or buffer, or the use of a texel from outside its image.
    #[error("out-of-bounds access")]
    OutOfBounds,
    /// A write to a uniform buffer, or to a resource that is declared read-only.
    #[error("a write to read-only memory")]
    ReadOnlyWrite,
    /// An integer division or remainder by zero, or by an undefined value.
    #[error("integer division by zero")]
    DivisionByZero,
    /// A signed division or remainder of the least integer by -1.
    #[error("signed division overflows")]
    DivisionOverflow,
    /// Overflow in an instruction decorated `NoSignedWrap` or `NoUnsignedWrap`.
    #[error("an operation that must not wrap overflows")]
    Wrap,
    /// The use of a shift by the width of its operand or more.
    #[error("the result of an oversized shift is used")]
    OversizedShift,
    /// A workgroup barrier that only some invocations reach together.
    #[error("a barrier in divergent control flow")]
    DivergentBarrier,
    /// The use of a derivative that only part of a quad computed.
    #[error("a derivative from divergent control flow is used")]
    DivergentDerivative,
    /// Two unordered accesses to one place, at least one a write, and not both atomic.
    #[error("a data race")]
    DataRace,
    /// `OpUnreachable` is reached.
    #[error("unreachable code is reached")]
    Unreachable,
    /// Invocations access different elements of a descriptor array, and the operand is not decorated
    /// `NonUniform`.
    #[error("a descriptor that is not uniform lacks the decoration NonUniform")]
    NonUniform,
    /// An image of integers is sampled with a linear filter.
    #[error("linear filtering of an integer format")]
    Filtering,
    /// An access through an address is not aligned as it says.
    #[error("a misaligned access")]
    Misaligned,
}

/// One invocation of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Invocation {
    /// An invocation of a compute shader.
    Compute {
        /// Its `WorkgroupId`.
        workgroup: [u32; 3],
        /// Its `LocalInvocationId`.
        local: [u32; 3],
    },
    /// The invocation of a fragment shader at this column and row. One that only completes a
    /// quad lies outside the target.
    Fragment(u32, u32),
    /// The invocation of a vertex shader for this vertex.
    Vertex(u32),
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Invocation::Compute { workgroup: [a, b, c], local: [x, y, z] } => {
                write!(f, "invocation ({x}, {y}, {z}) of workgroup ({a}, {b}, {c})")
            }
            Invocation::Fragment(x, y) => write!(f, "fragment ({x}, {y})"),
            Invocation::Vertex(index) => write!(f, "vertex {index}"),
        }
    }
}

/// An [`Error`] that does not know yet where it happened. It is cheap to pass around.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Undefined(UndefinedKind, Origin),
    /// A race with the invocation that has this serial number.
    Race(u32),
    Unsupported(&'static str),
    /// The setup lacks the object with this index.
    Missing(u32),
    /// The image object with this index does not fit its declaration.
    Mismatch(u32),
    OutOfSteps,
}

impl From<UndefinedKind> for Fault {
    fn from(kind: UndefinedKind) -> Fault {
        Fault::Undefined(kind, Origin::DEFINED)
    }
}

impl Scalar {
    /// The bits, in a place where an undefined value is undefined behaviour of this kind.
    #[inline]
    pub(crate) fn require(self, kind: UndefinedKind) -> Result<u64, Fault> {
        self.bits().ok_or(Fault::Undefined(kind, self.origin))
    }
}

/// An instruction as assembly, followed by its name and source line where the module has them.
pub(crate) fn describe(module: &Module, site: Origin) -> String {
    let Some(inst) = site.inst(module) else { return String::new() };
    let mut text = module.disassemble_inst(inst);
    if let Some((cut, _)) = text.char_indices().nth(200) {
        text.replace_range(cut.., " ...");
    }
    let name = module.result(inst).non_zero().and_then(|id| module.name(id));
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        text += &format!(" ({name:?})");
    }
    if let Some((_, line)) = module.source_line(inst) {
        text += &format!(" (line {line})");
    }
    text
}
