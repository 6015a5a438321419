//! The decoded form of a shader.
//!
//! Shaders do not recurse, so every id and every local variable has a fixed place in one flat
//! array of registers per invocation. A value takes one register for each of its scalars; a
//! pointer, image or sampler takes one.

use std::ops::Range;
use std::sync::Arc;

use spirv_ir::spirv::{BuiltIn, Dim, GroupOperation, Op};
use spirv_ir::{Id, Numeric};

use crate::alu::{Algebra, ScalarFn, VectorFn};
use crate::interface::{Slot, StageScalar};
use crate::scalar::{Origin, Scalar};

/// The index of a register.
pub(crate) type Reg = u32;

/// Consecutive registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: Reg,
    pub len: u32,
}

impl Span {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    pub(crate) fn part(self, offset: u32, len: u32) -> Span {
        Span { start: self.start + offset, len }
    }
}

/// A decoded instruction. One of SPIR-V may become several.
pub(crate) struct Instr {
    pub code: Code,
    /// Where the result goes; for a store or a return, where the value is.
    pub value: Span,
    pub site: Origin,
    /// The instruction is decorated `RelaxedPrecision`.
    pub is_relaxed: bool,
    /// The id whose value is complete after this instruction, if any.
    pub result: Id,
}

pub(crate) enum Code {
    Pure(Pure),
    Chain(Box<Chain>),
    /// Loads from a variable that lives in registers.
    LoadLocal(Reg),
    StoreLocal(Reg),
    /// Loads from memory that invocations share, with one leaf for each scalar.
    LoadShared(Reg, Arc<[Leaf]>),
    StoreShared(Reg, Arc<[Leaf]>),
    ArrayLength {
        pointer: Reg,
        offset: u32,
        stride: u32,
    },
    /// Faults if other invocations access another element of a descriptor array here. The register
    /// holds a pointer, or else the handle of an image.
    CheckUniform {
        resource: Reg,
        is_pointer: bool,
    },
    Atomic(Box<Atomic>),
    /// A memory barrier with these semantics.
    Fence(u32),
    Image(Box<ImageOp>),
    /// Waits for other invocations.
    Collective(Box<Collective>),
    Jump(Edge),
    /// The edges for false and for true.
    Branch(Reg, Box<[Edge; 2]>),
    Switch(Box<Switch>),
    /// The edge leads to the callee's first block, and its moves pass the arguments.
    Call(Id, Edge),
    Return(Id),
    Kill,
    Demote,
    IsHelper,
    Unreachable,
    Unsupported(Box<str>),
}

/// An operation from registers to registers.
pub(crate) enum Pure {
    Nop,
    Fill(Scalar),
    Copy(Reg),
    /// Concatenates.
    Gather(Box<[Span]>),
    /// Chooses the first or second value. A condition with several components chooses each.
    Select(Span, [Reg; 2]),
    Extract {
        vector: Span,
        index: Reg,
    },
    Insert {
        vector: Reg,
        component: Reg,
        index: Reg,
    },
    Map(Map),
    /// Faults unless an integer division is defined. It has no result.
    CheckDivision {
        operands: [Span; 2],
        width: u32,
        signed: bool,
    },
    /// Faults if one of these booleans, which say that an operation wrapped, is true.
    CheckWrap(Span),
    /// Faults unless an address is a multiple of this.
    CheckAlignment(Reg, u32),
    /// The product of column-major matrices.
    Product {
        operands: [Reg; 2],
        rows: u32,
        inner: u32,
        width: u32,
        /// It is decorated `NoContraction`, so what made its operands is not regrouped with it.
        is_precise: bool,
    },
    /// A function of whole vectors, which it is given concatenated.
    Vector {
        function: VectorFn,
        operands: Box<[Span]>,
        width: u32,
    },
    /// Regroups bits from scalars of one width into those of another.
    Repack {
        source: Reg,
        from: u32,
        to: u32,
    },
    /// Marks a value that a driver may keep in 16 bits.
    Relax(Numeric),
}

/// A function applied to each component.
pub(crate) struct Map {
    pub function: ScalarFn,
    /// Missing operands repeat the first.
    pub operands: [Reg; 4],
    /// 0 for an operand that is the same for all components, else 1.
    pub strides: [u8; 4],
    /// The widths of the first operand, the last operand and the result.
    pub widths: [u8; 3],
    /// `None` if it cannot be regrouped.
    pub algebra: Option<Algebra>,
}

pub(crate) struct Edge {
    /// The index of the target block.
    pub block: u32,
    /// Copies, in order, that give phis or parameters their values.
    pub moves: Box<[(Span, Reg)]>,
}

