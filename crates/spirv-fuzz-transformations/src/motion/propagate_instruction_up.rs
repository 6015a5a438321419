//! Computes an instruction at the end of each predecessor of its block, and puts a phi of the
//! results in its place.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use spirv_fuzz_proto::steps::PropagateInstructionUp;
use spirv_ir::Contains;
use spirv_ir::spirv::Decoration;

use super::propagation::*;
use crate::prelude::*;
use crate::rules::lists::{IdMap, seconds};
use crate::rules::speculation::is_partial;

pub(crate) struct Hoist {
    block: Block,
    inst: Inst,
    /// Each predecessor with the id of its copy.
    copies: SmallVec<[(Block, Id); 4]>,
}

/// The instruction of a block that `propagate_instruction_up` would move.
pub fn first_hoistable(ir: &Module, block: Block) -> Option<Inst> {
    ir.insts(block).find(|&inst| {
        let ty = ir.result_type(inst);
        let is_ready =
            |id: Id| ir.defining_block(id) != Some(block) || ir.op_of(id) == Some(Op::Phi);
        is_propagatable(ir, inst)
            && ir.id_operands(inst).all(|(_, id)| is_ready(id))
            && ir.op_of(ty) != Some(Op::TypeSampledImage)
            && (!has_pointer_member(ir, ty) || has_variable_pointers(ir))
    })
}

/// Whether a type is a pointer, or reaches one through structs alone.
fn has_pointer_member(ir: &Module, ty: Id) -> bool {
    // Types share their parts, so each is looked at once.
    let (mut pending, mut met): (SmallVec<[Id; 8]>, _) = (smallvec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match ir.ty(ty) {
            Type::Pointer(..) => return true,
            Type::Struct(members) if ir.type_contains(ty, Contains::POINTER) && met.insert(ty) => {
                pending.extend_from_slice(members)
            }
            _ => {}
        }
    }
    false
}

impl Transformation for PropagateInstructionUp {
    type Plan = Hoist;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::default().and_if_needed(seconds(&self.predecessor_id_to_fresh_id))
    }

    fn check(&self, state: &State) -> Result<Hoist, Rejection> {
        let ir = &state.ir;
        let block = state.block(self.block_id)?;
        let predecessors = ir.distinct_predecessors(block);
        require!(!predecessors.is_empty(), "the block has no predecessor");
        let inst = first_hoistable(ir, block).ok_or("the block has nothing to propagate")?;
        let ids = IdMap::new(&self.predecessor_id_to_fresh_id);
        let copies: SmallVec<[(Block, Id); 4]> = predecessors
            .iter()
            .map(|&parent| Some((parent, ids.get(ir.label(parent))?)))
            .collect::<Option<_>>()
            .ok_or("a block has no id for its copy")?;
        require_fresh_copies(state, &ids, &predecessors, None)?;
        require!(can_become_phi(state, inst), "a phi cannot have that value");
        // Nothing but the layout relates an unreachable block to the definitions that it uses.
        let comes_too_late = |parent: Block| {
            let operands = ir.id_operands(inst).map(|(_, id)| value_from(ir, id, block, parent));
            let mut homes = operands.filter_map(|id| ir.defining_block(id));
            homes.any(|home| ir.block_rank(home) > ir.block_rank(parent))
        };
        require!(
            !predecessors.into_iter().any(comes_too_late),
            "a use would come before its definition"
        );
        Ok(Hoist { block, inst, copies })
    }

    fn hazards(
        &self,
        &Hoist { block, inst, ref copies }: &Hoist,
        state: &State,
        found: &mut Hazards,
    ) {
        use Decoration::{NoSignedWrap, NoUnsignedWrap, RelaxedPrecision};
        let ir = &state.ir;
        if is_partial(state, inst) && copies.iter().any(|copy| !state.is_dead(copy.0)) {
            let may_go_elsewhere = |&(parent, _): &(Block, Id)| {
                !state.is_dead(parent) && ir.successors(parent).any(|to| to != block)
            };
            // A callee can end the invocation.
            let mut earlier = ir.insts(block).take_while(|&other| other != inst);
            found.flag(
                copies.iter().any(may_go_elsewhere)
                    || earlier.any(|other| ir.callee(other).is_some()),
                "a partial instruction would leave its guard",
            );
        }
        let mut decorations = ir.decorations(ir.result(inst));
        found.flag(
            decorations
                .any(|lost| !matches!(lost.kind, RelaxedPrecision | NoSignedWrap | NoUnsignedWrap)),
            "a decoration that matters would be lost",
        );
        let defs = ir.id_operands(inst).filter_map(|(_, id)| ir.def(id));
        for phi in defs.filter(|&def| ir.block_of(def) == Some(block)) {
            copies.iter().for_each(|copy| state.flag_bypassed_phi(phi, copy.0, found));
        }
        flag_phi(state, inst, found);
    }

    fn apply(&self, Hoist { block, inst, copies }: Hoist, edit: &mut Edit) {
        let ty = edit.result_type(inst);
        let result = edit.result(inst);
        let mut pairs: SmallVec<[u32; 8]> = SmallVec::new();
        for (parent, id) in copies {
            let at = Position::Before(edit.last_insertion_point(parent));
            let operands =
                edit.id_operands(inst).map(|(_, old)| (old, value_from(edit, old, block, parent)));
            let renames: SmallVec<[(Id, Id); 8]> = operands.chain([(result, id)]).collect();
            edit.copy_inst(inst, at, |old| {
                renames.iter().find(|rename| rename.0 == old).map_or(old, |rename| rename.1)
            });
            pairs.extend([id.0, edit.label(parent).0]);
        }
        edit.delete(inst);
        edit.insert(Position::Start(block), Op::Phi, ty, result, &pairs);
    }
}

