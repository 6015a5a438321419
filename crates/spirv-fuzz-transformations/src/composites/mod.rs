//! Composites and vectors.

pending! {
    CompositeConstruct
    CompositeExtract
    CompositeInsert
    VectorShuffle
    MakeVectorOperationDynamic
    WrapVectorSynonym
    ExpandVectorReduction
    AddImageSampleUnusedComponents
}
