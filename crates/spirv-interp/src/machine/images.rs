//! Texel access and queries.

use spirv_ir::spirv::Dim;

use super::races::Access;
use super::sampling::Sampling;
use super::{Lane, Machine};
use crate::alu::Alu;
use crate::code::{ImageKind, ImageOp, Instr, Pointer, Span};
use crate::error::Fault;
use crate::interface::{Image, ScalarKind};
use crate::scalar::{Cause, Origin};
use crate::{Invocation, Scalar, UndefinedKind};

pub(super) type Texel = [Scalar; 4];

/// The first of a texel's four cells; `None` outside the image.
pub(super) fn texel_cell(image: &Image, level: usize, at: [i64; 3]) -> Option<usize> {
    let [x, y, z] = at.map(|coordinate| u32::try_from(coordinate).ok());
    let within = image.offset(level, [x?, y?, z?])?;
    let before: usize = image.levels[..level].iter().map(Vec::len).sum();
    Some((before + within) / image.format.texel_bytes() * 4)
}

/// Up to three signed 32-bit integers, padded with zeros.
pub(super) fn integers(scalars: &[Scalar]) -> [i64; 3] {
    [0, 1, 2].map(|index| scalars.get(index).map_or(0, |scalar| (scalar.bits as i32).into()))
}

fn suits(image: &Image, op: &ImageOp) -> bool {
    let [width, height, depth] = image.size;
    let is_cube = width == height && image.layers.is_multiple_of(6);
    (image.format.kind() == ScalarKind::Float) == op.is_float
        && (op.dim != Dim::DimCube || is_cube)
        && (op.dim == Dim::Dim3D || depth == 1)
}

impl Machine<'_, '_> {
    pub(super) fn image(
        &mut self,
        lane: &mut Lane,
        op: &ImageOp,
        instr: &Instr,
    ) -> Result<(), Fault> {
        let handle = lane.registers[op.image as usize].require(UndefinedKind::Address)?;
        let object = handle as u32;
        let sampler = (handle >> 32) as u32;
        let memory = self.resources.memory(object)?;
        let image =
            memory.image().filter(|image| suits(image, op)).ok_or(Fault::Mismatch(object))?;
        let result = match op.kind {
            ImageKind::Levels => [Scalar::new(image.levels.len() as u64); 4],
            ImageKind::Size => size(image, op, lane, instr),
            ImageKind::Read => self.read_texel(lane, op, (object, image), instr)?,
            ImageKind::Write => return self.write_texel(lane, op, (object, image), instr),
            ImageKind::TexelPointer => {
                let (cell, origin) = address(image, op, lane);
                let offset = cell.and_then(|cell| cell.try_into().ok()).unwrap_or(Pointer::OUTSIDE);
                [Scalar::of(Pointer { object, offset }.bits(), origin); 4]
            }
            ImageKind::Sample | ImageKind::Gather(_) | ImageKind::Lod => {
                let sampler = self.resources.sampler(sampler)?;
                if sampler.linear && !op.is_float && op.kind != ImageKind::Lod {
                    return Err(UndefinedKind::Filtering.into());
                }
                let alu = Alu::new(self.variation, instr.site, 32);
                Sampling {
                    image,
                    cells: &memory.cells,
                    sampler,
                    op,
                    registers: &lane.registers,
                    alu,
                }
                .run()
            }
        };
        let registers = &mut lane.registers[instr.value.range()];
        registers.iter_mut().zip(result).for_each(|(register, scalar)| *register = scalar);
        Ok(())
    }

    fn read_texel(
        &mut self,
        lane: &Lane,
        op: &ImageOp,
        (object, image): (u32, &Image),
        instr: &Instr,
    ) -> Result<Texel, Fault> {
        let cell = match address(image, op, lane) {
            (_, origin) if !origin.is_defined() => return Ok([Scalar::undefined(origin); 4]),
            (None, _) => return Ok([Scalar::undefined(instr.site.because(Cause::Texel)); 4]),
            (Some(cell), _) => cell,
        };
        let memory = self.resources.open(object, cell..cell + 4, Access::Read, lane.accessor())?;
        Ok(std::array::from_fn(|channel| memory.cells[cell + channel]))
    }

    /// A write outside the image has no effect.
    fn write_texel(
        &mut self,
        lane: &Lane,
        op: &ImageOp,
        (object, image): (u32, &Image),
        instr: &Instr,
    ) -> Result<(), Fault> {
        let Some(agent) = lane.accessor() else { return Ok(()) };
        let (cell, origin) = address(image, op, lane);
        Scalar::undefined(origin).require(UndefinedKind::Address)?;
        let Some(cell) = cell else { return Ok(()) };
        let given = &lane.registers[instr.value.range()];
        let texel: Texel = std::array::from_fn(|channel| {
            given.get(channel).copied().unwrap_or(Scalar::undefined(instr.site))
        });
        // Later reads see what the format keeps.
        let mut bytes = [0; 16];
        let mut alu = Alu::new(self.variation, instr.site, 32);
        image
            .format
            .encode(alu.quantize(image.format, texel.map(|scalar| scalar.bits as u32)), &mut bytes);
        let kept = image.format.decode(&bytes);
        let memory = self.resources.open(object, cell..cell + 4, Access::Write, Some(agent))?;
        for channel in 0..image.format.channels() {
            memory.write(
                cell + channel,
                lane.vouch_for(Scalar::of(kept[channel].into(), texel[channel].origin)),
                instr,
                agent,
            );
        }
        Ok(())
    }
}

fn level(op: &ImageOp, lane: &Lane) -> Scalar {
    op.lod.map_or(Scalar::new(0), |lod| lane.registers[lod as usize])
}

/// The cell that integer coordinates name, and whether they are defined.
fn address(image: &Image, op: &ImageOp, lane: &Lane) -> (Option<usize>, Origin) {
    let scalars = |span: Span| &lane.registers[span.range()];
    let coordinate = scalars(op.coordinate);
    let offset = scalars(op.offset.unwrap_or_default());
    let level = level(op, lane);
    let mut at = integers(coordinate);
    if op.axes() == 1 {
        at.swap(1, 2);
    }
    let pixel = match lane.invocation {
        Invocation::Fragment(x, y) if op.dim == Dim::DimSubpassData => [x.into(), y.into(), 0],
        _ => [0; 3],
    };
    let at = [0, 1, 2].map(|axis| at[axis] + pixel[axis] + integers(offset)[axis]);
    let origin = Origin::of_all(coordinate).or(Origin::of_all(offset)).or(level.origin);
    (texel_cell(image, level.bits as usize, at), origin)
}

fn size(image: &Image, op: &ImageOp, lane: &Lane, instr: &Instr) -> Texel {
    let level = level(op, lane);
    if level.bits >= image.levels.len() as u64 {
        return [Scalar::undefined(instr.site); 4];
    }
    let extents = image.level_size(level.bits as usize);
    let layers = image.layers / if op.dim == Dim::DimCube { 6 } else { 1 };
    std::array::from_fn(|axis| {
        let extent = if axis < op.axes() { extents[axis] } else { layers };
        Scalar::of(extent.into(), level.origin)
    })
}
