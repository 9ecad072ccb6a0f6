//! Finds the section that fits a goal, among those that have commands. A step of a walkthrough is
//! never taken alone, since it needs the steps before it.

use std::collections::BTreeSet;
use std::ops::Range;

use newb_core::base::error::{Error, Result};
use rust_stemmers::{Algorithm, Stemmer};

use super::blocks::blocks;
use super::commands::Listing;
use crate::docs::{Docs, outline};

/// Headings over steps that belong together, without their spaces.
const WALKTHROUGHS: [&str; 6] = ["quickstart", "gettingstarted", "getstarted", "tutorial", "walkthrough", "firststeps"];
const OTHER_SYSTEMS: [&str; 3] = ["windows", "powershell", if cfg!(target_os = "macos") { "linux" } else { "macos" }];
const MAX_OFFERED: usize = 8;

pub(super) struct Section<'a> {
    pub page: &'a str,
    pub title: String,
    /// Of its heading, counted from 1.
    pub line: usize,
    pub listings: Vec<Listing>,
}

/// A heading and what stands under it. Lines are counted from 0.
struct Part {
    title: String,
    parent: Option<usize>,
    /// Up to the next heading of any level.
    own: Range<usize>,
    listings: Vec<Listing>,
}

struct Page<'a> {
    path: &'a str,
    lines: Vec<&'a str>,
    /// The first is what comes before any heading.
    parts: Vec<Part>,
}

/// A part of a page.
#[derive(Clone, Copy)]
struct Place<'a, 'b>(&'b Page<'a>, usize);

pub(super) fn choose<'a>(docs: &'a Docs, goal: &str) -> Result<Section<'a>> {
    let mut pages: Vec<Page<'_>> = docs.pages().map(|(path, text)| Page::read(path, text)).collect();
    pages.sort_by_key(|page| (page.path.matches('/').count(), !page.path.to_lowercase().starts_with("readme")));
    let places = pages.iter().flat_map(|page| (0..page.parts.len()).map(move |index| Place(page, index)));
    let places: Vec<Place<'_, '_>> = places.filter(|place| place.listings().next().is_some()).collect();
    let named = || places.iter().copied().find(|place| is_quoted(&place.part().title, goal));
    let walkthrough = || {
        let name = WALKTHROUGHS.iter().find(|name| squeezed(goal).contains(**name))?;
        places.iter().copied().find(|place| squeezed(&place.part().title).contains(name))
    };
    let best = || fitting(&places, goal).map(Place::whole);
    let place = named().or_else(walkthrough).or_else(best).ok_or_else(|| nothing_fits(&places))?;
    let (page, part) = (place.0.path, place.part());
    Ok(Section {
        page,
        title: part.title.clone(),
        line: part.own.start + 1,
        listings: place.listings().cloned().collect(),
    })
}

impl<'a> Page<'a> {
    fn read(path: &'a str, text: &'a str) -> Self {
        let (headings, count) = (outline(path, text).headings, text.lines().count());
        let start_of = |index: usize| headings.get(index).map_or(count, |heading| heading.lines.start);
        let mut parts = vec![Part { title: path.to_owned(), parent: None, own: 0..start_of(0), listings: Vec::new() }];
        let mut trail: Vec<(usize, usize)> = Vec::new();
        for (index, heading) in headings.iter().enumerate() {
            trail.retain(|(level, _)| *level < heading.level);
            let (title, parent) = (heading.title.trim().to_owned(), trail.last().map(|(_, part)| *part));
            trail.push((heading.level, parts.len()));
            parts.push(Part { title, parent, own: start_of(index)..start_of(index + 1), listings: Vec::new() });
        }
        for block in blocks(path, text) {
            // An empty block may start where the next part does; it has no commands.
            let part = parts.partition_point(|part| part.own.start < block.line) - 1;
            parts[part].listings.extend(Listing::of(&block));
        }
        Self { path, lines: text.lines().collect(), parts }
    }
}

impl<'b> Place<'_, 'b> {
    fn part(self) -> &'b Part {
        &self.0.parts[self.1]
    }

    fn parent(self) -> Option<Self> {
        self.part().parent.map(|index| Self(self.0, index))
    }

    /// Itself, and then each heading above it.
    fn trail(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |place| place.parent())
    }

    fn is_walkthrough(self) -> bool {
        let title = squeezed(&self.part().title);
        WALKTHROUGHS.iter().any(|name| title.contains(name))
    }

    fn is_step(self) -> bool {
        let title = self.part().title.to_lowercase();
        title.trim_start_matches("step").trim_start().starts_with(|c: char| c.is_ascii_digit())
    }

    fn is_title(self) -> bool {
        self.1 == 1 && self.0.parts[2..].iter().all(|part| part.parent.is_some())
    }

    /// What stands under a page's title is not one subject, unless it is steps.
    fn takes_in(self, inner: Self) -> bool {
        let mut between = inner.trail().take_while(|place| place.1 != self.1);
        let is_below = inner.trail().any(|place| place.1 == self.1);
        let is_one_subject =
            !self.is_title() || self.is_walkthrough() || inner.1 == self.1 || inner.trail().any(Self::is_step);
        is_below && is_one_subject && !between.any(|place| is_for_another_system(&place.part().title))
    }

    fn listings(self) -> impl Iterator<Item = &'b Listing> {
        let below = (self.1..self.0.parts.len()).map(move |index| Self(self.0, index));
        let below = below.take_while(move |place| place.trail().any(|above| above.1 == self.1));
        below.filter(move |place| self.takes_in(*place)).flat_map(|place| &place.part().listings)
    }

    /// The walkthrough that this is a step of, or else itself.
    fn whole(self) -> Self {
        let of_steps = || self.trail().find(|place| place.is_step())?.parent();
        self.trail().find(|place| place.is_walkthrough()).or_else(of_steps).unwrap_or(self)
    }

    fn own_text(self) -> String {
        self.0.lines[self.part().own.clone()].join("\n")
    }
}

