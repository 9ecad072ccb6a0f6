//! The reports that the environment asks for: JUnit files and GitHub annotations.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{NotRun, TestResult, junit};
use crate::base::error::{Error, Result};
use crate::base::text;

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// `run` tells this process's results from those of the others in one `cargo test`.
pub(crate) fn publish(run: &str, results: &[TestResult], not_run: &[NotRun]) -> Result<()> {
    for result in results {
        let Some(error) = &result.error else { continue };
        let (file, line) = result.failed_at.clone().unwrap_or_else(|| (result.file.clone().into(), result.line));
        annotate(&file, line, &result.name, error);
    }
    let Some(folder) = variable("NEWB_JUNIT_DIR").filter(|_| results.len() + not_run.len() > 0) else { return Ok(()) };
    let readable = run.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(80).collect::<String>();
    junit::write(&folder.join(format!("{readable}-{}.xml", &text::digest(run)[..8])), results, not_run)
}

/// Annotates each `file:line: text` in an error that stopped the run.
pub(crate) fn publish_refusal(error: &Error) {
    for fault in error.to_string().lines() {
        if let Some((place, text)) = fault.split_once(": ")
            && let Some((file, line)) = place.rsplit_once(':')
            && let Ok(line) = line.parse()
            && Path::new(file).is_file()
        {
            annotate(Path::new(file), line, "newb", text);
        }
    }
}

/// Goes to the real stderr: stdout may be JSON, and libtest would capture `eprintln!`.
fn annotate(file: &Path, line: usize, title: &str, message: &str) {
    if variable("GITHUB_ACTIONS").is_none_or(|value| value != Path::new("true")) {
        return;
    }
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (file, checkout) = (real(file), real(&variable("GITHUB_WORKSPACE").unwrap_or_else(|| ".".into())));
    let file = file.strip_prefix(checkout).unwrap_or(&file).to_string_lossy();
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let command =
        format!("\n::error file={},line={line},title={}::{}\n", property(&file), property(title), data(message));
    let _ = std::io::stderr().write_all(command.as_bytes());
}
