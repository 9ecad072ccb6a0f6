//! What to check on a screen: text that has just appeared, and that will be the same next time.
//! Only noise (times, paths, ids and the like) and secrets are taken to vary, unless the person typed them.

use std::collections::HashSet;

use newb_core::base::secret::Secret;
use newb_core::base::text::composed;
use newb_core::cassette::Masker;
use newb_core::cassette::mask::REDACTED;
use newb_core::plan::{InputMode, Prompt, pattern};
use newb_core::terminal::Screen;

use super::script::Step;

const MAX_WORDS: usize = 12;
const CLOSING_LINES: usize = 2;
/// With these a line says how something went.
const STATUS_MARKS: &str = "✓✔√✅☑✗✘✖×❌⚠";

/// Chooses the checks of one recording, in order, from masked screens.
#[derive(Default)]
pub(super) struct CheckWriter {
    /// The lines of the screen that was last checked.
    old: HashSet<String>,
    typed_words: HashSet<String>,
    typed_lines: Vec<String>,
    /// A narrow field shows an end of one, too short for the masker to know.
    secrets: Vec<Secret>,
    /// The line that was last answered, whose echo of the answer is not new.
    answered: String,
    /// The prompt that was last answered. Drawn again with its answer, it is not new either.
    prompt: Prompt,
}

impl CheckWriter {
    pub(super) fn new(masker: &Masker) -> Self {
        Self { secrets: masker.secrets().into_iter().map(|(_, secret)| secret).collect(), ..Self::default() }
    }

    pub(super) fn note_typed(&mut self, text: &str) {
        self.typed_words.extend(text.split_whitespace().flat_map(|word| [word, bare(word)]).map(str::to_owned));
        self.typed_lines.extend(text.lines().map(|line| line.trim().to_owned()));
    }

    /// The figures and status marks that have been printed above the question. Those of a full screen
    /// are left out, as they often change by themselves.
    pub(super) fn results(&self, screen: &Screen, mode: InputMode) -> Vec<Step> {
        let prompt = Prompt::read(screen, mode);
        let asking = screen.rows()[prompt.row.min(screen.cursor().0)..].iter().map(|row| row.text().trim());
        let asking: Vec<&str> =
            asking.filter(|_| !prompt.question.is_empty() && (prompt.is_certain || prompt.is_list())).collect();
        let cursor_line = text_before_cursor(screen);
        let is_of_a_prompt = |line: &str| {
            asking.contains(&line.trim())
                || (!cursor_line.trim().is_empty() && line.starts_with(cursor_line.trim_end()))
                || prompt.items.iter().any(|item| item.key.is_some() && line.contains(&item.label))
                || (self.prompt.is_certain
                    && bare(line).starts_with(&self.prompt.question)
                    && line.trim_start().starts_with(|c: char| !c.is_alphanumeric()))
        };
        let new =
            self.new_lines(screen).into_iter().rev().filter(|line| !screen.is_alternate() && !is_of_a_prompt(line));
        new.filter_map(|line| self.line_pattern(line)).filter(|line| is_result(line)).map(Step::SeeLine).collect()
    }

    /// The question that the screen asks, or else the last thing that it said.
    pub(super) fn before_input(&mut self, screen: &Screen, mode: InputMode) -> Option<Step> {
        let (cursor_line, mut new) = (text_before_cursor(screen), self.new_lines(screen));
        let prompt = Prompt::read(screen, mode);
        // How an item looks depends on where the highlight is, which steps of intent leave open.
        new.retain(|line| !prompt.is_list() || prompt.items.iter().all(|item| !line.contains(&item.label)));
        let stable_part = |line: &str| self.stable_part(line, !screen.is_alternate());
        let question = self.stable_part(&prompt.question, prompt.is_certain || !screen.is_alternate());
        let question = question.filter(|text| composed(screen).contains(text)).or_else(|| stable_part(&cursor_line));
        let is_new = |text: &&String| !self.old.iter().any(|line| line.contains(*text));
        let text = (question.as_ref().filter(is_new).cloned())
            .or_else(|| new.iter().copied().find_map(stable_part))
            .or(question)
            .or_else(|| {
                Some(cursor_line.trim().to_owned()).filter(|cursor_line| {
                    !cursor_line.is_empty() && self.masked(cursor_line) == pattern::plain(cursor_line)
                })
            })
            .or_else(|| screen.lines().rev().filter(|line| !self.is_typed(line, screen)).find_map(stable_part));
        self.old = screen.lines().map(str::to_owned).collect();
        (self.answered, self.prompt) = (cursor_line.trim_end().to_owned(), prompt);
        text.map(Step::See)
    }

    /// The last things that the program said, and the figures and status marks before them.
    pub(super) fn at_end(&self, screen: &Screen) -> Vec<Step> {
        let lines = self.new_lines(screen).into_iter().filter_map(|line| self.line_pattern(line)).enumerate();
        let is_checked =
            |(index, line): &(usize, String)| *index < CLOSING_LINES || (is_result(line) && !screen.is_alternate());
        let mut checks: Vec<Step> = lines.filter(is_checked).map(|(_, line)| Step::SeeLine(line)).collect();
        checks.reverse();
        checks.dedup();
        checks
    }

