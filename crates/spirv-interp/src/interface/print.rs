//! Outputs as text and as bytes.

use super::layout::{ListKind, Node};
use super::{Image, Interface, Layout, Outputs, ScalarKind, ScalarType, Slot, StageVariable};

/// How many elements of an array of scalars share a line.
const ROW: usize = 8;

impl Outputs {
    /// The bytes of the buffers in binding order, then those of the colour attachments.
    pub fn to_raw(&self) -> Vec<u8> {
        let attachments = self.attachments.values().filter_map(|image| image.levels.first());
        self.buffers.values().chain(attachments).flatten().copied().collect()
    }
}

impl Interface {
    /// The outputs as text, by the types of this interface.
    pub fn show(&self, outputs: &Outputs) -> String {
        let mut lines = Vec::new();
        for (&slot, bytes) in &outputs.buffers {
            lines.push(format!("buffer at {}:", self.title(slot)));
            if let Some(layout) = self.layout(slot).filter(|layout| layout.size() <= bytes.len()) {
                Printer { layout, bytes, path: Vec::new(), lines: &mut lines }.node(&layout.0, 0);
            }
        }
        let images = outputs
            .images
            .iter()
            .map(|(&slot, image)| (format!("image at {}", self.title(slot)), image));
        let attachments =
            outputs.attachments.iter().map(|(at, image)| (format!("attachment {at}"), image));
        for (title, image) in images.chain(attachments) {
            lines.push(format!("{title}, {}:", image.summary()));
            let texel = |(at, texel)| {
                format!("  {} = {}", image.show_coordinates(at), image.show_texel(texel))
            };
            lines.extend(image.texels().map(texel));
        }
        let locations = StageVariable::by_location(&self.outputs);
        for (vertex, position) in outputs.positions.iter().enumerate() {
            let position = position.map(|bits| (ScalarType::word(ScalarKind::Float), bits.into()));
            lines.push(format!("vertex {vertex}:\n  position = {}", tuple(position)));
            for (location, scalars) in &locations {
                if let Some(at) =
                    outputs.vertex_outputs.get(location).and_then(|all| all.get(vertex))
                {
                    let values = scalars.iter().map(|scalar| (scalar.stored(), scalar.read(at)));
                    lines.push(format!("  output {location} = {}", tuple(values)));
                }
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    fn title(&self, slot: Slot) -> String {
        match self.binding(slot).filter(|binding| !binding.name.is_empty()) {
            Some(binding) => format!("{slot} ({})", binding.name.escape_debug()),
            None => slot.to_string(),
        }
    }
}

/// One value, or several in parentheses.
pub(super) fn tuple(values: impl IntoIterator<Item = (ScalarType, u64)>) -> String {
    let values: Vec<String> = values.into_iter().map(|(scalar, bits)| scalar.show(bits)).collect();
    if values.len() == 1 { values.concat() } else { format!("({})", values.join(", ")) }
}

impl Image {
    fn is_flat(&self) -> bool {
        self.size[2] == 1 && self.layers == 1
    }

    pub(super) fn summary(&self) -> String {
        let [width, height, depth] = self.size;
        let third =
            if self.is_flat() { String::new() } else { format!("x{}", depth * self.layers) };
        format!("{width}x{height}{third} {}", self.format)
    }

    pub(super) fn show_coordinates(&self, [x, y, z]: [u32; 3]) -> String {
        if self.is_flat() { format!("({x}, {y})") } else { format!("({x}, {y}, {z})") }
    }

    pub(super) fn show_texel(&self, texel: [u32; 4]) -> String {
        let channels = texel.into_iter().take(self.format.channels());
        tuple(channels.map(|bits| (ScalarType::word(self.format.kind()), bits.into())))
    }
}

struct Printer<'a> {
    layout: &'a Layout,
    bytes: &'a [u8],
    path: Vec<u32>,
    lines: &'a mut Vec<String>,
}

impl Printer<'_> {
    fn values(&self, node: &Node, offset: usize) -> Vec<(ScalarType, u64)> {
        let mut values = Vec::new();
        node.visit(offset, self.bytes.len(), &mut |leaf| {
            values.push((leaf.scalar, leaf.scalar.read(self.bytes, leaf.offset)));
        });
        values
    }

    fn line(&mut self, range: &str, values: &[(ScalarType, u64)]) {
        let name = self.layout.name(&self.path);
        self.lines.push(format!("  {name}{range} = {}", tuple(values.iter().copied())));
    }

    fn part(&mut self, index: usize, node: &Node, offset: usize) {
        self.path.push(index as u32);
        self.node(node, offset);
        self.path.pop();
    }

    fn node(&mut self, node: &Node, offset: usize) {
        match node {
            Node::Struct(members) => {
                for (index, member) in members.iter().enumerate() {
                    self.part(index, &member.node, offset + member.offset);
                }
            }
            Node::List(list) if !matches!(*list.element, Node::Scalar(_)) => {
                for index in 0..list.count_in(offset, self.bytes.len()) {
                    self.part(index, &list.element, offset + index * list.stride);
                }
            }
            Node::List(list) if list.kind == ListKind::Array => {
                for (row, values) in self.values(node, offset).chunks(ROW).enumerate() {
                    self.line(&format!("[{}..{}]", row * ROW, row * ROW + values.len()), values);
                }
            }
            _ => self.line("", &self.values(node, offset)),
        }
    }
}
