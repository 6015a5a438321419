//! What opcodes do. An opcode that is not listed gets the most cautious answer.

use spirv::{GlslStd450Op, Op};

use crate::{ExtSet, Id, Inst, Module};

bitflags::bitflags! {
    /// What running an instruction may involve, beyond computing a result from its operands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u32 {
        /// Reads memory or an image.
        const READS = 1;
        /// Writes memory or an image.
        const WRITES = 1 << 1;
        /// Some operand values give undefined behaviour.
        const PARTIAL = 1 << 2;
        /// Some operand values give an undefined result.
        const MAY_BE_UNDEFINED = 1 << 3;
        /// Depends on which invocations run it together.
        const CONVERGENT = 1 << 4;
        /// Has some other effect: it synchronises, emits, calls or ends the invocation.
        const OBSERVABLE = 1 << 5;
    }
}

/// Knowledge about opcodes, as methods of [`Op`]. No other type can implement it.
pub trait OpInfo: Copy + sealed::Sealed {
    /// Numbered from `first` to `last`, both included. Related opcodes have consecutive numbers.
    #[inline]
    fn is_within(self, first: Op, last: Op) -> bool {
        (first as u32..=last as u32).contains(&(self.op() as u32))
    }

    /// `OpSelectionMerge` or `OpLoopMerge`.
    #[inline]
    fn is_merge(self) -> bool {
        matches!(self.op(), Op::SelectionMerge | Op::LoopMerge)
    }

    /// `OpBranch`, `OpBranchConditional` or `OpSwitch`.
    #[inline]
    fn is_branch(self) -> bool {
        matches!(self.op(), Op::Branch | Op::BranchConditional | Op::Switch)
    }

    /// `OpReturn` or `OpReturnValue`.
    #[inline]
    fn is_return(self) -> bool {
        matches!(self.op(), Op::Return | Op::ReturnValue)
    }

    /// Ends a block.
    #[inline]
    fn is_terminator(self) -> bool {
        use Op::*;
        self.is_branch()
            || self.is_return()
            || matches!(self.op(), Kill | Unreachable | TerminateInvocation | EmitMeshTasksEXT)
            || matches!(self.op(), IgnoreIntersectionKHR | TerminateRayKHR)
    }

    /// Declares a variable, typed or not.
    #[inline]
    fn is_variable(self) -> bool {
        matches!(self.op(), Op::Variable | Op::UntypedVariableKHR)
    }

    /// A phi or variable: it must stay at the start of its block.
    #[inline]
    fn is_block_prologue(self) -> bool {
        self.op() == Op::Phi || self.is_variable()
    }

    /// `OpAccessChain` or `OpInBoundsAccessChain`.
    #[inline]
    fn is_access_chain(self) -> bool {
        matches!(self.op(), Op::AccessChain | Op::InBoundsAccessChain)
    }

    /// An access chain whose first index steps over whole pointees.
    fn is_pointer_access_chain(self) -> bool {
        matches!(self.op(), Op::PtrAccessChain | Op::InBoundsPtrAccessChain)
    }

    /// A constant whose value specialization may change.
    fn is_spec_constant(self) -> bool {
        use Op::*;
        matches!(self.op(), SpecConstantTrue | SpecConstantFalse | SpecConstant | SpecConstantOp)
            || matches!(self.op(), SpecConstantComposite | SpecConstantCompositeReplicateEXT)
    }

    /// An atomic access.
    fn is_atomic(self) -> bool {
        use Op::*;
        self.is_within(AtomicLoad, AtomicXor)
            || matches!(self.op(), AtomicFlagTestAndSet | AtomicFlagClear)
            || matches!(self.op(), AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT)
    }

    /// Takes a derivative across neighbouring fragments, in the open or to choose a level.
    fn takes_derivatives(self) -> bool {
        use Op::*;
        self.is_within(DPdx, FwidthCoarse)
            || matches!(
                self.op(),
                ImageSampleImplicitLod
                    | ImageSampleDrefImplicitLod
                    | ImageSampleProjImplicitLod
                    | ImageSampleProjDrefImplicitLod
                    | ImageSparseSampleImplicitLod
                    | ImageSparseSampleDrefImplicitLod
                    | ImageSparseSampleProjImplicitLod
                    | ImageSparseSampleProjDrefImplicitLod
                    | ImageQueryLod
            )
    }

