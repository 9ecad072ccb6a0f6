//! A program at one moment, as a sentence is held against it: its lines, why each is there, and what
//! has been asked so far. Nothing here grows with the length of the test.

use std::cell::OnceCell;
use std::sync::Arc;

use newb_core::plan::{Evidence, InputMode, Prompt, is_red, text};
use newb_core::terminal::{Asked, Console, Exit, Screen};

use super::lexicon::is;
use super::token::{Token, words};
use super::topic;

const CROSSES: [char; 4] = ['✖', '✘', '✗', '❌'];
const FLAGS: [char; 2] = ['▲', '⚠'];

/// What a flow remembers for its sentences.
#[derive(Default)]
pub(crate) struct History {
    /// It gives the program a name.
    pub command: String,
    /// The last text that was typed.
    pub typed: Option<String>,
    /// The last such text that is masked.
    pub secret: Option<String>,
    answered: Vec<Arc<Answered>>,
}

/// A question that has had an answer.
pub(super) struct Answered {
    pub prompt: Prompt,
    screen: Screen,
    /// How its line began.
    opening: String,
}

impl History {
    /// Reads only the questions that are new since the last call.
    pub(crate) fn catch_up(&mut self, console: &Console) {
        let read = |asked: &Asked| {
            let known = self.answered.iter().find(|known| known.screen == asked.screen).cloned();
            known.unwrap_or_else(|| Arc::new(Answered::read(asked)))
        };
        self.answered = console.asked().iter().map(read).collect();
    }
}

impl Answered {
    fn read(asked: &Asked) -> Self {
        let screen = asked.screen.clone();
        let prompt = Prompt::read(&screen, if asked.reads_lines { InputMode::Lines } else { InputMode::Keys });
        let opening = screen.row(screen.cursor().0).filter(|_| !prompt.is_list() && screen.is_cursor_visible());
        let opening = opening.unwrap_or_default().trim();
        Self { opening: opening.strip_suffix(&prompt.value).unwrap_or(opening).trim().to_owned(), prompt, screen }
    }

    /// What was answered, if this is the question's line.
    fn answer_on<'a>(&self, line: &'a str) -> Option<&'a str> {
        if let Some(answer) = line.trim().strip_prefix(&self.opening).filter(|_| !self.opening.is_empty()) {
            return Some(answer);
        }
        // Libraries draw a question anew once it is answered, with another mark and no hints.
        let question = Some(self.prompt.question.trim_end_matches('?')).filter(|question| !question.is_empty())?;
        let answer = line.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_prefix(question)?;
        let after_hint = answer.rsplit_once([']', ')']).map(|(_, rest)| rest).filter(|rest| !rest.trim().is_empty());
        Some(after_hint.unwrap_or(answer))
    }
}

/// Why a line is on the screen.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Output,
    /// The question that is being asked, or an item of its list.
    Prompt,
    Echo {
        question: String,
        answer: String,
    },
}

/// How much like an error a line reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tone {
    Calm,
    Doubtful,
    Error,
}

pub(super) struct Line {
    pub text: String,
    pub role: Role,
    pub tone: Tone,
}

impl Line {
    pub(super) fn is_echo(&self) -> bool {
        matches!(self.role, Role::Echo { .. })
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }
}

pub(crate) struct Scene<'a> {
    /// The screen, after what has scrolled off it since the last input.
    pub view: Screen,
    /// The default, if nothing is being asked.
    pub prompt: Prompt,
    /// The prompt has all of its items, and not only those in view.
    pub is_whole_list: bool,
    pub is_asking: bool,
    pub(super) exit: Option<Exit>,
    pub(super) history: &'a History,
    pub(super) is_mid_answer: bool,
    pub(super) has_mouse: bool,
    pub(super) reads_lines: bool,
    pub(super) before_input: Option<Screen>,
    /// How many of the view's rows have scrolled off.
    scrolled: usize,
    lines: OnceCell<Vec<Line>>,
}

