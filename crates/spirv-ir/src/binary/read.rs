//! Reads words into a module. Anything with a sound outline is accepted, valid or not.

use std::sync::Arc;

use spirv::{MAGIC_NUMBER, Op};

use super::HEADER_WORDS;
use crate::markers::{Marker, Markers, Scope};
use crate::module::Header;
use crate::slots::DEFINED_BY_MARKER;
use crate::{
    Block, BlockPosition, Function, ID_LIMIT, Id, Inst, Module, Position, Section, Version, grammar,
};

/// Why bytes are not a SPIR-V module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes are not whole words.
    #[error("the size, {0} bytes, is not a multiple of 4")]
    PartialWord(usize),
    /// The header is missing or has another magic number.
    #[error("it does not start with a SPIR-V header")]
    NotSpirv,
    /// The version is not 1.0 to 1.6.
    #[error("version word {0:#010x} is not SPIR-V 1.0 to 1.6")]
    Version(u32),
    /// The header's bound is above [`ID_LIMIT`].
    #[error("the id bound {0} is above the limit of {ID_LIMIT}")]
    Bound(u32),
    /// An instruction breaks the outline of a module.
    #[error("at word {offset}: {reason}")]
    #[non_exhaustive]
    Instruction {
        /// Where the instruction starts, in words from the start of the file.
        offset: usize,
        /// What is wrong.
        reason: String,
    },
}

/// An instruction as it stands in a binary.
pub(crate) struct RawInst<'a> {
    pub offset: usize,
    pub opcode: u16,
    pub op: Option<Op>,
    pub result_type: Id,
    pub result: Id,
    pub operands: &'a [u32],
}

impl<'a> RawInst<'a> {
    fn at(words: &'a [u32], offset: usize) -> Result<(RawInst<'a>, usize), &'static str> {
        let opcode = words[offset] as u16;
        let length = (words[offset] >> 16) as usize;
        let all =
            words.get(offset..offset + length).ok_or("the file ends inside an instruction")?;
        let mut operands = all.get(1..).ok_or("an instruction has a word count of 0")?;
        let grammar = grammar::by_opcode(opcode);
        let mut take = |present: bool| match operands.split_first() {
            _ if !present => Ok(Id::NONE),
            Some((0, _)) => Err("a result or result type is id 0"),
            Some((&id, rest)) => {
                operands = rest;
                Ok(Id(id))
            }
            None => Err("an instruction lacks its result or result type"),
        };
        let result_type = take(grammar.is_some_and(|grammar| grammar.has_type))?;
        let result = take(grammar.is_some_and(|grammar| grammar.has_result))?;
        let op = grammar.map(|grammar| grammar.entry.opcode);
        Ok((RawInst { offset, opcode, op, result_type, result, operands }, length))
    }
}

/// The instructions of a binary in host byte order. It ends after the first error.
pub(crate) fn instructions(words: &[u32]) -> impl Iterator<Item = Result<RawInst<'_>, ReadError>> {
    let mut offset = HEADER_WORDS;
    std::iter::from_fn(move || {
        let start = (offset < words.len()).then_some(offset)?;
        let parsed = RawInst::at(words, start);
        offset = parsed.as_ref().map_or(words.len(), |(_, length)| start + length);
        Some(parsed.map(|(raw, _)| raw).map_err(|reason| error_at(start, reason)))
    })
}

fn error_at(offset: usize, reason: impl Into<String>) -> ReadError {
    ReadError::Instruction { offset, reason: reason.into() }
}

impl Module {
    /// Reads a binary in either byte order.
    ///
    /// # Errors
    /// If the size is not whole words, or as [`Module::from_words`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Module, ReadError> {
        let (words, rest) = bytes.as_chunks::<4>();
        if !rest.is_empty() {
            return Err(ReadError::PartialWord(bytes.len()));
        }
        Module::from_words(
            &words.iter().map(|&word| u32::from_le_bytes(word)).collect::<Vec<u32>>(),
        )
    }

    /// Reads a binary in either byte order. [`Module::to_words`] gives the same words back, in
    /// the host's order.
    ///
    /// # Errors
    /// If the header is wrong, an instruction is cut short, a result id is repeated or out of
    /// bounds, or functions do not open and close. All else is left to [`Module::verify`].
    pub fn from_words(words: &[u32]) -> Result<Module, ReadError> {
        if words.first() == Some(&MAGIC_NUMBER.swap_bytes()) {
            return Module::from_words(&words.iter().map(|w| w.swap_bytes()).collect::<Vec<u32>>());
        }
        let &[MAGIC_NUMBER, version, generator, bound, schema, ..] = words else {
            return Err(ReadError::NotSpirv);
        };
        if !(0..=6).any(|minor| Version(1, minor).word() == version) {
            return Err(ReadError::Version(version));
        }
        if bound > ID_LIMIT {
            return Err(ReadError::Bound(bound));
        }
        let mut reader = Reader::new(Header { version, generator, bound, schema }, words.len());
        for raw in instructions(words) {
            let raw = raw?;
            reader.add(&raw).map_err(|reason| error_at(raw.offset, reason))?;
        }
        reader.finish().map_err(|reason| error_at(words.len(), reason))
    }
}

