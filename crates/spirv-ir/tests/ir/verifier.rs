use crate::shader;

#[track_caller]
fn rejects(globals: &str, body: &str, reason: &str) {
    let error = shader(globals, &body.replace(" / ", "\n")).0.verify().unwrap_err();
    assert!(error.reason.contains(reason), "{error}");
}

#[track_caller]
fn accepts(body: &str) {
    shader("", &body.replace(" / ", "\n")).0.verify().unwrap();
}

#[test]
fn layout_and_ids() {
    rejects("OpName %int \"late\"", "OpReturn", "out of place");
    rejects("", "%t = OpTypeInt 16 0 / OpReturn", "out of place");
    rejects("", "%x = OpIAdd %int %one %nowhere / OpReturn", "is not defined");
    rejects("", "%x = OpIAdd %one %one %one / OpReturn", "not a type");
    rejects("", "OpUnknown(62, 2) %one / OpReturn", "missing");
    rejects("%p = OpTypePointer 9999 %int", "OpReturn", "StorageClass 9999 is not supported");
    rejects("", "%x = OpCopyLogical %int %one / OpReturn", "do not allow the opcode");
    rejects("", "%x = OpIAdd %int %one %one", "does not end in a terminator");
    rejects("", "OpReturn / OpReturn", "not last");
    rejects("", "OpNop / %v = OpVariable %p_int Function / OpReturn", "not at the start");
}

#[test]
fn declarations() {
    rejects("%again = OpTypeInt 32 1", "OpReturn", "declared twice");
    rejects("%v = OpTypeVector %int 5", "OpReturn", "number of components");
    rejects("%s = OpTypeStruct %s", "OpReturn", "defined later");
    rejects("%a = OpTypeArray %int %half", "OpReturn", "length");
    rejects("%c = OpConstantComposite %v2int %one %half", "OpReturn", "wrong type");
    let nested: String =
        (0..1100).map(|level| format!("%s{} = OpTypeStruct %s{level}\n", level + 1)).collect();
    rejects(&format!("%s0 = OpTypeStruct %int\n{nested}"), "OpReturn", "nest more than");
}

#[test]
fn types() {
    rejects("", "%x = OpIAdd %int %one %half / OpReturn", "do not fit");
    rejects("", "%x = OpIAdd %int %one %main / OpReturn", "not a value");
    rejects(
        "%c = OpConstantNull %v2int",
        "%x = OpCompositeExtract %int %c 2 / OpReturn",
        "do not fit",
    );
    rejects("", "%v = OpVariable %p_int Function / OpStore %v %half / OpReturn", "pointee's type");
    rejects(
        "",
        "%v = OpVariable %p_int Function / %p = OpAccessChain %p_int %v %one / OpReturn",
        "does not select",
    );
    rejects("", "OpReturnValue %one", "function's type");
    rejects("", "%x = OpFunctionCall %void %main / OpReturn", "entry point is called");
}

#[test]
fn dominance_and_phis() {
    let diamond = "OpSelectionMerge %m None / OpBranchConditional %true %a %m / %a = OpLabel / %x = OpIAdd %int %one %one / OpBranch %m / %m = OpLabel";
    rejects(
        "",
        &format!("{diamond} / %y = OpIAdd %int %x %x / OpReturn"),
        "does not dominate its use",
    );
    rejects("", &format!("{diamond} / %y = OpPhi %int %x %a / OpReturn"), "parents are not");
    rejects(
        "",
        &format!("{diamond} / %y = OpPhi %int %x %a %x %entry / OpReturn"),
        "does not dominate its parent",
    );
    rejects("", "%x = OpIAdd %int %x %one / OpReturn", "defined later");
    rejects(
        "",
        "OpBranch %a / %b = OpLabel / OpReturn / %a = OpLabel / OpBranch %b",
        "precedes its dominator",
    );
    rejects("", "OpBranch %entry", "first block");
}

