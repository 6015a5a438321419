//! Buffers in which each invocation has an element of its own.

use spirv_interp::interface::{Interface, ScalarKind, Slot};
use spirv_ir::spirv::{Capability, Decoration, ExecutionModel, Op, StorageClass};
use spirv_ir::{Id, Word};

use super::layout::{LaidOut, Rules};
use super::{Place, Root};
use crate::Features;
use crate::shape::{Kind, Shape};
use crate::writer::Writer;

/// How many words of a buffer of words each invocation has.
pub(super) const WORDS: u32 = 8;

/// A buffer whose contents are still to be made up.
pub(super) struct Buffer {
    slot: Slot,
    size: u32,
}

impl Writer<'_> {
    /// A driver may run a vertex twice, so it must not read what it writes.
    pub(crate) fn may_update_buffers(&self) -> bool {
        self.swarm.stage != ExecutionModel::Vertex
    }

    pub(super) fn declare_buffers(&mut self) {
        if self.dice.chance(50) || self.swarm.has(Features::SCALAR_LAYOUT) {
            self.storage_buffer();
        }
        if self.dice.chance(25) {
            self.uniform_buffer();
        }
        if self.swarm.has(Features::ADDRESSES) {
            self.addressed_buffer();
        }
        if self.swarm.has(Features::ALIASED_BUFFERS) && self.may_update_buffers() {
            self.aliased_buffer();
        }
    }

    /// A struct of a few of the swarm's types.
    fn element(&mut self, rules: Rules) -> LaidOut {
        let member = |_| {
            let ty = Some(self.some_type()).filter(|&ty| self.has_layout(ty, rules));
            ty.unwrap_or_else(|| self.ty(Shape::UINT))
        };
        let members: Vec<Id> = (0..3).map(member).collect();
        let ty = if self.dice.chance(25) { members[0] } else { self.builder.struct_type(&members) };
        self.lay_out(ty, rules)
    }

    /// A block whose only member has an element for each invocation.
    fn block_of(&mut self, element: LaidOut, rules: Rules, decoration: Decoration) -> LaidOut {
        let count = self.swarm.invocations;
        let is_open = rules != Rules::Extended && self.dice.chance(50);
        let length = (!is_open).then(|| self.builder.uint(count));
        let array = self.array_of(element, length, count, rules);
        self.struct_of(&[array], rules, Some(decoration))
    }

    fn storage_rules(&mut self) -> Rules {
        if !self.swarm.has(Features::SCALAR_LAYOUT) {
            return Rules::Base;
        }
        self.used |= Features::SCALAR_LAYOUT;
        Rules::Scalar
    }

    fn add_buffer(&mut self, class: StorageClass, block: LaidOut) -> (Id, Slot) {
        let variable = self.builder.variable(class, block.ty, None);
        let slot = self.bind(variable);
        self.memory.buffers.push(Buffer { slot, size: block.size });
        (variable, slot)
    }

    fn storage_buffer(&mut self) {
        let rules = self.storage_rules();
        let element = self.element(rules);
        let block = self.block_of(element, rules, self.storage_decoration());
        let (variable, _) = self.add_buffer(self.storage_class(), block);
        self.memory.places.push(Place {
            root: Root::InBuffer(variable),
            ty: element.ty,
            is_writable: self.may_update_buffers(),
        });
    }

    fn uniform_buffer(&mut self) {
        let element = self.element(Rules::Extended);
        let block = self.block_of(element, Rules::Extended, Decoration::Block);
        let (variable, _) = self.add_buffer(StorageClass::Uniform, block);
        self.memory.places.push(Place {
            root: Root::InBuffer(variable),
            ty: element.ty,
            is_writable: false,
        });
    }

    /// A buffer of words, seen as `lanes` at a time.
    pub(super) fn view_of_words(&mut self, lanes: u32, slot: Option<Slot>) -> (Id, Slot) {
        let vector = self.ty(Shape::UINT.times(lanes));
        let length = self.builder.uint(WORDS / lanes);
        let own = self.strided_array(vector, Some(length), 4 * lanes);
        let all = self.array_for_invocations(own, 4 * WORDS);
        let block = self.builder.declare_anew(Op::TypeStruct, Id::NONE, &[all.into()]);
        self.builder.decorate(block, self.storage_decoration(), &[]);
        self.builder.decorate_member(block, 0, Decoration::Offset, &[0]);
        let plain = self.builder.array_type(vector, WORDS / lanes);
        self.memory.twins.push([plain, own]);

        let variable = self.builder.variable(self.storage_class(), block, None);
        self.builder.decorate(variable, Decoration::Aliased, &[]);
        self.memory.places.push(Place {
            root: Root::InBuffer(variable),
            ty: own,
            is_writable: true,
        });
        if let Some(slot) = slot {
            self.bind_to(variable, slot);
            return (variable, slot);
        }
        let slot = self.bind(variable);
        self.memory.buffers.push(Buffer { slot, size: 4 * WORDS * self.swarm.invocations });
        (variable, slot)
    }

    /// The accesses through its two variables overlap.
    fn aliased_buffer(&mut self) {
        self.used |= Features::ALIASED_BUFFERS;
        let (_, slot) = self.view_of_words(1, None);
        let lanes = self.dice.pick(&[2, 4]);
        self.view_of_words(lanes, Some(slot));
    }

    fn addressed_buffer(&mut self) {
        self.used |= Features::ADDRESSES;
        self.require(Capability::PhysicalStorageBufferAddresses);
        let rules = self.storage_rules();
        let element = self.element(rules);
        let block = self.block_of(element, rules, Decoration::Block);
        let pointer = self.builder.pointer_type(StorageClass::PhysicalStorageBuffer, block.ty);
        let holder = self.builder.declare_anew(Op::TypeStruct, Id::NONE, &[Word::Id(pointer)]);
        self.builder.decorate(holder, Decoration::Block, &[]);
        self.builder.decorate_member(holder, 0, Decoration::Offset, &[0]);
        let variable = self.builder.variable(StorageClass::Uniform, holder, None);

        let addressed = Slot::addressed(0);
        let slot = self.bind(variable);
        self.setup
            .buffers
            .insert(slot, addressed.address().unwrap_or_default().to_le_bytes().to_vec());
        self.memory.buffers.push(Buffer { slot: addressed, size: block.size });
        self.memory.places.push(Place {
            root: Root::Addressed(variable),
            ty: element.ty,
            is_writable: self.may_update_buffers(),
        });
    }

    /// The address in a block, which may go through integers on its way.
    pub(super) fn address_in(&mut self, holder: Id) -> Id {
        let first = self.builder.uint(0);
        let member = self.builder.access_chain(holder, &[first]);
        let address = self.builder.load(member);
        let ty = self.type_of(address);
        match self.dice.below(5) {
            0 if self.swarm.has(Features::INT64) => {
                let number =
                    self.apply(Op::ConvertPtrToU, Shape::scalar(Kind::Unsigned, 64), &[address]);
                self.builder.apply(Op::ConvertUToPtr, ty, &[number])
            }
            1 => {
                let words = self.apply(Op::Bitcast, Shape::UINT.times(2), &[address]);
                self.builder.apply(Op::Bitcast, ty, &[words])
            }
            _ => address,
        }
    }

    /// The length of a runtime array, if a buffer has one.
    pub(crate) fn array_length(&mut self) -> Option<Id> {
        let module = self.module();
        let is_open = |&variable: &Id| {
            module.op_of(self.part(self.pointee(variable), 0)) == Some(Op::TypeRuntimeArray)
        };
        let buffers = self.memory.places.iter().filter_map(|place| {
            if let Root::InBuffer(variable) = place.root { Some(variable) } else { None }
        });
        let variable = buffers.into_iter().find(is_open)?;
        let ty = self.ty(Shape::UINT);
        Some(self.builder.value(Op::ArrayLength, ty, &[variable.into(), Word::Literal(0)]))
    }

    /// Gives each scalar of each buffer a tame value. The module must be whole.
    pub(crate) fn fill_buffers(&mut self) -> Result<(), String> {
        if self.memory.buffers.is_empty() {
            return Ok(());
        }
        let interface =
            Interface::declared(self.module(), &self.setup).map_err(|error| error.to_string())?;
        for Buffer { slot, size } in std::mem::take(&mut self.memory.buffers) {
            let mut bytes = vec![0; size as usize];
            for (offset, scalar) in
                interface.layout(slot).ok_or("a buffer has no layout")?.scalars(bytes.len())
            {
                let kind =
                    if scalar.kind == ScalarKind::Float { Kind::Float } else { Kind::Unsigned };
                let shape = Shape::scalar(kind, 8 * scalar.bytes as u32);
                bytes[offset..offset + scalar.bytes]
                    .copy_from_slice(&shape.bytes(&self.lanes(shape)));
            }
            self.setup.buffers.insert(slot, bytes);
        }
        Ok(())
    }
}
