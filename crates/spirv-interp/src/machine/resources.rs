//! The memory that invocations share: buffers, images and workgroup variables, all as cells.

use std::collections::BTreeMap;

use super::Budget;
use super::races::{Access, Agent, Class, History};
use crate::code::{Backing, Instr};
use crate::error::Fault;
use crate::interface::{Area, Image, Mask, Outputs, Sampler, Setup, Slot};
use crate::scalar::Origin;
use crate::{Error, Program, Scalar, UndefinedKind};

#[derive(Clone, Copy)]
enum Contents<'a> {
    /// What the cells are when a workgroup starts.
    Workgroup(Scalar),
    Bytes(Slot, &'a [u8]),
    /// Four cells to a texel, level after level.
    Image(Slot, &'a Image),
}

pub(super) struct Memory<'a> {
    contents: Contents<'a>,
    class: Class,
    pub cells: Vec<Scalar>,
    /// Empty unless the memory is writable.
    history: Vec<History>,
    /// The instruction and the invocation that last wrote an undefined value to a cell.
    spoilers: BTreeMap<usize, (Origin, u32)>,
}

impl<'a> Memory<'a> {
    fn new(
        (class, cells): (Class, Vec<Scalar>),
        contents: Contents<'a>,
        writable: bool,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let watched = if writable { cells.len() } else { 0 };
        budget.claim(watched, size_of::<History>())?;
        let history = vec![History::default(); watched];
        Ok(Memory { contents, class, cells, history, spoilers: BTreeMap::new() })
    }

    pub(super) fn image(&self) -> Option<&'a Image> {
        if let Contents::Image(_, image) = self.contents { Some(image) } else { None }
    }

    fn mark(&self, cells: impl Iterator<Item = usize>, cell_size: u32, mask: &mut Mask) {
        let (area, size) = match self.contents {
            Contents::Workgroup(_) => return,
            Contents::Bytes(slot, _) => (Area::Buffer(slot), cell_size as usize),
            Contents::Image(slot, _) => (Area::Image(slot), 1),
        };
        let is_stored =
            |cell: &usize| self.image().is_none_or(|image| cell % 4 < image.format.channels());
        cells.filter(is_stored).for_each(|cell| mask.insert(area, cell * size..(cell + 1) * size));
    }

    /// Writes a cell, which [`Resources::open`] has checked.
    #[inline]
    pub(super) fn write(&mut self, cell: usize, scalar: Scalar, instr: &Instr, agent: &Agent) {
        self.cells[cell] = scalar;
        if !scalar.is_defined() && self.class != Class::Workgroup {
            self.spoilers.insert(cell, (instr.site, agent.serial));
        }
    }
}

pub(super) struct Resources<'a> {
    program: &'a Program,
    setup: &'a Setup,
    memories: Vec<Memory<'a>>,
    /// The index of each object's memory. Variables that share a descriptor share it.
    by_object: Vec<Option<usize>>,
    /// That of each addressed buffer, by the high word of its address.
    by_address: BTreeMap<u32, usize>,
    /// Counts barriers.
    pub time: u32,
    pub has_fenced: bool,
    pub has_used_atomics: bool,
}

