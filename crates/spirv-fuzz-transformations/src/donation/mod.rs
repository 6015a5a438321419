//! Donated functions, and calls.

pending! {
    AddFunction
    FunctionCall
}
