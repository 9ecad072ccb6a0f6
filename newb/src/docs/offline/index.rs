//! The docs as one row of terms, with the piece and the section that each place in the row belongs to.
//! Built once for a set of docs, in time that grows with their size and no faster.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use newb_core::base::text::composed;

use super::piece::{Page, Piece, Role};
use super::words::{is_stop_word, stem, terms, visible, words};
use crate::docs::section::{is_title, stretches};
use crate::docs::{Docs, outline};

/// The pages that a newcomer opens first, best first.
const FRONT_PAGES: [&str; 9] =
    ["readme", "index", "skill", "overview", "introduction", "intro", "about", "home", "_index"];

/// Headings and pages that mention everything and explain nothing.
const ASIDES: [&str; 11] = [
    "contents",
    "table of contents",
    "toc",
    "changelog",
    "change log",
    "changes",
    "history",
    "release history",
    "release notes",
    "news",
    "sponsors",
];

/// Headings of what is not about using the software, or only names what is explained elsewhere.
const ABOUT_THE_PROJECT: [&str; 13] = [
    "acknowledgements",
    "contributing",
    "contribution",
    "credits",
    "development",
    "features",
    "highlights",
    "licence",
    "license",
    "links",
    "related",
    "releasing",
    "why",
];

/// In a phrase, up to `MAX_SKIPPED` words of any kind.
pub(super) const ANY: &str = "*";
pub(super) const MAX_SKIPPED: usize = 4;

/// A piece, as the index knows it.
pub(super) struct Entry {
    pub piece: Piece,
    pub part: usize,
    /// In terms.
    pub length: usize,
}

/// What stands between one heading and the next.
pub(super) struct Part {
    pub page: usize,
    pub entries: Range<usize>,
    pub headings: Vec<String>,
    /// The terms of its own heading, and how many of them are more than grammar.
    pub heading: Vec<String>,
    pub heading_length: usize,
    pub parent: Option<usize>,
    /// Whether it is the title of its page, or the text before that. What stands under a title is not one subject.
    pub is_title: bool,
    pub on_front_page: bool,
    pub is_aside: bool,
    pub is_about_the_project: bool,
    pub has_code: bool,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(super) pages: Vec<Page>,
    pub(super) parts: Vec<Part>,
    pub(super) entries: Vec<Entry>,
    /// The entry that starts to say what the subject of the docs is.
    pub(super) introduction: Option<usize>,
    /// The terms of the subject's name, which a question may use for "it".
    pub(super) subject: HashSet<String>,
    /// For each term, the pages that have it in their path, or in the title of their front matter.
    pub(super) paths: HashMap<String, Vec<usize>>,
    numbers: HashMap<String, usize>,
    /// For each term's number, its places in the row, in order.
    places: Vec<Vec<usize>>,
    /// For each place, the number of its term and its entry.
    row: Vec<(usize, usize)>,
}

impl Index {
    pub(crate) fn new(docs: &Docs) -> Self {
        let front_page = docs.pages().map(|(path, _)| path).min_by_key(|path| front_rank(path));
        let (mut index, mut spellings) = (Self::default(), HashMap::new());
        docs.pages().for_each(|(path, text)| index.add_page(path, text, Some(path) == front_page, &mut spellings));
        index.introduction = index.find_introduction();
        if front_page.is_some_and(|path| !front_rank(path).0) {
            index.subject = index.find_subject().into_iter().collect();
        }
        index
    }

