//! Runs a Rust test in a process of its own, which is the only way to keep its `println!` apart
//! from the others'. A test passes by saying so: a process that just ends, even with 0, has failed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitCode};

use newb_core::cassette::Masker;

use crate::harness::rust_test::{RustTest, RustTestResult};
use crate::system;

/// The first argument of such a process. The second is the test's name.
pub(super) const FLAG: &str = "--newb-child";

/// Of more output than this, only the end is kept.
const MAX_OUTPUT: u64 = 4 << 20;

pub(super) fn run(test: &RustTest) -> RustTestResult {
    start_and_wait(test).unwrap_or_else(|cause| unfinished(format!("Cannot run the test: {cause}."), ""))
}

fn start_and_wait(test: &RustTest) -> io::Result<RustTestResult> {
    // A pipe would hold us up for as long as anything that the test started kept it open.
    let output = tempfile::tempfile()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args([FLAG, &test.name()]).stdout(output.try_clone()?).stderr(output.try_clone()?);
    let (mut child, mut channel) = system::spawn_with_channel(command)?;
    let mut reply = String::new();
    let _ = BufReader::new(&mut channel).read_line(&mut reply);
    let status = child.wait()?;
    Ok(match serde_json::from_str(&reply) {
        Ok(verdict) if status.success() => verdict,
        _ => unfinished(format!("The test's process ended before the test did, with {status}."), &printed(output)?),
    })
}

fn unfinished(error: String, output: &str) -> RustTestResult {
    RustTestResult { unmasked_output: format!("{output}{error}\n"), error: Some(error), ..RustTestResult::default() }
}

/// The other side: runs `test` and sends the verdict back.
pub(super) fn serve(test: &'static RustTest) -> io::Result<ExitCode> {
    let mut parent = system::channel_to_parent()?;
    let (mut verdict, masker) = on_own_thread(test);
    io::stdout().flush()?;
    verdict.output = masker.mask(&printed(system::duplicate(io::stdout())?)?);
    writeln!(parent, "{}", serde_json::to_string(&verdict)?)?;
    Ok(ExitCode::SUCCESS)
}

fn printed(mut output: File) -> io::Result<String> {
    let cut = output.metadata()?.len().saturating_sub(MAX_OUTPUT);
    let mut bytes = Vec::new();
    output.seek(SeekFrom::Start(cut))?;
    output.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    let note = if cut > 0 { format!("[the first {cut} bytes of output are left out]\n") } else { String::new() };
    Ok(note + &String::from_utf8_lossy(&bytes))
}

/// The thread has the test's name, as it does under libtest.
pub(super) fn on_own_thread(test: &'static RustTest) -> (RustTestResult, Masker) {
    let thread = std::thread::Builder::new().name(test.name()).spawn(|| test.run());
    thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(|| {
        let error = "newb could not start the test, or crashed while ending it.";
        eprintln!("{error}");
        (RustTestResult { error: Some(error.to_owned()), ..RustTestResult::default() }, Masker::default())
    })
}