#[test]
fn structured_control_flow() {
    rejects(
        "",
        "OpBranchConditional %true %a %b / %a = OpLabel / OpReturn / %b = OpLabel / OpReturn",
        "no merge instruction",
    );
    rejects("", "OpBranch %a / %a = OpLabel / OpBranch %a", "back edge");
    let nested = "OpSelectionMerge %m None / OpBranchConditional %true %a %m / %a = OpLabel / OpSelectionMerge %n None";
    rejects(
        "",
        &format!(
            "{nested} / OpBranchConditional %true %m %n / %n = OpLabel / OpBranch %m / %m = OpLabel / OpReturn"
        ),
        "unstructured",
    );
    rejects(
        "",
        "OpBranch %h / %h = OpLabel / OpLoopMerge %m %h None / OpBranch %e / %e = OpLabel / OpBranch %h / %m = OpLabel / OpReturn",
        "its own continue target",
    );
    let header = "OpBranch %h / %h = OpLabel / OpLoopMerge %m %c None / OpBranch %c / %c = OpLabel";
    rejects(
        "",
        &format!("{header} / OpBranch %m / %m = OpLabel / OpReturn"),
        "exactly one back edge",
    );
    rejects(
        "",
        &format!(
            "{header} / OpBranchConditional %true %m %e / %e = OpLabel / OpBranch %h / %m = OpLabel / OpReturn"
        ),
        "only the back-edge block",
    );
}

#[test]
fn a_loop_header_does_not_choose_between_blocks_of_its_body() {
    let body = |targets: &str| {
        format!(
            "OpBranch %h / %h = OpLabel / OpLoopMerge %m %c None / OpBranchConditional %true {targets}
             %a = OpLabel / OpBranch %c / %b = OpLabel / OpReturn
             %c = OpLabel / OpBranch %h / %m = OpLabel / OpReturn"
        )
    };
    for targets in ["%a %m", "%c %a", "%a %a"] {
        accepts(&body(targets));
    }
    rejects("", &body("%a %b"), "no merge instruction");
}

#[test]
fn loop_hints_do_not_contradict_each_other() {
    let body = |hints: &str| {
        format!(
            "OpBranch %h / %h = OpLabel / OpLoopMerge %m %h {hints}
             OpBranchConditional %true %m %h / %m = OpLabel / OpReturn"
        )
    };
    accepts(&body("DontUnroll"));
    accepts(&body("Unroll|PeelCount 1"));
    for hints in ["Unroll|DontUnroll", "DontUnroll|PeelCount 1", "DontUnroll|PartialCount 2"] {
        rejects("", &body(hints), "contradict");
    }
}

#[test]
fn a_switch_does_not_lead_straight_out_of_its_loop() {
    let body = |case: &str| {
        format!(
            "OpBranch %h / %h = OpLabel / OpLoopMerge %m %c None / OpBranch %s
             %s = OpLabel / OpSelectionMerge %n None / OpSwitch %one %n 0 {case}
             %n = OpLabel / OpBranch %c / %c = OpLabel / OpBranch %h / %m = OpLabel / OpReturn"
        )
    };
    accepts(&body("%n"));
    rejects("", &body("%c"), "outside its switch");
    rejects("", &body("%m"), "outside its switch");
}

#[test]
fn a_loop_in_a_continue_construct_does_not_return() {
    let body = |end: &str| {
        format!(
            "OpBranch %h / %h = OpLabel / OpLoopMerge %m %c None / OpBranch %c
             %c = OpLabel / OpLoopMerge %n %d None / OpBranchConditional %true %b %n
             %b = OpLabel / {end} / %d = OpLabel / OpBranch %c
             %n = OpLabel / OpBranch %h / %m = OpLabel / OpReturn"
        )
    };
    accepts(&body("OpBranch %d"));
    rejects("", &body("OpReturn"), "does not reach its back edge");
    rejects("", &body("OpUnreachable"), "does not reach its back edge");
}

