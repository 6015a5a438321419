//! What a pointer is derived from, and what the indexes of an access chain select.

use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;

/// Hazards follow no more access chains and copies than this, and then give the cautious answer.
/// Passes ask about many pointers, so an unbounded walk would be quadratic in a long chain.
const LONGEST_DERIVATION: usize = 128;

/// A pointer, and then those that it is derived from by access chains and copies. Only a
/// precondition, whose answer stored sequences fix, should follow this to its end.
pub(crate) fn ancestry(ir: &Module, pointer: Id) -> impl Iterator<Item = Id> {
    std::iter::successors(Some(pointer), |&pointer| {
        let def = ir.def(pointer)?;
        (ir.op(def).is_access_chain() || ir.op(def) == Op::CopyObject).then(|| ir.operand(def, 0))
    })
}

/// The last of a pointer's [`ancestry`], usually a variable or parameter. `None` if it is too far.
pub(crate) fn root_pointer(ir: &Module, pointer: Id) -> Option<Id> {
    let (steps, root) = ancestry(ir, pointer).take(LONGEST_DERIVATION + 1).enumerate().last()?;
    (steps < LONGEST_DERIVATION).then_some(root)
}

/// Whether `test` holds for one of a pointer's [`ancestry`], or might for one that is too far.
pub(crate) fn may_derive_from(ir: &Module, pointer: Id, test: impl Fn(Id) -> bool) -> bool {
    ancestry(ir, pointer).enumerate().any(|(steps, id)| steps == LONGEST_DERIVATION || test(id))
}

/// Whether a pointer is a variable or a parameter.
pub(crate) fn is_whole_object(ir: &Module, pointer: Id) -> bool {
    matches!(ir.op_of(pointer), Some(Op::Variable | Op::FunctionParameter))
}

/// Whether a pointer is known to be derived from a variable, or from a parameter that cannot be
/// given a variable pointer, which may be null.
pub(crate) fn is_in_object(ir: &Module, pointer: Id) -> bool {
    let may_vary = || match ir.value_pointer(pointer) {
        Some((StorageClass::StorageBuffer, _)) => true,
        Some((StorageClass::Workgroup, _)) => ir.has_capability(Capability::VariablePointers),
        _ => false,
    };
    match root_pointer(ir, pointer).and_then(|root| ir.op_of(root)) {
        Some(Op::Variable) => true,
        Some(Op::FunctionParameter) => !may_vary(),
        _ => false,
    }
}

/// Whether a pointer is known to lead into a variable of its own function.
pub(crate) fn is_in_local_variable(ir: &Module, pointer: Id) -> bool {
    let variable = root_pointer(ir, pointer).and_then(|root| ir.def_with(root, Op::Variable));
    variable.is_some_and(|variable| ir.block_of(variable).is_some())
}

/// Whether a type is an array of descriptors, when it lies in this storage class.
pub(crate) fn is_descriptor_array(ir: &Module, class: StorageClass, ty: Id) -> bool {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    matches!(class, Uniform | UniformConstant | StorageBuffer)
        && matches!(ir.ty(ty), Type::Array(..) | Type::RuntimeArray(_))
        && ir.type_contains(ty, Contains::BLOCK | Contains::OPAQUE)
}

/// The last pointer type without decorations. Stored sequences use it, in some kinds, where others
/// use [`Module::pointer_type`].
pub(crate) fn plain_pointer_type(ir: &Module, class: StorageClass, pointee: Id) -> Option<Id> {
    let operands = [class as u32, pointee.0];
    ir.find_declarations(Op::TypePointer, Id::NONE, &operands).rfind(|&ty| !ir.is_decorated(ty))
}

impl State {
    /// The type that operand `index` of an access chain selects from.
    pub(crate) fn type_indexed_by(&self, chain: Inst, index: usize) -> Option<Id> {
        let ir = &self.ir;
        let op = self.ir.op(chain);
        let first =
            if op.is_access_chain() { 1 } else { op.is_pointer_access_chain().then_some(2)? };
        let (_, pointee) = ir.value_pointer(ir.operand(chain, 0)).filter(|_| index >= first)?;
        (first..index)
            .try_fold(pointee, |ty, earlier| ir.chain_step(ty, ir.operand(chain, earlier)))
    }

    /// Whether an operand selects a struct member, and so must be an `OpConstant`.
    pub(crate) fn indexes_struct(&self, user: Inst, index: usize) -> bool {
        self.type_indexed_by(user, index)
            .is_some_and(|ty| self.ir.op_of(ty) == Some(Op::TypeStruct))
    }

    /// Whether an operand selects from an array of descriptors. Vulkan needs a feature for an
    /// index that is not constant there, and a decoration for one that is not uniform.
    pub(crate) fn indexes_descriptors(&self, user: Inst, index: usize) -> bool {
        let ir = &self.ir;
        let indexed = self.type_indexed_by(user, index).zip(ir.value_pointer(ir.operand(user, 0)));
        indexed.is_some_and(|(ty, (class, _))| is_descriptor_array(ir, class, ty))
    }

    /// Whether a logical pointer is made by indexing a matrix. No phi may have such a value.
    pub(crate) fn points_into_matrix(&self, pointer: Id) -> bool {
        let ir = &self.ir;
        let chains = ancestry(ir, pointer).filter_map(|id| ir.def(id));
        ir.type_of(pointer).is_some_and(|ty| self.holds_logical_pointer(ty))
            && chains.filter(|&def| ir.op(def).is_access_chain()).any(|chain| {
                (1..ir.operands(chain).len())
                    .filter_map(|index| self.type_indexed_by(chain, index))
                    .any(|ty| ir.op_of(ty) == Some(Op::TypeMatrix))
            })
    }
}
