//! Which global variables new code may refer to.
//!
//! Mentioning a variable, even in a dead block, makes every entry point that reaches the function
//! use it. It must then be in that entry point's interface, be allowed in its stage, and be bound
//! by the pipeline. Only what the original module did vouches for the last two.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::Step;
use spirv_ir::spirv::{Decoration, ExecutionModel, StorageClass};
use spirv_ir::{EntryPoint, Function, Version};

use crate::prelude::*;
use crate::rules::buffers::aliased_buffers;

/// What the module does before any transformation.
pub(crate) struct OriginalUses {
    /// Each `OpEntryPoint` with each global variable that it uses.
    variables: FxHashSet<(Inst, Id)>,
    /// The `WorkgroupSize` constant and those made from it, if some entry point is of a stage
    /// that may not use them.
    stage_bound_constants: Vec<Id>,
    aliased_buffers: Vec<Id>,
    /// Whether it marks where variables start or stop being alive, as kernels do.
    pub has_lifetimes: bool,
}

impl OriginalUses {
    pub(crate) fn new(ir: &Module) -> OriginalUses {
        let mut uses = FxHashSet::default();
        for entry in ir.entry_points() {
            for inst in ir
                .transitive_callees(entry.function)
                .into_iter()
                .flat_map(|function| ir.body(function))
            {
                let variables =
                    ir.id_operands(inst).filter(|&(_, id)| class_of_global(ir, id).is_some());
                uses.extend(
                    variables.filter(|_| !ir.is_debug_info(inst)).map(|(_, id)| (entry.inst, id)),
                );
            }
        }
        let is_marker = |inst: Inst| matches!(ir.op(inst), Op::LifetimeStart | Op::LifetimeStop);
        OriginalUses {
            variables: uses,
            stage_bound_constants: stage_bound_constants(ir),
            aliased_buffers: aliased_buffers(ir),
            has_lifetimes: ir.all_insts().any(is_marker),
        }
    }

    /// Whether a buffer's memory may be written under another name.
    pub(crate) fn is_aliased(&self, buffer: Id) -> bool {
        self.aliased_buffers.binary_search(&buffer).is_ok()
    }
}

fn stage_bound_constants(ir: &Module) -> Vec<Id> {
    let mut bound = Vec::new();
    if ir.entry_points().any(|entry| !has_workgroups(entry.model)) {
        for inst in ir.globals().filter(|&inst| ir.op(inst).is_constant()) {
            let is_built_in = ir.has_decoration(ir.result(inst), Decoration::BuiltIn);
            if is_built_in || ir.id_operands(inst).any(|(_, id)| bound.contains(&id)) {
                bound.push(ir.result(inst));
            }
        }
    }
    bound
}

fn class_of_global(ir: &Module, id: Id) -> Option<StorageClass> {
    let def = ir.def(id).filter(|&def| ir.op(def).is_variable() && ir.block_of(def).is_none())?;
    StorageClass::from_u32(ir.operand(def, 0).0)
}

#[doc(hidden)]
impl State {
    /// Whether `test` holds for some entry point that reaches a function. It runs first, so that
    /// the usual answer needs no look at the calls.
    pub(crate) fn any_reaching_entry_point(
        &self,
        function: Function,
        mut test: impl FnMut(&EntryPoint<'_>) -> bool,
    ) -> bool {
        let mut callers = None;
        self.ir.entry_points().any(|entry| {
            test(&entry)
                && callers
                    .get_or_insert_with(|| self.ir.transitive_callers(function))
                    .contains(&entry.function)
        })
    }

    /// Whether the module stays valid SPIR-V if a function mentions `id`. Only a global variable
    /// can be refused.
    pub fn can_mention(&self, id: Id, function: Function) -> bool {
        use StorageClass::*;
        let Some(class) = class_of_global(&self.ir, id) else { return true };
        let must_be_listed = self.ir.version() >= Version(1, 4) || matches!(class, Input | Output);
        let suits_any_stage = matches!(
            class,
            Input
                | Output
                | Private
                | Workgroup
                | Uniform
                | UniformConstant
                | StorageBuffer
                | PushConstant
                | CrossWorkgroup
                | AtomicCounter
                | Image
        );
        !self.any_reaching_entry_point(function, |entry| {
            (must_be_listed && !entry.interface.contains(&id))
                || !(suits_any_stage || self.original_uses.variables.contains(&(entry.inst, id)))
        })
    }

    /// Whether every pipeline that ran the original can also run a module in which a function
    /// mentions `id`. A uniform fact vouches that its buffer is bound.
    pub fn can_safely_mention(&self, id: Id, function: Function) -> bool {
        if self.original_uses.stage_bound_constants.contains(&id) {
            return !self.any_reaching_entry_point(function, |entry| !has_workgroups(entry.model));
        }
        let Some(class) =
            class_of_global(&self.ir, id).filter(|&class| class != StorageClass::Private)
        else {
            return true;
        };
        !self.any_reaching_entry_point(function, |entry| {
            let is_safe = self.original_uses.variables.contains(&(entry.inst, id))
                || (class == StorageClass::Workgroup && has_workgroups(entry.model))
                || self.facts.uniforms().iter().any(|fact| fact.variable == id);
            !is_safe
        })
    }

    /// [`Self::can_mention`] as a precondition, for new code in `block`.
    pub(crate) fn require_mentionable(&self, id: Id, block: Block) -> Result<(), Rejection> {
        require!(
            self.can_mention(id, self.ir.function_of(block)),
            "an entry point cannot use the variable"
        );
        Ok(())
    }

    /// [`Self::can_safely_mention`] as a hazard, for new code in `block`.
    pub(crate) fn flag_new_mention(&self, id: Id, block: Block, found: &mut Hazards) {
        found.flag(
            !self.can_safely_mention(id, self.ir.function_of(block)),
            "an entry point did not use the variable before",
        );
    }

    /// Nearly every kind can put a constant to a new use, and only a module of mixed stages has
    /// constants that not all its functions may use. So this is judged for all kinds at once, and
    /// bluntly: no step may name one.
    pub(crate) fn flag_stage_bound_constants(&self, step: &Step, found: &mut Hazards) {
        let bound = &self.original_uses.stage_bound_constants;
        let is_named = !bound.is_empty() && step.ids().iter().any(|&id| bound.contains(&Id(id)));
        found.flag(is_named, "some stage of the module may not use the constant");
    }

    /// Whether every entry point is of a stage that has Workgroup variables.
    pub fn all_stages_have_workgroups(&self) -> bool {
        self.ir.entry_points().all(|entry| has_workgroups(entry.model))
    }
}

pub(crate) fn has_workgroups(model: ExecutionModel) -> bool {
    use ExecutionModel::*;
    matches!(model, GLCompute | Kernel | TaskNV | MeshNV | TaskEXT | MeshEXT)
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::steps::CompositeExtract;

    use crate::testing::Case;

    #[test]
    fn a_fragment_shader_may_not_read_the_workgroup_size() {
        let case = Case::fragment(
            "OpDecorate %size BuiltIn WorkgroupSize
             %size = OpConstantComposite %v3uint %uint_1 %uint_1 %uint_1",
        );
        let step = CompositeExtract {
            instruction_to_insert_before: case.at("main_entry/Return"),
            fresh_id: 100,
            composite_id: case.id("size"),
            index: vec![0],
        };
        case.hazard(step, "some stage of the module may not use the constant");
    }
}
