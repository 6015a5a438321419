//! Finds a declaration, or emits the steps that add it and what it needs.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::*;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;

/// Passes make values and variables only of types with at most this many scalars. Nesting
/// multiplies sizes, and compilers then spend their time on copying and not on anything new.
pub(crate) const MOST_SCALARS: u32 = 256;
/// Nor of types that nest deeper, which bounds the recursion over their parts.
const MOST_DEPTH: u32 = 64;

impl Fuzzer<'_> {
    /// Whether a pass should make constants, values and variables of a type.
    pub(crate) fn is_handy(state: &State, ty: Id) -> bool {
        Self::is_plain_within(state, ty, MOST_SCALARS)
    }

    fn is_plain_within(state: &State, ty: Id, scalars: u32) -> bool {
        state.is_plain(ty) && {
            let summary = state.module().summary(ty);
            summary.leaves <= scalars && summary.depth <= MOST_DEPTH
        }
    }

    pub(crate) fn bool_type(&mut self) -> Option<Id> {
        self.ir().bool_type().or_else(|| self.define(|fresh_id| AddTypeBoolean { fresh_id }))
    }

    pub(crate) fn int_type(&mut self, width: u32, is_signed: bool) -> Option<Id> {
        self.ir()
            .int_type(width, is_signed)
            .or_else(|| self.define(|fresh_id| AddTypeInt { fresh_id, width, is_signed }))
    }

    pub(crate) fn float_type(&mut self, width: u32) -> Option<Id> {
        self.ir()
            .float_type(width)
            .or_else(|| self.define(|fresh_id| AddTypeFloat { fresh_id, width }))
    }

    /// A count of 1 gives the component type itself.
    pub(crate) fn vector_type(&mut self, component: Id, component_count: u32) -> Option<Id> {
        let found = if component_count == 1 {
            Some(component)
        } else {
            self.ir().vector_type(component, component_count)
        };
        found.or_else(|| {
            self.define(|fresh_id| AddTypeVector {
                fresh_id,
                component_type_id: component.0,
                component_count,
            })
        })
    }

    pub(crate) fn matrix_type(&mut self, column: Id, column_count: u32) -> Option<Id> {
        let found = self.ir().matrix_type(column, column_count);
        found.or_else(|| {
            self.define(|fresh_id| AddTypeMatrix {
                fresh_id,
                column_type_id: column.0,
                column_count,
            })
        })
    }

    /// Transformations take the first struct with these members, so this fails if that one is
    /// decorated.
    pub(crate) fn struct_type(&mut self, members: &[Id]) -> Option<Id> {
        match self.ir().struct_type(members) {
            Some(found) => (!self.ir().is_decorated(found)).then_some(found),
            None => self.define(|fresh_id| AddTypeStruct {
                fresh_id,
                member_type_id: Id::words(members).to_vec(),
            }),
        }
    }

    pub(crate) fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Option<Id> {
        let found = self.ir().pointer_type(class, pointee);
        found.or_else(|| {
            self.define(|fresh_id| AddTypePointer {
                fresh_id,
                storage_class: class as u32,
                base_type_id: pointee.0,
            })
        })
    }

    pub(crate) fn function_type(&mut self, returns: Id, parameters: &[Id]) -> Option<Id> {
        self.ir().signature_type(returns, parameters).or_else(|| {
            self.define(|fresh_id| AddTypeFunction {
                fresh_id,
                return_type_id: returns.0,
                argument_type_id: Id::words(parameters).to_vec(),
            })
        })
    }

    pub(crate) fn bool_constant(&mut self, is_true: bool, relevance: Relevance) -> Option<Id> {
        self.state().bool_constant(is_true, relevance).or_else(|| {
            self.bool_type()?;
            self.define(|fresh_id| AddConstantBoolean {
                fresh_id,
                is_true,
                is_irrelevant: relevance == Irrelevant,
            })
        })
    }

    /// A constant of a bool, integer or float type. The bits are cut to its width.
    pub(crate) fn scalar_constant(
        &mut self,
        ty: Id,
        bits: u64,
        relevance: Relevance,
    ) -> Option<Id> {
        if self.ir().ty(ty) == Type::Bool {
            return self.bool_constant(bits != 0, relevance);
        }
        self.state().scalar_constant(ty, bits, relevance).or_else(|| {
            let word = self.state().literal(ty, bits)?.to_vec();
            self.define(|fresh_id| AddConstantScalar {
                fresh_id,
                type_id: ty.0,
                word,
                is_irrelevant: relevance == Irrelevant,
            })
        })
    }

    /// A relevant scalar constant from the words of a literal, the low word first.
    pub(crate) fn literal_constant(&mut self, ty: Id, words: &[u32]) -> Option<Id> {
        let bits = spirv_ir::bits_from_words(words);
        self.scalar_constant(ty, bits, Relevant)
    }

    /// A relevant 32-bit integer constant.
    pub(crate) fn int32_constant(&mut self, value: u32, signed: bool) -> Option<Id> {
        let ty = self.int_type(32, signed)?;
        self.scalar_constant(ty, value.into(), Relevant)
    }

    pub(crate) fn composite_constant(
        &mut self,
        ty: Id,
        constituents: &[Id],
        relevance: Relevance,
    ) -> Option<Id> {
        self.state().composite_constant(ty, constituents, relevance).or_else(|| {
            let constituent_id = Id::words(constituents).to_vec();
            let is_irrelevant = relevance == Irrelevant;
            self.define(|fresh_id| AddConstantComposite {
                fresh_id,
                type_id: ty.0,
                constituent_id,
                is_irrelevant,
            })
        })
    }

    /// A relevant constant of a scalar or vector type, with these bits in its components.
    pub(crate) fn numeric_constant(&mut self, ty: Id, lanes: &[u64]) -> Option<Id> {
        let Type::Vector(scalar, _) = self.ir().ty(ty) else {
            return self.scalar_constant(ty, *lanes.first()?, Relevant);
        };
        let parts = lanes.iter().map(|&bits| self.scalar_constant(scalar, bits, Relevant));
        let parts: SmallVec<[Id; 4]> = parts.collect::<Option<_>>()?;
        self.composite_constant(ty, &parts, Relevant)
    }

    /// The constant that `State::zero_constant` finds. It fails for a type that is not plain, or
    /// is many times larger than a handy one.
    pub(crate) fn zero_constant(&mut self, ty: Id, relevance: Relevance) -> Option<Id> {
        let is_fit = Self::is_plain_within(self.state(), ty, 16 * MOST_SCALARS);
        let parts: SmallVec<[Id; 16]> = match self.ir().ty(is_fit.then_some(ty)?) {
            Type::Struct(members) => {
                let members: SmallVec<[Id; 16]> = members.into();
                members
                    .into_iter()
                    .map(|member| self.zero_constant(member, relevance))
                    .collect::<Option<_>>()?
            }
            Type::Vector(element, _) | Type::Matrix(element, _) | Type::Array(element, _) => {
                SmallVec::from_elem(
                    self.zero_constant(element, relevance)?,
                    self.ir().component_count(ty) as usize,
                )
            }
            _ => return self.scalar_constant(ty, 0, relevance),
        };
        self.composite_constant(ty, &parts, relevance)
    }

    /// A relevant `OpConstantNull`.
    pub(crate) fn null_constant(&mut self, ty: Id) -> Option<Id> {
        let found = self
            .ir()
            .find_declarations(Op::ConstantNull, ty, &[])
            .find(|&id| !self.state().is_irrelevant(id));
        found.or_else(|| self.define(|fresh_id| AddConstantNull { fresh_id, type_id: ty.0 }))
    }

    pub(crate) fn undef(&mut self, ty: Id) -> Option<Id> {
        let found = self.ir().find_declaration(Op::Undef, ty, &[]);
        found.or_else(|| self.define(|fresh_id| AddGlobalUndef { fresh_id, type_id: ty.0 }))
    }

    /// A value for a place where none is ever read: the irrelevant zero, or else `OpUndef`.
    pub(crate) fn filler(&mut self, ty: Id) -> Option<Id> {
        self.zero_constant(ty, Irrelevant).or_else(|| self.undef(ty))
    }

    /// A new variable with an irrelevant pointee. A Function variable goes into `function`; a
    /// Workgroup one has no initializer, and the others start as zero.
    pub(crate) fn new_variable(
        &mut self,
        pointer_type: Id,
        function: Function,
        zero: Relevance,
    ) -> Option<Id> {
        let (class, pointee) = self.ir().pointer(pointer_type)?;
        self.state().is_fit_for_variable(pointee, class).then_some(())?;
        let initializer_id =
            if class == StorageClass::Workgroup { 0 } else { self.zero_constant(pointee, zero)?.0 };
        let type_id = pointer_type.0;
        let function_id = self.ir().function_id(function).0;
        let value_is_irrelevant = true;
        if class == StorageClass::Function {
            self.define(|fresh_id| AddLocalVariable {
                fresh_id,
                type_id,
                function_id,
                initializer_id,
                value_is_irrelevant,
            })
        } else {
            let storage_class = class as u32;
            self.define(|fresh_id| AddGlobalVariable {
                fresh_id,
                type_id,
                storage_class,
                initializer_id,
                value_is_irrelevant,
            })
        }
    }
}
