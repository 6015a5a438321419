//! Tests of the interpreter through its public interface.

mod addresses;
mod fixtures;
mod images;
mod limits;
mod masks;
mod observer;
mod semantics;
mod shader;
mod stability;
mod subgroups;
mod undefined;
mod verdicts;
