//! Modules whose code can be donated.

use rustc_hash::FxHashSet;
use spirv_ir::spirv::Capability;
use spirv_ir::{CallGraph, VerifyError};

use crate::fuzzer::words_in;
use crate::prelude::*;

/// A module that functions are copied from. It is parsed and verified once.
#[derive(Clone, Debug)]
pub struct Donor {
    pub(crate) module: Module,
    /// Each function comes after those that it calls.
    pub(crate) offers: Vec<Offer>,
}

/// A function of a donor, and what it takes to donate it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub function: Function,
    /// About how many words it has.
    pub words: usize,
    /// How many types, constants and global variables it mentions.
    pub declarations: usize,
}

impl Donor {
    /// Verifies a module for use as a donor. An OpenCL kernel is accepted, but donates nothing.
    ///
    /// # Errors
    ///
    /// If the module is invalid.
    pub fn new(module: Module) -> Result<Donor, VerifyError> {
        module.verify()?;
        let is_shader = module.has_capability(Capability::Shader);
        let functions = CallGraph::new(&module).callers_first().into_iter().rev();
        let offers = functions
            .filter(|&function| is_shader && module.entry_block(function).is_some())
            .map(|function| Offer::new(&module, function))
            .collect();
        Ok(Donor { module, offers })
    }
}

impl Offer {
    fn new(ir: &Module, function: Function) -> Offer {
        let code = || ir.function_insts(function).filter(|&inst| !ir.is_debug_info(inst));
        let mut mentioned = FxHashSet::default();
        for inst in code() {
            let ids = ir.id_operands(inst).map(|(_, id)| id).chain([ir.result_type(inst)]);
            mentioned.extend(ids.filter(|&id| ir.is_global(id)));
        }
        Offer { function, words: words_in(ir, code()), declarations: mentioned.len() }
    }
}
