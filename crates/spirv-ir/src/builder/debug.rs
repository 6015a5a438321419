//! The instructions of `NonSemantic.Shader.DebugInfo.100`.

use spirv::{Op, SourceLanguage};

use super::{Builder, IdSource, Word};
use crate::{ExtSet, Id, Inst, Module, Position, Section, Version, string_words};

/// An instruction of that set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of the specification, without `Debug`")]
pub enum DebugOp {
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeFunction = 8,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    NoScope = 24,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    Line = 103,
}

/// What all debug information that a [`Builder`] writes refers to. One name and one type serve for
/// everything.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DebugUnit {
    /// The import of the set.
    pub set: Id,
    /// The `DebugSource`.
    pub source: Id,
    /// A `DebugExpression` that does nothing.
    pub expression: Id,
    name: Id,
    unit: Id,
    ty: Id,
}

impl Module {
    /// Whether an instruction is this one of `NonSemantic.Shader.DebugInfo.100`.
    pub fn is_debug_op(&self, inst: Inst, op: DebugOp) -> bool {
        self.ext_inst(inst) == Some((ExtSet::ShaderDebugInfo, op as u32))
    }

    /// The first of each part of a unit, if a [normalized](Self::normalize) module has them all.
    pub fn debug_unit(&self) -> Option<DebugUnit> {
        let first = |op| self.section(Section::DebugInfo).find(|&inst| self.is_debug_op(inst, op));
        let source = first(DebugOp::Source)?;
        Some(DebugUnit {
            set: self.operand(source, 0),
            source: self.result(source),
            expression: self.result(first(DebugOp::Expression)?),
            name: self.operand(source, 2),
            unit: self.result(first(DebugOp::CompilationUnit)?),
            ty: self.result(first(DebugOp::TypeBasic)?),
        })
    }
}

impl<S: IdSource> Builder<'_, S> {
    /// Adds an `OpString`.
    pub fn string(&mut self, text: &str) -> Id {
        let result = self.new_id();
        let at = Position::Section(Section::Sources);
        self.module.insert(at, Op::String, Id::NONE, result, &string_words(text));
        result
    }

    /// Adds a unit for the file that an `OpString` names, with the extension that it needs.
    pub fn debug_unit(&mut self, name: Id) -> DebugUnit {
        const DWARF_VERSION: u32 = 4;
        const FLOAT_ENCODING: u32 = 3;
        self.require_extension("SPV_KHR_non_semantic_info", Version(1, 6));
        let set = self.import("NonSemantic.Shader.DebugInfo.100");
        let [version, dwarf, language, bits, encoding, flags] =
            [1, DWARF_VERSION, SourceLanguage::GLSL as u32, 32, FLOAT_ENCODING, 0]
                .map(|number| self.uint(number));
        let source = self.describe(set, DebugOp::Source, &[name]);
        DebugUnit {
            set,
            name,
            source,
            unit: self.describe(set, DebugOp::CompilationUnit, &[version, dwarf, source, language]),
            ty: self.describe(set, DebugOp::TypeBasic, &[name, bits, encoding, flags]),
            expression: self.describe(set, DebugOp::Expression, &[]),
        }
    }

    /// Adds a `DebugFunction`.
    pub fn debug_function(&mut self, unit: DebugUnit) -> Id {
        let DebugUnit { set, name, source, unit, .. } = unit;
        let [zero, line] = [0, 1].map(|number| self.uint(number));
        let void = self.void_type();
        let signature = self.describe(set, DebugOp::TypeFunction, &[zero, void]);
        let operands = [name, signature, source, line, zero, unit, name, zero, line];
        self.describe(set, DebugOp::Function, &operands)
    }

    /// Adds a `DebugLexicalBlock`.
    pub fn debug_block(&mut self, unit: DebugUnit, parent: Id) -> Id {
        let [zero, line] = [0, 1].map(|number| self.uint(number));
        self.describe(unit.set, DebugOp::LexicalBlock, &[unit.source, line, zero, parent])
    }

    /// Adds a `DebugLocalVariable`.
    pub fn debug_local(&mut self, unit: DebugUnit, scope: Id) -> Id {
        let [zero, line] = [0, 1].map(|number| self.uint(number));
        let operands = [unit.name, unit.ty, unit.source, line, zero, scope, zero];
        self.describe(unit.set, DebugOp::LocalVariable, &operands)
    }

    /// Adds an instruction at the cursor. A normalized module takes its lines and scopes through
    /// [`Module::set_debug_line`] and [`Module::set_scope`] instead.
    pub fn debug_statement(&mut self, unit: DebugUnit, op: DebugOp, operands: &[Id]) {
        let void = self.void_type();
        self.value(Op::ExtInst, void, &extended(unit.set, op, operands));
    }

    /// Adds an instruction after all that it can refer to.
    fn describe(&mut self, set: Id, op: DebugOp, operands: &[Id]) -> Id {
        let void = self.void_type();
        let section =
            if self.module.markers.normalized { Section::DebugInfo } else { Section::Globals };
        let cursor = std::mem::replace(&mut self.cursor, Position::Section(section));
        let result = self.value(Op::ExtInst, void, &extended(set, op, operands));
        self.cursor = cursor;
        result
    }
}

fn extended(set: Id, op: DebugOp, operands: &[Id]) -> Vec<Word> {
    let operands = operands.iter().copied().map(Word::Id);
    [set.into(), Word::Literal(op as u32)].into_iter().chain(operands).collect()
}
