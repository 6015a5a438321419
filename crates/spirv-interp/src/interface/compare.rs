//! Whether two runs gave the same result.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Image, Interface, Location, Outputs, ScalarKind, ScalarType, Setup, Slot, StageVariable,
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

    /// The tolerance for texels: a value within tolerance may round to the next 8-bit step.
    pub fn for_format(self, format: super::Format) -> Tolerance {
        let rounds = format.is_normalized() && self != Tolerance::EXACT;
        Tolerance { absolute: self.absolute + if rounds { 1.001 / 255.0 } else { 0.0 }, ..self }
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
        let mut comparison = Comparison { tolerance, found: Differences::default() };
        for (slot, pair) in pairs(&a.buffers, &b.buffers) {
            let pair =
                pair.map(|side| side.or(setup.buffers.get(&slot)).map_or(&[][..], Vec::as_slice));
            comparison.buffer(self, slot, pair);
        }
        for (slot, pair) in pairs(&a.images, &b.images) {
            comparison.image(
                &format!("image at {slot}"),
                pair.map(|side| side.or(setup.images.get(&slot))),
            );
        }
        for (location, pair) in pairs(&a.attachments, &b.attachments) {
            comparison.image(&format!("attachment {location}"), pair);
        }
        let float = ScalarType::word(ScalarKind::Float);
        comparison.vertices("position", [&a.positions, &b.positions], |at| {
            at.iter().map(|&bits| (float, bits.into())).collect()
        });
        for (location, scalars) in StageVariable::by_location(&self.outputs) {
            let pair = [a, b]
                .map(|side| side.vertex_outputs.get(&location).map_or(&[][..], Vec::as_slice));
            comparison.vertices(&format!("output {location}"), pair, |at| {
                scalars.iter().map(|scalar| (scalar.stored(), scalar.read(at))).collect()
            });
        }
        comparison.found
    }
}

fn pairs<'a, K: Ord + Copy, V>(
    a: &'a BTreeMap<K, V>,
    b: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, [Option<&'a V>; 2])> {
    let keys: BTreeSet<K> = a.keys().chain(b.keys()).copied().collect();
    keys.into_iter().map(|key| (key, [a.get(&key), b.get(&key)]))
}

struct Comparison {
    tolerance: Tolerance,
    found: Differences,
}

impl Comparison {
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
                self.found
                    .add(|| (place(format!("byte {at}")), [a, b].map(|side| side[at].to_string())));
            }
        }
    }

    /// A missing image is all zeros.
    fn image(&mut self, name: &str, pair: [Option<&Image>; 2]) {
        let Some(known) = pair[0].or(pair[1]) else { return };
        let zeros = Image::new(known.format, known.size, known.layers, pair.contains(&None).into());
        let [a, b] = pair.map(|side| side.unwrap_or(&zeros));
        if (a.format, a.size, a.layers) != (b.format, b.size, b.layers) {
            return self.found.add(|| (name.into(), [a, b].map(Image::summary)));
        }
        let (tolerance, scalar) =
            (self.tolerance.for_format(a.format), ScalarType::word(a.format.kind()));
        for ((at, first), (_, second)) in a.texels().zip(b.texels()) {
            if !(0..4).all(|c| tolerance.accepts_bits(scalar, first[c].into(), second[c].into())) {
                let place = || format!("{name}: {}", a.show_coordinates(at));
                self.found.add(|| (place(), [first, second].map(|texel| a.show_texel(texel))));
            }
        }
    }

    fn vertices(
        &mut self,
        name: &str,
        [a, b]: [&[Location]; 2],
        read: impl Fn(&Location) -> Vec<(ScalarType, u64)>,
    ) {
        for vertex in 0..a.len().max(b.len()) {
            let values = [a, b].map(|side| read(side.get(vertex).unwrap_or(&[0; 4])));
            let mut both = values[0].iter().zip(&values[1]);
            if !both.all(|(a, b)| self.tolerance.accepts_bits(a.0, a.1, b.1)) {
                self.found
                    .add(|| (format!("{name}: vertex {vertex}"), values.map(super::print::tuple)));
            }
        }
    }
}
