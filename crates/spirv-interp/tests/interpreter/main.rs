//! Tests of the interpreter through its public interface.

mod fixtures;
