//! Rules for what stands outside functions.

use spirv::{Capability, Op, StorageClass};

use super::{MAX_NESTING, Rule, ensure};
use crate::{Id, Inst, Module, OpInfo, Parent, Section, Type};

impl Module {
    pub(super) fn verify_declaration(&self, inst: Inst) -> Rule {
        let op = self.op(inst);
        if self.parent(inst) == Parent::Section(Section::Globals) {
            self.verify_order(inst)?;
        }
        match op {
            Op::EntryPoint => self.verify_entry_point(inst),
            Op::MemberDecorate | Op::MemberName => {
                let member = self.operand(inst, 1).0 as usize;
                let target = self.ty(self.operand(inst, 0));
                let fits = matches!(target, Type::Struct(members) if member < members.len());
                ensure(fits, "there is no such struct member")
            }
            Op::GroupDecorate | Op::GroupMemberDecorate => ensure(
                self.op_of(self.operand(inst, 0)) == Some(Op::DecorationGroup),
                "it names no decoration group",
            ),
            Op::Variable => {
                ensure(
                    self.operand(inst, 0).0 != StorageClass::Function as u32,
                    "a global variable is of class Function",
                )?;
                self.verify_types(inst)
            }
            Op::Undef => self.verify_types(inst),
            _ if op.is_type() => self.verify_type(inst),
            _ if op.is_constant() => self.verify_constant(inst),
            _ => Ok(()),
        }
    }

    fn verify_order(&self, inst: Inst) -> Rule {
        if self.ext_inst(inst).is_some() || self.op(inst) == Op::TypeForwardPointer {
            return Ok(());
        }
        let is_forward =
            |id: Id| self.plain_uses(id).any(|found| self.op(found.user) == Op::TypeForwardPointer);
        let precedes = |id: Id| {
            self.def(id).is_some_and(|def| match self.parent(def) {
                Parent::Section(Section::Globals) => self.rank(def) < self.rank(inst),
                Parent::Section(_) | Parent::Function(_) => true,
                _ => false,
            })
        };
        let mut used =
            self.id_operands(inst).map(|(_, id)| id).chain(self.result_type(inst).non_zero());
        let allowed = |id: Id| {
            precedes(id) || (self.op(inst).is_type() && self.is_pointer_type(id) && is_forward(id))
        };
        ensure(used.all(allowed), "a declaration uses an id that is defined later")
    }

    fn verify_entry_point(&self, inst: Inst) -> Rule {
        let function =
            self.function(self.operand(inst, 1)).ok_or("the entry point is not a function")?;
        ensure(self.entry_block(function).is_some(), "the entry point has no body")?;
        ensure(self.calls_of(function).is_empty(), "an entry point is called")?;
        let is_variable =
            |id: Id| self.is_global(id) && self.op_of(id).is_some_and(Op::is_variable);
        ensure(
            self.id_operands(inst).skip(1).all(|(_, id)| is_variable(id)),
            "an interface lists something other than a global variable",
        )
    }

    fn verify_type(&self, inst: Inst) -> Rule {
        let id = self.result(inst);
        let is_value_type =
            |ty: Id| !matches!(self.ty(ty), Type::None | Type::Void | Type::Function(..));
        ensure(self.summary(id).depth <= MAX_NESTING, "types nest more than 1023 deep")?;
        let may_repeat = !matches!(
            self.op(inst),
            Op::TypeVoid
                | Op::TypeBool
                | Op::TypeInt
                | Op::TypeFloat
                | Op::TypeVector
                | Op::TypeMatrix
        );
        ensure(
            may_repeat
                || self.find_declaration(self.op(inst), Id::NONE, self.operands(inst)) == Some(id),
            "the type is declared twice",
        )?;
        match self.ty(id) {
            Type::Int { width, .. } | Type::Float { width, .. } => {
                ensure(matches!(width, 8 | 16 | 32 | 64), "the width is not 8, 16, 32 or 64")
            }
            Type::Vector(component, count) => {
                let is_long = self.has_capability(Capability::Vector16)
                    || self.has_capability(Capability::LongVectorEXT);
                ensure(
                    self.numeric(component).is_some_and(|scalar| scalar.scalar == component),
                    "a vector's component is not a scalar",
                )?;
                ensure(
                    (2..=4).contains(&count) || (is_long && count >= 2),
                    "a vector has a wrong number of components",
                )
            }
            Type::Matrix(column, count) => {
                let is_float = |ty: Id| matches!(self.ty(ty), Type::Float { .. });
                let is_column = matches!(self.ty(column), Type::Vector(part, _) if is_float(part));
                ensure(
                    is_column && (2..=4).contains(&count),
                    "a matrix is not 2 to 4 vectors of floats",
                )
            }
            Type::Array(element, length) => {
                let is_integer =
                    self.is_constant(length) && matches!(self.value_ty(length), Type::Int { .. });
                ensure(
                    is_integer && !self.is_zero_constant(length),
                    "an array's length is not a positive constant",
                )?;
                ensure(is_value_type(element), "an array's element is not a value type")
            }
            Type::RuntimeArray(element) => {
                ensure(is_value_type(element), "an array's element is not a value type")
            }
            Type::Struct(members) => ensure(
                members.iter().all(|&member| is_value_type(member)),
                "a member is not a value type",
            ),
            Type::Pointer(_, pointee) => ensure(self.is_type(pointee), "the pointee is not a type"),
            Type::Function(returns, parameters) => {
                let fits = self.is_type(returns)
                    && parameters.iter().all(|&parameter| is_value_type(parameter));
                ensure(fits, "a signature has something other than value types")
            }
            _ => Ok(()),
        }
    }

    fn verify_constant(&self, inst: Inst) -> Rule {
        let ty = self.result_type(inst);
        match self.op(inst) {
            Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                ensure(self.ty(ty) == Type::Bool, "the type is not bool")
            }
            Op::Constant | Op::SpecConstant => ensure(
                matches!(self.ty(ty), Type::Int { .. } | Type::Float { .. }),
                "the type is not a number",
            ),
            Op::ConstantNull => ensure(
                !matches!(self.ty(ty), Type::Void | Type::Function(..)),
                "the type has no null value",
            ),
            Op::ConstantComposite | Op::SpecConstantComposite => {
                let parts = Id::slice(self.operands(inst));
                let is_constant =
                    |part: Id| self.is_constant(part) || self.op_of(part) == Some(Op::Undef);
                ensure(
                    parts.iter().all(|&part| is_constant(part)),
                    "a constituent is not a constant",
                )?;
                self.verify_constituents(ty, parts)
            }
            _ => Ok(()),
        }
    }

    /// One constituent per component. Cooperative matrices and the like have rules of their own.
    pub(super) fn verify_constituents(&self, ty: Id, parts: &[Id]) -> Rule {
        if matches!(self.ty(ty), Type::Other(_)) {
            return Ok(());
        }
        ensure(self.is_composite_type(ty), "the type is not a composite")?;
        let count = self.component_count(ty) as usize;
        let is_unknown = count == 0 && self.op_of(ty) == Some(Op::TypeArray);
        ensure(parts.len() == count || is_unknown, "the number of constituents is wrong")?;
        let fits = parts
            .iter()
            .zip(0..)
            .all(|(&part, index)| self.type_of(part) == self.indexed_type(ty, index));
        ensure(fits, "a constituent has the wrong type")
    }
}
