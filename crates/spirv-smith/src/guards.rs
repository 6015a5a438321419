//! Keeps operands where their instructions are defined, with as little code as will do.
//!
//! A guard hides from a compiler the very patterns that we want it to fold. Every guard leaves a good
//! operand as it is, so one that changed nothing in a whole run can go, and the run stays the same.
//! One that never ran stays: it may hide a negative index, which is not valid once it is folded.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv_interp::{Invocation, Limits, Observer, Program};
use spirv_ir::spirv::{GlslStd450Op, Op};
use spirv_ir::{Id, Module};

use crate::shape::{Bound, Kind, Shape, Value};
use crate::writer::Writer;

/// Sums and products of two such numbers fit 16 bits.
const SMALL: u64 = 128;
/// The guards on an instruction's operands are looked for among this many of the latest.
const RECENT_GUARDS: usize = 8;

pub(crate) struct Guard {
    raw: Id,
    guarded: Id,
    /// The indexes of its instructions, and of the declarations that they brought.
    insts: Range<usize>,
    /// The partial operation that it was written for.
    operation: Option<usize>,
}

impl Writer<'_> {
    /// Records what `write` adds as a guard on `raw`. It must give `raw` back where that is good.
    pub(crate) fn guard(&mut self, raw: Id, write: impl FnOnce(&mut Self) -> Id) -> Id {
        let start = self.module().inst_count();
        let guarded = write(self);
        self.guards.push(Guard {
            raw,
            guarded,
            insts: start..self.module().inst_count(),
            operation: None,
        });
        guarded
    }

    /// Counts an instruction that is undefined for some operands, and gives it the guards on those.
    pub(crate) fn note_partial(&mut self, operands: &[Id]) {
        let operation = Some(self.partial_operations);
        self.partial_operations += 1;
        let recent = self.guards.iter_mut().rev().take(RECENT_GUARDS);
        for guard in recent.filter(|guard| operands.contains(&guard.guarded)) {
            guard.operation = operation;
        }
    }

    /// An operand that only some values suit. It is a constant or an input with lanes from `good`,
    /// or any value under the guard that `mend` writes.
    pub(crate) fn restricted(
        &mut self,
        shape: Shape,
        depth: u32,
        good: &dyn Fn(&mut Self) -> u64,
        mend: impl FnOnce(&mut Self, Id) -> Id,
    ) -> Id {
        match self.dice.below(10) {
            0..=4 => {
                let lanes = self.lanes_by(shape, good);
                self.constant_with(shape, &lanes)
            }
            5 | 6 => {
                let count = self.dice.pick(&[1, self.swarm.invocations]);
                let values: Vec<Vec<u64>> =
                    (0..count).map(|_| self.lanes_by(shape, good)).collect();
                let input = self.input(shape, &values);
                self.offer(Value::tame(input)).id
            }
            _ => {
                let raw = self.number(shape, depth).id;
                self.guard(raw, |writer| mend(writer, raw))
            }
        }
    }

    /// Integers from 0 to one below `end`.
    pub(crate) fn below(&mut self, shape: Shape, end: u32, depth: u32) -> Id {
        let good = |writer: &mut Self| {
            let any = writer.dice.below(end);
            writer.dice.pick(&[0, 1.min(end - 1), end - 1, any, any, any]).into()
        };
        self.restricted(shape, depth, &good, |writer, raw| writer.limited(raw, end))
    }

    pub(crate) fn limited(&mut self, raw: Id, end: u32) -> Id {
        let shape = self.shape_of(raw);
        let last = u64::from(end - 1);
        match self.dice.below(3) {
            _ if end.is_power_of_two() && self.dice.chance(70) => {
                self.with_constant(Op::BitwiseAnd, raw, last)
            }
            0 if shape.kind == Kind::Unsigned => self.with_constant(Op::UMod, raw, end.into()),
            1 => {
                let is_inside = self.with_constant(Op::ULessThanEqual, raw, last);
                let other = self.splat(shape, last / 2);
                self.builder.select(is_inside, raw, other)
            }
            _ => {
                let limit = self.splat(shape, last);
                self.builder.glsl(GlslStd450Op::UMin, self.type_of(raw), &[raw, limit])
            }
        }
    }

    /// An index of any integer type. One of a loop's counters is a likely one.
    pub(crate) fn index(&mut self, count: u32, depth: u32) -> Id {
        let counter =
            self.dice.any(self.body.counters.iter().copied()).filter(|_| self.dice.chance(40));
        if let Some(counter) = counter {
            return self.guard(counter, |writer| writer.limited(counter, count));
        }
        let shape = if self.dice.chance(50) { Shape::UINT } else { self.some_int() };
        self.below(shape, count, depth)
    }

    /// Floats from `least` to `most`, which must be tame numbers.
    pub(crate) fn clamped(&mut self, value: Value, least: f64, most: f64) -> Value {
        let shape = self.shape_of(value.id);
        let write = |writer: &mut Self| {
            let [least, most] = [least, most].map(|end| writer.splat_of(shape, end));
            writer.builder.glsl(
                GlslStd450Op::FClamp,
                writer.type_of(value.id),
                &[value.id, least, most],
            )
        };
        // A clamp also ends the terms that a compiler may regroup, and 16 bits have no digits to spare.
        let id = if shape.width == 16 { write(self) } else { self.guard(value.id, write) };
        Value {
            id,
            bound: Bound::new(
                least.abs().max(most.abs()),
                value.bound.grain.min(Bound::TAME.grain),
            ),
        }
    }

    /// Runs the shader, and removes the guards that changed nothing. Gives the number of partial
    /// operations that still have one.
    pub(crate) fn drop_idle_guards(&mut self, limits: &Limits) -> Result<usize, String> {
        let module = self.builder.module();
        module.verify().map_err(|error| error.to_string())?;
        let mut watch = Watch {
            module,
            guards: self.guards.iter().map(|guard| (guard.guarded, guard.raw)).collect(),
            to_decorate: self.decorations_if_small.iter().map(|(id, _)| *id).collect(),
            reached: FxHashSet::default(),
            busy: FxHashSet::default(),
            large: FxHashSet::default(),
        };
        let run = Program::new(module, &self.setup)
            .and_then(|program| program.run_observed(&self.setup, limits, &mut watch));
        run.map_err(|error| error.to_string())?;
        let Watch { reached, busy, large, .. } = watch;

        for (id, decoration) in std::mem::take(&mut self.decorations_if_small) {
            if !large.contains(&id) && self.module().def(id).is_some() {
                self.builder.decorate(id, decoration, &[]);
            }
        }
        let (kept, idle): (Vec<Guard>, Vec<Guard>) = std::mem::take(&mut self.guards)
            .into_iter()
            .partition(|guard| busy.contains(&guard.guarded) || !reached.contains(&guard.guarded));
        // A later guard may stand on an earlier one.
        idle.into_iter().rev().for_each(|guard| guard.remove(self.builder.module_mut()));
        Ok(kept.iter().filter_map(|guard| guard.operation).collect::<FxHashSet<usize>>().len())
    }
}

