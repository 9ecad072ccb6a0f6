//! What must hold on every system. These tests need no shell, so they also run on Windows and under Wine.

mod processes;
mod recordings;
#[cfg(windows)]
mod windows;

newb::main!("tests/systems/project");

/// The text of a failure that blames the program.
fn failure<T>(result: newb::Result<T>) -> String {
    let error = result.err().expect("it passed");
    assert_eq!(error.kind(), newb::ErrorKind::Failed, "{error}");
    error.to_string()
}
