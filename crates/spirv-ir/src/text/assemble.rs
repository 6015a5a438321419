//! Turns assembly into words.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{MAGIC_NUMBER, Op};

use super::lexer::{Token, tokenize};
use super::numbers::{F32, NumberType, U32};
use super::{Names, header};
use crate::binary::HEADER_WORDS;
use crate::grammar::{
    self, Expected, ExtTable, OperandKind, enumerants, string_from_words, string_words,
};
use crate::{ID_LIMIT, Id, Module, ReadError, Version};

/// Why text is not SPIR-V assembly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct AssembleError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong.
    pub reason: String,
}

impl Module {
    /// Assembles text. It is SPIR-V 1.3 unless it opens with a comment such as `; Version: 1.5`.
    ///
    /// An id written as a number keeps it, as with `spirv-as --preserve-numeric-ids`. Names get
    /// the lowest free numbers, in order of appearance. Lines end in LF, CRLF or CR.
    ///
    /// # Errors
    /// If the text does not fit the grammar, or [`Module::from_words`] refuses what it stands for.
    pub fn assemble(text: &str) -> Result<Module, AssembleError> {
        Ok(Module::assemble_with(text, Version(1, 3))?.0)
    }

    /// [`Module::assemble`] with another default version, also giving the ids of the names.
    ///
    /// # Errors
    /// As [`Module::assemble`].
    pub fn assemble_with(text: &str, default: Version) -> Result<(Module, Names), AssembleError> {
        let tokens = tokenize(text)?;
        let mut assembler = Assembler::new(&tokens);
        while !assembler.rest.is_empty() {
            assembler.instruction()?;
        }
        let header = header::read(text, default);
        let bound = assembler.bound.max(header.bound);
        let header = [MAGIC_NUMBER, header.version, header.generator, bound, header.schema];
        assembler.words[..HEADER_WORDS].copy_from_slice(&header);
        let module =
            Module::from_words(&assembler.words).map_err(|error| assembler.locate(error))?;
        Ok((module, assembler.names))
    }
}

struct Assembler<'a> {
    rest: &'a [Token<'a>],
    words: Vec<u32>,
    /// The offset and line of each instruction.
    lines: Vec<(usize, usize)>,
    names: Names,
    numbered: FxHashSet<u32>,
    last_named: u32,
    bound: u32,
    /// For numeric types, and for the values of such types.
    number_types: FxHashMap<u32, NumberType>,
    imports: FxHashMap<u32, ExtTable>,
}

