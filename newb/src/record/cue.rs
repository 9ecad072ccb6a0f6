//! What to check on a screen: text that has just appeared, and that will be the same next time.
//! Numbers, paths and secrets are taken to vary, unless the person typed them.

use std::collections::HashSet;

use newb_core::base::secret::Secret;
use newb_core::cassette::Masker;
use newb_core::cassette::mask::REDACTED;
use newb_core::plan::{InputMode, Prompt};
use newb_core::terminal::Screen;

use super::script::Step;

const MAX_WORDS: usize = 12;
const CLOSING_LINES: usize = 2;
const DATE_WORDS: &str = "mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec am pm \
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august \
    september october november december utc ms s";

/// Chooses the checks of one recording, in order, from masked screens.
#[derive(Default)]
pub(super) struct Cues {
    /// The lines of the screen that was last checked.
    old: HashSet<String>,
    typed: HashSet<String>,
    /// A narrow field shows an end of one, too short for the masker to know.
    secrets: Vec<Secret>,
    /// The line that was last answered, whose echo of the answer is no news.
    answered: String,
    /// The prompt that was last answered. Drawn again with its answer, it is no news either.
    prompt: Prompt,
}

impl Cues {
    pub(super) fn new(masker: &Masker) -> Self {
        Self { secrets: masker.secrets().into_iter().map(|(_, secret)| secret).collect(), ..Self::default() }
    }

    pub(super) fn note_typed(&mut self, text: &str) {
        self.typed.extend(text.split_whitespace().map(|word| bare(word).to_owned()));
    }

    /// The question that the screen asks, or else the last thing that it said.
    pub(super) fn before_input(&mut self, screen: &Screen, mode: InputMode) -> Option<Step> {
        let (lead, mut news) = (lead(screen), self.news(screen));
        let prompt = Prompt::read(screen, mode);
        // How an item looks depends on where the highlight is, which steps of intent leave open.
        news.retain(|line| !prompt.is_list() || prompt.items.iter().all(|item| !line.contains(&item.label)));
        let question = self.lasting(&prompt.question);
        let question = question.filter(|text| screen.contains(text)).or_else(|| self.lasting(&lead));
        let is_new = |text: &&String| !self.old.iter().any(|line| line.contains(*text));
        let cue = (question.as_ref().filter(is_new).cloned())
            .or_else(|| news.iter().find_map(|line| self.lasting(line)))
            .or(question)
            .or_else(|| Some(lead.trim().to_owned()).filter(|lead| !lead.is_empty() && !self.varies(lead, lead)))
            .or_else(|| screen.lines().rev().find_map(|line| self.lasting(line)));
        self.old = screen.lines().map(str::to_owned).collect();
        (self.answered, self.prompt) = (lead.trim_end().to_owned(), prompt);
        cue.map(Step::See)
    }

    /// The last things that the program said.
    pub(super) fn at_end(&self, screen: &Screen) -> Vec<Step> {
        let mut checks: Vec<Step> =
            self.news(screen).iter().filter_map(|line| self.whole(line)).take(CLOSING_LINES).collect();
        checks.reverse();
        checks.dedup();
        checks
    }

