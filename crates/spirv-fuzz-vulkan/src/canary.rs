//! A shader whose result shows that a device runs shaders at all.
//!
//! Mesa's drivers can compile for a GPU that is not there. They then have no memory, or take work and do
//! nothing, which would look like a wrong result for every shader.

use spirv_interp::interface::{Setup, Slot};
use spirv_ir::Module;

use crate::Outcome;

const TEXT: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%block = OpTypeStruct %uint
%to_block = OpTypePointer Uniform %block
%to_uint = OpTypePointer Uniform %uint
%buffer = OpVariable %to_block Uniform
%main = OpFunction %void None %signature
%entry = OpLabel
%place = OpAccessChain %to_uint %buffer %zero
OpStore %place %one
OpReturn
OpFunctionEnd"#;

pub(crate) fn case() -> (Module, Setup) {
    let mut setup = Setup::default();
    setup.workgroups = [1; 3];
    setup.buffers.insert(Slot::default(), vec![0; 4]);
    (Module::assemble(TEXT).expect("the shader is well formed"), setup)
}

pub(crate) fn has_run(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Finished(outputs) if outputs.to_raw() == 1_u32.to_le_bytes())
}
