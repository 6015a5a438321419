//! What goes into a run of a shader and what comes out, for any back end.
//!
//! An [`Inputs`] file and a module give a [`Setup`]. A back end turns that into [`Outputs`], which
//! the module's [`Interface`] prints and compares.

mod addresses;
mod compare;
mod constants;
mod data;
mod entry;
mod error;
mod file;
mod fit;
mod formats;
mod generate;
mod layout;
mod locations;
mod mask;
mod print;
mod reflect;
mod resolve;
mod resources;
mod save;
mod scalar_type;
#[cfg(test)]
mod tests;
mod texels;
mod uniforms;
mod values;

pub use compare::{Difference, Differences, Tolerance};
pub use constants::constant_values;
pub use data::{Format, Image, Location, Outputs, Sampler, Setup, Slot};
pub use entry::Entry;
pub(crate) use entry::entry_point;
pub use error::InputsError;
pub use file::Inputs;
pub(crate) use formats::Channel;
pub use generate::{Numbers, Style};
pub use layout::Layout;
pub use locations::{StageScalar, StageVariable};
pub(crate) use mask::Area;
pub use mask::Mask;
pub use reflect::{Interface, SpecConstant, Stage};
pub use resources::{Binding, ImageType, Resource};
pub use scalar_type::{ScalarKind, ScalarType};
pub use uniforms::{UniformScalar, uniform_scalars};
