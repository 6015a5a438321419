//! Turns a module into assembly that assembles to the same words.

use spirv::Op;

use super::numbers::{F32, NumberType};
use super::{Names, header};
use crate::binary::{RawInst, instructions};
use crate::grammar::{self, OperandKind, enumerants, string_from_words, string_words};
use crate::module::Header;
use crate::{Id, Inst, Module, Operand};

/// Opcodes start in this column, as in the output of `spirv-dis`.
const OPCODE_COLUMN: usize = 15;

impl Module {
    /// The module as assembly, with its header and with numbers for ids.
    pub fn disassemble(&self) -> String {
        let words = self.to_words();
        let header = Header { bound: words[3], ..self.header };
        header::write(self.version(), header) + &self.listing(&words, &Names::default())
    }

    /// The instructions as assembly, one to a line, with names for ids and no header.
    pub fn disassemble_with(&self, names: &Names) -> String {
        self.listing(&self.to_words(), names)
    }

    /// One instruction as assembly, with numbers for ids.
    pub fn disassemble_inst(&self, inst: Inst) -> String {
        let opcode = self.opcode(inst);
        let raw = RawInst {
            offset: 0,
            opcode,
            op: Op::from_u32(opcode.into()),
            result_type: self.result_type(inst),
            result: self.result(inst),
            operands: self.operands(inst),
        };
        self.line(&raw, &Names::default()).trim().to_owned()
    }

    fn listing(&self, words: &[u32], names: &Names) -> String {
        instructions(words).flatten().map(|raw| self.line(&raw, names)).collect()
    }

    fn line(&self, raw: &RawInst<'_>, names: &Names) -> String {
        let (result, text) = match self.words_of(raw, names) {
            Some(text) => {
                (raw.result.non_zero().map(|id| format!("%{} = ", names.spell(id))), text)
            }
            None => (None, unknown(raw)),
        };
        format!("{:>OPCODE_COLUMN$}{}\n", result.unwrap_or_default(), text.join(" "))
    }

    fn words_of(&self, raw: &RawInst<'_>, names: &Names) -> Option<Vec<String>> {
        let mut text = vec![format!("Op{:?}", raw.op?)];
        text.extend(raw.result_type.non_zero().map(|id| format!("%{}", names.spell(id))));
        for operand in self.decode_operands(raw.opcode, raw.result_type, raw.operands).ok()? {
            text.push(self.operand_text(raw, operand, names)?);
        }
        Some(text)
    }

    fn operand_text(&self, raw: &RawInst<'_>, operand: Operand, names: &Names) -> Option<String> {
        let words = &raw.operands[operand.words];
        let word = words[0];
        let named = match operand.kind {
            kind if grammar::is_id(kind) => Some(format!("%{}", names.spell(Id(word)))),
            OperandKind::LiteralString => {
                let text =
                    Some(string_from_words(words)).filter(|text| string_words(text) == words)?;
                Some(format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
            }
            OperandKind::LiteralContextDependentNumber => {
                let ty = self.def(self.number_type(raw.result_type, raw.operands))?;
                Some(NumberType::declared_by(self.op(ty), self.operands(ty))?.format(words)?)
            }
            OperandKind::LiteralFloat => Some(NumberType::Float(F32).format(words)?),
            OperandKind::LiteralSpecConstantOpInteger => Some(format!("{:?}", Op::from_u32(word)?)),
            OperandKind::LiteralExtInstInteger => {
                let table = self.import(Id(raw.operands[0])).and_then(|import| import.table);
                table.and_then(|table| table.name_of(word)).map(str::to_owned)
            }
            kind => enumerants::name(kind, word),
        };
        Some(named.unwrap_or_else(|| word.to_string()))
    }
}

/// Spells out the words of an instruction that the grammar cannot explain.
fn unknown(raw: &RawInst<'_>) -> Vec<String> {
    let ids = [raw.result_type, raw.result].into_iter().filter_map(Id::non_zero).map(|id| id.0);
    let mut text: Vec<String> =
        ids.chain(raw.operands.iter().copied()).map(|word| word.to_string()).collect();
    text.insert(0, format!("OpUnknown({}, {})", raw.opcode, text.len() + 1));
    text
}
