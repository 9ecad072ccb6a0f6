//! A screen as passages: the parts that one statement may draw on together.

use std::cell::OnceCell;

use super::part::{self, Part};
use super::reader;
use super::table::{self, Table, bare};
use super::term::Term;
use crate::plan::words;

/// Why a line is on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Output,
    Complaint,
    /// The question that is being asked, or an item of its list.
    Prompt,
    /// A question, and what was answered.
    Echo {
        question: String,
        answer: String,
    },
}

/// A screen, and what is known of how it came about.
pub(crate) struct Page<'a> {
    pub lines: Vec<(&'a str, Role)>,
    /// The questions so far, the latest last.
    pub questions: Vec<String>,
    /// What earlier screens showed.
    pub earlier: Vec<&'a str>,
    /// The items of their lists.
    pub offers: Vec<&'a str>,
    passages: OnceCell<Vec<Passage>>,
}

#[derive(Clone, Default)]
pub(super) struct Passage {
    pub parts: Vec<Part>,
    /// The index of its last line.
    pub line: usize,
    pub text: String,
    pub role: Role,
    /// Its parts are the cells of a table's row.
    pub is_row: bool,
}

impl Passage {
    pub(super) fn is_echo(&self) -> bool {
        matches!(self.role, Role::Echo { .. })
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.parts.iter().flat_map(|part| &part.terms)
    }

    fn is_fields(&self) -> bool {
        self.role == Role::Output && !self.is_row && self.parts.iter().all(|part| part.key > 0 || part.is_label)
    }

    fn join(mut self, other: &Self) -> Self {
        self.parts.extend(other.parts.iter().cloned());
        self.text = format!("{}\n{}", self.text, other.text);
        self.line = self.line.max(other.line);
        self
    }
}

impl<'a> Page<'a> {
    pub(crate) fn new(
        lines: Vec<(&'a str, Role)>,
        questions: Vec<String>,
        earlier: Vec<&'a str>,
        offers: Vec<&'a str>,
    ) -> Self {
        Self { lines, questions, earlier, offers, passages: OnceCell::new() }
    }

    pub(super) fn of_text(text: &'a str) -> Self {
        Self::new(text.lines().map(|line| (line, Role::Output)).collect(), Vec::new(), Vec::new(), Vec::new())
    }

    pub(super) fn tables(&self) -> Vec<Table<'a>> {
        let is_echo = |role: &Role| matches!(role, Role::Echo { .. });
        table::find(&self.lines.iter().map(|(line, role)| if is_echo(role) { "" } else { *line }).collect::<Vec<_>>())
    }

    /// In the order of their last lines.
    pub(super) fn passages(&self) -> &[Passage] {
        self.passages.get_or_init(|| self.read_passages())
    }

    fn read_passages(&self) -> Vec<Passage> {
        let (tables, mut passages) = (self.tables(), Vec::new());
        for (index, (text, role)) in self.lines.iter().enumerate() {
            let passage =
                |parts| Passage { parts, line: index, text: (*text).to_owned(), role: role.clone(), is_row: false };
            let in_table =
                tables.iter().find_map(|table| Some((table, &table.rows.iter().find(|row| row.0 == index)?.1)));
            match (role, in_table) {
                (Role::Echo { question, answer }, _) => passages.push(passage(vec![answered(question, answer)])),
                (_, Some((table, cells))) if !table.header.is_empty() => {
                    passages.push(Passage { is_row: true, ..passage(row(table, cells)) });
                }
                // Panels side by side have nothing to do with each other.
                _ => passages.extend(
                    text.split("││").flat_map(|panel| panel.split("│ │")).map(|panel| passage(part::read(bare(panel)))),
                ),
            }
            if let Some(heading) = self.heading_of(index) {
                let (key, value) = (heading.trim_end_matches(':'), bare(text).trim_start_matches(['-', '*', '+', ' ']));
                // The 3 of "Found 3 networks:" is no one network's.
                passages.push(passage(vec![Part::field(&key.replace(char::is_numeric, ""), value)]));
            }
        }
        passages.retain(|passage| !passage.parts.is_empty());
        passages.extend(blocks(&passages));
        passages.sort_by_key(|passage| passage.line);
        passages
    }

