//! This process's stdout, exit status and current folder, as the subcommands use them.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use newb_core::base::error::{Error, Result};

use crate::report::Summary;

pub(super) fn done((): ()) -> ExitCode {
    ExitCode::SUCCESS
}

pub(super) fn status(summary: Summary) -> ExitCode {
    if summary.passed == summary.total { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Writes a line to stdout. A reader that has had enough, as `head` does, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    match stdout
        .write_all(format!("{}\n", newb_core::base::log::without_commands(text)).as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::fatal(format!("Cannot write the output: {cause}.")))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json =
        serde_json::to_string_pretty(value).map_err(|cause| Error::fatal(format!("Cannot write JSON: {cause}.")))?;
    // The same string to a parser, and no workflow command to a CI runner.
    print(&json.replace("##[", "##\\u005b"))
}

pub(super) fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::fatal(format!("Cannot use the current folder: {cause}.")))
}
