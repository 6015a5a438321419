//! Finding types, constants and variables by their contents.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use spirv::{Op, StorageClass};

use crate::{Id, Module};

pub(crate) fn declaration_key(op: Op, result_type: Id, operands: &[u32]) -> u64 {
    FxBuildHasher.hash_one((op as u32, result_type.0, operands))
}

impl Module {
    /// The ids in the globals section with exactly this opcode, type and operands, in layout
    /// order. Equal declarations keep their separate ids.
    pub fn find_declarations<'a>(
        &'a self,
        op: Op,
        result_type: Id,
        operands: &'a [u32],
    ) -> impl DoubleEndedIterator<Item = Id> + 'a {
        let key = declaration_key(op, result_type, operands);
        let candidates = self.declarations.get(&key).map_or(&[][..], |equal| equal);
        candidates
            .iter()
            .filter(move |&&inst| {
                self.op(inst) == op
                    && self.result_type(inst) == result_type
                    && self.operands(inst) == operands
            })
            .map(|&inst| self.result(inst))
    }

    /// The first of [`Self::find_declarations`].
    pub fn find_declaration(&self, op: Op, result_type: Id, operands: &[u32]) -> Option<Id> {
        self.find_declarations(op, result_type, operands).next()
    }

    fn undecorated_type(&self, op: Op, operands: &[u32]) -> Option<Id> {
        self.find_declarations(op, Id::NONE, operands).find(|&id| !self.is_decorated(id))
    }

    /// The void type.
    pub fn void_type(&self) -> Option<Id> {
        self.undecorated_type(Op::TypeVoid, &[])
    }

    /// The bool type.
    pub fn bool_type(&self) -> Option<Id> {
        self.undecorated_type(Op::TypeBool, &[])
    }

    /// The integer type of this width and signedness.
    pub fn int_type(&self, width: u32, signed: bool) -> Option<Id> {
        self.undecorated_type(Op::TypeInt, &[width, u32::from(signed)])
    }

    /// The IEEE float type of this width.
    pub fn float_type(&self, width: u32) -> Option<Id> {
        self.undecorated_type(Op::TypeFloat, &[width])
    }

    /// The vector type with this many components.
    pub fn vector_type(&self, component: Id, count: u32) -> Option<Id> {
        self.undecorated_type(Op::TypeVector, &[component.0, count])
    }

    /// The matrix type with this many columns.
    pub fn matrix_type(&self, column: Id, count: u32) -> Option<Id> {
        self.undecorated_type(Op::TypeMatrix, &[column.0, count])
    }

    /// The first struct type with these members, whatever its decorations.
    pub fn struct_type(&self, members: &[Id]) -> Option<Id> {
        self.find_declaration(Op::TypeStruct, Id::NONE, Id::words(members))
    }

    /// The first pointer type with this class and pointee, whatever its decorations.
    pub fn pointer_type(&self, class: StorageClass, pointee: Id) -> Option<Id> {
        self.find_declaration(Op::TypePointer, Id::NONE, &[class as u32, pointee.0])
    }

    /// The first function type with this signature.
    pub fn signature_type(&self, returns: Id, parameters: &[Id]) -> Option<Id> {
        let operands: SmallVec<[u32; 16]> =
            [returns].iter().chain(parameters).map(|id| id.0).collect();
        self.find_declaration(Op::TypeFunction, Id::NONE, &operands)
    }
}