impl<'a> Scene<'a> {
    pub(crate) fn of(console: &mut Console, history: &'a History) -> Self {
        let (view, is_asking) = (console.view(), console.may_be_listening());
        Self {
            scrolled: view.size().1.saturating_sub(console.screen().size().1),
            view,
            prompt: if is_asking { Prompt::shown(console) } else { Prompt::default() },
            is_whole_list: false,
            is_asking,
            exit: console.exit(),
            history,
            is_mid_answer: console.is_mid_answer(),
            has_mouse: console.has_mouse(),
            reads_lines: console.reads_lines(),
            before_input: console.screen_at_input().cloned(),
            lines: OnceCell::new(),
        }
    }

    pub(super) fn answered(&self) -> impl DoubleEndedIterator<Item = &Prompt> {
        self.history.answered.iter().map(|answered| &answered.prompt)
    }

    pub(super) fn is_about(&self, name: &str) -> bool {
        topic::is_about(&self.prompt, name)
    }

    /// The last answer was submitted, and its question is back. A shell's prompt always is.
    pub(super) fn asks_again(&self) -> bool {
        let is_same = self.answered().next_back().is_some_and(|last| last.question == self.prompt.question);
        is_same && !self.is_mid_answer && !self.prompt.is_shell()
    }

    /// Whether this is on the screen, or was when one of the last questions was answered.
    pub(super) fn has_shown(&self, text: &str) -> bool {
        let earlier = self.history.answered.iter().map(|answered| &answered.screen);
        [&self.view].into_iter().chain(earlier).any(|screen| text::shows(&screen.to_lowercase(), &text.to_lowercase()))
    }

    pub(super) fn is_program(&self, name: &Token) -> bool {
        let command = &self.history.command;
        let words = command.split(' ').take(2).take_while(|word| !word.starts_with(['\'', '"', '-']));
        let mut parts = words.flat_map(|word| word.rsplit('/').next().unwrap_or(word).split(['-', '_', '.']));
        let is_name = |part: &str| part.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(&name.word);
        name.word.len() > 1 && !command.starts_with("echo ") && parts.any(is_name)
    }

    /// The line that has this row of the screen.
    pub(super) fn line_at(&self, row: usize) -> usize {
        self.view.rows().iter().take(self.scrolled + row).filter(|row| !row.wrapped).count()
    }

    pub(super) fn cursor_row(&self) -> usize {
        self.view.cursor().0.saturating_sub(self.scrolled)
    }

    /// The first line since the last answer.
    pub(super) fn reply_start(&self) -> usize {
        let is_submitted =
            |(at, line): &(usize, &Line)| line.is_echo() && !(self.is_asking && *at == self.line_at(self.prompt.row));
        self.lines().iter().enumerate().rfind(is_submitted).map_or(0, |(at, _)| at + 1)
    }

    /// What a claim of absence, or about all or only, rests on.
    pub(crate) fn whole_reply(&self) -> Evidence {
        let start = self.reply_start();
        Evidence { is_from_top: start == 0, ..Evidence::block(start.saturating_sub(1)..self.lines().len()) }
    }

    pub(super) fn lines(&self) -> &[Line] {
        self.lines.get_or_init(|| {
            let line = |text: &str| Line { text: text.to_owned(), role: Role::Output, tone: Tone::Calm };
            let mut lines: Vec<Line> = self.view.lines().map(line).collect();
            self.mark_echoes(&mut lines);
            self.mark_prompt(&mut lines);
            self.mark_tones(&mut lines);
            lines
        })
    }

    fn mark_echoes(&self, lines: &mut [Line]) {
        let (mut from, all) = (0, &self.history.answered);
        for (index, answered) in all.iter().enumerate().filter(|(_, answered)| !answered.screen.is_alternate()) {
            let found = (from..lines.len()).find_map(|at| Some((at, answered.answer_on(&lines[at].text)?)));
            let is_live = self.prompt.is_list() && self.prompt.question == answered.prompt.question;
            let Some((at, answer)) = found.filter(|_| !is_live) else { continue };
            let bare = |answer: &str| {
                answer.trim_start_matches(|c: char| c.is_whitespace() || "?:›·…│".contains(c)).to_owned()
            };
            let below = lines.get(at + 1).filter(|below| bare(answer).is_empty() && below.text.starts_with('│'));
            // An answer that was asked for again did not stand.
            let next = all.get(index + 1).map_or(&self.prompt, |next| &next.prompt);
            let is_void = next.question == answered.prompt.question
                && !self.is_mid_answer
                && (self.prompt.value.is_empty() || index + 1 < all.len());
            let answer = if is_void { String::new() } else { bare(below.map_or(answer, |below| &below.text)) };
            from = at + 1 + usize::from(below.is_some());
            let role = Role::Echo { question: answered.prompt.question.clone(), answer };
            lines[at..from].iter_mut().for_each(|line| line.role = role.clone());
        }
    }

