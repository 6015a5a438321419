//! Compiles and runs shaders on a Vulkan driver, which is loaded at run time.
//!
//! A driver under test may crash or hang, so it lives in a worker process. A [`Runner`] reuses
//! its worker between shaders and starts another when it is lost. By default the worker is the
//! current executable, which must therefore call [`serve_if_worker`] first.
//!
//! ```no_run
//! use spirv_fuzz_vulkan::{Options, Outcome, Runner};
//! use spirv_interp::interface::Inputs;
//!
//! spirv_fuzz_vulkan::serve_if_worker();
//! let module = spirv_ir::Module::from_bytes(&std::fs::read("shader.spv")?)?;
//! module.verify()?;
//! let setup = Inputs::default().resolve(&module)?;
//! match Runner::new(Options::default())?.run(&module, &setup)? {
//!     Outcome::Finished(outputs) => println!("{} bytes", outputs.to_raw().len()),
//!     other => println!("{other}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amber;
mod canary;
mod capture;
#[allow(unsafe_code, reason = "Vulkan is a C interface")]
mod driver;
#[cfg(unix)]
#[allow(unsafe_code, reason = "it handles signals")]
mod fault;
mod options;
mod outcome;
mod pipeline;
mod plan;
mod process;
mod protocol;
mod requirements;
mod runner;
mod shader;
mod task;
#[allow(unsafe_code, reason = "the worker sets its own limits and exits without clean-up")]
mod worker;

pub use amber::{amber_script, amber_script_for};
pub use options::{Options, WorkerCommand};
pub use outcome::{Device, Error, Outcome};
pub use runner::{Runner, devices, perform_in_process};
pub use task::{Depth, PipelineState, Task};
pub use worker::{WORKER_ARGUMENT, serve, serve_if_worker};