#[derive(Clone, Copy)]
enum Place {
    /// Sections only advance, so that a misplaced instruction is written where it was read.
    Section(Section),
    Parameters(Function),
    Block(Block),
    After(Function),
}

struct Reader {
    module: Module,
    place: Place,
    markers: Markers,
    /// The markers that wait for the next instruction.
    run: Vec<Marker>,
}

impl Reader {
    fn new(header: Header, words: usize) -> Reader {
        let mut module = Module::new(Version(1, 0));
        module.header = header;
        module.insts.reserve(words / 3);
        module.inst_order.reserve(words / 3);
        module.slots.reserve(words);
        let place = Place::Section(Section::Capabilities);
        Reader { module, place, markers: Markers::default(), run: Vec::new() }
    }

    fn add(&mut self, raw: &RawInst<'_>) -> Result<(), String> {
        let result = raw.result;
        let bound = self.module.bound();
        if result != Id::NONE && result.0 >= bound {
            return Err(format!("{result} is not below the id bound {bound}"));
        }
        if self.module.is_defined(result) {
            return Err(format!("{result} is defined twice"));
        }
        if let Some(marker) = self.marker(raw) {
            self.run.push(marker);
            self.module.set_marker_definition(result, DEFINED_BY_MARKER);
            return Ok(());
        }
        let inst = self.place_inst(raw)?;
        if !self.run.is_empty() {
            let location = self.markers.add(std::mem::take(&mut self.run), Scope::default());
            self.module.insts[inst.index()].location = location;
        }
        Ok(())
    }

    fn marker(&self, raw: &RawInst<'_>) -> Option<Marker> {
        let RawInst { op, result_type, result, operands, .. } = *raw;
        let op = op?;
        let kind = self.module.marker_kind(op, operands)?;
        let operands = operands.into();
        let scope = Scope::default();
        Some(Marker { kind, op, result_type, result, operands, scope })
    }

    fn place_inst(&mut self, raw: &RawInst<'_>) -> Result<Inst, &'static str> {
        let open = self.open_function();
        let module = &mut self.module;
        match (raw.op, open, raw.operands) {
            (Some(Op::Function), None, &[control, ty]) => {
                let function = module.add_function(raw.result_type, raw.result, control, Id(ty));
                self.place = Place::Parameters(function);
                Ok(module.function_inst(function))
            }
            (Some(Op::Label), Some(function), []) => {
                let block = module.add_block(BlockPosition::End(function), raw.result);
                self.place = Place::Block(block);
                Ok(module.label_inst(block))
            }
            (Some(Op::FunctionEnd), Some(function), []) => {
                self.place = Place::After(function);
                Ok(module.functions[function.index()].end)
            }
            (Some(Op::Function), Some(_), _) => Err("a function starts inside another"),
            (Some(Op::Label | Op::FunctionEnd), None, _) => Err("no function is open here"),
            (Some(Op::Function | Op::Label | Op::FunctionEnd), ..) => {
                Err("a function or label has the wrong number of operands")
            }
            _ => {
                let position = self.position(raw.op);
                Ok(self.module.insert_raw(
                    position,
                    raw.opcode,
                    raw.result_type,
                    raw.result,
                    raw.operands,
                ))
            }
        }
    }

    fn position(&mut self, op: Option<Op>) -> Position {
        match self.place {
            Place::Section(current) => {
                let section = op.map_or(current, Section::of).max(current);
                self.place = Place::Section(section);
                Position::Section(section)
            }
            Place::Parameters(function) => Position::Parameters(function),
            Place::Block(block) => Position::End(block),
            Place::After(function) => Position::AfterFunction(function),
        }
    }

    fn open_function(&self) -> Option<Function> {
        match self.place {
            Place::Parameters(function) => Some(function),
            Place::Block(block) => Some(self.module.function_of(block)),
            Place::Section(_) | Place::After(_) => None,
        }
    }

    fn finish(mut self) -> Result<Module, &'static str> {
        if self.open_function().is_some() {
            return Err("the last function has no OpFunctionEnd");
        }
        self.markers.last = self.run;
        self.module.markers = Arc::new(self.markers);
        Ok(self.module)
    }
}
