//! Moves the test at the top of a loop to its bottom. A copy of the test decides whether the loop runs.

use spirv_fuzz_proto::steps::RotateLoop;

use super::body::{Body, copy, last_of};
use super::loops::{Loop, take_condition};
use crate::prelude::*;
use crate::storage::{demote_phis, require_demotable};

pub(crate) struct Rotation {
    whole: Loop,
    /// The blocks from the header to the branch that may leave.
    test: Vec<Block>,
    /// Where that goes otherwise.
    start: Block,
}

/// The `test` and the `start` of a [`Rotation`].
fn find_test(ir: &Module, whole: &Loop) -> Option<(Vec<Block>, Block)> {
    let follows = |&block: &Block| {
        let is_plain = |&next: &Block| {
            !ir.is_header(next)
                && !ir.is_merge_or_continue(next)
                && ir.predecessors(next).len() == 1
        };
        ir.jump_target(block).filter(is_plain)
    };
    let test: Vec<Block> = std::iter::successors(Some(whole.blocks[0]), follows).collect();
    let last = *test.last()?;
    let start = match ir.successors(last).collect::<Vec<Block>>()[..] {
        [first, second] if first == whole.merge && second != whole.merge => second,
        [first, second] if first != whole.merge && second == whole.merge => first,
        _ => return None,
    };
    let is_fit = ir.op(ir.terminator(last)) == Op::BranchConditional
        && ir.jump_target(whole.latch).is_some()
        && !test.contains(&whole.latch);
    is_fit.then_some((test, start))
}

impl Transformation for RotateLoop {
    type Plan = Rotation;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Rotation, Rejection> {
        let whole = Loop::new(state, self.header_id)?;
        let (test, start) =
            find_test(&state.ir, &whole).ok_or("the loop is not tested at its top")?;
        Body::of(&state.ir, &test).require_spillable(state)?;
        require_demotable(state, &[start])?;
        Ok(Rotation { whole, test, start })
    }

    fn hazards(&self, plan: &Rotation, state: &State, found: &mut Hazards) {
        plan.whole.body.flag_convergent(state, found);
    }

    /// Both tests are copies. A value of the old one would be a trip ahead of its synonyms.
    fn apply(&self, Rotation { whole, mut test, start }: Rotation, edit: &mut Edit) {
        demote_phis(edit, &[start]);
        let open = whole.open(edit);
        test[0] = open.blocks[0];
        Body::of(edit, &test).spill(edit);
        let guard = copy(edit, &test, open.header);
        let bottom = copy(edit, &test, open.end);
        edit.redirect(open.header, test[0], start);
        edit.redirect(open.latch, open.header, bottom[0]);
        edit.at_end(open.before).branch(guard[0]);

        let guard_end = last_of(&guard);
        let bottom_end = last_of(&bottom);
        let mut code = edit.code();
        let repeats = take_condition(&mut code, bottom_end, start);
        code.branch_if(repeats, open.header, open.end);
        let runs = take_condition(&mut code, guard_end, start);
        open.enter_if(edit, guard_end, runs);

        for block in test {
            delete_block(edit, block);
        }
    }
}

/// Removes a block together with the names and decorations of all that it defines.
fn delete_block(edit: &mut Edit, block: Block) {
    let label = edit.label_inst(block);
    for inst in edit.insts(block).chain([label]).collect::<Vec<Inst>>() {
        let result = edit.result(inst);
        edit.strip_annotations(result);
    }
    edit.remove_block(block);
}
