//! Formulas as messages spell them, and the values that they start from.

use spirv_fuzz_facts::{UniformFact, width_of};
use spirv_fuzz_proto::steps::{CallWithKnownResult, ComputeKnownValue};
use spirv_fuzz_proto::{FormulaNode, IdUseDescriptor, Step, UniformBufferElementDescriptor};
use spirv_ir::spirv::Decoration;
use spirv_ir::{Contains, Function};
use spirv_smith::formula::{Formula, Number, Operator, Source};

use crate::prelude::*;
use crate::rules::buffers::{is_constant_buffer, is_marked};
use crate::rules::operand::{Operand, cast};
use crate::rules::promises::breaks_promise;

/// That keeps the work and the ids of one step small.
const MOST_NODES: usize = 256;

/// What a formula can start from, besides constants.
#[derive(Clone, Debug)]
pub enum Input {
    /// A value that is learned to be constant.
    Value(Id),
    /// A uniform whose value is known.
    Uniform(UniformBufferElementDescriptor),
}

impl Input {
    /// What it is known to hold, if new code before `at` can use it.
    pub fn number(&self, state: &State, at: Inst) -> Option<Number> {
        let ir = &state.ir;
        match self {
            Input::Value(id) => {
                let bits = state.facts.learned_range(*id)?.only()?;
                let ty = ir.type_of(*id)?;
                integer(state, ty, bits).filter(|_| ir.is_available_before(*id, at))
            }
            Input::Uniform(descriptor) => {
                let fact = uniform(state, descriptor)?;
                let function = ir.enclosing_function(at)?;
                let bits = spirv_ir::bits_from_words(&fact.words);
                integer(state, fact.ty, bits).filter(|_| can_read(state, fact.variable, function))
            }
        }
    }
}

/// Whether a function may load from a buffer, and then gets exactly the bits that it started with.
fn can_read(state: &State, buffer: Id, function: Function) -> bool {
    let ir = &state.ir;
    let Some((_, block)) = ir.value_pointer(buffer) else { return false };
    state.can_mention(buffer, function)
        && is_constant_buffer(ir, buffer)
        && ir.is_block_struct(block)
        && !state.original_uses.is_aliased(buffer)
        && !is_marked(ir, buffer, Decoration::RelaxedPrecision)
        && !ir.type_contains(block, Contains::RELAXED_PRECISION)
        && !breaks_promise(ir, function, false)
}

fn uniform<'a>(
    state: &'a State,
    named: &UniformBufferElementDescriptor,
) -> Option<&'a UniformFact> {
    state.facts.uniforms().iter().find(|fact| fact.descriptor == *named)
}

fn integer(state: &State, ty: Id, bits: u64) -> Option<Number> {
    match state.ir.ty(ty) {
        Type::Bool => Some(Number::new(1, false, bits)),
        Type::Int { width, signed } if state.allows_width(width) => {
            Some(Number::new(width, signed, bits))
        }
        _ => None,
    }
}

/// What a formula must come to, to stand for a value. For a float it gives the bits.
pub fn number_of(state: &State, id: Id) -> Option<Number> {
    let (bits, ty) = state.known_bits(id).zip(state.ir.type_of(id))?;
    if width_of(&state.ir, id).is_some() {
        return integer(state, ty, bits);
    }
    // A driver may change the bits of any other on the way.
    let is_ordinary = f32::from_bits(bits as u32).is_normal() || bits == 0;
    (Some(ty) == state.ir.float_type(32) && is_ordinary).then(|| Number::new(32, false, bits))
}

/// A formula as a field of a message.
pub fn spell(formula: &Formula, inputs: &[Input]) -> Vec<FormulaNode> {
    let node = |(number, source): &(Number, Source)| {
        let Number { width, is_signed, bits, .. } = *number;
        let named = |name: &str| FormulaNode {
            operation: name.to_owned(),
            width,
            is_signed,
            bits,
            ..FormulaNode::default()
        };
        match source {
            Source::Input(position) => match &inputs[*position] {
                Input::Value(id) => FormulaNode { value_id: id.0, ..named("value") },
                Input::Uniform(place) => {
                    FormulaNode { uniform: Some(place.clone()), ..named("uniform") }
                }
            },
            Source::Operation(operator, operands) => {
                let operand = operands.iter().map(|&position| position as u32).collect();
                FormulaNode { operand, ..named(&operator.name()) }
            }
            _ => named("constant"),
        }
    };
    formula.nodes().iter().map(node).collect()
}

