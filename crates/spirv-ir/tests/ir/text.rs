use std::path::Path;
use std::process::Command;

use spirv_ir::{Module, Names, Version};

use crate::fixtures;

const LITERALS: &str = r#"; Version: 1.5
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpName %int "a \"quoted\" \\ naïve; name"
    OpDecorate %big FPFastMathMode NotNaN|NSZ
    %int = OpTypeInt 16 1
    %long = OpTypeInt 64 0
    %half = OpTypeFloat 16
    %float = OpTypeFloat 32
    %double = OpTypeFloat 64
    %image = OpTypeImage %float 2D 0 0 0 1 Rgba32f
    %minus = OpConstant %int -2
    %big = OpConstant %long 0xFFFFFFFF00000001
    %rounded = OpConstant %half 0.1
    %nan = OpConstant %float -0x1.8p+128
    %tiny = OpConstant %float 0x1p-149
    %large = OpConstant %double 1e300
    %sum = OpSpecConstantOp %int IAdd %minus %minus
    %part = OpSpecConstantOp %int CompositeExtract %minus 1 2"#;

/// An instruction of each set that `spirv-as` knows by name, and the words after the set's id.
const EXTENDED: &[(&str, &str, &[u32])] = &[
    ("GLSL.std.450", "Sqrt %1", &[31, 1]),
    ("OpenCL.std", "vloadn %1 %1 4", &[171, 1, 1, 4]),
    ("DebugInfo", "DebugTypeBasic %1 %1 Float", &[2, 1, 1, 4]),
    ("OpenCL.DebugInfo.100", "DebugTypeBasic %1 %1 Float", &[2, 1, 1, 3]),
    ("OpenCL.DebugInfo.100", "DebugTypeFunction FlagIsPublic|FlagFwdDecl %1", &[8, 19, 1]),
    ("OpenCL.DebugInfo.100", "DebugOperation BitPiece 8 16", &[30, 4, 8, 16]),
    ("NonSemantic.Shader.DebugInfo.101", "DebugTypeVectorIdEXT %1 %1", &[109, 1, 1]),
    ("NonSemantic.Graph.DebugInfo.1", "DebugGraph %1 %1", &[1, 1, 1]),
    ("NonSemantic.ClspvReflection.5", "ArgumentInfo %1", &[2, 1]),
    ("NonSemantic.VkspReflection.1", "StopCounter %1", &[3, 1]),
    ("SPV_AMD_gcn_shader", "TimeAMD", &[3]),
    ("SPV_AMD_shader_ballot", "MbcntAMD %1", &[4, 1]),
    ("SPV_AMD_shader_explicit_vertex_parameter", "InterpolateAtVertexAMD %1 %1", &[1, 1, 1]),
    ("SPV_AMD_shader_trinary_minmax", "FMin3AMD %1 %1 %1", &[1, 1, 1, 1]),
    ("TOSA.001000.1", "ARGMAX %1 %1 %1", &[0, 1, 1, 1]),
    ("Arm.MotionEngine.100", "RAW_SAD %1 %1 %1 %1 %1 %1 %1 %1", &[2, 1, 1, 1, 1, 1, 1, 1, 1]),
    ("Arm.ExperimentalMLOperations.1", "CALL 7 %1", &[0, 7, 1]),
];

fn extended(set: &str, instruction: &str) -> String {
    format!("%2 = OpExtInstImport \"{set}\"\n%1 = OpTypeVoid\n%3 = OpExtInst %1 %2 {instruction}")
}

#[test]
fn extended_instructions_are_read_by_name() {
    for (set, instruction, words) in EXTENDED {
        let module = Module::assemble(&extended(set, instruction)).unwrap();
        assert!(module.to_words().ends_with(words), "{set}: {module:?}");
        assert_eq!(Module::assemble(&module.disassemble()).unwrap().to_words(), module.to_words());
    }
    let reflection = include_str!("../../../../fixtures/faults/reflection_names.spvasm");
    assert_eq!(Module::assemble(reflection).unwrap().verify(), Ok(()));
}

#[test]
#[ignore = "needs spirv-as"]
fn extended_instructions_are_read_as_the_khronos_assembler_does() {
    for (set, instruction, _) in EXTENDED {
        let text = extended(set, instruction);
        let theirs = khronos("spirv-as", &["--preserve-numeric-ids"], text.as_bytes());
        assert_eq!(Module::assemble(&text).unwrap().to_bytes()[20..], theirs[20..], "{text}");
    }
}

