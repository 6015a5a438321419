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
