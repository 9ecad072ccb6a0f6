//! What a test leaves to look at: an HTML page, and an asciicast of each of its programs.

use std::path::PathBuf;

use crate::flow::TestRun;
use crate::settings::Settings;

/// Writes or removes the trace of a test that has ended, and gives the page's path if there is one.
pub(crate) fn leave(_run: &TestRun, _error: Option<&str>) -> Option<PathBuf> {
    None
}

pub(crate) fn index_path(settings: &Settings) -> PathBuf {
    settings.trace_dir.join("index.html")
}
