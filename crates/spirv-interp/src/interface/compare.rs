//! Whether two runs gave the same result.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Area, Image, Interface, Location, Mask, Outputs, ScalarKind, ScalarType, Setup, Slot,
    StageVariable,
};

/// How many differences are described. The rest are only counted.
const DESCRIBED: usize = 16;

/// Two floats agree if they differ by at most `absolute + relative * the larger magnitude`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tolerance {
    /// The part that matters near zero.
    pub absolute: f64,
    /// The part that grows with the values.
    pub relative: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Tolerance { absolute: 1e-3, relative: 1e-3 }
    }
}

impl Tolerance {
    /// No difference is allowed.
    pub const EXACT: Tolerance = Tolerance { absolute: 0.0, relative: 0.0 };

    /// A tolerance from its two parts.
    pub const fn new(absolute: f64, relative: f64) -> Tolerance {
        Tolerance { absolute, relative }
    }

    /// Whether two floats agree. The zeros agree with each other, and so do all NaNs.
    pub fn accepts(self, a: f64, b: f64) -> bool {
        if a.is_finite() && b.is_finite() {
            a == b || (a - b).abs() <= self.absolute + self.relative * a.abs().max(b.abs())
        } else {
            a == b || (a.is_nan() && b.is_nan())
        }
    }

    /// The tolerance for texels: a value within tolerance may round to the next step of a
    /// normalized format.
    pub fn for_format(self, format: super::Format) -> Tolerance {
        let steps = format.steps().filter(|_| self != Tolerance::EXACT);
        Tolerance { absolute: self.absolute + steps.map_or(0.0, |steps| 1.001 / steps), ..self }
    }

    fn accepts_bits(self, scalar: ScalarType, a: u64, b: u64) -> bool {
        a == b
            || (scalar.kind == ScalarKind::Float && self.accepts(scalar.float(a), scalar.float(b)))
    }
}

/// One value on which two runs disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Where it is, such as `buffer at set 0 binding 1: data[3]`.
    pub place: String,
    /// The value in the first run.
    pub first: String,
    /// The value in the second run.
    pub second: String,
}

/// Where two runs disagree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Differences {
    /// The number of scalars, texels and vertex outputs that differ.
    pub count: usize,
    /// The first few of them.
    pub examples: Vec<Difference>,
}

impl Differences {
    /// Whether the runs agree.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn add(&mut self, describe: impl FnOnce() -> (String, [String; 2])) {
        self.count += 1;
        if self.examples.len() < DESCRIBED {
            let (place, [first, second]) = describe();
            self.examples.push(Difference { place, first, second });
        }
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Difference { place, first, second } in &self.examples {
            writeln!(f, "{place}: {first} against {second}")?;
        }
        match self.count - self.examples.len() {
            0 => Ok(()),
            more => writeln!(f, "and {more} more"),
        }
    }
}

impl Interface {
    /// Compares two runs on one setup, by the types of this interface. Floats must agree within
    /// the tolerance and integers exactly; padding does not count.
    ///
    /// What only one run gives back counts as untouched by the other, since an optimizer may
    /// remove a binding that a shader never writes.
    pub fn compare(
        &self,
        setup: &Setup,
        a: &Outputs,
        b: &Outputs,
        tolerance: Tolerance,
    ) -> Differences {
        self.compare_unmasked(setup, a, b, tolerance, &Mask::default())
    }

    /// [`Interface::compare`], leaving out the values of a mask.
    pub fn compare_unmasked(
        &self,
        setup: &Setup,
        a: &Outputs,
        b: &Outputs,
        tolerance: Tolerance,
        mask: &Mask,
    ) -> Differences {
        self.compare_places(setup, a, b, tolerance, mask).0
    }

    /// The same, with the values that differ.
    pub(crate) fn compare_places(
        &self,
        setup: &Setup,
        a: &Outputs,
        b: &Outputs,
        tolerance: Tolerance,
        ignored: &Mask,
    ) -> (Differences, Mask) {
        let mut comparison = Comparison {
            tolerance,
            ignored,
            found: Differences::default(),
            differing: Mask::default(),
        };
        for (slot, pair) in pairs(&a.buffers, &b.buffers) {
            let pair =
                pair.map(|side| side.or(setup.buffers.get(&slot)).map_or(&[][..], Vec::as_slice));
            comparison.buffer(self, slot, pair);
        }
        for (slot, pair) in pairs(&a.images, &b.images) {
            comparison.image(
                Area::Image(slot),
                &format!("image at {slot}"),
                pair.map(|side| side.or(setup.images.get(&slot))),
            );
        }
        for (location, pair) in pairs(&a.attachments, &b.attachments) {
            comparison.image(Area::Attachment(location), &format!("attachment {location}"), pair);
        }
        let float = ScalarType::word(ScalarKind::Float);
        comparison.vertices(Area::Position, "position", [&a.positions, &b.positions], |at| {
            (0..4).map(|component| (component, float, at[component].into())).collect()
        });
        for (location, scalars) in StageVariable::by_location(&self.outputs) {
            let pair = [a, b]
                .map(|side| side.vertex_outputs.get(&location).map_or(&[][..], Vec::as_slice));
            comparison.vertices(
                Area::VertexOutput(location),
                &format!("output {location}"),
                pair,
                |at| {
                    scalars
                        .iter()
                        .map(|scalar| (scalar.component, scalar.stored(), scalar.read(at)))
                        .collect()
                },
            );
        }
        (comparison.found, comparison.differing)
    }
}

