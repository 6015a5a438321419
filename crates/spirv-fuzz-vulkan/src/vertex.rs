//! The vertex shader that feeds a fragment shader.

use std::collections::BTreeSet;

use spirv_interp::interface::{Location, ScalarKind, ScalarType, StageScalar, StageVariable};
use spirv_ir::spirv::Decoration;
use spirv_ir::{Id, Module, Type, Version};

use crate::plan::Plan;

/// The clip positions of a triangle that covers the target.
const CORNERS: [[f32; 4]; 3] =
    [[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]];
/// From this index on, all vertices coincide, so their triangles cover nothing.
pub(crate) const FIRST_EMPTY_VERTEX: u32 = 3;

/// A shader with an output of the same type for each input of the fragment shader. It takes no
/// attributes: vertices 0, 1 and 2 give the first, third and second corner, in which order the
/// triangle faces the front.
pub(crate) fn vertex_shader(plan: &Plan<'_>) -> Module {
    let mut shader = Shader { fragment: plan.module, text: Text::default() };
    let uint = shader.scalar(ScalarKind::Uint, 4);
    let float = shader.scalar(ScalarKind::Float, 4);
    let vec4 = shader.declare("v4f32", format!("OpTypeVector {float} 4"));
    let out_vec4 = shader.pointer(&vec4);
    shader.declare("position", format!("OpVariable {out_vec4} Output"));
    let [zero, one] = [0, 1].map(|value| shader.constant(value));
    shader.text.body += &format!(
        "%vertex = OpLoad {uint} %index\n%is_0 = OpIEqual %bool %vertex {zero}\n%is_1 = OpIEqual %bool %vertex {one}\n"
    );
    let components = [0, 1, 2, 3]
        .map(|at| shader.word(CORNERS.map(|corner| corner[at].to_bits()), ScalarKind::Float));
    let position = shader.compute(format!("OpCompositeConstruct {vec4} {}", components.join(" ")));
    shader.text.body += &format!("OpStore %position {position}\n");
    for input in &plan.interface.inputs {
        shader.output(input, plan);
    }
    let Text { capabilities, interface, decorations, declarations, body, .. } = shader.text;
    let capabilities: String =
        capabilities.iter().map(|name| format!("OpCapability {name}\n")).collect();
    let text = format!(
        "OpCapability Shader\n{capabilities}OpMemoryModel Logical GLSL450
         OpEntryPoint Vertex %main \"main\" %index %position{interface}
         OpDecorate %index BuiltIn VertexIndex
         OpDecorate %position BuiltIn Position
         {decorations}%void = OpTypeVoid
         %bool = OpTypeBool
         %signature = OpTypeFunction %void
         {declarations}%in_uint = OpTypePointer Input {uint}
         %index = OpVariable %in_uint Input
         %main = OpFunction %void None %signature
         %entry = OpLabel
         {body}OpReturn
         OpFunctionEnd"
    );
    Module::assemble_with(&text, Version(1, 3)).expect("the generated text is well formed").0
}

#[derive(Default)]
struct Text {
    capabilities: BTreeSet<&'static str>,
    interface: String,
    decorations: String,
    declarations: String,
    declared: BTreeSet<String>,
    body: String,
    values: usize,
}

struct Shader<'a> {
    fragment: &'a Module,
    text: Text,
}

