//! Makes the run smaller: its invocations, its buffers and images, and their values.

use std::ops::Range;

use spirv_interp::interface::{Image, Interface, Layout, ScalarKind, Setup, Slot};
use spirv_ir::spirv::{BuiltIn, Decoration, ExecutionMode, Op};
use spirv_ir::{Inst, Module, NumericKind, Position, Section};

use super::Sites;
use super::constants::plainer;
use crate::edit::View;

/// More values than this in one place are cleared in groups, which get finer as zeros spread.
const MOST_GROUPS: usize = 64;
/// The operands of the execution mode `LocalSize` that have its three extents.
const LOCAL_EXTENTS: Range<usize> = 2..5;

/// The inputs matter only where the result does.
fn setup<'a>(view: &View<'a>) -> Option<&'a Setup> {
    view.setup.filter(|_| view.must_be_defined)
}

fn extents(setup: &mut Setup) -> impl Iterator<Item = &mut u32> {
    setup.workgroups.iter_mut().chain(&mut setup.target_size).chain([&mut setup.vertices])
}

fn size_modes(module: &Module) -> impl Iterator<Item = Inst> + '_ {
    let sizes = [ExecutionMode::LocalSize as u32, ExecutionMode::LocalSizeId as u32];
    module
        .section(Section::ExecutionModes)
        .filter(move |&inst| sizes.contains(&module.operand(inst, 1).0))
}

pub(super) fn invocations(view: &View<'_>, sites: &mut Sites) {
    let Some(mut setup) = setup(view).cloned() else { return };
    let module = view.module;
    for smaller in [|_| 1, |extent: u32| extent / 2] {
        for (axis, extent) in extents(&mut setup).enumerate().filter(|(_, extent)| **extent > 1) {
            let wanted = smaller(*extent);
            sites.add((axis, wanted), move |edit| {
                let extent =
                    extents(edit.setup.as_mut()?).nth(axis).filter(|extent| **extent > wanted)?;
                *extent = wanted;
                Some(())
            });
        }
        for mode in size_modes(module).filter(|&inst| module.op(inst) == Op::ExecutionMode) {
            for at in LOCAL_EXTENTS {
                let extent = module.operand(mode, at).0;
                if extent <= 1 {
                    continue;
                }
                let wanted = smaller(extent);
                sites.add(("local", at, wanted), move |edit| {
                    (edit.module.operand(mode, at).0 > wanted)
                        .then(|| edit.module.set_operand(mode, at, wanted))
                });
            }
        }
    }
    workgroup_constant(view, sites);
}

/// The size of a workgroup as plain numbers in its execution mode, where they can be lowered.
pub(super) fn workgroup_constant(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let built_in = module.section(Section::Annotations).find(|&inst| {
        module.op(inst) == Op::Decorate
            && module.operands(inst)[1..]
                == [Decoration::BuiltIn as u32, BuiltIn::WorkgroupSize as u32]
    });
    let is_indirect =
        built_in.is_some() || size_modes(module).any(|inst| module.op(inst) != Op::ExecutionMode);
    if !is_indirect || module.entry_points().count() != 1 {
        return;
    }
    let Some(entry) = module.entry_points().next() else { return };
    let Ok(interface) = Interface::new(module, view.setup.unwrap_or(&Setup::default())) else {
        return;
    };
    let mut operands = vec![module.function_id(entry.function).0, ExecutionMode::LocalSize as u32];
    operands.extend(interface.local_size);
    sites.add((), move |edit| {
        let module = &mut edit.module;
        for inst in size_modes(module).chain(built_in).collect::<Vec<Inst>>() {
            module.remove(inst);
        }
        module.insert_statement(
            Position::Section(Section::ExecutionModes),
            Op::ExecutionMode,
            &operands,
        );
        Some(())
    });
}

/// Runtime arrays get shorter, and images become one texel.
pub(super) fn lengths(view: &View<'_>, sites: &mut Sites) {
    let Some(setup) = setup(view) else { return };
    let Ok(interface) = Interface::declared(view.module, setup) else { return };
    for (&slot, image) in setup.images.iter().filter(|(_, image)| image.size != [1; 3]) {
        let small = first_texels(image);
        sites.add(slot, move |edit| {
            edit.setup.as_mut()?.images.insert(slot, small.clone()).map(drop)
        });
    }
    // Of the bytes that a buffer need not have, it keeps none, a sixteenth or half.
    for divisor in [usize::MAX, 16, 2] {
        for (&slot, bytes) in &setup.buffers {
            let fixed = interface.layout(slot).map_or(bytes.len(), Layout::size);
            let length = fixed + bytes.len().saturating_sub(fixed) / divisor;
            if length < bytes.len() {
                sites.add((slot, length), move |edit| {
                    edit.setup.as_mut()?.buffers.get_mut(&slot).map(|bytes| bytes.truncate(length))
                });
            }
        }
    }
}

