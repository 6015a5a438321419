//! Rewrites one function of a donor in the recipient's ids.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv_fuzz_proto::Instruction;
use spirv_fuzz_transformations::rules::spelling;
use spirv_ir::spirv::{
    Capability, ExecutionModel, FunctionControl, LoopControl, Scope, StorageClass,
};
use spirv_ir::{Effects, Section, Version, string_from_words};

use super::Donation;
use super::livesafe::Needs;
use crate::prelude::*;

pub(super) type Words = SmallVec<[u32; 8]>;

pub(super) struct Body<'b, 'd, 'f> {
    pub donation: &'b mut Donation<'d, 'f>,
    pub donor: &'d Module,
    pub function: Function,
    code: Vec<Instruction>,
    /// The new ids of the donor's labels and local values.
    locals: FxHashMap<Id, Id>,
    /// Local values that have no counterpart, such as images and pointers to them.
    dropped: FxHashSet<Id>,
    pub needs: Needs,
}

impl<'b, 'd, 'f> Body<'b, 'd, 'f> {
    pub(super) fn new(donation: &'b mut Donation<'d, 'f>, function: Function) -> Self {
        Body {
            donor: donation.donor,
            donation,
            function,
            code: Vec::new(),
            locals: FxHashMap::default(),
            dropped: FxHashSet::default(),
            needs: Needs::default(),
        }
    }

    pub(super) fn into_code(self) -> Vec<Instruction> {
        self.code
    }

    /// Gives the id of the new function.
    pub(super) fn translate(&mut self) -> Option<Id> {
        let donor = self.donor;
        let id = self.signature()?;
        for block in donor.blocks(self.function) {
            let start = self.code.len();
            let label = self.local(donor.label(block));
            self.push(Op::Label, Id::NONE, label, &[])?;
            for inst in donor.insts(block).filter(|&inst| !donor.is_debug_info(inst)) {
                self.instruction(inst).or_else(|| self.stand_in(inst))?;
            }
            self.needs.add_cost(donor, block, (self.code.len() - start) as u64);
        }
        self.push(Op::FunctionEnd, Id::NONE, Id::NONE, &[])?;
        Some(id)
    }

    /// A parameter whose type cannot be donated, such as a sampler, is left out.
    fn signature(&mut self) -> Option<Id> {
        let donor = self.donor;
        let returns =
            Some(donor.return_type(self.function)).filter(|&ty| !donor.is_pointer_type(ty));
        let returns = self.donation.ty(returns?)?;
        let mut types = Vec::new();
        let mut ids = Vec::new();
        for parameter in donor.parameters(self.function) {
            match self.donation.ty(donor.result_type(parameter)) {
                Some(ty) => {
                    types.push(ty);
                    ids.push(self.local(donor.result(parameter)));
                }
                None => _ = self.dropped.insert(donor.result(parameter)),
            }
        }
        let signature = self.donation.fuzzer.function_type(returns, &types)?;
        let hints = FunctionControl::INLINE | FunctionControl::DONT_INLINE;
        let control = donor.operands(donor.function_inst(self.function))[0] & hints.bits();
        let id = Id(self.donation.fuzzer.fresh());
        self.push(Op::Function, returns, id, &[control, signature.0])?;
        for (ty, parameter) in types.into_iter().zip(ids) {
            self.push(Op::FunctionParameter, ty, parameter, &[])?;
        }
        Some(id)
    }

    pub(super) fn recipient(&self) -> &Module {
        self.donation.fuzzer.ir()
    }

    pub(super) fn local(&mut self, id: Id) -> Id {
        *self.locals.entry(id).or_insert_with(|| Id(self.donation.fuzzer.fresh()))
    }

    /// The counterpart of a label or value.
    pub(super) fn value(&mut self, id: Id) -> Option<Id> {
        match self.donor.is_global(id) {
            true => self.donation.global(id),
            false => (!self.dropped.contains(&id)).then(|| self.local(id)),
        }
    }

    /// The counterpart of the type of a donor's value.
    pub(super) fn type_of(&mut self, id: Id) -> Option<Id> {
        self.donation.ty(self.donor.type_of(id)?)
    }

