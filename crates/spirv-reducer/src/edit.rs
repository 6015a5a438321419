//! The best case as reductions see it, and a copy of it that they change.

use rustc_hash::FxHashSet;
use spirv_interp::interface::Setup;
use spirv_ir::{Builder, Id, Inst, Module, OpInfo, Parent, Position, Section, Use};

use crate::queries::{has_constants, real_uses};
use crate::sweep;
use crate::trace::Trace;

/// A held value of more scalars than this costs more than most edits gain.
const MOST_HELD_SCALARS: usize = 4;

/// What is known of the best case.
pub(crate) struct View<'a> {
    pub module: &'a Module,
    pub setup: Option<&'a Setup>,
    pub trace: &'a Trace,
    /// See [`sweep::unused`].
    pub unused: &'a [Id],
    pub must_be_defined: bool,
    pub has_validator: bool,
}

/// A candidate in the making.
#[derive(Clone)]
pub(crate) struct Edit<'a> {
    pub module: Module,
    pub setup: Option<Setup>,
    pub before: &'a View<'a>,
    /// What stays although nothing uses it. Whatever else loses its last use is swept away.
    pub kept: FxHashSet<Id>,
}

impl<'a> Edit<'a> {
    pub(crate) fn new(before: &'a View<'a>) -> Edit<'a> {
        Edit {
            module: before.module.clone(),
            setup: before.setup.cloned(),
            kept: before.unused.iter().copied().collect(),
            before,
        }
    }

    pub(crate) fn builder(&mut self) -> Builder<'_> {
        Builder::new(&mut self.module)
    }

    /// An instruction of the best case, unless an earlier part of this edit has removed it.
    pub(crate) fn find(&self, inst: Inst) -> Option<Inst> {
        self.module.contains(inst).then_some(inst)
    }

    pub(crate) fn zero(&mut self, ty: Id) -> Option<Id> {
        has_constants(&self.module, ty).then(|| self.builder().zero(ty))
    }

    /// The constant that an id held first.
    pub(crate) fn held(&mut self, id: Id, ty: Id) -> Option<Id> {
        let scalars = self.before.trace.held(id).filter(|_| has_constants(&self.module, ty))?;
        if scalars.iter().all(|&bits| bits == 0) {
            return self.zero(ty);
        }
        // Members may have been dropped since the run, and then any numbers will do.
        let mut scalars = scalars.iter().copied().chain(std::iter::repeat(0));
        Some(self.builder().constant_of(ty, &mut scalars))
    }

    /// What takes the place of a value that is gone. Where the result matters, it changes least if
    /// that is what the value held.
    pub(crate) fn stand_in(&mut self, id: Id, ty: Id) -> Option<Id> {
        let is_small =
            self.before.trace.held(id).is_some_and(|held| held.len() <= MOST_HELD_SCALARS);
        if self.before.must_be_defined && is_small { self.held(id, ty) } else { self.zero(ty) }
    }

    /// Gives the uses of one id to another, and deletes the first.
    pub(crate) fn replace(&mut self, old: Id, new: Id) -> Option<()> {
        let inst = self.module.def(old).filter(|_| old != new && self.module.is_defined(new))?;
        self.redirect(old, new);
        self.delete(inst);
        Some(())
    }

    pub(crate) fn redirect(&mut self, old: Id, new: Id) {
        let uses: FxHashSet<Use> = real_uses(&self.module, old).collect();
        self.module.replace_uses_where(old, new, |_, found| uses.contains(&found));
    }

    /// Deletes an instruction whose result has no real uses. Its line and scope stay in force.
    pub(crate) fn delete(&mut self, inst: Inst) {
        let module = &mut self.module;
        if let Some(next) = module.next(inst).filter(|&next| module.marker_count(next) == 0)
            && module.block_of(inst).is_some()
            && !module.op(inst).is_merge()
        {
            module.move_line(inst, next);
        }
        sweep::delete(module, inst);
    }

    /// Deletes any instruction. Its users get a stand-in, or else go the same way.
    pub(crate) fn eliminate(&mut self, inst: Inst) -> Option<()> {
        let id = self.module.result(self.find(inst)?);
        let ty = self.module.result_type(inst);
        self.delete(inst);
        self.detach(id, ty)
    }

    /// Ends the uses of a value that is no longer defined.
    pub(crate) fn detach(&mut self, id: Id, ty: Id) -> Option<()> {
        if id == Id::NONE || real_uses(&self.module, id).next().is_none() {
            return Some(());
        }
        if let Some(stand_in) = self.stand_in(id, ty) {
            self.redirect(id, stand_in);
            return Some(());
        }
        while let Some(found) = { real_uses(&self.module, id).min() } {
            let is_removable = self.module.block_of(found.user).is_some()
                && !self.module.op(found.user).is_terminator();
            is_removable.then_some(())?;
            self.eliminate(found.user)?;
        }
        Some(())
    }

    /// Lets what an instruction computes from outlive it. A compiler may crash on that alone.
    pub(crate) fn keep_operands(&mut self, inst: Inst) {
        let module = &self.module;
        let is_code =
            |&id: &Id| module.defining_block(id).is_some() || module.function(id).is_some();
        self.kept.extend(module.id_operands(inst).map(|(_, id)| id).filter(is_code));
    }

    /// Moves a declaration, with those that it needs, in front of one that is about to use it.
    pub(crate) fn hoist(&mut self, id: Id, user: Inst) {
        let module = &self.module;
        let is_late = |&inst: &Inst| {
            module.parent(inst) == Parent::Section(Section::Globals)
                && module.rank(inst) > module.rank(user)
        };
        let Some(inst) = module.def(id).filter(is_late) else { return };
        let needed: Vec<Id> =
            module.id_operands(inst).map(|(_, id)| id).chain([module.result_type(inst)]).collect();
        for id in needed {
            self.hoist(id, user);
        }
        self.module.move_inst(inst, Position::Before(user));
    }
}
