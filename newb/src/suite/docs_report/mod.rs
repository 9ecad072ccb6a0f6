//! Makes the docs report: asks the standard questions and runs the source's tests, all side by side.

mod lasting;
mod own_tests;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use lasting::lasting_path;
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::cassette::TestId;
use newb_core::settings::{Flags, RecordMode, Settings, own_profile_dir};
use own_tests::own_tests;

use super::{Job, Test, TestKind, Unnamed, build_programs, default_threads, run_all};
use crate::docs::{Checkout, Docs, Source};
use crate::flow::attempt::docs_in_runtime;
use crate::flow::or_panic;
use crate::flow::question::{Question, Tokens};
use crate::model::{self, Choice};
use crate::report::docs::{Answers, Report};
use crate::report::masked;
use crate::report::{Summary, TestResult, console};

/// The key and the wording of each standard question. Cassettes know a question by its wording.
const STANDARD: [(&str, &str); 4] = [
    ("what_for", "What is this for?"),
    ("problems_solved", "What problems does it solve?"),
    ("quick_start", "What is the quick start? Show a minimal example."),
    ("when_not_to_use", "When should I not use it?"),
];

const MAX_RUNS: usize = 100;

pub(crate) struct Options {
    /// How often each question is asked.
    pub runs: usize,
    /// Also ask each test's question with no docs.
    pub baseline: bool,
    /// Run a tests file from outside the project as if it were the user's own.
    pub trust: bool,
}

/// The docs report on `source`: a folder, a file or a git URL. It is what `newb SOURCE` prints.
///
/// # Panics
///
/// If the report cannot be made at all. A test that fails is only reported: see [`Report::passed`].
///
/// ```no_run
/// let report = newb::report("docs");
/// println!("{}", report.what_for);
/// assert!(report.passed());
/// ```
#[track_caller]
pub fn report(source: impl AsRef<Path>) -> Report {
    or_panic(try_report(source))
}

/// [`report`](fn@report), returning its failure.
pub fn try_report(source: impl AsRef<Path>) -> Result<Report> {
    make(source.as_ref(), &Flags::default(), &Options { runs: 1, baseline: false, trust: false })
}

/// Makes the report for the command line, and sums it up on stderr.
pub(crate) fn run(source: impl AsRef<Path>, flags: &Flags, options: &Options) -> Result<Report> {
    let report = make(source.as_ref(), flags, options)?;
    console::tell(&summary(&report));
    Ok(report)
}

fn make(written: &Path, flags: &Flags, options: &Options) -> Result<Report> {
    let settings = Arc::new(Settings::load_for_report(Path::new(""), flags)?);
    if !(1..=MAX_RUNS).contains(&options.runs) {
        return Err(Error::fatal(format!("--runs must be from 1 to {MAX_RUNS}.")));
    }
    let source = Source::parse(written, Path::new(""));
    let checkout = source.check_out()?;
    checkout.left_out.iter().for_each(|omission| console::tell(&console::inert(omission)));
    let docs = Docs::fresh(&Source::parse_all(&checkout.paths(), Path::new(""))?);
    let docs = docs.map_err(|error| error.reword(|text| checkout.with_own_paths(text)))?;
    docs.require_pages(&source)?;
    // A runtime that is missing is said once, not by every question.
    docs_in_runtime(&settings, None, &docs)?;
    let (tests, not_run) = own_tests(&source, &checkout, options.trust, &settings)?;
    let may_ask = settings.record_mode != RecordMode::None;
    if options.baseline
        && may_ask
        && matches!(model::choose(&settings, None, &Masker::default())?, Choice::Offline { .. })
    {
        return Err(Error::fatal("--baseline needs a model: the offline reader has no memory to answer from."));
    }

    let standard = STANDARD.map(|(key, prompt)| standard_question(&source, &checkout, key, prompt));
    let plans: Vec<Plan> = standard.iter().chain(&tests).map(|test| Plan::new(test, options)).collect();
    let jobs = plans.iter().flat_map(|plan| plan.runs.iter().chain(&plan.baseline));
    let mut jobs: Vec<Job> = jobs.map(|test| Job { test: test.clone(), settings: Arc::clone(&settings) }).collect();
    // Under `cargo test` they are built already.
    if own_profile_dir().is_none() {
        build_programs(&mut jobs)?;
    }
    let mut results = run_all(jobs, Some(default_threads(&settings)))?.into_inner();
    for error in results.iter_mut().filter_map(|result| result.error.as_mut()) {
        *error = checkout.with_own_paths(error);
    }

    let asked = || results.iter().filter_map(|result| result.question.as_ref());
    let mut tokens = Tokens::default();
    asked().for_each(|question| tokens.add(question.tokens));
    let models: BTreeSet<String> =
        asked().map(|question| question.model.clone()).filter(|model| !model.is_empty()).collect();
    let answer =
        |result: &TestResult| result.question.as_ref().map(|question| question.answer.clone()).unwrap_or_default();
    let [what_for, problems_solved, quick_start, when_not_to_use] =
        [0, 1, 2, 3].map(|index| Answers(results[index * options.runs..][..options.runs].iter().map(answer).collect()));

    let mut results = results.into_iter();
    let mut questions: Vec<TestResult> = plans.iter().filter_map(|plan| plan.conclude(&mut results)).collect();
    let gaps = questions.iter().filter_map(|result| result.question.as_ref()).filter(|question| question.gap);
    let gaps = gaps.map(|question| question.prompt.clone()).collect();
    let tests = questions.split_off(STANDARD.len());
    Ok(Report {
        package: source.package(),
        what_for,
        problems_solved,
        quick_start,
        when_not_to_use,
        tests_summary: Summary::of(&tests),
        tests,
        not_run,
        questions,
        gaps,
        models: models.into_iter().collect(),
        tokens,
    })
}

