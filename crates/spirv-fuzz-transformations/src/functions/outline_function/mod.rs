//! Moves a region of blocks into a new function and calls it. Values go in as parameters and come
//! out in a struct.

use spirv_fuzz_proto::steps::OutlineFunction;
use spirv_ir::spirv::Decoration;
use spirv_ir::{BlockPosition, Contains, Function, ID_LIMIT};

use crate::prelude::*;
use crate::rules::cloning::Renaming;
use crate::rules::debug::is_debug_function_definition;
use crate::rules::limits::{MOST_MEMBERS, MOST_PARAMETERS, MOST_STRUCT_NESTING};
use crate::rules::lists::{IdMap, seconds};
use crate::rules::region::Region;

/// A region that can be outlined, with the values that cross its border.
pub struct Outline {
    region: Region,
    /// The values from outside that it uses: parameters first, then in layout order.
    pub inputs: Vec<Id>,
    /// Its values that are used outside, in layout order.
    pub outputs: Vec<Id>,
}

impl Outline {
    /// The region between two blocks, or why it cannot be outlined.
    pub fn new(state: &State, entry: Block, exit: Block) -> Result<Outline, Rejection> {
        let ir = &state.ir;
        require!(
            !ir.op(ir.first_inst(entry)).is_block_prologue()
                && ir.can_insert_before(ir.first_inst(entry)),
            "the entry starts with a variable or a phi"
        );
        require!(
            !ir.is_loop_header(entry) && !ir.is_loop_header(exit),
            "the entry or the exit is a loop header"
        );
        require!(!ir.is_merge_or_continue(exit), "the exit is a merge block or continue target");
        let region = Region::new(ir, entry, exit)?;
        let mut predecessors = region.blocks().iter().flat_map(|&block| ir.predecessors(block));
        require!(
            predecessors.all(|from| ir.is_reachable(from)),
            "an unreachable block enters the region"
        );
        require!(
            !region.insts(ir).any(|inst| is_debug_function_definition(ir, inst)),
            "the region holds the debug definition of its function"
        );
        let outputs = region.results(ir).filter(|&id| region.escapes(ir, id)).collect();
        let outline = Outline { inputs: inputs(ir, &region), outputs, region };
        outline.check_values(state)?;
        Ok(outline)
    }

    fn check_values(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        require!(
            self.inputs.len() <= MOST_PARAMETERS && self.outputs.len() <= MOST_MEMBERS,
            "too many values enter or leave the region"
        );
        for ty in types(ir, &self.inputs).chain(types(ir, &self.outputs)) {
            require!(
                ir.ty(ty) != Type::Void && !state.is_storage_only(ty),
                "a value of that type cannot be passed"
            );
        }
        for (&id, ty) in self.inputs.iter().zip(types(ir, &self.inputs)) {
            let is_object =
                ir.op_of(id).is_some_and(|op| op.is_variable() || op == Op::FunctionParameter);
            require!(is_object || !ir.is_pointer_type(ty), "a derived pointer enters the region");
        }
        for (&id, ty) in self.outputs.iter().zip(types(ir, &self.outputs)) {
            require!(!ir.is_pointer_type(ty), "a pointer leaves the region");
            require!(
                !ir.is_built_in_struct(ty) && ir.summary(ty).depth < MOST_STRUCT_NESTING,
                "an output cannot be a member of a struct"
            );
            require!(self.region.reaches_exit(ir, id), "an output is not always computed");
            state.require_movable_decorations(id)?;
        }
        Ok(())
    }
}

fn types<'a>(ir: &'a Module, values: &'a [Id]) -> impl Iterator<Item = Id> + 'a {
    values.iter().map(|&id| ir.type_of(id).unwrap_or_default())
}

