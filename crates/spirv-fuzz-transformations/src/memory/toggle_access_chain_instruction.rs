//! Turns an `OpAccessChain` into an `OpInBoundsAccessChain`, or the reverse.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::ToggleAccessChainInstruction;
use spirv_ir::Effects;
use spirv_ir::spirv::StorageClass;

use super::pointers::{accesses, is_in_bounds, stays_in_bounds};
use crate::prelude::*;

/// How far after a chain its first access is looked for.
const LOOKAHEAD: usize = 16;

/// Whether the shader always goes on to follow the pointer, in memory that no robustness feature
/// guards. Then it was undefined already for the pointer to be out of bounds.
fn is_always_followed(ir: &Module, chain: Inst) -> bool {
    use StorageClass::{Function, Private, Workgroup};
    let pointer = ir.result(chain);
    matches!(ir.value_pointer(pointer), Some((Function | Private | Workgroup, _)))
        && ir
            .insts_from(chain)
            .take(LOOKAHEAD)
            .take_while(|&inst| !ir.effects(inst).contains(Effects::OBSERVABLE))
            .any(|inst| accesses(ir, inst, pointer))
}

impl Transformation for ToggleAccessChainInstruction {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let (chain, _) = state.resolve(&self.instruction_descriptor)?;
        require!(state.ir.op(chain).is_access_chain(), "the instruction is not an access chain");
        Ok(chain)
    }

    fn hazards(&self, &chain: &Inst, state: &State, found: &mut Hazards) {
        let is_safe = state.ir.op(chain) == Op::InBoundsAccessChain
            || state.is_dead_inst(chain)
            || (stays_in_bounds(state, chain) && is_in_bounds(state, state.ir.operand(chain, 0)))
            || is_always_followed(&state.ir, chain);
        found.flag(!is_safe, "an index may be out of bounds");
    }

    fn apply(&self, chain: Inst, edit: &mut Edit) {
        let is_plain = edit.op(chain) == Op::AccessChain;
        let op = if is_plain { Op::InBoundsAccessChain } else { Op::AccessChain };
        let operands: SmallVec<[u32; 8]> = edit.operands(chain).into();
        edit.rewrite(chain, op, &operands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn toggle(case: &Case, chain: &str) -> ToggleAccessChainInstruction {
        ToggleAccessChainInstruction { instruction_descriptor: case.at(chain) }
    }

    #[test]
    fn only_a_true_promise_is_made() {
        let mut case = shader(
            &format!("{TABLE}\n{BUFFER}"),
            "%constant = OpAccessChain %ptr_Private_int %table %int_3
             %promised = OpInBoundsAccessChain %ptr_Private_int %table %any
             %unused = OpAccessChain %ptr_Private_int %table %any
             %followed = OpAccessChain %ptr_Private_int %table %any
             %robust = OpAccessChain %ptr_StorageBuffer_int %buffer %int_1 %int_3
             %value = OpLoad %int %robust
             OpStore %followed %value",
        );
        case.applies("example", toggle(&case, "constant"));
        case.applies("back", toggle(&case, "promised"));
        case.step(toggle(&case, "followed"));
        case.hazard(toggle(&case, "unused"), "an index may be out of bounds");
        case.hazard(toggle(&case, "robust"), "an index may be out of bounds");
        case.rejects(toggle(&case, "value"), "the instruction is not an access chain");
    }

    #[test]
    fn the_base_must_be_in_bounds_too() {
        let mut case = shader(
            ROWS[0],
            &format!(
                "{}
                 %stray = OpAccessChain %ptr_Private_int %row %int_1
                 %safe = OpAccessChain %ptr_Private_int %inside %int_1",
                ROWS[1]
            ),
        );
        case.hazard(toggle(&case, "stray"), "an index may be out of bounds");
        case.step(toggle(&case, "safe"));
        let case = null_argument();
        case.hazard(toggle(&case, "same"), "an index may be out of bounds");
    }
}