fn pairs<'a, K: Ord + Copy, V>(
    a: &'a BTreeMap<K, V>,
    b: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, [Option<&'a V>; 2])> {
    let keys: BTreeSet<K> = a.keys().chain(b.keys()).copied().collect();
    keys.into_iter().map(|key| (key, [a.get(&key), b.get(&key)]))
}

struct Comparison<'a> {
    tolerance: Tolerance,
    ignored: &'a Mask,
    found: Differences,
    differing: Mask,
}

impl Comparison<'_> {
    /// Records values that disagree, unless they are ignored. True if it did.
    fn mark(&mut self, area: Area, places: std::ops::Range<usize>) -> bool {
        let counts = !self.ignored.touches(area, places.clone());
        if counts {
            self.differing.insert(area, places);
        }
        counts
    }

    fn buffer(&mut self, interface: &Interface, slot: Slot, [a, b]: [&[u8]; 2]) {
        if a == b {
            return;
        }
        let place = |part: String| format!("buffer at {slot}: {part}");
        if a.len() != b.len() {
            return self
                .found
                .add(|| (place("size".into()), [a, b].map(|side| side.len().to_string())));
        }
        // Where variables share a binding, the first to cover a byte gives its type.
        let mut covered = vec![false; a.len()];
        for layout in interface.layouts(slot) {
            layout.0.visit(0, a.len(), &mut |leaf| {
                let range = &mut covered[leaf.offset..leaf.offset + leaf.scalar.bytes];
                let bits = [a, b].map(|side| leaf.scalar.read(side, leaf.offset));
                if range.contains(&false)
                    && !self.tolerance.accepts_bits(leaf.scalar, bits[0], bits[1])
                    && self.mark(Area::Buffer(slot), leaf.offset..leaf.offset + leaf.scalar.bytes)
                {
                    self.found.add(|| {
                        (place(layout.name(leaf.path)), bits.map(|bits| leaf.scalar.show(bits)))
                    });
                }
                range.fill(true);
            });
        }
        if interface.layout(slot).is_none() {
            for at in (0..a.len()).filter(|&at| a[at] != b[at]) {
                if !self.mark(Area::Buffer(slot), at..at + 1) {
                    continue;
                }
                self.found
                    .add(|| (place(format!("byte {at}")), [a, b].map(|side| side[at].to_string())));
            }
        }
    }

    /// A missing image is all zeros.
    fn image(&mut self, area: Area, name: &str, pair: [Option<&Image>; 2]) {
        let Some(known) = pair[0].or(pair[1]) else { return };
        let zeros = Image::new(known.format, known.size, known.layers, pair.contains(&None).into());
        let [a, b] = pair.map(|side| side.unwrap_or(&zeros));
        if (a.format, a.size, a.layers) != (b.format, b.size, b.layers) {
            return self.found.add(|| (name.into(), [a, b].map(Image::summary)));
        }
        let tolerance = self.tolerance.for_format(a.format);
        let scalar = ScalarType::word(a.format.kind());
        for (index, ((at, first), (_, second))) in a.texels().zip(b.texels()).enumerate() {
            let channels = (0..4)
                .filter(|&c| !tolerance.accepts_bits(scalar, first[c].into(), second[c].into()));
            if channels.filter(|c| self.mark(area, 4 * index + c..4 * index + c + 1)).count() > 0 {
                let place = || format!("{name}: {}", a.show_coordinates(at));
                self.found.add(|| (place(), [first, second].map(|texel| a.show_texel(texel))));
            }
        }
    }

    /// `read` gives the component, the type and the bits of each scalar.
    fn vertices(
        &mut self,
        area: Area,
        name: &str,
        [a, b]: [&[Location]; 2],
        read: impl Fn(&Location) -> Vec<(usize, ScalarType, u64)>,
    ) {
        let tolerance = self.tolerance;
        for vertex in 0..a.len().max(b.len()) {
            let values = [a, b].map(|side| read(side.get(vertex).unwrap_or(&[0; 4])));
            let unequal = values[0]
                .iter()
                .zip(&values[1])
                .filter(|(a, b)| !tolerance.accepts_bits(a.1, a.2, b.2));
            let places = unequal.map(|(a, _)| 4 * vertex + a.0);
            if places.filter(|&place| self.mark(area, place..place + 1)).count() > 0 {
                let show = |side: Vec<(usize, ScalarType, u64)>| {
                    super::print::tuple(side.into_iter().map(|(_, scalar, bits)| (scalar, bits)))
                };
                self.found.add(|| (format!("{name}: vertex {vertex}"), values.map(show)));
            }
        }
    }
}
