//! Computes only those components of a vector that matter.

use rustc_hash::FxHashMap;
use spirv_ir::spirv::{GlslStd450Op, Op, StorageClass};
use spirv_ir::{Builder, Id, Inst, Module, OpInfo, Word};

use super::{Sites, code_backwards, identity};
use crate::edit::View;
use crate::queries::has_constants;

/// How many operations deep a vector is narrowed.
const DEPTH: u32 = 12;

/// Writes the code for some components of vectors.
struct Slicer<'a> {
    builder: Builder<'a>,
    done: FxHashMap<(Id, Vec<u32>), Id>,
}

fn lanes_of(module: &Module, value: Id) -> u32 {
    module.value_numeric(value).map_or(0, |shape| shape.count)
}

fn is_narrowable(module: &Module, value: Id) -> bool {
    lanes_of(module, value) > 1 && module.type_of(value).is_some_and(|ty| has_constants(module, ty))
}

/// One component of a vector by scalar code, or else by vectors of two. Some bugs need a vector.
pub(super) fn extracts(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in code_backwards(module).filter(|&inst| module.op(inst) == Op::CompositeExtract) {
        let &[vector, lane] = module.operands(inst) else { continue };
        let id = module.result(inst);
        let vector = Id(vector);
        if !is_narrowable(module, vector) {
            continue;
        }
        let pair = vec![lane, if lane == 0 { 1 } else { 0 }];
        for lanes in [vec![lane], pair] {
            sites.add((id, lanes.len()), move |edit| {
                let mut slicer = Slicer::before(&mut edit.module, inst);
                let narrow = slicer.slice(vector, &lanes, DEPTH);
                let value =
                    if lanes.len() == 1 { narrow } else { slicer.builder.extract(narrow, &[0]) };
                edit.replace(id, value)
            });
        }
    }
}

/// The store of a vector by that of one component.
pub(super) fn stores(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for store in code_backwards(module).filter(|&inst| module.op(inst) == Op::Store) {
        let &[pointer, vector] = Id::slice(module.operands(store)) else { continue };
        let class = module.value_pointer(pointer).map(|(class, _)| class);
        if !is_narrowable(module, vector) || matches!(class, None | Some(StorageClass::Output)) {
            continue;
        }
        for lane in 0..lanes_of(module, vector) {
            sites.add((identity(module, store), lane), move |edit| {
                let mut slicer = Slicer::before(&mut edit.module, store);
                let value = slicer.slice(vector, &[lane], DEPTH);
                let index = slicer.builder.uint(lane);
                let part = slicer.builder.access_chain(pointer, &[index]);
                edit.module.set_operands(store, &[part.0, value.0]);
                Some(())
            });
        }
    }
}

/// One component of a vector, by scalar code that is written before an instruction.
pub(super) fn component(module: &mut Module, at: Inst, vector: Id, lane: u32) -> Id {
    Slicer::before(module, at).slice(vector, &[lane], DEPTH)
}

