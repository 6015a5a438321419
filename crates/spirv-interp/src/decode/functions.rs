//! Functions, blocks and control flow.

use spirv_ir::spirv::Op;
use spirv_ir::{Block, Function, Id, Inst, NumericKind, Type};

use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::code::{BlockCode, Code, Edge, Span, Switch};
use crate::scalar::{Origin, mask};

impl Decoder<'_> {
    /// Blocks are laid out in structured order, so that the addresses at which invocations wait
    /// tell which of them is behind.
    pub(super) fn functions(&mut self, main: Function) {
        let module = self.module;
        let functions = module.transitive_callees(main);
        let bodies =
            functions.into_iter().filter(|&function| module.entry_block(function).is_some());
        let bodies: Vec<(Function, Vec<Block>)> =
            bodies.map(|function| (function, module.structured_order(function))).collect();
        for (function, blocks) in &bodies {
            let insts = blocks.iter().flat_map(|&block| module.insts(block));
            for inst in module.parameters(*function).chain(insts) {
                let has_value =
                    !matches!(module.ty(module.result_type(inst)), Type::None | Type::Void);
                if has_value && let Err(obstacle) = self.define(inst) {
                    self.disown(inst, obstacle);
                }
            }
        }
        for (function, blocks) in &bodies {
            blocks.iter().for_each(|&block| self.block(*function, block));
        }
    }

    fn block(&mut self, function: Function, block: Block) {
        let module = self.module;
        let pc = self.program.code.len();
        let mut counter = None;
        if module.is_loop_header(block) {
            self.site = Origin::of(module.label_inst(block));
            match self.allocate(1) {
                Ok(span) => counter = Some(span.start),
                Err(feature) => self.emit(Code::Unsupported(feature.into()), Span::default()),
            }
        }
        if module.entry_block(function) == Some(block) {
            module.parameters(function).for_each(|inst| self.instruction(inst, block));
        }
        module.insts(block).for_each(|inst| self.instruction(inst, block));
        let costs = self.program.code[pc..].iter().map(|instr| 1 + scalars_moved(instr) / 16);
        self.program.blocks[block.index()] =
            BlockCode { label: module.label(block), pc: pc as u32, cost: costs.sum(), counter };
    }

    fn instruction(&mut self, inst: Inst, block: Block) {
        self.site = Origin::of(inst);
        let source = Source::new(self.module, inst);
        let start = self.program.code.len();
        self.is_site_relaxed = self.is_relaxed(source.id);
        let decoded = self.relax_operands(inst).and_then(|()| self.statement(inst, source, block));
        self.relaxed_operands.clear();
        match decoded {
            Ok(()) => {
                if let Some(result) = self.program.spans[inst.index()] {
                    if self.is_site_relaxed {
                        self.relax(source.ty, result, true);
                    }
                    self.complete(source.id);
                }
            }
            Err(feature) => {
                self.program.code.truncate(start);
                // Declaring what cannot be had is harmless; using it is the error.
                if matches!(source.op, Op::Variable | Op::Undef) {
                    self.disown(inst, feature);
                } else {
                    self.emit(Code::Unsupported(feature.into()), Span::default());
                }
            }
        }
    }

    fn statement(&mut self, inst: Inst, source: Source<'_>, block: Block) -> Decoded {
        use Op::*;
        let none = Span::default();
        match source.op {
            SelectionMerge | LoopMerge | Nop => {}
            Phi | FunctionParameter => _ = self.value(source.id)?,
            Variable => self.local_variable(source, self.value(source.id)?)?,
            Branch => {
                let edge = self.edge(block, source.operand(0))?;
                self.emit(Code::Jump(edge), none);
            }
            BranchConditional => {
                let edges =
                    [self.edge(block, source.operand(2))?, self.edge(block, source.operand(1))?];
                let condition = self.scalar(source.operand(0), NumericKind::Bool)?;
                self.emit(Code::Branch(condition, Box::new(edges)), none);
            }
            Switch => self.switch(source, block)?,
            FunctionCall => self.call(source)?,
            Return | ReturnValue => {
                let value = if source.op == Return { none } else { self.value(source.operand(0))? };
                self.check_escape(source.operand(0))?;
                let function = self.module.function_id(self.module.function_of(block));
                let is_relaxed = source.op == ReturnValue && self.is_relaxed(function);
                let value = if is_relaxed {
                    self.relaxed_copy(self.type_of(source.operand(0)), value, true)?
                } else {
                    value
                };
                self.emit(Code::Return(function), value);
            }
            Kill | TerminateInvocation => self.emit(Code::Kill, none),
            DemoteToHelperInvocation => self.emit(Code::Demote, none),
            IsHelperInvocationEXT => {
                self.scalar(source.id, NumericKind::Bool)?;
                self.emit(Code::IsHelper, self.value(source.id)?);
            }
            Unreachable => self.emit(Code::Unreachable, none),
            ExtInst | ExtInstWithForwardRefsKHR => match self.module.glsl_op(inst) {
                Some(op) => self.glsl(op, source.skip(2))?,
                None => {
                    let is_ignored =
                        self.module.ext_inst(inst).is_some_and(|ext| ext.0.is_non_semantic());
                    ensure(is_ignored, "this extended instruction set")?;
                }
            },
            _ => {
                let decoded = (self.memory(source))
                    .or_else(|| self.image(source))
                    .or_else(|| self.collective(source));
                decoded.unwrap_or_else(|| self.computation(source))?;
            }
        }
        Ok(())
    }

    fn edge(&mut self, from: Block, label: Id) -> Decoded<Edge> {
        let module = self.module;
        let target = module.block(label).ok_or(MISTYPED)?;
        let mut moves = Vec::new();
        let mut late = Vec::new();
        for phi in module.phis(target) {
            // A phi without registers reports that itself.
            let Some(to) = self.program.spans[phi.index()] else { continue };
            let value = module.phi_value(phi, from).ok_or(MISTYPED)?;
            self.check_escape(value)?;
            let mut source = self.value(value)?;
            // Another phi of the block must be read before any is written.
            if module.op_of(value) == Some(Op::Phi) && module.defining_block(value) == Some(target)
            {
                let saved = self.allocate(source.len)?;
                moves.push((source, saved.start));
                source = saved;
            }
            late.push((source, to.start));
        }
        moves.append(&mut late);
        Ok(Edge { block: target.index() as u32, moves: moves.into() })
    }

    fn switch(&mut self, source: Source<'_>, block: Block) -> Decoded {
        let (selector, ty) = self.numeric(source.operand(0))?;
        let mut cases = Vec::new();
        for case in source.skip(2).operands.chunks_exact(ty.width.div_ceil(32) as usize + 1) {
            let (literal, label) = case.split_at(case.len() - 1);
            let value = literal.iter().rev().fold(0, |high, word| high << 32 | u64::from(word.0));
            cases.push((value & mask(ty.width), self.edge(block, label[0])?));
        }
        cases.sort_by_key(|case| case.0);
        let default = self.edge(block, source.operand(1))?;
        let switch = Switch { selector: selector.start, cases, default };
        self.emit(Code::Switch(Box::new(switch)), Span::default());
        Ok(())
    }

    fn call(&mut self, source: Source<'_>) -> Decoded {
        let module = self.module;
        let callee = module.function(source.operand(0)).ok_or(MISTYPED)?;
        let block = module.entry_block(callee).ok_or("a function without a body")?;
        let mut moves = Vec::new();
        for (&argument, parameter) in source.skip(1).operands.iter().zip(module.parameters(callee))
        {
            self.check_escape(argument)?;
            let given = self.type_of(argument);
            let wanted = module.result_type(parameter);
            ensure(module.structurally_equal(given, wanted), "an argument of another type")?;
            moves.push((self.value(argument)?, self.value(module.result(parameter))?.start));
        }
        let is_void = module.ty(source.ty) == Type::Void;
        let result = if is_void { Span::default() } else { self.value(source.id)? };
        let edge = Edge { block: block.index() as u32, moves: moves.into() };
        self.emit(Code::Call(source.operand(0), edge), result);
        Ok(())
    }
}

fn scalars_moved(instr: &crate::code::Instr) -> u64 {
    let along = |edge: &Edge| edge.moves.iter().map(|(span, _)| u64::from(span.len)).sum::<u64>();
    u64::from(instr.value.len)
        + match &instr.code {
            Code::Jump(edge) | Code::Call(_, edge) => along(edge),
            Code::Branch(_, edges) => along(&edges[0]).max(along(&edges[1])),
            Code::Switch(switch) => switch
                .cases
                .iter()
                .map(|case| along(&case.1))
                .fold(along(&switch.default), u64::max),
            _ => 0,
        }
}
