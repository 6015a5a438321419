//! Blocks and the edges between them.

mod split_block;

pending! {
    MergeBlocks
    MoveBlockDown
    AddLoopPreheader
    PermutePhiOperands
    SwapConditionalBranchOperands
    AddDeadBlock
    AddDeadBreak
    AddDeadContinue
    ReplaceBranchFromDeadBlockWithExit
    ReplaceOpphiIdFromDeadPredecessor
}