fn inputs(ir: &Module, region: &Region) -> Vec<Id> {
    let terminator = ir.terminator(region.exit);
    let is_input = |def: Inst, user: Inst| match ir.block_of(def) {
        // The terminator stays behind. Stored sequences pass the parameters that it uses anyway.
        Some(home) => ir.op(def) != Op::Label && !region.contains(home) && user != terminator,
        None => ir.op(def) == Op::FunctionParameter,
    };
    let mut defs: Vec<Inst> = Vec::new();
    for user in region.insts(ir) {
        let used = ir.id_operands(user).filter_map(|(_, id)| ir.def(id));
        defs.extend(used.filter(|&def| is_input(def, user)));
    }
    defs.sort_unstable_by_key(|&def| {
        (ir.block_of(def).map(|home| ir.block_rank(home)), ir.rank(def))
    });
    defs.dedup();
    defs.into_iter().map(|def| ir.result(def)).collect()
}

fn offered_ids(message: &OutlineFunction) -> impl Iterator<Item = u32> + '_ {
    let fixed = [
        message.new_function_struct_return_type_id,
        message.new_function_type_id,
        message.new_function_id,
        message.new_function_region_entry_block,
        message.new_caller_result_id,
        message.new_callee_result_id,
    ];
    let inputs = seconds(&message.input_id_to_fresh_id);
    fixed.into_iter().chain(inputs).chain(seconds(&message.output_id_to_fresh_id))
}

pub(crate) struct Outlining {
    outline: Outline,
    input_ids: IdMap,
    output_ids: IdMap,
    return_type: Id,
    /// The function type, if an existing one will do.
    signature: Option<Id>,
}

impl Transformation for OutlineFunction {
    type Plan = Outlining;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::default().and_if_needed(offered_ids(self))
    }

    fn check(&self, state: &State) -> Result<Outlining, Rejection> {
        let ir = &state.ir;
        let entry = state.block(self.entry_block)?;
        let exit = state.block(self.exit_block)?;
        let outline = Outline::new(state, entry, exit)?;
        let input_ids = IdMap::new(&self.input_id_to_fresh_id);
        let output_ids = IdMap::new(&self.output_id_to_fresh_id);
        let mut used = state.mapped_ids(&input_ids, outline.inputs.iter().copied())?;
        used.extend(state.mapped_ids(&output_ids, outline.outputs.iter().copied())?);
        used.extend([self.new_function_id, self.new_function_region_entry_block]);
        used.push(self.new_caller_result_id);
        let (return_type, signature) = if outline.outputs.is_empty() {
            let void = ir.void_type().ok_or("the void type is missing")?;
            (void, ir.signature_type(void, &Vec::from_iter(types(ir, &outline.inputs))))
        } else {
            used.extend([self.new_function_struct_return_type_id, self.new_callee_result_id]);
            (Id(self.new_function_struct_return_type_id), None)
        };
        used.extend(signature.is_none().then_some(self.new_function_type_id));
        // The bound will cover the unused ids too.
        require!(offered_ids(self).all(|id| id < ID_LIMIT), "a fresh id is 0 or too large");
        state.require_offered(offered_ids(self), used)?;
        Ok(Outlining { outline, input_ids, output_ids, return_type, signature })
    }

    fn hazards(&self, Outlining { outline, .. }: &Outlining, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        found.flag(
            types(ir, &outline.outputs).any(|ty| ir.type_contains(ty, Contains::OPAQUE)),
            "Vulkan does not allow an opaque value in a struct",
        );
        if !state.is_dead(outline.region.entry) {
            // An input is still computed by its decorated instruction.
            let is_about_arithmetic = |id: Id| {
                use Decoration::*;
                ir.decorations(id).all(|found| {
                    matches!(found.kind, NoContraction | FPFastMathMode | RelaxedPrecision)
                })
            };
            let inputs = outline.inputs.iter().filter(|&&id| !is_about_arithmetic(id));
            state.flag_lost_decorations(inputs.chain(&outline.outputs).copied(), found);
        }
    }

    fn apply(&self, plan: Outlining, edit: &mut Edit) {
        let Outline { region, inputs, outputs } = &plan.outline;
        let new_entry = Id(self.new_function_region_entry_block);
        [self.new_function_struct_return_type_id, self.new_function_type_id]
            .into_iter()
            .chain([self.new_callee_result_id])
            .chain(plan.input_ids.values().chain(plan.output_ids.values()))
            .for_each(|id| edit.cover(Id(id)));
        let mut names = Renaming::default();
        names.insert(edit.label(region.entry), new_entry);
        inputs.iter().for_each(|&id| names.draw(id, &plan.input_ids, edit));
        outputs.iter().for_each(|&id| names.draw(id, &plan.output_ids, edit));

        let function = plan.declare(self, &names, edit);
        let ending = [edit.merge_inst(region.exit), Some(edit.terminator(region.exit))];
        let exit_label = edit.label(region.exit);
        let entry_label = edit.label(region.entry);
        edit.rename_parent_in_successors(region.exit, exit_label, entry_label);
        for &block in region.blocks() {
            let at = BlockPosition::End(function);
            let copy = edit.copy_block(block, at, &names, |inst| !ending.contains(&Some(inst)));
            if block == region.entry {
                edit.inherit_deadness(copy, block);
            } else {
                edit.copy_label_line(block, copy);
            }
            if block == region.exit {
                plan.end_with_return(copy, Id(self.new_callee_result_id), &names, edit);
            }
        }
        plan.replace_by_call(self, ending, edit);
    }
}

