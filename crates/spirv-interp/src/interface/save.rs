//! Writes a setup as an inputs file.

use spirv_ir::Module;
use spirv_ir::spirv::Dim;
use toml::Value;

use super::error::Result;
use super::file::{ADDRESS_VERSION, VERSION};
use super::layout::Node;
use super::{
    Image, ImageType, Interface, Layout, Location, ScalarType, Setup, Slot, Stage, StageVariable,
    Tolerance,
};

const LINE_WIDTH: usize = 96;

impl Setup {
    /// The text of an inputs file that resolves to this setup, which must be one for `module`.
    pub fn to_inputs_file(&self, module: &Module, tolerance: Tolerance) -> Result<String> {
        let interface = Interface::declared(module, self)?;
        let has_addresses = self.buffers.keys().any(|slot| slot.address().is_some());
        let mut lines =
            vec![format!("version = {}", if has_addresses { ADDRESS_VERSION } else { VERSION })];
        lines.extend(
            self.entry_point.as_deref().map(|name| format!("entry_point = {}", Value::from(name))),
        );
        lines.extend(self.stage_lines(&interface));
        let Tolerance { absolute, relative } = tolerance;
        lines.push(format!("\n[tolerance]\nabsolute = {absolute:?}\nrelative = {relative:?}"));
        let specialized = self.specializations.iter().filter_map(|(&id, &bits)| {
            let constant =
                interface.spec_constants.iter().find(|constant| constant.spec_id == id)?;
            Some(format!("{id} = {}", constant.scalar.literal(bits)))
        });
        lines.extend(table("specializations", specialized));
        if let Some(layout) = &interface.push_constants {
            // A plain key must come before the first table.
            match members(layout, &self.push_constants) {
                Some(members) => lines.extend(table("push_constants", members)),
                None => lines.insert(1, format!("push_constants = {}", hex(&self.push_constants))),
            }
        }
        lines.extend(self.descriptor_lines(&interface));
        Ok(lines.join("\n") + "\n")
    }

    fn stage_lines(&self, interface: &Interface) -> Vec<String> {
        let locations = StageVariable::by_location(&interface.inputs);
        let line = |at: &u32, vertices: &[Location]| {
            let scalars = locations.get(at)?;
            let row = |location| list(scalars.iter().map(|s| s.stored().literal(s.read(location))));
            Some(format!("{at} = {}", wrapped(vertices.iter().map(row))))
        };
        match interface.stage {
            Stage::Compute => vec![format!("workgroups = {:?}", self.workgroups)],
            Stage::Fragment => {
                let formats = self
                    .target_formats
                    .iter()
                    .map(|(at, format)| format!("formats.{at} = \"{format}\""));
                let target = [format!("size = {:?}", self.target_size)].into_iter().chain(formats);
                let varyings = self.varyings.iter().filter_map(|(at, corners)| line(at, corners));
                table("target", target).into_iter().chain(table("varyings", varyings)).collect()
            }
            Stage::Vertex => {
                let attributes = self.attributes.iter().filter_map(|(at, values)| line(at, values));
                let count = format!("vertices = {}", self.vertices);
                [count].into_iter().chain(table("attributes", attributes)).collect()
            }
        }
    }

    fn descriptor_lines(&self, interface: &Interface) -> Vec<String> {
        let mut lines = Vec::new();
        for (&slot, bytes) in &self.buffers {
            let layout = interface.layout(slot);
            let table = match slot.address() {
                Some(address) => {
                    lines
                        .push(format!("\n[[addressed]] # at {address}\nnumber = {}", slot.binding));
                    "addressed"
                }
                None if layout.is_none() => continue,
                None => {
                    lines.push(heading("buffer", slot, interface));
                    "buffer"
                }
            };
            match layout
                .and_then(|layout| members(layout, bytes))
                .filter(|_| interface.layouts(slot).count() == 1)
            {
                Some(members) => lines.push(format!("[{table}.values]\n{}", members.join("\n"))),
                None => lines.push(format!("values = {}", hex(bytes))),
            }
        }
        for (&slot, image) in &self.images {
            let bound = interface.bindings.iter().filter(|binding| binding.holds(slot));
            if let Some(ty) = bound.filter_map(|binding| binding.resource.image()).next() {
                lines.extend([heading("image", slot, interface), image_keys(image, ty)]);
            }
        }
        for (&slot, sampler) in &self.samplers {
            lines.push(heading("sampler", slot, interface));
            lines.push(format!("linear = {}\nclamp = {}", sampler.linear, sampler.clamp));
        }
        lines
    }
}

