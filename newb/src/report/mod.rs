//! Results, and the forms that they are written in. Nothing here runs a test.

pub(crate) mod ci;
pub(crate) mod console;
pub(crate) mod junit;
mod results;

pub(crate) use results::{NotRun, Summary, TestResult, shown};

pub(crate) mod public {
    pub use super::results::{NotRun, Summary, TestResult};
}
