//! Makes a fragment shader write red, and skip its original body.

use spirv_fuzz_facts::UniformFact;
use spirv_fuzz_transformations::rules::debug::is_debug_function_definition;
use spirv_ir::spirv::{Capability, ExecutionModel, StorageClass};
use spirv_ir::{BlockPosition, ID_LIMIT, Position, Section, Version};

use crate::prelude::*;

/// Enough for two access chains through the deepest type, and all else.
const MOST_NEW_IDS: u32 = 4096;

/// Why a module cannot be made to render red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ForceRedError {
    /// It does not declare the Shader capability.
    #[error("Forcing of red rendering requires the Shader capability.")]
    NotAShader,
    /// It has no fragment shader.
    #[error("Forcing of red rendering requires an entry point with the Fragment execution model.")]
    NoFragmentEntryPoint,
    /// It has several Output variables.
    #[error("Only one output variable can be handled at present; found multiple.")]
    SeveralOutputs,
    /// It has no Output variable.
    #[error("No output variable to which to write red was found.")]
    NoOutput,
    /// Its output is not a vector of four 32-bit floats.
    #[error("The output variable must have type vec4.")]
    OutputIsNotVec4,
    /// Its id bound is at the limit, or nearly.
    #[error("The id bound leaves no room for new ids.")]
    NoIdsLeft,
}

/// Makes the first fragment shader write red and return. Its body stays, behind a false condition,
/// so a compiler still has to process it: any other colour then shows a bug.
///
/// If uniform facts give two different floats, the condition compares those uniforms, and the
/// compiler cannot tell that it is false.
///
/// # Errors
///
/// Unless the module has a fragment shader, and one output, which is a `vec4`.
pub fn force_render_red(state: State) -> Result<Module, ForceRedError> {
    let facts = state.facts().uniforms().to_vec();
    let mut ir = state.into_module();
    let (entry_point, body) = fragment_shader(&ir)?;
    let (output, vec4, float) = only_output(&ir)?;
    if ir.bound() > ID_LIMIT - MOST_NEW_IDS {
        return Err(ForceRedError::NoIdsLeft);
    }
    let [zero, one] =
        [0f32, 1.0].map(|value| declare(&mut ir, Op::Constant, float, &[value.to_bits()]).0);

    let [exit_label, entry_label, red] = [(); 3].map(|()| ir.take_id());
    let exit = ir.add_block(BlockPosition::End(ir.function_of(body)), exit_label);
    ir.insert_statement(Position::End(exit), Op::Return, &[]);
    let entry = ir.add_block(BlockPosition::Before(body), entry_label);
    let mut shader = Prologue { ir, entry_point, at: Position::End(entry) };
    shader.take_over_from(body);
    shader.ir.insert(shader.at, Op::CompositeConstruct, vec4, red, &[one, zero, zero, one]);
    shader.ir.insert_statement(shader.at, Op::Store, &[output.0, red.0]);
    shader.list(output);

    let guard = shader.false_condition(&facts, float);
    let Prologue { mut ir, at, .. } = shader;
    ir.insert_statement(at, Op::SelectionMerge, &[exit_label.0, 0]);
    ir.insert_statement(at, Op::BranchConditional, &[guard.0, ir.label(body).0, exit_label.0]);
    Ok(ir)
}

/// The `OpEntryPoint` and the first block of the first fragment shader.
fn fragment_shader(ir: &Module) -> Result<(Inst, Block), ForceRedError> {
    let is_shader = |inst: Inst| ir.operands(inst) == [Capability::Shader as u32];
    if !ir.section(Section::Capabilities).any(is_shader) {
        return Err(ForceRedError::NotAShader);
    }
    ir.entry_points()
        .find(|entry| entry.model == ExecutionModel::Fragment)
        .and_then(|entry| Some((entry.inst, ir.entry_block(entry.function)?)))
        .ok_or(ForceRedError::NoFragmentEntryPoint)
}

