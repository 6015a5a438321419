//! The blocks that inputs come from and results go to. Each value gets a member of its own, so a
//! block is declared only when the code is complete.

use rustc_hash::FxHashMap;
use spirv_interp::interface::Slot;
use spirv_ir::spirv::{Capability, Decoration, Op, StorageClass};
use spirv_ir::{Id, Version, Word};

use crate::shape::{Kind, Shape};
use crate::writer::Writer;

/// Every device has this much.
const MOST_PUSHED_BYTES: usize = 128;
const MOST_UNIFORM_BYTES: usize = 16_384;
/// In bytes: four doubles, and one such vector for each of the most invocations.
const LARGEST_VECTOR: usize = 32;
const LARGEST_MEMBER: usize = 8 * LARGEST_VECTOR;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Table {
    Results,
    /// What all invocations add to with atomics.
    Totals,
    Storage,
    Uniform,
    PushConstants,
}

struct Block {
    table: Table,
    variable: Id,
    /// The type and offset of each.
    members: Vec<(Id, u32)>,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Tables {
    blocks: Vec<Block>,
    /// The arrays with an element for each invocation, by element and stride.
    arrays: FxHashMap<(Id, u32), Id>,
    bindings: u32,
}

/// A member of a block.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    class: StorageClass,
    variable: Id,
    index: u32,
    ty: Id,
    /// It is an array with an element for each invocation.
    is_divided: bool,
}

