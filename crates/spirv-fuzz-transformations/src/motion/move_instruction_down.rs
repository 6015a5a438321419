//! Swaps an instruction with the next one, if neither depends on the other.

use spirv_fuzz_proto::steps::MoveInstructionDown;

use super::access::{Access, Class, classify};
use crate::prelude::*;
use crate::rules::pointers::root_pointer;

pub(crate) struct Swap {
    first: Inst,
    second: Inst,
    /// What they do to memory, if both use it.
    accesses: Option<[Access; 2]>,
}

impl Transformation for MoveInstructionDown {
    type Plan = Swap;

    fn check(&self, state: &State) -> Result<Swap, Rejection> {
        let ir = &state.ir;
        let (first, _) = state.resolve(&self.instruction)?;
        let class = classify(ir, first).ok_or("that kind of instruction does not move")?;
        let second = ir
            .next(first)
            .filter(|&second| ir.next(second).is_some_and(|at| ir.can_insert_before(at)))
            .ok_or("the instruction is as low as it can go")?;
        require!(
            ir.id_operands(second).all(|(_, id)| id != ir.result(first)),
            "the next instruction uses the result"
        );
        let accesses = match (class, classify(ir, second)) {
            (Class::Pure, _) | (_, Some(Class::Pure)) => None,
            (Class::Memory(a), Some(Class::Memory(b))) if commute(state, a, b) => Some([a, b]),
            _ => return Err("the order of the instructions may matter".into()),
        };
        Ok(Swap { first, second, accesses })
    }

    fn hazards(&self, swap: &Swap, state: &State, found: &mut Hazards) {
        let Some([a, b]) = swap.accesses else { return };
        let ir = &state.ir;
        found.flag(
            a.is_shared(ir) && b.is_shared(ir) && (a.is_ordered(state) || b.is_ordered(state)),
            "an atomic or volatile access would be reordered",
        );
        found.flag(!are_independent(state, a.written, b.written), "two writes would be reordered");
        let loses_first_write = a.written.zip(b.read).is_some_and(|(written, read)| {
            let roots = root_pointer(ir, written).zip(root_pointer(ir, read));
            roots.is_none_or(|(first, second)| first == second)
                && !state.is_dead_inst(a.inst)
                && !state.is_pointee_known_defined(read, a.inst)
        });
        found.flag(loses_first_write, "a read would come before the first write");
    }

    fn apply(&self, Swap { first, second, .. }: Swap, edit: &mut Edit) {
        edit.move_inst(first, Position::After(second));
    }
}

/// Whether one of two accesses is absent, or is to memory that does not matter.
fn are_independent(state: &State, first: Option<Id>, second: Option<Id>) -> bool {
    [first, second].iter().any(|id| id.is_none_or(|id| state.facts.has_irrelevant_pointee(id)))
}

