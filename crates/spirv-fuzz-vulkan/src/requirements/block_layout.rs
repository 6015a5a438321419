//! Which of Vulkan's layout rules the blocks of a module keep, and how much shared memory it takes.
//!
//! The rules are those of "Offset and Stride Assignment" in the Vulkan specification, as of 1.1.

use std::collections::{BTreeMap, BTreeSet};

use spirv_interp::interface::Entry;
use spirv_ir::spirv::{Decoration, StorageClass};
use spirv_ir::{Id, MemberLayout, Module, Type};

use super::features::{Extension, Feature, feature};
use crate::outcome::{Stop, unsupported};

/// That of a vector of four words. A smaller vector may not lie across a multiple of it.
const ROW: u64 = 16;
const MOST_DEPTH: u32 = 64;

/// The feature that the layout of the blocks needs, if any.
#[rustfmt::skip]
pub(super) fn feature(entry: &Entry<'_>) -> Result<Option<Feature>, Stop> {
    let module = entry.module();
    let blocks = blocks(module);
    if blocks.iter().any(|block| module.summary(block.ty).depth > MOST_DEPTH) {
        return unsupported("a block that is nested too deeply");
    }
    let mut standard = Rules::new(entry, 1);
    let mut extended = Rules::new(entry, ROW);
    let all = MemberLayout::default();
    Ok(if !blocks.iter().all(|block| standard.allow(block.ty, all, 0)) {
        Some(feature!(Extension::core_in(2, c"VK_EXT_scalar_block_layout"), PhysicalDeviceScalarBlockLayoutFeatures, scalar_block_layout))
    } else if !blocks.iter().all(|block| !block.is_uniform || extended.allow(block.ty, all, 0)) {
        Some(feature!(Extension::core_in(2, c"VK_KHR_uniform_buffer_standard_layout"), PhysicalDeviceUniformBufferStandardLayoutFeatures, uniform_buffer_standard_layout))
    } else {
        None
    })
}

/// The most bytes that some variables without offsets can take: those of a storage buffer that holds them.
pub(crate) fn shared_bytes(entry: &Entry<'_>, types: &[Id]) -> Result<u64, Stop> {
    if types.iter().any(|&ty| entry.module().summary(ty).depth > MOST_DEPTH) {
        return unsupported("shared memory that is nested too deeply");
    }
    Ok(Rules::new(entry, 1).packed(types)?.size)
}

struct Block {
    ty: Id,
    is_uniform: bool,
}

/// All that pointers can reach, whether or not it is used: a driver is given the whole module.
fn blocks(module: &Module) -> Vec<Block> {
    use StorageClass::*;
    let pointers = module.globals().filter_map(|inst| module.pointer(module.result(inst)));
    let blocks = pointers.filter_map(|(class, pointee)| {
        let ty = module.innermost_element(pointee);
        let has_layout =
            [Uniform, StorageBuffer, PushConstant, ShaderRecordBufferKHR].contains(&class);
        let is_uniform = class == Uniform && module.has_decoration(ty, Decoration::Block);
        match class {
            PhysicalStorageBuffer => Some(Block { ty: pointee, is_uniform: false }),
            _ => (has_layout && module.is_block_struct(ty)).then_some(Block { ty, is_uniform }),
        }
    });
    blocks.collect()
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
}

/// Types share parts, so what is known of each is kept.
struct Rules<'a> {
    entry: &'a Entry<'a>,
    module: &'a Module,
    /// What arrays, structs and matrices are aligned to at least.
    least_alignment: u64,
    /// Of structs.
    extents: BTreeMap<Id, Extent>,
    /// Structs, each with an offset in a row at which it keeps the rules.
    allowed: BTreeSet<(Id, u64)>,
}

