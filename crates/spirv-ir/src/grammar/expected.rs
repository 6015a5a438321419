//! Tracks which operand comes next, for the binary decoder and the assembler alike.

use rspirv::grammar::{LogicalOperand, OperandQuantifier};
use smallvec::SmallVec;

use super::{ExtTable, OpGrammar, OperandKind, by_opcode, enumerants};

/// The operands that an instruction may still have.
pub(crate) struct Expected {
    /// The next operand is last.
    stack: SmallVec<[(OperandKind, OperandQuantifier); 12]>,
}

impl Expected {
    pub(crate) fn new(grammar: &OpGrammar) -> Self {
        let mut expected = Expected { stack: SmallVec::new() };
        expected.push(grammar.operands);
        expected
    }

    /// Takes the kind of the next operand. Pairs come as their two halves.
    pub(crate) fn next(&mut self) -> Option<OperandKind> {
        use OperandKind::*;
        let &(kind, quantifier) = self.stack.last()?;
        if quantifier != OperandQuantifier::ZeroOrMore {
            self.stack.pop();
        }
        let (first, second) = match kind {
            PairLiteralIntegerIdRef => (LiteralContextDependentNumber, IdRef),
            PairIdRefLiteralInteger => (IdRef, LiteralInteger),
            PairIdRefIdRef => (IdRef, IdRef),
            _ => return Some(kind),
        };
        self.stack.push((second, OperandQuantifier::One));
        Some(first)
    }

    /// Expects the parameters that an operand's value brings with it. False if the grammar
    /// does not know the value, so that what follows cannot be told.
    pub(crate) fn saw(&mut self, kind: OperandKind, word: u32) -> bool {
        if kind == OperandKind::LiteralSpecConstantOpInteger {
            let wrapped = u16::try_from(word).ok().and_then(by_opcode);
            self.stack.clear();
            return wrapped.map(|grammar| self.push(grammar.operands)).is_some();
        }
        let mut parameters_of = |value: u32| {
            let typed = enumerants::typed(kind, value);
            typed.map(|operand| self.push(&operand.additional_operands())).is_some()
        };
        if enumerants::is_mask(kind) {
            // Parameters follow in the order of their bits, and the stack reverses them.
            enumerants::bits(word).rev().all(parameters_of)
        } else {
            // A new source language has no parameters and changes no meaning.
            !enumerants::is_value(kind)
                || kind == OperandKind::SourceLanguage
                || parameters_of(word)
        }
    }

    /// Expects the operands of an extended instruction. Sets that the grammar lacks take ids.
    pub(crate) fn saw_extended(&mut self, table: Option<ExtTable>, number: u32) {
        self.stack.clear();
        match table.and_then(|table| table.operands_of(number)) {
            Some(operands) => self.push(operands),
            None => self.stack.push((OperandKind::IdRef, OperandQuantifier::ZeroOrMore)),
        }
    }

    /// The kind of an operand that must still come.
    pub(crate) fn missing(&self) -> Option<OperandKind> {
        self.stack.last().filter(|next| next.1 == OperandQuantifier::One).map(|next| next.0)
    }

    fn push(&mut self, operands: &[LogicalOperand]) {
        self.stack.extend(operands.iter().rev().map(|operand| (operand.kind, operand.quantifier)));
    }
}
