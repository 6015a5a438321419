//! The inputs and outputs of a stage, scalar by scalar.

use std::collections::BTreeMap;

use spirv_ir::spirv::Decoration;
use spirv_ir::{Id, Type};

use super::constants::{Constants, literal, member_literal};
use super::error::{Result, unsupported};
use super::layout::MAX_DEPTH;
use super::{Location, ScalarType};

const MAX_LOCATIONS: u32 = 256;

/// An input or output variable that is not built in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageVariable {
    /// The `OpVariable`.
    pub id: Id,
    /// Its name, or nothing.
    pub name: String,
    /// Its scalars, in the order of its type.
    pub scalars: Vec<StageScalar>,
}

/// One scalar of a [`StageVariable`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageScalar {
    /// The indexes that lead to it from the variable.
    pub path: Vec<u32>,
    /// Its location.
    pub location: u32,
    /// Its first component in the location.
    pub component: usize,
    /// Its declared type.
    pub scalar: ScalarType,
}

impl StageScalar {
    /// The type that it has in a [`Location`], where nothing is narrower than 32 bits.
    pub fn stored(&self) -> ScalarType {
        ScalarType { bytes: self.scalar.bytes.max(4), ..self.scalar }
    }

    /// Its bits in a location, of the type [`Self::stored`].
    pub fn read(&self, location: &Location) -> u64 {
        let high = if self.scalar.bytes == 8 { location[self.component + 1] } else { 0 };
        u64::from(high) << 32 | u64::from(location[self.component])
    }

    pub(crate) fn write(&self, location: &mut Location, bits: u64) {
        location[self.component] = bits as u32;
        if self.scalar.bytes == 8 {
            location[self.component + 1] = (bits >> 32) as u32;
        }
    }
}

impl StageVariable {
    pub(super) fn new(constants: &Constants<'_>, id: Id, ty: Id) -> Result<StageVariable> {
        let module = constants.module;
        if module.summary(ty).depth > MAX_DEPTH {
            return unsupported("a variable that is nested too deeply");
        }
        let mut walk = Walk {
            constants,
            location: literal(module, id, Decoration::Location).unwrap_or(0),
            path: Vec::new(),
            scalars: Vec::new(),
        };
        walk.ty(ty, literal(module, id, Decoration::Component).unwrap_or(0))?;
        Ok(StageVariable { id, name: module.name(id).unwrap_or_default(), scalars: walk.scalars })
    }

    pub(super) fn overlaps(&self, other: &StageVariable) -> bool {
        let place = |scalar: &StageScalar| (scalar.location, scalar.component);
        self.scalars.iter().any(|a| other.scalars.iter().any(|b| place(a) == place(b)))
    }

    /// The scalars of each location that the variables occupy, by ascending component.
    pub fn by_location(variables: &[StageVariable]) -> BTreeMap<u32, Vec<&StageScalar>> {
        let mut locations: BTreeMap<u32, Vec<&StageScalar>> = BTreeMap::new();
        for scalar in variables.iter().flat_map(|variable| &variable.scalars) {
            locations.entry(scalar.location).or_default().push(scalar);
        }
        locations.values_mut().for_each(|scalars| scalars.sort_by_key(|scalar| scalar.component));
        locations
    }
}

struct Walk<'a> {
    constants: &'a Constants<'a>,
    location: u32,
    path: Vec<u32>,
    scalars: Vec<StageScalar>,
}

impl Walk<'_> {
    fn ty(&mut self, ty: Id, component: u32) -> Result<()> {
        let module = self.constants.module;
        let count = match module.ty(ty) {
            Type::Matrix(_, count) => count,
            Type::Array(_, length) => self.constants.count(length)?,
            Type::Struct(members) if !members.is_empty() => members.len() as u32,
            _ => return self.vector(ty, component as usize),
        };
        for index in 0..count {
            let own = |kind| member_literal(module, ty, index, kind);
            self.location = own(Decoration::Location).unwrap_or(self.location);
            self.path.push(index);
            let part = module.indexed_type(ty, index).unwrap_or(Id::NONE);
            self.ty(part, own(Decoration::Component).unwrap_or(component))?;
            self.path.pop();
        }
        Ok(())
    }

    fn vector(&mut self, ty: Id, first: usize) -> Result<()> {
        let module = self.constants.module;
        let shape =
            module.numeric(ty).and_then(|n| Some((n.count, ScalarType::of(module, n.scalar)?)));
        let Some((count, scalar)) = shape else {
            return unsupported(format!("the type {ty} in a stage's interface"));
        };
        let width = scalar.bytes.div_ceil(4);
        let full =
            self.location >= MAX_LOCATIONS || self.scalars.len() >= 4 * MAX_LOCATIONS as usize;
        if full || first > 3 || !first.is_multiple_of(width) {
            return unsupported("a Location or Component that is out of range");
        }
        for index in 0..count {
            let at = first + index as usize * width;
            let path = self.path.iter().copied().chain((count > 1).then_some(index)).collect();
            let location = self.location + at as u32 / 4;
            self.scalars.push(StageScalar { path, location, component: at % 4, scalar });
        }
        self.location += (first + count as usize * width).div_ceil(4) as u32;
        Ok(())
    }
}
