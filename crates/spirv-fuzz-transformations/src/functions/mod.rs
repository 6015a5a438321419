//! Outlining, inlining and returns.

pending! {
    OutlineFunction
    InlineFunction
    MergeFunctionReturns
    SwapTwoFunctions
    AddEarlyTerminatorWrapper
    WrapEarlyTerminatorInFunction
}