    /// A core instruction that touches no memory and no other invocation. It may still be
    /// [`Effects::PARTIAL`].
    fn is_side_effect_free(self) -> bool {
        use Op::*;
        let op = self.op();
        matches!(op, Undef | Phi | CopyLogical | ArrayLength | PtrEqual | PtrNotEqual)
            || matches!(op, SatConvertSToU | SatConvertUToS | Bitcast)
            || self.is_access_chain()
            || op.is_within(VectorExtractDynamic, Transpose)
            || op.is_within(ConvertFToU, QuantizeToF16)
            || op.is_within(SNegate, SMulExtended)
            || op.is_within(Any, FUnordGreaterThanEqual)
            || op.is_within(ShiftRightLogical, BitCount)
    }

    /// What any instruction with this opcode may do. [`Module::effects`] knows more.
    fn effects(self) -> Effects {
        use Op::*;
        let op = self.op();
        let read = Effects::READS | Effects::PARTIAL;
        match op {
            UDiv | SDiv | UMod | ConvertFToU | ConvertFToS => Effects::PARTIAL,
            // Vulkan leaves the result for a negative operand undefined.
            SRem | SMod => Effects::PARTIAL | Effects::MAY_BE_UNDEFINED,
            VectorExtractDynamic | VectorInsertDynamic => Effects::PARTIAL,
            AccessChain | InBoundsAccessChain | PtrAccessChain => Effects::PARTIAL,
            ImageTexelPointer => Effects::PARTIAL,
            ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => {
                Effects::MAY_BE_UNDEFINED
            }
            BitFieldInsert | BitFieldSExtract | BitFieldUExtract => Effects::MAY_BE_UNDEFINED,
            FRem | FMod | Undef => Effects::MAY_BE_UNDEFINED,
            _ if self.is_side_effect_free() => Effects::empty(),
            Nop | Variable | SampledImage | Image | Label => Effects::empty(),
            ConvertPtrToU | ConvertUToPtr | ImageSparseTexelsResident => Effects::empty(),
            _ if op.is_within(SDot, SUDotAccSat) => Effects::empty(),
            _ if self.is_merge() || self.is_branch() || self.is_return() => Effects::empty(),
            _ if op.is_within(DPdx, FwidthCoarse) => Effects::CONVERGENT,
            _ if self.takes_derivatives() => read | Effects::CONVERGENT,
            Load => read,
            Store | ImageWrite => Effects::WRITES | Effects::PARTIAL,
            CopyMemory | CopyMemorySized => read | Effects::WRITES,
            _ if op.is_within(ImageSampleImplicitLod, ImageQuerySamples) => read,
            _ if op.is_within(ImageSparseSampleImplicitLod, ImageSparseDrefGather) => read,
            ImageSparseRead => read,
            _ if self.is_atomic() => read | Effects::WRITES | Effects::OBSERVABLE,
            MemoryBarrier | Kill | TerminateInvocation | Unreachable => Effects::OBSERVABLE,
            DemoteToHelperInvocation => Effects::OBSERVABLE,
            _ if op.is_within(GroupNonUniformElect, GroupNonUniformQuadSwap) => {
                Effects::CONVERGENT | Effects::MAY_BE_UNDEFINED
            }
            _ => Effects::all(),
        }
    }
}

impl OpInfo for Op {}

mod sealed {
    use spirv::Op;

    pub trait Sealed {
        fn op(self) -> Op;
    }

    impl Sealed for Op {
        #[inline]
        fn op(self) -> Op {
            self
        }
    }
}

fn glsl_effects(op: GlslStd450Op) -> Effects {
    use GlslStd450Op::*;
    match op {
        Modf | Frexp => Effects::WRITES | Effects::PARTIAL | Effects::MAY_BE_UNDEFINED,
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => {
            Effects::READS | Effects::PARTIAL | Effects::CONVERGENT
        }
        Asin | Acos | Acosh | Atanh | Atan2 | Pow | Log | Log2 | Sqrt | InverseSqrt => {
            Effects::MAY_BE_UNDEFINED
        }
        MatrixInverse | FMin | FMax | FClamp | UClamp | SClamp | NClamp | SmoothStep => {
            Effects::MAY_BE_UNDEFINED
        }
        FrexpStruct | Ldexp | IMix | Normalize | FSign => Effects::MAY_BE_UNDEFINED,
        PackSnorm4x8 | PackUnorm4x8 | PackSnorm2x16 | PackUnorm2x16 => Effects::MAY_BE_UNDEFINED,
        _ => Effects::empty(),
    }
}