fn squeezed(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_quoted(title: &str, goal: &str) -> bool {
    let quotations = goal.split(['"', '“', '”', '\'', '`']).skip(1).step_by(2);
    !squeezed(title).is_empty() && quotations.chain([goal]).any(|words| squeezed(words) == squeezed(title))
}

fn is_for_another_system(title: &str) -> bool {
    let title = squeezed(title);
    let own = if cfg!(target_os = "macos") { "macos" } else { "linux" };
    OTHER_SYSTEMS.iter().any(|system| title.contains(system)) && !title.contains(own) && !title.contains("unix")
}

/// Asks the offline reader, with only the parts that have commands left on the pages.
fn best_fit<'a, 'b>(places: &[Place<'a, 'b>], goal: &str) -> Option<Place<'a, 'b>> {
    let pages = places.chunk_by(|a, b| a.0.path == b.0.path).map(|places| {
        let (page, mut kept) = (places[0].0, vec![""; places[0].0.lines.len()]);
        for own in places.iter().map(|place| place.part().own.clone()) {
            kept[own.clone()].copy_from_slice(&page.lines[own]);
        }
        (page.path.to_owned(), kept.join("\n"))
    });
    let best = Docs::new(pages.collect()).best_section(goal)?;
    places.iter().copied().find(|place| place.0.path == best.page && place.part().own.contains(&(best.first_line - 1)))
}

fn stems(text: &str) -> BTreeSet<String> {
    const EMPTY_WORDS: [&str; 12] =
        ["and", "for", "from", "into", "that", "the", "then", "this", "use", "with", "you", "your"];
    let (stemmer, text) = (Stemmer::create(Algorithm::English), text.to_lowercase());
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2 && !EMPTY_WORDS.contains(word));
    words.map(|word| stemmer.stem(word).into_owned()).collect()
}

/// The first of those with the highest score above 0.
fn highest<'a, 'b>(places: &[Place<'a, 'b>], score: impl Fn(Place<'a, 'b>) -> usize) -> Option<Place<'a, 'b>> {
    let scored = places.iter().map(|place| (score(*place), *place)).filter(|(score, _)| *score > 0);
    scored.min_by_key(|(score, _)| std::cmp::Reverse(*score)).map(|(_, place)| place)
}

fn fitting<'a, 'b>(places: &[Place<'a, 'b>], goal: &str) -> Option<Place<'a, 'b>> {
    let wanted = stems(goal);
    let shared = |text: &str| stems(text).intersection(&wanted).count();
    // Prose that has no commands itself says nothing of those further down, though its heading may.
    let is_about_commands = |place: &Place<'_, '_>| {
        !place.part().listings.is_empty() || place.is_walkthrough() || shared(&place.part().title) > 0
    };
    let places: Vec<Place<'_, '_>> = places.iter().copied().filter(is_about_commands).collect();
    let whole_heading = |place: Place<'_, '_>| {
        let title = stems(&place.part().title);
        if title.len() > 1 && title.is_subset(&wanted) && !place.is_title() { title.len() } else { 0 }
    };
    // A goal holds names and values that no page has, which can make the reader give up on it.
    let any_words = |place: Place<'_, '_>| shared(&place.own_text()) + shared(&place.part().title);
    highest(&places, whole_heading).or_else(|| best_fit(&places, goal)).or_else(|| highest(&places, any_words))
}

fn nothing_fits(places: &[Place<'_, '_>]) -> Error {
    if places.is_empty() {
        return Error::failed(
            "The docs have no shell commands for the literal newcomer to run.\n\
             Put them in a block marked `sh` or `console`, or have a model make the attempt.",
        );
    }
    let offered =
        places.iter().take(MAX_OFFERED).map(|place| format!("  \"{}\" in {}\n", place.part().title, place.0.path));
    Error::failed(format!(
        "No section of the docs fits the goal. These have commands:\n{}Quote a heading in the goal, or have a model make the attempt.",
        offered.collect::<String>()
    ))
}