fn first_texels(image: &Image) -> Image {
    let mut small = Image::new(image.format, [1; 3], image.layers, 1);
    for layer in 0..image.layers {
        small.set_texel(0, [0, 0, layer], image.texel(0, [0, 0, layer]).unwrap_or_default());
    }
    small
}

/// Where a setup has bytes.
#[derive(Clone, Copy, Hash)]
enum Place {
    Buffer(Slot),
    PushConstants,
    Level(Slot, usize),
}

impl Place {
    fn bytes(self, setup: &mut Setup) -> Option<&mut Vec<u8>> {
        match self {
            Place::Buffer(slot) => setup.buffers.get_mut(&slot),
            Place::PushConstants => Some(&mut setup.push_constants),
            Place::Level(slot, level) => setup.images.get_mut(&slot)?.levels.get_mut(level),
        }
    }
}

/// Values become 0, or else plainer.
pub(super) fn values(view: &View<'_>, sites: &mut Sites) {
    let Some(setup) = setup(view) else { return };
    let Ok(interface) = Interface::declared(view.module, setup) else { return };
    let buffers = setup
        .buffers
        .iter()
        .filter_map(|(&slot, bytes)| Some((Place::Buffer(slot), interface.layout(slot)?, bytes)));
    let pushed = interface
        .push_constants
        .iter()
        .map(|layout| (Place::PushConstants, layout, &setup.push_constants));
    let blocks: Vec<(Place, &Layout, &Vec<u8>)> = buffers.chain(pushed).collect();
    for &(place, layout, bytes) in &blocks {
        let scalars = layout
            .scalars(bytes.len())
            .into_iter()
            .map(|(offset, scalar)| offset..offset + scalar.bytes);
        add_clearings(place, bytes, scalars, sites);
    }
    for (&slot, image) in &setup.images {
        let size = image.format.texel_bytes();
        for (level, bytes) in image.levels.iter().enumerate() {
            add_clearings(
                Place::Level(slot, level),
                bytes,
                (0..bytes.len()).step_by(size).map(|at| at..at + size),
                sites,
            );
        }
    }
    add_locations(setup, sites);
    for &(place, layout, bytes) in &blocks {
        add_plainer_scalars(place, layout, bytes, sites);
    }
}

fn add_clearings(
    place: Place,
    bytes: &[u8],
    values: impl Iterator<Item = Range<usize>>,
    sites: &mut Sites,
) {
    let values: Vec<Range<usize>> =
        values.filter(|range| bytes[range.clone()].iter().any(|&byte| byte != 0)).collect();
    for group in values.chunks(values.len().div_ceil(MOST_GROUPS).max(1)).map(<[_]>::to_vec) {
        sites.add((place, group.clone()), move |edit| {
            let bytes = place.bytes(edit.setup.as_mut()?)?;
            group.iter().for_each(|range| bytes[range.clone()].fill(0));
            Some(())
        });
    }
}

fn add_plainer_scalars(place: Place, layout: &Layout, bytes: &[u8], sites: &mut Sites) {
    let read = |range: Range<usize>| {
        bytes[range].iter().rev().fold(0, |bits: u64, &byte| bits << 8 | u64::from(byte))
    };
    let scalars = layout
        .scalars(bytes.len())
        .into_iter()
        .map(|(at, scalar)| (at..at + scalar.bytes, scalar.kind));
    for (range, kind) in scalars.filter(|(range, _)| read(range.clone()) != 0).take(MOST_GROUPS) {
        let kind = if kind == ScalarKind::Float { NumericKind::Float } else { NumericKind::Int };
        let old = read(range.clone());
        for bits in plainer(kind, 8 * range.len() as u32, old).into_iter().filter(|&bits| bits != 0)
        {
            let range = range.clone();
            let [old, new] = [old, bits].map(|bits| bits.to_le_bytes()[..range.len()].to_vec());
            sites.add((place, range.start, bits), move |edit| {
                let value = &mut place.bytes(edit.setup.as_mut()?)?[range.clone()];
                (*value == old).then(|| value.copy_from_slice(&new))
            });
        }
    }
}

fn add_locations(setup: &Setup, sites: &mut Sites) {
    for &location in setup.varyings.keys().chain(setup.attributes.keys()) {
        for component in 0..4 {
            sites.add((location, component), move |edit| {
                let setup = edit.setup.as_mut()?;
                let corners = setup.varyings.get_mut(&location).into_iter().flatten();
                let vertices = setup.attributes.get_mut(&location).into_iter().flatten();
                corners.chain(vertices).for_each(|value| value[component] = 0);
                Some(())
            });
        }
    }
}
