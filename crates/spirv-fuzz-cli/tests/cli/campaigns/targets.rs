//! Targets as a configuration of version 2 describes them.

use super::{COMPILER, HAS_COPY, lab};
use crate::folder::{Folder, Ran};

fn campaign_with(lab: &Folder, targets: &str) -> Ran {
    lab.write("targets.toml", format!("version = 2\n{targets}"));
    lab.run_with(
        "campaign --config targets.toml --count 4 --max-transformations 40 --passes copy_objects",
        &["my shaders"],
    )
}

#[test]
fn a_target_has_a_name_an_environment_a_launcher_a_version_and_a_limit() {
    let lab = lab();
    lab.plant("echo \"error: $LAUNCHED and $MODE\"; exit 1");
    let target = r#"[[target]]
        name = "my cc"
        steps = ["sh compiler.sh {} {out}"]
        env = { MODE = "a $b" }
        launcher = "env LAUNCHED=yes"
        version_command = "echo nightly 7"
        timeout = "1m""#;
    campaign_with(&lab, target)
        .exits(2)
        .says("my cc (nightly 7)")
        .prints("error: yes and a $b")
        .prints("affects my cc");
    let folder = lab.only_finding("rejection").1;
    let script =
        Ran::from(lab.program("sh").arg(format!("{folder}/reproduce.sh")).output().unwrap());
    script.exits(1).prints("error: yes and a $b");

    lab.plant("sleep 600");
    campaign_with(&lab, &target.replace("1m", "500ms")).exits(2).prints("hang in compiler.sh");
}

#[test]
fn a_finding_names_its_step_and_keeps_the_source_in_between() {
    let lab = lab();
    lab.write("reader.sh", format!("cp \"$1\" \"$2\"; if {HAS_COPY}; then echo \"ERROR: 'v$$' : undeclared identifier\"; exit 2; fi"));
    let target = r#"[[target]]
        name = "round trip"
        steps = [
            { command = "cp {} {out}", writes = "text" },
            { name = "back", command = "sh reader.sh {} {out}" },
        ]"#;
    campaign_with(&lab, target)
        .exits(2)
        .prints("invalid output in cp")
        .prints("at the step 'back'");
    let folder = lab.only_finding("invalid-output").1;
    assert!(lab.path(&folder).join("step1.text").exists() && lab.reproduces(&folder));

    // Without its second step, the target cannot show that the bug is fixed.
    let missing = target
        .replace("name = \"back\"", "optional = true")
        .replace("sh reader.sh", "no-such-reader");
    campaign_with(&lab, &missing)
        .ok()
        .says("there is no no-such-reader")
        .prints("open; affects round trip");

    std::fs::remove_dir_all(lab.path("run")).unwrap();
    campaign_with(&lab, &target.replace("name = \"back\"", "limits = [\"undeclared\"]"))
        .ok()
        .says("only compiled");
}

#[test]
fn options_are_shrunk_and_some_are_for_validity_only() {
    let lab = lab();
    lab.write("cc.sh", "in=$1 out=$2; cp \"$in\" \"$out\" || exit 0; case \"$*\" in *--bad*) cp other.spv \"$out\" ;; esac");
    let target = "[[target]]\nname = 'cc'\nsteps = ['sh cc.sh {} {out} {options}']\n";
    campaign_with(&lab, &format!("{target}options = ['--a']\nvalidity_only_options = ['--bad']"))
        .ok();
    campaign_with(&lab, &format!("{target}options = ['--a', '--b', '--bad']")).exits(2);
    assert_eq!(lab.only_finding_of("wrong-result", 0).0["options"], serde_json::json!(["--bad"]));
}

#[test]
fn a_step_may_fix_specialization_constants_only_if_it_says_so() {
    let shader = |decoration: &str, constant: &str| {
        let text = format!(
            "OpCapability Shader
             OpMemoryModel Logical GLSL450
             OpEntryPoint Fragment %main \"main\" %colour
             OpExecutionMode %main OriginUpperLeft
             OpDecorate %colour Location 0
             {decoration}
             %void = OpTypeVoid
             %signature = OpTypeFunction %void
             %float = OpTypeFloat 32
             %pointer = OpTypePointer Output %float
             %colour = OpVariable %pointer Output
             %value = {constant} %float 0.25
             %main = OpFunction %void None %signature
             %entry = OpLabel
             OpStore %colour %value
             OpReturn
             OpFunctionEnd"
        );
        spirv_ir::Module::assemble(&text).unwrap().to_bytes()
    };
    let lab = Folder::new();
    lab.write("my shaders/a.spv", shader("OpDecorate %value SpecId 7", "OpSpecConstant"));
    lab.write("my shaders/a.toml", "version = 1\n[specializations]\n7 = 1.0");
    lab.write("fixed.spv", shader("", "OpConstant"));
    lab.write("cc.sh", "test -f \"$1\" && cp fixed.spv \"$2\"");
    let target = |specializes: bool| {
        let step = format!("{{ command = 'sh cc.sh {{}} {{out}}', specializes = {specializes} }}");
        format!("[[target]]\nname = 'cc'\nsteps = [{step}]")
    };
    campaign_with(&lab, &target(true)).ok().says("fixes specialization constants");
    campaign_with(&lab, &target(false)).exits(2).prints("wrong result");
}

