//! Synonyms, irrelevant ids and obfuscated constants.

pending! {
    AddSynonym
    AddOpphiSynonym
    AddLoopToCreateIntConstantSynonym
    EquationInstruction
    ReplaceIdWithSynonym
    ReplaceIrrelevantId
    ReplaceBooleanConstantWithConstantBinary
    ReplaceConstantWithUniform
    ComputeDataSynonymFactClosure
    RecordSynonymousConstants
}
