//! Computes an unused pointer into an object. Every index but those of structs is clamped.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AccessChain;
use spirv_ir::Contains;
use spirv_ir::spirv::{Decoration, StorageClass};

use super::access::Access;
use crate::prelude::*;
use crate::rules::pointers::{is_descriptor_array, is_in_object, may_derive_from};

pub(crate) struct Chain {
    base: Access,
    result_type: Id,
    clamps: SmallVec<[Clamp; 4]>,
}

struct Clamp {
    /// Which index it is.
    position: usize,
    index: Id,
    /// The type that it selects from, and the last index of that.
    composite: Id,
    limit: Id,
    test_id: u32,
    clamped_id: u32,
}

/// Whether an access chain before `at` can soundly start from a pointer and go into its pointee.
pub fn can_extend(state: &State, pointer: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        pointer,
        at,
        |_| Ok(()),
        |base, found| flag_base(state, base, true, found),
    )
}

fn flag_base(state: &State, base: &Access, descends: bool, found: &mut Hazards) {
    let ir = &state.ir;
    state.flag_new_mention(base.pointer, base.block, found);
    found.flag(
        may_derive_from(ir, base.pointer, |id| ir.has_decoration(id, Decoration::NonUniform)),
        "the new pointer would not be NonUniform",
    );
    found.flag(
        descends && is_descriptor_array(ir, base.class, base.pointee),
        "an array of descriptors would be indexed",
    );
    found.flag(
        descends && ir.type_contains(base.pointee, Contains::BUILT_IN),
        "a built-in would be used that may not be enabled",
    );
    // Arithmetic on a physical address is harmless until the result is followed.
    let is_object =
        base.class == StorageClass::PhysicalStorageBuffer || is_in_object(ir, base.pointer);
    found
        .flag(!is_object && !state.is_dead(base.block), "the pointer may be null or out of bounds");
}

impl Transformation for AccessChain {
    type Plan = Chain;

    fn fresh_ids(&self) -> FreshIds {
        let pairs = self.fresh_ids_for_clamping.iter();
        FreshIds::new([self.fresh_id])
            .and_if_needed(pairs.flat_map(|pair| [pair.first, pair.second]))
    }

    fn check(&self, state: &State) -> Result<Chain, Rejection> {
        let ir = &state.ir;
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let base = Access::new(state, Id(self.pointer_id), at)?;
        let mut composite = base.pointee;
        let mut clamps = SmallVec::<[Clamp; 4]>::new();
        for (position, &index) in Id::slice(&self.index_id).iter().enumerate() {
            let index_type = state.available_value(index.0, at)?;
            require!(
                matches!(ir.ty(index_type), Type::Int { width: 32, .. }),
                "an index is not a 32-bit integer"
            );
            let last = ir.component_count(composite).checked_sub(1);
            let last = last.ok_or("an index meets a type without a known bound")?;
            if matches!(ir.ty(composite), Type::Struct(_)) {
                // The validator lets `OpConstantNull` pass here, and the specification does not.
                require!(ir.op_of(index) == Some(Op::Constant), "an index is not that of a member");
            } else {
                let pair = self.fresh_ids_for_clamping.get(clamps.len());
                let pair = pair.ok_or("an index has no ids for its clamp")?;
                let limit =
                    ir.bool_type().and(ir.find_declaration(Op::Constant, index_type, &[last]));
                let limit = limit.ok_or("a clamp lacks the bool type or its limit")?;
                let test_id = pair.first;
                let clamped_id = pair.second;
                clamps.push(Clamp { position, index, composite, limit, test_id, clamped_id });
            }
            composite =
                ir.chain_step(composite, index).ok_or("an index is not that of a member")?;
        }
        let clamp_ids = clamps.iter().flat_map(|clamp| [clamp.test_id, clamp.clamped_id]);
        state.require_fresh(clamp_ids.chain([self.fresh_id]))?;
        let result_type =
            ir.pointer_type(base.class, composite).ok_or("the pointer type is missing")?;
        Ok(Chain { base, result_type, clamps })
    }

    fn hazards(&self, Chain { base, clamps, .. }: &Chain, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        flag_base(state, base, !self.index_id.is_empty(), found);
        for clamp in clamps.iter().filter(|_| !state.is_dead(base.block)) {
            found.flag(
                state.is_irrelevant(clamp.index) || state.is_irrelevant(clamp.limit),
                "a clamp would rest on an irrelevant id",
            );
            found.flag(!state.is_known_defined(clamp.index), "an index may be undefined");
            found.flag(
                base.class == StorageClass::PushConstant
                    && matches!(ir.ty(clamp.composite), Type::Array(..))
                    && !ir.is_constant(clamp.index),
                "an index into push constants may not be uniform",
            );
        }
    }