impl<'a> Resources<'a> {
    /// A resource that the setup lacks is an error only when it is accessed.
    pub(super) fn new(
        program: &'a Program,
        setup: &'a Setup,
        address_shift: u32,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut memories = Vec::new();
        let mut by_object = Vec::new();
        let mut by_slot = BTreeMap::new();
        let is_writable = |slot: Slot| {
            let mut bindings = program.interface.bindings.iter();
            bindings.any(|found| {
                found.writable && (found.set, found.binding) == (slot.set, slot.binding)
            })
        };
        for object in &program.objects {
            let (contents, slot) = match object.backing {
                Backing::Workgroup(_, first) => (Some(Contents::Workgroup(first)), None),
                Backing::PushConstants => {
                    (Some(Contents::Bytes(Slot::default(), &setup.push_constants)), None)
                }
                Backing::Buffer(slot) => (
                    setup.buffers.get(&slot).map(|bytes| Contents::Bytes(slot, bytes)),
                    Some((slot, false)),
                ),
                Backing::Image(slot) => (
                    setup.images.get(&slot).map(|image| Contents::Image(slot, image)),
                    Some((slot, true)),
                ),
                Backing::Null | Backing::Registers | Backing::Sampler(_) => (None, None),
            };
            let index = slot
                .map_or(memories.len(), |key| by_slot.get(&key).copied().unwrap_or(memories.len()));
            by_object.push(contents.map(|_| index));
            let Some(contents) = contents.filter(|_| index == memories.len()) else { continue };
            by_slot.extend(slot.map(|key| (key, index)));
            let workgroup_cells =
                if let Backing::Workgroup(cells, _) = object.backing { cells } else { 0 };
            let writable = matches!(contents, Contents::Workgroup(_))
                || slot.is_some_and(|key| is_writable(key.0));
            memories.push(Memory::new(
                load(contents, workgroup_cells as usize, program.cell_size, budget)?,
                contents,
                writable,
                budget,
            )?);
        }
        let mut by_address = BTreeMap::new();
        for (&slot, bytes) in setup.buffers.iter().filter(|_| program.uses_addresses) {
            let Some(address) = slot.address() else { continue };
            let contents = Contents::Bytes(slot, bytes);
            by_address.insert((address >> 32) as u32 + address_shift, memories.len());
            memories.push(Memory::new(
                load(contents, 0, program.cell_size, budget)?,
                contents,
                true,
                budget,
            )?);
        }
        Ok(Resources {
            program,
            setup,
            memories,
            by_object,
            by_address,
            time: 0,
            has_fenced: false,
            has_used_atomics: false,
        })
    }

    #[inline]
    fn index(&self, object: u32) -> Result<usize, Fault> {
        match self.by_object.get(object as usize) {
            Some(index) => index.ok_or(Fault::Missing(object)),
            None => self.by_address.get(&object).copied().ok_or(UndefinedKind::OutOfBounds.into()),
        }
    }