/// What `id` stands for in `block` when control comes from `parent`.
fn value_from(ir: &Module, id: Id, block: Block, parent: Block) -> Id {
    let phi = ir.def(id).filter(|&def| ir.block_of(def) == Some(block));
    phi.and_then(|phi| ir.phi_value(phi, parent)).unwrap_or(id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const GUARD: &str = "a partial instruction would leave its guard";

    fn hoist(case: &Case, block: &str, ids: &str) -> PropagateInstructionUp {
        PropagateInstructionUp {
            block_id: case.id(block),
            predecessor_id_to_fresh_id: case.pairs(ids),
        }
    }

    #[test]
    fn each_copy_gets_its_value_of_a_phi() {
        let code = "merge: %x = OpPhi %int %int_1 %then %int_2 %else; %y = OpSDiv %int %int_2 %x";
        let mut case = fill(DIAMOND, &[code]);
        case.rejects(hoist(&case, "entry", ""), "the block has no predecessor");
        case.rejects(hoist(&case, "then", "entry:100"), "the block has nothing to propagate");
        case.rejects(hoist(&case, "merge", "then:100"), "a block has no id for its copy");
        case.rejects(
            hoist(&case, "merge", "then:100 else:101 entry:101"),
            "the fresh ids are not distinct",
        );
        let step = hoist(&case, "merge", "then:100 else:101");
        let loose = case.clone().irrelevant("int_1");
        loose.hazard(step.clone(), "an irrelevant value would replace a relevant phi");
        loose.dead("then").step(step);
        case.applies("example", hoist(&case, "merge", "then:100 else:101 entry:0"));
    }

    #[test]
    fn a_loop_carries_the_result() {
        let code = "header: %i = OpPhi %int %int_1 %entry %j %latch; %j = OpIAdd %int %i %int_2";
        let mut case = fill(LOOP, &[code]);
        case.applies("loop", hoist(&case, "header", "entry:100 latch:101"));
    }

    #[test]
    fn partial_instructions_stay_guarded() {
        let arm = |code: &str| {
            fill(DIAMOND, &["top: %zeros = OpConstantNull %v2int", &format!("then: %x = {code}")])
        };
        for code in [
            "OpSDiv %int %int_1 %int_0",
            "OpSMod %int %int_1 %int_n1",
            "OpConvertFToS %int %float_1",
            "OpVectorExtractDynamic %int %zeros %int_2",
        ] {
            let case = arm(code);
            case.hazard(hoist(&case, "then", "entry:100"), GUARD);
        }
        let mut case = arm("OpSDiv %int %int_1 %int_2");
        let step = hoist(&case, "then", "entry:100");
        case.clone().irrelevant("int_2").hazard(step.clone(), GUARD);
        case.step(step);
        let text = format!(
            "{LINE}; %f = OpFunction %void None %fn; %start = OpLabel; OpKill; OpFunctionEnd"
        );
        let case =
            fill(&text, &["next: %call = OpFunctionCall %void %f; %x = OpSDiv %int %int_1 %int_0"]);
        case.hazard(hoist(&case, "next", "entry:100"), GUARD);
    }

    #[test]
    fn decorations_are_lost() {
        let sum = "next: %x = OpFAdd %float %float_1 %float_1";
        let case = fill(LINE, &[sum, "top: OpDecorate %x NoContraction"]);
        case.hazard(hoist(&case, "next", "entry:100"), "a decoration that matters would be lost");
        let mut case = fill(LINE, &[sum, "top: OpDecorate %x RelaxedPrecision"]);
        case.applies("relaxed", hoist(&case, "next", "entry:100"));
    }

    #[test]
    fn the_phi_must_be_valid() {
        let sampler = "top: %sampler = OpTypeSampler; %var = OpVariable %ptr_UniformConstant_sampler UniformConstant";
        let case = fill(
            LINE,
            &[sampler, "entry: %s = OpLoad %sampler %var", "next: %x = OpCopyObject %sampler %s"],
        );
        case.rejects(hoist(&case, "next", "entry:100"), "a phi cannot have that value");
        let mut case = fill(LINE, &[BUFFERS, "next: %x = OpAccessChain %cell %a %int_0"]);
        case.step(hoist(&case, "next", "entry:100"));
        // These need the validator's relaxed rules for pointers, or the user not to ask for a length.
        for code in [
            "OpAccessChain %cell %a %int_1 %int_0 %int_0",
            "OpAccessChain %ptr_StorageBuffer_floats %a %int_2",
            "OpCopyObject %ptr_Private_int %own",
        ] {
            let own = "top: %own = OpVariable %ptr_Private_int Private";
            let case = fill(LINE, &[BUFFERS, own, &format!("next: %x = {code}")]);
            let hazards = case.state.check(&hoist(&case, "next", "entry:100").into()).unwrap();
            assert_eq!(hazards.reasons(), ["the pointer is not fit for a phi"]);
        }
    }

    #[test]
    fn an_unreachable_predecessor_must_follow_the_operands() {
        let text = "%entry = OpLabel; OpBranch %middle
        %lost = OpLabel; OpBranch %last
        %middle = OpLabel; %x = OpCopyObject %int %int_1; OpBranch %last
        %last = OpLabel; %y = OpCopyObject %int %x; OpReturn";
        let case = fill(text, &[]);
        case.rejects(
            hoist(&case, "last", "lost:100 middle:101"),
            "a use would come before its definition",
        );
    }

    #[test]
    fn the_length_of_a_buffer_that_may_be_unbound_stays_guarded() {
        let table = "top: %two = OpTypeArray %block %int_2;
            %table = OpVariable %ptr_StorageBuffer_two StorageBuffer";
        let chosen = "entry: %chosen = OpAccessChain %ptr_StorageBuffer_block %table %int_1";
        let length_of = |buffer: &str| {
            let code = format!("then: %x = OpArrayLength %uint {buffer} 2");
            fill(DIAMOND, &[table, BUFFERS, chosen, &code])
        };
        let case = length_of("%chosen");
        case.hazard(hoist(&case, "then", "entry:100"), GUARD);
        let mut case = length_of("%a");
        case.step(hoist(&case, "then", "entry:100"));
    }

    #[test]
    fn structs_that_share_their_members_are_examined_once() {
        let mut text = "; Version: 1.5
            OpCapability Shader
            OpCapability PhysicalStorageBufferAddresses
            OpMemoryModel PhysicalStorageBuffer64 GLSL450
            %int = OpTypeInt 32 1
            %one = OpConstant %int 1
            %address = OpTypePointer PhysicalStorageBuffer %int
            %level0 = OpTypeArray %address %one\n"
            .to_owned();
        for inner in 0..60 {
            text += &format!("%level{} = OpTypeStruct %level{inner} %level{inner}\n", inner + 1);
        }
        // Khronos's validator takes exponential time on this, so the harness is not used.
        let (ir, names) = Module::assemble_with(&text, spirv_ir::Version(1, 5)).unwrap();
        assert!(!has_pointer_member(&ir, names.id("level60").unwrap()));
    }

    #[test]
    fn a_promise_to_be_in_bounds_stays_behind_the_test_of_its_base() {
        let chain = |op: &str, base: &str| {
            let rows = "entry: %row = OpAccessChain %cell %a %int_2 %int_9;
                %first = OpAccessChain %cell %a %int_0";
            fill(DIAMOND, &[BUFFERS, rows, &format!("then: %x = {op} %cell {base}")])
        };
        let case = chain("OpInBoundsAccessChain", "%row");
        case.hazard(hoist(&case, "then", "entry:100"), GUARD);
        for mut case in [chain("OpAccessChain", "%row"), chain("OpInBoundsAccessChain", "%first")] {
            case.step(hoist(&case, "then", "entry:100"));
        }
    }
}
