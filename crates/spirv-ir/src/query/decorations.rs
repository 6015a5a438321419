//! Decorations and names.

use smallvec::SmallVec;
use spirv::{Decoration, Op};

use crate::grammar::string_from_words;
use crate::{Id, Inst, Module, Position, Section, Use};

/// One decoration of an id or of one of its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Decorated<'a> {
    /// The member, if it is a member decoration.
    pub member: Option<u32>,
    /// Which decoration it is.
    pub kind: Decoration,
    /// Its parameters.
    pub operands: &'a [u32],
}

/// Where a member of a struct lies in a buffer, as far as its decorations say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberLayout {
    /// In bytes from the start of the struct.
    pub offset: Option<u32>,
    /// The bytes between the columns of its matrices, or between their rows.
    pub matrix_stride: Option<u32>,
    /// Whether those are stored by rows.
    pub is_row_major: bool,
}

impl Module {
    /// The layout of each member of a struct. Asking for one member at a time takes quadratic time.
    pub fn member_layouts(&self, ty: Id) -> Vec<MemberLayout> {
        let mut layouts = vec![MemberLayout::default(); self.component_count(ty) as usize];
        for found in self.decorations(ty) {
            let layout = found.member.and_then(|member| layouts.get_mut(member as usize));
            let Some(layout) = layout else { continue };
            let first = found.operands.first().copied();
            match found.kind {
                Decoration::Offset => layout.offset = layout.offset.or(first),
                Decoration::MatrixStride => layout.matrix_stride = layout.matrix_stride.or(first),
                Decoration::RowMajor => layout.is_row_major = true,
                _ => {}
            }
        }
        layouts
    }

    /// The decorations of an id and of its members, those from groups included, in no set order.
    #[inline]
    pub fn decorations(&self, id: Id) -> impl Iterator<Item = Decorated<'_>> + '_ {
        let mut found: SmallVec<[Decorated<'_>; 4]> = SmallVec::new();
        for Use { user: inst, operand } in self.annotation_uses(id) {
            match self.op(inst) {
                Op::GroupDecorate => found.extend(self.group_decorations(inst, None)),
                // It has a use of the id for each member that it lists.
                Op::GroupMemberDecorate => {
                    if let Some(&member) = operand.and_then(|at| self.operands(inst).get(at + 1)) {
                        found.extend(self.group_decorations(inst, Some(member)));
                    }
                }
                _ => found.extend(self.decoration_in(inst)),
            }
        }
        found.into_iter()
    }

    fn group_decorations(
        &self,
        application: Inst,
        member: Option<u32>,
    ) -> impl Iterator<Item = Decorated<'_>> {
        let own = self
            .annotations(self.operand(application, 0))
            .filter_map(|inst| self.decoration_in(inst));
        own.map(move |decorated| Decorated { member, ..decorated })
    }

    fn decoration_in(&self, inst: Inst) -> Option<Decorated<'_>> {
        let (member, kind, operands) = match (self.op(inst), self.operands(inst)) {
            (Op::Decorate | Op::DecorateId | Op::DecorateString, [_, kind, rest @ ..]) => {
                (None, kind, rest)
            }
            (Op::MemberDecorate | Op::MemberDecorateString, [_, member, kind, rest @ ..]) => {
                (Some(*member), kind, rest)
            }
            _ => return None,
        };
        Some(Decorated { member, kind: Decoration::from_u32(*kind)?, operands })
    }

    /// Whether an id or one of its members has any decoration. Names do not count.
    #[inline]
    pub fn is_decorated(&self, id: Id) -> bool {
        self.annotations(id).any(|inst| !matches!(self.op(inst), Op::Name | Op::MemberName))
            && self.decorations(id).next().is_some()
    }

    /// The parameters of a decoration of the id itself.
    pub fn decoration(&self, id: Id, kind: Decoration) -> Option<&[u32]> {
        self.find_decoration(id, None, kind)
    }

    /// Whether the id itself has a decoration.
    pub fn has_decoration(&self, id: Id, kind: Decoration) -> bool {
        self.decoration(id, kind).is_some()
    }

    /// The parameters of a decoration of one member.
    pub fn member_decoration(&self, id: Id, member: u32, kind: Decoration) -> Option<&[u32]> {
        self.find_decoration(id, Some(member), kind)
    }

    fn find_decoration(&self, id: Id, member: Option<u32>, kind: Decoration) -> Option<&[u32]> {
        let found =
            self.decorations(id).find(|found| found.member == member && found.kind == kind)?;
        Some(found.operands)
    }

    /// Appends an `OpDecorate` that has no parameters.
    pub fn decorate(&mut self, id: Id, kind: Decoration) {
        self.insert_statement(
            Position::Section(Section::Annotations),
            Op::Decorate,
            &[id.0, kind as u32],
        );
    }

    /// The `OpName` of an id.
    pub fn name(&self, id: Id) -> Option<String> {
        let name = self.annotations(id).filter(|&inst| self.op(inst) == Op::Name).min()?;
        Some(string_from_words(&self.operands(name)[1..]))
    }

    /// The `OpMemberName` of a member.
    pub fn member_name(&self, id: Id, member: u32) -> Option<String> {
        self.annotations(id).find_map(|inst| match (self.op(inst), self.operands(inst)) {
            (Op::MemberName, [_, index, name @ ..]) if *index == member => {
                Some(string_from_words(name))
            }
            _ => None,
        })
    }
}
