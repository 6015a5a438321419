//! A shader that applies one instruction, to one case in each workgroup.

use std::collections::BTreeSet;

use spirv_ir::{Module, Version};

/// An operand or result. Each has a buffer of its own, an array of its scalars.
pub(super) struct Port {
    /// Such as `f32x3x2`.
    ty: String,
    /// The scalar in the buffer, where a boolean is a `u32`.
    pub stored: String,
    pub is_bool: bool,
    pub by_pointer: bool,
    rows: usize,
    columns: usize,
}

impl Port {
    pub(super) fn new(text: &str) -> Port {
        let ty = text.trim_start_matches('*');
        let mut parts = ty.split('x');
        let scalar = parts.next().unwrap();
        let [rows, columns] =
            [0; 2].map(|_| parts.next().map_or(1, |count| count.parse().unwrap()));
        let stored = if scalar == "b" { "u32" } else { scalar }.into();
        Port {
            ty: ty.into(),
            stored,
            is_bool: scalar == "b",
            by_pointer: ty != text,
            rows,
            columns,
        }
    }

    pub(super) fn scalars(&self) -> usize {
        self.rows * self.columns
    }

    pub(super) fn scalar_bytes(&self) -> usize {
        self.stored[1..].parse::<usize>().unwrap() / 8
    }
}

#[derive(Default)]
struct Text {
    capabilities: BTreeSet<&'static str>,
    decorations: String,
    declarations: Vec<String>,
    body: Vec<String>,
}

impl Text {
    fn declare(&mut self, name: &str, instruction: String) -> String {
        let line = format!("%{name} = {instruction}");
        if !self.declarations.contains(&line) {
            self.declarations.push(line);
        }
        format!("%{name}")
    }

    fn compute(&mut self, instruction: String) -> String {
        let name = format!("%v{}", self.body.len());
        self.body.push(format!("{name} = {instruction}"));
        name
    }

    fn ty(&mut self, name: &str) -> String {
        self.capabilities.extend(match name {
            "u8" | "i8" => &["Int8", "StorageBuffer8BitAccess"][..],
            "u16" | "i16" => &["Int16", "StorageBuffer16BitAccess"],
            "f16" => &["Float16", "StorageBuffer16BitAccess"],
            "u64" | "i64" => &["Int64"],
            "f64" => &["Float64"],
            _ => &[],
        });
        let instruction = match (name.rsplit_once('x'), name.split_at(1)) {
            (Some((part, count)), _) if part.contains('x') => {
                format!("OpTypeMatrix {} {count}", self.ty(part))
            }
            (Some((part, count)), _) => format!("OpTypeVector {} {count}", self.ty(part)),
            (_, ("b", _)) => "OpTypeBool".into(),
            (_, ("f", width)) => format!("OpTypeFloat {width}"),
            (_, (sign, width)) => format!("OpTypeInt {width} {}", u8::from(sign == "i")),
        };
        self.declare(name, instruction)
    }

    fn constant(&mut self, value: usize) -> String {
        self.declare(&format!("c{value}"), format!("OpConstant %u32 {value}"))
    }

    /// Declares a port's buffer, and gives a pointer to each of the current case's scalars.
    fn pointers(&mut self, binding: usize, port: &Port) -> Vec<String> {
        let scalar = self.ty(&port.stored);
        let array =
            self.declare(&format!("array{binding}"), format!("OpTypeRuntimeArray {scalar}"));
        let block = self.declare(&format!("block{binding}"), format!("OpTypeStruct {array}"));
        let pointer = self
            .declare(&format!("to_block{binding}"), format!("OpTypePointer StorageBuffer {block}"));
        let buffer = self
            .declare(&format!("buffer{binding}"), format!("OpVariable {pointer} StorageBuffer"));
        let pointer = self.declare(
            &format!("to_{}", port.stored),
            format!("OpTypePointer StorageBuffer {scalar}"),
        );
        self.decorations += &format!(
            "OpDecorate {array} ArrayStride {}\nOpDecorate {block} Block\nOpMemberDecorate {block} 0 Offset 0
             OpDecorate {buffer} DescriptorSet 0\nOpDecorate {buffer} Binding {binding}\n",
            port.scalar_bytes()
        );
        let count = self.constant(port.scalars());
        let first = self.compute(format!("OpIMul %u32 %case {count}"));
        let pointers = (0..port.scalars()).map(|index| {
            let index = self.constant(index);
            let index = self.compute(format!("OpIAdd %u32 {first} {index}"));
            self.compute(format!("OpAccessChain {pointer} {buffer} %c0 {index}"))
        });
        pointers.collect()
    }

