//! Rewrites of arithmetic.

pending! {
    AddBitInstructionSynonym
    InvertComparisonOperator
    SwapCommutableOperands
    ReplaceAddSubMulWithCarryingExtended
    ReplaceLinearAlgebraInstruction
}
