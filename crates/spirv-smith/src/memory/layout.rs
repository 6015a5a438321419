//! Twins of types with offsets and strides, for buffers.

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Contains, Id, Type};

use crate::shape::Shape;
use crate::writer::Writer;

/// Vulkan's three sets of rules for alignment.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    /// That of uniform buffers, std140.
    Extended,
    /// std430.
    Base,
    Scalar,
}

#[derive(Clone, Copy)]
pub(super) struct LaidOut {
    pub ty: Id,
    pub size: u32,
    pub alignment: u32,
    /// For a matrix or an array of them: the stride and the order, which the member must state.
    matrix: Option<(u32, Decoration)>,
}

impl Rules {
    fn of_vector(self, shape: Shape) -> u32 {
        shape.lane_bytes() * if self == Rules::Scalar { 1 } else { shape.lanes.next_power_of_two() }
    }

    fn of_aggregate(self, alignment: u32) -> u32 {
        if self == Rules::Extended { alignment.max(16) } else { alignment }
    }
}

impl Writer<'_> {
    /// Whether a buffer under these rules can hold a type.
    pub(super) fn has_layout(&self, ty: Id, rules: Rules) -> bool {
        let is_barred = |ty: Id| match Shape::of(self.module(), ty) {
            Some(shape) => {
                !self.is_storable(shape) || (rules == Rules::Extended && shape.width < 32)
            }
            None => self.part_count(ty) == 0 || self.specialized_lengths.contains_key(&ty),
        };
        !self.holds(ty, &is_barred)
    }

    pub(super) fn lay_out(&mut self, ty: Id, rules: Rules) -> LaidOut {
        if let Some(shape) = Shape::of(self.module(), ty) {
            self.require_storage(shape);
            return LaidOut {
                ty,
                size: shape.lane_bytes() * shape.lanes,
                alignment: rules.of_vector(shape),
                matrix: None,
            };
        }
        let laid_out = match self.module().ty(ty) {
            Type::Matrix(column, columns) => {
                return self.lay_out_matrix(ty, column, columns, rules);
            }
            Type::Array(element, length) => {
                let element = self.lay_out(element, rules);
                self.array_of(element, Some(length), self.part_count(ty), rules)
            }
            _ => {
                let members: Vec<LaidOut> = (0..self.part_count(ty))
                    .map(|index| self.lay_out(self.part(ty, index), rules))
                    .collect();
                self.struct_of(&members, rules, None)
            }
        };
        self.memory.twins.push([ty, laid_out.ty]);
        laid_out
    }

    fn lay_out_matrix(&mut self, ty: Id, column: Id, columns: u32, rules: Rules) -> LaidOut {
        let column = Shape::of(self.module(), column).expect("a column is a vector");
        self.require_storage(column);
        let order = self.dice.pick(&[Decoration::ColMajor, Decoration::RowMajor]);
        let (vector, count) = if order == Decoration::ColMajor {
            (column, columns)
        } else {
            (column.times(columns), column.lanes)
        };
        let alignment = rules.of_aggregate(rules.of_vector(vector));
        let stride = (vector.lane_bytes() * vector.lanes).next_multiple_of(alignment);
        LaidOut { ty, size: stride * count, alignment, matrix: Some((stride, order)) }
    }

    /// With no `length` it is a runtime array.
    pub(super) fn array_of(
        &mut self,
        element: LaidOut,
        length: Option<Id>,
        count: u32,
        rules: Rules,
    ) -> LaidOut {
        let alignment = rules.of_aggregate(element.alignment);
        let stride = element.size.next_multiple_of(alignment) + self.padding(alignment);
        LaidOut {
            ty: self.strided_array(element.ty, length, stride),
            size: stride * count,
            alignment,
            ..element
        }
    }

    pub(super) fn struct_of(
        &mut self,
        members: &[LaidOut],
        rules: Rules,
        block: Option<Decoration>,
    ) -> LaidOut {
        let ty = self.builder.new_id();
        if let Some(block) = block {
            self.builder.decorate(ty, block, &[]);
        }
        let mut size = 0_u32;
        for (index, member) in (0..).zip(members) {
            let offset = size.next_multiple_of(member.alignment) + self.padding(member.alignment);
            self.builder.decorate_member(ty, index, Decoration::Offset, &[offset]);
            if let Some((stride, order)) = member.matrix {
                self.builder.decorate_member(ty, index, Decoration::MatrixStride, &[stride]);
                self.builder.decorate_member(ty, index, order, &[]);
            }
            size = offset + member.size;
        }
        let types: Vec<u32> = members.iter().map(|member| member.ty.0).collect();
        self.builder.module_mut().append_global(Op::TypeStruct, Id::NONE, ty, &types);
        let alignment =
            rules.of_aggregate(members.iter().map(|member| member.alignment).max().unwrap_or(1));
        LaidOut { ty, size: size.next_multiple_of(alignment), alignment, matrix: None }
    }

    fn padding(&mut self, alignment: u32) -> u32 {
        if self.dice.chance(self.swarm.chances.hint / 4) { alignment } else { 0 }
    }

    /// The type that a laid out one was made from. A variable of a function can have no other.
    pub(super) fn plain_twin(&self, ty: Id) -> Id {
        if !self.module().type_contains(ty, Contains::EXPLICIT_LAYOUT) {
            return ty;
        }
        let pair = self.memory.twins.iter().find(|&&[_, laid_out]| laid_out == ty);
        pair.map_or(ty, |&[plain, _]| plain)
    }

    /// That of the widest scalar in a type, which every layout keeps.
    pub(super) fn least_alignment(&self, ty: Id) -> u32 {
        let has_width = |bits: u32| {
            self.holds(ty, &|part| {
                self.module().numeric(part).is_some_and(|shape| shape.width == bits)
            })
        };
        [64, 32, 16].into_iter().find(|&bits| has_width(bits)).map_or(1, |bits| bits / 8)
    }
}
