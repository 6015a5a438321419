//! Random expressions that come to a given value, for use in other shaders.
//!
//! ```
//! use spirv_smith::formula::{Formula, Number};
//!
//! let wanted = Number::new(32, false, 7);
//! let formula = Formula::random(1, wanted, &[Number::new(32, true, 40)], &[32, 64]);
//! assert!(formula.is_right());
//! assert_eq!(formula.result().bits, 7);
//! ```

mod operators;
mod random;

use spirv_ir::spirv::Op;
use spirv_ir::{Builder, Id, IdSource};

pub use operators::Operator;
use operators::{Code, Signature};

/// An integer or a boolean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// 1 for a boolean.
    pub width: u32,
    /// The signedness of its type.
    pub is_signed: bool,
    /// Its value, with no bit beyond the width.
    pub bits: u64,
}

impl Number {
    /// The bits are cut to the width.
    pub fn new(width: u32, is_signed: bool, bits: u64) -> Number {
        let mask = u64::MAX >> (64 - width.clamp(1, 64));
        Number { width, is_signed: is_signed && width > 1, bits: bits & mask }
    }

    /// Finds or declares its type.
    pub fn ty<S: IdSource>(self, builder: &mut Builder<'_, S>) -> Id {
        if self.width == 1 {
            builder.bool_type()
        } else {
            builder.int_type(self.width, self.is_signed)
        }
    }
}

/// Where the value of a node comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// It is written out.
    Constant,
    /// The caller provides it, as the input at this position.
    Input(usize),
    /// It is computed from the nodes at these positions.
    Operation(Operator, Vec<usize>),
}

/// An expression, with the value of each part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// Never empty.
    nodes: Vec<(Number, Source)>,
}

impl Formula {
    /// `None` if there is no node. Ask [`Self::is_right`] before anything else.
    pub fn new(nodes: Vec<(Number, Source)>) -> Option<Formula> {
        (!nodes.is_empty()).then_some(Formula { nodes })
    }

    /// Operands come before their users.
    pub fn nodes(&self) -> &[(Number, Source)] {
        &self.nodes
    }

    /// The last node.
    pub fn result(&self) -> Number {
        self.nodes[self.nodes.len() - 1].0
    }

    /// Whether it is well typed, and each operation is defined and has the value that it is said to.
    pub fn is_right(&self) -> bool {
        self.nodes.iter().enumerate().all(|(position, (number, source))| {
            let is_number = [1, 8, 16, 32, 64].contains(&number.width)
                && *number == Number::new(number.width, number.is_signed, number.bits);
            let Source::Operation(operator, operands) = source else { return is_number };
            is_number
                && operands.iter().all(|&operand| operand < position)
                && self.evaluate(*operator, number.width, operands) == Some(number.bits)
        })
    }

    fn evaluate(&self, operator: Operator, width: u32, operands: &[usize]) -> Option<u64> {
        let (widths, values): (Vec<u32>, Vec<u64>) =
            operands.iter().map(|&at| (self.nodes[at].0.width, self.nodes[at].0.bits)).unzip();
        let first = *widths.first()?;
        (operator.operand_widths(width, first)? == widths).then_some(())?;
        operator.evaluate([first, width], &values)
    }

    /// Writes it at the cursor, and gives its result. The module must have the capabilities for its
    /// widths.
    ///
    /// # Panics
    /// If it is not [right](Self::is_right), or an input is missing.
    pub fn emit<S: IdSource>(&self, builder: &mut Builder<'_, S>, inputs: &[Id]) -> Id {
        let mut values: Vec<Id> = Vec::new();
        for position in 0..self.nodes.len() {
            let value = match &self.nodes[position] {
                (_, Source::Constant) => Id::NONE,
                (_, Source::Input(input)) => inputs[*input],
                (number, Source::Operation(operator, operands)) => {
                    self.emit_operation(builder, &values, *number, *operator, operands)
                }
            };
            values.push(value);
        }
        self.value_as(builder, &values, values.len() - 1, self.result().is_signed)
    }