impl Writer<'_> {
    /// The class of storage buffers. Before SPIR-V 1.3 they share that of uniform buffers.
    pub(crate) fn storage_class(&self) -> StorageClass {
        if self.swarm.is_at_least(3) { StorageClass::StorageBuffer } else { StorageClass::Uniform }
    }

    pub(crate) fn storage_decoration(&self) -> Decoration {
        if self.swarm.is_at_least(3) { Decoration::Block } else { Decoration::BufferBlock }
    }

    fn class_of(&self, table: Table) -> StorageClass {
        match table {
            Table::Uniform => StorageClass::Uniform,
            Table::PushConstants => StorageClass::PushConstant,
            _ => self.storage_class(),
        }
    }

    /// Gives a variable the next binding.
    pub(crate) fn bind(&mut self, variable: Id) -> Slot {
        let slot = Slot { binding: self.tables.bindings, ..Slot::default() };
        self.tables.bindings += 1;
        self.bind_to(variable, slot);
        slot
    }

    pub(crate) fn bind_to(&mut self, variable: Id, slot: Slot) {
        self.builder.decorate(variable, Decoration::DescriptorSet, &[slot.set]);
        self.builder.decorate(variable, Decoration::Binding, &[slot.binding]);
    }

    /// Whether a storage buffer can hold a shape.
    pub(crate) fn is_storable(&self, shape: Shape) -> bool {
        shape.kind != Kind::Bool && self.swarm.has(shape.storage_feature())
    }

    pub(crate) fn require_storage(&mut self, shape: Shape) {
        self.used |= shape.storage_feature();
        if shape.width == 8 {
            self.require(Capability::StorageBuffer8BitAccess);
            self.builder.require_extension("SPV_KHR_8bit_storage", Version(1, 5));
        } else if shape.width == 16 {
            self.require(Capability::StorageBuffer16BitAccess);
        }
    }

    /// Whether a table can take one more member of a shape.
    pub(crate) fn has_room(&self, table: Table, shape: Shape) -> bool {
        let used = self
            .tables
            .blocks
            .iter()
            .find(|block| block.table == table)
            .map_or(0, |block| block.bytes.len());
        // Twice the size leaves room for the padding before it.
        match table {
            Table::PushConstants => {
                shape.width >= 32 && used + 2 * LARGEST_VECTOR <= MOST_PUSHED_BYTES
            }
            Table::Uniform => shape.width >= 32 && used + 2 * LARGEST_MEMBER <= MOST_UNIFORM_BYTES,
            _ => self.is_storable(shape),
        }
    }

    /// Adds a member that holds one value for all invocations, or one for each.
    pub(crate) fn add_member(&mut self, table: Table, shape: Shape, values: &[Vec<u64>]) -> Member {
        self.require_storage(shape);
        let is_divided = values.len() > 1;
        let mut alignment = shape.lane_bytes() * shape.lanes.next_power_of_two();
        if is_divided && table == Table::Uniform {
            alignment = alignment.max(16);
        }
        let ty = self.ty(shape);
        let member_type = if is_divided { self.array_for_invocations(ty, alignment) } else { ty };

        let class = self.class_of(table);
        let block = self.block(table);
        let offset = block.bytes.len().next_multiple_of(alignment as usize);
        for (position, lanes) in values.iter().enumerate() {
            block.bytes.resize(offset + position * alignment as usize, 0);
            block.bytes.extend(shape.bytes(lanes));
        }
        block.bytes.resize(offset + values.len() * alignment as usize, 0);
        block.members.push((member_type, offset as u32));
        Member {
            class,
            variable: block.variable,
            index: block.members.len() as u32 - 1,
            ty,
            is_divided,
        }
    }

    pub(crate) fn array_for_invocations(&mut self, element: Id, stride: u32) -> Id {
        if let Some(&array) = self.tables.arrays.get(&(element, stride)) {
            return array;
        }
        let length = self.builder.uint(self.swarm.invocations);
        let array = self.strided_array(element, Some(length), stride);
        self.tables.arrays.insert((element, stride), array);
        array
    }

    /// Decorating a type that is declared already makes the module summarize all its types again.
    pub(crate) fn strided_array(&mut self, element: Id, length: Option<Id>, stride: u32) -> Id {
        let array = self.builder.new_id();
        self.builder.decorate(array, Decoration::ArrayStride, &[stride]);
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let operands: Vec<Id> = [element].into_iter().chain(length).collect();
        self.builder.module_mut().append_global(op, Id::NONE, array, Id::words(&operands));
        array
    }

    fn block(&mut self, table: Table) -> &mut Block {
        let known = self.tables.blocks.iter().position(|block| block.table == table);
        let position = known.unwrap_or_else(|| {
            let variable = self.builder.new_id();
            self.tables.blocks.push(Block {
                table,
                variable,
                members: Vec::new(),
                bytes: Vec::new(),
            });
            self.tables.blocks.len() - 1
        });
        &mut self.tables.blocks[position]
    }

    /// A pointer to this invocation's part of a member.
    pub(crate) fn point_at(&mut self, member: Member) -> Id {
        let mut operands = vec![member.variable, self.builder.uint(member.index)];
        operands.extend(member.is_divided.then_some(self.body.invocation));
        let pointer = self.builder.pointer_type(member.class, member.ty);
        self.builder.apply(Op::AccessChain, pointer, &operands)
    }

    /// A pointer to a new slot of this invocation. It starts with a pattern that few results have.
    pub(crate) fn new_slot(&mut self, shape: Shape) -> Id {
        let unwritten = vec![shape.bits_of(-77.0); shape.lanes as usize];
        let member = self.add_member(
            Table::Results,
            shape,
            &vec![unwritten; self.swarm.invocations as usize],
        );
        self.point_at(member)
    }

    pub(crate) fn declare_tables(&mut self) {
        for block in std::mem::take(&mut self.tables.blocks) {
            let class = self.class_of(block.table);
            let is_storage = !matches!(block.table, Table::Uniform | Table::PushConstants);
            let ty = self.builder.new_id();
            self.builder.decorate(
                ty,
                if is_storage { self.storage_decoration() } else { Decoration::Block },
                &[],
            );
            for (index, &(_, offset)) in (0..).zip(&block.members) {
                self.builder.decorate_member(ty, index, Decoration::Offset, &[offset]);
            }
            let members: Vec<u32> = block.members.iter().map(|(ty, _)| ty.0).collect();
            self.builder.module_mut().append_global(Op::TypeStruct, Id::NONE, ty, &members);
            let pointer = self.builder.declare_anew(
                Op::TypePointer,
                Id::NONE,
                &[Word::Literal(class as u32), ty.into()],
            );
            self.builder.module_mut().append_global(
                Op::Variable,
                pointer,
                block.variable,
                &[class as u32],
            );
            if block.table == Table::PushConstants {
                self.setup.push_constants = block.bytes;
            } else {
                let slot = self.bind(block.variable);
                self.setup.buffers.insert(slot, block.bytes);
            }
        }
    }
}
