//! Instructions whose behaviour depends on which invocations run them together.

use rustc_hash::FxHashSet;
use spirv_ir::{Effects, Function};

use crate::prelude::*;

#[doc(hidden)]
impl State {
    /// Whether any of these instructions, or of the functions that they call, is a derivative, a
    /// barrier, a subgroup operation or the like. Those in dead blocks do not count.
    pub fn any_convergent(&self, insts: impl IntoIterator<Item = Inst>) -> bool {
        let mut met: FxHashSet<Function> = FxHashSet::default();
        let mut pending: Vec<Function> = Vec::new();
        let mut is_convergent = |inst: Inst, pending: &mut Vec<Function>| {
            if let Some(callee) = self.ir.callee(inst) {
                pending.extend(
                    Some(callee).filter(|&callee| !self.is_dead_inst(inst) && met.insert(callee)),
                );
                return false;
            }
            self.ir.effects(inst).contains(Effects::CONVERGENT) && !self.is_dead_inst(inst)
        };
        let mut found = insts.into_iter().any(|inst| is_convergent(inst, &mut pending));
        while let Some(function) = pending.pop().filter(|_| !found) {
            found = self.ir.body(function).any(|inst| is_convergent(inst, &mut pending));
        }
        found
    }
}
