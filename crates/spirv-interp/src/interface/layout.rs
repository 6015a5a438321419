//! Where the scalars of a buffer or push constant block lie.

use spirv_ir::spirv::{Capability, Decoration, Op};
use spirv_ir::{Id, Type};

use super::addresses::pointer_members;
use super::constants::{Constants, literal};
use super::error::{Result, unsupported};
use super::{ScalarKind, ScalarType};

/// The largest buffer or image.
pub(super) const MAX_BYTES: usize = 16 << 20;
/// Types share parts, so a small module can declare a huge tree.
const MAX_NODES: u32 = 1 << 16;
pub(super) const MAX_DEPTH: u32 = 64;

/// The explicit layout of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout(pub(super) Node);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Scalar(ScalarType),
    List(List),
    Struct(Vec<Member>),
}

/// A vector, a matrix or an array. A row-major matrix is a list of columns like any other: its
/// columns start a scalar apart, and their components lie a row apart.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct List {
    pub kind: ListKind,
    pub element: Box<Node>,
    /// `None` for a runtime array.
    pub count: Option<usize>,
    pub stride: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ListKind {
    Vector,
    Matrix,
    Array,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    /// Unique in its struct: the index stands in for a name that is missing or taken.
    pub name: String,
    pub offset: usize,
    pub node: Node,
    /// If it holds addresses, the number of the buffer that they get.
    pub points_to: Option<u32>,
}

/// A scalar in a block.
pub(super) struct Leaf<'a> {
    pub path: &'a [u32],
    pub offset: usize,
    pub scalar: ScalarType,
    pub in_matrix: bool,
    pub points_to: Option<u32>,
}

/// What the scalars of a member share.
#[derive(Clone, Copy, Default)]
struct Within {
    matrix: bool,
    points_to: Option<u32>,
}

impl Layout {
    pub(super) fn new(constants: &Constants<'_>, ty: Id) -> Result<Layout> {
        if constants.module.summary(ty).depth > MAX_DEPTH {
            return unsupported("a block that is nested too deeply");
        }
        Builder::new(constants).node(ty, MatrixOrder::default()).map(Layout)
    }

    /// What a pointer type points to: an array of its pointees if it can step over them.
    pub(super) fn behind(constants: &Constants<'_>, pointer: Id) -> Result<Layout> {
        let pointee = constants.module.pointer(pointer).map_or(Id::NONE, |(_, pointee)| pointee);
        let Layout(node) = Layout::new(constants, pointee)?;
        match literal(constants.module, pointer, Decoration::ArrayStride)
            .map(|stride| stride as usize)
        {
            Some(stride) if stride >= node.size(1).max(1) && node.size(1) == node.size(0) => {
                Ok(Layout(list(ListKind::Array, None, stride, node)))
            }
            _ => Ok(Layout(node)),
        }
    }

    /// The fewest bytes that hold the block, with nothing in its runtime array.
    pub fn size(&self) -> usize {
        self.0.size(0)
    }

    /// The offset and type of each scalar that lies in a buffer of `length` bytes.
    pub fn scalars(&self, length: usize) -> Vec<(usize, ScalarType)> {
        let mut scalars = Vec::new();
        self.0.visit(0, length, &mut |leaf| scalars.push((leaf.offset, leaf.scalar)));
        scalars
    }

    /// A path as a shader would write it, such as `lights[2].colour[0]`.
    pub(super) fn name(&self, path: &[u32]) -> String {
        let mut node = &self.0;
        let mut name = String::new();
        for &index in path {
            match node {
                Node::Struct(members) => {
                    let member = &members[index as usize];
                    name += if name.is_empty() { "" } else { "." };
                    name.extend(member.name.escape_debug());
                    node = &member.node;
                }
                Node::List(list) => {
                    name += &format!("[{index}]");
                    node = &list.element;
                }
                Node::Scalar(_) => break,
            }
        }
        name
    }
}

impl List {
    /// The number of elements when the list starts at `offset` in a buffer of `length` bytes.
    pub(super) fn count_in(&self, offset: usize, length: usize) -> usize {
        self.count.unwrap_or(length.saturating_sub(offset) / self.stride)
    }
}

impl Node {
    /// The size when a runtime array has `elements`.
    pub(super) fn size(&self, elements: usize) -> usize {
        match self {
            Node::Scalar(scalar) => scalar.bytes,
            Node::List(List { count: None, stride, .. }) => stride.saturating_mul(elements),
            Node::List(List { count: Some(count), stride, element, .. }) => {
                stride.saturating_mul(count - 1).saturating_add(element.size(0))
            }
            Node::Struct(members) => {
                let ends = members.iter().map(|m| m.offset.saturating_add(m.node.size(elements)));
                ends.max().unwrap_or(0)
            }
        }
    }

    /// The bytes that are not padding.
    fn payload(&self) -> usize {
        match self {
            Node::Scalar(scalar) => scalar.bytes,
            Node::List(list) => list.count.unwrap_or(0).saturating_mul(list.element.payload()),
            Node::Struct(members) => members.iter().map(|member| member.node.payload()).sum(),
        }
    }

    /// The length of the shortest array of fixed length.
    pub(super) fn shortest_array(&self) -> Option<usize> {
        match self {
            Node::Scalar(_) => None,
            Node::List(list) => {
                let own = list.count.filter(|_| list.kind == ListKind::Array);
                own.into_iter().chain(list.element.shortest_array()).min()
            }
            Node::Struct(members) => members.iter().filter_map(|m| m.node.shortest_array()).min(),
        }
    }

