//! The calls into Vulkan.
//!
//! Every `unsafe` block here is a Vulkan call, and rests on the same grounds: handles come from the
//! device that they are used with, a [`scope::Scope`] keeps them alive until the queue is idle,
//! and [`support`] has checked the pipeline against the device. The tests hold this to the validation
//! layer. No check can make a shader safe, which is why the worker is a process of its own.
//!
//! Each file uses only those before it in this order: `adapter`, `loader`, `limits`, `support`, `state`,
//! `logical`, `scope`, `memory`, `layout`, `graphics`, `compile`, `resources`, `execute`, `session`.

mod adapter;
mod compile;
mod execute;
mod graphics;
mod layout;
mod limits;
mod loader;
mod logical;
mod memory;
mod resources;
mod scope;
mod session;
mod state;
mod support;

pub(crate) use loader::Loader;
pub(crate) use session::Session;
