//! Whether the screen shows an error. A line that only might be one settles nothing either way.

use super::Finding::{self, Fails, Holds, Unclear};
use super::Scene;
use crate::plan::prompt;
use crate::plan::words::is_in;

const ERROR_WORDS: &str = "err error errors traceback panic panicked exception failed fail failure failures fatal invalid denied refused segmentation";
/// Validation messages have these, and so does plenty else.
const CORRECTING_WORDS: &str = "must required cannot can't couldn't needs not too unknown unable wrong sorry expected least err \
    cancelled canceled rejected blocked aborted broken missing timed illegal bad";
const SIGNS: [&str; 9] =
    ["No such", "no such", "here is no ", "ECONN", "ENOENT", "EACCES", "EADDR", "EPERM", "ETIMEDOUT"];
const FLAGS: [char; 6] = ['▲', '✖', '✘', '✗', '⚠', '❌'];

/// Whether one of the listed words is said, and not denied as in "no errors" or "Failed: 0".
fn says(line: &str, list: &str) -> bool {
    let pieces = line
        .split(|c: char| !c.is_alphanumeric() && !"'._".contains(c))
        .map(|word| word.trim_matches(['.', '\'']).to_lowercase());
    let said: Vec<String> = pieces.filter(|word| !word.is_empty()).collect();
    let is_listed = |word: &str| {
        is_in(list, word)
            || (list == ERROR_WORDS && !word.contains(['_', '.']) && word.ends_with("error"))
            || (list == ERROR_WORDS && word.ends_with("exception"))
    };
    let is_denied = |at: usize| {
        let is_counted = at + 2 == said.len() || said[at].ends_with('s') || said[at] == "failed";
        let is_after_denial = said[at.saturating_sub(2)..at].iter().any(|word| is_in("no zero without", word))
            || (at > 0 && said[at - 1] == "0");
        is_after_denial || (is_counted && said.get(at + 1).is_some_and(|next| is_in("0 none", next)))
    };
    (0..said.len()).any(|at| is_listed(&said[at]) && !is_denied(at))
}

/// How much like an error a row reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tone {
    Calm,
    Doubtful,
    Plain,
}

impl Scene {
    /// The rows that are neither blank nor part of the question, each with its tone.
    fn tones(&self) -> impl Iterator<Item = (usize, &str, Tone)> {
        let (prompt, rows) = (self.prompt(), self.screen.rows());
        let is_prompt = move |index: usize| {
            let is_field = !prompt.value.is_empty()
                && index == prompt.row + 1
                && rows[index].text().contains(&prompt.value)
                && prompt.text.ends_with(&prompt.value)
                && !rows[prompt.row].text().contains(&prompt.value);
            (index == prompt.row && !prompt.question.is_empty())
                || is_field
                || prompt.items.iter().any(|item| item.place.0 == index)
        };
        let shown = rows.iter().enumerate().filter(move |(index, row)| row.width() > 0 && !is_prompt(*index));
        shown.map(move |(index, row)| {
            let line = row.text().trim();
            let is_red =
                row.cells().any(|cell| prompt::is_red(cell.style) && cell.text.starts_with(char::is_alphabetic));
            let is_flagged = rows[..=index].iter().rev().take(3).any(|row| row.text().trim_start().starts_with(FLAGS));
            let corrects = says(line, CORRECTING_WORDS);
            // In "Log level: error" the word is a value.
            let is_error = says(line, ERROR_WORDS) && !line.to_lowercase().ends_with(": error");
            let tone = if is_error
                || ((corrects || says(line, "please")) && (is_red || is_flagged))
                || line.starts_with(['✖', '✘', '❌'])
            {
                Tone::Plain
            } else if is_red || corrects || line.starts_with(FLAGS) || SIGNS.iter().any(|sign| line.contains(sign)) {
                Tone::Doubtful
            } else {
                Tone::Calm
            };
            (index, line, tone)
        })
    }

    /// Whether the line has come since the last answer began.
    fn is_new(&self, line: &str) -> bool {
        let before = self.before_input.as_ref();
        let is_typed = self
            .asked
            .last()
            .and_then(|asked| asked.screen.row(asked.screen.cursor().0))
            .is_some_and(|asking| !asking.trim().is_empty() && line.starts_with(asking.trim()));
        !is_typed && before.is_none_or(|before| before.matches(line).count() < self.screen.matches(line).count())
    }

    /// The last answer was submitted, and its question is back. A shell's prompt always is.
    fn asks_again(&self) -> bool {
        let (prompt, last) = (self.prompt(), self.answered().last());
        !self.is_mid_answer && !prompt.is_shell() && last.is_some_and(|last| last.prompt.question == prompt.question)
    }

    /// A library that refuses an answer keeps its question up, and says why below it.
    fn is_objection(&self, row: usize, line: &str) -> bool {
        row > self.prompt().row
            && !self.screen.is_alternate()
            && line.contains(char::is_alphabetic)
            && self.asks_again()
            && self.is_new(line)
    }

    /// The rows that may be called an error, by one who says what it is about.
    pub(super) fn complaints(&self) -> Vec<usize> {
        let has_failed = self.exit.is_some_and(|exit| exit.status() != 0);
        let last = self.tones().last().map(|(row, ..)| row);
        let complains = |&(row, line, tone): &(usize, &str, Tone)| {
            let is_reason = (self.asks_again() || (has_failed && Some(row) == last)) && self.is_new(line);
            tone > Tone::Calm || is_reason
        };
        self.tones().filter(complains).map(|(row, ..)| row).collect()
    }

    pub(super) fn complaint(&self) -> Finding {
        let mut doubt = None;
        for (row, line, tone) in self.tones() {
            // What was there before the last answer is about an earlier one, unless that is still being asked for.
            if (tone == Tone::Plain && (self.is_new(line) || self.asks_again())) || self.is_objection(row, line) {
                return Holds;
            }
            doubt = (tone > Tone::Calm).then_some(line).or(doubt);
        }
        match doubt.or_else(|| self.scrollback.lines().find(|line| says(line, ERROR_WORDS))) {
            None => Fails("Nothing on the screen reads as an error.".to_owned()),
            Some(line) => Unclear(format!("\"{line}\" may or may not be a new error.")),
        }
    }

    /// Whether the last answer was turned down.
    pub(super) fn refusal(&self) -> Finding {
        let has_failed = self.exit.is_some_and(|exit| exit.status() != 0);
        let news: Vec<_> = self.tones().filter(|(_, line, _)| self.is_new(line)).collect();
        let tone =
            news.iter().map(|&(row, line, tone)| if self.is_objection(row, line) { Tone::Plain } else { tone }).max();
        match (tone.unwrap_or(Tone::Calm), self.asks_again() || has_failed) {
            // Some libraries object as one types.
            (Tone::Plain | Tone::Doubtful, _)
                if self.is_mid_answer
                    && news.iter().any(|(row, ..)| *row > self.prompt().row)
                    && !self.prompt().is_list()
                    && self.is_asking() =>
            {
                Holds
            }
            _ if self.asked.is_empty() || self.is_mid_answer && self.exit.is_none() => {
                Unclear("No answer has been submitted.".to_owned())
            }
            (Tone::Plain | Tone::Doubtful, true) => Holds,
            (Tone::Plain, false)
                if self.is_asking()
                    && self.answered().last().is_some_and(|last| last.prompt.question == self.prompt().question) =>
            {
                Holds
            }
            (Tone::Calm, false) => Fails("The program took the answer and went on.".to_owned()),
            _ => Unclear("The answer may or may not have been refused.".to_owned()),
        }
    }
}
