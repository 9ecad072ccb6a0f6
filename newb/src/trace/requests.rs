//! The HTTP requests of a test's programs, as a part of its page.

use crate::flow::TestRun;

/// The HTML and the number of requests, unless there were none.
pub(super) fn table(_run: &TestRun) -> Option<(String, usize)> {
    None
}
