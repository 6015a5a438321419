//! Capabilities, extensions, imports and entry points.

use rspirv::dr::Operand;
use spirv::{Capability, ExecutionMode, ExecutionModel, GlslStd450Op, Op, StorageClass};

use crate::grammar::{self, ExtTable, string_from_words};
use crate::{ExtSet, Function, Id, Inst, Module, Section, Version};

#[derive(Clone)]
pub(crate) struct Import {
    pub id: Id,
    pub set: ExtSet,
    pub table: Option<ExtTable>,
}

/// The first three sections, decoded.
#[derive(Clone, Default)]
pub(crate) struct Preamble {
    /// Declared and implied, sorted.
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<String>,
    pub imports: Vec<Import>,
}

impl Preamble {
    fn enable(&mut self, capability: Capability) {
        if let Err(at) = self.capabilities.binary_search(&capability) {
            self.capabilities.insert(at, capability);
            for implied in Operand::Capability(capability).required_capabilities() {
                self.enable(implied);
            }
        }
    }
}

/// An `OpEntryPoint`, decoded.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EntryPoint<'a> {
    /// The instruction.
    pub inst: Inst,
    /// The stage.
    pub model: ExecutionModel,
    /// The function that it starts in.
    pub function: Function,
    /// The variables that it lists.
    pub interface: &'a [Id],
    name: &'a [u32],
}

impl EntryPoint<'_> {
    /// The name that a pipeline selects it by.
    pub fn name(&self) -> String {
        string_from_words(self.name)
    }
}

impl Module {
    pub(crate) fn add_to_preamble(&mut self, inst: Inst) {
        let text = || string_from_words(self.operands(inst));
        match self.op(inst) {
            Op::Capability => {
                if let Some(capability) = Capability::from_u32(self.operand(inst, 0).0) {
                    self.preamble.enable(capability);
                }
            }
            Op::Extension => self.preamble.extensions.push(text()),
            Op::ExtInstImport => {
                let id = self.result(inst);
                let name = text();
                let import =
                    Import { id, set: ExtSet::named(&name), table: ExtTable::named(&name) };
                self.preamble.imports.push(import);
            }
            _ => {}
        }
    }

    pub(crate) fn rebuild_preamble(&mut self, without: Inst) {
        self.preamble = Preamble::default();
        let sections = [Section::Capabilities, Section::Extensions, Section::Imports];
        let insts = sections.into_iter().flat_map(|section| self.section(section));
        for inst in insts.filter(|&inst| inst != without).collect::<Vec<Inst>>() {
            self.add_to_preamble(inst);
        }
    }

    /// Whether a capability is declared, or implied by one that is.
    pub fn has_capability(&self, capability: Capability) -> bool {
        self.preamble.capabilities.binary_search(&capability).is_ok()
    }

    /// All capabilities that are declared or implied.
    pub fn capabilities(&self) -> &[Capability] {
        &self.preamble.capabilities
    }

    /// Whether an extension is declared.
    pub fn has_extension(&self, name: &str) -> bool {
        self.preamble.extensions.iter().any(|extension| extension == name)
    }

    /// The declared extensions.
    pub fn extensions(&self) -> &[String] {
        &self.preamble.extensions
    }

    /// Whether the module's capabilities allow an opcode. The version and extensions are judged
    /// only for the core opcodes that no capability guards.
    pub fn allows(&self, op: Op) -> bool {
        let since = match op {
            Op::ModuleProcessed => Version(1, 1),
            Op::ExecutionModeId => Version(1, 2),
            Op::CopyLogical | Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => Version(1, 4),
            Op::TerminateInvocation if !self.has_extension("SPV_KHR_terminate_invocation") => {
                Version(1, 6)
            }
            _ => Version(1, 0),
        };
        let needed =
            grammar::by_opcode(op as u16).map_or(&[][..], |grammar| grammar.entry.capabilities);
        self.version() >= since && self.has_any_capability(needed)
    }

    /// Whether the module's capabilities allow a storage class. The version and extensions are
    /// judged only for `StorageBuffer`.
    pub fn allows_storage_class(&self, class: StorageClass) -> bool {
        let is_extension = class == StorageClass::StorageBuffer && self.version() < Version(1, 3);
        let extensions = ["SPV_KHR_storage_buffer_storage_class", "SPV_KHR_variable_pointers"];
        (!is_extension || extensions.iter().any(|extension| self.has_extension(extension)))
            && self.has_any_capability(&Operand::StorageClass(class).required_capabilities())
    }

    fn has_any_capability(&self, needed: &[Capability]) -> bool {
        needed.is_empty() || needed.iter().any(|&capability| self.has_capability(capability))
    }

    #[inline]
    pub(crate) fn import(&self, id: Id) -> Option<&Import> {
        self.preamble.imports.iter().find(|import| import.id == id)
    }

    /// The set and instruction number of an extended instruction.
    #[inline]
    pub fn ext_inst(&self, inst: Inst) -> Option<(ExtSet, u32)> {
        match (self.op(inst), self.operands(inst)) {
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, &[set, number, ..]) => {
                Some((self.import(Id(set))?.set, number))
            }
            _ => None,
        }
    }

    /// The operation of a `GLSL.std.450` instruction. Its arguments start at operand 2.
    pub fn glsl_op(&self, inst: Inst) -> Option<GlslStd450Op> {
        self.ext_inst(inst)
            .filter(|ext| ext.0 == ExtSet::Glsl)
            .and_then(|ext| GlslStd450Op::from_u32(ext.1))
    }

    /// Whether an instruction belongs to one of the debug information sets.
    pub fn is_debug_info(&self, inst: Inst) -> bool {
        self.ext_inst(inst).is_some_and(|(set, _)| set.is_debug_info())
    }

    /// The entry points.
    pub fn entry_points(&self) -> impl Iterator<Item = EntryPoint<'_>> + Clone {
        self.section(Section::EntryPoints).filter_map(|inst| {
            let &[model, function, ref rest @ ..] = self.operands(inst) else { return None };
            let (name, interface) = rest.split_at(grammar::string_length(rest)?);
            let model = ExecutionModel::from_u32(model)?;
            let function = self.function(Id(function))?;
            Some(EntryPoint { inst, model, function, interface: Id::slice(interface), name })
        })
    }

    /// Whether some entry point starts in this function.
    pub fn is_entry_point(&self, function: Function) -> bool {
        let id = self.function_id(function);
        self.section(Section::EntryPoints).any(|inst| self.operand(inst, 1) == id)
    }

    /// The execution modes of an entry point's function, each with its operands.
    pub fn execution_modes(
        &self,
        function: Function,
    ) -> impl Iterator<Item = (ExecutionMode, &[u32])> {
        let id = self.function_id(function);
        self.section(Section::ExecutionModes).filter_map(move |inst| match self.operands(inst) {
            &[target, mode, ref operands @ ..] if target == id.0 => {
                Some((ExecutionMode::from_u32(mode)?, operands))
            }
            _ => None,
        })
    }

    /// Whether any entry point has this execution mode.
    pub fn has_execution_mode(&self, mode: ExecutionMode) -> bool {
        self.section(Section::ExecutionModes).any(|inst| self.operand(inst, 1).0 == mode as u32)
    }
}
