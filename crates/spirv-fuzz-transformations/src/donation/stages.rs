//! Which instructions an entry point may reach. The rules cover dead code too.

use spirv_ir::spirv::{
    Decoration, ExecutionMode, ExecutionModel, FPFastMathMode, GlslStd450Op, Scope,
};
use spirv_ir::{Effects, EntryPoint, Function, OperandKind, Version};

use crate::prelude::*;
use crate::rules::reach::has_workgroups;

/// Whether SPIR-V allows an instruction in an entry point's stage, with its execution modes.
pub(super) fn is_valid_in(ir: &Module, inst: Inst, entry: &EntryPoint<'_>) -> bool {
    use ExecutionMode::*;
    use ExecutionModel::*;
    let model = entry.model;
    let has_mode = |wanted: &[ExecutionMode]| {
        ir.execution_modes(entry.function).any(|(mode, _)| wanted.contains(&mode))
    };
    match ir.op(inst) {
        op if op.takes_derivatives() => {
            model == Fragment || has_mode(&[DerivativeGroupQuadsKHR, DerivativeGroupLinearKHR])
        }
        Op::Kill | Op::TerminateInvocation => model == Fragment,
        Op::DemoteToHelperInvocation | Op::IsHelperInvocationEXT => model == Fragment,
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => has_mode(&[
            PixelInterlockOrderedEXT,
            PixelInterlockUnorderedEXT,
            SampleInterlockOrderedEXT,
            SampleInterlockUnorderedEXT,
            ShadingRateInterlockOrderedEXT,
            ShadingRateInterlockUnorderedEXT,
        ]),
        Op::ImageRead => model == Fragment || !ir.is_subpass_input(ir.operand(inst, 0)),
        Op::ExtInst => model == Fragment || !interpolates(ir, inst),
        Op::EmitVertex | Op::EndPrimitive => model == Geometry,
        Op::EmitStreamVertex | Op::EndStreamPrimitive => model == Geometry,
        Op::ControlBarrier => {
            ir.version() >= Version(1, 3) || model == TessellationControl || has_workgroups(model)
        }
        Op::SetMeshOutputsEXT => model == MeshEXT,
        Op::EmitMeshTasksEXT => model == TaskEXT,
        Op::TraceRayKHR => matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR),
        Op::ExecuteCallableKHR => {
            matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR | CallableKHR)
        }
        Op::ReportIntersectionKHR => model == IntersectionKHR,
        Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => model == AnyHitKHR,
        _ => true,
    }
}

/// Whether a function keeps the rules that an entry point's execution modes set for all that it
/// reaches.
pub(super) fn keeps_modes(ir: &Module, function: Function, entry: &EntryPoint<'_>) -> bool {
    ir.execution_modes(entry.function).all(|(mode, _)| match mode {
        ExecutionMode::MaximallyReconvergesKHR => {
            ir.blocks(function).all(|block| reconverges_plainly(ir, block))
        }
        ExecutionMode::FPFastMathDefault => {
            !ir.body(function).any(|inst| has_older_float_control(ir, ir.result(inst)))
        }
        _ => true,
    })
}

/// Paths may meet only where the structure says so, and a conditional branch must have two targets.
fn reconverges_plainly(ir: &Module, block: Block) -> bool {
    let end = ir.terminator(block);
    let parents = ir.distinct_predecessors(block);
    let may_join = || {
        ir.is_loop_header(block)
            || ir.is_merge_or_continue(block)
            || parents.iter().any(|&parent| ir.op(ir.terminator(parent)) == Op::Switch)
    };
    (ir.op(end) != Op::BranchConditional || ir.operand(end, 1) != ir.operand(end, 2))
        && (parents.len() < 2 || may_join())
}

fn has_older_float_control(ir: &Module, id: Id) -> bool {
    let mode = ir.decoration(id, Decoration::FPFastMathMode).and_then(<[u32]>::first);
    ir.has_decoration(id, Decoration::NoContraction)
        || mode.is_some_and(|bits| bits & FPFastMathMode::FAST.bits() != 0)
}

/// Whether an instruction that [`is_valid_in`] a stage is known to suit it under Vulkan too.
pub(super) fn suits(ir: &Module, inst: Inst, model: ExecutionModel) -> bool {
    let op = ir.op(inst);
    let is_judged =
        matches!(op, Op::FunctionCall | Op::ControlBarrier | Op::EmitVertex | Op::EndPrimitive);
    if ir.effects(inst) == Effects::all() && !is_judged {
        return false;
    }
    if !op.is_atomic() && !matches!(op, Op::ControlBarrier | Op::MemoryBarrier) {
        return true;
    }
    let operands = ir.logical_operands(inst).unwrap_or_default();
    operands.iter().filter(|operand| operand.kind == OperandKind::IdScope).all(|operand| {
        let scope = ir.int_constant(ir.operand(inst, operand.words.start));
        match scope.and_then(|scope| Scope::from_u32(scope as u32)) {
            Some(Scope::Workgroup) => has_workgroups(model),
            Some(Scope::ShaderCallKHR) | None => false,
            Some(_) => true,
        }
    })
}

fn interpolates(ir: &Module, inst: Inst) -> bool {
    use GlslStd450Op::*;
    matches!(
        ir.glsl_op(inst),
        Some(InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset)
    )
}

/// Whether an instruction reads what a stage may only write, or writes what it may only read.
/// While nothing calls a function, no stage keeps such an access out of it.
pub(super) fn goes_the_wrong_way(ir: &Module, inst: Inst, model: ExecutionModel) -> bool {
    use spirv_ir::spirv::StorageClass::{HitAttributeKHR, Output, TaskPayloadWorkgroupEXT};
    let (read, written) = match ir.op(inst) {
        Op::Load | Op::AtomicLoad => (Some(0), None),
        Op::Store | Op::AtomicStore => (None, Some(0)),
        Op::CopyMemory => (Some(1), Some(0)),
        _ => return false,
    };
    let class = |operand: Option<usize>| Some(ir.value_pointer(ir.operand(inst, operand?))?.0);
    match model {
        ExecutionModel::MeshEXT => {
            class(read) == Some(Output) || class(written) == Some(TaskPayloadWorkgroupEXT)
        }
        ExecutionModel::AnyHitKHR | ExecutionModel::ClosestHitKHR => {
            class(written) == Some(HitAttributeKHR)
        }
        _ => false,
    }
}