    /// The first `count` operand words, with the counterparts of the ids among them.
    fn words(&mut self, inst: Inst, count: usize) -> Option<Words> {
        let donor = self.donor;
        let mut words: Words = donor.operands(inst).iter().copied().take(count).collect();
        for (index, id) in donor.id_operands(inst).filter(|&(index, _)| index < count) {
            let is_set = donor.op(inst) == Op::ExtInst && index == 0;
            words[index] = if is_set { self.glsl_import()? } else { self.value(id)? }.0;
        }
        Some(words)
    }

    pub(super) fn push(&mut self, op: Op, ty: Id, result: Id, words: &[u32]) -> Option<()> {
        self.push_sized(op, ty, result, words, ty)
    }

    /// Literal numbers are as wide as `number_type`.
    fn push_sized(
        &mut self,
        op: Op,
        ty: Id,
        result: Id,
        words: &[u32],
        number_type: Id,
    ) -> Option<()> {
        let input_operand = spelling::operands(self.recipient(), op, number_type, words)?;
        let opcode = op as u32;
        let result_type_id = ty.0;
        let result_id = result.0;
        self.code.push(Instruction { opcode, result_type_id, result_id, input_operand });
        Some(())
    }

    /// Adds an instruction with the counterparts of the result and type of `inst`.
    fn replace(&mut self, inst: Inst, op: Op, words: &[u32]) -> Option<()> {
        let Some(result) = self.donor.result(inst).non_zero() else {
            return self.push(op, Id::NONE, Id::NONE, words);
        };
        let ty = self.type_of(result)?;
        let result = self.local(result);
        self.push(op, ty, result, words)
    }

    /// Copies an instruction with at most `count` operand words.
    fn copy(&mut self, inst: Inst, count: usize) -> Option<()> {
        let words = self.words(inst, count)?;
        self.replace(inst, self.donor.op(inst), &words)
    }

    /// What takes the place of an instruction that cannot be donated: zero, or nothing.
    fn stand_in(&mut self, inst: Inst) -> Option<()> {
        let op = self.donor.op(inst);
        let Some(ty) = self.donation.data_type(self.donor.result_type(inst)) else {
            self.dropped.insert(self.donor.result(inst));
            return (!op.is_terminator() && !op.is_merge()).then_some(());
        };
        let zero = self.donation.filler(ty).filter(|_| op != Op::Phi)?;
        self.replace(inst, Op::CopyObject, &[zero.0])
    }

    fn instruction(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        let op = self.donor.op(inst);
        match op {
            Op::Variable => {
                let initializer = self.donation.initializer(inst)?;
                self.replace(inst, op, &[StorageClass::Function as u32, initializer.0])
            }
            // Memory operands speak of the old storage class and layout.
            Op::Load => self.copy(inst, 1),
            Op::Store | Op::CopyMemory => self.write(inst),
            Op::AccessChain | Op::InBoundsAccessChain => self.access_chain(inst),
            Op::CopyObject | Op::SelectionMerge | Op::Branch | Op::Return | Op::ReturnValue => {
                self.copy(inst, usize::MAX)
            }
            Op::LoopMerge => {
                let mut words = self.words(inst, 3)?;
                words[2] &= (LoopControl::UNROLL | LoopControl::DONT_UNROLL).bits();
                self.replace(inst, op, &words)
            }
            Op::BranchConditional => self.conditional_branch(inst),
            Op::Switch => self.switch(inst),
            _ if op.is_terminator() => self.exit(inst),
            Op::FunctionCall => self.call(inst),
            Op::ArrayLength => {
                let pointer = self.type_of(donor.operand(inst, 0))?;
                let ty = self.type_of(donor.result(inst))?;
                let ir = self.recipient();
                let array = ir.component_type(ir.pointer(pointer)?.1, donor.operands(inst)[1])?;
                let length = ir.component_count(array).into();
                let length = self.donation.fuzzer.scalar_constant(ty, length, Relevant)?;
                self.replace(inst, Op::CopyObject, &[length.0])
            }
            _ if self.is_computation(inst) => self.computation(inst),
            _ if !self.donation.is_livesafe && self.suits_a_stage(inst) => {
                self.copy(inst, usize::MAX)
            }
            _ => None,
        }
    }

