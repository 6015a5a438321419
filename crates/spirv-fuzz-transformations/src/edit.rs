//! The access that `apply` has: the editor of the module, and the recording of facts.

use std::ops::{Deref, DerefMut};

use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::{FactLearned, IdRange};
use spirv_ir::spirv::{Op, StorageClass};
use spirv_ir::{Block, Builder, Id, Inst, Module, Position, Section, Version};

use crate::State;
use crate::donation::Trust;
use crate::fresh::{StepIds, Supply};

/// It dereferences to the module. A fact that is refused is dropped, as in the reference.
pub(crate) struct Edit<'a> {
    state: &'a mut State,
    supply: Supply,
}

/// What an extended kind writes code with.
pub(crate) type Code<'a> = Builder<'a, StepIds<'a>>;

impl<'a> Edit<'a> {
    pub(crate) fn new(state: &'a mut State, range: Option<IdRange>) -> Self {
        Edit { state, supply: range.map(Supply::new).unwrap_or_default() }
    }

    /// A builder that draws on the step's range of ids.
    pub(crate) fn code(&mut self) -> Code<'_> {
        let State { ir, overflow, facts, .. } = &mut *self.state;
        Builder::with_ids(ir, StepIds { supply: &mut self.supply, overflow, facts })
    }

    /// [`Self::code`] in front of an instruction.
    pub(crate) fn before(&mut self, at: Inst) -> Code<'_> {
        let mut code = self.code();
        code.go_before(at);
        code
    }

    /// [`Self::code`] at the end of a block that has no terminator.
    pub(crate) fn at_end(&mut self, block: Block) -> Code<'_> {
        let mut code = self.code();
        code.go_to_end(block);
        code
    }

    /// Splits a block before `at`, and gives the second half.
    pub(crate) fn split_before(&mut self, at: Inst) -> Block {
        let is_dead = self.state.is_dead_inst(at);
        let label = self.code().new_id();
        let tail = self.split_block(at, label);
        if is_dead {
            self.mark_dead(tail);
        }
        tail
    }

    /// Makes a block's terminator name one label wherever it names another.
    pub(crate) fn redirect(&mut self, from: Block, old: Block, new: Block) {
        let terminator = self.terminator(from);
        let old = self.label(old);
        let new = self.label(new);
        self.rename_operands(terminator, |id| if id == old { new } else { id });
    }

    /// Hands the result id of `inst` to the value that `compute` gives, which must be that of a new
    /// instruction. That gets the old value under a new id, and `inst` goes if nothing uses that.
    pub(crate) fn recompute(&mut self, inst: Inst, compute: impl FnOnce(&mut Code, Id) -> Id) {
        let result = self.result(inst);
        let next = self.next(inst).expect("a terminator follows");
        let old = self.code().new_id();
        self.set_result(inst, old);
        let value = compute(&mut self.before(next), old);
        let last = self.def(value).expect("it was just computed");
        self.set_result(last, result);
        self.copy_location(inst, last);
        if self.uses(old).next().is_none() {
            self.remove(inst);
        }
    }

    pub(crate) fn assume(&mut self, learned: &FactLearned) {
        self.state.facts.add_learned(&self.state.ir, learned);
    }

    /// For a value that comes to be computed where it was not.
    pub(crate) fn forget(&mut self, id: Id) {
        self.state.facts.forget(id);
    }

    /// The state as edited so far.
    pub(crate) fn state(&self) -> &State {
        self.state
    }

    /// Draws an overflow id. `check` must have seen [`State::has_overflow_ids`].
    pub(crate) fn overflow_id(&mut self) -> Id {
        let next = self.state.overflow.as_mut().expect("the check saw that overflow ids exist");
        *next += 1;
        Id(*next - 1)
    }

    /// Inserts an instruction with a result before `at`, and gives that result.
    pub(crate) fn value_before(
        &mut self,
        at: Inst,
        op: Op,
        ty: Id,
        result: u32,
        operands: &[u32],
    ) -> Id {
        self.insert(Position::Before(at), op, ty, Id(result), operands);
        Id(result)
    }

    /// Appends a global variable and, from SPIR-V 1.4 on, lists it in every entry point.
    pub(crate) fn add_global_variable(
        &mut self,
        id: Id,
        pointer_type: Id,
        class: StorageClass,
        initializer: Option<Id>,
    ) {
        let operands = [class as u32, initializer.unwrap_or_default().0];
        self.append_global(
            Op::Variable,
            pointer_type,
            id,
            &operands[..1 + usize::from(initializer.is_some())],
        );
        if self.version() >= Version(1, 4) {
            for entry_point in self.section(Section::EntryPoints).collect::<Vec<Inst>>() {
                self.push_operands(entry_point, &[id.0]);
            }
        }
    }

    /// Adds a variable at the very start of a function's first block.
    pub(crate) fn add_local_variable(
        &mut self,
        id: Id,
        pointer_type: Id,
        entry: Block,
        initializer: Id,
    ) {
        let operands = [StorageClass::Function as u32, initializer.0];
        self.insert(Position::Start(entry), Op::Variable, pointer_type, id, &operands);
    }

    pub(crate) fn mark_dead(&mut self, block: Block) {
        self.state.facts.add_dead_block(&self.state.ir, self.state.ir.label(block));
    }

    /// Marks `block` dead if `source` is.
    pub(crate) fn inherit_deadness(&mut self, block: Block, source: Block) {
        if self.state.is_dead(source) {
            self.mark_dead(block);
        }
    }

    /// Records the fact as the reference does. The strict rules allow no new live call on it.
    pub(crate) fn mark_livesafe(&mut self, function: Id) {
        self.mark_livesafe_with(function, Trust::Unproven);
    }

    pub(crate) fn mark_livesafe_with(&mut self, function: Id, trust: Trust) {
        self.state.trust.insert(function, trust);
        self.state.facts.add_livesafe(&self.state.ir, function);
    }

    pub(crate) fn mark_irrelevant(&mut self, id: Id) {
        self.state.facts.add_irrelevant(&self.state.ir, id);
    }

    pub(crate) fn mark_irrelevant_pointee(&mut self, pointer: Id) {
        self.state.facts.add_irrelevant_pointee(&self.state.ir, pointer);
    }

    /// Marks the pointee of `pointer` irrelevant if that of `source` is.
    pub(crate) fn inherit_irrelevant_pointee(&mut self, pointer: Id, source: Id) {
        if self.state.facts.has_irrelevant_pointee(source) {
            self.mark_irrelevant_pointee(pointer);
        }
    }

    /// Takes ids or [`Data`]. The order of the sides can change what equations infer later.
    /// Nothing is recorded if either object is irrelevant.
    pub(crate) fn add_synonym<'d>(
        &mut self,
        first: impl Into<Data<'d>>,
        second: impl Into<Data<'d>>,
    ) {
        self.state.facts.add_synonym(&self.state.ir, first.into(), second.into());
    }

    pub(crate) fn add_equation(&mut self, result: Id, op: Op, operands: &[Id]) {
        self.state.facts.add_equation(&self.state.ir, result, op, operands);
    }

    pub(crate) fn close_synonyms(&mut self, class_limit: u32) {
        self.state.facts.close_synonyms(&self.state.ir, class_limit);
    }
}

impl Deref for Edit<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        &self.state.ir
    }
}

impl DerefMut for Edit<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        &mut self.state.ir
    }
}
