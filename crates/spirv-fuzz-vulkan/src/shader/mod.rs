//! What a module alone says about the pipeline that it needs.

mod descriptors;
mod ports;
mod stage;

use spirv_interp::interface::{Entry, Setup};
use spirv_ir::spirv::{BuiltIn, Decoration, StorageClass};
use spirv_ir::{Id, Module};

use crate::outcome::Stop;
pub(crate) use descriptors::Descriptor;
pub(crate) use ports::{Port, location_count, scalars};
pub(crate) use stage::{Stage, is_ray_tracing, stage_flags};

/// The entry point under test, which may be of any stage.
pub(crate) struct Shader<'a> {
    pub module: &'a Module,
    pub entry: Entry<'a>,
    pub stage: Stage,
    pub local_size: [u32; 3],
    /// One for each binding, in order.
    pub descriptors: Vec<Descriptor>,
    /// In bytes, and whole words.
    pub push_constant_size: usize,
    pub specializations: Vec<Specialization>,
    /// All that it lists, as a pipeline must feed even those that are not read.
    pub inputs: Vec<Port>,
    /// Those that it uses.
    pub outputs: Vec<Port>,
}

/// A value that the setup gives to a constant of the module.
pub(crate) struct Specialization {
    pub id: u32,
    pub size: usize,
    pub bits: u64,
}

impl<'a> Shader<'a> {
    /// Only the entry point and the specializations of the setup are read.
    pub(crate) fn new(module: &'a Module, setup: &Setup) -> Result<Shader<'a>, Stop> {
        let entry = Entry::new(module, setup)?;
        let stage = stage::check(entry.point.model)?;
        let block = variables_in(&entry, StorageClass::PushConstant).next();
        let push_constants = block.map(|(_, ty)| entry.layout(ty)).transpose()?;
        Ok(Shader {
            module,
            stage,
            local_size: entry.local_size()?,
            descriptors: descriptors::all(&entry)?,
            push_constant_size: push_constants.map_or(0, |block| block.size().next_multiple_of(4)),
            specializations: specializations(&entry, setup),
            inputs: ports::inputs(&entry)?,
            outputs: ports::outputs(&entry)?,
            entry,
        })
    }

    /// The variables of a class that it uses, each with the type that it holds.
    pub(crate) fn variables_in(&self, class: StorageClass) -> impl Iterator<Item = (Id, Id)> {
        variables_in(&self.entry, class)
    }

    /// Whether it has a built-in among the outputs that it uses.
    pub(crate) fn writes(&self, built_in: BuiltIn) -> bool {
        let is_wanted = |id: Id| {
            let mut all = self.module.decorations(id);
            all.any(|found| {
                found.kind == Decoration::BuiltIn && found.operands == [built_in as u32]
            })
        };
        self.variables_in(StorageClass::Output)
            .any(|(id, ty)| is_wanted(id) || is_wanted(self.module.innermost_element(ty)))
    }

    /// Those of one workgroup.
    pub(crate) fn invocations(&self) -> u64 {
        self.local_size.iter().fold(1, |product, &extent| product.saturating_mul(extent.into()))
    }

    pub(crate) fn is_graphics(&self) -> bool {
        self.stage != Stage::GLCompute && !is_ray_tracing(self.stage)
    }
}

fn variables_in(entry: &Entry<'_>, class: StorageClass) -> impl Iterator<Item = (Id, Id)> {
    entry.used.iter().filter_map(move |&id| {
        let (own, ty) = entry.module().value_pointer(id)?;
        (own == class).then_some((id, ty))
    })
}

fn specializations(entry: &Entry<'_>, setup: &Setup) -> Vec<Specialization> {
    let constants = entry.spec_constants();
    let given = setup.specializations.iter().filter_map(|(&id, &bits)| {
        let constant = constants.iter().find(|constant| constant.spec_id == id)?;
        Some(Specialization { id, size: constant.scalar.bytes, bits })
    });
    given.collect()
}
