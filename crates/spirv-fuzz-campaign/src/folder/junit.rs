//! `junit.xml`: a test for each finding and for each target, failing where the exit code does.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{Finding, State, Summary};

pub(super) const FILE: &str = "junit.xml";

pub(super) fn render(summary: &Summary) -> String {
    let mut findings = TestSuite::new("findings");
    findings.add_test_cases(summary.findings.iter().map(finding_test));
    let mut unconfirmed = TestSuite::new("unconfirmed");
    unconfirmed.add_test_cases(
        summary
            .unconfirmed
            .iter()
            .chain(&summary.pending)
            .map(|record| test_of(record, TestCaseStatus::skipped())),
    );

    let mut runs = TestSuite::new("runs");
    for row in &summary.targets {
        let Some(latest) = &row.latest else { continue };
        let mut test = TestCase::new(row.name.as_str(), TestCaseStatus::success());
        test.set_classname(row.tool.as_str());
        test.set_system_out(format!(
            "originals: {}\nvariants: {}",
            latest.originals, latest.variants
        ));
        runs.add_test_case(test);
    }
    let mut status = TestCaseStatus::success();
    if !summary.doubts.is_empty() {
        status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(summary.doubts.join("; "));
    }
    let mut verdicts = TestCase::new("the runs have verdicts", status);
    verdicts.set_system_err(summary.warnings.join("\n"));
    runs.add_test_case(verdicts);

    let mut report = Report::new("spirv-fuzz");
    report.add_test_suites([findings, unconfirmed, runs]);
    report.to_string().expect("memory can be written")
}

/// The JUnit report of a campaign that ended with an error.
#[doc(hidden)]
pub fn junit_of_error(error: &crate::Error) -> String {
    render(&Summary { doubts: vec![error.to_string()], ..Summary::empty() })
}

/// A bug that was known is skipped, so that it shows without failing the build.
fn finding_test(finding: &Finding) -> TestCase {
    let status = match (finding.is_new, finding.state) {
        (true, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        (false, State::Fixed) => TestCaseStatus::success(),
        (false, _) => TestCaseStatus::skipped(),
    };
    test_of(finding, status)
}

fn test_of(record: &Finding, mut status: TestCaseStatus) -> TestCase {
    let state = record.doubt.clone().unwrap_or_else(|| record.state.to_string());
    status.set_type(record.symptom.to_string());
    status.set_message(format!("{} ({state})", record.title()));
    status.set_description(format!(
        "affects: {}\npasses: {}",
        record.affected().join(", "),
        record.passing().join(", ")
    ));
    let mut test = TestCase::new(record.name.as_str(), status);
    test.set_classname(record.tool.as_str());
    test
}
