use spirv_ir::spirv::Op;
use spirv_ir::{Id, Module, Position};

use crate::{fixtures, id, shader};

#[test]
fn a_line_stays_with_its_instructions() {
    let (mut ir, names) =
        shader("", "OpLine %file 3 0\n%a = OpNot %int %one\n%b = OpNot %int %a\nOpReturn");
    ir.normalize();
    let b = ir.def(id(&names, "b")).unwrap();
    ir.insert(Position::Before(b), Op::Undef, id(&names, "int"), Id(99), &[]);
    let listing = ir.disassemble_with(&names);
    let body: Vec<&str> = listing
        .lines()
        .map(str::trim)
        .skip_while(|line| !line.contains("OpLabel"))
        .skip(1)
        .collect();
    let line = "OpLine %file 3 0";
    assert_eq!(
        body,
        [
            line,
            "%a = OpNot %int %one",
            "OpNoLine",
            "%99 = OpUndef %int",
            line,
            "%b = OpNot %int %a",
            "OpReturn",
            "OpFunctionEnd"
        ]
    );
    assert_eq!(ir.source_line(b), Some((id(&names, "file"), 3)));
}

#[test]
fn normalizing_changes_only_modules_with_debug_information() {
    for (path, bytes) in fixtures() {
        let mut ir = Module::from_bytes(&bytes).unwrap();
        ir.normalize();
        let written = ir.to_bytes();
        assert_eq!(ir.to_bytes(), written, "writing changed {path:?}");
        assert_eq!(Module::from_bytes(&written).unwrap().verify(), Ok(()), "{path:?}");
        assert!(
            written == bytes
                || ["-debug", "-lines"].iter().any(|mark| path.to_string_lossy().contains(mark)),
            "{path:?}"
        );
    }
}

#[test]
fn copies_of_debug_lines_get_ids_of_their_own() {
    let (_, bytes) =
        fixtures().into_iter().find(|(path, _)| path.ends_with("everything-debug.spv")).unwrap();
    let mut ir = Module::from_bytes(&bytes).unwrap();
    ir.normalize();
    for store in ir.all_insts().filter(|&inst| ir.op(inst) == Op::Store).collect::<Vec<_>>() {
        let copy = ir.copy_inst(store, Position::Before(store), |id| id);
        ir.insert_statement(Position::After(copy), Op::Nop, &[]);
    }
    assert_eq!(Module::from_words(&ir.to_words()).unwrap().verify(), Ok(()));
}

#[test]
fn scopes_after_terminators_can_be_left_out() {
    let (_, bytes) =
        fixtures().into_iter().find(|(path, _)| path.ends_with("everything-debug.spv")).unwrap();
    let lines_of = |mut ir: Module| {
        ir.normalize();
        let text = ir.clone().disassemble();
        // Markers are numbered on writing, so their ids differ.
        let without_id = |line: &str| line.rsplit(" = ").next().unwrap().trim().to_owned();
        text.lines().filter(|line| !line.starts_with(';')).map(without_id).collect::<Vec<String>>()
    };
    let mut ir = Module::from_bytes(&bytes).unwrap();
    let all = lines_of(ir.clone());
    ir.omit_scopes_after_terminators();
    assert_eq!(ir.to_bytes(), bytes);

    let is_last_scope =
        |at: usize| all[at].ends_with("DebugNoScope") && all[at + 1] == "OpFunctionEnd";
    let kept: Vec<String> =
        (0..all.len()).filter(|&at| !is_last_scope(at)).map(|at| all[at].clone()).collect();
    assert!(kept.len() < all.len());
    assert_eq!(lines_of(ir), kept);
}
