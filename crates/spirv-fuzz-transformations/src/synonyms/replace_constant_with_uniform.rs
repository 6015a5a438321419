//! Replaces one use of a constant by a load from a uniform that is known to hold the same value.
//! The compiler can then no longer fold it.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::ReplaceConstantWithUniform;
use spirv_ir::Version;
use spirv_ir::spirv::{Decoration, StorageClass};

use super::operands::{flag_equal_value, place_for_new_value};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;
use crate::rules::limits::require_room_in_interfaces;
use crate::rules::pointers::plain_pointer_type;
use crate::rules::promises::breaks_promise;

pub(crate) struct UniformLoad {
    site: UseSite,
    at: Inst,
    ty: Id,
    pointer_type: Id,
    /// The variable and then the indexes.
    chain: SmallVec<[Id; 4]>,
}

/// Whether the variable, a struct on the way or a member on the way has a decoration.
fn is_marked(ir: &Module, chain: &[Id], kind: Decoration) -> bool {
    let mut ty = ir.value_pointer(chain[0]).map_or(Id::NONE, |(_, pointee)| pointee);
    ir.has_decoration(chain[0], kind)
        || chain[1..].iter().any(|&index| {
            let member = ir.int_constant(index).unwrap_or_default() as u32;
            let outer = ty;
            ty = ir.indexed_type(outer, member).unwrap_or_default();
            ir.has_decoration(outer, kind) || ir.member_decoration(outer, member, kind).is_some()
        })
}

/// From SPIR-V 1.4 on, an entry point must list every variable that it reaches.
fn list_in_interfaces(edit: &mut Edit, variable: Id, user: Inst) {
    let lacking: Vec<_> = edit
        .entry_points()
        .filter(|entry| edit.version() >= Version(1, 4) && !entry.interface.contains(&variable))
        .map(|entry| (entry.inst, entry.function))
        .collect();
    let Some(function) = edit.enclosing_function(user).filter(|_| !lacking.is_empty()) else {
        return;
    };
    let callers = edit.transitive_callers(function);
    for (entry, _) in lacking.into_iter().filter(|(_, start)| callers.contains(start)) {
        edit.push_operands(entry, &[variable.0]);
    }
}

