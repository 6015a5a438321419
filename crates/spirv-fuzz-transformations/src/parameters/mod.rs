//! Function parameters.

pending! {
    AddParameter
    PermuteFunctionParameters
    ReplaceParameterWithGlobal
    ReplaceParamsWithStruct
}
