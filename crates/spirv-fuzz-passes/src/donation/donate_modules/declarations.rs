//! Gives a donor's types, constants and global variables their counterparts, when first needed.
//!
//! Types lose their decorations, and equal ones share an id. Arrays may change their length.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::donation::bounds::is_total_spec_op;
use spirv_fuzz_transformations::rules::spelling;
use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use super::Donation;
use crate::prelude::*;

/// An array is cut to this many scalars: compilers keep private ones in registers.
const MOST_ARRAY_SCALARS: u32 = 128;
const MOST_STRUCT_SCALARS: u32 = 1024;
/// A runtime array gets a length up to this.
const LONGEST_GUESS: u32 = 99;
/// How deeply the operations of specialization constants are followed.
const SPEC_OP_DEPTH: u32 = 16;

impl Donation<'_, '_> {
    fn remember(&mut self, id: Id, declare: impl FnOnce(&mut Self) -> Option<Id>) -> Option<Id> {
        if let Some(&known) = self.mapped.get(&id) {
            return known;
        }
        let declared = declare(self);
        self.mapped.insert(id, declared);
        declared
    }

    pub(super) fn ty(&mut self, ty: Id) -> Option<Id> {
        self.remember(ty, |this| match this.donor.ty(ty) {
            Type::Void => this.fuzzer.ir().void_type(),
            Type::Pointer(StorageClass::PhysicalStorageBuffer, _) => None,
            Type::Pointer(class, pointee) => {
                let class =
                    if class == StorageClass::Function { class } else { StorageClass::Private };
                let pointee = this.data_type(pointee)?;
                this.pointer_type(class, pointee)
            }
            _ => this.declare_data_type(ty),
        })
    }

    /// The counterpart of a type that is made of numbers and booleans alone.
    pub(super) fn data_type(&mut self, ty: Id) -> Option<Id> {
        is_data(self.donor, ty).then(|| self.ty(ty))?
    }

    fn declare_data_type(&mut self, ty: Id) -> Option<Id> {
        match self.donor.ty(is_data(self.donor, ty).then_some(ty)?) {
            Type::Bool => self.fuzzer.bool_type(),
            Type::Int { width, signed } => {
                self.require_width(
                    width,
                    [Capability::Int8, Capability::Int16, Capability::Int64],
                )?;
                self.fuzzer.int_type(width, signed)
            }
            Type::Float { width, .. } => {
                let capabilities =
                    [Capability::Float8EXT, Capability::Float16, Capability::Float64];
                self.require_width(width, capabilities)?;
                self.fuzzer.float_type(width)
            }
            Type::Vector(component, count @ ..=4) => {
                let component = self.ty(component)?;
                self.fuzzer.vector_type(component, count)
            }
            Type::Matrix(column, count) => {
                let column = self.ty(column)?;
                self.fuzzer.matrix_type(column, count)
            }
            Type::Array(element, _) | Type::RuntimeArray(element) => self.array_type(ty, element),
            Type::Struct(members) => self.struct_type(members),
            _ => None,
        }
    }

    /// The capabilities are those for 8, 16 and 64 bits.
    fn require_width(&self, width: u32, capabilities: [Capability; 3]) -> Option<()> {
        let needed = [8, 16, 64].into_iter().zip(capabilities).find(|pair| pair.0 == width);
        needed.is_none_or(|(_, needed)| self.fuzzer.ir().has_capability(needed)).then_some(())
    }

    fn array_type(&mut self, array: Id, element: Id) -> Option<Id> {
        let element = self.ty(element)?;
        let wanted = match self.donor.component_count(array) {
            0 => self.fuzzer.between(1..=LONGEST_GUESS),
            length => length,
        };
        let most = MOST_ARRAY_SCALARS / self.fuzzer.ir().summary(element).leaves.max(1);
        let length = self.fuzzer.int32_constant(wanted.min(most).max(1), false)?;
        self.undecorated(Op::TypeArray, &[element.0, length.0]).or_else(|| {
            let element_type_id = element.0;
            let size_id = length.0;
            self.fuzzer.define(|fresh_id| AddTypeArray { fresh_id, element_type_id, size_id })
        })
    }

