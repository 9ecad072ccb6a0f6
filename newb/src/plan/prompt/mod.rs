//! The question that a program is asking, read off its screen. It goes by layout (what lines up,
//! and which one of several stands out), so that it holds for libraries that it has never met.

mod glyph;
mod highlight;
mod line;
mod list;
mod numbered;
mod question;
mod sideways;

use super::words;
use crate::terminal::{Console, Screen};
pub(super) use glyph::is_red;
pub(super) use highlight::Look;
use line::Line;
use question::Question;

/// How the terminal driver hands input to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputMode {
    Lines,
    HiddenLine,
    Keys,
}

impl InputMode {
    pub(crate) fn of(console: &Console) -> Self {
        match (console.reads_lines(), console.reads_hidden_line()) {
            (false, _) => Self::Keys,
            (true, false) => Self::Lines,
            (true, true) => Self::HiddenLine,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Text,
    Password,
    /// Yes or no, by a letter. One that is answered by moving a highlight is a `Menu`.
    Confirm,
    Menu,
    Checklist,
    /// Its items are picked by typing their `key`.
    Numbered,
    /// A menu that typing narrows.
    Search,
    Pager,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Prompt {
    pub kind: Kind,
    /// Without its marks, hints and answer. Empty if there is none.
    pub question: String,
    /// The question is marked or punctuated as one, and is not merely the last text.
    pub is_certain: bool,
    /// The whole of the question's lines.
    pub text: String,
    pub row: usize,
    /// What is in the field, typed or filled in beforehand.
    pub value: String,
    /// What Enter alone would answer, where the question says so.
    pub default: Option<String>,
    /// In the order of the screen.
    pub items: Vec<Item>,
    /// A dialog's buttons, when they are not its items.
    pub buttons: Vec<Item>,
    pub is_sideways: bool,
    /// The list starts at the bottom.
    pub grows_upward: bool,
    /// There is a sign that some items are out of view.
    pub has_more: bool,
    /// The highlight was told by colour alone, or not at all.
    pub highlight_is_faint: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    pub label: String,
    /// The label with the hint or description beside it.
    pub text: String,
    /// What is typed to pick it.
    pub key: Option<String>,
    pub highlighted: bool,
    /// `None` if it has no box.
    pub ticked: Option<bool>,
    pub disabled: bool,
    pub place: (usize, usize),
    pub(super) look: Look,
}

const SECRET_WORDS: [&str; 8] =
    ["password", "passphrase", "passcode", "secret", "token", "pin", "api key", "access key"];

fn names_a_secret(question: &str) -> bool {
    let question = question.to_lowercase().replace(['-', '_'], " ");
    SECRET_WORDS.iter().any(|word| super::text::has_word(&question, word))
}

impl Prompt {
    pub(crate) fn of(console: &mut Console) -> Self {
        Self::read(&console.screen(), InputMode::of(console))
    }

    pub(crate) fn read(screen: &Screen, mode: InputMode) -> Self {
        Self::read_knowing(screen, mode, None)
    }

    /// `highlight` is how the highlighted item was seen to look when an arrow moved it.
    pub(super) fn read_knowing(screen: &Screen, mode: InputMode, highlight: Option<&Look>) -> Self {
        let lines = line::read(screen);
        let list = (mode == InputMode::Keys).then(|| list::find(screen, &lines, highlight)).flatten();
        let question = match &list {
            Some(list) => Question::of_list(screen, &lines, list),
            None => Question::at_cursor(screen, &lines, mode),
        };
        let mut prompt = question.into_prompt();
        let beside =
            (mode == InputMode::Keys).then(|| sideways::find(&lines, prompt.row)).flatten().unwrap_or_default();
        let is_that_row = |list: &list::List<'_>| {
            list.lines.len() == 1 && beside.iter().any(|item| item.highlighted && item.place.0 == list.first_row())
        };
        if let Some(list) = list.filter(|list| !is_that_row(list)) {
            list.fill(&mut prompt);
            prompt.buttons = beside;
        } else if beside.iter().any(|item| item.highlighted) {
            (prompt.kind, prompt.items, prompt.is_sideways) = (Kind::Menu, beside, true);
        } else {
            prompt.buttons = beside;
            prompt.read_typed_kind(screen, &lines, mode);
        }
        prompt
    }

    /// The items of the list that has `label` in it, whether or not one of them stands out.
    pub(super) fn rows_around(screen: &Screen, label: &str) -> Vec<Item> {
        list::around(&line::read(screen), label)
    }

    fn read_typed_kind(&mut self, screen: &Screen, lines: &[Vec<Line<'_>>], mode: InputMode) {
        let choices = question::inline_choices(&self.text);
        let offers =
            |names: [&str; 2]| choices.iter().any(|choice| names.iter().any(|name| choice.eq_ignore_ascii_case(name)));
        if offers(["y", "yes"]) && offers(["n", "no"]) {
            self.kind = Kind::Confirm;
            let capitals: Vec<&&str> = choices.iter().filter(|choice| choice.starts_with(char::is_uppercase)).collect();
            if let [only] = capitals[..] {
                self.default = Some(only.to_lowercase());
            }
        } else if mode == InputMode::HiddenLine || names_a_secret(&self.question) {
            self.kind = Kind::Password;
            return;
        } else if mode == InputMode::Keys && question::is_pager(screen) {
            self.kind = Kind::Pager;
            return;
        } else {
            self.items = numbered::find(screen, lines, self);
        }
        if !self.items.is_empty() {
            self.kind = Kind::Numbered;
            return;
        }
        let item = |(index, choice): (usize, &&str)| {
            let label = (*choice).to_owned();
            Item { text: label.clone(), key: Some(label.clone()), label, place: (self.row, index), ..Item::default() }
        };
        self.items = choices.iter().enumerate().map(item).collect();
    }

    /// Spares reading the whole screen where the cursor's row settles it.
    pub(super) fn wants_password(console: &mut Console) -> bool {
        let (screen, mode) = (console.screen(), InputMode::of(console));
        let may = mode != InputMode::Lines || names_a_secret(screen.row(screen.cursor().0).unwrap_or_default());
        may && Self::read(&screen, mode).kind == Kind::Password
    }

    /// Whether `name` is a name for this question.
    pub(crate) fn is_about(&self, name: &str) -> bool {
        // "Repeat for confirmation" does not say what is to be repeated.
        let repeats =
            self.kind == Kind::Password && words::names("confirm", &self.question) && !names_a_secret(&self.question);
        let implied = match self.kind {
            _ if repeats => "password passphrase",
            _ if self.takes_yes_or_no() => "confirm",
            Kind::Search => "search filter query",
            // What is asked in words such as "What is it called?" is a name or a title.
            _ if words::split(&self.question).iter().any(|word| word == "called") => "title",
            _ => "",
        };
        words::names(name, &format!("{} {implied}", self.question))
    }

    pub(crate) fn takes_yes_or_no(&self) -> bool {
        let said = words::split(&self.question);
        let is_closed = self.question.ends_with('?')
            && said.first().is_some_and(|first| {
                words::is_in("do does are is should shall would will can may continue proceed", first)
            });
        match self.kind {
            Kind::Confirm => true,
            Kind::Text if self.items.is_empty() => is_closed || said.iter().any(|word| word == "yes"),
            _ => self.item_for(true).is_some() && self.item_for(false).is_some(),
        }
    }

    /// Whether its items are reached with the arrow keys.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self.kind, Kind::Menu | Kind::Checklist | Kind::Search)
    }

    /// Many lists give no sign that they scroll, but none does with only a few items in view.
    pub(crate) fn may_scroll(&self) -> bool {
        self.is_list() && (self.has_more || self.items.len() >= 5)
    }

    pub(crate) fn highlighted(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.highlighted)
    }

    /// The items that `label` names most closely, and whether that is by their whole name.
    pub(crate) fn matching(&self, label: &str) -> (Vec<&Item>, bool) {
        let ranked: Vec<(u8, &Item)> =
            self.items.iter().filter_map(|item| Some((item.distance(label)?, item))).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min().unwrap_or(u8::MAX);
        (ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, item)| item).collect(), best < Item::PARTLY)
    }

    /// The one item that `label` names.
    pub(crate) fn item(&self, label: &str) -> Option<&Item> {
        match self.matching(label).0[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The item that answers yes, or no.
    pub(crate) fn item_for(&self, yes: bool) -> Option<&Item> {
        let names = if yes { ["yes", "y", "on", "true"] } else { ["no", "n", "off", "false"] };
        let starts_so =
            |item: &&Item| words::split(&item.label).first().is_some_and(|first| names.contains(&first.as_str()));
        let whole = names.iter().find_map(|name| self.item(name));
        whole.or_else(|| match self.items.iter().filter(starts_so).collect::<Vec<_>>()[..] {
            [only] if only.label.contains(',') => Some(only),
            _ => None,
        })
    }

    pub(crate) fn labels(&self) -> String {
        self.items.iter().map(|item| item.label.as_str()).collect::<Vec<_>>().join(", ")
    }
}

impl Item {
    const PARTLY: u8 = 3;

    /// A hint may look like part of the label until the item is highlighted.
    pub(super) fn goes_by(&self, label: &str) -> bool {
        self.label == label || self.text == label
    }

    /// How far `name` is from naming this item; `None` if it does not.
    fn distance(&self, name: &str) -> Option<u8> {
        let name = name.trim();
        let plain = |text: &str| {
            let text = text.trim_matches(|c: char| {
                c.is_whitespace() || "…:".contains(c) || (!c.is_ascii() && !c.is_alphanumeric())
            });
            text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
        };
        let (wanted, label) = (plain(name), plain(&self.label));
        let before = |separator: &&str| label.split_once(*separator).is_some_and(|(head, _)| head == wanted);
        let description = self.text.strip_prefix(&self.label).map(|rest| plain(rest.trim_start_matches([' ', '-'])));
        if self.label == name || self.text == name {
            Some(0)
        } else if wanted.is_empty() {
            None
        } else if label == wanted || plain(&self.text) == wanted {
            Some(1)
        } else if self.key.as_deref() == Some(name) {
            Some(2)
        } else if [" (", " [", " - ", " – ", " — ", ": "].iter().any(before) {
            Some(Self::PARTLY)
        } else {
            (description.as_ref() == Some(&wanted)).then_some(Self::PARTLY + 1)
        }
    }
}
