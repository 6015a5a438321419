//! Small shaders from a few lines of assembly.
//!
//! Constants declare themselves: `%u_7` is the unsigned 7, `%i_m2` the signed -2, `%f_0p5` the
//! float 0.5. `%id` numbers the invocations from 0, and `%out` points to word `%id` of a buffer of
//! 64 zeros, `%data`. A fragment shader has a 4 by 2 target, `%x` and `%y`, and no colour output
//! unless it declares one.

use std::collections::BTreeSet;

use spirv_interp::interface::{Inputs, Outputs, Setup, Slot};
use spirv_interp::{Error, Limits, Program, UndefinedKind};
use spirv_ir::{Id, Module, Names, Version};

const CAPABILITIES: &str = "Shader Int8 Int16 Int64 Float16 Float64 ImageQuery DerivativeControl
    StorageBuffer16BitAccess VariablePointers GroupNonUniformVote GroupNonUniformBallot
    GroupNonUniformArithmetic GroupNonUniformShuffle GroupNonUniformShuffleRelative
    GroupNonUniformClustered GroupNonUniformQuad DemoteToHelperInvocation DotProduct
    DotProductInputAll DotProductInput4x8BitPacked ShaderNonUniform ShaderClockKHR";

const TYPES: &str = "
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %bool = OpTypeBool
    %true = OpConstantTrue %bool
    %false = OpConstantFalse %bool
    %uint = OpTypeInt 32 0
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %uvec2 = OpTypeVector %uint 2
    %uvec3 = OpTypeVector %uint 3
    %uvec4 = OpTypeVector %uint 4
    %ivec2 = OpTypeVector %int 2
    %vec2 = OpTypeVector %float 2
    %vec3 = OpTypeVector %float 3
    %vec4 = OpTypeVector %float 4
    %undef = OpUndef %uint
    %words = OpTypeRuntimeArray %uint
    %block = OpTypeStruct %words
    %buffer_block = OpTypePointer StorageBuffer %block
    %buffer_uint = OpTypePointer StorageBuffer %uint
    %function_uint = OpTypePointer Function %uint
    %data = OpVariable %buffer_block StorageBuffer";

