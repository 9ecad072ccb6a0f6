//! A heading with all that stands under it, and the ways to find one: by anchor, by title, or as the quick start.
//! A heading that is named and gone is an error. Another never stands in for it.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::markup::{Document, Location, Part};

const MAX_OFFERED: usize = 12;

/// What a quick start is called, without spaces, and the likeliest first.
const QUICK_STARTS: [&[&str]; 4] = [
    &["quickstart"],
    &["gettingstarted", "getstarted", "firststeps"],
    &["tutorial", "walkthrough", "quicktour", "takethetour", "tldr"],
    &["usage", "example", "howtouse", "howdoiuse", "synopsis"],
];

/// The pages that a newcomer opens first, the likeliest first.
const FRONT_PAGES: [&str; 8] = ["readme", "index", "skill", "overview", "introduction", "intro", "about", "home"];

/// How pages, folders and headings start that are not for someone who wants to use the product.
const FOR_MAINTAINERS: [&str; 14] = [
    "authors",
    "changelog",
    "changes",
    "codeofconduct",
    "contribut",
    "develop",
    "hacking",
    "history",
    "licen",
    "maintain",
    "migrat",
    "news",
    "releas",
    "upgrad",
];

#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub document: &'a Document,
    /// The index of its heading among the parts, or `None` for the whole page.
    heading: Option<usize>,
}

impl Document {
    pub(crate) fn whole(&self) -> Section<'_> {
        Section { document: self, heading: None }
    }

    /// One for each heading, in order.
    pub(crate) fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let headings = self.parts.iter().enumerate().filter(|(_, part)| part.heading().is_some());
        headings.map(|(index, _)| Section { document: self, heading: Some(index) })
    }

    /// The first heading, if it is the page's title: of level 1, or above all the others.
    pub(crate) fn title(&self) -> Option<Section<'_>> {
        let first = self.sections().next()?;
        let mut others = self.sections().skip(1);
        (first.level() <= Some(1) || others.all(|other| other.level() > first.level())).then_some(first)
    }

    /// The sections that stand directly under the title, or under no heading.
    pub(super) fn main_sections(&self) -> impl Iterator<Item = Section<'_>> {
        // After a title in front matter, the page may give it again.
        let titles = self.title().map_or(0, |title| {
            let top = self.sections().filter(|section| section.level() == Some(1)).count();
            1 + usize::from(
                title.level() == Some(0) && top == 1 && self.sections().nth(1).and_then(Section::level) == Some(1),
            )
        });
        let mut highest = usize::MAX;
        self.sections().skip(titles).filter(move |section| {
            highest = highest.min(section.level().unwrap_or_default());
            section.level() == Some(highest)
        })
    }

    /// The section that `page#anchor` names. Each site spells anchors in its own way, so a title's letters match too.
    pub(crate) fn section(&self, anchor: &str) -> Result<Section<'_>> {
        let anchor = percent_encoding::percent_decode_str(anchor).decode_utf8_lossy();
        let exact = self.sections().find(|section| section.anchors().iter().any(|own| *own == anchor));
        let wanted = letters(&anchor);
        let alike = || self.sections().find(|section| section.anchors().iter().any(|own| is_same(own, &wanted)));
        exact.or_else(alike).ok_or_else(|| {
            let anchors = self.sections().filter_map(|section| Some(format!("#{}", section.anchors().first()?)));
            gone(&format!("{} has no section #{anchor}.", self.path), &format!("#{anchor}"), anchors.collect())
        })
    }
}

impl<'a> Section<'a> {
    /// Its heading first, and its subsections too.
    pub(crate) fn parts(self) -> &'a [Part] {
        let (Some(start), Some(level)) = (self.heading, self.level()) else { return &self.document.parts };
        self.until(start, |part| part.heading().is_some_and(|next| next.level <= level))
    }

    /// Up to the next heading of any level.
    pub(crate) fn own_parts(self) -> &'a [Part] {
        match self.heading {
            Some(start) => self.until(start, |part| part.heading().is_some()),
            None => self.document.parts.split(|part| part.heading().is_some()).next().unwrap_or_default(),
        }
    }

    fn until(self, start: usize, ends: impl Fn(&Part) -> bool) -> &'a [Part] {
        let parts = &self.document.parts[start..];
        &parts[..1 + parts[1..].iter().take_while(|part| !ends(part)).count()]
    }

    /// For a whole page, its path.
    pub(crate) fn title(self) -> &'a str {
        self.heading
            .and_then(|index| self.document.parts[index].heading())
            .map_or(&self.document.path, |heading| &heading.title)
    }

    pub(crate) fn at(self) -> Location {
        let top = || Location { file: self.document.path.as_str().into(), line: 1 };
        self.heading.map_or_else(top, |index| self.document.parts[index].at.clone())
    }

    /// The section whose heading stands over this one.
    pub(crate) fn parent(self) -> Option<Self> {
        let level = self.level()?;
        let is_above = |part: &Part| part.heading().is_some_and(|heading| heading.level < level);
        Some(Self { heading: Some(self.document.parts[..self.heading?].iter().rposition(is_above)?), ..self })
    }

    pub(crate) fn level(self) -> Option<usize> {
        Some(self.document.parts[self.heading?].heading()?.level)
    }

    fn anchors(self) -> &'a [String] {
        self.heading.and_then(|index| self.document.parts[index].heading()).map_or(&[], |heading| &heading.anchors)
    }
}

