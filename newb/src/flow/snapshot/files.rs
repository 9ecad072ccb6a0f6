//! The files that YAML tests compare a screen with. One is written only once its test has passed,
//! and a changed screen replaces it only under `all`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::{separators, text};
use newb_core::cassette::{Masker, stored_name};
use newb_core::plan::{Timing, await_check};
use newb_core::scenario::describe_tree;
use newb_core::settings::{RECORDS_NOTHING, RecordMode};
use newb_core::terminal::Screen;
use regex::Regex;

use super::taken::File;
use super::{Snapshot, compile, masks_hide_all, tidy};
use crate::flow::review::{Change, ChangeTarget};
use crate::flow::{Flow, Place, TestRun};

/// The folder, in the cassette folder, that holds a folder of snapshots for each test.
pub(crate) const FOLDER: &str = "screens";
/// Enough for a large screen with a style of its own in every cell.
const MAX_BYTES: u64 = 4 << 20;

const TO_ACCEPT: &str = "To accept the change, run `newb review`.";
const MAY_VARY: &str = "If the text varies from run to run, add a `mask` to the step.";
const ONLY_VISIBLE: &str =
    "The file has only the rows that are still on the screen, and a snapshot also holds those that scrolled off.";

/// A `snapshot` step.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    pub name: String,
    pub masks: Vec<String>,
    pub styles: bool,
    /// A file or a folder, to take in place of the screen.
    pub of: Option<String>,
}

/// Waits until the view, with the program at rest, is the one in the test's snapshot file of this name.
#[track_caller]
pub(crate) fn compare(flow: &mut Flow, step: &Wanted) -> Result<()> {
    flow.perform("snapshot", &step.name, |flow, own| match await_match(flow, step, None) {
        Err(_) if flow.test_run().review().is_some() => await_match(flow, step, Some(&own.place)),
        compared => compared,
    })
}

/// With `offer_at`, the step's place, the file counts for nothing, and what is there now is offered for review.
fn await_match(flow: &mut Flow, step: &Wanted, offer_at: Option<&Place>) -> Result<()> {
    let Wanted { name, masks, styles: shows_styles, of } = step;
    let run = &Arc::clone(flow.test_run());
    let masks = masks.iter().map(|mask| compile(mask)).collect::<Result<Vec<_>>>()?;
    let (path, mode) = (file_of(&folder(run), name), run.settings.record_mode);
    let shown = text::shown(&path);
    let earlier = run.snapshots.0.lock().iter().find(|file| file.path == path).map(|file| file.text.clone());
    let saved = match text::read(&path, MAX_BYTES) {
        Ok(saved) => Some(tidy(&saved)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(Error::undecided(format!("Cannot read the snapshot {shown}: {cause}."))),
    };
    if saved.is_none() && mode == RecordMode::None && offer_at.is_none() {
        return Err(Error::undecided(format!(
            "There is no snapshot {shown}.\n{RECORDS_NOTHING} Run the test with RECORD_MODE=once, and commit the file."
        )));
    }
    let wanted = earlier.as_ref().or(saved.as_ref().filter(|_| mode != RecordMode::All && offer_at.is_none()));
    let form = Form { masker: flow.outward_masker(), masks, shows_styles: *shows_styles };
    let explain = |wanted: &str, now: &str, visible: &Screen| {
        let diff = text::diff(wanted, now);
        if earlier.is_some() {
            return format!(
                "An earlier step took the snapshot `{name}` of another screen (- then, + now):\n{diff}\nIf they are meant to differ, give each its own name."
            );
        }
        let advice = if form.is_of(wanted, visible) { ONLY_VISIBLE } else { MAY_VARY };
        format!("The screen is not the one in {shown} (- saved, + now):\n{diff}\n\n{TO_ACCEPT}\n{advice}")
    };
    // A snapshot also says that nothing else is shown, so it is judged as absence is.
    let of_screen = || {
        await_check(&mut *flow.console()?, Timing::Absence, |console, _| {
            let view = console.view();
            let snapshot = form.snapshot(&view.masked(&form.masker));
            match (view.require_whole(), wanted) {
                (Err(error), _) => Ok(Err(error)),
                _ if snapshot.is_all_masks() => Ok(Err(masks_hide_all())),
                (_, Some(wanted)) if !form.is_of(wanted, &view) => {
                    Err(explain(wanted, &snapshot.to_string(), &console.screen()))
                }
                _ if snapshot.text.is_empty() => {
                    Err("The screen is blank, so a snapshot of it would check nothing.".to_owned())
                }
                _ => Ok(Ok(snapshot.to_string())),
            }
        })?
    };
    let text = match of {
        None => of_screen()?,
        Some(of) => {
            let top = flow.environment.locate(of.as_ref())?;
            flow.programs.processes(flow.timeout).await_files(Timing::Absence, || {
                let snapshot = Snapshot::of_text(&form.masker.mask(&describe_tree(of, &top)?));
                let snapshot = form.masks.iter().fold(snapshot, Snapshot::without);
                match wanted {
                    _ if snapshot.is_all_masks() => Ok(Err(masks_hide_all())),
                    Some(wanted) if !separators::equals(&snapshot.text, wanted) => {
                        let diff = text::diff(wanted, &snapshot.text);
                        Err(format!("{of} is not as in {shown} (- saved, + now):\n{diff}\n\n{TO_ACCEPT}\n{MAY_VARY}"))
                    }
                    _ => Ok(Ok(snapshot.text)),
                }
            })??
        }
    };
    if text.len() as u64 >= MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(Error::undecided(format!("The snapshot would be larger than the limit of {limit} MiB.")));
    }
    if earlier.is_none() {
        let is_new = wanted.is_none() && saved.as_ref() != Some(&text);
        if let Some((review, place)) = run.review().zip(offer_at).filter(|_| is_new) {
            let (place, subject, target) =
                (place.to_string(), format!("snapshot {shown}"), ChangeTarget::Snapshot(path.clone()));
            review.offer(
                Change { place, subject, old: saved.unwrap_or_default(), new: text.clone(), target },
                &run.masker,
            );
        }
        run.snapshots.0.lock().push(File { is_new: is_new && offer_at.is_none(), path, text });
    }
    Ok(())
}

/// How one step writes a screen down.
struct Form {
    masker: Masker,
    masks: Vec<Regex>,
    shows_styles: bool,
}

impl Form {
    /// With the step's own masks alone.
    fn snapshot(&self, screen: &Screen) -> Snapshot {
        self.masks.iter().fold(Snapshot { shows_styles: self.shows_styles, ..Snapshot::of(screen) }, Snapshot::without)
    }

    /// A file saved by an older newb, or on a machine with other variables, may show what is masked now,
    /// or hide it behind one of the step's own `masks`.
    fn is_of(&self, saved: &str, screen: &Screen) -> bool {
        let now = self.snapshot(&screen.masked(&self.masker)).to_string();
        let masked = |text: &str| tidy(&self.masker.mask(text));
        separators::equals(&now, saved) || {
            let saved = masked(&self.masker.expand(saved));
            saved == now || (!self.masks.is_empty() && masked(&self.snapshot(screen).to_string()) == saved)
        }
    }
}

/// Where the snapshot of this name is, in a test's folder of them.
pub(crate) fn file_of(folder: &Path, name: &str) -> PathBuf {
    let file = |stem: &str| folder.join(format!("{stem}.txt"));
    file(&stored_name(name, |stem| file(stem).exists()))
}

fn folder(run: &TestRun) -> PathBuf {
    run.settings.cassette_dir.join(FOLDER).join(run.id.recording_stem(&run.settings))
}
