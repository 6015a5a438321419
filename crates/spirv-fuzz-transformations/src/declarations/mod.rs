//! New types, constants and variables, which nothing uses yet.

pending! {
    AddTypeBoolean
    AddTypeInt
    AddTypeFloat
    AddTypeVector
    AddTypeMatrix
    AddTypeArray
    AddTypeStruct
    AddTypePointer
    AddTypeFunction
    AddConstantBoolean
    AddConstantScalar
    AddConstantComposite
    AddConstantNull
    AddSpecConstantOp
    AddGlobalUndef
    AddGlobalVariable
    AddLocalVariable
}
