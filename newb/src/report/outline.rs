//! The parts of a docs report that its Markdown shows. They are read from the report's JSON, so a
//! report that was saved renders as a fresh one does.

use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Outline {
    pub package: String,
    pub what_for: Runs,
    pub problems_solved: Runs,
    pub quick_start: Runs,
    pub when_not_to_use: Runs,
    #[serde(default)]
    pub tests: Vec<TestLine>,
    #[serde(default)]
    pub not_run: Vec<NotRunLine>,
    #[serde(default)]
    pub questions: Vec<AnswerText>,
    #[serde(default)]
    pub gaps: Vec<String>,
    #[serde(default)]
    pub models: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an answer is text, or a list of texts")]
pub(crate) enum Runs {
    One(String),
    Several(Vec<String>),
}

impl Runs {
    pub(super) fn answers(&self) -> &[String] {
        match self {
            Self::One(answer) => std::slice::from_ref(answer),
            Self::Several(answers) => answers,
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct TestLine {
    pub name: String,
    pub passed: bool,
    pub runs: Option<PassRate>,
    #[serde(default)]
    pub uncited: bool,
    pub baseline: Option<Baseline>,
}

#[derive(Deserialize)]
pub(crate) struct PassRate {
    pub passed: usize,
    pub total: usize,
}

#[derive(Deserialize)]
pub(crate) struct Baseline {
    #[serde(default)]
    pub passed: bool,
}

#[derive(Deserialize)]
pub(crate) struct NotRunLine {
    pub name: String,
    pub reason: String,
}

#[derive(Deserialize)]
pub(crate) struct AnswerText {
    pub answer: Option<String>,
    pub answer_markdown: Option<String>,
}