#[test]
fn a_wrapper_gives_neither_the_name_nor_the_version() {
    let lab = lab();
    lab.script(
        "cc",
        &format!(
            "[ \"$1\" = --version ] && {{ echo cc 4.2; exit; }}; if {HAS_COPY}; then exit 3; fi"
        ),
    );
    for (out, target) in [("a", "timeout 50 ./cc {}"), ("b", "env X=1 ./cc {}")] {
        let line = format!(
            "campaign --count 2 --passes copy_objects --max-transformations 20 --out {out}"
        );
        lab.run_with(&line, &["my shaders", "--target", target])
            .exits(2)
            .prints("rejection in cc:");
        assert_eq!(lab.summary(out)["findings"][0]["target_version"], "cc 4.2");
    }
}

#[test]
fn a_printed_preset_is_the_preset() {
    let lab = lab();
    // It stands in for naga: WGSL is the module under another name.
    lab.script("naga", "[ $# = 3 ] && cp \"$2\" \"$3\" && echo \"${3##*.}\" >> formats");
    lab.write("printed.toml", lab.run("preset naga").ok().out);
    let path = format!("{}:{}", lab.path("").display(), std::env::var("PATH").unwrap());
    let targets = |choice: &str| {
        let mut command =
            lab.command(&format!("campaign in.spv --count 1 --max-transformations 5 {choice}"));
        Ran::from(command.env("PATH", &path).output().unwrap()).ok();
        lab.summary(choice.rsplit(' ').next().unwrap())["targets"].clone()
    };
    let preset = targets("--target naga --out a");
    assert_eq!(preset, targets("--config printed.toml --out b"));
    assert!(
        preset[1]["outcomes"]["variants"]["checked"] == 1 && lab.text("formats").contains("wgsl")
    );
}

#[test]
fn mistakes_in_a_target_name_the_file_and_the_cause() {
    let lab = lab();
    let named = "[[target]]\nname = 'a'\n";
    for (rest, cause) in [
        ("steps = []", "it needs a first step"),
        ("steps = ['true']", "step 1: it needs {}"),
        ("steps = ['vulkan', 'true {}']", "a driver comes last"),
        ("steps = ['true {}']\nlaucher = 'a'", "unknown field `laucher`"),
        ("steps = ['true {options} {}']", "go together"),
        ("steps = ['vulkan']\nicd = 'none.json'", "icd: none.json"),
        ("steps = ['true {}']\nenv = { 'a;b' = '1' }", "not that of a variable"),
        ("steps = ['true {}']\ntimeout = 'soon'", "timeout"),
        ("steps = [{ command = 'cp {} {out}', writes = '../x' }]", "an extension such as glsl"),
    ] {
        campaign_with(&lab, &format!("{named}{rest}")).refused("targets.toml: ").says(cause);
    }
    campaign_with(&lab, &format!("{named}steps = ['true {{}}']\n{named}steps = ['cat {{}}']"))
        .refused("the same name");
}

#[test]
fn the_limit_of_a_wrapper_does_not_turn_a_slow_run_into_a_hang() {
    let lab = lab();
    lab.plant("sleep 1.5");
    let line = "campaign --count 1 --passes copy_objects --max-transformations 20";
    lab.run_with(line, &["my shaders", "--target", "timeout 1 sh compiler.sh {} {out}"])
        .ok()
        .says("1 slow");
}

#[test]
fn a_hang_keeps_the_option_that_hangs_and_not_one_that_is_slow() {
    let lab = lab();
    lab.write("cc.sh", "case \"$*\" in *--stuck*--slow*) sleep 600 ;; *--s*) sleep 0.15 ;; esac");
    let target = "name = 'cc'\nsteps = ['sh cc.sh {} {options}']\ntimeout = '300ms'";
    lab.write(
        "targets.toml",
        format!("version = 2\n[[target]]\n{target}\noptions = ['--stuck', '--slow']"),
    );
    lab.run_with(
        "campaign --config targets.toml --count 1 --jobs 1 --max-transformations 0 --seed 5",
        &["my shaders"],
    )
    .exits(2);
    let options = lab.summary("run")["findings"][0]["options"].to_string();
    assert!(options.contains("--stuck") && options.contains("--slow"), "{options}");
}

#[test]
fn a_wrapper_that_would_hide_the_exit_is_refused() {
    lab().run_with("campaign --count 1 --target", &["setsid cat {}"]).refused("setsid would hide");
}

#[test]
fn a_target_with_other_variables_does_not_fix_the_bug_of_one_that_has_gone() {
    let lab = lab();
    lab.plant("[ $CHECKS = 0 ] || { echo 'error: checked'; exit 1; }");
    let target = |checks: u32| {
        format!("[[target]]\nname = 'cc {checks}'\nsteps = ['{COMPILER}']\nenv.CHECKS = '{checks}'")
    };
    campaign_with(&lab, &target(1)).exits(2);
    campaign_with(&lab, &target(0)).ok();
    assert_eq!(lab.summary("run")["findings"][0]["state"], "open");
}
