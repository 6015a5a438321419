//! What may take the place of an operand.

use spirv_ir::Version;
use spirv_ir::spirv::ImageOperands;

use crate::prelude::*;
use crate::rules::descriptors::UseSite;
use crate::rules::opcodes::is_among;

/// The number of `DebugValue` in the debug information sets, and the word that holds its value.
const DEBUG_VALUE: (u32, usize) = (29, 3);

/// Whether an operand can soundly be any value that equals the present one.
pub fn takes_any_value(state: &State, user: Inst, index: usize) -> bool {
    let site = UseSite { user, index, id: state.ir.operand(user, index) };
    state.is_replaceable_use(user, index)
        && !state.ir.is_fixed_operand(user, index)
        && !is_constant_descriptor_index(state, site)
}

/// Whether an operand of type `old` may become one of type `new`.
pub fn are_compatible(ir: &Module, user: Inst, index: usize, old: Id, new: Id) -> bool {
    old == new || (ignores_sign(ir.op(user), index) && ir.equal_up_to_sign(old, new))
}

/// Whether an operand may be an integer of either signedness.
pub fn ignores_sign(op: Op, index: usize) -> bool {
    use Op::*;
    match op {
        SNegate | Not | IAdd | ISub | IMul | SDiv | SRem | SMod => true,
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => true,
        BitwiseOr | BitwiseXor | BitwiseAnd | IEqual | INotEqual => true,
        ULessThan | ULessThanEqual | UGreaterThan | UGreaterThanEqual => true,
        SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual => true,
        AccessChain => index >= 1,
        AtomicCompareExchange | AtomicCompareExchangeWeak => (1..=3).contains(&index),
        AtomicFMinEXT | AtomicFMaxEXT => false,
        _ => op.is_atomic() && (1..=2).contains(&index),
    }
}

/// Requires that the module stays valid when an operand becomes `new`. `None` stands for the
/// result of a new instruction.
pub(super) fn require_accepts(
    state: &State,
    site: UseSite,
    new: Option<Id>,
) -> Result<(), Rejection> {
    let ir = &state.ir;
    let is_constant = match new.and_then(|new| ir.op_of(new)) {
        Some(Op::Constant) => true,
        Some(op) if ir.op(site.user) == Op::Variable => op.is_constant(),
        Some(op) => op.is_constant() && !op.is_spec_constant() && !ir.is_debug_info(site.user),
        None => false,
    };
    require!(
        is_constant || new == Some(site.id) || !validator_fixes(state, site),
        "the operand must be a constant or a declaration"
    );
    Ok(())
}

/// The fixed operands that the validator knows to be so. The rest are hazards.
fn validator_fixes(state: &State, UseSite { user, index, id }: UseSite) -> bool {
    use Op::*;
    let ir = &state.ir;
    if !ir.is_fixed_operand(user, index) {
        return state.indexes_struct(user, index);
    }
    let is_shader = ir.has_capability(spirv_ir::spirv::Capability::Shader);
    match ir.op(user) {
        Variable | EmitStreamVertex | EndStreamPrimitive => true,
        ExtInst => ir.is_debug_info(user) && (ir.operand(user, 1).0, index) != DEBUG_VALUE,
        ControlBarrier | MemoryBarrier | Load | Store | CopyMemory | ReadClockKHR => is_shader,
        op if op.is_atomic() => is_shader,
        GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast if index > 0 => {
            ir.version() < Version(1, 5)
        }
        op if is_among(op, &[(GroupNonUniformElect, GroupNonUniformQuadSwap)]) => {
            is_shader || index > 0
        }
        TraceRayKHR | ExecuteCallableKHR | EmitMeshTasksEXT => ir.op_of(id) == Some(Variable),
        RayQueryGetIntersectionTypeKHR => index == 1,
        op if is_among(
            op,
            &[(RayQueryGetIntersectionTKHR, RayQueryGetIntersectionWorldToObjectKHR)],
        ) =>
        {
            index == 1
        }
        ImageRead if index == 1 => true,
        _ => is_constant_offset(ir, user, index),
    }
}

fn is_constant_offset(ir: &Module, user: Inst, index: usize) -> bool {
    let is_image = |ty: Id| matches!(ir.op_of(ty), Some(Op::TypeImage | Op::TypeSampledImage));
    let mask = (0..index).find(|&at| !ir.is_id_operand(user, at));
    ir.type_of(ir.operand(user, 0)).is_some_and(is_image)
        && mask.is_some_and(|at| {
            ImageOperands::from_bits_retain(ir.operands(user)[at])
                .intersects(ImageOperands::CONST_OFFSET | ImageOperands::CONST_OFFSETS)
        })
}

fn is_constant_descriptor_index(state: &State, site: UseSite) -> bool {
    state.ir.is_constant(site.id) && state.indexes_descriptors(site.user, site.index)
}

/// The hazards of giving an operand an equal value: `new`, or the result of a new instruction.
pub(super) fn flag_equal_value(state: &State, site: UseSite, new: Option<Id>, found: &mut Hazards) {
    let ir = &state.ir;
    let is_constant = new.is_some_and(|new| ir.is_constant(new));
    let is_literal = new.is_some_and(|new| ir.op_of(new) == Some(Op::Constant));
    let stays_fixed = is_literal || (is_constant && ir.op(site.user) == Op::Variable);
    flag_fixed(!stays_fixed && ir.is_fixed_operand(site.user, site.index), found);
    found.flag(
        !is_constant && is_constant_descriptor_index(state, site),
        "a descriptor index would no longer be constant",
    );
}

pub(super) fn flag_fixed(is_fixed: bool, found: &mut Hazards) {
    found.flag(is_fixed, "the operand may have to stay as it is");
}

/// Where the instructions go that compute a new value for an operand.
pub(super) fn place_for_new_value(state: &State, site: UseSite) -> Result<Inst, Rejection> {
    require_accepts(state, site, None)?;
    let at = state.ir.insertion_point_for_use(site.user, site.index);
    Ok(at.ok_or("nothing can be inserted there")?)
}
