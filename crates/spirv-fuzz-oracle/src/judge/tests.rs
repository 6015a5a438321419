use std::time::Duration;

use spirv_interp::interface::{Inputs, Tolerance};

use super::*;
use crate::Exit;

const STORES_SEVEN: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%zero = OpConstant %uint 0
%seven = OpConstant %uint 7
%undefined = OpUndef %uint
%block = OpTypeStruct %uint
%p_block = OpTypePointer Uniform %block
%p_word = OpTypePointer Uniform %uint
%data = OpVariable %p_block Uniform
%main = OpFunction %void None %fn
%entry = OpLabel
%word = OpAccessChain %p_word %data %zero
OpStore %word %seven
OpReturn
OpFunctionEnd"#;

fn storing(value: &str) -> Module {
    Module::assemble(&STORES_SEVEN.replace("%word %seven", &format!("%word %{value}"))).unwrap()
}

fn step(tool: &str, exit: Exit, log: &str) -> StepRun {
    let name = tool.to_owned();
    let tool = tool.to_owned();
    StepRun {
        name,
        tool,
        reads_source: false,
        limits: Vec::new(),
        depth: None,
        exit,
        log: log.to_owned(),
    }
}

/// The verdict on a shader that stores `value`, in a few words.
fn check(value: &str, steps: Vec<StepRun>, product: Product) -> String {
    let module = storing(value);
    let setup = Inputs::parse("version = 1\nworkgroups = [1, 1, 1]").unwrap().resolve(&module);
    let expected = Expectation::new(module, Ok(setup.unwrap()), Tolerance::default());
    match judge(&expected, &Observation { input: None, steps, artifacts: Vec::new(), product }) {
        Verdict::Checked => "checked".to_owned(),
        Verdict::Compiled(_) => "compiled".to_owned(),
        Verdict::Unsupported(_) | Verdict::Undecided(_) => "none".to_owned(),
        Verdict::Fails(failure) => format!("{} of {}", failure.signature.symptom, failure.tool),
    }
}

#[test]
fn exits() {
    let second = Duration::from_secs(1);
    let assertion = "cache: out of memory, evicting\ncc: a.c:1: f: Assertion `x' failed.";
    let table = [
        (Exit::Success, "", "compiled"),
        (Exit::Success, "// assert that this cannot fail", "compiled"),
        (Exit::Success, "a.c:3:5: runtime error: signed integer overflow", "crash of cc"),
        (Exit::Signal(6), assertion, "crash of cc"),
        (Exit::Signal(9), assertion, "crash of cc"),
        (Exit::Signal(11), "cache: out of memory, evicting", "crash of cc"),
        (Exit::Code(139), "", "crash of cc"),
        (Exit::Code(-1_073_741_819), "", "crash of cc"),
        (Exit::DriverExited(1), "", "crash of cc"),
        (Exit::DeviceLost, "", "crash of cc"),
        (Exit::Code(1), "error: bad memory operand", "rejection of cc"),
        (Exit::Code(1), "note: out of memory is handled\nerror: bad", "rejection of cc"),
        (Exit::Code(255), "", "rejection of cc"),
        (Exit::Refused("VK_ERROR_UNKNOWN".into()), "", "rejection of cc"),
        (Exit::TimedOut(second), "", "hang of cc"),
        (Exit::RanTooLong(second), "", "hang of cc"),
        (Exit::Signal(9), "", "none"),
        (Exit::Code(137), "Killed", "none"),
        (Exit::Code(127), "sh: cc: not found", "none"),
        (Exit::Signal(6), "memory allocation of 8589934592 bytes failed\nnote: run with", "none"),
        (
            Exit::Signal(6),
            "terminate called after throwing an instance of 'std::bad_alloc'",
            "none",
        ),
        (Exit::Code(134), "cc: out of memory\nAborted", "none"),
        (Exit::Code(1), "cp: error writing 'output.spv': No space left on device", "none"),
        (Exit::Refused("VK_ERROR_OUT_OF_HOST_MEMORY".into()), "", "none"),
        (Exit::NotRun("no such feature".into()), "", "none"),
    ];
    for (exit, log, verdict) in table {
        let steps = vec![step("cc", exit.clone(), log)];
        assert_eq!(
            check("seven", steps, Product::Nothing(String::new())),
            verdict,
            "{exit}: {log}"
        );
    }
}

