//! Control flow for tests, with slots for code.

use crate::testing::Case;

/// Adds code to a text. Each part is `place: line; line`, and goes at the start of the block with
/// that label, after any phis; the place `top` is before the first block.
pub(crate) fn fill(text: &str, parts: &[&str]) -> Case {
    let mut lines: Vec<&str> = text.split(['\n', ';']).map(str::trim).collect();
    for part in parts {
        let (place, code) = part.split_once(':').unwrap();
        let label = format!("%{place} = OpLabel");
        let start = lines.iter().position(|line| *line == label).map_or(0, |at| at + 1);
        assert!(start > 0 || place == "top");
        let at = start + lines[start..].iter().take_while(|line| line.contains("OpPhi")).count();
        lines.splice(at..at, code.split(';').map(str::trim));
    }
    let text = lines.join("\n").replace("Version", "; Version");
    Case::fragment(&format!("; needs %true %false %int_1 %int_2\n{text}"))
}

pub(crate) const LINE: &str = "
    %entry = OpLabel; OpBranch %next
    %next = OpLabel; OpReturn";

pub(crate) const DIAMOND: &str = "
    %entry = OpLabel; OpSelectionMerge %merge None; OpBranchConditional %true %then %else
    %then = OpLabel; OpBranch %merge
    %else = OpLabel; OpBranch %merge
    %merge = OpLabel; OpReturn";

/// A selection without an else, whose arm has two blocks.
pub(crate) const TRIANGLE: &str = "
    %entry = OpLabel; OpSelectionMerge %merge None; OpBranchConditional %true %then %merge
    %then = OpLabel; OpBranch %more
    %more = OpLabel; OpBranch %merge
    %merge = OpLabel; OpReturn";

/// A do-while loop whose body and continue construct have two blocks each.
pub(crate) const LOOP: &str = "
    %entry = OpLabel; OpBranch %header
    %header = OpLabel; OpLoopMerge %merge %continue None; OpBranch %body
    %body = OpLabel; OpBranch %more
    %more = OpLabel; OpBranchConditional %true %merge %continue
    %continue = OpLabel; OpBranch %latch
    %latch = OpLabel; OpBranch %header
    %merge = OpLabel; OpReturn";

/// A loop that always breaks, so that its continue construct is unreachable.
pub(crate) fn broken_loop() -> String {
    LOOP.replace("OpBranchConditional %true %merge %continue", "OpBranch %merge")
}

pub(crate) const MAXIMAL_RECONVERGENCE: &str = "top: OpExtension \"SPV_KHR_maximal_reconvergence\";
    OpExecutionMode %main MaximallyReconvergesKHR";

/// `%a` and `%b` are buffers of a float, a matrix and a runtime array.
pub(crate) const BUFFERS: &str = "top: OpCapability VariablePointersStorageBuffer;
    OpDecorate %block Block; OpDecorate %floats ArrayStride 4;
    OpMemberDecorate %block 0 Offset 0; OpMemberDecorate %block 1 Offset 16;
    OpMemberDecorate %block 1 ColMajor; OpMemberDecorate %block 1 MatrixStride 8;
    OpMemberDecorate %block 2 Offset 32;
    %matrix = OpTypeMatrix %v2float 2; %floats = OpTypeRuntimeArray %float;
    %block = OpTypeStruct %float %matrix %floats; %cell = OpTypePointer StorageBuffer %float;
    %a = OpVariable %ptr_StorageBuffer_block StorageBuffer;
    %b = OpVariable %ptr_StorageBuffer_block StorageBuffer";