    /// Relaxed validation lets a donor write one struct type to another.
    fn write(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        let words = self.words(inst, 2)?;
        let [target, source] = [0, 1].map(|index| {
            let ty = donor.type_of(donor.operand(inst, index))?;
            self.donation.ty(donor.pointer(ty).map_or(ty, |(_, pointee)| pointee))
        });
        (target == source).then(|| self.replace(inst, donor.op(inst), &words))?
    }

    fn access_chain(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        let base = donor.operand(inst, 0);
        let mut words = self.words(inst, 1)?;
        let pointer = self.type_of(base)?;
        let (_, mut ty) = self.recipient().pointer(pointer)?;
        for (_, index) in donor.id_operands(inst).skip(1) {
            let index = self.index(index, self.recipient().component_count(ty))?;
            ty = self.recipient().chain_step(ty, index)?;
            words.push(index.0);
        }
        self.replace(inst, donor.op(inst), &words)?;
        let chain = self.local(donor.result(inst));
        self.needs.chains.push((chain, words.len() - 1));
        Some(())
    }

    /// A 32-bit index: a constant below `count`, or a value that can be clamped.
    fn index(&mut self, index: Id, count: u32) -> Option<Id> {
        let shape = self.donor.value_numeric(index)?;
        let last = count.checked_sub(1)?;
        if !self.donor.is_global(index) && shape.width == 32 && last > 0 {
            if self.donation.is_livesafe {
                self.donation.fuzzer.int32_constant(last, shape.signed)?;
            }
            return self.value(index);
        }
        let value = self.donor.int_constant(index).unwrap_or(0).min(last.into());
        self.donation.fuzzer.int32_constant(value as u32, shape.signed)
    }

    /// Equal targets are invalid from SPIR-V 1.6 on, and would defeat a loop limiter.
    fn conditional_branch(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        if donor.operand(inst, 1) != donor.operand(inst, 2) {
            return self.copy(inst, usize::MAX);
        }
        let target = self.local(donor.operand(inst, 1));
        if donor.previous(inst).is_some_and(|merge| donor.op(merge) == Op::SelectionMerge) {
            let selector = self.donation.fuzzer.int32_constant(0, false)?;
            return self.replace(inst, Op::Switch, &[selector.0, target.0]);
        }
        self.replace(inst, Op::Branch, &[target.0])
    }

    /// If the recipient lacks the selector's type, the cases are numbered anew.
    fn switch(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        if let Some(selector_type) = self.type_of(donor.operand(inst, 0)) {
            let words = self.words(inst, usize::MAX)?;
            return self.push_sized(Op::Switch, Id::NONE, Id::NONE, &words, selector_type);
        }
        let uint = self.donation.fuzzer.int_type(32, false)?;
        let mut words = vec![self.donation.filler(uint)?.0, self.local(donor.operand(inst, 1)).0];
        for (number, (_, target)) in (0..).zip(donor.id_operands(inst).skip(2)) {
            words.extend([number, self.local(target).0]);
        }
        self.replace(inst, Op::Switch, &words)
    }

    /// A terminator that neither branches nor returns. A livesafe function will return here.
    fn exit(&mut self, inst: Inst) -> Option<()> {
        let op = match self.donor.op(inst) {
            _ if !self.has_stage(ExecutionModel::Fragment) => Op::Unreachable,
            op @ Op::TerminateInvocation
                if !self.donation.is_livesafe && self.recipient().allows(op) =>
            {
                op
            }
            Op::Kill | Op::TerminateInvocation => Op::Kill,
            _ => Op::Unreachable,
        };
        self.needs.has_exit = true;
        self.replace(inst, op, &[])
    }

    fn call(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        let callee_id = (*self.donation.mapped.get(&donor.operand(inst, 0))?)?;
        let mut words = Words::from_slice(&[callee_id.0]);
        let mut types = Vec::new();
        for (_, argument) in donor.id_operands(inst).skip(1) {
            let Some(ty) = self.type_of(argument) else { continue };
            let value = self.value(argument)?;
            let is_declared =
                matches!(donor.op_of(argument), Some(Op::Variable | Op::FunctionParameter));
            let is_pointer = donor.value_pointer(argument).is_some();
            (!is_pointer || (is_declared && !words.contains(&value.0))).then_some(())?;
            words.push(value.0);
            types.push(ty);
        }
        let state = self.donation.fuzzer.state();
        let block = donor.block_of(inst)?;
        let ir = state.module();
        let callee = state.module().function(callee_id)?;
        ir.parameters(callee).map(|inst| ir.result_type(inst)).eq(types).then_some(())?;
        if self.donation.is_livesafe {
            let cost = state.is_safe_to_call(callee).then(|| state.call_cost(callee))?;
            self.needs.can_afford(cost).then(|| self.needs.add_cost(donor, block, cost))?;
        }
        self.replace(inst, Op::FunctionCall, &words)
    }

