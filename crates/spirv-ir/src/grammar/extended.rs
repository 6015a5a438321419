//! The instructions of extended sets: their names, their numbers and their operands.

use rspirv::grammar::{self, ExtInstOp, InstructionTable, LogicalOperand, OperandQuantifier};

use super::{ExtSet, OperandKind};

/// What is known of one extended instruction set.
#[derive(Clone, Copy)]
pub(crate) struct ExtTable {
    known: Option<&'static InstructionTable<ExtInstOp>>,
    /// Published instructions that `rspirv` lacks.
    added: &'static [Added],
}

struct Added {
    name: &'static str,
    number: u32,
    /// `None` if they are all ids.
    operands: Option<&'static [LogicalOperand]>,
}

const SHADER_DEBUG_INFO: &[Added] = &[
    Added { name: "DebugTypeVectorIdEXT", number: 109, operands: None },
    Added { name: "DebugTypeCooperativeMatrixKHR", number: 110, operands: None },
];

const GRAPH_DEBUG_INFO: &[Added] = &[
    Added { name: "DebugGraph", number: 1, operands: None },
    Added { name: "DebugOperation", number: 2, operands: None },
    Added { name: "DebugTensor", number: 3, operands: None },
];

const ML_OPERATIONS: &[Added] = &[Added {
    name: "CALL",
    number: 0,
    operands: Some(&[
        LogicalOperand { kind: OperandKind::LiteralInteger, quantifier: OperandQuantifier::One },
        LogicalOperand { kind: OperandKind::IdRef, quantifier: OperandQuantifier::ZeroOrMore },
    ]),
}];

impl ExtTable {
    /// The set with this import name. Some names end in a revision, and all revisions share a table.
    pub(crate) fn named(name: &str) -> Option<ExtTable> {
        let is_revision_of = |stem: &str| name.starts_with(stem);
        let (known, added): (_, &[Added]) = if ExtSet::named(name) == ExtSet::ShaderDebugInfo {
            (Some(&grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE), SHADER_DEBUG_INFO)
        } else if is_revision_of("NonSemantic.ClspvReflection.") {
            (Some(&grammar::NONSEMANTIC_CLSPVREFLECTION_INSTRUCTION_TABLE), &[])
        } else if is_revision_of("NonSemantic.VkspReflection.") {
            (Some(&grammar::NONSEMANTIC_VKSPREFLECTION_INSTRUCTION_TABLE), &[])
        } else if is_revision_of("NonSemantic.Graph.DebugInfo.") {
            (None, GRAPH_DEBUG_INFO)
        } else if is_revision_of("Arm.ExperimentalMLOperations.") {
            (None, ML_OPERATIONS)
        } else {
            (Some(grammar::ext_inst_table(name)?), &[])
        };
        Some(ExtTable { known, added })
    }

    pub(crate) fn number_of(self, name: &str) -> Option<u32> {
        self.names().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub(crate) fn name_of(self, number: u32) -> Option<&'static str> {
        self.names().find(|entry| entry.1 == number).map(|entry| entry.0)
    }

    fn names(self) -> impl Iterator<Item = (&'static str, u32)> {
        let known = self.known.into_iter().flat_map(|table| table.iter());
        let added = self.added.iter().map(|entry| (entry.name, entry.number));
        known.map(|entry| (entry.opname, entry.opcode.into())).chain(added)
    }

    /// The operands of an instruction, unless its set takes only ids. Those need no table to be
    /// decoded, and one would reject the operands that newer revisions add.
    pub(crate) fn operands_of(self, number: u32) -> Option<&'static [LogicalOperand]> {
        match self.added.iter().find(|entry| entry.number == number) {
            Some(entry) => entry.operands,
            None => {
                let table = self.known.filter(|table| takes_literals(table))?;
                Some(table.lookup_opcode(number)?.operands)
            }
        }
    }
}

fn takes_literals(table: &InstructionTable<ExtInstOp>) -> bool {
    table.iter().next().is_some_and(|entry| {
        matches!(
            entry.opcode,
            ExtInstOp::Debuginfo(_) | ExtInstOp::OpenclDebuginfo100(_) | ExtInstOp::OpenclStd100(_)
        )
    })
}
