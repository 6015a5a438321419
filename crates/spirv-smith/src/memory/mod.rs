//! Variables and buffers, and the accesses to them. All of it holds tame values at all times.

mod buffers;
mod layout;
mod pointers;

use spirv_ir::spirv::{Decoration, MemoryAccess, Op, StorageClass};
use spirv_ir::{Id, Word};

use crate::shape::{Shape, Value};
use crate::writer::Writer;
use buffers::Buffer;
use pointers::Pointers;

#[derive(Default)]
pub(crate) struct Memory {
    /// The places that every function can reach.
    pub places: Vec<Place>,
    /// Pairs of different types with the same structure.
    pub twins: Vec<[Id; 2]>,
    buffers: Vec<Buffer>,
    pointers: Option<Pointers>,
}

/// Memory that one invocation has to itself, or that none writes.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub root: Root,
    pub ty: Id,
    pub is_writable: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Root {
    /// What this variable or parameter points to.
    Whole(Id),
    /// In this buffer, the invocation's element of the array that is the first member.
    InBuffer(Id),
    /// The same in the buffer whose address is the first member of this block.
    Addressed(Id),
    /// In this workgroup array, the invocation's element.
    InWorkgroup(Id),
}

/// A pointer, and the alignment that an access through it must state.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub pointer: Id,
    alignment: Option<u32>,
}

