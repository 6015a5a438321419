//! Which of two cases is the simpler. Every accepted edit lowers the cost, so a reduction ends.

use spirv_interp::interface::Setup;
use spirv_ir::spirv::{ExecutionMode, Op};
use spirv_ir::{Id, Inst, Module, Section, Type};

use crate::queries::{hint_operand, is_null_scalar};
use crate::{Case, Size};

/// An earlier field outweighs all later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    /// An instruction of a function weighs 3 and any other 2, so one may give way to a constant.
    pub weight: usize,
    /// The scalars in all types and results.
    scalars: u64,
    /// A zero is plainer than a null, although it is longer.
    null_scalars: usize,
    words: usize,
    /// How far the constants, hints and workgroup size are from 0.
    numbers: u128,
    invocations: u64,
    input_bytes: usize,
    input_numbers: u128,
}

impl Cost {
    pub(crate) fn of(case: &Case) -> Cost {
        let module = &case.module;
        let size = Size::of(module);
        let setup = case.setup.as_ref();
        Cost {
            weight: 2 * size.instructions + size.in_functions,
            scalars: module.all_insts().map(|inst| scalars(module, inst)).sum(),
            null_scalars: module.globals().filter(|&inst| is_null_scalar(module, inst)).count(),
            words: module.size(),
            numbers: module.all_insts().map(|inst| numbers(module, inst)).sum::<u128>()
                + local_sizes(module),
            invocations: setup.map_or(0, invocations),
            input_bytes: setup.map_or(0, |setup| input_bytes(setup).map(<[u8]>::len).sum()),
            input_numbers: setup.map_or(0, input_numbers),
        }
    }
}

fn scalars(module: &Module, inst: Inst) -> u64 {
    let ty = if module.op(inst).is_type() { module.result(inst) } else { module.result_type(inst) };
    ty.non_zero().map_or(0, |ty| module.summary(ty).leaves.into())
}

fn numbers(module: &Module, inst: Inst) -> u128 {
    match module.op(inst) {
        Op::Constant => magnitude(module, module.result(inst)),
        Op::SpecConstant | Op::SpecConstantComposite => u64::MAX.into(),
        _ => hint_operand(module.op(inst)).map_or(0, |at| module.operand(inst, at).0.into()),
    }
}

/// A small whole number is simpler than any other float.
fn magnitude(module: &Module, constant: Id) -> u128 {
    /// More than that of any whole float.
    const FRACTION: u128 = 1 << 40;
    if let Some(value) = module.float_constant(constant) {
        let is_whole = value.fract() == 0.0 && value.abs() < 1e9;
        return if is_whole {
            2 * value.abs() as u128 + u128::from(value.is_sign_negative())
        } else {
            FRACTION
        };
    }
    let bits = u128::from(module.constant_bits(constant).unwrap_or(0));
    let Type::Int { width, .. } = module.value_ty(constant) else { return bits };
    // An integer counts as negative where that is nearer to 0, so the order is 0, 1, -1, 2, -2.
    let negated = (1_u128 << width.min(64)) - bits;
    (2 * bits).min(2 * negated + 1)
}

fn local_sizes(module: &Module) -> u128 {
    let sizes =
        module.section(Section::ExecutionModes).filter_map(|inst| match module.operands(inst) {
            [_, mode, size @ ..] if *mode == ExecutionMode::LocalSize as u32 => Some(size),
            _ => None,
        });
    sizes.flatten().map(|&extent| u128::from(extent)).sum()
}

fn invocations(setup: &Setup) -> u64 {
    let extents = setup.workgroups.iter().chain(&setup.target_size).chain([&setup.vertices]);
    extents.map(|&extent| u64::from(extent)).sum()
}

fn input_bytes(setup: &Setup) -> impl Iterator<Item = &[u8]> {
    let levels = setup.images.values().flat_map(|image| &image.levels);
    setup.buffers.values().chain(levels).chain([&setup.push_constants]).map(Vec::as_slice)
}

fn input_numbers(setup: &Setup) -> u128 {
    let bytes = input_bytes(setup).flatten().map(|&byte| u128::from(byte));
    let locations = setup.varyings.values().flatten().chain(setup.attributes.values().flatten());
    bytes.chain(locations.flatten().map(|&word| u128::from(word))).sum()
}
