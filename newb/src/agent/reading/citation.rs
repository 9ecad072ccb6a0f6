//! Finds the citations in an answer and checks each one: the page exists, it has those lines, and
//! the reader was shown them. Whether the lines bear the claim out is for the person who reads the report.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;

use super::material::{Material, SCREEN, pattern};
use crate::docs::is_page_name;
use crate::docs::tools::Sight;

/// Lines that an answer rests on. They exist, and the reader was shown them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Citation {
    /// The page's path in the docs, or `screen`.
    pub file: String,
    /// Counted from 1.
    pub first_line: usize,
    /// The last line that is cited.
    pub last_line: usize,
    /// What those lines say, cut at 2,000 characters.
    pub text: String,
}

/// The place, as `guide.md:12-15`.
impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.first_line)?;
        if self.last_line > self.first_line { write!(f, "-{}", self.last_line) } else { Ok(()) }
    }
}

/// The lines of the docs that a reader was shown.
pub(super) enum Seen {
    Everything,
    Lines(BTreeMap<String, BTreeSet<usize>>),
}

impl Default for Seen {
    fn default() -> Self {
        Self::Lines(BTreeMap::new())
    }
}

impl Seen {
    pub(super) fn add(&mut self, sight: &Sight) {
        let Self::Lines(seen) = self else { return };
        for (page, lines) in &sight.shown {
            seen.entry(page.clone()).or_default().extend(lines.iter().map(|(number, _)| number));
        }
    }

    fn has(&self, page: &str, line: usize) -> bool {
        match self {
            Self::Everything => true,
            Self::Lines(seen) => page == SCREEN || seen.get(page).is_some_and(|lines| lines.contains(&line)),
        }
    }
}

#[derive(Default)]
pub(super) struct Checked {
    /// The answer with its citations taken out.
    pub prose: String,
    pub citations: Vec<Citation>,
    pub faults: Vec<String>,
}

/// A place as the model wrote it.
struct Place<'a> {
    path: &'a str,
    first: usize,
    last: usize,
}

const LINES: &str = r"(?:[Ll]ines? |L)?([0-9]{1,9})(?: ?[-–] ?L?([0-9]{1,9}))?";

/// Brackets that may hold places, or one bare place.
static CANDIDATE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#" ?\[([^\[\]\n]+)\]|[^ \t\n\[\]()<>`"',;:*#]+[:#]{LINES}"#)));

/// One item of a list such as `a.md:3, 7-9; b.md:4`.
static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:(.+?)(?:[:#] ?| [Ll]ines? ))?{LINES}$")));

pub(super) fn check(answer: &str, material: Material<'_>, seen: &Seen) -> Checked {
    let mut checked = Checked::default();
    checked.prose = take_out(answer, material, seen, &mut checked);
    checked
}

fn take_out(text: &str, material: Material<'_>, seen: &Seen, checked: &mut Checked) -> String {
    let without = CANDIDATE.replace_all(text, |found: &Captures<'_>| {
        let bracketed = found.get(1).map(|inside| inside.as_str());
        // `[0:5]` and `localhost:8080` are no citations, and a bare `notes.txt:3` may be an example.
        let is_cited = |place: &Place<'_>| {
            page(place.path, material).is_some() || (bracketed.is_some() && is_page_name(place.path))
        };
        let Some(places) = places(bracketed.unwrap_or(&found[0])).filter(|places| places.iter().all(is_cited)) else {
            return bracketed.map_or(found[0].to_owned(), |inside| {
                found[0].replacen(inside, &take_out(inside, material, seen, checked), 1)
            });
        };
        for place in places {
            match verify(&place, material, seen) {
                Ok(citation) if checked.citations.contains(&citation) => {}
                Ok(citation) => checked.citations.push(citation),
                Err(fault) if place.last == place.first => {
                    checked.faults.push(format!("{}:{}: {fault}", place.path, place.first))
                }
                Err(fault) => checked.faults.push(format!("{}:{}-{}: {fault}", place.path, place.first, place.last)),
            }
        }
        String::new()
    });
    without.into_owned()
}

fn places(list: &str) -> Option<Vec<Place<'_>>> {
    let mut found: Vec<Place<'_>> = Vec::new();
    for item in list.split([',', ';']) {
        let parts = ITEM.captures(item.trim().trim_matches('`'))?;
        let path =
            parts.get(1).map(|path| path.as_str().trim_start_matches("./")).or(found.last().map(|last| last.path))?;
        let first = parts[2].parse().ok()?;
        found.push(Place { path, first, last: parts.get(3).map_or(Some(first), |last| last.as_str().parse().ok())? });
    }
    Some(found)
}

/// The page's full path and text. Its folders may be left off where no other page has that name.
fn page<'a>(path: &'a str, material: Material<'a>) -> Option<(&'a str, &'a str)> {
    if let Some(text) = if path == SCREEN { material.screen } else { material.docs.page(path) } {
        return Some((path, text));
    }
    let mut named =
        material.docs.pages().filter(|(full, _)| full.strip_suffix(path).is_some_and(|folder| folder.ends_with('/')));
    named.next().filter(|_| named.next().is_none())
}

fn verify(place: &Place<'_>, material: Material<'_>, seen: &Seen) -> Result<Citation, &'static str> {
    let (path, text) = page(place.path, material).ok_or("there is no such page")?;
    let lines: Vec<(usize, &str)> = match material.docs.document(path) {
        Some(document) => document.numbered_lines().collect(),
        None => (1..).zip(text.lines()).collect(),
    };
    let cited: Vec<(usize, &str)> =
        lines.into_iter().filter(|(number, _)| (place.first..=place.last).contains(number)).collect();
    if cited.is_empty() || place.first == 0 || place.last > text.lines().count() {
        return Err("the page has no such lines");
    }
    let written = || cited.iter().copied().filter(|(_, line)| !line.trim().is_empty());
    if written().next().is_none() {
        return Err("those lines are empty");
    }
    if !written().all(|(number, _)| seen.has(path, number)) {
        return Err("the reader was not shown those lines");
    }
    let text = cited.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n");
    Ok(Citation { file: path.to_owned(), first_line: place.first, last_line: place.last, text })
}
