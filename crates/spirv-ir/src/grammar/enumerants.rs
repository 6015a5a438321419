//! Enumerants and mask bits by operand kind: their names and their parameters.

use rspirv::dr::Operand;

use super::{OperandKind, VENDORS, debug_enumerants, without_vendor};

macro_rules! kinds {
    (values: $($value:ident)*; masks: $($mask:ident)*;) => {
        /// The typed form of a word, if the grammar knows the value or all the bits.
        pub(crate) fn typed(kind: OperandKind, word: u32) -> Option<Operand> {
            match kind {
                $(OperandKind::$value => spirv::$value::from_u32(word).map(Operand::$value),)*
                $(OperandKind::$mask => spirv::$mask::from_bits(word).map(Operand::$mask),)*
                _ => None,
            }
        }

        pub(crate) fn is_value(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$value)|*)
        }

        pub(crate) fn is_mask(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$mask)|*)
        }

        fn value_name(kind: OperandKind, word: u32) -> Option<String> {
            match kind {
                $(OperandKind::$value => spirv::$value::from_u32(word).map(|v| format!("{v:?}")),)*
                _ => None,
            }
        }

        fn value_named(kind: OperandKind, name: &str) -> Option<u32> {
            match kind {
                $(OperandKind::$value => name.parse::<spirv::$value>().ok().map(|v| v as u32),)*
                _ => None,
            }
        }

        fn mask_constants(kind: OperandKind) -> Vec<(&'static str, u32)> {
            match kind {
                $(OperandKind::$mask => <spirv::$mask as bitflags::Flags>::FLAGS
                    .iter()
                    .map(|flag| (flag.name(), flag.value().bits()))
                    .collect(),)*
                _ => Vec::new(),
            }
        }
    };
}

kinds! {
    values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass
        Dim SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder
        ImageChannelDataType FPRoundingMode FPDenormMode QuantizationModes FPOperationMode
        OverflowModes LinkageType AccessQualifier HostAccessQualifier FunctionParameterAttribute
        Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability RayQueryIntersection
        RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode InitializationModeQualifier
        LoadCacheControl StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding
        CooperativeVectorMatrixLayout ComponentType;
    masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl
        MemorySemantics MemoryAccess KernelProfilingInfo RayFlags FragmentShadingRate
        RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce
        TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands;
}

/// The single bits of a mask, lowest first.
pub(crate) fn bits(mask: u32) -> impl DoubleEndedIterator<Item = u32> {
    (0..32).map(|shift| 1 << shift).filter(move |bit| mask & bit != 0)
}

/// The spelling of an enumerant or mask in assembly.
pub(crate) fn name(kind: OperandKind, word: u32) -> Option<String> {
    if !is_mask(kind) {
        let name = value_name(kind, word)?;
        // Rust names cannot start with a digit, so the `spirv` crate prefixes these.
        let prefix = if kind == OperandKind::Dim { "Dim" } else { "_" };
        return Some(name.strip_prefix(prefix).unwrap_or(&name).to_owned());
    }
    let constants = mask_constants(kind);
    let one = |bit: u32| Some(camel_case(constants.iter().find(|constant| constant.1 == bit)?.0));
    match word {
        0 => one(0),
        _ => Some(bits(word).map(one).collect::<Option<Vec<String>>>()?.join("|")),
    }
}

/// The word that an enumerant or mask in assembly stands for.
pub(crate) fn parse(kind: OperandKind, text: &str) -> Option<u32> {
    if !is_mask(kind) {
        let prefix = if kind == OperandKind::Dim { "Dim" } else { "" };
        let core = value_named(kind, &format!("{prefix}{text}"));
        return core.or_else(|| debug_enumerants::parse(kind, text));
    }
    let constants = mask_constants(kind);
    let exactly = |name: &str| {
        let same = |constant: &&(&str, u32)| constant.0.replace('_', "").eq_ignore_ascii_case(name);
        constants.iter().find(same).map(|constant| constant.1)
    };
    let one = |name: &str| exactly(name).or_else(|| exactly(without_vendor(name)));
    text.split('|').try_fold(0, |mask, name| Some(mask | one(name)?))
}

/// Turns the name of a `bitflags` constant back into the specification's.
fn camel_case(constant: &str) -> String {
    let word = |word: &str| match word {
        "NAN" => "NaN".to_owned(),
        "2X2" => "2x2".to_owned(),
        _ if word == "NSZ" || word.is_empty() || VENDORS.contains(&word) => word.to_owned(),
        _ => word[..1].to_owned() + &word[1..].to_lowercase(),
    };
    constant.split('_').map(word).collect()
}
