//! Changes the hints on unrolling and peeling a loop, and may withdraw promises about its iterations.

use spirv_fuzz_proto::steps::SetLoopControl;
use spirv_ir::Version;
use spirv_ir::spirv::LoopControl as Control;

use crate::prelude::*;

/// The bits that state something about a loop. They can be cleared and never set.
pub const LOOP_PROMISES: Control = Control::DEPENDENCY_INFINITE
    .union(Control::DEPENDENCY_LENGTH)
    .union(Control::MIN_ITERATIONS)
    .union(Control::MAX_ITERATIONS)
    .union(Control::ITERATION_MULTIPLE);

const WITH_LITERAL: [Control; 4] = [
    Control::DEPENDENCY_LENGTH,
    Control::MIN_ITERATIONS,
    Control::MAX_ITERATIONS,
    Control::ITERATION_MULTIPLE,
];

/// The operand of `OpLoopMerge` that is the mask.
const MASK: usize = 2;

impl Transformation for SetLoopControl {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let ir = &state.ir;
        let merge = ir.defining_block(Id(self.block_id)).and_then(|block| ir.merge_inst(block));
        let merge = merge
            .filter(|&merge| ir.op(merge) == Op::LoopMerge)
            .ok_or("the block is not a loop header")?;
        let [old, new] =
            [ir.operand(merge, MASK).0, self.loop_control].map(Control::from_bits_retain);
        let counts = Control::PEEL_COUNT | Control::PARTIAL_COUNT;
        let hints = Control::UNROLL | Control::DONT_UNROLL | counts;
        require!(
            (hints | (old & LOOP_PROMISES)).contains(new),
            "the mask has a bit that cannot be added"
        );
        require!(
            !new.contains(Control::DONT_UNROLL) || !new.intersects(Control::UNROLL | counts),
            "the hints contradict each other"
        );
        require!(
            !new.intersects(counts) || ir.version() >= Version(1, 4),
            "peel and partial counts need SPIR-V 1.4"
        );
        require!(
            counts_of(self).iter().all(|&(bit, count)| new.contains(bit) || count == 0),
            "a count is given without its bit"
        );
        Ok(merge)
    }

    fn apply(&self, merge: Inst, edit: &mut Edit) {
        let [old, new] =
            [edit.operand(merge, MASK).0, self.loop_control].map(Control::from_bits_retain);
        // Literals follow the mask in the order of their bits.
        let old_bits = WITH_LITERAL.into_iter().filter(|&bit| old.contains(bit));
        let old_literals = old_bits.zip(edit.operands(merge)[MASK + 1..].iter().copied());
        let kept = old_literals.chain(counts_of(self)).filter(|&(bit, _)| new.contains(bit));
        let mut operands = edit.operands(merge)[..MASK].to_vec();
        operands.push(self.loop_control);
        operands.extend(kept.map(|(_, literal)| literal));
        edit.set_operands(merge, &operands);
    }
}

fn counts_of(message: &SetLoopControl) -> [(Control, u32); 2] {
    [(Control::PEEL_COUNT, message.peel_count), (Control::PARTIAL_COUNT, message.partial_count)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn looping(version: &str, control: &str) -> Case {
        Case::new(&format!(
            "; Version: {version}
             %entry = OpLabel
             OpBranch %header
             %header = OpLabel
             OpLoopMerge %merge %header {control}
             OpBranchConditional %false %header %merge
             %merge = OpLabel
             OpReturn"
        ))
    }

    fn set(case: &Case, control: Control) -> SetLoopControl {
        SetLoopControl {
            block_id: case.id("header"),
            loop_control: control.bits(),
            peel_count: 0,
            partial_count: 0,
        }
    }

    #[test]
    fn a_hint_changes() {
        let mut case = looping("1.3", "None");
        case.applies("example", set(&case, Control::UNROLL));
    }

    #[test]
    fn literals_follow_their_bits() {
        let mut case =
            looping("1.4", "DependencyLength|MinIterations|MaxIterations|PeelCount 2 1 8 3");
        let control = Control::DEPENDENCY_LENGTH | Control::MAX_ITERATIONS | Control::PARTIAL_COUNT;
        case.applies("literals", SetLoopControl { partial_count: 5, ..set(&case, control) });
    }

    #[test]
    fn rejections() {
        let case = looping("1.3", "None");
        case.rejects(
            set(&case, Control::DEPENDENCY_INFINITE),
            "the mask has a bit that cannot be added",
        );
        case.rejects(
            set(&case, Control::UNROLL | Control::DONT_UNROLL),
            "the hints contradict each other",
        );
        case.rejects(
            set(&case, Control::PEEL_COUNT | Control::DONT_UNROLL),
            "the hints contradict each other",
        );
        case.rejects(set(&case, Control::PEEL_COUNT), "peel and partial counts need SPIR-V 1.4");
        let plain = set(&case, Control::NONE);
        case.rejects(SetLoopControl { peel_count: 1, ..plain }, "a count is given without its bit");
        case.rejects(
            SetLoopControl { block_id: case.id("entry"), ..plain },
            "the block is not a loop header",
        );
    }
}
