//! Names, lines and debug information, added to a shader that is otherwise complete.

use spirv_ir::spirv::{Op, SourceLanguage};
use spirv_ir::{Block, Function, Id, Inst, OpInfo, Position, Section, Version, Word, string_words};

use crate::Features;
use crate::shape::Shape;
use crate::writer::Writer;

/// The instructions of `NonSemantic.Shader.DebugInfo.100`.
#[derive(Clone, Copy)]
enum Debug {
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

/// What all debug information of a module refers to.
#[derive(Clone, Copy)]
struct Unit {
    set: Id,
    name: Id,
    source: Id,
    unit: Id,
    ty: Id,
    expression: Id,
}

impl Writer<'_> {
    pub(crate) fn add_debug_information(&mut self) {
        let has_lines = self.dice.chance(12);
        if !has_lines && !self.swarm.has(Features::DEBUG_INFO) {
            return;
        }
        let file = self.string("generated");
        self.add_to(Section::Sources, Op::Source, &[SourceLanguage::GLSL as u32, 450, file.0]);
        let functions: Vec<Function> = self.module().functions().collect();
        for (number, &function) in functions.iter().enumerate() {
            let id = self.module().function_id(function);
            self.add_to(
                Section::Names,
                Op::Name,
                &[&[id.0], &string_words(&format!("f{number}"))[..]].concat(),
            );
        }
        if has_lines {
            functions.iter().for_each(|&function| self.add_lines(function, file));
        } else {
            let unit = self.compilation_unit(file);
            functions.iter().for_each(|&function| self.describe_function(unit, function));
        }
    }

    fn string(&mut self, text: &str) -> Id {
        let id = self.builder.new_id();
        self.builder.module_mut().insert(
            Position::Section(Section::Sources),
            Op::String,
            Id::NONE,
            id,
            &string_words(text),
        );
        id
    }

    /// Some of the places in a block where an instruction may go.
    fn some_points(&mut self, block: Block, chance: u32) -> Vec<Inst> {
        let module = self.builder.module();
        let points = module.insts(block).filter(|&inst| module.can_insert_before(inst));
        points.filter(|_| self.dice.chance(chance)).collect()
    }

    fn add_lines(&mut self, function: Function, file: Id) {
        for block in self.module().blocks(function).collect::<Vec<Block>>() {
            for point in self.some_points(block, 15) {
                let line = [file.into(), Word::Literal(self.dice.between(1, 99)), Word::Literal(0)];
                self.builder.go_before(point);
                if self.dice.chance(85) {
                    self.builder.statement(Op::Line, &line)
                } else {
                    self.builder.statement(Op::NoLine, &[])
                };
            }
        }
    }

    fn debug_operands(set: Id, what: Debug, operands: &[Id]) -> Vec<Word> {
        [set.into(), Word::Literal(what as u32)]
            .into_iter()
            .chain(operands.iter().copied().map(Word::Id))
            .collect()
    }

    fn debug_global(&mut self, set: Id, what: Debug, operands: &[Id]) -> Id {
        let void = self.builder.void_type();
        self.builder.declare_anew(Op::ExtInst, void, &Self::debug_operands(set, what, operands))
    }

    fn debug_code(&mut self, unit: Unit, before: Inst, what: Debug, operands: &[Id]) {
        let void = self.builder.void_type();
        self.builder.go_before(before).value(
            Op::ExtInst,
            void,
            &Self::debug_operands(unit.set, what, operands),
        );
    }

    fn compilation_unit(&mut self, file: Id) -> Unit {
        const FLOAT_ENCODING: u32 = 3;
        self.used |= Features::DEBUG_INFO;
        self.require_extension("SPV_KHR_non_semantic_info", Version(1, 6));
        let set = self.builder.import("NonSemantic.Shader.DebugInfo.100");
        let [version, dwarf, language, bits, encoding, flags] =
            [1, 4, SourceLanguage::GLSL as u32, 32, FLOAT_ENCODING, 0]
                .map(|number| self.builder.uint(number));
        let source = self.debug_global(set, Debug::Source, &[file]);
        Unit {
            set,
            name: file,
            source,
            unit: self.debug_global(
                set,
                Debug::CompilationUnit,
                &[version, dwarf, source, language],
            ),
            ty: self.debug_global(set, Debug::TypeBasic, &[file, bits, encoding, flags]),
            expression: self.debug_global(set, Debug::Expression, &[]),
        }
    }

    fn describe_function(&mut self, unit: Unit, function: Function) {
        let Unit { set, name, source, .. } = unit;
        let [zero, line] = [0, 1].map(|number| self.builder.uint(number));
        let void = self.builder.void_type();
        let signature = self.debug_global(set, Debug::TypeFunction, &[zero, void]);
        let described = self.debug_global(
            set,
            Debug::Function,
            &[name, signature, source, line, zero, unit.unit, name, zero, line],
        );
        let inner = self.debug_global(set, Debug::LexicalBlock, &[source, line, zero, described]);

        let blocks: Vec<Block> = self.module().blocks(function).collect();
        let start = self.module().first_insertion_point(blocks[0]);
        let variables: Vec<Id> = self
            .module()
            .insts(blocks[0])
            .take_while(|&inst| self.module().op(inst).is_variable())
            .map(|inst| self.module().result(inst))
            .collect();
        for &block in &blocks {
            let scope =
                if block == blocks[0] { described } else { self.dice.pick(&[described, inner]) };
            self.describe_block(unit, block, scope);
        }
        self.debug_code(
            unit,
            start,
            Debug::FunctionDefinition,
            &[described, self.module().function_id(function)],
        );
        for variable in variables {
            if self.dice.chance(60) {
                let local = self.local_in(unit, described);
                self.debug_code(unit, start, Debug::Declare, &[local, variable, unit.expression]);
            }
        }
    }

    fn local_in(&mut self, unit: Unit, scope: Id) -> Id {
        let [zero, line] = [0, 1].map(|number| self.builder.uint(number));
        self.debug_global(
            unit.set,
            Debug::LocalVariable,
            &[unit.name, unit.ty, unit.source, line, zero, scope, zero],
        )
    }

    fn describe_block(&mut self, unit: Unit, block: Block, scope: Id) {
        let points = self.some_points(block, 12);
        if self.dice.chance(90) {
            self.debug_code(
                unit,
                self.module().first_insertion_point(block),
                Debug::Scope,
                &[scope],
            );
        }
        for point in points {
            let module = self.module();
            let latest = module.previous(point).map(|inst| module.result(inst));
            let number = latest
                .filter(|&id| module.type_of(id).and_then(|ty| Shape::of(module, ty)).is_some());
            match (self.dice.below(10), number) {
                (0, _) => self.debug_code(unit, point, Debug::NoScope, &[]),
                (1, _) => self.debug_code(unit, point, Debug::Scope, &[scope]),
                (2..=5, Some(value)) => {
                    let local = self.local_in(unit, scope);
                    self.debug_code(unit, point, Debug::Value, &[local, value, unit.expression]);
                }
                _ => {
                    let [line, column] =
                        [self.dice.between(1, 9), 0].map(|number| self.builder.uint(number));
                    self.debug_code(
                        unit,
                        point,
                        Debug::Line,
                        &[unit.source, line, line, column, column],
                    );
                }
            }
        }
    }
}