/// A stage's execution model, its execution mode, the built-in that it reads with its type, and
/// the code that makes `%id` of it.
type Stage = [&'static str; 5];

const COMPUTE: Stage = [
    "GLCompute",
    "OpExecutionMode %main LocalSize 4 1 1",
    "GlobalInvocationId",
    "%uvec3",
    "%id = OpCompositeExtract %uint %place 0",
];

const FRAGMENT: Stage = [
    "Fragment",
    "OpExecutionMode %main OriginUpperLeft",
    "FragCoord",
    "%vec4",
    "%x = OpCompositeExtract %float %place 0
     %y = OpCompositeExtract %float %place 1
     %column = OpConvertFToU %uint %x
     %row = OpConvertFToU %uint %y
     %row_start = OpIMul %uint %row %u_4
     %id = OpIAdd %uint %row_start %column",
];

const VERTEX: Stage = ["Vertex", "", "VertexIndex", "%uint", "%id = OpCopyObject %uint %place"];

pub(crate) struct Shader {
    pub module: Module,
    pub setup: Setup,
    names: Names,
}

/// One workgroup of four. `text` is `globals --- body`, or just a body, and may go on with
/// `--- functions`. Decorations stand among the globals, and variables at the start of the body.
pub(crate) fn compute(text: &str) -> Shader {
    Shader::new(COMPUTE, text)
}

/// One workgroup of 4 by 2, whose quads are squares. `%id` is the local index.
pub(crate) fn compute_in_quads(text: &str) -> Shader {
    let modes =
        "OpExecutionMode %main LocalSize 4 2 1 \n OpExecutionMode %main DerivativeGroupQuadsKHR";
    Shader::new(["GLCompute", modes, "LocalInvocationIndex", "%uint", VERTEX[4]], text)
}

pub(crate) fn fragment(text: &str) -> Shader {
    Shader::new(FRAGMENT, text)
}

pub(crate) fn vertex(text: &str) -> Shader {
    Shader::new(VERTEX, text)
}

fn constants(text: &str) -> String {
    let declare = |name: &str| {
        let (kind, number) = name.strip_prefix('%')?.split_once('_')?;
        let types = [("u", "%uint"), ("i", "%int"), ("f", "%float")];
        let (_, ty) = types.into_iter().find(|entry| entry.0 == kind)?;
        Some(format!("{name} = OpConstant {ty} {}\n", number.replace('m', "-").replace('p', ".")))
    };
    text.split_whitespace().collect::<BTreeSet<_>>().into_iter().filter_map(declare).collect()
}

/// The lines that have `word` in them, and the others.
fn split_lines(text: &str, word: &str) -> [String; 2] {
    [true, false].map(|wanted| {
        text.lines().filter(|line| line.contains(word) == wanted).collect::<Vec<_>>().join("\n")
    })
}

impl Shader {
    fn new([model, mode, built_in, ty, numbering]: Stage, text: &str) -> Shader {
        let parts: Vec<&str> = text.split("---").collect();
        let (globals, body, functions) = match parts[..] {
            [body] => ("", body, ""),
            _ => (parts[0], parts[1], parts.get(2).copied().unwrap_or("")),
        };
        let [decorations, globals] = split_lines(globals, "Decorate");
        let [variables, body] = split_lines(body, "OpVariable");
        let [listed, _] = split_lines(&globals, "OpVariable");
        let listed: Vec<&str> = listed.lines().filter_map(|line| line.split('=').next()).collect();
        let listed = listed.join(" ");
        let capabilities: String =
            CAPABILITIES.split_whitespace().map(|name| format!("OpCapability {name}\n")).collect();
        let constants = constants(&format!("{text} {numbering} %u_0"));
        let source = format!(
            "{capabilities}
            %glsl = OpExtInstImport \"GLSL.std.450\"
            OpMemoryModel Logical GLSL450
            OpEntryPoint {model} %main \"main\" %data %input {listed}
            {mode}
            OpDecorate %input BuiltIn {built_in}
            OpDecorate %words ArrayStride 4
            OpDecorate %buffer_uint ArrayStride 4
            OpDecorate %block Block
            OpMemberDecorate %block 0 Offset 0
            OpDecorate %data DescriptorSet 0
            OpDecorate %data Binding 0
            {decorations}
            {TYPES}
            %input_pointer = OpTypePointer Input {ty}
            %input = OpVariable %input_pointer Input
            {constants}
            {globals}
            %main = OpFunction %void None %signature
            %entry = OpLabel
            {variables}
            %place = OpLoad {ty} %input
            {numbering}
            %out = OpAccessChain %buffer_uint %data %u_0 %id
            {body}
            OpReturn
            OpFunctionEnd
            {functions}"
        );
        let (module, names) = Module::assemble_with(&source, Version(1, 6)).unwrap();
        module.verify().unwrap();
        let mut setup = Inputs::default().resolve(&module).unwrap();
        setup.buffers.insert(Slot::default(), vec![0; 256]);
        setup.workgroups = [1; 3];
        setup.target_size = [4, 2];
        Shader { module, setup, names }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Setup)) -> Shader {
        change(&mut self.setup);
        self
    }

    pub(crate) fn id(&self, name: &str) -> Id {
        self.names.id(name).unwrap()
    }

    pub(crate) fn program(&self) -> Program {
        Program::new(&self.module, &self.setup).unwrap()
    }

    pub(crate) fn run(&self) -> Result<Outputs, Error> {
        self.program().run(&self.setup, &Limits::default().with_steps(100_000))
    }

    /// The first words of the buffer after a run.
    #[track_caller]
    pub(crate) fn words<const N: usize>(&self) -> [u32; N] {
        words(&self.run().unwrap())
    }

    #[track_caller]
    pub(crate) fn floats<const N: usize>(&self) -> [f32; N] {
        self.words().map(f32::from_bits)
    }

    /// `None` if the run ends well.
    #[track_caller]
    pub(crate) fn undefined(&self) -> Option<UndefinedKind> {
        let error = self.run().err()?;
        Some(error.undefined_kind().unwrap_or_else(|| panic!("{error}")))
    }
}

pub(crate) fn words<const N: usize>(outputs: &Outputs) -> [u32; N] {
    let (words, _) = outputs.buffers[&Slot::default()].as_chunks();
    std::array::from_fn(|index| u32::from_le_bytes(words[index]))
}

pub(crate) fn bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub(crate) fn slot(binding: u32) -> Slot {
    Slot { binding, ..Slot::default() }
}

/// Stores the bits of the float `%result`.
pub(crate) const STORE_FLOAT: &str = "
    %bits = OpBitcast %uint %result
    OpStore %out %bits";

/// Runs `code` where `%id` is below `limit`.
pub(crate) fn below(limit: &str, code: &str) -> String {
    format!(
        "%is_below = OpULessThan %bool %id {limit}
        OpSelectionMerge %merge None
        OpBranchConditional %is_below %then %merge
        %then = OpLabel
        {code}
        OpBranch %merge
        %merge = OpLabel"
    )
}

/// Runs `code` with `%count` going from 0 to just below `limit`.
pub(crate) fn repeat(limit: &str, phis: &str, code: &str) -> String {
    format!(
        "OpBranch %header
        %header = OpLabel
        %count = OpPhi %uint %u_0 %entry %next %continue
        {phis}
        %goes_on = OpULessThan %bool %count {limit}
        OpLoopMerge %done %continue None
        OpBranchConditional %goes_on %loop %done
        %loop = OpLabel
        {code}
        OpBranch %continue
        %continue = OpLabel
        %next = OpIAdd %uint %count %u_1
        OpBranch %header
        %done = OpLabel"
    )
}