    fn struct_type(&mut self, members: &[Id]) -> Option<Id> {
        let member_type_id: Vec<u32> =
            members.iter().map(|&member| Some(self.ty(member)?.0)).collect::<Option<_>>()?;
        let sizes =
            member_type_id.iter().map(|&member| self.fuzzer.ir().summary(Id(member)).leaves);
        (sizes.sum::<u32>() <= MOST_STRUCT_SCALARS).then_some(())?;
        self.undecorated(Op::TypeStruct, &member_type_id)
            .or_else(|| self.fuzzer.define(|fresh_id| AddTypeStruct { fresh_id, member_type_id }))
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Option<Id> {
        let storage_class = class as u32;
        let base_type_id = pointee.0;
        self.undecorated(Op::TypePointer, &[storage_class, base_type_id]).or_else(|| {
            self.fuzzer.define(|fresh_id| AddTypePointer { fresh_id, storage_class, base_type_id })
        })
    }

    fn undecorated(&self, op: Op, operands: &[u32]) -> Option<Id> {
        let ir = self.fuzzer.ir();
        ir.find_declarations(op, Id::NONE, operands).find(|&id| !ir.is_decorated(id))
    }

    /// The counterpart of a value of the donor's globals section.
    pub(super) fn global(&mut self, id: Id) -> Option<Id> {
        match self.donor.op_of(id)? {
            Op::Variable => self.remember(id, |this| this.variable(id)),
            Op::Undef if !self.is_livesafe => {
                let ty = self.data_type(self.donor.type_of(id)?)?;
                self.fuzzer.undef(ty)
            }
            _ => self.operation(id, SPEC_OP_DEPTH),
        }
    }

    fn variable(&mut self, id: Id) -> Option<Id> {
        let ty = self.ty(self.donor.type_of(id)?)?;
        let initializer = self.initializer(self.donor.def(id)?)?;
        self.fuzzer.define(|fresh_id| AddGlobalVariable {
            fresh_id,
            type_id: ty.0,
            storage_class: StorageClass::Private as u32,
            initializer_id: initializer.0,
            value_is_irrelevant: true,
        })
    }

    /// Every donated variable has one, so that no load is undefined.
    pub(super) fn initializer(&mut self, variable: Inst) -> Option<Id> {
        let (_, pointee) = self.donor.pointer(self.donor.result_type(variable))?;
        let pointee = self.data_type(pointee)?;
        let own = self.donor.operand(variable, 1).non_zero();
        own.and_then(|own| self.constant(own)).or_else(|| self.zero(pointee))
    }

    /// A relevant zero. That of an aggregate is null, which takes one step.
    pub(super) fn zero(&mut self, ty: Id) -> Option<Id> {
        match self.fuzzer.ir().numeric(ty) {
            Some(_) => self.fuzzer.zero_constant(ty, Relevant),
            None => self.fuzzer.null_constant(ty),
        }
    }

    /// An irrelevant zero, which later steps can replace with something livelier.
    pub(super) fn filler(&mut self, ty: Id) -> Option<Id> {
        match self.fuzzer.ir().summary(ty).depth {
            ..=2 => self.fuzzer.zero_constant(ty, Irrelevant),
            _ => self.zero(ty),
        }
    }

    /// As [`Self::constant`], but an `OpSpecConstantOp` is kept where it can be.
    fn operation(&mut self, id: Id, depth: u32) -> Option<Id> {
        let donor = self.donor;
        let def = donor.def_with(id, Op::SpecConstantOp);
        let kept = def.filter(|&def| depth > 0 && is_total_spec_op(donor, def)).and_then(|def| {
            self.remember(id, |this| {
                let ty = this.data_type(donor.result_type(def))?;
                let mut words = donor.operands(def).to_vec();
                for (index, operand) in donor.id_operands(def) {
                    words[index] = this.operation(operand, depth - 1)?.0;
                }
                let opcode = words[0];
                let type_id = ty.0;
                let operand =
                    spelling::operands(this.fuzzer.ir(), Op::from_u32(opcode)?, ty, &words[1..])?;
                this.fuzzer.define(|fresh_id| AddSpecConstantOp {
                    fresh_id,
                    type_id,
                    opcode,
                    operand,
                })
            })
        });
        kept.or_else(|| self.constant(id))
    }

    /// A known, relevant constant: the default of a specialization constant, and zero for what has
    /// no known value.
    fn constant(&mut self, id: Id) -> Option<Id> {
        let donor = self.donor;
        let def = donor.def(id)?;
        let ty = self.data_type(donor.type_of(id)?)?;
        if let Some(parts) = donor.constituents(id) {
            return self.remember(id, |this| {
                let count = this.fuzzer.ir().component_count(ty) as usize;
                let parts = parts.iter().cycle().take(count).map(|&part| this.constant(part));
                let parts: Vec<Id> = parts.collect::<Option<_>>()?;
                this.fuzzer.composite_constant(ty, &parts, Relevant)
            });
        }
        match donor.op(def) {
            Op::ConstantTrue | Op::SpecConstantTrue => self.fuzzer.bool_constant(true, Relevant),
            Op::Constant | Op::SpecConstant => {
                self.fuzzer.literal_constant(ty, donor.operands(def))
            }
            Op::ConstantNull => self.fuzzer.null_constant(ty),
            _ => self.zero(ty),
        }
    }
}

fn is_data(donor: &Module, ty: Id) -> bool {
    let others = Contains::NO_VALUE
        | Contains::POINTER
        | Contains::OPAQUE
        | Contains::ENCODED_FLOAT
        | Contains::EMPTY_STRUCT;
    !donor.type_contains(ty, others)
}
