//! The questions that nearly all docs answer, such as "what is it for?". Their words are seldom those of the answer,
//! so they go by the page's structure. `standard.txt` says how each is asked, and under which headings it is answered.

use std::sync::LazyLock;

use newb_core::base::text::composed;

use super::words::{Phrase, is_plain, is_stop_word, rows, stem, terms, words};
use crate::docs::markup::{Document, Part};
use crate::docs::sections::{
    Section, in_reading_order, is_for_maintainers, is_front_page, quick_start, rank_as_quick_start,
};

/// In a phrase, up to `MAX_SKIPPED` words of any kind.
const ANY: &str = "*";
const MAX_SKIPPED: usize = 3;

/// A heading with more words than this, beyond those of a phrase, is about something narrower.
const MAX_OTHER_WORDS: usize = 3;
const MAX_WORDS: usize = 100;

/// Fewer words are a caption or a row of links. A full stop counts as one.
const MIN_SENTENCE: usize = 4;

const WHAT_FOR: &str = "what it is for";
const PROBLEMS: &str = "what problems it solves";
const START: &str = "how to start";
const INSTALL: &str = "how to install it";

#[derive(Default)]
pub(super) struct StandardTopic {
    name: &'static str,
    asked_as: Vec<Phrase>,
    headings: Vec<Phrase>,
    statements: Vec<Phrase>,
    /// Whether a passage that only shares words with the question would be no answer.
    pub needs_a_section: bool,
}

/// Some parts of a page, one after another.
type Found<'a> = (&'a Document, &'a [Part]);

static TOPICS: LazyLock<Vec<StandardTopic>> = LazyLock::new(|| {
    let mut topics: Vec<StandardTopic> = Vec::new();
    for (key, value) in rows(include_str!("standard.txt")).filter_map(|row| row.split_once(": ")) {
        let phrases =
            value.split(',').map(|phrase| phrase.split('*').map(terms).collect::<Vec<_>>().join(&ANY.to_owned()));
        match (key, topics.last_mut()) {
            ("asked", Some(topic)) => topic.asked_as.extend(phrases),
            ("headings", Some(topic)) => topic.headings.extend(phrases),
            ("statements", Some(topic)) => topic.statements.extend(phrases),
            _ => topics.push(StandardTopic {
                name: value,
                needs_a_section: value != INSTALL,
                ..StandardTopic::default()
            }),
        }
    }
    topics
});

/// The topic that is all that the question asks about, if it has one.
pub(super) fn topic(question: &str, subject: &[String]) -> Option<&'static StandardTopic> {
    let question = composed(question);
    let words: Vec<&str> = words(&question).into_iter().take(MAX_WORDS).collect();
    let stems = impersonal(words.iter().map(|word| stem(word)).collect(), subject);
    TOPICS.iter().find(|topic| {
        let places: Vec<usize> = topic.asked_as.iter().filter_map(|phrase| find(phrase, &stems)).flatten().collect();
        let says_nothing_more =
            |at: usize| places.contains(&at) || is_stop_word(words[at]) || stems[at] == "it" || is_plain(&stems[at]);
        !places.is_empty() && (0..words.len()).all(says_nothing_more)
    })
}

/// With "it" for each word of the subject's name.
fn impersonal(terms: Vec<String>, subject: &[String]) -> Vec<String> {
    terms.into_iter().map(|term| if subject.contains(&term) { "it".to_owned() } else { term }).collect()
}

/// The places of the phrase's terms in `text`.
fn find(phrase: &[String], text: &[String]) -> Option<Vec<usize>> {
    (0..text.len()).find_map(|start| find_at(phrase, text, start))
}

fn find_at(phrase: &[String], text: &[String], at: usize) -> Option<Vec<usize>> {
    match phrase.split_first() {
        None => Some(Vec::new()),
        Some((term, rest)) if term == ANY => (0..=MAX_SKIPPED).find_map(|skipped| find_at(rest, text, at + skipped)),
        Some((term, rest)) if text.get(at) == Some(term) => Some([vec![at], find_at(rest, text, at + 1)?].concat()),
        Some(_) => None,
    }
}

fn pages<'a>(sections: &[Section<'a>]) -> Vec<&'a Document> {
    in_reading_order(sections.iter().filter(|section| section.level().is_none()).map(|section| section.document))
}

