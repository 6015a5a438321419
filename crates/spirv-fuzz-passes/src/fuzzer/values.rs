//! Picks a random value that is available at an instruction.
//!
//! Listing all available values would cost the size of the function at every site. Values are kept
//! in pools by function and type, and a few random members are tested for availability. Handles
//! keep creation order, so the pools catch up by looking only at the newest instructions. Ids that
//! were deleted or moved stay in their old pools, and fail the test.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use spirv_ir::spirv::StorageClass;
use spirv_ir::{Parent, Section};

use crate::prelude::*;

/// How many members of the pools are tested before giving up.
const PROBES: usize = 32;
/// How far back in the block a pick may look for a neighbour.
const NEIGHBOURS: usize = 12;

/// The values to draw from. The narrower the pool, the likelier a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pool {
    /// Every value but pointers and void results.
    Data,
    Pointers,
    /// Vectors, matrices, sized arrays and structs.
    Composites,
    /// The values of exactly this type.
    Type(Id),
}

impl Pool {
    fn holds(self, ir: &Module, ty: Id) -> bool {
        match self {
            Pool::Data => !matches!(
                ir.op_of(ty),
                Some(Op::TypePointer | Op::TypeUntypedPointerKHR | Op::TypeVoid)
            ),
            Pool::Pointers => ir.op_of(ty) == Some(Op::TypePointer),
            Pool::Composites => ir.is_composite_type(ty),
            Pool::Type(wanted) => ty == wanted,
        }
    }
}

#[derive(Default)]
pub(super) struct Values {
    /// Globals are under no function.
    pools: FxHashMap<(Option<Function>, Pool), Vec<Id>>,
    indexed: usize,
}

impl Values {
    fn catch_up(&mut self, ir: &Module) {
        for inst in (self.indexed..ir.inst_count()).filter_map(|index| ir.inst_at(index)) {
            match ir.parent(inst) {
                // Outlining moves old instructions into a new function.
                Parent::Function(function) if ir.op(inst) == Op::Function && self.indexed > 0 => {
                    ir.body(function).filter(|&old| old < inst).for_each(|old| self.add(ir, old));
                }
                Parent::Block(_) | Parent::Parameters(_) | Parent::Section(Section::Globals) => {
                    self.add(ir, inst)
                }
                _ => {}
            }
        }
        self.indexed = ir.inst_count();
    }

    fn add(&mut self, ir: &Module, inst: Inst) {
        let Some(ty) = ir.result_type(inst).non_zero() else { return };
        let function = ir.enclosing_function(inst);
        for pool in [Pool::Data, Pool::Pointers, Pool::Composites, Pool::Type(ty)] {
            if pool.holds(ir, ty) {
                self.pools.entry((function, pool)).or_default().push(ir.result(inst));
            }
        }
    }

    fn pool(&self, function: Option<Function>, pool: Pool) -> &[Id] {
        self.pools.get(&(function, pool)).map_or(&[], Vec::as_slice)
    }
}

fn points_outside(ir: &Module, id: Id) -> bool {
    ir.value_pointer(id).is_some_and(|(class, _)| class != StorageClass::Function)
}

impl Fuzzer<'_> {
    /// A value that is available before `at` and that `wanted` accepts. In a large pool, a rare
    /// match can be missed. Local values are favoured: code that uses them is harder to fold.
    pub(crate) fn pick(
        &mut self,
        at: Inst,
        pool: Pool,
        wanted: impl Fn(&State, Id) -> bool,
    ) -> Option<Id> {
        self.pick_dyn(at, pool, &wanted)
    }

    /// Not generic, so that it is compiled once and not for each pass.
    fn pick_dyn(
        &mut self,
        at: Inst,
        pool: Pool,
        wanted: &dyn Fn(&State, Id) -> bool,
    ) -> Option<Id> {
        self.values.catch_up(self.state.module());
        let function = self.ir().enclosing_function(at)?;
        let outer_pointers = Cell::new(0);
        let accepts = |state: &State, id: Id| {
            let ir = state.module();
            let is_candidate = ir.is_available_before(id, at)
                && ir.type_of(id).is_some_and(|ty| pool.holds(ir, ty));
            outer_pointers
                .update(|count| count + usize::from(is_candidate && points_outside(ir, id)));
            is_candidate && wanted(state, id)
        };
        // The three sources take turns. Half the picks start with the function's pool, a third
        // with the globals, and a sixth with the neighbours.
        let first = [0, 1, 1, 1, 2, 2][self.index(6)];
        let found = (0..3).find_map(|turn| match (first + turn) % 3 {
            0 => self.probe_neighbours(at, &accepts),
            1 => self.probe(Some(function), pool, &accepts),
            _ => self.probe(None, pool, &accepts),
        });
        self.spend_on_callers(function, outer_pointers.get());
        found
    }

    /// Whether a function may touch memory outside itself depends on all that call it, so each
    /// question about such a pointer is a walk over them.
    fn spend_on_callers(&mut self, function: Function, walks: usize) {
        if walks > 0 {
            self.spend(walks * self.ir().transitive_callers(function).len());
        }
    }

    fn probe_neighbours(&mut self, at: Inst, accepts: &impl Fn(&State, Id) -> bool) -> Option<Id> {
        let skipped = self.index(4);
        let ir = self.ir();
        let earlier = std::iter::successors(ir.previous(at), |&inst| ir.previous(inst));
        earlier
            .take(NEIGHBOURS)
            .skip(skipped)
            .map(|inst| ir.result(inst))
            .find(|&id| accepts(self.state(), id))
    }

    /// Steps through a pool from a random start. The stride is a large prime, so it visits each
    /// member of a small pool once, and spreads over a large one.
    fn probe(
        &mut self,
        function: Option<Function>,
        pool: Pool,
        accepts: &impl Fn(&State, Id) -> bool,
    ) -> Option<Id> {
        const STRIDES: [u64; 4] = [4_194_319, 5_000_011, 6_700_417, 8_388_617];
        let start = self.bits() >> 32;
        let stride = STRIDES[self.index(STRIDES.len())];
        let members = self.values.pool(function, pool);
        let mut probes = 0;
        let found = (0..members.len().min(PROBES) as u64)
            .map(|step| members[((start + step * stride) % members.len() as u64) as usize])
            .inspect(|_| probes += 1)
            .find(|&id| accepts(&self.state, id));
        self.spend(probes);
        found
    }
}