impl<'a> Rules<'a> {
    fn new(entry: &'a Entry<'a>, least_alignment: u64) -> Rules<'a> {
        let module = entry.module();
        Rules { entry, module, least_alignment, extents: BTreeMap::new(), allowed: BTreeSet::new() }
    }

    /// A boolean counts as a word, and a pointer as two.
    fn scalar_bytes(&self, ty: Id) -> u64 {
        match self.module.numeric(ty).map(|shape| shape.width) {
            Some(1) => 4,
            Some(width) => u64::from(width / 8).max(1),
            None => 8,
        }
    }

    fn vector(&self, ty: Id, count: u32) -> Extent {
        let bytes = self.scalar_bytes(ty);
        Extent {
            size: bytes * u64::from(count),
            alignment: bytes * u64::from(count).next_power_of_two(),
        }
    }

    fn array_stride(&self, ty: Id) -> Option<u64> {
        Some((*self.module.decoration(ty, Decoration::ArrayStride)?.first()?).into())
    }

    /// `count` elements, at their stride if they have one, and else as close as they may lie.
    fn list(&self, element: Extent, count: u64, stride: Option<u64>) -> Extent {
        let alignment = element.alignment.max(self.least_alignment);
        let stride = stride.unwrap_or(element.size.next_multiple_of(alignment));
        let size = stride.saturating_mul(count.saturating_sub(1)).saturating_add(element.size);
        Extent { size: size.min(u32::MAX.into()), alignment }
    }

    fn extent(&mut self, ty: Id, member: MemberLayout) -> Result<Extent, Stop> {
        Ok(match self.module.ty(ty) {
            Type::Vector(scalar, count) => self.vector(scalar, count),
            Type::Matrix(column, columns) => {
                let rows = self.module.component_count(column);
                let (length, count) =
                    if member.is_row_major { (columns, rows) } else { (rows, columns) };
                self.list(
                    self.vector(column, length),
                    count.into(),
                    member.matrix_stride.map(u64::from),
                )
            }
            Type::Array(element, length) => {
                let element = self.extent(element, member)?;
                self.list(element, self.entry.count(length)?.into(), self.array_stride(ty))
            }
            Type::RuntimeArray(element) => {
                let element = self.extent(element, member)?;
                self.list(element, 1, None)
            }
            Type::Struct(members) => self.struct_extent(ty, members)?,
            _ => self.vector(ty, 1),
        })
    }

    fn struct_extent(&mut self, ty: Id, members: &[Id]) -> Result<Extent, Stop> {
        if let Some(&known) = self.extents.get(&ty) {
            return Ok(known);
        }
        let extent = self.joined(members.iter().copied().zip(self.module.member_layouts(ty)))?;
        self.extents.insert(ty, extent);
        Ok(extent)
    }

    fn packed(&mut self, members: &[Id]) -> Result<Extent, Stop> {
        self.joined(members.iter().map(|&ty| (ty, MemberLayout::default())))
    }

    /// A member without an offset follows the one before it.
    fn joined(
        &mut self,
        members: impl Iterator<Item = (Id, MemberLayout)>,
    ) -> Result<Extent, Stop> {
        let mut whole = Extent { size: 0, alignment: self.least_alignment };
        let mut free = 0_u64;
        for (ty, layout) in members {
            let member = self.extent(ty, layout)?;
            let offset = layout.offset.map_or(free.next_multiple_of(member.alignment), u64::from);
            whole.size = whole.size.max(offset + member.size);
            whole.alignment = whole.alignment.max(member.alignment);
            free = self.first_free(ty, offset, member);
        }
        Ok(whole)
    }

    /// Nothing may lie in the padding that ends an array, a struct or a matrix.
    fn first_free(&self, ty: Id, offset: u64, extent: Extent) -> u64 {
        let is_padded = self.module.is_composite_type(ty) && self.module.numeric(ty).is_none();
        (offset + extent.size).next_multiple_of(if is_padded { extent.alignment } else { 1 })
    }

    /// Whether a type keeps the rules at an offset from the start of its block. One whose size
    /// cannot be told is taken not to.
    fn allow(&mut self, ty: Id, member: MemberLayout, offset: u64) -> bool {
        let Ok(Extent { size, alignment }) = self.extent(ty, member) else { return false };
        match self.module.ty(ty) {
            Type::Vector(..) if size > ROW => offset.is_multiple_of(ROW),
            Type::Vector(..) => offset % ROW + size <= ROW,
            Type::Matrix(..) => {
                u64::from(member.matrix_stride.unwrap_or(0)).is_multiple_of(alignment)
            }
            Type::Array(element, _) | Type::RuntimeArray(element) => {
                let stride = self.array_stride(ty).unwrap_or(0);
                let is_open = matches!(self.module.ty(ty), Type::RuntimeArray(_));
                // Further elements start at the same places in a row.
                let starts = (0..ROW)
                    .map(|index| index * stride)
                    .take_while(|&start| is_open || start < size);
                let places: BTreeSet<u64> = starts.map(|start| (offset + start) % ROW).collect();
                stride.is_multiple_of(alignment)
                    && places.into_iter().all(|place| self.allow(element, member, place))
            }
            Type::Struct(members) => {
                // The first breach ends the search, so a struct that comes again has passed.
                let is_new = self.allowed.insert((ty, offset % ROW));
                !is_new || self.allow_members(ty, members, offset)
            }
            _ => true,
        }
    }

    fn allow_members(&mut self, ty: Id, members: &[Id], start: u64) -> bool {
        let mut members: Vec<(Id, MemberLayout)> =
            members.iter().copied().zip(self.module.member_layouts(ty)).collect();
        members.sort_by_key(|(_, layout)| layout.offset);
        let mut free = 0;
        for (ty, layout) in members {
            let Ok(extent) = self.extent(ty, layout) else { return false };
            let offset = u64::from(layout.offset.unwrap_or(0));
            // Vulkan 1.1 aligns a vector only as its scalars.
            let is_vector = matches!(self.module.ty(ty), Type::Vector(..));
            let alignment = if is_vector { self.scalar_bytes(ty) } else { extent.alignment };
            let is_placed_well = offset >= free && offset.is_multiple_of(alignment);
            if !is_placed_well || !self.allow(ty, layout, start + offset) {
                return false;
            }
            free = self.first_free(ty, offset, extent);
        }
        true
    }
}