/// The terms of the name of what the docs describe: the front page's title up to its first space, or what it says to install.
pub(super) fn subject(sections: &[Section<'_>]) -> Vec<String> {
    let Some(front) = pages(sections).into_iter().next().filter(|page| is_front_page(&page.path)) else {
        return Vec::new();
    };
    let installed = || {
        let lines = front.parts.iter().filter_map(Part::code).flat_map(|block| &block.lines);
        lines
            .filter_map(|line| {
                line.text
                    .split_once(" install ")?
                    .1
                    .split_whitespace()
                    .find(|word| word.starts_with(char::is_alphabetic))
            })
            .next()
    };
    front.title().and_then(|title| title.title().split(' ').next()).or_else(installed).map(terms).unwrap_or_default()
}

impl StandardTopic {
    pub(super) fn find<'a>(&self, sections: &[Section<'a>]) -> Option<Found<'a>> {
        let (pages, subject) = (pages(sections), subject(sections));
        let front = *pages.first()?;
        match self.name {
            START => start(&pages),
            WHAT_FOR => introduction(front)
                .or_else(|| self.by_heading(&pages, &subject))
                .or_else(|| first_sentence(front, &front.parts)),
            PROBLEMS => self.by_heading(&pages, &subject).or_else(|| introduction(front)),
            _ => self.by_heading(&pages, &subject).or_else(|| self.by_statement(front)),
        }
    }

    /// Only a heading about the whole product counts. "Limitations" under a feature are those of the feature.
    fn by_heading<'a>(&self, pages: &[&'a Document], subject: &[String]) -> Option<Found<'a>> {
        let mut found = Vec::new();
        for (order, page) in pages.iter().enumerate().filter(|(_, page)| !is_for_maintainers(&page.path)) {
            let title = page.title();
            let is_general = order == 0 || is_front_page(&page.path);
            for section in title.into_iter().chain(page.main_sections().filter(|_| is_general)) {
                let heading = impersonal(
                    terms(section.title())
                        .into_iter()
                        .filter(|term| term.parse::<u8>().is_err())
                        .take(MAX_WORDS)
                        .collect(),
                    subject,
                );
                let others = |phrase: &Phrase| Some(heading.len() - find(phrase, &heading)?.len());
                // One word is a heading's subject only if it is nearly all of it.
                let most = |phrase: &Phrase| {
                    if phrase.len() > 1 {
                        MAX_OTHER_WORDS
                    } else {
                        1 + heading.iter().filter(|term| is_stop_word(term)).count()
                    }
                };
                let rank =
                    self.headings.iter().position(|phrase| others(phrase).is_some_and(|others| others <= most(phrase)));
                if let Some(rank) = rank.filter(|_| section.parts().iter().any(|part| part.heading().is_none())) {
                    found.push(((page.path.matches('/').count() > 1, rank, order), (*page, section.parts())));
                }
            }
        }
        found.into_iter().min_by_key(|(key, _)| *key).map(|(_, found)| found)
    }

    fn by_statement<'a>(&self, front: &'a Document) -> Option<Found<'a>> {
        let sections = [front.whole()].into_iter().chain(front.title()).chain(front.main_sections());
        let states = |part: &&Part| {
            let text = part.code().filter(|_| self.name == INSTALL).map(|block| block.text());
            let terms = terms(text.as_deref().or(part.prose()).unwrap_or_default());
            self.statements.iter().any(|phrase| find(phrase, &terms).is_some())
        };
        sections.flat_map(Section::own_parts).find(states).map(|part| (front, std::slice::from_ref(part)))
    }
}

/// The quick start, even if its commands are only inline code, or else an example in the introduction.
fn start<'a>(pages: &[&'a Document]) -> Option<Found<'a>> {
    let Some(section) = quick_start(pages.iter().copied()) else {
        let is_example = |part: &Part| part.code().is_some_and(|block| !block.text().contains(" install "));
        let has_a_command =
            |section: &Section<'_>| section.parts().iter().filter_map(Part::prose).any(|text| text.contains('`'));
        let in_prose = pages[0]
            .main_sections()
            .filter(has_a_command)
            .find(|section| rank_as_quick_start(section.title()).is_some());
        let in_prose = in_prose.map(|section| (section.document, section.parts()));
        return in_prose.or_else(|| introduction(pages[0]).filter(|(_, parts)| parts.iter().any(is_example)));
    };
    let parts = section.parts();
    // A long lead-in would leave no room for the example.
    let code = parts.iter().position(|part| part.code().is_some())?;
    let is_far = section.document.bytes(parts[0].span.start..parts[code].span.end).len() > 1500;
    Some((section.document, &parts[if is_far { code.saturating_sub(1) } else { 0 }..]))
}

/// What stands under the page's title, or else above its first heading, from the first sentence on.
fn introduction(page: &Document) -> Option<Found<'_>> {
    let title = page.title().filter(|title| title.own_parts().len() > 1);
    // After a title in front matter, the page may give it again.
    let again = page
        .sections()
        .nth(1)
        .filter(|second| second.level() == Some(1) && page.title().and_then(Section::level) == Some(0));
    title.or(again).into_iter().chain([page.whole()]).find_map(|section| {
        let (parts, found) = (section.own_parts(), first_sentence(page, section.own_parts())?);
        Some(if found.1.len() + 1 == parts.len() && parts[0].heading().is_some() { (page, parts) } else { found })
    })
}

/// From the first sentence to the next heading.
fn first_sentence<'a>(page: &'a Document, parts: &'a [Part]) -> Option<Found<'a>> {
    let is_sentence = |part: &Part| {
        let markup = page.text()[page.bytes(part.span.clone())].trim();
        let is_links = markup.starts_with(['[', '|']) && markup.ends_with([')', ']', '|']) || markup.starts_with("<a ");
        !is_links
            && part.prose().is_some_and(|text| words(text).len() + usize::from(text.ends_with('.')) >= MIN_SENTENCE)
    };
    let rest = &parts[parts.iter().position(is_sentence)?..];
    Some((page, rest.split(|part| part.heading().is_some()).next()?))
}
