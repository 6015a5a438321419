//! Writes a module as words. Writing never changes the module.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::MAGIC_NUMBER;

use super::relocate::Relocator;
use super::{HEADER_WORDS, instructions};
use crate::markers::Marker;
use crate::slots::WordKind;
use crate::{Id, Inst, Module, Parent, Section};

/// The words written so far, and the bound as markers raise it.
pub(super) struct Output {
    words: Vec<u32>,
    bound: u32,
}

impl Output {
    #[inline]
    pub(super) fn inst(&mut self, opcode: u16, result_type: Id, result: Id, operands: &[u32]) {
        let ids = usize::from(result_type != Id::NONE) + usize::from(result != Id::NONE);
        self.words.push(((1 + ids + operands.len()) as u32) << 16 | u32::from(opcode));
        self.words.extend(result_type.non_zero().map(|id| id.0));
        self.words.extend(result.non_zero().map(|id| id.0));
        self.words.extend_from_slice(operands);
    }

    pub(super) fn marker(&mut self, marker: &Marker, copied: bool) {
        let result =
            if copied && marker.result != Id::NONE { self.take_id() } else { marker.result };
        self.inst(marker.op as u16, marker.result_type, result, &marker.operands);
    }

    pub(super) fn take_id(&mut self) -> Id {
        self.bound += 1;
        Id(self.bound - 1)
    }
}

impl Module {
    /// The binary, as words. Debug lines and scopes that edits call for get new ids, so the
    /// bound that is written can be above [`Module::bound`].
    pub fn to_words(&self) -> Vec<u32> {
        let header = self.header;
        let mut out =
            Output { words: Vec::with_capacity(HEADER_WORDS + self.size), bound: header.bound };
        out.words.extend([MAGIC_NUMBER, header.version, header.generator, 0, header.schema]);
        let has_markers = !self.markers.is_empty();
        let mut relocator = (self.markers.normalized && has_markers).then(|| Relocator::new(self));
        let mut decorations: FxHashSet<(u16, &[u32])> = FxHashSet::default();
        self.all_insts().for_each(|inst: Inst| {
            let data = &self.insts[inst.index()];
            let operands = self.operands(inst);
            let is_decoration =
                data.parent == Parent::Section(Section::Annotations) && data.result == Id::NONE;
            if is_decoration
                && self.markers.normalized
                && !decorations.insert((data.opcode, operands))
            {
                return;
            }
            if let Some(relocator) = &mut relocator {
                relocator.write_markers(inst, &mut out);
            } else if has_markers {
                for marker in self.markers.run(data.location) {
                    out.marker(marker, data.location.copied);
                }
            }
            out.inst(data.opcode, data.result_type, data.result, operands);
        });
        for marker in &self.markers.last {
            out.marker(marker, false);
        }
        out.words[3] = out.bound;
        out.words
    }

    /// From here on, this module and its clones are written without the `DebugNoScope` that
    /// [`Module::normalize`] calls for after a terminator, such as the last of a function. A scope
    /// ends with its block anyway, and SPIRV-Tools 2023.1 refuses a non-semantic instruction there.
    ///
    /// A module that is never normalized is still written as it was read.
    pub fn omit_scopes_after_terminators(&mut self) {
        self.omits_scopes_after_terminators = true;
    }

    /// A copy whose ids count up from 1 in the order in which they first appear. An assembler gives
    /// names those very numbers.
    pub fn renumbered(&self) -> Module {
        let words = self.to_words();
        let mut numbers: FxHashMap<Id, Id> = FxHashMap::from_iter([(Id::NONE, Id::NONE)]);
        let mut renamed = |id: Id| {
            let next = Id(numbers.len() as u32);
            *numbers.entry(id).or_insert(next)
        };
        let mut out = Output { words: words[..HEADER_WORDS].to_vec(), bound: 0 };
        for inst in instructions(&words).flatten() {
            let result_type = renamed(inst.result_type);
            let result = renamed(inst.result);
            let kinds = self.classify(inst.opcode, inst.result_type, inst.operands);
            let word = |(&word, kind): (&u32, WordKind)| {
                if kind.is_id() { renamed(Id(word)).0 } else { word }
            };
            let operands: Vec<u32> = inst.operands.iter().zip(kinds).map(word).collect();
            out.inst(inst.opcode, result_type, result, &operands);
        }
        out.words[3] = numbers.len() as u32;
        Module::from_words(&out.words).unwrap_or_else(|_| self.clone())
    }

    /// The binary, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_words().into_iter().map(u32::to_le_bytes).collect::<Vec<[u8; 4]>>().into_flattened()
    }
}