impl Module {
    /// What an instruction may do. Extended instructions are told apart; a call may do anything.
    pub fn effects(&self, inst: Inst) -> Effects {
        match self.ext_inst(inst) {
            Some((ExtSet::Glsl, number)) => {
                GlslStd450Op::from_u32(number).map_or(Effects::all(), glsl_effects)
            }
            Some((set, _)) if set.is_debug_info() => Effects::empty(),
            Some((ExtSet::NonSemantic, _)) => Effects::OBSERVABLE,
            _ if self.opcode(inst) != self.op(inst) as u16 => Effects::all(),
            _ => self.op(inst).effects(),
        }
    }

    /// Whether an id operand must stay a constant, or must name a declaration directly.
    /// Indexes of access chains are not judged here: they depend on the type that they index.
    pub fn is_fixed_operand(&self, inst: Inst, index: usize) -> bool {
        use Op::*;
        let op = self.op(inst);
        match op {
            _ if op.is_side_effect_free() || op.is_return() || op.is_pointer_access_chain() => {
                false
            }
            Branch | BranchConditional | Switch | SampledImage | Image => false,
            ConvertPtrToU | ConvertUToPtr | ImageSparseTexelsResident => false,
            _ if op.is_within(DPdx, FwidthCoarse) || op.is_within(SDot, SUDotAccSat) => false,
            FunctionCall => index == 0,
            // What follows is the scopes of memory operands.
            Load => index > 0,
            Store | CopyMemory => index > 1,
            ImageTexelPointer => index != 1,
            ExtInst => index == 0 || !matches!(self.ext_inst(inst), Some((ExtSet::Glsl, _))),
            AtomicCompareExchange | AtomicCompareExchangeWeak => (1..=3).contains(&index),
            _ if op.is_atomic() => (1..=2).contains(&index),
            ImageGather | ImageSparseGather if index == 2 => true,
            // Vulkan lets such an image be read only at the constant (0, 0).
            ImageRead if index == 1 => self.is_subpass_input(self.operand(inst, 0)),
            ImageSparseRead => self.is_constant_offset(inst, index),
            _ if op.is_within(ImageSampleImplicitLod, ImageQuerySamples)
                || op.is_within(ImageSparseSampleImplicitLod, ImageSparseDrefGather) =>
            {
                self.is_constant_offset(inst, index)
            }
            // Scope, value, and then a lane, direction or cluster size.
            GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => {
                index != 1
            }
            _ if op.is_within(GroupNonUniformElect, GroupNonUniformLogicalXor) => {
                index == 0 || index > 2
            }
            _ => true,
        }
    }

    /// Whether a value is an image of dimension `SubpassData`.
    pub fn is_subpass_input(&self, image: Id) -> bool {
        let ty = self.type_of(image).and_then(|ty| self.def_with(ty, Op::TypeImage));
        ty.is_some_and(|ty| self.operand(ty, 1).0 == spirv::Dim::DimSubpassData as u32)
    }

    fn is_constant_offset(&self, inst: Inst, index: usize) -> bool {
        use spirv::ImageOperands as Mask;
        let Some(at) = (0..index).find(|&at| !self.is_id_operand(inst, at)) else { return false };
        let mask = Mask::from_bits_retain(self.operands(inst)[at]);
        let words = |bits: Mask| (mask & bits).bits().count_ones() as usize;
        let first_offset = at + 1 + words(Mask::BIAS | Mask::LOD) + 2 * words(Mask::GRAD);
        // Vulkan allows a variable offset only on gathers; later operands include scopes.
        index >= first_offset
            && mask
                .intersects(!(Mask::SAMPLE | Mask::MIN_LOD | Mask::BIAS | Mask::LOD | Mask::GRAD))
    }
}