    /// `spellings` has the number of each word as written, which saves stemming it again.
    fn add_page(&mut self, path: &str, text: &str, on_front_page: bool, spellings: &mut HashMap<String, usize>) {
        let outline = outline(path, text);
        let page = Page::new(path, text, &outline);
        let all = stretches(&outline, page.line_count());
        let mut trail: Vec<usize> = Vec::new();
        for (number, stretch) in all.iter().enumerate() {
            let first_entry = self.entries.len();
            let heading = stretch.headings.last().map_or("", String::as_str);
            let mut pieces = page.pieces(stretch).into_iter().peekable();
            // A title in front matter has no line of its own, so it counts towards what follows.
            let mut unwritten = pieces.peek().is_some_and(|first| first.role != Role::Heading).then_some(heading);
            for piece in pieces {
                let start = self.row.len();
                let text = &page.text[piece.bytes.clone()];
                for line in unwritten.take().into_iter().chain(text.lines()) {
                    words(&composed(&visible(line))).into_iter().for_each(|word| self.add_word(word, spellings));
                }
                self.entries.push(Entry { piece, part: self.parts.len(), length: self.row.len() - start });
            }
            trail.truncate(stretch.headings.len().saturating_sub(1));
            let names = stretch.headings.iter().map(|heading| heading.to_lowercase()).chain([page_name(path)]);
            let is_code =
                |entry: &Entry| entry.piece.role == Role::Code || page.text[entry.piece.bytes.clone()].contains('`');
            self.parts.push(Part {
                page: self.pages.len(),
                entries: first_entry..self.entries.len(),
                headings: stretch.headings.clone(),
                heading: terms(heading),
                heading_length: words(&composed(heading)).into_iter().filter(|word| !is_stop_word(word)).count(),
                parent: trail.last().copied(),
                is_title: is_title(&all, number),
                on_front_page,
                is_aside: names.clone().any(|name| ASIDES.contains(&name.as_str()) || is_a_release(&name)),
                is_about_the_project: names.clone().any(|name| ABOUT_THE_PROJECT.contains(&name.trim_end_matches('?'))),
                has_code: self.entries[first_entry..].iter().any(is_code),
            });
            trail.push(self.parts.len() - 1);
        }
        let name = path.rsplit_once('.').map_or(path, |(name, _)| name);
        let name = (!FRONT_PAGES.contains(&page_name(path).as_str())).then_some(name);
        let title = outline.headings.first().filter(|heading| heading.level == 0).map(|heading| heading.title.as_str());
        for term in name.into_iter().chain(title).flat_map(terms) {
            self.paths.entry(term).or_default().push(self.pages.len());
        }
        self.pages.push(page);
    }

    fn add_word(&mut self, word: &str, spellings: &mut HashMap<String, usize>) {
        let number = spellings.get(word).copied().unwrap_or_else(|| {
            let number = *self.numbers.entry(stem(word)).or_insert(self.places.len());
            self.places.resize_with(self.numbers.len(), Vec::new);
            spellings.insert(word.to_owned(), number);
            number
        });
        self.places[number].push(self.row.len());
        self.row.push((number, self.entries.len()));
    }

    fn find_introduction(&self) -> Option<usize> {
        let part = |number: usize| &self.parts[self.entries[number].part];
        let front = || {
            let body = (0..self.entries.len()).filter(|&number| self.entries[number].piece.role != Role::Heading);
            body.filter(|&number| part(number).on_front_page && !part(number).is_aside)
        };
        let prose = || front().filter(|&number| has_a_sentence(self.text(number)));
        // What stands above a title is often a banner or an advertisement.
        let under_title = prose().find(|&number| part(number).is_title && !part(number).headings.is_empty());
        under_title.or_else(|| prose().next()).or_else(|| front().next())
    }

    /// The word of the title that is in brackets, as in "Fast Node Manager (fnm)", or else its first.
    /// With no title, it is what the docs say to install.
    fn find_subject(&self) -> Vec<String> {
        if !self.parts.iter().any(|part| part.on_front_page && part.is_title && !part.headings.is_empty()) {
            return self.installed().map(terms).unwrap_or_default();
        }
        let title = self.introduction.and_then(|entry| self.parts[self.entries[entry].part].headings.first());
        let in_brackets = title.and_then(|title| title.split_once('(')?.1.strip_suffix(')')).map(str::trim);
        let short_name = in_brackets.filter(|name| name.is_ascii() && !name.contains(' '));
        short_name.or_else(|| title?.split_whitespace().next()).map(terms).unwrap_or_default()
    }

