use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{BlockPosition, Contains, Id, Inst, Module, OpInfo, Position, Section};

use crate::{fixtures, id, shader};

/// One of several edits, chosen by `dice`, at an instruction of a block.
fn edit(ir: &mut Module, inst: Inst, dice: usize) {
    let (block, result) = (ir.block_of(inst).unwrap(), ir.result(inst));
    let is_value = result != Id::NONE && ir.can_insert_before(inst);
    match dice % 5 {
        0 if ir.can_insert_before(inst) && !ir.is_loop_header(block) => {
            let label = ir.take_id();
            ir.split_block(inst, label);
        }
        1 if is_value => {
            let fresh = ir.take_id();
            ir.copy_inst(inst, Position::Before(inst), |id| if id == result { fresh } else { id });
            ir.replace_uses(result, fresh);
            ir.delete(inst);
        }
        2 if is_value => ir.decorate(result, Decoration::RelaxedPrecision),
        3 if ir.op(inst) == Op::BranchConditional => {
            ir.edit_operands(inst, |operands| operands.swap(1, 2))
        }
        4 if ir.op(inst).is_terminator() && ir.previous_block(block).is_some() => {
            if let Some(next) = ir.next_block(block) {
                ir.move_block(block, BlockPosition::After(next));
            }
        }
        _ => {}
    }
}

#[test]
fn indexes_and_analyses_follow_edits() {
    for (path, bytes) in fixtures().into_iter().step_by(4) {
        let mut ir = Module::from_bytes(&bytes).unwrap();
        for round in 0..120 {
            let inst = ir
                .inst_at(round * 7919 % ir.inst_count())
                .filter(|&inst| ir.block_of(inst).is_some() && ir.op(inst) != Op::Label);
            if let Some(inst) = inst {
                edit(&mut ir, inst, round);
                assert_eq!(ir.verify_indexes(), Ok(()), "{path:?}, round {round}");
            }
        }
    }
}

#[test]
fn equal_declarations_keep_their_ids_and_their_order() {
    let (mut ir, names) = shader(
        "%a = OpTypeStruct %int\n%b = OpTypeStruct %int\n%outer = OpTypeStruct %float",
        "OpReturn",
    );
    let [a, b, int, outer] = ["a", "b", "int", "outer"].map(|name| id(&names, name));
    ir.move_inst(ir.def(a).unwrap(), Position::Section(Section::Globals));
    assert_eq!(
        ir.find_declarations(Op::TypeStruct, Id::NONE, &[int.0]).collect::<Vec<_>>(),
        [b, a]
    );
    ir.set_operand(ir.def(outer).unwrap(), 0, b.0);
    ir.decorate(b, Decoration::Block);
    assert!(ir.type_contains(outer, Contains::BLOCK) && !ir.structurally_equal(a, b));
    ir.strip_annotations(b);
    assert!(!ir.type_contains(outer, Contains::BLOCK));
    assert_eq!(ir.verify_indexes(), Ok(()));
}

#[test]
fn a_deleted_id_leaves_its_decoration_group() {
    let text = "OpDecorate %1 RelaxedPrecision\n%1 = OpDecorationGroup\nOpGroupDecorate %1 %3 %4 %5\n\
                %2 = OpTypeBool\n%3 = OpUndef %2\n%4 = OpUndef %2\n%5 = OpUndef %2";
    let mut ir = Module::assemble(text).unwrap();
    assert!(ir.has_decoration(Id(3), Decoration::RelaxedPrecision));
    ir.delete(ir.def(Id(3)).unwrap());
    assert!(ir.disassemble().contains("OpGroupDecorate %1 %5 %4\n"));
    [4, 5].into_iter().for_each(|id| ir.delete(ir.def(Id(id)).unwrap()));
    assert!(!ir.disassemble().contains("OpGroupDecorate"));
    assert_eq!((ir.bound(), ir.is_defined(Id(5))), (6, false));
}

#[test]
fn a_clone_is_not_affected_by_edits() {
    let (mut ir, names) = shader("", "OpReturn");
    let entry = ir.block(id(&names, "entry")).unwrap();
    assert!(ir.is_reachable(entry));
    let (copy, words) = (ir.clone(), ir.to_words());
    ir.split_block(ir.terminator(entry), Id(99));
    assert_eq!((copy.to_words(), copy.verify_indexes(), ir.bound()), (words, Ok(()), 100));
}
