//! Declares a Private or Workgroup variable, and may note that what it holds is irrelevant.

use spirv_fuzz_proto::steps::AddGlobalVariable;
use spirv_ir::spirv::Capability;
use spirv_ir::spirv::StorageClass::{self, Private, Workgroup};
use spirv_ir::{MAX_OPERANDS, Section};

use super::shared::{flag_undefined_start, require_variable};
use super::workgroup_memory::fits_workgroup_memory;
use crate::prelude::*;

pub(crate) struct Variable {
    class: StorageClass,
    pointee: Id,
    initializer: Option<Id>,
}

impl Transformation for AddGlobalVariable {
    type Plan = Variable;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Variable, Rejection> {
        let ir = &state.ir;
        let class = StorageClass::from_u32(self.storage_class)
            .filter(|class| matches!(class, Private | Workgroup))
            .ok_or("the class is neither Private nor Workgroup")?;
        let pointee = require_variable(state, Id(self.type_id), class)?;
        let initializer = Id(self.initializer_id).non_zero();
        if let Some(value) = initializer {
            require!(class == Private, "a Workgroup variable cannot be initialized");
            require!(
                ir.is_known_constant(value) && ir.type_of(value) == Some(pointee),
                "the initializer is not a known constant of the variable's type"
            );
        }
        require!(
            class == Private || !mixes_workgroup_blocks(ir, pointee),
            "a Workgroup block cannot be joined by another variable"
        );
        require!(
            ir.section(Section::EntryPoints).all(|entry| ir.operands(entry).len() < MAX_OPERANDS),
            "an entry point cannot list more variables"
        );
        Ok(Variable { class, pointee, initializer })
    }

    fn hazards(&self, variable: &Variable, state: &State, found: &mut Hazards) {
        state.flag_unfit_variable(variable.pointee, variable.class, found);
        if variable.class == Workgroup {
            found.flag(!state.all_stages_have_workgroups(), "a stage has no Workgroup variables");
            found.flag(
                !fits_workgroup_memory(&state.ir, variable.pointee),
                "the device may lack the workgroup memory",
            );
        } else if self.value_is_irrelevant {
            flag_undefined_start(state, Id(self.initializer_id), found);
        }
    }

    fn apply(&self, variable: Variable, edit: &mut Edit) {
        edit.add_global_variable(
            Id(self.fresh_id),
            Id(self.type_id),
            variable.class,
            variable.initializer,
        );
        if self.value_is_irrelevant {
            edit.mark_irrelevant_pointee(Id(self.fresh_id));
        }
    }
}

/// With explicit workgroup layouts, an entry point's Workgroup variables are all blocks or none
/// is, and several blocks must be declared to alias.
fn mixes_workgroup_blocks(ir: &Module, pointee: Id) -> bool {
    let clashes = |&listed: &Id| matches!(ir.value_pointer(listed), Some((Workgroup, other)) if ir.is_block_struct(other) || ir.is_block_struct(pointee));
    ir.has_capability(Capability::WorkgroupMemoryExplicitLayoutKHR)
        && ir.entry_points().any(|entry| entry.interface.iter().any(clashes))
}