fn standard_question(source: &Source, checkout: &Checkout, key: &str, prompt: &str) -> Test {
    Test {
        id: TestId::new(lasting_path(source, checkout, &checkout.path).join("docs-report"), key),
        unnamed: None,
        line: 1,
        folder: checkout.path.clone(),
        ignore: None,
        needs: None,
        tags: Vec::new(),
        model: None,
        timeout: None,
        docs: checkout.paths().iter().map(|path| path.to_string_lossy().into_owned()).collect(),
        runtime: None,
        kind: TestKind::Question(Question { prompt: prompt.to_owned(), ..Question::default() }),
    }
}

/// The jobs for one test. Each has a name, and so a cassette, of its own.
struct Plan {
    name: String,
    runs: Vec<Test>,
    baseline: Option<Test>,
}

impl Plan {
    fn new(test: &Test, options: &Options) -> Self {
        let renamed = |suffix: &str| {
            let ending = |name: &String| format!("{name} ({suffix})");
            let (name, stored_as) = (ending(&test.id.name), test.id.stored_as.as_ref().map(ending));
            let unnamed =
                test.unnamed.clone().map(|own| Unnamed { moves_to: own.moves_to.as_ref().map(ending), ..own });
            Test { id: TestId { name, stored_as, ..test.id.clone() }, unnamed, ..test.clone() }
        };
        let mut plan = Self { name: test.id.name.clone(), runs: vec![test.clone()], baseline: None };
        if let TestKind::Question(question) = &test.kind {
            plan.runs.extend((2..=options.runs).map(|run| renamed(&format!("run {run}"))));
            plan.baseline = (options.baseline && !question.graders.is_empty()).then(|| Test {
                kind: TestKind::Question(Question { from_memory: true, ..question.clone() }),
                // The offline reader has no memory, so the user's model stands in for it.
                model: test.model.clone().filter(|model| !model.eq_ignore_ascii_case("offline")),
                ..renamed("baseline")
            });
        }
        plan
    }

    /// Takes this test's results and makes one of them: the first that failed, or else the first.
    fn conclude(&self, results: &mut impl Iterator<Item = TestResult>) -> Option<TestResult> {
        let runs: Vec<TestResult> = results.take(self.runs.len()).collect();
        let rate = (runs.len() > 1).then(|| Summary::of(&runs));
        let mut result =
            TestResult { name: self.name.clone(), runs: rate, ..runs.into_iter().min_by_key(|run| run.passed)? };
        match self.baseline.as_ref().and_then(|_| results.next()) {
            Some(TestResult { error: Some(error), .. }) if result.passed => {
                (result.passed, result.error) = (false, Some(format!("It passed, but has no baseline: {error}")));
            }
            Some(TestResult { error: None, question, .. }) => result.baseline = question.map(Box::new),
            _ => {}
        }
        Some(result)
    }
}

fn summary(report: &Report) -> String {
    let unanswered = report.questions.iter().filter(|question| !question.passed);
    let results = masked(unanswered.chain(&report.tests).cloned());
    let mut lines = Vec::new();
    if !results.is_empty() || !report.not_run.is_empty() {
        lines.push(console::conclusion(&results, &report.not_run));
    }
    let remembered =
        report.tests.iter().filter(|test| test.baseline.as_ref().is_some_and(|baseline| baseline.passed()));
    for (title, items) in [
        ("The docs do not say:", report.gaps.clone()),
        ("These also pass with no docs, so they prove little:", remembered.map(|test| test.name.clone()).collect()),
    ] {
        lines.extend(
            (!items.is_empty()).then(|| console::inert(&format!("{title}\n{}", text::indent(&items.join("\n"))))),
        );
    }
    let Tokens { input, output } = report.tokens;
    match report.models.as_slice() {
        [] => {}
        [only] if only == "offline" => lines.push(
            "Answered by the offline reader, which quotes passages. For a model, set ANTHROPIC_API_KEY or NEWB_MODEL."
                .to_owned(),
        ),
        models => lines.push(console::inert(&format!(
            "Answered by {}. This run used {input} tokens in and {output} out.",
            models.join(", ")
        ))),
    }
    lines.join("\n")
}
