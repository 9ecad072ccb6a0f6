//! An item of a list, and how near a name comes to it.

use super::Look;
use super::highlight::{Feature, only};
use crate::plan::pattern;

#[derive(Clone, Debug, Default)]
pub struct Item {
    /// All of its name, without marks, number or hint.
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
    pub(in crate::plan) look: Look,
}

impl Item {
    pub(super) const PARTLY: u8 = 3;

    /// Whether `name` is its whole label, alone or with all of its hint. `[..]` stands for any text.
    pub fn is_named(&self, name: &str) -> bool {
        self.has_label(name) || pattern::matches(self.without_icons(name), &self.text)
    }

    pub(super) fn has_label(&self, name: &str) -> bool {
        pattern::matches(self.without_icons(name), &self.label)
    }

    /// A label starts after its icon, but an author may well write both.
    fn without_icons<'a>(&self, name: &'a str) -> &'a str {
        name.trim_start_matches(|c: char| c == ' ' || (!c.is_ascii() && self.look.has_mark(c)))
    }

    /// Whether both may be readings of one item, whose hint can come and go with the highlight.
    pub fn is_like(&self, other: &Self) -> bool {
        self.text == other.text || self.text == other.label || self.label == other.text
    }

    /// Either part of "A-1001 Desk lamp" or "de German" names it.
    fn code_and_name(&self) -> Option<[&str; 2]> {
        let (code, rest) = self.label.split_once(' ')?;
        let is_code =
            code.contains(char::is_numeric) || (code.len() <= 3 && !code.contains(char::is_uppercase) && code != "no");
        let is_tag = code.contains('-') && code.starts_with(char::is_alphabetic) && code.ends_with(char::is_numeric);
        (is_tag || (is_code && rest.starts_with(char::is_uppercase) && rest.contains(char::is_lowercase)))
            .then_some([code, rest])
    }

    /// How far `name` is from naming this item; `None` if it does not.
    pub(super) fn distance(&self, name: &str) -> Option<u8> {
        let name = name.trim();
        if name.len() > self.text.len().max(self.label.len()) + 4 {
            return None;
        }
        let plain = |text: &str| {
            let text = text.trim_matches(|c: char| {
                c.is_whitespace() || "…:".contains(c) || (!c.is_ascii() && !c.is_alphanumeric())
            });
            text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
        };
        let (wanted, label) = (plain(name), plain(&self.label));
        let before = |separator: &&str| label.split_once(*separator).is_some_and(|(head, _)| head == wanted);
        // A price, a time or a serial number.
        let is_detail = |rest: &str| {
            rest.strip_prefix([' ', '-'])
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_numeric() || "$€£¥".contains(c)))
                && wanted.ends_with(char::is_alphabetic)
        };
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
        } else if label.strip_prefix(&wanted).is_some_and(is_detail)
            || (wanted == "recommended" && self.text.to_lowercase().contains("(recommended)"))
            || self.code_and_name().is_some_and(|parts| parts.map(plain).contains(&wanted))
        {
            Some(Self::PARTLY + 1)
        } else {
            (description.as_ref() == Some(&wanted)).then_some(Self::PARTLY + 1)
        }
    }
}

impl Look {
    /// What `item`, which is one of `items`, has that no other has.
    pub(super) fn apart(item: &Item, items: &[Item]) -> Option<Self> {
        let is_own = |feature: &&Feature| items.iter().filter(|other| other.look.0.contains(feature)).count() == 1;
        Some(Self(item.look.0.iter().filter(is_own).cloned().collect())).filter(|look| !look.0.is_empty())
    }

    /// What one row had to itself, and another has now.
    pub(crate) fn that_moved(before: &[Item], after: &[Item]) -> Option<Self> {
        after.iter().find_map(|item| {
            let has_moved = |feature: &Feature| {
                only(before, |old| old.look.0.contains(feature)).is_some_and(|index| !before[index].is_like(item))
            };
            let mut look = Self::apart(item, after)?;
            look.0.retain(has_moved);
            (!look.0.is_empty()).then_some(look)
        })
    }
}