/// The variable, its vector type and its component type.
fn only_output(ir: &Module) -> Result<(Id, Id, Id), ForceRedError> {
    let variables = ir.globals().filter(|&inst| ir.op(inst) == Op::Variable);
    let mut outputs = variables.filter_map(|inst| match ir.pointer(ir.result_type(inst))? {
        (StorageClass::Output, pointee) => Some((ir.result(inst), pointee)),
        _ => None,
    });
    let (output, ty) = outputs.next().ok_or(ForceRedError::NoOutput)?;
    match ir.ty(ty) {
        _ if outputs.next().is_some() => Err(ForceRedError::SeveralOutputs),
        Type::Vector(float, 4) if Some(float) == ir.float_type(32) => Ok((output, ty, float)),
        _ => Err(ForceRedError::OutputIsNotVec4),
    }
}

fn declare(ir: &mut Module, op: Op, ty: Id, operands: &[u32]) -> Id {
    ir.find_declaration(op, ty, operands).unwrap_or_else(|| {
        let id = ir.take_id();
        ir.append_global(op, ty, id, operands);
        id
    })
}

/// The new first block, as it is being filled.
struct Prologue {
    ir: Module,
    entry_point: Inst,
    at: Position,
}

impl Prologue {
    /// Moves here what may stand only in the first block.
    fn take_over_from(&mut self, old: Block) {
        let ir = &mut self.ir;
        let variables = ir.insts(old).filter(|&inst| ir.op(inst).is_variable());
        let definitions = ir.insts(old).filter(|&inst| is_debug_function_definition(ir, inst));
        for inst in variables.chain(definitions).collect::<Vec<Inst>>() {
            ir.move_inst(inst, self.at);
        }
    }

    /// Adds a variable to the entry point's interface.
    fn list(&mut self, variable: Id) {
        if !self.ir.id_operands(self.entry_point).any(|(_, id)| id == variable) {
            self.ir.push_operands(self.entry_point, &[variable.0]);
        }
    }

    fn false_condition(&mut self, facts: &[UniformFact], float: Id) -> Id {
        let bool_type = declare(&mut self.ir, Op::TypeBool, Id::NONE, &[]);
        let Some(ordered) = unequal_uniforms(&self.ir, facts, float) else {
            return declare(&mut self.ir, Op::ConstantFalse, bool_type, &[]);
        };
        let guard = self.ir.take_id();
        let operands = ordered.map(|fact| self.load(fact).0);
        self.ir.insert(self.at, Op::FOrdGreaterThan, bool_type, guard, &operands);
        guard
    }

    fn load(&mut self, fact: &UniformFact) -> Id {
        if self.ir.version() >= Version(1, 4) {
            self.list(fact.variable);
        }
        let ir = &mut self.ir;
        let pointer =
            declare(ir, Op::TypePointer, Id::NONE, &[StorageClass::Uniform as u32, fact.ty.0]);
        let int = declare(ir, Op::TypeInt, Id::NONE, &[32, 1]);
        let indexes =
            fact.descriptor.index.iter().map(|&at| declare(ir, Op::Constant, int, &[at]).0);
        let operands: Vec<u32> = std::iter::once(fact.variable.0).chain(indexes).collect();
        let [chain, value] = [(); 2].map(|()| ir.take_id());
        ir.insert(self.at, Op::AccessChain, pointer, chain, &operands);
        ir.insert(self.at, Op::Load, fact.ty, value, &[chain.0]);
        value
    }
}

/// The first two facts about floats that the module has constants for, the smaller value first.
fn unequal_uniforms<'a>(
    ir: &Module,
    facts: &'a [UniformFact],
    float: Id,
) -> Option<[&'a UniformFact; 2]> {
    let mut known = facts.iter().filter(|fact| {
        fact.ty == float && ir.find_declaration(Op::Constant, float, &fact.words).is_some()
    });
    let first = known.next()?;
    let second = known.find(|fact| fact.words != first.words)?;
    let [a, b] = [first, second].map(|fact| f32::from_bits(fact.words[0]));
    (a != b).then_some(if a < b { [first, second] } else { [second, first] })
}
