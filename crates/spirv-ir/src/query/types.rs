//! Types, decoded.

use rustc_hash::FxHashSet;
use spirv::{Decoration, Op, StorageClass};

use crate::{Decorated, Id, Module};

/// A type declaration. Variants may be added, but none gains fields: a pattern that spells them
/// all out goes on meaning exactly that type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type<'a> {
    /// The id is not a type.
    None,
    /// `OpTypeVoid`.
    Void,
    /// `OpTypeBool`.
    Bool,
    /// `OpTypeInt`.
    Int {
        /// In bits.
        width: u32,
        /// The declared signedness.
        signed: bool,
    },
    /// `OpTypeFloat`.
    Float {
        /// In bits.
        width: u32,
        /// It has an encoding operand, as bfloat16 does, and so is not IEEE 754.
        encoded: bool,
    },
    /// `OpTypeVector`: the component type and count.
    Vector(Id, u32),
    /// `OpTypeMatrix`: the column type and count.
    Matrix(Id, u32),
    /// `OpTypeArray`: the element type and the id of the length.
    Array(Id, Id),
    /// `OpTypeRuntimeArray`: the element type.
    RuntimeArray(Id),
    /// `OpTypeStruct`: the member types.
    Struct(&'a [Id]),
    /// `OpTypePointer`: the storage class and the pointee.
    Pointer(StorageClass, Id),
    /// `OpTypeFunction`: the return type and the parameter types.
    Function(Id, &'a [Id]),
    /// Any other type, such as an image. Its operands are those of its definition.
    /// A later release may give such a type a variant of its own.
    Other(Op),
}

/// The kind of a scalar. SPIR-V has just these three, so a `match` can list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumericKind {
    /// A boolean.
    Bool,
    /// An integer of either signedness.
    Int,
    /// A float of any encoding.
    Float,
}

/// The shape of a scalar or vector type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Numeric {
    /// The kind of each component.
    pub kind: NumericKind,
    /// The width of each component in bits; 1 for booleans.
    pub width: u32,
    /// Whether the components are signed integers.
    pub signed: bool,
    /// The number of components; 1 for a scalar.
    pub count: u32,
    /// The type of each component.
    pub scalar: Id,
}

