//! Conversions to and from `rspirv::dr::Module`. They go through the binary form, so they accept
//! what `rspirv`'s own loader and assembler do.

use rspirv::binary::{Assemble, ParseState};
use rspirv::dr;

use crate::{Module, ReadError, Version};

impl TryFrom<&dr::Module> for Module {
    type Error = ReadError;

    /// A module without a header is taken for SPIR-V 1.0.
    fn try_from(module: &dr::Module) -> Result<Module, ReadError> {
        let mut words = module.assemble();
        if module.header.is_none() {
            let highest = module.all_inst_iter().filter_map(|inst| inst.result_id).max();
            let bound = highest.unwrap_or(0).saturating_add(1);
            words.splice(0..0, [spirv::MAGIC_NUMBER, Version(1, 0).word(), 0, bound, 0]);
        }
        Module::from_words(&words)
    }
}

impl TryFrom<&Module> for dr::Module {
    type Error = ParseState;

    /// `rspirv` rejects some valid modules, such as those with a module-level `OpExtInst`, and
    /// may move `OpLine`s.
    fn try_from(module: &Module) -> Result<dr::Module, ParseState> {
        // The parser of `rspirv` can panic on a malformed instruction.
        if let Some(inst) = module.all_insts().find(|&inst| module.logical_operands(inst).is_err())
        {
            return Err(ParseState::OperandExpected(0, inst.index()));
        }
        let mut converted = dr::load_words(module.to_words())?;
        if let Some(header) = &mut converted.header {
            header.generator = module.header.generator;
        }
        Ok(converted)
    }
}