    /// Visits the scalars that lie in a buffer of `length` bytes.
    pub(super) fn visit(&self, offset: usize, length: usize, visit: &mut dyn FnMut(Leaf<'_>)) {
        self.walk(offset, length, Within::default(), &mut Vec::new(), visit);
    }

    fn walk(
        &self,
        offset: usize,
        length: usize,
        within: Within,
        path: &mut Vec<u32>,
        visit: &mut dyn FnMut(Leaf<'_>),
    ) {
        match self {
            &Node::Scalar(scalar) if offset + scalar.bytes <= length => {
                visit(Leaf {
                    path,
                    offset,
                    scalar,
                    in_matrix: within.matrix,
                    points_to: within.points_to,
                });
            }
            Node::Scalar(_) => {}
            Node::List(list) => {
                let within =
                    Within { matrix: within.matrix || list.kind == ListKind::Matrix, ..within };
                for index in 0..list.count_in(offset, length) {
                    path.push(index as u32);
                    list.element.walk(offset + index * list.stride, length, within, path, visit);
                    path.pop();
                }
            }
            Node::Struct(members) => {
                for (index, member) in (0..).zip(members) {
                    path.push(index);
                    let within = Within { matrix: false, points_to: member.points_to };
                    member.node.walk(offset + member.offset, length, within, path, visit);
                    path.pop();
                }
            }
        }
    }
}

/// What a member's decorations say about the matrices in it.
#[derive(Clone, Copy, Default)]
struct MatrixOrder {
    stride: Option<u32>,
    row_major: bool,
}

struct Builder<'a> {
    constants: &'a Constants<'a>,
    nodes: u32,
    pointers: Vec<(Id, u32, Id)>,
}

impl<'a> Builder<'a> {
    fn new(constants: &'a Constants<'a>) -> Builder<'a> {
        let has_addresses =
            constants.module.has_capability(Capability::PhysicalStorageBufferAddresses);
        let pointers = if has_addresses { pointer_members(constants.module) } else { Vec::new() };
        Builder { constants, nodes: 0, pointers }
    }

    fn node(&mut self, ty: Id, order: MatrixOrder) -> Result<Node> {
        let module = self.constants.module;
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return unsupported("a block with too many members");
        }
        let node = match module.ty(ty) {
            Type::Vector(component, count) => {
                let element = self.node(component, order)?;
                list(ListKind::Vector, Some(count), element.size(0), element)
            }
            Type::Matrix(column, count) => self.matrix(column, count, order)?,
            Type::Array(element, length) => {
                self.array(ty, element, Some(self.constants.count(length)?), order)?
            }
            Type::RuntimeArray(element) => self.array(ty, element, None, order)?,
            Type::Struct(members) => self.structure(ty, members)?,
            Type::Pointer(..) => Node::Scalar(ScalarType { kind: ScalarKind::Uint, bytes: 8 }),
            _ => {
                match ScalarType::of(module, ty).filter(|scalar| scalar.kind != ScalarKind::Bool) {
                    Some(scalar) => Node::Scalar(scalar),
                    None => return unsupported(format!("the type {ty} in a block")),
                }
            }
        };
        if node.size(1) > MAX_BYTES {
            return unsupported(format!("a block of more than {} MiB", MAX_BYTES >> 20));
        }
        if node.payload() > node.size(0) {
            return unsupported(format!("the type {ty}, whose parts overlap"));
        }
        Ok(node)
    }

    fn matrix(&mut self, column: Id, count: u32, order: MatrixOrder) -> Result<Node> {
        let (Node::List(mut column), Some(stride)) = (self.node(column, order)?, order.stride)
        else {
            return unsupported("a matrix without a MatrixStride");
        };
        let mut stride = stride as usize;
        if order.row_major {
            std::mem::swap(&mut stride, &mut column.stride);
        }
        Ok(list(ListKind::Matrix, Some(count), stride, Node::List(column)))
    }

    fn array(&mut self, ty: Id, of: Id, count: Option<u32>, order: MatrixOrder) -> Result<Node> {
        let element = self.node(of, order)?;
        match literal(self.constants.module, ty, Decoration::ArrayStride) {
            Some(stride) if stride as usize >= element.size(1).max(1) => {
                Ok(list(ListKind::Array, count, stride as usize, element))
            }
            _ => unsupported(format!("the array {ty}, whose ArrayStride is missing or too small")),
        }
    }

    fn structure(&mut self, ty: Id, types: &[Id]) -> Result<Node> {
        let module = self.constants.module;
        let mut members: Vec<Member> = Vec::new();
        let has_names = module.annotations(ty).any(|inst| module.op(inst) == Op::MemberName);
        for ((index, &member), layout) in (0..).zip(types).zip(module.member_layouts(ty)) {
            let Some(offset) = layout.offset else {
                return unsupported(format!("the struct {ty}, which lacks an Offset"));
            };
            let order =
                MatrixOrder { stride: layout.matrix_stride, row_major: layout.is_row_major };
            let name = has_names.then(|| module.member_name(ty, index)).flatten().filter(|name| {
                name.starts_with(|first: char| !first.is_ascii_digit())
                    && members.iter().all(|other| other.name != *name)
            });
            let name = name.unwrap_or_else(|| index.to_string());
            let points_to = self
                .pointers
                .iter()
                .position(|found| (found.0, found.1) == (ty, index))
                .map(|number| number as u32);
            members.push(Member {
                name,
                offset: offset as usize,
                node: self.node(member, order)?,
                points_to,
            });
        }
        Ok(Node::Struct(members))
    }
}

fn list(kind: ListKind, count: Option<u32>, stride: usize, element: Node) -> Node {
    let count = count.map(|count| count.max(1) as usize);
    Node::List(List { kind, element: Box::new(element), count, stride })
}
