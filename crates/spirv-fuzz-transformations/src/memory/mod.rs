//! Pointers, loads, stores and copies.

pending! {
    AccessChain
    Load
    Store
    AddCopyMemory
    MutatePointer
    PushIdThroughVariable
    ToggleAccessChainInstruction
    ReplaceCopyMemoryWithLoadStore
    ReplaceLoadStoreWithCopyMemory
    ReplaceCopyObjectWithStoreLoad
    SwapFunctionVariables
}
