//! Why each line is on the screen: as output, as a complaint, as the question, or as the echo of an answer.

use super::Scene;
use crate::plan::statement::{Page, Role};
use crate::plan::{InputMode, Prompt, words};
use crate::terminal::Asked;

/// A question that has had an answer, and how its line began.
pub(super) struct Answered {
    pub prompt: Prompt,
    opening: String,
}

impl Answered {
    /// What was answered, if this is the question's line.
    fn answer_on<'a>(&self, line: &'a str) -> Option<&'a str> {
        if let Some(answer) = line.trim().strip_prefix(&self.opening).filter(|_| !self.opening.is_empty()) {
            return Some(answer);
        }
        // Libraries draw a question anew once it is answered, with another mark and no hints.
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let answer = line
            .strip_prefix(self.prompt.question.trim_end_matches('?'))
            .filter(|_| !self.prompt.question.is_empty())?;
        let is_hint = |rest: &&str| !rest.trim().is_empty();
        Some(answer.rsplit_once([']', ')']).map(|(_, rest)| rest).filter(is_hint).unwrap_or(answer))
    }
}

fn prompt_of(asked: &Asked) -> Prompt {
    Prompt::read(&asked.screen, if asked.reads_lines { InputMode::Lines } else { InputMode::Keys })
}

/// With a question that was asked again given once.
pub(crate) fn questions(asked: &[Asked]) -> Vec<Prompt> {
    let mut questions: Vec<Prompt> = asked.iter().map(prompt_of).collect();
    questions.dedup_by(|next, last| next.question == last.question);
    questions
}

impl Scene {
    pub(super) fn answered(&self) -> &[Answered] {
        self.answered.get_or_init(|| {
            let read = |asked: &Asked| {
                let (prompt, (row, _)) = (prompt_of(asked), asked.screen.cursor());
                let opening = asked.screen.row(row).filter(|_| !prompt.is_list() && asked.screen.is_cursor_visible());
                let opening = opening.unwrap_or_default().trim();
                Answered { opening: opening.strip_suffix(&prompt.value).unwrap_or(opening).trim().to_owned(), prompt }
            };
            self.asked.iter().map(read).collect()
        })
    }

    pub(super) fn page(&self) -> Page<'_> {
        let mut lines: Vec<(&str, Role)> = self.screen.lines().map(|line| (line, Role::Output)).collect();
        self.mark_echoes(&mut lines);
        let (prompt, rows) = (self.prompt(), self.screen.rows());
        let line_of = |row: usize| rows.iter().take(row).filter(|row| !row.wrapped).count();
        let mut mark = |row: usize, role: Role| {
            lines
                .get_mut(line_of(row))
                .filter(|line| line.1 == Role::Output)
                .into_iter()
                .for_each(|line| line.1 = role.clone());
        };
        self.complaints().into_iter().for_each(|row| mark(row, Role::Complaint));
        if !prompt.value.is_empty() && self.screen.is_cursor_visible() && !prompt.is_list() {
            mark(
                self.screen.cursor().0,
                Role::Echo { question: prompt.question.clone(), answer: prompt.value.clone() },
            );
        }
        // A table on a full screen is output, though one of its rows is highlighted.
        let items = prompt.items.iter().filter(|item| item.label == item.text || !self.screen.is_alternate());
        items
            .map(|item| item.place.0)
            .chain(prompt.is_certain.then_some(prompt.row))
            .for_each(|row| mark(row, Role::Prompt));
        let answered = self.answered().iter().map(|answered| &answered.prompt);
        let questions = answered.chain([prompt]).map(|prompt| format!("{} {}", prompt.question, prompt.title));
        let questions = questions.filter(|question| !words::split(question).is_empty()).collect();
        let offers = self.answered().iter().flat_map(|answered| &answered.prompt.items).map(|item| item.label.as_str());
        Page::new(lines, questions, self.asked.iter().map(|asked| &*asked.screen).collect(), offers.collect())
    }

    fn mark_echoes(&self, lines: &mut [(&str, Role)]) {
        let mut from = 0;
        for (index, answered) in
            self.answered().iter().enumerate().filter(|(index, _)| !self.asked[*index].screen.is_alternate())
        {
            let Some((at, answer)) = (from..lines.len()).find_map(|at| Some((at, answered.answer_on(lines[at].0)?)))
            else {
                continue;
            };
            let trimmed = |answer: &str| {
                answer.trim_start_matches(|c: char| c.is_whitespace() || "?:›·…│".contains(c)).to_owned()
            };
            let below =
                lines.get(at + 1).map(|line| line.0).filter(|line| trimmed(answer).is_empty() && line.starts_with('│'));
            let is_live =
                self.is_asking() && self.prompt().is_list() && self.prompt().question == answered.prompt.question;
            if !is_live {
                // An answer that was asked for again did not stand.
                let next = self.answered().get(index + 1).map_or(self.prompt(), |next| &next.prompt);
                let is_void = next.question == answered.prompt.question
                    && !self.is_mid_answer
                    && (self.prompt().value.is_empty() || index + 1 < self.asked.len());
                let answer = if is_void { String::new() } else { trimmed(below.unwrap_or(answer)) };
                let role = Role::Echo { question: answered.prompt.question.clone(), answer };
                from = at + 1 + usize::from(below.is_some());
                lines[at..from].iter_mut().for_each(|line| line.1 = role.clone());
            }
        }
    }
}
