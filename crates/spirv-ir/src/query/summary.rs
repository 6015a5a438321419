//! What a type holds at any depth. Types share parts, so walking one can take exponential
//! time; each type's summary is made once, from those of its parts.

use spirv::{Decoration, Op};

use crate::{Id, Module, Type};

bitflags::bitflags! {
    /// What a type is or holds, at any depth. Pointees are not looked into.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contains: u32 {
        /// Void, a function type, or an id that is no type.
        const NO_VALUE = 1;
        /// A boolean.
        const BOOL = 1 << 1;
        /// An 8-bit integer.
        const INT8 = 1 << 2;
        /// A 16-bit integer.
        const INT16 = 1 << 3;
        /// A 16-bit float.
        const FLOAT16 = 1 << 4;
        /// A float of any width.
        const FLOAT = 1 << 5;
        /// A float that is not IEEE 754.
        const ENCODED_FLOAT = 1 << 6;
        /// A matrix.
        const MATRIX = 1 << 7;
        /// A pointer.
        const POINTER = 1 << 8;
        /// An image, sampler, acceleration structure or any other [`Type::Other`].
        const OPAQUE = 1 << 9;
        /// A runtime array.
        const RUNTIME_ARRAY = 1 << 10;
        /// An array whose length is specialized or wider than 32 bits.
        const UNKNOWN_LENGTH = 1 << 11;
        /// A struct without members.
        const EMPTY_STRUCT = 1 << 12;
        /// A struct decorated `Block` or `BufferBlock`.
        const BLOCK = 1 << 13;
        /// A `BuiltIn` member.
        const BUILT_IN = 1 << 14;
        /// An offset, a stride or a matrix order.
        const EXPLICIT_LAYOUT = 1 << 15;
        /// A member decorated `RelaxedPrecision`.
        const RELAXED_PRECISION = 1 << 16;
        /// Any decoration.
        const DECORATION = 1 << 17;
        /// A member with a location, an interpolation, or another decoration of inputs and outputs.
        const STAGE_INTERFACE = 1 << 18;
    }
}

/// What a type holds, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeSummary {
    /// The kinds of thing in it.
    pub contains: Contains,
    /// The number of scalars and other leaves, saturating. An unknown length counts as 1.
    pub leaves: u32,
    /// The levels of composites; 0 for a leaf.
    pub depth: u32,
}

impl TypeSummary {
    fn leaf(contains: Contains) -> TypeSummary {
        TypeSummary { contains, leaves: 1, depth: 0 }
    }

    fn repeated(self, count: u32, more: Contains) -> TypeSummary {
        let leaves = self.leaves.saturating_mul(count.max(1));
        TypeSummary { contains: self.contains | more, leaves, depth: self.depth + 1 }
    }
}

impl Module {
    /// What a type holds.
    #[inline]
    pub fn summary(&self, ty: Id) -> TypeSummary {
        self.summaries.get(&ty).copied().unwrap_or(TypeSummary::leaf(Contains::NO_VALUE))
    }

    /// Whether a type is or holds any of `kinds`.
    #[inline]
    pub fn type_contains(&self, ty: Id, kinds: Contains) -> bool {
        self.summary(ty).contains.intersects(kinds)
    }

    pub(crate) fn summarize(&self, ty: Id) -> TypeSummary {
        let when =
            |condition: bool, kind: Contains| if condition { kind } else { Contains::empty() };
        let mut summary = match self.ty(ty) {
            Type::None | Type::Void | Type::Function(..) => TypeSummary::leaf(Contains::NO_VALUE),
            Type::Bool => TypeSummary::leaf(Contains::BOOL),
            Type::Int { width, .. } => TypeSummary::leaf(
                when(width == 8, Contains::INT8) | when(width == 16, Contains::INT16),
            ),
            Type::Float { width, encoded } => TypeSummary::leaf(
                Contains::FLOAT
                    | when(encoded, Contains::ENCODED_FLOAT)
                    | when(width == 16 && !encoded, Contains::FLOAT16),
            ),
            Type::Vector(component, count) => {
                self.part(component).repeated(count, Contains::empty())
            }
            Type::Matrix(column, count) => self.part(column).repeated(count, Contains::MATRIX),
            Type::Array(element, _) => {
                let count = self.component_count(ty);
                self.part(element).repeated(count, when(count == 0, Contains::UNKNOWN_LENGTH))
            }
            Type::RuntimeArray(element) => self.part(element).repeated(1, Contains::RUNTIME_ARRAY),
            Type::Struct(members) => {
                let empty = TypeSummary {
                    contains: when(members.is_empty(), Contains::EMPTY_STRUCT),
                    leaves: 0,
                    depth: 1,
                };
                members.iter().map(|&member| self.part(member)).fold(empty, |all, member| {
                    TypeSummary {
                        contains: all.contains | member.contains,
                        leaves: all.leaves.saturating_add(member.leaves.max(1)),
                        depth: all.depth.max(member.depth + 1),
                    }
                })
            }
            Type::Pointer(..) | Type::Other(Op::TypeUntypedPointerKHR) => {
                TypeSummary::leaf(Contains::POINTER)
            }
            Type::Other(_) => TypeSummary::leaf(Contains::OPAQUE),
        };
        for decorated in self.decorations(ty) {
            summary.contains |= Contains::DECORATION | decoration_kind(decorated.kind);
        }
        summary
    }

    /// Only a pointer can be used before it is declared.
    fn part(&self, ty: Id) -> TypeSummary {
        let declared = self.summaries.get(&ty).copied().filter(|_| !self.is_pointer_type(ty));
        declared.unwrap_or(TypeSummary::leaf(Contains::POINTER))
    }

    pub(crate) fn resummarize(&mut self) {
        self.summaries.clear();
        let types = self.globals().filter(|&inst| self.op(inst).is_type());
        for ty in types.filter_map(|inst| self.result(inst).non_zero()).collect::<Vec<Id>>() {
            self.summaries.insert(ty, self.summarize(ty));
        }
    }
}

fn decoration_kind(decoration: Decoration) -> Contains {
    use Decoration::*;
    match decoration {
        Block | BufferBlock => Contains::BLOCK,
        BuiltIn => Contains::BUILT_IN,
        Offset | ArrayStride | MatrixStride | RowMajor | ColMajor => Contains::EXPLICIT_LAYOUT,
        Location | Component | Invariant | Flat | NoPerspective | Centroid | Sample | Patch => {
            Contains::STAGE_INTERFACE
        }
        RelaxedPrecision => Contains::RELAXED_PRECISION,
        _ => Contains::empty(),
    }
}
