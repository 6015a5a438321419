//! Makes up an expression, and then corrects it to the wanted value.

use spirv_ir::spirv::Op;

use super::{Formula, Number, Operator, Signature, Source};
use crate::dice::Dice;

/// How often operands are drawn for an operation that is undefined for them.
const ATTEMPTS: usize = 6;

struct Author<'a> {
    dice: Dice,
    formula: Formula,
    inputs: &'a [Number],
    widths: &'a [u32],
    /// A few, so that chains of related operations are likely.
    operators: Vec<Operator>,
    /// In percent. A formula with no input is one that a compiler folds.
    input_chance: u32,
}

impl Formula {
    /// A formula whose result is `wanted`. It draws on `inputs`, and on integers of `widths`.
    ///
    /// # Panics
    /// If there is no width.
    pub fn random(seed: u64, wanted: Number, inputs: &[Number], widths: &[u32]) -> Formula {
        let mut dice = Dice::new(seed, 0);
        let count = dice.between(2, 5);
        let operators = (0..count).filter_map(|_| dice.any(Operator::all())).collect();
        let input_chance = dice.pick(&[0, 40, 70]);
        let depth = dice.between(1, 3);
        let formula = Formula { nodes: Vec::new() };
        let mut author = Author { dice, formula, inputs, widths, operators, input_chance };
        let root = author.expression(wanted.width, wanted.is_signed, depth);
        author.correct(root, wanted);
        author.formula.without_unused_nodes()
    }
}

impl Author<'_> {
    fn add(&mut self, number: Number, source: Source) -> usize {
        self.formula.nodes.push((number, source));
        self.formula.nodes.len() - 1
    }

    fn expression(&mut self, width: u32, is_signed: bool, depth: u32) -> usize {
        let mut attempts = 0..if depth == 0 { 0 } else { ATTEMPTS };
        let computed = attempts.find_map(|_| self.operation(width, is_signed, depth));
        computed.unwrap_or_else(|| self.leaf(width, is_signed))
    }

    fn operation(&mut self, width: u32, is_signed: bool, depth: u32) -> Option<usize> {
        let other = self.dice.pick(self.widths);
        let fits = |operator: &Operator| operator.operand_widths(width, other).is_some();
        let favourite = self.dice.any(self.operators.iter().copied().filter(fits));
        let favourite = favourite.filter(|_| self.dice.chance(80));
        let operator = favourite.or_else(|| self.dice.any(Operator::all().filter(fits)))?;
        let mut operands: Vec<usize> = Vec::new();
        for own in operator.operand_widths(width, other)? {
            let twin =
                operands.last().copied().filter(|&last| self.formula.nodes[last].0.width == own);
            let twin = twin.filter(|_| self.dice.chance(10));
            let is_free = operator.signature == Signature::Comparison || self.dice.chance(15);
            let own_sign = if is_free { self.dice.chance(50) } else { is_signed };
            let own_depth = if self.dice.chance(60) { depth - 1 } else { 0 };
            operands.push(twin.unwrap_or_else(|| self.expression(own, own_sign, own_depth)));
        }
        let bits = self.formula.evaluate(operator, width, &operands)?;
        Some(self.add(Number::new(width, is_signed, bits), Source::Operation(operator, operands)))
    }

    fn leaf(&mut self, width: u32, is_signed: bool) -> usize {
        let fitting = self.inputs.iter().enumerate().filter(|(_, input)| input.width == width);
        match self.dice.any(fitting).filter(|_| self.dice.chance(self.input_chance)) {
            Some((position, &input)) => self.add(input, Source::Input(position)),
            None => {
                let bits = self.boundary_value(width);
                self.add(Number::new(width, is_signed, bits), Source::Constant)
            }
        }
    }

    fn boundary_value(&mut self, width: u32) -> u64 {
        let least: u64 = 1 << (width - 1);
        let power: u64 = 1 << self.dice.below(width);
        let small = u64::from(self.dice.below(width + 1));
        let any = self.dice.bits();
        self.dice.pick(&[
            0,
            1,
            u64::MAX,
            least,
            least - 1,
            power,
            power - 1,
            small,
            small,
            small.wrapping_neg(),
            any,
        ])
    }

    /// Ends the formula with one more operation, which turns the value at `root` into the wanted one.
    fn correct(&mut self, root: usize, wanted: Number) {
        let found = self.formula.nodes[root].0;
        if found == wanted {
            return;
        }
        let (op, bits) = match self.dice.below(3) {
            _ if wanted.width == 1 => (Op::LogicalNotEqual, 1),
            0 => (Op::IAdd, wanted.bits.wrapping_sub(found.bits)),
            1 => (Op::ISub, found.bits.wrapping_sub(wanted.bits)),
            _ => (Op::BitwiseXor, found.bits ^ wanted.bits),
        };
        let constant =
            self.add(Number::new(wanted.width, wanted.is_signed, bits), Source::Constant);
        self.add(wanted, Source::Operation(Operator::of(op), vec![root, constant]));
    }
}
