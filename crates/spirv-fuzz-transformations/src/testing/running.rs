//! Cases that the interpreter runs before and after each step.

use spirv_fuzz_proto::steps::AssumeLearnedFacts;
use spirv_fuzz_proto::{FactLearned, ValueRange};
use spirv_interp::interface::{Inputs, Outputs};
use spirv_interp::{Limits, Program};

use super::{Case, source};
use crate::learning::module_hash;

/// Four invocations. Each has its `%index`, the integers `%x` and `%y` from the edges of their range,
/// a `%seven` from a buffer, and `%out` to store an integer through.
const SHADER: &str = "
    OpEntryPoint GLCompute %main \"main\" %built_in
    OpExecutionMode %main LocalSize 4 1 1
    OpDecorate %built_in BuiltIn LocalInvocationIndex
    OpDecorate %row ArrayStride 4
    OpDecorate %rows ArrayStride 16
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    %row = OpTypeArray %int %uint_4
    %rows = OpTypeArray %row %uint_4
    %Data = OpTypeStruct %rows
    %data = OpVariable %ptr_StorageBuffer_Data StorageBuffer
    %built_in = OpVariable %ptr_Input_uint Input
    GLOBALS
    %entry = OpLabel
    VARIABLES
    %index = OpLoad %uint %built_in
    %at_x = OpAccessChain %ptr_StorageBuffer_int %data %int_0 %int_0 %index
    %at_y = OpAccessChain %ptr_StorageBuffer_int %data %int_0 %int_1 %index
    %at_seven = OpAccessChain %ptr_StorageBuffer_int %data %int_0 %int_2 %index
    %out = OpAccessChain %ptr_StorageBuffer_int %data %int_0 %int_3 %index
    %x = OpLoad %int %at_x
    %y = OpLoad %int %at_y
    %seven = OpLoad %int %at_seven
    BODY
    OpReturn";

const INPUTS: &str = "
    version = 1
    workgroups = [1, 1, 1]
    [[buffer]]
    binding = 0
    values = { 0 = [[5, -7, 2147483647, -2147483648], [-1, 123456789, 70000, 3], [7, 7, 7, 7], [0, 0, 0, 0]] }";

/// Adds up `%x` as often as `%index` says, in a loop that is tested at the top.
pub(crate) const WHILE: &str = "OpBranch %header
    %header = OpLabel
    %i = OpPhi %uint %uint_0 %entry %next %latch
    %sum = OpPhi %int %y %entry %more %latch
    %goes_on = OpULessThan %bool %i %index
    OpLoopMerge %merge %latch None
    OpBranchConditional %goes_on %body %merge
    %body = OpLabel
    %more = OpIAdd %int %sum %x
    OpBranch %latch
    %latch = OpLabel
    %next = OpIAdd %uint %i %uint_1
    OpBranch %header
    %merge = OpLabel
    OpStore %out %sum";

/// A loop of one block.
pub(crate) const DO_WHILE: &str = "OpBranch %header
    %header = OpLabel
    %i = OpPhi %uint %uint_0 %entry %next %header
    %sum = OpPhi %int %y %entry %more %header
    %more = OpIAdd %int %sum %x
    %next = OpIAdd %uint %i %uint_1
    %ends = OpUGreaterThan %bool %next %index
    OpLoopMerge %merge %header None
    OpBranchConditional %ends %merge %header
    %merge = OpLabel
    %last = OpPhi %int %more %header
    OpStore %out %last";

/// A selection from `%top` to `%merge`.
pub(crate) const IF_ELSE: &str = "OpBranch %top
    %top = OpLabel
    %is_less = OpSLessThan %bool %x %y
    OpSelectionMerge %merge None
    OpBranchConditional %is_less %then %else
    %then = OpLabel
    %product = OpIMul %int %x %y
    OpBranch %merge
    %else = OpLabel
    OpBranch %merge
    %merge = OpLabel
    %joined = OpPhi %int %product %then %x %else
    OpBranch %end
    %end = OpLabel
    OpStore %out %joined";

impl Case {
    /// [`SHADER`] with a body. Its Function variables go where they must.
    #[track_caller]
    pub(crate) fn running(globals: &str, body: &str) -> Case {
        let (variables, body): (Vec<&str>, Vec<&str>) =
            body.lines().partition(|line| line.contains("OpVariable"));
        let text = SHADER
            .replace("GLOBALS", globals)
            .replace("VARIABLES", &variables.join("\n"))
            .replace("BODY", &body.join("\n"));
        let case = Case::whole(&source::complete(&text, "", ""));
        Case { expected: Some(case.outputs()), ..case }
    }

    /// [`Self::running`] for one line that computes `%r`.
    #[track_caller]
    pub(crate) fn computing(globals: &str, line: &str) -> Case {
        Case::running(globals, &format!("{line}\nOpStore %out %r"))
    }

    #[track_caller]
    pub(super) fn outputs(&self) -> Outputs {
        let module = &self.state.ir;
        let setup = Inputs::parse(INPUTS).unwrap().resolve(module).unwrap();
        let outputs = Program::new(module, &setup)
            .and_then(|program| program.run(&setup, &Limits::default()));
        outputs.unwrap_or_else(|error| panic!("{error}\n{}", self.listing()))
    }

    /// The step that assumes ranges for some values. Those with just one value are uniform.
    pub(crate) fn assumption(&self, ranges: &[(&str, u64, u64)]) -> AssumeLearnedFacts {
        let range = |&(name, low, high): &(&str, u64, u64)| ValueRange {
            value_id: self.id(name),
            low,
            high,
        };
        let range: Vec<ValueRange> = ranges.iter().map(range).collect();
        let constants = range.iter().filter(|range| range.low == range.high);
        let uniform_id = constants.map(|range| range.value_id).collect();
        let module_hash = module_hash(&self.state.ir);
        let facts = FactLearned { module_hash, range, uniform_id, ..FactLearned::default() };
        AssumeLearnedFacts { facts: Some(facts) }
    }

    /// With what is true of `%index` and `%seven`.
    pub(crate) fn learned(mut self) -> Case {
        self.step(self.assumption(&[("index", 0, 3), ("seven", 7, 7)]));
        self
    }
}
