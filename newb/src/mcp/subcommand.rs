//! A tool that is one of the program's commands. It runs in a process of its own, which a cancelled
//! call can end, and which writes nothing on the server's stdout.

use std::ffi::OsString;

use newb_core::base::error::{Error, Result};
use newb_core::settings::MAX_WAIT;
use newb_core::terminal::{Exit, Launch, PipedProcess, Size};

use super::call::{Call, Stop};

/// What the command wrote, which it has masked itself.
pub(super) fn run(
    command: &str,
    flags: impl IntoIterator<Item = String>,
    paths: Vec<String>,
    call: &Call,
) -> Result<String> {
    let program =
        std::env::current_exe().map_err(|cause| Error::fatal(format!("Cannot find newb itself: {cause}.")))?;
    let arguments = [command.to_owned()].into_iter().chain(flags).chain(["--".to_owned()]).chain(paths);
    let words: Vec<OsString> = [program.into()].into_iter().chain(arguments.map(OsString::from)).collect();
    let mut process = PipedProcess::spawn(&Launch {
        command: words.into(),
        cwd: ".".into(),
        env: std::env::vars_os().chain([("NO_COLOR".into(), "1".into())]).collect(),
        size: Size::DEFAULT,
        timeout: MAX_WAIT,
        grace: std::time::Duration::from_secs(1),
        portable: false,
    })?;
    call.interrupt_on(Stop::Cancelled, [process.interrupt()]);
    let exit = process.wait(&[])?;
    let [stdout, stderr] = process.take_output();
    let text = String::from_utf8_lossy(&[stderr, stdout].concat()).trim().to_owned();
    match exit {
        Exit::Status(0) => Ok(text),
        Exit::Status(_) => Err(Error::failed(text)),
        _ => Err(Error::undecided(format!("{text}\n`newb {command}` {exit}."))),
    }
}
