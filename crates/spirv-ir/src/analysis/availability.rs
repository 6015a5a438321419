//! Where a value may be used, and where an instruction may go.

use spirv::Op;

use crate::{Block, Id, Inst, Module, OpInfo, Parent, Section};

impl Module {
    /// Whether a new instruction before `at` could use the value `id`.
    ///
    /// Globals are always available, and so are the parameters and variables of the function.
    /// Any other definition must be reachable and dominate `at`, which must be reachable too.
    #[inline]
    pub fn is_available_before(&self, id: Id, at: Inst) -> bool {
        let Some(def) = self.def(id).filter(|&def| def != at) else { return false };
        match (self.parent(def), self.block_of(at)) {
            (Parent::Block(home), Some(block)) if self.is_reachable(block) => {
                if home == block {
                    self.rank(def) < self.rank(at)
                } else {
                    self.dominates(home, block)
                }
            }
            (Parent::Block(home), Some(block)) => {
                self.op(def) == Op::Variable && self.function_of(home) == self.function_of(block)
            }
            (_, Some(block)) => self.is_available_throughout(def, block),
            (_, None) => false,
        }
    }

    /// Whether operand `index` of `user` could be the value `id`. For a phi, that is judged at
    /// the end of the paired parent. Nothing defined in a block is available in an unreachable one.
    pub fn is_available_at_use(&self, id: Id, user: Inst, index: usize) -> bool {
        let Some((def, block)) = self.def(id).filter(|&def| def != user).zip(self.block_of(user))
        else {
            return false;
        };
        match self.block_of(def) {
            None => self.is_available_throughout(def, block),
            Some(_) if !self.is_reachable(block) => false,
            Some(home) if self.op(user) == Op::Phi => self
                .block(self.operand(user, index + 1))
                .is_some_and(|parent| self.dominates(home, parent)),
            Some(_) => self.inst_dominates(def, user),
        }
    }

    #[inline]
    fn is_available_throughout(&self, def: Inst, block: Block) -> bool {
        match self.parent(def) {
            Parent::Parameters(function) => function == self.function_of(block),
            parent => parent == Parent::Section(Section::Globals),
        }
    }

    /// Where a new instruction goes to compute operand `index` of `user`: before the user or
    /// its merge instruction, or for a phi at the end of the paired parent.
    pub fn insertion_point_for_use(&self, user: Inst, index: usize) -> Option<Inst> {
        if self.op(user) == Op::Phi {
            return Some(self.last_insertion_point(self.block(self.operand(user, index + 1))?));
        }
        let merge = self.previous(user).filter(|&previous| self.op(previous).is_merge());
        Some(merge.unwrap_or(user)).filter(|&at| self.can_insert_before(at))
    }

    /// Whether an ordinary instruction, neither a phi nor a variable, may go before `at`.
    #[inline]
    pub fn can_insert_before(&self, at: Inst) -> bool {
        if self.block_of(at).is_none() || self.op(at) == Op::Label {
            return false;
        }
        // OpenCL debug information may stand among the variables.
        let mut real = self.insts_from(at).skip_while(|&inst| self.is_debug_info(inst));
        !real.next().is_some_and(|inst| self.op(inst).is_block_prologue())
            && !self.previous(at).is_some_and(|previous| self.op(previous).is_merge())
    }
}