#[test]
fn valid_modules_that_are_not_supported_are_refused_by_name() {
    let refusal = |capability: &str, types: &str| {
        let text = format!(
            "OpCapability Shader \n OpCapability Linkage \n OpCapability {capability}
             OpMemoryModel Logical GLSL450 \n {types}"
        );
        let error = spirv_ir::Module::assemble(&text).unwrap().verify().unwrap_err();
        assert!(error.is_unsupported(), "{error}");
        error.to_string()
    };
    let short = "%int = OpTypeInt 32 1 \n %one = OpTypeVector %int 1";
    assert!(refusal("LongVectorEXT", short).contains("one component are not supported"));
    assert!(refusal("GraphARM", "").contains("data graphs are not supported"));
    assert!(refusal("60001", "").contains("Capability 60001 is not supported"));
    let named_first = "OpName %9 \"new\" \n OpUnknown(60002, 2) %9";
    assert!(refusal("Int8", named_first).contains("opcode 60002 is not supported"));
    let class = "%int = OpTypeInt 32 1 \n %pointer = OpTypePointer 60003 %int";
    assert!(refusal("Int8", class).contains("StorageClass 60003 is not supported"));
}

#[test]
fn cases_fall_through_in_the_order_of_their_list() {
    let body = |list: &str, [a, b, default]: [&str; 3]| {
        format!(
            "OpSelectionMerge %m None / OpSwitch %one %default {list} / %a = OpLabel / {a}
             %default = OpLabel / {default} / %b = OpLabel / {b} / %m = OpLabel / OpReturn"
        )
    };
    let [to_b, to_default, out] = ["OpBranch %b", "OpBranch %default", "OpBranch %m"];
    for (list, ends) in [
        ("0 %a 1 %a 2 %b", [to_b, out, out]),
        ("0 %a 1 %b", [to_default, out, to_b]),
        ("0 %b 1 %a", [to_default, out, out]),
    ] {
        accepts(&body(list, ends));
    }
    rejects("", &body("0 %b 1 %a", [to_b, out, out]), "not listed next");
    rejects("", &body("0 %b 1 %a", [to_default, out, to_b]), "not listed next");
    rejects("", &body("0 %a 1 %b 2 %m 3 %a", [to_b, out, out]), "not listed next");
    rejects("", &body("0 %a 1 %b", [to_b, out, to_b]), "two cases fall through");
    let both = "OpBranchConditional %true %b %default";
    rejects("", &body("0 %a 1 %b", [both, out, out]), "to two others");
    let choice =
        "OpBranchConditional %true %x %y / %x = OpLabel / OpBranch %m / %y = OpLabel / OpBranch %m";
    rejects("", &body("0 %a 1 %b", [choice, out, out]), "no merge instruction");
}

#[test]
fn an_array_of_specialized_length_needs_that_many_constituents() {
    let types = "%length = OpSpecConstant %int 3\n%array = OpTypeArray %int %length";
    for (global, local) in [
        ("%built = OpConstantComposite %array %one %one", ""),
        ("%built = OpSpecConstantComposite %array %one %length", ""),
        ("", "%built = OpCompositeConstruct %array %one %one"),
    ] {
        let globals = format!("{types}\n%null = OpConstantNull %array\n{global}");
        let body = format!("%pair = OpCompositeConstruct %v2int %one %one\n{local}\nOpReturn");
        let (ir, names) = crate::shader(&globals, &body);
        assert_eq!(ir.verify(), Ok(()));
        let misfit = |value: Option<u64>| {
            ir.misfit_composite(|id| value.filter(|_| Some(id) == names.id("length")))
        };
        let built = ir.def(crate::id(&names, "built"));
        assert_eq!([Some(1), Some(3)].map(misfit), [built; 2]);
        assert_eq!([Some(2), None].map(misfit), [None; 2]);
    }
}
