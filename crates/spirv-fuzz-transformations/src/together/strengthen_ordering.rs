//! Gives an atomic access or a barrier the widest scope and the strongest semantics that it may have.

use spirv_fuzz_proto::steps::StrengthenOrdering;
use spirv_ir::spirv::{MemorySemantics, Scope, StorageClass};

use super::{ALL_MEMORY, widest_scope};
use crate::prelude::*;

const ORDERS: MemorySemantics = MemorySemantics::ACQUIRE
    .union(MemorySemantics::RELEASE)
    .union(MemorySemantics::ACQUIRE_RELEASE)
    .union(MemorySemantics::SEQUENTIALLY_CONSISTENT);

pub(crate) struct Ordering {
    inst: Inst,
    /// The operand that is the memory scope. The semantics follow it.
    index: usize,
    scope: u32,
    semantics: u32,
}

fn stronger(state: &State, inst: Inst) -> Option<Ordering> {
    let ir = &state.ir;
    let op = ir.op(inst);
    let (index, class, wanted) = match op {
        Op::ControlBarrier if state.is_compute_only() => (1, StorageClass::Uniform, ALL_MEMORY),
        Op::MemoryBarrier if state.is_compute_only() => (0, StorageClass::Uniform, ALL_MEMORY),
        _ if op.is_within(Op::AtomicLoad, Op::AtomicXor) => {
            let (class, _) = ir.value_pointer(ir.operand(inst, 0))?;
            (1, class, order_of(op) | memory_of(class))
        }
        _ => return None,
    };
    let old_scope = ir.int_constant(ir.operand(inst, index))? as u32;
    let old_semantics = ir.int_constant(ir.operand(inst, index + 1))? as u32;
    let scope = if is_narrow(old_scope) { widest_scope(ir, class) as u32 } else { old_scope };
    let semantics = (old_semantics & !ORDERS.bits()) | wanted.bits();
    let is_weaker = old_semantics & MemorySemantics::SEQUENTIALLY_CONSISTENT.bits() == 0;
    let changes = scope != old_scope || semantics != old_semantics;
    (is_weaker && changes).then_some(Ordering { inst, index, scope, semantics })
}

/// Whether a scope reaches no further than a workgroup.
fn is_narrow(scope: u32) -> bool {
    matches!(Scope::from_u32(scope), Some(Scope::Invocation | Scope::Subgroup | Scope::Workgroup))
}

fn order_of(atomic: Op) -> MemorySemantics {
    match atomic {
        Op::AtomicLoad => MemorySemantics::ACQUIRE,
        Op::AtomicStore => MemorySemantics::RELEASE,
        _ => MemorySemantics::ACQUIRE_RELEASE,
    }
}

fn memory_of(class: StorageClass) -> MemorySemantics {
    match class {
        StorageClass::Workgroup => MemorySemantics::WORKGROUP_MEMORY,
        StorageClass::Image => MemorySemantics::IMAGE_MEMORY,
        _ => MemorySemantics::UNIFORM_MEMORY,
    }
}

impl Transformation for StrengthenOrdering {
    type Plan = Ordering;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Ordering, Rejection> {
        let (inst, _) = state.resolve(&self.instruction)?;
        Ok(stronger(state, inst).ok_or("the instruction has no weak ordering")?)
    }

    fn apply(&self, Ordering { inst, index, scope, semantics }: Ordering, edit: &mut Edit) {
        for (at, bits) in [(index, scope), (index + 1, semantics)] {
            let constant = edit.code().uint(bits);
            edit.set_operand(inst, at, constant.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    #[test]
    fn each_is_strengthened_once() {
        let mut case = Case::computing(
            "",
            "OpControlBarrier %uint_2 %uint_2 %uint_0
             OpAtomicStore %at_y %uint_4 %uint_0 %x
             %old = OpAtomicIAdd %int %at_y %uint_2 %uint_0 %y
             %r = OpAtomicLoad %int %at_y %uint_1 %uint_0",
        );
        let strengthen = |case: &Case, place: &str| StrengthenOrdering {
            instruction: case.at(place),
            fresh_ids: IDS,
        };
        case.applies("example", strengthen(&case, "old"));
        for place in ["x/ControlBarrier", "x/AtomicStore", "r"] {
            case.step(strengthen(&case, place));
            case.rejects(strengthen(&case, place), "the instruction has no weak ordering");
        }
    }
}
