//! Failures of shaders that were not modified at all.

use super::lab;

#[test]
fn an_original_that_fails_is_a_finding_with_no_steps() {
    for (bug, symptom) in [
        ("kill -SEGV $$", "crash"),
        ("sleep 600", "hang"),
        ("head -c 28 \"$1\" > \"$2\"", "invalid-output"),
        ("cp other.spv \"$2\"", "wrong-result"),
    ] {
        let lab = lab();
        lab.plant_everywhere(bug);
        let options = if symptom == "hang" { "--timeout 0.5" } else { "" };
        lab.campaign_saying(options).exits(2).says("1 shader failed");
        let (_, folder) = lab.only_finding_of(symptom, 0);
        assert!(symptom == "hang" || lab.reproduces(&folder));
        assert_eq!(lab.campaign(options), 0, "it is known the second time");
        lab.only_finding_of(symptom, 0);
    }
}

#[test]
fn a_rejected_original_is_a_note_unless_it_passed_before() {
    let lab = lab();
    let reject = "cmp -s \"$1\" tiny.spv || exit 0; echo 'error: too small'; exit 1";
    lab.plant_everywhere(reject);
    lab.campaign_saying("tiny.spv --out first")
        .ok()
        .says("1 shader never ran")
        .says("rejection: error: too small");
    lab.plant_everywhere(":");
    assert_eq!(lab.campaign("tiny.spv"), 0);
    lab.plant_everywhere(reject);
    assert_eq!(lab.campaign("tiny.spv --out fresh --baseline run"), 2);
    assert_eq!(lab.campaign("tiny.spv"), 2);
    lab.only_finding_of("rejection", 0);
}

#[test]
fn shaders_are_counted_by_how_far_they_got_and_why() {
    let lab = lab();
    lab.write("my shaders/broken.spv", "not a module");
    lab.write("my shaders/geometry.spv", crate::folder::fixture("modern/fins.spv"));
    lab.plant(":");
    let ran = lab.campaign_saying("").ok().says("1 shader with a checked result");
    ran.says("1 shader only compiled\n        1  unsupported: the Geometry stage")
        .says("1 shader never ran\n        1  not a SPIR-V module");
    assert!(
        lab.text("run/report.html").contains("1 only compiled: unsupported: the Geometry stage")
    );
}

#[test]
fn a_shader_with_no_inputs_file_is_tried_on_boundary_values_and_the_finding_stores_them() {
    let lab = lab();
    // The two differ only on numbers of 32 and more, which other inputs do not have.
    let shader = |amount: u32| {
        crate::running::DIVIDE
            .replace(
                "%int = OpTypeInt 32 1",
                "%word = OpTypeInt 32 1 \n %int = OpTypeVector %word 4",
            )
            .replace(
                "%six = OpConstant %int 6",
                &format!(
                    "%n = OpConstant %word {amount} \n %six = OpConstantComposite %int %n %n %n %n"
                ),
            )
            .replace("OpSDiv %int %six %divisor", "OpShiftRightLogical %int %divisor %six")
    };
    std::fs::remove_file(lab.path("my shaders/stencil_cutout.spv")).unwrap();
    lab.write("my shaders/shift.spvasm", shader(5));
    lab.write("other.spv", crate::folder::assembled(&shader(6)));
    lab.plant_everywhere("cp other.spv \"$2\"");
    assert_eq!(lab.campaign(""), 2);
    let folder = lab.only_finding_of("wrong-result", 0).1;
    assert!(
        lab.text(&format!("{folder}/original.toml"))
            .lines()
            .any(|line| line.starts_with("value") && line.contains("2147483647"))
            && lab.reproduces(&folder)
    );
}
