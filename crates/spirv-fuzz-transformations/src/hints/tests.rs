//! A module that the tests of several hints use.

use crate::testing::Case;

pub(super) fn selection() -> Case {
    Case::new(
        "%entry = OpLabel
         %inside = OpCopyObject %bool %true
         OpSelectionMerge %merge None
         OpBranchConditional %true %then %merge
         %then = OpLabel
         OpBranch %merge
         %merge = OpLabel
         OpReturn",
    )
}