/// Its letters and digits, in lower case.
fn letters(text: &str) -> String {
    text::composed(text).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_same(text: &str, wanted: &str) -> bool {
    !wanted.is_empty() && letters(text) == wanted
}

fn gone(fault: &str, wanted: &str, known: Vec<String>) -> Error {
    let advice = match text::nearest(wanted, known.iter().map(String::as_str)) {
        Some(near) => format!("Did you mean {near}?"),
        None if known.is_empty() => "There are no headings.".to_owned(),
        None if known.len() > MAX_OFFERED => format!("There are {} and more.", known[..MAX_OFFERED].join(", ")),
        None => format!("There are {}.", known.join(", ")),
    };
    Error::failed(format!("{fault}\n{advice}"))
}

pub(super) fn is_maintainers_name(name: &str) -> bool {
    let name = letters(name);
    FOR_MAINTAINERS.iter().any(|start| name.starts_with(start)) || ["dev", "test", "tests"].contains(&name.as_str())
}

/// Whether the page is a changelog, a guide for contributors or the like.
pub(crate) fn is_for_maintainers(path: &str) -> bool {
    path.split('/').any(is_maintainers_name)
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn front_page_rank(path: &str) -> Option<usize> {
    let name = letters(stem(path));
    FRONT_PAGES.iter().position(|front| name.trim_start_matches(|c: char| c.is_ascii_digit()) == *front)
}

/// Whether the page is about the whole product, by its name.
pub(super) fn is_front_page(path: &str) -> bool {
    front_page_rank(path).is_some() && path.matches('/').count() <= 1
}

/// In the order that a newcomer comes to them: the README, the other front pages, and last those for maintainers.
pub(crate) fn in_reading_order<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Vec<&'a Document> {
    let mut documents: Vec<&Document> = documents.into_iter().collect();
    documents.sort_by_cached_key(|Document { path, .. }| {
        (
            is_for_maintainers(path),
            !is_front_page(path),
            path.matches('/').count(),
            front_page_rank(path).unwrap_or(usize::MAX),
        )
    });
    documents
}

/// The section under the heading `title`, on the first page that has one.
pub(crate) fn titled<'a>(documents: impl IntoIterator<Item = &'a Document>, title: &str) -> Result<Section<'a>> {
    let (documents, wanted) = (in_reading_order(documents), letters(title));
    let sections = || documents.iter().flat_map(|document| document.sections());
    sections().find(|section| is_same(section.title(), &wanted)).ok_or_else(|| {
        let titles = sections().map(|section| format!("\"{}\"", text::shorten(section.title(), 80)));
        gone(&format!("The docs have no heading \"{title}\"."), &format!("\"{title}\""), titles.collect())
    })
}

/// Where a newcomer would start: a section or page that has a quick start's name, and code to try.
pub(crate) fn quick_start<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Option<Section<'a>> {
    let documents = in_reading_order(documents);
    let mut found = Vec::new();
    for (order, document) in documents.iter().enumerate().filter(|(_, document)| !is_for_maintainers(&document.path)) {
        let main: Vec<Option<usize>> = document.main_sections().map(|section| section.heading).collect();
        // The level of the heading, such as "Contributing", that the sections are now under.
        let mut excluded: Option<usize> = None;
        for (place, section) in [document.whole()].into_iter().chain(document.sections()).enumerate() {
            let name = if place == 0 { stem(&document.path) } else { section.title() };
            excluded = excluded.filter(|&above| section.level() > Some(above));
            excluded = excluded.or(section.level().filter(|_| place > 1 && is_maintainers_name(name)));
            let Some(rank) = rank_as_quick_start(name).filter(|_| excluded.is_none()) else { continue };
            // "Usage" on a page about something else is the usage of that thing. So is "Usage with Docker", deep in the README.
            let is_main =
                || main.binary_search(&section.heading).is_ok() || QUICK_STARTS[rank].contains(&letters(name).as_str());
            let is_on_topic = rank + 1 < QUICK_STARTS.len() || place <= 1 || (order == 0 && is_main());
            if is_on_topic && section.parts().iter().any(|part| part.code().is_some()) {
                found.push(((rank, order, place == 0, section.level()), section));
            }
        }
    }
    found.into_iter().min_by_key(|(key, _)| *key).map(|(_, section)| section)
}

pub(super) fn rank_as_quick_start(name: &str) -> Option<usize> {
    let letters = letters(name);
    let is_side_topic = ["advanced", "memory", "disk", "cpu"].iter().any(|word| letters.contains(word));
    QUICK_STARTS.iter().position(|names| names.iter().any(|name| letters.contains(name))).filter(|_| !is_side_topic)
}
