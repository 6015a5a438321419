//! Values and components that hold the same bits wherever both are available.
//!
//! A class can mix signed, unsigned and float members, so users of synonyms must compare types.

mod classes;
mod closure;
mod equations;

use smallvec::SmallVec;
use spirv_ir::{Id, Module};

use crate::Facts;
use classes::Classes;
pub use classes::Part;
use equations::Equations;

/// A synonym of composites extends to this many leading components, and to the last.
const LEADING_COMPONENTS: u32 = 10;
/// Nested composites multiply, so one fact stops extending after this many components...
const COMPONENTS_PER_FACT: u32 = 1 << 20;
/// ...and all facts stop once this many parts are known. Knowing less is always sound.
const MOST_PARTS: usize = 1 << 23;

/// A value, or the part of it that literal indexes reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Data<'a> {
    /// The whole value.
    pub object: Id,
    /// The indexes; none for all of it.
    pub path: &'a [u32],
}

impl<'a> Data<'a> {
    /// The part of `object` at `path`.
    pub fn new(object: Id, path: &'a [u32]) -> Self {
        Data { object, path }
    }

    /// Its type, if the object exists and the path fits.
    pub fn ty(self, ir: &Module) -> Option<Id> {
        ir.walk_type(ir.type_of(self.object)?, self.path)
    }
}

impl From<Id> for Data<'_> {
    fn from(object: Id) -> Self {
        Data { object, path: &[] }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Synonyms {
    classes: Classes,
    equations: Equations,
    /// Some classes were united since the last closure.
    closure_pending: bool,
}

impl Synonyms {
    fn merge(&mut self, first: Part, second: Part) {
        if let Some((stays, goes)) = self.classes.unite(first, second) {
            self.closure_pending = true;
            if self.classes.node(goes).has_equations {
                self.equations.transfer(goes, stays);
            }
        }
    }

    /// Merges two registered parts, with all that follows from it.
    fn add(&mut self, ir: &Module, first: Part, second: Part) {
        let ty = self.classes.ty(ir, first).unwrap_or(Id::NONE);
        self.add_typed(ir, first, second, ty, &mut { COMPONENTS_PER_FACT });
    }

    fn add_typed(&mut self, ir: &Module, first: Part, second: Part, ty: Id, fuel: &mut u32) {
        self.merge(first, second);
        self.merge_conversions(ir, first, ty);
        let count = ir.component_count(ty);
        for index in (0..count.min(LEADING_COMPONENTS))
            .chain((count > LEADING_COMPONENTS).then(|| count - 1))
        {
            if *fuel == 0 || self.classes.len() >= MOST_PARTS {
                return;
            }
            *fuel -= 1;
            let left = self.classes.register_child(first, index);
            let right = self.classes.register_child(second, index);
            self.add_typed(ir, left, right, ir.indexed_type(ty, index).unwrap_or(Id::NONE), fuel);
        }
    }
}

impl Facts {
    /// Records that two values or parts, and so their components, are equal. Refused if either
    /// object is irrelevant. The caller vouches that the types are comparable.
    pub fn add_synonym(&mut self, ir: &Module, first: Data<'_>, second: Data<'_>) -> bool {
        if self.is_irrelevant(ir, first.object) || self.is_irrelevant(ir, second.object) {
            return false;
        }
        let classes = &mut self.synonyms.classes;
        let first = classes.register(first);
        let second = classes.register(second);
        self.synonyms.add(ir, first, second);
        true
    }

    /// Whether both are registered, in one class. Nothing is derived at this point, so something
    /// that no fact mentions is not even its own synonym.
    pub fn are_synonyms(&self, first: Data<'_>, second: Data<'_>) -> bool {
        self.part(first)
            .zip(self.part(second))
            .is_some_and(|(a, b)| self.synonyms.classes.same_class(a, b))
    }

    /// Whether a synonym or equation ever mentioned an id or any component of it.
    #[doc(hidden)]
    pub fn is_known_to_synonyms(&self, id: Id) -> bool {
        self.synonyms.classes.find(id.into()).is_some()
    }

    /// The handle of a value or component, if a synonym or equation mentions it.
    #[inline]
    #[doc(hidden)]
    pub fn part(&self, data: Data<'_>) -> Option<Part> {
        self.synonyms.classes.find(data).filter(|&part| self.synonyms.classes.node(part).registered)
    }

    /// One more than the highest number that [`Self::part_at`] may answer for.
    #[doc(hidden)]
    pub fn part_count(&self) -> usize {
        self.synonyms.classes.len()
    }

    /// The registered part with this number. Its object may have been deleted.
    #[doc(hidden)]
    pub fn part_at(&self, number: usize) -> Option<Part> {
        let part = (number < self.part_count()).then_some(Part(number as u32))?;
        self.synonyms.classes.node(part).registered.then_some(part)
    }

    /// The value that a part belongs to.
    #[inline]
    #[doc(hidden)]
    pub fn object_of(&self, part: Part) -> Id {
        self.synonyms.classes.node(part).object
    }

    /// The indexes that lead from [`Self::object_of`] to a part.
    #[doc(hidden)]
    pub fn path_of(&self, part: Part) -> SmallVec<[u32; 4]> {
        self.synonyms.classes.path(part)
    }

    /// The members of a part's class, itself first, deleted objects included. A class can have
    /// thousands of members; those merged with `part` most directly tend to come early.
    #[doc(hidden)]
    pub fn class_members(&self, part: Part) -> impl Iterator<Item = Part> + '_ {
        self.synonyms.classes.members(part)
    }

    /// A member that stands for a part's class, until the next fact is added.
    #[doc(hidden)]
    pub fn class_of(&self, part: Part) -> Part {
        self.synonyms.classes.leader(part)
    }
}
