//! For each term, the passages that have it and where in them. Built once for a set of docs.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::passage::{Passage, passages};
use super::words::{stem, terms, visible, words};
use crate::docs::Docs;

/// The pages that a newcomer opens first, best first.
const FRONT_PAGES: [&str; 9] =
    ["readme", "index", "skill", "overview", "introduction", "intro", "about", "home", "_index"];

/// Headings and pages that mention everything and explain nothing.
const ASIDES: [&str; 8] =
    ["contents", "table of contents", "toc", "changelog", "changes", "history", "release notes", "news"];

const MIN_SHARED: usize = 5;

/// How a term stands in one passage.
#[derive(Clone, Copy, Default)]
pub(super) struct Posting {
    pub passage: usize,
    pub in_body: u16,
    pub in_heading: bool,
    /// In an outer heading, or the page's path.
    pub in_context: bool,
}

pub(super) struct Entry {
    pub passage: Passage,
    /// In words.
    pub length: usize,
    pub heading: Vec<String>,
    pub on_front_page: bool,
    pub is_aside: bool,
}

pub(crate) struct Index {
    pub(super) entries: Vec<Entry>,
    pub(super) mean_length: f32,
    /// The passage that says what the subject of the docs is.
    pub(super) introduction: Option<usize>,
    /// The terms of the subject's name, which a question may use for "it".
    pub(super) subject: HashSet<String>,
    numbers: BTreeMap<String, usize>,
    postings: Vec<Vec<Posting>>,
}

impl Index {
    pub(crate) fn new(docs: &Docs) -> Self {
        let front_page = docs.pages().map(|(path, _)| path).min_by_key(|path| front_rank(path));
        let mut builder = Builder::default();
        let all = docs.pages().flat_map(|(path, text)| passages(path, text)).enumerate();
        let entries: Vec<Entry> = all.map(|(number, passage)| builder.add(number, passage, front_page)).collect();
        let front = || entries.iter().enumerate().filter(|(_, entry)| entry.on_front_page && !entry.is_aside);
        let prose = || front().filter(|(_, entry)| has_a_sentence(&entry.passage));
        // What stands above a title is often a banner or an advertisement.
        let introduction =
            prose().find(|(_, entry)| entry.passage.is_under_title).or(prose().next()).or(front().next());
        let title = introduction.and_then(|(_, entry)| entry.passage.section.headings.first());
        let is_named_page = front_page.is_some_and(|path| front_rank(path).0);
        Self {
            mean_length: entries.iter().map(|entry| entry.length).sum::<usize>() as f32 / entries.len().max(1) as f32,
            introduction: introduction.map(|(number, _)| number),
            subject: title
                .filter(|_| !is_named_page)
                .and_then(|title| title.split_whitespace().next())
                .into_iter()
                .flat_map(terms)
                .collect(),
            entries,
            numbers: builder.numbers,
            postings: builder.postings,
        }
    }

    /// In the order of the passages.
    pub(super) fn postings(&self, term: &str) -> &[Posting] {
        self.numbers.get(term).map_or(&[], |&number| &self.postings[number])
    }

    /// Terms that may be other forms of `term`, which the stemmer missed: `debug` and `debugg`, `modifi` and `modif`.
    pub(super) fn relatives<'a>(&'a self, term: &'a str) -> impl Iterator<Item = &'a str> {
        let start = term.get(..MIN_SHARED).filter(|start| start.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let similar = start.into_iter().flat_map(|start| {
            self.numbers
                .range(start.to_owned()..)
                .map(|(other, _)| other.as_str())
                .take_while(move |other| other.starts_with(start))
        });
        similar.filter(move |other| *other != term && (other.starts_with(term) || term.starts_with(other)))
    }

    /// BM25's inverse document frequency, for a term that `count` passages have.
    pub(super) fn rarity(&self, count: usize) -> f32 {
        // With a handful of passages, counts say little: the padding keeps rare and common terms close.
        let (all, count) = (self.entries.len() as f32 + 4.0, count.max(1) as f32);
        (1.0 + (all - count + 0.5) / (count + 0.5)).ln()
    }
}

#[derive(Default)]
struct Builder {
    /// By word as written, which saves stemming it again.
    spellings: HashMap<String, usize>,
    numbers: BTreeMap<String, usize>,
    postings: Vec<Vec<Posting>>,
}

impl Builder {
    fn add(&mut self, number: usize, passage: Passage, front_page: Option<&str>) -> Entry {
        let section = &passage.section;
        let (heading, outer) =
            section.headings.split_last().map_or(("", &[][..]), |(last, outer)| (last.as_str(), outer));
        let mut length = 0;
        for line in passage.core().lines() {
            for word in words(&visible(line)) {
                let posting = self.posting(word, number);
                posting.in_body = posting.in_body.saturating_add(1);
                length += 1;
            }
        }
        words(heading).into_iter().for_each(|word| self.posting(word, number).in_heading = true);
        let path = section.page.rsplit_once('.').map_or(section.page.as_str(), |(path, _)| path);
        let on_front_page = Some(section.page.as_str()) == front_page;
        let context =
            outer.iter().map(String::as_str).chain((!FRONT_PAGES.contains(&page_name(path).as_str())).then_some(path));
        context.flat_map(words).for_each(|word| self.posting(word, number).in_context = true);
        let mut names = section.headings.iter().map(|heading| heading.to_lowercase()).chain([page_name(&section.page)]);
        let is_aside = names.any(|name| ASIDES.contains(&name.as_str()) || is_a_release(&name));
        Entry { length, heading: terms(heading), on_front_page, is_aside, passage }
    }

    fn posting(&mut self, word: &str, passage: usize) -> &mut Posting {
        let number = self.spellings.get(word).copied().unwrap_or_else(|| {
            let number = *self.numbers.entry(stem(word)).or_insert(self.postings.len());
            self.postings.resize_with(self.numbers.len(), Vec::new);
            self.spellings.insert(word.to_owned(), number);
            number
        });
        let postings = &mut self.postings[number];
        if postings.last().is_none_or(|last| last.passage != passage) {
            postings.push(Posting { passage, ..Posting::default() });
        }
        let last = postings.len() - 1;
        &mut postings[last]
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
fn has_a_sentence(passage: &Passage) -> bool {
    let is_prose = |line: &str| {
        let line = line.trim();
        let is_links = line.starts_with(['[', '|']) && line.ends_with([')', ']', '|']) || line.starts_with("<a ");
        !line.starts_with('#') && !is_links && words(&visible(line)).len() >= 4
    };
    passage.core().lines().any(is_prose)
}

/// As `1.2.0`, `v4 to v5` or `[2.0] - 2024-01-31`.
fn is_a_release(heading: &str) -> bool {
    let first = heading.split_whitespace().next().unwrap_or_default().trim_matches(['[', ']']);
    let number = first.strip_prefix('v').or((first.split('.').count() > 2).then_some(first));
    number.is_some_and(|number| number.split('.').all(|part| part.parse::<u32>().is_ok()))
}
