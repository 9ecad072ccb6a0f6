//! Finds the section that fits an attempt's goal, among those that have commands. A step of a
//! walkthrough is never taken alone, since it needs the steps before it.

use std::collections::BTreeSet;

use newb_core::base::error::{Error, Result};
use rust_stemmers::{Algorithm, Stemmer};

use super::plan::plan;
use crate::docs::{Content, Docs, Document, Part, Section, offline, sections};

/// Headings over steps that belong together, without their spaces.
const WALKTHROUGHS: [&str; 6] = ["quickstart", "gettingstarted", "getstarted", "tutorial", "walkthrough", "firststeps"];
/// Beside a quotation, these say that it is a heading and not a name or a value.
const ABOUT_HEADINGS: [&str; 12] = [
    "follow",
    "following",
    "guide",
    "heading",
    "instructions",
    "page",
    "read",
    "says",
    "section",
    "see",
    "steps",
    "what",
];
const MAX_OFFERED: usize = 8;

/// The section, and those of its parts that are to be followed.
pub(super) fn section<'a>(docs: &'a Docs, goal: &str) -> Result<(Section<'a>, &'a [Part])> {
    let pages = sections::in_reading_order(docs.documents());
    if let Some(section) = quoted(&pages, goal)? {
        return Ok((section, section.parts()));
    }
    let all = pages
        .iter()
        .flat_map(|page| page.sections().chain(has_commands(page.whole().own_parts()).then(|| page.whole())));
    let places: Vec<Section<'_>> = all.filter(|section| has_commands(subject(*section))).collect();
    let walkthrough = WALKTHROUGHS.iter().find(|name| squeezed(goal).contains(**name)).and_then(|name| {
        let for_users = |place: &Section<'_>| !sections::is_for_maintainers(&place.document.path);
        let titled = places.iter().copied().filter(for_users).find(|place| squeezed(place.title()).contains(name));
        titled.or_else(|| sections::quick_start(pages.iter().copied()))
    });
    if let Some(section) = walkthrough {
        return Ok((section, section.parts()));
    }
    let section = fitting(&places, goal).map(whole).ok_or_else(|| nothing_fits(&places))?;
    Ok((section, subject(section)))
}

/// A heading that the goal quotes must be there: no other section stands in for it.
fn quoted<'a>(pages: &[&'a Document], goal: &str) -> Result<Option<Section<'a>>> {
    let titled = |title: &str| sections::titled(pages.iter().copied(), title);
    if let Ok(section) = titled(goal) {
        return Ok(Some(section));
    }
    // An apostrophe inside a word quotes nothing.
    let is_mark = |(at, c): &(usize, char)| {
        let is_inside = goal[..*at].ends_with(char::is_alphanumeric)
            && goal[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        "\"“”`".contains(*c) || ("'‘’".contains(*c) && !is_inside)
    };
    let marks: Vec<(usize, char)> = goal.char_indices().filter(is_mark).collect();
    for [(start, opening), (end, closing)] in marks.as_chunks().0 {
        let title = &goal[start + opening.len_utf8()..*end];
        let before = words(&goal[..*start]).into_iter().rfind(|word| word != "the");
        let after = words(&goal[end + closing.len_utf8()..]).into_iter().next();
        let is_heading = (before.is_none() && after.is_none())
            || WALKTHROUGHS.contains(&squeezed(title).as_str())
            || before.iter().chain(&after).any(|word| ABOUT_HEADINGS.contains(&word.as_str()));
        match titled(title) {
            Ok(section) if is_heading || has_commands(subject(section)) => return Ok(Some(section)),
            Err(gone) if is_heading => return Err(gone),
            _ => {}
        }
    }
    Ok(None)
}

pub(crate) fn has_commands(parts: &[Part]) -> bool {
    // A fault in its marks is reported if the section is chosen.
    plan(&[parts], &[]).map_or(true, |blocks| blocks.iter().any(|block| block.runs().next().is_some()))
}