impl Transformation for ReplaceConstantWithUniform {
    type Plan = UniformLoad;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id_for_access_chain, self.fresh_id_for_load].into()
    }

    fn check(&self, state: &State) -> Result<UniformLoad, Rejection> {
        let ir = &state.ir;
        let site = state.resolve_use(&self.id_use_descriptor)?;
        let absent = Default::default();
        let descriptor = self.uniform_descriptor.as_ref().unwrap_or(&absent);
        let fact = state.facts.uniforms().iter().find(|fact| fact.descriptor == *descriptor);
        let fact = fact.filter(|fact| {
            ir.type_of(site.id) == Some(fact.ty) && ir.constant_words(site.id) == Some(&fact.words)
        });
        let fact = fact.ok_or("the uniform is not known to hold that constant")?;
        let at = place_for_new_value(state, site)?;
        require_room_in_interfaces(ir)?;
        let declared = || {
            let pointer_type = plain_pointer_type(ir, StorageClass::Uniform, fact.ty)?;
            let int = ir.int_type(32, true)?;
            let indexes = descriptor
                .index
                .iter()
                .map(|&index| ir.find_declaration(Op::Constant, int, &[index]));
            let chain = [Some(fact.variable)].into_iter().chain(indexes).collect::<Option<_>>()?;
            Some(UniformLoad { site, at, ty: fact.ty, pointer_type, chain })
        };
        Ok(declared().ok_or("the access chain lacks a type or constant")?)
    }

    fn hazards(&self, plan: &UniformLoad, state: &State, found: &mut Hazards) {
        flag_equal_value(state, plan.site, None, found);
        if state.is_dead_inst(plan.at) {
            return;
        }
        let is_marked = |kind: Decoration| is_marked(&state.ir, &plan.chain, kind);
        found.flag(
            plan.chain[1..].iter().any(|&index| state.is_irrelevant(index)),
            "the outcome would depend on an irrelevant id",
        );
        found.flag(
            is_marked(Decoration::BufferBlock) && !is_marked(Decoration::NonWritable),
            "the buffer may be written",
        );
        found.flag(is_marked(Decoration::RelaxedPrecision), "precision may be lost");
        let function = state.ir.enclosing_function(plan.at);
        found.flag(
            function.is_some_and(|function| breaks_promise(&state.ir, function, false)),
            "a function is declared Pure or Const",
        );
    }

    fn apply(&self, plan: UniformLoad, edit: &mut Edit) {
        let UniformLoad { site, at, ty, pointer_type, chain } = plan;
        let pointer = self.fresh_id_for_access_chain;
        let load = self.fresh_id_for_load;
        edit.value_before(at, Op::AccessChain, pointer_type, pointer, Id::words(&chain));
        edit.value_before(at, Op::Load, ty, load, &[pointer]);
        edit.set_operand(site.user, site.index, load);
        list_in_interfaces(edit, chain[0], at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn load(case: &Case, place: &str, index: usize) -> ReplaceConstantWithUniform {
        ReplaceConstantWithUniform {
            id_use_descriptor: case.operand(place, index),
            uniform_descriptor: Some(case.state.facts.uniforms()[0].descriptor.clone()),
            fresh_id_for_access_chain: 100,
            fresh_id_for_load: 101,
        }
    }

    const BLOCK: &str = "OpDecorate %block Block";
    const NEEDS: &str = "; needs %ptr_Uniform_int %int_0";

    fn shader(lines: &[&str]) -> Case {
        let fragment = "OpMemberDecorate %block 0 Offset 0
             OpDecorate %uniform DescriptorSet 0
             OpDecorate %uniform Binding 0
             %block = OpTypeStruct %int
             %pair = OpTypeStruct %int %int
             %uniform = OpVariable %ptr_Uniform_block Uniform
             %entry = OpLabel
             %var = OpVariable %ptr_Function_pair Function
             %sum = OpIAdd %int %int_1 %int_2
             %member = OpAccessChain %ptr_Function_int %var %int_1
             OpSelectionMerge %merge None
             OpSwitch %int_1 %merge
             %merge = OpLabel
             OpReturn";
        Case::new(&[lines, &[fragment]].concat().join("\n")).uniform(0, &[0], &[1])
    }

    #[test]
    fn loads_the_value() {
        let case = shader(&[BLOCK, NEEDS]);
        case.clone().applies("example", load(&case, "sum", 0));
        case.clone().applies("selector", load(&case, "entry/Switch", 0));
        let mut case = shader(&["; Version: 1.4", BLOCK, NEEDS]);
        case.applies("interface", load(&case, "sum", 0));
    }

    #[test]
    fn rejections() {
        let case = shader(&[BLOCK]);
        case.rejects(load(&case, "sum", 1), "the uniform is not known to hold that constant");
        case.rejects(load(&case, "member", 1), "the operand must be a constant or a declaration");
        case.rejects(load(&case, "sum", 0), "the access chain lacks a type or constant");
    }

    #[test]
    fn hazards() {
        let hazard = |case: Case, reason| case.hazard(load(&case, "sum", 0), reason);
        let buffer = "OpDecorate %block BufferBlock";
        hazard(shader(&[buffer, NEEDS]), "the buffer may be written");
        hazard(
            shader(&[BLOCK, NEEDS, "OpMemberDecorate %block 0 RelaxedPrecision"]),
            "precision may be lost",
        );
        hazard(
            shader(&[BLOCK, NEEDS]).irrelevant("int_0"),
            "the outcome would depend on an irrelevant id",
        );
        let mut case = shader(&[buffer, NEEDS, "OpMemberDecorate %block 0 NonWritable"]);
        case.step(load(&case, "sum", 0));
    }

    #[test]
    fn a_const_function_reads_no_uniform() {
        let mut case = shader(&[BLOCK, NEEDS]);
        let main = case.state.ir.def(Id(case.id("main"))).unwrap();
        case.state.ir.set_operand(main, 0, spirv_ir::spirv::FunctionControl::CONST.bits());
        case.hazard(load(&case, "sum", 0), "a function is declared Pure or Const");
    }

    #[test]
    fn a_full_interface_takes_no_uniform() {
        let case = shader(&["; Version: 1.4", BLOCK, NEEDS]).with_full_interface();
        case.rejects(load(&case, "sum", 0), "an entry point cannot list more variables");
    }
}