/// A table, unless it would be empty.
fn table(name: &str, lines: impl IntoIterator<Item = String>) -> Option<String> {
    let lines: Vec<String> = lines.into_iter().collect();
    (!lines.is_empty()).then(|| format!("\n[{name}]\n{}", lines.join("\n")))
}

fn heading(table: &str, slot: Slot, interface: &Interface) -> String {
    let name = interface.binding(slot).map_or("", |binding| &binding.name);
    let comment =
        if name.is_empty() { String::new() } else { format!(" # {}", name.escape_default()) };
    let element =
        if slot.element > 0 { format!("\nelement = {}", slot.element) } else { String::new() };
    format!("\n[[{table}]]{comment}\nset = {}\nbinding = {}{element}", slot.set, slot.binding)
}

fn image_keys(image: &Image, ty: &ImageType) -> String {
    let format = image.format;
    let bytes = image.levels.concat();
    let axes = match ty.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D => 3,
        _ => 2,
    };
    let texels = bytes.chunks_exact(format.texel_bytes()).map(|texel| {
        let channels = format.decode(texel).into_iter().take(format.channels());
        list(channels.map(|bits| ScalarType::word(format.kind()).literal(bits.into())))
    });
    format!(
        "format = \"{format}\"\nsize = {:?}\nlayers = {}\nlevels = {}\ntexels = {}",
        &image.size[..axes],
        image.layers,
        image.levels.len(),
        wrapped(texels)
    )
}

/// A line for each member of a block; `None` if the members do not account for all the bytes.
fn members(layout: &Layout, bytes: &[u8]) -> Option<Vec<String>> {
    let Node::Struct(members) = &layout.0 else { return None };
    let mut padding = bytes.to_vec();
    layout.0.visit(0, bytes.len(), &mut |leaf| leaf.scalar.write(&mut padding, leaf.offset, 0));
    let stride = (layout.0.size(2) - layout.0.size(1)).max(1);
    let elements = bytes.len().checked_sub(layout.size())? / stride;
    if layout.0.size(elements) != bytes.len() || padding.iter().any(|&byte| byte != 0) {
        return None;
    }
    let lines = members.iter().map(|member| {
        let value = match &member.node {
            Node::List(_) => wrapped(parts(&member.node, member.offset, bytes)),
            node => inline(node, member.offset, bytes),
        };
        format!("{} = {value}", key(&member.name))
    });
    Some(lines.collect())
}

fn parts(node: &Node, offset: usize, bytes: &[u8]) -> Vec<String> {
    match node {
        Node::Scalar(scalar) => vec![scalar.literal(scalar.read(bytes, offset))],
        Node::List(list) => (0..list.count_in(offset, bytes.len()))
            .map(|index| inline(&list.element, offset + index * list.stride, bytes))
            .collect(),
        Node::Struct(members) => members
            .iter()
            .map(|m| format!("{} = {}", key(&m.name), inline(&m.node, offset + m.offset, bytes)))
            .collect(),
    }
}

fn inline(node: &Node, offset: usize, bytes: &[u8]) -> String {
    let parts = parts(node, offset, bytes).join(", ");
    match node {
        Node::Scalar(_) => parts,
        Node::List(_) => format!("[{parts}]"),
        Node::Struct(_) => format!("{{ {parts} }}"),
    }
}

fn key(name: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(name)
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// An array that is broken over lines if it is long.
fn wrapped(items: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < LINE_WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    if lines.len() <= 1 { list(lines) } else { format!("[\n  {},\n]", lines.join(",\n  ")) }
}

fn hex(bytes: &[u8]) -> String {
    let line =
        |line: &[u8]| line.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n";
    format!("\"\"\"hex:\n{}\"\"\"", bytes.chunks(32).map(line).collect::<String>())
}
