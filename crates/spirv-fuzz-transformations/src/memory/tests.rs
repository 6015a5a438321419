//! Modules that the tests of several kinds share.

use crate::testing::Case;

/// Declarations, and then a body whose block `%dead` is dead and whose block `%live` is not.
pub(crate) fn shader(declarations: &str, start: &str) -> Case {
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

pub(crate) const DEAD: &str = "dead/Branch";
pub(crate) const LIVE: &str = "live/Return";

/// A storage buffer `%buffer` of an int and a runtime array.
pub(crate) const BUFFER: &str = "
    OpDecorate %ints ArrayStride 4
    OpMemberDecorate %block 0 Offset 0
    OpMemberDecorate %block 1 Offset 4
    OpDecorate %block Block
    %ints = OpTypeRuntimeArray %int
    %block = OpTypeStruct %int %ints
    %buffer = OpVariable %ptr_StorageBuffer_block StorageBuffer";

/// A `BufferBlock` `%buffer` of an int.
pub(crate) const OLD_BUFFER: &str = "
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %block BufferBlock
    %block = OpTypeStruct %int
    %buffer = OpVariable %ptr_Uniform_block Uniform";

/// A storage buffer `%buffer` of a `%short`, which is only for storage.
pub(crate) const SHORT_BUFFER: &str = "
    OpCapability StorageBuffer16BitAccess
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %block Block
    %short = OpTypeInt 16 1
    %block = OpTypeStruct %short
    %buffer = OpVariable %ptr_StorageBuffer_block StorageBuffer";

/// A Private array `%table` of four ints, and a specialization constant `%any`.
pub(crate) const TABLE: &str = "
    %four = OpTypeArray %int %int_4
    %any = OpSpecConstant %int 0
    %table = OpVariable %ptr_Private_four Private";

/// A pointer `%address` made from a number.
pub(crate) fn device_address(uses: &str) -> Case {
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
pub(crate) fn helper(control: &str) -> Case {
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
pub(crate) const DEBUG_INFO: &str = "
    %debug = OpExtInstImport \"OpenCL.DebugInfo.100\"
    %name = OpString \"x\"
    %source = OpExtInst %void %debug DebugSource %name
    %unit = OpExtInst %void %debug DebugCompilationUnit 1 4 %source GLSL
    %basic = OpExtInst %void %debug DebugTypeBasic %name %uint_32 4
    %described = OpExtInst %void %debug DebugLocalVariable %name %basic %source 1 1 %unit 4
    %expression = OpExtInst %void %debug DebugExpression";

/// A ray-tracing stage with a hit attribute `%hit` and a shader record `%record`, whose member is
/// `%field`.
pub(crate) fn ray_stage(model: &str) -> Case {
    shader(
        &format!(
            "; Version: 1.4
             OpCapability RayTracingKHR
             OpExtension \"SPV_KHR_ray_tracing\"
             OpEntryPoint {model} %main \"main\" %hit %record
             OpMemberDecorate %block 0 Offset 0
             OpDecorate %block Block
             %block = OpTypeStruct %int
             %hit = OpVariable %ptr_HitAttributeKHR_int HitAttributeKHR
             %record = OpVariable %ptr_ShaderRecordBufferKHR_block ShaderRecordBufferKHR"
        ),
        "%field = OpAccessChain %ptr_ShaderRecordBufferKHR_int %record %int_0
         %old = OpLoad %int %hit",
    )
}

/// `%read` and `%written` point to element 2 of an input array and of an output array.
pub(crate) fn arrayed_interface(model: &str) -> Case {
    shader(
        &format!(
            "OpCapability Tessellation
             OpEntryPoint {model} %main \"main\" %in %out
             %three = OpTypeArray %int %int_3
             %in = OpVariable %ptr_Input_three Input
             %out = OpVariable %ptr_Output_three Output"
        ),
        "%read = OpAccessChain %ptr_Input_int %in %int_2
         %written = OpAccessChain %ptr_Output_int %out %int_2",
    )
}

/// A pointer `%texel` into an image.
pub(crate) fn texel() -> Case {
    shader(
        "; needs %int_4 %int_2048
         %image = OpTypeImage %int 2D 0 0 0 2 R32i
         %origin = OpConstantNull %v2int
         %bound = OpVariable %ptr_UniformConstant_image UniformConstant",
        "%texel = OpImageTexelPointer %ptr_Image_int %bound %origin %int_0",
    )
}

/// A kernel that passes its variable `%local` to `%helper`, which has `%parameter` and a block
/// `%body`. `%packed` is a variable whose second member is not aligned.
pub(crate) fn kernel(declarations: &str, code: &str) -> Case {
    Case::new(&format!(
        "OpCapability Kernel
         OpCapability Addresses
         OpCapability Int8
         OpMemoryModel Physical32 OpenCL
         OpEntryPoint Kernel %main \"main\"
         OpDecorate %pair CPacked
         {declarations}
         ; needs %uint_0
         %byte = OpTypeInt 8 0
         %pair = OpTypeStruct %byte %uint
         %takes = OpTypeFunction %void %ptr_Function_uint
         %entry = OpLabel
         %local = OpVariable %ptr_Function_uint Function
         %packed = OpVariable %ptr_Function_pair Function
         %call = OpFunctionCall %void %helper %local
         {code}
         OpReturn
         %helper = OpFunction %void None %takes
         %parameter = OpFunctionParameter %ptr_Function_uint
         %body = OpLabel
         OpReturn
         OpFunctionEnd"
    ))
}

/// `%row` may be out of bounds, and `%inside` is not. Both point to a vector.
pub(crate) const ROWS: [&str; 2] = [
    "%four = OpTypeArray %v2int %int_4
     %any = OpSpecConstant %int 0
     %table = OpVariable %ptr_Private_four Private",
    "%row = OpAccessChain %ptr_Private_v2int %table %any
     %inside = OpAccessChain %ptr_Private_v2int %table %int_3",
];

/// `%helper` is given a null `%parameter`, from which its block `%body` derives `%same`.
pub(crate) fn null_argument() -> Case {
    Case::new(
        "OpCapability VariablePointersStorageBuffer
         %null = OpConstantNull %ptr_StorageBuffer_int
         %takes = OpTypeFunction %void %ptr_StorageBuffer_int
         %entry = OpLabel
         %call = OpFunctionCall %void %helper %null
         OpReturn
         %helper = OpFunction %void None %takes
         %parameter = OpFunctionParameter %ptr_StorageBuffer_int
         %body = OpLabel
         %same = OpAccessChain %ptr_StorageBuffer_int %parameter
         OpReturn
         OpFunctionEnd",
    )
}

/// The calls of ray tracing, each with the class of the `%data` that it passes.
pub(crate) const RAY_CALLS: [(&str, &str); 2] = [
    ("CallableDataKHR", "OpExecuteCallableKHR %uint_0 %data"),
    (
        "RayPayloadKHR",
        "OpTraceRayKHR %scene %uint_0 %uint_0 %uint_0 %uint_0 %uint_0 %ray %float_0 %ray %float_1 %data",
    ),
];

/// A ray generation shader that declares what one of the [`RAY_CALLS`] needs.
pub(crate) fn ray_call(class: &str, code: &str) -> Case {
    shader(
        &format!(
            "; Version: 1.4
             OpCapability RayTracingKHR
             OpExtension \"SPV_KHR_ray_tracing\"
             OpEntryPoint RayGenerationKHR %main \"main\" %data %bound
             %structure = OpTypeAccelerationStructureKHR
             %ray = OpConstantNull %v3float
             %bound = OpVariable %ptr_UniformConstant_structure UniformConstant
             %data = OpVariable %ptr_{class}_int {class}"
        ),
        &format!("%scene = OpLoad %structure %bound\n{code}"),
    )
}

/// `%source` is an untyped pointer to an int, and `%target` a variable.
pub(crate) fn untyped_pointer(uses: &str) -> Case {
    shader(
        &format!(
            "OpCapability UntypedPointersKHR
             OpExtension \"SPV_KHR_untyped_pointers\"
             {BUFFER}
             %untyped = OpTypeUntypedPointerKHR StorageBuffer"
        ),
        &format!(
            "%target = OpVariable %ptr_Function_int Function
             %source = OpUntypedAccessChainKHR %untyped %block %buffer %int_0
             {uses}"
        ),
    )
}
