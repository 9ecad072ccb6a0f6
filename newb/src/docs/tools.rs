//! The three tools that a model reads docs with: list, search and read. What a call shows is data,
//! kept apart from our wording around it, so that replay compares only what came from the docs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use newb_core::base::text;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::staged::Docs;
use crate::model::{Tool, ToolCall};

// These limits shape what recorded calls showed: changing one makes users' cassettes stale.
const MAX_LISTED: usize = 100;
const MAX_FOUND_PAGES: usize = 10;
const MAX_FOUND_LINES: usize = 4;
const MAX_FOUND_WIDTH: usize = 240;
const MAX_QUERY_WORDS: usize = 12;
const MAX_READ_CHARACTERS: usize = 12_000;

/// The tools, as they are offered to a model.
pub(crate) fn definitions() -> Vec<Tool> {
    let input = |properties: Value, required: &[&str]| json!({ "type": "object", "properties": properties, "required": required });
    let string = |description: &str| json!({ "type": "string", "description": description });
    vec![
        Tool {
            name: "list",
            description: "List the pages and folders in one folder of the docs.",
            input: input(
                json!({ "folder": string("Leave out for the top folder."), "after": string("Go on after this entry.") }),
                &[],
            ),
        },
        Tool {
            name: "search",
            description: "Find the lines that contain the most of the given words, in any letter case. A part of a word matches too.",
            input: input(json!({ "query": string("One to three distinctive words.") }), &["query"]),
        },
        Tool {
            name: "read",
            description: "Read a page, with its line numbers. A long page comes in parts.",
            input: input(
                json!({ "path": string("As list or search gave it."), "line": { "type": "integer", "description": "The line to start at." } }),
                &["path"],
            ),
        },
    ]
}

/// A use of a tool, checked: its paths stay inside the docs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "tool", rename_all = "snake_case")]
pub(crate) enum Call {
    List {
        folder: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        after: String,
    },
    Search {
        query: String,
    },
    Read {
        path: String,
        line: usize,
    },
}

/// What one call showed.
#[derive(Default)]
pub(crate) struct Sight {
    /// Each page or folder that was named, with the lines shown of it and their numbers.
    pub shown: Vec<(String, Vec<(usize, String)>)>,
    /// Whether the reader was told that there is more.
    more: bool,
    /// For each page that has more matches than were shown: how many, and the line of the next.
    unshown: BTreeMap<String, (usize, usize)>,
}

/// A call as a cassette keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Look {
    #[serde(flatten)]
    pub call: Call,
    /// For each page, a fingerprint of what was shown of it.
    saw: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    more: bool,
}

impl Call {
    /// The error is for the model.
    pub(crate) fn parse(call: &ToolCall) -> Result<Self, String> {
        let given = |key: &str| call.input[key].as_str().unwrap_or_default().trim();
        let required = |key: &str| {
            Some(given(key)).filter(|value| !value.is_empty()).ok_or_else(|| format!("Give `{key}`, as text."))
        };
        match call.name.as_str() {
            "list" if given("folder") == "/" => {
                Ok(Self::List { folder: String::new(), after: given("after").to_owned() })
            }
            "list" => Ok(Self::List { folder: inside(given("folder"))?, after: given("after").to_owned() }),
            "search" => Ok(Self::Search { query: required("query")?.to_owned() }),
            "read" => {
                let line = call.input["line"].as_u64().or_else(|| given("line").parse().ok()).unwrap_or(1);
                Ok(Self::Read {
                    path: inside(required("path")?)?,
                    line: usize::try_from(line).unwrap_or(usize::MAX).max(1),
                })
            }
            _ => Err("There is no such tool. Use list, search or read.".to_owned()),
        }
    }

    pub(crate) fn show(&self, docs: &Docs) -> Sight {
        match self {
            Self::List { folder, after } => list(docs, folder, after),
            Self::Search { query } => search(docs, query),
            Self::Read { path, line } => read(docs, path, *line),
        }
    }

