//! Splits an instruction's words into logical operands, by the grammar.

use std::ops::Range;

use smallvec::SmallVec;
use spirv::Op;

use crate::grammar::{self, Expected, OperandKind};
use crate::slots::WordKind;
use crate::{Id, Inst, Module, Type};

/// One logical operand: a string, a wide number and each parameter of a mask count as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// What the grammar says it is. `OpSwitch` cases are context-dependent numbers.
    pub kind: OperandKind,
    /// Where it lies in [`Module::operands`].
    pub words: Range<usize>,
}

/// Why words do not fit the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Malformed {
    /// The opcode is not in the grammar.
    #[error("opcode {0} is not known; it may be newer than this program")]
    UnknownOpcode(u16),
    /// An enumerant or mask bit is not in the grammar.
    #[error("{1} is not a known {0:?}; it may be newer than this program")]
    UnknownValue(OperandKind, u32),
    /// The words end too early.
    #[error("an operand of kind {0:?} is missing or cut short")]
    Missing(OperandKind),
    /// Words are left over.
    #[error("there are too many operands")]
    Surplus,
}

pub(crate) type WordKinds = SmallVec<[WordKind; 32]>;

impl Module {
    /// The logical operands of an instruction, without its result type and result id.
    ///
    /// # Errors
    /// If its words do not fit the grammar. They do in a module that [`Module::verify`] accepts.
    pub fn logical_operands(&self, inst: Inst) -> Result<Vec<Operand>, Malformed> {
        self.decode_operands(self.opcode(inst), self.result_type(inst), self.operands(inst))
    }

    /// The logical operands that these words would be in an instruction of this module.
    ///
    /// # Errors
    /// If the words do not fit the grammar.
    pub fn decode_operands(
        &self,
        opcode: u16,
        result_type: Id,
        words: &[u32],
    ) -> Result<Vec<Operand>, Malformed> {
        let mut operands = Vec::new();
        self.decode(opcode, result_type, words, |operand| operands.push(operand))?;
        Ok(operands)
    }

    pub(crate) fn decode(
        &self,
        opcode: u16,
        result_type: Id,
        words: &[u32],
        mut visit: impl FnMut(Operand),
    ) -> Result<(), Malformed> {
        let grammar = grammar::by_opcode(opcode).ok_or(Malformed::UnknownOpcode(opcode))?;
        let mut expected = Expected::new(grammar);
        let mut start = 0;
        while let Some(&word) = words.get(start) {
            let kind = expected.next().ok_or(Malformed::Surplus)?;
            let length = match kind {
                OperandKind::LiteralString => grammar::string_length(&words[start..]),
                OperandKind::LiteralContextDependentNumber => {
                    Some(self.number_length(self.number_type(result_type, words)))
                }
                _ => Some(1),
            };
            let end = length.map(|length| start + length).filter(|&end| end <= words.len());
            let end = end.ok_or(Malformed::Missing(kind))?;
            visit(Operand { kind, words: start..end });
            if kind == OperandKind::LiteralExtInstInteger {
                expected.saw_extended(self.operand_table(Id(words[0])), word);
            } else if !expected.saw(kind, word) {
                return Err(Malformed::UnknownValue(kind, word));
            }
            start = end;
        }
        expected.missing().map_or(Ok(()), |kind| Err(Malformed::Missing(kind)))
    }

    /// The type that sizes a number: that of the constant, or of the selector of a switch.
    pub(crate) fn number_type(&self, result_type: Id, words: &[u32]) -> Id {
        result_type.non_zero().or_else(|| self.type_of(Id(*words.first()?))).unwrap_or(Id::NONE)
    }

    fn number_length(&self, ty: Id) -> usize {
        match self.ty(ty) {
            Type::Int { width, .. } | Type::Float { width, .. } => {
                width.div_ceil(32).max(1) as usize
            }
            _ => 1,
        }
    }

    fn operand_table(&self, set: Id) -> Option<grammar::ExtTable> {
        self.import(set)?.table
    }

    /// Tells ids from literals. Words that the grammar cannot explain count as literals.
    pub(crate) fn classify(&self, opcode: u16, result_type: Id, words: &[u32]) -> WordKinds {
        let mut kinds: WordKinds = SmallVec::from_elem(WordKind::Literal, words.len());
        let Some(grammar) = grammar::by_opcode(opcode) else { return kinds };
        if words.len() <= grammar.leading_ids || grammar.literal_tail {
            kinds[..grammar.leading_ids.min(words.len())].fill(WordKind::Id);
        } else {
            // The verifier reports malformed instructions; here their readable part is enough.
            let _ = self.decode(opcode, result_type, words, |operand| {
                kinds[operand.words.start + 1..operand.words.end].fill(WordKind::Continuation);
                if grammar::is_id(operand.kind) {
                    kinds[operand.words.start] = WordKind::Id;
                }
            });
        }
        mark_targets(grammar.entry.opcode, &mut kinds);
        kinds
    }
}

fn mark_targets(op: Op, kinds: &mut [WordKind]) {
    let (skip, take) = match op {
        Op::GroupDecorate | Op::GroupMemberDecorate => (1, usize::MAX),
        Op::Name | Op::MemberName => (0, 1),
        _ if op.is_annotation() => (0, 1),
        _ => return,
    };
    for kind in kinds.iter_mut().skip(skip).take(take).filter(|kind| kind.is_id()) {
        *kind = WordKind::Target;
    }
}
