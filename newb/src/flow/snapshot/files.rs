//! The files that YAML tests compare a screen with. One is written only once its test has passed,
//! and a changed screen replaces it only under `all`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use regex::Regex;

use super::{Snapshot, compile, masks_hide_all, tidy};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::{file_name, store};
use crate::flow::{Flow, TestRun};
use crate::settings::{RECORDS_NOTHING, RecordMode};
use crate::terminal::Screen;

/// The folder, in the cassette folder, that holds a folder of snapshots for each test.
pub(crate) const SHELF: &str = "screens";
/// Enough for a large screen with a style of its own in every cell.
const MAX_BYTES: u64 = 4 << 20;

impl Flow {
    /// Waits until the settled screen is the one in the test's snapshot file of this name.
    #[track_caller]
    pub(crate) fn try_match_snapshot(&mut self, name: &str, masks: &[String], styles: bool) -> Result<&mut Self> {
        self.perform("snapshot", name, |flow, _| flow.match_snapshot(name, masks, styles))?;
        Ok(self)
    }

    fn match_snapshot(&self, name: &str, masks: &[String], shows_styles: bool) -> Result<()> {
        let (run, file) = (self.run(), format!("{}.txt", file_name(name)));
        let masks = masks.iter().map(|mask| compile(mask)).collect::<Result<Vec<_>>>()?;
        let (path, mode) = (folder(run).join(file), run.settings.record_mode);
        let shown = text::shown(&path);
        let earlier = run.snapshots.files().iter().find(|file| file.path == path).map(|file| file.text.clone());
        let saved = match text::read(&path, MAX_BYTES) {
            Ok(saved) => Some(tidy(&saved)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            Err(cause) => return Err(Error::undecided(format!("Cannot read the snapshot {shown}: {cause}."))),
        };
        if saved.is_none() && mode == RecordMode::None {
            return Err(Error::undecided(format!(
                "There is no snapshot {shown}.\n{RECORDS_NOTHING} Run the test with RECORD_MODE=once, and commit the file."
            )));
        }
        let wanted = earlier.as_ref().or(saved.as_ref().filter(|_| mode != RecordMode::All));
        let deadline = Instant::now() + self.console()?.timeout();
        loop {
            let snapshot = masks.iter().fold(Snapshot { shows_styles, ..self.try_snapshot()? }, Snapshot::without);
            if snapshot.is_all_masks() {
                return Err(masks_hide_all());
            }
            let text = snapshot.to_string();
            let is_wanted = |wanted: &String| *wanted == text || self.is_same_once_masked(wanted, &snapshot, &masks);
            if !snapshot.text.is_empty() && wanted.is_none_or(is_wanted) {
                if earlier.is_none() {
                    let is_new = wanted.is_none() && saved.as_ref() != Some(&text);
                    run.snapshots.files().push(File { is_new, path, text });
                }
                return Ok(());
            }
            if !self.console()?.await_change(deadline) {
                return Err(Error::failed(match wanted.map(|wanted| text::diff(wanted, &text)) {
                    None => "The screen is blank, so a snapshot of it would check nothing.".to_owned(),
                    Some(diff) if earlier.is_some() => format!(
                        "An earlier step took the snapshot `{name}` of another screen (- then, + now):\n{diff}\nIf they are meant to differ, give each its own name."
                    ),
                    Some(diff) => format!(
                        "The screen is not the one in {shown} (- saved, + now):\n{diff}\n\nTo accept the change, delete that file and run the test again, or run it with RECORD_MODE=all.\nIf the text varies from run to run, add a `mask` to the step."
                    ),
                }));
            }
        }
    }

    /// A file saved by an older newb, or on a machine with other variables, may show what is masked now,
    /// or hide it behind one of the step's own `masks`.
    fn is_same_once_masked(&self, saved: &str, now: &Snapshot, masks: &[Regex]) -> bool {
        let masker = self.outward_masker();
        let masked = |text: &str| tidy(&masker.mask(text));
        let saved = masked(&masker.expand(saved));
        let is_same_with_masks_first = |screen: Screen| {
            let bare = Snapshot { shows_styles: now.shows_styles, ..Snapshot::of(&screen) };
            masked(&masks.iter().fold(bare, Snapshot::without).to_string()) == saved
        };
        saved == now.to_string() || (!masks.is_empty() && self.try_screen().is_ok_and(is_same_with_masks_first))
    }
}

fn folder(run: &TestRun) -> PathBuf {
    run.settings.cassette_dir.join(SHELF).join(run.id.recording_stem(&run.settings))
}

/// The snapshots that a test has taken so far.
#[derive(Default)]
pub(in crate::flow) struct Taken(Mutex<Vec<File>>);

struct File {
    path: PathBuf,
    text: String,
    is_new: bool,
}

impl Taken {
    fn files(&self) -> MutexGuard<'_, Vec<File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The test has passed: writes the new ones.
    pub(in crate::flow) fn commit(&self, run: &TestRun) -> Result<()> {
        for File { path, text, .. } in self.files().iter().filter(|file| file.is_new) {
            let shown = text::shown(path);
            store::replace(path, format!("{}\n", run.masker.mask(text)).as_bytes())
                .map_err(|cause| Error::undecided(format!("Cannot write the snapshot {shown}: {cause}.")))?;
            run.notice(format!("Saved the snapshot {shown}. Read it, and commit it."));
        }
        Ok(())
    }
}