fn trail(section: Section<'_>) -> impl Iterator<Item = Section<'_>> {
    std::iter::successors(Some(section), |section| section.parent())
}

fn is_walkthrough(section: &Section<'_>) -> bool {
    WALKTHROUGHS.iter().any(|name| squeezed(section.title()).contains(name))
}

fn is_step(title: &str) -> bool {
    title.to_lowercase().trim_start_matches("step").trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// It has all the other headings of its page under it.
fn is_title(section: Section<'_>) -> bool {
    let headings = |parts: &[Part]| parts.iter().filter(|part| matches!(part.content, Content::Heading(_))).count();
    headings(section.parts()) == headings(&section.document.parts)
}

/// What stands under a page's title is not one subject, unless it is steps.
fn subject(section: Section<'_>) -> &[Part] {
    let has_steps = || {
        section.parts().iter().any(|part| matches!(&part.content, Content::Heading(heading) if is_step(&heading.title)))
    };
    if is_title(section) && !is_walkthrough(&section) && !has_steps() { section.own_parts() } else { section.parts() }
}

/// The walkthrough that this is a step of, or else itself.
fn whole(section: Section<'_>) -> Section<'_> {
    let of_steps = || trail(section).find(|section| is_step(section.title()))?.parent();
    trail(section).find(is_walkthrough).or_else(of_steps).unwrap_or(section)
}

fn squeezed(text: &str) -> String {
    words(text).concat()
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn stems(text: &str) -> BTreeSet<String> {
    const EMPTY_WORDS: [&str; 12] =
        ["and", "for", "from", "into", "that", "the", "then", "this", "use", "with", "you", "your"];
    let stemmer = Stemmer::create(Algorithm::English);
    let words = words(text).into_iter().filter(|word| word.len() > 2 && !EMPTY_WORDS.contains(&word.as_str()));
    words.map(|word| stemmer.stem(&word).into_owned()).collect()
}

fn own_text(section: Section<'_>) -> String {
    let text = |part: &Part| match &part.content {
        Content::Heading(heading) => heading.title.clone(),
        Content::Prose(text) => text.clone(),
        Content::Code(code) => format!("```\n{}\n```", code.text()),
        _ => String::new(),
    };
    section.own_parts().iter().map(text).collect::<Vec<_>>().join("\n\n")
}

/// The first of those with the highest score above 0.
fn highest<'a>(places: &[Section<'a>], score: impl Fn(Section<'a>) -> usize) -> Option<Section<'a>> {
    let scored = places.iter().map(|place| (score(*place), *place)).filter(|(score, _)| *score > 0);
    scored.min_by_key(|(score, _)| std::cmp::Reverse(*score)).map(|(_, place)| place)
}

fn fitting<'a>(places: &[Section<'a>], goal: &str) -> Option<Section<'a>> {
    let wanted = stems(goal);
    let shared = |text: &str| stems(text).intersection(&wanted).count();
    // Prose that has no commands itself says nothing of those further down, though its heading may.
    let is_about_commands =
        |place: &Section<'_>| has_commands(place.own_parts()) || is_walkthrough(place) || shared(place.title()) > 0;
    let places: Vec<Section<'_>> = places.iter().copied().filter(is_about_commands).collect();
    let whole_heading = |place: Section<'_>| {
        let title = stems(place.title());
        if title.len() > 1 && title.is_subset(&wanted) && !is_title(place) { title.len() } else { 0 }
    };
    // A goal holds names and values that no page has, which can make the reader give up on it.
    let any_words = |place: Section<'_>| shared(&own_text(place)) + shared(place.title());
    highest(&places, whole_heading)
        .or_else(|| offline::best_section(&places, goal))
        .or_else(|| highest(&places, any_words))
}

fn nothing_fits(places: &[Section<'_>]) -> Error {
    if places.is_empty() {
        return Error::failed(
            "The docs have no shell commands for the literal newcomer to run.\n\
             Put them in a block marked `sh` or `console`, or have a model make the attempt.",
        );
    }
    let offered =
        places.iter().take(MAX_OFFERED).map(|place| format!("  \"{}\" in {}\n", place.title(), place.document.path));
    Error::failed(format!(
        "No section of the docs fits the goal. These have commands:\n{}Quote a heading in the goal, or have a model make the attempt.",
        offered.collect::<String>()
    ))
}
