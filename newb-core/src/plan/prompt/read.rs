//! Reads a prompt off a screen, by trying each layout in turn.

use super::highlight::Look;
use super::item::Item;
use super::line::Line;
use super::question::Question;
use super::{InputMode, Prompt, PromptKind, form, line, list, names_a_secret, numbered, question, sideways, widget};
use crate::terminal::{Console, Screen};

impl Prompt {
    pub fn of(console: &mut Console) -> Self {
        Self::read(&console.screen(), InputMode::of(console))
    }

    pub fn read(screen: &Screen, mode: InputMode) -> Self {
        Self::read_knowing(screen, mode, None)
    }

    /// `highlight` is how the highlighted item was seen to look when an arrow moved it.
    pub fn read_knowing(screen: &Screen, mode: InputMode, highlight: Option<&Look>) -> Self {
        match (mode == InputMode::Keys && screen.is_alternate()).then(|| widget::Form::find(screen)).flatten() {
            Some(form) => form.into_prompt(|| Self::read_lines(screen, mode, highlight)),
            None => Self::read_lines(screen, mode, highlight),
        }
    }

    fn read_lines(screen: &Screen, mode: InputMode, highlight: Option<&Look>) -> Self {
        let lines = line::read(screen);
        if let Some(form) = form::find(&lines).filter(|_| mode == InputMode::Keys) {
            return form;
        }
        let list = (mode == InputMode::Keys).then(|| list::find(screen, &lines, highlight)).flatten();
        // A pager's status line stands out from its text as a highlight would.
        let list =
            list.filter(|list| !(question::is_pager(screen) && list.highlighted_row() == Some(screen.cursor().0)));
        // On a full screen, a question may be put while its list stays as it was.
        let interposed = list
            .as_ref()
            .filter(|_| screen.is_alternate())
            .and_then(|list| Question::yes_or_no_below(screen, &lines, list));
        let list = list.filter(|_| interposed.is_none());
        let question = interposed.unwrap_or_else(|| match &list {
            Some(list) => Question::of_list(screen, &lines, list),
            None => Question::at_cursor(screen, &lines, mode),
        });
        let mut prompt = question.into_prompt();
        (prompt.title, prompt.setting) = question::surroundings(screen, &lines, prompt.row, list.as_ref());
        let beside =
            (mode == InputMode::Keys).then(|| sideways::find(&lines, prompt.row)).flatten().unwrap_or_default();
        let is_that_row = |list: &list::List<'_>| {
            list.lines.len() == 1 && beside.iter().any(|item| item.highlighted && item.place.0 == list.first_row())
        };
        // A dialog lights its default button while the cursor is in its field.
        let is_typing_above = |button: &Item| {
            let row = screen.cursor().0;
            screen.is_cursor_visible()
                && prompt.row < row
                && row < button.place.0
                && screen.rows()[row].text().contains('│')
        };
        if let Some(list) = list.filter(|list| !is_that_row(list)) {
            list.fill(&mut prompt);
            prompt.buttons = beside;
        } else if beside.iter().any(|item| item.highlighted && !is_typing_above(item)) {
            (prompt.kind, prompt.items, prompt.is_sideways) = (PromptKind::Menu, beside, true);
        } else {
            prompt.buttons = beside;
            prompt.read_typed_kind(screen, &lines, mode);
        }
        prompt
    }

    /// The items of the list that has `label` in it, or else of the longest, whether or not one of them stands out.
    pub(in crate::plan) fn rows_around(screen: &Screen, label: Option<&str>) -> Vec<Item> {
        list::around(screen, &line::read(screen), label)
    }

    fn read_typed_kind(&mut self, screen: &Screen, lines: &[Vec<Line<'_>>], mode: InputMode) {
        let choices = question::inline_choices(&self.text);
        let offers =
            |names: [&str; 2]| choices.iter().any(|choice| names.iter().any(|name| choice.eq_ignore_ascii_case(name)));
        // "Token scope (read, write)" asks for no token.
        let is_a_choice = choices.len() > 1
            && choices.iter().all(|choice| choice.chars().all(char::is_alphabetic))
            && !names_a_secret(self.question.rsplit(' ').next().unwrap_or_default())
            && !self.question.to_lowercase().ends_with("key");
        let legend = if screen.is_alternate() { numbered::legend(screen, self.row) } else { Vec::new() };
        if ["y", "n"].iter().all(|key| legend.iter().any(|item| item.key.as_deref() == Some(key))) {
            (self.kind, self.items) = (PromptKind::Confirm, legend);
            return;
        } else if offers(["y", "yes"]) && offers(["n", "no"]) {
            self.kind = PromptKind::Confirm;
            let capitals: Vec<&&str> = choices.iter().filter(|choice| choice.starts_with(char::is_uppercase)).collect();
            if let [only] = capitals[..] {
                self.default = Some(only.to_lowercase());
            }
        } else if mode == InputMode::HiddenLine || (names_a_secret(&self.question) && !is_a_choice) {
            self.kind = PromptKind::Password;
            return;
        } else if mode == InputMode::Keys
            && lines.iter().skip(self.row.saturating_sub(1)).take(3).flatten().any(|line| line.counter() == Some(0))
        {
            self.kind = PromptKind::Search;
            return;
        } else if mode == InputMode::Keys && question::is_pager(screen) {
            self.kind = PromptKind::Pager;
            return;
        } else {
            self.items = numbered::find(screen, lines, self);
        }
        if !self.items.is_empty() {
            self.kind = PromptKind::Numbered;
            return;
        }
        let item = |(index, choice): (usize, &&str)| {
            let label = (*choice).to_owned();
            Item { text: label.clone(), key: Some(label.clone()), label, place: (self.row, index), ..Item::default() }
        };
        self.items = choices.iter().enumerate().map(item).collect();
    }

    /// Spares reading the whole screen where the cursor's row settles it.
    pub(in crate::plan) fn wants_password(console: &mut Console) -> bool {
        let (screen, mode) = (console.screen(), InputMode::of(console));
        let may = mode != InputMode::Lines || names_a_secret(screen.row(screen.cursor().0).unwrap_or_default());
        may && Self::read(&screen, mode).kind == PromptKind::Password
    }
}
