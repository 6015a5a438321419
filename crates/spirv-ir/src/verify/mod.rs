//! Checks the rules that analyses and edits rely on.

mod cases;
mod declarations;
mod flow;
mod indexes;
mod memory;
mod outline;
mod structure;
mod support;
mod values;

use crate::{CallGraph, Function, Inst, Module, Section};

/// How deeply types, and structured constructs, may nest.
pub const MAX_NESTING: u32 = 1023;

/// Why a module is invalid, or not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}{}", instruction.as_ref().map(|text| format!(": {text}")).unwrap_or_default())]
#[non_exhaustive]
pub struct VerifyError {
    /// The rule that is broken.
    pub reason: String,
    /// The instruction that breaks it, as assembly.
    pub instruction: Option<String>,
    is_unsupported: bool,
}

impl VerifyError {
    /// Whether the module may well be valid, but uses something that this crate does not support,
    /// such as a capability that is newer than its grammar. The reason then says "not supported".
    pub fn is_unsupported(&self) -> bool {
        self.is_unsupported
    }

    fn about_module(reason: &str) -> VerifyError {
        VerifyError { reason: reason.into(), instruction: None, is_unsupported: false }
    }
}

/// The outcome of a rule about one instruction.
type Rule = Result<(), &'static str>;

fn ensure(holds: bool, reason: &'static str) -> Rule {
    if holds { Ok(()) } else { Err(reason) }
}

impl Module {
    /// Checks the layout, ids, operand kinds, core type rules, dominance, phis and structured
    /// control flow. Rules about decorations, interfaces, images and client APIs are left to
    /// `spirv-val`.
    ///
    /// # Errors
    /// The first broken rule that it finds. What is [not supported](VerifyError::is_unsupported)
    /// is an error too, and comes first; any other module that `spirv-val` accepts passes.
    pub fn verify(&self) -> Result<(), VerifyError> {
        // Each stage relies only on those before it.
        self.verify_features()?;
        let forms = self.all_insts().try_for_each(|inst| self.verify_form(inst));
        // An unknown instruction may define an id, so an earlier error can be its fault.
        forms.map_err(|error| self.first_unknown().unwrap_or(error))?;
        self.verify_outline().map_err(VerifyError::about_module)?;
        let sections = Section::ALL.into_iter().flat_map(|section| self.section(section));
        self.check_each(sections, Module::verify_declaration)?;
        self.functions().try_for_each(|function| self.verify_body(function))?;
        if self.has_capability(spirv::Capability::Shader) && CallGraph::new(self).has_recursion() {
            return Err(VerifyError::about_module("a shader's functions are recursive"));
        }
        Ok(())
    }

    /// Checks one function as [`Self::verify`] does, trusting the rest of the module.
    ///
    /// # Errors
    /// The first broken rule that it finds. Recursion is not looked for.
    pub fn verify_function(&self, function: Function) -> Result<(), VerifyError> {
        self.function_insts(function).try_for_each(|inst| self.verify_form(inst))?;
        self.verify_body(function)
    }

    fn verify_body(&self, function: Function) -> Result<(), VerifyError> {
        self.verify_blocks(function)?;
        self.check_each(self.function_insts(function), Module::verify_types)?;
        self.verify_flow(function)?;
        self.verify_structure(function)
    }

    fn check_each(
        &self,
        mut insts: impl Iterator<Item = Inst>,
        rule: fn(&Module, Inst) -> Rule,
    ) -> Result<(), VerifyError> {
        insts.try_for_each(|inst| self.blame(inst, rule(self, inst)))
    }

    fn blame(&self, inst: Inst, rule: Rule) -> Result<(), VerifyError> {
        rule.map_err(|reason| self.error(inst, reason))
    }

    fn error(&self, inst: Inst, reason: impl Into<String>) -> VerifyError {
        let mut text = self.disassemble_inst(inst);
        if let Some((cut, _)) = text.char_indices().nth(200) {
            text.replace_range(cut.., " ...");
        }
        VerifyError { reason: reason.into(), instruction: Some(text), is_unsupported: false }
    }
}
