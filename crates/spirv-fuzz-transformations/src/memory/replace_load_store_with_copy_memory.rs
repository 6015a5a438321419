//! Replaces the store of a loaded value by an `OpCopyMemory` from the unchanged source.

use spirv_fuzz_proto::steps::ReplaceLoadStoreWithCopyMemory;
use spirv_ir::Effects;
use spirv_ir::spirv::StorageClass;

use super::access::{has_binding_operands, is_immutable, may_be_volatile};
use super::pointers::Origins;
use super::replace_copy_memory_with_load_store::require_transfer;
use crate::prelude::*;
use crate::rules::pointers::{may_derive_from, root_pointer};

pub(crate) struct Pair {
    load: Inst,
    store: Inst,
    source: Id,
    target: Id,
    /// Of the source.
    class: StorageClass,
}

impl Pair {
    fn between(&self, ir: &Module) -> impl Iterator<Item = Inst> {
        ir.insts_from(self.load).skip(1).take_while(|&inst| inst != self.store)
    }

    /// Whether stored sequences count an opcode as a possible change to the source.
    fn is_barred_by(&self, op: Op) -> bool {
        use StorageClass::{Function, Input, Private, Uniform, UniformConstant};
        match op {
            Op::Store | Op::CopyMemory | Op::CopyMemorySized => true,
            Op::MemoryBarrier | Op::MemoryNamedBarrier => {
                !matches!(self.class, UniformConstant | Input | Uniform | Private | Function)
            }
            _ => op.is_atomic() && op != Op::AtomicLoad,
        }
    }

    /// Whether an instruction can in fact change a source that is not immutable.
    fn may_be_changed_by(&self, ir: &Module, inst: Inst) -> bool {
        let takes_pointer = || ir.id_operands(inst).any(|(_, id)| ir.value_pointer(id).is_some());
        ir.effects(inst).intersects(Effects::WRITES | Effects::OBSERVABLE)
            && match self.class {
                StorageClass::Function => takes_pointer(),
                StorageClass::Private => {
                    !matches!(ir.op(inst), Op::MemoryBarrier | Op::ControlBarrier | Op::ImageWrite)
                }
                _ => true,
            }
    }
}

impl Transformation for ReplaceLoadStoreWithCopyMemory {
    type Plan = Pair;

    fn check(&self, state: &State) -> Result<Pair, Rejection> {
        let ir = &state.ir;
        let (load, load_block) = state.resolve(&self.load_instruction_descriptor)?;
        let (store, store_block) = state.resolve(&self.store_instruction_descriptor)?;
        require!(
            (ir.op(load), ir.op(store)) == (Op::Load, Op::Store)
                && ir.operand(store, 1) == ir.result(load),
            "the instructions are not a load and a store of its value"
        );
        require!(load_block == store_block, "the load and the store are in different blocks");
        let source = ir.operand(load, 0);
        let target = ir.operand(store, 0);
        let (class, ty) = require_transfer(state, target, source)?;
        require!(!state.is_storage_only(ty), "the type is only for storage");
        let pair = Pair { load, store, source, target, class };
        require!(
            !pair.between(ir).any(|inst| pair.is_barred_by(ir.op(inst))),
            "a write or barrier lies between the load and the store"
        );
        Ok(pair)
    }

    fn hazards(&self, pair: &Pair, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        if state.is_dead_inst(pair.store) {
            return;
        }
        found.flag(
            has_binding_operands(ir, pair.load) || has_binding_operands(ir, pair.store),
            "memory operands would be lost",
        );
        let origins = Origins::of(state, pair.source);
        found.flag(may_be_volatile(state, &origins), "the memory may be volatile");
        found.flag(
            pair.between(ir).any(|inst| pair.may_be_changed_by(ir, inst))
                && !is_immutable(state, pair.class, &origins),
            "the source may change before the store",
        );
        // A later step may store to the source between the two reads, while a synonym or a clamp
        // relies on the target holding what was loaded.
        let is_irrelevant = |pointer: Id| state.facts.has_irrelevant_pointee(pointer);
        let is_target_irrelevant = || {
            root_pointer(ir, pair.target).is_some()
                && may_derive_from(ir, pair.target, is_irrelevant)
        };
        found.flag(
            (may_derive_from(ir, pair.source, is_irrelevant) || origins.may_include(is_irrelevant))
                && !is_target_irrelevant(),
            "an irrelevant pointee would be read twice",
        );
    }

