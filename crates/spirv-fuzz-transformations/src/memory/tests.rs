//! Modules that the tests of several kinds share.

use crate::testing::Case;

/// Declarations, and then a body whose block `%dead` is dead and whose block `%live` is not.
pub fn shader(declarations: &str, start: &str) -> Case {
    let text = format!(
        "{declarations}
         %entry = OpLabel
         {start}
         OpSelectionMerge %live None
         OpBranchConditional %true %live %dead
         %dead = OpLabel
         OpBranch %live
         %live = OpLabel
         OpReturn"
    );
    Case::new(&text).dead("dead")
}

pub const DEAD: &str = "dead/Branch";
pub const LIVE: &str = "live/Return";

/// A storage buffer `%buffer` of an int and a runtime array.
pub const BUFFER: &str = "
    OpDecorate %ints ArrayStride 4
    OpMemberDecorate %block 0 Offset 0
    OpMemberDecorate %block 1 Offset 4
    OpDecorate %block Block
    %ints = OpTypeRuntimeArray %int
    %block = OpTypeStruct %int %ints
    %buffer = OpVariable %ptr_StorageBuffer_block StorageBuffer";

/// A `BufferBlock` `%buffer` of an int.
pub const OLD_BUFFER: &str = "
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %block BufferBlock
    %block = OpTypeStruct %int
    %buffer = OpVariable %ptr_Uniform_block Uniform";

/// A storage buffer `%buffer` of a `%short`, which is only for storage.
pub const SHORT_BUFFER: &str = "
    OpCapability StorageBuffer16BitAccess
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %block Block
    %short = OpTypeInt 16 1
    %block = OpTypeStruct %short
    %buffer = OpVariable %ptr_StorageBuffer_block StorageBuffer";

/// A Private array `%table` of four ints, and a specialization constant `%any`.
pub const TABLE: &str = "
    %four = OpTypeArray %int %int_4
    %any = OpSpecConstant %int 0
    %table = OpVariable %ptr_Private_four Private";

/// A pointer `%address` made from a number.
pub fn device_address(uses: &str) -> Case {
    shader(
        "; Version: 1.5
         OpCapability Shader
         OpCapability Int64
         OpCapability PhysicalStorageBufferAddresses
         OpMemoryModel PhysicalStorageBuffer64 GLSL450
         %ulong = OpTypeInt 64 0",
        &format!("%address = OpConvertUToPtr %ptr_PhysicalStorageBuffer_int %ulong_64\n{uses}"),
    )
}

/// `%main` calls `%helper`, which has this control mask, a variable `%local` and a block `%body`.
/// `%global` is a Private int.
pub fn helper(control: &str) -> Case {
    Case::new(&format!(
        "; needs %int_0
         %global = OpVariable %ptr_Private_int Private
         %entry = OpLabel
         %call = OpFunctionCall %void %helper
         OpReturn
         %helper = OpFunction %void {control} %fn
         %body = OpLabel
         %local = OpVariable %ptr_Function_int Function
         OpReturn
         OpFunctionEnd"
    ))
}

/// What a `DebugDeclare` of the set `%debug` needs: `%described` and `%expression`.
pub const DEBUG_INFO: &str = "
    %debug = OpExtInstImport \"OpenCL.DebugInfo.100\"
    %name = OpString \"x\"
    %source = OpExtInst %void %debug DebugSource %name
    %unit = OpExtInst %void %debug DebugCompilationUnit 1 4 %source GLSL
    %basic = OpExtInst %void %debug DebugTypeBasic %name %uint_32 4
    %described = OpExtInst %void %debug DebugLocalVariable %name %basic %source 1 1 %unit 4
    %expression = OpExtInst %void %debug DebugExpression";
