//! Plays the dialogue that a page shows: when the program waits at a prompt, the rest of the page's
//! line for that prompt is the answer. Nothing is typed that the page does not show.

use std::ops::Range;

use newb_core::plan::pattern::plain;
use newb_core::plan::{Action, InputMode, Prompt, PromptKind};
use newb_core::terminal::Key;

use super::output::{Comparison, is_any_lines};

const END_OF_INPUT: &str = "^D";
/// What prompt libraries put between a question and its answer.
const SEPARATORS: &str = " :?›»…·>";
const HIGHLIGHTS: &str = "❯>›»▸→●◉";
const TICKS: &str = "xX*✓✔◉●◼■☑☒";
/// How many lines that start with a prompt are weighed for one answer.
const MAX_CANDIDATES: usize = 200;

/// A program that waits for input.
pub(super) struct WaitingProgram {
    /// All that it has printed.
    pub output: String,
    /// The cursor's line, up to the cursor.
    pub line: String,
    pub prompt: Prompt,
    pub mode: InputMode,
    /// It will not go on without input. Before that is clear, only a prompt is answered.
    pub is_stuck: bool,
}

pub(super) struct Dialogue<'a> {
    shown: Vec<&'a str>,
    comparison: &'a Comparison,
    /// The first line after the last answer.
    next: usize,
    prompts: Vec<String>,
    /// Lines that a program may hide or redraw once they are answered, and what must be left of them.
    redrawn: Vec<(Range<usize>, String)>,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(shown: &'a str, comparison: &'a Comparison) -> Self {
        Self { shown: shown.lines().collect(), comparison, next: 0, prompts: Vec::new(), redrawn: Vec::new() }
    }

    pub(super) fn has_begun(&self) -> bool {
        !self.prompts.is_empty()
    }

    /// What the page shows, less what the terminal no longer does. `None` if that is all of it.
    pub(super) fn left_on_screen(&self) -> Option<String> {
        (!self.redrawn.is_empty()).then(|| self.left_before(self.shown.len()))
    }

    fn left_before(&self, end: usize) -> String {
        let left = |at: usize| match self.redrawn.iter().find(|(lines, _)| lines.contains(&at)) {
            Some((lines, left)) => (lines.start == at).then_some(left.as_str()),
            None => Some(self.shown[at]),
        };
        (0..end).filter_map(left).collect::<Vec<_>>().join("\n")
    }

    /// What to send, if the page shows an answer.
    pub(super) fn answer(&mut self, waiting: &WaitingProgram) -> Option<Vec<Action>> {
        let by_line = || self.by_line(waiting);
        let (lines, actions) = self.in_list(waiting).or_else(by_line).or_else(|| self.by_question(waiting))?;
        let (prompt, question) = (waiting.line.trim(), &waiting.prompt.question);
        if waiting.mode == InputMode::HiddenLine || actions == [Action::Press(end_of_input())] {
            self.redrawn.push((lines.clone(), if prompt.is_empty() { String::new() } else { format!("{prompt}[..]") }));
        } else if waiting.mode == InputMode::Keys && !question.is_empty() && self.shown[lines.start].contains(question)
        {
            let more = if lines.len() > 1 || !waiting.prompt.items.is_empty() { "\n..." } else { "" };
            self.redrawn.push((lines.clone(), format!("[..]{question}[..]{more}")));
        }
        self.prompts.push(prompt.to_owned());
        self.next = lines.end;
        Some(actions)
    }

    /// The output without its last prompt, if the page leaves the program there, as it may a REPL.
    pub(super) fn left_open<'b>(&self, waiting: &'b WaitingProgram) -> Option<&'b str> {
        let prompt = waiting.line.trim();
        // With no prompt, only a reply to the last answer shows that the program took it for one.
        let is_known = self.prompts.iter().any(|known| without_digits(known) == without_digits(prompt))
            && (!prompt.is_empty() || self.next < self.shown.len());
        (is_known && waiting.is_stuck).then(|| before_prompt(waiting))
    }

    fn ahead(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.shown.iter().copied().enumerate().skip(self.next)
    }

    fn by_line(&self, waiting: &WaitingProgram) -> Option<(Range<usize>, Vec<Action>)> {
        let prompt = waiting.line.trim();
        if prompt.is_empty() && !waiting.is_stuck {
            return None;
        }
        let answers = self.ahead().filter_map(|(at, line)| {
            let rest = if prompt.is_empty() { line } else { line.trim_start().strip_prefix(prompt)? };
            let is_input = !prompt.is_empty() || !(line.trim().is_empty() || is_any_lines(line));
            // Past the prompt's own space, indentation is the reader's.
            is_input.then(|| (at, rest.strip_prefix(' ').unwrap_or(rest).trim_end()))
        });
        let answers: Vec<_> = answers.take(MAX_CANDIDATES).collect();
        let is_next =
            |(at, _): &&(usize, &str)| self.comparison.matches(&self.left_before(*at), before_prompt(waiting));
        // Where the output has gone stale, the prompt alone still says which line it is.
        let (at, answer) = *answers.iter().find(is_next).or(answers.first().filter(|_| !prompt.is_empty()))?;
        let action =
            if answer == END_OF_INPUT { Action::Press(end_of_input()) } else { Action::Answer(answer.to_owned()) };
        Some((at..at + 1, vec![action]))
    }

    /// The page's line with the question, and what follows the question there.
    fn question(&self, prompt: &Prompt) -> Option<(usize, String)> {
        let question = plain(&prompt.question);
        let after = |line: &str| Some(plain(line).split_once(&question)?.1.to_owned());
        let (at, rest) =
            self.ahead().filter(|_| !question.is_empty()).find_map(|(at, line)| Some((at, after(line)?)))?;
        let mut rest = rest.trim_start_matches(|c| SEPARATORS.contains(c));
        for (opening, closing) in [('(', ')'), ('[', ']')] {
            if rest.starts_with(opening) && prompt.text.contains(opening) {
                rest = rest
                    .split_once(closing)
                    .map_or(rest, |(_, rest)| rest.trim_start_matches(|c| SEPARATORS.contains(c)));
            }
        }
        Some((at, rest.to_owned()))
    }

    /// A page shows a question as it looks once it is answered, which may not be how it is asked.
    fn by_question(&self, waiting: &WaitingProgram) -> Option<(Range<usize>, Vec<Action>)> {
        if !waiting.prompt.is_certain || (waiting.line.trim().is_empty() && waiting.mode != InputMode::Keys) {
            return None;
        }
        let (at, rest) = self.question(&waiting.prompt)?;
        let (end, answer) = self.below(at, &rest).map_or((at + 1, rest), |answer| (at + 2, answer));
        Some((at..end, vec![Action::Answer(answer)]))
    }

    /// An answer that stands in the frame under its question.
    fn below(&self, at: usize, beside: &str) -> Option<String> {
        self.shown
            .get(at + 1)
            .filter(|line| beside.is_empty() && line.trim_start().starts_with('│'))
            .map(|line| plain(line))
    }

    fn in_list(&self, waiting: &WaitingProgram) -> Option<(Range<usize>, Vec<Action>)> {
        let prompt = &waiting.prompt;
        if !matches!(prompt.kind, PromptKind::Menu | PromptKind::Search | PromptKind::Checklist) {
            return None;
        }
        let (at, rest) = self.question(prompt)?;
        // What stands before an item's label, and the label.
        let item = |line: &&str| {
            let line = plain(line);
            let fitting = prompt
                .items
                .iter()
                .filter_map(|item| Some((line.strip_suffix(&plain(&item.label))?.to_owned(), item.label.clone())));
            fitting
                .filter(|(marks, _)| !marks.contains(|c: char| c.is_alphanumeric() && !TICKS.contains(c)))
                .min_by_key(|(marks, _)| marks.len())
        };
        let listed: Vec<(String, String)> = self.shown[at + 1..].iter().map_while(item).collect();
        let is_checklist = prompt.kind == PromptKind::Checklist;
        // The page shows the open list, or only what was picked from it.
        let (end, picked): (usize, Vec<String>) = if listed.len() > 1 {
            let (end, signs) = (at + 1 + listed.len(), if is_checklist { TICKS } else { HIGHLIGHTS });
            (
                end,
                listed
                    .into_iter()
                    .filter(|(marks, _)| marks.contains(|c| signs.contains(c)))
                    .map(|(_, label)| label)
                    .collect(),
            )
        } else {
            let (end, answer) = self.below(at, &rest).map_or((at + 1, rest), |answer| (at + 2, answer));
            let labels = if is_checklist { answer.split(", ").collect() } else { vec![answer.as_str()] };
            (end, labels.into_iter().filter(|label| !label.is_empty()).map(str::to_owned).collect())
        };
        let actions = if is_checklist {
            let extra = prompt.items.iter().filter(|item| item.ticked == Some(true) && !picked.contains(&item.label));
            let changes =
                extra.map(|item| Action::Untick(item.label.clone())).chain(picked.iter().cloned().map(Action::Tick));
            changes.chain([Action::Press(Key::ENTER)]).collect()
        } else {
            vec![Action::Choose(picked.into_iter().next()?)]
        };
        Some((at..end, actions))
    }
}

pub(super) fn end_of_input() -> Key {
    "Ctrl+D".parse().expect("a key's name")
}

fn before_prompt(waiting: &WaitingProgram) -> &str {
    waiting.output.trim_end().strip_suffix(waiting.line.trim()).unwrap_or(&waiting.output)
}

/// A prompt may count its lines.
fn without_digits(prompt: &str) -> String {
    prompt.chars().filter(|c| !c.is_ascii_digit()).collect()
}