    fn load(&mut self, binding: usize, port: &Port) -> String {
        let ty = self.ty(&port.ty);
        let mut parts = self.pointers(binding, port);
        for part in &mut parts {
            *part = self.compute(format!("OpLoad %{} {part}", port.stored));
            if port.is_bool {
                *part = self.compute(format!("OpINotEqual %b {part} %c0"));
            }
        }
        if port.columns > 1 {
            let column = |rows: &[String]| {
                format!("OpCompositeConstruct %{}x{} {}", port.stored, port.rows, rows.join(" "))
            };
            parts = parts.chunks(port.rows).map(|rows| self.compute(column(rows))).collect();
        }
        if port.rows == 1 {
            parts.concat()
        } else {
            self.compute(format!("OpCompositeConstruct {ty} {}", parts.join(" ")))
        }
    }

    fn store(&mut self, binding: usize, port: &Port, value: &str) {
        for (index, pointer) in self.pointers(binding, port).into_iter().enumerate() {
            let column =
                if port.columns > 1 { (index / port.rows).to_string() } else { String::new() };
            let scalar = match port {
                Port { is_bool: true, .. } => {
                    self.compute(format!("OpSelect %u32 {value} %c1 %c0"))
                }
                Port { rows: 1, .. } => value.into(),
                _ => self.compute(format!(
                    "OpCompositeExtract %{} {value} {column} {}",
                    port.stored,
                    index % port.rows
                )),
            };
            self.body.push(format!("OpStore {pointer} {scalar}"));
        }
    }
}

/// The results take the first bindings, and the operands the rest.
pub(super) fn shader(name: &str, results: &[Port], operands: &[Port]) -> Module {
    let mut text = Text::default();
    text.ty("u32x3");
    text.constant(0);
    text.constant(1);
    let loaded: Vec<String> =
        (results.len()..).zip(operands).map(|(at, port)| text.load(at, port)).collect();
    let types: Vec<String> = results.iter().map(|port| text.ty(&port.ty)).collect();
    let apply = |ty: &str| match name.starts_with("Op") {
        true => format!("{name} {ty} {}", loaded.join(" ")),
        false => format!("OpExtInst {ty} %glsl {name} {}", loaded.join(" ")),
    };
    let values = match results {
        [_] => vec![text.compute(apply(&types[0]))],
        [_, Port { by_pointer: true, .. }] => {
            let pointer = text.declare("to_second", format!("OpTypePointer Private {}", types[1]));
            text.declare("second", format!("OpVariable {pointer} Private"));
            vec![
                text.compute(apply(&types[0]) + " %second"),
                text.compute(format!("OpLoad {} %second", types[1])),
            ]
        }
        _ => {
            let pair = text.declare("pair", format!("OpTypeStruct {}", types.join(" ")));
            let pair = text.compute(apply(&pair));
            [0, 1]
                .map(|at| text.compute(format!("OpCompositeExtract {} {pair} {at}", types[at])))
                .into()
        }
    };
    (0..).zip(results).zip(values).for_each(|((at, port), value)| text.store(at, port, &value));

    let capabilities: String =
        text.capabilities.iter().map(|name| format!("OpCapability {name}\n")).collect();
    let decorations = text.decorations;
    let declarations = text.declarations.join("\n");
    let body = text.body.join("\n");
    let source = format!(
        "OpCapability Shader
         {capabilities}OpExtension \"SPV_KHR_8bit_storage\"
         %glsl = OpExtInstImport \"GLSL.std.450\"
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\" %group
         OpExecutionMode %main LocalSize 1 1 1
         OpDecorate %group BuiltIn WorkgroupId
         {decorations}{declarations}
         %to_group = OpTypePointer Input %u32x3
         %group = OpVariable %to_group Input
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         %main = OpFunction %void None %signature
         %entry = OpLabel
         %ids = OpLoad %u32x3 %group
         %case = OpCompositeExtract %u32 %ids 0
         {body}
         OpReturn
         OpFunctionEnd"
    );
    let module = Module::assemble_with(&source, Version(1, 3)).unwrap().0;
    module.verify().unwrap();
    module
}
