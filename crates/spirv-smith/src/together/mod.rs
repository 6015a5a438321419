//! What invocations do together, in ways whose results depend neither on their order nor on how they
//! are divided into subgroups.

mod atomics;
mod subgroups;

use spirv_ir::Id;
use spirv_ir::spirv::{ExecutionModel, MemorySemantics, Op, Scope, StorageClass};

use crate::memory::{Place, Root};
use crate::writer::Writer;

impl Writer<'_> {
    fn is_compute(&self) -> bool {
        self.swarm.stage == ExecutionModel::GLCompute
    }

    pub(crate) fn declare_workgroup_place(&mut self) {
        if !self.is_compute() || self.dice.chance(70) {
            return;
        }
        let ty = self.some_type();
        let array = self.builder.array_type(ty, self.local_size());
        let variable = self.builder.variable(StorageClass::Workgroup, array, None);
        self.memory.places.push(Place { root: Root::InWorkgroup(variable), ty, is_writable: true });
    }

    fn workgroup_place(&self) -> Option<(Place, Id)> {
        self.memory.places.iter().find_map(|&place| match place.root {
            Root::InWorkgroup(variable) => Some((place, variable)),
            _ => None,
        })
    }

    pub(crate) fn initialize_workgroup_place(&mut self) {
        let Some((place, _)) = self.workgroup_place() else { return };
        let value = self.constant_of_type(place.ty);
        let access = self.access(place, &[], true);
        self.store(access, value);
    }

    fn barrier(&mut self) {
        let scope = self.builder.uint(Scope::Workgroup as u32);
        let semantics = self
            .builder
            .uint((MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY).bits());
        if self.dice.chance(20) {
            self.builder.statement(Op::MemoryBarrier, &[scope.into(), semantics.into()]);
        }
        self.builder.statement(Op::ControlBarrier, &[scope.into(), scope.into(), semantics.into()]);
    }

    /// Each invocation reads what another has in workgroup memory, between two barriers.
    pub(crate) fn exchange(&mut self) -> Option<()> {
        let (place, variable) = self.workgroup_place().filter(|_| self.body.is_converged)?;
        let path = self.any_path(place.ty, 40);
        let own = self.access(place, &path, true);
        let value = self.tame(self.type_at(place.ty, &path), 1);
        self.store(own, value);

        self.barrier();
        let index = self.local_index();
        let distance = self.dice.below(self.local_size());
        let further = self.with_constant(Op::IAdd, index, distance.into());
        let other = self.with_constant(Op::UMod, further, self.local_size().into());
        let element = self.builder.access_chain(variable, &[other]);
        let theirs = self.access(Place { root: Root::Whole(element), ..place }, &path, true);
        self.load(theirs);
        self.barrier();
        Some(())
    }
}
