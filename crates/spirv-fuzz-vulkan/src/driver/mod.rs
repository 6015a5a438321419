//! The calls into Vulkan. They run only in the worker.
//!
//! Every `unsafe` block here is a Vulkan call, and rests on the same grounds: handles come from the
//! device that they are used with, a [`scope::Scope`] keeps them alive until the queue is idle,
//! and [`support`] has checked the plan against the device. The tests hold this to the validation
//! layer. No check can make a shader safe, which is why the worker is a process of its own.

mod adapter;
mod descriptors;
mod execute;
mod memory;
mod pipeline;
mod scope;
mod support;

pub(crate) use adapter::{Adapter, Loader};
