//! Runs SPIR-V shaders in software and detects undefined behaviour.

pub mod interface;
