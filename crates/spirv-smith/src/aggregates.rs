//! Structs, arrays and matrices: their types, and tame values of those.

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Type, Word};

use crate::Features;
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

const MOST_SCALARS: u32 = 32;
/// A larger aggregate is not built part by part.
const MOST_BUILT: u32 = 12;

impl Writer<'_> {
    pub(crate) fn declare_aggregates(&mut self) {
        for _ in 0..self.dice.between(1, 5) {
            let ty = self.new_aggregate();
            if self.module().summary(ty).leaves <= MOST_SCALARS {
                self.aggregates.push(ty);
            }
        }
    }

    fn new_aggregate(&mut self) -> Id {
        let earlier = self.dice.any(self.aggregates.iter().copied());
        match (self.dice.below(10), earlier) {
            (0 | 1, Some(original)) => self.twin(original),
            (2, _) => {
                let column = self.some_float().times(self.dice.between(2, 4));
                let column = self.ty(column);
                self.builder.matrix_type(column, self.dice.between(2, 4))
            }
            (3..=5, _) => self.new_array(),
            _ => self.new_struct(),
        }
    }

    fn part_type(&mut self) -> Id {
        if self.swarm.has(Features::EMPTY_STRUCTS) && self.dice.chance(12) {
            self.used |= Features::EMPTY_STRUCTS;
            return self.builder.struct_type(&[]);
        }
        let shape = if self.dice.chance(8) { Shape::BOOL } else { self.some_shape() };
        self.dice
            .any(self.aggregates.iter().copied())
            .filter(|_| self.dice.chance(40))
            .unwrap_or_else(|| self.ty(shape))
    }

    fn new_array(&mut self) -> Id {
        let element = self.part_type();
        let length = self.dice.pick(&[1, 2, 2, 3, 4, 4, 5, 8]);
        if !self.swarm.has(Features::SPEC_OPERATIONS) || self.dice.chance(40) {
            let shape = if self.dice.chance(70) { Shape::UINT } else { self.some_int() };
            let length = self.splat(shape, length.into());
            return self.builder.declare(Op::TypeArray, Id::NONE, &[element.into(), length.into()]);
        }
        self.used |= Features::SPEC_OPERATIONS | Features::SPECIALIZATION;
        let longer = self.dice.chance(30).then_some(u64::from(length) + 1);
        let mut count = self.spec_constant(Shape::UINT, length.into(), longer);
        if self.dice.chance(30) {
            let operands =
                [Word::Literal(Op::IAdd as u32), count.into(), self.builder.uint(1).into()];
            count = self.builder.declare_anew(Op::SpecConstantOp, self.type_of(count), &operands);
        }
        let array =
            self.builder.declare_anew(Op::TypeArray, Id::NONE, &[element.into(), count.into()]);
        self.specialized_lengths.insert(array, length);
        array
    }

    fn new_struct(&mut self) -> Id {
        let is_empty = self.swarm.has(Features::EMPTY_STRUCTS) && self.dice.chance(15);
        if is_empty {
            self.used |= Features::EMPTY_STRUCTS;
        }
        let count = if is_empty { 0 } else { self.dice.between(1, 4) };
        let members: Vec<Id> = (0..count).map(|_| self.part_type()).collect();
        let words: Vec<Word> = members.iter().copied().map(Word::Id).collect();
        let ty = self.builder.declare_anew(Op::TypeStruct, Id::NONE, &words);
        for (index, &member) in (0..).zip(&members) {
            if self.draw_relaxed(member) {
                self.builder.decorate_member(ty, index, Decoration::RelaxedPrecision, &[]);
            }
        }
        ty
    }

    /// Another type with the same parts, or with twins of them.
    fn twin(&mut self, original: Id) -> Id {
        let module = self.module();
        let Some(inst) = module
            .def(original)
            .filter(|&inst| matches!(module.op(inst), Op::TypeStruct | Op::TypeArray))
        else {
            return original;
        };
        let op = module.op(inst);
        let parts = Id::slice(module.operands(inst)).to_vec();
        let parts: Vec<Word> = parts
            .into_iter()
            .map(|part| Word::Id(if self.dice.chance(30) { self.twin(part) } else { part }))
            .collect();
        let twin = self.builder.declare_anew(op, Id::NONE, &parts);
        if let Some(length) = self.specialized_lengths.get(&original).copied() {
            self.specialized_lengths.insert(twin, length);
        }
        self.memory.twins.push([original, twin]);
        twin
    }

    /// A type for a variable or a parameter.
    pub(crate) fn some_type(&mut self) -> Id {
        let aggregate = self
            .dice
            .any(self.aggregates.iter().copied())
            .filter(|_| self.dice.chance(self.swarm.chances.aggregate));
        let shape = if self.dice.chance(8) { Shape::BOOL } else { self.some_shape() };
        aggregate.unwrap_or_else(|| self.ty(shape))
    }

    /// The number of parts that are there whatever the specialization.
    pub(crate) fn part_count(&self, ty: Id) -> u32 {
        match (self.specialized_lengths.get(&ty), self.module().ty(ty)) {
            (Some(&least), _) => least,
            (_, Type::Array(_, length)) => self.module().int_constant(length).unwrap_or(0) as u32,
            _ => self.module().component_count(ty),
        }
    }

    pub(crate) fn part(&self, ty: Id, index: u32) -> Id {
        self.module().indexed_type(ty, index).expect("the type has this part")
    }

    /// Whether a type is or has a part that `is_wanted` accepts.
    pub(crate) fn holds(&self, ty: Id, is_wanted: &impl Fn(Id) -> bool) -> bool {
        let different_parts =
            if self.module().op_of(ty) == Some(Op::TypeStruct) { usize::MAX } else { 1 };
        is_wanted(ty)
            || (0..self.part_count(ty))
                .take(different_parts)
                .any(|index| self.holds(self.part(ty, index), is_wanted))
    }

    /// The indexes that lead to some part that `is_wanted` accepts.
    pub(crate) fn path_to(
        &mut self,
        mut ty: Id,
        is_wanted: &impl Fn(Id) -> bool,
    ) -> Option<Vec<u32>> {
        let mut path = Vec::new();
        while !is_wanted(ty) {
            let ways: Vec<u32> = (0..self.part_count(ty))
                .filter(|&index| self.holds(self.part(ty, index), is_wanted))
                .collect();
            let index = self.dice.any(ways.into_iter())?;
            ty = self.part(ty, index);
            path.push(index);
        }
        Some(path)
    }

    /// The indexes that lead to any part, which may be the whole.
    pub(crate) fn any_path(&mut self, mut ty: Id, chance_to_stop: u32) -> Vec<u32> {
        let mut path = Vec::new();
        while self.part_count(ty) > 0 && !self.dice.chance(chance_to_stop) {
            let index = self.dice.below(self.part_count(ty));
            ty = self.part(ty, index);
            path.push(index);
        }
        path
    }

    /// The indexes that lead to a scalar or vector, unless they meet an empty struct.
    pub(crate) fn path_to_number(&mut self, mut ty: Id) -> Option<Vec<u32>> {
        let mut path = Vec::new();
        while self.module().numeric(ty).is_none() {
            let index = self.dice.any(0..self.part_count(ty))?;
            ty = self.part(ty, index);
            path.push(index);
        }
        Some(path)
    }

    pub(crate) fn type_at(&self, ty: Id, path: &[u32]) -> Id {
        path.iter().fold(ty, |ty, &index| self.part(ty, index))
    }

    pub(crate) fn part_of_aggregate(&mut self, wanted: Id, depth: u32) -> Option<Id> {
        let is_wanted = |ty: Id| ty == wanted;
        let holders: Vec<Id> = self
            .aggregates
            .iter()
            .copied()
            .filter(|&ty| ty != wanted && self.holds(ty, &is_wanted))
            .collect();
        let holder = self.dice.any(holders.into_iter())?;
        let whole = self.aggregate(holder, depth);
        let path = self.path_to(holder, &is_wanted)?;
        Some(self.builder.extract(whole, &path))
    }

    pub(crate) fn aggregate(&mut self, ty: Id, depth: u32) -> Id {
        let deeper = depth.saturating_sub(1);
        let found = match self.dice.below(if depth == 0 { 6 } else { 14 }) {
            0 | 1 => {
                return self
                    .reused(ty, Bound::TAME)
                    .map_or_else(|| self.aggregate(ty, depth), |value| value.id);
            }
            2 => None,
            3 => self.loaded(ty),
            4..=7 => self.constructed(ty, deeper),
            8..=10 => self.with_part_changed(ty, deeper),
            11 => self.part_of_aggregate(ty, deeper),
            12 => self.copy_of_twin(ty, deeper),
            _ => self.chosen_aggregate(ty, deeper),
        };
        match found {
            Some(id) => self.offer(Value::tame(id)).id,
            None => self.constant_of_type(ty),
        }
    }

    /// Any part, at any depth, may be null.
    pub(crate) fn constant_of_type(&mut self, ty: Id) -> Id {
        if let Some(shape) = Shape::of(self.module(), ty) {
            let lanes = self.lanes(shape);
            return self.constant_with(shape, &lanes);
        }
        if self.specialized_lengths.contains_key(&ty) || self.dice.chance(25) {
            return self.builder.zero(ty);
        }
        let parts: Vec<Id> = (0..self.part_count(ty))
            .map(|index| self.constant_of_type(self.part(ty, index)))
            .collect();
        self.builder.composite_constant(ty, &parts)
    }

    /// From its parts.
    fn constructed(&mut self, ty: Id, depth: u32) -> Option<Id> {
        let count = self.part_count(ty);
        if self.specialized_lengths.contains_key(&ty)
            || self.module().summary(ty).leaves > MOST_BUILT.max(4 * count)
        {
            return self.with_part_changed(ty, depth);
        }
        let donor = self.reused(ty, Bound::TAME).filter(|_| self.dice.chance(40));
        let part = |index: u32| match donor {
            Some(donor) if self.dice.chance(80) => self.builder.extract(donor.id, &[index]),
            _ if self.dice.chance(30) => self.constant_of_type(self.part(ty, index)),
            _ => self.tame(self.part(ty, index), depth.min(1)),
        };
        let parts: Vec<Id> = (0..count).map(part).collect();
        Some(self.assembled(ty, parts))
    }

    /// At once, or by inserting each part into an undefined value.
    fn assembled(&mut self, ty: Id, parts: Vec<Id>) -> Id {
        if parts.is_empty() || self.dice.chance(70) {
            return self.builder.apply(Op::CompositeConstruct, ty, &parts);
        }
        let mut whole = self.builder.declare(Op::Undef, ty, &[]);
        for (index, part) in (0..).zip(parts) {
            whole = self.builder.insert(part, whole, &[index]);
        }
        whole
    }

    /// One insert, or a chain of them that may go to every part.
    pub(crate) fn changed(&mut self, mut whole: Id, depth: u32) -> Id {
        let ty = self.type_of(whole);
        let count = self.part_count(ty);
        let is_thorough = count <= 4 && self.dice.chance(25);
        let turns = if is_thorough { count } else { count.min(self.dice.between(1, 2)) };
        for turn in 0..turns {
            let first = if is_thorough { turn } else { self.dice.below(count) };
            let path = [vec![first], self.any_path(self.part(ty, first), 50)].concat();
            let part = self.tame(self.type_at(ty, &path), depth.min(1));
            whole = self.builder.insert(part, whole, &path);
        }
        whole
    }

    fn with_part_changed(&mut self, ty: Id, depth: u32) -> Option<Id> {
        (self.part_count(ty) > 0).then_some(())?;
        let whole = self
            .reused(ty, Bound::TAME)
            .map_or_else(|| self.constant_of_type(ty), |value| value.id);
        Some(self.changed(whole, depth))
    }

    /// From a type with the same structure, by `OpCopyLogical` or part by part.
    fn copy_of_twin(&mut self, ty: Id, depth: u32) -> Option<Id> {
        let twins = self.memory.twins.iter().filter(|pair| pair.contains(&ty));
        let twin = self.dice.any(twins.flatten().copied().filter(|&other| other != ty))?;
        let source = self.aggregate(twin, depth);
        self.as_twin(source, ty)
    }

    pub(crate) fn as_twin(&mut self, value: Id, ty: Id) -> Option<Id> {
        if self.type_of(value) == ty {
            return Some(value);
        }
        if self.swarm.is_at_least(4) && self.dice.chance(60) {
            return Some(self.builder.apply(Op::CopyLogical, ty, &[value]));
        }
        let is_specialized = self.holds(ty, &|ty| self.specialized_lengths.contains_key(&ty));
        (!is_specialized).then_some(())?;
        let count = self.part_count(ty);
        let part = |index: u32| {
            let part = self.builder.extract(value, &[index]);
            self.as_twin(part, self.part(ty, index))
        };
        let parts: Vec<Id> = (0..count).map(part).collect::<Option<_>>()?;
        Some(self.assembled(ty, parts))
    }

    fn chosen_aggregate(&mut self, ty: Id, depth: u32) -> Option<Id> {
        let first = self.aggregate(ty, depth);
        if !self.swarm.is_at_least(4) {
            return Some(self.builder.unary(Op::CopyObject, first));
        }
        let second = self.aggregate(ty, depth);
        let condition = self.number(Shape::BOOL, depth).id;
        Some(self.builder.select(condition, first, second))
    }
}
