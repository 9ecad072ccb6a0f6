//! Checks on where text stands on the screen.

use super::Finding::{self, Fails, Holds, Unclear};
use super::{Scene, holds_or};
use crate::plan::{Position, Source, Trait, statement, text, words};

fn indent(line: &str) -> usize {
    line.chars().take_while(|c| !c.is_alphanumeric()).count()
}

fn judge_section(section: &str, wanted: &str, heading: &str) -> Finding {
    match (text::shows(section, wanted), text::might_show(section, wanted)) {
        (true, _) => Holds,
        (false, true) => Unclear(format!("\"{wanted}\" is under \"{heading}\" only in part.")),
        (false, false) => Fails(format!("\"{wanted}\" is not under \"{heading}\".")),
    }
}

impl Scene {
    pub(super) fn under(&self, heading: &str, wanted: &str) -> Finding {
        if let Some(panel) = self.panel(heading) {
            return judge_section(&panel, wanted, heading);
        }
        let prompt = self.prompt();
        if !prompt.items.is_empty() && prompt.is_about(heading) {
            return self.item(wanted, Trait::Listed);
        }
        let lines: Vec<&str> = self.screen.lines().collect();
        // A heading is short or ends in a colon; prose that mentions its words is not one.
        let head_of = |line: &str| line.split_once([':', '?', '=']).map_or(line, |(head, _)| head).to_owned();
        let denies = |text: &str| words::split(text).iter().any(|word| words::is_in("no not", word));
        let is_heading = |line: &&str| {
            words::names(heading, &head_of(line))
                && denies(heading) == denies(&head_of(line))
                && words::meaningful(&head_of(line)).len() <= words::meaningful(heading).len() + 2
        };
        let Some(at) = lines.iter().rposition(is_heading) else {
            return Unclear(format!("There is no heading \"{heading}\" on the screen."));
        };
        // With no colon and words of its own, it is a row of a table and not a heading.
        let is_row =
            head_of(lines[at]) == lines[at] && words::meaningful(lines[at]).len() > words::meaningful(heading).len();
        let is_row = is_row && lines.get(at + 1).is_none_or(|next| indent(next) <= indent(lines[at]));
        let beside = if is_row { lines[at] } else { &lines[at][head_of(lines[at]).len()..] };
        let is_labelled = |line: &str| line.contains(": ") || line.trim_end().ends_with([':', '?']);
        let belongs = |line: &&&str| {
            let is_sibling =
                indent(line) <= indent(lines[at]) && (is_labelled(line) || beside.contains(char::is_alphanumeric));
            // A form lines up its colons, so a shorter label is indented further.
            let is_next_field = beside.contains(char::is_alphanumeric) && is_labelled(line);
            !line.trim().is_empty() && !is_sibling && !is_next_field
        };
        let below: Vec<&str> = lines[at + 1..]
            .iter()
            .skip_while(|line| !line.contains(char::is_alphanumeric))
            .take_while(belongs)
            .copied()
            .collect();
        // Once indented lines end, so does what is under the heading.
        let is_indented = below.first().is_some_and(|first| indent(first) > indent(lines[at]));
        let below = below.into_iter().take_while(|line| !is_indented || indent(line) > indent(lines[at]));
        let section = std::iter::once(beside).chain(below).collect::<Vec<_>>().join("\n");
        judge_section(&section, wanted, lines[at].trim())
    }

    /// The text inside the frame that has this title.
    fn panel(&self, title: &str) -> Option<String> {
        let rows = self.screen.rows();
        rows.iter().enumerate().find_map(|(top, row)| {
            let corners = |set: &'static str| {
                (0..row.width()).filter(move |&column| row.cell(column).text.contains(|c| set.contains(c)))
            };
            let (left, right) = corners("┌╭╔┏")
                .zip(corners("┐╮╗┓"))
                .find(|&(left, right)| words::names(title, row.slice(left..right)))?;
            let inside = rows[top + 1..].iter().take_while(|row| !row.cell(left).text.contains(['└', '╰', '╚', '┗']));
            Some(inside.map(|row| row.slice(left + 1..right)).collect::<Vec<_>>().join("\n"))
        })
    }

    pub(super) fn beside(&self, label: &str, wanted: &str) -> Finding {
        let rows: Vec<&str> = match self.prompt().item(label) {
            Some(item) if !self.prompt().is_sideways => {
                vec![item.text.strip_prefix(label.split(" (").next().unwrap_or(label)).unwrap_or(&item.text)]
            }
            _ => self.screen.lines().filter(|line| text::shows(line, label)).collect(),
        };
        holds_or(rows.iter().any(|row| statement::states(row, wanted)), || {
            format!("\"{wanted}\" is not beside \"{label}\".")
        })
    }

    pub(super) fn field(&self, key: &str, wanted: &str) -> Finding {
        let has_key = |line: &&str| {
            line.split_once(':')
                .is_some_and(|(head, value)| words::split(head) == [key] && value.contains(char::is_alphanumeric))
        };
        let line = self.screen.lines().rfind(has_key);
        holds_or(line.is_none_or(|line| statement::states(line, wanted) || text::shows(line, wanted)), || {
            format!("The line is \"{}\".", line.unwrap_or_default().trim())
        })
    }

    pub(super) fn line(&self, at: Position, wanted: &str, starts: bool, ends: bool) -> Finding {
        let mut lines = self.screen.lines().map(str::trim).filter(|line| !line.is_empty());
        let line = match at {
            Position::FromStart(place) => lines.nth(place.saturating_sub(1)),
            Position::FromEnd(place) => lines.nth_back(place.saturating_sub(1)),
        };
        let line = line.unwrap_or_default();
        let fits = |offset: usize| {
            (!starts || !line[..offset].contains(char::is_alphanumeric))
                && (!ends || offset + wanted.len() == line.len())
        };
        holds_or(text::word_places(line, wanted).any(fits), || format!("That line is \"{line}\"."))
    }

    pub(super) fn order(&self, first: &str, second: &str) -> Finding {
        let out_of_order = || format!("\"{second}\" comes before \"{first}\".");
        if let Some((first, second)) = self.prompt().item(first).zip(self.prompt().item(second)) {
            let index = |place| self.prompt().items.iter().position(|item| item.place == place);
            return holds_or(index(first.place) < index(second.place), out_of_order);
        }
        // What was typed is not in the order of the output, unless it is nowhere else.
        let output = self.page().lines_of(Source::Output).join("\n");
        let screen = text::flatten(if text::shows(&output, first) && text::shows(&output, second) {
            &output
        } else {
            &self.screen
        });
        let places = |wanted: &str| match text::word_places(&screen, &text::flatten(wanted)).collect::<Vec<_>>() {
            places if places.is_empty() => {
                text::word_places(&screen.to_ascii_lowercase(), &text::flatten(wanted).to_ascii_lowercase()).collect()
            }
            places => places,
        };
        let (firsts, seconds) = (places(first), places(second));
        match (firsts.first().zip(firsts.last()), seconds.first().zip(seconds.last())) {
            (None, _) => Unclear(format!("\"{first}\" is not on the screen.")),
            (_, None) => Unclear(format!("\"{second}\" is not on the screen.")),
            (Some((a, b)), Some((c, d))) if (a < c) != (b < d) => {
                Unclear("They are on the screen in both orders.".to_owned())
            }
            (Some((a, _)), Some((c, _))) => holds_or(a < c, out_of_order),
        }
    }
}