#[test]
fn products() {
    let module = |value: &str| Product::Module(storing(value).to_bytes());
    let table = [
        ("seven", module("seven"), "checked"),
        ("seven", module("zero"), "wrong result of cc"),
        ("seven", module("undefined"), "wrong result of cc"),
        ("undefined", module("zero"), "compiled"),
        ("seven", Product::Invalid("error: bad".into()), "invalid output of cc"),
        ("seven", Product::Invalid("Index may not have a negative value".into()), "none"),
        ("seven", Product::Unvalidated("it crashed".into()), "none"),
    ];
    for (value, product, verdict) in table {
        assert_eq!(check(value, vec![step("cc", Exit::Success, "")], product), verdict);
    }
}

#[test]
fn a_driver_that_does_not_finish_an_undefined_shader_is_not_blamed() {
    let steps = vec![step("driver", Exit::DeviceLost, "")];
    assert_eq!(check("undefined", steps, Product::Nothing(String::new())), "none");
}

#[test]
fn source_that_its_reader_rejects_is_the_fault_of_its_writer() {
    let table = [
        (Exit::Code(2), "ERROR: 'x' : undeclared identifier", "invalid output of writer"),
        (Exit::Code(2), "ERROR: this is Not Implemented", "compiled"),
        (Exit::Signal(11), "not implemented", "crash of reader"),
    ];
    for (exit, log, verdict) in table {
        let limits = vec!["not implemented".to_owned()];
        let reader = StepRun { reads_source: true, limits, ..step("reader", exit, log) };
        let steps = vec![step("writer", Exit::Success, ""), reader];
        assert_eq!(check("seven", steps, Product::Nothing(String::new())), verdict);
    }
}

/// It stores 7 after so many trips of an empty loop.
fn counting(trips: u32) -> Module {
    let declarations = format!(
        "%bool = OpTypeBool\n%one = OpConstant %uint 1\n%trips = OpConstant %uint {trips}\n%block = "
    );
    let body = "OpBranch %loop
        %loop = OpLabel
        %i = OpPhi %uint %zero %entry %next %loop
        %next = OpIAdd %uint %i %one
        %more = OpULessThan %bool %next %trips
        OpLoopMerge %end %loop None
        OpBranchConditional %more %loop %end
        %end = OpLabel
        %word = ";
    let text = STORES_SEVEN.replace("%block = ", &declarations).replace("%word = ", body);
    Module::assemble(&text).unwrap()
}

fn expecting_seven() -> Expectation {
    let module = storing("seven");
    let setup = Inputs::parse("version = 1\nworkgroups = [1, 1, 1]").unwrap().resolve(&module);
    Expectation::new(module, Ok(setup.unwrap()), Tolerance::default())
}

#[test]
fn an_output_may_run_longer_the_longer_its_input_does() {
    let expected = expecting_seven();
    let output = counting(4_000_000);
    let verdict = |input: &Module| judge_module(&expected, Some(input), &output);
    assert!(verdict(expected.module()).failure().unwrap().log.contains("still running"));
    assert!(matches!(verdict(&counting(200_000)), Verdict::Checked));
}

#[test]
fn an_output_of_no_known_input_keeps_to_the_limit_of_the_original() {
    let output = counting(4_000_000);
    let verdict = |steps| judge_module(&expecting_seven().with_steps(steps), None, &output);
    assert!(verdict(1_000_000).failure().unwrap().log.contains("still running"));
    assert!(matches!(verdict(100_000_000), Verdict::Checked));
}
