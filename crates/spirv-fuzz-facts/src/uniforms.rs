//! Scalars of uniform buffers whose values at run time are known.

use std::sync::Arc;

use spirv_fuzz_proto::UniformBufferElementDescriptor;
use spirv_ir::spirv::{Decoration, Op, StorageClass};
use spirv_ir::{Id, Module, Type};

use crate::Facts;

/// A uniform scalar and its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UniformFact {
    /// Where the scalar is.
    pub descriptor: UniformBufferElementDescriptor,
    /// The variable that holds it.
    pub variable: Id,
    /// Its type.
    pub ty: Id,
    /// Its value, as the literal of an `OpConstant`.
    pub words: Vec<u32>,
}

impl Facts {
    /// Records the value of a uniform. Refused unless exactly one Uniform variable has the
    /// binding, the indexes reach a number, and the words are an integer or a finite float.
    pub fn add_uniform(
        &mut self,
        ir: &Module,
        descriptor: &UniformBufferElementDescriptor,
        words: &[u32],
    ) -> bool {
        let fact = only_variable(ir, descriptor).and_then(|variable| {
            let ty = ir.walk_type(ir.value_pointer(variable)?.1, &descriptor.index)?;
            let fact =
                UniformFact { descriptor: descriptor.clone(), variable, ty, words: words.to_vec() };
            is_value_of(ir.ty(ty), words).then_some(fact)
        });
        fact.map(|fact| Arc::make_mut(&mut self.uniforms).push(fact)).is_some()
    }

    /// The uniform facts in the order given. Repeats and contradictions are kept.
    pub fn uniforms(&self) -> &[UniformFact] {
        &self.uniforms
    }
}

fn only_variable(ir: &Module, descriptor: &UniformBufferElementDescriptor) -> Option<Id> {
    let variables =
        ir.globals().filter(|&inst| ir.op(inst) == Op::Variable).map(|inst| ir.result(inst));
    let mut matching = variables.filter(|&id| {
        matches!(ir.value_pointer(id), Some((StorageClass::Uniform, _)))
            && ir.decoration(id, Decoration::DescriptorSet) == Some(&[descriptor.descriptor_set])
            && ir.decoration(id, Decoration::Binding) == Some(&[descriptor.binding])
    });
    matching.next().filter(|_| matching.next().is_none())
}

fn is_value_of(ty: Type<'_>, words: &[u32]) -> bool {
    match (ty, words) {
        (Type::Int { width, .. }, _) => words.len() == width.div_ceil(32) as usize,
        (Type::Float { width: 32, .. }, &[bits]) => f32::from_bits(bits).is_finite(),
        (Type::Float { width: 64, .. }, &[_, high]) => {
            f64::from_bits(u64::from(high) << 32).is_finite()
        }
        _ => false,
    }
}
