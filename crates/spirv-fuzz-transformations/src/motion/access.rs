//! How an instruction uses memory, as far as reordering is concerned. Stored sequences fix which
//! instructions are classified, so this knows fewer than `Module::effects`.

use spirv_ir::Section;
use spirv_ir::spirv::{Decoration, GlslStd450Op, ImageOperands, MemoryAccess, StorageClass};

use crate::memory::{Origins, may_be_volatile};
use crate::prelude::*;
use crate::rules::opcodes::is_among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Pure,
    Barrier,
    Memory(Access),
}

/// The pointers or images that an instruction reads and writes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Access {
    pub inst: Inst,
    pub read: Option<Id>,
    pub written: Option<Id>,
}

pub(super) fn classify(ir: &Module, inst: Inst) -> Option<Class> {
    use GlslStd450Op::*;
    use Op::*;
    let op = ir.op(inst);
    let within = |first: Op, last: Op| is_among(op, &[(first, last)]);
    let (read, written) = match op {
        Phi | ArrayLength | PtrEqual | PtrNotEqual => return None,
        _ if ir.opcode(inst) == Nop as u16 || op.is_side_effect_free() => return Some(Class::Pure),
        ControlBarrier | MemoryBarrier | MemoryNamedBarrier => return Some(Class::Barrier),
        ExtInst => match ir.glsl_op(inst)? {
            Modf | Frexp => (None, Some(3)),
            InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => (Some(2), None),
            _ => return Some(Class::Pure),
        },
        Load | AtomicLoad | ImageSparseRead => (Some(0), None),
        _ if within(ImageSampleImplicitLod, ImageRead) => (Some(0), None),
        _ if within(ImageSparseSampleImplicitLod, ImageSparseDrefGather) => (Some(0), None),
        Store | AtomicStore | AtomicFlagClear | ImageWrite => (None, Some(0)),
        CopyMemory => (Some(1), Some(0)),
        _ if op == AtomicFlagTestAndSet || within(AtomicExchange, AtomicXor) => (Some(0), Some(0)),
        _ => return None,
    };
    let [read, written] = [read, written].map(|at| at.map(|at| ir.operand(inst, at)));
    Some(Class::Memory(Access { inst, read, written }))
}

impl Access {
    fn operands(self) -> impl Iterator<Item = Id> {
        self.read.into_iter().chain(self.written)
    }

    /// Whether it touches memory that another invocation might write or read back.
    pub(super) fn is_shared(self, ir: &Module) -> bool {
        use StorageClass::*;
        self.operands().any(|operand| {
            !matches!(
                ir.value_pointer(operand),
                Some((Function | Private | Input | UniformConstant | PushConstant, _))
            )
        })
    }

    /// Whether other invocations can tell where it stands among other shared accesses.
    pub(super) fn is_ordered(self, state: &State) -> bool {
        let ir = &state.ir;
        let ordering = if matches!(ir.op(self.inst), Op::Load | Op::Store | Op::CopyMemory) {
            use MemoryAccess as Mask;
            (Mask::VOLATILE | Mask::MAKE_POINTER_AVAILABLE | Mask::MAKE_POINTER_VISIBLE).bits()
        } else {
            use ImageOperands as Mask;
            (Mask::VOLATILE_TEXEL | Mask::MAKE_TEXEL_AVAILABLE | Mask::MAKE_TEXEL_VISIBLE).bits()
        };
        has_mask_bits(ir, self.inst, ordering)
            || ir.op(self.inst).is_atomic()
            || self.operands().any(|operand| is_declared_volatile(state, operand))
    }
}

/// A copy can have two masks. Taking its alignment for one errs on the side of caution.
fn has_mask_bits(ir: &Module, inst: Inst, bits: u32) -> bool {
    let literals = (0..ir.operands(inst).len()).filter(|&at| !ir.is_id_operand(inst, at));
    let masks = if ir.op(inst) == Op::CopyMemory { usize::MAX } else { 1 };
    literals.take(masks).any(|at| ir.operands(inst)[at] & bits != 0)
}

/// Looks at the variables behind a pointer or loaded image, and at the members of their blocks.
fn is_declared_volatile(state: &State, operand: Id) -> bool {
    let ir = &state.ir;
    let image_load = ir.def_with(operand, Op::Load).filter(|_| ir.value_pointer(operand).is_none());
    let pointer = image_load.map_or(operand, |load| ir.operand(load, 0));
    // Addresses and the arguments of kernels cannot be traced, but few modules have the decoration.
    let is_volatile = |annotation: Inst| match ir.op(annotation) {
        Op::Decorate => ir.operand(annotation, 1).0 == Decoration::Volatile as u32,
        Op::MemberDecorate => ir.operand(annotation, 2).0 == Decoration::Volatile as u32,
        _ => false,
    };
    may_be_volatile(state, &Origins::of(state, pointer))
        && ir.section(Section::Annotations).any(is_volatile)
}
