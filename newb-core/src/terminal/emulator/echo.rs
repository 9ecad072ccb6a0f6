//! Telling the echo of input from what a program prints. An echo is the typed text, on the row that
//! it was typed on, after the prompt that stood there. The same text anywhere else is output.

use std::collections::VecDeque;
use std::ops::Range;

use super::place::Place;
use crate::terminal::{Row, Screen, row};

/// More than the tallest screen has rows.
const MAX_ECHOES: usize = 4096;
/// The fields of a form, which one Enter submits together.
const MAX_UNSUBMITTED: usize = 32;

/// What shows the keys that are typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echoer {
    Driver,
    /// The program reads single keys, and may draw them.
    Program,
    Nobody,
}

#[derive(Clone, Copy)]
pub enum Typed<'a> {
    /// With no line end in it.
    Text(&'a str),
    /// A further piece of the same text.
    More(&'a str),
    Backspace,
    Enter,
    /// Any other key, which may edit the line or leave it.
    Other,
}

#[derive(Clone, Default)]
pub(super) struct Echoes {
    /// The latest last.
    all: VecDeque<Echo>,
    /// The screen before the last of them was typed, until that is submitted.
    before: Option<Screen>,
}

#[derive(Clone)]
struct Echo {
    echoer: Echoer,
    place: Place,
    /// What stands before it in its line.
    prompt: String,
    /// All that was typed, even if it was rubbed out.
    keys: String,
    text: String,
    is_edited: bool,
    is_submitted: bool,
    /// The driver has yet to show it. Output may get in first, and so move it down.
    is_due: bool,
}

fn line_at(screen: &Screen, top: Place, place: Place) -> Option<String> {
    screen.rows().get(place.counted_from(top)?..).map(row::line)
}

/// The first row of the line that `row` is in. A full-screen program's rows each stand alone.
fn line_start(screen: &Screen, row: usize) -> usize {
    row - screen.rows()[..row].iter().rev().take_while(|row| row.wrapped && !screen.is_alternate()).count()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// How much of the start of `shown` is `typed`. A tab is shown as spaces.
fn typed_length(shown: &str, typed: &str) -> Option<usize> {
    let mut pieces = typed.trim_end().split('\t');
    let mut rest = shown.strip_prefix(pieces.next()?)?;
    for piece in pieces {
        rest = rest.trim_start().strip_prefix(piece.trim_start())?;
    }
    Some(shown.len() - rest.len()).filter(|length| *length > 0)
}

fn splits_word(line: &str, at: usize) -> bool {
    line[..at].ends_with(char::is_alphanumeric) && line[at..].starts_with(char::is_alphanumeric)
}

impl Echo {
    fn find_in(&self, line: &str) -> Option<Range<usize>> {
        let in_place = line.strip_prefix(&self.prompt).and_then(|rest| typed_length(rest, &self.text));
        let in_place = in_place.map(|length| self.prompt.len()..self.prompt.len() + length);
        if self.echoer == Echoer::Driver {
            return in_place;
        }
        // Many prompts draw the line again once it is answered, with a tick and without their hints.
        let is_same_prompt = |prompt| {
            words(prompt).next().is_some() && words(prompt).all(|word| words(&self.prompt).any(|own| own == word))
        };
        let text = self.text.trim();
        let redrawn =
            line.rmatch_indices(text).take(if text.is_empty() { 0 } else { 8 }).map(|(at, _)| at..at + text.len());
        let redrawn = redrawn.filter(|found| !splits_word(line, found.start) && is_same_prompt(&line[..found.start]));
        in_place.into_iter().chain(redrawn).find(|found| !splits_word(line, found.end))
    }

    /// As `find_in`, for the line as it was at any time while it was typed.
    fn find_part_in(&self, line: &str) -> Option<Range<usize>> {
        let (rest, mut keys) = (line.strip_prefix(&self.prompt)?, self.keys.chars());
        let end = line.len() - rest.trim_start_matches(|shown| keys.any(|key| key == shown)).len();
        let part = (end > self.prompt.len() && !splits_word(line, end)).then_some(self.prompt.len()..end);
        part.filter(|part| self.find_in(line).is_none_or(|whole| whole.end < part.end))
    }

    /// Whether it is on the screen. A program that draws its own cursor may show it on any row.
    fn locate(&mut self, before: &Screen, screen: &Screen, top: Place) -> bool {
        if line_at(screen, top, self.place).is_some_and(|line| self.find_in(&line).is_some()) {
            return true;
        }
        let text = self.text.trim_end();
        let appeared = |(index, (now, was)): (usize, (&Row, &Row))| {
            let (line, was) = ((now != was).then(|| row::line(&screen.rows()[index..]))?, was.text());
            let is_new = |at: &usize| {
                *at < now.text().len()
                    && was.starts_with(line[..*at].trim_end())
                    && !was.starts_with(&line[..at + text.len()])
            };
            let at = line.match_indices(text).map(|(at, _)| at).find(is_new)?;
            Some((top.below(index as isize), line[..at].to_owned()))
        };
        let found = screen.rows().iter().zip(before.rows()).enumerate().filter(|_| !text.is_empty()).find_map(appeared);
        found.map(|found| (self.place, self.prompt) = found).is_some()
    }
}

impl Echoes {
    /// `typed` is about to be sent to a program that shows `screen`, whose first row is `top`.
    pub(super) fn expect(&mut self, typed: Typed<'_>, echoer: Echoer, screen: &Screen, top: Place) {
        let before = self.before.as_ref();
        let mut open = self.all.back_mut().filter(|echo| !echo.is_submitted && echo.echoer == echoer);
        let is_shown = match (&mut open, before) {
            (Some(echo), Some(before)) if echoer == Echoer::Program => {
                !echo.is_edited && echo.locate(before, screen, top)
            }
            _ => true,
        };
        match (typed, open) {
            (Typed::Enter, _) => self.submit(screen, top),
            (Typed::Text(text) | Typed::More(text), Some(echo)) if is_shown || matches!(typed, Typed::More(_)) => {
                echo.keys.push_str(text);
                echo.text.push_str(text);
            }
            (Typed::Text(text) | Typed::More(text), _) if echoer != Echoer::Nobody => {
                self.begin(text, echoer, screen, top)
            }
            (Typed::Backspace, Some(echo)) => _ = echo.text.pop(),
            (Typed::Other, Some(echo)) => echo.is_edited = true,
            _ => {}
        }
    }

    fn begin(&mut self, text: &str, echoer: Echoer, screen: &Screen, top: Place) {
        let (row, column) = screen.cursor();
        let (first, last) = (line_start(screen, row), &screen.rows()[row]);
        let mut prompt: String = screen.rows()[first..row].iter().map(Row::text).collect();
        prompt.push_str(last.slice(0..column));
        prompt.extend((last.width()..column).map(|_| ' '));
        let unsubmitted = self.all.iter().rev().take_while(|echo| !echo.is_submitted).count();
        if unsubmitted == MAX_UNSUBMITTED {
            self.all.remove(self.all.len() - unsubmitted);
        } else if self.all.len() == MAX_ECHOES {
            self.all.pop_front();
        }
        self.before = Some(screen.clone());
        // Windows shows what was typed ahead only once the program reads it, after a prompt that is not there yet.
        let is_due = echoer == Echoer::Driver || (cfg!(windows) && prompt.is_empty());
        self.all.push_back(Echo {
            echoer,
            place: top.below(first as isize),
            prompt,
            keys: text.to_owned(),
            text: text.to_owned(),
            is_edited: false,
            is_submitted: false,
            is_due,
        });
    }

    fn submit(&mut self, screen: &Screen, top: Place) {
        self.before = None;
        for echo in self.all.iter_mut().rev().take_while(|echo| !echo.is_submitted) {
            echo.is_submitted = true;
            // Only the screen knows what came of the editing keys. A gap ends the field.
            if let Some(line) = line_at(screen, top, echo.place).filter(|_| echo.is_edited)
                && let Some(field) = line.strip_prefix(&echo.prompt).and_then(|rest| rest.split("  ").next())
                && echo
                    .find_in(&line)
                    .is_none_or(|found| splits_word(&line, found.end) || echo.text.len() < field.len())
                && field.chars().any(|shown| echo.keys.contains(shown))
            {
                echo.text = field.to_owned();
            }
        }
    }

    /// The echo in a line that has just been written at `place`.
    pub(super) fn find_in_output(&mut self, place: Place, line: &str) -> Option<Range<usize>> {
        if let Some(echo) = self.all.iter_mut().rev().take_while(|echo| echo.is_due).last()
            && (echo.place != place || echo.find_part_in(line).or(echo.find_in(line)).is_none())
        {
            let first = echo.text.split('\t').next().unwrap_or_default().trim_end();
            let is_whole = |at: &usize| typed_length(&line[*at..], &echo.text).is_some();
            if let Some(at) = line.match_indices(first).map(|(at, _)| at).find(is_whole) {
                (echo.place, echo.prompt) = (place, line[..at].to_owned());
            }
        }
        let here = self.all.iter_mut().rev().take(2 * MAX_UNSUBMITTED).filter(|echo| echo.place == place);
        let found = here.filter_map(|echo| {
            let found = echo.find_part_in(line).or(echo.find_in(line))?;
            echo.is_due = false;
            Some(found)
        });
        found.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
    }

    /// Each submitted line that `rows` show, in order. `index_of` says which of them a place is.
    pub(super) fn find_in_view(
        &self,
        rows: &[Row],
        index_of: impl Fn(Place) -> Option<usize>,
    ) -> Vec<(usize, Range<usize>)> {
        let found = self.all.iter().filter(|echo| echo.is_submitted).filter_map(|echo| {
            let index = index_of(echo.place)?;
            let line = rows
                .get(index)
                .map(|row| if row.wrapped { row::line(&rows[index..]).into() } else { row.text().into() });
            let line: std::borrow::Cow<'_, str> = line?;
            Some((index, echo.find_in(&line)?))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|(index, echo)| (*index, echo.start));
        found.dedup();
        found
    }

    /// These rows are erased. The driver never draws an echo again, though a program may.
    pub(super) fn erase(&mut self, top: Place, rows: Range<usize>, is_whole_screen: bool) {
        let is_erased = |echo: &Echo| {
            let is_gone =
                if echo.echoer == Echoer::Driver { !top.alternate } else { is_whole_screen && echo.prompt.is_empty() };
            is_gone && echo.is_submitted && echo.place.counted_from(top).is_some_and(|row| rows.contains(&row))
        };
        // Only the last is looked at for one row, as programs erase rows all the time.
        if rows.len() > 1 || self.all.back().is_some_and(is_erased) {
            self.all.retain(|echo| !is_erased(echo));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Drops those above the screen, and those of an alternate screen that has been left.
    pub(super) fn forget_above(&mut self, top: Place) {
        let is_gone = |echo: &Echo| match (echo.place.alternate, top.alternate) {
            (false, true) => false,
            _ => echo.is_submitted && echo.place.counted_from(top).is_none(),
        };
        self.all.retain(|echo| !is_gone(echo));
    }

    /// A resize wraps the lines anew, but each stays as many lines from the cursor's as it was.
    pub(super) fn follow_reflow(&mut self, top: Place, before: &Screen, after: &Screen) {
        let starts = |screen: &Screen| -> Vec<usize> {
            (0..=screen.cursor().0).rev().filter(|row| line_start(screen, *row) == *row).collect()
        };
        let (old, new) = (starts(before), starts(after));
        for echo in self.all.iter_mut().filter(|_| !top.alternate) {
            if let Some(back) = old.iter().position(|row| Some(*row) == echo.place.counted_from(top)) {
                echo.place = top.below(new.get(back).map_or(-1, |row| *row as isize));
            }
        }
    }
}