    fn apply(&self, Pair { store, source, target, .. }: Pair, edit: &mut Edit) {
        edit.insert_statement(Position::Before(store), Op::CopyMemory, &[target.0, source.0]);
        edit.remove(store);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn replace(case: &Case, store: &str) -> ReplaceLoadStoreWithCopyMemory {
        ReplaceLoadStoreWithCopyMemory {
            load_instruction_descriptor: case.at("value"),
            store_instruction_descriptor: case.at(store),
        }
    }

    const STORE: &str = "value/Store";

    /// `after` follows the load's pointer: memory operands, or more lines.
    fn pair(source: &str, after: &str) -> Case {
        Case::new(&format!(
            "{OLD_BUFFER}
             OpDecorate %changing Volatile
             %global = OpVariable %ptr_Private_int Private
             %changing = OpVariable %ptr_Private_int Private
             %entry = OpLabel
             %local = OpVariable %ptr_Function_int Function
             %target = OpVariable %ptr_Function_int Function
             %first = OpAccessChain %ptr_Uniform_int %buffer %int_0
             %value = OpLoad %int %{source} {after}
             OpStore %target %value
             OpReturn
             %helper = OpFunction %void None %fn
             %body = OpLabel
             OpStore %global %int_1
             OpReturn
             OpFunctionEnd"
        ))
    }

    #[test]
    fn the_load_stays() {
        let mut case = pair("local", "");
        case.applies("example", replace(&case, STORE));
    }

    #[test]
    fn rejections() {
        let case = pair("local", "\nOpStore %global %int_0");
        case.rejects(
            replace(&case, STORE),
            "the instructions are not a load and a store of its value",
        );
        case.rejects(
            replace(&case, "value/Store/1"),
            "a write or barrier lies between the load and the store",
        );
        let case = pair("local", "\nOpBranch %next\n%next = OpLabel");
        case.rejects(
            replace(&case, "next/Store"),
            "the load and the store are in different blocks",
        );
        let case = shader(
            SHORT_BUFFER,
            "%first = OpAccessChain %ptr_StorageBuffer_short %buffer %int_0
             %value = OpLoad %short %first
             OpStore %first %value",
        );
        case.rejects(replace(&case, STORE), "the type is only for storage");
    }

    #[test]
    fn the_source_must_not_change() {
        let call = "\n%call = OpFunctionCall %void %helper";
        for (source, between) in [
            ("global", call),
            ("first", "\nOpMemoryBarrier %uint_1 %uint_72"),
            ("first", "\nOpControlBarrier %uint_2 %uint_1 %uint_72"),
            ("local", "\n%fraction = OpExtInst %float %glsl Frexp %float_3 %local"),
        ] {
            let case = pair(source, between);
            case.hazard(replace(&case, STORE), "the source may change before the store");
        }
        let mut case = pair("local", call);
        case.step(replace(&case, STORE));
    }

    #[test]
    fn reading_twice_must_not_show() {
        for (case, reason) in [
            (pair("local", "Volatile"), "memory operands would be lost"),
            (pair("changing", ""), "the memory may be volatile"),
            (
                pair("local", "").irrelevant_pointee("local"),
                "an irrelevant pointee would be read twice",
            ),
        ] {
            case.hazard(replace(&case, STORE), reason);
        }
    }

    #[test]
    fn emitting_a_vertex_spoils_the_outputs() {
        let case = shader(
            "OpCapability Geometry
            OpEntryPoint Geometry %main \"main\" %out
            OpExecutionMode %main InputPoints
            OpExecutionMode %main OutputPoints
            %out = OpVariable %ptr_Output_int Output",
            "%value = OpLoad %int %out\nOpEmitVertex\nOpStore %out %value",
        );
        case.hazard(replace(&case, STORE), "the source may change before the store");
    }

    #[test]
    fn an_image_may_share_memory_with_a_buffer() {
        let case = |source: &str| {
            let declarations = format!(
                "{OLD_BUFFER}
                 %image = OpTypeImage %int 2D 0 0 0 2 R32i
                 %origin = OpConstantNull %v2int
                 %bound = OpVariable %ptr_UniformConstant_image UniformConstant
                 %global = OpVariable %ptr_Private_int Private"
            );
            let code = format!(
                "%first = OpAccessChain %ptr_Uniform_int %buffer %int_0
                 %handle = OpLoad %image %bound
                 %value = OpLoad %int %{source}
                 OpImageWrite %handle %origin %int_1
                 OpStore %global %value"
            );
            shader(&declarations, &code)
        };
        let shared = case("first");
        shared.hazard(replace(&shared, STORE), "the source may change before the store");
        let mut own = case("global");
        own.step(replace(&own, STORE));
    }

    #[test]
    fn a_ray_call_changes_its_payload() {
        for (class, call) in RAY_CALLS {
            let case = ray_call(
                class,
                &format!("%value = OpLoad %int %data\n{call}\nOpStore %data %value"),
            );
            case.hazard(replace(&case, STORE), "the source may change before the store");
        }
    }
}
