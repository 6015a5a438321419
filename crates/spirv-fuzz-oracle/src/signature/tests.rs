use super::*;

fn fatal(log: &str) -> String {
    Signature::of_fatal_message(log).unwrap().text
}

#[test]
fn last_words_lose_paths_lines_and_addresses() {
    assert_eq!(
        fatal(
            "warning: x\ntool: ./src/cfg.cpp:3881: void walk(uint32_t): Assertion `block != 0' failed.\n"
        ),
        "cfg.cpp: void walk(uint32_t): Assertion `block != N' failed"
    );
    assert_eq!(
        fatal(
            "thread 'main' (77) panicked at /home/a/naga-27.0.1/src/arena.rs:12:9:\nindex out of bounds: the len is 3 but the index is 7\nnote: run"
        ),
        "panicked at arena.rs: index out of bounds: the len is N but the index is N"
    );
    assert_eq!(
        fatal(
            "==12==ERROR: AddressSanitizer: SEGV on 0x0012\nSUMMARY: AddressSanitizer: SEGV /src/fold.cpp:10:3 in Fold(int)\n"
        ),
        "AddressSanitizer: SEGV fold.cpp in Fold(int)"
    );
    assert_eq!(
        fatal(
            "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\n"
        ),
        "terminate called after throwing an instance of 'std::out_of_range' map::at"
    );
    assert_eq!(
        fatal("ACO ERROR:\n    In file ../a.cpp:9\n    Unknown instr: div 32 %4 = @load_x (%3)\n"),
        "ACO ERROR: Unknown instr: div N ID = @load_x"
    );
    assert!(Signature::of_fatal_message("error: unsupported").is_none());
}

#[test]
fn warnings_are_passed_over_and_the_last_cause_tells() {
    let text = |log: &str| Signature::of_error(Symptom::Rejection, log).unwrap().text;
    assert_eq!(
        text("[WARN  tool] failed to read a name\nunsupported instruction"),
        "unsupported instruction"
    );
    assert_eq!(
        text(
            "Function [4] 'main' is invalid:\n\tExpression [140] is invalid\n\tBad operand: vec3<bool>\nValidation failed"
        ),
        "Bad operand: vecN<bool>"
    );
}

#[test]
fn one_cause_in_naga_has_one_signature() {
    let operation = |name: &str, kinds: [&str; 2]| {
        let [left, right] =
            kinds.map(|kind| format!("[7] (of type Scalar(Scalar {{ kind: {kind}, width: 4 }}))"));
        format!("Operation {name} can't work with {left} and {right}")
    };
    assert!(agree(&operation("Add", ["Sint", "Uint"]), &operation("Greater", ["Uint", "Sint"])));
    assert!(!agree(&operation("Add", ["Sint", "Uint"]), &operation("Add", ["Float", "Uint"])));
    assert!(agree(
        "invalid access Load { pointer: [36] }",
        "invalid access Select { condition: [38], accept: [15], reject: [13] }"
    ));
    assert!(agree(
        "invalid operand count 7 for GroupNonUniformFMax",
        "invalid operand count 7 for GroupNonUniformIAdd"
    ));
    assert!(!agree(
        "unsupported instruction IAddCarry at Function",
        "unsupported instruction SpecConstantOp at Type"
    ));
}

#[test]
fn validator_messages_lose_their_ids() {
    let text = |log: &str| Signature::of_error(Symptom::InvalidOutput, log).unwrap().text;
    assert_eq!(
        text(
            "error: line 91: ID '12[%a]' defined in block '7[%7]' does not dominate\n  %7 = OpLabel"
        ),
        "ID ID defined in block ID does not dominate"
    );
    assert_eq!(
        text("error: line 3: variable _123 of %main"),
        text("error: line 40: variable _7 of %f")
    );
    assert_ne!(text("error: bad OpTypeInt"), text("error: bad OpTypeFloat"));
}

fn rejection(log: &str) -> Signature {
    Signature::of_error(Symptom::Rejection, log).unwrap()
}

fn agree(a: &str, b: &str) -> bool {
    is_same_cause(&rejection(a).text, &rejection(b).text)
}

#[test]
fn the_sort_of_a_type_does_not_count() {
    assert!(agree("error: type (OpTypeFloat) is wrong", "error: type (OpTypeVector) is wrong"));
}

#[test]
fn colours_control_bytes_random_names_and_identifiers_do_not_count() {
    for (a, b) in [
        ("\x1b[1;31merror:\x1b[0m bad\x07 phi", "error: bad phi"),
        ("error: cannot read /tmp/tmp.Xa3kQwErTy", "error: cannot read /tmp/shader-qWeRty.ll"),
        ("error: in tmpab_c1xyz.s", "error: in tmpqq93kdls.s"),
        ("error: in $TMPDIR/a/ccXkQ.s", "error: in $TMPDIR/ccAbc.s"),
        ("error: shader 3fa9c0de77 is bad", "error: shader ab12cd34ef is bad"),
        (
            "ERROR: a.glsl:9: 'total' : undeclared identifier",
            "ERROR: a.glsl:12: '_77' : undeclared identifier",
        ),
    ] {
        assert!(agree(a, b), "{a}");
    }
    assert!(!agree("error: no 'OpPhi' here", "error: no 'OpLoad' here"));
    assert_ne!(
        fatal("a.c:1: f: Assertion `def' failed."),
        fatal("a.c:1: f: Assertion `use' failed.")
    );
    assert_ne!(
        fatal("/tmp/b/a.c:1: Assertion `x' failed."),
        fatal("/tmp/b/z.c:1: Assertion `x' failed.")
    );
}

#[test]
fn a_title_keeps_its_numbers_and_the_former_text_its_names() {
    let signature = rejection("error: 16-bit 'total' is not supported in /src/a.glsl:7");
    assert_eq!(signature.title, "error: 16-bit 'total' is not supported in a.glsl:7");
    assert_eq!(signature.text, "error: N-bit 'NAME' is not supported in a.glsl");
    assert_eq!(signature.former, "error: N-bit 'total' is not supported in a.glsl");
    assert!(signature.matches(Symptom::Rejection, &signature.former));
}

#[test]
fn a_word_that_changes_between_runs_is_left_out() {
    let shared = rejection("error: job kqzw has failed")
        .shared_with(&rejection("error: job abcd has failed"));
    assert!(
        rejection("error: job xxyy has failed").matches(Symptom::Rejection, &shared.unwrap().text)
    );
    assert!(rejection("error: bad phi").shared_with(&rejection("error: no block")).is_none());
}
