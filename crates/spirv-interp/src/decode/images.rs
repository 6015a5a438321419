//! Image instructions. Projection and implicit derivatives become instructions of their own.

use spirv_ir::NumericKind::{self, Float, Int};
use spirv_ir::OpInfo;
use spirv_ir::spirv::{Dim, ImageOperands, Op};
use spirv_ir::{Id, Type};

use super::arithmetic::core_function;
use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::code::{Code, ImageKind, ImageOp, Span};
use crate::interface::Stage;

impl Decoder<'_> {
    /// `None` if the instruction is of another family.
    pub(super) fn image(&mut self, source: Source<'_>) -> Option<Decoded> {
        use Op::*;
        Some(match source.op {
            SampledImage | Image => self.handle(source),
            ImageFetch | ImageRead | ImageWrite | ImageTexelPointer => self.texel_access(source),
            ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels => self.image_query(source),
            ImageGather | ImageDrefGather | ImageQueryLod => self.sample(source),
            op if op.is_within(ImageSampleImplicitLod, ImageSampleProjDrefExplicitLod) => {
                self.sample(source)
            }
            _ => return None,
        })
    }

    /// Joins an image and a sampler, or takes the image back out.
    fn handle(&mut self, source: Source<'_>) -> Decoded {
        let sampler = source.operand(source.operands.len().saturating_sub(1));
        let operands = [(self.value(source.operand(0))?, 64), (self.value(sampler)?, 64)];
        let width = if source.op == Op::Image { 32 } else { 64 };
        let join = |_: &mut crate::alu::Alu<'_>, [image, sampler, ..]: [u64; 4]| {
            image & 0xFFFF_FFFF | sampler >> 32 << 32
        };
        self.map(join, &operands, (self.value(source.id)?, width))
    }

    /// An operation with no operands yet, on a value or through a pointer.
    fn image_op(&mut self, kind: ImageKind, image: Id) -> Decoded<ImageOp> {
        let module = self.module;
        let mut handle = self.value(image)?;
        let mut ty = self.type_of(image);
        self.check_uniform(image)?;
        if let Type::Pointer(_, pointee) = module.ty(ty) {
            handle = self.allocate(1)?;
            ty = pointee;
            self.load(image, handle)?;
        }
        if let Some(inst) = module.def_with(ty, Op::TypeSampledImage) {
            ty = module.operand(inst, 0);
        }
        let declaration = module.operands(module.def_with(ty, Op::TypeImage).ok_or(MISTYPED)?);
        let &[sampled, dim, _, arrayed, multisampled, ..] = declaration else {
            return Err(MISTYPED.into());
        };
        ensure(multisampled == 0, "multisampled images")?;
        let texel = module.numeric(Id(sampled)).filter(|texel| texel.width == 32);
        let dim = Dim::from_u32(dim).filter(|&dim| dim as u32 <= Dim::DimSubpassData as u32);
        let dim = dim.filter(|&dim| dim != Dim::DimRect).ok_or("images of this dimensionality")?;
        ensure(arrayed == 0 || dim != Dim::Dim3D, "arrays of 3D images")?;
        Ok(ImageOp {
            kind,
            image: handle.start,
            dim,
            arrayed: arrayed != 0,
            is_float: texel.ok_or("texels of other than 32 bits")?.kind == Float,
            coordinate: Span::default(),
            reference: None,
            bias: None,
            lod: None,
            min_lod: None,
            gradients: None,
            offset: None,
            is_offset_variable: false,
        })
    }

    /// The first `count` components of a 32-bit scalar or vector.
    fn words(&self, id: Id, kind: NumericKind, count: usize) -> Decoded<Span> {
        let (span, ty) = self.numeric(id)?;
        ensure(ty.width == 32, "image operands of other than 32 bits")?;
        ensure(ty.kind == kind && span.len as usize >= count, MISTYPED)?;
        Ok(span.part(0, count as u32))
    }

    /// A texel that is read or written.
    fn texel(&self, id: Id, op: &ImageOp) -> Decoded<Span> {
        self.words(id, if op.is_float { Float } else { Int }, 1)?;
        self.value(id).and_then(|span| ensure(span.len <= 4, MISTYPED).map(|()| span))
    }

    fn image_operands(&self, op: &mut ImageOp, source: Source<'_>) -> Decoded {
        use ImageOperands as Operands;
        let mut ids = source.skip(1).operands.iter().copied();
        let mut next = || ids.next().unwrap_or_default();
        for bit in (0..32).map(|index| source.operand(0).0 & 1 << index).filter(|&bit| bit != 0) {
            let lod_kind = if op.kind == ImageKind::Sample { Float } else { Int };
            match Operands::from_bits_retain(bit) {
                Operands::BIAS if op.kind == ImageKind::Sample => {
                    op.bias = Some(self.words(next(), Float, 1)?.start);
                }
                Operands::LOD => op.lod = Some(self.words(next(), lod_kind, 1)?.start),
                Operands::MIN_LOD => op.min_lod = Some(self.words(next(), Float, 1)?.start),
                Operands::GRAD => {
                    let mut gradient = || self.words(next(), Float, op.directions());
                    op.gradients = Some([gradient()?, gradient()?]);
                }
                Operands::CONST_OFFSET | Operands::OFFSET => {
                    let offset = next();
                    op.offset = Some(self.words(offset, Int, op.axes())?);
                    op.is_offset_variable = !self.module.is_known_constant(offset);
                }
                Operands::CONST_OFFSETS if matches!(op.kind, ImageKind::Gather(_)) => {
                    op.offset = Some(self.value(next())?).filter(|offsets| offsets.len == 8);
                    ensure(op.offset.is_some(), MISTYPED)?;
                }
                Operands::MAKE_TEXEL_AVAILABLE | Operands::MAKE_TEXEL_VISIBLE => _ = next(),
                Operands::NON_PRIVATE_TEXEL
                | Operands::VOLATILE_TEXEL
                | Operands::SIGN_EXTEND
                | Operands::ZERO_EXTEND
                | Operands::NONTEMPORAL => {}
                other => return Err(format!("the image operand {other:?}")),
            }
        }
        Ok(())
    }

    fn texel_access(&mut self, source: Source<'_>) -> Decoded {
        let kind = match source.op {
            Op::ImageWrite => ImageKind::Write,
            Op::ImageTexelPointer => ImageKind::TexelPointer,
            _ => ImageKind::Read,
        };
        let mut op = self.image_op(kind, source.operand(0))?;
        let is_fragment = self.program.interface.stage == Stage::Fragment;
        ensure(is_fragment || op.dim != Dim::DimSubpassData, "input attachments in this stage")?;
        let count = op.axes() + usize::from(op.arrayed || op.dim == Dim::DimCube);
        op.coordinate = self.words(source.operand(1), Int, count)?;
        let (value, rest) = match kind {
            ImageKind::Write => (self.texel(source.operand(2), &op)?, source.skip(3)),
            ImageKind::Read => (self.texel(source.id, &op)?, source.skip(2)),
            _ => (self.target(source.id).and(self.value(source.id))?, source.skip(3)),
        };
        self.image_operands(&mut op, rest)?;
        self.emit(Code::Image(Box::new(op)), value);
        Ok(())
    }

    fn image_query(&mut self, source: Source<'_>) -> Decoded {
        let is_size = source.op != Op::ImageQueryLevels;
        let kind = if is_size { ImageKind::Size } else { ImageKind::Levels };
        let mut op = self.image_op(kind, source.operand(0))?;
        if source.op == Op::ImageQuerySizeLod {
            op.lod = Some(self.words(source.operand(1), Int, 1)?.start);
        }
        let count = if is_size { op.axes() + usize::from(op.arrayed) } else { 1 };
        let result = self.words(source.id, Int, count)?;
        self.emit(Code::Image(Box::new(op)), result);
        Ok(())
    }

    fn sample(&mut self, source: Source<'_>) -> Decoded {
        // The eight sampling opcodes count through explicit, depth-comparing and projective.
        let form = (source.op as u32).wrapping_sub(Op::ImageSampleImplicitLod as u32);
        let has = |bit: u32| form < 8 && form & bit != 0;
        let kind = match source.op {
            Op::ImageGather => ImageKind::Gather(self.constant(source.operand(2))?.min(3)),
            Op::ImageDrefGather => ImageKind::Gather(0),
            Op::ImageQueryLod => ImageKind::Lod,
            _ => ImageKind::Sample,
        };
        let mut op = self.image_op(kind, source.operand(0))?;
        let gathers = matches!(kind, ImageKind::Gather(_));
        let can_sample = !matches!(op.dim, Dim::DimBuffer | Dim::DimSubpassData);
        ensure(can_sample && (!gathers || op.axes() == 2) && !(has(4) && op.arrayed), MISTYPED)?;
        let directions = op.directions() as u32;
        let has_last = has(4) || (op.arrayed && kind != ImageKind::Lod);
        op.coordinate =
            self.words(source.operand(1), Float, op.directions() + usize::from(has_last))?;
        if has(2) || source.op == Op::ImageDrefGather {
            op.reference = Some(self.words(source.operand(2), Float, 1)?.start);
        }
        self.image_operands(&mut op, source.skip(if has(2) || gathers { 3 } else { 2 }))?;
        if has(4) {
            let divisor = op.coordinate.part(directions, 1);
            op.coordinate = self.divided(op.coordinate.part(0, directions), divisor)?;
            if let Some(start) = op.reference {
                op.reference = Some(self.divided(Span { start, len: 1 }, divisor)?.start);
            }
        }
        if !gathers && !has(1) {
            op.gradients =
                Some(self.derivatives((op.coordinate.part(0, directions), 32), [0, 1], None)?);
        }
        let result = match kind {
            ImageKind::Lod => self.words(source.id, Float, 2)?,
            _ => self.texel(source.id, &op)?,
        };
        self.emit(Code::Image(Box::new(op)), result);
        Ok(())
    }

    fn divided(&mut self, value: Span, divisor: Span) -> Decoded<Span> {
        let result = self.allocate(value.len)?;
        self.map(core_function(Op::FDiv)?, &[(value, 32), (divisor, 32)], (result, 32))?;
        Ok(result)
    }
}
