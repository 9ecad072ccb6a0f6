//! What a test leaves to look at: an HTML page, and an asciicast of each of its programs.
//! Nothing here decides a test, and all that is written is masked text, never a program's own bytes.

mod cast;
mod detail;
mod html;
mod index;
mod page;
mod paint;
mod partial;
mod playback;
mod requests;

use std::io;
use std::path::{Path, PathBuf};

use newb_core::settings::{Settings, Traces};
use page::Trace;
pub(crate) use paint::Painter;
use partial::PartialSecretMask;
use playback::Playback;

use crate::flow::TestRun;

/// Writes or removes the trace of a test that has ended, and gives the page's path if there is one.
/// `error` is why the test failed. A page that cannot be written becomes a notice.
pub(crate) fn leave(run: &TestRun, error: Option<&str>) -> Option<PathBuf> {
    let settings = &run.settings;
    if settings.traces == Traces::Off {
        return None;
    }
    let stem = run.id.stem(settings);
    let path = with_ending(&settings.trace_dir.join(&stem), ".html");
    let was_there = remove(&path);
    let is_wanted = error.is_some() || settings.traces == Traces::All;
    let written = match (is_wanted, was_there) {
        (true, _) => write(run, error, &stem, &path),
        (false, true) => index::update(settings, &stem, None),
        (false, false) => Ok(()),
    };
    if let Err(cause) = written {
        let folder = settings.trace_dir.display();
        run.notice(format!("Cannot write the trace in {folder}: {cause}. NEWB_TRACE_DIR names another folder."));
    }
    (is_wanted && path.is_file()).then_some(path)
}

/// The page that lists every trace.
pub(crate) fn index_path(settings: &Settings) -> PathBuf {
    settings.trace_dir.join(index::PAGE)
}

fn write(run: &TestRun, error: Option<&str>, stem: &Path, path: &Path) -> io::Result<()> {
    let (settings, mask) = (&run.settings, PartialSecretMask::new(&run.masker));
    let file = settings.root.as_ref().and_then(|root| run.id.file.strip_prefix(root).ok()).unwrap_or(&run.id.file);
    let mut trace = Trace {
        name: run.masker.mask(&run.id.name),
        file: file.display().to_string(),
        error: error.map(|error| run.masker.mask(error)),
        steps: run.steps(),
        last_screen: None,
        casts: Vec::new(),
        requests: requests::table(run),
        index: index::is_kept(settings).then(|| "../".repeat(stem.components().count() - 1) + index::PAGE),
    };
    // A flow that is dropped after a failed step may only fail again for it.
    trace.steps.dedup_by(|step, earlier| step.verb == "end" && step.flow == earlier.flow && earlier.error.is_some());
    for step in &mut trace.steps {
        step.screen = step.screen.as_ref().map(|screen| mask.apply(screen));
    }
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut screen_histories = run.screen_histories();
    screen_histories.sort_by_key(|(flow, _)| *flow);
    for (number, (flow, history)) in (1..).zip(&screen_histories) {
        let mut steps: Vec<_> = trace.steps.iter_mut().filter(|step| step.program == Some(*flow)).collect();
        let playback = Playback::of(history, &mut steps, &mask);
        let (cast_path, cast) = (cast_path(path, number), cast::write(&playback, &steps, &trace.name));
        std::fs::write(&cast_path, &cast)?;
        trace.casts.push((cast_path.file_name().unwrap_or_default().display().to_string(), cast));
        if trace.steps.last().is_some_and(|step| step.program == Some(*flow)) && !history.is_cut {
            trace.last_screen = playback.last_screen();
        }
    }
    std::fs::write(path, trace.page())?;
    index::update(settings, stem, Some(index::IndexEntry::of(&trace)))
}

/// Removes a page and its asciicasts. Says whether there was one.
fn remove(page: &Path) -> bool {
    let was_there = std::fs::remove_file(page).is_ok();
    let mut number = 1;
    while was_there && std::fs::remove_file(cast_path(page, number)).is_ok() {
        number += 1;
    }
    was_there
}

/// No test's stem has a `+`, so these names are no other test's.
fn cast_path(page: &Path, number: usize) -> PathBuf {
    let count = if number > 1 { format!("+{number}") } else { String::new() };
    with_ending(&page.with_extension(""), &format!("{count}.cast"))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