pub(crate) struct Switch {
    pub selector: Reg,
    /// Sorted by value.
    pub cases: Vec<(u64, Edge)>,
    pub default: Edge,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BlockCode {
    pub label: Id,
    pub pc: u32,
    /// The steps that running it takes.
    pub cost: u64,
    /// For a loop header, the register that counts iterations.
    pub counter: Option<Reg>,
}

/// A pointer: an object, and an offset in cells. For a local variable the offset is a register.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    pub object: u32,
    pub offset: u32,
}

impl Pointer {
    /// The offset of a pointer that has left its object.
    pub(crate) const OUTSIDE: u32 = u32::MAX;

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Pointer {
        Pointer { object: (bits >> 32) as u32, offset: bits as u32 }
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        u64::from(self.object) << 32 | u64::from(self.offset)
    }
}

/// A variable, or one descriptor of it. Object 0 is what null pointers point to.
pub(crate) struct Object {
    pub variable: Id,
    pub backing: Backing,
    /// It is an element of an array of descriptors.
    pub is_element: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Backing {
    Null,
    Registers,
    /// This many cells, which start as this scalar.
    Workgroup(u32, Scalar),
    PushConstants,
    Buffer(Slot),
    Image(Slot),
    Sampler(Slot),
}

pub(crate) struct Chain {
    pub base: Reg,
    /// The sum of the offsets of struct members.
    pub offset: u32,
    pub steps: Vec<Step>,
    pub in_bounds: bool,
}

pub(crate) struct Step {
    pub index: Reg,
    pub width: u32,
    pub stride: u32,
    pub bound: Bound,
}

#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Elements(u32),
    /// The index chooses among this many consecutive objects.
    Objects(u32),
    /// Only the end of the buffer limits the index.
    Runtime,
    /// The element index of `OpPtrAccessChain`, which may be negative.
    Relative,
}

/// Where one scalar of a value lies in shared memory.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub offset: u32,
    pub cells: u32,
}

pub(crate) struct Atomic {
    pub pointer: Reg,
    pub cells: u32,
    pub width: u32,
    /// Makes the new value from the old one and the operands. A load has none.
    pub update: Option<ScalarFn>,
    pub algebra: Option<Algebra>,
    pub operands: [Option<Reg>; 2],
    /// The new value does not depend on the old one.
    pub overwrites: bool,
    /// It acquires or releases.
    pub orders: bool,
}

pub(crate) enum Collective {
    Barrier { whole_workgroup: bool, semantics: u32 },
    Derivative { source: Reg, width: u32, axis: usize, coarse: Option<bool> },
    Subgroup(Subgroup),
}

pub(crate) struct Subgroup {
    pub op: Op,
    pub source: Span,
    /// The index, delta, mask or direction.
    pub selector: Option<Reg>,
    pub operation: GroupOperation,
    /// The size of clusters; 0 without them.
    pub cluster: u32,
    /// How two values combine or compare, and the identity.
    pub combine: Option<(ScalarFn, u64)>,
    pub algebra: Option<Algebra>,
    pub width: u32,
}

pub(crate) struct ImageOp {
    pub kind: ImageKind,
    /// The handle: the image's object, and above it the sampler's.
    pub image: Reg,
    pub dim: Dim,
    pub arrayed: bool,
    pub is_float: bool,
    pub coordinate: Span,
    pub reference: Option<Reg>,
    pub bias: Option<Reg>,
    pub lod: Option<Reg>,
    pub min_lod: Option<Reg>,
    pub gradients: Option<[Span; 2]>,
    /// One offset, or for a gather perhaps four.
    pub offset: Option<Span>,
    pub is_offset_variable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImageKind {
    Sample,
    /// Gathers this component.
    Gather(u32),
    Read,
    Write,
    TexelPointer,
    Size,
    Levels,
    Lod,
}

impl ImageOp {
    /// The number of coordinates that address a texel within a layer.
    pub(crate) fn axes(&self) -> usize {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D => 3,
            _ => 2,
        }
    }

    /// The number of coordinates that sampling takes, the layer aside.
    pub(crate) fn directions(&self) -> usize {
        if self.dim == Dim::DimCube { 3 } else { self.axes() }
    }
}

/// One scalar of an input or output variable.
pub(crate) struct Port {
    pub reg: Reg,
    pub place: StageScalar,
    pub ty: Numeric,
    pub flat: bool,
    pub variable: Origin,
}

pub(crate) struct BuiltInPort {
    pub built_in: BuiltIn,
    pub span: Span,
    pub variable: Origin,
}

/// The inputs, or the outputs, of the stage.
#[derive(Default)]
pub(crate) struct Ports {
    pub located: Vec<Port>,
    pub built_ins: Vec<BuiltInPort>,
}
