//! The SPIR-V grammar, indexed once: the look-ups that `rspirv` offers are linear.

mod debug_enumerants;
pub(crate) mod enumerants;
mod expected;
mod extended;

use std::sync::LazyLock;

use rspirv::grammar::{self, LogicalOperand, OperandQuantifier};
use rustc_hash::FxHashMap;
use spirv::Op;

pub(crate) use expected::Expected;
pub(crate) use extended::ExtTable;
pub use rspirv::grammar::OperandKind;

/// What the grammar says about one opcode.
pub(crate) struct OpGrammar {
    pub entry: &'static grammar::Instruction<'static>,
    pub has_type: bool,
    pub has_result: bool,
    /// The operands after the result type and result id.
    pub operands: &'static [LogicalOperand],
    /// This many operands at the front are ids; most instructions have no others.
    pub leading_ids: usize,
    /// All that follows the leading ids is one-word numbers.
    pub literal_tail: bool,
}

impl OpGrammar {
    fn new(entry: &'static grammar::Instruction<'static>) -> Self {
        let has = |kind: OperandKind| entry.operands.iter().any(|operand| operand.kind == kind);
        let has_type = has(OperandKind::IdResultType);
        let has_result = has(OperandKind::IdResult);
        let operands = &entry.operands[usize::from(has_type) + usize::from(has_result)..];
        let ids = operands
            .iter()
            .take_while(|operand| {
                is_id(operand.kind) || operand.kind == OperandKind::PairIdRefIdRef
            })
            .count();
        let endless = ids > 0 && operands[ids - 1].quantifier == OperandQuantifier::ZeroOrMore;
        OpGrammar {
            entry,
            has_type,
            has_result,
            operands,
            leading_ids: if endless { usize::MAX } else { ids },
            literal_tail: operands[ids..].iter().all(|o| o.kind == OperandKind::LiteralInteger),
        }
    }
}

static BY_OPCODE: LazyLock<Vec<Option<OpGrammar>>> = LazyLock::new(|| {
    let mut table: Vec<Option<OpGrammar>> = Vec::new();
    for entry in grammar::INSTRUCTION_TABLE.iter() {
        let index = entry.opcode as usize;
        if index >= table.len() {
            table.resize_with(index + 1, || None);
        }
        table[index].get_or_insert_with(|| OpGrammar::new(entry));
    }
    table
});

#[inline]
pub(crate) fn by_opcode(opcode: u16) -> Option<&'static OpGrammar> {
    BY_OPCODE.get(usize::from(opcode))?.as_ref()
}

/// What [`Module::op`](crate::Module::op) says about an opcode.
#[inline]
pub(crate) fn op_or_nop(opcode: u16) -> Op {
    by_opcode(opcode).map_or(Op::Nop, |grammar| grammar.entry.opcode)
}

/// The opcode with this name, given without `Op`. Names that a vendor suffix once
/// distinguished are understood too.
pub(crate) fn op_named(name: &str) -> Option<Op> {
    static BY_NAME: LazyLock<FxHashMap<&'static str, Op>> = LazyLock::new(|| {
        grammar::INSTRUCTION_TABLE.iter().map(|entry| (entry.opname, entry.opcode)).collect()
    });
    let stem = without_vendor(name);
    let promoted = || {
        ["", "KHR", "EXT"].iter().find_map(|suffix| BY_NAME.get(format!("{stem}{suffix}").as_str()))
    };
    // This one changed its stem too, when it became `TypeVectorIdEXT`.
    let renamed = (name == "TypeCooperativeVectorNV").then_some(Op::TypeCooperativeVectorNV);
    BY_NAME.get(name).or_else(|| (stem != name).then(promoted)?).copied().or(renamed)
}

const VENDORS: [&str; 7] = ["KHR", "EXT", "NV", "GOOGLE", "INTEL", "ALTERA", "ARM"];

fn without_vendor(name: &str) -> &str {
    VENDORS.iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

pub(crate) fn is_id(kind: OperandKind) -> bool {
    matches!(kind, OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics)
}

/// The family of an extended instruction set, as told by its import name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExtSet {
    /// `GLSL.std.450`.
    Glsl,
    /// `NonSemantic.Shader.DebugInfo.*`.
    ShaderDebugInfo,
    /// `OpenCL.DebugInfo.100`.
    OpenClDebugInfo,
    /// `DebugInfo`.
    DebugInfo,
    /// Any other `NonSemantic.*` set.
    NonSemantic,
    /// Any other set.
    Other,
}

impl ExtSet {
    pub(crate) fn named(name: &str) -> ExtSet {
        match name {
            "GLSL.std.450" => ExtSet::Glsl,
            "OpenCL.DebugInfo.100" => ExtSet::OpenClDebugInfo,
            "DebugInfo" => ExtSet::DebugInfo,
            _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => ExtSet::ShaderDebugInfo,
            _ if name.starts_with("NonSemantic.") => ExtSet::NonSemantic,
            _ => ExtSet::Other,
        }
    }

    /// Whether this is one of the three debug information sets.
    pub fn is_debug_info(self) -> bool {
        matches!(self, ExtSet::ShaderDebugInfo | ExtSet::OpenClDebugInfo | ExtSet::DebugInfo)
    }

    /// Whether instructions of the set compute nothing.
    pub fn is_non_semantic(self) -> bool {
        self.is_debug_info() || self == ExtSet::NonSemantic
    }
}

/// Encodes a literal string as operand words.
pub fn string_words(text: &str) -> Vec<u32> {
    let mut words = vec![0; text.len() / 4 + 1];
    for (index, byte) in text.bytes().enumerate() {
        words[index / 4] |= u32::from(byte) << (8 * (index % 4));
    }
    words
}

/// The bits of a literal number, which has its low word first.
pub fn bits_from_words(words: &[u32]) -> u64 {
    words.iter().rfold(0, |high, &low| high << 32 | u64::from(low))
}

/// Decodes the literal string at the start of `words`.
pub fn string_from_words(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
}

/// How many words the literal string at the start of `words` takes, if it ends.
pub(crate) fn string_length(words: &[u32]) -> Option<usize> {
    Some(words.iter().position(|word| word.to_le_bytes().contains(&0))? + 1)
}

/// Whether instructions with this opcode have a result type, and whether they have a result.
pub(crate) fn result_shape(op: Op) -> (bool, bool) {
    by_opcode(op as u16).map_or((false, false), |grammar| (grammar.has_type, grammar.has_result))
}