impl<'a> Slicer<'a> {
    fn before(module: &'a mut Module, at: Inst) -> Slicer<'a> {
        let mut builder = Builder::new(module);
        builder.go_before(at);
        Slicer { builder, done: FxHashMap::default() }
    }

    /// A value that has just these components of a vector.
    fn slice(&mut self, vector: Id, lanes: &[u32], depth: u32) -> Id {
        if let Some(&done) = self.done.get(&(vector, lanes.to_vec())) {
            return done;
        }
        let computed = depth.checked_sub(1).and_then(|depth| self.compute(vector, lanes, depth));
        let value = computed.unwrap_or_else(|| match lanes {
            &[lane] => self.builder.extract(vector, &[lane]),
            _ => self.builder.shuffle(vector, vector, lanes),
        });
        self.done.insert((vector, lanes.to_vec()), value);
        value
    }

    /// The same from the vector's operands, where its instruction allows that.
    fn compute(&mut self, vector: Id, lanes: &[u32], depth: u32) -> Option<Id> {
        let module = self.builder.module();
        let inst = module.def(vector)?;
        let scalar = module.value_numeric(vector)?.scalar;
        let sources: Option<Vec<(Id, u32)>> =
            lanes.iter().map(|&lane| source(module, inst, lane)).collect();
        let is_lanewise = is_lanewise(module, inst);
        let op = module.op(inst);
        let ty = self.builder.vector_type(scalar, lanes.len() as u32);
        match sources {
            Some(sources) => Some(self.gather(ty, &sources, depth)),
            None if op == Op::ConstantNull => Some(self.builder.zero(ty)),
            None => is_lanewise.then(|| self.repeat(inst, ty, lanes, depth)),
        }
    }

    fn gather(&mut self, ty: Id, sources: &[(Id, u32)], depth: u32) -> Id {
        let mut part = |&(source, lane): &(Id, u32)| match lanes_of(self.builder.module(), source) {
            1 => source,
            _ => self.slice(source, &[lane], depth),
        };
        let parts: Vec<Id> = sources.iter().map(&mut part).collect();
        match parts[..] {
            [only] => only,
            _ if parts.iter().all(|&part| self.builder.module().is_known_constant(part)) => {
                self.builder.composite_constant(ty, &parts)
            }
            _ => self.builder.apply(Op::CompositeConstruct, ty, &parts),
        }
    }

    /// The same operation on fewer components.
    fn repeat(&mut self, inst: Inst, ty: Id, lanes: &[u32], depth: u32) -> Id {
        let module = self.builder.module();
        let op = match module.op(inst) {
            Op::VectorTimesScalar if lanes.len() == 1 => Op::FMul,
            op => op,
        };
        let word = |(at, &word): (usize, &u32)| {
            if module.is_id_operand(inst, at) { Word::Id(Id(word)) } else { Word::Literal(word) }
        };
        let mut operands: Vec<Word> = module.operands(inst).iter().enumerate().map(word).collect();
        for operand in &mut operands {
            match *operand {
                Word::Id(id) if lanes_of(self.builder.module(), id) > 1 => {
                    *operand = self.slice(id, lanes, depth).into()
                }
                _ => {}
            }
        }
        self.builder.value(op, ty, &operands)
    }
}

/// The value and its component that an instruction only passes on as one of its own.
fn source(module: &Module, inst: Inst, lane: u32) -> Option<(Id, u32)> {
    let components = |&part: &Id| (0..lanes_of(module, part)).map(move |lane| (part, lane));
    let operands = Id::slice(module.operands(inst));
    match module.op(inst) {
        Op::CompositeConstruct | Op::ConstantComposite => {
            operands.iter().flat_map(components).nth(lane as usize)
        }
        Op::VectorShuffle => {
            let (vectors, selectors) = operands.split_at(2);
            let selected = selectors.get(lane as usize)?.0;
            vectors.iter().flat_map(components).nth(selected as usize)
        }
        Op::CompositeInsert if operands[2].0 == lane => Some((operands[0], 0)),
        Op::CompositeInsert => Some((operands[1], lane)),
        _ => None,
    }
}

/// Whether each component of the result comes from the same component of the operands.
fn is_lanewise(module: &Module, inst: Inst) -> bool {
    use GlslStd450Op::{Cross, Frexp, Modf};
    let op = module.op(inst);
    let count = lanes_of(module, module.result(inst));
    let values =
        module.id_operands(inst).map(|(_, id)| id).filter(|&id| module.type_of(id).is_some());
    let is_arithmetic = match module.glsl_op(inst) {
        Some(glsl) => !matches!(glsl, Cross | Modf | Frexp),
        None => {
            op.is_side_effect_free()
                && !matches!(op, Op::Phi | Op::VectorInsertDynamic | Op::VectorShuffle)
        }
    };
    is_arithmetic
        && values.clone().all(|id| [1, count].contains(&lanes_of(module, id)))
        && values.clone().any(|id| lanes_of(module, id) == count)
}
