//! Names, lines and debug information, added to a shader that is otherwise complete.

use spirv_ir::spirv::{Op, SourceLanguage};
use spirv_ir::{
    Block, DebugOp, DebugUnit, Function, Id, Inst, OpInfo, Section, Word, string_words,
};

use crate::Features;
use crate::shape::Shape;
use crate::writer::Writer;

impl Writer<'_> {
    pub(crate) fn add_debug_information(&mut self) {
        let has_lines = self.dice.chance(12);
        if !has_lines && !self.swarm.has(Features::DEBUG_INFO) {
            return;
        }
        let file = self.builder.string("generated");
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
            self.used |= Features::DEBUG_INFO;
            let unit = self.builder.debug_unit(file);
            functions.iter().for_each(|&function| self.describe_function(unit, function));
        }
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

    fn debug_code(&mut self, unit: DebugUnit, before: Inst, op: DebugOp, operands: &[Id]) {
        self.builder.go_before(before).debug_statement(unit, op, operands);
    }

    fn describe_function(&mut self, unit: DebugUnit, function: Function) {
        let described = self.builder.debug_function(unit);
        let inner = self.builder.debug_block(unit, described);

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
            DebugOp::FunctionDefinition,
            &[described, self.module().function_id(function)],
        );
        for variable in variables {
            if self.dice.chance(60) {
                let local = self.builder.debug_local(unit, described);
                self.debug_code(unit, start, DebugOp::Declare, &[local, variable, unit.expression]);
            }
        }
    }

    fn describe_block(&mut self, unit: DebugUnit, block: Block, scope: Id) {
        let points = self.some_points(block, 12);
        if self.dice.chance(90) {
            self.debug_code(
                unit,
                self.module().first_insertion_point(block),
                DebugOp::Scope,
                &[scope],
            );
        }
        for point in points {
            let module = self.module();
            let latest = module.previous(point).map(|inst| module.result(inst));
            let number = latest
                .filter(|&id| module.type_of(id).and_then(|ty| Shape::of(module, ty)).is_some());
            match (self.dice.below(10), number) {
                (0, _) => self.debug_code(unit, point, DebugOp::NoScope, &[]),
                (1, _) => self.debug_code(unit, point, DebugOp::Scope, &[scope]),
                (2..=5, Some(value)) => {
                    let local = self.builder.debug_local(unit, scope);
                    self.debug_code(unit, point, DebugOp::Value, &[local, value, unit.expression]);
                }
                _ => {
                    let [line, column] =
                        [self.dice.between(1, 9), 0].map(|number| self.builder.uint(number));
                    self.debug_code(
                        unit,
                        point,
                        DebugOp::Line,
                        &[unit.source, line, line, column, column],
                    );
                }
            }
        }
    }
}
