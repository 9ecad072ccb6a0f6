//! Whether the screen shows an error. A line that only might be one settles nothing either way.

use super::Finding::{self, Fails, Holds, Unclear};
use super::Scene;
use crate::plan::words::is_in;
use crate::plan::{Check, prompt, statement};

const ERROR_WORDS: &str = "error errors traceback panic panicked exception failed fail failure failures fatal invalid denied refused segmentation";
/// Validation messages have these, and so does plenty else.
const CORRECTING_WORDS: &str = "must required cannot can't couldn't needs not too unknown unable wrong sorry expected least err \
    aborted broken missing timed illegal bad";
const SIGNS: [&str; 8] = ["No such", "no such", "ECONN", "ENOENT", "EACCES", "EADDR", "EPERM", "ETIMEDOUT"];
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

impl Scene {
    /// An error, and one that says `about` if that is given.
    pub(super) fn complaint(&self, about: Option<&str>) -> Finding {
        let (prompt, rows, mut doubt) = (self.prompt(), self.screen.rows(), None);
        // What was there before the last answer is about an earlier one, unless that is still being asked for.
        let answered = self.before_input.as_ref().filter(|_| self.evaluate(&Check::AsksAgain) != Holds);
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.width() > 0) {
            let line = row.text().trim();
            if (index == prompt.row && !prompt.question.is_empty())
                || prompt.items.iter().any(|item| item.place.0 == index)
            {
                continue;
            }
            let is_red =
                row.cells().any(|cell| prompt::is_red(cell.style) && cell.text.starts_with(char::is_alphabetic));
            let is_flagged = rows[..=index].iter().rev().take(3).any(|row| row.text().trim_start().starts_with(FLAGS));
            let corrects = says(line, CORRECTING_WORDS);
            // In "Log level: error" the word is a value.
            let is_error = says(line, ERROR_WORDS) && !line.to_lowercase().ends_with(": error");
            let is_plain = is_error
                || ((corrects || says(line, "please")) && (is_red || is_flagged))
                || line.starts_with(['✖', '✘', '❌']);
            let is_old =
                answered.is_some_and(|before| before.matches(line).count() >= self.screen.matches(line).count());
            if is_plain && !is_old && about.is_none_or(|about| statement::states(line, about)) {
                return Holds;
            }
            if is_plain || is_red || corrects || line.starts_with(FLAGS) || SIGNS.iter().any(|sign| line.contains(sign))
            {
                doubt = Some(line);
            }
        }
        match (doubt.or_else(|| self.scrollback.lines().find(|line| says(line, ERROR_WORDS))), about) {
            (None, _) => Fails("Nothing on the screen reads as an error.".to_owned()),
            (Some(_), Some(about)) => Unclear(format!("No line that reads as a new error says \"{about}\".")),
            (Some(line), None) => Unclear(format!("\"{line}\" may or may not be a new error.")),
        }
    }
}
