//! Checks on the items of the question that is being asked. An answered list that is still on the
//! screen counts for nothing, and nothing is concluded about items that are out of view.

use super::Finding::{self, Fails, Unclear};
use super::{Scene, holds_or};
use crate::plan::{Bound, Check, Item, Kind, Position, Prompt, Trait, text};

const OUT_OF_VIEW: &str = "Some of the list is out of view, so that cannot be told.";

fn has(item: &Item, wanted: Trait) -> Option<bool> {
    match wanted {
        Trait::Listed => Some(true),
        Trait::Available => Some(!item.disabled),
        Trait::Disabled => Some(item.disabled),
        Trait::Highlighted => Some(item.highlighted),
        Trait::Ticked => item.ticked,
        Trait::Unticked => item.ticked.map(|ticked| !ticked),
    }
}

fn listing(items: &[&Item], which: Trait) -> String {
    match items {
        [] => format!("No item is {which}."),
        _ => format!(
            "The {which} items are: {}.",
            items.iter().map(|item| item.label.as_str()).collect::<Vec<_>>().join(", ")
        ),
    }
}

impl Scene {
    /// The items with a trait, or why they cannot be told.
    fn items_that_are(&self, wanted: Trait) -> Result<Vec<&Item>, Finding> {
        let prompt = self.prompt();
        let was_list = || {
            self.answered().last().is_some_and(|last| {
                last.prompt.is_list() && last.prompt.question == prompt.question && !prompt.value.is_empty()
            })
        };
        if prompt.items.is_empty() && (prompt.kind == Kind::Search || was_list()) && wanted == Trait::Listed {
            return Ok(Vec::new());
        }
        if prompt.items.is_empty() {
            return Err(Unclear("No menu or list is waiting for an answer.".to_owned()));
        }
        let can_tell = if wanted == Trait::Highlighted {
            prompt.is_list()
        } else {
            prompt.items.iter().any(|item| has(item, wanted).is_some())
        };
        if !can_tell {
            return Err(Unclear(format!("This list does not show whether an item is {wanted}.")));
        }
        Ok(prompt.items.iter().filter(|item| has(item, wanted) == Some(true)).collect())
    }

    pub(super) fn item(&self, label: &str, wanted: Trait) -> Finding {
        let prompt = self.prompt();
        let is_presence = matches!(wanted, Trait::Listed | Trait::Available);
        if is_presence && prompt.buttons.iter().any(|button| button.label.eq_ignore_ascii_case(label)) {
            return Finding::Holds;
        }
        let those = match self.items_that_are(wanted) {
            Ok(those) => those,
            Err(finding) => return finding,
        };
        let (named, offered) =
            (prompt.matching(label).0, || format!("The list has no \"{label}\". It offers: {}.", prompt.labels()));
        let is_alike = |item: &Item| {
            text::might_show(&item.text, label) || text::has_word(&label.to_lowercase(), &item.label.to_lowercase())
        };
        match named[..] {
            [] if !is_presence || prompt.items.iter().any(is_alike) => Unclear(offered()),
            [] if prompt.has_more => Unclear(format!("{} {OUT_OF_VIEW}", offered())),
            [] => Fails(offered()),
            [_, _, ..] if !is_presence => Unclear(format!("Several items are called \"{label}\".")),
            _ => holds_or(named.iter().any(|item| has(item, wanted) == Some(true)), || {
                format!("\"{label}\" is not {wanted}. {}", listing(&those, wanted))
            }),
        }
    }

    pub(super) fn only(&self, labels: &[String], wanted: Trait) -> Finding {
        let each = labels.iter().map(|label| Check::Item { label: label.clone(), is: wanted });
        let mut places: Vec<_> = labels.iter().map(|label| self.prompt().item(label).map(|item| item.place)).collect();
        places.sort_unstable();
        places.dedup();
        self.evaluate(&Check::All(
            each.chain([Check::Count { of: wanted, is: Bound::Exactly, number: places.len() }]).collect(),
        ))
    }

    pub(super) fn count(&self, wanted: Trait, bound: Bound, number: usize) -> Finding {
        let those = match self.items_that_are(wanted) {
            Ok(those) => those,
            Err(finding) => return finding,
        };
        let holds = match bound {
            Bound::Exactly => those.len() == number,
            Bound::AtLeast => those.len() >= number,
            Bound::AtMost => those.len() <= number,
        };
        let is_certain = wanted == Trait::Highlighted || those.len() > number || (bound == Bound::AtLeast && holds);
        if self.prompt().has_more && !is_certain {
            Unclear(OUT_OF_VIEW.to_owned())
        } else {
            holds_or(holds, || listing(&those, wanted))
        }
    }

    pub(super) fn position(&self, label: &str, position: Position) -> Finding {
        let prompt = self.prompt();
        match (prompt.item(label), prompt.item_at(position)) {
            (None, _) => self.item(label, Trait::Highlighted),
            _ if prompt.has_more && matches!(position, Position::FromEnd(_)) => Unclear(OUT_OF_VIEW.to_owned()),
            (Some(item), there) => holds_or(there.is_some_and(|there| there.place == item.place), || {
                format!("The list is: {}.", prompt.labels())
            }),
        }
    }
}

impl Prompt {
    /// Counted from where the list starts. Where items have numbers, those count.
    pub(crate) fn item_at(&self, position: Position) -> Option<&Item> {
        let number = |item: &Item| item.key.as_ref()?.parse::<usize>().ok();
        match (position, self.grows_upward) {
            (Position::FromStart(place), _) if self.items.first().and_then(number) == Some(1) => {
                self.items.iter().find(|item| number(item) == Some(place))
            }
            (Position::FromStart(place), false) | (Position::FromEnd(place), true) => {
                self.items.get(place.checked_sub(1)?)
            }
            (Position::FromStart(place) | Position::FromEnd(place), _) => {
                self.items.iter().rev().nth(place.checked_sub(1)?)
            }
        }
    }
}
