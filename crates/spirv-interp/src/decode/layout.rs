//! Where the parts of a type lie in memory, counted in cells.
//!
//! In registers and workgroup memory a cell holds one scalar. In a buffer it holds a fixed number
//! of bytes, and decorations give the layout.

use std::sync::Arc;

use spirv_ir::spirv::{Capability, Decoration, StorageClass};
use spirv_ir::{Contains, Id, Module, Type};

use super::{Decoded, Decoder, MISTYPED, ensure};
use crate::code::Leaf;

const TOO_FAR: &str = "offsets beyond 4 GiB";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layout {
    /// One cell for each scalar.
    Packed,
    Explicit,
    /// Explicit, within a member that is a matrix or an array of them.
    Matrix {
        stride: u32,
        row_major: bool,
    },
}

pub(super) fn is_buffer(class: StorageClass) -> bool {
    matches!(
        class,
        StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::PushConstant
            | StorageClass::PhysicalStorageBuffer
    )
}

/// The bytes of the smallest scalar in any buffer, and at most 4. An address counts single bytes.
pub(super) fn cell_size(module: &Module) -> u32 {
    if module.has_capability(Capability::PhysicalStorageBufferAddresses) {
        return 1;
    }
    let pointers = module.globals().filter_map(|inst| module.pointer(module.result(inst)));
    let size = |(_, pointee): (StorageClass, Id)| match module.summary(pointee).contains {
        contains if contains.contains(Contains::INT8) => 1,
        contains if contains.intersects(Contains::INT16 | Contains::FLOAT16) => 2,
        _ => 4,
    };
    pointers.filter(|pointer| is_buffer(pointer.0)).map(size).min().unwrap_or(4)
}

impl Decoder<'_> {
    /// The class of a pointer value, the type behind it, and how that is laid out.
    pub(super) fn target(&self, pointer: Id) -> Decoded<(StorageClass, Id, Layout)> {
        self.value(pointer)?;
        let (class, pointee) = self.module.value_pointer(pointer).ok_or(MISTYPED)?;
        let layout = match self.matrix_layouts.get(&pointer) {
            Some(&layout) => layout,
            None if is_buffer(class) => Layout::Explicit,
            None => Layout::Packed,
        };
        Ok((class, pointee, layout))
    }

    pub(super) fn inherit_layout(&mut self, copy: Id, pointer: Id) {
        if self.module.value_pointer(pointer).is_some() && self.is_relaxed(pointer) {
            self.relaxed_pointers.insert(copy);
        }
        if let Some(&layout) = self.matrix_layouts.get(&pointer) {
            self.matrix_layouts.insert(copy, layout);
        }
        if let Some(&count) = self.descriptor_arrays.get(&pointer) {
            self.descriptor_arrays.insert(copy, count);
        }
    }

    /// Refuses to lose track of a pointer whose layout its type does not tell.
    pub(super) fn check_escape(&self, value: Id) -> Decoded {
        ensure(!self.matrix_layouts.contains_key(&value), "passing on a pointer into a matrix")?;
        ensure(!self.descriptor_arrays.contains_key(&value), "passing on an array of descriptors")
    }

    /// Converts the number of bytes in a decoration.
    pub(super) fn cells(&self, decoration: Option<&[u32]>) -> Decoded<u32> {
        let Some(&[bytes]) = decoration else { return Err("a buffer without a layout".into()) };
        let size = self.program.cell_size;
        ensure(bytes.is_multiple_of(size), "a misaligned offset or stride").map(|()| bytes / size)
    }

    /// The offset and layout of a struct's member.
    pub(super) fn member(&self, ty: Id, index: u32, layout: Layout) -> Decoded<(u32, Layout)> {
        if layout == Layout::Packed {
            self.size(ty)?;
            let part = self.program.sizes.part(self.module, ty, &[index]).ok_or(MISTYPED)?;
            return Ok((part.start, layout));
        }
        let mut known = self.member_layouts.borrow_mut();
        let members = known.entry(ty).or_insert_with(|| self.module.member_layouts(ty));
        let member = members.get(index as usize).ok_or(MISTYPED)?;
        let layout = match member.matrix_stride {
            None => Layout::Explicit,
            Some(stride) => Layout::Matrix {
                stride: self.cells(Some(&[stride]))?,
                row_major: member.is_row_major,
            },
        };
        Ok((self.cells(member.offset.as_ref().map(std::slice::from_ref))?, layout))
    }

    /// The distance between the components, columns or elements of a type.
    pub(super) fn stride(&self, ty: Id, layout: Layout) -> Decoded<u32> {
        let part = self.module.indexed_type(ty, 0).ok_or(MISTYPED)?;
        match (self.module.ty(ty), layout) {
            (_, Layout::Packed) => self.size(part),
            (Type::Array(..) | Type::RuntimeArray(_), _) => {
                self.cells(self.module.decoration(ty, Decoration::ArrayStride))
            }
            (Type::Matrix(..), Layout::Matrix { stride, row_major: false })
            | (Type::Vector(..), Layout::Matrix { stride, row_major: true }) => Ok(stride),
            (Type::Matrix(..), Layout::Explicit) => Err("a matrix without a stride".into()),
            _ => self.scalar_cells(part, layout),
        }
    }

    /// The cells of a scalar type, or of each component of a vector type.
    pub(super) fn scalar_cells(&self, ty: Id, layout: Layout) -> Decoded<u32> {
        self.size(ty)?;
        if layout == Layout::Packed {
            return Ok(1);
        }
        let bytes = match self.module.ty(ty) {
            Type::Pointer(StorageClass::PhysicalStorageBuffer, _) => 8,
            _ => self.module.numeric(ty).map_or(0, |ty| ty.width / 8),
        };
        let cells = bytes / self.program.cell_size;
        ensure(cells > 0, "a buffer that holds this type").map(|()| cells)
    }

    /// Where each scalar of a value lies.
    pub(super) fn leaves(&mut self, ty: Id, layout: Layout) -> Decoded<Arc<[Leaf]>> {
        if let Some(leaves) = self.leaves.get(&(ty, layout)) {
            return Ok(leaves.clone());
        }
        let mut leaves = Vec::new();
        self.collect_leaves(ty, layout, 0, &mut leaves)?;
        Ok(self.leaves.entry((ty, layout)).or_insert(leaves.into()).clone())
    }

    fn collect_leaves(&self, ty: Id, layout: Layout, at: u64, leaves: &mut Vec<Leaf>) -> Decoded {
        let offset = u32::try_from(at).map_err(|_| TOO_FAR)?;
        match self.module.ty(ty) {
            _ if self.size(ty)? == 0 => {}
            Type::Struct(members) => {
                for (&member, index) in members.iter().zip(0..) {
                    let (offset, layout) = self.member(ty, index, layout)?;
                    self.collect_leaves(member, layout, at + u64::from(offset), leaves)?;
                }
            }
            Type::Vector(part, _) | Type::Matrix(part, _) | Type::Array(part, _) => {
                let stride = u64::from(self.stride(ty, layout)?);
                for index in 0..u64::from(self.count(ty)) {
                    self.collect_leaves(part, layout, at + index * stride, leaves)?;
                }
            }
            _ => leaves.push(Leaf { offset, cells: self.scalar_cells(ty, layout)? }),
        }
        Ok(())
    }
}