fn commute(state: &State, a: Access, b: Access) -> bool {
    let both_write = a.written.is_some() && b.written.is_some();
    let any_reads = a.read.is_some() || b.read.is_some();
    (both_write && are_independent(state, a.written, b.written))
        || (any_reads
            && are_independent(state, a.read, b.written)
            && are_independent(state, a.written, b.read))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const VARIABLES: &str = "top: %junk = OpVariable %ptr_Private_float Private %float_0;
    %unset = OpVariable %ptr_Private_float Private; %v = OpVariable %ptr_Private_float Private";
    const CELLS: &str =
        "entry: %p = OpAccessChain %cell %a %int_0; %q = OpAccessChain %cell %b %int_0";

    /// A module with this code, and the step that moves its first instruction.
    fn lower(code: &str) -> (Case, MoveInstructionDown) {
        let case = fill(LINE, &[VARIABLES, BUFFERS, CELLS, &format!("next: {code}")])
            .irrelevant_pointee("junk unset");
        let first = case.state.ir.first_inst(case.state.block(case.id("next")).unwrap());
        let instruction = crate::rules::descriptors::describe(&case.state.ir, first);
        (case, MoveInstructionDown { instruction })
    }

    #[test]
    fn independent_instructions_swap() {
        let (mut case, step) = lower("%x = OpIAdd %int %int_1 %int_2; OpStore %v %float_1");
        case.applies("example", step);
        for code in [
            "OpMemoryBarrier %uint_1 %uint_72; %x = OpExtInst %float %glsl Sin %float_1",
            "%x = OpLoad %float %p; %y = OpLoad %float %q",
            "%x = OpLoad %float %p Volatile; %y = OpLoad %float %v",
            "OpStore %junk %float_1; OpStore %v %float_1",
            "OpStore %junk %float_1; %x = OpLoad %float %junk",
        ] {
            let (mut case, step) = lower(code);
            case.step(step);
        }
    }

    #[test]
    fn rejections() {
        for (code, reason) in [
            ("%x = OpDPdx %float %float_1; OpNop", "that kind of instruction does not move"),
            ("OpNop", "the instruction is as low as it can go"),
            (
                "%x = OpLoad %float %v; %y = OpFNegate %float %x",
                "the next instruction uses the result",
            ),
            (
                "%x = OpLoad %float %v; OpStore %p %float_1",
                "the order of the instructions may matter",
            ),
            (
                "OpStore %v %float_2; OpStore %p %float_1",
                "the order of the instructions may matter",
            ),
            (
                "OpMemoryBarrier %uint_1 %uint_72; %x = OpLoad %float %junk",
                "the order of the instructions may matter",
            ),
        ] {
            let (case, step) = lower(code);
            case.rejects(step, reason);
        }
    }

    #[test]
    fn hazards() {
        let ordered = "an atomic or volatile access would be reordered";
        for (code, reason) in [
            ("%x = OpAtomicLoad %float %p %uint_1 %uint_66; %y = OpLoad %float %q", ordered),
            ("%x = OpLoad %float %p; %y = OpLoad %float %q Volatile", ordered),
            ("%x = OpLoad %float %p; %y = OpLoad %float %q; OpDecorate %a Volatile", ordered),
            ("OpCopyMemory %v %junk; OpStore %v %float_1", "two writes would be reordered"),
            (
                "OpStore %unset %float_1; %x = OpLoad %float %unset",
                "a read would come before the first write",
            ),
        ] {
            let (case, step) = lower(code);
            case.hazard(step, reason);
        }
    }

    #[test]
    fn availability_and_visibility_order_accesses() {
        let model = "top: Version: 1.5; OpCapability Shader; OpCapability VulkanMemoryModel;
            OpMemoryModel Logical Vulkan; OpEntryPoint Fragment %main \"main\" %a %b;
            OpExecutionMode %main OriginUpperLeft";
        let reason = "an atomic or volatile access would be reordered";
        for (first, is_ordered) in [
            ("%x = OpLoad %float %p MakePointerVisible|NonPrivatePointer %uint_5", true),
            ("OpStore %p %float_1 MakePointerAvailable|NonPrivatePointer %uint_5", true),
            ("%x = OpLoad %float %p NonPrivatePointer", false),
        ] {
            let code = format!("next: {first}; %y = OpLoad %float %q");
            let mut case = fill(LINE, &[model, BUFFERS, CELLS, &code]).irrelevant_pointee("q");
            let place = if first.contains("OpLoad") { "x" } else { "next/Store" };
            let step = MoveInstructionDown { instruction: case.at(place) };
            if is_ordered { case.hazard(step, reason) } else { case.step(step) }
        }
    }

    #[test]
    fn a_volatile_buffer_is_known_through_a_parameter() {
        let text = format!(
            "{LINE}; %f = OpFunction %void None %takes; %given = OpFunctionParameter %cell;
            %start = OpLabel; %x = OpLoad %float %given; %y = OpLoad %float %given;
            OpReturn; OpFunctionEnd"
        );
        let call = "next: %call = OpFunctionCall %void %f %p";
        let with = |more: &str| {
            let types = format!("top: %takes = OpTypeFunction %void %cell; {more}");
            let case = fill(&text, &[&types, BUFFERS, CELLS, call]);
            (MoveInstructionDown { instruction: case.at("x") }, case)
        };
        let (step, case) = with("OpDecorate %a Volatile");
        case.hazard(step, "an atomic or volatile access would be reordered");
        let (step, mut case) = with("OpDecorate %b Volatile");
        case.step(step);
    }
}
