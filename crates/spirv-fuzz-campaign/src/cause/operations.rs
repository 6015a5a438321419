//! Names the operations of a reduced module, and says which of them are alike.

use spirv_ir::spirv::{Decoration, Op, StorageClass};
use spirv_ir::{Id, Inst, Module, OpInfo, Type};

/// Operations that one piece of a compiler's code mostly handles together.
const FAMILIES: [&[&str]; 13] = [
    &["UMin", "UMax", "SMin", "SMax", "UClamp", "SClamp"],
    &["FMin", "FMax", "FClamp", "NMin", "NMax", "NClamp"],
    &[
        "OpIEqual",
        "OpINotEqual",
        "OpULessThan",
        "OpULessThanEqual",
        "OpUGreaterThan",
        "OpUGreaterThanEqual",
        "OpSLessThan",
        "OpSLessThanEqual",
        "OpSGreaterThan",
        "OpSGreaterThanEqual",
    ],
    &[
        "OpFOrdEqual",
        "OpFOrdNotEqual",
        "OpFOrdLessThan",
        "OpFOrdLessThanEqual",
        "OpFOrdGreaterThan",
        "OpFOrdGreaterThanEqual",
        "OpFUnordEqual",
        "OpFUnordNotEqual",
        "OpFUnordLessThan",
        "OpFUnordLessThanEqual",
        "OpFUnordGreaterThan",
        "OpFUnordGreaterThanEqual",
    ],
    &["OpIAdd", "OpISub"],
    &["OpFAdd", "OpFSub"],
    &["OpUConvert", "OpSConvert"],
    &["OpConvertUToF", "OpConvertSToF"],
    &["OpUMulExtended", "OpSMulExtended"],
    &["OpAtomicUMin", "OpAtomicUMax", "OpAtomicSMin", "OpAtomicSMax"],
    &["OpBitFieldSExtract", "OpBitFieldUExtract"],
    &["OpBranchConditional", "OpPhi"],
    &["NoSignedWrap", "NoUnsignedWrap"],
];

/// What only carries values. A later list counts only where a module has nothing before it.
const CARRIERS: [&[&str]; 4] = [
    &["OpUConvert", "OpSConvert", "OpFConvert", "OpBitcast", "OpSelect"],
    &["OpCompositeConstruct", "OpCompositeInsert", "OpVectorShuffle"],
    &["OpCompositeExtract", "OpCopyObject", "OpVariable"],
    &["OpLoad", "OpStore", "OpConstantNull", "OpUndef", "OpSpecConstant"],
];

const CONTROL: [&str; 6] =
    ["OpLoopMerge", "OpBranchConditional", "OpSwitch", "OpPhi", "OpFunctionCall", "OpVariable"];

/// Each operation once, in the order of the module.
pub(super) fn list(module: &Module) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for operation in module.all_insts().filter_map(|inst| describe(module, inst)) {
        if !all.contains(&operation) {
            all.push(operation);
        }
    }
    all
}

/// `None` for what every module has.
fn describe(module: &Module, inst: Inst) -> Option<String> {
    if matches!(module.op(inst), Op::Decorate | Op::MemberDecorate) {
        return decoration(module, inst);
    }
    let ty = type_name(module, telling_type(module, inst));
    is_told(module, inst).then(|| format!("{} {ty}", name(module, inst)).trim_end().to_owned())
}

/// The type of what an instruction works on.
pub(super) fn telling_type(module: &Module, inst: Inst) -> Id {
    let ty = match module.op(inst) {
        Op::Store => module.type_of(module.operand(inst, 1)),
        op if op.is_within(Op::IEqual, Op::FUnordGreaterThanEqual) => {
            module.type_of(module.operand(inst, 0))
        }
        _ => module.pointer(module.result_type(inst)).map(|(_, pointee)| pointee),
    };
    ty.unwrap_or(module.result_type(inst))
}

/// Whether an instruction is an operation, and not something that every module has.
pub(super) fn is_told(module: &Module, inst: Inst) -> bool {
    use StorageClass::{Function, Private, Workgroup};
    match module.op(inst) {
        Op::Variable => matches!(
            StorageClass::from_u32(module.operand(inst, 0).0),
            Some(Function | Private | Workgroup)
        ),
        Op::SpecConstantOp | Op::SpecConstant | Op::ConstantNull | Op::Undef => true,
        Op::ExtInst => module.block_of(inst).is_some() || module.is_debug_info(inst),
        Op::Label | Op::Branch | Op::SelectionMerge | Op::Unreachable => false,
        op => module.block_of(inst).is_some() && !op.is_return() && !op.is_access_chain(),
    }
}

/// The opcode, or the operation that it stands for.
pub(super) fn name(module: &Module, inst: Inst) -> String {
    let op = module.op(inst);
    match (module.glsl_op(inst), Op::from_u32(module.operand(inst, 0).0)) {
        (Some(extended), _) => format!("{extended:?}"),
        (_, Some(folded)) if op == Op::SpecConstantOp => format!("OpSpecConstantOp:{folded:?}"),
        _ if module.is_debug_info(inst) => "DebugInfo".to_owned(),
        _ => format!("Op{op:?}"),
    }
}

fn decoration(module: &Module, inst: Inst) -> Option<String> {
    use Decoration::*;
    let kind = Decoration::from_u32(
        module.operand(inst, 1 + usize::from(module.op(inst) == Op::MemberDecorate)).0,
    )?;
    matches!(
        kind,
        RelaxedPrecision | NoContraction | NoSignedWrap | NoUnsignedWrap | RowMajor | NonUniform
    )
    .then(|| format!("{kind:?}"))
}

pub(super) fn type_name(module: &Module, ty: Id) -> String {
    match module.ty(ty) {
        Type::Bool => "bool".to_owned(),
        Type::Int { width, signed } => format!("{}{width}", if signed { 'i' } else { 'u' }),
        Type::Float { width, .. } => format!("f{width}"),
        Type::Vector(part, count) | Type::Matrix(part, count) => {
            format!("{}x{count}", type_name(module, part))
        }
        Type::Array(..) | Type::RuntimeArray(_) => "array".to_owned(),
        Type::Struct(_) => "struct".to_owned(),
        Type::Pointer(..) => "pointer".to_owned(),
        _ => String::new(),
    }
}

/// How little an operation says: 0 unless it only carries values.
pub(super) fn rank(name: &str) -> usize {
    CARRIERS.iter().position(|list| list.contains(&name)).map_or(0, |position| position + 1)
}

/// Whether an operation only moves a value to or from memory, or names one.
pub(super) fn is_plumbing(name: &str) -> bool {
    rank(name) == CARRIERS.len()
}

pub(super) fn without_type(operation: &str) -> &str {
    operation.split_once(' ').map_or(operation, |(name, _)| name)
}

/// Those of some operations that say the most, each once.
pub(super) fn core<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<&'a str> {
    let best = names.clone().map(rank).min();
    let mut core: Vec<&str> = Vec::new();
    for name in names.filter(|name| Some(rank(name)) == best) {
        if !core.contains(&name) {
            core.push(name);
        }
    }
    core
}

/// The first of an operation's family.
pub(super) fn family(name: &str) -> &str {
    FAMILIES.iter().find(|family| family.contains(&name)).map_or(name, |family| family[0])
}

pub(super) fn is_arithmetic(name: &str) -> bool {
    !CONTROL.contains(&name) && rank(name) <= 1
}
