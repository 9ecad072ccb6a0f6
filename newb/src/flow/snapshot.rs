//! A screen as text that stays the same from run to run, and the files that YAML tests compare it
//! with. A file is written only once its test has passed, and a changed screen replaces it only under `all`.

use std::fmt::{self, Write as _};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use regex::{Regex, RegexBuilder};

use super::{Flow, TestRun, or_panic};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::{file_name, store};
use crate::settings::RecordMode;
use crate::terminal::{Color, Screen, Style};

/// The folder, in the cassette folder, that holds a folder of snapshots for each test.
pub(crate) const SHELF: &str = "screens";
const MASK: &str = "[masked]";
const MAX_BYTES: u64 = 64 << 20;

/// A settled screen, for `insta::assert_snapshot!` or any other comparison of text.
///
/// It prints as the screen's text. Secrets stand as `${NAME}`, and this machine's folders as
/// `${WORK_FOLDER}`, `${PROJECT_FOLDER}` and `${HOME_FOLDER}`.
///
/// ```
/// let flow = newb::Flow::spawn("echo Built as process $$");
/// assert_eq!(flow.snapshot().mask(r"\d+").to_string(), "Built as process [masked]");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Snapshot {
    text: String,
    /// One for each byte of the text.
    styles: Vec<Style>,
    shows_styles: bool,
}

impl Snapshot {
    fn of(screen: &Screen) -> Self {
        let (mut text, mut styles) = (String::new(), Vec::new());
        for row in screen.rows() {
            for cell in row.cells() {
                text.push_str(cell.text);
                styles.resize(text.len(), cell.style);
            }
            if !row.wrapped {
                text.truncate(text.trim_end_matches(' ').len());
                styles.truncate(text.len());
                text.push('\n');
                styles.push(Style::default());
            }
        }
        let blank_top = text.len() - text.trim_start_matches('\n').len();
        Self { text: tidy(&text), styles: styles.split_off(blank_top), shows_styles: false }
    }

    /// Puts `[masked]` in place of each match of a regular expression. `^` and `$` match at each line.
    #[track_caller]
    pub fn mask(self, pattern: impl AsRef<str>) -> Self {
        or_panic(self.try_mask(pattern))
    }

    /// [`mask`](Self::mask), returning its failure: a bad pattern, or one that leaves nothing to compare.
    pub fn try_mask(self, pattern: impl AsRef<str>) -> Result<Self> {
        let masked = self.without(&compile(pattern.as_ref())?);
        if masked.is_all_masks() { Err(masks_hide_all()) } else { Ok(masked) }
    }

    /// Adds, below the text, a line for each piece of it that has a colour or an attribute.
    pub fn with_styles(self) -> Self {
        Self { shows_styles: true, ..self }
    }

    fn without(self, mask: &Regex) -> Self {
        let (mut text, mut styles, mut done) = (String::new(), Vec::new(), 0);
        for found in mask.find_iter(&self.text).filter(|found| !found.is_empty()) {
            text.extend([&self.text[done..found.start()], MASK]);
            styles.extend(&self.styles[done..found.start()]);
            styles.resize(text.len(), self.styles[found.start()]);
            done = found.end();
        }
        text.push_str(&self.text[done..]);
        styles.extend(&self.styles[done..]);
        Self { text, styles, ..self }
    }

    fn is_all_masks(&self) -> bool {
        !self.text.is_empty() && self.text.replace(MASK, "").trim().is_empty()
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if !self.shows_styles {
            return Ok(());
        }
        f.write_str("\n--- styles")?;
        let mut start = 0;
        for (number, line) in (1..).zip(self.text.split('\n')) {
            let mut rest = line;
            for run in self.styles[start..start + line.len()].chunk_by(PartialEq::eq) {
                let piece;
                (piece, rest) = rest.split_at(run.len());
                if run[0] != Style::default() {
                    write!(f, "\nline {number}: \"{piece}\"{}", describe(run[0]))?;
                }
            }
            start += line.len() + 1;
        }
        Ok(())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn describe(style: Style) -> String {
    const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
    let Style { bold, dim, italic, underline, inverse, strikethrough, .. } = style;
    let names = [" bold", " dim", " italic", " underline", " inverse", " strikethrough"];
    let attributes = names.into_iter().zip([bold, dim, italic, underline, inverse, strikethrough]);
    let mut words: String = attributes.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
    for (lead, color) in [(" ", style.foreground), (" on ", style.background)] {
        let _ = match color {
            Color::Default => Ok(()),
            Color::Indexed(index @ 0..8) => write!(words, "{lead}{}", NAMES[usize::from(index)]),
            Color::Indexed(index @ 8..16) => write!(words, "{lead}bright-{}", NAMES[usize::from(index - 8)]),
            Color::Indexed(index) => write!(words, "{lead}color-{index}"),
            Color::Rgb(r, g, b) => write!(words, "{lead}#{r:02x}{g:02x}{b:02x}"),
        };
    }
    words
}

/// Without the blank space that editors add and remove.
fn tidy(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_end_matches([' ', '\t'])).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

fn compile(pattern: &str) -> Result<Regex> {
    let regex = RegexBuilder::new(pattern).multi_line(true).build();
    regex.map_err(|cause| Error::undecided(format!("The mask is not a regular expression:\n{cause}")))
}

fn masks_hide_all() -> Error {
    Error::undecided("The masks hide the whole screen, so the snapshot would check nothing. Mask only what varies.")
}

impl Flow {
    /// The screen as a [`Snapshot`], once the program has settled.
    #[track_caller]
    pub fn snapshot(&self) -> Snapshot {
        or_panic(self.try_snapshot())
    }

    /// [`snapshot`](Self::snapshot), returning its failure.
    pub fn try_snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot::of(&self.try_screen()?.masked(&self.outward_masker())))
    }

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
        let shown = shown(&path, run);
        let earlier = run.snapshots.files().iter().find(|file| file.path == path).map(|file| file.text.clone());
        let saved = match text::read(&path, MAX_BYTES) {
            Ok(saved) => Some(tidy(&saved)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            Err(cause) => return Err(Error::undecided(format!("Cannot read the snapshot {shown}: {cause}."))),
        };
        if saved.is_none() && mode == RecordMode::None {
            return Err(Error::undecided(format!(
                "There is no snapshot {shown}.\nRECORD_MODE=none records nothing. Run the test with RECORD_MODE=once, and commit the file."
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
            if !snapshot.text.is_empty() && wanted.is_none_or(|wanted| *wanted == text) {
                if earlier.is_none() {
                    run.snapshots.files().push(File { is_new: saved.as_ref() != Some(&text), path, text });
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
}

fn folder(run: &TestRun) -> PathBuf {
    run.settings.cassette_dir.join(SHELF).join(run.id.stem(&run.settings))
}

fn shown(path: &Path, run: &TestRun) -> String {
    let here = std::env::current_dir().ok().or(run.settings.root.clone()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The snapshots that a test has taken so far.
#[derive(Default)]
pub(super) struct Taken(Mutex<Vec<File>>);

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
    pub(super) fn commit(&self, run: &TestRun) -> Result<()> {
        for File { path, text, .. } in self.files().iter().filter(|file| file.is_new) {
            let shown = shown(path, run);
            store::replace(path, format!("{}\n", run.masker.mask(text)).as_bytes())
                .map_err(|cause| Error::undecided(format!("Cannot write the snapshot {shown}: {cause}.")))?;
            run.notice(format!("Saved the snapshot {shown}. Read it, and commit it."));
        }
        Ok(())
    }
}
