//! Type rules of pointers, calls and terminators.

use spirv::Op;

use super::{Rule, ensure};
use crate::{Id, Inst, Module, OpInfo, Parent, Type, Version};

impl Module {
    pub(super) fn verify_effect(&self, inst: Inst) -> Rule {
        let op = self.op(inst);
        let ty = self.result_type(inst);
        let operand = |index: usize| self.operand(inst, index);
        match op {
            Op::Variable => {
                let (class, pointee) =
                    self.pointer(ty).ok_or("a variable's type is not a pointer")?;
                ensure(class as u32 == operand(0).0, "a variable's class differs from its type's")?;
                let fits =
                    |value: Id| self.is_global(value) && self.type_of(value) == Some(pointee);
                ensure(
                    operand(1).non_zero().is_none_or(fits),
                    "the initializer is not a global of the pointee type",
                )
            }
            Op::Load => self.verify_access(operand(0), Some(ty)),
            Op::Store => self.verify_access(operand(0), self.type_of(operand(1))),
            Op::CopyMemory => (0..2).try_for_each(|index| {
                let other =
                    self.value_pointer(operand(1 - index)).or(self.value_pointer(operand(index)));
                other.map_or(Ok(()), |(_, pointee)| {
                    self.verify_access(operand(index), Some(pointee))
                })
            }),
            _ if op.is_access_chain() || op.is_pointer_access_chain() => self.verify_chain(inst),
            Op::Function => self.verify_signature(inst),
            Op::FunctionCall => self.verify_call(inst),
            Op::Return | Op::ReturnValue => {
                let wanted =
                    self.enclosing_function(inst).map(|function| self.return_type(function));
                let is_void = wanted.is_some_and(|wanted| self.ty(wanted) == Type::Void);
                let fits = if op == Op::Return {
                    is_void
                } else {
                    !is_void && self.type_of(operand(0)) == wanted
                };
                ensure(fits, "the returned value does not have the function's type")
            }
            Op::BranchConditional => {
                ensure(
                    matches!(self.operands(inst).len(), 3 | 5),
                    "a branch needs no weights or two",
                )?;
                ensure(
                    operand(1) != operand(2) || self.version() < Version(1, 6),
                    "both targets are the same",
                )?;
                ensure(self.value_ty(operand(0)) == Type::Bool, "the condition is not a bool")
            }
            Op::Switch => ensure(
                matches!(self.value_ty(operand(0)), Type::Int { .. }),
                "the selector is not an integer",
            ),
            Op::ExtInst => {
                let (set, _) = self.ext_inst(inst).ok_or("the set is not an import")?;
                let are_values =
                    || self.id_operands(inst).skip(1).all(|(_, id)| self.type_of(id).is_some());
                ensure(set.is_non_semantic() || are_values(), "an operand is not a value")
            }
            _ => Ok(()),
        }
    }

    fn verify_access(&self, pointer: Id, value_type: Option<Id>) -> Rule {
        ensure(
            self.type_of(pointer).is_some_and(|ty| self.is_pointer_type(ty)),
            "the operand is not a pointer",
        )?;
        let value_type = value_type.ok_or("an operand is not a value")?;
        // The validator's relaxed rules let structs of the same layout stand for each other.
        let are_structs = |pointee: Id| {
            [pointee, value_type].iter().all(|&ty| self.op_of(ty) == Some(Op::TypeStruct))
        };
        let fits = self
            .value_pointer(pointer)
            .is_none_or(|(_, pointee)| pointee == value_type || are_structs(pointee));
        ensure(fits, "the value does not have the pointee's type")
    }

    fn verify_chain(&self, inst: Inst) -> Rule {
        let (class, mut ty) =
            self.value_pointer(self.operand(inst, 0)).ok_or("the base is not a pointer")?;
        let indexes = &Id::slice(self.operands(inst))[1..];
        ensure(
            indexes.iter().all(|&index| matches!(self.value_ty(index), Type::Int { .. })),
            "an index is not an integer",
        )?;
        for &index in indexes.iter().skip(usize::from(self.op(inst).is_pointer_access_chain())) {
            if matches!(self.ty(ty), Type::Other(_)) {
                return Ok(());
            }
            ty = self.chain_step(ty, index).ok_or("an index does not select a component")?;
        }
        ensure(
            self.pointer(self.result_type(inst)) == Some((class, ty)),
            "the result does not point to what the indexes reach",
        )
    }

    fn verify_signature(&self, inst: Inst) -> Rule {
        let (Parent::Function(function), Type::Function(returns, wanted)) =
            (self.parent(inst), self.ty(self.operand(inst, 1)))
        else {
            return Err("the function's type is not a signature");
        };
        let parameters = self.parameters(function).map(|parameter| self.result_type(parameter));
        ensure(
            returns == self.result_type(inst) && parameters.eq(wanted.iter().copied()),
            "the function differs from its signature",
        )
    }

    fn verify_call(&self, inst: Inst) -> Rule {
        let callee = self.callee(inst).ok_or("the callee is not a function")?;
        ensure(
            self.return_type(callee) == self.result_type(inst),
            "the call's type is not the callee's",
        )?;
        let arguments = &Id::slice(self.operands(inst))[1..];
        // Before HLSL legalization, a pointer argument need only resemble its parameter.
        let fits = |(&argument, parameter): (&Id, Inst)| {
            let wanted = self.result_type(parameter);
            self.type_of(argument).is_some_and(|ty| {
                ty == wanted || (self.is_pointer_type(ty) && self.is_pointer_type(wanted))
            })
        };
        let all_fit = arguments.len() == self.parameters(callee).count()
            && arguments.iter().zip(self.parameters(callee)).all(fits);
        ensure(all_fit, "the arguments do not fit the callee")
    }
}
