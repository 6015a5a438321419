//! Declares a Private or Workgroup variable, and may note that what it holds is irrelevant.

use spirv_fuzz_proto::steps::AddGlobalVariable;
use spirv_ir::spirv::Capability;
use spirv_ir::spirv::StorageClass::{self, Private, Workgroup};

use super::shared::{flag_undefined_start, require_variable};
use super::workgroup_memory::fits_workgroup_memory;
use crate::prelude::*;
use crate::rules::limits::require_room_in_interfaces;

pub(crate) struct Variable {
    class: StorageClass,
    pointee: Id,
    initializer: Option<Id>,
}

impl Transformation for AddGlobalVariable {
    type Plan = Variable;

    const IS_ENABLING: bool = true;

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
        require_room_in_interfaces(ir)?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    /// The initializer "0" is none.
    fn variable(case: &Case, ty: &str, initializer: &str) -> AddGlobalVariable {
        let class = if ty.contains("Workgroup") { Workgroup } else { Private };
        AddGlobalVariable {
            fresh_id: 100,
            type_id: case.id(ty),
            storage_class: class as u32,
            initializer_id: case.id(initializer),
            value_is_irrelevant: true,
        }
    }

    #[test]
    fn is_private_and_initialized() {
        let mut case = Case::new("; needs %ptr_Private_int %int_0");
        case.applies("example", variable(&case, "ptr_Private_int", "int_0"));
    }

    #[test]
    fn newer_modules_list_it() {
        let mut case = Case::new(
            "; Version: 1.4
             ; needs %ptr_Workgroup_int",
        );
        case.applies("listed", variable(&case, "ptr_Workgroup_int", "0"));
    }

    #[test]
    fn rejections() {
        let case = awkward_types(
            "%holder = OpTypeStruct %ptr_Private_int
             ; needs %ptr_Workgroup_int %ptr_Function_int %ptr_Private_void %ptr_Private_short
             ; needs %ptr_Private_holder %int_0 %float_0",
        );
        case.rejects(
            AddGlobalVariable { storage_class: 7, ..variable(&case, "ptr_Function_int", "0") },
            "the class is neither Private nor Workgroup",
        );
        case.rejects(
            variable(&case, "ptr_Function_int", "0"),
            "the type is not a pointer of the variable's class",
        );
        case.rejects(variable(&case, "ptr_Private_void", "0"), "no variable can have that type");
        case.rejects(variable(&case, "ptr_Private_short", "0"), "the type is only for storage");
        case.rejects(
            variable(&case, "ptr_Private_holder", "0"),
            "the variable cannot hold a logical pointer",
        );
        case.rejects(
            variable(&case, "ptr_Workgroup_int", "int_0"),
            "a Workgroup variable cannot be initialized",
        );
        case.rejects(
            variable(&case, "ptr_Private_int", "float_0"),
            "the initializer is not a known constant of the variable's type",
        );
        case.rejects(
            variable(&case, "ptr_Private_int", "special"),
            "the initializer is not a known constant of the variable's type",
        );
    }

    #[test]
    fn a_full_interface_takes_no_more() {
        let case =
            Case::new("; Version: 1.4\n; needs %ptr_Private_int %int_0").with_full_interface();
        case.rejects(
            variable(&case, "ptr_Private_int", "int_0"),
            "an entry point cannot list more variables",
        );
    }

    #[test]
    fn workgroup_blocks_stay_alone() {
        let case = Case::new(
            "; Version: 1.4
             OpCapability WorkgroupMemoryExplicitLayoutKHR
             OpExtension \"SPV_KHR_workgroup_memory_explicit_layout\"
             OpEntryPoint GLCompute %main \"main\" %shared
             OpDecorate %block Block
             OpMemberDecorate %block 0 Offset 0
             %block = OpTypeStruct %int
             %shared = OpVariable %ptr_Workgroup_block Workgroup
             ; needs %ptr_Workgroup_int",
        );
        case.rejects(
            variable(&case, "ptr_Workgroup_int", "0"),
            "a Workgroup block cannot be joined by another variable",
        );
    }

    #[test]
    fn unfit_types_and_undefined_contents() {
        let case = awkward_types("OpDecorate %strided ArrayStride 4
             %strided = OpTypeArray %int %int_2
             ; needs %ptr_Workgroup_strided %ptr_Private_sampler %ptr_Private_runtime %ptr_Private_int");
        for ty in ["ptr_Workgroup_strided", "ptr_Private_sampler", "ptr_Private_runtime"] {
            case.hazard(variable(&case, ty, "0"), "Vulkan does not allow a variable of that type");
        }
        case.hazard(
            variable(&case, "ptr_Private_int", "0"),
            "an irrelevant pointee would start undefined",
        );
    }

    #[test]
    fn only_some_stages_have_workgroups() {
        let case = Case::fragment("; needs %ptr_Workgroup_int");
        case.hazard(
            variable(&case, "ptr_Workgroup_int", "0"),
            "a stage has no Workgroup variables",
        );
    }

    #[test]
    fn workgroup_memory_is_limited() {
        // With its padding, each element takes 32 bytes, and the array more than half of what there is.
        let mut case = awkward_types(
            "%padded = OpTypeStruct %bool %v3float
             %array = OpTypeArray %padded %int_300
             ; needs %ptr_Workgroup_array %ptr_Workgroup_specialized",
        );
        let reason = "the device may lack the workgroup memory";
        case.hazard(variable(&case, "ptr_Workgroup_specialized", "0"), reason);
        case.step(AddGlobalVariable {
            fresh_id: 101,
            ..variable(&case, "ptr_Workgroup_array", "0")
        });
        case.hazard(variable(&case, "ptr_Workgroup_array", "0"), reason);
    }
}
