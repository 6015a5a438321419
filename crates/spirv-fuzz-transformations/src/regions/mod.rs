//! Selections around and between regions of blocks.

pending! {
    FlattenConditionalBranch
    ReplaceOpselectWithConditionalBranch
    DuplicateRegionWithSelection
    WrapRegionInSelection
}
