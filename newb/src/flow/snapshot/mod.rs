//! A screen as text that stays the same from run to run.

mod files;
mod taken;

use std::fmt::{self, Write as _};
use std::path::Path;

pub(crate) use files::{FOLDER, Wanted, compare, file_of};
use newb_core::base::error::{Error, Result};
use newb_core::plan::Timing;
use newb_core::scenario::describe_tree;
use newb_core::terminal::{Color, Screen, Style};
use regex::{Regex, RegexBuilder};
pub(super) use taken::Taken;

use super::Flow;
use super::run::or_panic;

const MASK: &str = "[masked]";

/// The screen and what has scrolled off it since the last input, for `insta::assert_snapshot!` or any other comparison of text.
///
/// It prints as the screen's text. Secrets stand as `${NAME}`, and this machine's folders as
/// `${WORK_FOLDER}`, `${HOME_FOLDER}` and so on.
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

    fn of_text(text: &str) -> Self {
        // A saved file is read with `\n` for each line end, so a carriage return is spelt out.
        let text = tidy(&text.replace('\r', "\\r"));
        Self { styles: vec![Style::default(); text.len()], text, shows_styles: false }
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
    Error::undecided("The masks hide everything, so the snapshot would check nothing. Mask only what varies.")
}

impl Flow {
    /// The screen as a [`Snapshot`], once the program is at rest.
    ///
    /// ```
    /// assert_eq!(newb::Flow::spawn("echo one; echo two").snapshot().to_string(), "one\ntwo");
    /// ```
    #[track_caller]
    pub fn snapshot(&self) -> Snapshot {
        or_panic(self.try_snapshot())
    }

    /// [`snapshot`](Self::snapshot), returning its failure.
    pub fn try_snapshot(&self) -> Result<Snapshot> {
        let mut console = self.console()?;
        console.await_rest()?;
        let view = console.view();
        view.require_whole()?;
        Ok(Snapshot::of(&view.masked(&self.outward_masker())))
    }

    /// A file, or a folder with all that it holds, as a [`Snapshot`], once the flow's programs are at rest.
    ///
    /// ```
    /// let mut flow = newb::Flow::builder().file("demo/a.txt", "hello").build();
    /// assert_eq!(flow.snapshot_of("demo").to_string(), "--- a.txt\nhello");
    /// ```
    #[track_caller]
    pub fn snapshot_of(&mut self, path: impl AsRef<Path>) -> Snapshot {
        or_panic(self.try_snapshot_of(path))
    }

    /// [`snapshot_of`](Self::snapshot_of), returning its failure.
    #[track_caller]
    pub fn try_snapshot_of(&mut self, path: impl AsRef<Path>) -> Result<Snapshot> {
        let name = path.as_ref().display().to_string();
        self.perform("snapshot", &name, |flow, _| {
            let top = flow.environment.locate(path.as_ref())?;
            let tree =
                flow.programs.processes(flow.timeout).await_files(Timing::Absence, || describe_tree(&name, &top))?;
            Ok(Snapshot::of_text(&flow.outward_masker().mask(&tree)))
        })
    }
}