    /// The last word of the first command such as `pip install -U name`.
    fn installed(&self) -> Option<&str> {
        let code = (0..self.entries.len()).filter(|&entry| self.entries[entry].piece.role == Role::Code);
        let commands = code.flat_map(|entry| self.text(entry).lines()).filter_map(|line| line.split_once(" install "));
        commands
            .filter_map(|(_, rest)| rest.split_whitespace().last())
            .find(|name| name.starts_with(char::is_alphabetic))
    }

    pub(super) fn text(&self, entry: usize) -> &str {
        let Entry { piece, part, .. } = &self.entries[entry];
        &self.pages[self.parts[*part].page].text[piece.bytes.clone()]
    }

    pub(super) fn has(&self, term: &str) -> bool {
        self.numbers.contains_key(term)
    }

    /// In no order.
    pub(super) fn vocabulary(&self) -> impl Iterator<Item = &str> {
        self.numbers.keys().map(String::as_str)
    }

    pub(super) fn entry_at(&self, place: usize) -> usize {
        self.row[place].1
    }

    /// Where the phrase starts, in order. All of it is in one piece.
    pub(super) fn find(&self, phrase: &[String]) -> Vec<usize> {
        let numbers = phrase
            .iter()
            .map(|term| if term == ANY { Some(None) } else { self.numbers.get(term).map(|&number| Some(number)) });
        let numbers: Vec<Option<usize>> = numbers.collect::<Option<_>>().unwrap_or_default();
        let Some((&Some(first), rest)) = numbers.split_first() else { return Vec::new() };
        self.places[first].iter().copied().filter(|&place| self.goes_on(rest, place + 1, self.row[place].1)).collect()
    }

    fn goes_on(&self, phrase: &[Option<usize>], place: usize, entry: usize) -> bool {
        match phrase.split_first() {
            None => true,
            Some((None, rest)) => (0..=MAX_SKIPPED).any(|skipped| self.goes_on(rest, place + skipped, entry)),
            Some((&Some(term), rest)) => {
                self.row.get(place) == Some(&(term, entry)) && self.goes_on(rest, place + 1, entry)
            }
        }
    }

    /// BM25's inverse document frequency, for a term that `count` pieces have.
    pub(super) fn rarity(&self, count: usize) -> f32 {
        // With a handful of pieces, counts say little: the padding keeps rare and common terms close.
        let (all, count) = (self.entries.len() as f32 + 8.0, count.max(1) as f32 + 1.0);
        (1.0 + (all - count).max(0.5) / count).ln()
    }
}

fn page_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name).to_lowercase()
}

/// Lower is likelier to be the front page. The first part is whether the page has a subject's name, not a front page's.
fn front_rank(path: &str) -> (bool, usize, Option<usize>) {
    let name = page_name(path);
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let known = FRONT_PAGES.iter().position(|front| *front == name || *front == name.trim_start_matches('_'));
    (known.is_none(), path.matches('/').count(), known)
}

/// Badges and rows of links do not say what a thing is.
fn has_a_sentence(text: &str) -> bool {
    let is_prose = |line: &str| {
        let line = line.trim();
        let is_links = line.starts_with(['[', '|']) && line.ends_with([')', ']', '|']) || line.starts_with("<a ");
        !line.starts_with('#') && !is_links && words(&visible(line)).len() >= 4
    };
    text.lines().any(is_prose)
}

/// As `1.2.0`, `v4 to v5` or `[2.0] - 2024-01-31`.
fn is_a_release(heading: &str) -> bool {
    let first = heading.split_whitespace().next().unwrap_or_default().trim_matches(['[', ']']);
    let number = first.strip_prefix('v').or((first.split('.').count() > 2).then_some(first));
    number.is_some_and(|number| number.split('.').all(|part| part.parse::<u32>().is_ok()))
}
