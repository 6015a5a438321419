//! A set of the values in a run's outputs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Interface, Outputs, Slot};

/// One of the outputs. A buffer has a place for each byte, and the others four for each texel or
/// vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Area {
    Buffer(Slot),
    Image(Slot),
    Attachment(u32),
    Position,
    VertexOutput(u32),
}

/// Some of the values in a run's outputs, such as those on which correct drivers may differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    is_everything: bool,
    areas: BTreeMap<Area, Vec<bool>>,
}

impl Mask {
    pub(crate) fn everything() -> Mask {
        Mask { is_everything: true, areas: BTreeMap::new() }
    }

    /// Whether it holds no value.
    pub fn is_empty(&self) -> bool {
        !self.is_everything && self.areas.is_empty()
    }

    /// Whether it holds every value, even of what a run leaves untouched.
    pub fn is_everything(&self) -> bool {
        self.is_everything
    }

    pub(crate) fn insert(&mut self, area: Area, places: Range<usize>) {
        let flags = self.areas.entry(area).or_default();
        flags.resize(flags.len().max(places.end), false);
        flags[places].fill(true);
    }

    /// Whether it holds any of some places.
    pub(crate) fn touches(&self, area: Area, mut places: Range<usize>) -> bool {
        self.is_everything
            || self
                .areas
                .get(&area)
                .is_some_and(|flags| places.any(|place| flags.get(place) == Some(&true)))
    }

    /// Adds the values of another.
    pub fn extend(&mut self, other: &Mask) {
        self.is_everything |= other.is_everything;
        for (&area, theirs) in &other.areas {
            let ours = self.areas.entry(area).or_default();
            ours.resize(ours.len().max(theirs.len()), false);
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs);
        }
    }

    /// The first place that is not in `other`, in words.
    pub fn first_outside(&self, other: &Mask) -> Option<String> {
        if self.is_everything {
            return (!other.is_everything).then(|| "every output".to_owned());
        }
        self.areas.iter().find_map(|(&area, flags)| {
            let place = (0..flags.len())
                .find(|&place| flags[place] && !other.touches(area, place..place + 1))?;
            let item = place / 4;
            let component = place % 4;
            Some(match area {
                Area::Buffer(slot) => format!("buffer at {slot}: byte {place}"),
                Area::Image(slot) => {
                    format!("image at {slot}: channel {component} of texel {item}")
                }
                Area::Attachment(location) => {
                    format!("attachment {location}: channel {component} of texel {item}")
                }
                Area::Position => format!("position: component {component} of vertex {item}"),
                Area::VertexOutput(location) => {
                    format!("output {location}: component {component} of vertex {item}")
                }
            })
        })
    }
}

impl Interface {
    /// A mask with all of each image, and of each member of a buffer, that it has any part of.
    pub(crate) fn whole_members(&self, outputs: &Outputs, mask: &Mask) -> Mask {
        let mut whole = mask.clone();
        for &area in mask.areas.keys() {
            match area {
                Area::Buffer(slot) => {
                    let Some((layout, bytes)) = self.layout(slot).zip(outputs.buffers.get(&slot))
                    else {
                        continue;
                    };
                    let mut members: BTreeMap<Option<u32>, Vec<Range<usize>>> = BTreeMap::new();
                    layout.0.visit(0, bytes.len(), &mut |leaf| {
                        members
                            .entry(leaf.path.first().copied())
                            .or_default()
                            .push(leaf.offset..leaf.offset + leaf.scalar.bytes);
                    });
                    let is_touched = |scalars: &Vec<Range<usize>>| {
                        scalars.iter().any(|scalar| mask.touches(area, scalar.clone()))
                    };
                    members
                        .into_values()
                        .filter(is_touched)
                        .flatten()
                        .for_each(|scalar| whole.insert(area, scalar));
                }
                Area::Image(slot) => whole.insert(
                    area,
                    0..4 * outputs.images.get(&slot).map_or(0, |image| image.texels().count()),
                ),
                Area::Attachment(at) => whole.insert(
                    area,
                    0..4 * outputs.attachments.get(&at).map_or(0, |image| image.texels().count()),
                ),
                Area::Position | Area::VertexOutput(_) => {}
            }
        }
        whole
    }

    /// The number of scalars that a mask lists.
    pub(crate) fn count_values(&self, outputs: &Outputs, mask: &Mask) -> usize {
        let count = |(&area, flags): (&Area, &Vec<bool>)| {
            let buffer = match area {
                Area::Buffer(slot) => self.layout(slot).zip(outputs.buffers.get(&slot)),
                _ => None,
            };
            let Some((layout, bytes)) = buffer else {
                return flags.iter().filter(|&&flag| flag).count();
            };
            let mut count = 0;
            layout.0.visit(0, bytes.len(), &mut |leaf| {
                count += usize::from(
                    flags.iter().skip(leaf.offset).take(leaf.scalar.bytes).any(|&flag| flag),
                );
            });
            count
        };
        mask.areas.iter().map(count).sum()
    }
}