    /// New lines, the last first.
    fn news<'a>(&self, screen: &'a Screen) -> Vec<&'a str> {
        let is_item = |line: &str| {
            let is_mere_mark = |rest: &str| rest.chars().filter(|c| c.is_alphanumeric()).count() <= 1;
            self.prompt.items.iter().any(|item| line.strip_suffix(&item.text).is_some_and(is_mere_mark))
        };
        let is_echo = |line: &str| {
            (!self.answered.is_empty() && line.starts_with(&self.answered))
                || (self.prompt.is_certain
                    && bare(line).starts_with(&self.prompt.question)
                    && self.prompt.question.ends_with('?'))
                || is_item(line)
        };
        screen.lines().rev().filter(|line| !self.old.contains(*line) && !is_echo(line)).collect()
    }

    /// The longest stretch of a line in which nothing varies.
    fn lasting(&self, line: &str) -> Option<String> {
        let words: Vec<&str> = line.split(' ').collect();
        let stretches = words.split(|word| word.is_empty() || is_border(word) || self.varies(word, line));
        let texts = stretches.map(|words| unadorned(&words[..words.len().min(MAX_WORDS)].join(" ")).to_owned());
        let weight = |text: &String| text.chars().filter(|c| c.is_alphanumeric()).count();
        texts.rev().max_by_key(weight).filter(|text| weight(text) >= 2 || is_small_number(text))
    }

    /// All of a line, with a wildcard for each word that varies.
    fn whole(&self, line: &str) -> Option<Step> {
        self.lasting(line)?;
        let line = line.trim_matches(|c: char| c == ' ' || is_drawing(c));
        let words: Vec<&str> = line.split_whitespace().collect();
        if !words.iter().any(|word| self.varies(word, line)) {
            return Some(Step::See(unadorned(line).to_owned()));
        }
        let escape = |word: &&str| regex::escape(word).replace(r"\-", "-").replace(r"\#", "#");
        let parts = words.iter().map(|word| match word.parse::<u64>() {
            // A count may vary, but not to zero or to something that is no number.
            Ok(1..) if self.varies(word, line) => r"[1-9]\d*".to_owned(),
            // Nor may an amount become `NaN`, or change its sign.
            Err(_) if self.varies(word, line) => sign(word).map_or(r"\S+".to_owned(), |sign| escape(&sign) + r"\d\S*"),
            _ => escape(word),
        });
        // Columns are padded to fit what varies.
        let gap = if line.contains("  ") || words.iter().any(|word| is_date_word(word)) { " +" } else { " " };
        Some(Step::SeeRegex(parts.collect::<Vec<_>>().join(gap)))
    }

    fn varies(&self, word: &str, line: &str) -> bool {
        let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let is_own = |part: &str| self.typed.contains(bare(part)) || self.typed.contains(bare(word));
        let is_path = word.contains("://")
            || word.matches('/').count() > 1
            || word.trim_start_matches(['\'', '"', '(']).starts_with(['/', '~']);
        word.contains("${")
            || word.contains(REDACTED)
            || (bare(word).len() > 2 && self.secrets.iter().any(|secret| bare(secret.expose()).ends_with(bare(word))))
            || (is_path && word.len() > 1 && !is_own(word) && !word.starts_with('['))
            || (word.split('=').any(|part| has_digit(part) && !is_own(part)) && !is_small_number(line.trim()))
            || (has_digit(line) && is_date_word(word))
    }
}

/// The cursor's line, up to the cursor.
pub(super) fn lead(screen: &Screen) -> String {
    let ((row, column), rows) = (screen.cursor(), screen.rows());
    let first = row - rows[..row].iter().rev().take_while(|row| row.wrapped).count();
    rows[first..row].iter().map(|row| row.text()).chain([rows[row].slice(0..column)]).collect()
}

/// The text under the pointer, as a test would name it: a label or a word that is on the screen once.
pub(super) fn at(screen: &Screen, row: usize, column: usize) -> Option<String> {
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

/// A line that is only this is a result, such as a calculator's, and not a time or an id.
fn is_small_number(text: &str) -> bool {
    text.parse::<u8>().is_ok()
}

/// What stands before the first digit of a word that is only a number, such as `$14.50` or `-3%`.
fn sign(word: &str) -> Option<&str> {
    let is_number = !word.contains(|c: char| c.is_alphabetic() || c == '/' || is_drawing(c));
    word.find(|c: char| c.is_ascii_digit()).filter(|_| is_number).map(|digit| &word[..digit])
}

fn is_date_word(word: &str) -> bool {
    DATE_WORDS.split(' ').any(|date| date.eq_ignore_ascii_case(bare(word)))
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
fn unadorned(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"[({\"'".contains(c));
    text.trim_end_matches(|c: char| !c.is_alphanumeric() && !"?:.!)]}\"'".contains(c))
}
