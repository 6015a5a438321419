//! The enumerants of `DebugInfo` and `OpenCL.DebugInfo.100`, which the `spirv` crate lacks.

use rspirv::grammar::debuginfo::ExtOperandKind as Old;
use rspirv::grammar::opencl_debuginfo_100::ExtOperandKind as New;

use super::OperandKind::{self, Debuginfo, OpenclDebuginfo100};

/// In the order of their bits.
const FLAGS: &str = "FlagIsProtected FlagIsPrivate FlagIsLocal FlagIsDefinition FlagFwdDecl
    FlagArtificial FlagExplicit FlagPrototyped FlagObjectPointer FlagStaticMember
    FlagIndirectVariable FlagLValueReference FlagRValueReference FlagIsOptimized FlagIsEnumClass
    FlagTypePassByValue FlagTypePassByReference";

/// The word that a name in assembly stands for, if the kind belongs to one of the two sets.
pub(super) fn parse(kind: OperandKind, text: &str) -> Option<u32> {
    let names = match kind {
        Debuginfo(Old::DebugInfoFlags) | OpenclDebuginfo100(New::DebugInfoFlags) => {
            return text.split('|').try_fold(0, |mask, name| Some(mask | flag(name)?));
        }
        Debuginfo(Old::DebugBaseTypeAttributeEncoding) => {
            // The older set skips the number 3.
            let newer = parse(OpenclDebuginfo100(New::DebugBaseTypeAttributeEncoding), text)?;
            return Some(newer + u32::from(newer >= 3));
        }
        OpenclDebuginfo100(New::DebugBaseTypeAttributeEncoding) => {
            "Unspecified Address Boolean Float Signed SignedChar Unsigned UnsignedChar"
        }
        Debuginfo(Old::DebugCompositeType) | OpenclDebuginfo100(New::DebugCompositeType) => {
            "Class Structure Union"
        }
        Debuginfo(Old::DebugTypeQualifier) | OpenclDebuginfo100(New::DebugTypeQualifier) => {
            "ConstType VolatileType RestrictType AtomicType"
        }
        Debuginfo(Old::DebugOperation) | OpenclDebuginfo100(New::DebugOperation) => {
            "Deref Plus Minus PlusUconst BitPiece Swap Xderef StackValue Constu Fragment"
        }
        OpenclDebuginfo100(New::DebugImportedEntity) => "ImportedModule ImportedDeclaration",
        _ => return None,
    };
    position(names, text)
}

fn flag(name: &str) -> Option<u32> {
    match name {
        "None" => Some(0),
        "FlagIsPublic" => Some(flag("FlagIsProtected")? | flag("FlagIsPrivate")?),
        _ => Some(1 << position(FLAGS, name)?),
    }
}

fn position(names: &str, name: &str) -> Option<u32> {
    names.split_whitespace().position(|other| other == name).map(|index| index as u32)
}
