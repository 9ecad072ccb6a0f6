//! The `main` that `newb::main!()` writes. It behaves as libtest does, and puts nothing on stdout
//! that libtest would not.

mod abort;
mod arguments;
mod cases;
mod child;
mod target;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};

use abort::AbortRun;
use arguments::Arguments;
use cases::Case;
use child::on_own_thread;
use clap::Parser;
use libtest_mimic::{Completion, Failed, FormatSetting, Trial};
use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use newb_core::settings::Flags;
pub use target::{DroppedTest, Target};

use super::rust_test::{RustTest, RustTestResult};
use crate::report::{NotRun, TestResult, ci, console};
use crate::suite::{self, Collector, Needs};

/// What libtest exits with when a test fails.
const FAILED: u8 = 101;

pub fn main(target: &Target) -> ExitCode {
    let outcome = match std::env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [flag, name] if flag == child::FLAG => {
            let test = cases::rust_tests(target).find(|test| *name == *test.name());
            let served = test.ok_or(std::io::ErrorKind::NotFound.into()).and_then(child::serve);
            served.map_err(|cause| Error::fatal(format!("Cannot run the test {}: {cause}.", name.display())))
        }
        _ => run(target, &Arguments::parse()),
    };
    outcome.unwrap_or_else(|error| {
        console::refuse(&error);
        ExitCode::from(2)
    })
}

fn run(target: &Target, arguments: &Arguments) -> Result<ExitCode> {
    let flags = Flags::default();
    let mut collector = Collector::new(&flags);
    let settings = collector.settings(&target.package.folder())?;
    let mut cases = cases::gather(target, arguments, &mut collector)?;
    let found = cases.len();
    let mut needs = Needs::default();
    let mut unmet = |case: &Case| if let Case::Yaml(job) = case { needs.unmet(job) } else { Ok(None) };
    // nextest takes any test that exits with 0 for a pass, so it must learn from the list which not to run.
    let lists_unmet = arguments.list && std::env::var_os("NEXTEST").is_some();
    cases.retain(|name, case| {
        arguments.selects(name, case.ignore().is_some() || lists_unmet && unmet(case).is_ok_and(|why| why.is_some()))
    });
    if arguments.list {
        let names: String = cases.keys().map(|name| format!("{name}: test\n")).collect();
        let _ = std::io::stdout().write_all(names.as_bytes());
        return Ok(ExitCode::SUCCESS);
    }

    let threads = arguments.threads()?.unwrap_or_else(|| suite::default_threads(&settings)).min(cases.len()).max(1);
    let mut trials: Vec<Trial> = (cases.len()..found).map(|_| Trial::test("", || Ok(()))).collect();
    let (abort, captures) = (Arc::new(AbortRun::default()), arguments.captures());
    let (sender, receiver) = mpsc::channel();
    let (mut not_run, mut has_unmet) = (Vec::new(), false);
    for (name, case) in cases {
        if let Some(reason) = case.ignore().filter(|_| !arguments.runs_ignored()) {
            not_run.push(NotRun::ignored(&name, &case.file(), reason));
            let reason = Some(reason.replace('\n', " ")).filter(|reason| !reason.is_empty());
            trials.push(Trial::ignorable_test(name, || Ok(Completion::Ignored { reason })));
            continue;
        }
        if let Some(reason) = unmet(&case)? {
            has_unmet = true;
            not_run.push(NotRun::unmet(&name, &case.file(), reason.clone()));
            trials.push(Trial::ignorable_test(name, || Ok(Completion::Ignored { reason: Some(reason) })));
            continue;
        }
        let (abort, sender) = (Arc::clone(&abort), sender.clone());
        trials.push(Trial::test(name.clone(), move || {
            let (result, failure) = abort.guard(|| run_case(&case, captures));
            let _ = sender.send(TestResult { name, ..result });
            failure.map_or(Ok(()), Err)
        }));
    }
    let passed = run_and_print(&arguments.for_printing(threads), trials);

    let mut results: Vec<TestResult> = receiver.try_iter().collect();
    results.sort_by(|a, b| a.name.cmp(&b.name));
    for result in &results {
        result.notices.iter().for_each(|notice| console::tell(&format!("{}: {notice}", result.name)));
        if arguments.show_output
            && arguments.format != Some(FormatSetting::Json)
            && result.passed
            && !result.output.is_empty()
        {
            let _ = writeln!(std::io::stdout(), "---- {} stdout ----\n{}", result.name, result.output);
        }
    }
    let run = [target.package.name.unwrap_or_default(), target.name, &arguments.filters.join(" ")].join(" ");
    ci::publish(run.trim_end(), &results, &not_run)?;
    if has_unmet && results.is_empty() {
        return Err(Needs::nothing_left());
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

/// libtest-mimic panics when its reader goes away, as `head` does. That is a quiet failure here.
fn run_and_print(arguments: &libtest_mimic::Arguments, trials: Vec<Trial>) -> bool {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let in_printer = panic.location().is_some_and(|place| place.file().contains("libtest-mimic"));
        if in_printer && panic.to_string().contains("BrokenPipe") {
            std::process::exit(FAILED.into());
        }
        usual(panic);
    }));
    !libtest_mimic::run(arguments, trials).has_failed()
}

/// The result, and what to show if it is a failure.
fn run_case(case: &Case, captures: bool) -> Result<(TestResult, Option<Failed>)> {
    let result = match case {
        Case::Rust(test) => return run_rust(test, captures),
        Case::Yaml(job) => job.run()?.into_inner(),
        Case::Dropped(test, file) => {
            let DroppedTest { name, line, .. } = test;
            let error = format!(
                "{}:{line}: `{name}` is a plain #[test], and did not run: the compiler drops those under `harness = false`.\n\
                 Mark it #[newb_test], or move it to an ordinary test target.",
                test.file
            );
            TestResult { error: Some(error), file: shown(file), line: *line as usize, ..TestResult::default() }
        }
    };
    let failure = result.failure().map(Failed::from);
    Ok((result, failure))
}

fn run_rust(test: &'static RustTest, captures: bool) -> Result<(TestResult, Option<Failed>)> {
    let verdict = if captures { child::run(test) } else { on_own_thread(test).0 };
    // A Rust test prints its own failure.
    let failure = match &verdict.error {
        Some(error) if verdict.fatal => return Err(Error::fatal(error)),
        Some(_) if captures => Some(format!("{}{}", verdict.output, verdict.unmasked_output).trim_matches('\n').into()),
        Some(_) => Some(Failed::without_message()),
        None => None,
    };
    Ok((result_of(test, verdict), failure))
}

fn result_of(test: &RustTest, verdict: RustTestResult) -> TestResult {
    TestResult {
        name: test.name(),
        passed: verdict.error.is_none(),
        error: verdict.error,
        file: shown(&test.source()),
        line: test.line as usize,
        failed_at: verdict.failed_at.filter(|(file, _)| Path::is_file(file)),
        time: verdict.time,
        notices: verdict.notices,
        output: verdict.output,
        ..TestResult::default()
    }
}

/// libtest has no end of the run to hook, so each of its tests reports to CI for itself.
pub(super) fn publish_one(test: &RustTest, verdict: RustTestResult) {
    let run = [test.package.name.unwrap_or_default(), test.module, test.function].join(" ");
    if let Err(error) = ci::publish(&run, &[result_of(test, verdict)], &[]) {
        panic!("{error}");
    }
}
