//! Equations between whole ids, and the synonyms that follow from them.
//!
//! Stored sequences depend on exactly which synonyms are inferred, so the rules are as limited as
//! those of SPIRV-Tools. They fire once, when an equation is stored. Operands are stored as the
//! representatives that they had then, and an operand's own equations are seen only while it
//! still represents its class.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Module, NumericKind};

use super::{Part, Synonyms};
use crate::Facts;

/// The right side of an equation. One with a single operand holds it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Equation(Op, Part, Part);

/// Both maps are keyed by class leader.
#[derive(Clone, Debug, Default)]
pub(super) struct Equations {
    /// What each class equals.
    of_class: FxHashMap<Part, SmallVec<[Equation; 2]>>,
    /// The results of converting each class to float.
    conversions: FxHashMap<Part, SmallVec<[(Op, Part); 2]>>,
}

impl Equations {
    pub(super) fn transfer(&mut self, from: Part, to: Part) {
        if let Some(moved) = self.of_class.remove(&from) {
            self.of_class.entry(to).or_default().extend(moved);
        }
        if let Some(moved) = self.conversions.remove(&from) {
            self.conversions.entry(to).or_default().extend(moved);
        }
    }
}

impl Facts {
    /// Records that `result` is `op` applied to `operands`, and infers synonyms from that.
    /// Refused if any of the ids is irrelevant.
    pub fn add_equation(&mut self, ir: &Module, result: Id, op: Op, operands: &[Id]) -> bool {
        if [result].iter().chain(operands).any(|&id| self.is_irrelevant(ir, id)) {
            return false;
        }
        let classes = &mut self.synonyms.classes;
        let result = classes.register(result.into());
        let parts: SmallVec<[Part; 2]> =
            operands.iter().map(|&id| classes.register(id.into())).collect();
        if let Some((&first, &last)) = parts.first().zip(parts.last()) {
            let equation =
                Equation(op, classes.representative(first), classes.representative(last));
            self.synonyms.store(ir, result, equation);
        }
        true
    }
}

impl Synonyms {
    fn store(&mut self, ir: &Module, a: Part, equation: Equation) {
        let leader = self.leader_with_equations(a);
        let stored = self.equations.of_class.entry(leader).or_default();
        if stored.contains(&equation) {
            return;
        }
        stored.push(equation);
        match equation {
            Equation(Op::Bitcast, b, _) if !self.classes.same_class(a, b) => self.add(ir, a, b),
            Equation(op @ (Op::ConvertSToF | Op::ConvertUToF), b, _) => {
                let leader = self.leader_with_equations(b);
                self.equations.conversions.entry(leader).or_default().push((op, a));
                self.merge_conversions(ir, b, self.classes.ty(ir, b).unwrap_or(Id::NONE));
            }
            Equation(Op::IAdd, b, c) => {
                self.cancel_addition(ir, a, b, c);
                self.cancel_addition(ir, a, c, b);
            }
            Equation(Op::ISub, b, c) => self.cancel_subtraction(ir, a, b, c),
            Equation(op @ (Op::SNegate | Op::LogicalNot), b, _) => {
                for Equation(_, d, _) in self.visible(b).into_iter().filter(|known| known.0 == op) {
                    self.add(ir, a, d);
                }
            }
            _ => {}
        }
    }

    fn leader_with_equations(&mut self, part: Part) -> Part {
        let leader = self.classes.leader(part);
        self.classes.node_mut(leader).has_equations = true;
        leader
    }

    fn visible(&self, operand: Part) -> SmallVec<[Equation; 2]> {
        let stored = self.equations.of_class.get(&self.classes.leader(operand));
        stored
            .filter(|_| self.classes.representative(operand) == operand)
            .cloned()
            .unwrap_or_default()
    }

    /// `a = b + c` and `b = d - c` give `a = d`.
    fn cancel_addition(&mut self, ir: &Module, a: Part, b: Part, c: Part) {
        for Equation(op, d, e) in self.visible(b) {
            if op == Op::ISub && self.classes.same_class(e, c) {
                self.add(ir, a, d);
            }
        }
    }

    /// What follows from `a = b - c`.
    fn cancel_subtraction(&mut self, ir: &Module, a: Part, b: Part, c: Part) {
        for Equation(op, d, e) in self.visible(b) {
            for (cancelled, left) in [(d, e), (e, d)] {
                if op == Op::IAdd && self.classes.same_class(cancelled, c) {
                    self.add(ir, a, left);
                }
            }
            if op == Op::ISub && self.classes.same_class(d, c) {
                self.store(ir, a, Equation(Op::SNegate, e, e));
            }
        }
        for Equation(op, d, e) in self.visible(c) {
            for (cancelled, left) in [(d, e), (e, d)] {
                if op == Op::IAdd && self.classes.same_class(cancelled, b) {
                    self.store(ir, a, Equation(Op::SNegate, left, left));
                }
            }
            if op == Op::ISub && self.classes.same_class(d, b) {
                self.add(ir, a, e);
            }
        }
    }

    /// Equal integers convert to equal floats. `ty` is the type of `integer`.
    pub(super) fn merge_conversions(&mut self, ir: &Module, integer: Part, ty: Id) {
        let leader = self.classes.leader(integer);
        if !self.classes.node(leader).has_equations
            || ir.numeric(ty).is_none_or(|shape| shape.kind != NumericKind::Int)
        {
            return;
        }
        // Taking the list out ends the recursion, and lets each group shrink to one entry.
        let Some(results) = self.equations.conversions.remove(&leader) else { return };
        let mut groups: SmallVec<[(Op, Part); 2]> = SmallVec::new();
        for (op, result) in results {
            let Some((result, width)) = self.existing_member(ir, result) else { continue };
            let same_width =
                |first: Part| self.existing_member(ir, first).is_some_and(|first| first.1 == width);
            match groups.iter().find(|group| group.0 == op && same_width(group.1)) {
                Some(&(_, first)) if !self.classes.same_class(first, result) => {
                    self.add(ir, first, result)
                }
                Some(_) => {}
                None => groups.push((op, result)),
            }
        }
        self.equations.conversions.entry(self.classes.leader(integer)).or_default().extend(groups);
    }

    /// A member of the class whose object still exists, with the width of its scalars.
    fn existing_member(&self, ir: &Module, part: Part) -> Option<(Part, u32)> {
        self.classes
            .members(part)
            .find_map(|member| Some((member, ir.numeric(self.classes.ty(ir, member)?)?.width)))
    }
}
