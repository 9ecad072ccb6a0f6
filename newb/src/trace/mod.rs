//! What a test leaves to look at: an HTML page, and an asciicast of each of its programs.
//! Nothing here decides a test, and all that is written is masked text, never a program's own bytes.

mod cast;
mod detail;
mod echo;
mod files;
mod html;
mod index;
mod marks;
mod page;
mod paint;
mod panel;
mod partial;
mod pictures;
mod playback;
mod requests;
mod step;

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use files::{cast_path, is_of_a_pass, page_path, remove};
use index::TestsIn;
use newb_core::settings::{Settings, Traces};
use page::Trace;
pub(crate) use paint::Painter;
use partial::PartialSecretMask;
use playback::Playback;
use step::TracedStep;

use crate::flow::TestRun;

/// Writes or removes the trace of a test that has ended, and gives the page's path if it wrote one.
/// `error` is why the test failed. A page that cannot be written becomes a notice.
pub(crate) fn leave(run: &TestRun, error: Option<&str>, tests_in: TestsIn) -> Option<PathBuf> {
    let settings = &run.settings;
    if settings.traces == Traces::Off {
        return None;
    }
    let stem = run.id.stem(settings);
    let path = page_path(settings, &stem);
    let is_wanted = error.is_some() || settings.traces == Traces::All;
    let was_removed = (is_wanted || !is_of_a_pass(&path)) && remove(&path);
    let written = match (is_wanted, was_removed) {
        (true, _) => write(run, error, &stem, &path)
            .and_then(|trace| index::update(settings, &stem, Some(index::IndexEntry::of(&trace, &run.id)), tests_in)),
        (false, true) => index::update(settings, &stem, None, tests_in),
        (false, false) => Ok(()),
    };
    if let Err(cause) = written {
        let folder = settings.trace_dir.display();
        run.notice(format!("Cannot write the trace in {folder}: {cause}. NEWB_TRACE_DIR names another folder."));
    }
    (is_wanted && path.is_file()).then_some(path)
}

/// For the end of a run: removes the traces of tests that are gone, and their rows in the index.
pub(crate) fn tidy<'a>(projects: impl IntoIterator<Item = &'a Settings>, tests_in: TestsIn) {
    let mut folders = HashSet::new();
    for settings in projects.into_iter().filter(|own| own.traces != Traces::Off && folders.insert(&own.trace_dir)) {
        // A test that could not write there has said so.
        let _ = index::tidy(settings, tests_in);
    }
}

/// The page that lists every trace.
pub(crate) fn index_path(settings: &Settings) -> PathBuf {
    settings.trace_dir.join(index::PAGE)
}

fn write(run: &TestRun, error: Option<&str>, stem: &Path, path: &Path) -> io::Result<Trace> {
    let (settings, mask) = (&run.settings, PartialSecretMask::new(&run.masker));
    let file = settings.root.as_ref().and_then(|root| run.id.file.strip_prefix(root).ok()).unwrap_or(&run.id.file);
    let mut steps = run.unmasked_steps();
    // A flow that is dropped after a failed step may only fail again for it.
    steps.dedup_by(|step, earlier| step.verb == "end" && step.flow == earlier.flow && earlier.error.is_some());
    let mut trace = Trace {
        name: run.masker.mask(&run.id.name),
        file: newb_core::base::paths::slashed(file),
        error: error.map(|error| run.masker.mask(error)),
        steps: steps.into_iter().map(|step| TracedStep::of(step, &run.masker, &mask)).collect(),
        unreached: run.unreached(),
        last_screen: None,
        casts: Vec::new(),
        requests: requests::table(run),
        index: index::is_kept(settings).then(|| "../".repeat(stem.components().count() - 1) + index::PAGE),
    };
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut screen_histories = run.screen_histories();
    screen_histories.sort_by_key(|(program, _)| *program);
    for (number, (program, history)) in (1..).zip(screen_histories) {
        let mut steps: Vec<_> = trace.steps.iter_mut().filter(|step| step.program() == Some(program)).collect();
        let playback = Playback::of(history, &mut steps, &mask);
        let (cast_path, cast) = (cast_path(path, number), cast::write(&playback, &steps, &trace.name));
        std::fs::write(&cast_path, &cast)?;
        trace.casts.push((cast_path.file_name().unwrap_or_default().display().to_string(), cast));
        if trace.steps.last().is_some_and(|step| step.program() == Some(program)) {
            trace.last_screen = playback.last_screen();
        }
    }
    std::fs::write(path, trace.page()).map(|()| trace)
}
