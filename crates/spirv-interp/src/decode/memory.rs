//! Access chains, loads, stores and atomics.

use spirv_ir::spirv::{Decoration, GlslStd450Op, MemoryAccess, Op, StorageClass};
use spirv_ir::{Id, NumericKind, Type};

use super::arithmetic::{core_function, glsl_function};
use super::layout::{Layout, is_buffer};
use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::Scalar;
use crate::alu::{Algebra, ScalarFn};
use crate::code::{Atomic, Bound, Chain, Code, Pointer, Pure, Span, Step};

/// The bits of memory semantics that acquire or release.
const ORDERING: u32 = 0x1E;

fn is_shared(class: StorageClass) -> bool {
    is_buffer(class) || matches!(class, StorageClass::Workgroup | StorageClass::Image)
}

impl Decoder<'_> {
    /// `None` if the instruction is of another family.
    pub(super) fn memory(&mut self, source: Source<'_>) -> Option<Decoded> {
        use Op::*;
        let first = source.operand(0);
        let second = source.operand(1);
        Some(match source.op {
            Load => (self.check_alignment(first, source.skip(1)))
                .and_then(|()| self.value(source.id))
                .and_then(|result| self.load(first, result)),
            Store => (self.check_escape(second))
                .and_then(|()| self.check_alignment(first, source.skip(2)))
                .and_then(|()| self.value(second))
                .and_then(|value| self.store(first, value)),
            CopyMemory => self.copy_memory(first, second),
            AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain => {
                self.chain(source)
            }
            PtrDiff => self.pointer_difference(source),
            ArrayLength => self.array_length(source),
            MemoryBarrier => self
                .constant(second)
                .map(|semantics| self.emit(Code::Fence(semantics), Span::default())),
            AtomicLoad
            | AtomicStore
            | AtomicExchange
            | AtomicCompareExchange
            | AtomicIIncrement
            | AtomicIDecrement
            | AtomicIAdd
            | AtomicISub
            | AtomicSMin
            | AtomicUMin
            | AtomicSMax
            | AtomicUMax
            | AtomicAnd
            | AtomicOr
            | AtomicXor
            | AtomicFAddEXT
            | AtomicFMinEXT
            | AtomicFMaxEXT => self.atomic(source),
            _ => return None,
        })
    }

    pub(super) fn load(&mut self, pointer: Id, value: Span) -> Decoded {
        self.access(pointer, value, false)?;
        self.relax(self.target(pointer)?.1, value, self.is_relaxed(pointer));
        Ok(())
    }

    pub(super) fn store(&mut self, pointer: Id, value: Span) -> Decoded {
        let pointee = self.target(pointer)?.1;
        ensure(self.size(pointee)? == value.len, MISTYPED)?;
        let value = self.relaxed_copy(pointee, value, self.is_relaxed(pointer))?;
        self.access(pointer, value, true)
    }

    /// `access` starts at the memory operands. Only an address can be misaligned.
    fn check_alignment(&mut self, pointer: Id, access: Source<'_>) -> Decoded {
        let is_aligned = access.operand(0).0 & MemoryAccess::ALIGNED.bits() != 0;
        if is_aligned && self.target(pointer)?.0 == StorageClass::PhysicalStorageBuffer {
            let address = self.value(pointer)?.start;
            self.emit_pure(
                Pure::CheckAlignment(address, access.operand(1).0.max(1)),
                Span::default(),
            );
        }
        Ok(())
    }

    /// Has an access through a pointer or an image checked for uniformity, unless it is decorated.
    pub(super) fn check_uniform(&mut self, operand: Id) -> Decoded {
        use StorageClass::{Image, StorageBuffer, Uniform};
        let class = self.module.value_pointer(operand).map(|(class, _)| class);
        if matches!(class, None | Some(Uniform | StorageBuffer | Image))
            && self.program.interface.bindings.iter().any(|binding| binding.is_array)
            && !self.module.has_decoration(operand, Decoration::NonUniform)
        {
            let resource = self.value(operand)?.start;
            self.emit(
                Code::CheckUniform { resource, is_pointer: class.is_some() },
                Span::default(),
            );
        }
        Ok(())
    }

    /// The number of elements between two pointers into one array.
    fn pointer_difference(&mut self, source: Source<'_>) -> Decoded {
        let first = source.operand(0);
        let (_, pointee, layout) = self.target(first)?;
        let stride = self.allocate(1)?;
        self.emit_pure(
            Pure::Fill(Scalar::new(self.pointer_stride(first, pointee, layout)?.into())),
            stride,
        );
        let difference: ScalarFn = |u, [a, b, stride, _]| {
            let [a, b] = [a, b].map(Pointer::from_bits);
            let distance = i64::from(a.offset) - i64::from(b.offset);
            let is_outside = a.object == 0 || [a.offset, b.offset].contains(&Pointer::OUTSIDE);
            u.undefined_if(
                is_outside
                    || a.object != b.object
                    || distance.checked_rem(stride as i64) != Some(0),
            );
            distance.checked_div(stride as i64).unwrap_or(0) as u64
        };
        let operands =
            [(self.value(first)?, 64), (self.value(source.operand(1))?, 64), (stride, 64)];
        self.map(difference, &operands, self.typed(source.id)?)
    }

    /// The distance between the elements that a pointer steps over.
    fn pointer_stride(&self, pointer: Id, pointee: Id, layout: Layout) -> Decoded<u32> {
        match layout {
            Layout::Packed => self.size(pointee),
            _ => self.cells(self.module.decoration(self.type_of(pointer), Decoration::ArrayStride)),
        }
    }

    fn access(&mut self, pointer: Id, value: Span, writes: bool) -> Decoded {
        let (class, pointee, layout) = self.target(pointer)?;
        ensure(self.size(pointee)? == value.len, MISTYPED)?;
        ensure(
            !self.descriptor_arrays.contains_key(&pointer),
            "access to a whole array of buffers",
        )?;
        self.check_uniform(pointer)?;
        let pointer = self.value(pointer)?.start;
        let code = match (is_shared(class), writes) {
            (false, false) => Code::LoadLocal(pointer),
            (false, true) => Code::StoreLocal(pointer),
            (true, false) => Code::LoadShared(pointer, self.leaves(pointee, layout)?),
            (true, true) => Code::StoreShared(pointer, self.leaves(pointee, layout)?),
        };
        self.emit(code, value);
        Ok(())
    }

    fn copy_memory(&mut self, to: Id, from: Id) -> Decoded {
        let value = self.allocate(self.size(self.target(from)?.1)?)?;
        self.load(from, value)?;
        self.store(to, value)
    }

    fn chain(&mut self, source: Source<'_>) -> Decoded {
        let module = self.module;
        let base = source.operand(0);
        let (class, mut ty, mut layout) = self.target(base)?;
        let in_bounds = matches!(source.op, Op::InBoundsAccessChain | Op::InBoundsPtrAccessChain);
        let mut chain =
            Chain { base: self.value(base)?.start, offset: 0, steps: Vec::new(), in_bounds };
        let mut indexes = source.skip(1).operands;
        if matches!(source.op, Op::PtrAccessChain | Op::InBoundsPtrAccessChain) {
            ensure(is_shared(class), "OpPtrAccessChain in private memory")?;
            self.check_escape(base)?;
            let stride = self.pointer_stride(base, ty, layout)?;
            chain.steps.push(self.step(source.operand(1), stride, Bound::Relative)?);
            indexes = source.skip(2).operands;
        }
        if indexes.is_empty() {
            self.inherit_layout(source.id, base);
        } else if let Some(&count) = self.descriptor_arrays.get(&base) {
            let bound =
                if is_buffer(class) { Bound::Objects(count) } else { Bound::Elements(count) };
            chain.steps.push(self.step(indexes[0], 1, bound)?);
            ty = module.indexed_type(ty, 0).ok_or(MISTYPED)?;
            indexes = &indexes[1..];
        }
        let mut is_relaxed = self.is_relaxed(base);
        for &index in indexes {
            if let Type::Struct(_) = module.ty(ty) {
                is_relaxed |= self.is_relaxed_member(ty, self.constant(index)?);
                let offset;
                (offset, layout) = self.member(ty, self.constant(index)?, layout)?;
                chain.offset = chain.offset.saturating_add(offset);
            } else {
                let is_runtime = matches!(module.ty(ty), Type::RuntimeArray(_)) && is_buffer(class);
                ensure(is_runtime || self.count(ty) > 0, "an array of unknown length")?;
                let bound =
                    if is_runtime { Bound::Runtime } else { Bound::Elements(self.count(ty)) };
                chain.steps.push(self.step(index, self.stride(ty, layout)?, bound)?);
            }
            ty = module.chain_step(ty, index).ok_or(MISTYPED)?;
        }
        if is_relaxed {
            self.relaxed_pointers.insert(source.id);
        }
        // The layout matters down to a column, and to that only if its components lie apart.
        let matters = match (module.ty(ty), layout) {
            (Type::Vector(..), Layout::Matrix { row_major, .. }) => row_major,
            (Type::Matrix(..) | Type::Array(..) | Type::RuntimeArray(_), Layout::Matrix { .. }) => {
                true
            }
            _ => false,
        };
        if matters {
            self.matrix_layouts.insert(source.id, layout);
        }
        self.emit(Code::Chain(Box::new(chain)), self.value(source.id)?);
        Ok(())
    }

    fn step(&self, index: Id, stride: u32, bound: Bound) -> Decoded<Step> {
        let (span, ty) = self.numeric(index)?;
        Ok(Step { index: span.start, width: ty.width, stride, bound })
    }

    fn array_length(&mut self, source: Source<'_>) -> Decoded {
        let (class, block, layout) = self.target(source.operand(0))?;
        let index = source.operand(1).0;
        let array = self.module.indexed_type(block, index).filter(|_| is_buffer(class));
        let (offset, layout) = self.member(block, index, layout)?;
        let stride = self.stride(array.ok_or(MISTYPED)?, layout)?;
        let (result, ty) = self.numeric(source.id)?;
        ensure(stride > 0 && ty.width >= 32, MISTYPED)?;
        self.check_uniform(source.operand(0))?;
        let pointer = self.value(source.operand(0))?.start;
        self.emit(Code::ArrayLength { pointer, offset, stride }, result);
        Ok(())
    }

    fn atomic(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        let (class, pointee, layout) = self.target(source.operand(0))?;
        ensure(is_shared(class), "atomics in private memory")?;
        let ty =
            self.module.numeric(pointee).filter(|ty| ty.count == 1 && ty.kind != NumericKind::Bool);
        let ty = ty.ok_or("atomics on this type")?;
        let values = source.skip(if source.op == AtomicCompareExchange { 4 } else { 3 }).operands;
        let mut operands = [None; 2];
        for (operand, &value) in operands.iter_mut().zip(values) {
            ensure(self.module.equal_up_to_sign(self.type_of(value), pointee), MISTYPED)?;
            *operand = Some(self.value(value)?.start);
        }
        let result = match source.op {
            AtomicStore => Span::default(),
            _ => Span { start: self.scalar(source.id, ty.kind)?, len: 1 },
        };
        self.check_uniform(source.operand(0))?;
        let atomic = Atomic {
            algebra: (source.op == AtomicFAddEXT).then_some(Algebra::Sum),
            pointer: self.value(source.operand(0))?.start,
            cells: self.scalar_cells(pointee, layout)?,
            width: ty.width,
            update: if source.op == AtomicLoad { None } else { Some(update(source.op)?) },
            operands,
            overwrites: matches!(source.op, AtomicStore | AtomicExchange),
            orders: self.constant(source.operand(2))? & ORDERING != 0,
        };
        self.emit(Code::Atomic(Box::new(atomic)), result);
        Ok(())
    }
}

