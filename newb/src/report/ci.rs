//! The reports that the environment asks for: JUnit files and GitHub annotations.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::{log, text};

use super::{NotRun, TestResult, junit};

/// GitHub keeps this many errors of a step, and cuts each at this many UTF-16 units.
const MAX_ANNOTATIONS: usize = 10;
const MAX_MESSAGE: usize = 4096;
const MAX_TITLE: usize = 200;

static ANNOTATED: AtomicUsize = AtomicUsize::new(0);

struct Annotation {
    file: PathBuf,
    line: usize,
    title: String,
    message: String,
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// `run` tells this process's results from those of the others in one `cargo test`.
pub(crate) fn publish(run: &str, results: &[TestResult], not_run: &[NotRun]) -> Result<()> {
    let results = &super::masked(results.iter().cloned());
    let failures = results.iter().filter_map(|result| {
        let (file, line) = result.failed_at.clone().unwrap_or_else(|| (result.file.clone().into(), result.line));
        Some(Annotation { file, line, title: result.name.clone(), message: result.error.clone()? })
    });
    annotate(failures.collect());
    let Some(folder) = variable("NEWB_JUNIT_DIR").filter(|_| results.len() + not_run.len() > 0) else { return Ok(()) };
    let readable = run.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(80).collect::<String>();
    junit::write(&folder.join(format!("{readable}-{}.xml", &text::digest(run)[..8])), results, not_run)
}

/// Annotates each `file:line: text` in an error that stopped the run.
pub(crate) fn publish_refusal(error: &Error) {
    let annotation = |fault: &str| {
        let (place, message) = fault.split_once(": ")?;
        let (file, line) = place.rsplit_once(':').filter(|(file, _)| Path::new(file).is_file())?;
        Some(Annotation { file: file.into(), line: line.parse().ok()?, title: "newb".into(), message: message.into() })
    };
    annotate(error.to_string().lines().filter_map(annotation).collect());
}

/// Goes to the real stderr: stdout may be JSON, and libtest would capture `eprintln!`.
fn annotate(mut annotations: Vec<Annotation>) {
    if variable("GITHUB_ACTIONS").is_none_or(|value| value != Path::new("true")) {
        return;
    }
    let room = MAX_ANNOTATIONS.saturating_sub(ANNOTATED.fetch_add(annotations.len(), Ordering::Relaxed));
    // The last that GitHub will keep lists those that it would drop.
    if room > 0 && annotations.len() > room {
        let rest = annotations.split_off(room - 1);
        let lines = rest.iter().map(|one| format!("{}:{}: {}", text::shown(&one.file), one.line, one.title));
        let (title, message) = (format!("{} more failures", rest.len()), lines.collect::<Vec<_>>().join("\n"));
        annotations.extend(rest.into_iter().next().map(|first| Annotation { title, message, ..first }));
    }
    for annotation in annotations.iter().take(room) {
        let _ = std::io::stderr().write_all(annotation.command().as_bytes());
    }
}

impl Annotation {
    fn command(&self) -> String {
        let real = |path: &Path| path.canonical().unwrap_or_else(|_| path.to_owned());
        let (file, checkout) = (real(&self.file), real(&variable("GITHUB_WORKSPACE").unwrap_or_else(|| ".".into())));
        let file = newb_core::base::paths::slashed(file.strip_prefix(checkout).unwrap_or(&file));
        let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| data(&log::inert(text)).replace(':', "%3A").replace(',', "%2C");
        let (title, message) = (text::shorten(&self.title, MAX_TITLE), abridge(&log::inert(&self.message)));
        format!(
            "\n::error file={},line={},title={}::{}\n",
            property(&file),
            self.line,
            property(&title),
            data(&message)
        )
    }
}

/// Keeps the start, which has the cause, and the end, which has the screen's last rows.
fn abridge(message: &str) -> String {
    const GAP: &str = "\n… (the log has all of it)\n";
    if message.encode_utf16().count() <= MAX_MESSAGE {
        return message.to_owned();
    }
    fn half(characters: impl Iterator<Item = char>) -> usize {
        let mut units = 0;
        let fits = |character: &char| {
            units += character.len_utf16();
            units <= (MAX_MESSAGE - GAP.len()) / 2
        };
        characters.take_while(fits).map(char::len_utf8).sum()
    }
    [&message[..half(message.chars())], GAP, &message[message.len() - half(message.chars().rev())..]].concat()
}