    /// Whether an instruction makes data from data, in a way that the recipient has too.
    fn is_computation(&self, inst: Inst) -> bool {
        let donor = self.donor;
        let op = self.donor.op(inst);
        let is_known = match op {
            Op::ExtInst => donor.glsl_op(inst).is_some() && self.glsl_import().is_some(),
            Op::CopyLogical => true,
            _ => op.is_side_effect_free() && self.recipient().allows(op),
        };
        let types = donor.id_operands(inst).filter_map(|(_, id)| donor.type_of(id));
        is_known && !types.chain([donor.result_type(inst)]).any(|ty| donor.is_pointer_type(ty))
    }

    fn computation(&mut self, inst: Inst) -> Option<()> {
        let donor = self.donor;
        let op = self.donor.op(inst);
        let ty = self.type_of(donor.result(inst))?;
        let bounds = self.bounds(inst)?;
        let mut words = self.words(inst, usize::MAX)?;
        match op {
            Op::CopyLogical => {
                (self.type_of(donor.operand(inst, 0))? == ty).then_some(())?;
                return self.replace(inst, Op::CopyObject, &words);
            }
            Op::Select if !self.allows_select(inst) => {
                return self.replace(inst, Op::CopyObject, &words[1..2]);
            }
            Op::CompositeConstruct if self.recipient().op_of(ty) == Some(Op::TypeArray) => {
                let length = self.recipient().component_count(ty) as usize;
                words = words.iter().copied().cycle().take(length).collect();
            }
            Op::CompositeExtract | Op::CompositeInsert => {
                let composite = usize::from(op == Op::CompositeInsert);
                let mut ty = self.type_of(donor.operand(inst, composite))?;
                for index in &mut words[composite + 1..] {
                    *index = (*index).min(self.recipient().component_count(ty).checked_sub(1)?);
                    ty = self.recipient().component_type(ty, *index)?;
                }
            }
            _ => self.guard(inst, &bounds, &mut words)?,
        }
        self.replace(inst, op, &words)
    }

    /// Before SPIR-V 1.4 a select takes numbers, and one condition for each component.
    fn allows_select(&self, inst: Inst) -> bool {
        let lanes = |id: Id| self.donor.value_numeric(id).map(|shape| shape.count);
        self.recipient().version() >= Version(1, 4)
            || lanes(self.donor.operand(inst, 0)) == lanes(self.donor.result(inst))
    }

    /// Whether dead code can keep an instruction that only some stages have.
    fn suits_a_stage(&self, inst: Inst) -> bool {
        let donor = self.donor;
        let op = self.donor.op(inst);
        let suits = match op {
            Op::DemoteToHelperInvocation => self.has_stage(ExecutionModel::Fragment),
            _ if op.takes_derivatives() && !op.effects().contains(Effects::READS) => {
                self.has_stage(ExecutionModel::Fragment)
            }
            Op::EmitVertex | Op::EndPrimitive => self.has_stage(ExecutionModel::Geometry),
            Op::ControlBarrier => {
                let scopes = [0, 1].map(|index| donor.int_constant(donor.operand(inst, index)));
                scopes == [Some(Scope::Workgroup as u64); 2]
                    && !donor.has_capability(Capability::VulkanMemoryModel)
                    && self.has_stage(ExecutionModel::GLCompute)
            }
            _ => false,
        };
        suits && self.recipient().allows(op)
    }

    fn has_stage(&self, model: ExecutionModel) -> bool {
        self.recipient().entry_points().any(|entry| entry.model == model)
    }

    fn glsl_import(&self) -> Option<Id> {
        let ir = self.recipient();
        let mut imports = ir.section(Section::Imports);
        let is_glsl = |&inst: &Inst| string_from_words(ir.operands(inst)) == "GLSL.std.450";
        imports.find(is_glsl).map(|inst| ir.result(inst))
    }
}
