//! How many scalars the values of each type have, once array lengths are specialized.

use spirv_ir::spirv::Op;
use spirv_ir::{Id, Inst, Module, Type};

use crate::code::Span;

/// No value or variable may have more scalars.
const MAX_SCALARS: u32 = 1 << 20;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// `None` if the interpreter has no values of the type.
    size: Option<u32>,
    count: u32,
}

/// By the index of the type's instruction.
pub(crate) struct Sizes(Vec<Entry>);

impl Sizes {
    pub(crate) fn new(module: &Module) -> Sizes {
        Sizes(vec![Entry::default(); module.inst_count()])
    }

    fn entry(&self, module: &Module, ty: Id) -> Entry {
        module.def(ty).map(|inst| self.0[inst.index()]).unwrap_or_default()
    }

    pub(crate) fn of(&self, module: &Module, ty: Id) -> Option<u32> {
        self.entry(module, ty).size
    }

    /// The number of components, columns, elements or members; 0 if it has none or is unknown.
    pub(crate) fn count(&self, module: &Module, ty: Id) -> u32 {
        self.entry(module, ty).count
    }

    /// Records a type whose parts are known. `length` is that of an array.
    pub(crate) fn declare(&mut self, module: &Module, inst: Inst, length: Option<u32>) {
        let ty = module.result(inst);
        let count = length.unwrap_or_else(|| module.component_count(ty));
        let size = match module.ty(ty) {
            Type::Bool
            | Type::Int { width: 8 | 16 | 32 | 64, .. }
            | Type::Float { width: 16 | 32 | 64, encoded: false }
            | Type::Other(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage) => Some(1),
            Type::Pointer(..) => Some(1),
            Type::Vector(part, _) | Type::Matrix(part, _) | Type::Array(part, _) if count > 0 => {
                self.of(module, part).and_then(|size| size.checked_mul(count))
            }
            Type::Struct(members) => members
                .iter()
                .try_fold(0_u32, |sum, &member| sum.checked_add(self.of(module, member)?)),
            _ => None,
        };
        self.0[inst.index()] = Entry { size: size.filter(|&size| size <= MAX_SCALARS), count };
    }

    /// The scalars of a value of type `ty` that literal indexes select.
    pub(crate) fn part(&self, module: &Module, mut ty: Id, indexes: &[u32]) -> Option<Span> {
        let mut span = Span { start: 0, len: self.of(module, ty)? };
        for &index in indexes {
            let part = module.indexed_type(ty, index).filter(|_| index < self.count(module, ty))?;
            let len = self.of(module, part)?;
            let offset = match module.ty(ty) {
                Type::Struct(members) => {
                    let before = members[..index as usize].iter();
                    before.map(|&member| self.of(module, member)).sum::<Option<u32>>()?
                }
                _ => index * len,
            };
            ty = part;
            span = span.part(offset, len);
        }
        Some(span)
    }

    /// Says why the interpreter has no values of a type.
    pub(crate) fn obstacle(&self, module: &Module, mut ty: Id) -> String {
        loop {
            let parts = match module.ty(ty) {
                Type::Struct(members) => members.to_vec(),
                Type::Vector(part, _) | Type::Matrix(part, _) | Type::Array(part, _) => vec![part],
                Type::Int { width, .. } => return format!("{width}-bit integers"),
                Type::Float { width, .. } => return format!("this kind of {width}-bit float"),
                _ => return format!("values of Op{:?}", module.op_of(ty).unwrap_or(Op::TypeVoid)),
            };
            match parts.into_iter().find(|&part| self.of(module, part).is_none()) {
                Some(part) => ty = part,
                None if self.count(module, ty) == 0 => return "an array of unknown length".into(),
                None => return format!("a value of more than {MAX_SCALARS} scalars"),
            }
        }
    }
}