    fn apply(&self, Chain { base, result_type, clamps }: Chain, edit: &mut Edit) {
        let mut operands: SmallVec<[u32; 8]> = SmallVec::from_slice(&[self.pointer_id]);
        operands.extend_from_slice(&self.index_id);
        for Clamp { position, index, limit, test_id, clamped_id, .. } in clamps {
            let (bool_type, ty) = edit.bool_type().zip(edit.type_of(index)).expect("checked");
            edit.value_before(base.at, Op::ULessThanEqual, bool_type, test_id, &[index.0, limit.0]);
            edit.value_before(base.at, Op::Select, ty, clamped_id, &[test_id, index.0, limit.0]);
            operands[1 + position] = clamped_id;
        }
        let chain =
            edit.value_before(base.at, Op::AccessChain, result_type, self.fresh_id, &operands);
        edit.inherit_irrelevant_pointee(chain, base.pointer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn chain(case: &Case, pointer: &str, indexes: &str) -> AccessChain {
        AccessChain {
            fresh_id: 100,
            pointer_id: case.id(pointer),
            index_id: case.ids(indexes),
            instruction_to_insert_before: case.at(LIVE),
            fresh_ids_for_clamping: case.pairs("101:102"),
        }
    }

    fn table() -> Case {
        shader(
            &format!("{TABLE}\n; needs %int_3 %uint_1 %ptr_Private_int\n%undefined = OpUndef %int"),
            "",
        )
    }

    #[test]
    fn the_index_is_clamped_and_the_result_can_be_followed() {
        let mut case = table().irrelevant_pointee("table");
        case.applies("example", chain(&case, "table", "any"));
        assert!(crate::memory::can_store(
            &case.state,
            Id(100),
            case.state.resolve(&case.at(LIVE)).unwrap().0
        ));
    }

    #[test]
    fn a_member_needs_no_clamp() {
        let mut case =
            shader(BUFFER, "%first = OpAccessChain %ptr_StorageBuffer_int %buffer %int_0");
        case.applies("member", chain(&case, "buffer", "int_0"));
    }

    #[test]
    fn rejections() {
        let case = table();
        case.rejects(chain(&case, "table", "true"), "an index is not a 32-bit integer");
        case.rejects(
            chain(&case, "table", "any any"),
            "an index meets a type without a known bound",
        );
        case.rejects(chain(&case, "table", "uint_1"), "a clamp lacks the bool type or its limit");
        let with_pairs = |pairs| AccessChain {
            fresh_ids_for_clamping: case.pairs(pairs),
            ..chain(&case, "table", "any")
        };
        case.rejects(with_pairs(""), "an index has no ids for its clamp");
        case.rejects(with_pairs("100:101"), "the fresh ids are not distinct");
        let case = shader(
            &format!("{BUFFER}\n%any = OpSpecConstant %int 0\n; needs %int_1 %int_2"),
            "%late = OpCopyObject %int %any",
        );
        case.rejects(chain(&case, "buffer", "any"), "an index is not that of a member");
        case.rejects(chain(&case, "buffer", "int_2"), "an index is not that of a member");
        case.rejects(
            chain(&case, "buffer", "int_1 any"),
            "an index meets a type without a known bound",
        );
        case.rejects(chain(&case, "buffer", "int_1"), "the pointer type is missing");
        let early = AccessChain {
            instruction_to_insert_before: case.at("late"),
            ..chain(&case, "buffer", "late")
        };
        case.rejects(early, "the value is not available there");
    }

    #[test]
    fn the_clamp_must_hold() {
        for irrelevant in ["any", "int_3"] {
            let case = table().irrelevant(irrelevant);
            case.hazard(chain(&case, "table", "any"), "a clamp would rest on an irrelevant id");
        }
        let case = table();
        case.hazard(chain(&case, "table", "undefined"), "an index may be undefined");
    }

    #[test]
    fn descriptors() {
        let case = shader(
            "; Version: 1.5
             OpCapability ShaderNonUniform
             OpEntryPoint GLCompute %main \"main\" %samplers
             OpDecorate %chosen NonUniform
             %sampler = OpTypeSampler
             %two = OpTypeArray %sampler %int_2
             %samplers = OpVariable %ptr_UniformConstant_two UniformConstant",
            "%chosen = OpAccessChain %ptr_UniformConstant_sampler %samplers %int_1",
        );
        case.hazard(chain(&case, "samplers", "int_1"), "an array of descriptors would be indexed");
        case.hazard(chain(&case, "chosen", ""), "the new pointer would not be NonUniform");
    }

    #[test]
    fn built_ins_and_push_constants() {
        let case = shader(
            "OpEntryPoint Vertex %main \"main\" %out
             OpMemberDecorate %vertex 0 BuiltIn PointSize
             OpDecorate %vertex Block
             OpDecorate %two ArrayStride 4
             OpMemberDecorate %block 0 Offset 0
             OpDecorate %block Block
             %vertex = OpTypeStruct %float
             %two = OpTypeArray %float %int_2
             %block = OpTypeStruct %two
             %out = OpVariable %ptr_Output_vertex Output
             %pushed = OpVariable %ptr_PushConstant_block PushConstant
             ; needs %ptr_Output_float %ptr_PushConstant_float %int_0",
            "%computed = OpCopyObject %int %int_1",
        );
        case.hazard(
            chain(&case, "out", "int_0"),
            "a built-in would be used that may not be enabled",
        );
        case.hazard(
            chain(&case, "pushed", "int_0 computed"),
            "an index into push constants may not be uniform",
        );
    }

    #[test]
    fn odd_indexes_and_lengths_are_refused() {
        let case = shader(
            &format!(
                "{TABLE}\n{OLD_BUFFER}\n%null = OpConstantNull %int\n%sized = OpTypeArray %int %any"
            ),
            "%specialized = OpVariable %ptr_Function_sized Function",
        );
        case.rejects(chain(&case, "table", "entry"), "the id is not a value");
        case.rejects(chain(&case, "buffer", "null"), "an index is not that of a member");
        case.rejects(
            chain(&case, "specialized", "any"),
            "an index meets a type without a known bound",
        );
    }
}