impl<'a> Assembler<'a> {
    fn new(tokens: &'a [Token<'a>]) -> Self {
        let numbered =
            tokens.iter().filter_map(|token| token.word()?.strip_prefix('%')?.parse().ok());
        Assembler {
            rest: tokens,
            words: vec![0; HEADER_WORDS],
            lines: Vec::new(),
            names: Names::default(),
            numbered: numbered.collect(),
            last_named: 0,
            bound: 1,
            number_types: FxHashMap::default(),
            imports: FxHashMap::default(),
        }
    }

    fn locate(&self, error: ReadError) -> AssembleError {
        match error {
            ReadError::Instruction { offset, reason } => {
                let line =
                    self.lines.iter().rfind(|start| start.0 <= offset).map_or(1, |start| start.1);
                AssembleError { line, reason }
            }
            other => AssembleError { line: 1, reason: other.to_string() },
        }
    }

    fn instruction(&mut self) -> Result<(), AssembleError> {
        let (result, opcode, after) = match self.rest {
            [result, equals, opcode, after @ ..] if equals.word() == Some("=") => {
                (Some(result), opcode, after)
            }
            [opcode, after @ ..] => (None, opcode, after),
            [] => return Ok(()),
        };
        let count =
            (0..after.len()).find(|&at| starts_instruction(&after[at..])).unwrap_or(after.len());
        let operands;
        (operands, self.rest) = after.split_at(count);
        let start = self.words.len();
        self.lines.push((start, opcode.line));
        self.words.push(0);
        let number = if opcode.word() == Some("OpUnknown") && result.is_none() {
            self.unknown(opcode, operands)?
        } else {
            self.known(opcode, result, operands)? as u16
        };
        let length = u16::try_from(self.words.len() - start)
            .map_err(|_| opcode.error("the instruction is too long"))?;
        self.words[start] = u32::from(length) << 16 | u32::from(number);
        Ok(())
    }

    fn unknown(
        &mut self,
        opcode: &Token<'_>,
        operands: &[Token<'_>],
    ) -> Result<u16, AssembleError> {
        let [number, _word_count, operands @ ..] = operands else {
            return Err(opcode.error("OpUnknown needs an opcode and a word count"));
        };
        for token in operands {
            let word = if token.text.starts_with('%') { self.id(token)? } else { literal(token)? };
            self.words.push(word);
        }
        u16::try_from(literal(number)?).map_err(|_| number.error("the opcode is too large"))
    }

    fn known(
        &mut self,
        opcode: &Token<'_>,
        result: Option<&Token<'_>>,
        mut operands: &[Token<'_>],
    ) -> Result<Op, AssembleError> {
        let op = opcode.word().and_then(|name| grammar::op_named(name.strip_prefix("Op")?));
        let grammar = op.and_then(|op| grammar::by_opcode(op as u16));
        let grammar = grammar.ok_or_else(|| unknown_name(opcode, "opcode"))?;
        if grammar.has_result != result.is_some() {
            let has = if grammar.has_result { "needs a" } else { "has no" };
            return Err(opcode.error(format!("{} {has} result id", opcode.text)));
        }
        let mut result_type = None;
        if grammar.has_type {
            let (first, others) =
                operands.split_first().ok_or_else(|| opcode.error("the result type is missing"))?;
            result_type = Some(self.id(first)?);
            operands = others;
        }
        let result = result.map(|token| self.id(token)).transpose()?;
        self.words.extend(result_type.into_iter().chain(result));
        let first = self.words.len();
        let mut expected = Expected::new(grammar);
        for token in operands {
            let kind = expected
                .next()
                .ok_or_else(|| token.error(format!("`{}` is one operand too many", token.text)))?;
            self.operand(
                token,
                kind,
                result_type.or(self.words.get(first).copied()),
                &mut expected,
            )?;
        }
        if let Some(kind) = expected.missing() {
            return Err(opcode.error(format!("{} lacks an operand of kind {kind:?}", opcode.text)));
        }
        self.remember(grammar.entry.opcode, result_type, result.unwrap_or(0), first);
        Ok(grammar.entry.opcode)
    }

    fn remember(&mut self, op: Op, result_type: Option<u32>, result: u32, first: usize) {
        let operands = &self.words[first..];
        let inherited = result_type.and_then(|ty| self.number_types.get(&ty).copied());
        self.number_types
            .extend(NumberType::declared_by(op, operands).or(inherited).map(|ty| (result, ty)));
        if op == Op::ExtInstImport {
            self.imports
                .extend(ExtTable::named(&string_from_words(operands)).map(|table| (result, table)));
        }
    }

    /// `sized_by` is the id whose type gives a context-dependent number its form.
    fn operand(
        &mut self,
        token: &Token<'_>,
        kind: OperandKind,
        sized_by: Option<u32>,
        expected: &mut Expected,
    ) -> Result<(), AssembleError> {
        let wrong = || token.error(format!("`{}` is not a valid {kind:?}", token.text));
        let Some(text) = token.word() else {
            self.words.extend(string_words(&token.text));
            let is_string = kind == OperandKind::LiteralString && !token.text.contains('\0');
            return if is_string { Ok(()) } else { Err(wrong()) };
        };
        let word = match kind {
            _ if text.starts_with('!') => literal(token)?,
            _ if grammar::is_id(kind) => self.id(token)?,
            OperandKind::LiteralString => return Err(wrong()),
            OperandKind::LiteralContextDependentNumber => {
                let ty = sized_by.and_then(|id| self.number_types.get(&id));
                self.words.extend(ty.and_then(|ty| ty.parse(text)).ok_or_else(wrong)?);
                return Ok(());
            }
            OperandKind::LiteralExtInstInteger => {
                let table = self.words.last().and_then(|set| self.imports.get(set).copied());
                let named = table.and_then(|table| table.number_of(text));
                let number = named.map_or_else(|| literal(token), Ok)?;
                expected.saw_extended(table, number);
                number
            }
            OperandKind::LiteralFloat => NumberType::Float(F32).parse(text).ok_or_else(wrong)?[0],
            OperandKind::LiteralSpecConstantOpInteger => {
                grammar::op_named(text).ok_or_else(|| unknown_name(token, "opcode"))? as u32
            }
            OperandKind::LiteralInteger => literal(token).map_err(|_| wrong())?,
            _ => {
                let word = enumerants::parse(kind, text).or_else(|| literal(token).ok());
                word.ok_or_else(|| unknown_name(token, &format!("{kind:?}")))?
            }
        };
        self.words.push(word);
        expected.saw(kind, word);
        Ok(())
    }

    fn id(&mut self, token: &Token<'_>) -> Result<u32, AssembleError> {
        let name =
            token.word().and_then(|word| word.strip_prefix('%')).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| token.error(format!("`{}` is not an id", token.text)))?;
        let id = name.parse().ok().or(self.names.id(name).map(|id| id.0)).unwrap_or_else(|| {
            self.last_named += 1;
            while self.numbered.contains(&self.last_named) {
                self.last_named += 1;
            }
            self.names.add(Id(self.last_named), name.to_owned());
            self.last_named
        });
        if id >= ID_LIMIT {
            return Err(token.error(format!("%{id} is not below the id limit of {ID_LIMIT}")));
        }
        self.bound = self.bound.max(id + 1);
        Ok(id)
    }
}

/// No operand is spelt `Op` and a capital; `OpenCL` and `OptNoneEXT` come close.
fn starts_instruction(tokens: &[Token<'_>]) -> bool {
    let after_op = tokens[0].word().and_then(|word| word.strip_prefix("Op"));
    after_op.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase()))
        || tokens.get(1).is_some_and(|next| next.word() == Some("="))
}

/// Text cannot tell a slip from a name that a newer grammar has.
fn unknown_name(token: &Token<'_>, what: &str) -> AssembleError {
    let causes = "it is misspelt, or newer than this program";
    token.error(format!("{what} `{}` is not supported; {causes}", token.text))
}

fn literal(token: &Token<'_>) -> Result<u32, AssembleError> {
    let words = U32.parse(token.text.strip_prefix('!').unwrap_or(&token.text));
    Ok(words.ok_or_else(|| token.error(format!("`{}` is not a 32-bit number", token.text)))?[0])
}