    /// The line ending in a colon that this one is indented under.
    pub(super) fn heading_of(&self, index: usize) -> Option<&'a str> {
        let indent = |line: &str| line.chars().take_while(|c| !c.is_alphanumeric()).count();
        let (line, _) = self.lines.get(index).filter(|(line, role)| *role == Role::Output && !line.contains(": "))?;
        let above = self.lines[..index].iter().rev().find(|(above, _)| indent(above) < indent(line))?;
        Some(bare(above.0)).filter(|heading| heading.ends_with(':') && above.1 == Role::Output)
    }

    /// Whether the word has named a kind of thing: in a question, a title or a table's header.
    pub(super) fn is_category(&self, word: &Term) -> bool {
        let tables = self.tables();
        let headers = tables.iter().flat_map(|table| table.header.iter().copied().chain([table.title]));
        let banner = self.earlier.first().and_then(|first| first.lines().next()).filter(|line| !line.contains(':'));
        let mut texts = self.questions.iter().map(String::as_str).chain(headers).chain(banner);
        texts.any(|text| has(text, word))
    }

    pub(super) fn is_asked_about(&self, word: &Term) -> bool {
        self.questions.iter().rev().take(1).any(|question| words::names(&word.word, question))
    }

    pub(super) fn was_asked_for(&self, word: &Term) -> bool {
        self.questions.iter().any(|question| has(question, word))
    }

    /// Whether the word was an answer, or one of those that a list offered.
    pub(super) fn was_on_offer(&self, word: &str) -> bool {
        let answers = self
            .lines
            .iter()
            .filter_map(|(_, role)| if let Role::Echo { answer, .. } = role { Some(answer.as_str()) } else { None });
        answers.chain(self.offers.iter().copied()).any(|answer| words::split(answer).iter().any(|own| own == word))
    }

    /// Whether the word is a key of the output, or stands in a table.
    pub(super) fn has_field(&self, word: &Term) -> bool {
        let fields = self.passages().iter().filter(|passage| !passage.is_echo());
        fields
            .flat_map(|passage| {
                passage.parts.iter().flat_map(|part| if passage.is_row { &part.terms[..] } else { part.keys() })
            })
            .any(|own| own.root == word.root)
    }

    /// Whether some line gives a value for this very word.
    pub(super) fn has_key(&self, word: &Term) -> bool {
        let mut parts = self.passages().iter().flat_map(|passage| &passage.parts);
        parts.any(|part| {
            part.keys()
                .iter()
                .rfind(|key| !key.is("timeless") || key.root == word.root)
                .is_some_and(|key| key.root == word.root)
                && !part.values().is_empty()
        })
    }

    pub(super) fn has_seen(&self, word: &Term) -> bool {
        self.lines.iter().map(|(line, _)| line).chain(&self.earlier).any(|text| has(text, word))
    }
}

fn has(text: &str, word: &Term) -> bool {
    words::split(text).iter().any(|shown| super::lexicon::root(shown) == word.root)
}

/// A question's words say what its answer is, and are no news themselves.
fn answered(question: &str, answer: &str) -> Part {
    let topic = reader::read(&question.replace('?', "")).into_iter().filter(|term| !term.means("on"));
    Part::field(&topic.map(|term| term.word).collect::<Vec<_>>().join(" "), answer)
}

pub(super) fn row(table: &Table<'_>, cells: &[&str]) -> Vec<Part> {
    // With a cell missing, nothing tells which column the others are in.
    let key = |column: usize| if cells.len() == table.header.len() { table.header[column] } else { "" };
    let cell = |(column, cell): (usize, &&str)| Part::field(key(column), cell);
    cells.iter().enumerate().map(cell).chain([Part::label(table.title)]).collect()
}

/// Fields on neighbouring lines, with the line above them or the one below, sum up one thing.
fn blocks(lines: &[Passage]) -> Vec<Passage> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let key = |passage: &Passage| passage.parts[0].keys().iter().map(|term| term.root.clone()).collect::<Vec<_>>();
        let belongs = |at: &usize| {
            let is_next = *at == start || lines[*at].line <= lines[at - 1].line + 1;
            lines[*at].is_fields() && is_next && lines[start..*at].iter().all(|other| key(other) != key(&lines[*at]))
        };
        let end = start + (start..lines.len()).take_while(belongs).count();
        if end > start {
            let fields = lines[start + 1..end].iter().fold(lines[start].clone(), Passage::join);
            // What follows a heading belongs to that heading alone.
            let ends_with_heading = lines[end - 1].parts.iter().all(|part| part.is_label);
            let is_headline = |line: &&Passage| line.role == Role::Output && !line.is_row && !line.is_fields();
            let above = start.checked_sub(1).map(|at| &lines[at]).filter(|line| line.line + 3 >= lines[start].line);
            let below = lines.get(end).filter(|line| line.line <= fields.line + 4 && !ends_with_heading);
            blocks
                .extend([above, below].into_iter().flatten().filter(is_headline).map(|line| fields.clone().join(line)));
            blocks.extend((end > start + 1).then_some(fields));
        }
        start = end.max(start + 1);
    }
    blocks
}
