// @generated from proto/spirv_fuzz.proto by `cargo xtask codegen`. Do not edit.
impl crate::ids::ListsIds for UInt32Pair {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.first.list_ids(all);
        self.second.list_ids(all);
    }
}
impl crate::ids::ListsIds for InstructionDescriptor {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.base_instruction_result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for IdUseDescriptor {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_of_interest.list_ids(all);
        self.enclosing_instruction.list_ids(all);
    }
}
impl crate::ids::ListsIds for DataDescriptor {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.object.list_ids(all);
    }
}
impl crate::ids::ListsIds for UniformBufferElementDescriptor {
    fn list_ids(&self, _: &mut Vec<u32>) {
    }
}
impl crate::ids::ListsIds for InstructionOperand {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.operand_data.list_ids(all);
    }
}
impl crate::ids::ListsIds for Instruction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_type_id.list_ids(all);
        self.result_id.list_ids(all);
        self.input_operand.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactBlockIsDead {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactConstantUniform {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.uniform_buffer_element_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactDataSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.data1.list_ids(all);
        self.data2.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactFunctionIsLivesafe {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactIdEquation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.lhs_id.list_ids(all);
        self.rhs_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactIdIsIrrelevant {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactPointeeValueIsIrrelevant {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.pointer_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for FactLearned {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.dead_block_id.list_ids(all);
        self.range.list_ids(all);
        self.uniform_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for ValueRange {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.value_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for IdRange {
    fn list_ids(&self, _: &mut Vec<u32>) {
    }
}
impl crate::ids::ListsIds for FormulaNode {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.value_id.list_ids(all);
        self.uniform.list_ids(all);
    }
}
impl crate::ids::ListsIds for AccessChainClampingInfo {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.access_chain_id.list_ids(all);
        self.compare_and_select_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for SideEffectWrapperInfo {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.merge_block_id.list_ids(all);
        self.execute_block_id.list_ids(all);
        self.actual_result_id.list_ids(all);
        self.alternative_block_id.list_ids(all);
        self.placeholder_result_id.list_ids(all);
        self.value_to_copy_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for ReturnMergingInfo {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.merge_block_id.list_ids(all);
        self.is_returning_id.list_ids(all);
        self.maybe_return_val_id.list_ids(all);
        self.opphi_to_suitable_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for LoopLimiterInfo {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.loop_header_id.list_ids(all);
        self.load_id.list_ids(all);
        self.increment_id.list_ids(all);
        self.compare_id.list_ids(all);
        self.logical_op_id.list_ids(all);
        self.phi_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMoveBlockDown {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSplitBlock {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_to_split_before.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddConstantBoolean {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddConstantScalar {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeBoolean {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeFloat {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeInt {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDeadBreak {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.from_block.list_ids(all);
        self.to_block.list_ids(all);
        self.phi_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceBooleanConstantWithConstantBinary {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.lhs_id.list_ids(all);
        self.rhs_id.list_ids(all);
        self.fresh_id_for_binary_operation.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypePointer {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.base_type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceConstantWithUniform {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.uniform_descriptor.list_ids(all);
        self.fresh_id_for_access_chain.list_ids(all);
        self.fresh_id_for_load.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDeadContinue {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.from_block.list_ids(all);
        self.phi_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceIdWithSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.synonymous_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSetSelectionControl {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationCompositeConstruct {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.composite_type_id.list_ids(all);
        self.component.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSetLoopControl {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSetFunctionControl {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddNoContractionDecoration {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSetMemoryOperandsMask {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.memory_access_instruction.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationCompositeExtract {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_to_insert_before.list_ids(all);
        self.fresh_id.list_ids(all);
        self.composite_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationVectorShuffle {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_to_insert_before.list_ids(all);
        self.fresh_id.list_ids(all);
        self.vector1.list_ids(all);
        self.vector2.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationOutlineFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.entry_block.list_ids(all);
        self.exit_block.list_ids(all);
        self.new_function_struct_return_type_id.list_ids(all);
        self.new_function_type_id.list_ids(all);
        self.new_function_id.list_ids(all);
        self.new_function_region_entry_block.list_ids(all);
        self.new_caller_result_id.list_ids(all);
        self.new_callee_result_id.list_ids(all);
        self.input_id_to_fresh_id.list_ids(all);
        self.output_id_to_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMergeBlocks {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeVector {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.component_type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeArray {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.element_type_id.list_ids(all);
        self.size_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeMatrix {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.column_type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeStruct {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.member_type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddTypeFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.return_type_id.list_ids(all);
        self.argument_type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddConstantComposite {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
        self.constituent_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddGlobalVariable {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
        self.initializer_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddGlobalUndef {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.loop_limiter_variable_id.list_ids(all);
        self.loop_limit_constant_id.list_ids(all);
        self.loop_limiter_info.list_ids(all);
        self.kill_unreachable_return_value_id.list_ids(all);
        self.access_chain_clamping_info.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDeadBlock {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.existing_block.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddLocalVariable {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
        self.function_id.list_ids(all);
        self.initializer_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationLoad {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.pointer_id.list_ids(all);
        self.memory_scope_id.list_ids(all);
        self.memory_semantics_id.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationStore {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.pointer_id.list_ids(all);
        self.memory_scope_id.list_ids(all);
        self.memory_semantics_id.list_ids(all);
        self.value_id.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationFunctionCall {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.callee_id.list_ids(all);
        self.argument_id.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAccessChain {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.pointer_id.list_ids(all);
        self.index_id.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
        self.fresh_ids_for_clamping.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationEquationInstruction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.in_operand_id.list_ids(all);
        self.instruction_to_insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSwapCommutableOperands {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPermuteFunctionParameters {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
        self.function_type_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationToggleAccessChainInstruction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddConstantNull {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationComputeDataSynonymFactClosure {
    fn list_ids(&self, _: &mut Vec<u32>) {
    }
}
impl crate::ids::ListsIds for TransformationAdjustBranchWeights {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_descriptor.list_ids(all);
        self.branch_weights.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPushIdThroughVariable {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.value_id.list_ids(all);
        self.value_synonym_id.list_ids(all);
        self.variable_id.list_ids(all);
        self.initializer_id.list_ids(all);
        self.instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddSpecConstantOp {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.type_id.list_ids(all);
        self.operand.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceLinearAlgebraInstruction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_ids.list_ids(all);
        self.instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSwapConditionalBranchOperands {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_descriptor.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPermutePhiOperands {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddParameter {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
        self.parameter_fresh_id.list_ids(all);
        self.parameter_type_id.list_ids(all);
        self.call_parameter_ids.list_ids(all);
        self.function_type_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddCopyMemory {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_descriptor.list_ids(all);
        self.fresh_id.list_ids(all);
        self.source_id.list_ids(all);
        self.initializer_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationInvertComparisonOperator {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.operator_id.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddImageSampleUnusedComponents {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.coordinate_with_unused_components_id.list_ids(all);
        self.instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceParameterWithGlobal {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_type_fresh_id.list_ids(all);
        self.parameter_id.list_ids(all);
        self.global_variable_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationRecordSynonymousConstants {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.constant1_id.list_ids(all);
        self.constant2_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.synonym_fresh_id.list_ids(all);
        self.insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddRelaxedDecoration {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceParamsWithStruct {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.parameter_id.list_ids(all);
        self.fresh_function_type_id.list_ids(all);
        self.fresh_parameter_id.list_ids(all);
        self.caller_id_to_fresh_composite_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceCopyObjectWithStoreLoad {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.copy_object_result_id.list_ids(all);
        self.fresh_variable_id.list_ids(all);
        self.variable_initializer_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceCopyMemoryWithLoadStore {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.copy_memory_instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceLoadStoreWithCopyMemory {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.load_instruction_descriptor.list_ids(all);
        self.store_instruction_descriptor.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddLoopPreheader {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.loop_header_block.list_ids(all);
        self.fresh_id.list_ids(all);
        self.phi_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMoveInstructionDown {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMakeVectorOperationDynamic {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_result_id.list_ids(all);
        self.constant_index_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceAddSubMulWithCarryingExtended {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.struct_fresh_id.list_ids(all);
        self.result_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPropagateInstructionUp {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.predecessor_id_to_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationCompositeInsert {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_to_insert_before.list_ids(all);
        self.fresh_id.list_ids(all);
        self.composite_id.list_ids(all);
        self.object_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationInlineFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_call_id.list_ids(all);
        self.result_id_map.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddOpPhiSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.pred_to_id.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMutatePointer {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.pointer_id.list_ids(all);
        self.fresh_id.list_ids(all);
        self.insert_before.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceIrrelevantId {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.replacement_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceOpPhiIdFromDeadPredecessor {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.opphi_id.list_ids(all);
        self.pred_label_id.list_ids(all);
        self.replacement_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceOpSelectWithConditionalBranch {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.select_id.list_ids(all);
        self.true_block_id.list_ids(all);
        self.false_block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationDuplicateRegionWithSelection {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.new_entry_fresh_id.list_ids(all);
        self.condition_id.list_ids(all);
        self.merge_label_fresh_id.list_ids(all);
        self.entry_block_id.list_ids(all);
        self.exit_block_id.list_ids(all);
        self.original_label_to_duplicate_label.list_ids(all);
        self.original_id_to_duplicate_id.list_ids(all);
        self.original_id_to_phi_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationFlattenConditionalBranch {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_block_id.list_ids(all);
        self.fresh_id_for_bvec2_selector.list_ids(all);
        self.fresh_id_for_bvec3_selector.list_ids(all);
        self.fresh_id_for_bvec4_selector.list_ids(all);
        self.side_effect_wrapper_info.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddBitInstructionSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddLoopToCreateIntConstantSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.constant_id.list_ids(all);
        self.initial_val_id.list_ids(all);
        self.step_val_id.list_ids(all);
        self.num_iterations_id.list_ids(all);
        self.block_after_loop_id.list_ids(all);
        self.syn_id.list_ids(all);
        self.loop_id.list_ids(all);
        self.ctr_id.list_ids(all);
        self.temp_id.list_ids(all);
        self.eventual_syn_id.list_ids(all);
        self.incremented_ctr_id.list_ids(all);
        self.cond_id.list_ids(all);
        self.additional_block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationWrapRegionInSelection {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.region_entry_block_id.list_ids(all);
        self.region_exit_block_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddEarlyTerminatorWrapper {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_fresh_id.list_ids(all);
        self.label_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPropagateInstructionDown {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.phi_fresh_id.list_ids(all);
        self.successor_id_to_fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceBranchFromDeadBlockWithExit {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.return_value_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationWrapEarlyTerminatorInFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.fresh_id.list_ids(all);
        self.early_terminator_instruction.list_ids(all);
        self.returned_value_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMergeFunctionReturns {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
        self.outer_header_id.list_ids(all);
        self.outer_return_id.list_ids(all);
        self.return_val_id.list_ids(all);
        self.any_returnable_val_id.list_ids(all);
        self.return_merging_info.list_ids(all);
        self.unreachable_continue_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationExpandVectorReduction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSwapFunctionVariables {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id1.list_ids(all);
        self.result_id2.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSwapTwoFunctions {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id1.list_ids(all);
        self.function_id2.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationWrapVectorSynonym {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction_id.list_ids(all);
        self.vector_operand1.list_ids(all);
        self.vector_operand2.list_ids(all);
        self.fresh_id.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAssumeLearnedFacts {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.facts.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddCapability {
    fn list_ids(&self, _: &mut Vec<u32>) {
    }
}
impl crate::ids::ListsIds for TransformationComputeKnownValue {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.formula.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationCallWithKnownResult {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.formula.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationGuardByRange {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.value_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationNarrowToRange {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationChangeAndRestore {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.load_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationRewriteWithNegation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationApplyDeMorgan {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationDistributeOperation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationExchangeShiftAndProduct {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationUseQuotientAndRemainder {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationExchangeMinMaxAndSelect {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSplitIntoHalves {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationUseBitFields {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationWidenOperation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationScalarizeOperation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationVectorizeOperation {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.result_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceBranchWithSwitch {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationReplaceSwitchWithBranches {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationWrapRegionInLoop {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.entry_block_id.list_ids(all);
        self.exit_block_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationMakeStateMachine {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.entry_block_id.list_ids(all);
        self.exit_block_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationDuplicateRegionDivergently {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.entry_block_id.list_ids(all);
        self.exit_block_id.list_ids(all);
        self.value_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPeelLoop {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSplitLoop {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationUnrollLoop {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationRotateLoop {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.header_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationChangeLoopCounter {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.phi_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationDemotePhi {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.phi_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPromoteVariable {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.variable_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPackVariables {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.variable_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPassThroughAggregate {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPassThroughWorkgroup {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPassPointerThrough {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddBarrier {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddIdleAtomic {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationStrengthenOrdering {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationPassThroughSubgroup {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSpecializeConstant {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.id_use_descriptor.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationSpecializeArrayLength {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.variable_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDebugFunction {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.function_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDebugScope {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.block_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDebugLine {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.instruction.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDebugDeclare {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.variable_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
impl crate::ids::ListsIds for TransformationAddDebugValue {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.value_id.list_ids(all);
        self.fresh_ids.list_ids(all);
    }
}
