//! Results, and the forms that they are written in. Nothing here runs a test.

pub(crate) mod ci;
pub(crate) mod console;
pub(crate) mod docs;
pub(crate) mod json;
pub(crate) mod junit;
mod markdown;
mod outline;
pub(crate) mod progress;
mod results;

pub(crate) use markdown::{render_json, render_markdown};
pub(crate) use results::{NotRun, Sentence, StepResult, Summary, TestResult, masked};

pub(crate) mod public {
    pub use super::docs::{Answers, Report};
    pub use super::markdown::render_markdown;
    pub use super::results::{NotRun, Summary, TestResult};
}
