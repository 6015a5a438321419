//! Watching and disturbing a run.

use spirv_ir::spirv::Op;
use spirv_ir::{Contains, Id, Numeric, Type};

use crate::code::Pointer;
use crate::scalar::mask;
use crate::{Invocation, Program, Scalar};

/// Sees a run from the inside. Every method does nothing unless it is overridden.
///
/// Invocations that wait for each other take turns, so the calls for them interleave. Helper
/// invocations are seen like any other.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether to be told of this value, constant or block label. It is asked before the run.
    fn watches(&self, id: Id) -> bool {
        true
    }

    /// A module-level constant or `OpUndef` got its value. This happens once, before any
    /// invocation. An overwritten value carries over to the constants and initializers that use
    /// it, but not to array lengths, member indexes, scopes or the workgroup size.
    fn constant(&mut self, value: &mut Value<'_>) {}

    /// A function was entered; the entry point's too.
    fn enter_function(&mut self, invocation: Invocation, function: Id) {}

    /// A function returned. One that is left by a discard does not.
    fn leave_function(&mut self, invocation: Invocation, function: Id) {}

    /// A block was entered.
    fn block(&mut self, invocation: Invocation, label: Id) {}

    /// An instruction or parameter got its value. All phis of a block, and all parameters of a
    /// function, have theirs before the first is shown.
    fn value(&mut self, invocation: Invocation, value: &mut Value<'_>) {}

    /// One of the runs of [`Program::observe_every_way`] has ended.
    fn end_run(&mut self) {}
}

/// A value that was just computed, amid the other values of its invocation.
///
/// Values are flattened: components, columns, elements and members follow each other in index
/// order. [`Program::scalar_range`] finds a part. A pointer, image or sampler is one scalar, whose
/// bits are good only for comparing with those of another.
pub struct Value<'a> {
    pub(crate) program: &'a Program,
    pub(crate) registers: &'a mut [Scalar],
    pub(crate) id: Id,
}

impl std::fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Value").field("id", &self.id).field("scalars", &self.scalars()).finish()
    }
}

impl Value<'_> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its scalars.
    pub fn scalars(&self) -> &[Scalar] {
        self.scalars_of(self.id).unwrap_or_default()
    }

    /// The latest scalars of any id; `None` if the interpreter keeps none for it. They mean
    /// something only if the id is global or this invocation has computed it, as is the case when
    /// its definition dominates this value's.
    pub fn scalars_of(&self, id: Id) -> Option<&[Scalar]> {
        self.registers.get(self.program.span(id)?.range())
    }

    /// The `OpVariable` that a pointer now points into, through any calls and selections.
    pub fn root_variable(&self, pointer: Id) -> Option<Id> {
        self.program.module.value_pointer(pointer)?;
        let pointer = Pointer::from_bits(self.scalars_of(pointer)?.first()?.bits()?);
        self.program.objects.get(pointer.object as usize)?.variable.non_zero()
    }

    /// If this is the result of an `OpLoad`, the `OpVariable` that it read from.
    pub fn loaded_from(&self) -> Option<Id> {
        let module = &self.program.module;
        self.root_variable(module.operand(module.def_with(self.id, Op::Load)?, 0))
    }

    /// Replaces each scalar by the bits that `replace` makes of its type and its old state. They
    /// are cut to the width of the type, and count as defined.
    ///
    /// A value that is or holds a pointer, image or sampler is left alone, and `false` returned.
    pub fn overwrite(&mut self, mut replace: impl FnMut(Numeric, Scalar) -> u64) -> bool {
        let Program { module, sizes, .. } = self.program;
        let Some((ty, span)) = module.type_of(self.id).zip(self.program.span(self.id)) else {
            return false;
        };
        if module.type_contains(ty, Contains::POINTER | Contains::OPAQUE) {
            return false;
        }
        let mut scalars = self.registers[span.range()].iter_mut();
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            match (module.ty(ty), module.numeric(ty)) {
                _ if sizes.of(module, ty) == Some(0) => {}
                (Type::Struct(members), _) => pending.extend(members.iter().rev()),
                (Type::Bool | Type::Int { .. } | Type::Float { .. }, Some(leaf)) => {
                    let Some(scalar) = scalars.next() else { break };
                    *scalar = Scalar::new(replace(leaf, *scalar) & mask(leaf.width));
                }
                _ => pending.extend(
                    (0..sizes.count(module, ty)).filter_map(|_| module.indexed_type(ty, 0)),
                ),
            }
        }
        true
    }
}