impl Outlining {
    /// Adds the function with its types, parameters and facts, but no blocks.
    fn declare(&self, message: &OutlineFunction, names: &Renaming, edit: &mut Edit) -> Function {
        let Outline { region, inputs, outputs } = &self.outline;
        if !outputs.is_empty() {
            let members: Vec<Id> = types(edit, outputs).collect();
            edit.append_global(Op::TypeStruct, Id::NONE, self.return_type, Id::words(&members));
        }
        let operands: Vec<Id> = [self.return_type].into_iter().chain(types(edit, inputs)).collect();
        let signature = self.signature.unwrap_or_else(|| {
            let id = Id(message.new_function_type_id);
            edit.append_global(Op::TypeFunction, Id::NONE, id, Id::words(&operands));
            id
        });
        let id = Id(message.new_function_id);
        let function = edit.add_function(self.return_type, id, 0, signature);
        for (&input, &ty) in inputs.iter().zip(&operands[1..]) {
            let parameter = names.get(input);
            edit.insert(Position::Parameters(function), Op::FunctionParameter, ty, parameter, &[]);
            edit.inherit_irrelevant_pointee(parameter, input);
        }
        if edit.state().facts.is_livesafe(edit, edit.function_of(region.entry)) {
            edit.mark_livesafe(id);
        }
        function
    }

    fn end_with_return(&self, block: Block, result: Id, names: &Renaming, edit: &mut Edit) {
        let members: Vec<u32> = self.outline.outputs.iter().map(|&id| names.get(id).0).collect();
        let end = Position::End(block);
        if members.is_empty() {
            edit.insert_statement(end, Op::Return, &[]);
        } else {
            edit.insert(end, Op::CompositeConstruct, self.return_type, result, &members);
            edit.insert_statement(end, Op::ReturnValue, &[result.0]);
        }
    }

    /// Leaves only the entry of the region, with the call and the exit's `ending`.
    fn replace_by_call(
        &self,
        message: &OutlineFunction,
        ending: [Option<Inst>; 2],
        edit: &mut Edit,
    ) {
        let Outline { region, inputs, outputs } = &self.outline;
        let output_types: Vec<Id> = types(edit, outputs).collect();
        let old: Vec<Inst> = edit.insts(region.entry).collect();
        let end = Position::End(region.entry);
        let call = Id(message.new_caller_result_id);
        let operands = [&[message.new_function_id], Id::words(inputs)].concat();
        edit.insert(end, Op::FunctionCall, self.return_type, call, &operands);
        for (index, (&id, ty)) in (0..).zip(outputs.iter().zip(output_types)) {
            edit.insert(end, Op::CompositeExtract, ty, id, &[call.0, index]);
        }
        for inst in ending.into_iter().flatten() {
            edit.copy_inst(inst, end, |id| id);
        }
        old.into_iter().for_each(|inst| edit.remove(inst));
        region.blocks()[1..].iter().for_each(|&block| edit.remove_block(block));
    }
}

#[cfg(test)]
mod tests;
