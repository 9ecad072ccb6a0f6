//! One `#[newb_test]` function, and the decision whether it passed, which is the same under every
//! runner. A test that could not be carried out has not panicked as `#[should_panic]` means it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::cassette::{Masker, TestId};
use newb_core::settings::{Flags, Settings};
use serde::{Deserialize, Serialize};

use super::package::Package;
use super::panics::{self, Panic};
use crate::flow::TestRun;

pub struct RustTest {
    pub package: Package,
    pub module: &'static str,
    pub function: &'static str,
    pub file: &'static str,
    pub line: u32,
    /// The reason, which may be empty.
    pub ignore: Option<&'static str>,
    /// Text that the panic must contain, which may be empty.
    pub should_panic: Option<&'static str>,
    pub body: fn() -> Result<(), String>,
}

/// What a test's body returned, unless it panicked.
type Outcome = Result<Result<(), String>, Panic>;

/// How a test ended. Its texts are masked.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct RustTestResult {
    pub error: Option<String>,
    /// No other test can get further.
    pub fatal: bool,
    pub failed_at: Option<(PathBuf, usize)>,
    pub notices: Vec<String>,
    pub time: Duration,
    /// What the test printed, if the runner kept that.
    pub output: String,
    /// What a test printed before its process died. Nothing has masked it, so no report gets it.
    pub unmasked_output: String,
}

impl RustTest {
    /// As libtest names it.
    pub(super) fn name(&self) -> String {
        match self.module.split_once("::") {
            Some((_crate, modules)) => format!("{modules}::{}", self.function),
            None => self.function.to_owned(),
        }
    }

    pub(super) fn source(&self) -> PathBuf {
        self.package.source(Path::new(self.file))
    }

    /// Runs the test on this thread, and prints why it failed if it did.
    pub(super) fn run(&self) -> (RustTestResult, Masker) {
        let started = Instant::now();
        let run = match self.start() {
            Ok(run) => run,
            Err(error) => {
                eprintln!("{error}");
                let fatal = error.kind() == ErrorKind::Fatal;
                return (
                    RustTestResult { error: Some(error.to_string()), fatal, ..RustTestResult::default() },
                    Masker::default(),
                );
            }
        };
        let outcome = self.call(&run);
        let panic = outcome.as_ref().err();
        let error = self.judge(&outcome, &run).and_then(|()| run.finish()).err();
        let fatal = error.as_ref().and_then(|_| run.worst()).filter(|worst| worst.kind() == ErrorKind::Fatal);
        let text = fatal.as_ref().or(error.as_ref()).map(|error| run.masker.mask(&error.to_string()));
        let printed = panic.map(|panic| run.masker.mask(&panic.message));
        if let Some(text) = text.as_ref().filter(|_| text != printed) {
            eprintln!("{text}");
        }
        #[cfg(feature = "full")]
        if let Some(page) =
            crate::trace::leave(&run, text.as_deref(), crate::suite::stems_in).filter(|_| text.is_some())
        {
            eprintln!("trace: {}", page.display());
        }
        let verdict = RustTestResult {
            fatal: fatal.is_some(),
            failed_at: text.as_ref().and_then(|_| self.place_of_failure(panic, &run)),
            error: text,
            notices: run.take_notices(),
            time: started.elapsed(),
            ..RustTestResult::default()
        };
        (verdict, run.masker.clone())
    }

    fn call(&self, run: &Arc<TestRun>) -> Outcome {
        let _current = run.enter();
        let returned = panics::catch(&run.masker, self.body)?;
        // A program that crashed is found out as its flow is dropped, which in a plain test panics.
        match self.should_panic.filter(|_| returned.is_ok()).and_then(|_| run.take_late()) {
            Some(crash) => Err(Panic { message: crash.to_string(), place: None }),
            None => Ok(returned),
        }
    }

    /// The compiler gives an absolute path only to code from outside the workspace.
    fn place_of_failure(&self, panic: Option<&Panic>, run: &TestRun) -> Option<(PathBuf, usize)> {
        let failed_step = || run.steps().into_iter().rfind(|step| step.error.is_some());
        let place = panic.and_then(|panic| panic.place.clone());
        let (file, line) =
            place.or_else(|| failed_step().map(|step| (step.place.file.into(), step.place.line as usize)))?;
        file.is_relative().then(|| (self.package.source(&file), line))
    }

    fn start(&self) -> Result<Arc<TestRun>> {
        let file = self.source();
        let settings = Settings::load(file.parent().unwrap_or(&file), &Flags::default())?;
        TestRun::new(TestId::new(file, self.name()), Arc::new(settings), None)
    }

    fn judge(&self, outcome: &Outcome, run: &TestRun) -> Result<()> {
        let fault = match (outcome, self.should_panic) {
            (Ok(Ok(())), None) => return Ok(()),
            (Err(panic), _) if panic.is_our_own() => {
                format!("newb crashed in this test, which is a bug in newb: {}", panic.message)
            }
            (Ok(Err(returned)), None) => returned.clone(),
            (Err(panic), None) if panic.message.is_empty() => "The test panicked, with no message.".to_owned(),
            (Err(panic), None) => panic.message.clone(),
            (Ok(Ok(())), Some(_)) => format!("The test at {}:{} did not panic as expected.", self.file, self.line),
            (Ok(Err(returned)), Some(_)) => {
                format!("{returned}\nThe test returned this, and did not panic as expected.")
            }
            (Err(panic), Some(expected)) => match run.worst().filter(|error| error.kind() > ErrorKind::Failed) {
                Some(error) => format!("#[should_panic] does not hold, as the test could not be carried out:\n{error}"),
                None if panic.message.contains(expected) => return Ok(()),
                None => format!("The panic did not contain the expected text {expected:?}. It was:\n{}", panic.message),
            },
        };
        Err(Error::failed(fault))
    }
}
