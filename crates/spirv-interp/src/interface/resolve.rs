//! Turns an inputs file and a module into a setup.

use std::collections::BTreeMap;

use spirv_ir::Module;
use spirv_ir::spirv::Dim;
use toml::Value;

use super::error::{Result, invalid, unknown, unsupported};
use super::file::{BufferEntry, Entry, ImageEntry, find};
use super::generate::{Generator, Stream, largest_integer};
use super::layout::MAX_BYTES;
use super::{
    Binding, Format, Image, ImageType, Inputs, Interface, Layout, Location, Sampler, ScalarKind,
    Setup, Slot, Stage, StageVariable, values,
};

const MAX_TOTAL_BYTES: usize = 256 << 20;
const MAX_INVOCATIONS: u64 = 1 << 24;
const MAX_EXTENT: u32 = 4096;
const MAX_VERTICES: u32 = 1 << 16;

impl Inputs {
    /// The setup for a module that has passed [`Module::verify`]. What the file does not give
    /// is generated, and depends only on the seed and on the module's interface.
    ///
    /// Entries for which the module declares nothing are passed over, so that one file serves a
    /// shader and its optimized forms. [`Inputs::unused`] lists them.
    pub fn resolve(&self, module: &Module) -> Result<Setup> {
        let setup = self.for_compiling(module)?;
        let interface = &Interface::declared(module, &setup)?;
        let largest_integer = largest_integer(interface);
        let mut resolver = Resolver { inputs: self, interface, setup, largest_integer, bytes: 0 };
        resolver.stage()?;
        resolver.push_constants().map_err(|error| error.at("push_constants"))?;
        for binding in &interface.bindings {
            for slot in binding.slots() {
                resolver.descriptor(binding, slot).map_err(|error| error.at(slot))?;
            }
        }
        if self.has_addresses() {
            resolver.addressed_buffers()?;
        }
        Ok(resolver.setup)
    }

    /// A setup of just the entry point and the specializations. The module may be of any stage.
    pub fn for_compiling(&self, module: &Module) -> Result<Setup> {
        Ok(Setup {
            entry_point: self.entry_point.clone(),
            specializations: self.specialize(module)?,
            ..Setup::default()
        })
    }

    /// The entries that had no effect on a setup that [`Inputs::resolve`] gave.
    pub fn unused(&self, setup: &Setup) -> Vec<String> {
        fn descriptors<E: Entry, T>(entries: &[E], used: &BTreeMap<Slot, T>) -> Vec<String> {
            let unused = entries.iter().map(E::slot).filter(|slot| !used.contains_key(slot));
            unused.map(|slot| format!("the {} at {slot}", E::TABLE)).collect()
        }
        fn locations<V, T>(
            what: &str,
            given: &BTreeMap<String, V>,
            used: &BTreeMap<u32, T>,
        ) -> Vec<String> {
            let unused =
                given.keys().filter(|key| !key.parse().is_ok_and(|at| used.contains_key(&at)));
            unused.map(|key| format!("the {what} at location {key}")).collect()
        }
        let mut unused = [
            descriptors(&self.buffer, &setup.buffers),
            descriptors(&self.image, &setup.images),
            descriptors(&self.sampler, &setup.samplers),
            locations("varying", &self.varyings, &setup.varyings),
            locations("attribute", &self.attributes, &setup.attributes),
            locations("target format", &self.target.formats, &setup.target_formats),
        ]
        .concat();
        if self.push_constants.is_some() && setup.push_constants.is_empty() {
            unused.push("the push constants".into());
        }
        unused
    }

    fn specialize(&self, module: &Module) -> Result<BTreeMap<u32, u64>> {
        let constants = super::reflect::spec_constants(module);
        let mut values = BTreeMap::new();
        for (key, value) in &self.specializations {
            let spec_id = key.parse::<u32>().ok();
            match constants.iter().find(|c| c.name == *key || Some(c.spec_id) == spec_id) {
                Some(constant) => {
                    let bits = constant.scalar.parse(value);
                    let place = format!("specializations: {key}");
                    values.insert(constant.spec_id, bits.map_err(|error| error.at(place))?);
                }
                // Vulkan too passes over an id that the module lacks.
                None if spec_id.is_some() => {}
                None => {
                    let names = constants.iter().map(|c| &*c.name).filter(|name| !name.is_empty());
                    return unknown("specialization constant", key, &names.collect::<Vec<_>>());
                }
            }
        }
        Ok(values)
    }
}

