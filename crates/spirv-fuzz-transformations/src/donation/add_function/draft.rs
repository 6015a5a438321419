//! The function of a message, in a module that holds only what the function mentions.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv_fuzz_proto::Instruction;
use spirv_ir::{BlockPosition, Function, Parent, Section};

use crate::prelude::*;

/// Ids mean what they mean in the real module. Callees have no bodies, and nothing is decorated.
pub(super) struct Draft {
    pub ir: Module,
    pub function: Function,
}

impl Draft {
    /// Builds and verifies the function. Its result ids must be fresh.
    pub(super) fn new(real: &Module, instructions: &[Instruction]) -> Result<Draft, Rejection> {
        require!(is_function(instructions), "the instructions do not spell one function");
        let mut ir = Module::new(real.version());
        for section in [Section::Capabilities, Section::Extensions, Section::Imports] {
            real.section(section).for_each(|inst| copy(real, inst, &mut ir));
        }
        // The width of a switch's cases follows from its selector, which must be known by then.
        let function = append(&mut ir, instructions, |ir, id| import(real, id, ir));
        let mut draft = Draft { ir, function };
        draft.import_operands(real)?;
        require!(draft.ir.verify_function(function).is_ok(), "the function is not valid");
        for inst in draft.ir.body(function) {
            require!(!draft.ir.is_debug_info(inst), "the function holds debug information");
            if draft.ir.op(inst) == Op::FunctionCall {
                draft.check_call(real, inst)?;
            }
        }
        Ok(draft)
    }

    /// Brings in a module-level id. Any other id is left as it is.
    pub(super) fn import(&mut self, real: &Module, id: Id) {
        import(real, id, &mut self.ir);
    }

    /// Brings in all that the function mentions.
    pub(super) fn import_operands(&mut self, real: &Module) -> Result<(), Rejection> {
        let ir = &self.ir;
        let used = ir.function_insts(self.function).flat_map(|inst| mentions(ir, inst));
        for id in used.filter(|&id| !ir.is_defined(id)).collect::<Vec<Id>>() {
            self.import(real, id);
            require!(self.ir.is_defined(id), "the function uses an id that is not there");
        }
        Ok(())
    }

    /// The verifier is lenient about pointers, and does not look across functions.
    fn check_call(&self, real: &Module, call: Inst) -> Result<(), Rejection> {
        let callee =
            real.function(self.ir.operand(call, 0)).ok_or("the call would be recursive")?;
        require!(!real.is_entry_point(callee), "an entry point cannot be called");
        let arguments = self.ir.id_operands(call).skip(1).map(|(_, id)| self.ir.type_of(id));
        require!(
            arguments.eq(real.parameters(callee).map(|inst| Some(real.result_type(inst)))),
            "an argument has the wrong type"
        );
        Ok(())
    }
}

fn op_of(instruction: &Instruction) -> Option<Op> {
    Op::from_u32(instruction.opcode)
}

fn words(instruction: &Instruction) -> SmallVec<[u32; 16]> {
    instruction.input_operand.iter().flat_map(|operand| &operand.operand_data).copied().collect()
}

/// Whether a list has the outline that [`append`] relies on.
fn is_function(instructions: &[Instruction]) -> bool {
    let [start, inner @ .., end] = instructions else { return false };
    let is_bare = |instruction: &Instruction| {
        instruction.result_type_id == 0 && words(instruction).is_empty()
    };
    let mut body =
        inner.iter().skip_while(|inst| op_of(inst) == Some(Op::FunctionParameter)).peekable();
    (op_of(start), words(start).len()) == (Some(Op::Function), 2)
        && (op_of(end), end.result_id, is_bare(end)) == (Some(Op::FunctionEnd), 0, true)
        && body.peek().is_some_and(|first| op_of(first) == Some(Op::Label))
        && body.all(|instruction| match op_of(instruction) {
            None | Some(Op::Function | Op::FunctionEnd | Op::Line | Op::NoLine) => false,
            Some(Op::Label) => is_bare(instruction),
            Some(_) => true,
        })
}

/// Appends a list that [`is_function`]. `prepare` is shown the ids that decoding depends on.
pub(super) fn append(
    ir: &mut Module,
    instructions: &[Instruction],
    mut prepare: impl FnMut(&mut Module, Id),
) -> Function {
    let start = &instructions[0];
    let header = words(&instructions[0]);
    let function =
        ir.add_function(Id(start.result_type_id), Id(start.result_id), header[0], Id(header[1]));
    let mut at = Position::Parameters(function);
    for instruction in &instructions[1..instructions.len() - 1] {
        let ty = Id(instruction.result_type_id);
        let result = Id(instruction.result_id);
        let op = op_of(instruction).unwrap_or(Op::Nop);
        let words = words(instruction);
        if op == Op::Label {
            at = Position::End(ir.add_block(BlockPosition::End(function), result));
            continue;
        }
        prepare(ir, ty);
        if let (Op::Switch, Some(&selector)) = (op, words.first()) {
            prepare(ir, Id(selector));
        }
        ir.insert(at, op, ty, result, &words);
    }
    function
}

fn mentions(ir: &Module, inst: Inst) -> impl Iterator<Item = Id> {
    ir.id_operands(inst).map(|(_, id)| id).chain(ir.result_type(inst).non_zero())
}

/// Copies a declaration or the signature of a function, with all that it is made from.
fn import(real: &Module, id: Id, ir: &mut Module) {
    if id == Id::NONE || ir.is_defined(id) {
        return;
    }
    let mut pending = vec![id];
    let mut met = FxHashSet::default();
    let mut found = Vec::new();
    while let Some(id) = pending.pop() {
        let def = real.def(id).filter(|&def| real.enclosing_function(def).is_none());
        if let Some(def) = def.filter(|_| !ir.is_defined(id) && met.insert(id)) {
            found.push(def);
            // Nothing looks into debug information, which can mention most of the module.
            pending.extend(mentions(real, def).filter(|_| real.ext_inst(def).is_none()));
        }
    }
    found.sort_unstable_by_key(|&def| (real.op(def) == Op::Function, real.rank(def), def));
    found.into_iter().for_each(|def| copy(real, def, ir));
}

fn copy(real: &Module, inst: Inst, ir: &mut Module) {
    let ty = real.result_type(inst);
    let result = real.result(inst);
    let at = match real.parent(inst) {
        Parent::Function(function) => {
            let copy = ir.add_function(ty, result, 0, real.function_type(function));
            for parameter in real.parameters(function) {
                let ty = real.result_type(parameter);
                let result = real.result(parameter);
                ir.insert(Position::Parameters(copy), Op::FunctionParameter, ty, result, &[]);
            }
            return;
        }
        Parent::Section(section) => Position::Section(section),
        _ => Position::Section(Section::DebugInfo),
    };
    ir.insert(at, real.op(inst), ty, result, real.operands(inst));
}
