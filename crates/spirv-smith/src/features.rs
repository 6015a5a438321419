//! What a target may lack.

use std::fmt;
use std::str::FromStr;

use spirv_ir::Version;

bitflags::bitflags! {
    /// What a shader may use, beyond a compute shader of SPIR-V 1.0 with 32-bit types.
    ///
    /// As text it is a list such as `int64,float16`, or `all,-images`. A list that starts by taking
    /// a feature away starts from all of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Features: u64 {
        /// SPIR-V 1.1 to 1.3. Most other features come only in such modules.
        const SPIRV_1_3 = 1;
        /// SPIR-V 1.4.
        const SPIRV_1_4 = 1 << 1;
        /// SPIR-V 1.5.
        const SPIRV_1_5 = 1 << 2;
        /// SPIR-V 1.6.
        const SPIRV_1_6 = 1 << 3;
        /// Fragment shaders.
        const FRAGMENT = 1 << 4;
        /// Vertex shaders.
        const VERTEX = 1 << 5;
        /// 8-bit integers.
        const INT8 = 1 << 6;
        /// 16-bit integers.
        const INT16 = 1 << 7;
        /// 64-bit integers.
        const INT64 = 1 << 8;
        /// 16-bit floats.
        const FLOAT16 = 1 << 9;
        /// 64-bit floats.
        const FLOAT64 = 1 << 10;
        /// 8-bit integers in buffers.
        const STORAGE8 = 1 << 11;
        /// 16-bit numbers in buffers.
        const STORAGE16 = 1 << 12;
        /// Operands whose signedness differs from the result's.
        const MIXED_SIGNS = 1 << 13;
        /// Specialization constants.
        const SPECIALIZATION = 1 << 14;
        /// `OpSpecConstantOp`, and arrays of specialized length.
        const SPEC_OPERATIONS = 1 << 15;
        /// Structs with no members.
        const EMPTY_STRUCTS = 1 << 16;
        /// Buffers in the scalar layout.
        const SCALAR_LAYOUT = 1 << 17;
        /// Two variables for one buffer.
        const ALIASED_BUFFERS = 1 << 18;
        /// Pointers as values.
        const VARIABLE_POINTERS = 1 << 19;
        /// Buffer device addresses.
        const ADDRESSES = 1 << 20;
        /// Atomic accesses.
        const ATOMICS = 1 << 21;
        /// Subgroup operations.
        const SUBGROUPS = 1 << 22;
        /// Integer dot products.
        const DOT_PRODUCT = 1 << 23;
        /// Sampled images.
        const IMAGES = 1 << 24;
        /// Storage images.
        const STORAGE_IMAGES = 1 << 25;
        /// `OpDemoteToHelperInvocation`.
        const DEMOTE = 1 << 26;
        /// `NonSemantic.Shader.DebugInfo.100`.
        const DEBUG_INFO = 1 << 27;
    }
}

impl Features {
    /// The features without which a shader does not use these.
    pub fn prerequisites(self) -> Features {
        let modern = Features::INT8
            | Features::INT16
            | Features::FLOAT16
            | Features::STORAGE8
            | Features::STORAGE16
            | Features::SCALAR_LAYOUT
            | Features::VARIABLE_POINTERS
            | Features::SUBGROUPS
            | Features::DOT_PRODUCT
            | Features::DEMOTE
            | Features::DEBUG_INFO;
        let rules = [
            (modern, Features::SPIRV_1_3),
            (Features::STORAGE8, Features::INT8),
            (Features::STORAGE16, Features::INT16),
            (Features::SPEC_OPERATIONS, Features::SPECIALIZATION),
            (Features::ADDRESSES, Features::SPIRV_1_5),
            (Features::DEMOTE, Features::FRAGMENT),
        ];
        rules
            .into_iter()
            .filter(|(users, _)| self.intersects(*users))
            .map(|(_, needed)| needed)
            .collect()
    }

    pub(crate) fn of_version(version: Version) -> Features {
        match version.1 {
            0 => Features::empty(),
            1..=3 => Features::SPIRV_1_3,
            4 => Features::SPIRV_1_4,
            5 => Features::SPIRV_1_5,
            _ => Features::SPIRV_1_6,
        }
    }
}

fn spelled(name: &str) -> String {
    name.to_lowercase().replace("_1_", "-1.").replace('_', "-")
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.iter_names().map(|(name, _)| spelled(name)).collect();
        f.pad(&if names.is_empty() { "none".to_owned() } else { names.join(",") })
    }
}

/// A word in a list of features that names none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is no feature; there are all, none, {all}", all = Features::all().to_string().replace(',', ", "))]
pub struct UnknownFeature(String);

impl FromStr for Features {
    type Err = UnknownFeature;

    fn from_str(text: &str) -> Result<Features, UnknownFeature> {
        let mut features =
            if text.trim_start().starts_with('-') { Features::all() } else { Features::empty() };
        for word in text.split(',').map(str::trim) {
            let name = word.trim_start_matches('-').to_lowercase();
            let named = match name.as_str() {
                "all" => Some(Features::all()),
                "none" => Some(Features::empty()),
                _ => Features::all()
                    .iter_names()
                    .find(|(known, _)| spelled(known) == name)
                    .map(|(_, feature)| feature),
            };
            features.set(named.ok_or(UnknownFeature(name))?, !word.starts_with('-'));
        }
        Ok(features)
    }
}
