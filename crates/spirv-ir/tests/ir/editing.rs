use std::panic::{AssertUnwindSafe, catch_unwind};

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{BlockPosition, Contains, ID_LIMIT, Id, Inst, Module, OpInfo, Position, Section};

use crate::{fixtures, id, shader};

/// One of several edits, chosen by `dice`, at an instruction of a block.
fn edit(ir: &mut Module, inst: Inst, dice: usize) {
    let block = ir.block_of(inst).unwrap();
    let result = ir.result(inst);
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
fn replacing_an_id_repeats_no_target_of_a_group() {
    let text = "%1 = OpDecorationGroup\nOpGroupDecorate %1 %3 %5 %4\n\
                OpGroupMemberDecorate %1 %3 0 %4 0 %3 1 %5 0\n%2 = OpTypeFloat 32\n\
                %3 = OpTypeStruct %2 %2\n%4 = OpTypeStruct %2 %2\n%5 = OpTypeStruct %2 %2";
    let mut ir = Module::assemble(text).unwrap();
    ir.replace_uses(Id(3), Id(4));
    assert!(ir.disassemble().contains("OpGroupDecorate %1 %4 %5\n"));
    assert!(ir.disassemble().contains("OpGroupMemberDecorate %1 %4 0 %4 1 %5 0\n"));
    assert_eq!(ir.verify_indexes(), Ok(()));
}

#[test]
fn a_clone_is_not_affected_by_edits() {
    let (mut ir, names) = shader("", "OpReturn");
    let entry = ir.block(id(&names, "entry")).unwrap();
    assert!(ir.is_reachable(entry));
    let copy = ir.clone();
    let words = ir.to_words();
    ir.split_block(ir.terminator(entry), Id(99));
    assert_eq!((copy.to_words(), copy.verify_indexes(), ir.bound()), (words, Ok(()), 100));
}

#[test]
fn summaries_follow_decorations_and_array_lengths() {
    let text = "%1 = OpDecorationGroup\nOpGroupDecorate %1 %4 %3\nOpDecorate %5 ArrayStride 4\n\
                %2 = OpTypeInt 32 0\n%3 = OpConstant %2 2\n%4 = OpTypeStruct %2\n%5 = OpTypeArray %2 %3";
    let mut ir = Module::assemble(text).unwrap();
    ir.decorate(Id(1), Decoration::Block);
    assert!(ir.type_contains(Id(4), Contains::BLOCK));
    ir.strip_annotations(Id(4));
    assert!(!ir.type_contains(Id(4), Contains::BLOCK));
    let stride = ir.annotations(Id(5)).next().unwrap();
    ir.set_operand(stride, 0, 3);
    assert!(!ir.type_contains(Id(5), Contains::EXPLICIT_LAYOUT));
    ir.set_operand(ir.def(Id(3)).unwrap(), 0, 7);
    assert_eq!((ir.summary(Id(5)).leaves, ir.verify_indexes()), (7, Ok(())));
    let before_array = Position::Before(ir.def(Id(5)).unwrap());
    ir.remove(ir.def(Id(3)).unwrap());
    ir.insert(before_array, Op::Constant, Id(2), Id(3), &[9]);
    assert_eq!(ir.summary(Id(5)).leaves, 9);
    ir.remove(ir.def(Id(2)).unwrap());
    ir.insert(Position::Before(ir.def(Id(4)).unwrap()), Op::TypeInt, Id::NONE, Id(2), &[16, 0]);
    assert!(ir.type_contains(Id(5), Contains::INT16));
    assert_eq!(ir.verify_indexes(), Ok(()));
}

#[test]
fn a_group_gives_each_member_its_decorations_once() {
    let text = "OpDecorate %1 RelaxedPrecision\n%1 = OpDecorationGroup\n\
                OpGroupMemberDecorate %1 %3 0 %3 2\n%2 = OpTypeFloat 32\n%3 = OpTypeStruct %2 %2 %2";
    let ir = Module::assemble(text).unwrap();
    let mut members: Vec<_> = ir.decorations(Id(3)).map(|found| found.member).collect();
    members.sort();
    assert_eq!(members, [Some(0), Some(2)]);
}

#[test]
fn a_place_may_be_after_a_label_or_beside_what_moves() {
    let (mut ir, names) = shader("", "OpBranch %next\n%next = OpLabel\nOpReturn");
    let next = ir.block(id(&names, "next")).unwrap();
    let nop = ir.insert_statement(Position::After(ir.label_inst(next)), Op::Nop, &[]);
    assert_eq!(ir.first_inst(next), nop);
    let words = ir.to_words();
    ir.move_inst(nop, Position::Before(nop));
    ir.move_inst(nop, Position::After(nop));
    ir.move_block(next, BlockPosition::Before(next));
    ir.move_block(next, BlockPosition::After(next));
    assert_eq!(ir.to_words(), words);
}

#[test]
fn edits_that_would_break_the_indexes_panic() {
    let misuses: [fn(&mut Module, Inst, Inst); 4] = [
        |ir, label, _| _ = ir.insert_statement(Position::Before(label), Op::Nop, &[]),
        |ir, label, _| _ = ir.split_block(label, Id(99)),
        |ir, _, removed| ir.set_operand(removed, 0, 1),
        |ir, _, removed| ir.rewrite(removed, Op::Undef, &[]),
    ];
    for misuse in misuses {
        let (mut ir, names) = shader("", "%x = OpNot %int %one\nOpReturn");
        let [label, x] = ["entry", "x"].map(|name| ir.def(id(&names, name)).unwrap());
        ir.remove(x);
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(&mut ir, label, x))).is_err());
    }
}

#[test]
fn an_unknown_opcode_survives_an_edit() {
    let (mut ir, names) = shader("", "OpUnknown(60001, 2) 7\nOpReturn");
    ir.set_operand(ir.first_inst(ir.block(id(&names, "entry")).unwrap()), 0, 8);
    assert!(ir.disassemble().contains("OpUnknown(60001, 2) 8"));
}

#[test]
fn the_verifier_finds_an_id_past_the_limit() {
    let (mut ir, names) = shader("", "OpReturn");
    ir.append_global(Op::Undef, id(&names, "int"), Id(ID_LIMIT), &[]);
    assert!(ir.verify().unwrap_err().reason.contains("id limit"));
}