impl Shader<'_> {
    /// Declares something once, under a name that follows from what it is.
    fn declare(&mut self, name: &str, instruction: String) -> String {
        let name = format!("%{}", name.replace('%', ""));
        if self.text.declared.insert(name.clone()) {
            self.text.declarations += &format!("{name} = {instruction}\n");
        }
        name
    }

    fn compute(&mut self, instruction: String) -> String {
        self.text.values += 1;
        let name = format!("%value{}", self.text.values);
        self.text.body += &format!("{name} = {instruction}\n");
        name
    }

    fn scalar(&mut self, kind: ScalarKind, bytes: usize) -> String {
        let bits = bytes * 8;
        self.text.capabilities.extend(match (kind, bits) {
            (_, 16) => Some("StorageInputOutput16"),
            (ScalarKind::Float, 64) => Some("Float64"),
            (_, 64) => Some("Int64"),
            _ => None,
        });
        match kind {
            ScalarKind::Float => self.declare(&format!("f{bits}"), format!("OpTypeFloat {bits}")),
            ScalarKind::Int => self.declare(&format!("i{bits}"), format!("OpTypeInt {bits} 1")),
            _ => self.declare(&format!("u{bits}"), format!("OpTypeInt {bits} 0")),
        }
    }

    fn pointer(&mut self, pointee: &str) -> String {
        self.declare(&format!("out_{pointee}"), format!("OpTypePointer Output {pointee}"))
    }

    fn constant(&mut self, value: u32) -> String {
        self.declare(&format!("c{value}"), format!("OpConstant %u32 {value}"))
    }

    /// The word of the current vertex's corner.
    fn word(&mut self, corners: [u32; 3], kind: ScalarKind) -> String {
        let [first, second, third] = corners.map(|word| self.constant(word));
        let later = self.compute(format!("OpSelect %u32 %is_1 {third} {second}"));
        let word = self.compute(format!("OpSelect %u32 %is_0 {first} {later}"));
        let ty = self.scalar(kind, 4);
        if ty == "%u32" { word } else { self.compute(format!("OpBitcast {ty} {word}")) }
    }

    fn value(&mut self, scalar: &StageScalar, corners: &[Location; 3]) -> String {
        let ScalarType { kind, bytes, .. } = scalar.scalar;
        let ty = self.scalar(kind, bytes);
        let words = |at: usize| corners.map(|corner| corner[scalar.component + at]);
        if bytes == 8 {
            let [low, high] = [0, 1].map(|at| self.word(words(at), ScalarKind::Uint));
            let pair = self.declare("v2u32", "OpTypeVector %u32 2".into());
            let pair = self.compute(format!("OpCompositeConstruct {pair} {low} {high}"));
            return self.compute(format!("OpBitcast {ty} {pair}"));
        }
        let word = self.word(words(0), kind);
        match kind {
            _ if bytes == 4 => word,
            ScalarKind::Float => self.compute(format!("OpFConvert {ty} {word}")),
            ScalarKind::Int => self.compute(format!("OpSConvert {ty} {word}")),
            _ => self.compute(format!("OpUConvert {ty} {word}")),
        }
    }

    fn output(&mut self, input: &StageVariable, plan: &Plan<'_>) {
        let (_, pointee) = self.fragment.value_pointer(input.id).expect("an input is a pointer");
        let ty = self.mirror(pointee, &input.scalars, 0);
        let pointer = self.pointer(&ty);
        let variable =
            self.declare(&format!("output{}", input.id), format!("OpVariable {pointer} Output"));
        self.text.interface += &format!(" {variable}");
        self.copy_decorations(input.id, &variable);
        for scalar in &input.scalars {
            let value = self
                .value(scalar, plan.setup.varyings.get(&scalar.location).unwrap_or(&[[0; 4]; 3]));
            let ty = self.scalar(scalar.scalar.kind, scalar.scalar.bytes);
            let pointer = self.pointer(&ty);
            let path: Vec<String> = scalar.path.iter().map(|&index| self.constant(index)).collect();
            let place =
                self.compute(format!("OpAccessChain {pointer} {variable} {}", path.join(" ")));
            self.text.body += &format!("OpStore {place} {value}\n");
        }
    }

    /// A copy of the type that holds `scalars`, `depth` indexes into its variable.
    fn mirror(&mut self, ty: Id, scalars: &[StageScalar], depth: usize) -> String {
        if scalars[0].path.len() == depth {
            return self.scalar(scalars[0].scalar.kind, scalars[0].scalar.bytes);
        }
        let mut parts = Vec::new();
        for (index, part) in (0..).zip(scalars.chunk_by(|a, b| a.path[depth] == b.path[depth])) {
            parts.push(self.mirror(
                self.fragment.indexed_type(ty, index).unwrap_or(Id::NONE),
                part,
                depth + 1,
            ));
        }
        let (first, count) = (&parts[0], parts.len());
        match self.fragment.ty(ty) {
            Type::Vector(..) => {
                self.declare(&format!("v{count}{first}"), format!("OpTypeVector {first} {count}"))
            }
            Type::Matrix(..) => {
                self.declare(&format!("m{count}{first}"), format!("OpTypeMatrix {first} {count}"))
            }
            Type::Array(..) => {
                let length = self.constant(count as u32);
                self.declare(&format!("a{count}{first}"), format!("OpTypeArray {first} {length}"))
            }
            _ => {
                let name = format!("%s{}", ty.0);
                if !self.text.declared.contains(&name) {
                    self.copy_decorations(ty, &name);
                }
                self.declare(&name, format!("OpTypeStruct {}", parts.join(" ")))
            }
        }
    }

    fn copy_decorations(&mut self, from: Id, to: &str) {
        use Decoration::*;
        let mut found: Vec<_> = self.fragment.decorations(from).collect();
        found.retain(|found| {
            matches!(
                found.kind,
                Location | Component | Block | Flat | NoPerspective | RelaxedPrecision
            )
        });
        found.sort_unstable();
        for found in found {
            let operands: String = found.operands.iter().map(|word| format!(" {word}")).collect();
            self.text.decorations += &match found.member {
                Some(member) => {
                    format!("OpMemberDecorate {to} {member} {:?}{operands}\n", found.kind)
                }
                None => format!("OpDecorate {to} {:?}{operands}\n", found.kind),
            };
        }
    }
}