/// How an atomic instruction makes the new value from the old one and its operands.
fn update(op: Op) -> Decoded<ScalarFn> {
    use Op::*;
    match op {
        AtomicCompareExchange => {
            Ok(|_, [old, new, expected, _]| if old == expected { new } else { old })
        }
        AtomicIIncrement => Ok(|_, [old, ..]| old.wrapping_add(1)),
        AtomicIDecrement => Ok(|_, [old, ..]| old.wrapping_sub(1)),
        AtomicIAdd => core_function(IAdd),
        AtomicISub => core_function(ISub),
        AtomicAnd => core_function(BitwiseAnd),
        AtomicOr => core_function(BitwiseOr),
        AtomicXor => core_function(BitwiseXor),
        AtomicFAddEXT => core_function(FAdd),
        AtomicSMin => glsl_function(GlslStd450Op::SMin),
        AtomicUMin => glsl_function(GlslStd450Op::UMin),
        AtomicSMax => glsl_function(GlslStd450Op::SMax),
        AtomicUMax => glsl_function(GlslStd450Op::UMax),
        AtomicFMinEXT => glsl_function(GlslStd450Op::NMin),
        AtomicFMaxEXT => glsl_function(GlslStd450Op::NMax),
        _ => Ok(|_, [_, new, ..]| new),
    }
}