impl Writer<'_> {
    pub(crate) fn declare_memory(&mut self) {
        for _ in 0..self.dice.pick(&[0, 0, 1, 2]) {
            let ty = self.some_type();
            let initializer = self.constant_of_type(ty);
            let variable = self.builder.variable(StorageClass::Private, ty, Some(initializer));
            self.memory.places.push(Place { root: Root::Whole(variable), ty, is_writable: true });
        }
        self.declare_buffers();
        self.declare_pointers();
    }

    /// A variable of the function, which holds a value from here on.
    pub(crate) fn local_variable(&mut self, ty: Id) -> Id {
        // An initializer runs once, and so is right only where the function starts.
        let is_initialized = self.body.nesting == 0 && self.dice.chance(35);
        let initializer = is_initialized.then(|| self.constant_of_type(ty));
        let variable = self.builder.variable(StorageClass::Function, ty, initializer);
        if !is_initialized {
            let value = self.tame(ty, 1);
            self.builder.store(variable, value);
        }
        if self.draw_relaxed(ty) {
            self.builder.decorate(variable, Decoration::RelaxedPrecision, &[]);
        }
        variable
    }

    fn some_place(&mut self, suits: impl Fn(&Self, &Place) -> bool) -> Option<Place> {
        let places: Vec<Place> = self
            .body
            .places
            .iter()
            .chain(&self.memory.places)
            .filter(|place| suits(self, place))
            .copied()
            .collect();
        self.dice.any(places.into_iter())
    }

    /// A pointer to the part of a place at `path`. An index into an array, a matrix or a vector may
    /// give way to any other that is in range, unless the path is to be kept.
    pub(crate) fn access(&mut self, place: Place, path: &[u32], keeps_path: bool) -> Access {
        let (mut base, mut indexes) = match place.root {
            Root::Whole(pointer) => (pointer, Vec::new()),
            Root::InBuffer(variable) => {
                (variable, vec![self.builder.uint(0), self.body.invocation])
            }
            Root::Addressed(holder) => {
                (self.address_in(holder), vec![self.builder.uint(0), self.body.invocation])
            }
            Root::InWorkgroup(variable) => (variable, vec![self.local_index()]),
        };
        let mut ty = place.ty;
        for &index in path {
            let is_fixed = keeps_path
                || self.module().op_of(ty) == Some(Op::TypeStruct)
                || self.dice.chance(50);
            // One chain may go on from another.
            if !indexes.is_empty() && self.dice.chance(12) {
                base = self.chain(base, &std::mem::take(&mut indexes));
            }
            indexes.push(if is_fixed { self.builder.uint(index) } else { self.dynamic_index(ty) });
            ty = self.part(ty, index);
        }
        let pointer = if indexes.is_empty() { base } else { self.chain(base, &indexes) };
        Access {
            pointer,
            alignment: matches!(place.root, Root::Addressed(_)).then(|| self.least_alignment(ty)),
        }
    }

    fn dynamic_index(&mut self, ty: Id) -> Id {
        // An index is computed from leaves that are no loads, or this would not end.
        let local_places = std::mem::take(&mut self.body.places);
        let shared_places = std::mem::take(&mut self.memory.places);
        let index = self.index(self.part_count(ty), 1);
        self.body.places = local_places;
        self.memory.places = shared_places;
        self.note_partial(&[index]);
        index
    }

    fn chain(&mut self, base: Id, indexes: &[Id]) -> Id {
        let pointer = self.builder.access_chain(base, indexes);
        if let Some(inst) =
            self.module().def(pointer).filter(|_| self.dice.chance(self.swarm.chances.hint / 2))
        {
            let operands = self.module().operands(inst).to_vec();
            self.builder.module_mut().rewrite(inst, Op::InBoundsAccessChain, &operands);
        }
        pointer
    }

    fn memory_operands(&mut self, access: Access) -> Vec<Word> {
        match access.alignment {
            Some(bytes) => vec![Word::Literal(MemoryAccess::ALIGNED.bits()), Word::Literal(bytes)],
            None if self.dice.chance(self.swarm.chances.hint / 8) => {
                vec![Word::Literal(
                    self.dice.pick(&[MemoryAccess::VOLATILE, MemoryAccess::NONTEMPORAL]).bits(),
                )]
            }
            None => Vec::new(),
        }
    }

    pub(crate) fn load(&mut self, access: Access) -> Id {
        let ty = self.pointee(access.pointer);
        let operands = [vec![access.pointer.into()], self.memory_operands(access)].concat();
        let value = self.builder.value(Op::Load, ty, &operands);
        self.offer(Value::tame(value)).id
    }

    pub(crate) fn store(&mut self, access: Access, value: Id) {
        let operands =
            [vec![access.pointer.into(), value.into()], self.memory_operands(access)].concat();
        self.builder.statement(Op::Store, &operands);
    }

    pub(crate) fn pointee(&self, pointer: Id) -> Id {
        self.module().value_pointer(pointer).expect("it is a pointer").1
    }

    /// Any part of any place that has a type.
    pub(crate) fn access_to(&mut self, ty: Id, must_be_writable: bool) -> Option<Access> {
        self.access_to_any_of(&[ty], must_be_writable)
    }

    fn access_to_any_of(&mut self, types: &[Id], must_be_writable: bool) -> Option<Access> {
        let is_wanted = |part: Id| types.contains(&part);
        let place = self.some_place(|writer, place| {
            (place.is_writable || !must_be_writable) && writer.holds(place.ty, &is_wanted)
        })?;
        let path = self.path_to(place.ty, &is_wanted)?;
        Some(self.access(place, &path, false))
    }

    pub(crate) fn loaded(&mut self, ty: Id) -> Option<Id> {
        let access = self.access_to(ty, false)?;
        Some(self.load(access))
    }

    pub(crate) fn loaded_number(&mut self, shape: Shape) -> Option<Value> {
        let ty = self.ty(shape);
        self.loaded(ty).map(Value::tame)
    }

    fn any_access(&mut self, must_be_writable: bool) -> Option<Access> {
        let place = self.some_place(|_, place| place.is_writable || !must_be_writable)?;
        let path = self.any_path(place.ty, 30);
        Some(self.access(place, &path, false))
    }

    pub(crate) fn load_statement(&mut self) -> Option<()> {
        let access = self.any_access(false)?;
        self.load(access);
        Some(())
    }

    /// The new value often comes from the old one.
    pub(crate) fn store_statement(&mut self) -> Option<()> {
        let access = self.any_access(true)?;
        if self.dice.chance(50) {
            self.load(access);
        }
        let value = self.tame(self.pointee(access.pointer), self.swarm.depth.min(2));
        self.store(access, value);
        Some(())
    }

    /// A whole part goes from one place to another, perhaps of a twin type.
    pub(crate) fn copy_statement(&mut self) -> Option<()> {
        let source = self.any_access(false)?;
        let ty = self.pointee(source.pointer);
        let twin = self
            .dice
            .any(self.memory.twins.iter().filter(|pair| pair.contains(&ty)).flatten().copied());
        let wanted = twin.unwrap_or(ty);
        let target = match self.access_to(wanted, true).filter(|_| self.dice.chance(70)) {
            Some(target) => target,
            None => return self.copy_through_temporary(source),
        };
        let are_plain = source.alignment.is_none() && target.alignment.is_none() && wanted == ty;
        // `OpCopyMemory` may not overlap, and pointers of two classes cannot.
        let classes = [source, target]
            .map(|access| self.module().value_pointer(access.pointer).map(|(class, _)| class));
        if are_plain && classes[0] != classes[1] && self.dice.chance(50) {
            self.builder.statement(Op::CopyMemory, &[target.pointer.into(), source.pointer.into()]);
            return Some(());
        }
        let value = self.load(source);
        let value = self.as_twin(value, wanted)?;
        self.store(target, value);
        Some(())
    }

    /// A copy of an array is the one that an optimizer cannot split up, as its index may be computed.
    pub(crate) fn array_copy_statement(&mut self) -> Option<()> {
        let module = self.module();
        let arrays = module.globals().filter(|&inst| module.op(inst) == Op::TypeArray);
        let arrays: Vec<Id> = arrays.map(|inst| module.result(inst)).collect();
        let source = self.access_to_any_of(&arrays, false)?;
        self.copy_through_temporary(source)
    }

    /// Front ends make such copies, and optimizers try to read from the source again.
    fn copy_through_temporary(&mut self, source: Access) -> Option<()> {
        let mut value = self.load(source);
        let ty = self.type_of(value);
        let plain = self.plain_twin(ty);
        value = self.as_twin(value, plain)?;
        let variable = self.builder.variable(StorageClass::Function, plain, None);
        self.builder.store(variable, value);
        if self.dice.chance(30) {
            self.store_statement();
        }
        let path = self.any_path(plain, 15);
        let access = self.access(
            Place { root: Root::Whole(variable), ty: plain, is_writable: true },
            &path,
            false,
        );
        self.load(access);
        Some(())
    }

    /// Loads and stores of neighbouring parts, which compilers join into wider ones.
    pub(crate) fn neighbours_statement(&mut self) -> Option<()> {
        let place = self.some_place(|writer, place| writer.part_count(place.ty) > 1)?;
        let mut path = self.any_path(place.ty, 0);
        path.pop();
        let count = self.part_count(self.type_at(place.ty, &path));
        let mut order: Vec<u32> = (0..count).chain(self.dice.any(0..count)).collect();
        if self.dice.chance(40) {
            self.dice.shuffle(&mut order);
        }
        let chance_to_store = if place.is_writable { self.dice.pick(&[0, 50, 100]) } else { 0 };
        for index in order {
            let access = self.access(place, &[&path[..], &[index]].concat(), true);
            if self.dice.chance(chance_to_store) {
                let value = self.tame(self.pointee(access.pointer), 0);
                self.store(access, value);
            } else {
                self.load(access);
            }
        }
        Some(())
    }

    /// What a function has left in its variables.
    pub(crate) fn observe_places(&mut self, places: &[Place]) {
        for &place in places
            .iter()
            .filter(|place| matches!(place.root, Root::Whole(_) | Root::InWorkgroup(_)))
        {
            let path = self.any_path(place.ty, 40);
            let access = self.access(place, &path, true);
            let value = self.load(access);
            self.observe(value);
        }
    }
}
