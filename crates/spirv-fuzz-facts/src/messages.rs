//! Facts as the messages of a facts file. Nothing in such a file is trusted to fit the module.

use spirv_fuzz_proto::{DataDescriptor, Fact, FactIdEquation, KnownFact};
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Module, NumericKind, Type};

use crate::{Data, Facts};

impl Facts {
    /// Adds a fact of any kind, and says whether it was accepted.
    pub fn add(&mut self, ir: &Module, fact: &Fact) -> bool {
        match &fact.fact {
            Some(KnownFact::ConstantUniformFact(fact)) => {
                let descriptor = fact.uniform_buffer_element_descriptor.clone().unwrap_or_default();
                self.add_uniform(ir, &descriptor, &fact.constant_word)
            }
            Some(KnownFact::DataSynonymFact(fact)) => {
                let first = data(&fact.data1);
                let second = data(&fact.data2);
                are_comparable(ir, first, second) && self.add_synonym(ir, first, second)
            }
            Some(KnownFact::BlockIsDeadFact(fact)) => self.add_dead_block(ir, Id(fact.block_id)),
            Some(KnownFact::FunctionIsLivesafeFact(fact)) => {
                self.add_livesafe(ir, Id(fact.function_id))
            }
            Some(KnownFact::PointeeValueIsIrrelevantFact(fact)) => {
                self.add_irrelevant_pointee(ir, Id(fact.pointer_id))
            }
            Some(KnownFact::IdEquationFact(fact)) => equation_op(ir, fact).is_some_and(|op| {
                self.add_equation(ir, Id(fact.lhs_id), op, Id::slice(&fact.rhs_id))
            }),
            Some(KnownFact::IdIsIrrelevant(fact)) => self.add_irrelevant(ir, Id(fact.result_id)),
            _ => false,
        }
    }

    /// Whether a fact is known. Equations are not asked about: they only give rise to synonyms.
    pub fn holds(&self, ir: &Module, fact: &Fact) -> bool {
        match &fact.fact {
            Some(KnownFact::ConstantUniformFact(fact)) => self.uniforms().iter().any(|known| {
                Some(&known.descriptor) == fact.uniform_buffer_element_descriptor.as_ref()
                    && known.words == fact.constant_word
            }),
            Some(KnownFact::DataSynonymFact(fact)) => {
                self.are_synonyms(data(&fact.data1), data(&fact.data2))
            }
            Some(KnownFact::BlockIsDeadFact(fact)) => self.dead_blocks.contains(Id(fact.block_id)),
            Some(KnownFact::FunctionIsLivesafeFact(fact)) => {
                self.livesafe_functions.contains(Id(fact.function_id))
            }
            Some(KnownFact::PointeeValueIsIrrelevantFact(fact)) => {
                self.has_irrelevant_pointee(Id(fact.pointer_id))
            }
            Some(KnownFact::IdIsIrrelevant(fact)) => self.is_irrelevant(ir, Id(fact.result_id)),
            _ => false,
        }
    }
}

/// A fact on one line, for messages.
pub fn describe(fact: &Fact) -> String {
    let side = |descriptor: &Option<DataDescriptor>| {
        format!("{}{:?}", data(descriptor).object.0, data(descriptor).path)
    };
    match &fact.fact {
        Some(KnownFact::ConstantUniformFact(fact)) => {
            let place = fact.uniform_buffer_element_descriptor.clone().unwrap_or_default();
            format!(
                "({}, {}){:?} == {:?}",
                place.descriptor_set, place.binding, place.index, fact.constant_word
            )
        }
        Some(KnownFact::DataSynonymFact(fact)) => {
            format!("{} = {}", side(&fact.data1), side(&fact.data2))
        }
        Some(KnownFact::IdEquationFact(fact)) => {
            let numbers = [&fact.lhs_id, &fact.opcode].into_iter().chain(&fact.rhs_id);
            numbers.map(u32::to_string).collect::<Vec<String>>().join(" ")
        }
        Some(KnownFact::BlockIsDeadFact(fact)) => format!("block {} is dead", fact.block_id),
        Some(KnownFact::FunctionIsLivesafeFact(fact)) => {
            format!("function {} is livesafe", fact.function_id)
        }
        Some(KnownFact::PointeeValueIsIrrelevantFact(fact)) => {
            format!("pointee of {} is irrelevant", fact.pointer_id)
        }
        Some(KnownFact::IdIsIrrelevant(fact)) => format!("{} is irrelevant", fact.result_id),
        Some(KnownFact::LearnedFact(_)) => "learned from another module".to_owned(),
        _ => "of no kind".to_owned(),
    }
}

fn data(descriptor: &Option<DataDescriptor>) -> Data<'_> {
    descriptor
        .as_ref()
        .map_or(Id::NONE.into(), |descriptor| Data::new(Id(descriptor.object), &descriptor.index))
}

/// Synonyms hold the same bits, so integers and floats of one shape may mix.
fn are_comparable(ir: &Module, first: Data<'_>, second: Data<'_>) -> bool {
    let shape = |ty: Id| {
        ir.numeric(ty).map(|shape| (shape.kind == NumericKind::Bool, shape.width, shape.count))
    };
    first.ty(ir).zip(second.ty(ir)).is_some_and(|(a, b)| {
        (a == b && ir.ty(a) != Type::Void) || (shape(a).is_some() && shape(a) == shape(b))
    })
}

fn equation_op(ir: &Module, fact: &FactIdEquation) -> Option<Op> {
    let op = Op::from_u32(fact.opcode)?;
    let fits = match (op, Id::slice(&fact.rhs_id)) {
        (Op::Bitcast, &[operand]) => are_comparable(ir, Id(fact.lhs_id).into(), operand.into()),
        (Op::Bitcast, _) => false,
        (Op::IAdd | Op::ISub, operands) => operands.len() == 2,
        (Op::SNegate | Op::LogicalNot | Op::ConvertSToF | Op::ConvertUToF, operands) => {
            operands.len() == 1
        }
        // Nothing is inferred from other opcodes.
        _ => true,
    };
    fits.then_some(op)
}