    /// Whether the line is there only as the echo of what was typed, which satisfies no check.
    fn is_typed(&self, line: &str, screen: &Screen) -> bool {
        let typed = self.typed_lines.iter().filter(|typed| *typed == line.trim()).count();
        typed > 0 && screen.lines().filter(|other| *other == line).count() <= typed
    }

    /// New lines, the last first.
    fn new_lines<'a>(&self, screen: &'a Screen) -> Vec<&'a str> {
        let is_item = |line: &str| {
            let is_mere_mark = |rest: &str| rest.chars().filter(|c| c.is_alphanumeric()).count() <= 1;
            self.prompt.items.iter().any(|item| line.strip_suffix(&item.text).is_some_and(is_mere_mark))
        };
        // The driver echoes a control key as `^C`.
        let is_echo = |line: &str| {
            (!self.answered.is_empty() && line.starts_with(&self.answered))
                || (self.prompt.is_certain
                    && bare(line).starts_with(&self.prompt.question)
                    && self.prompt.question.ends_with('?'))
                || is_item(line)
                || matches!(line.as_bytes(), [b'^', b'@'..=b'_'])
                || self.is_typed(line, screen)
        };
        screen.lines().rev().filter(|line| !self.old.contains(*line) && !is_echo(line)).collect()
    }

    /// A pattern for the line, with a wildcard for each secret, spinner and piece of noise.
    fn masked(&self, line: &str) -> String {
        // A size is a result like any other.
        let is_kept =
            |piece: &str| piece.ends_with('B') || piece.ends_with("bytes") || self.typed_words.contains(piece);
        let is_unknown = |word: &str| {
            word.contains("${")
                || word.contains(REDACTED)
                || word.contains(is_spinner)
                || (bare(word).len() > 2
                    && self.secrets.iter().any(|secret| bare(secret.expose()).ends_with(bare(word))))
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        let mask = |words: &[&str]| pattern::mask_noise_except(&words.join(" "), &is_kept);
        words
            .split(|word| is_unknown(word))
            .map(mask)
            .collect::<Vec<_>>()
            .join(" [..] ")
            .replace("  ", " ")
            .trim()
            .to_owned()
    }

    /// The longest part of a line in which nothing varies.
    fn stable_part(&self, line: &str, keeps_numbers: bool) -> Option<String> {
        let (line, masked) = (composed(line), self.masked(line));
        let is_same = |part: &str| masked.split(' ').any(|kept| kept == part);
        let varies = |word: &str| {
            !pattern::escape(&pattern::plain(word)).split(' ').all(is_same)
                || (!keeps_numbers && word.contains(char::is_numeric) && !self.typed_words.contains(bare(word)))
        };
        let words: Vec<&str> = line.split(' ').collect();
        let parts = words.split(|word| word.is_empty() || is_border(word) || varies(word));
        let texts = parts.map(|words| without_icons(&words[..words.len().min(MAX_WORDS)].join(" ")).to_owned());
        let weight = |text: &String| text.chars().filter(|c| c.is_alphanumeric()).count();
        texts.rev().max_by_key(weight).filter(|text| weight(text) >= 2 || text.starts_with(char::is_numeric))
    }

    /// A pattern for all of a line that says anything.
    fn line_pattern(&self, line: &str) -> Option<String> {
        Some(self.masked(line)).filter(|line| line.contains(|c: char| c.is_alphanumeric() || STATUS_MARKS.contains(c)))
    }
}

fn is_result(line: &str) -> bool {
    line.contains(|c: char| c.is_numeric() || STATUS_MARKS.contains(c))
}

/// The cursor's line, up to the cursor.
pub(super) fn text_before_cursor(screen: &Screen) -> String {
    let ((row, column), rows) = (screen.cursor(), screen.rows());
    let first = row - rows[..row].iter().rev().take_while(|row| row.wrapped).count();
    rows[first..row].iter().map(|row| row.text()).chain([rows[row].slice(0..column)]).collect()
}

/// The text under the pointer, as a test would name it: a label or a word that is on the screen once.
pub(super) fn clickable_text(screen: &Screen, row: usize, column: usize) -> Option<String> {
    let row = screen.rows().get(row).filter(|row| column < row.width())?;
    let (line, offset) = (row.text(), row.slice(0..column).len());
    ["  ", " "].into_iter().find_map(|gap| {
        let start = line[..offset].rfind(gap).map_or(0, |at| at + gap.len());
        let text = line[start..line[offset..].find(gap).map_or(line.len(), |at| offset + at)]
            .trim_matches(|c: char| !c.is_alphanumeric());
        let is_one_label = !text.is_empty() && !text.contains(|c| is_drawing(c) || "[]<>|".contains(c));
        (is_one_label && screen.matches(text).count() == 1).then(|| text.to_owned())
    })
}

fn is_spinner(character: char) -> bool {
    ('\u{2800}'..='\u{28ff}').contains(&character) || "◐◓◑◒".contains(character)
}

fn is_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&character)
}

fn is_border(word: &str) -> bool {
    word.contains(is_drawing)
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Without the pointers, spinners and icons around it.
fn without_icons(text: &str) -> &str {
    let is_negative = text.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let text = text.trim_start_matches(|c: char| !is_negative && !c.is_alphanumeric() && !"[({\"'$€£¥".contains(c));
    text.trim_end_matches(|c: char| !c.is_alphanumeric() && !"?:.!)]}\"'".contains(c))
}