impl Module {
    /// Decodes a type id.
    #[inline]
    pub fn ty(&self, id: Id) -> Type<'_> {
        let Some(inst) = self.def(id) else { return Type::None };
        match (self.op(inst), Id::slice(self.operands(inst))) {
            (Op::TypeVoid, _) => Type::Void,
            (Op::TypeBool, _) => Type::Bool,
            (Op::TypeInt, &[width, signed]) => Type::Int { width: width.0, signed: signed.0 != 0 },
            (Op::TypeFloat, [width, rest @ ..]) => {
                Type::Float { width: width.0, encoded: !rest.is_empty() }
            }
            (Op::TypeVector, &[component, count]) => Type::Vector(component, count.0),
            (Op::TypeMatrix, &[column, count]) => Type::Matrix(column, count.0),
            (Op::TypeArray, &[element, length]) => Type::Array(element, length),
            (Op::TypeRuntimeArray, &[element]) => Type::RuntimeArray(element),
            (Op::TypeStruct, members) => Type::Struct(members),
            (Op::TypePointer, &[class, pointee]) => StorageClass::from_u32(class.0)
                .map_or(Type::None, |class| Type::Pointer(class, pointee)),
            (Op::TypeFunction, [returns, parameters @ ..]) => Type::Function(*returns, parameters),
            (op, _) if op.is_type() => Type::Other(op),
            _ => Type::None,
        }
    }

    /// Decodes the type of a value.
    #[inline]
    pub fn value_ty(&self, value: Id) -> Type<'_> {
        self.type_of(value).map_or(Type::None, |ty| self.ty(ty))
    }

    /// Whether an id is a type.
    pub fn is_type(&self, id: Id) -> bool {
        self.ty(id) != Type::None
    }

    /// The shape of a scalar or vector type.
    #[inline]
    pub fn numeric(&self, ty: Id) -> Option<Numeric> {
        let (scalar, count) = match self.ty(ty) {
            Type::Vector(component, count) => (component, count),
            _ => (ty, 1),
        };
        let (kind, width, signed) = match self.ty(scalar) {
            Type::Bool => (NumericKind::Bool, 1, false),
            Type::Int { width, signed } => (NumericKind::Int, width, signed),
            Type::Float { width, .. } => (NumericKind::Float, width, false),
            _ => return None,
        };
        Some(Numeric { kind, width, signed, count, scalar })
    }

    /// The shape of a scalar or vector value.
    #[inline]
    pub fn value_numeric(&self, value: Id) -> Option<Numeric> {
        self.numeric(self.type_of(value)?)
    }

    /// The storage class and pointee of an `OpTypePointer`.
    #[inline]
    pub fn pointer(&self, ty: Id) -> Option<(StorageClass, Id)> {
        match self.ty(ty) {
            Type::Pointer(class, pointee) => Some((class, pointee)),
            _ => None,
        }
    }

    /// The storage class and pointee of a pointer value.
    #[inline]
    pub fn value_pointer(&self, value: Id) -> Option<(StorageClass, Id)> {
        self.pointer(self.type_of(value)?)
    }

    /// Whether a type is a pointer, typed or not.
    #[inline]
    pub fn is_pointer_type(&self, ty: Id) -> bool {
        matches!(self.op_of(ty), Some(Op::TypePointer | Op::TypeUntypedPointerKHR))
    }

    /// Whether a type is a vector, matrix, sized array or struct.
    #[inline]
    pub fn is_composite_type(&self, ty: Id) -> bool {
        matches!(
            self.op_of(ty),
            Some(Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeStruct)
        )
    }

    /// The number of components, columns, elements or members. It is 0 for other types, and for
    /// an array whose length is not a one-word `OpConstant`.
    #[inline]
    pub fn component_count(&self, ty: Id) -> u32 {
        match self.ty(ty) {
            Type::Vector(_, count) | Type::Matrix(_, count) => count,
            Type::Struct(members) => members.len() as u32,
            Type::Array(_, length) => match self.constant_words(length) {
                Some(&[length]) => length,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// The type of component `index`, if that is below [`Self::component_count`].
    #[inline]
    pub fn component_type(&self, ty: Id, index: u32) -> Option<Id> {
        self.indexed_type(ty, index).filter(|_| index < self.component_count(ty))
    }

    /// The type that indexing reaches. Only a struct's index is looked at, so arrays of
    /// unknown length and runtime arrays can be indexed too.
    #[inline]
    pub fn indexed_type(&self, ty: Id, index: u32) -> Option<Id> {
        match self.ty(ty) {
            Type::Vector(element, _) | Type::Matrix(element, _) | Type::Array(element, _) => {
                Some(element)
            }
            Type::RuntimeArray(element) => Some(element),
            Type::Struct(members) => members.get(index as usize).copied(),
            _ => None,
        }
    }

    /// The type that an access chain's index id reaches. A struct needs a constant.
    pub fn chain_step(&self, ty: Id, index: Id) -> Option<Id> {
        match self.ty(ty) {
            Type::Struct(_) if self.op_of(index) == Some(Op::ConstantNull) => {
                self.indexed_type(ty, 0)
            }
            Type::Struct(_) => self.indexed_type(ty, self.int_constant(index)?.try_into().ok()?),
            _ => self.indexed_type(ty, 0),
        }
    }

    /// Follows literal indexes with [`Self::component_type`].
    pub fn walk_type(&self, ty: Id, indexes: &[u32]) -> Option<Id> {
        indexes.iter().try_fold(ty, |ty, &index| self.component_type(ty, index))
    }

    /// What an array holds, through any arrays inside it. Any other type gives itself.
    pub fn innermost_element(&self, mut ty: Id) -> Id {
        while let Type::Array(element, _) | Type::RuntimeArray(element) = self.ty(ty) {
            ty = element;
        }
        ty
    }

    /// Whether a type is a struct decorated `Block` or `BufferBlock`.
    pub fn is_block_struct(&self, ty: Id) -> bool {
        self.decorations(ty)
            .any(|found| matches!(found.kind, Decoration::Block | Decoration::BufferBlock))
    }

    /// Whether a type is a struct with a `BuiltIn` member.
    pub fn is_built_in_struct(&self, ty: Id) -> bool {
        self.decorations(ty)
            .any(|found| found.kind == Decoration::BuiltIn && found.member.is_some())
    }

    /// Whether two types are the same, or integer types that differ only in signedness.
    pub fn equal_up_to_sign(&self, a: Id, b: Id) -> bool {
        a == b
            || self.numeric(a).zip(self.numeric(b)).is_some_and(|(a, b)| {
                a.kind == NumericKind::Int
                    && (a.kind, a.width, a.count) == (b.kind, b.width, b.count)
            })
    }

    /// Whether two types have the same structure and decorations, whatever their ids.
    pub fn structurally_equal(&self, a: Id, b: Id) -> bool {
        // Pairs already met count as equal: pointers can form cycles, and types share parts.
        let mut met: FxHashSet<(Id, Id)> = FxHashSet::default();
        let mut pending = if a == b { Vec::new() } else { vec![(a, b)] };
        while let Some((a, b)) = pending.pop() {
            if a == b || !met.insert((a, b)) {
                continue;
            }
            let Some((first, second)) = self.def(a).zip(self.def(b)) else { return false };
            let left = self.operands(first);
            let right = self.operands(second);
            let comparable = self.op(first).is_type()
                || matches!(self.op(first), Op::Constant | Op::SpecConstant);
            if !comparable || self.op(first) != self.op(second) || left.len() != right.len() {
                return false;
            }
            if self.sorted_decorations(a) != self.sorted_decorations(b) {
                return false;
            }
            for (index, (&left, &right)) in left.iter().zip(right).enumerate() {
                if self.is_id_operand(first, index) {
                    pending.push((Id(left), Id(right)));
                } else if left != right {
                    return false;
                }
            }
        }
        true
    }

    fn sorted_decorations(&self, id: Id) -> Vec<Decorated<'_>> {
        let mut decorations: Vec<Decorated<'_>> = self.decorations(id).collect();
        decorations.sort_unstable();
        decorations
    }
}