    /// What to tell the model. Mask it before it is sent.
    pub(crate) fn describe(&self, sight: &Sight) -> String {
        let mut said: Vec<String> = Vec::new();
        for (page, lines) in &sight.shown {
            said.push(page.clone());
            said.extend(lines.iter().map(|(number, line)| format!("{number}| {line}")));
            said.extend(
                sight
                    .unshown
                    .get(page)
                    .map(|(count, next)| format!("({count} more in this page, the next at line {next}.)")),
            );
        }
        let last = sight.shown.last();
        let last_line = last.and_then(|(_, lines)| lines.last()).map(|(number, _)| number);
        said.extend(match (self, last, last_line) {
            (Self::List { .. }, None, _) => Some("There is nothing in that folder.".to_owned()),
            (Self::Search { .. }, None, _) => Some("No line has any of those words.".to_owned()),
            (Self::Read { .. }, None, _) => Some("There is no such page. Use list or search to find one.".to_owned()),
            (Self::Read { .. }, _, None) => Some("(The page ends before that line.)".to_owned()),
            _ if !sight.more => None,
            (Self::List { .. }, Some((entry, _)), _) => {
                Some(format!("(There is more: list again with `after` set to {entry}.)"))
            }
            (Self::Search { .. }, ..) => Some("(Other pages match too. Add a word to narrow the search.)".to_owned()),
            (Self::Read { .. }, _, Some(number)) => Some(format!("(The page goes on at line {}.)", number + 1)),
        });
        said.join("\n")
    }
}

impl Look {
    pub(crate) fn new(call: Call, sight: &Sight) -> Self {
        let saw = sight.shown.iter().map(|(page, lines)| {
            let shown: String = lines.iter().map(|(number, line)| format!("{number} {line}\n")).collect();
            (page.clone(), fingerprint(&shown))
        });
        Self { call, saw: saw.collect(), more: sight.more }
    }

    /// Makes the call again on today's docs. The error is a sentence that says what differs.
    pub(crate) fn repeat(&self, docs: &Docs) -> Result<Sight, String> {
        let sight = self.call.show(docs);
        let now = Self::new(self.call.clone(), &sight);
        let pages = differing(&self.saw, &now.saw);
        if pages.is_empty() && now.more == self.more {
            return Ok(sight);
        }
        let pages = if pages.is_empty() { "the number of pages".to_owned() } else { pages };
        Err(match &self.call {
            Call::Read { path, .. } if now.saw.is_empty() => {
                format!("The page {path}, which the reader read, is gone.")
            }
            Call::Read { path, .. } if self.saw.is_empty() => {
                format!("The page {path}, which the reader looked for, now exists.")
            }
            Call::Read { path, .. } => format!("The page {path}, which the reader read, has changed."),
            Call::Search { query } => {
                format!("The reader's search for {query:?} now shows something else, in {pages}.")
            }
            Call::List { .. } => format!("The list of pages that the reader saw has changed, in {pages}."),
        })
    }
}

/// A digest short enough to read past in a diff.
pub(crate) fn fingerprint(text: &str) -> String {
    text::digest(text)[..16].to_owned()
}

/// Names the pages whose fingerprints differ, or that only one side has. Empty if there are none.
pub(crate) fn differing(then: &BTreeMap<String, String>, now: &BTreeMap<String, String>) -> String {
    const NAMED: usize = 10;
    let pages: BTreeSet<&str> =
        then.keys().chain(now.keys()).filter(|page| then.get(*page) != now.get(*page)).map(String::as_str).collect();
    let named = pages.iter().take(NAMED).copied().collect::<Vec<_>>().join(", ");
    if pages.len() > NAMED { format!("{named} and {} more", pages.len() - NAMED) } else { named }
}

