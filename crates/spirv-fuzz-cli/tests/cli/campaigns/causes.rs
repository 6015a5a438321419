//! Findings are reduced, and told apart by what is left.

use serde_json::Value;

use super::{folder_of, lab};
use crate::folder::{Folder, fixture, khronos_tool};

/// A campaign on unmodified shaders with Debian's `spirv-opt -O`.
fn findings_on(shaders: &[(&str, String)]) -> (Folder, Vec<Value>) {
    let lab = Folder::new();
    for (name, text) in shaders {
        lab.write(&format!("shaders/{name}.spvasm"), text);
        lab.write(
            &format!("shaders/{name}.toml"),
            fixture(&format!("bugs/{}.toml", name.trim_end_matches('2'))),
        );
    }
    let target =
        ["--target", "spirv-opt -O {} -o {out}", "--spirv-val", &khronos_tool("spirv-val")];
    lab.run_with("campaign shaders --count 9 --max-transformations 0 -j 1", &target).exits(2);
    let findings = lab.summary("run")["findings"].as_array().unwrap().clone();
    (lab, findings)
}

fn bug(name: &str) -> String {
    String::from_utf8(fixture(&format!("bugs/{name}.spvasm"))).unwrap()
}

#[test]
#[ignore = "needs Debian's spirv-opt"]
fn one_bug_in_two_shaders_is_one_finding_and_another_bug_is_another() {
    let noisy = bug("negate_sdiv_min")
        .replace("OpReturn", "%noise = OpUndef %int\nOpReturn")
        .replace("Binding 1", "Binding 2");
    let (lab, findings) = findings_on(&[
        ("negate_sdiv_min", bug("negate_sdiv_min")),
        ("negate_sdiv_min2", noisy),
        ("minmax_other_sign", bug("minmax_other_sign")),
    ]);
    assert_eq!(findings.len(), 2, "{findings:#?}");
    let negation = findings
        .iter()
        .find(|finding| finding["title"].as_str().unwrap().contains("OpSNegate"))
        .unwrap();
    assert!(negation["hits"] == 2 && negation["pass"].is_string(), "{negation:#}");

    // The report's own commands must show the fault, from the text that it quotes.
    let folder = folder_of(negation);
    let report = lab.text(&format!("{folder}/report.md"));
    assert!(report.starts_with("# `spirv-opt` `SPIRV-Tools v2023.1"), "{report}");
    assert!(
        report.contains(lab.text(&format!("{folder}/reduced.spvasm")).trim_end())
            && report.contains("Expected against actual")
    );
    let commands = report.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let stored = lab.module(&format!("{folder}/reduced.spv")).to_words();
    let commands = commands.replace("spirv-fuzz", crate::folder::BINARY);
    let status =
        lab.program("sh").current_dir(lab.path(&folder)).args(["-ec", &commands]).status().unwrap();
    assert_eq!(status.code(), Some(2), "{commands}");
    assert_eq!(lab.module(&format!("{folder}/reduced.spv")).to_words()[3..], stored[3..]);
}

#[test]
fn a_finding_has_its_reduced_case() {
    let lab = lab();
    lab.plant("kill -SEGV $$");
    assert_eq!(lab.campaign(""), 2);
    let (finding, folder) = lab.only_finding("crash");
    assert!(
        finding["title"].as_str().unwrap().ends_with("OpCopyObject")
            && finding["cause"]["instructions"].as_u64() < Some(16),
        "{finding:#}"
    );
    for name in ["reduced.spv", "reduced.spvasm", "reduced.toml"] {
        assert!(lab.path(&folder).join(name).exists(), "{name}");
    }
    assert!(lab.text("run/report.html").contains("<pre class=\"reduced\">"));
}

#[test]
fn a_report_fits_a_bug_tracker_however_much_the_target_prints() {
    let lab = lab();
    lab.plant("echo 'error: no'; head -c 60000 /dev/zero | tr '\\0' x; exit 1");
    assert_eq!(lab.campaign(""), 2);
    assert!(
        lab.text(&format!("{}/report.md", lab.only_finding("rejection").1)).chars().count()
            < 20_000
    );
}

#[test]
fn a_finding_that_there_was_no_time_to_reduce_is_reduced_by_the_next_run() {
    let lab = lab();
    // It is slow just on the small modules that reducing makes.
    lab.plant("[ -e slow ] && [ $(wc -c < \"$1\") -lt $(wc -c < 'my shaders/stencil_cutout.spv') ] && sleep 3; echo 'error: no'; exit 1");
    lab.write("slow", "");
    assert_eq!(lab.campaign("--time 10s"), 2);
    assert_ne!(lab.only_finding("rejection").0["cause"]["is_complete"], true);
    std::fs::remove_file(lab.path("slow")).unwrap();
    assert_eq!(lab.campaign(""), 0);
    assert_eq!(lab.only_finding("rejection").0["cause"]["is_complete"], true);
}

#[test]
fn a_report_says_when_reducing_has_left_undefined_behaviour() {
    let lab = Folder::new();
    let shader = "OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main \"main\"
        OpExecutionMode %main LocalSize 1 1 1
        %void = OpTypeVoid
        %function = OpTypeFunction %void
        %bool = OpTypeBool
        %false = OpConstantFalse %bool
        %main = OpFunction %void None %function
        %entry = OpLabel
        OpSelectionMerge %end None
        OpBranchConditional %false %never %end
        %never = OpLabel
        OpUnreachable
        %end = OpLabel
        OpReturn
        OpFunctionEnd";
    lab.write("my shaders/guarded.spvasm", shader);
    lab.plant_everywhere("od -An -tx4 -v \"$1\" | grep -q 000100ff && kill -SEGV $$; exit 0");
    assert_eq!(lab.campaign(""), 2);
    let report = lab.text(&format!("{}/report.md", lab.only_finding_of("crash", 0).1));
    assert!(report.contains("It is not well defined if it is run"), "{report}");
    assert!(report.contains("`variant.spv` is well defined"), "{report}");
}
