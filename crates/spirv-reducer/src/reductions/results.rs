//! Moves the end of a computation nearer to where it goes wrong.

use spirv_interp::interface::Setup;
use spirv_ir::spirv::{Capability, Decoration, Op, StorageClass};
use spirv_ir::{Block, Builder, Id, Inst, Module, NumericKind, OpInfo, Position, Version};

use super::loads::{MEMBER_BYTES, add_buffer};
use super::statements::is_output;
use super::{Sites, code_backwards, lanes};
use crate::edit::{Edit, View};

/// With more outputs than this, each value would be tried for each of them.
const MOST_OUTPUTS: usize = 2;
/// Each of these costs a test, so they wait until few are left.
const MOST_CONSTANT_OPERATIONS: usize = 8;

/// In the place of an output, one value or one of its components goes to a buffer that holds nothing
/// else. The earliest values come first, as they take the most along.
pub(super) fn plain_outputs(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let writes = |&inst: &Inst| is_output(module, inst) || module.op(inst).is_atomic();
    let outputs: Vec<Inst> = code_backwards(module).filter(writes).collect();
    if outputs.len() > MOST_OUTPUTS || !view.must_be_defined {
        return;
    }
    for value in code_backwards(module).collect::<Vec<Inst>>().into_iter().rev() {
        let id = module.result(value);
        let number = module.value_numeric(id).filter(|number| number.kind != NumericKind::Bool);
        let Some(number) = number.filter(|_| module.op(value) != Op::Load) else { continue };
        let components = (0..number.count).filter(|_| number.count > 1).map(Some);
        for lane in components.chain([None]) {
            let outputs = outputs.clone();
            sites.add((id, lane), move |edit| {
                store_alone(edit, id, lane)?;
                outputs.iter().try_for_each(|&output| edit.eliminate(output))
            });
        }
    }
}

/// The entry point does nothing but store one operation on constants. Where that is folded wrongly,
/// this gets rid of all the code through which the wrong value had reached an output.
pub(super) fn constant_operations(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let is_fit = |&inst: &Inst| {
        let number = module.value_numeric(module.result(inst));
        let is_fixed = |id: Id| module.is_constant(id) || module.type_of(id).is_none();
        number.is_some_and(|number| number.kind != NumericKind::Bool)
            && ![Op::Phi, Op::FunctionCall, Op::Undef].contains(&module.op(inst))
            && module.id_operands(inst).all(|(_, id)| is_fixed(id))
    };
    let found: Vec<Inst> = code_backwards(module).filter(is_fit).collect();
    if found.len() > MOST_CONSTANT_OPERATIONS || !view.must_be_defined {
        return;
    }
    for inst in found {
        let id = module.result(inst);
        sites.add(id, move |edit| {
            leave_only(edit, inst)?;
            store_alone(edit, id, None)
        });
    }
}

/// Makes one instruction the whole body of the entry point.
fn leave_only(edit: &mut Edit<'_>, kept: Inst) -> Option<()> {
    let function = edit.module.entry_points().next()?.function;
    let blocks: Vec<Block> = edit.module.blocks(function).collect();
    let insts = blocks.iter().flat_map(|&block| edit.module.insts(block));
    let others: Vec<Inst> = insts.filter(|&inst| inst != kept).collect();
    let (&first, later) = blocks.split_first()?;
    edit.module.move_inst(kept, Position::End(first));
    for inst in others {
        edit.delete(inst);
    }
    for &block in later {
        edit.module.remove_block(block);
    }
    edit.builder().go_to_end(first).statement(Op::Return, &[]);
    // Several invocations would race for the one place that the value goes to.
    let setup = edit.setup.as_mut()?;
    setup.workgroups = [1; 3];
    setup.target_size = [1; 2];
    Some(())
}

fn store_alone(edit: &mut Edit<'_>, value: Id, lane: Option<u32>) -> Option<()> {
    let width = edit.module.value_numeric(value)?.width;
    require_storage(&mut edit.module, width)?;
    let block = edit.module.block_of(edit.module.def(value)?)?;
    let end = edit.module.last_insertion_point(block);
    let value = lane.map_or(value, |lane| lanes::component(&mut edit.module, end, value, lane));
    let ty = edit.module.type_of(value)?;

    let is_modern = edit.module.version() >= Version(1, 3);
    let (class, decoration) = match is_modern {
        true => (StorageClass::StorageBuffer, Decoration::Block),
        false => (StorageClass::Uniform, Decoration::BufferBlock),
    };
    let (variable, slot) = add_buffer(edit, class, decoration, &[ty])?;
    let setup: &mut Setup = edit.setup.as_mut()?;
    setup.buffers.insert(slot, vec![0; MEMBER_BYTES]);
    let mut builder = edit.builder();
    let first = builder.uint(0);
    let pointer = builder.go_before(end).access_chain(variable, &[first]);
    builder.store(pointer, value);
    Some(())
}

/// Lets a storage buffer hold numbers of a width, where the version allows that.
fn require_storage(module: &mut Module, width: u32) -> Option<()> {
    let capability = match width {
        8 => Capability::StorageBuffer8BitAccess,
        16 => Capability::StorageBuffer16BitAccess,
        _ => return Some(()),
    };
    (module.version() >= Version(1, 3)).then_some(())?;
    let mut builder = Builder::new(module);
    builder.require_capability(capability);
    if width == 8 {
        builder.require_extension("SPV_KHR_8bit_storage", Version(1, 5));
    }
    Some(())
}
