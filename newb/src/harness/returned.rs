//! What a test function may return, and how an `async` one is run.

use std::fmt::Debug;
use std::process::ExitCode;

#[diagnostic::on_unimplemented(
    message = "a test cannot return `{Self}`",
    label = "return `()`, `Result<(), E>` or `ExitCode`"
)]
pub trait Returned {
    fn into_result(self) -> Result<(), String>;
}

impl Returned for () {
    fn into_result(self) -> Result<(), String> {
        Ok(())
    }
}

impl Returned for ExitCode {
    fn into_result(self) -> Result<(), String> {
        if self == Self::SUCCESS { Ok(()) } else { Err("The test returned a failing exit code.".to_owned()) }
    }
}

impl<T: Returned, E: Debug> Returned for Result<T, E> {
    fn into_result(self) -> Result<(), String> {
        self.map_err(|error| format!("Error: {error:?}"))?.into_result()
    }
}

/// Stays on this thread, so that flows in spawned tasks still belong to the test.
pub fn block_on<F: Future>(body: F) -> F::Output {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.unwrap_or_else(|cause| panic!("Cannot start the async runtime: {cause}.")).block_on(body)
}
