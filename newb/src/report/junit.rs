//! Results as JUnit XML, with one suite for each file of tests.

use std::collections::BTreeMap;
use std::path::Path;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::{Masked, store};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{NotRun, TestResult};

pub(crate) fn write(path: &Path, results: &Masked<Vec<TestResult>>, not_run: &[NotRun]) -> Result<()> {
    let xml = results.clone().try_map(|results| render(&results, not_run));
    xml.and_then(|xml| save(path, &xml))
        .map_err(|cause| Error::fatal(format!("Cannot write the JUnit report {}: {cause}.", path.display())))
}

fn render(results: &[TestResult], not_run: &[NotRun]) -> std::io::Result<String> {
    let ran = results.iter().map(|result| (&result.file, ran(result)));
    let skipped = not_run.iter().map(|test| {
        let mut status = TestCaseStatus::skipped();
        status.set_message(xml_text(&test.reason));
        (&test.file, TestCase::new(xml_text(&test.name), status))
    });
    let mut suites = BTreeMap::new();
    for (file, mut case) in ran.chain(skipped) {
        case.set_classname(xml_text(file));
        case.extra.insert("file".into(), xml_text(file).into());
        suites.entry(file).or_insert_with(|| TestSuite::new(xml_text(file))).add_test_case(case);
    }
    let mut report = Report::new("newb");
    report.add_test_suites(suites.into_values());
    report.to_string().map_err(std::io::Error::other)
}

fn save(path: &Path, xml: &Masked<String>) -> std::io::Result<()> {
    // Such a path as /dev/stdout is to be written to, not replaced.
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, xml.as_bytes());
    }
    store::replace(&std::path::absolute(path)?, xml)
}

fn ran(result: &TestResult) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(error) = &result.error {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(xml_text(error.lines().next().unwrap_or_default())).set_description(xml_text(error));
    }
    let mut case = TestCase::new(xml_text(&result.name), status);
    case.set_time(result.time);
    case.extra.insert("line".into(), result.line.to_string().into());
    if !result.output.is_empty() {
        case.set_system_out(xml_text(&result.output));
    }
    if !result.notices.is_empty() {
        case.set_system_err(xml_text(&result.notices.join("\n")));
    }
    case
}

/// The library drops control characters, but not the last two that XML forbids.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