    #[inline]
    pub(super) fn memory(&self, object: u32) -> Result<&Memory<'a>, Fault> {
        Ok(&self.memories[self.index(object)?])
    }

    pub(super) fn sampler(&self, object: u32) -> Result<Sampler, Fault> {
        let sampler = match self.program.objects.get(object as usize).map(|object| object.backing) {
            Some(Backing::Sampler(slot)) => self.setup.samplers.get(&slot),
            _ => None,
        };
        sampler.copied().ok_or(Fault::Missing(object))
    }

    /// Checks and records an access to some cells. That of a helper has no agent.
    #[inline]
    pub(super) fn open(
        &mut self,
        object: u32,
        cells: std::ops::Range<usize>,
        access: Access,
        agent: Option<&Agent>,
    ) -> Result<&mut Memory<'a>, Fault> {
        let index = self.index(object)?;
        let memory = &mut self.memories[index];
        if cells.end > memory.cells.len() {
            return Err(UndefinedKind::OutOfBounds.into());
        }
        if memory.history.is_empty() {
            if matches!(access, Access::Write | Access::AtomicWrite) {
                return Err(UndefinedKind::ReadOnlyWrite.into());
            }
        } else if let Some(agent) = agent {
            for history in &mut memory.history[cells] {
                history.record(access, agent, memory.class, self.time)?;
            }
        }
        Ok(memory)
    }

    pub(super) fn fence(&mut self, agent: &mut Agent, semantics: u32) {
        agent.fenced |= semantics;
        self.has_fenced = true;
    }

    /// Whether atomics may have ordered accesses that barriers did not.
    pub(super) fn may_synchronize(&self) -> bool {
        self.has_fenced && self.has_used_atomics
    }

    /// Returns how many cells that resets.
    pub(super) fn start_workgroup(&mut self) -> usize {
        let mut count = 0;
        for memory in &mut self.memories {
            if let Contents::Workgroup(first) = memory.contents {
                memory.cells.fill(first);
                memory.history.fill(History::default());
                count += memory.cells.len();
            }
        }
        count
    }

    /// The origin of an undefined value that is left behind, and the instruction and the
    /// invocation that wrote it.
    pub(super) fn first_undefined(&self) -> Option<(Origin, Origin, u32)> {
        self.memories.iter().find_map(|memory| {
            let mut spoilers = memory.spoilers.iter();
            let (&cell, &(site, serial)) =
                spoilers.find(|entry| !memory.cells[*entry.0].is_defined())?;
            Some((memory.cells[cell].origin, site, serial))
        })
    }

    pub(super) fn has_writable(&self) -> bool {
        self.memories.iter().any(|memory| !memory.history.is_empty())
    }

    /// The values of the buffers and images that were written.
    pub(super) fn mark_written(&self, written: &mut Mask) {
        for memory in &self.memories {
            let cells = (0..memory.history.len()).filter(|&cell| memory.history[cell].is_written());
            memory.mark(cells, self.program.cell_size, written);
        }
    }

    /// Those that were left undefined.
    pub(super) fn mark_undefined(&self, undefined: &mut Mask) {
        for memory in &self.memories {
            let cells = memory.spoilers.keys().filter(|&&cell| !memory.cells[cell].is_defined());
            memory.mark(cells.copied(), self.program.cell_size, undefined);
        }
    }

    pub(super) fn save(&self, outputs: &mut Outputs) {
        let size = self.program.cell_size as usize;
        for memory in self.memories.iter().filter(|memory| !memory.history.is_empty()) {
            match memory.contents {
                Contents::Workgroup(_) => {}
                Contents::Bytes(slot, bytes) => {
                    let mut bytes = bytes.to_vec();
                    for (bytes, cell) in bytes.chunks_exact_mut(size).zip(&memory.cells) {
                        bytes.copy_from_slice(&{ cell.bits }.to_le_bytes()[..size]);
                    }
                    outputs.buffers.insert(slot, bytes);
                }
                Contents::Image(slot, image) => {
                    let format = image.format;
                    let mut image = image.clone();
                    let texels = image.levels[0].chunks_exact_mut(format.texel_bytes());
                    for (bytes, cells) in texels.zip(memory.cells.chunks_exact(4)) {
                        format.encode(
                            std::array::from_fn(|channel| cells[channel].bits as u32),
                            bytes,
                        );
                    }
                    outputs.images.insert(slot, image);
                }
            }
        }
    }
}

fn load(
    contents: Contents<'_>,
    workgroup_cells: usize,
    cell_size: u32,
    budget: &mut Budget,
) -> Result<(Class, Vec<Scalar>), Error> {
    let mut claim = |cells: usize| budget.claim(cells, size_of::<Scalar>());
    Ok(match contents {
        Contents::Workgroup(first) => {
            claim(workgroup_cells)?;
            (Class::Workgroup, vec![first; workgroup_cells])
        }
        Contents::Bytes(_, bytes) => {
            let cells = bytes.chunks_exact(cell_size as usize);
            claim(cells.len())?;
            let cell = |bytes: &[u8]| {
                bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte))
            };
            (Class::Buffer, cells.map(cell).map(Scalar::new).collect())
        }
        Contents::Image(slot, image) => {
            let is_whole =
                |(level, bytes): (usize, &Vec<u8>)| bytes.len() == image.level_bytes(level);
            let is_empty = image.levels.is_empty() || image.layers == 0 || image.size.contains(&0);
            if is_empty || !image.levels.iter().enumerate().all(is_whole) {
                return Err(Error::Setup(format!(
                    "the texels of the image at {slot} do not fit its size"
                )));
            }
            let size = image.format.texel_bytes();
            let texels = image.levels.iter().flat_map(|level| level.chunks_exact(size));
            claim(4 * texels.clone().count())?;
            let words = texels.flat_map(|bytes| image.format.decode(bytes));
            (Class::Image, words.map(|word| Scalar::new(word.into())).collect())
        }
    })
}
