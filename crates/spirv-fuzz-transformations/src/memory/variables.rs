//! The new Function or Private variable that a value is copied to or sent through.

use spirv_ir::spirv::StorageClass;

use crate::prelude::*;
use crate::rules::limits::require_room_in_interfaces;
use crate::rules::promises::breaks_promise;

pub(crate) struct NewVariable {
    /// Where it will be written.
    block: Block,
    class: StorageClass,
    pub pointee: Id,
    pointer_type: Id,
    initializer: Id,
}

/// Whether a value of this type can soundly be sent through a new variable in `block`.
pub fn can_relay(state: &State, ty: Id, class: StorageClass, block: Block) -> bool {
    let pointer_type = Id::NONE;
    let initializer = Id::NONE;
    let mut found = Hazards::default();
    NewVariable { block, class, pointee: ty, pointer_type, initializer }
        .flag_relay(state, &mut found);
    found.is_empty()
}

impl NewVariable {
    pub(crate) fn new(
        state: &State,
        block: Block,
        class: u32,
        pointee: Id,
        initializer: u32,
    ) -> Result<NewVariable, Rejection> {
        let ir = &state.ir;
        let initializer = Id(initializer);
        let class = StorageClass::from_u32(class)
            .filter(|class| matches!(class, StorageClass::Function | StorageClass::Private))
            .ok_or("the storage class is neither Function nor Private")?;
        let pointer_type = ir.pointer_type(class, pointee).ok_or("the pointer type is missing")?;
        require!(
            ir.is_constant(initializer) && ir.type_of(initializer) == Some(pointee),
            "the initializer is not a constant of the type"
        );
        state.require_variable_type(pointee)?;
        if class == StorageClass::Private {
            require_room_in_interfaces(ir)?;
        }
        Ok(NewVariable { block, class, pointee, pointer_type, initializer })
    }

    /// The hazards of declaring and writing it.
    pub(crate) fn flag(&self, state: &State, found: &mut Hazards) {
        state.flag_unfit_variable(self.pointee, self.class, found);
        found.flag(
            self.is_live_global(state)
                && breaks_promise(&state.ir, state.ir.function_of(self.block), true),
            "a function is declared Pure or Const",
        );
    }

    /// As [`Self::flag`], where the value must also be read back. A livesafe function can be
    /// inlined, and then called between the store and the load of that copy.
    pub(crate) fn flag_relay(&self, state: &State, found: &mut Hazards) {
        self.flag(state, found);
        found.flag(
            self.is_live_global(state)
                && state.facts.is_livesafe(&state.ir, state.ir.function_of(self.block)),
            "a new call could overwrite the variable",
        );
    }

    fn is_live_global(&self, state: &State) -> bool {
        self.class == StorageClass::Private && !state.is_dead(self.block)
    }

    pub(crate) fn declare(&self, id: u32, edit: &mut Edit) {
        if self.class == StorageClass::Private {
            edit.add_global_variable(Id(id), self.pointer_type, self.class, Some(self.initializer));
        } else {
            let function = edit.function_of(self.block);
            let entry = edit.entry_block(function).expect("the function has a block");
            edit.add_local_variable(Id(id), self.pointer_type, entry, self.initializer);
        }
    }

    /// Declares it as `id`, and before `at` stores `value` there and loads it back as `result`.
    pub(crate) fn relay(&self, id: u32, value: Id, result: Id, at: Inst, edit: &mut Edit) {
        self.declare(id, edit);
        edit.insert_statement(Position::Before(at), Op::Store, &[id, value.0]);
        edit.value_before(at, Op::Load, self.pointee, result.0, &[id]);
    }
}

/// Flags a synonym of `OpUndef`, which may have another value at each use.
pub(super) fn flag_undefined_synonym(state: &State, value: Id, found: &mut Hazards) {
    found.flag(state.ir.op_of(value) == Some(Op::Undef), "an undefined value would get a synonym");
}
