//! What a valid module may have, and this crate cannot handle.

use spirv::{Capability, Op};

use super::VerifyError;
use crate::{Inst, Malformed, Module, OperandKind, Section, string_from_words};

/// Limits on the extensions that a message lists.
const MOST_NAMES: usize = 16;
const LONGEST_NAME: usize = 80;

impl Module {
    /// Refuses the features that the grammar knows and the rest of the crate does not.
    pub(super) fn verify_features(&self) -> Result<(), VerifyError> {
        if self.has_capability(Capability::GraphARM) {
            return Err(unsupported("data graphs are not supported (capability GraphARM)"));
        }
        // One component means a scalar in all other code.
        let is_short = |inst: Inst| self.op(inst) == Op::TypeVector && self.operand(inst, 1).0 == 1;
        if self.has_capability(Capability::LongVectorEXT) && self.globals().any(is_short) {
            let reason = "vectors of one component are not supported (capability LongVectorEXT)";
            return Err(unsupported(reason));
        }
        Ok(())
    }

    /// The error for the first opcode or enumerant that the grammar lacks.
    pub(super) fn first_unknown(&self) -> Option<VerifyError> {
        let unknown = self.all_insts().find_map(|inst| self.unknown_in(inst))?;
        let hint = self.extensions_hint();
        let reason = format!("{unknown} is not supported; it may be newer than this program{hint}");
        Some(unsupported(&reason))
    }

    fn unknown_in(&self, inst: Inst) -> Option<String> {
        match self.logical_operands(inst).err()? {
            Malformed::UnknownOpcode(opcode) => Some(format!("opcode {opcode}")),
            Malformed::UnknownValue(OperandKind::LiteralSpecConstantOpInteger, opcode) => {
                Some(format!("opcode {opcode}"))
            }
            Malformed::UnknownValue(kind, value) => Some(format!("{kind:?} {value}")),
            Malformed::Missing(_) | Malformed::Surplus => None,
        }
    }

    /// What is unknown has only a number, but the extension that brings it has a name.
    fn extensions_hint(&self) -> String {
        let names: Vec<String> = self
            .section(Section::Extensions)
            .filter(|&inst| self.op(inst) == Op::Extension)
            .map(|inst| string_from_words(self.operands(inst)))
            .map(|name| name.escape_debug().take(LONGEST_NAME).collect())
            .take(MOST_NAMES)
            .collect();
        if names.is_empty() {
            String::new()
        } else {
            format!(" (the module uses {})", names.join(", "))
        }
    }
}

fn unsupported(reason: &str) -> VerifyError {
    VerifyError { is_unsupported: true, ..VerifyError::about_module(reason) }
}
