//! Claims about where lines stand: the first and the last, their order, a table's rows, a diff.

use newb_core::plan::text::{self, Matching};
use newb_core::plan::{Check, Evidence, TextCheck, pattern};

use super::finding::{Doubt, Finding, Reader, UNREAD, all, is_false, require};
use super::texts::{is_plain_name, places};
use crate::english::layout;
use crate::english::lexicon::root;
use crate::english::names::{self, Position};
use crate::english::pattern::Captures;
use crate::english::token::{Token, words, written};

const WHOLE_WORDS: Matching = Matching { whole_words: true, any_case: false };

impl Reader<'_> {
    pub(super) fn line(&self, slots: &Captures<'_>) -> Finding {
        let wanted = self.spelt_out(slots.slot("texts")).filter(|_| !slots.has("not")).ok_or(UNREAD)?;
        let edge = [("opening", Position::FromStart(1)), ("closing", Position::FromEnd(1))]
            .into_iter()
            .find(|(note, _)| slots.has(note));
        let lines = self.scene.lines();
        let mut filled = (0..lines.len()).filter(|at| !pattern::plain(&lines[*at].text).is_empty());
        let (at, evidence) = match edge.map(|(_, at)| at).or(names::position(slots.slot("nth"))).ok_or(UNREAD)? {
            Position::FromStart(place) => filled
                .nth(place.saturating_sub(1))
                .map(|at| (at, Evidence { is_from_top: true, ..Evidence::block(0..at + 1) })),
            Position::FromEnd(place) => {
                filled.nth_back(place.saturating_sub(1)).map(|at| (at, Evidence::block(at..lines.len())))
            }
        }
        .ok_or_else(|| is_false("There is no such line.", Check::words(&wanted)))?;
        let line = lines[at].text.trim();
        let is_blank = |text: &str| !text.contains(char::is_alphanumeric);
        let fits = |place: &std::ops::Range<usize>| {
            (!slots.has("start") || is_blank(&line[..place.start]))
                && (!slots.has("end") || is_blank(&line[place.end..]))
        };
        let fails = || is_false(format!("That line is \"{line}\"."), Check::LastLine(pattern::escape(&wanted)));
        text::places(line, &wanted, WHOLE_WORDS).iter().any(fits).then_some(evidence).ok_or_else(fails)
    }

    pub(super) fn order(&self, slots: &Captures<'_>) -> Finding {
        let ends =
            if slots.has("reversed") { ["second", "first"] } else { ["first", "second"] }.map(|slot| slots.slot(slot));
        let about = self.about(slots)?;
        if let [Some(first), Some(second)] = ends.map(|words| names::item(words, &self.scene.prompt)) {
            let (list, items) = (self.whole_list()?, &self.scene.prompt.items);
            let [first, second] =
                [first, second].map(|item| items.iter().position(|other| std::ptr::eq(other, item)).unwrap_or(0));
            let is_so = if slots.has("next") { first + 1 == second } else { first < second };
            return if is_so != slots.has("not") { Ok(about.and(list)) } else { Err(self.the_list_differs()) };
        }
        let name = |words: &[Token]| {
            let words = &words[usize::from(words.len() > 1 && words[0].is_in("the"))..];
            let words = &words[..words.len() - usize::from(words.len() > 1 && words[words.len() - 1].is("labelled"))];
            let name = self.spelt_out(words).or_else(|| is_plain_name(words).then(|| written(words)))?;
            // A sentence's first word has a capital that the screen need not have.
            let is_as_written = words[0].is_quoted || text::shows(&self.scene.view, &name);
            Some(if is_as_written { name } else { name.replacen(&words[0].text, &words[0].word, 1) })
        };
        let [Some(first), Some(second)] = ends.map(name) else { return Err(UNREAD) };
        require(!slots.has("not") && !slots.has("next"))?;
        // What was typed is not in the order of the output, unless it is nowhere else.
        let mut regions = [true, false].into_iter().map(|is_output| self.everywhere(is_output));
        let region = regions
            .find(|region| [&first, &second].iter().all(|text| !places(region, text).is_empty()))
            .ok_or(UNREAD)?;
        let joined = region.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
        let [firsts, seconds] =
            [&first, &second].map(|text| text::places(&joined, text, Matching { any_case: true, ..WHOLE_WORDS }));
        let lines = [&first, &second].map(|text| places(&region, text).concat()).concat();
        match [(firsts.first(), seconds.first()), (firsts.last(), seconds.last())]
            .map(|(a, b)| a.map(|a| a.start) < b.map(|b| b.start))
        {
            [true, true] => {
                Ok(about.and(Evidence::block(*lines.iter().min().unwrap_or(&0)..lines.iter().max().unwrap_or(&0) + 1)))
            }
            [false, false] => Err(is_false(
                format!("\"{second}\" comes before \"{first}\"."),
                Check::See(TextCheck::new(second).whole_words().after(first)),
            )),
            _ => Err(Doubt::Unclear("They are on the screen in both orders.".to_owned())),
        }
    }

    /// "There are three tickets", of a table that says that its rows are tickets.
    pub(super) fn rows(&self, slots: &Captures<'_>) -> Finding {
        let table =
            layout::tables(self.scene.lines()).pop().filter(|_| self.scene.prompt.items.is_empty()).ok_or(UNREAD)?;
        let own: Vec<String> =
            table.header.iter().chain([&table.title]).flat_map(|text| words(text)).map(|word| root(&word)).collect();
        let is_kind = |token: &Token| token.is_in("row rows entry entries") || own.contains(&root(&token.word));
        // A total is no row, but nothing shows whether its author counts it as one.
        let has_total = table.rows.iter().flat_map(|row| &row.1).any(|cell| cell.to_lowercase().starts_with("total"));
        require(!slots.has("not") && !slots.has("name") && !has_total && slots.slot("noun").iter().all(is_kind))?;
        match table.rows.last().filter(|_| names::count(slots.slot("count")) == Some(table.rows.len())) {
            Some((last, _)) => {
                Ok(Evidence::block(table.start.saturating_sub(usize::from(table.header.is_empty()))..last + 3))
            }
            None => Err(Doubt::Unclear(format!("The table has {} rows.", table.rows.len()))),
        }
    }

    /// "The hunk changes retries from 3 to 5"
    pub(super) fn diff(&self, slots: &Captures<'_>) -> Finding {
        let name = written(slots.slot("texts"));
        let line = |sign: char, value: Option<&[Token]>| {
            let ends_so = |text: &str| value.is_none_or(|value| words(text).last() == words(&written(value)).last());
            let is_it = |text: &str| {
                text.strip_prefix(sign)
                    .is_some_and(|text| text::shows(text, name.trim_end_matches('.')) && ends_so(text))
            };
            let missing =
                || is_false(format!("No line that starts with {sign} says that of \"{name}\"."), None).supposed();
            self.scene
                .lines()
                .iter()
                .rposition(|line| is_it(&line.text))
                .map(|at| Evidence::lines([at]))
                .ok_or_else(missing)
        };
        require(!slots.has("not"))?;
        match slots.get("value") {
            Some(value) => all([line('-', slots.get("old")), line('+', Some(value))]),
            None => line(if slots.has("plus") { '+' } else { '-' }, None),
        }
    }
}