/// The entries of a table whose keys are locations.
fn by_location<T>(table: &BTreeMap<String, T>) -> Result<BTreeMap<u32, &T>> {
    let entries = table.iter().map(|(key, value)| match key.parse() {
        Ok(location) => Ok((location, value)),
        Err(_) => invalid(format!("`{key}` is not the number of a location")),
    });
    entries.collect()
}

fn within(name: &str, values: &[u32], limit: u32) -> Result<()> {
    match values.iter().find(|value| !(1..=limit).contains(value)) {
        Some(value) => invalid(format!("{name}: {value} is not between 1 and {limit}")),
        None => Ok(()),
    }
}

fn expect_kind(format: Format, kind: ScalarKind) -> Result<()> {
    if format.kind() == kind {
        return Ok(());
    }
    invalid(format!(
        "the format {format} does not fit; the shader needs one like {}",
        Format::widest(kind)
    ))
}

struct Resolver<'a> {
    inputs: &'a Inputs,
    interface: &'a Interface,
    setup: Setup,
    largest_integer: u32,
    bytes: usize,
}

impl Resolver<'_> {
    fn generator(&self, stream: Stream) -> Generator {
        Generator::new(self.inputs, stream, self.largest_integer)
    }

    /// Accounts for memory before it is allocated.
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if bytes > MAX_BYTES || self.bytes > MAX_TOTAL_BYTES {
            let each = MAX_BYTES >> 20;
            let all = MAX_TOTAL_BYTES >> 20;
            return invalid(format!(
                "too large: a buffer or image may take {each} MiB, and all {all} MiB"
            ));
        }
        Ok(())
    }

    /// The number of invocations along each axis.
    fn grid(&self) -> [u32; 3] {
        let Setup { workgroups, target_size: [width, height], vertices, .. } = self.setup;
        match self.interface.stage {
            Stage::Compute => {
                [0, 1, 2].map(|at| workgroups[at].saturating_mul(self.interface.local_size[at]))
            }
            Stage::Fragment => [width, height, 1],
            Stage::Vertex => [vertices, 1, 1],
        }
    }

    fn stage(&mut self) -> Result<()> {
        let inputs = self.inputs;
        match self.interface.stage {
            Stage::Compute => {
                // A second workgroup shows more, if it is cheap.
                let small = volume(self.interface.local_size) <= 32 && !inputs.style.is_small;
                self.setup.workgroups = inputs.workgroups.unwrap_or([1 + u32::from(small), 1, 1]);
                within("workgroups", &self.setup.workgroups, 65535)?;
            }
            Stage::Fragment => {
                self.target().map_err(|error| error.at("target"))?;
                let varyings = self.locations(&inputs.varyings, 3).map_err(|e| e.at("varyings"))?;
                let corners = varyings.into_iter().map(|(at, v)| (at, [v[0], v[1], v[2]]));
                self.setup.varyings = corners.collect();
            }
            Stage::Vertex => {
                let vertices = inputs.vertices.unwrap_or(3);
                within("vertices", &[vertices], MAX_VERTICES)?;
                self.setup.vertices = vertices;
                let attributes = self.locations(&inputs.attributes, vertices as usize);
                self.setup.attributes = attributes.map_err(|error| error.at("attributes"))?;
            }
        }
        if volume(self.grid()) > MAX_INVOCATIONS {
            return invalid(format!(
                "workgroups: a run may have at most {MAX_INVOCATIONS} invocations"
            ));
        }
        Ok(())
    }

    fn target(&mut self) -> Result<()> {
        let target = &self.inputs.target;
        self.setup.target_size =
            target.size.unwrap_or(if self.inputs.style.is_small { [2, 2] } else { [8, 8] });
        within("size", &self.setup.target_size, MAX_EXTENT)?;
        let formats = by_location(&target.formats)?;
        for (location, scalars) in StageVariable::by_location(&self.interface.outputs) {
            let kind = scalars[0].scalar.kind;
            let given = formats.get(&location).map(|&&format| format).or(target.format);
            let format = given.unwrap_or(Format::widest(kind));
            expect_kind(format, kind)
                .map_err(|error| error.at(format_args!("location {location}")))?;
            self.reserve(volume(self.grid()) as usize * format.texel_bytes())?;
            self.setup.target_formats.insert(location, format);
        }
        Ok(())
    }

    fn locations(
        &self,
        given: &BTreeMap<String, Value>,
        count: usize,
    ) -> Result<BTreeMap<u32, Vec<Location>>> {
        let given = by_location(given)?;
        let mut locations = BTreeMap::new();
        for (location, scalars) in StageVariable::by_location(&self.interface.inputs) {
            let mut generator = self.generator(Stream::Location(location));
            let vertices = match given.get(&location) {
                Some(value) => values::locations(&scalars, count, value)
                    .map_err(|error| error.at(format_args!("location {location}")))?,
                None => (0..count).map(|_| generator.location(&scalars)).collect(),
            };
            locations.insert(location, vertices);
        }
        Ok(locations)
    }

    fn push_constants(&mut self) -> Result<()> {
        if let Some(layout) = &self.interface.push_constants {
            let given = self.inputs.push_constants.as_ref();
            self.setup.push_constants =
                self.block(Stream::PushConstants, layout, layout.size(), given)?;
        }
        Ok(())
    }

    fn descriptor(&mut self, binding: &Binding, slot: Slot) -> Result<()> {
        if let Some(layout) = binding.resource.layout()
            && !self.setup.buffers.contains_key(&slot)
        {
            let bytes = self.buffer(slot, layout, find(&self.inputs.buffer, slot))?;
            self.setup.buffers.insert(slot, bytes);
        }
        if let Some(ty) = binding.resource.image()
            && !self.setup.images.contains_key(&slot)
        {
            let image = self.image(
                slot,
                ty,
                find(&self.inputs.image, slot).unwrap_or(&ImageEntry::default()),
            )?;
            self.setup.images.insert(slot, image);
        }
        // An image that shares its binding with a sampler is combined with one in every element.
        let first = Slot { element: 0, ..slot };
        if self.interface.bindings.iter().any(|b| b.holds(first) && b.resource.has_sampler()) {
            let given = find(&self.inputs.sampler, slot);
            let sampler = given.map(|entry| Sampler { linear: entry.linear, clamp: entry.clamp });
            self.setup.samplers.insert(slot, sampler.unwrap_or_default());
        }
        Ok(())
    }

    /// One for each pointer that the module declares, and those that the file gives as bytes.
    fn addressed_buffers(&mut self) -> Result<()> {
        for (number, layout) in (0..).zip(&self.interface.addressed) {
            let slot = Slot::addressed(number);
            let Some(layout) = layout else { continue };
            let bytes = self
                .buffer(slot, layout, find(&self.inputs.buffer, slot))
                .map_err(|error| error.at(slot))?;
            self.setup.buffers.insert(slot, bytes);
        }
        for entry in self.inputs.buffer.iter().filter(|entry| entry.slot().address().is_some()) {
            let raw = entry.values.as_ref().map(values::raw_bytes).transpose()?.flatten();
            if let Some(bytes) = raw.filter(|_| !self.setup.buffers.contains_key(&entry.slot())) {
                self.reserve(bytes.len())?;
                self.setup.buffers.insert(entry.slot(), bytes);
            }
        }
        Ok(())
    }

    fn buffer(
        &mut self,
        slot: Slot,
        layout: &Layout,
        entry: Option<&BufferEntry>,
    ) -> Result<Vec<u8>> {
        let given = entry.and_then(|entry| entry.values.as_ref());
        let length = entry.and_then(|entry| entry.length);
        if length.is_some() && layout.0.size(1) == layout.size() {
            return invalid("`length` is that of a runtime array, and the block has none");
        }
        let length = length.or_else(|| values::runtime_length(&layout.0, given?));
        let length = length.unwrap_or_else(|| {
            // Shaders often give each invocation a few elements.
            let wanted = (4 * volume(self.grid()) as usize).max(64)
                * if self.inputs.style.is_roomy { 16 } else { 1 };
            let stride = (layout.0.size(2) - layout.0.size(1)).max(1);
            wanted.min((MAX_BYTES - layout.size()) / stride)
        });
        let sizes = self.interface.layouts(slot).map(|alias| alias.0.size(length));
        self.block(Stream::Descriptor(slot), layout, sizes.max().unwrap_or(0), given)
    }

    fn block(
        &mut self,
        stream: Stream,
        layout: &Layout,
        size: usize,
        given: Option<&Value>,
    ) -> Result<Vec<u8>> {
        if let Some(raw) = given.map(values::raw_bytes).transpose()?.flatten() {
            if raw.len() < layout.size() {
                return invalid(format!(
                    "expected at least {} bytes, found {}",
                    layout.size(),
                    raw.len()
                ));
            }
            return self.reserve(raw.len()).map(|()| raw);
        }
        self.reserve(size)?;
        let mut bytes = self.generator(stream).block(layout, size);
        if let Some(value) = given {
            values::store(&layout.0, 0, value, &mut bytes)?;
        }
        Ok(bytes)
    }

    fn image(&mut self, slot: Slot, ty: &ImageType, entry: &ImageEntry) -> Result<Image> {
        let usual = if ty.depth { Format::R32f } else { Format::widest(ty.kind) };
        let format = entry.format.or(ty.format).unwrap_or(usual);
        match ty.format {
            Some(declared) if declared != format => {
                return invalid(format!("the shader declares the format {declared}, not {format}"));
            }
            Some(_) => {}
            None => expect_kind(format, ty.kind)?,
        }
        let size = self.image_size(ty, entry)?;
        let layers = layers(ty, entry)?;
        let has_levels = !ty.storage && !ty.multisampled && ty.dim != Dim::DimBuffer;
        let most = if has_levels { size[0].max(size[1]).max(size[2]).ilog2() + 1 } else { 1 };
        let levels = entry.levels.unwrap_or(1);
        within("levels", &[levels.try_into().unwrap_or(u32::MAX)], most)?;
        self.reserve(Image::new(format, size, layers, 0).level_bytes(0))?;
        let mut image = Image::new(format, size, layers, levels);
        match &entry.texels {
            Some(value) => {
                values::store_texels(&mut image, value).map_err(|error| error.at("texels"))?
            }
            None => self.generator(Stream::Descriptor(slot)).fill(&mut image),
        }
        Ok(image)
    }

    fn image_size(&self, ty: &ImageType, entry: &ImageEntry) -> Result<[u32; 3]> {
        // Every invocation finds a texel at its own coordinates.
        let margin = if self.inputs.style.is_roomy { 8 } else { 0 };
        let [x, y, z] = self.grid().map(|extent| extent.min(256) + margin);
        let usual = match ty.dim {
            Dim::DimBuffer => vec![(4 * volume(self.grid())).clamp(64, MAX_EXTENT.into()) as u32],
            Dim::Dim1D => vec![x.max(8)],
            Dim::Dim2D | Dim::DimRect => vec![x.max(8), y.max(8)],
            Dim::DimSubpassData => self.grid()[..2].to_vec(),
            Dim::DimCube => vec![x.max(y).max(4); 2],
            Dim::Dim3D => vec![x.max(4), y.max(4), z.max(4)],
            other => return unsupported(format!("an image of {other:?}")),
        };
        let size = entry.size.as_ref().unwrap_or(&usual);
        within("size", size, MAX_EXTENT)?;
        if size.len() != usual.len() {
            return invalid(format!("size: expected {} values, found {}", usual.len(), size.len()));
        } else if ty.dim == Dim::DimCube && size[0] != size[1] {
            return invalid("size: the faces of a cube must be square");
        } else if ty.dim == Dim::DimSubpassData && *size != usual {
            return invalid("size: an input attachment has the size of the target");
        }
        Ok(std::array::from_fn(|axis| size.get(axis).copied().unwrap_or(1)))
    }
}

fn layers(ty: &ImageType, entry: &ImageEntry) -> Result<u32> {
    let faces = if ty.dim == Dim::DimCube { 6 } else { 1 };
    let layers = entry.layers.unwrap_or(if ty.arrayed { 4 * faces } else { faces });
    within("layers", &[layers], if ty.arrayed { 256 } else { faces })?;
    if !layers.is_multiple_of(faces) {
        return invalid("layers: a cube takes six");
    }
    Ok(layers)
}

fn volume(size: [u32; 3]) -> u64 {
    size.into_iter().fold(1, |volume, extent| volume.saturating_mul(extent.into()))
}