    fn mark_prompt(&self, lines: &mut [Line]) {
        let prompt = &self.prompt;
        let mut mark = |line: usize, role: Role| {
            if let Some(line) = lines.get_mut(line).filter(|line| line.role == Role::Output) {
                line.role = role;
            }
        };
        if !prompt.value.is_empty() && self.view.is_cursor_visible() && !prompt.is_list() {
            let role = Role::Echo { question: prompt.question.clone(), answer: prompt.value.clone() };
            mark(self.line_at(self.cursor_row()), role);
        }
        // A table on a full screen is output, though one of its rows is highlighted.
        let items = prompt.items.iter().filter(|item| item.label == item.text || !self.view.is_alternate());
        let rows = items.map(|item| item.place.0).filter(|_| !self.is_whole_list || !prompt.has_more);
        rows.chain(prompt.is_certain.then_some(prompt.row)).for_each(|row| mark(self.line_at(row), Role::Prompt));
    }

    fn mark_tones(&self, lines: &mut [Line]) {
        let rows = self.view.rows().split_inclusive(|row| !row.wrapped);
        let last = lines.iter().rposition(|line| line.role == Role::Output && !line.is_blank());
        let mut flagged_until = 0;
        for (at, (line, rows)) in lines.iter_mut().zip(rows).enumerate() {
            let text = line.text.trim();
            if text.starts_with(CROSSES) || text.starts_with(FLAGS) {
                flagged_until = at + 3;
            }
            if line.role != Role::Output || line.is_blank() {
                continue;
            }
            let mut cells = rows.iter().flat_map(|row| row.cells());
            let is_marked = cells.any(|cell| cell.text.starts_with(char::is_alphabetic) && is_red(cell.style));
            let is_new = || {
                self.before_input
                    .as_ref()
                    .is_none_or(|before| before.matches(text).count() < self.view.matches(text).count())
            };
            let has_failed = self.exit.is_some_and(|exit| exit.status() != 0) && Some(at) == last;
            let corrects = says(text, "correcting") || text.to_lowercase().contains("no such");
            // A library that refuses an answer keeps its question up, and says why below it.
            let objects =
                self.asks_again() && !self.view.is_alternate() && at > self.line_at(self.prompt.row) && is_new();
            line.tone = match () {
                () if says(text, "error") || text.starts_with(CROSSES) || objects => Tone::Error,
                () if corrects && (is_marked || at < flagged_until) => Tone::Error,
                () if corrects || is_marked || text.starts_with(FLAGS) => Tone::Doubtful,
                () if (self.asks_again() || has_failed) && is_new() => Tone::Doubtful,
                () => Tone::Calm,
            };
        }
    }
}

/// Whether a word of this list is said, and not denied as in "no errors" or "Failed: 0".
pub(super) fn says(line: &str, list: &str) -> bool {
    let said = words(line);
    let is_listed = |word: &str| {
        let is_a_type = !word.contains(['_', '.']) && (word.ends_with("error") || word.ends_with("exception"));
        is(list, word) || (list == "error" && is_a_type)
    };
    let is_denied = |at: usize| {
        let is_none = |word: &String| ["0", "none", "zero", "no", "without"].contains(&word.as_str());
        let is_counted = at + 2 == said.len() || said[at].ends_with('s') || said[at] == "failed";
        said[at.saturating_sub(2)..at].iter().any(|word| is_none(word) && (word != "0" || said[at - 1] == "0"))
            || (is_counted && said.get(at + 1).is_some_and(|next| is_none(next) && next != "no"))
    };
    // In "Log level: error" the word is a value, and in "error reporting" it names a feature.
    let is_a_name = |at: usize| {
        said[at] == "error"
            && (line.to_lowercase().ends_with(": error")
                || said.get(at + 1).is_some_and(|next| is("error_feature", next)))
    };
    (0..said.len()).any(|at| is_listed(&said[at]) && !is_denied(at) && !is_a_name(at))
}
