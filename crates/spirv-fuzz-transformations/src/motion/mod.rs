//! Moving instructions.

pending! {
    MoveInstructionDown
    PropagateInstructionUp
    PropagateInstructionDown
}
