//! Tests of the interpreter through its public interface.

mod fixtures;
mod images;
mod limits;
mod observer;
mod semantics;
mod shader;
mod stability;
mod subgroups;
mod undefined;
