//! Cuts a setup down to what a smaller module still declares.

use std::collections::BTreeMap;

use spirv_ir::Module;
use spirv_ir::spirv::Dim;

use super::error::{Result, invalid};
use super::{
    Binding, Image, Interface, Layout, Location, Setup, Slot, Stage, StageScalar, StageVariable,
};

impl Setup {
    /// This setup without what a module has no use for: descriptors, locations, specializations,
    /// and the bytes of a buffer that no member covers, which become 0. Its
    /// [inputs file](Setup::to_inputs_file) then resolves to just the same.
    ///
    /// # Errors
    /// If the module's interface is not supported, or needs more than the setup has.
    pub fn fitted_to(mut self, module: &Module) -> Result<Setup> {
        let interface = Interface::declared(module, &self)?;
        self.specializations
            .retain(|&id, _| interface.spec_constants.iter().any(|known| known.spec_id == id));
        self.fit_buffers(&interface)?;
        self.fit_images(&interface);
        self.fit_locations(&interface);
        Ok(self)
    }

    fn fit_buffers(&mut self, interface: &Interface) -> Result<()> {
        self.buffers.retain(|&slot, _| {
            interface.layout(slot).is_some()
                || (slot.address().is_some() && !interface.addressed.is_empty())
        });
        for (&slot, bytes) in &mut self.buffers {
            let layouts: Vec<&Layout> = interface.layouts(slot).collect();
            // What an address leads to may be read as any type.
            if slot.address().is_none() {
                *bytes = covered(&layouts, bytes).map_err(|error| error.at(slot))?;
            }
        }
        let layouts: Vec<&Layout> = interface.push_constants.iter().collect();
        self.push_constants = covered(&layouts, &self.push_constants)?;
        Ok(())
    }

    fn fit_images(&mut self, interface: &Interface) {
        let bound =
            |slot: Slot| interface.bindings.iter().filter(move |binding| binding.holds(slot));
        let has_image = |binding: &Binding| binding.resource.image().is_some();
        self.images.retain(|&slot, _| bound(slot).any(has_image));
        self.samplers.retain(|&slot, _| {
            bound(slot).next().is_some()
                && bound(Slot { element: 0, ..slot }).any(|binding| binding.resource.has_sampler())
        });
        let is_attachment = |binding: &Binding| {
            binding.resource.image().is_some_and(|ty| ty.dim == Dim::DimSubpassData)
        };
        for (_, image) in
            self.images.iter_mut().filter(|(slot, _)| bound(**slot).any(is_attachment))
        {
            *image = resized(image, self.target_size);
        }
    }

    fn fit_locations(&mut self, interface: &Interface) {
        let outputs = StageVariable::by_location(&interface.outputs);
        self.target_formats.retain(|location, _| outputs.contains_key(location));

        let inputs = StageVariable::by_location(&interface.inputs);
        keep_read(&mut self.varyings, &inputs);
        keep_read(&mut self.attributes, &inputs);
        if interface.stage == Stage::Vertex {
            self.attributes.values_mut().for_each(|values| values.truncate(self.vertices as usize));
        }
    }
}

/// The bytes of the scalars that some layouts have. A runtime array keeps at least one element.
fn covered(layouts: &[&Layout], bytes: &[u8]) -> Result<Vec<u8>> {
    let mut kept = Vec::new();
    for layout in layouts {
        if bytes.len() < layout.size() {
            return invalid(format!(
                "expected at least {} bytes, found {}",
                layout.size(),
                bytes.len()
            ));
        }
        let stride = (layout.0.size(2) - layout.0.size(1)).max(1);
        let elements = ((bytes.len() - layout.size()) / stride).max(1);
        kept.resize(kept.len().max(layout.0.size(elements)), 0);
        for (offset, scalar) in layout.scalars(bytes.len().min(kept.len())) {
            scalar.write(&mut kept, offset, scalar.read(bytes, offset));
        }
    }
    Ok(kept)
}

/// An input attachment has the size of the target.
fn resized(image: &Image, [width, height]: [u32; 2]) -> Image {
    let mut resized = Image::new(image.format, [width, height, 1], 1, 1);
    for (at, texel) in image.texels() {
        resized.set_texel(0, at, texel);
    }
    resized
}

/// Drops the locations that no input has, and clears the components that none has.
fn keep_read<V: AsMut<[Location]>>(
    values: &mut BTreeMap<u32, V>,
    inputs: &BTreeMap<u32, Vec<&StageScalar>>,
) {
    values.retain(|location, _| inputs.contains_key(location));
    for (location, vertices) in values {
        let is_read = |component: usize| {
            let covers = |scalar: &&StageScalar| {
                (scalar.component..scalar.component + scalar.stored().bytes / 4)
                    .contains(&component)
            };
            inputs[location].iter().any(covers)
        };
        for vertex in vertices.as_mut() {
            *vertex = std::array::from_fn(
                |component| if is_read(component) { vertex[component] } else { 0 },
            );
        }
    }
}