fn khronos(tool: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let program = Path::new(&std::env::var_os("SPIRV_TOOLS_BIN").unwrap_or_default()).join(tool);
    let output =
        Command::new(program).args(arguments).arg(file.path()).args(["-o", "-"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn disassembly_assembles_to_the_same_bytes() {
    let literals = Module::assemble(LITERALS).unwrap().to_bytes();
    for bytes in fixtures().into_iter().map(|fixture| fixture.1).chain([literals]) {
        let module = Module::from_bytes(&bytes).unwrap();
        assert_eq!(Module::assemble(&module.disassemble()).unwrap().to_bytes(), bytes);
    }
}

#[test]
fn friendly_names_stay_distinct() {
    for (path, bytes) in fixtures() {
        let module = Module::from_bytes(&bytes).unwrap();
        let (again, _) = Module::assemble_with(
            &module.disassemble_with(&Names::friendly(&module)),
            module.version(),
        )
        .unwrap();
        assert_eq!((again.verify(), again.size()), (Ok(()), module.size()), "{path:?}");
    }
}

#[test]
fn numbers_are_kept_and_names_fill_the_gaps() {
    let (module, names) = Module::assemble_with(
        "%a = OpTypeVoid\n%2 = OpTypeBool\n%b = OpTypeInt 32 0",
        Version(1, 1),
    )
    .unwrap();
    assert_eq!([names.id("a"), names.id("b")].map(|id| id.unwrap().0), [1, 3]);
    assert_eq!((module.version(), module.bound()), (Version(1, 1), 4));
}

#[test]
fn errors_name_the_line() {
    let error = |text: &str| {
        Module::assemble(&format!("OpCapability Shader\n{text}")).unwrap_err().to_string()
    };
    assert!(error("OpFrobnicate").starts_with("line 2: opcode `OpFrobnicate` is not supported"));
    assert!(error("OpCapability Shady").starts_with("line 2: Capability `Shady` is not supported"));
    assert_eq!(error("OpTypeVoid"), "line 2: OpTypeVoid needs a result id");
    assert_eq!(
        error("%a = OpTypeInt 32"),
        "line 2: OpTypeInt lacks an operand of kind LiteralInteger"
    );
    assert_eq!(error("%a = OpTypeBool\n%a = OpTypeVoid"), "line 3: %1 is defined twice");
    assert_eq!(error("OpName %a \"open"), "line 2: a string is not closed");
    assert!(error("%4000000000 = OpTypeVoid").contains("id limit"));
}

#[test]
fn every_line_ending_gives_the_same_result() {
    let text = "; SPIR-V\n; Version: 1.5\n\nOpCapability Shader ; why\n%a = OpTypeVoid\n";
    let words = Module::assemble(text).unwrap().to_words();
    for ending in ["\n", "\r\n", "\r"] {
        let assemble = |text: &str| Module::assemble(&text.replace('\n', ending));
        assert_eq!(assemble(text).unwrap().to_words(), words, "{ending:?}");
        let broken = format!("{text}%s = OpString \"two\nlines\"\nOpFrobnicate");
        assert_eq!(assemble(&broken).unwrap_err().line, 8, "{ending:?}");
    }
}

#[test]
#[ignore = "needs spirv-as and spirv-dis"]
fn agrees_with_the_khronos_tools() {
    for (path, bytes) in fixtures() {
        let ours = Module::from_bytes(&bytes).unwrap().disassemble();
        assert_eq!(
            khronos("spirv-as", &["--preserve-numeric-ids"], ours.as_bytes())[20..],
            bytes[20..],
            "{path:?}"
        );
        let theirs = String::from_utf8(khronos("spirv-dis", &["--raw-id"], &bytes)).unwrap();
        assert_eq!(Module::assemble(&theirs).unwrap().to_bytes(), bytes, "{path:?}");
        let friendly = khronos("spirv-dis", &[], &bytes);
        let assembled =
            Module::assemble(std::str::from_utf8(&friendly).unwrap()).unwrap().to_bytes();
        assert_eq!(
            assembled[20..],
            khronos("spirv-as", &["--preserve-numeric-ids"], &friendly)[20..],
            "{path:?}"
        );
    }
    assert_eq!(
        Module::assemble(LITERALS).unwrap().to_bytes()[20..],
        khronos("spirv-as", &[], LITERALS.as_bytes())[20..]
    );
}
