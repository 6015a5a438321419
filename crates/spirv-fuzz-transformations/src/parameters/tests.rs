//! The module that the tests of all four kinds start from.

use crate::testing::Case;

/// `%main` calls `%helper(int %a, float %b)`, as `%call`.
pub(super) const CALL: &str = "
    %takes = OpTypeFunction %int %int %float
    %entry = OpLabel
    %local = OpVariable %ptr_Function_int Function %int_0
    %call = OpFunctionCall %int %helper %int_1 %float_2
    OpReturn
    %helper = OpFunction %int None %takes
    %a = OpFunctionParameter %int
    %b = OpFunctionParameter %float
    %body = OpLabel
    %own = OpVariable %ptr_Function_int Function
    OpReturnValue %a
    OpFunctionEnd";

/// [`CALL`] after some declarations.
pub(super) fn call(declarations: &str) -> Case {
    Case::new(&format!("{declarations}\n{CALL}"))
}

pub(super) const EXPORTED: &str = "
    OpCapability Linkage
    OpDecorate %helper LinkageAttributes \"helper\" Export";