impl Guard {
    fn remove(self, module: &mut Module) {
        module.replace_uses(self.guarded, self.raw);
        for inst in self.insts.rev().filter_map(|index| module.inst_at(index)).collect::<Vec<_>>() {
            if module.block_of(inst).is_some() {
                module.remove(inst);
            }
        }
    }
}

/// What one run shows of the guards, and of the results that may get a decoration.
struct Watch<'a> {
    module: &'a Module,
    /// The raw operand of each guard.
    guards: FxHashMap<Id, Id>,
    /// The results that get a decoration unless they turn out to be large.
    to_decorate: FxHashSet<Id>,
    reached: FxHashSet<Id>,
    /// The guards that have changed their operand.
    busy: FxHashSet<Id>,
    /// The results that were not small, or had an operand that was not.
    large: FxHashSet<Id>,
}

impl Observer for Watch<'_> {
    fn watches(&self, id: Id) -> bool {
        self.guards.contains_key(&id) || self.to_decorate.contains(&id)
    }

    fn value(&mut self, _: Invocation, value: &mut spirv_interp::Value<'_>) {
        let id = value.id();
        self.reached.insert(id);
        if self.guards.get(&id).is_some_and(|&raw| value.scalars_of(raw) != Some(value.scalars())) {
            self.busy.insert(id);
        }
        if let Some(inst) = self.module.def(id).filter(|_| self.to_decorate.contains(&id)) {
            let ids = self.module.id_operands(inst).map(|(_, operand)| operand).chain([id]);
            let mut scalars = ids.filter_map(|id| value.scalars_of(id)).flatten();
            if scalars.any(|scalar| scalar.bits().is_none_or(|bits| bits >= SMALL)) {
                self.large.insert(id);
            }
        }
    }
}
