//! Control masks, branch weights and precision decorations.

pending! {
    SetFunctionControl
    SetLoopControl
    SetSelectionControl
    SetMemoryOperandsMask
    AdjustBranchWeights
    AddNoContractionDecoration
    AddRelaxedDecoration
}
