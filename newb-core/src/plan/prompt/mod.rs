//! The question that a program is asking, read off its screen. It goes by layout (what lines up,
//! and which one of several stands out), so that it holds for libraries that it has never met.

mod form;
mod glyph;
mod highlight;
mod item;
mod line;
mod list;
mod movement;
mod numbered;
mod question;
mod read;
mod rows;
mod sideways;
mod widget;

pub use glyph::is_red;
pub use highlight::Look;
pub use item::Item;

use crate::cassette::mask::guess;
use crate::terminal::Console;

/// How the terminal driver hands input to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputMode {
    Lines,
    HiddenLine,
    Keys,
}

impl InputMode {
    pub fn of(console: &Console) -> Self {
        match (console.reads_lines(), console.reads_hidden_line()) {
            (false, _) => Self::Keys,
            (true, false) => Self::Lines,
            (true, true) => Self::HiddenLine,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PromptKind {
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
pub struct Prompt {
    pub kind: PromptKind,
    /// Without its marks, hints and answer. Empty if there is none.
    pub question: String,
    /// The question is marked or punctuated as one, and is not merely the last text.
    pub is_certain: bool,
    /// The title of its dialog, or the header of its search.
    pub title: String,
    /// Other text above it, which may say what it is about.
    pub setting: String,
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
    /// The labels of its form's fields, of which the question is the one in focus.
    pub fields: Vec<String>,
    /// The items of its form's other lists.
    pub other_items: Vec<Item>,
    /// Tab moves from one control of its form to the next, and Enter acts on that control alone.
    pub has_widgets: bool,
    pub is_sideways: bool,
    /// The list starts at the bottom.
    pub grows_upward: bool,
    /// There is a sign that some items are out of view.
    pub has_more: bool,
    /// The highlight was told by colour alone, or not at all.
    pub highlight_is_faint: bool,
}

/// A question that opens with one of these takes yes or no.
const CLOSED_OPENINGS: &str =
    "do does are is should shall would will can may continue proceed really remove delete overwrite replace descend";

pub fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "y" | "yes" | "true" => Some(true),
        "n" | "no" | "false" => Some(false),
        _ => None,
    }
}

/// Lower-case words, without punctuation.
fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(crate) fn names_a_secret(question: &str) -> bool {
    guess::credential_in(question).is_some()
}

impl Prompt {
    /// It asks for a command, and will again whatever comes of it.
    pub fn is_shell(&self) -> bool {
        let asking = self.text.strip_suffix(&self.value).unwrap_or(&self.text).trim_end();
        !self.is_list() && (asking.ends_with(['>', '$', '#', '%']) || self.question.is_empty())
    }

    pub fn takes_yes_or_no(&self) -> bool {
        // "rm: remove a.txt?" begins with the program's name.
        let said = words_of(self.question.split_once(": ").map_or(&self.question, |(_, rest)| rest));
        let is_closed = self.question.ends_with('?')
            && said.first().is_some_and(|first| is_in(CLOSED_OPENINGS, first))
            && !said.iter().any(|word| {
                is_in("what which who where when how or as to", word)
                    && !is_in("do does are is should shall would will can may continue proceed", &said[0])
            });
        match self.kind {
            PromptKind::Confirm => true,
            PromptKind::Text if self.items.is_empty() => is_closed || said.iter().any(|word| word == "yes"),
            _ => self.item_for(true).is_some() && self.item_for(false).is_some(),
        }
    }

    /// Whether its items are reached with the arrow keys.
    pub fn is_list(&self) -> bool {
        matches!(self.kind, PromptKind::Menu | PromptKind::Checklist | PromptKind::Search)
    }

    pub fn highlighted(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.highlighted)
    }

    /// The items that an exact step means by `name`: see `Item::is_named`. Where no label is a
    /// number, an item's number or letter names it too.
    pub fn labelled(&self, name: &str) -> Vec<&Item> {
        let keys_are_names = !self.items.iter().any(|item| item.label.starts_with(|c: char| c.is_ascii_digit()));
        let ways: [&dyn Fn(&&Item) -> bool; 4] =
            [&|item| item.text == name, &|item| item.has_label(name), &|item| item.is_named(name), &|item| {
                keys_are_names && item.key.as_deref() == Some(name)
            }];
        ways.iter()
            .map(|way| self.items.iter().filter(way).collect::<Vec<_>>())
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// The items that `label` names most closely, and whether that is by their whole name.
    pub fn matching(&self, label: &str) -> (Vec<&Item>, bool) {
        let ranked: Vec<(u8, &Item)> =
            self.items.iter().filter_map(|item| Some((item.distance(label)?, item))).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min().unwrap_or(u8::MAX);
        (ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, item)| item).collect(), best < Item::PARTLY)
    }

    /// The one item that `label` names.
    pub fn item(&self, label: &str) -> Option<&Item> {
        match self.matching(label).0[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The item that answers yes, or no.
    pub fn item_for(&self, yes: bool) -> Option<&Item> {
        let names = if yes { ["yes", "y", "on", "true"] } else { ["no", "n", "off", "false"] };
        let starts_so =
            |item: &&Item| words_of(&item.label).first().is_some_and(|first| names.contains(&first.as_str()));
        let whole = names.iter().find_map(|name| self.item(name));
        whole.or_else(|| match self.items.iter().filter(starts_so).collect::<Vec<_>>()[..] {
            [only] if only.label.contains(',') => Some(only),
            _ => None,
        })
    }

    pub fn labels(&self) -> String {
        self.items.iter().map(|item| item.label.as_str()).collect::<Vec<_>>().join(", ")
    }
}