fn inside(path: &str) -> Result<String, String> {
    let parts: Vec<&str> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
    if path.starts_with(['/', '~']) || parts.contains(&"..") {
        return Err("That path is outside the docs. Give a path as list or search shows it.".to_owned());
    }
    Ok(parts.join("/"))
}

fn list(docs: &Docs, folder: &str, after: &str) -> Sight {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let entries = docs.pages().filter_map(|(path, _)| {
        let rest = path.strip_prefix(&prefix)?;
        Some(rest.find('/').map_or(path, |slash| &path[..=prefix.len() + slash]))
    });
    let entries: BTreeSet<&str> = entries.filter(|entry| *entry > after).collect();
    let shown = entries.iter().take(MAX_LISTED).map(|entry| ((*entry).to_owned(), Vec::new())).collect();
    Sight { shown, more: entries.len() > MAX_LISTED, ..Sight::default() }
}

/// A page's rank depends on that page alone, so an edit elsewhere leaves the results as they were.
fn search(docs: &Docs, query: &str) -> Sight {
    let query = query.to_lowercase();
    let words = query.split_whitespace().map(|word| word.trim_matches(['"', '\'', '`', ',', '?']));
    let words: BTreeSet<&str> = words.filter(|word| !word.is_empty()).take(MAX_QUERY_WORDS).collect();
    let count = |text: &str| words.iter().filter(|word| text.contains(**word)).count();
    let (mut best, mut found, mut unshown) = (1, Vec::new(), BTreeMap::new());
    for document in docs.documents() {
        let lower = document.text().to_lowercase();
        if count(&lower) < best {
            continue;
        }
        let counts: Vec<usize> = lower.lines().map(count).collect();
        let most = counts.iter().copied().max().unwrap_or(0);
        if most > best {
            (best, found, unshown) = (most, Vec::new(), BTreeMap::new());
        }
        let mut hits = document.numbered_lines().zip(counts).filter(|(_, count)| *count == best).map(|(hit, _)| hit);
        let shown = hits.by_ref().take(MAX_FOUND_LINES).map(|(number, line)| (number, abridged(line, MAX_FOUND_WIDTH)));
        let shown: Vec<_> = shown.collect();
        if let Some((next, _)) = hits.next() {
            unshown.insert(document.path.clone(), (1 + hits.count(), next));
        }
        if !shown.is_empty() {
            found.push((document.path.clone(), shown));
        }
    }
    found.sort_by_cached_key(|(path, hits)| Reverse((count(&path.to_lowercase()), hits.len())));
    let more = found.len() > MAX_FOUND_PAGES;
    found.truncate(MAX_FOUND_PAGES);
    Sight { shown: found, more, unshown }
}

fn read(docs: &Docs, path: &str, first: usize) -> Sight {
    let Some(document) = docs.document(path) else { return Sight::default() };
    let mut rest = document.numbered_lines().skip_while(|(number, _)| *number < first).peekable();
    let (mut lines, mut size) = (Vec::<(usize, String)>::new(), 0);
    // The lines of an include share a number, so a later call could not start among them.
    let is_included = |lines: &[(usize, String)], number: usize| lines.last().is_some_and(|(last, _)| *last == number);
    while let Some((number, line)) =
        rest.next_if(|(number, _)| size < MAX_READ_CHARACTERS || is_included(&lines, *number))
    {
        if size < 4 * MAX_READ_CHARACTERS {
            lines.push((number, abridged(line, MAX_READ_CHARACTERS)));
        }
        // A line costs its number too, so that a page of empty lines also comes in parts.
        size += line.chars().count() + 8;
    }
    Sight { shown: vec![(path.to_owned(), lines)], more: rest.peek().is_some(), ..Sight::default() }
}

/// Cut between words, as a part of a secret would escape masking.
fn abridged(line: &str, limit: usize) -> String {
    let Some((end, _)) = line.char_indices().nth(limit) else { return line.to_owned() };
    format!("{}…", line[..end].trim_end_matches(|c: char| c.is_ascii_graphic()))
}
