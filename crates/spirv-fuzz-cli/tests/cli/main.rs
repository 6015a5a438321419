//! The `spirv-fuzz` binary, run as users run it.

mod arguments;
#[cfg(unix)]
mod campaigns;
mod extending;
mod folder;
mod forms;
mod fuzzing;
mod generating;
mod layering;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod reducing;
mod reductions;
mod replaying;
mod running;
#[cfg(unix)]
mod shrinking;
#[cfg(unix)]
mod slips;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod validation;