/// The formula that a message spells, with its inputs. `None` unless each node computes what it says.
fn read(nodes: &[FormulaNode]) -> Option<(Formula, Vec<Input>)> {
    if nodes.len() > MOST_NODES {
        return None;
    }
    let mut inputs = Vec::new();
    let mut parts = Vec::new();
    for node in nodes {
        let source = read_source(node, &mut inputs)?;
        parts.push((Number::new(node.width, node.is_signed, node.bits), source));
    }
    let formula = Formula::new(parts)?;
    formula.is_right().then_some((formula, inputs))
}

/// Where the value of a node comes from. If that is an input, it is added to `inputs`.
fn read_source(node: &FormulaNode, inputs: &mut Vec<Input>) -> Option<Source> {
    let input = match node.operation.as_str() {
        "constant" => return Some(Source::Constant),
        "value" => Input::Value(Id(node.value_id)),
        "uniform" => Input::Uniform(node.uniform.clone()?),
        name => {
            let operands = node.operand.iter().map(|&position| position as usize).collect();
            return Some(Source::Operation(Operator::named(name)?, operands));
        }
    };
    let position = inputs.len();
    inputs.push(input);
    Some(Source::Input(position))
}

/// The same step with each simpler formula, if it has one.
pub fn simpler_steps(step: &Step) -> Vec<Step> {
    let simpler = |nodes: &[FormulaNode]| -> Vec<Vec<FormulaNode>> {
        let Some((formula, inputs)) = read(nodes) else { return Vec::new() };
        formula.simpler().iter().map(|formula| spell(formula, &inputs)).collect()
    };
    match step {
        Step::ComputeKnownValue(old) => {
            let step = |formula| ComputeKnownValue { formula, ..old.clone() }.into();
            simpler(&old.formula).into_iter().map(step).collect()
        }
        Step::CallWithKnownResult(old) => {
            let step = |formula| CallWithKnownResult { formula, ..old.clone() }.into();
            simpler(&old.formula).into_iter().map(step).collect()
        }
        _ => Vec::new(),
    }
}

/// A formula that comes to the value of an operand.
pub(crate) struct Substitute {
    pub operand: Operand,
    pub formula: Formula,
    inputs: Vec<Input>,
}

impl Substitute {
    pub(super) fn new(
        state: &State,
        named: &Option<IdUseDescriptor>,
        nodes: &[FormulaNode],
    ) -> Result<Substitute, Rejection> {
        let operand = Operand::find(state, named)?;
        let (formula, inputs) = read(nodes).ok_or("the formula is ill formed or wrong")?;
        let agrees = |known: Option<Number>, number: Number| {
            known.is_some_and(|known| (known.width, known.bits) == (number.width, number.bits))
        };
        require!(
            agrees(number_of(state, operand.id), formula.result()),
            "the operand is not known to have that value"
        );
        for (number, source) in formula.nodes() {
            require!(
                number.width == 1 || state.allows_width(number.width),
                "the module does not allow integers of that width"
            );
            if let Source::Input(position) = source {
                require!(
                    agrees(inputs[*position].number(state, operand.at), *number),
                    "an input of the formula is not known there"
                );
            }
        }
        Ok(Substitute { operand, formula, inputs })
    }

    /// Replaces the operand by what `compute` makes of the values of the inputs.
    pub(super) fn apply(&self, edit: &mut Edit, compute: impl FnOnce(&mut Code, &[Id]) -> Id) {
        let read = |input: &Input| match input {
            Input::Value(id) => *id,
            Input::Uniform(place) => {
                let variable = uniform(edit.state(), place).expect("the check found it").variable;
                let mut code = edit.before(self.operand.at);
                let indexes: Vec<Id> = place.index.iter().map(|&index| code.uint(index)).collect();
                let pointer = code.access_chain(variable, &indexes);
                code.load(pointer)
            }
        };
        let inputs: Vec<Id> = self.inputs.iter().map(read).collect();
        self.operand.replace(edit, |code| {
            let value = compute(code, &inputs);
            cast(code, value, self.operand.ty)
        });
    }
}