    /// All integer operands get one signedness, which need not be that of the opcode.
    fn emit_operation<S: IdSource>(
        &self,
        builder: &mut Builder<'_, S>,
        values: &[Id],
        result: Number,
        operator: Operator,
        operands: &[usize],
    ) -> Id {
        let is_signed = match operator.signature {
            Signature::Comparison => self.nodes[operands[0]].0.is_signed,
            _ => result.is_signed && !operator.is_unsigned(),
        };
        let operands: Vec<Id> =
            operands.iter().map(|&at| self.value_as(builder, values, at, is_signed)).collect();
        let ty = Number::new(result.width, is_signed, 0).ty(builder);
        match operator.code {
            Code::Core(op) => builder.apply(op, ty, &operands),
            Code::Glsl(op) => builder.glsl(op, ty, &operands),
        }
    }

    fn value_as<S: IdSource>(
        &self,
        builder: &mut Builder<'_, S>,
        values: &[Id],
        position: usize,
        is_signed: bool,
    ) -> Id {
        let (number, source) = &self.nodes[position];
        let ty = Number::new(number.width, is_signed, 0).ty(builder);
        match source {
            Source::Constant => builder.constant(ty, number.bits),
            _ if builder.module().type_of(values[position]) == Some(ty) => values[position],
            _ => builder.apply(Op::Bitcast, ty, &[values[position]]),
        }
    }

    /// Formulas with the same result and one part fewer, the largest cut first. A part gives way to
    /// its value, or to an operand that has the same.
    pub fn simpler(&self) -> Vec<Formula> {
        let mut all = Vec::new();
        for (position, (number, source)) in self.nodes.iter().enumerate().rev() {
            let operands =
                if let Source::Operation(_, operands) = source { &operands[..] } else { &[] };
            let is_equal = |own: &Number| (own.width, own.bits) == (number.width, number.bits);
            let equal = operands.iter().map(|&at| &self.nodes[at]).filter(|node| is_equal(&node.0));
            let sources = [Source::Constant].into_iter().chain(equal.map(|node| node.1.clone()));
            for plainer in sources.filter(|plainer| plainer != source) {
                let mut formula = self.clone();
                formula.nodes[position].1 = plainer;
                all.push(formula.without_unused_nodes());
            }
        }
        all
    }

    fn without_unused_nodes(self) -> Formula {
        let mut is_used = vec![false; self.nodes.len()];
        is_used[self.nodes.len() - 1] = true;
        for (position, (_, source)) in self.nodes.iter().enumerate().rev() {
            if let (Source::Operation(_, operands), true) = (source, is_used[position]) {
                operands.iter().for_each(|&operand| is_used[operand] = true);
            }
        }
        let moved = |old: usize| is_used[..old].iter().filter(|&&is_kept| is_kept).count();
        let kept = self.nodes.into_iter().zip(&is_used).filter(|(_, is_kept)| **is_kept);
        let mut nodes: Vec<(Number, Source)> = kept.map(|(node, _)| node).collect();
        for (_, source) in &mut nodes {
            if let Source::Operation(_, operands) = source {
                operands.iter_mut().for_each(|operand| *operand = moved(*operand));
            }
        }
        Formula { nodes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_formulas_and_their_simpler_forms_come_to_the_wanted_value() {
        let inputs = [Number::new(32, true, 9), Number::new(1, false, 1)];
        let mut operators = std::collections::BTreeSet::new();
        for seed in 0..3000 {
            let wanted =
                Number::new([1, 8, 32, 64][seed as usize % 4], seed % 3 == 0, seed / 4 * 77);
            let formula = Formula::random(seed, wanted, &inputs, &[8, 32, 64]);
            for each in formula.simpler().iter().chain([&formula]) {
                assert!(each.is_right() && each.result() == wanted, "{each:?}");
            }
            operators.extend(formula.nodes.iter().filter_map(|(_, source)| match source {
                Source::Operation(operator, _) => Some(operator.name()),
                _ => None,
            }));
        }
        assert_eq!(operators.len(), Operator::all().count());
    }

    #[test]
    fn a_wrong_value_and_an_undefined_operation_are_not_right() {
        let quotient = |divisor, bits| Formula {
            nodes: vec![
                (Number::new(8, false, 6), Source::Constant),
                (Number::new(8, false, divisor), Source::Constant),
                (
                    Number::new(8, false, bits),
                    Source::Operation(Operator::of(Op::UDiv), vec![0, 1]),
                ),
            ],
        };
        assert!(quotient(3, 2).is_right());
        assert!(!quotient(3, 1).is_right() && !quotient(0, 0).is_right());
    }
}
