//! Modules that the tests of several declarations use.

use crate::testing::Case;

/// Types that most declarations must treat with care, and then `more`.
pub(super) fn awkward_types(more: &str) -> Case {
    Case::new(&format!(
        "OpCapability StorageBuffer16BitAccess
         OpDecorate %block Block
         OpMemberDecorate %block 0 Offset 0
         OpMemberDecorate %built_ins 0 BuiltIn Position
         %short = OpTypeInt 16 1
         %sampler = OpTypeSampler
         %runtime = OpTypeRuntimeArray %int
         %block = OpTypeStruct %int
         %built_ins = OpTypeStruct %v4float
         %special = OpSpecConstant %int 2
         %specialized = OpTypeArray %int %special
         {more}"
    ))
}

pub(super) fn kernel() -> Case {
    Case::new(
        "OpCapability Kernel
         OpCapability Addresses
         OpCapability Vector16
         OpMemoryModel Physical32 OpenCL
         OpEntryPoint Kernel %main \"main\"
         %event = OpTypeEvent
         %pair = OpTypeStruct %uint %float
         %table = OpVariable %ptr_Workgroup_pair Workgroup
         ; needs %v2float %uint_1 %float_2 %ptr_Workgroup_float %ptr_Workgroup_uint",
    )
}
