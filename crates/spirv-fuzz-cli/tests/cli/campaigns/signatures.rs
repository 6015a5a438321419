//! One bug has one finding with a telling name, whatever else its messages hold.

use super::lab;
use crate::folder::{Folder, fixture};

#[test]
fn a_message_that_names_a_temporary_file_or_a_random_word_is_one_finding() {
    for name in
        ["$(mktemp)", "$(mktemp -u /tmp/job-XXXXXX.ll)", "$(mktemp -u XXXXXXXX | tr 0-9 a-j)"]
    {
        let lab = lab();
        lab.plant(&format!(
            "printf '\\033[31merror:\\033[0m cannot compile %s with 16 bits\\n' \"{name}\"; exit 1"
        ));
        assert_eq!(lab.campaign(""), 2);
        let finding = lab.only_finding("rejection").0;
        assert!(
            finding["title"].as_str().unwrap().ends_with("with 16 bits")
                && finding["hits"].as_u64() > Some(1)
        );
        assert_eq!(lab.summary("run")["targets"][0]["flaky"], 0);
        assert_eq!(lab.campaign(""), 0);
    }
}

#[test]
fn an_assertion_after_words_about_memory_is_a_crash() {
    let lab = lab();
    lab.plant("echo 'cache: out of memory, evicting'; echo \"cc: a.c:1: f: Assertion \\`x' failed.\"; kill -ABRT $$");
    assert_eq!(lab.campaign(""), 2);
    lab.only_finding("crash");
}

fn compile_c(lab: &Folder, source: &str, flags: &str) {
    lab.write("tool.c", source);
    assert!(lab.program("gcc").args(["tool.c", "-o", "tool", flags]).status().unwrap().success());
}

#[test]
#[ignore = "needs gcc"]
fn a_sanitizer_that_reports_and_exits_with_0_gives_a_crash() {
    let lab = lab();
    compile_c(
        &lab,
        "int main(int n, char **v) { volatile int x = 2147483647; x += n; return 0; }",
        "-fsanitize=undefined",
    );
    lab.plant("./tool");
    lab.campaign_saying("").exits(2).prints("signed integer overflow");
    let folder = lab.only_finding("crash").1;
    assert!(lab.reproduces(&folder));
    lab.plant(":");
    assert!(!lab.reproduces(&folder));
}

#[test]
#[ignore = "needs gcc and gdb"]
fn crashes_behind_a_script_are_named_and_told_apart_by_their_symbols() {
    let lab = lab();
    let source = "void wrap_opkill(int *p) { *p = 1; }
        void fold(int *p) { *p = 2; }
        int main(int n, char **v) { if (n > 1) fold(0); else wrap_opkill(0); }";
    compile_c(&lab, source, "-O0");
    lab.plant_everywhere("./tool; exit $?");
    lab.campaign_saying("--count 2").exits(2).prints("SIGSEGV in wrap_opkill");
    assert!(
        lab.text(&format!("{}/log.txt", lab.only_finding_of("crash", 0).1)).contains("in main")
    );

    // Another build has other addresses.
    compile_c(&lab, &format!("int pad(int x) {{ return x * x; }}\n{source}"), "-O0");
    assert_eq!(lab.campaign("--count 2"), 0);
    // The same shader leads to another function.
    lab.plant_everywhere("./tool fold; exit $?");
    lab.campaign_saying("--count 2").exits(2).prints("SIGSEGV in fold");
    assert_eq!(lab.campaign("--count 1 --out by-frame --ignore main"), 0);
    assert_eq!(
        lab.campaign("--count 1 --out by-name --ignore compiler-sh-crash-sigsegv-in-fold"),
        0
    );
    assert_eq!(lab.campaign("--count 1 --out as-before --ignore 139"), 0);
}

#[test]
#[ignore = "needs gcc and gdb"]
fn aborts_of_an_optimized_program_are_told_apart_by_their_callers() {
    let lab = lab();
    lab.write("my shaders/compute.spv", fixture("shaders/merge_sort.spv"));
    let source = "#include <stdlib.h>
        __attribute__((noipa)) void unroll(int n) { if (n == 1) abort(); }
        __attribute__((noipa)) void fold(int n) { if (n == 2) abort(); }
        int main(int n, char **v) { if (n > 1) fold(n); else unroll(n); return 1; }";
    compile_c(&lab, source, "-O1");
    let has_local_size = "od -An -tx4 -v \"$1\" | grep -q 00060010";
    lab.plant_everywhere(&format!("if {has_local_size}; then exec ./tool fold; fi; exec ./tool"));
    lab.campaign_saying("--count 2").exits(2).prints("SIGABRT in fold").prints("SIGABRT in unroll");
}

#[test]
#[ignore = "needs gcc and gdb"]
fn a_crash_is_named_though_one_child_ends_while_another_starts() {
    let lab = lab();
    let source = "#include <unistd.h>
        void fold(int *p) { *p = 2; }
        int main() {
            if (!fork()) { usleep(20000); _exit(0); }
            if (!vfork()) { usleep(60000); execlp(\"true\", \"true\", NULL); }
            fold(0);
        }";
    compile_c(&lab, source, "-O0");
    lab.plant_everywhere("exec ./tool");
    lab.campaign_saying("--count 1").exits(2).prints("SIGSEGV in fold");
}

#[test]
fn a_report_is_not_lost_behind_a_long_output() {
    let lab = lab();
    lab.plant("echo 'a.c:3:5: runtime error: shift exponent 32'; yes | head -c 100000");
    lab.campaign_saying("--count 1").exits(2).prints("shift exponent 32");
}
